//! Lines: they share no cell, never cross, and turn by at most a right angle.

use coverset_engine::{Cell, Interrupted};
use coverset_variants::{NewClue, OpenKind};
use itertools::Itertools;
use rand::prelude::*;

use super::Setter;
use super::places::{Place, ways_on};

/// Long lines are laid first, and shorter ones fill the gaps.
const LEAST_LENGTHS: [usize; 4] = [6, 5, 4, 3];
const LONGEST: usize = 7;
const WALKS: usize = 6;
/// The steps in a row after which a line may be no clue, as an arrow is none until it adds up.
const MOST_STUMBLES: usize = 3;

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
                if taken[start.index()] || least == 2 && self.count_of(kind) > 0 {
                    continue;
                }
                let walks = (0..WALKS).map(|_| self.walk(kind, start)).flatten_ok();
                let walks: Vec<NewClue> = walks.try_collect()?;
                let longest = walks.into_iter().max_by_key(|clue| clue.cells.len());
                self.clues.extend(longest.filter(|clue| clue.cells.len() >= least));
            }
        }
        Ok(())
    }

    /// The longest clue along one random walk, which keeps to steps that make a clue where it can.
    fn walk(&mut self, kind: &OpenKind, start: Cell) -> Result<Option<NewClue>, Interrupted> {
        let (mut path, mut best, mut stumbles) = (vec![start], None, 0);
        while path.len() < LONGEST && stumbles <= MOST_STUMBLES {
            let is_free = |&(_, cell): &(_, Cell)| self.has_room(Place::Line, &[path[path.len() - 1], cell]);
            let mut options = ways_on(self.board, &path).filter(is_free).collect_vec();
            options.shuffle(self.random);
            if self.random.random_bool(0.6) {
                options.sort_by_key(|([down, right], _)| down.abs() + right.abs());
            }
            let Some(mut chosen) = options.first().copied() else { break };
            stumbles += 1;
            for option in options {
                let cells = [&path[..], &[option.1]].concat();
                if let Some(clue) = self.judge.clue(kind, &kind.on(&cells), self.random, self.interrupt)? {
                    (chosen, best, stumbles) = (option, Some(clue), 0);
                    break;
                }
            }
            path.push(chosen.1);
        }
        Ok(best)
    }
}
