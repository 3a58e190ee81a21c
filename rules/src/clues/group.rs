//! Trying candidates against a group of clues, and saying how each fails.

use std::sync::Mutex;

use coverset_engine::model::{Condition, Constraint, House};
use coverset_engine::propagate::{Escape, Propagation, Strength};
use coverset_engine::{ConstraintId, HouseId, Hypothesis, Premises};
use rustc_hash::FxHashMap;

use super::refutation::{self, Speaker};
use super::words;
use crate::narrowing::{places_in, seeing_all};
use crate::technique::*;

/// More cases than this for one candidate are a search.
const MOST_CASES: usize = 12;
/// No larger group is tried.
const MOST_CELLS: usize = 32;
/// Nor is one with a scan over more open cells.
const MOST_SCANNED_CELLS: usize = 12;
/// A step takes further candidates while the sizes of their different refutations add up to no more than this.
const LARGEST_STEP: usize = 48;
/// What a case adds to a step's size. An inference adds 1.
const CASE_SIZE: usize = 4;
/// The memory of fruitless groups starts afresh at this size.
const MOST_REMEMBERED: usize = 1 << 14;

/// A clue or a cage that has open cells.
pub(super) struct Unit {
    pub constraints: Vec<ConstraintId>,
    /// In the clue's own order.
    pub open: Vec<Cell>,
    pub step_name: String,
}

impl Unit {
    fn new(position: &Position, constraints: Vec<ConstraintId>, step_name: String) -> Option<Self> {
        let cells = constraints.iter().flat_map(|&id| &position.constraint(id).cells).copied();
        let open = cells.filter(|&cell| position.is_open(cell)).unique().collect_vec();
        (!open.is_empty()).then_some(Self { constraints, open, step_name })
    }

    /// The clues that are drawn.
    pub fn of_clues(position: &Position) -> impl Iterator<Item = Self> {
        position.layout().clues().iter().filter(|clue| !clue.is_absence).filter_map(|clue| {
            let ids = (clue.constraints.start.0..clue.constraints.end.0).map(ConstraintId);
            Self::new(position, ids.collect(), words::step_name(&clue.kind))
        })
    }

    pub fn of_cages(position: &Position) -> impl Iterator<Item = Self> {
        let cages = position.layout().cages().iter().filter_map(|cage| cage.constraint);
        cages.filter_map(|id| Self::new(position, vec![id], "Cage".to_owned()))
    }

    /// The clues and the cages, if there are clues.
    pub fn beside_clues(position: &Position) -> Vec<Self> {
        if position.layout().clues().is_empty() {
            return Vec::new();
        }
        Self::of_clues(position).chain(Self::of_cages(position)).collect()
    }

    pub fn count_in(&self, house: &House) -> usize {
        self.open.iter().filter(|&&cell| house.contains(cell)).count()
    }
}

/// Clues that are tried together, with the truths that lie within them.
pub(super) struct Group {
    premises: Premises,
    house: Option<HouseId>,
    /// The open cells of the clues, then those of the house.
    cells: Vec<Cell>,
    clue_cell_count: usize,
    /// The kind of a lone clue.
    name: Option<String>,
}

/// All that probing a group reads: its constraints, its truths and its cells' digits.
type Contents = (Vec<ConstraintId>, Vec<Set>, Vec<DigitSet>);

/// Groups that gave nothing, with the candidates that they were tried against. It only saves time.
#[derive(Default)]
struct Fruitless(Mutex<FxHashMap<Contents, Vec<DigitSet>>>);

/// A candidate, or the absence of a digit from some places, and how that fails.
struct Refuted {
    hypothesis: Hypothesis,
    proof: Proof,
    size: usize,
}

impl Group {
    pub fn new(position: &Position, units: &[&Unit], house: Option<HouseId>) -> Self {
        let layout = position.layout();
        let mut cells = units.iter().flat_map(|unit| &unit.open).copied().unique().collect_vec();
        let clue_cell_count = cells.len();
        let around = house.iter().flat_map(|&id| &layout.house(id).cells).copied();
        cells.extend(around.filter(|&cell| position.is_open(cell) && !cells.contains(&cell)).collect_vec());
        let mut truths = cells[clue_cell_count..].iter().map(|&cell| Set::Cell(cell)).collect_vec();
        for (id, full) in layout.full_houses() {
            if full.cells.iter().all(|&cell| !position.is_open(cell) || cells.contains(&cell)) {
                let open = full.cells.iter().fold(DigitSet::EMPTY, |all, &cell| all | position.marks(cell));
                truths.extend(open.iter().map(|digit| Set::House(id, digit)));
            }
        }
        let is_inside = |set: &&Set| position.live(set).all(|member| cells.contains(&member.cell));
        truths.extend(known_truths(position).filter(is_inside).cloned());
        let constraints = units.iter().flat_map(|unit| &unit.constraints).copied().collect();
        let name = (units.len() == 1 && house.is_none()).then(|| units[0].step_name.clone());
        Self { premises: Premises { truths, constraints }, house, cells, clue_cell_count, name }
    }

    /// Whether a step has been found that is not worth looking past.
    pub fn is_simple_enough(findings: &Findings) -> bool {
        findings.has_enough() && findings.size_limit() <= 3 * CASE_SIZE
    }

    /// Offers the group's own candidates that fail, or else the digits that it needs, or else the
    /// candidates around it that fail.
    pub fn offer(&self, view: &View, findings: &mut Findings) -> Search {
        let position = view.position;
        let is_long = |&id: &ConstraintId| {
            let Constraint { cells, condition, .. } = position.constraint(id);
            let open = cells.iter().filter(|&&cell| position.is_open(cell));
            !matches!(condition, Condition::Pair(_) | Condition::Sum(_)) && open.count() > MOST_SCANNED_CELLS
        };
        if self.cells.len() > MOST_CELLS
            || self.premises.constraints.iter().any(is_long)
            || findings.size_limit() < CASE_SIZE
        {
            return Ok(());
        }
        let cited = self.premises.constraints.iter().flat_map(|&id| &position.constraint(id).cells);
        let digits = cited.chain(&self.cells).map(|&cell| position.candidates(cell)).collect();
        let key = (self.premises.constraints.clone(), self.premises.truths.clone(), digits);
        let Fruitless(fruitless) = position.layout().derived(|_| Fruitless::default());
        let is_within = |then: &Vec<DigitSet>| {
            position.all_candidates().iter().zip(then).all(|(&now, &then)| (now - then).is_empty())
        };
        if fruitless.lock().is_ok_and(|known| known.get(&key).is_some_and(is_within)) {
            return Ok(());
        }
        let propagation = Propagation::with_cells(position, &self.premises, Strength::Glance);
        let most_cases = MOST_CASES.min(findings.size_limit() / CASE_SIZE);
        let mut probing = Probing { view, propagation, most_cases, ways: Vec::new(), is_cut_short: false };
        let candidates = |cell: Cell| position.marks(cell).iter().map(move |digit| cell.with(digit));
        let own = self.cells.iter().copied().flat_map(candidates).collect_vec();
        let mut is_fruitful = false;
        for stage in 0..3 {
            let refuted = match stage {
                0 => probing.refute_each(own.iter().copied())?,
                1 => probing.refute_absences(self.useful_digits(position))?,
                _ => probing.refute_each(self.neighbours(position).flat_map(candidates))?,
            };
            // With no way left at all the puzzle has no solution, which is not a rule's to report.
            if stage == 0 && refuted.len() == own.len() {
                return Ok(());
            }
            is_fruitful |= !refuted.is_empty();
            self.offer_refuted(position, refuted, findings);
            if is_fruitful && !findings.is_empty() && !findings.is_exhaustive() {
                break;
            }
        }
        if let Some(mut known) = fruitless.lock().ok().filter(|_| !is_fruitful && !probing.is_cut_short) {
            if known.len() == MOST_REMEMBERED {
                known.clear();
            }
            known.insert(key, position.all_candidates().to_vec());
        }
        Ok(())
    }

    /// The open cells outside the group.
    fn neighbours<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = Cell> + 'a {
        position.open_cells().filter(|cell| !self.cells.contains(cell))
    }

    /// The places in the clues of each digit whose presence there would remove a candidate.
    fn useful_digits(&self, position: &Position) -> Vec<Vec<Candidate>> {
        let places = |digit| {
            let places = places_in(position, &self.cells[..self.clue_cell_count], digit);
            let is_useful = !places.is_empty() && !seeing_all(position, &places, digit).is_empty();
            is_useful.then(|| places.iter().map(|cell| cell.with(digit)).sorted_unstable().collect())
        };
        position.board().digits().iter().filter_map(places).collect()
    }

    /// Offers what is refuted, easiest first, a few to a step.
    fn offer_refuted(&self, position: &Position, mut refuted: Vec<Refuted>, findings: &mut Findings) {
        refuted.sort_by_key(|one| one.size);
        let mut rest = &refuted[..];
        while let Some(easiest) = rest.first().filter(|one| one.size <= findings.size_limit()) {
            let is_new =
                |index: usize| rest[..index].iter().all(|earlier| earlier.proof != rest[index].proof);
            let totals = (0..rest.len()).scan(0, |total, index| {
                *total += if is_new(index) { rest[index].size } else { 0 };
                Some(*total)
            });
            let (taken, later) =
                rest.split_at(totals.take_while(|&total| total <= LARGEST_STEP).count().max(1));
            findings.offer(easiest.size, outcome(position, taken), |_| self.reasoning(position, taken));
            rest = if findings.has_enough() { &[] } else { later };
        }
    }

    fn reasoning(&self, position: &Position, refuted: &[Refuted]) -> Reasoning {
        let case = |one: &Refuted| (one.hypothesis.clone(), one.proof.clone());
        let needed = refuted.iter().filter(|one| !one.hypothesis.fails.is_empty());
        let needed = needed.map(|one| (Set::Listed(one.hypothesis.fails.clone()), one)).collect_vec();
        let mut proof =
            if needed.is_empty() { Proof::Each(refuted.iter().map(case).collect()) } else { Proof::Evident };
        // What sees every place of a needed digit falls to that one truth.
        for (truth, one) in &needed {
            let victims = seeing_every(position, &one.hypothesis.fails).into_iter();
            proof = proof.after(victims.map(|victim| (victim, Proof::by_truths([truth.clone()]))).collect());
        }
        for (truth, one) in needed.iter().rev() {
            proof = proof.given(Fact::Truth(truth.clone()), Proof::Each(vec![case(one)]));
        }
        let reasoning = Reasoning::new(proof)
            .roles("house", self.house.map(Item::House))
            .roles("cage", self.premises.constraints.iter().copied().map(Item::Constraint))
            .roles("locked", needed.into_iter().map(|(truth, _)| Item::Set(truth)));
        Reasoning { name: self.name.clone().map(Into::into), ..reasoning }
    }
}

/// The truths that earlier steps proved.
fn known_truths(position: &Position) -> impl Iterator<Item = &Set> {
    position.facts().iter().filter_map(|fact| if let Fact::Truth(set) = fact { Some(set) } else { None })
}

/// The candidates that see all these places of one digit.
fn seeing_every(position: &Position, places: &[Candidate]) -> Vec<Candidate> {
    seeing_all(position, &places.iter().map(|place| place.cell).collect_vec(), places[0].digit)
}

fn outcome(position: &Position, refuted: &[Refuted]) -> Outcome {
    let (mut victims, mut learn) = (Vec::new(), Vec::new());
    for Hypothesis { holds, fails } in refuted.iter().map(|one| &one.hypothesis) {
        victims.extend(holds);
        if !fails.is_empty() {
            victims.extend(seeing_every(position, fails));
            learn.push(Fact::Truth(Set::Listed(fails.clone())));
        }
    }
    learn.retain(|fact| !position.facts().contains(fact));
    Outcome { learn, ..Outcome::eliminating(victims) }
}

/// Hypotheses tried against one group, and the ways to fill it that have turned up.
struct Probing<'a> {
    view: &'a View<'a>,
    propagation: Propagation<'a>,
    /// With more, a step would not beat one that has been found.
    most_cases: usize,
    /// Whether that has left a hypothesis open.
    is_cut_short: bool,
    /// Per way, the digits of every cell that go with it.
    ways: Vec<Vec<DigitSet>>,
}

impl Probing<'_> {
    fn refute_each(
        &mut self,
        candidates: impl Iterator<Item = Candidate>,
    ) -> Result<Vec<Refuted>, Interrupted> {
        let mut refuted = Vec::new();
        for candidate in candidates {
            if !self.ways.iter().any(|way| allows(way, &candidate)) {
                refuted.extend(self.refute(Hypothesis::that(candidate))?);
            }
        }
        Ok(refuted)
    }

    fn refute_absences(&mut self, all: Vec<Vec<Candidate>>) -> Result<Vec<Refuted>, Interrupted> {
        let mut refuted = Vec::new();
        for places in all {
            if self.ways.iter().all(|way| places.iter().any(|place| allows(way, place))) {
                refuted.extend(self.refute(Hypothesis::none_of(places))?);
            }
        }
        Ok(refuted)
    }

    fn refute(&mut self, hypothesis: Hypothesis) -> Result<Option<Refuted>, Interrupted> {
        let position = self.view.position;
        self.view.interrupt.check()?;
        let says_more = |&id: &ConstraintId| !matches!(&position.constraint(id).condition, Condition::Pair(table) if table.only_forbids_repeats());
        match self.propagation.restart(&hypothesis).refute(self.most_cases) {
            // What truths show among cells that see each other is no clue's doing, and has rules of its own.
            Ok(proof) if !proof.premises().constraints.iter().any(says_more) => {}
            Ok(proof) => {
                let size =
                    CASE_SIZE * refutation::ends(&proof) + refutation::length(position, &hypothesis, &proof);
                return Ok(Some(Refuted { hypothesis, proof, size }));
            }
            Err(Escape::Survives(way)) => self.ways.push(way),
            Err(Escape::TooManyCases) => self.is_cut_short |= self.most_cases < MOST_CASES,
        }
        Ok(None)
    }
}

fn allows(way: &[DigitSet], candidate: &Candidate) -> bool {
    way[candidate.cell.index()].contains(candidate.digit)
}

/// `the whisper at r1c7: r2c7=4 → r1c7=9 → no digit for r3c7`.
pub(super) fn describe(step: &Step, position: &Position) -> Text {
    let (board, ids) = (position.board(), step.constraints("cage").copied().collect_vec());
    let clues = words::clues(position, ids.iter().copied());
    let subject = match (step.houses("house").next(), &clues[..]) {
        (None, _) if step.reasoning.name.is_some() => words::rule(position, ids[0]),
        (None, _) => clues.listed("and"),
        (Some(&house), [_, _, _, _, ..]) => text!("{} with the clues in it", words::house(position, house)),
        (Some(&house), _) => text!("{} with {}", words::house(position, house), clues.listed("and")),
    };
    let speaker = Speaker { position, subject: &ids, is_one_clue: step.reasoning.name.is_some() };
    let cases = step
        .reasoning
        .proof
        .parts()
        .flat_map(|part| if let Proof::Each(cases) = part { &cases[..] } else { &[] });
    let failures =
        cases.map(|(hypothesis, proof)| (speaker.failure(hypothesis, proof), hypothesis)).collect_vec();
    // A clause for each way to fail, with all the hypotheses that fail in that way.
    let clauses = failures.iter().map(|(failure, _)| failure).unique().map(|failure| {
        let alike = failures.iter().filter(|one| one.0 == *failure).map(|one| one.1);
        match &alike.clone().flat_map(|one| one.holds.clone()).collect_vec()[..] {
            [] => {
                let absent = alike.map(|one| &one.fails[..]).collect_vec();
                text!("there is {}, or else {}", words::presences(board, &absent), failure)
            }
            supposed => text!("{} → {}", words::suppositions(board, supposed).listed("or"), failure),
        }
    });
    text!("{}: {}", subject, clauses.joined("; "))
}
