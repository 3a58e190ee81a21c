//! Putting together, and cutting apart, what a setter has drawn in pieces.

use coverset_engine::model::Spot;
use itertools::Itertools;

use crate::import::formats::Draft;
use crate::import::formats::draft::is_closed;

/// Gathers the lists of cells that `meet`.
pub(super) fn merged(
    lists: impl Iterator<Item = Vec<Spot>>,
    meet: impl Fn(Spot, Spot) -> bool,
) -> Vec<Vec<Spot>> {
    let mut all: Vec<Vec<Spot>> = Vec::new();
    for list in lists {
        let met = all
            .extract_if(.., |known| known.iter().any(|&a| list.iter().any(|&b| meet(a, b))))
            .flatten()
            .collect_vec();
        all.push(met.into_iter().chain(list).unique().collect());
    }
    all
}

/// Joins the pieces of lines, where just two of them end in a cell and none passes it.
pub(super) fn joined(mut lines: Vec<Vec<Spot>>) -> Vec<Vec<Spot>> {
    let visits = lines.iter().flatten().copied().counts();
    let mut whole = Vec::new();
    while let Some(mut line) = lines.pop() {
        for _ in 0..2 {
            while let end = line[line.len() - 1]
                && let Some(next) = lines
                    .iter()
                    .position(|other| [other[0], other[other.len() - 1]].contains(&end))
                    .filter(|_| visits[&end] == 2)
            {
                let mut piece = lines.remove(next);
                if piece[0] != end {
                    piece.reverse();
                }
                line.extend(&piece[1..]);
            }
            line.reverse();
        }
        whole.push(line);
    }
    whole.reverse();
    whole
}

/// Cuts a line wherever it would come to a cell again, unless that closes it.
pub(super) fn without_repeats(line: Vec<Spot>) -> Vec<Vec<Spot>> {
    if is_closed(&line) && line.len() > 3 && line[1..].iter().all_unique() {
        return vec![line];
    }
    let mut pieces = vec![vec![line[0]]];
    for step in line.windows(2) {
        match pieces.last_mut().filter(|piece| !piece.contains(&step[1])) {
            Some(piece) => piece.push(step[1]),
            None => pieces.push(step.into()),
        }
    }
    pieces
}

/// The stretches of a line from each of the `marks` to the next. None unless both its ends are marked.
pub(super) fn between(line: &[Spot], marks: &[Spot]) -> Option<Vec<Vec<Spot>>> {
    let stops = line.iter().positions(|cell| marks.contains(cell)).collect_vec();
    let is_whole = stops.first() == Some(&0) && stops.last() == Some(&(line.len() - 1));
    is_whole.then(|| stops.windows(2).map(|ends| line[ends[0]..=ends[1]].to_vec()).collect())
}

/// For each set of lines that hang together, its parts that hang together within one box.
pub(super) fn by_box(lines: &[Vec<Spot>], draft: &Draft) -> Vec<Vec<Vec<Spot>>> {
    let stretches = lines.iter().flat_map(|line| line.chunk_by(|&a, &b| draft.box_of(a) == draft.box_of(b)));
    let parts = merged(stretches.map(<[Spot]>::to_vec), |a, b| a == b);
    let parts_of = |whole: Vec<Spot>| parts.iter().filter(|part| whole.contains(&part[0])).cloned().collect();
    merged(lines.iter().cloned(), |a, b| a == b).into_iter().map(parts_of).collect()
}

/// The sets of cells that hang together by their edges, each in reading order.
pub(super) fn patches(cells: &[Spot]) -> Vec<Vec<Spot>> {
    let touch = |a: Spot, b: Spot| a.row.abs_diff(b.row) + a.column.abs_diff(b.column) <= 1;
    merged(cells.iter().map(|&cell| vec![cell]), touch)
        .into_iter()
        .map(|patch| patch.into_iter().sorted_unstable().collect())
        .collect()
}

/// Each patch followed by the next of its shape. None if one has no like.
pub(super) fn twins(patches: &[Vec<Spot>]) -> Option<Vec<Vec<Spot>>> {
    let shape = |patch: &[Spot]| {
        patch
            .iter()
            .map(|cell| (cell.row - patch[0].row, cell.column.wrapping_sub(patch[0].column)))
            .collect_vec()
    };
    let alike = patches
        .iter()
        .map(|patch| patches.iter().filter(|other| shape(other) == shape(patch)).collect_vec())
        .unique()
        .collect_vec();
    let pairs = alike
        .iter()
        .flat_map(|all| all.iter().tuple_windows())
        .map(|(&first, &second)| [&first[..], second].concat());
    alike.iter().all(|all| all.len() > 1).then(|| pairs.collect())
}
