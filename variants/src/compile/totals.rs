//! Finding mistyped cage totals by arithmetic alone.

use std::ops::RangeInclusive;

use coverset_engine::model::{CageClue, Condition, LayoutBuilder, Operator};
use coverset_engine::{Board, Cell};
use itertools::Itertools;

use crate::fault::{At, Result, counted};

/// Refuses a clue that no digits meet. Returns the number of scan states in its `condition`.
pub(super) fn check_clue(
    board: &Board,
    clue: CageClue,
    condition: &Condition,
    cell_count: usize,
    distinct: bool,
) -> Result<usize> {
    let (at, total) = (At::default(), clue.total);
    let impossible = |message: String| Err(at.fault("impossible-total", message));
    let digits = || counted(cell_count, if distinct && cell_count > 1 { "different digit" } else { "digit" });
    match condition {
        Condition::Sum(_) => {
            let (low, high) = sum_range(board, cell_count, distinct).into_inner();
            if !(low..=high).contains(&total) {
                let range = if low == high { low.to_string() } else { format!("from {low} to {high}") };
                return impossible(format!("the sum of {} is {range}, not {total}", digits()));
            }
        }
        Condition::Pair(table) => {
            let has_partner =
                |digit| table.partners(0, digit).iter().any(|other| other != digit || !distinct);
            if !board.digits().iter().any(has_partner) {
                let result = if clue.operator == Operator::Difference { "difference" } else { "quotient" };
                return impossible(format!("no {} have a {result} of {total}", digits()));
            }
        }
        Condition::Scan(scan) => {
            if scan.is_impossible() {
                return impossible(format!("{total} is not a product of {}", counted(cell_count, "digit")));
            }
            return Ok(scan.total_states());
        }
        _ => {}
    }
    Ok(0)
}

/// If sum cages tile the board and so do full houses, both must come to the same total.
pub(super) fn check_grand_total(builder: &LayoutBuilder, at: At) -> Result<()> {
    let board = builder.board();
    let sums = builder.cages().iter().filter_map(|cage| {
        cage.clue.filter(|clue| clue.operator == Operator::Sum).map(|clue| (&*cage.cells, clue.total))
    });
    let Some(found) = tiled_total(board, sums) else { return Ok(()) };
    let full = || builder.houses().filter(|house| house.cells.len() == board.size());
    let each = board.total(board.digits());
    let by_kind = |kind| {
        tiled_total(board, full().filter(|house| house.kind == kind).map(|house| (&*house.cells, each)))
    };
    let Some(expected) = full().map(|house| house.kind.as_str()).unique().find_map(by_kind) else {
        return Ok(());
    };
    if found == expected {
        return Ok(());
    }
    let message = format!(
        "the cage totals add up to {found}, which is {} too {}: they cover the grid, whose {} of {each} make {expected}",
        found.abs_diff(expected),
        if found > expected { "many" } else { "few" },
        counted(board.cell_count() / board.size(), "house"),
    );
    Err(at.fault("totals-mismatch", message))
}

/// Takes each group that overlaps none before it. If those cover the board, gives their total.
fn tiled_total<'a>(board: &Board, groups: impl Iterator<Item = (&'a [Cell], i64)>) -> Option<i64> {
    let mut covered = vec![false; board.cell_count()];
    let mut sum = 0;
    for (cells, total) in groups {
        if cells.iter().all(|cell| covered.get(cell.index()) == Some(&false)) {
            cells.iter().for_each(|cell| covered[cell.index()] = true);
            sum += total;
        }
    }
    covered.iter().all(|&covered| covered).then_some(sum)
}

/// From the least to the most that so many digits add up to.
pub(crate) fn sum_range(board: &Board, cell_count: usize, distinct: bool) -> RangeInclusive<i64> {
    let values = || board.digits().iter().map(|digit| board.value(digit)).sorted_unstable();
    let (picks, times) = if distinct { (cell_count, 1) } else { (1, cell_count as i64) };
    values().take(picks).sum::<i64>() * times..=values().rev().take(picks).sum::<i64>() * times
}
