//! A reader's way to confirm a step: suppose something, pencil in what each premise then forces, and
//! go through the options of the narrowest truth only when that stalls.
//!
//! It measures how many cases a proof has, and rules use it to find steps with few. The checker shares
//! nothing with it.

mod cases;
mod narrowing;
mod sheet;
mod spread;

pub use cases::{MOST_COUNTED_CASES, cases};
use itertools::Itertools;
use narrowing::Reading;
pub use sheet::Sheet;
pub use spread::Spread;

use crate::{Candidate, Cell, ConstraintId, DigitSet, Position, Premises, Set};

/// What forces an inference, or cannot be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It is only supposed.
    Supposed,
    /// A truth, by its place in [`Trial::truth`].
    Truth(usize),
    /// A pair, sum or scan.
    Constraint(ConstraintId),
}

/// A cell that is cut down to some digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inference {
    /// The cell.
    pub cell: Cell,
    /// What it keeps.
    pub kept: DigitSet,
    /// Why.
    pub cause: Cause,
}

/// How a supposition fails, with only the inferences that it takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refutation {
    /// In order.
    pub inferences: Vec<Inference>,
    /// The premise that then cannot be met.
    pub clash: Cause,
    /// If that is a truth with options left, how each of them fails.
    pub cases: Vec<(Candidate, Refutation)>,
    /// Whether a pair, sum or scan has a part in it, and not houses and truths alone.
    pub uses_constraint: bool,
}

impl Refutation {
    /// The number of ends that a reader follows it to.
    pub fn case_count(&self) -> usize {
        self.cases.iter().map(|(_, case)| case.case_count()).sum::<usize>().max(1)
    }

    /// The number of inferences and cases in all.
    pub fn length(&self) -> usize {
        self.inferences.len() + self.cases.iter().map(|(_, case)| 1 + case.length()).sum::<usize>()
    }
}

/// Why a supposition was not refuted.
#[derive(Debug)]
pub enum Escape {
    /// The premises can all hold. Every digit left here, in any cell, goes with that way.
    Survives(Vec<DigitSet>),
    /// It would take more cases than were allowed.
    TooManyCases,
}

/// Premises, ready to be tried in a position.
pub struct Trial<'a> {
    position: &'a Position,
    /// The cited truths and the constraints' cells, each with its candidates. None is met already.
    truths: Vec<(Set, Vec<Candidate>)>,
    readings: Vec<Reading<'a>>,
    spread: Spread,
}

/// The state of one search.
struct Tally {
    cases_left: usize,
    /// Whether a way for the premises to hold is one more case, as it is for a swap.
    counts_survivors: bool,
}

impl<'a> Trial<'a> {
    /// The trial of `premises`, which must be true.
    pub fn new(position: &'a Position, premises: &Premises) -> Self {
        let readings = premises.constraints.iter().map(|&id| Reading::new(position, id)).collect_vec();
        let cells = readings.iter().flat_map(|one| &one.constraint.cells).map(|&cell| Set::Cell(cell));
        let truths = (cells.chain(premises.truths.iter().cloned()).unique())
            .map(|set| (position.live(&set).collect_vec(), set))
            .filter(|(members, _)| members.iter().all(|member| position.is_open(member.cell)))
            .map(|(members, set)| (set, members));
        Self { position, truths: truths.collect(), readings, spread: Spread::new(position.board()) }
    }

    /// The truth that a [`Cause`] names.
    pub fn truth(&self, index: usize) -> &Set {
        &self.truths[index].0
    }

    /// Shows in at most `most_cases` that the premises cannot hold on `sheet`.
    pub fn refute(&self, sheet: Sheet, most_cases: usize) -> Result<Refutation, Escape> {
        let mut tally = Tally { cases_left: most_cases, counts_survivors: false };
        self.explore(sheet, 0, &mut tally).map(|(refutation, _)| refutation)
    }

    /// Shows the same with no cases, in at most `rounds` rounds of inferences.
    pub fn follow(&self, mut sheet: Sheet, rounds: usize) -> Option<Refutation> {
        let clash = self.settle(&mut sheet, rounds)?;
        Some(self.conclude(&sheet, 0, clash, Vec::new(), Vec::new()).0)
    }

    /// Pencils in what the premises force, and gives the one that cannot be met, if any. Each round
    /// draws only on the rounds before it, which keeps the way to a clash short.
    pub fn settle(&self, sheet: &mut Sheet, rounds: usize) -> Option<Cause> {
        self.settle_since(sheet, rounds, None)
    }

    /// The same on a sheet that was settled when it had `seen` inferences.
    fn settle_since(&self, sheet: &mut Sheet, rounds: usize, mut seen: Option<usize>) -> Option<Cause> {
        let (mut drawn, mut kept) = (Vec::new(), Vec::new());
        for round in 0..=rounds {
            for (index, (set, members)) in self.truths.iter().enumerate() {
                if matches!(set, Set::Cell(cell) if sheet.digits(*cell).len() > 1) {
                    continue;
                }
                let mut live = members.iter().filter(|&&member| sheet.has(member));
                match (live.next(), live.next()) {
                    (None, _) => return Some(Cause::Truth(index)),
                    (Some(only), None) if !sheet.is_chosen(only.cell) => drawn.push(Inference {
                        cell: only.cell,
                        kept: DigitSet::of(only.digit),
                        cause: Cause::Truth(index),
                    }),
                    _ => {}
                }
            }
            for reading in &self.readings {
                let cells = &reading.constraint.cells;
                if seen.is_some_and(|seen| !cells.iter().any(|&cell| sheet.has_changed(cell, seen))) {
                    continue;
                }
                let cause = Cause::Constraint(reading.id);
                reading.narrow(self.position.layout(), &self.spread, sheet, &mut kept);
                if kept.contains(&DigitSet::EMPTY) {
                    return Some(cause);
                }
                let cut = cells
                    .iter()
                    .zip(kept.iter().copied())
                    .filter(|&(&cell, kept)| kept != sheet.digits(cell));
                drawn.extend(cut.map(|(&cell, kept)| Inference { cell, kept, cause }));
            }
            if drawn.is_empty() || round == rounds {
                break;
            }
            let basis = sheet.length();
            drawn.drain(..).for_each(|inference| sheet.write(self.position.layout(), inference, basis));
            seen = Some(basis);
        }
        None
    }

    /// The refutation of what `sheet` has from the inference `start` on, and the earlier ones it needs.
    fn explore(
        &self,
        mut sheet: Sheet,
        start: usize,
        tally: &mut Tally,
    ) -> Result<(Refutation, Vec<usize>), Escape> {
        let clash = self.settle_since(&mut sheet, usize::MAX, Some(start).filter(|&start| start > 0));
        let Some(index) = clash.is_none().then(|| self.narrowest(&sheet)).flatten() else {
            if clash.is_none() && !tally.counts_survivors {
                return Err(Escape::Survives(sheet.into_digits()));
            }
            tally.cases_left = tally.cases_left.checked_sub(1).ok_or(Escape::TooManyCases)?;
            return Ok(self.conclude(
                &sheet,
                start,
                clash.unwrap_or(Cause::Supposed),
                Vec::new(),
                Vec::new(),
            ));
        };
        let (mut cases, mut needs) = (Vec::new(), Vec::new());
        for &option in self.truths[index].1.iter().filter(|&&member| sheet.has(member)) {
            let branch = sheet.clone().supposing(self.position.layout(), option);
            let (refutation, earlier) = self.explore(branch, sheet.length(), tally)?;
            cases.push((option, refutation));
            needs.extend(earlier);
        }
        Ok(self.conclude(&sheet, start, Cause::Truth(index), cases, needs))
    }

    /// The truth with the fewest options, of those not yet met.
    fn narrowest(&self, sheet: &Sheet) -> Option<usize> {
        let options = |(index, (set, members)): (usize, &(Set, Vec<Candidate>))| {
            if let Set::Cell(cell) = *set {
                return (!sheet.is_chosen(cell)).then(|| (sheet.digits(cell).len(), index));
            }
            let mut live = members.iter().filter(|&&member| sheet.has(member));
            Some((live.try_fold(0, |count, one| (!sheet.is_chosen(one.cell)).then_some(count + 1))?, index))
        };
        self.truths.iter().enumerate().filter_map(options).min().map(|(_, index)| index)
    }

    /// Walks back from a clash, and keeps the inferences that it rests on.
    fn conclude(
        &self,
        sheet: &Sheet,
        start: usize,
        clash: Cause,
        cases: Vec<(Candidate, Refutation)>,
        needs: Vec<usize>,
    ) -> (Refutation, Vec<usize>) {
        let mut is_needed = vec![false; sheet.length()];
        needs.into_iter().for_each(|index| is_needed[index] = true);
        let mut uses_constraint =
            sheet.mark_strikers(sheet.length(), &mut is_needed, |cell, lost| self.reads(clash, cell, lost));
        uses_constraint |= matches!(clash, Cause::Constraint(_));
        uses_constraint |= cases.iter().any(|(_, case)| case.uses_constraint);
        let mut inferences = Vec::new();
        for index in (start..sheet.length()).rev() {
            let (inference, basis) = sheet.inference(index);
            if is_needed[index] && inference.cause != Cause::Supposed {
                uses_constraint |= sheet.mark_strikers(basis, &mut is_needed, |cell, lost| {
                    self.reads(inference.cause, cell, lost)
                });
                if matches!(inference.cause, Cause::Constraint(_)) {
                    sheet.mark_strikers(index, &mut is_needed, |cell, _| cell == inference.cell);
                    uses_constraint = true;
                }
                inferences.push(inference);
            }
        }
        inferences.reverse();
        let earlier = (0..start).filter(|&index| is_needed[index]).collect();
        (Refutation { inferences, clash, cases, uses_constraint }, earlier)
    }

    /// Whether it matters to a premise that `cell` has `lost` these digits.
    fn reads(&self, cause: Cause, cell: Cell, lost: DigitSet) -> bool {
        match cause {
            Cause::Supposed => false,
            Cause::Truth(index) => {
                self.truths[index].1.iter().any(|member| member.cell == cell && lost.contains(member.digit))
            }
            Cause::Constraint(id) => self.position.constraint(id).cells.contains(&cell),
        }
    }
}
