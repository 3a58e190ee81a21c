//! Lines: they share no cell, never cross, and turn by at most a right angle.

use coverset_engine::{Cell, Interrupted};
use coverset_variants::{NewClue, OpenKind};
use itertools::Itertools;
use rand::prelude::*;

use super::{Place, Setter};

/// Long lines are laid first, and shorter ones fill the gaps.
const LEAST_LENGTHS: [usize; 4] = [6, 5, 4, 3];
const LONGEST: usize = 7;
const WALKS: usize = 6;
/// The steps in a row after which a line may be no clue, as an arrow is none until it adds up.
const MOST_STUMBLES: usize = 3;

const STEPS: [[isize; 2]; 8] = [[0, 1], [1, 0], [0, -1], [-1, 0], [1, 1], [1, -1], [-1, 1], [-1, -1]];

impl<'a> Setter<'a> {
    pub(super) fn lay_lines(&mut self, kinds: &[&'a OpenKind]) -> Result<(), Interrupted> {
        if kinds.is_empty() {
            return Ok(());
        }
        // A small grid has short lines, and some kinds have no others.
        let lengths = LEAST_LENGTHS.into_iter().filter(|&least| least < self.board.size().max(4)).chain([2]);
        for least in lengths.collect_vec() {
            for start in self.shuffled_cells() {
                let (taken, kind) = (self.taken(Place::Line), self.by_need(kinds)[0]);
                let is_lacking = self.clues.iter().all(|clue| clue.kind != kind.name);
                if taken[start.index()] || least == 2 && !is_lacking {
                    continue;
                }
                let walks = (0..WALKS).map(|_| self.walk(kind, start, &taken)).flatten_ok();
                let walks: Vec<NewClue> = walks.try_collect()?;
                let longest = walks.into_iter().max_by_key(|clue| clue.cells.len());
                self.clues.extend(longest.filter(|clue| clue.cells.len() >= least));
            }
        }
        Ok(())
    }

    /// The longest clue along one random walk, which keeps to steps that make a clue where it can.
    fn walk(&mut self, kind: &OpenKind, start: Cell, taken: &[bool]) -> Result<Option<NewClue>, Interrupted> {
        let (mut path, mut heading, mut best, mut stumbles) = (vec![start], [0, 0], None, 0);
        while path.len() < LONGEST && stumbles <= MOST_STUMBLES {
            let mut options = self.ways_on(&path, heading, taken);
            options.shuffle(self.random);
            if self.random.random_bool(0.6) {
                options.sort_by_key(|([down, right], _)| down.abs() + right.abs());
            }
            let Some(mut chosen) = options.first().copied() else { break };
            stumbles += 1;
            for option in options {
                let cells = [&path[..], &[option.1]].concat();
                if let Some(clue) = self.judge.clue(kind, &cells, self.random, self.interrupt)? {
                    (chosen, best, stumbles) = (option, Some(clue), 0);
                    break;
                }
            }
            heading = chosen.0;
            path.push(chosen.1);
        }
        Ok(best)
    }

    fn ways_on(&self, path: &[Cell], heading: [isize; 2], taken: &[bool]) -> Vec<([isize; 2], Cell)> {
        let last = path[path.len() - 1];
        let crosses = |[down, right]: [isize; 2]| {
            let (Some(a), Some(b)) = (self.board.step(last, [down, 0]), self.board.step(last, [0, right]))
            else {
                return true;
            };
            let mut lines = self.laid(&[Place::Line]).map(|clue| &clue.cells[..]).chain([path]);
            lines.any(|line| line.windows(2).any(|step| step == [a, b] || step == [b, a]))
        };
        let steps = STEPS.into_iter().filter(|[down, right]| down * heading[0] + right * heading[1] >= 0);
        let cells = steps.filter_map(|step| Some((step, self.board.step(last, step)?)));
        let free = cells.filter(|(_, cell)| !taken[cell.index()] && !path.contains(cell));
        free.filter(|&(step, _)| step.contains(&0) || !crosses(step)).collect()
    }
}
