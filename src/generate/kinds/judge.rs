//! Which clues one solution meets, and which of those say something.

use std::ops::RangeInclusive;

use coverset_engine::{Digit, Interrupt, Interrupted};
use coverset_variants::{NewClue, OpenKind, Puzzle};
use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::forms::{Forms, choices};

/// A clue that all these other grids meet too says nothing.
const DECOYS: usize = 12;
/// A clue on a corner has room for this many numbers.
const MOST_LISTED: usize = 4;

pub struct Judge {
    forms: Forms,
    /// The solution, the same with its digits renamed in several ways, and one to write on.
    grids: Vec<Vec<Digit>>,
}

impl Judge {
    pub fn new(base: &Puzzle, solution: &[Digit], random: &mut ChaCha8Rng) -> Self {
        let board = base.setup.layout.board();
        let (mut names, mut grids) = (board.digits().iter().collect_vec(), vec![solution.to_vec()]);
        for _ in 0..DECOYS {
            names.shuffle(random);
            let renamed = board.cells().map(|cell| names[solution[cell.index()].index()]);
            grids.push(renamed.chain(solution[board.cell_count()..].iter().copied()).collect());
        }
        grids.push(solution.to_vec());
        Self { forms: Forms::new(base), grids }
    }

    pub fn solution(&self) -> &[Digit] {
        &self.grids[0]
    }

    /// The `blank` clue with values that the solution meets and that say something, if there are any.
    pub fn clue(
        &mut self,
        kind: &OpenKind,
        blank: &NewClue,
        random: &mut ChaCha8Rng,
        interrupt: Interrupt,
    ) -> Result<Option<NewClue>, Interrupted> {
        let (mut fitting, most) = (Vec::new(), if kind.style == "corner" { MOST_LISTED } else { 1 });
        for values in choices(self.forms.board(), kind, blank.cells.len(), random) {
            interrupt.check()?;
            let clue = kind.filling(blank, &values);
            if self.is_met(kind, &clue) && self.says_something(kind, &clue) {
                fitting.push(clue);
            }
            if fitting.len() == most {
                break;
            }
        }
        if let [first, others @ ..] = &mut fitting[..]
            && let [(_, list)] = &mut first.arguments[..]
        {
            list.extend(others.iter().map(|other| other.arguments[0].1[0]));
            list.sort_unstable();
        }
        Ok(fitting.into_iter().next())
    }

    pub fn is_met(&mut self, kind: &OpenKind, clue: &NewClue) -> bool {
        self.meeting(kind, clue, 0..=0) == 1
    }

    /// Renaming digits never breaks a clue that only makes some equal, so the last grid has all its cells differ.
    fn says_something(&mut self, kind: &OpenKind, clue: &NewClue) -> bool {
        if self.meeting(kind, clue, 1..=DECOYS) < DECOYS {
            return true;
        }
        let digits = self.forms.board().digits();
        for (cell, digit) in clue.cells.iter().zip(digits.iter()) {
            self.grids[DECOYS + 1][cell.index()] = digit;
        }
        clue.cells.len() <= digits.len() && self.meeting(kind, clue, DECOYS + 1..=DECOYS + 1) == 0
    }

    /// How many of some of the grids meet a clue.
    fn meeting(&mut self, kind: &OpenKind, clue: &NewClue, grids: RangeInclusive<usize>) -> usize {
        let meets = self.forms.test(kind, clue);
        self.grids[grids].iter().filter(|grid| meets(grid)).count()
    }
}
