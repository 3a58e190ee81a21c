//! Making puzzles for any variant.
//!
//! Each puzzle has a random stream of its own, and every choice rests on the portable search under a
//! budget of work, never of time. So a seed gives the same puzzles on any processor and any threads.
//!
//! ```text
//! regions -> a full grid -> clues or cages (a draft) -> small changes until it is as hard as asked -> fog
//! ```

mod cages;
mod clues;
mod context;
pub mod difficulty;
mod fog;
mod grid;
mod kinds;
mod mask;
mod regions;
pub mod suggest;
mod symmetry;
mod target;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use context::{DraftContext, Nearest};
use coverset_engine::{Cell, Digit, Interrupt, Interrupted};
use coverset_variants::{Diagnostic, Document, Inventions, NewClue, Openings, Puzzle};
pub use difficulty::Band;
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use symmetry::Images;
pub use symmetry::Symmetry;
use target::Grade;
pub use target::Target;

/// Changes in a row that bring a draft no nearer, after which another grid is tried.
const PATIENCE: usize = 150;
/// Changes in a row that a draft of the right difficulty gets in order to become minimal.
const PATIENCE_FOR_MINIMAL: usize = 60;
/// Drafts that a person cannot finish within the limit on givens, after which one is taken as it is.
const MOST_UNFINISHED: usize = 3;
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
    /// Whether it finishes a draft, which need not get a clue of each kind.
    is_adding: bool,
    /// If there is to be fog, the cells that must stay lit. Until it is laid, all of the variant's are.
    lit: Option<Vec<Cell>>,
    seed: u64,
    /// The seed mixed with all else that was asked for, so that other requests get other grids.
    key: u64,
}

/// What is asked for, beside the variant.
pub struct Order<'a> {
    pub symmetry: Symmetry,
    pub givens: Givens<'a>,
    pub target: Target,
    /// The kinds of clue to add to a draft's own.
    pub add: &'a [String],
    pub fog: bool,
    pub seed: u64,
    /// Any text that tells the target from others.
    pub description: String,
}

/// Which givens a puzzle may have.
pub enum Givens<'a> {
    /// Any, but no more than a draft's own where clues are added to it.
    Usual,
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
    /// Whether givens or clues stayed only to make up their number, or to help a player.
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

    /// Its puzzle with whatever more a person needs to finish it, unless there is too little to add.
    fn eased(&self, _: &mut DraftContext) -> Result<Option<Made>, Interrupted> {
        Ok(Some(self.made().clone()))
    }
}

impl Plan {
    /// A plan for puzzles that keep the variant's own givens and clues, but no digit entered on it.
    pub fn new(mut variant: Puzzle, order: Order) -> Result<Self, Diagnostic> {
        let Order { symmetry, givens, target, add, fog, seed, description } = order;
        variant.setup.placed.clear();
        let text = serde_json::json!([description, variant.document()]).to_string();
        let key =
            text.bytes().fold(seed, |key, byte| ChaCha8Rng::seed_from_u64(key).next_u64() ^ u64::from(byte));
        let (mut openings, layout) = (variant.openings(), variant.setup.layout.clone());
        let (board, lit) = (layout.board(), layout.fog().map(|fog| fog.lit.clone()).or(fog.then(Vec::new)));
        if !add.is_empty() {
            (variant, openings.kinds) = variant.offering(add)?;
        }
        if let Some(kind) = openings.kinds.iter().find(|kind| kind.style == "none") {
            return Err(no_place(&kind.name, "it is not drawn"));
        }
        let own = variant.setup.givens.iter().map(|given| given.cell).filter(|&cell| board.is_drawn(cell));
        let (mask, givens) = match givens {
            Givens::Usual => (Vec::new(), 0..=if add.is_empty() { usize::MAX } else { own.clone().count() }),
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
            (
                *givens.end() < own.clone().count(),
                format!("the document has {} already", own.clone().count()),
            ),
        ];
        if let Some((_, flaw)) = flaws.into_iter().find(|(is_there, _)| *is_there) {
            return Err(Diagnostic::new("bad-value", format!("no puzzle has that many givens: {flaw}")));
        }
        // A draft that may get no more givens can only be finished by more of its clues.
        let is_bare = has_only_givens(&openings) && *givens.end() == own.count();
        if is_bare {
            openings.kinds = variant.drawable_kinds();
            openings.kinds.retain(|kind| kind.style != "none" && !kind.is_all_shown);
        }
        if layout.fog().is_some() {
            variant = fog::lighting(&variant, board.cells());
        }
        let (images, is_adding) = (Images::new(board, symmetry)?, is_bare || !add.is_empty());
        let target = if lit.is_some() { target.in_fog() } else { target };
        let mut plan = Self { images, openings, variant, target, givens, mask, is_adding, lit, seed, key };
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

    /// In fog every clue stays, since a player sees only a few at a time.
    fn must_show(&self, clue: &NewClue) -> bool {
        self.lit.is_some()
            || self.openings.kinds.iter().any(|kind| kind.is_all_shown && kind.name == clue.kind)
    }

    fn lacking_kind(&self, clues: &[NewClue]) -> Option<&str> {
        self.openings
            .kinds
            .iter()
            .map(|kind| &*kind.name)
            .find(|name| !self.is_adding && clues.iter().all(|clue| clue.kind != *name))
    }

    /// The puzzle at a place in the seed's sequence. It may repeat an earlier one. `watcher` hears what is
    /// wrong with each draft that comes nearer.
    pub fn make(&self, place: u64, watcher: &dyn Fn(&str), interrupt: Interrupt) -> Result<Made, Failure> {
        let mut random = ChaCha8Rng::seed_from_u64(self.key);
        random.set_stream(place);
        let nearest = Nearest { made: None.into(), watcher };
        let made = self.attempt(&mut random, &nearest, interrupt);
        made.unwrap_or_else(|Interrupted| match nearest.made.take() {
            // Nobody has asked for a minimal one.
            Some(made) if made.is_on_target() && self.lit.is_none() && !self.target.is_open() => Ok(made),
            miss => Err(Failure::Stopped(miss.map(Box::new))),
        })
    }

    fn attempt(
        &self,
        random: &mut ChaCha8Rng,
        nearest: &Nearest,
        interrupt: Interrupt,
    ) -> Result<Result<Made, Failure>, Interrupted> {
        let Openings { operators, signs, kinds, .. } = &self.openings;
        let needs_no_givens = *self.givens.start() == 0 && self.variant.setup.layout.board().is_all_drawn();
        let is_all_cages = !operators.is_empty() && !signs && kinds.is_empty() && needs_no_givens;
        let (mut misfits, mut unfinished) = (0, 0);
        loop {
            let mut filled = match grid::fill(self, random, interrupt)? {
                Ok(filled) => filled,
                Err(failure) => return Ok(Err(failure)),
            };
            if has_only_givens(&self.openings) && !self.mask.is_empty() {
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
            if let Some(mut made) = refine(&mut context, &mut unfinished)? {
                if let Some(lit) = &self.lit {
                    made.puzzle =
                        fog::cover(&made.puzzle, lit, &self.target.fog_rules(), context.random, interrupt)?;
                    made.is_padded |= !kinds.is_empty();
                }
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

fn has_only_givens(openings: &Openings) -> bool {
    openings.operators.is_empty() && !openings.signs && openings.kinds.is_empty()
}

/// The error for a kind of which the generator makes no clue.
pub fn no_place(kind: &str, cause: &str) -> Diagnostic {
    let message = format!(
        "the generator cannot place a `{kind}`, since {cause}: place the clues under `clues` in a document, and it adds the givens"
    );
    Diagnostic::new("unsupported-rule", message)
}

/// Changes a draft, keeping each change that is no step back, until it meets the target. Without one, a puzzle
/// with clues is for a person. `unfinished` counts those that could not be made so.
fn refine<D: Draft>(context: &mut DraftContext, unfinished: &mut usize) -> Result<Option<Made>, Interrupted> {
    let Some(mut draft) = D::new(context)? else { return Ok(None) };
    let mut idle = 0;
    while idle < PATIENCE {
        let made = draft.made();
        let is_settled = made.spare == 0 || context.is_thrifty() || idle >= PATIENCE_FOR_MINIMAL;
        if made.is_on_target() && is_settled {
            let has_clues = made.puzzle.setup.layout.clues().iter().any(|clue| clue.is_placed);
            if !has_clues || !context.plan.target.is_open() || *unfinished == MOST_UNFINISHED {
                return Ok(Some(made.clone()));
            }
            *unfinished += 1;
            return draft.eased(context);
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
            _ if self.grade.is_met() => "the nearest meets the target, and is being simplified".to_owned(),
            Some((rating, technique)) => format!("the nearest rates {rating:?} ({technique})"),
            None => "the nearest is solved without the rule, or needs a harder one".to_owned(),
        }
    }

    pub fn solution_line(&self) -> String {
        self.puzzle.setup.layout.board().line(self.solution.iter().copied().map(Some))
    }

    fn is_on_target(&self) -> bool {
        self.grade.is_met() && self.excess == 0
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
