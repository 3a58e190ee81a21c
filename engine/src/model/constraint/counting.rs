//! Scans that count one digit, tightened by what houses say of that digit.

use itertools::Itertools;

use super::Scan;
use crate::model::House;
use crate::{Board, Cell, Digit};

impl Scan {
    /// For a minimised scan over drawn cells that only counts one digit, in any order: that digit.
    fn counted_digit(&self, board: &Board) -> Option<Digit> {
        let states = |index| (0..self.state_count(index)).map(move |state| (index, state));
        let all_states = || (0..self.length()).flat_map(states);
        let are_alike = |a, b| {
            all_states().all(|(index, state)| self.next(index, state, a) == self.next(index, state, b))
        };
        let is_apart = |&digit: &Digit| {
            board.digits().without(digit).iter().tuple_windows().all(|(a, b)| are_alike(a, b))
        };
        let digit = board.digits().iter().find(is_apart)?;
        let other = board.digits().without(digit).first()?;
        let after = |(index, state), a, b| self.next(index + 1, self.next(index, state, a)?, b);
        let mut earlier = all_states().filter(|&(index, _)| index + 1 < self.length());
        earlier.all(|from| after(from, digit, other) == after(from, other, digit)).then_some(digit)
    }

    /// If it counts one digit over more cells than a house has: the same count read row by row, column by column
    /// and box by box. Each reading knows that a house has the digit at most once, and a full one exactly once.
    pub fn counted_by_houses<'a>(
        &self,
        board: &Board,
        houses: impl Iterator<Item = &'a House> + Clone,
        cells: &[Cell],
    ) -> Vec<(Vec<Cell>, Scan)> {
        let is_wide = cells.len() > board.size()
            && cells.iter().all_unique()
            && cells.iter().all(|&cell| board.is_drawn(cell));
        let Some(counted) = is_wide.then(|| self.counted_digit(board)).flatten() else { return Vec::new() };
        let reading = |kind: &str| {
            let meets =
                |house: &&House| house.kind == kind && house.cells.iter().any(|cell| cells.contains(cell));
            let places = houses
                .clone()
                .filter(meets)
                .flat_map(|house| house.cells.iter().map(move |&cell| (cell, house)));
            let places = places.collect_vec();
            let order = places.iter().map(|&(cell, _)| cell).collect_vec();
            if !order.iter().all_unique() || !cells.iter().all(|cell| order.contains(cell)) {
                return None;
            }
            // The state is how many of the count's cells are read, the scan's own, and whether the house has the digit.
            let step = |index: usize, &(read, state, had_it): &(usize, usize, bool), digit| {
                let ((cell, house), has_it) = (places[index], had_it || digit == counted);
                let is_last = house.cells.last() == Some(&cell);
                if had_it && digit == counted || is_last && !has_it && house.cells.len() == board.size() {
                    return None;
                }
                let (read, state) = if cells.contains(&cell) {
                    (read + 1, self.next(read, state, digit)?)
                } else {
                    (read, state)
                };
                Some((read, state, has_it && !is_last))
            };
            let scan = Scan::over(board, &board.domains(&order), (0, 0, false), step, |_| true).ok()?;
            Some((order, scan.minimised()))
        };
        [House::ROW, House::COLUMN, House::BOX].into_iter().filter_map(reading).collect()
    }
}
