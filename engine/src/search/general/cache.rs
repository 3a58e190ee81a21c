//! A cache of what propagating a clue gave, keyed by the clue and its cells' candidates. A long search meets
//! the same few keys again and again, as most of its guesses do not touch a given clue.

use super::grid::{Grid, Halt, ensure};
use crate::{Cell, DigitSet};

const ENTRY_BITS: u32 = 13;
/// The low bits of a key or a result, which hold the cells' candidates. Above them, a key has the clue's
/// number and a result has the digits that the clue requires.
const CANDIDATE_BITS: usize = 112;
const CONFLICT: u128 = 0;

/// A direct-mapped table of keys and results: a new entry overwrites the one in its slot.
pub(super) struct PropagationCache {
    /// The number of bits that one cell's candidates take.
    width: usize,
    entries: Vec<[u128; 2]>,
}

impl PropagationCache {
    /// A cache that stores nothing until it is enabled.
    pub fn new(width: usize) -> Self {
        Self { width, entries: Vec::new() }
    }

    /// Allocates the table, unless a digit set is too wide to fit above the candidates.
    pub fn enable(&mut self) {
        if self.width <= u128::BITS as usize - CANDIDATE_BITS {
            self.entries.resize(1 << ENTRY_BITS, [0; 2]);
        }
    }

    /// Runs `narrow`, or replays its cached result. `narrow` must depend only on the candidates of `cells`,
    /// and return the digits that they must hold.
    #[inline(always)]
    pub fn narrow<const W: usize>(
        &mut self,
        clue: usize,
        cells: &[Cell],
        grid: &mut Grid<W>,
        narrow: impl FnOnce(&mut Grid<W>) -> Result<DigitSet, Halt>,
    ) -> Result<DigitSet, Halt> {
        let width = self.width;
        let pack = |grid: &Grid<W>| {
            cells.iter().fold(0, |bits, &cell| bits << (width % 64) | u128::from(grid.at(cell).0))
        };
        let fits =
            !self.entries.is_empty() && cells.len() * width <= CANDIDATE_BITS && clue < u16::MAX.into();
        let given = if fits { pack(grid) } else { 0 };
        let key = given | (clue as u128 + 1) << CANDIDATE_BITS;
        let mixed = (key as u64 ^ ((key >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93).rotate_left(32))
            .wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let entry = self.entries.get_mut((mixed >> (u64::BITS - ENTRY_BITS)) as usize).filter(|_| fits);
        if let Some(&mut [known, result]) = entry
            && known == key
        {
            ensure(result != CONFLICT)?;
            let mut lost = given & !result;
            for &cell in cells.iter().rev() {
                if lost == 0 {
                    break;
                }
                grid.keep(cell, DigitSet(!(lost as u32)) & DigitSet::all(width))?;
                lost >>= width % 64;
            }
            return Ok(DigitSet((result >> CANDIDATE_BITS) as u32));
        }
        let required = narrow(grid);
        match (entry, &required) {
            (Some(entry), Ok(required)) => {
                *entry = [key, pack(grid) | u128::from(required.0) << CANDIDATE_BITS]
            }
            (Some(entry), Err(Halt::Conflict)) => *entry = [key, CONFLICT],
            _ => {}
        }
        required
    }
}
