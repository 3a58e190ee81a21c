//! Aligned pair and triple exclusion, with single cells as the only excluders. List the ways to fill the
//! base cells. Drop each that repeats a digit in cells that see each other, or that takes every candidate
//! of a cell that sees all of the base. A candidate in none of the ways left is false.

use super::PATTERN;
use crate::technique::*;

pub(crate) static PAIR: Technique = Technique {
    info: PATTERN.rule(
        "aligned-pair",
        "Aligned Pair Exclusion",
        6.2,
        "Every way to fill two cells with a candidate empties a cell that sees both.",
    ),
    find: |view, findings| by_width!(view.position.layout(), find(view, findings, 2)),
    describe,
};

pub(crate) static TRIPLE: Technique = Technique {
    info: PATTERN.rule(
        "aligned-triple",
        "Aligned Triple Exclusion",
        7.5,
        "Every way to fill three cells with a candidate empties a cell that sees them all.",
    ),
    find: |view, findings| by_width!(view.position.layout(), find(view, findings, 3)),
    describe,
};

/// With one excluder, a simpler rule concludes the same.
const FEWEST_EXCLUDERS: usize = 2;

fn find<const W: usize>(view: &View, findings: &mut Findings, size: usize) -> Search {
    let position = view.position;
    let with_marks = |most: usize| -> CellSet<W> {
        position.open_cells().filter(|&cell| (2..=most).contains(&position.marks(cell).len())).collect()
    };
    let (undecided, narrow) = (with_marks(usize::MAX), with_marks(size));
    Aligned { view, findings, size, narrow, base: Vec::new(), excluders: Vec::new() }
        .extend(undecided, narrow)
}

struct Aligned<'a, const W: usize> {
    view: &'a View<'a>,
    findings: &'a mut Findings,
    size: usize,
    /// The cells that the base could empty.
    narrow: CellSet<W>,
    base: Vec<Cell>,
    /// The candidates of each excluder of a whole base.
    excluders: Vec<DigitSet>,
}

impl<const W: usize> Aligned<'_, W> {
    /// Grows the base from `options`. The `excluders` see all of it so far.
    fn extend(&mut self, mut options: CellSet<W>, excluders: CellSet<W>) -> Search {
        if self.base.len() == self.size {
            self.conclude(excluders);
            return Ok(());
        }
        if self.base.len() == 1 {
            self.view.interrupt.check()?;
        }
        let layout = self.view.position.layout();
        let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
        for peers in excluders.iter().map(|excluder| layout.peer_set::<W>(excluder)) {
            (once, twice) = (once | peers, twice | (once & peers));
        }
        options = options & twice;
        for cell in options.iter() {
            options = options.without(cell);
            self.base.push(cell);
            self.extend(options, excluders & layout.peer_set(cell))?;
            self.base.pop();
        }
        Ok(())
    }

    fn conclude(&mut self, excluders: CellSet<W>) {
        let position = self.view.position;
        let digits = self.base.iter().fold(DigitSet::EMPTY, |all, &cell| all | position.marks(cell));
        let excluders = excluders.iter().filter(|&cell| (position.marks(cell) - digits).is_empty());
        self.excluders.clear();
        self.excluders.extend(excluders.map(|cell| position.marks(cell)));
        if self.excluders.len() < FEWEST_EXCLUDERS || (self.size == 3 && !self.is_aligned()) {
            return;
        }
        let mut kept = [DigitSet::EMPTY; 3];
        self.fill(&mut [DigitSet::EMPTY; 3], 0, &mut kept);
        let lost = |(&cell, kept): (&Cell, DigitSet)| {
            (position.marks(cell) - kept).iter().map(move |digit| cell.with(digit))
        };
        let outcome = Outcome::eliminating(self.base.iter().zip(kept).flat_map(lost));
        let base = &self.base;
        self.findings.offer(self.excluders.len(), outcome, |_| {
            let excluders =
                base.iter().fold(self.narrow, |all, &cell| all & position.layout().peer_set(cell));
            let excluders =
                excluders.iter().filter(|&cell| (position.marks(cell) - digits).is_empty()).collect_vec();
            Reasoning::new(Proof::by_truths(base.iter().chain(&excluders).copied().map(Set::Cell)))
                .role("base", Item::Cells(base.clone()))
                .role("set", Item::Cells(excluders))
        });
    }

    /// The scale asks of a triple that one cell is narrow itself, and sees another.
    fn is_aligned(&self) -> bool {
        let sees_another =
            |cell: Cell| self.base.iter().any(|&other| self.view.position.layout().sees(cell, other));
        self.base.iter().any(|&cell| self.narrow.contains(cell) && sees_another(cell))
    }

    /// Adds to `kept` each allowed filling that begins with the first `done` of `filling`.
    fn fill(&self, filling: &mut [DigitSet; 3], done: usize, kept: &mut [DigitSet; 3]) {
        let position = self.view.position;
        let Some(&cell) = self.base.get(done) else {
            return kept.iter_mut().zip(filling).for_each(|(kept, digit)| *kept |= *digit);
        };
        let (mut used, mut digits) = (DigitSet::EMPTY, position.marks(cell));
        for (&earlier, &digit) in self.base[..done].iter().zip(&*filling) {
            used |= digit;
            if position.layout().sees(earlier, cell) {
                digits -= digit;
            }
        }
        let last_ones =
            self.excluders.iter().map(|&marks| marks - used).filter(|left| left.single().is_some());
        digits = last_ones.fold(digits, |digits, last| digits - last);
        if done + 1 == self.base.len() && !digits.is_empty() {
            filling[done] = digits;
            return self.fill(filling, done + 1, kept);
        }
        for digit in digits.iter() {
            filling[done] = DigitSet::of(digit);
            self.fill(filling, done + 1, kept);
        }
    }
}

fn describe(step: &Step, position: &Position) -> Text {
    let board = position.board();
    let marked = |&cell: &Cell| text!("({}){}", board.values_of(cell).names(position.marks(cell)), cell);
    text!(
        "no filling of {} may empty {}",
        Text::cells(the(step.cells("base")).iter().copied()),
        the(step.cells("set")).iter().map(marked).listed("or")
    )
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn a_pair_may_not_empty_a_cell_that_sees_both() {
        let case = Case::new("classic").marks("r1c1:123 r1c2:14 r2c1:24");
        case.marks("r1c9:34 r1c3:456")
            .shows("aligned-pair", "no filling of r1c13 may empty (14)r1c2, (34)r1c9 or (24)r2c1 => -4 r1c3");
        case.marks("r1c9:35").finds_nothing("aligned-pair");
    }

    #[test]
    fn a_triple_takes_three_digits_from_a_cell() {
        let case = Case::new("classic").marks("r1c1:12 r1c2:34 r1c9:135 r2c1:145");
        case.marks("r2c2:235 r3c3:245").removes("aligned-triple", "-5 r1c3");
        case.marks("r2c2:235 r3c3:246").finds_nothing("aligned-triple");
    }

    #[test]
    fn cells_see_each_other_along_a_diagonal() {
        let marks = "r1c1:12 r5c5:13 r9c9:23";
        Case::new("diagonal").marks(marks).removes("aligned-pair", "-3 r4c4");
        let marks = "r1c1:12 r2c2:34 r4c4:135 r5c5:145 r7c7:25";
        Case::new("diagonal").marks(marks).removes("aligned-triple", "-5 r9c9");
    }
}
