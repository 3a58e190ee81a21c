//! Clues: the constraints that one drawn mark compiled to, so that they can be called by its name.

use std::ops::Range;

use super::{Cell, ConstraintId, HouseId, Layout, Words};

/// One clue of a kind that a variant declares, such as a thermometer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clue {
    /// The name of its kind.
    pub kind: String,
    /// Its kind in words, with the numbers that were given: `sandwich 12`.
    pub label: String,
    /// What errors, notation and requests call it: `thermometer at r1c1`. It may be a formula.
    pub title: String,
    /// How sentences speak of it.
    pub words: Words,
    /// How it is drawn.
    pub style: String,
    /// Its colour as `#rrggbb`, if its kind chooses one.
    pub colour: Option<String>,
    /// The mark on its first cell, if its kind chooses one.
    pub start: Option<String>,
    /// Its cells as placed. A cell may come twice.
    pub cells: Vec<Cell>,
    /// The numbers that were given with it. One from a list comes as often as it is listed, and one
    /// that is unknown comes as its formula.
    pub numbers: Vec<String>,
    /// The value of each parameter of its kind, in words.
    pub arguments: Vec<String>,
    /// For each break between its segments, how many cells come before it.
    pub breaks: Vec<usize>,
    /// If it is a choice, the clues of all its options. They have no constraints of their own.
    pub options: Vec<Clue>,
    /// Whether the setter placed it on its cells as a clue of some kind, so that players must be shown it.
    pub is_placed: bool,
    /// Whether it is one of many that a rule of the whole grid comes to, and so is not drawn.
    pub is_everywhere: bool,
    /// Whether it stands for the absence of such a clue, where all are shown.
    pub is_absence: bool,
    /// Whether only its first cell is marked, although it reads the others too.
    pub is_drawn_on_first: bool,
    /// Whether its other cells go without saying, as its kind gives them to any such first cell.
    pub is_implied: bool,
    /// Whether its rule holds for any stretch of it, so that a stretch that fog has left can be used.
    pub holds_in_part: bool,
    /// The ids of its pairs, sums and scans.
    pub constraints: Range<ConstraintId>,
}

impl Clue {
    /// The cells that its drawing covers.
    pub fn drawn_cells(&self) -> &[Cell] {
        if self.is_drawn_on_first { &self.cells[..1] } else { &self.cells }
    }
}

impl Layout {
    /// The clues, in the order of their constraints.
    pub fn clues(&self) -> &[Clue] {
        &self.parts.clues
    }

    /// The clues that players must be shown, those inside choices included.
    pub fn placed_clues(&self) -> Vec<&Clue> {
        fn within(clues: &[Clue]) -> Vec<&Clue> {
            clues
                .iter()
                .flat_map(|clue| if clue.is_placed { vec![clue] } else { within(&clue.options) })
                .collect()
        }
        within(self.clues())
    }

    /// The clue whose digits all differ because of this house, if any.
    pub fn clue_of_house(&self, id: HouseId) -> Option<&Clue> {
        let house = self.house(id);
        self.clues().iter().rev().find(|clue| {
            clue.kind == house.kind
                && clue.cells.iter().all(|&cell| house.contains(cell))
                && house.cells.iter().all(|cell| clue.cells.contains(cell))
        })
    }

    /// The clue that a constraint belongs to, if any.
    pub fn clue_of(&self, id: ConstraintId) -> Option<&Clue> {
        let clues = self.clues();
        clues
            .get(clues.partition_point(|clue| clue.constraints.end <= id))
            .filter(|clue| clue.constraints.contains(&id))
    }
}
