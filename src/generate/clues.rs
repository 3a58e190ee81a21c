//! Drafts made of givens and signs. They start with every clue, and lose each that they can do without.

use coverset_engine::{Candidate, Cell, Interrupted};
use coverset_variants::{Inventions, Puzzle};
use rand::prelude::*;

use super::bench::Bench;
use super::target::Grade;
use super::{Draft, Made, cages};

/// Clues that the symmetry makes alike, by their place in the plan's images.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Orbit {
    Givens(usize),
    Signs(usize),
}

pub struct Clued {
    /// The cages, if the variant leaves those open too.
    inventions: Inventions,
    kept: Vec<Orbit>,
    dropped: Vec<Orbit>,
    made: Made,
}

impl Draft for Clued {
    fn new(bench: &mut Bench) -> Result<Option<Self>, Interrupted> {
        let (images, openings) = (&bench.plan.images, &bench.plan.openings);
        let mut orbits: Vec<_> = (0..images.cells.len()).map(Orbit::Givens).collect();
        let mut signs: Vec<_> =
            (0..images.edges.len()).filter(|_| openings.signs).map(Orbit::Signs).collect();
        orbits.shuffle(bench.random);
        signs.shuffle(bench.random);
        let stride = orbits.len() * 2 / 5;
        // Givens go first, so that signs carry the puzzle.
        orbits.append(&mut signs);
        let cages = if openings.operators.is_empty() { Vec::new() } else { cages::any(bench) };
        Self::dig(bench, Inventions { cages, ..Inventions::default() }, orbits, Vec::new(), stride)
    }

    /// Brings back a clue or two, and tries to lose the others before them.
    fn vary(&self, bench: &mut Bench) -> Result<Option<Self>, Interrupted> {
        let (mut orbits, mut dropped) = (self.kept.clone(), self.dropped.clone());
        orbits.shuffle(bench.random);
        for _ in 0..bench.random.random_range(1..=2).min(dropped.len()) {
            orbits.push(dropped.swap_remove(bench.random.random_range(0..dropped.len())));
        }
        Self::dig(bench, self.inventions.clone(), orbits, dropped, 1)
    }

    fn made(&self) -> &Made {
        &self.made
    }
}

/// The puzzle of a draft as its clues come and go.
struct Digger<'a, 'b> {
    bench: &'a mut Bench<'b>,
    inventions: Inventions,
    puzzle: Puzzle,
    /// The variant's own givens.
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
        bench: &mut Bench,
        inventions: Inventions,
        mut orbits: Vec<Orbit>,
        mut dropped: Vec<Orbit>,
        mut stride: usize,
    ) -> Result<Option<Self>, Interrupted> {
        let Ok(puzzle) = bench.base.with(&inventions) else { return Ok(None) };
        let mut digger = Digger { fixed: puzzle.setup.givens.clone(), bench, inventions, puzzle };
        let (mut next, mut doubtful, mut grade) = (0, Vec::new(), None);
        while next < orbits.len() {
            let trial = next..(next + stride.max(1)).min(orbits.len());
            stride /= 3;
            let verdict = digger.try_without(&orbits, trial.clone())?;
            let graded = (verdict == Verdict::Unique).then(|| digger.grade()).transpose()?;
            if let Some(graded) = graded.filter(|graded| graded.obstacle.is_none()) {
                dropped.extend(orbits.drain(trial));
                grade = Some(graded);
            } else if trial.len() == 1 {
                doubtful.extend((verdict != Verdict::Ambiguous).then_some((next, verdict)));
                next += 1;
            }
        }
        // A clue that stayed to keep the puzzle easy may have become necessary since.
        let mut spare = 0;
        for (place, verdict) in doubtful {
            let is_spare = verdict == Verdict::Unknown
                || digger.try_without(&orbits, place..place + 1)? != Verdict::Ambiguous;
            spare += usize::from(is_spare);
        }
        if !digger.set(orbits.iter()) {
            return Ok(None);
        }
        let grade = grade.map_or_else(|| digger.grade(), Ok)?;
        let Digger { bench, inventions, mut puzzle, .. } = digger;
        puzzle.setup.givens.sort_unstable();
        puzzle.setup.givens.dedup();
        let made = grade.obstacle.is_none().then(|| bench.made(puzzle, inventions.clone(), grade, spare));
        Ok(made.map(|made| Self {
            inventions: Inventions { signs: Vec::new(), ..inventions },
            kept: orbits,
            dropped,
            made,
        }))
    }
}

impl Digger<'_, '_> {
    fn given(&self, cell: Cell) -> Candidate {
        cell.with(self.bench.solution[cell.index()])
    }

    /// Gives the puzzle just these clues. False if it does not load with them.
    fn set<'o>(&mut self, orbits: impl Iterator<Item = &'o Orbit>) -> bool {
        let (images, board) = (&self.bench.plan.images, self.bench.base.setup.layout.board());
        let (mut givens, mut signs) = (std::mem::take(&mut self.puzzle.setup.givens), Vec::new());
        givens.clone_from(&self.fixed);
        let value = |cell: Cell| board.value(self.given(cell).digit);
        for &orbit in orbits {
            match orbit {
                Orbit::Givens(place) => {
                    givens.extend(images.cells[place].iter().map(|&cell| self.given(cell)))
                }
                Orbit::Signs(place) => {
                    let both_ways = images.edges[place].iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
                    signs.extend(both_ways.filter(|&[a, b]| value(a) < value(b)));
                }
            }
        }
        signs.sort_unstable();
        if signs != self.inventions.signs {
            let inventions = Inventions { signs, ..self.inventions.clone() };
            let Ok(puzzle) = self.bench.base.with(&inventions) else { return false };
            (self.puzzle, self.inventions) = (puzzle, inventions);
        }
        self.puzzle.setup.givens = givens;
        true
    }

    /// Leaves the puzzle without a run of the clues that make its solution unique, and searches it.
    fn try_without(&mut self, orbits: &[Orbit], run: std::ops::Range<usize>) -> Result<Verdict, Interrupted> {
        if !self.set(orbits[..run.start].iter().chain(&orbits[run.end..])) {
            return Ok(Verdict::Unknown);
        }
        let mut position = self.puzzle.setup.position();
        // Any other solution differs in a lone given, so the known one need not be found again.
        let limit = match orbits[run] {
            [Orbit::Givens(place)] if self.bench.plan.images.cells[place].len() == 1 => {
                position.eliminate(self.given(self.bench.plan.images.cells[place][0]));
                1
            }
            _ => 2,
        };
        Ok(match self.bench.count(&position, limit)? {
            Some(count) if count.complete => Verdict::Unique,
            Some(_) => Verdict::Ambiguous,
            None => Verdict::Unknown,
        })
    }

    fn grade(&self) -> Result<Grade, Interrupted> {
        self.bench.grade(&self.puzzle.setup)
    }
}
