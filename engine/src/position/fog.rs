//! A position in fog: it has only the givens and clues that are lit, and gains the others as digits light them.

use std::sync::Arc;

use itertools::Itertools;

use super::{Entry, Fact, Position};
use crate::{Candidate, Cell, Layout, Outcome, Setup};

/// All that the fog may hide. No rule can get at it.
#[derive(Clone, Debug)]
pub(super) struct Veil {
    whole: Arc<Layout>,
    givens: Arc<[Candidate]>,
    /// Per drawn cell, whether it is lit.
    lit: Vec<bool>,
}

impl Setup {
    /// The position that a player sees. It is [`Setup::position`] unless there is fog.
    pub fn seen_position(&self) -> Position {
        let Some(fog) = self.layout.fog() else { return self.position() };
        let lit = self.layout.board().cells().map(|cell| fog.lit.contains(&cell)).collect_vec();
        let mut position = Position::new(Arc::new(self.layout.seen_in(&lit)));
        position.veil =
            Some(Arc::new(Veil { whole: Arc::clone(&self.layout), givens: self.givens[..].into(), lit }));
        position.enter_lit_givens();
        self.placed.iter().for_each(|&placed| position.place(placed));
        self.eliminated.iter().for_each(|&removed| position.eliminate(removed));
        position.lift_fog();
        position
    }
}

impl Position {
    /// The drawn cells that fog hides.
    pub fn fogged_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.veil.iter().flat_map(|veil| veil.lit.iter().positions(|is_lit| !is_lit).map(Cell::new))
    }

    /// Whether fog hides any cell.
    pub fn is_fogged(&self) -> bool {
        self.fogged_cells().next().is_some()
    }

    /// The cells that `outcome` would light.
    pub fn lit_by(&self, outcome: &Outcome) -> Vec<Cell> {
        if !self.is_fogged() {
            return Vec::new();
        }
        let mut next = self.clone();
        outcome.apply(&mut next);
        self.fogged_cells().filter(|cell| !next.fogged_cells().contains(cell)).collect()
    }

    /// Lights what the digits so far light, which are taken to be right.
    #[inline]
    pub fn lift_fog(&mut self) {
        while let Some(lit) = self.veil.as_deref().and_then(|veil| self.more_light(veil)) {
            self.light(lit);
        }
    }

    /// Lights every cell.
    pub fn clear_fog(&mut self) {
        if self.is_fogged() {
            self.light(vec![true; self.board().cell_count()]);
        }
    }

    /// The cells that are lit now, if those are more than before. A full grid has no fog.
    fn more_light(&self, veil: &Veil) -> Option<Vec<bool>> {
        let (board, fog, mut lit) = (self.board(), veil.whole.fog()?, veil.lit.clone());
        let has_digits = |cells: &[Cell]| cells.iter().all(|&cell| !self.is_open(cell));
        let revealed =
            fog.reveals.iter().filter(|reveal| has_digits(&reveal.when)).flat_map(|reveal| &reveal.lights);
        revealed.for_each(|cell| lit[cell.index()] = true);
        for cell in board.cells().filter(|&cell| fog.reveals.is_empty() && !self.is_open(cell)) {
            // A digit in the cell of a given lights only that cell.
            let far = isize::from(veil.givens.iter().all(|given| given.cell != cell));
            let around =
                (-far..=far).cartesian_product(-far..=far).filter_map(|steps| board.step(cell, steps.into()));
            around.for_each(|cell| lit[cell.index()] = true);
        }
        if board.cells().all(|cell| !self.is_open(cell)) {
            lit.fill(true);
        }
        (lit != veil.lit).then_some(lit)
    }

    fn light(&mut self, lit: Vec<bool>) {
        let Some(veil) = self.veil.as_mut().map(Arc::make_mut) else { return };
        self.declared = Arc::new(veil.whole.seen_in(&lit));
        veil.lit = lit;
        self.extended = None;
        for fact in &self.facts {
            if let Fact::House(house) = fact {
                self.extended = Some(Arc::new(self.layout().with_house(house.clone())));
            }
        }
        // A cage that has come into view makes its cells see each other.
        let entered =
            self.board().variables().filter_map(|cell| Some(cell.with(self.digit(cell)?))).collect_vec();
        entered.into_iter().for_each(|one| self.place(one));
        self.enter_lit_givens();
    }

    fn enter_lit_givens(&mut self) {
        let Some(veil) = self.veil.clone() else { return };
        for &given in veil.givens.iter() {
            let is_lit = self.board().ground(given.cell).is_none_or(|cell| veil.lit[cell.index()]);
            if is_lit && self.entries[given.cell.index()] == Entry::Open {
                self.give(given);
            }
        }
    }
}
