//! Connections: the cells that hold certain digits hang together by their edges.

use crate::model::{Edges, Layer};
use crate::{Board, Cell, Digit, DigitSet};

/// The demand that those of a constraint's cells which hold one of `digits` form at most one region.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Connection {
    /// The digits that make a cell a member.
    pub digits: DigitSet,
    /// Per cell, the places in the constraint of the cells that share an edge with it.
    neighbours: Vec<Vec<usize>>,
}

/// A depth-first walk over the cells that may be members, which finds those that every path needs.
struct Walk<'a> {
    connection: &'a Connection,
    kept: &'a mut [DigitSet],
    /// Per cell, when it was reached, from 1.
    order: Vec<u32>,
    clock: u32,
}

impl Connection {
    /// The connection of `digits` over `cells`: drawn ones, or those of one layer.
    pub fn new(board: &Board, cells: &[Cell], digits: DigitSet) -> Self {
        let mut places = vec![None; board.cell_count()];
        for (place, &cell) in cells.iter().enumerate() {
            board.ground(cell).into_iter().for_each(|ground| places[ground.index()] = Some(place));
        }
        let beside = |&cell: &Cell| {
            let adjacent = board.ground(cell).into_iter().flat_map(|ground| board.adjacent(ground));
            adjacent.filter_map(|other| places[other.index()]).collect()
        };
        Self { digits, neighbours: cells.iter().map(beside).collect() }
    }

    /// The same, where the cells at the `places` all count as neighbours of each other.
    pub fn joining(mut self, places: &[usize]) -> Self {
        for &place in places {
            let own = &mut self.neighbours[place];
            own.extend(places.iter().filter(|&&other| other != place));
            own.sort_unstable();
            own.dedup();
        }
        self
    }

    /// The connection of a path: of the cells that have the digit `on` in `layer`, through the `edges` that join
    /// them. Also gives its variables.
    pub fn of_path(board: &Board, layer: &Layer, on: Digit, edges: &Edges) -> (Vec<Cell>, Self) {
        let mut cells: Vec<Cell> = board.cells().map(|cell| layer.at(cell)).collect();
        let mut neighbours = vec![Vec::new(); cells.len()];
        for (edge, ends) in edges.variables() {
            ends.iter().for_each(|end| neighbours[end.index()].push(cells.len()));
            neighbours.push(ends.map(Cell::index).into());
            cells.push(edge);
        }
        (cells, Self { digits: DigitSet::from_iter([on, edges.joined]), neighbours })
    }

    /// The number of cells that it is over.
    pub fn length(&self) -> usize {
        self.neighbours.len()
    }

    /// The places of the cells that share an edge with the cell at `place`.
    pub fn neighbours(&self, place: usize) -> &[usize] {
        &self.neighbours[place]
    }

    /// Whether a cell with these candidates may be a member.
    pub fn admits(&self, candidates: DigitSet) -> bool {
        !(candidates & self.digits).is_empty()
    }

    /// Whether it must be one.
    pub fn claims(&self, candidates: DigitSet) -> bool {
        (candidates - self.digits).is_empty()
    }

    pub(super) fn holds(&self, digits: &[Digit]) -> bool {
        let digits: Vec<DigitSet> = digits.iter().map(|&digit| DigitSet::of(digit)).collect();
        self.support(&digits) == digits
    }

    /// Per cell, the digits left once cells that are cut off from a sure member are none, and cells on
    /// every path between two sure members are one. All are empty if two sure members are cut apart.
    pub fn support(&self, digits: &[DigitSet]) -> Vec<DigitSet> {
        let mut kept = digits.to_vec();
        let Some(root) = digits.iter().position(|&digits| self.claims(digits)) else { return kept };
        let mut walk = Walk { connection: self, kept: &mut kept, order: vec![0; digits.len()], clock: 0 };
        walk.visit(root);
        let order = walk.order;
        kept.iter_mut()
            .zip(order)
            .filter(|(_, order)| *order == 0)
            .for_each(|(kept, _)| *kept -= self.digits);
        if kept.contains(&DigitSet::EMPTY) {
            kept.fill(DigitSet::EMPTY);
        }
        kept
    }
}

impl Walk<'_> {
    /// The earliest cell that the subtree of `place` touches, and whether it has a sure member.
    fn visit(&mut self, place: usize) -> (u32, bool) {
        self.clock += 1;
        self.order[place] = self.clock;
        let connection = self.connection;
        let (mut earliest, mut has_member) = (self.clock, connection.claims(self.kept[place]));
        for &next in connection.neighbours(place) {
            if self.order[next] != 0 {
                earliest = earliest.min(self.order[next]);
            } else if connection.admits(self.kept[next]) {
                let (touched, holds_member) = self.visit(next);
                if holds_member && touched >= self.order[place] {
                    self.kept[place] &= connection.digits;
                }
                (earliest, has_member) = (earliest.min(touched), has_member || holds_member);
            }
        }
        (earliest, has_member)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Digit;

    /// `#` is a member, `-` is none, and `.` is open.
    fn settled(rows: [&str; 3]) -> String {
        let board = Board::rectangle(2, 3, 3).unwrap();
        let connection = Connection::new(&board, &board.cells().collect::<Vec<_>>(), DigitSet::of(Digit(0)));
        let digits: Vec<_> =
            rows.concat().chars().map(|sign| DigitSet("!#-.".find(sign).unwrap() as u32)).collect();
        connection.support(&digits).iter().map(|kept| char::from(b"!#-."[kept.0 as usize])).collect()
    }

    #[test]
    fn bridges_join_and_pockets_drop_out() {
        assert_eq!(settled(["#-.", ".--", "..#"]), "#--#--###");
        assert_eq!(settled(["#..", ".-.", "..#"]), "#...-...#");
        assert_eq!(settled(["#-.", "--.", "..#"]), "!!!!!!!!!");
        assert_eq!(settled([".-.", "--.", "..."]), ".-.--....");
    }
}
