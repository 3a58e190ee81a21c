//! The drawings that run through cells: lines, thermometers, arrows and diagonals.

use coverset_engine::model::Spot;
use itertools::Itertools;

use super::shapes::{BULB, Blot, Stroke, distance};
use crate::import::formats::Draft;
use crate::import::formats::draft::Drawing;

/// A shape that fills some cells.
struct Bulb<'a> {
    blot: &'a Blot,
    /// In reading order.
    cells: Vec<Spot>,
    /// Whether a thermometer or an arrow starts in it.
    is_used: bool,
}

struct Line<'a> {
    stroke: &'a Stroke,
    cells: Vec<Spot>,
    has_head: bool,
}

/// The drawings, and the strokes and blots that are left.
pub(super) fn find<'a>(
    draft: &Draft,
    strokes: &'a [Stroke],
    blots: &'a [Blot],
) -> (Vec<Drawing>, Vec<&'a Stroke>, Vec<&'a Blot>) {
    let mut bulbs =
        blots.iter().map(|blot| Bulb { blot, cells: covered(draft, blot), is_used: false }).collect_vec();
    let (mut found, mut lines, mut stray) = (Vec::new(), Vec::new(), Vec::new());
    for stroke in strokes {
        match (diagonal(draft, stroke), stroke.cells(draft)) {
            (Some(cells), _) => {
                found.push(Drawing { name: "diagonal".to_owned(), cells, ..Drawing::default() })
            }
            (_, Some(cells)) => lines.push(Line { stroke, cells, has_head: stroke.is_arrow }),
            _ => stray.push(stroke),
        }
    }
    for line in lines.iter_mut().filter(|line| !line.has_head) {
        let end = line.stroke.points[line.stroke.points.len() - 1];
        let is_head = |head: &&Stroke| {
            head.is_arrow
                && head.paint == line.stroke.paint
                && head.points.iter().any(|&point| distance(point, end) < 0.1)
        };
        line.has_head = stray.iter().position(is_head).map(|place| stray.remove(place)).is_some();
    }
    lines.retain(|line| !start(line, &mut bulbs, &mut found));
    // A branch may leave another branch.
    while let Some(next) = lines.iter().position(|line| branch(line, &mut found)) {
        lines.remove(next);
    }
    found.extend(lines.into_iter().map(|line| plain(line, &bulbs)));
    (found, stray, bulbs.iter().filter(|bulb| !bulb.is_used).map(|bulb| bulb.blot).collect())
}

/// The cells whose centres a blot covers.
fn covered(draft: &Draft, blot: &Blot) -> Vec<Spot> {
    let size = if (blot.angle.rem_euclid(180.0) - 90.0).abs() < 1.0 {
        [blot.size[1], blot.size[0]]
    } else {
        blot.size
    };
    let is_covered = |spot: &Spot| {
        let centre = [spot.row, spot.column].map(|place| place as f64 - 0.5);
        (0..2).all(|axis| size[axis] >= BULB && (centre[axis] - blot.centre[axis]).abs() < size[axis] / 2.0)
    };
    (0..draft.shape[0] * draft.shape[1]).map(|index| draft.spot(index)).filter(is_covered).collect()
}

/// The cells of a stroke from one corner of a square grid to the opposite one.
fn diagonal(draft: &Draft, stroke: &Stroke) -> Option<Vec<Spot>> {
    let (side, [rows, columns]) = (draft.shape[0] as f64, draft.shape);
    let joins = |corners: [[f64; 2]; 2]| {
        let is_straight =
            stroke.points.windows(2).map(|step| distance(step[0], step[1])).sum::<f64>() < side * 1.42;
        is_straight
            && corners.iter().all(|&corner| stroke.points.iter().any(|&point| distance(point, corner) < 0.1))
    };
    let falling = joins([[0.0, 0.0], [side, side]]).then(|| draft.ray(Spot { row: 1, column: 1 }, [1, 1]));
    let rising =
        || joins([[0.0, side], [side, 0.0]]).then(|| draft.ray(Spot { row: 1, column: columns }, [1, -1]));
    falling.or_else(rising).filter(|_| rows == columns)
}

/// Adds the thermometers or the arrow that `line` is, if it has a bulb. One with a bulb at each end is neither.
fn start(line: &Line, bulbs: &mut [Bulb], found: &mut Vec<Drawing>) -> bool {
    let is_own = |blot: &Blot| {
        line.has_head || blot.is_filled() && blot.fill.is_some_and(|fill| fill.word == line.stroke.paint.word)
    };
    let is_exact = |bulb: &Bulb| bulb.blot.fill == Some(line.stroke.paint);
    let bulb_at = |cell: &Spot| {
        let over = bulbs
            .iter()
            .positions(|bulb| bulb.blot.is_round && bulb.cells.contains(cell) && is_own(bulb.blot));
        over.max_by_key(|&place| (is_exact(&bulbs[place]), bulbs[place].cells.len()))
    };
    let last = line.cells.len() - 1;
    let stops =
        line.cells.iter().enumerate().filter_map(|(place, cell)| Some((place, bulb_at(cell)?))).collect_vec();
    let exact = stops.iter().copied().filter(|stop| is_exact(&bulbs[stop.1])).collect_vec();
    let (place, bulb) = match (line.has_head, if exact.is_empty() { &stops[..] } else { &exact[..] }) {
        (true, _) if stops.first().is_some_and(|stop| stop.0 == 0) => stops[0],
        (false, &[only]) => only,
        (false, &[first @ (0, _), .., (end, _)]) if end != last => first,
        _ => return false,
    };
    let Bulb { cells: own, is_used, .. } = &mut bulbs[bulb];
    *is_used = true;
    let backwards = line.cells[..place].iter().rev().copied().collect_vec();
    for tail in [&backwards[..], &line.cells[place + 1..]].into_iter().filter(|tail| !tail.is_empty()) {
        let tail = tail.iter().copied().skip_while(|cell| own.contains(cell));
        let shape = if line.has_head { "arrow" } else { "thermometer" };
        let drawing = line.stroke.paint.drawing(shape, own.iter().copied().chain(tail).collect());
        found.push(Drawing {
            numbers: Vec::from_iter((own.len() > 1).then_some(own.len() as i64)),
            ..drawing
        });
    }
    true
}

/// Adds `line` as a branch of a thermometer or an arrow of its colour, if it starts or ends on one.
fn branch(line: &Line, found: &mut Vec<Drawing>) -> bool {
    let name = line.stroke.paint.drawing(if line.has_head { "arrow" } else { "thermometer" }, Vec::new());
    let reversed = (!line.has_head).then(|| line.cells.iter().rev().copied().collect_vec());
    let grown = [line.cells.clone()].into_iter().chain(reversed).find_map(|cells| {
        let mut stems =
            found.iter().enumerate().filter(|(_, stem)| (&stem.name, stem.tone) == (&name.name, name.tone));
        stems.find_map(|(place, stem)| {
            let end = stem.cells.iter().position(|&cell| cell == cells[0])?;
            Some((place, Drawing { cells: [&stem.cells[..end], &cells[..]].concat(), ..stem.clone() }))
        })
    });
    match grown {
        // An arrow that goes on past a head has two ends, but a thermometer is only drawn in pieces.
        Some((place, grown)) if !line.has_head && grown.cells.starts_with(&found[place].cells) => {
            found[place] = grown
        }
        Some((_, grown)) => found.push(grown),
        None => return false,
    }
    true
}

fn plain(line: Line, bulbs: &[Bulb]) -> Drawing {
    let marks = |is_round: bool| {
        let is_mark = move |bulb: &&Bulb| {
            !bulb.is_used
                && bulb.cells.len() == 1
                && (bulb.blot.is_round || !is_round && bulb.blot.side() < 0.95)
        };
        bulbs
            .iter()
            .filter(is_mark)
            .map(|bulb| bulb.cells[0])
            .filter(|cell| line.cells.contains(cell))
            .collect_vec()
    };
    let shape =
        match [line.cells[0], line.cells[line.cells.len() - 1]].iter().all(|end| marks(true).contains(end)) {
            _ if line.has_head => "pointer",
            true => "line between circles",
            false => "line",
        };
    Drawing { marks: marks(false), ..line.stroke.paint.drawing(shape, line.cells.clone()) }
}
