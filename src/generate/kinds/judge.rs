//! Whether a grid meets a clue that is being considered. The loader compiles one clue of each form, and the
//! same conditions then serve wherever that form is laid.

use std::collections::HashMap;

use coverset_engine::model::{Constraint, House};
use coverset_engine::{Cell, Digit, DigitSet, Interrupt, Interrupted};
use coverset_variants::{Inventions, NewClue, OpenKind, Puzzle};
use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

/// A clue that all these other grids meet too says nothing.
const DECOYS: usize = 12;
/// The choices of values that are tried for a kind with several parameters.
const MOST_CHOICES: usize = 300;
/// A clue on a corner has room for this many numbers.
const MOST_LISTED: usize = 4;

/// What the conditions of a clue depend on: its kind, its arguments, and a number for each of its cells.
type Key = (String, Vec<i64>, Vec<usize>);

struct Form {
    /// The clue's cells where it was compiled, and its constraints there.
    cells: Vec<Cell>,
    constraints: Vec<Constraint>,
    is_distinct: bool,
}

pub struct Judge {
    base: Puzzle,
    /// The solution, the same with its digits renamed in several ways, and one to write on.
    grids: Vec<Vec<Digit>>,
    /// Per cell, its box.
    boxes: Vec<usize>,
    /// None where the kind refuses the clue.
    forms: HashMap<Key, Option<Form>>,
}

impl Judge {
    pub fn new(base: &Puzzle, solution: &[Digit], random: &mut ChaCha8Rng) -> Self {
        let (layout, board) = (&base.setup.layout, base.setup.layout.board());
        let (mut names, mut grids) = (board.digits().iter().collect_vec(), vec![solution.to_vec()]);
        for _ in 0..DECOYS {
            names.shuffle(random);
            let renamed = board.cells().map(|cell| names[solution[cell.index()].index()]);
            grids.push(renamed.chain(solution[board.cell_count()..].iter().copied()).collect());
        }
        grids.push(solution.to_vec());
        let box_of = |cell| {
            let found = layout.houses_of(cell).iter().find(|&&id| layout.house(id).kind == House::BOX);
            found.map_or(usize::MAX, |id| id.index())
        };
        Self { base: base.clone(), grids, boxes: board.cells().map(box_of).collect(), forms: HashMap::new() }
    }

    /// A clue on these cells that the solution meets and that says something, if there is one.
    pub fn clue(
        &mut self,
        kind: &OpenKind,
        cells: &[Cell],
        random: &mut ChaCha8Rng,
        interrupt: Interrupt,
    ) -> Result<Option<NewClue>, Interrupted> {
        let with = |values: &[i64]| NewClue {
            kind: kind.name.clone(),
            cells: cells.to_vec(),
            arguments: kind
                .parameters
                .iter()
                .zip(values)
                .map(|(name, &value)| (name.clone(), vec![value]))
                .collect(),
        };
        let (mut fitting, most) = (Vec::new(), if kind.style == "corner" { MOST_LISTED } else { 1 });
        for values in self.choices(kind.parameters.len(), cells.len(), random) {
            interrupt.check()?;
            let clue = with(&values);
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
        let digits = self.base.setup.layout.board().digits();
        for (cell, digit) in clue.cells.iter().zip(digits.iter()) {
            self.grids[DECOYS + 1][cell.index()] = digit;
        }
        clue.cells.len() <= digits.len() && self.meeting(kind, clue, DECOYS + 1..=DECOYS + 1) == 0
    }

    /// Values for some parameters: up to what the cells can add up to, in random order, and then a count with a digit.
    fn choices(&self, parameters: usize, length: usize, random: &mut ChaCha8Rng) -> Vec<Vec<i64>> {
        if parameters == 0 {
            return vec![Vec::new()];
        }
        let (board, length) = (self.base.setup.layout.board(), length as i64);
        let (low, high) =
            board.digits().iter().map(|digit| board.value(digit)).minmax().into_option().unwrap_or_default();
        let sums = (low.min(0) * length).max(-999)..=(high.max(1) * length).min(999);
        if parameters > 1 {
            let mut value = || {
                let range = if random.random() { sums.clone() } else { 0..=high.max(length) };
                random.random_range(range)
            };
            return (0..MOST_CHOICES).map(|_| (0..parameters).map(|_| value()).collect()).collect();
        }
        let mut values = sums.clone().collect_vec();
        values.shuffle(random);
        values.into_iter().chain(sums.end() + 1..10 * (length + 1)).map(|value| vec![value]).collect()
    }

    /// How many of some of the grids meet a clue.
    fn meeting(&mut self, kind: &OpenKind, clue: &NewClue, grids: std::ops::RangeInclusive<usize>) -> usize {
        let is_new_box = |place: usize| {
            place > 0 && self.boxes[clue.cells[place - 1].index()] != self.boxes[clue.cells[place].index()]
        };
        let mark = |(place, cell): (usize, &Cell)| match kind.reads_places {
            true => cell.index(),
            false => usize::from(kind.reads_boxes && is_new_box(place)),
        };
        let values = clue.arguments.iter().flat_map(|(_, values)| values).copied().collect();
        let key = (kind.name.clone(), values, clue.cells.iter().enumerate().map(mark).collect());
        let Some(form) = self.forms.entry(key).or_insert_with(|| Form::of(&self.base, clue)) else {
            return 0;
        };
        let board = self.base.setup.layout.board();
        let meets = |grid: &&Vec<Digit>| {
            let moved = |cell: Cell| {
                form.cells.iter().position(|&own| own == cell).map_or(cell, |place| clue.cells[place])
            };
            let differ = || {
                clue.cells.iter().map(|cell| grid[cell.index()]).collect::<DigitSet>().len()
                    == clue.cells.len()
            };
            (!form.is_distinct || differ())
                && form
                    .constraints
                    .iter()
                    .all(|constraint| constraint.holds(board, |cell| grid[moved(cell).index()]))
        };
        self.grids[grids].iter().filter(meets).count()
    }
}

impl Form {
    fn of(base: &Puzzle, clue: &NewClue) -> Option<Self> {
        let inventions = Inventions { clues: vec![clue.clone()], is_partial: true, ..Inventions::default() };
        let layout = base.with(&inventions).ok()?.setup.layout;
        // The grids have no values for helpers that only this clue needs.
        if layout.board().variable_count() > base.setup.layout.board().variable_count() {
            return None;
        }
        let ids = &layout.clues().iter().find(|placed| placed.kind == clue.kind)?.constraints;
        Some(Self {
            cells: clue.cells.clone(),
            constraints: layout.constraints()[ids.start.index()..ids.end.index()].to_vec(),
            is_distinct: layout.house_count() > base.setup.layout.house_count(),
        })
    }
}
