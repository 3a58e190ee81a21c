//! The bitboard path, for short searches and for solutions in a fixed order. Each digit has a bit for each
//! cell of each full house.
//!
//! A word holds several houses side by side, each followed by a guard bit. With four digits:
//!
//! ```text
//! bit    ... 9 8 7 6 5 4 3 2 1 0
//!        ... G d c b a G d c b a      a..d: the house's cells, G: its guard
//! ```
//!
//! A cell thus has a *slot* in each of its houses. Adding a house's all-ones carries into the guard
//! unless the house is empty, so a few operations find the hidden singles of a whole word. One bit
//! per cell would need a test per house instead. The loops over words compile to whatever vector
//! instructions the processor has.

use std::array::from_fn;

use fearless_simd::{Level, dispatch};

use super::monitor::{Monitor, Stop};
use super::singles::{self, Singles};
use crate::{Cell, Digit, DigitSet, Layout, Position};

/// Full houses that do not fit in these words give no hidden singles, but still hold through peers.
const WORDS: usize = 6;
/// The leading words must have a slot for every cell: naked singles and guesses read only them.
const CELL_WORDS: usize = 2;
/// The largest square grid that fits in the leading words.
const MOST_DIGITS: usize = 10;
const PLANES: usize = MOST_DIGITS.ilog2() as usize + 1;
const MOST_CELLS: usize = 64 * CELL_WORDS;

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Bits([u64; WORDS]);

impl Bits {
    #[inline(always)]
    fn add(&mut self, other: &Self) {
        self.0 = from_fn(|word| self.0[word] | other.0[word]);
    }

    #[inline(always)]
    fn remove(&mut self, other: &Self) {
        self.0 = from_fn(|word| self.0[word] & !other.0[word]);
    }
}

/// The leading words as one number.
#[inline(always)]
fn joined(words: [u64; CELL_WORDS]) -> u128 {
    u128::from(words[0]) | u128::from(words[1]) << 64
}

#[derive(Clone, Copy, Default)]
struct CellMasks {
    slots: Bits,
    /// The slots of the cell's peers.
    peers: Bits,
    /// The lowest bit of each of its houses.
    houses: Bits,
}

struct Tables {
    size: usize,
    cells: Vec<CellMasks>,
    cell_at: [u8; 64 * WORDS],
    /// Per bit of a word, the lowest bit of its house.
    house_start: [u8; 64],
    /// All the slots of a word.
    ones: u64,
    /// For each cell, the first of its slots. All are in the leading words.
    primary_slots: [u64; CELL_WORDS],
    /// All the slots in use.
    slots: Bits,
}

impl Tables {
    fn new(layout: &Layout) -> Option<Self> {
        let (size, cell_count) = (layout.board().size(), layout.board().cell_count());
        if size > MOST_DIGITS || cell_count > MOST_CELLS || !singles::only_forbids_repeats(layout) {
            return None;
        }
        let (width, per_word) = (size + 1, 64 / (size + 1));
        let mut tables = Self {
            size,
            cells: vec![CellMasks::default(); cell_count],
            cell_at: [0; 64 * WORDS],
            house_start: from_fn(|bit| (bit / width * width) as u8),
            ones: (0..per_word).map(|house| u64::from(DigitSet::all(size).0) << (house * width)).sum(),
            primary_slots: [0; CELL_WORDS],
            slots: Bits::default(),
        };
        for (index, (_, house)) in layout.full_houses().take(WORDS * per_word).enumerate() {
            let (word, start) = (index / per_word, index % per_word * width);
            for (bit, cell) in (start..).zip(&house.cells) {
                let masks = &mut tables.cells[cell.index()];
                if masks.slots.0 == [0; WORDS] {
                    *tables.primary_slots.get_mut(word)? |= 1 << bit;
                }
                masks.slots.0[word] |= 1 << bit;
                masks.houses.0[word] |= 1 << start;
                tables.slots.0[word] |= 1 << bit;
                tables.cell_at[word * 64 + bit] = cell.0 as u8;
            }
        }
        for (_, house) in layout.houses() {
            let mut members = Bits::default();
            house.cells.iter().for_each(|cell| members.add(&tables.cells[cell.index()].slots));
            house.cells.iter().for_each(|cell| tables.cells[cell.index()].peers.add(&members));
        }
        for pair in layout.constraints() {
            for (cell, other) in pair.cells.iter().zip(pair.cells.iter().rev()) {
                let slots = tables.cells[other.index()].slots;
                tables.cells[cell.index()].peers.add(&slots);
            }
        }
        tables.cells.iter_mut().for_each(|masks| masks.peers.remove(&masks.slots));
        (joined(tables.primary_slots).count_ones() as usize == cell_count).then_some(tables)
    }
}

#[derive(Clone, Copy)]
struct Grid {
    /// Per digit, the slots that no peer has ruled out. Only those that are also `open` count.
    places: [Bits; MOST_DIGITS],
    /// The slots of the cells without a digit.
    open: Bits,
    /// In each house, a bit per digit that it does not hold yet.
    missing: Bits,
}

impl Grid {
    /// The leading slots with at least one, two and three candidates.
    #[inline(always)]
    fn candidate_counts(&self) -> [[u64; CELL_WORDS]; 3] {
        let [mut once, mut twice, mut thrice] = [[0; CELL_WORDS]; 3];
        for places in &self.places {
            for word in 0..CELL_WORDS {
                thrice[word] |= twice[word] & places.0[word];
                twice[word] |= once[word] & places.0[word];
                once[word] |= places.0[word];
            }
        }
        [once, twice, thrice]
    }

    /// For the leading slots with one candidate, that digit in binary: plane `i` has bit `i` of each slot's
    /// digit.
    #[inline(always)]
    fn planes(&self) -> [[u64; CELL_WORDS]; PLANES] {
        from_fn(|bit| {
            let digits = (0..MOST_DIGITS).filter(|digit| digit >> bit & 1 != 0);
            digits.fold([0; CELL_WORDS], |plane, digit| {
                from_fn(|word| plane[word] | self.places[digit].0[word])
            })
        })
    }

    /// The slots with at least one and two candidates, and the [`Self::planes`]. Out of line this is compiled
    /// to vector instructions; inlined it is not.
    #[inline(never)]
    fn naked_single_masks(&self) -> ([[u64; CELL_WORDS]; 2], [[u64; CELL_WORDS]; PLANES]) {
        let [once, twice, _] = self.candidate_counts();
        ([once, twice], self.planes())
    }

    /// The candidates of a leading slot.
    #[inline(always)]
    fn digits_at(&self, slot: usize) -> DigitSet {
        let (word, bit) = (slot / 64 % CELL_WORDS, 1 << (slot % 64));
        DigitSet(
            self.places
                .iter()
                .rev()
                .fold(0, |digits, places| digits * 2 + u32::from(places.0[word] & bit != 0)),
        )
    }
}

struct Bitboards<'a> {
    tables: &'a Tables,
    /// The digits on the current branch. Backtracking leaves stale ones, which are written over.
    solution: [Digit; MOST_CELLS],
}

/// Searches `position`, unless its layout does not suit this path or the search gives up.
pub(super) fn search(
    position: &Position,
    level: Level,
    dead_end_limit: u32,
    monitor: &mut Monitor,
) -> Option<Result<(), Stop>> {
    dispatch!(level, _ => search_inlined(position, dead_end_limit, monitor))
}

#[inline(always)]
fn search_inlined(
    position: &Position,
    dead_end_limit: u32,
    monitor: &mut Monitor,
) -> Option<Result<(), Stop>> {
    let tables = position.declared_layout().derived(Tables::new).as_ref()?;
    let mut bitboards = Bitboards { tables, solution: [Digit(0); MOST_CELLS] };
    let places = from_fn(|digit| if digit < tables.size { tables.slots } else { Bits::default() });
    let mut grid = Grid { places, open: tables.slots, missing: tables.slots };
    if position.all_candidates().contains(&DigitSet::EMPTY) {
        return Some(Ok(()));
    }
    bitboards.load(position, &mut grid);
    singles::search(bitboards, grid, dead_end_limit, monitor)
}

impl Bitboards<'_> {
    #[inline(always)]
    fn load(&mut self, position: &Position, grid: &mut Grid) {
        // Listing the filled cells first saves a branch per cell that cannot be predicted.
        let (mut filled, mut count) = ([0; MOST_CELLS], 0);
        for cell in position.board().cells() {
            filled[count % MOST_CELLS] = cell.0 as u8;
            count += usize::from(!position.is_open(cell));
        }
        let candidates = position.all_candidates();
        for &cell in &filled[..count] {
            self.place(grid, cell.into(), candidates[usize::from(cell)].0.trailing_zeros() as usize);
        }
        let candidate_count =
            candidates.iter().map(|digits| digits.0.count_ones()).sum::<u32>() as usize - count;
        // The position has also removed its placed digits from their peers. So if the counts agree, it has no
        // further eliminations to copy.
        let open = self.open_primary_slots(grid);
        let count = |places: &Bits| (joined(from_fn(|word| places.0[word])) & open).count_ones() as usize;
        if grid.places.iter().map(count).sum::<usize>() != candidate_count {
            for (index, masks) in self.tables.cells.iter().enumerate() {
                let ruled_out = position.board().digits() - position.candidates(Cell::new(index));
                ruled_out.iter().for_each(|digit| grid.places[digit.index()].remove(&masks.slots));
            }
        }
    }

    #[inline(always)]
    fn open_primary_slots(&self, grid: &Grid) -> u128 {
        joined(from_fn(|word| grid.open.0[word] & self.tables.primary_slots[word]))
    }

    #[inline(always)]
    fn place(&mut self, grid: &mut Grid, cell: usize, digit: usize) {
        let masks = &self.tables.cells[cell];
        grid.places[digit].remove(&masks.peers);
        grid.open.remove(&masks.slots);
        grid.missing.remove(&Bits(masks.houses.0.map(|starts| starts << digit)));
        self.solution[cell % MOST_CELLS] = Digit(digit as u8);
    }

    /// Places the naked singles in `slots`. False if one of them has no candidate.
    #[inline(always)]
    fn place_naked_singles(
        &mut self,
        grid: &mut Grid,
        mut slots: u128,
        planes: &[[u64; CELL_WORDS]],
    ) -> bool {
        while slots != 0 {
            let slot = slots.trailing_zeros() as usize;
            slots &= slots - 1;
            let bit_of = |words: &[u64]| (words[slot / 64] >> (slot % 64) & 1) as usize;
            let digit = planes.iter().rev().fold(0, |digit, plane| digit * 2 + bit_of(plane));
            if bit_of(&grid.places[digit].0) == 0 {
                return false;
            }
            self.place(grid, usize::from(self.tables.cell_at[slot]), digit);
        }
        true
    }

    /// In each house, a bit per digit that has two places or more.
    #[inline(always)]
    fn several_places(&self, grid: &Grid) -> Bits {
        let ones = self.tables.ones;
        let mut several_places = [0; WORDS];
        for places in &grid.places[..self.tables.size] {
            several_places = from_fn(|word| {
                let places = places.0[word] & grid.open.0[word];
                let all_but_first = places & (places + ones);
                (several_places[word] | (all_but_first + ones) & !ones) >> 1
            });
        }
        Bits(several_places)
    }
}

impl Singles for Bitboards<'_> {
    type Grid = Grid;

    #[inline(always)]
    fn propagate(&mut self, grid: &mut Grid) -> bool {
        loop {
            let ([once, twice], planes) = grid.naked_single_masks();
            let open = self.open_primary_slots(grid);
            let naked = open & !joined(twice);
            if open & !joined(once) != 0 || !self.place_naked_singles(grid, naked, &planes) {
                return false;
            }
            if naked != 0 {
                continue;
            }
            let mut at_most_one_place = grid.missing;
            at_most_one_place.remove(&self.several_places(grid));
            let mut words =
                at_most_one_place.0.iter().rev().fold(0u32, |words, &bits| words * 2 + u32::from(bits != 0));
            if words == 0 {
                return true;
            }
            while words != 0 {
                let word = words.trailing_zeros() as usize;
                words &= words - 1;
                while let bits @ 1.. = at_most_one_place.0[word] & grid.missing.0[word] {
                    let bit = bits.trailing_zeros() as usize;
                    let start = usize::from(self.tables.house_start[bit]);
                    let digit = bit - start;
                    let offset =
                        ((grid.places[digit].0[word] & grid.open.0[word]) >> start).trailing_zeros() as usize;
                    if offset >= self.tables.size {
                        return false;
                    }
                    self.place(grid, usize::from(self.tables.cell_at[word * 64 + start + offset]), digit);
                }
            }
        }
    }

    /// Branches on a cell with two candidates, and breaks ties by the number of open peers (dom/deg). If
    /// there is no such cell, it takes one with the fewest candidates.
    #[inline(always)]
    fn guess(&mut self, grid: &mut Grid, others: &mut Vec<Grid>) -> bool {
        let open = self.open_primary_slots(grid);
        if open == 0 {
            return false;
        }
        let mut choices = open & !joined(grid.candidate_counts()[2]);
        if choices == 0 {
            choices = open;
        }
        let mut best = 0;
        let compare_domains = choices == open;
        while choices != 0 {
            let slot = choices.trailing_zeros() as usize;
            choices &= choices - 1;
            let peers = &self.tables.cells[usize::from(self.tables.cell_at[slot])].peers;
            let degree = (joined(from_fn(|word| peers.0[word])) & open).count_ones() as usize;
            let domain_score = if compare_domains { MOST_DIGITS - grid.digits_at(slot).len() } else { 0 };
            best = best.max((domain_score * MOST_CELLS + degree) * MOST_CELLS + slot);
        }
        let slot = best % MOST_CELLS;
        let cell = usize::from(self.tables.cell_at[slot]);
        let digit = grid.digits_at(slot).0.trailing_zeros() as usize;
        grid.places[digit].remove(&self.tables.cells[cell].slots);
        others.push(*grid);
        self.place(grid, cell, digit);
        true
    }

    fn record(&self, _: &Grid, monitor: &mut Monitor) -> Result<(), Stop> {
        monitor.record(|| self.solution[..self.tables.cells.len()].to_vec())
    }
}
