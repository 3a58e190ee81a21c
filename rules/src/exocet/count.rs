//! The readable reason why a digit is bound: three cross-lines and at most two covers.
//!
//! The cross-lines are full houses that avoid the base, so they hold the digit three times. The covers
//! hold it at most twice. A digit in the base is in none of its escape cells. If every other cell of the
//! cross-lines that holds it or may, the targets apart, lies in as many covers as cross-lines, then a
//! target holds it. Filled cells need covers like any others.

use coverset_engine::{Digit, HouseId};

use super::grid::Grid;
use super::pattern::{Count, Counts, CrossLines, Form, Pattern};
use crate::fish::digit_map::Kind;
use crate::technique::*;

pub(super) const MOST_COVERS: usize = 2;

/// Cross-lines are drawn from this many houses, the nearest first.
const MOST_LINES: usize = 36;

impl<const W: usize> Pattern<W> {
    /// The cross-lines and covers of the bound digits, found on first use.
    pub fn counts(&self, grid: &Grid<W>) -> &Counts {
        self.known_counts.get_or_init(|| Counts::find(grid, self))
    }
}

impl Counts {
    pub fn find<const W: usize>(grid: &Grid<W>, pattern: &Pattern<W>) -> Self {
        Self::parallel(grid, pattern).unwrap_or_else(|| {
            let triples = triples(grid, pattern, |_| true);
            Self::shared(grid, pattern, &triples).unwrap_or_else(|| {
                let own =
                    |digit| triples.iter().find_map(|&(_, lines)| Count::find(grid, pattern, digit, lines));
                let each = pattern.bound.iter().filter_map(own).collect_vec();
                Self {
                    form: if each.len() == pattern.bound.len() { Form::Mutant } else { Form::General },
                    each,
                }
            })
        })
    }

    /// The counts of a Junior or Senior layout, which are quick to look for.
    pub fn parallel<const W: usize>(grid: &Grid<W>, pattern: &Pattern<W>) -> Option<Self> {
        let of_kind = |wanted| Self::shared(grid, pattern, &triples(grid, pattern, |kind| kind == wanted));
        [Kind::Row, Kind::Column].into_iter().filter_map(of_kind).min_by_key(|counts| counts.form)
    }

    /// The counts on the first triple that serves every digit.
    fn shared<const W: usize>(
        grid: &Grid<W>,
        pattern: &Pattern<W>,
        triples: &[(Form, CrossLines)],
    ) -> Option<Self> {
        triples.iter().filter(|(_, lines)| meets_every_slot(grid, pattern, lines)).find_map(
            |&(form, lines)| {
                let each = pattern.bound.iter().map(|digit| Count::find(grid, pattern, digit, lines));
                Some(Self { form, each: each.collect::<Option<_>>()? })
            },
        )
    }

    pub fn of(&self, digit: Digit) -> Option<&Count> {
        self.each.iter().find(|count| count.digit == digit)
    }
}

impl Count {
    fn find<const W: usize>(
        grid: &Grid<W>,
        pattern: &Pattern<W>,
        digit: Digit,
        lines: CrossLines,
    ) -> Option<Self> {
        let mut covers = Vec::new();
        Needs::new(grid, pattern, digit, lines).cover(grid, &mut Vec::new(), &mut covers);
        // Covers that are no cross-lines read best.
        covers.sort_by_key(|covers| {
            (covers.len(), covers.iter().filter(|cover| lines.contains(cover)).count())
        });
        (!covers.is_empty()).then_some(Self { digit, lines, covers })
    }

    /// The digit in each cross-line.
    pub fn truths(&self) -> Vec<Set> {
        self.lines.iter().map(|&line| Set::House(line, self.digit)).collect()
    }

    /// The cross-lines that contain `cell`, less the `covers` that do.
    pub fn excess<const W: usize>(&self, grid: &Grid<W>, covers: &[HouseId], cell: Cell) -> isize {
        let through =
            |houses: &[HouseId]| houses.iter().filter(|&&house| grid.house(house).contains(cell)).count();
        through(&self.lines) as isize - through(covers) as isize
    }
}

/// The cells that still need at least one, two and three covers.
#[derive(Clone, Copy)]
pub(super) struct Needs<const W: usize>(pub [CellSet<W>; 3]);

impl<const W: usize> Needs<W> {
    pub fn new(grid: &Grid<W>, pattern: &Pattern<W>, digit: Digit, lines: CrossLines) -> Self {
        let loose = grid.holders()[digit.index()] - pattern.targets - pattern.escape_cells(grid, digit);
        let [a, b, c] = lines.map(|line| grid.house(line) & loose);
        Self([a | b | c, (a & b) | (a & c) | (b & c), a & b & c])
    }

    pub fn less(self, cover: CellSet<W>) -> Self {
        let [once, twice, thrice] = self.0;
        Self([(once - cover) | twice, (twice - cover) | thrice, thrice - cover])
    }

    /// Branches over the houses of the first cell in need.
    fn cover(self, grid: &Grid<W>, chosen: &mut Vec<HouseId>, found: &mut Vec<Vec<HouseId>>) {
        let Some(cell) = self.0[0].iter().next() else {
            return found.push(chosen.iter().copied().sorted_unstable().collect());
        };
        for &house in grid.layout.houses_of(cell) {
            let rest = self.less(grid.house(house));
            if rest.0[MOST_COVERS - chosen.len() - 1].is_empty() {
                chosen.push(house);
                rest.cover(grid, chosen, found);
                chosen.pop();
            }
        }
    }
}

pub(super) fn meets_every_slot<const W: usize>(
    grid: &Grid<W>,
    pattern: &Pattern<W>,
    lines: &CrossLines,
) -> bool {
    pattern.slots.iter().all(|slot| lines.iter().any(|&line| grid.house(line).meets(slot.cells)))
}

/// The triples that avoid the base and meet a target, plainest first.
pub(super) fn triples<const W: usize>(
    grid: &Grid<W>,
    pattern: &Pattern<W>,
    is_wanted: impl Fn(Kind) -> bool,
) -> Vec<(Form, CrossLines)> {
    let escape = grid.seeing_all(pattern.base);
    let distance = |line: HouseId| {
        let cells = grid.house(line);
        (!cells.meets(pattern.targets), !pattern.lines.contains(&line), !cells.meets(escape))
    };
    let avoiding = grid
        .full_houses()
        .filter(|&line| is_wanted(grid.kind(line)) && !grid.house(line).meets(pattern.base));
    let nearest = avoiding.sorted_by_key(|&line| distance(line)).take(MOST_LINES).collect_vec();
    let triples =
        nearest.iter().copied().tuple_combinations().take_while(|&(first, _, _)| !distance(first).0);
    let formed = triples.map(|(a, b, c)| {
        let mut lines = [a, b, c];
        lines.sort_unstable();
        (form(grid, pattern, lines), lines)
    });
    formed.sorted_by_key(|&(form, _)| form).collect()
}

fn form<const W: usize>(grid: &Grid<W>, pattern: &Pattern<W>, lines: CrossLines) -> Form {
    let kinds = lines.map(|line| grid.kind(line));
    match [Kind::Row, Kind::Column, Kind::Box, Kind::Other].map(|kind| kinds.contains(&kind)) {
        [true, true, _, _] | [.., true] => Form::Mutant,
        [_, _, true, _] => Form::Franken,
        [true, ..] if is_in_band(grid, pattern, lines, Kind::Column) => Form::Junior,
        [false, ..] if is_in_band(grid, pattern, lines, Kind::Row) => Form::Junior,
        _ => Form::Senior,
    }
}

/// Whether the base lies in a box and a line of the kind `along`, a cross-line runs through that box,
/// and each slot lies off the line, in another box that the line crosses.
fn is_in_band<const W: usize>(grid: &Grid<W>, pattern: &Pattern<W>, lines: CrossLines, along: Kind) -> bool {
    let around = |cells: CellSet<W>, kind| {
        let houses =
            grid.layout.houses_of(cells.iter().next()?).iter().filter(|&&house| grid.kind(house) == kind);
        houses.map(|&house| grid.house(house)).find(|&house| cells.is_subset(house))
    };
    let (Some(line), Some(home)) = (around(pattern.base, along), around(pattern.base, Kind::Box)) else {
        return false;
    };
    let boxes = pattern.slots.iter().map(|slot| around(slot.cells, Kind::Box)).collect_vec();
    lines.iter().any(|&cross| grid.house(cross).meets(home))
        && !pattern.targets.meets(line | home)
        && boxes.iter().all(|cells| cells.is_some_and(|cells| cells.meets(line)))
        && boxes.iter().all_unique()
}
