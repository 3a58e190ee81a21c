//! The search monitor, to which every path reports its solutions and its work. It says when to stop.

use super::{Budget, Count};
use crate::{Digit, DigitSet, Interrupt, Interrupted};

/// A unit of work takes some tens of nanoseconds, so this is well under a millisecond.
const WORK_BETWEEN_POLLS: u64 = 8_192;

/// Why a search ended before it had seen every solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// It found as many as were asked for.
    Limit,
    /// It did more work than its budget allows.
    OverBudget,
    /// The caller ended it.
    Interrupted,
}

/// The solutions found and the work done so far.
pub(super) struct Monitor<'a> {
    count: Count,
    limit: u64,
    /// How many solutions are kept.
    pub(super) most_samples: usize,
    interrupt: Interrupt<'a>,
    budget: Budget,
    spent: u64,
    /// The value of `spent` at which the budget and the interrupt are next checked.
    next_poll: u64,
}

impl<'a> Monitor<'a> {
    pub(super) fn new(limit: u64, interrupt: Interrupt<'a>) -> Self {
        Self::with_budget(limit, Budget::UNLIMITED, interrupt)
    }

    pub(super) fn with_budget(limit: u64, budget: Budget, interrupt: Interrupt<'a>) -> Self {
        Self {
            count: Count::default(),
            limit: limit.max(1),
            most_samples: 2,
            interrupt,
            budget,
            spent: 0,
            next_poll: WORK_BETWEEN_POLLS.min(budget.0),
        }
    }

    /// Counts a solution. Its digits are only asked for while samples are wanted.
    #[inline]
    pub(super) fn record(&mut self, digits: impl FnOnce() -> Vec<Digit>) -> Result<(), Stop> {
        if self.count.samples.len() < self.most_samples {
            self.count.samples.push(digits());
        }
        self.add(1)
    }

    /// Counts a solution together with all those that relabel two or more `interchangeable` digits.
    pub(super) fn record_relabellings(
        &mut self,
        solution: Vec<Digit>,
        interchangeable: DigitSet,
    ) -> Result<(), Stop> {
        self.record(|| solution.clone())?;
        let (first, last) = (interchangeable.first(), interchangeable.iter().last());
        let swapped = |&digit: &Digit| match (first, last) {
            (Some(a), Some(b)) | (Some(b), Some(a)) if digit == a => b,
            _ => digit,
        };
        self.record(|| solution.iter().map(swapped).collect())?;
        let relabellings = (1..=interchangeable.len() as u128).product::<u128>();
        self.add(u64::try_from(relabellings - 2).unwrap_or(u64::MAX))
    }

    #[inline]
    fn add(&mut self, solutions: u64) -> Result<(), Stop> {
        self.count.solutions = self.count.solutions.saturating_add(solutions).min(self.limit);
        if self.count.solutions < self.limit { Ok(()) } else { Err(Stop::Limit) }
    }

    /// Starts again from no solutions.
    pub(super) fn forget_solutions(&mut self) {
        self.count = Count::default();
    }

    /// Accounts for work, and now and then checks the budget and the interrupt.
    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.spent += work as u64;
        if self.spent < self.next_poll { Ok(()) } else { self.poll() }
    }

    /// The work so far.
    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    pub(super) fn has_several(&self) -> bool {
        self.count.solutions > 1
    }

    pub(super) fn limit(&self) -> u64 {
        self.limit
    }

    pub(super) fn interrupt(&self) -> Interrupt<'a> {
        self.interrupt
    }

    /// Checks the budget and the interrupt.
    #[cold]
    pub(super) fn poll(&mut self) -> Result<(), Stop> {
        self.interrupt.check().map_err(|Interrupted| Stop::Interrupted)?;
        self.next_poll = (self.spent + WORK_BETWEEN_POLLS).min(self.budget.0);
        if self.spent > self.budget.0 { Err(Stop::OverBudget) } else { Ok(()) }
    }

    /// The result of a search that ended in this way.
    pub(super) fn finish(self, ending: Result<(), Stop>) -> Result<Count, Interrupted> {
        match ending {
            Err(Stop::Interrupted) => Err(Interrupted),
            _ => Ok(Count { complete: ending.is_ok(), ..self.count }),
        }
    }
}
