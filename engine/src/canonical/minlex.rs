//! The least line among the isomorphs of a classic puzzle, an empty cell being less than any digit.
//!
//! Rows are chosen from the top, and every draft that gives the least rows so far is kept. Columns that are
//! empty in all those rows cannot be told apart yet. They come first in their stack, and stacks of them come
//! first in the row, so a draft only counts them.

use itertools::Itertools;

use crate::{Digit, Layout};

const MOST: usize = 9;

/// 0 is an empty cell.
type Row = [u8; MOST];

/// The shape of a classic layout's boxes.
#[derive(Clone, Copy)]
pub(super) struct Boxes {
    height: usize,
    width: usize,
}

#[derive(Clone, Copy)]
struct Draft {
    is_transposed: bool,
    /// A bit for each row that is taken.
    taken: u16,
    last_row: u8,
    /// The column in each place.
    columns: Row,
    /// Per digit from 1, what it is called, or 0 while it has not come up.
    labels: [u8; MOST + 1],
    label_count: u8,
    blank_stacks: u8,
    /// Per place of a stack, how many of its columns are blank.
    blank_columns: Row,
}

/// The search for one row of the answer.
struct Level<'a> {
    boxes: &'a Boxes,
    least: Row,
    drafts: Vec<Draft>,
}

impl Boxes {
    /// The boxes of a small layout that has those, rows and columns, and nothing else.
    pub fn of_classic(layout: &Layout) -> Option<Self> {
        let (board, size) = (layout.board(), layout.board().size());
        if size > MOST || board.variable_count() != size * size || !layout.constraints().is_empty() {
            return None;
        }
        let houses =
            layout.houses().map(|(_, house)| house.cells.iter().map(|cell| cell.index()).collect_vec());
        let houses = houses.sorted_unstable().dedup().collect_vec();
        let parts = |part_of: &dyn Fn(usize, usize) -> usize| {
            let cells_of = |part| {
                (0..size * size).filter(|cell| part_of(cell / size, cell % size) == part).collect_vec()
            };
            (0..size).map(cells_of).collect_vec()
        };
        let shapes = (2..size).filter(|height| size % height == 0);
        shapes.map(|height| Self { height, width: size / height }).find(|&Self { height, width }| {
            let boxes = parts(&|row, column| row / height * height + column / width);
            let all = [parts(&|row, _| row), parts(&|_, column| column), boxes];
            board.is_all_drawn() && all.concat().iter().sorted_unstable().eq(&houses)
        })
    }

    pub fn minlex(&self, givens: &[Option<Digit>]) -> Vec<Option<Digit>> {
        let (Self { height, width }, size) = (*self, self.height * self.width);
        let mut grids = [[[0; MOST]; MOST]; 2];
        for (cell, given) in givens.iter().enumerate() {
            let digit = given.map_or(0, |digit| digit.0 + 1);
            (grids[0][cell / size][cell % size], grids[1][cell % size][cell / size]) = (digit, digit);
        }
        let start = |is_transposed| Draft {
            is_transposed,
            taken: 0,
            last_row: 0,
            columns: std::array::from_fn(|place| place as u8),
            labels: [0; MOST + 1],
            label_count: 0,
            blank_stacks: height as u8,
            blank_columns: [width as u8; MOST],
        };
        let mut drafts = vec![start(false)];
        drafts.extend((height == width).then(|| start(true)));
        let mut line = Vec::with_capacity(givens.len());
        for place in 0..size {
            let mut level = Level { boxes: self, least: [u8::MAX; MOST], drafts: Vec::new() };
            for draft in drafts {
                let band = usize::from(draft.last_row) / height * height;
                let rows = if place % height == 0 { 0..size } else { band..band + height };
                for row in rows.filter(|row| draft.taken >> row & 1 == 0) {
                    let next = Draft { taken: draft.taken | 1 << row, last_row: row as u8, ..draft };
                    level.choose_stack(next, &grids[usize::from(draft.is_transposed)][row], 0);
                }
            }
            line.extend(level.least[..size].iter().map(|label| label.checked_sub(1).map(Digit)));
            drafts = level.drafts;
        }
        line
    }
}

impl Level<'_> {
    /// Goes on at the place of a stack. One that stays blank is least, and else any blank one may come.
    fn choose_stack(&mut self, draft: Draft, row: &Row, stack: usize) {
        let width = self.boxes.width;
        let undecided = stack..usize::from(draft.blank_stacks);
        let swapped = |other: usize| {
            let mut draft = draft;
            (0..width).for_each(|index| draft.columns.swap(stack * width + index, other * width + index));
            draft
        };
        let is_empty = |&other: &usize| {
            draft.columns[other * width..][..width].iter().all(|&column| row[usize::from(column)] == 0)
        };
        if undecided.is_empty() {
            self.choose_column(draft, row, stack * width);
        } else if let Some(empty) = undecided.clone().find(is_empty) {
            self.choose_column(swapped(empty), row, stack * width);
        } else {
            undecided.for_each(|other| self.choose_column(swapped(other), row, stack * width));
        }
    }

    /// The same at the place of a column.
    fn choose_column(&mut self, draft: Draft, row: &Row, place: usize) {
        let stack = place / self.boxes.width;
        let blank_end = stack * self.boxes.width + usize::from(draft.blank_columns[stack]);
        let choices = place..blank_end.max(place + 1);
        let empty = choices.clone().find(|&other| row[usize::from(draft.columns[other])] == 0);
        for other in empty.map_or(choices, |empty| empty..empty + 1) {
            let mut draft = draft;
            draft.columns.swap(place, other);
            let digit = usize::from(row[usize::from(draft.columns[place])]);
            if digit != 0 && draft.labels[digit] == 0 {
                draft.label_count += 1;
                draft.labels[digit] = draft.label_count;
            }
            if !self.admits(place, draft.labels[digit]) {
                continue;
            }
            match (place + 1) % self.boxes.width {
                0 if stack + 1 == self.boxes.height => self.keep(draft, row),
                0 => self.choose_stack(draft, row, stack + 1),
                _ => self.choose_column(draft, row, place + 1),
            }
        }
    }

    /// Whether a row that equals the least up to `place` may have this label there. A lesser one replaces it.
    fn admits(&mut self, place: usize, label: u8) -> bool {
        if label < self.least[place] {
            self.least[place..].fill(u8::MAX);
            self.least[place] = label;
            self.drafts.clear();
        }
        label == self.least[place]
    }

    fn keep(&mut self, mut draft: Draft, row: &Row) {
        let Boxes { height, width } = *self.boxes;
        for (blank, columns) in draft.blank_columns.iter_mut().zip(draft.columns.chunks(width)).take(height) {
            let still =
                columns[..usize::from(*blank)].iter().filter(|&&column| row[usize::from(column)] == 0);
            *blank = still.count() as u8;
        }
        let stacks = draft.blank_columns[..height].iter().filter(|&&blank| usize::from(blank) == width);
        draft.blank_stacks = stacks.count() as u8;
        self.drafts.push(draft);
    }
}
