//! Trying candidates against a group of clues.

use coverset_engine::model::{Condition, Constraint};
use coverset_engine::propagate::{Escape, Marks, Propagation, Strength};
use coverset_engine::{ConstraintId, HouseId, Hypothesis, Premises};
use rustc_hash::{FxHashMap, FxHashSet};

use super::subsets;
use super::unit::Unit;
use crate::narrowing::{places_in, seeing_all};
use crate::technique::*;

/// No larger group is tried.
const MOST_CELLS: usize = 32;
/// Nor is one with a scan over more open cells.
const MOST_SCANNED_CELLS: usize = 12;
/// A step takes further candidates while the sizes of their different refutations add up to no more than this.
const LARGEST_STEP: usize = 26;
/// What a case adds to a step's size. An inference adds 1.
const CASE_SIZE: usize = 4;

/// How a candidate may fail.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    /// By inferences alone.
    Flat,
    /// In a few cases.
    Cases,
}

impl Way {
    /// More cases than this for one candidate are a search.
    fn most_cases(self) -> usize {
        match self {
            Self::Flat => 1,
            Self::Cases => 12,
        }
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
    way: Way,
}

/// All that probing a group reads: its constraints, its truths, its cells' digits and its most cases.
type Contents = (Vec<ConstraintId>, Vec<Set>, Vec<DigitSet>, usize);

/// Groups that have given nothing in this solve.
#[derive(Default)]
struct Fruitless(FxHashSet<Contents>);

/// What tells groups apart: their constraints and their house.
type Identity = (Vec<ConstraintId>, Option<HouseId>);

/// Per group, the ways to fill it that have turned up in this solve.
#[derive(Default)]
struct Ways(FxHashMap<Identity, Vec<Vec<DigitSet>>>);

/// A candidate, or the absence of a digit from some places, and how that fails.
struct Refuted {
    hypothesis: Hypothesis,
    proof: Proof,
    size: usize,
}

impl Group {
    pub fn new(position: &Position, units: &[&Unit], house: Option<HouseId>, way: Way) -> Self {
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
        Self { premises: Premises { truths, constraints }, house, cells, clue_cell_count, name, way }
    }

    /// Offers the steps of one group after another, until one is so simple that the others need not be tried.
    pub fn offer_each(view: &View, findings: &mut Findings, groups: impl Iterator<Item = Self>) -> Search {
        for group in groups {
            if findings.has_enough() && findings.size_limit() <= group.way.most_cases().min(3) * CASE_SIZE + 2
            {
                break;
            }
            view.interrupt.check()?;
            group.offer(view, findings)?;
        }
        Ok(())
    }

    /// Offers the group's own candidates that fail, or else the digits that it needs, or else the
    /// candidates around it that fail.
    fn offer(&self, view: &View, findings: &mut Findings) -> Search {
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
        let digits = cited.clone().chain(&self.cells).map(|&cell| position.candidates(cell)).collect();
        let key =
            (self.premises.constraints.clone(), self.premises.truths.clone(), digits, self.way.most_cases());
        if view.with_warm_start(|Fruitless(known)| known.contains(&key)) {
            return Ok(());
        }
        let name = (self.premises.constraints.clone(), self.house);
        let mut ways = view.with_warm_start(|Ways(known)| known.remove(&name)).unwrap_or_default();
        ways.retain_mut(|way| {
            way.iter_mut().zip(position.all_candidates()).for_each(|(own, &left)| *own &= left);
            let is_met = |truth: &Set| position.live(truth).any(|one| allows(way, &one));
            cited.clone().chain(&self.cells).all(|cell| !way[cell.index()].is_empty())
                && self.premises.truths.iter().all(is_met)
        });
        let propagation = Propagation::with_cells(position, &self.premises, Strength::Glance);
        let most_cases = self.way.most_cases().min(findings.size_limit() / CASE_SIZE);
        let mut probing = Probing { view, propagation, most_cases, ways, is_cut_short: false };
        let candidates = |cell: Cell| position.marks(cell).iter().map(move |digit| cell.with(digit));
        let own = self.cells.iter().copied().flat_map(candidates).collect_vec();
        let admitted = findings.admitted();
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
            probing.is_cut_short |= refuted.iter().any(|one| one.size > findings.size_limit());
            self.offer_refuted(position, refuted, findings);
            if findings.admitted() > admitted && !findings.is_empty() && !findings.is_exhaustive() {
                break;
            }
        }
        view.with_warm_start(|Ways(known)| known.insert(name, probing.ways));
        if findings.admitted() == admitted && (findings.size_limit() == usize::MAX || !probing.is_cut_short) {
            view.with_warm_start(|Fruitless(known)| known.insert(key));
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
            let fits =
                |&(total, one): &(usize, &Refuted)| total <= LARGEST_STEP && one.size <= easiest.size + 1;
            let (taken, later) = rest.split_at(totals.zip(rest).take_while(fits).count().max(1));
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
        for (truth, one) in needed.iter().rev() {
            proof = proof
                .without(seeing_every(position, &one.hypothesis.fails), Proof::by_truths([truth.clone()]));
            proof = proof.given(Fact::Truth(truth.clone()), Proof::Each(vec![case(one)]));
        }
        self.with_roles(proof).roles("locked", needed.into_iter().map(|(truth, _)| Item::Set(truth)))
    }

    /// Of the group's clues, only those that the proof uses are shown.
    fn with_roles(&self, proof: Proof) -> Reasoning {
        let used = proof.premises().constraints;
        let reasoning = Reasoning::new(proof)
            .roles("house", self.house.map(Item::House))
            .roles("cage", used.into_iter().map(Item::Constraint));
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
                let marks = the(Marks::new(position).under(position.layout(), &hypothesis).into_iter());
                let proof = subsets::counted(position.layout(), marks, proof);
                let ends = proof
                    .parts()
                    .filter(|part| matches!(part, Proof::Enumeration(_) | Proof::Count { .. }))
                    .count();
                let size = CASE_SIZE * ends + proof.inferences().count();
                return Ok(Some(Refuted { hypothesis, proof, size }));
            }
            Err(Escape::Survives(way)) => self.ways.push(way),
            Err(Escape::TooManyCases) => self.is_cut_short = true,
        }
        Ok(None)
    }
}

fn allows(way: &[DigitSet], candidate: &Candidate) -> bool {
    way[candidate.cell.index()].contains(candidate.digit)
}
