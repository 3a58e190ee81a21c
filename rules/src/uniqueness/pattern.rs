//! A pattern that would be deadly without its guardians, and the steps that are made from one.

use coverset_engine::{Digit, HouseId, Premises};

use super::legality::constraints_allow_swap;
use crate::technique::*;

/// Cells with two digits each, which the houses and the clues allow to be swapped.
pub(super) struct Pattern<'a> {
    pub position: &'a Position,
    pub cells: &'a [(Cell, DigitSet)],
    /// The cells with further candidates, and those candidates.
    pub guardians: Vec<(Cell, DigitSet)>,
    /// The tenths that its steps add to a rating, beside one for each cell of a subset.
    pub bonus: usize,
}

/// What a step uses beside its pattern.
#[derive(Default)]
pub(super) struct Support {
    /// Digits whose places in a house all lie in the pattern.
    pub confined: Vec<Set>,
    /// Cells that make a naked subset with the guardians.
    pub subset: Vec<Cell>,
}

impl<'a> Pattern<'a> {
    pub fn new(position: &'a Position, cells: &'a [(Cell, DigitSet)]) -> Self {
        let further = cells.iter().map(|&(cell, pair)| (cell, position.candidates(cell) - pair));
        Self {
            position,
            cells,
            guardians: further.filter(|(_, digits)| !digits.is_empty()).sorted_unstable().collect(),
            bonus: 0,
        }
    }

    /// The two digits of one of the pattern's cells.
    pub fn pair(&self, cell: Cell) -> DigitSet {
        self.cells.iter().find(|&&(member, _)| member == cell).map_or(DigitSet::EMPTY, |&(_, pair)| pair)
    }

    pub fn is_guarded(&self, cell: Cell) -> bool {
        self.guardians.iter().any(|&(guarded, _)| guarded == cell)
    }

    /// The truth that puts `digit` in one of `cells`, if a full house has no other place for it.
    pub fn confining(&self, digit: Digit, cells: [Cell; 2]) -> Option<Set> {
        let layout = self.position.layout();
        let confines = |&house: &HouseId| {
            let mut others = layout.house(house).cells.iter().filter(|cell| !cells.contains(cell));
            layout.is_full(house) && others.all(|cell| !self.position.has(cell.with(digit)))
        };
        layout.houses_containing(&cells).find(confines).map(|house| Set::House(house, digit))
    }

    /// Offers a conclusion, unless a constraint would notice the swap.
    pub fn offer(&self, findings: &mut Findings, name: &'static str, outcome: Outcome, support: Support) {
        let size = self.cells.len() + self.guardians.len() + support.confined.len() + support.subset.len();
        if outcome.is_empty()
            || size > findings.size_limit()
            || !constraints_allow_swap(self.position, self.cells)
        {
            return;
        }
        findings.offer_with_bonus(self.bonus + support.subset.len(), size, outcome, |_| {
            let Support { confined, subset } = support;
            let truths = confined.iter().cloned().chain(subset.iter().copied().map(Set::Cell)).collect();
            let cells = self.cells.iter().copied().sorted_unstable().collect_vec();
            let pattern = Item::Candidates(spelled_out(&cells));
            Reasoning::new(Proof::Swap { premises: Premises { truths, constraints: Vec::new() }, cells })
                .named(name)
                .role("pattern", pattern)
                .role("guardians", Item::Candidates(spelled_out(&self.guardians)))
                .roles("confined", confined.into_iter().map(Item::Set))
                .roles("subset", (!subset.is_empty()).then_some(Item::Cells(subset)))
        });
    }
}

fn spelled_out(cells: &[(Cell, DigitSet)]) -> Vec<Candidate> {
    cells.iter().flat_map(|&(cell, digits)| digits.iter().map(move |digit| cell.with(digit))).collect()
}

/// Words a step whose pattern is on two digits.
pub(super) fn describe(step: &Step, position: &Position) -> Text {
    let (board, pattern) = (position.board(), the(step.candidates("pattern")));
    let digits = board.names_of(pattern.iter().copied());
    let cells = Text::cells(pattern.iter().map(|candidate| candidate.cell).dedup());
    let guarded = the(step.candidates("guardians")).iter().map(|candidate| candidate.cell).dedup();
    let consequence = match guarded.exactly_one() {
        Ok(cell) if step.sets("confined").next().is_none() => {
            text!("so {} is neither", cell)
        }
        _ => consequence(step, position),
    };
    text!("{{{}}} in {} would be deadly, {}", digits, cells, consequence)
}

/// The second half of a step's words: what the guardians and the support come to.
pub(super) fn consequence(step: &Step, position: &Position) -> Text {
    let board = position.board();
    let confined = step.sets("confined").map(|set| notation::set_title(position.layout(), set)).collect_vec();
    if !confined.is_empty() {
        return text!("and {} must lie in the pattern", confined.listed("and"));
    }
    let guardians = the(step.candidates("guardians"));
    let named = notation::candidates(board, guardians);
    let one = if guardians.len() == 1 { named } else { text!("one of {}", named) };
    let Some(subset) = step.cells("subset").next() else { return text!("so {} is true", one) };
    let digits = guardians.iter().map(|guardian| guardian.digit);
    let digits = digits.chain(subset.iter().flat_map(|&cell| position.candidates(cell).iter())).collect();
    text!(
        "so {} is true and locks {{{}}} with {}",
        one,
        board.values_of(subset[0]).names(digits),
        Text::cells(subset.iter().copied())
    )
}
