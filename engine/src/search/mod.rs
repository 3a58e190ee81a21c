//! Exhaustive search: counts the solutions of a position on any layout.

mod bitboards;
mod general;
#[cfg(any(target_arch = "x86_64", test))]
mod lanes;
mod listing;
mod singles;
mod symmetry;
mod tally;
#[cfg(test)]
mod tests;

use crate::{Digit, Interrupt, Interrupted, Layout, Position};
pub use listing::Listing;
use symmetry::Symmetry;
use tally::{Stop, Tally};

/// With this many interchangeable digits the general path, which counts their relabellings at a
/// stroke, is ahead of the fast paths.
const DECISIVE_SYMMETRY: usize = 4;

/// Which implementations the search may choose from. All give the same counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Simd {
    /// The fastest that the processor and the layout allow.
    #[default]
    Auto,
    /// Portable code only.
    Off,
}

/// What a search found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Count {
    /// The number of solutions, up to the limit.
    pub solutions: u64,
    /// False when the search stopped because it reached the limit.
    pub complete: bool,
    /// The first two solutions found, or as many as there are: a digit per variable.
    pub samples: Vec<Vec<Digit>>,
}

/// Counts the solutions that use only the position's candidates, stopping at `limit` (at least 1).
/// It reads the declared layout and ignores learned facts.
pub fn count(
    position: &Position,
    limit: u64,
    simd: Simd,
    interrupt: Interrupt,
) -> Result<Count, Interrupted> {
    interrupt.check()?;
    let mut tally = Tally::new(limit, interrupt);
    let is_symmetric = limit > 2 && Symmetry::find(position, DECISIVE_SYMMETRY).is_some();
    let fast =
        if is_symmetric { None } else { fast_path(position.declared_layout(), simd)(position, &mut tally) };
    let ending = fast.unwrap_or_else(|| general::search(position, &mut tally));
    tally.finish(ending)
}

/// A search that may decline a layout, or give up on a puzzle, with `None`.
type FastPath = fn(&Position, &mut Tally) -> Option<Result<(), Stop>>;

#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn fast_path(layout: &Layout, simd: Simd) -> FastPath {
    #[cfg(target_arch = "x86_64")]
    if simd == Simd::Auto {
        let has_lanes = lanes::avx512::Avx512::detect().is_some() && lanes::suits(layout);
        return if has_lanes { lanes::avx512::search } else { lanes::avx2::search };
    }
    bitboards::search
}
