//! What follows from a lock. The rules bear the numbers of David P. Bird's JExocet Compendium, and
//! each says why it holds. All but the wildcard's are about bound digits.

use coverset_engine::{Digit, HouseId};

use super::arrangements::Cases;
use super::grid::Grid;
use super::pattern::{Count, Pattern};
use crate::technique::*;

/// The rules run twice, since some feed on what others remove. More would be a chain of steps.
const PASSES: usize = 2;

/// An elimination rule, as a role of its step.
pub(super) type Reason = &'static str;

/// The cells of a house that could repeat a target's digit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mirror<const W: usize> {
    pub target: Cell,
    pub house: HouseId,
    pub cells: CellSet<W>,
}

/// What a rule leans on, beside the lock and the removals before it.
#[derive(Clone, Default)]
pub(super) struct Grounds<const W: usize> {
    pub truths: Vec<Set>,
    /// The digit's templates rule the candidate out in each of these cases.
    pub cases: Option<Cases<W>>,
    pub mirror: Option<Mirror<W>>,
}

impl<const W: usize> From<Vec<Set>> for Grounds<W> {
    fn from(truths: Vec<Set>) -> Self {
        Self { truths, ..Self::default() }
    }
}

pub(super) struct Removal<const W: usize> {
    pub reason: Reason,
    pub digit: Digit,
    pub cells: CellSet<W>,
    pub grounds: Grounds<W>,
}

/// The consequences of one lock.
pub(super) struct Deduction<'a, const W: usize> {
    pub grid: &'a Grid<'a, W>,
    pub pattern: &'a Pattern<W>,
    /// Per digit, the cells that held it or could as the pass began. Rules read this, so that one
    /// rule's removals never hide another's pattern.
    pub marks: Vec<CellSet<W>>,
    /// The same, less what this pass has removed.
    live: Vec<CellSet<W>>,
    pub removals: Vec<Removal<W>>,
    pub placements: Vec<Candidate>,
}

impl<'a, const W: usize> Deduction<'a, W> {
    /// Without `counts` it finds nearly the same, but with reasons that are harder to follow.
    pub fn new(grid: &'a Grid<'a, W>, pattern: &'a Pattern<W>, counts: &[Count]) -> Self {
        let (marks, live) = (Vec::new(), grid.holders().to_vec());
        let mut this = Self { grid, pattern, marks, live, removals: Vec::new(), placements: Vec::new() };
        for _ in 0..PASSES {
            if this.marks == this.live {
                break;
            }
            this.marks.clone_from(&this.live);
            this.wildcards();
            this.other_digits_in_targets();
            counts.iter().for_each(|count| this.covered_targets(count));
            this.mirrors();
            for digit in pattern.bound.iter() {
                this.digit_without_target(digit);
                this.digit_with_its_slot(digit);
                this.known_digit(digit);
            }
            counts.iter().for_each(|count| this.rest_of_covers(count));
            pattern.bound.iter().for_each(|digit| this.arrangements(digit));
        }
        this
    }

    pub fn outcome(&self) -> Outcome {
        let removed = self.removals.iter().flat_map(|one| one.cells.iter().map(|cell| cell.with(one.digit)));
        Outcome { place: self.placements.clone(), ..Outcome::eliminating(removed) }
    }

    pub fn remove(
        &mut self,
        reason: Reason,
        digit: Digit,
        cells: CellSet<W>,
        grounds: impl FnOnce() -> Grounds<W>,
    ) {
        let cells = cells & self.live[digit.index()] & self.grid.places(digit);
        if !cells.is_empty() {
            self.live[digit.index()] = self.live[digit.index()] - cells;
            self.removals.push(Removal { reason, digit, cells, grounds: grounds() });
        }
    }

    pub fn digits_in(&self, cells: CellSet<W>) -> DigitSet {
        let digits = self.grid.position.board().digits().iter();
        digits.filter(|digit| self.marks[digit.index()].meets(cells)).collect()
    }

    pub fn escape_cells(&self, digit: Digit) -> CellSet<W> {
        self.grid.seeing_all(self.pattern.base & self.marks[digit.index()])
    }

    /// A truth of `digit` that lies within `cells`.
    pub fn confining(&self, digit: Digit, cells: CellSet<W>) -> Option<Set> {
        let map = &self.grid.maps[digit.index()];
        let mut sectors = map.truths.iter().map(|&truth| &map.sectors[truth]);
        let inside = sectors.find(|sector| (sector.cells & self.marks[digit.index()]).is_subset(cells));
        inside.map(|sector| sector.set.clone())
    }

    /// If `digit` is known to be in the base, the truths that show it beside the lock.
    pub fn known(&self, digit: Digit) -> Option<Vec<Set>> {
        let Pattern { base, bound, slots, targets, .. } = self.pattern;
        let (alone, in_base) = (DigitSet::of(digit), self.digits_in(*base));
        let is_forced = in_base.len() == base.len() && in_base.contains(digit)
            || base.iter().any(|cell| self.digits_in(CellSet::EMPTY.with(cell)) == alone)
            || slots.iter().any(|slot| self.digits_in(slot.cells) & *bound == alone);
        if is_forced {
            Some(Vec::new())
        } else {
            self.confining(digit, *base | *targets).map(|truth| vec![truth])
        }
    }

    /// Rule W: the lock puts a wildcard in the base, and fills the slots with other digits.
    fn wildcards(&mut self) {
        for digit in self.pattern.wildcards().iter() {
            self.remove("rule-w", digit, self.pattern.targets | self.escape_cells(digit), Grounds::default);
            if let Ok(cell) = (self.pattern.base & self.marks[digit.index()]).iter().exactly_one()
                && !self.placements.contains(&cell.with(digit))
            {
                self.placements.push(cell.with(digit));
            }
        }
    }

    /// Rule 3: a slot holds a base digit, and its own locked digit.
    fn other_digits_in_targets(&mut self) {
        for slot in &self.pattern.slots {
            let others = self.digits_in(slot.cells) - self.pattern.digits;
            for digit in slot.locked.map_or(others, |(locked, _)| others.without(locked)).iter() {
                self.remove("rule-3", digit, slot.cells, Grounds::default);
            }
        }
    }

    /// Rules 1 and 5: a digit in one target is in the base and in no other target, so that one must
    /// make up all that the covers lack.
    fn covered_targets(&mut self, count: &Count) {
        let (Pattern { base, targets, .. }, digit) = (self.pattern, count.digit);
        for covers in &count.covers {
            let lack = (count.lines.len() - covers.len()) as isize;
            let open = *targets & self.marks[digit.index()];
            let short: CellSet<W> =
                open.iter().filter(|&cell| count.excess(self.grid, covers, cell) < lack).collect();
            let (reason, cells) = if short == open { ("rule-1", open | *base) } else { ("rule-5", short) };
            self.remove(reason, digit, cells, || count.truths().into());
        }
    }

    /// Rule 2: a digit in the base needs a target.
    fn digit_without_target(&mut self, digit: Digit) {
        if !self.live[digit.index()].meets(self.pattern.targets) {
            self.remove("rule-2", digit, self.pattern.base, Grounds::default);
        }
    }

    /// Rule 4: the slots hold different base digits.
    fn digit_with_its_slot(&mut self, digit: Digit) {
        for slot in &self.pattern.slots {
            let confining = self.confining(digit, slot.cells);
            if confining.is_some() || self.digits_in(slot.cells) & self.pattern.bound == DigitSet::of(digit) {
                self.remove("rule-4", digit, self.pattern.targets - slot.cells, || {
                    Vec::from_iter(confining).into()
                });
            }
        }
    }

    /// Rule 10: a known digit is both in the base and in a target.
    fn known_digit(&mut self, digit: Digit) {
        let Some(truths) = self.known(digit) else { return };
        let by_targets = self.grid.seeing_all(self.pattern.targets & self.marks[digit.index()]);
        self.remove("rule-10", digit, self.escape_cells(digit) | by_targets, || truths.into());
    }

    /// Rule 11: if the one target that holds a known digit only just makes up what the covers lack,
    /// each cover has its digit in the cross-lines. Rule 11b: so it has if the digit is not in the
    /// base, provided that the escape cells can then supply just one.
    fn rest_of_covers(&mut self, count: &Count) {
        let (grid, digit) = (self.grid, count.digit);
        let (marks, known) = (self.marks[digit.index()], self.known(digit));
        for covers in &count.covers {
            let lack = (count.lines.len() - covers.len()) as isize;
            let excess = |cell| count.excess(grid, covers, cell);
            let supplies_one = || {
                let escape = marks & self.pattern.escape_cells(grid, digit);
                let supply: CellSet<W> = escape.iter().filter(|&cell| excess(cell) > 0).collect();
                supply
                    .iter()
                    .all(|cell| excess(cell) == 1 && supply.without(cell).is_subset(grid.peers(cell)))
            };
            let is_tight = (marks & self.pattern.targets).iter().all(|cell| excess(cell) <= lack);
            if is_tight && (known.is_some() || lack == 1 && supplies_one()) {
                let outside = marks.iter().filter(|&cell| excess(cell) < 0).collect();
                let reason = if known.is_some() { "rule-11" } else { "rule-11b" };
                self.remove(reason, digit, outside, || {
                    [count.truths(), known.clone().unwrap_or_default()].concat().into()
                });
            }
        }
    }

    /// Rule 12: the solution has an arrangement of the digit that agrees with the lock.
    fn arrangements(&mut self, digit: Digit) {
        let (grid, pattern) = (self.grid, self.pattern);
        let places = self.marks[digit.index()] & grid.places(digit);
        let (known, mut cases) = (self.known(digit), Cases::if_true(grid, pattern, digit, places));
        let mut suspects = places;
        if known.is_none() {
            cases = cases.or_false(pattern, places);
            // A place that is in no template at all owes nothing to the lock.
            let templates = grid.whole_templates(digit).unwrap_or_default();
            suspects = templates.iter().fold(pattern.base | pattern.targets, |all, one| all | one.reach);
        }
        self.remove("rule-12", digit, suspects - cases.possible(grid, pattern), || Grounds {
            truths: known.unwrap_or_default(),
            cases: Some(cases),
            mirror: None,
        });
    }
}
