//! The fillings of each cage in a position, listed on first use.

use std::sync::OnceLock;

use coverset_engine::ConstraintId;
use coverset_engine::fillings::Listing;

use crate::technique::*;

/// A person does not weigh up the fillings of more open cells than this.
const MOST_OPEN_CELLS: usize = 5;

/// For every sum and scan with two open cells or a few more.
pub(crate) struct Listings {
    each: Vec<(ConstraintId, OnceLock<Option<Listing>>)>,
    /// Per open cell, the places in `each` of those that it lies in.
    through: Vec<Vec<usize>>,
}

impl Listings {
    pub fn of<'a>(view: &'a View) -> Result<&'a Self, Interrupted> {
        let position = view.position;
        view.derived(|| {
            let mut listings =
                Self { each: Vec::new(), through: vec![Vec::new(); position.board().variable_count()] };
            for (id, constraint) in position.constraints() {
                let open = constraint.cells.iter().filter(|&&cell| position.is_open(cell));
                // Words make no combination that a person would list, nor do digits of different tables.
                let board = position.board();
                let has_addends = open.clone().all(|&cell| board.is_addend(cell));
                if !constraint.is_pair()
                    && has_addends
                    && (2..=MOST_OPEN_CELLS).contains(&open.clone().count())
                {
                    open.for_each(|cell| listings.through[cell.index()].push(listings.each.len()));
                    listings.each.push((id, OnceLock::new()));
                }
            }
            Ok(listings)
        })
    }

    fn get(&self, position: &Position, index: usize) -> Option<(ConstraintId, &Listing)> {
        let (id, listing) = &self.each[index];
        Some((*id, listing.get_or_init(|| Listing::new(position, position.constraint(*id))).as_ref()?))
    }

    pub fn all<'a>(&'a self, position: &Position) -> impl Iterator<Item = (ConstraintId, &'a Listing)> {
        (0..self.each.len()).filter_map(|index| self.get(position, index))
    }

    /// Those with an open cell among `cells`.
    pub fn meeting<'a>(
        &'a self,
        position: &Position,
        cells: &[Cell],
    ) -> impl Iterator<Item = (ConstraintId, &'a Listing)> {
        let indices = cells.iter().flat_map(|cell| &self.through[cell.index()]).sorted_unstable().dedup();
        indices.filter_map(|&index| self.get(position, index))
    }
}
