//! What a layout looks like: cells, regions, extra houses, cages and signs.

use coverset_engine::layout::{CageClue, House, Operator};
use coverset_engine::{Cell, Layout};
use itertools::Itertools;

use super::canvas::{Canvas, Shape};
use super::clues;
use super::ink::{Ink, Type, colour};
use super::legend::Legend;
use super::point::{Point, point};
use super::sheet::{CELL, Sheet};
use crate::render::notes;

const CAGE_INSET: f64 = 4.5;
const THICK: f64 = 3.2;
/// A kind with more houses is given by its first and last.
const MOST_NAMED: usize = 4;

pub(super) fn draw(layout: &Layout, sheet: Sheet, canvas: &mut Canvas, legend: &mut Legend) {
    let cells = sheet.board.cells().collect_vec();
    overlaps(layout, sheet, canvas, legend);
    extra_houses(layout, sheet, canvas, legend);
    let square = |&cell: &Cell| format!("M{}h{CELL}v{CELL}h-{CELL}z", sheet.corner(cell));
    let on_lines = clues::draw(layout, sheet, canvas, legend);
    canvas.path(&cells.iter().map(square).join(""), Ink::line(colour::RULE, 1.0));
    let regions = of_kind(layout, House::BOX).map(|house| sheet.outline(&house.cells, 0.0));
    canvas.path(&(sheet.outline(&cells, 0.0) + &regions.collect::<String>()), Ink::line(colour::INK, THICK));
    cages(layout, sheet, canvas, legend);
    canvas.0 += &on_lines.0;
    signs(layout, sheet, canvas, legend);
}

fn of_kind<'a>(layout: &'a Layout, kind: &'a str) -> impl Iterator<Item = &'a House> {
    layout.houses().map(|(_, house)| house).filter(move |house| house.kind == kind)
}

fn overlaps(layout: &Layout, sheet: Sheet, canvas: &mut Canvas, legend: &mut Legend) {
    let lines_at =
        |cell, kind| layout.houses_of(cell).iter().filter(|&&id| layout.house(id).kind == kind).count();
    let is_shared = |&cell: &Cell| lines_at(cell, House::ROW) > 1 || lines_at(cell, House::COLUMN) > 1;
    let (shared, ink) =
        (sheet.board.cells().filter(is_shared).collect_vec(), Ink::solid(colour::RULE).faint(0.22));
    if !shared.is_empty() {
        canvas.path(&sheet.outline(&shared, 0.0), ink);
        legend.add("in more than one grid", |sample| sample.shape(Shape::Square, Point::default(), 9.0, ink));
    }
}

/// A house along a diagonal is a line. Any other is shaded, and named in each cell if it is in pieces.
fn extra_houses(layout: &Layout, sheet: Sheet, canvas: &mut Canvas, legend: &mut Legend) {
    let is_of_clue = |house: &&House| layout.clues().iter().any(|clue| clue.kind == house.kind);
    let houses = notes::extra_houses(layout).filter(|house| !is_of_clue(house)).collect_vec();
    let mut labels_at = vec![0.0; sheet.board.cell_count()];
    for (place, kind) in houses.iter().map(|house| &house.kind).unique().enumerate() {
        let alike = houses.iter().filter(|house| house.kind == *kind).collect_vec();
        let (tint, mut has_areas) = (colour::nth(place + 4), false);
        let (line, area) = (Ink::line(tint, 3.0).faint(0.65), |tint| Ink::solid(tint).faint(0.2));
        let apart = alike
            .iter()
            .tuple_combinations()
            .all(|(a, b)| !notes::touch_or_meet(sheet.board, &a.cells, &b.cells));
        for (number, house) in alike.iter().enumerate() {
            let centres = sheet.centres(&house.cells);
            let steps = centres.windows(2).map(|pair| pair[1] - pair[0]).dedup().collect_vec();
            if let [step] = steps[..]
                && step.x.abs() == CELL
                && step.y == CELL
            {
                canvas.line(&[centres[0] - step * 0.5, centres[centres.len() - 1] + step * 0.5], line);
                continue;
            }
            has_areas = true;
            canvas.path(
                &sheet.outline(&house.cells, 0.0),
                area(if apart { tint } else { colour::nth(number) }),
            );
            if !apart || !notes::is_connected(sheet.board, &house.cells) {
                let font = Type::new(8.0, colour::PENCIL);
                for &cell in &house.cells {
                    let (taken, width) = (&mut labels_at[cell.index()], font.width(&house.name));
                    canvas.text(
                        sheet.corner(cell) + point(CELL - 3.0 - *taken - width / 2.0, CELL - 5.0),
                        &house.name,
                        font,
                    );
                    *taken += width + 2.0;
                }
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
fn cages(layout: &Layout, sheet: Sheet, canvas: &mut Canvas, legend: &mut Legend) {
    let are_apart = layout.cages().iter().flat_map(|cage| &cage.cells).all_unique();
    let is_thick = are_apart && of_kind(layout, House::BOX).next().is_none();
    let ink =
        if is_thick { Ink::line(colour::INK, THICK) } else { Ink::line(colour::INK, 1.1).dashed("4 3") };
    let has_operators =
        layout.cages().iter().any(|cage| cage.clue.is_some_and(|clue| clue.operator != Operator::Sum));
    let (mut depths, mut taken) = (vec![0.0; sheet.board.cell_count()], vec![0.0; sheet.board.cell_count()]);
    let (mut outlines, mut labels, font) =
        (String::new(), Canvas::default(), Type::new(12.0, colour::INK).flush().haloed());
    for cage in layout.cages() {
        let depth = cage.cells.iter().map(|cell| depths[cell.index()]).fold(0.0, f64::max);
        cage.cells.iter().for_each(|cell| depths[cell.index()] = (depth + 2.5).min(10.0));
        outlines += &sheet.outline(&cage.cells, if is_thick { 0.0 } else { CAGE_INSET + depth });
        let plain = cage.clue.map(|clue| total(clue, has_operators && cage.cells.len() > 1));
        if let Some(label) = plain.or_else(|| cage.label.clone()) {
            let first = cage.cells[0];
            labels.text(sheet.corner(first) + point(3.8 + taken[first.index()], 8.8), &label, font.bold());
            taken[first.index()] += font.bold().width(&label) + 5.0;
        }
        let meaning = if cage.house.is_some() { "cage: no repeats" } else { "cage: digits may repeat" };
        if cage.cells.len() > 1 {
            legend.add(meaning, |sample| sample.shape(Shape::Square, Point::default(), 9.0, ink));
        }
    }
    canvas.path(&outlines, ink);
    canvas.0 += &labels.0;
}

fn total(CageClue { operator, total }: CageClue, shows_plus: bool) -> String {
    let sign = match operator {
        Operator::Sum if shows_plus => "+",
        Operator::Sum => "",
        Operator::Product => "×",
        Operator::Difference => "−",
        Operator::Quotient => "÷",
    };
    format!("{total}{sign}")
}

fn signs(layout: &Layout, sheet: Sheet, canvas: &mut Canvas, legend: &mut Legend) {
    let sign = |canvas: &mut Canvas, edge: Point, heading: Point| {
        for ink in [Ink::line(colour::PAPER, 7.0), Ink::line(colour::INK, 2.4)] {
            canvas.chevron(edge + heading.unit() * 4.0, heading, 8.0, ink);
        }
    };
    for (lesser, greater) in notes::signs(layout) {
        let ends = sheet.centres(&[lesser, greater]);
        sign(canvas, Point::mean(&ends), ends[0] - ends[1]);
        legend.add("points at the smaller digit", |sample| sign(sample, Point::default(), point(-1.0, 0.0)));
    }
}
