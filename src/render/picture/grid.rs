//! What a layout looks like: cells, regions, extra houses, cages and signs.

use coverset_engine::model::{Cage, CageClue, Edges, House, Operator};
use coverset_engine::{Cell, Layout, Position};
use coverset_variants::shown_number;
use itertools::Itertools;

use super::canvas::{Canvas, Shape, chevron};
use super::clues;
use super::drawing::{Artwork, CAGE_INSET, Drawing, label_offset};
use super::ink::{Ink, Type, colour};
use super::labels::Room;
use super::legend::Legend;
use super::point::{Point, point};
use super::sheet::{CELL, Sheet, is_diagonal};
use crate::render::notes;

pub(super) const THICK: f64 = 3.2;
/// A kind with more houses is given by its first and last.
const MOST_NAMED: usize = 4;

/// With the room that it leaves for further labels. `totals` is the font in the corners of cages.
pub(super) fn artwork(layout: &Layout, sheet: Sheet, totals: Type, legend: &mut Legend) -> (Artwork, Room) {
    let (mut artwork, mut room) = (Artwork::default(), Room::new(sheet));
    overlaps(layout, sheet, &mut artwork.below, legend);
    extra_houses(layout, sheet, &mut artwork, legend);
    clues::draw(layout, sheet, &mut artwork, legend);
    signs(layout, sheet, &mut artwork, legend);
    cage_labels(layout, sheet, totals).for_each(|(at, label)| room.avoid_text(at, &label, totals));
    artwork.above.0.iter().for_each(|figure| room.avoid(sheet, figure, totals));
    for (cell, text, font) in artwork.labels.drain(..) {
        artwork.above.label(&mut room, sheet.corner(cell), &text, font);
    }
    (artwork, room)
}

/// `totals` is the font in the corners of cages.
pub(super) fn draw(
    layout: &Layout,
    sheet: Sheet,
    artwork: &Artwork,
    totals: Type,
    legend: &mut Legend,
) -> Canvas {
    let mut canvas = Canvas::default();
    artwork.below.paint(sheet, totals, &mut canvas);
    canvas.path(&squares(sheet, sheet.board.cells()), Ink::line(colour::RULE, 1.0));
    boxes(layout, sheet, &mut canvas);
    cages(layout, sheet, totals, &mut canvas, legend);
    artwork.above.paint(sheet, totals, &mut canvas);
    canvas
}

fn squares(sheet: Sheet, cells: impl Iterator<Item = Cell>) -> String {
    cells.map(|cell| format!("M{}h{CELL}v{CELL}h-{CELL}z", sheet.corner(cell))).collect()
}

/// The thick lines round the grid and its boxes.
fn boxes(layout: &Layout, sheet: Sheet, canvas: &mut Canvas) {
    let regions = of_kind(layout, House::BOX).map(|house| sheet.outline(&house.cells, 0.0));
    let frame = sheet.outline(&sheet.board.cells().collect_vec(), 0.0);
    canvas.path(&(frame + &regions.collect::<String>()), Ink::line(colour::INK, THICK));
}

/// Covers all that lies in the cells under fog, but for the lines of the grid.
pub(super) fn fog(position: &Position, sheet: Sheet, legend: &mut Legend) -> Canvas {
    let (mut canvas, ink) = (Canvas::default(), Ink::line(colour::RULE, 1.0).filled(colour::CLUE));
    canvas.path(&squares(sheet, position.fogged_cells()), ink);
    boxes(position.layout(), sheet, &mut canvas);
    legend.add("fog", |sample| sample.swatch(ink));
    canvas
}

pub(super) fn of_kind<'a>(layout: &'a Layout, kind: &'a str) -> impl Iterator<Item = &'a House> {
    layout.houses().map(|(_, house)| house).filter(move |house| house.kind == kind)
}

fn overlaps(layout: &Layout, sheet: Sheet, drawing: &mut Drawing, legend: &mut Legend) {
    let lines_at =
        |cell, kind| layout.houses_of(cell).iter().filter(|&&id| layout.house(id).kind == kind).count();
    let is_shared = |&cell: &Cell| lines_at(cell, House::ROW) > 1 || lines_at(cell, House::COLUMN) > 1;
    let (shared, ink) =
        (sheet.board.cells().filter(is_shared).collect_vec(), Ink::solid(colour::RULE).faint(0.22));
    if !shared.is_empty() {
        drawing.shade(&shared, ink);
        legend.add("in more than one grid", |sample| sample.shape(Shape::Square, Point::default(), 9.0, ink));
    }
}

/// A house along a diagonal is a line. Any other is shaded, and named in each cell if it is in pieces.
fn extra_houses(
    layout: &Layout,
    sheet: Sheet,
    Artwork { below, labels, .. }: &mut Artwork,
    legend: &mut Legend,
) {
    let is_of_clue = |house: &&House| layout.clues().iter().any(|clue| clue.kind == house.kind);
    let houses = notes::extra_houses(layout).filter(|house| !is_of_clue(house)).collect_vec();
    for (place, kind) in houses.iter().map(|house| &house.kind).unique().enumerate() {
        let alike = houses.iter().filter(|house| house.kind == *kind).collect_vec();
        let (tint, mut has_areas) = (colour::nth(place + 4), false);
        let (line, area) = (Ink::line(tint, 3.0).faint(0.65), |tint| Ink::solid(tint).faint(0.2));
        let apart = alike
            .iter()
            .tuple_combinations()
            .all(|(a, b)| !notes::touch_or_meet(sheet.board, &a.cells, &b.cells));
        for (number, house) in alike.iter().enumerate() {
            if is_diagonal(sheet.board, &house.cells) {
                let centres = sheet.centres(&house.cells);
                let step = centres[1] - centres[0];
                below.line(&[centres[0] - step * 0.5, centres[centres.len() - 1] + step * 0.5], line);
                continue;
            }
            has_areas = true;
            below.shade(&house.cells, area(if apart { tint } else { colour::nth(number) }));
            if !apart || !notes::is_connected(sheet.board, &house.cells) {
                let font = Type::new(8.0, colour::PENCIL);
                labels.extend(house.cells.iter().map(|&cell| (cell, house.name.clone(), font)));
            }
        }
        let names = match &alike[..] {
            [first, .., last] if alike.len() > MOST_NAMED => format!("{} to {}", first.name, last.name),
            _ => alike.iter().map(|house| &house.name).join(", "),
        };
        legend.add(format!("{kind} {names}: no repeats"), |sample| match has_areas {
            true => sample.shape(Shape::Square, Point::default(), 9.0, area(tint)),
            false => sample.line(&[point(-8.0, -8.0), point(8.0, 8.0)], line),
        });
    }
}

/// Cages are dashed inside their cells. Where there are no boxes they take the thick lines instead.
fn cages(layout: &Layout, sheet: Sheet, font: Type, canvas: &mut Canvas, legend: &mut Legend) {
    let are_apart = layout.cages().iter().flat_map(|cage| &cage.cells).all_unique();
    let is_thick = are_apart
        && of_kind(layout, House::BOX).next().is_none()
        && sheet.board.edges(Edges::REGION).is_none();
    let ink =
        if is_thick { Ink::line(colour::INK, THICK) } else { Ink::line(colour::INK, 1.1).dashed("4 3") };
    let (mut depths, mut outlines) = (vec![0.0; sheet.board.cell_count()], String::new());
    for cage in layout.cages() {
        let depth = cage.cells.iter().map(|cell| depths[cell.index()]).fold(0.0, f64::max);
        cage.cells.iter().for_each(|cell| depths[cell.index()] = (depth + 2.5).min(10.0));
        outlines += &sheet.outline(&cage.cells, if is_thick { 0.0 } else { CAGE_INSET + depth });
        let meaning = if cage.house.is_some() { "cage: no repeats" } else { "cage: digits may repeat" };
        if cage.cells.len() > 1 {
            legend.add(meaning, |sample| sample.shape(Shape::Square, Point::default(), 9.0, ink));
        }
    }
    canvas.path(&outlines, ink);
    cage_labels(layout, sheet, font).for_each(|(at, label)| canvas.text(at, &label, font));
}

/// What stands in the corners of cages, and where each starts.
fn cage_labels(layout: &Layout, sheet: Sheet, font: Type) -> impl Iterator<Item = (Point, String)> {
    let mut taken = vec![0.0; sheet.board.cell_count()];
    layout.cages().iter().filter_map(move |cage| {
        let (label, first) = (cage_label(layout, cage)?, cage.cells[0]);
        let at = sheet.corner(first) + label_offset(font) + point(taken[first.index()], 0.0);
        taken[first.index()] += font.width(&label) + 5.0;
        Some((at, label))
    })
}

/// What stands in a cage's corner. A sum has its sign only beside cages of other operators.
pub(super) fn cage_label(layout: &Layout, cage: &Cage) -> Option<String> {
    let Some(CageClue { operator, total }) = cage.clue else {
        return cage.label.as_deref().map(|label| shown_number(label).to_owned());
    };
    let is_other = |other: &Cage| other.clue.is_some_and(|clue| clue.operator != Operator::Sum);
    let sign = match operator {
        Operator::Sum if cage.cells.len() > 1 && layout.cages().iter().any(is_other) => "+",
        Operator::Sum => "",
        Operator::Product => "×",
        Operator::Difference => "−",
        Operator::Quotient => "÷",
    };
    Some(format!("{total}{sign}"))
}

fn signs(layout: &Layout, sheet: Sheet, artwork: &mut Artwork, legend: &mut Legend) {
    let ink = Ink::line(colour::INK, 2.4);
    let sign = |edge: Point, heading: Point| chevron(edge + heading.unit() * 4.0, heading, 8.0);
    for (lesser, greater) in notes::signs(layout) {
        let ends = sheet.centres(&[lesser, greater]);
        let strokes = sign(Point::mean(&ends), ends[0] - ends[1]);
        artwork.above.line(&strokes, Ink::line(colour::PAPER, 7.0));
        artwork.above.line(&strokes, ink);
        legend.add("points at the smaller digit", |sample| {
            sample.line(&sign(Point::default(), point(-1.0, 0.0)), ink)
        });
    }
}
