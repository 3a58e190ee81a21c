//! A layout: variables, digits, and houses and the other constraints.

mod board;
mod builder;
mod cage;
mod cell_names;
mod clue;
mod constraint;
mod edges;
mod fog;
mod hidden;
mod house;
mod leftovers;
mod limits;
mod sight;
mod unknown;
mod values;
mod variables;
mod words;

use std::sync::Arc;

pub use board::Board;
pub use builder::LayoutBuilder;
pub use cage::{Cage, CageClue, Operator};
pub use cell_names::CellNameError;
pub use clue::Clue;
pub use constraint::*;
pub use edges::Edges;
pub use fog::{Fog, Reveal};
pub use hidden::HiddenHouse;
pub use house::{House, HouseId};
pub use leftovers::Leftovers;
pub use limits::{LayoutError, MAX_CELLS, MAX_DIGITS, MAX_SCAN_STATES, MAX_SIDE};
pub use sight::Sight;
use smallvec::SmallVec;
pub use unknown::Unknown;
pub use values::Values;
pub use variables::{Domain, Layer, Role};
pub use words::Words;

use crate::cache::Cache;
pub use crate::cell::{Candidate, Cell, Spot};
use crate::cell_set::{Members, width_for};
use crate::{CellSet, DigitSet};

/// A board with its constraints, indexed for look-up. Puzzles of one variant share one.
#[derive(Debug)]
pub struct Layout {
    parts: LayoutBuilder,
    width: usize,
    /// Per cell, `width` words: the cells that it sees.
    peer_words: Vec<u64>,
    houses_of: Vec<SmallVec<[HouseId; 4]>>,
    pairs_of: Vec<Vec<PairEnd>>,
    cache: Cache,
}

/// A pair as one of its cells meets it.
#[derive(Debug)]
struct PairEnd {
    other: Cell,
    side: usize,
    table: Arc<PairTable>,
}

impl Layout {
    fn index(parts: LayoutBuilder) -> Self {
        let cell_count = parts.board.variable_count();
        let width = width_for(cell_count);
        let mut peer_words = vec![0; cell_count * width];
        let mut houses_of = vec![SmallVec::new(); cell_count];
        let mut members = vec![0u64; width];
        for (id, house) in (0..).map(HouseId).zip(&parts.houses) {
            members.fill(0);
            house.cells.iter().for_each(|cell| members[cell.index() / 64] |= 1 << (cell.index() % 64));
            for &cell in &house.cells {
                houses_of[cell.index()].push(id);
                let peers = &mut peer_words[cell.index() * width..][..width];
                peers.iter_mut().zip(&members).for_each(|(word, more)| *word |= more);
                peers[cell.index() / 64] &= !(1 << (cell.index() % 64));
            }
        }
        let mut see =
            |a: Cell, b: Cell| peer_words[a.index() * width + b.index() / 64] |= 1 << (b.index() % 64);
        let mut pairs_of: Vec<Vec<PairEnd>> = (0..cell_count).map(|_| Vec::new()).collect();
        for constraint in &parts.constraints {
            let Condition::Pair(table) = &constraint.condition else { continue };
            for side in 0..2 {
                let (cell, other) = (constraint.cells[side], constraint.cells[1 - side]);
                if table.forbids_repeats() {
                    see(cell, other);
                }
                if !table.only_forbids_repeats() {
                    pairs_of[cell.index()].push(PairEnd { other, side, table: Arc::clone(table) });
                }
            }
        }
        Self { parts, width, peer_words, houses_of, pairs_of, cache: Cache::default() }
    }

    /// This layout with one more house, whose cells are distinct and in reading order.
    pub(crate) fn with_house(&self, house: House) -> Self {
        let mut parts = self.parts.clone();
        parts.houses.push(Arc::new(house));
        parts.build()
    }

    /// This layout without some houses and constraints. The rest keep their names, but not their ids.
    pub(crate) fn without(&self, houses: &[HouseId], constraints: &[ConstraintId]) -> Self {
        let house_ids = renumbered(self.house_count(), houses.iter().map(|id| id.index()));
        let ids = renumbered(self.constraints().len(), constraints.iter().map(|id| id.index()));
        let kept = |ids: &[u32], index: usize| (ids[index] < ids[index + 1]).then_some(ids[index]);
        let mut parts = self.parts.clone();
        let (mut house_places, mut places) = (0.., 0..);
        parts.houses.retain(|_| house_places.next().and_then(|index| kept(&house_ids, index)).is_some());
        parts.constraints.retain(|_| places.next().and_then(|index| kept(&ids, index)).is_some());
        for cage in &mut parts.cages {
            cage.house = cage.house.and_then(|id| kept(&house_ids, id.index())).map(HouseId);
            cage.constraint = cage.constraint.and_then(|id| kept(&ids, id.index())).map(ConstraintId);
        }
        parts
            .cages
            .retain(|cage| cage.constraint.is_some() || cage.corner().is_none() && cage.house.is_some());
        let captions = parts.captions.iter_mut().map(|caption| &mut caption.constraints);
        for range in parts.clues.iter_mut().map(|clue| &mut clue.constraints).chain(captions) {
            *range = ConstraintId(ids[range.start.index()])..ConstraintId(ids[range.end.index()]);
        }
        parts.clues.retain(|clue| !clue.constraints.is_empty());
        parts.build()
    }

    /// This layout with its houses alone.
    pub(crate) fn houses_alone(&self) -> Self {
        let LayoutBuilder { board, houses, .. } = &self.parts;
        let (constraints, cages, clues, captions, fog, ornaments) = Default::default();
        let (board, houses) = (Arc::clone(board), houses.clone());
        LayoutBuilder { board, houses, constraints, cages, clues, captions, fog, ornaments }.build()
    }

    /// The cells and digits.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.parts.board
    }

    /// Every house, full or partial.
    pub fn houses(&self) -> impl Iterator<Item = (HouseId, &House)> + Clone {
        (0..).map(HouseId).zip(self.parts.houses())
    }

    /// The houses that hold every digit.
    pub fn full_houses(&self) -> impl Iterator<Item = (HouseId, &House)> + Clone {
        self.houses().filter(|&(id, _)| self.is_full(id))
    }

    /// The number of houses, full or partial.
    pub fn house_count(&self) -> usize {
        self.parts.houses.len()
    }

    /// One house.
    #[inline]
    pub fn house(&self, id: HouseId) -> &House {
        &self.parts.houses[id.index()]
    }

    /// Whether the house holds every digit.
    #[inline]
    pub fn is_full(&self, id: HouseId) -> bool {
        self.house(id).cells.len() == self.board().size()
    }

    /// The houses through `cell`.
    #[inline]
    pub fn houses_of(&self, cell: Cell) -> &[HouseId] {
        &self.houses_of[cell.index()]
    }

    /// The houses that contain all of `cells`, which must not be empty.
    pub fn houses_containing<'a>(&'a self, cells: &'a [Cell]) -> impl Iterator<Item = HouseId> + 'a {
        let holds_all = |id: &HouseId| cells[1..].iter().all(|&cell| self.houses_of(cell).contains(id));
        self.houses_of(cells[0]).iter().copied().filter(holds_all)
    }

    /// Every constraint, in the order of their ids.
    #[inline]
    pub fn constraints(&self) -> &[Constraint] {
        &self.parts.constraints
    }

    /// The drawings that are no clue, each as a clue without constraints.
    pub fn ornaments(&self) -> &[Clue] {
        &self.parts.ornaments
    }

    /// Every cage.
    pub fn cages(&self) -> &[Cage] {
        &self.parts.cages
    }

    /// Whether a house or a pair makes the two cells differ.
    #[inline]
    pub fn sees(&self, a: Cell, b: Cell) -> bool {
        self.peer_words[a.index() * self.width + b.index() / 64] >> (b.index() % 64) & 1 != 0
    }

    /// The cells that `cell` sees.
    #[inline]
    pub fn peers(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Members::of(&self.peer_words[cell.index() * self.width..][..self.width])
    }

    /// The cells that `cell` sees. `W` must be [`Layout::set_width`].
    #[inline]
    pub fn peer_set<const W: usize>(&self, cell: Cell) -> CellSet<W> {
        assert_eq!(W, self.width);
        CellSet(self.peer_words.as_chunks().0[cell.index()])
    }

    /// The number of words in this layout's cell sets.
    #[inline]
    pub fn set_width(&self) -> usize {
        self.width
    }

    /// What pairs forbid elsewhere when `candidate` is true. Pairs that only forbid repeats are left
    /// out, since [`Layout::peers`] says it all.
    #[inline]
    pub fn pair_exclusions(&self, candidate: Candidate) -> impl Iterator<Item = (Cell, DigitSet)> {
        let ends = self.pairs_of[candidate.cell.index()].iter();
        ends.map(move |end| (end.other, end.table.excluded(end.side, candidate.digit)))
    }

    /// The digits of `cell` that `candidate` directly excludes, through a cell, a house or a pair.
    #[inline]
    pub fn excluded_in(&self, candidate: Candidate, cell: Cell) -> DigitSet {
        if cell == candidate.cell {
            return self.board().all_digits().without(candidate.digit);
        }
        let repeat =
            if self.sees(candidate.cell, cell) { DigitSet::of(candidate.digit) } else { DigitSet::EMPTY };
        let by_pairs = self.pair_exclusions(candidate).filter(|&(other, _)| other == cell);
        by_pairs.fold(repeat, |all, (_, digits)| all | digits)
    }

    /// Whether the two candidates directly exclude each other.
    #[inline]
    pub fn excludes(&self, a: Candidate, b: Candidate) -> bool {
        self.excluded_in(a, b.cell).contains(b.digit)
    }

    /// A table that depends on the layout alone, derived on first use and kept. Its type is its key.
    pub fn derived<T: std::any::Any + Send + Sync>(&self, derive: impl FnOnce(&Self) -> T) -> &T {
        self.cache.get_or_init(|| derive(self))
    }
}

/// For each of `count` items and for their end, how many before it stay.
fn renumbered(count: usize, gone: impl Iterator<Item = usize>) -> Vec<u32> {
    let mut stays = vec![1; count];
    gone.for_each(|index| stays[index] = 0);
    let running = stays.into_iter().scan(0, |total, one| {
        *total += one;
        Some(*total)
    });
    [0].into_iter().chain(running).collect()
}
