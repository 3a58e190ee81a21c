//! Making puzzles for any variant.
//!
//! Each puzzle has a random stream of its own, and every choice rests on the portable search under a
//! budget of work, never of time. So a seed gives the same puzzles on any processor and any threads.
//!
//! ```text
//! regions -> a full grid -> clues or cages (a draft) -> small changes until it is as hard as asked
//! ```

mod bench;
mod cages;
mod clues;
mod grid;
mod regions;
mod symmetry;
mod target;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use bench::Bench;
use coverset_engine::{Digit, Interrupt, Interrupted};
use coverset_variants::{Diagnostic, Document, Inventions, Openings, Puzzle};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use symmetry::Images;
pub use symmetry::Symmetry;
use target::Grade;
pub use target::{Band, Target};

/// Changes in a row that bring a draft no nearer, after which another grid is tried.
const PATIENCE: usize = 150;
/// Changes in a row that a draft of the right difficulty gets in order to become minimal.
const PATIENCE_FOR_MINIMAL: usize = 60;
/// Repeats in a row after which a variant is taken to have no further puzzle.
const MOST_REPEATS: usize = 1000;

/// What to make.
pub struct Plan {
    variant: Puzzle,
    openings: Openings,
    images: Images,
    target: Target,
    seed: u64,
}

/// A puzzle with exactly one solution.
#[derive(Clone)]
pub struct Made {
    pub puzzle: Puzzle,
    pub solution: Vec<Digit>,
    inventions: Inventions,
    grade: Grade,
    /// How many of its clues could go, or could not be shown to be needed.
    spare: usize,
}

/// Why no puzzle was made.
pub enum Failure {
    /// No grid satisfies the variant.
    NoGrid,
    /// Of the regions tried, only those to start from have a grid.
    NoRegions,
    /// The caller stopped the work. This came nearest to the target.
    Stopped(Option<Box<Made>>),
}

/// A puzzle in the making, which has one solution and is not too hard.
trait Draft: Sized {
    /// A draft on the bench's grid, unless that does not come off.
    fn new(bench: &mut Bench) -> Result<Option<Self>, Interrupted>;

    /// A draft that differs a little, unless that does not come off.
    fn vary(&self, bench: &mut Bench) -> Result<Option<Self>, Interrupted>;

    fn made(&self) -> &Made;
}

impl Plan {
    /// A plan for puzzles that keep the variant's own givens and clues, but no digit entered on it.
    pub fn new(
        mut variant: Puzzle,
        symmetry: Symmetry,
        target: Target,
        seed: u64,
    ) -> Result<Self, Diagnostic> {
        variant.setup.placed.clear();
        let (kinds, openings) = (variant.kinds(), variant.openings());
        if !kinds.is_empty() && variant.setup.layout.clues().is_empty() {
            let message = format!(
                "the generator does not invent clues such as {}: place some under `clues` in a document, and it adds the givens",
                coverset_engine::notation::list(kinds.iter().map(|kind| format!("`{kind}`")), "or")
            );
            return Err(Diagnostic::new("unsupported-rule", message));
        }
        let images = Images::new(variant.setup.layout.board(), symmetry)?;
        Ok(Self { openings, variant, images, target, seed })
    }

    /// The puzzle at a place in the seed's sequence. It may repeat an earlier one.
    pub fn make(&self, place: u64, interrupt: Interrupt) -> Result<Made, Failure> {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(place);
        let mut nearest = None;
        let mut attempt = || {
            loop {
                let mut bench = match grid::fill(self, &mut random, interrupt)? {
                    Ok(filled) => Bench::new(self, filled, &mut random, &mut nearest, interrupt),
                    Err(failure) => return Ok(Err(failure)),
                };
                let is_all_cages = !self.openings.operators.is_empty() && !self.openings.signs;
                let refine = if is_all_cages { refine::<cages::Caged> } else { refine::<clues::Clued> };
                if let Some(made) = refine(&mut bench)? {
                    return Ok(Ok(made));
                }
            }
        };
        attempt().map_err(|Interrupted| Failure::Stopped(nearest.map(Box::new)))?
    }

    /// A puzzle as a document, with its seed, solution and any rating in `meta`.
    pub fn document(&self, made: &Made) -> Document {
        let document = made.puzzle.document();
        document
            .noting("seed", Some(self.seed))
            .noting("solution", Some(made.solution_line()))
            .noting("rating", made.rating().map(|(rating, _)| rating))
            .noting("technique", made.rating().map(|(_, technique)| technique))
            .noting("minimal", (!made.is_minimal()).then_some(false))
    }
}

/// Changes a draft, keeping each change that is no step back, until it meets the target.
fn refine<D: Draft>(bench: &mut Bench) -> Result<Option<Made>, Interrupted> {
    let Some(mut draft) = D::new(bench)? else { return Ok(None) };
    let mut idle = 0;
    while idle < PATIENCE {
        let made = draft.made();
        let is_settled = made.is_minimal() || bench.has_overrun() || idle >= PATIENCE_FOR_MINIMAL;
        if made.grade.is_met() && is_settled {
            return Ok(Some(made.clone()));
        }
        bench.note(made);
        idle += 1;
        if let Some(next) = draft.vary(bench)?.filter(|next| next.made().distance() <= made.distance()) {
            if next.made().distance() < made.distance() {
                idle = 0;
            }
            draft = next;
        }
    }
    Ok(None)
}

impl Made {
    /// The rating and the technique that sets it, if a rating was asked for.
    pub fn rating(&self) -> Option<(f64, &'static str)> {
        self.grade.rating
    }

    /// Whether every clue that was added is needed, or with a symmetry every set of them.
    pub fn is_minimal(&self) -> bool {
        self.spare == 0
    }

    /// What keeps it from the target, to end a sentence with.
    pub fn shortcoming(&self) -> String {
        match self.rating() {
            _ if self.grade.is_met() => "; the nearest is not minimal".to_owned(),
            Some((rating, technique)) => format!("; the nearest rates {rating:?} ({technique})"),
            None => "; the nearest is solved without the rule, or needs a harder one".to_owned(),
        }
    }

    pub fn solution_line(&self) -> String {
        self.puzzle.setup.layout.board().line(self.solution.iter().copied().map(Some))
    }

    fn distance(&self) -> (u64, usize) {
        (self.grade.distance, self.spare)
    }
}

/// The puzzles of one run, so that none comes twice.
#[derive(Default)]
pub struct Seen {
    fingerprints: HashSet<u64>,
    repeats: usize,
}

impl Seen {
    /// Records a puzzle, and tells whether it is new.
    pub fn admit(&mut self, made: &Made) -> bool {
        let mut hasher = DefaultHasher::new();
        (&made.inventions, &made.puzzle.setup.givens).hash(&mut hasher);
        let is_new = self.fingerprints.insert(hasher.finish());
        self.repeats = if is_new { 0 } else { self.repeats + 1 };
        is_new
    }

    /// Whether so many repeats have come that there seems to be no other puzzle.
    pub fn is_exhausted(&self) -> bool {
        self.repeats >= MOST_REPEATS
    }
}
