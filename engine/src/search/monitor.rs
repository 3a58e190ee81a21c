//! The search monitor, to which every path reports its solutions and its work. It says when to stop.

use super::Count;
use crate::{Digit, DigitSet, Interrupt, Interrupted};

/// A unit of work takes some tens of nanoseconds, so this is well under a millisecond.
const WORK_BETWEEN_POLLS: usize = 8_192;

/// Why a search ended before it had seen every solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// It found as many as were asked for.
    Limit,
    /// The caller ended it.
    Interrupted,
}

/// The solutions found and the work done so far.
pub(super) struct Monitor<'a> {
    count: Count,
    limit: u64,
    interrupt: Interrupt<'a>,
    work_until_poll: usize,
    polls: usize,
}

impl<'a> Monitor<'a> {
    pub(super) fn new(limit: u64, interrupt: Interrupt<'a>) -> Self {
        Self {
            count: Count::default(),
            limit: limit.max(1),
            interrupt,
            work_until_poll: WORK_BETWEEN_POLLS,
            polls: 0,
        }
    }

    /// Counts a solution. Its digits are only asked for while samples are wanted.
    #[inline]
    pub(super) fn record(&mut self, digits: impl FnOnce() -> Vec<Digit>) -> Result<(), Stop> {
        if self.count.samples.len() < 2 {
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

    /// Accounts for work, and polls the interrupt once enough has been done.
    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> Result<(), Stop> {
        if work < self.work_until_poll {
            self.work_until_poll -= work;
            return Ok(());
        }
        self.poll()
    }

    /// The work so far. It wraps around.
    pub(super) fn spent(&self) -> usize {
        self.polls.wrapping_mul(WORK_BETWEEN_POLLS).wrapping_sub(self.work_until_poll)
    }

    pub(super) fn has_several(&self) -> bool {
        self.count.solutions > 1
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stop> {
        (self.work_until_poll, self.polls) = (WORK_BETWEEN_POLLS, self.polls.wrapping_add(1));
        self.interrupt.check().map_err(|Interrupted| Stop::Interrupted)
    }

    /// The result of a search that ended in this way.
    pub(super) fn finish(self, ending: Result<(), Stop>) -> Result<Count, Interrupted> {
        match ending {
            Err(Stop::Interrupted) => Err(Interrupted),
            _ => Ok(Count { complete: ending.is_ok(), ..self.count }),
        }
    }
}
