//! Making constraints: tables, scans, and choices between others.

use std::hash::Hash;
use std::sync::Arc;

use coverset_engine::model::{
    Any, Condition, Constraint, LayoutError, MAX_SCAN_STATES, PairTable, Scan, When, flatten,
};
use coverset_engine::{Board, Candidate, Cell, Digit, DigitSet, Interrupt};
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::Form;
use crate::fault::{At, Result};

/// A constraint whose scan has no more states than this is tested for always or never holding.
const MOST_STATES_TESTED: usize = 10_000;
/// The same for a choice. Its parts have been tested, and its states take far longer to find.
const MOST_STATES_OF_CHOICE: usize = 300;

/// A constraint that has no name yet: its variables, and what they must meet. Where one is optional, none means
/// that any digits will do.
pub(super) type Unnamed = (Vec<Cell>, Condition);

/// What it takes to build constraints, and to say where that failed.
#[derive(Clone, Copy)]
pub(super) struct ConstraintBuilder<'a> {
    pub board: &'a Board,
    pub interrupt: Interrupt<'a>,
    pub form: Form,
    pub at: At,
    /// What a pair that comes of it is called.
    pub name: &'a str,
}

/// Whether no digits meet a constraint, as far as the builder has seen.
pub(super) fn is_impossible((_, condition): &Unnamed) -> bool {
    matches!(condition, Condition::Scan(scan) if scan.is_impossible())
}

/// A constraint as a part of a choice, where it is known by the statement that it holds.
pub(super) fn named(name: &str, (cells, condition): Unnamed) -> Constraint {
    Constraint { name: name.to_owned(), cells, condition }
}

impl ConstraintBuilder<'_> {
    /// The least scan of a machine whose steps may fail. The first fault stops every run.
    pub fn scan<S: Clone + Eq + Hash>(
        self,
        cells: &[Cell],
        start: S,
        mut step: impl FnMut(usize, &S, Digit) -> Result<Option<S>>,
        mut accepts: impl FnMut(&S) -> Result<bool>,
    ) -> Result<Scan> {
        let (mut early, mut late, mut steps) = (Ok(()), Ok(()), 0u32);
        let step = |index, state: &S, digit| {
            steps += 1;
            if steps % 4096 == 0 && early.is_ok() {
                early = self.interrupt.check().map_err(Into::into);
            }
            early.as_ref().ok()?;
            step(index, state, digit).map_err(|fault| early = Err(fault)).ok()?
        };
        let accepts =
            |state: &S| late.is_ok() && accepts(state).map_err(|fault| late = Err(fault)) == Ok(true);
        let scan = Scan::over(self.board, &self.board.domains(cells), start, step, accepts);
        early.and(late)?;
        Ok(scan.map_err(|error| self.at.refusal(error))?.minimised())
    }

    /// The constraint that the digits of distinct `cells` pass `test`, unless all do.
    pub fn tabulate(
        self,
        cells: &[Cell],
        mut test: impl FnMut(&[Candidate]) -> Result<bool>,
    ) -> Result<Option<Unnamed>> {
        self.decide(cells, |digits| (digits.len() == cells.len()).then(|| test(digits)).transpose())
    }

    /// The same for a `test` that is also given the first few digits, and may know its answer from those.
    pub fn decide(
        self,
        cells: &[Cell],
        mut test: impl FnMut(&[Candidate]) -> Result<Option<bool>>,
    ) -> Result<Option<Unnamed>> {
        let mut digits = Vec::new();
        // The state is the digits so far, until they have passed.
        let step = |index: usize, before: &Option<Vec<Candidate>>, digit| {
            let Some(before) = before else { return Ok(Some(None)) };
            digits.clone_from(before);
            digits.push(cells[index].with(digit));
            Ok(test(&digits)?.map_or_else(|| Some(Some(digits.clone())), |passes| passes.then_some(None)))
        };
        self.simplest(cells, Arc::new(self.scan(cells, Some(Vec::new()), step, |_| Ok(true))?))
    }

    /// A minimised scan, whose cells may repeat, over just those that matter.
    pub fn simplest(self, cells: &[Cell], scan: impl Into<Arc<Scan>>) -> Result<Option<Unnamed>> {
        let scan = scan.into();
        let is_simplest =
            cells.len() > 2 && cells.iter().all_unique() && scan.needs_all(&self.board.domains(cells));
        let constraint = (cells.to_vec(), Condition::Scan(scan));
        if is_simplest {
            Ok(Some(constraint))
        } else {
            Self { form: Form::Flattened, ..self }.finish(constraint)
        }
    }

    /// A constraint as it is, unless it comes down to one or two cells, or always or never holds.
    pub fn finish(self, (cells, condition): Unnamed) -> Result<Option<Unnamed>> {
        self.interrupt.check()?;
        let must_flatten = self.form == Form::Flattened || cells.len() <= 2;
        let most_tested =
            if condition.options().is_some() { MOST_STATES_OF_CHOICE } else { MOST_STATES_TESTED };
        let most_states = if must_flatten { MAX_SCAN_STATES } else { most_tested };
        let (read, scan) = match flatten(self.board, &cells, &condition, most_states) {
            Ok(flat) => flat,
            Err(_) if must_flatten => return Err(self.at.refusal(LayoutError::TooManyScanStates)),
            Err(_) => return Ok(Some((cells, condition))),
        };
        let flat = match read[..] {
            _ if scan.is_free() => return Ok(None),
            [a, b] if !scan.is_impossible() => {
                let allows = |a, b| scan.next(0, 0, a).and_then(|state| scan.next(1, state, b)).is_some();
                Condition::Pair(Arc::new(PairTable::between(self.name, self.board, [a, b], allows)))
            }
            [_, _, _, ..] if !must_flatten => return Ok(Some((cells, condition))),
            _ => {
                let alternatives =
                    if let Condition::Scan(own) = &condition { own.alternatives() } else { None };
                Condition::Scan(Arc::new(scan.with_alternatives(alternatives)))
            }
        };
        Ok(Some((read, flat)))
    }

    /// The constraint that all the constraints of some option hold. There is at least one option.
    pub fn any(self, mut options: Vec<Vec<Constraint>>) -> Result<Option<Unnamed>> {
        if options.iter().any(Vec::is_empty) {
            return Ok(None);
        }
        let first = options[0][0].cells[0];
        let can_hold =
            |part: &Constraint| !matches!(&part.condition, Condition::Scan(scan) if scan.is_impossible());
        options.retain(|option| option.iter().all(can_hold));
        match &mut options[..] {
            [] => return self.only(first, DigitSet::EMPTY),
            [only] if only.len() == 1 => {
                let Constraint { cells, condition, .. } = only.remove(0);
                return self.finish((cells, condition));
            }
            _ => {}
        }
        // An option that is just a choice adds its own options.
        let spliced = |option: Vec<Constraint>| match &option[..] {
            [Constraint { condition: Condition::Any(inner), .. }] => inner
                .options()
                .iter()
                .map(|all| all.iter().map(|member| member.constraint.clone()).collect())
                .collect(),
            _ => vec![option],
        };
        let (cells, any) = Any::new(options.into_iter().flat_map(spliced).collect());
        self.finish((cells, Condition::Any(Arc::new(any))))
    }

    /// All of `constraints` as one. The `statement` says that they hold.
    pub fn conjunction(self, statement: &str, mut constraints: Vec<Unnamed>) -> Result<Option<Unnamed>> {
        if constraints.len() < 2 {
            return Ok(constraints.pop());
        }
        self.any(vec![constraints.into_iter().map(|constraint| named(statement, constraint)).collect()])
    }

    /// The constraint that `then` holds, unless `guard_fails` does.
    pub fn when(self, guard_fails: Constraint, then: Constraint) -> Result<Option<Unnamed>> {
        let (cells, when) = When::new(guard_fails, then);
        self.finish((cells, Condition::When(Arc::new(when))))
    }

    /// The constraint that `cell` hold one of `digits`.
    pub fn only(self, cell: Cell, digits: DigitSet) -> Result<Option<Unnamed>> {
        let scan =
            self.scan(&[cell], (), |_, (), digit| Ok(digits.contains(digit).then_some(())), |()| Ok(true))?;
        Ok((!scan.is_free()).then(|| (vec![cell], Condition::Scan(Arc::new(scan)))))
    }

    /// What stands for a house over variables that take more than the grid's digits.
    pub fn all_differ(self, cells: &[Cell]) -> Result<Vec<Unnamed>> {
        let identity = |one: Candidate| self.board.values_of(one.cell).identity(one.digit);
        let pairs = cells.iter().copied().array_combinations::<2>();
        pairs
            .map(|pair| self.tabulate(&pair, |both| Ok(identity(both[0]) != identity(both[1]))))
            .flatten_ok()
            .collect()
    }

    /// The constraint that `cells` all differ, as a scan.
    pub fn distinct(self, cells: &[Cell]) -> Result<Unnamed> {
        let mut numbering = IndexSet::<_, FxBuildHasher>::default();
        // The state is the values so far, each by its number, in rising order.
        let step = |index: usize, seen: &SmallVec<[u16; 16]>, digit| {
            let value = numbering.insert_full(self.board.values_of(cells[index]).identity(digit)).0 as u16;
            Ok(seen.binary_search(&value).err().map(|place| {
                let mut seen = seen.clone();
                seen.insert(place, value);
                seen
            }))
        };
        let scan = self.scan(cells, SmallVec::new(), step, |_| Ok(true))?;
        Ok((cells.to_vec(), Condition::Scan(Arc::new(scan))))
    }
}
