//! The count behind this family's proofs: cells that each need a digit, against cliques that each
//! give their digit once at most.

use coverset_engine::Digit;

use crate::technique::*;

/// Those of `among` that see all of `cells`.
#[inline]
pub(super) fn seeing<const W: usize>(
    position: &Position,
    cells: CellSet<W>,
    among: CellSet<W>,
) -> CellSet<W> {
    cells.iter().fold(among, |seeing, cell| seeing & position.layout().peer_set(cell))
}

/// The candidates of one digit in some cells.
pub(super) fn candidates<const W: usize>(digit: Digit, cells: CellSet<W>) -> impl Iterator<Item = Candidate> {
    cells.iter().map(move |cell| cell.with(digit))
}

/// Cells and the cliques that cover their candidates. Where sets overlap, a cell is listed once for
/// each, and so is covered once for each.
#[derive(Default)]
pub(super) struct Cover<const W: usize> {
    pub cells: Vec<Cell>,
    /// A digit in cells that see each other.
    pub cliques: Vec<(Digit, CellSet<W>)>,
}

impl<const W: usize> Cover<W> {
    /// Adds cells that see each other, with a clique in them for each of `digits`.
    pub fn add_set(&mut self, places: &[CellSet<W>], cells: &[Cell], digits: DigitSet) {
        self.cells.extend(cells);
        self.add_cliques(places, cells.iter().copied().collect(), digits);
    }

    /// Adds a clique in `cells` for each of `digits`.
    pub fn add_cliques(&mut self, places: &[CellSet<W>], cells: CellSet<W>, digits: DigitSet) {
        self.cliques.extend(digits.iter().map(|digit| (digit, cells & places[digit.index()])));
    }

    /// What follows when there are as many cliques as cells, so that each must hold its digit.
    pub fn locked_outcome(&self, position: &Position, places: &[CellSet<W>]) -> Outcome {
        let victims = |&(digit, cells): &(Digit, CellSet<W>)| {
            candidates(digit, seeing(position, cells, places[digit.index()]))
        };
        Outcome::eliminating(self.cliques.iter().flat_map(victims))
    }

    /// The count. A clique is cited as a house only if that covers no more of the cells: a victim that
    /// strikes the whole clique must leave the link empty.
    pub fn proof(&self, position: &Position) -> Proof {
        let layout = position.layout();
        let link = |&(digit, clique): &(Digit, CellSet<W>)| {
            let others =
                self.cells.iter().filter(|&&cell| !clique.contains(cell) && position.has(cell.with(digit)));
            let cells = clique.iter().collect_vec();
            let mut houses = layout.houses_containing(&cells);
            let house = houses.find(|&house| !others.clone().any(|&cell| layout.house(house).contains(cell)));
            house.map_or_else(|| Set::listed(candidates(digit, clique)), |house| Set::House(house, digit))
        };
        Proof::Count {
            truths: self.cells.iter().copied().map(Set::Cell).collect(),
            links: self.cliques.iter().map(link).collect(),
        }
    }
}
