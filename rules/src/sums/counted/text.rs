//! A bound in words.

use coverset_engine::propagate::{Marks, Spread};

use super::Count;
use crate::clues::words;
use crate::technique::*;

/// `by the arrow at r8c2 (2 of them), r7c12,r9c23 (≥10) = 2×r8c2 (≤9), which leaves only 8 to spare`.
pub(super) fn describe(step: &Step, position: &Position) -> Text {
    let Proof::Bound(bound) = step.reasoning.proof.opening().1 else {
        unreachable!("the finder proves by a bound")
    };
    let (board, count) = (position.board(), Count::new(position, bound));
    let clues = bound.sums.iter().map(|(_, times)| times.abs()).unique().flat_map(|times| {
        let alike = bound.sums.iter().filter(|sum| sum.1.abs() == times).map(|&(id, _)| id);
        words::clues(position, alike).into_iter().map(move |name| multiple(times, name))
    });
    let houses = |sign: i64| {
        let signed = bound.houses.iter().filter(move |(_, times)| times.signum() == sign);
        signed.map(|&(id, times)| multiple(times.abs(), words::house(position, id))).listed("and")
    };
    let houses = [houses(1), houses(-1)].into_iter().filter(|list| !list.is_empty()).joined(" less ");
    let sources = [houses, clues.listed("and")].into_iter().filter(|list| !list.is_empty()).joined(", with ");
    let ranges = count.ranges(&Spread::new(board), &Marks::new(position)).unwrap_or_default();
    let side = |sign: i64| {
        let parts = count.parts.iter().zip(&ranges).filter(|((_, weight), _)| weight.signum() == sign);
        let term = |((cells, weight), [least, _]): (&(Vec<Cell>, i64), &[i64; 2])| {
            let limit = text!("{}{}", if sign > 0 { "≥" } else { "≤" }, least / weight);
            multiple(weight.abs(), text!("{} ({})", Text::cells(cells.iter().copied()), limit))
        };
        let constant = Some(-sign * count.total).filter(|&constant| constant > 0);
        let terms = parts.map(term).chain(constant.map(|constant| text!("{}", constant))).joined(" + ");
        if terms.is_empty() { text!("0") } else { terms }
    };
    let spare = match count.total - ranges.iter().map(|[least, _]| least).sum::<i64>() {
        0 => text!("nothing"),
        spare => text!("only {}", spare),
    };
    let cells_on =
        |sign: i64| count.parts.iter().filter(move |part| part.1.signum() == sign).flat_map(|part| &part.0);
    let added = cells_on(1).filter(|cell| cells_on(-1).contains(cell)).copied().collect_vec();
    let added = match added[..] {
        [] => Text::default(),
        _ => text!(" and {} added to both sides", Text::cells(added)),
    };
    text!("by {}{}, {} = {}, which leaves {} to spare", sources, added, side(1), side(-1), spare)
}

fn multiple(times: i64, what: impl text::Part) -> Text {
    text!("{}{}", (times != 1).then(|| text!("{}×", times)), what)
}
