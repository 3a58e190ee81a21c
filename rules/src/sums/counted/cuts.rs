//! Cuts: inequalities on a few cells that every solution meets.

use coverset_engine::{ConstraintId, Digit};
use rustc_hash::FxHashSet;

use crate::clues::pieces::Piece;
use crate::technique::*;

/// All ways to add and subtract a piece's cells are tried while their number times its patterns is no more than this.
const MOST_WORK: usize = 1_500_000;

/// Cells that are each added or subtracted, and come to at least `least`.
#[derive(Clone, PartialEq)]
pub(super) struct Cut {
    pub terms: Vec<(Cell, i64)>,
    pub least: i64,
    /// The constraints whose fillings show it. With none, it holds because the cells all differ.
    pub constraints: Vec<ConstraintId>,
}

impl Cut {
    /// By how much `values` fall short of it.
    pub fn shortfall(&self, values: &[f64]) -> f64 {
        self.least as f64
            - self.terms.iter().map(|&(cell, sign)| sign as f64 * values[cell.index()]).sum::<f64>()
    }

    /// Those of a piece under `score` to which each of their cells adds something.
    pub fn of_piece(position: &Position, piece: &Piece, score: impl Fn(Digit) -> i64) -> Vec<Self> {
        let (cells, places) = (&piece.group.cells, piece.fillings.places(&piece.group.cells));
        let pattern =
            |filling: &[Digit]| places.iter().map(|&place| score(filling[place]) as i32).collect_vec();
        let patterns: FxHashSet<Vec<i32>> = piece.fillings.iter().map(pattern).collect();
        let columns =
            (0..cells.len()).map(|place| patterns.iter().map(|one| one[place]).collect_vec()).collect_vec();
        let least = |signs: &[i32]| {
            let mut totals = vec![0; patterns.len()];
            for (column, &sign) in columns.iter().zip(signs).filter(|one| *one.1 != 0) {
                totals.iter_mut().zip(column).for_each(|(total, score)| *total += sign * score);
            }
            totals.into_iter().min().unwrap_or(0)
        };
        let all = signs(position, piece, patterns.len());
        let known: rustc_hash::FxHashMap<&[i32], i32> =
            all.iter().map(|signs| (&signs[..], least(signs))).collect();
        let alone = columns
            .iter()
            .map(|column| column.iter().copied().minmax().into_option().unwrap_or_default())
            .collect_vec();
        let is_telling = |signs: &&Vec<i32>| {
            signs.iter().filter(|&&sign| sign != 0).count() > 1
                && signs.iter().positions(|&sign| sign != 0).all(|place| {
                    let mut fewer = signs.to_vec();
                    let own =
                        if std::mem::take(&mut fewer[place]) > 0 { alone[place].0 } else { -alone[place].1 };
                    known.get(&fewer[..]).is_none_or(|rest| known[&signs[..]] > rest + own)
                })
        };
        let cut = |signs: &Vec<i32>| Self {
            terms: cells
                .iter()
                .zip(signs)
                .filter(|one| *one.1 != 0)
                .map(|(&cell, &sign)| (cell, sign.into()))
                .collect(),
            least: known[&signs[..]].into(),
            constraints: piece.group.constraints.clone(),
        };
        all.iter().filter(is_telling).map(cut).collect()
    }
}

/// The ways to add, subtract or leave out a piece's cells. If all would be too many: those in which the cells that
/// lie in one house, and those that do not, are each treated alike.
fn signs(position: &Position, piece: &Piece, patterns: usize) -> Vec<Vec<i32>> {
    let (layout, cells) = (position.layout(), &piece.group.cells);
    if cells.len() <= 6 && 3usize.pow(cells.len() as u32) * patterns <= MOST_WORK {
        return cells.iter().map(|_| [0, 1, -1]).multi_cartesian_product().collect();
    }
    let parts = cells.iter().flat_map(|&cell| layout.houses_of(cell)).unique();
    let parts = parts.map(|&id| cells.iter().map(|&cell| layout.house(id).contains(cell)).collect_vec());
    let singles = (0..cells.len()).map(|own| (0..cells.len()).map(|place| place == own).collect_vec());
    let both = [0, 1, -1].into_iter().cartesian_product([0, 1, -1]);
    let each = parts.chain(singles).cartesian_product(both);
    each.map(|(part, (inside, outside))| {
        part.iter().map(|&is_in| if is_in { inside } else { outside }).collect()
    })
    .unique()
    .collect()
}
