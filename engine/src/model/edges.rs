//! Variables on edges: for two cells, whether a path joins them, or whether they lie in one region.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::variables::Extra;
use super::{Board, Cell, Domain, LayoutError, Role};
use crate::{Digit, DigitSet};

/// A variable of two values for each of some pairs of drawn cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edges {
    /// Its name: `region`, as in `r1c1-r1c2.region`.
    pub name: String,
    /// The digit of a pair that is not joined. It is worth 0.
    pub parted: Digit,
    /// The digit of a pair that is joined. It is worth 1.
    pub joined: Digit,
    /// The pairs in order, each with its cells in order.
    pub pairs: Vec<[Cell; 2]>,
    pub(super) table: usize,
    pub(super) first: usize,
}

impl Edges {
    /// The name of the edges that cut the grid into regions.
    pub const REGION: &str = "region";

    /// The variable of two cells, if they have one.
    pub fn between(&self, a: Cell, b: Cell) -> Option<Cell> {
        self.pairs.binary_search(&[a.min(b), a.max(b)]).ok().map(|place| Cell::new(self.first + place))
    }

    /// Its variables, each with its pair.
    pub fn variables(&self) -> impl Iterator<Item = (Cell, [Cell; 2])> + Clone {
        (self.first..).map(Cell::new).zip(self.pairs.iter().copied())
    }

    /// Both its digits.
    pub fn digits(&self) -> DigitSet {
        DigitSet::from_iter([self.parted, self.joined])
    }

    /// The pairs that are known to be joined. `digit` gives the digit of each variable that has one.
    pub fn joined_pairs(&self, digit: impl Fn(Cell) -> Option<Digit>) -> Vec<[Cell; 2]> {
        self.variables().filter(|&(edge, _)| digit(edge) == Some(self.joined)).map(|(_, pair)| pair).collect()
    }

    /// Per drawn cell, the number of its region if that is whole. They count from 1, in the order of their first cells.
    pub fn region_numbers(&self, board: &Board, digit: impl Fn(Cell) -> Option<Digit>) -> Vec<Option<usize>> {
        let mut parts = UnionFind::new(board.cell_count());
        self.joined_pairs(digit).into_iter().for_each(|[a, b]| _ = parts.union(a.index(), b.index()));
        let labels = parts.into_labeling();
        let sizes = labels.iter().counts();
        let whole = labels.iter().filter(|label| sizes[label] == board.size()).unique().collect_vec();
        labels.iter().map(|label| Some(whole.iter().position(|&one| one == label)? + 1)).collect()
    }

    /// The cells of a path in order, once all its steps are known. A loop ends on its first cell.
    pub fn route(&self, digit: impl Fn(Cell) -> Option<Digit>) -> Option<Vec<Cell>> {
        self.variables().try_for_each(|(edge, _)| digit(edge).map(drop))?;
        let mut steps = self.joined_pairs(digit);
        let visits = steps.iter().flatten().counts();
        let mut route = vec![**visits.keys().min_by_key(|&&cell| (visits[cell], cell))?];
        while let here = route[route.len() - 1]
            && let Some(next) = steps.iter().position(|step| step.contains(&here))
        {
            route.extend(steps.remove(next).into_iter().filter(|&cell| cell != here));
        }
        Some(route)
    }
}

impl Board {
    /// Adds variables for `pairs`. The `words` say of two cells that they are parted, and that they are joined.
    pub fn add_edges(
        &mut self,
        name: &str,
        words: [String; 2],
        mut pairs: Vec<[Cell; 2]>,
    ) -> Result<(), LayoutError> {
        pairs.iter_mut().for_each(|pair| pair.sort_unstable());
        pairs.sort_unstable();
        pairs.dedup();
        let (table, digits) =
            self.make_room(pairs.len(), &Domain::Words(words.into_iter().zip(0..).collect()))?;
        let parted = digits.first().expect("there are two words");
        let (joined, first) = (Digit(parted.0 + 1), self.variable_count());
        self.extras.extend(std::iter::repeat_n(Extra::Edge(self.edges.len()), pairs.len()));
        self.edges.push(Edges { name: name.to_owned(), parted, joined, pairs, table, first });
        Ok(())
    }

    /// Every family of edge variables.
    pub fn all_edges(&self) -> &[Edges] {
        &self.edges
    }

    /// The steps of each loop and path.
    pub fn paths(&self) -> impl Iterator<Item = &Edges> {
        self.edges.iter().filter(|edges| edges.name != Edges::REGION)
    }

    /// The family of this name, in any letter case.
    pub fn edges(&self, name: &str) -> Option<&Edges> {
        self.edges.iter().find(|edges| edges.name.eq_ignore_ascii_case(name))
    }

    /// The two cells of a variable that lies on an edge.
    pub fn ends(&self, variable: Cell) -> Option<[Cell; 2]> {
        if let Role::Edge(_, ends) = self.role(variable) { Some(ends) } else { None }
    }

    /// Every two cells that share a side.
    pub fn adjacent_pairs(&self) -> impl Iterator<Item = [Cell; 2]> {
        self.cells().flat_map(|a| self.adjacent(a).filter(move |&b| b > a).map(move |b| [a, b]))
    }

    /// The least number of steps up, down, left or right between two drawn cells.
    pub fn distance(&self, a: Cell, b: Cell) -> usize {
        let [a, b] = [a, b].map(|cell| self.spot(cell));
        a.row.abs_diff(b.row) + a.column.abs_diff(b.column)
    }
}
