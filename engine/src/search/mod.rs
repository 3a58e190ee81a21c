//! Exhaustive search: counts the solutions of a position on any layout.
//!
//! There are four *paths*. `bitboards` and `lanes` (SIMD) are fast, and take small layouts in which cells
//! only have to differ. `general` takes everything, and in a hard search takes turns with clause `learning`.
//! docs/search.md says which runs when.

mod bitboards;
mod general;
mod implied;
mod lanes;
mod learning;
mod listing;
mod monitor;
mod singles;
mod symmetry;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use fearless_simd::Level;

use crate::{Digit, Interrupt, Interrupted, Layout, Position, Setup};
use lanes::Uniqueness;
pub use listing::Listing;
use monitor::{Monitor, Stop};
use symmetry::Symmetry;

/// With this many interchangeable digits the general path is the fastest, since it breaks their symmetry.
const DECISIVE_SYMMETRY: usize = 4;

/// Dead ends in a row after which a search is large enough to fill the lanes.
const DEAD_ENDS_BEFORE_LANES: u32 = 24;
/// Dead ends in a row after which the general path, with its stronger propagation, is likely to be faster.
const DEAD_ENDS_BEFORE_GENERAL: u32 = 20_000;
/// Fewer puzzles would leave most lanes idle.
const FEWEST_TOGETHER: usize = 4;

/// Which instructions the search may use. All give the same counts and the same solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Simd {
    /// The widest that the processor has.
    #[default]
    Auto,
    /// At most those of AVX2.
    Narrow,
    /// Only those that the build's target guarantees.
    Off,
}

impl Simd {
    fn level(self) -> Level {
        match self {
            Self::Off => Level::baseline(),
            #[cfg(target_arch = "x86_64")]
            Self::Narrow => Level::new().as_avx2().map_or_else(Level::new, Level::Avx2),
            _ => Level::new(),
        }
    }
}

/// The work that searches may still do. The search counts it in units of some tens of nanoseconds, and
/// reads no clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Budget(pub u64);

impl Budget {
    /// More than any search can use.
    pub const UNLIMITED: Self = Self(u64::MAX);

    /// Takes away `work`, or all that is left.
    pub fn spend(&mut self, work: u64) {
        self.0 = self.0.saturating_sub(work);
    }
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
    let mut monitor = Monitor::new(limit, interrupt);
    let ending = search(position, limit, simd.level(), &mut monitor);
    monitor.finish(ending)
}

/// Every solution, in ascending order. There must be few enough to keep.
pub fn all_solutions(
    position: &Position,
    simd: Simd,
    interrupt: Interrupt,
) -> Result<Vec<Vec<Digit>>, Interrupted> {
    let mut monitor = Monitor::new(u64::MAX, interrupt);
    monitor.most_samples = usize::MAX;
    let ending = search(position, u64::MAX, simd.level(), &mut monitor);
    let Count { solutions, samples: mut all, .. } = monitor.finish(ending)?;
    // A search that relabels interchangeable digits counts solutions that it never sees.
    if all.len() as u64 != solutions {
        let mut listing = Listing::new(position.clone());
        all = std::iter::from_fn(|| listing.next(simd, interrupt).transpose()).collect::<Result<_, _>>()?;
    }
    all.sort_unstable();
    Ok(all)
}

/// Like [`count`], but takes its work out of `budget`, and gives `None` if that runs out.
///
/// The work of a search depends on the number of lanes. This one keeps to [`Simd::Off`], so that the same
/// build gives the same answer on every processor.
pub fn count_within(
    position: &Position,
    limit: u64,
    budget: &mut Budget,
    interrupt: Interrupt,
) -> Result<Option<Count>, Interrupted> {
    interrupt.check()?;
    let mut monitor = Monitor::with_budget(limit, *budget, interrupt);
    let ending = search(position, limit, Simd::Off.level(), &mut monitor);
    budget.spend(monitor.spent());
    if ending == Err(Stop::OverBudget) { Ok(None) } else { monitor.finish(ending).map(Some) }
}

/// Tries the bitboards and the lanes, and then the general path if they decline or give up.
fn search(position: &Position, limit: u64, level: Level, monitor: &mut Monitor) -> Result<(), Stop> {
    if limit > 2 && Symmetry::find(position, DECISIVE_SYMMETRY).is_some() {
        return general::search(position, level, monitor);
    }
    if limit > 1 {
        if let Some(ending) = bitboards::search(position, level, DEAD_ENDS_BEFORE_LANES, monitor) {
            return ending;
        }
        match lanes::of_position(position, level, monitor)? {
            Uniqueness::NoSolution => return Ok(()),
            Uniqueness::Unique(solution) => return monitor.record(|| solution),
            Uniqueness::Undecided => {}
        }
    }
    bitboards::search(position, level, DEAD_ENDS_BEFORE_GENERAL, monitor)
        .unwrap_or_else(|| general::search(position, level, monitor))
}

/// Whether [`only_solutions`] can search this layout's puzzles in batches.
pub fn is_quicker_together(layout: &Layout) -> bool {
    lanes::suits(layout)
}

/// For each puzzle, its solution if a short search shows that it has no other. Neighbours that share a layout
/// are searched together, several times as fast as by [`count`].
pub fn only_solutions(
    setups: &[&Setup],
    simd: Simd,
    interrupt: Interrupt,
) -> Result<Vec<Option<Vec<Digit>>>, Interrupted> {
    let mut solutions = Vec::with_capacity(setups.len());
    // It has no budget and is given no solutions, so only the interrupt stops it.
    let mut monitor = Monitor::new(1, interrupt);
    for run in setups.chunk_by(|a, b| Arc::ptr_eq(&a.layout, &b.layout)) {
        let results = match run.len() {
            ..FEWEST_TOGETHER => vec![Uniqueness::Undecided; run.len()],
            _ => lanes::of_setups(run, simd.level(), &mut monitor).map_err(|_| Interrupted)?,
        };
        solutions.extend(results.into_iter().map(|uniqueness| match uniqueness {
            Uniqueness::Unique(solution) => Some(solution),
            _ => None,
        }));
    }
    Ok(solutions)
}
