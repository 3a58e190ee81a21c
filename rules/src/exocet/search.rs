//! Finds locks. A digit is bound exactly if each of its templates that can take in a base cell has a
//! target, so the targets are a hitting set of those templates.
//!
//! Where a digit has too many templates, three parallel houses stand in for all its truths.

use coverset_engine::HouseId;

use super::grid::Grid;
use super::hitting::Targets;
use super::pattern::{Pattern, Slot};
use crate::fish::digit_map::Kind;
use crate::technique::*;

const MOST_BASE_DIGITS: usize = 6;

/// The search stops with this many locks. Only a position that chains would crack has so many.
const MOST_PATTERNS: usize = 4000;

/// The work that all triples of a position may take, in words of cell sets.
const TRIPLE_EFFORT: usize = 1_000_000;

/// Triples are drawn from this many houses of a kind.
const SPARSEST_LINES: usize = 5;

/// A house with more places for a digit than two covers and two targets can take is no cross-line.
const MOST_PLACES_IN_LINE: usize = 4;

/// Every lock in the position, with a base of one or two cells.
pub(super) fn patterns<'a, const W: usize>(view: &'a View) -> Result<&'a [Pattern<W>], Interrupted> {
    let found = view.derived::<Vec<Pattern<W>>>(|| {
        let grid = Grid::new(view)?;
        let mut hunt =
            Hunt { grid: &grid, targets: &Targets::new(&grid), effort: TRIPLE_EFFORT, found: Vec::new() };
        for base in bases(&grid) {
            view.interrupt.check()?;
            if hunt.found.len() < MOST_PATTERNS {
                hunt.try_base(base);
            }
        }
        Ok(hunt.found)
    })?;
    Ok(found)
}

/// Every lock on a base of one or two cells.
pub(super) fn patterns_on<const W: usize>(grid: &Grid<W>, base: CellSet<W>) -> Vec<Pattern<W>> {
    let mut hunt = Hunt { grid, targets: &Targets::new(grid), effort: TRIPLE_EFFORT, found: Vec::new() };
    hunt.try_base(base);
    hunt.found
}

/// Pairs of cells that see each other, then single cells, with the fewest digits first.
fn bases<const W: usize>(grid: &Grid<W>) -> Vec<CellSet<W>> {
    let is_small = |cells: &CellSet<W>| (2..=MOST_BASE_DIGITS).contains(&grid.marks(*cells).len());
    let board = grid.position.board();
    let cells = grid.position.open_cells().filter(|&cell| board.takes_only(cell, board.digits()));
    let singles = cells.map(|cell| CellSet::EMPTY.with(cell)).filter(is_small).collect_vec();
    let usable = singles.iter().fold(CellSet::EMPTY, |all, &one| all | one);
    let pairs = usable.iter().flat_map(|first| {
        let later = (grid.peers(first) & usable).iter().filter(move |&second| second > first);
        later.map(move |second| CellSet::from_iter([first, second]))
    });
    let bases = pairs.filter(is_small).chain(singles);
    bases.sorted_by_cached_key(|&base| (base.len() == 1, grid.marks(base).len())).collect()
}

struct Hunt<'a, const W: usize> {
    grid: &'a Grid<'a, W>,
    targets: &'a Targets<W>,
    effort: usize,
    found: Vec<Pattern<W>>,
}

impl<const W: usize> Hunt<'_, W> {
    fn try_base(&mut self, base: CellSet<W>) {
        let digits = self.grid.marks(base);
        let unlisted: DigitSet =
            digits.iter().filter(|&digit| self.grid.whole_templates(digit).is_none()).collect();
        let start = self.found.len();
        // Even with no triple, a lone unlisted digit may be the wildcard.
        if unlisted.len() <= 1 {
            self.try_lines(base, &[], start);
        }
        if !unlisted.is_empty() && self.effort > 0 {
            self.triples(base, unlisted).iter().for_each(|lines| self.try_lines(base, lines, start));
        }
    }

    /// Parallel houses that pass the base, and have few places for the `digits`.
    fn triples(&self, base: CellSet<W>, digits: DigitSet) -> Vec<Vec<HouseId>> {
        let (grid, escape) = (self.grid, self.grid.seeing_all(base));
        let crowding = |line: HouseId| {
            let places = digits.iter().map(|digit| ((grid.house(line) & grid.places(digit)) - escape).len());
            places.clone().all(|count| count <= MOST_PLACES_IN_LINE).then(|| (places.sum::<usize>(), line))
        };
        let triples_of = |kind| {
            let passes = |&line: &HouseId| {
                grid.kind(line) == kind && grid.house(line).meets(escape) && !grid.house(line).meets(base)
            };
            let sparsest = grid.full_houses().filter(passes).filter_map(crowding).k_smallest(SPARSEST_LINES);
            sparsest.map(|(_, line)| line).sorted_unstable().combinations(3)
        };
        [Kind::Row, Kind::Column].into_iter().flat_map(triples_of).collect()
    }

    /// Adds the locks that are not among those found from `start` on.
    fn try_lines(&mut self, base: CellSet<W>, lines: &[HouseId], start: usize) {
        let (grid, digits) = (self.grid, self.grid.marks(base));
        let unlisted = digits.iter().filter(|&digit| grid.whole_templates(digit).is_none());
        let of_lines =
            |digit| self.targets.partial(digit, &grid.templates(digit, lines, &mut self.effort), base);
        let partial = unlisted.map(of_lines).collect_vec();
        let choice = self.targets.for_base(base, digits, &partial);
        let mut add = |bound: DigitSet, slots: Vec<Slot<W>>| {
            let mut pattern = Pattern::new(grid, base, bound, slots);
            let is_same = |other: &Pattern<W>| other.bound == bound && other.slots == pattern.slots;
            if !self.found[start..].iter().any(is_same) {
                pattern.lines = lines.to_vec();
                self.found.push(pattern);
            }
        };
        if base.len() == 1 {
            return choice.hitting(digits, CellSet::EMPTY, |slot| add(digits, vec![slot]));
        }
        for bound in digits.iter().map(|wildcard| digits.without(wildcard)) {
            choice.hitting(bound, CellSet::EMPTY, |slot| add(bound, vec![slot]));
        }
        for first in choice.openers() {
            choice.hitting(digits, first.cells, |second| {
                let targets = first.cells | second.cells;
                let is_spare = |cell| choice.is_hit(digits, targets.without(cell));
                if !first.cells.meets(second.cells) && !first.cells.iter().any(is_spare) {
                    add(digits, vec![first, second]);
                }
            });
        }
    }
}
