//! Assembling a layout from its constraints.

use std::sync::Arc;

use itertools::Itertools;

use super::words::Caption;
use super::{
    Board, Cage, CageClue, Cell, Clue, Condition, Constraint, ConstraintId, House, HouseId, Layout,
    LayoutError, PairTable, Words,
};

/// A layout under construction. Names are the caller's, who keeps them distinct.
#[derive(Clone, Debug)]
pub struct LayoutBuilder {
    pub(super) board: Arc<Board>,
    /// Puzzles of one variant share most of them.
    pub(super) houses: Vec<Arc<House>>,
    pub(super) constraints: Vec<Constraint>,
    pub(super) cages: Vec<Cage>,
    pub(super) clues: Vec<Clue>,
    pub(super) captions: Vec<Caption>,
    pub(super) fog: Option<Arc<super::Fog>>,
    pub(super) ornaments: Vec<Clue>,
}

impl LayoutBuilder {
    /// A board without constraints.
    pub fn new(board: Board) -> Self {
        Self {
            board: Arc::new(board),
            houses: Vec::new(),
            constraints: Vec::new(),
            cages: Vec::new(),
            clues: Vec::new(),
            captions: Vec::new(),
            fog: None,
            ornaments: Vec::new(),
        }
    }

    /// The cells and digits.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The houses so far.
    pub fn houses(&self) -> impl Iterator<Item = &House> + Clone {
        self.houses.iter().map(Arc::as_ref)
    }

    /// The cages so far.
    pub fn cages(&self) -> &[Cage] {
        &self.cages
    }

    /// The clues so far.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The clues so far, to be renamed.
    pub fn clues_mut(&mut self) -> &mut [Clue] {
        &mut self.clues
    }

    /// The id that the next constraint will get.
    pub fn next_constraint_id(&self) -> ConstraintId {
        ConstraintId(self.constraints.len() as u32)
    }

    /// Records that the latest constraints are one clue.
    pub fn clue(&mut self, clue: Clue) {
        self.clues.push(clue);
    }

    /// Adds a drawing that is no clue.
    pub fn ornament(&mut self, drawing: Clue) {
        self.ornaments.push(drawing);
    }

    /// Covers the grid with fog.
    pub fn fog(&mut self, fog: super::Fog) {
        self.fog = Some(Arc::new(fog));
    }

    /// Gives `words` to the constraints from `first` to the latest, which belong to no clue.
    pub fn caption(&mut self, first: ConstraintId, words: Words) {
        let constraints = first..self.next_constraint_id();
        self.captions.extend((!constraints.is_empty()).then_some(Caption { constraints, words }));
    }

    /// The words of all captions and clues so far, to be renamed.
    pub fn words_mut(&mut self) -> impl Iterator<Item = &mut Words> {
        let captions = self.captions.iter_mut().map(|caption| &mut caption.words);
        captions.chain(self.clues.iter_mut().map(|clue| &mut clue.words))
    }

    /// Adds a house. If an earlier one has the same cells, that one stands for both.
    pub fn house(&mut self, name: &str, kind: &str, mut cells: Vec<Cell>) -> Result<HouseId, LayoutError> {
        cells.sort_unstable();
        self.check_cells(&cells)?;
        if let Some(&odd) = cells.iter().find(|&&cell| !self.board.takes_only(cell, self.board.digits())) {
            return Err(LayoutError::NotOfTheGrid(self.board.cell_name(odd)));
        }
        if cells.len() > self.board.size() {
            return Err(LayoutError::HouseTooLarge { cells: cells.len(), digits: self.board.size() });
        }
        let index = self
            .houses
            .iter()
            .position(|house| house.cells[0] == cells[0] && house.cells == cells)
            .unwrap_or_else(|| {
                self.houses.push(Arc::new(House { name: name.to_owned(), kind: kind.to_owned(), cells }));
                self.houses.len() - 1
            });
        Ok(HouseId(index as u32))
    }

    /// Adds a pair that is known by its cells.
    pub fn pair(&mut self, cells: [Cell; 2], table: Arc<PairTable>) -> Result<ConstraintId, LayoutError> {
        let name = format!("{}~{}", self.board.cell_name(cells[0]), self.board.cell_name(cells[1]));
        self.constraint(Constraint { name, cells: cells.to_vec(), condition: Condition::Pair(table) })
    }

    /// Adds a constraint.
    pub fn constraint(&mut self, constraint: Constraint) -> Result<ConstraintId, LayoutError> {
        self.check_cells(&constraint.cells)?;
        if let Condition::Sum(sum) = &constraint.condition {
            if !sum.is_within_limits() {
                return Err(LayoutError::SumTooLarge);
            }
            if let Some(&cell) = constraint.cells.iter().find(|&&cell| !self.board.is_addend(cell)) {
                return Err(LayoutError::NotANumber(self.board.cell_name(cell)));
            }
        }
        let expected = constraint.condition.length();
        if constraint.cells.len() != expected {
            return Err(LayoutError::WrongLength { expected, found: constraint.cells.len() });
        }
        self.constraints.push(constraint);
        Ok(ConstraintId(self.constraints.len() as u32 - 1))
    }

    /// Adds a cage: a house if it is `distinct`, and a constraint if it has a clue.
    pub fn cage(
        &mut self,
        name: &str,
        mut cells: Vec<Cell>,
        clue: Option<CageClue>,
        distinct: bool,
    ) -> Result<(), LayoutError> {
        cells.sort_unstable();
        self.check_cells(&cells)?;
        let condition = clue.map(|clue| clue.condition(&self.board, cells.len())).transpose()?;
        let house = (distinct && cells.len() > 1)
            .then(|| self.house(name, House::CAGE, cells.clone()))
            .transpose()?;
        let constraint = condition
            .map(|condition| {
                self.constraint(Constraint { name: name.to_owned(), cells: cells.clone(), condition })
            })
            .transpose()?;
        self.cages.push(Cage { name: name.to_owned(), cells, clue, label: None, house, constraint });
        Ok(())
    }

    /// Gives the latest cage, which has no clue, one that reads other variables too.
    pub fn label_cage(
        &mut self,
        label: String,
        cells: Vec<Cell>,
        condition: Condition,
    ) -> Result<(), LayoutError> {
        let name = self.cages.last().ok_or(LayoutError::NoCells)?.name.clone();
        let (id, last) = (self.constraint(Constraint { name, cells, condition })?, self.cages.len() - 1);
        (self.cages[last].label, self.cages[last].constraint) = (Some(label), Some(id));
        Ok(())
    }

    /// The finished layout.
    pub fn build(self) -> Layout {
        Layout::index(self)
    }

    fn check_cells(&self, cells: &[Cell]) -> Result<(), LayoutError> {
        if cells.is_empty() {
            return Err(LayoutError::NoCells);
        }
        if cells.is_sorted_by(|a, b| a < b) {
            return Ok(());
        }
        cells
            .iter()
            .duplicates()
            .next()
            .map_or(Ok(()), |&cell| Err(LayoutError::RepeatedCell(self.board.cell_name(cell))))
    }
}
