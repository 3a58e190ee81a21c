//! The drawings that stand in one place: in a cell, on a border or a corner, or beside the grid.

use coverset_engine::model::Spot;
use itertools::Itertools;

use super::shapes::{BULB, Blot, Paint, Point, Stroke, distance, spot_at};
use crate::import::formats::Draft;
use crate::import::formats::draft::Drawing;

const WHITE: Paint = Paint { word: "white", tone: [u8::MAX; 3] };
/// The signs of an inequality, each with the way that it points.
const SIGNS: [(&str, Point); 4] =
    [("<‹", [0.0, -1.0]), (">›", [0.0, 1.0]), ("^∧ʌ⌃", [-1.0, 0.0]), ("v∨⌄", [1.0, 0.0])];

/// A number outside the grid takes its pointer from the `stray` strokes.
pub(super) fn find(draft: &Draft, blots: &[&Blot], stray: &mut Vec<&Stroke>) -> Vec<Drawing> {
    let is_corner =
        |blot: &&Blot| blot.is_round && (0.4..1.0).contains(&blot.side()) && touched(draft, blot).len() == 4;
    let corners = blots.iter().copied().filter(is_corner).collect_vec();
    let is_inside = |text: &Blot, corner: &Blot| {
        !text.text.is_empty() && distance(text.centre, corner.centre) < corner.side() / 2.0
    };
    // It only blanks out the grid's line behind some text.
    let is_backing = |blot: &Blot| {
        let is_blank = blot.text.is_empty() && !blot.is_filled() && blot.side() <= BULB;
        is_blank
            && blots.iter().any(|text| {
                text.centre == blot.centre && text.text.starts_with(|sign: char| !sign.is_numeric())
            })
    };
    let mut found = Vec::new();
    for &blot in blots.iter().filter(|blot| !is_backing(blot)) {
        if is_corner(&blot) {
            let text = blots.iter().filter(|text| is_inside(text, blot)).map(|text| &text.text).join(" ");
            let numbers = text.chars().filter_map(|figure| figure.to_digit(10)).map(i64::from).collect();
            let is_digits =
                text.chars().all(|sign| sign.is_ascii_digit() || sign.is_whitespace() || sign == ',');
            let cells = if is_digits { touched(draft, blot) } else { Vec::new() };
            found.push(Drawing { numbers, ..blot.fill.unwrap_or(WHITE).drawing("corner mark", cells) });
        } else if !corners.iter().any(|corner| is_inside(blot, corner)) {
            found.push(mark(draft, blot, stray));
        }
    }
    // A mark may be drawn twice, as a rim and as a filling.
    let (placed, others): (Vec<_>, Vec<_>) = found.into_iter().partition(|drawing| !drawing.cells.is_empty());
    placed
        .into_iter()
        .unique_by(|one| (one.name.clone(), one.cells.clone(), one.numbers.clone()))
        .chain(others)
        .collect()
}

/// The cells that meet at a blot's centre: one, two across a border, or four round a corner.
fn touched(draft: &Draft, blot: &Blot) -> Vec<Spot> {
    let [rows, columns] = blot.centre.map(|place| [place - 0.1, place + 0.1]);
    let spots = rows.into_iter().cartesian_product(columns).filter_map(|point| spot_at(point.into(), 0.5));
    spots.unique().filter(|&spot| draft.has(spot)).collect()
}

fn uncoloured(name: &str, cells: Vec<Spot>) -> Drawing {
    Drawing { name: name.to_owned(), cells, ..Drawing::default() }
}

fn mark(draft: &Draft, blot: &Blot, stray: &mut Vec<&Stroke>) -> Drawing {
    let (cells, text, paint) =
        (touched(draft, blot), blot.text.trim().to_lowercase(), blot.fill.unwrap_or(WHITE));
    let (numbers, side) = (Vec::from_iter(text.parse().ok()), blot.side());
    let is_plain = text.is_empty() || !numbers.is_empty();
    let is_central = spot_at(blot.centre, 0.1).is_some();
    let drawing = match (cells.len(), &*text) {
        (0, _) if !numbers.is_empty() => outside(draft, blot.centre, stray),
        (2, "x") => uncoloured("letter x", cells),
        (2, _) if !is_plain => match (sign(blot, &text, &cells), &*text) {
            (ordered, "v") => uncoloured("letter v", ordered.unwrap_or(cells)),
            (Some(ordered), _) => uncoloured("sign", ordered),
            _ => uncoloured("text", Vec::new()),
        },
        (2, _) if side <= BULB && blot.is_round => paint.drawing("dot", cells),
        (1, _) if is_plain && is_central && (BULB..=1.1).contains(&side) => paint.drawing(
            if blot.is_round {
                "circle"
            } else if side < 0.95 {
                "square"
            } else {
                "square cell"
            },
            cells,
        ),
        (1, "") if is_central && side < BULB => paint.drawing("spot", cells),
        (_, "") => paint.drawing("shape", Vec::new()),
        _ => return uncoloured("text", Vec::new()),
    };
    Drawing { numbers, ..drawing }
}

/// The lesser and the greater of two cells, if the text between them is a sign that points at one.
fn sign(blot: &Blot, text: &str, cells: &[Spot]) -> Option<Vec<Spot>> {
    let &(_, [down, right]) =
        SIGNS.iter().find(|(signs, _)| text.chars().exactly_one().is_ok_and(|sign| signs.contains(sign)))?;
    let (sine, cosine) = blot.angle.to_radians().sin_cos();
    let towards_second = if cells[0].row == cells[1].row {
        right * cosine - down * sine
    } else {
        down * cosine + right * sine
    };
    (towards_second.abs() > 0.9)
        .then(|| if towards_second > 0.0 { vec![cells[1], cells[0]] } else { cells.to_vec() })
}

/// A number beside the grid looks along its row or column, unless a pointer beside it leads into a diagonal.
fn outside(draft: &Draft, centre: Point, stray: &mut Vec<&Stroke>) -> Drawing {
    let line_of = |stroke: &Stroke| {
        let (&start, &tip) = stroke.points.first().zip(stroke.points.last())?;
        let way = [0, 1].map(|axis| ((tip[axis] - start[axis]) * 20.0).round().clamp(-1.0, 1.0));
        let first = spot_at([0, 1].map(|axis| tip[axis].round() + way[axis] / 2.0), 0.1);
        let cells = first.map(|first| draft.ray(first, way.map(|steps| steps as isize)));
        let is_near = distance(start, centre) < 0.7 && !way.contains(&0.0);
        cells.filter(|cells| is_near && !cells.is_empty()).map(|cells| (distance(start, centre), cells))
    };
    let pointers = stray.iter().enumerate().filter_map(|(place, stroke)| Some((place, line_of(stroke)?)));
    match pointers.min_by(|a, b| a.1.0.total_cmp(&b.1.0)) {
        Some((place, (_, cells))) => {
            stray.remove(place);
            uncoloured("diagonal number", cells)
        }
        None => {
            let line = spot_at(centre, 0.5).map(|place| draft.inward(place, &Draft::STRAIGHT));
            uncoloured("outside number", line.unwrap_or_default())
        }
    }
}
