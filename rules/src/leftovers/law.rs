//! The Law of Leftovers. n full houses hold each digit n times, and so do n others. Without the cells that
//! the two sides share, the two *halves* that are left hold the same digits, each as often.
//!
//! So a digit that one half lacks leaves the other. A digit that one half cannot repeat is not repeated
//! in the other. And if one half must hold a digit, or one of several, so must the other. Each is a
//! count, with the houses of one side as truths and those of the other as links.

use coverset_engine::Digit;

use super::FAMILY;
use super::promises::{self, Promise};
use super::transfer::Transfer;
use crate::fish::text::sectors_name;
use crate::narrowing::seeing_all;
use crate::technique::*;

pub(crate) static SMALL: Technique = Technique {
    info: FAMILY.rule(
        "law-of-leftovers",
        NAME,
        2.65,
        "Two groups of as many houses leave two sets of a few cells with the same digits.",
    ),
    find: |view, findings| find(view, findings, true),
    describe,
};

pub(crate) static LARGE: Technique = Technique {
    info: FAMILY.rule("law-of-leftovers", NAME, 3.85, "The same, with sets of five cells or more."),
    find: |view, findings| find(view, findings, false),
    describe,
};

const NAME: &str = "Law of Leftovers";
const LARGEST_SMALL_HALF: usize = 4;

fn find(view: &View, findings: &mut Findings, is_small: bool) -> Search {
    let position = view.position;
    for leftovers in position
        .layout()
        .leftovers()
        .iter()
        .filter(|one| (one.halves[0].len() <= LARGEST_SMALL_HALF) == is_small)
    {
        view.interrupt.check()?;
        let open = leftovers.halves.iter().flatten().filter(|&&cell| position.is_open(cell)).count();
        if open == 0 || open > findings.size_limit() {
            continue;
        }
        for from in 0..2 {
            let transfer = Transfer { position, leftovers, from, to: 1 - from };
            transfer.offer_shortfalls(findings, open);
            for promise in promises::of(view, transfer)? {
                transfer.offer_promise(findings, open + promise.digits.len() - 1, &promise);
            }
        }
    }
    Ok(())
}

impl Transfer<'_> {
    fn sets(self, side: usize, digits: DigitSet) -> Vec<Set> {
        let houses = self.leftovers.houses[side].iter();
        digits.iter().cartesian_product(houses).map(|(digit, &house)| Set::House(house, digit)).collect()
    }

    fn reasoning(self, proof: Proof) -> Reasoning {
        let houses = |side: usize| self.leftovers.houses[side].iter().copied().map(Item::House);
        Reasoning::new(proof)
            .roles("added", houses(0))
            .roles("subtracted", houses(1))
            .roles("half", self.leftovers.halves.clone().map(Item::Cells))
            .role("source", Item::Cells(self.leftovers.halves[self.from].clone()))
    }

    /// Removes the candidates that the source half could not match.
    fn offer_shortfalls(self, findings: &mut Findings, size: usize) {
        let Self { position, leftovers, from, to } = self;
        let sought =
            leftovers.halves[to].iter().fold(DigitSet::EMPTY, |all, &cell| all | position.marks(cell));
        let mut victims = Vec::new();
        for digit in sought.iter().filter(|&digit| self.surplus(digit) <= 0) {
            let matches = leftovers.places(position, from, digit);
            for cell in leftovers.places(position, to, digit) {
                let role = if matches.clone().next().is_none() && self.surplus(digit) == 0 {
                    "missing"
                } else if self.surplus(digit) < 0 && leftovers.cannot_repeat(position, from, digit) {
                    "repeated"
                } else if matches.clone().all(|other| position.layout().sees(cell, other)) {
                    "unmatched"
                } else {
                    continue;
                };
                victims.push((role, cell.with(digit)));
            }
        }
        for role in ["missing", "repeated", "unmatched"] {
            let outcome = Outcome::eliminating(victims.iter().filter(|one| one.0 == role).map(|one| one.1));
            findings.offer(size + usize::from(role == "unmatched"), outcome, |outcome| {
                let refute = |&victim: &Candidate| {
                    let digits = DigitSet::of(victim.digit);
                    let once = Set::listed(
                        self.places(from, victim.digit).iter().map(|cell| cell.with(victim.digit)),
                    );
                    let links = self.sets(to, digits).into_iter().chain((role == "repeated").then_some(once));
                    (victim, Proof::Count { truths: self.sets(from, digits), links: links.collect() })
                };
                self.reasoning(Proof::Evident.after(outcome.eliminate.iter().map(refute).collect()))
                    .role(role, Item::Candidates(outcome.eliminate.clone()))
            });
        }
    }

    /// The other half holds one of the promised digits too.
    fn offer_promise(self, findings: &mut Findings, size: usize, promise: &Promise) {
        let position = self.position;
        let in_half = |digit| self.places(self.to, digit).into_iter().map(move |cell| cell.with(digit));
        let members = promise.digits.iter().flat_map(in_half).sorted_unstable().dedup().collect_vec();
        let truth = Fact::Truth(Set::listed(members.iter().copied()));
        let outcome = match members[..] {
            [] => return,
            [only] => Outcome::placing(only),
            [first, .., last] if first.cell == last.cell => Outcome::eliminating(
                (position.marks(first.cell) - promise.digits).iter().map(|digit| first.cell.with(digit)),
            ),
            [first, ..] => {
                let cells = members.iter().map(|member| member.cell).collect_vec();
                let outcome = Outcome::eliminating(seeing_all(position, &cells, first.digit));
                if outcome.is_empty() || position.facts().contains(&truth) {
                    outcome
                } else {
                    outcome.learning(truth.clone())
                }
            }
        };
        findings.offer(size, outcome, |_| {
            let truths =
                self.sets(self.to, promise.digits).into_iter().chain(promise.truth.clone()).collect();
            let mut count = Proof::Count { truths, links: self.sets(self.from, promise.digits) };
            if let (Some(truth), Some(cage)) = (&promise.truth, promise.cage) {
                count = count.given(Fact::Truth(truth.clone()), Proof::by_constraint(cage));
            }
            self.reasoning(Proof::by_truths([Set::listed(members.iter().copied())]).given(truth, count))
                .role("certain", Item::Candidates(members))
                .roles("base", promise.truth.clone().map(Item::Set))
                .roles("cage", promise.cage.map(Item::Constraint))
        });
    }
}

/// `r12 against b12 leaves r1c9 = r3c1: 5 is missing from r1c9`.
fn describe(step: &Step, position: &Position) -> Text {
    let board = position.board();
    let houses = |role| {
        let sets = step.houses(role).map(|&house| Set::House(house, Digit(0))).collect_vec();
        sectors_name(position, &sets.iter().collect_vec())
    };
    let half = |cells: &Vec<Cell>| {
        let twice = cells.iter().duplicates().map(|&cell| text!(" ({} twice)", cell));
        Text::cells(cells.iter().copied()) + twice.collect::<Text>()
    };
    let source = half(the(step.cells("source")));
    let digits = |role| Some(step.candidates(role).next()?.iter().map(|one| one.digit).collect::<DigitSet>());
    let spelled =
        |digits: DigitSet, conjunction| digits.iter().map(|digit| board.symbol(digit)).listed(conjunction);
    let consequence = if let Some(digits) = digits("missing") {
        text!("{} has no {} to match", source, spelled(digits, "or"))
    } else if let Some(digits) = digits("repeated") {
        text!("{} cannot match a second {}", source, spelled(digits, "or"))
    } else if let Some(digits) = digits("unmatched") {
        text!("the matching {} in {} would be in sight", spelled(digits, "or"), source)
    } else {
        let promised = step.sets("base").flat_map(|truth| position.live(truth)).map(|one| one.digit);
        let promised = promised.collect::<DigitSet>() | digits("certain").unwrap_or_default();
        let cage = step.constraints("cage").map(|&id| Text::from(id));
        let cause =
            cage.chain(step.sets("base").map(|truth| notation::set_title(position.layout(), truth))).next();
        text!("{} holds {}{}", source, spelled(promised, "or"), cause.map(|cause| text!(" (by {})", cause)))
    };
    text!(
        "{} against {} leaves {}: {}",
        houses("added"),
        houses("subtracted"),
        step.cells("half").map(half).joined(" = "),
        consequence
    )
}
