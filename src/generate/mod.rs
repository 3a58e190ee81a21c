//! Making puzzles for any variant.
//!
//! Each puzzle has a random stream of its own, and every choice rests on the portable search under a
//! budget of work, never of time. So a seed gives the same puzzles on any processor and any threads.
//!
//! ```text
//! regions -> a full grid -> clues or cages (a draft) -> small changes until it is as hard as asked
//! ```

mod cages;
mod clues;
mod context;
mod grid;
mod kinds;
mod mask;
mod regions;
mod symmetry;
mod target;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use context::{DraftContext, Nearest};
use coverset_engine::{Cell, Digit, Interrupt, Interrupted};
use coverset_variants::{Diagnostic, Document, Inventions, NewClue, Openings, Puzzle};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use symmetry::Images;
pub use symmetry::Symmetry;
use target::Grade;
#[cfg(feature = "workbench")]
pub use target::difficulty_given;
pub use target::{Band, Target, difficulty};

/// Changes in a row that bring a draft no nearer, after which another grid is tried.
const PATIENCE: usize = 150;
/// Changes in a row that a draft of the right difficulty gets in order to become minimal.
const PATIENCE_FOR_MINIMAL: usize = 60;
/// The same where clues are laid, which takes far longer.
const PATIENCE_WITH_KINDS: usize = 10;
/// Grids in a row without room for some kind, after which it is taken to have no place.
const MOST_MISFITS: usize = 25;
/// Repeats in a row after which a variant is taken to have no further puzzle.
const MOST_REPEATS: usize = 1000;

/// What to make.
pub struct Plan {
    variant: Puzzle,
    openings: Openings,
    images: Images,
    target: Target,
    /// How many digits the grid may show.
    givens: RangeInclusive<usize>,
    /// Cells that always show theirs.
    mask: Vec<Cell>,
    seed: u64,
}

/// Which givens a puzzle may have.
pub enum Givens<'a> {
    Counted(RangeInclusive<usize>),
    /// Just those in the cells of this text.
    Masked(&'a str),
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
    /// How many givens it has too many.
    excess: usize,
    /// Whether givens stayed only to make up their number.
    is_padded: bool,
}

/// Why no puzzle was made.
pub enum Failure {
    /// No grid satisfies the variant.
    NoGrid,
    /// Of the regions tried, only those to start from have a grid.
    NoRegions,
    /// No grid had room for a clue of this kind.
    NoPlace(String),
    /// The caller stopped the work. This came nearest to the target.
    Stopped(Option<Box<Made>>),
}

/// A puzzle in the making, which has one solution and is not too hard.
trait Draft: Sized {
    /// A draft on the context's grid, unless that does not come off.
    fn new(context: &mut DraftContext) -> Result<Option<Self>, Interrupted>;

    /// A draft that differs a little, unless that does not come off.
    fn vary(&self, context: &mut DraftContext) -> Result<Option<Self>, Interrupted>;

    fn made(&self) -> &Made;
}

impl Plan {
    /// A plan for puzzles that keep the variant's own givens and clues, but no digit entered on it.
    pub fn new(
        mut variant: Puzzle,
        symmetry: Symmetry,
        givens: Givens,
        target: Target,
        seed: u64,
    ) -> Result<Self, Diagnostic> {
        variant.setup.placed.clear();
        let (openings, board) = (variant.openings(), variant.setup.layout.board());
        if let Some(kind) = openings.kinds.iter().find(|kind| kind.style == "none") {
            return Err(no_place(&kind.name, "it is not drawn"));
        }
        let own = variant.setup.givens.iter().map(|given| given.cell).filter(|&cell| board.is_drawn(cell));
        let (mask, givens) = match givens {
            Givens::Counted(range) => (Vec::new(), range),
            Givens::Masked(text) => {
                let mask = mask::parse(board, text)?;
                let count = own.clone().chain(mask.iter().copied()).collect::<HashSet<_>>().len();
                (mask, count..=count)
            }
        };
        let flaws = [
            (givens.is_empty(), "that range ends before it starts".to_owned()),
            (*givens.start() > board.cell_count(), format!("the grid has {} cells", board.cell_count())),
            (*givens.end() < own.clone().count(), format!("the document has {} already", own.count())),
        ];
        if let Some((_, flaw)) = flaws.into_iter().find(|(is_there, _)| *is_there) {
            return Err(Diagnostic::new("bad-value", format!("no puzzle has that many givens: {flaw}")));
        }
        let mut plan =
            Self { images: Images::new(board, symmetry)?, openings, variant, target, givens, mask, seed };
        if plan.unfinished().is_partial {
            plan.variant.setup = plan.variant.with(&plan.unfinished())?.setup;
        }
        Ok(plan)
    }

    /// No inventions yet, and no rule that their absence would bring.
    fn unfinished(&self) -> Inventions {
        Inventions {
            is_partial: self.openings.kinds.iter().any(|kind| kind.is_all_shown),
            ..Inventions::default()
        }
    }

    fn must_show(&self, clue: &NewClue) -> bool {
        self.openings.kinds.iter().any(|kind| kind.is_all_shown && kind.name == clue.kind)
    }

    fn lacking_kind(&self, clues: &[NewClue]) -> Option<&str> {
        self.openings
            .kinds
            .iter()
            .map(|kind| &*kind.name)
            .find(|name| clues.iter().all(|clue| clue.kind != *name))
    }

    /// The puzzle at a place in the seed's sequence. It may repeat an earlier one. `watcher` hears what is
    /// wrong with each draft that comes nearer.
    pub fn make(&self, place: u64, watcher: &dyn Fn(&str), interrupt: Interrupt) -> Result<Made, Failure> {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(place);
        let nearest = Nearest { made: None.into(), watcher };
        let made = self.attempt(&mut random, &nearest, interrupt);
        made.map_err(|Interrupted| Failure::Stopped(nearest.made.take().map(Box::new)))?
    }

    fn attempt(
        &self,
        random: &mut ChaCha8Rng,
        nearest: &Nearest,
        interrupt: Interrupt,
    ) -> Result<Result<Made, Failure>, Interrupted> {
        let Openings { operators, signs, kinds, .. } = &self.openings;
        let has_only_givens = operators.is_empty() && !signs && kinds.is_empty();
        let needs_no_givens = *self.givens.start() == 0 && self.variant.setup.layout.board().is_all_drawn();
        let is_all_cages = !operators.is_empty() && !signs && kinds.is_empty() && needs_no_givens;
        let mut misfits = 0;
        loop {
            let mut filled = match grid::fill(self, random, interrupt)? {
                Ok(filled) => filled,
                Err(failure) => return Ok(Err(failure)),
            };
            if has_only_givens && !self.mask.is_empty() {
                filled.solution = mask::suit(
                    &filled.base.setup.position(),
                    &self.mask,
                    filled.solution,
                    random,
                    interrupt,
                )?;
            }
            let mut context = DraftContext::new(self, filled, random, nearest, interrupt);
            let refine = if is_all_cages { refine::<cages::Caged> } else { refine::<clues::Clued> };
            if let Some(made) = refine(&mut context)? {
                return Ok(Ok(made));
            }
            misfits = if context.lacking.is_some() { misfits + 1 } else { 0 };
            if let Some(kind) = context.lacking.filter(|_| misfits >= MOST_MISFITS) {
                return Ok(Err(Failure::NoPlace(kind.to_owned())));
            }
        }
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

/// The error for a kind of which the generator makes no clue.
pub fn no_place(kind: &str, cause: &str) -> Diagnostic {
    let message = format!(
        "the generator cannot place a `{kind}`, since {cause}: place the clues under `clues` in a document, and it adds the givens"
    );
    Diagnostic::new("unsupported-rule", message)
}

/// Changes a draft, keeping each change that is no step back, until it meets the target.
fn refine<D: Draft>(context: &mut DraftContext) -> Result<Option<Made>, Interrupted> {
    let Some(mut draft) = D::new(context)? else { return Ok(None) };
    let mut idle = 0;
    let patience =
        if context.plan.openings.kinds.is_empty() { PATIENCE_FOR_MINIMAL } else { PATIENCE_WITH_KINDS };
    while idle < PATIENCE {
        let made = draft.made();
        let is_settled = made.spare == 0 || context.has_overrun() || idle >= patience;
        if made.grade.is_met() && made.excess == 0 && is_settled {
            return Ok(Some(made.clone()));
        }
        context.note(made);
        idle += 1;
        if let Some(next) = draft.vary(context)?.filter(|next| next.made().distance() <= made.distance()) {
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
    pub fn rating(&self) -> Option<(f64, &str)> {
        self.grade.rating.as_ref().map(|(rating, technique)| (*rating, technique.as_str()))
    }

    /// Whether every clue that was added is needed, or with a symmetry every set of them.
    pub fn is_minimal(&self) -> bool {
        self.spare == 0 && !self.is_padded
    }

    /// What keeps it from the target.
    pub fn shortcoming(&self) -> String {
        let givens = self
            .puzzle
            .setup
            .givens
            .iter()
            .filter(|given| self.puzzle.setup.layout.board().is_drawn(given.cell));
        match self.rating() {
            _ if self.excess > 0 => format!("the nearest has {} givens", givens.count()),
            _ if self.grade.is_met() => "the nearest is not minimal".to_owned(),
            Some((rating, technique)) => format!("the nearest rates {rating:?} ({technique})"),
            None => "the nearest is solved without the rule, or needs a harder one".to_owned(),
        }
    }

    pub fn solution_line(&self) -> String {
        self.puzzle.setup.layout.board().line(self.solution.iter().copied().map(Some))
    }

    fn distance(&self) -> (usize, u64, usize) {
        (self.excess, self.grade.distance, self.spare)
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
