//! Trying candidates against a group of clues, and saying how each fails.

use std::sync::Mutex;

use coverset_engine::layout::{Condition, Constraint, House};
use coverset_engine::trial::{Escape, Refutation, Sheet, Trial};
use coverset_engine::{ConstraintId, HouseId, Premises};
use rustc_hash::FxHashMap;

use super::words;
use crate::narrowing::{places_in, seeing_all};
use crate::technique::*;

/// More cases than this for one candidate are a search.
const MOST_CASES: usize = 12;
/// No larger group is tried.
const MOST_CELLS: usize = 32;
/// Nor is one with a scan over more open cells.
const MOST_SCANNED_CELLS: usize = 12;
/// A step takes further candidates while its reasons stay within this many characters.
const LONGEST_REASONS: usize = 330;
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

/// All that a group's trial reads: its constraints, its truths and its cells' digits.
type Contents = (Vec<ConstraintId>, Vec<Set>, Vec<DigitSet>);

/// Groups that gave nothing, with the candidates that they were tried against. It only saves time.
#[derive(Default)]
struct Fruitless(Mutex<FxHashMap<Contents, Vec<DigitSet>>>);

/// What is supposed, to be refuted.
#[derive(Clone)]
enum Doubt {
    Candidate(Candidate),
    /// That none of these places holds their digit.
    Absence(Vec<Candidate>),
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
            matches!(condition, Condition::Scan(_) | Condition::Connected(_))
                && open.count() > MOST_SCANNED_CELLS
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
        let trial = Trial::new(position, &self.premises);
        let most_cases = MOST_CASES.min(findings.size_limit() / CASE_SIZE);
        let mut survey = Survey { view, trial: &trial, most_cases, ways: Vec::new(), is_cut_short: false };
        let candidates = |cell: Cell| position.marks(cell).iter().map(move |digit| cell.with(digit));
        let own = self.cells.iter().copied().flat_map(candidates).map(Doubt::Candidate).collect_vec();
        let mut is_fruitful = false;
        for stage in 0..3 {
            let doubts = match stage {
                0 => own.clone(),
                1 => self.absences(position),
                _ => self.neighbours(position).flat_map(candidates).map(Doubt::Candidate).collect(),
            };
            let refuted = survey.refute(doubts)?;
            // With no way left at all the puzzle has no solution, which is not a rule's to report.
            if stage == 0 && refuted.len() == own.len() {
                return Ok(());
            }
            is_fruitful |= !refuted.is_empty();
            self.offer_refuted(position, &trial, refuted, findings);
            if is_fruitful && !findings.is_empty() && !findings.is_exhaustive() {
                break;
            }
        }
        if let Some(mut known) = fruitless.lock().ok().filter(|_| !is_fruitful && !survey.is_cut_short) {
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

    /// The digits whose presence in the clues would remove a candidate.
    fn absences(&self, position: &Position) -> Vec<Doubt> {
        let absence = |digit| {
            let places = places_in(position, &self.cells[..self.clue_cell_count], digit);
            let is_useful = !places.is_empty() && !seeing_all(position, &places, digit).is_empty();
            is_useful.then(|| Doubt::Absence(places.iter().map(|cell| cell.with(digit)).sorted().collect()))
        };
        position.board().digits().iter().filter_map(absence).collect()
    }

    /// Offers the refuted doubts, easiest first, as many to a step as read well.
    fn offer_refuted(
        &self,
        position: &Position,
        trial: &Trial,
        mut refuted: Vec<(Doubt, Refutation)>,
        findings: &mut Findings,
    ) {
        let size = |refutation: &Refutation| CASE_SIZE * refutation.case_count() + refutation.length();
        refuted.sort_by_key(|(_, refutation)| size(refutation));
        let mut rest = &refuted[..];
        while let Some((_, easiest)) = rest.first().filter(|(_, one)| size(one) <= findings.size_limit()) {
            let fits = |&count: &usize| reasons(position, trial, &rest[..count]).len() <= LONGEST_REASONS;
            let (taken, later) = rest.split_at((2..=rest.len()).take_while(fits).last().unwrap_or(1));
            findings.offer(size(easiest), outcome(position, taken), |_| self.reasoning(position, taken));
            rest = if findings.has_enough() { &[] } else { later };
        }
    }

    fn reasoning(&self, position: &Position, refuted: &[(Doubt, Refutation)]) -> Reasoning {
        let needed = refuted.iter().filter_map(|(doubt, _)| match doubt {
            Doubt::Absence(places) => Some(Set::Listed(places.clone())),
            Doubt::Candidate(_) => None,
        });
        let needed = needed.collect_vec();
        let mut proof = Proof::Enumeration(self.premises.clone());
        // What sees every place of a needed digit falls to that one truth.
        for truth in &needed {
            let digit = the(position.live(truth)).digit;
            let places = position.live(truth).map(|place| place.cell).collect_vec();
            let victims = seeing_all(position, &places, digit).into_iter();
            proof = proof.after(victims.map(|victim| (victim, Proof::by_truths([truth.clone()]))).collect());
        }
        for truth in &needed {
            proof = proof.given(Fact::Truth(truth.clone()), Proof::Enumeration(self.premises.clone()));
        }
        let reasoning = Reasoning::new(proof)
            .roles("house", self.house.map(Item::House))
            .roles("cage", self.premises.constraints.iter().copied().map(Item::Constraint))
            .roles("locked", needed.into_iter().map(Item::Set));
        Reasoning { name: self.name.clone().map(Into::into), ..reasoning }
    }
}

/// The truths that earlier steps proved.
pub(super) fn known_truths(position: &Position) -> impl Iterator<Item = &Set> {
    position.facts().iter().filter_map(|fact| if let Fact::Truth(set) = fact { Some(set) } else { None })
}

fn outcome(position: &Position, refuted: &[(Doubt, Refutation)]) -> Outcome {
    let (mut victims, mut learn) = (Vec::new(), Vec::new());
    for (doubt, _) in refuted {
        match doubt {
            Doubt::Candidate(victim) => victims.push(*victim),
            Doubt::Absence(places) => {
                let cells = places.iter().map(|place| place.cell).collect_vec();
                victims.extend(seeing_all(position, &cells, places[0].digit));
                learn.push(Fact::Truth(Set::Listed(places.clone())));
            }
        }
    }
    learn.retain(|fact| !position.facts().contains(fact));
    Outcome { learn, ..Outcome::eliminating(victims) }
}

/// The doubts about one group, and the ways to fill it that have turned up.
struct Survey<'a> {
    view: &'a View<'a>,
    trial: &'a Trial<'a>,
    /// With more, a step would not beat one that has been found.
    most_cases: usize,
    /// Whether that has left a doubt open.
    is_cut_short: bool,
    /// Per way, the digits of every cell that go with it.
    ways: Vec<Vec<DigitSet>>,
}

impl Survey<'_> {
    fn refute(&mut self, doubts: Vec<Doubt>) -> Result<Vec<(Doubt, Refutation)>, Interrupted> {
        let mut refuted = Vec::new();
        for doubt in doubts {
            if self.ways.iter().any(|way| doubt.is_borne_out_by(way)) {
                continue;
            }
            self.view.interrupt.check()?;
            match self.trial.refute(doubt.sheet(self.view.position), self.most_cases) {
                // What houses and truths show alone is no clue's doing, and has rules of its own.
                Ok(refutation) if !refutation.uses_constraint => {}
                Ok(refutation) => refuted.push((doubt, refutation)),
                Err(Escape::Survives(way)) => self.ways.push(way),
                Err(Escape::TooManyCases) => self.is_cut_short |= self.most_cases < MOST_CASES,
            }
        }
        Ok(refuted)
    }
}

impl Doubt {
    fn sheet(&self, position: &Position) -> Sheet {
        match self {
            Self::Candidate(candidate) => Sheet::new(position).supposing(position.layout(), *candidate),
            Self::Absence(places) => Sheet::new(position).without(places.iter().copied()),
        }
    }

    fn is_borne_out_by(&self, way: &[DigitSet]) -> bool {
        let has = |one: &Candidate| way[one.cell.index()].contains(one.digit);
        match self {
            Self::Candidate(candidate) => has(candidate),
            Self::Absence(places) => !places.iter().any(has),
        }
    }
}

/// A clause for each way to fail, with all the doubts that fail in that way.
fn reasons(position: &Position, trial: &Trial, refuted: &[(Doubt, Refutation)]) -> String {
    type Clause<'a> = (String, Vec<Candidate>, Vec<&'a [Candidate]>);
    let mut clauses: Vec<Clause> = Vec::new();
    for (doubt, refutation) in refuted {
        let shorter = match doubt {
            Doubt::Candidate(supposed) => words::twin_neighbours(position, trial, *supposed, refutation),
            Doubt::Absence(_) => None,
        };
        let failure = shorter.unwrap_or_else(|| words::refutation(position, trial, refutation));
        let index = clauses.iter().position(|clause| clause.0 == failure).unwrap_or_else(|| {
            clauses.push((failure, Vec::new(), Vec::new()));
            clauses.len() - 1
        });
        match doubt {
            Doubt::Candidate(supposed) => clauses[index].1.push(*supposed),
            Doubt::Absence(places) => clauses[index].2.push(places),
        }
    }
    let board = position.board();
    let clause = |(failure, supposed, absent): &(String, Vec<Candidate>, Vec<&[Candidate]>)| match &absent[..]
    {
        [] => format!("{} → {failure}", notation::list(words::suppositions(board, supposed), "or")),
        _ => format!("there is {}, or else {failure}", words::presences(board, absent)),
    };
    clauses.iter().map(clause).join("; ")
}

/// `the whisper at r1c7: r2c7=4 → r1c7=9 → no digit for r3c7`.
pub(super) fn describe(step: &Step, position: &Position) -> Text {
    let premises = the(step.reasoning.proof.parts().filter_map(|part| match part {
        Proof::Enumeration(premises) if !premises.constraints.is_empty() => Some(premises),
        _ => None,
    }));
    let trial = Trial::new(position, premises);
    let mut doubts =
        step.sets("locked").map(|set| Doubt::Absence(position.live(set).collect())).collect_vec();
    if doubts.is_empty() {
        doubts.extend(step.outcome.eliminate.iter().copied().map(Doubt::Candidate));
    }
    let refute = |doubt: Doubt| Some((trial.refute(doubt.sheet(position), MOST_CASES).ok()?, doubt));
    let refuted = doubts.into_iter().filter_map(refute).map(|(refutation, doubt)| (doubt, refutation));
    let clues = words::clues(position, premises.constraints.iter().copied());
    let subject = match (step.houses("house").next(), &clues[..]) {
        (None, _) if step.reasoning.name.is_some() => words::rule(position, premises.constraints[0]),
        (None, _) => notation::list(clues, "and"),
        (Some(&house), [_, _, _, _, ..]) => format!("{} with the clues in it", words::house(position, house)),
        (Some(&house), _) => {
            format!("{} with {}", words::house(position, house), notation::list(clues, "and"))
        }
    };
    let reasons = reasons(position, &trial, &refuted.collect_vec());
    match step.reasoning.name {
        Some(_) => {
            format!("{subject}: {}", reasons.replace(&words::clue(position, premises.constraints[0]), "it"))
                .into()
        }
        None => format!("{subject}: {reasons}").into(),
    }
}
