//! Drafts made of givens, signs and clues. They start with all of these, and lose each that they can do without.

use std::ops::Range;

use coverset_engine::{Candidate, Cell, Interrupted, Position};
use coverset_variants::{Inventions, NewClue, Puzzle};
use itertools::Itertools;
use rand::prelude::*;

use super::context::DraftContext;
use super::target::{FOR_CLUES, Grade, solver};
use super::{Draft, Made, cages};

/// What comes and goes as one. Givens and signs that the symmetry makes alike are known by their place in the
/// plan's images.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Orbit {
    /// The value of an unknown, or of a layer's cell.
    Value(Cell),
    Givens(usize),
    Signs(usize),
    /// By its place in the pool.
    Clue(usize),
}

pub struct Clued {
    /// The cages, if the variant leaves those open too, and the pool of clues.
    pool: Inventions,
    kept: Vec<Orbit>,
    dropped: Vec<Orbit>,
    made: Made,
}

/// The orbits of the clues that may go, in random order.
fn clue_orbits(context: &mut DraftContext, pool: &[NewClue]) -> Vec<Orbit> {
    let mut orbits =
        pool.iter().positions(|clue| !context.plan.must_show(clue)).map(Orbit::Clue).collect_vec();
    orbits.shuffle(context.random);
    orbits
}

impl Draft for Clued {
    fn new(context: &mut DraftContext) -> Result<Option<Self>, Interrupted> {
        let (images, openings) = (&context.plan.images, &context.plan.openings);
        let board = context.plan.variant.setup.layout.board();
        let mut values = board.variables().skip(board.cell_count()).map(Orbit::Value).collect_vec();
        let mut givens = (0..images.cells.len()).map(Orbit::Givens).collect_vec();
        let mut signs = (0..images.edges.len()).filter(|_| openings.signs).map(Orbit::Signs).collect_vec();
        [&mut values, &mut givens, &mut signs].into_iter().for_each(|orbits| orbits.shuffle(context.random));
        let cages = if openings.operators.is_empty() { Vec::new() } else { cages::any(context) };
        let Some(clues) = context.lay_clues(Vec::new())? else { return Ok(None) };
        // Givens go first, so that signs and clues carry the puzzle.
        let stride = values.len() + givens.len() * if clues.is_empty() { 2 } else { 3 } / 5;
        let orbits = [values, givens, signs, clue_orbits(context, &clues)].concat();
        Self::dig(context, Inventions { cages, clues, ..Inventions::default() }, orbits, Vec::new(), stride)
    }

    /// Brings back a given or two, lays some clues anew, and tries to lose the others before them.
    fn vary(&self, context: &mut DraftContext) -> Result<Option<Self>, Interrupted> {
        let is_no_clue = |orbit: &&Orbit| !matches!(orbit, Orbit::Clue(_));
        let [mut orbits, mut dropped] =
            [&self.kept, &self.dropped].map(|all| all.iter().filter(is_no_clue).copied().collect_vec());
        orbits.shuffle(context.random);
        for _ in 0..context.random.random_range(1..=2).min(dropped.len()) {
            orbits.push(dropped.swap_remove(context.random.random_range(0..dropped.len())));
        }
        let (mut pool, mut staying) = (self.pool.clone(), self.made.inventions.clues.clone());
        if !staying.is_empty() {
            staying.shuffle(context.random);
            staying.truncate(staying.len().saturating_sub(context.random.random_range(1..=2)));
            let Some(clues) = context.lay_clues(staying)? else { return Ok(None) };
            pool.clues = clues;
            orbits.extend(clue_orbits(context, &pool.clues));
        }
        Self::dig(context, pool, orbits, dropped, 1)
    }

    fn made(&self) -> &Made {
        &self.made
    }

    /// Brings back givens, or else clues, where a person is stuck, and goes on from there.
    fn eased(&self, context: &mut DraftContext) -> Result<Option<Made>, Interrupted> {
        let person = solver(&FOR_CLUES, context.interrupt);
        let Some(mut digger) = Digger::new(context, &self.pool) else { return Ok(None) };
        let (mut orbits, mut spare) = (self.kept.clone(), self.dropped.clone());
        spare.shuffle(digger.context.random);
        spare.sort_by_key(|orbit| [matches!(orbit, Orbit::Value(_)), matches!(orbit, Orbit::Clue(_))]);
        let mut removed = Vec::new();
        while digger.set(&orbits) {
            let whole = digger.puzzle.setup.position();
            let mut start = whole.clone();
            removed.iter().for_each(|&candidate| start.eliminate(candidate));
            let end = person.reach(start)?;
            if end.is_filled() && removed.is_empty() {
                let is_padded = self.made.is_padded || orbits.len() > self.kept.len();
                return Ok(Some(Made {
                    spare: self.made.spare,
                    is_padded,
                    ..digger.into_made(Grade::default())
                }));
            }
            if end.is_filled() {
                // The last run starts afresh, as a player will.
                removed.clear();
                continue;
            }
            removed = whole.open_candidates().filter(|&one| !end.has(one)).collect();
            // The more help it has needed, the more it gets at once.
            let before = orbits.len();
            while orbits.len() <= before + (before - self.kept.len()) / 2 {
                let helps = |&orbit: &Orbit| digger.may_help(orbit, &orbits, &end);
                let Some(place) = spare.iter().position(helps) else { break };
                orbits.push(spare.remove(place));
            }
            if orbits.len() == before {
                break;
            }
        }
        Ok(None)
    }
}

/// The puzzle of a draft as its clues come and go.
struct Digger<'a, 'b> {
    context: &'a mut DraftContext<'b>,
    pool: &'a Inventions,
    /// What the puzzle has now.
    inventions: Inventions,
    puzzle: Puzzle,
    /// The variant's own givens, and those of the mask.
    fixed: Vec<Candidate>,
}

/// Whether a puzzle has one solution without some clues.
#[derive(PartialEq, Eq)]
enum Verdict {
    Unique,
    Ambiguous,
    Unknown,
}

impl Clued {
    /// Drops those of `orbits` that can go, first to last. It begins by trying `stride` at once.
    fn dig(
        context: &mut DraftContext,
        pool: Inventions,
        mut orbits: Vec<Orbit>,
        mut dropped: Vec<Orbit>,
        mut stride: usize,
    ) -> Result<Option<Self>, Interrupted> {
        let Some(mut digger) = Digger::new(context, &pool) else { return Ok(None) };
        if !pool.clues.is_empty() && !digger.make_unique(&mut orbits, &mut dropped)? {
            return Ok(None);
        }
        let (mut next, mut doubtful, mut grade, mut is_padded) = (0, Vec::new(), None, false);
        // Clues that could go do not matter while there are too many givens.
        while orbits
            .get(next)
            .is_some_and(|orbit| !matches!(orbit, Orbit::Clue(_)) || digger.excess(&orbits) == 0)
        {
            let trial = next..(next + stride.max(1)).min(orbits.len());
            stride /= 3;
            let rest = [&orbits[..trial.start], &orbits[trial.end..]].concat();
            if digger.givens_in(&rest) < digger.givens_in(&orbits).min(*digger.context.plan.givens.start()) {
                is_padded |= trial.len() == 1;
                next += usize::from(trial.len() == 1);
                continue;
            }
            let verdict = digger.try_without(&orbits, trial.clone())?;
            let may_go = verdict == Verdict::Unique && digger.has_every_kind();
            if let Some(graded) =
                may_go.then(|| digger.grade()).transpose()?.filter(|graded| graded.obstacle.is_none())
            {
                dropped.extend(orbits.drain(trial));
                grade = Some(graded);
            } else if trial.len() == 1 {
                doubtful.extend((verdict != Verdict::Ambiguous).then_some((next, verdict)));
                next += 1;
            }
        }
        // A clue that stayed to keep the puzzle easy may have become necessary since.
        let mut spare = orbits.len() - next;
        for (place, verdict) in doubtful {
            let is_spare = verdict == Verdict::Unknown
                || digger.try_without(&orbits, place..place + 1)? != Verdict::Ambiguous;
            spare += usize::from(is_spare);
        }
        if !digger.set(&orbits) {
            return Ok(None);
        }
        let (grade, excess) = (grade.map_or_else(|| digger.grade(), Ok)?, digger.excess(&orbits));
        let made =
            grade.obstacle.is_none().then(|| Made { excess, spare, is_padded, ..digger.into_made(grade) });
        Ok(made.map(|made| Self { pool, kept: orbits, dropped, made }))
    }
}

impl<'a, 'b> Digger<'a, 'b> {
    fn new(context: &'a mut DraftContext<'b>, pool: &'a Inventions) -> Option<Self> {
        let puzzle = context.base.with(pool).ok()?;
        let masked = context.plan.mask.iter().map(|&cell| cell.with(context.solution[cell.index()]));
        let fixed = puzzle.setup.givens.iter().copied().chain(masked).collect();
        Some(Self { context, pool, inventions: pool.clone(), puzzle, fixed })
    }

    fn given(&self, cell: Cell) -> Candidate {
        cell.with(self.context.solution[cell.index()])
    }

    fn cells<'o>(&'o self, orbit: &'o Orbit) -> &'o [Cell] {
        match orbit {
            Orbit::Value(cell) => std::slice::from_ref(cell),
            Orbit::Givens(place) => &self.context.plan.images.cells[*place],
            Orbit::Signs(_) | Orbit::Clue(_) => &[],
        }
    }

    /// How many digits the grid would show.
    fn givens_in(&self, orbits: &[Orbit]) -> usize {
        let board = self.puzzle.setup.layout.board();
        let mut is_given = vec![false; board.variable_count()];
        let cells =
            orbits.iter().flat_map(|orbit| self.cells(orbit)).chain(self.fixed.iter().map(|one| &one.cell));
        cells.for_each(|cell| is_given[cell.index()] = true);
        is_given[..board.cell_count()].iter().filter(|&&is_given| is_given).count()
    }

    fn excess(&self, orbits: &[Orbit]) -> usize {
        self.givens_in(orbits).saturating_sub(*self.context.plan.givens.end())
    }

    fn has_every_kind(&self) -> bool {
        self.context.plan.lacking_kind(&self.inventions.clues).is_none()
    }

    /// Gives the puzzle just these clues. False if it does not load with them.
    fn set(&mut self, orbits: &[Orbit]) -> bool {
        let (plan, board) = (self.context.plan, self.context.base.setup.layout.board());
        let value = |cell: Cell| board.value(self.given(cell).digit);
        let edges = orbits.iter().flat_map(|orbit| match orbit {
            Orbit::Signs(place) => &plan.images.edges[*place][..],
            _ => &[],
        });
        let signs = edges
            .flat_map(|&[a, b]| [[a, b], [b, a]])
            .filter(|&[a, b]| value(a) < value(b))
            .sorted_unstable()
            .collect_vec();
        let is_kept =
            |(place, clue): &(usize, &NewClue)| plan.must_show(clue) || orbits.contains(&Orbit::Clue(*place));
        let clues = self.pool.clues.iter().enumerate().filter(is_kept).map(|(_, clue)| clue);
        if signs != self.inventions.signs || !clues.clone().eq(&self.inventions.clues) {
            let inventions = Inventions { signs, clues: clues.cloned().collect(), ..self.pool.clone() };
            let Ok(puzzle) = self.context.base.with(&inventions) else { return false };
            (self.puzzle, self.inventions) = (puzzle, inventions);
        }
        let givens = orbits.iter().flat_map(|orbit| self.cells(orbit)).map(|&cell| self.given(cell));
        self.puzzle.setup.givens = self.fixed.iter().copied().chain(givens).collect();
        true
    }

    /// Brings back givens where a second solution differs, until the grid is the only one. False if it is none.
    fn make_unique(
        &mut self,
        orbits: &mut Vec<Orbit>,
        dropped: &mut Vec<Orbit>,
    ) -> Result<bool, Interrupted> {
        while self.set(orbits) {
            let Some(count) = self.context.count(&self.puzzle.setup.position(), 2)? else { break };
            let Some(rival) = count.samples.iter().find(|sample| **sample != self.context.solution) else {
                return Ok(count.solutions == 1);
            };
            let tells = |orbit: &Orbit| {
                self.cells(orbit).iter().any(|&cell| rival[cell.index()] != self.given(cell).digit)
            };
            let Some(place) =
                dropped.iter().positions(tells).collect_vec().choose(self.context.random).copied()
            else {
                break;
            };
            let before_clues = orbits.iter().take_while(|orbit| !matches!(orbit, Orbit::Clue(_))).count();
            orbits.insert(before_clues, dropped.swap_remove(place));
        }
        Ok(false)
    }

    /// Leaves the puzzle without a run of the clues that make its solution unique, and searches it.
    fn try_without(&mut self, orbits: &[Orbit], run: Range<usize>) -> Result<Verdict, Interrupted> {
        if !self.set(&[&orbits[..run.start], &orbits[run.end..]].concat()) {
            return Ok(Verdict::Unknown);
        }
        let (mut position, mut limit) = (self.puzzle.setup.position(), 2);
        // Any other solution differs in a lone given, so the known one need not be found again.
        if let [orbit] = &orbits[run]
            && let &[cell] = self.cells(orbit)
        {
            position.eliminate(self.given(cell));
            limit = 1;
        }
        Ok(match self.context.count(&position, limit)? {
            Some(count) if count.complete => Verdict::Unique,
            Some(_) => Verdict::Ambiguous,
            None => Verdict::Unknown,
        })
    }

    fn grade(&self) -> Result<Grade, Interrupted> {
        self.context.grade(&self.puzzle.setup)
    }

    /// Whether `orbit` bears on a cell that is open where a player is `stuck`, and may join the `others`.
    fn may_help(&self, orbit: Orbit, others: &[Orbit], stuck: &Position) -> bool {
        let cells =
            if let Orbit::Clue(place) = orbit { &self.pool.clues[place].cells } else { self.cells(&orbit) };
        (matches!(orbit, Orbit::Signs(_)) || cells.iter().any(|&cell| stuck.is_open(cell)))
            && self.excess(&[others, &[orbit]].concat()) == 0
    }

    fn into_made(mut self, grade: Grade) -> Made {
        self.puzzle.setup.givens.sort_unstable();
        self.puzzle.setup.givens.dedup();
        self.context.made(self.puzzle, self.inventions, grade)
    }
}
