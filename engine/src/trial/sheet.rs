//! Pencil marks under a supposition, with the inference that struck each.

use super::{Cause, Inference};
use crate::{Candidate, Cell, DigitSet, Layout, Position};

/// A reader's scratch copy of a position.
#[derive(Clone)]
pub struct Sheet {
    digits: Vec<DigitSet>,
    /// Per cell: whether its digit is written in, and one more than the last inference that struck in it.
    states: Vec<(bool, u32)>,
    /// Each inference, and how many came before the round that drew it.
    inferences: Vec<(Inference, usize)>,
    /// In order.
    strikes: Vec<Strike>,
}

/// What a cell lost, and to which inference.
#[derive(Clone, Copy)]
struct Strike {
    cell: Cell,
    lost: DigitSet,
    striker: u32,
    is_through_pair: bool,
}

impl Sheet {
    /// The position with nothing supposed.
    pub fn new(position: &Position) -> Self {
        let states = position.board().variables().map(|cell| (!position.is_open(cell), 0)).collect();
        Self {
            digits: position.all_candidates().to_vec(),
            states,
            inferences: Vec::new(),
            strikes: Vec::new(),
        }
    }

    /// The same with a candidate true.
    pub fn supposing(mut self, layout: &Layout, Candidate { cell, digit }: Candidate) -> Self {
        self.inferences.reserve(16);
        self.strikes.reserve(128);
        self.write(layout, Inference { cell, kept: DigitSet::of(digit), cause: Cause::Supposed }, 0);
        self
    }

    /// The same with some candidates false.
    pub fn without(mut self, candidates: impl IntoIterator<Item = Candidate>) -> Self {
        candidates.into_iter().for_each(|one| self.digits[one.cell.index()] -= DigitSet::of(one.digit));
        self
    }

    /// The digits left in a cell.
    #[inline]
    pub fn digits(&self, cell: Cell) -> DigitSet {
        self.digits[cell.index()]
    }

    /// Whether a candidate is left.
    #[inline]
    pub fn has(&self, candidate: Candidate) -> bool {
        self.digits(candidate.cell).contains(candidate.digit)
    }

    /// The same marks without their inferences, whose causes mean nothing to another trial.
    pub(super) fn without_history(mut self) -> Self {
        self.inferences.clear();
        self.strikes.clear();
        self.states.iter_mut().for_each(|state| state.1 = 0);
        self
    }

    pub(super) fn into_digits(self) -> Vec<DigitSet> {
        self.digits
    }

    pub(super) fn is_chosen(&self, cell: Cell) -> bool {
        self.states[cell.index()].0
    }

    /// Whether `cell` has lost a digit since there were `length` inferences.
    pub(super) fn has_changed(&self, cell: Cell, length: usize) -> bool {
        self.states[cell.index()].1 as usize > length
    }

    pub(super) fn length(&self) -> usize {
        self.inferences.len()
    }

    pub(super) fn inference(&self, index: usize) -> (Inference, usize) {
        self.inferences[index]
    }

    /// Writes an inference in. A digit that is left alone strikes what it directly excludes.
    pub(super) fn write(&mut self, layout: &Layout, inference: Inference, basis: usize) {
        let Inference { cell, kept, cause } = inference;
        let left = self.digits(cell) & kept;
        let choice = left.single().filter(|_| !self.is_chosen(cell));
        // An earlier inference of the round may have emptied a truth, which the next round will see.
        let is_overtaken = left.is_empty() && matches!(cause, Cause::Truth(_));
        if is_overtaken || left == self.digits(cell) && choice.is_none() {
            return;
        }
        let kept = if left.is_empty() { kept } else { left };
        self.inferences.push((Inference { cell, kept, cause }, basis));
        self.strike(cell, self.digits(cell) - left, false);
        if let Some(digit) = choice {
            self.states[cell.index()].0 = true;
            layout.peers(cell).for_each(|peer| self.strike(peer, left, false));
            layout.pair_exclusions(cell.with(digit)).for_each(|(other, lost)| self.strike(other, lost, true));
        }
    }

    #[inline]
    fn strike(&mut self, cell: Cell, digits: DigitSet, is_through_pair: bool) {
        let (lost, count) = (self.digits(cell) & digits, self.inferences.len() as u32);
        if !lost.is_empty() {
            self.digits[cell.index()] -= lost;
            self.states[cell.index()].1 = count;
            self.strikes.push(Strike { cell, lost, striker: count - 1, is_through_pair });
        }
    }

    /// Marks each of the first `count` inferences that struck something which `matters`. True if one did
    /// so through a pair.
    pub(super) fn mark_strikers(
        &self,
        count: usize,
        marked: &mut [bool],
        matters: impl Fn(Cell, DigitSet) -> bool,
    ) -> bool {
        let mut is_through_pair = false;
        for strike in self.strikes.iter().take_while(|strike| (strike.striker as usize) < count) {
            let is_marked = &mut marked[strike.striker as usize];
            if (!*is_marked || strike.is_through_pair) && matters(strike.cell, strike.lost) {
                *is_marked = true;
                is_through_pair |= strike.is_through_pair;
            }
        }
        is_through_pair
    }
}
