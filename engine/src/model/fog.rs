//! Fog: it hides givens and clues until right digits light them. It is no constraint, and changes no count.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::{Cell, Clue, Condition, Constraint, ConstraintId, House, Layout, Scan, Words};
use crate::Board;

/// Where a player starts, and what lights more.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fog {
    /// The cells that can be seen at the start.
    pub lit: Vec<Cell>,
    /// If there are any, only these light cells. Otherwise a digit lights the 3x3 cells round it.
    pub reveals: Vec<Reveal>,
}

/// Cells that are lit once some others have their digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reveal {
    /// The cells that must have their digits.
    pub when: Vec<Cell>,
    /// The cells that are then lit.
    pub lights: Vec<Cell>,
}

impl Layout {
    /// Its fog, if it has any.
    pub fn fog(&self) -> Option<&Fog> {
        self.parts.fog.as_deref()
    }

    /// What a player knows of it while these drawn cells are `lit`. Every house and constraint keeps its id: one
    /// that is hidden demands nothing.
    pub(crate) fn seen_in(&self, lit: &[bool]) -> Self {
        let (board, mut parts) = (self.board(), self.parts.clone());
        let are_lit = |cells: &[Cell]| {
            cells.iter().filter_map(|&cell| board.ground(cell)).all(|cell| lit[cell.index()])
        };
        let is_sign = |one: &Constraint| {
            one.lesser_cell(board).is_some() && board.distance(one.cells[0], one.cells[1]) == 1
        };
        let mut is_seen =
            self.constraints().iter().map(|one| !is_sign(one) || are_lit(&one.cells)).collect_vec();
        let is_lit = |clue: &Clue| {
            let is_drawn = clue.is_absence
                || !clue.options.is_empty()
                || clue.is_placed && !["outside", "none"].contains(&&*clue.style);
            !is_drawn || are_lit(clue.drawn_cells())
        };
        parts.clues.clear();
        for clue in self.clues() {
            let is_whole = is_lit(clue);
            ids(&clue.constraints).for_each(|id| is_seen[id] = is_whole);
            match is_whole {
                true => parts.clues.push(clue.clone()),
                false => parts.clues.extend(self.lit_stretches(clue, lit, &mut is_seen)),
            }
        }
        for cage in parts.cages.extract_if(.., |cage| !are_lit(&cage.cells)) {
            cage.constraint.into_iter().for_each(|id| is_seen[id.index()] = false);
        }
        for (id, house) in self.houses() {
            let is_hidden = self
                .clue_of_house(id)
                .map_or(house.kind == House::CAGE && !are_lit(&house.cells), |clue| !is_lit(clue));
            if is_hidden {
                let (name, kind, cells) = (house.name.clone(), House::CAGE.to_owned(), vec![Cell(0)]);
                parts.houses[id.index()] = Arc::new(House { name, kind, cells });
            }
        }
        let free = free_condition(board);
        for (constraint, _) in parts.constraints.iter_mut().zip(is_seen).filter(|(_, is_seen)| !is_seen) {
            (constraint.cells, constraint.condition) = (vec![Cell(0)], free.clone());
        }
        parts.build()
    }

    /// The lit stretches of a line whose rule holds for any stretch, each as a clue. Their pairs are marked as seen.
    /// Which way a line runs shows only at its start.
    fn lit_stretches(&self, clue: &Clue, lit: &[bool], is_seen: &mut [bool]) -> Vec<Clue> {
        let is_dark = |&cell: &Cell| self.board().ground(cell).is_none_or(|cell| !lit[cell.index()]);
        let as_clue = |(number, stretch): (usize, &[Cell])| {
            let is_on_it = |&id: &usize| {
                let Constraint { cells, condition, .. } = &self.constraints()[id];
                let is_told = condition.is_symmetric_pair() || number == 0 && cells.len() == 2;
                is_told && cells.iter().all(|cell| stretch.contains(cell))
            };
            let own = ids(&clue.constraints).filter(is_on_it).collect_vec();
            own.iter().for_each(|&id| is_seen[id] = true);
            let constraints = ConstraintId(*own.first()? as u32)..ConstraintId(*own.last()? as u32 + 1);
            let title = format!("{} through {}", clue.label, self.board().holder_name(stretch[0]));
            let (words, start) = (Words { name: title.clone(), ..clue.words.clone() }, clue.start.clone());
            let start = if number == 0 { start } else { Some("none".to_owned()) };
            Some(Clue { title, words, start, cells: stretch.to_vec(), constraints, ..clue.clone() })
        };
        let is_line = clue.holds_in_part && clue.breaks.is_empty();
        let cells = if clue.cells.iter().all_unique() {
            &clue.cells[..]
        } else {
            &clue.cells[..clue.cells.len() - 1]
        };
        let stretches = cells.split(is_dark).enumerate().filter(|_| is_line && cells.iter().all_unique());
        stretches.filter_map(as_clue).collect()
    }
}

fn ids(range: &Range<ConstraintId>) -> Range<usize> {
    range.start.index()..range.end.index()
}

fn free_condition(board: &Board) -> Condition {
    let scan = Scan::new(board, 1, (), |_, (), _| Some(()), |()| true).expect("it has one state");
    Condition::Scan(Arc::new(scan))
}
