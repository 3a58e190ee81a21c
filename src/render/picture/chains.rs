//! Chains as arrows: solid for a strong link, dashed for a weak one.

use coverset_engine::{Candidate, Item};
use itertools::Itertools;

use super::canvas::{Canvas, Shape};
use super::ink::{Colour, Ink, colour};
use super::point::{Point, point};
use super::roles::{Overlay, nearest_first};

/// A node is false when a strong link starts from it, and true when one leads to it.
pub(super) fn draw(overlay: &mut Overlay, roles: &[(&'static str, Item)]) {
    let has_petals = roles.iter().any(|(role, _)| *role == "stem");
    let (mut last, mut is_true): (Option<&[Candidate]>, bool) = (None, true);
    for (role, item) in roles {
        let Item::Candidates(members) = item else { continue };
        match *role {
            "assumption" => (last, is_true) = (Some(&members[..]), true),
            "chain" | "entry" | "exit" => {
                is_true = !is_true;
                node(overlay, members, is_true);
                if let Some(last) = last.filter(|_| is_true || !has_petals) {
                    link(overlay, last, members, is_true);
                }
                last = Some(members);
            }
            _ => {}
        }
    }
    let first = roles
        .iter()
        .find(|(role, _)| *role == "chain")
        .filter(|_| roles.iter().any(|(role, _)| *role == "loop"));
    if let (Some(last), Some((_, Item::Candidates(first)))) = (last, first) {
        link(overlay, last, first, false);
    }
}

fn marks(overlay: &Overlay, members: &[Candidate]) -> Vec<Point> {
    nearest_first(
        members.iter().filter(|&&one| overlay.is_marked(one)).map(|&one| overlay.sheet.mark(one)).collect(),
    )
}

fn node(overlay: &mut Overlay, members: &[Candidate], is_true: bool) {
    let (shape, tint, fill, title) = match is_true {
        true => (Shape::Circle, colour::GREEN, Colour::new("#b5e8d6"), "then true"),
        false => (Shape::Square, colour::BLUE, Colour::new("#dcedf8"), "if false"),
    };
    let (marks, radius, ink) =
        (marks(overlay, members), overlay.sheet.radius(), Ink::line(tint, 1.4).filled(fill));
    let band = Ink::line(tint, radius * 1.5).faint(0.3);
    if marks.len() > 1 {
        overlay.lines.line(&marks, band);
    }
    marks.iter().for_each(|&mark| overlay.shapes.shape(shape, mark, radius, ink));
    overlay.legend.add(title, |sample| sample.shape(shape, Point::default(), 7.0, ink));
    if marks.len() > 1 {
        overlay.legend.add("one node", |sample| sample.line(&[point(-9.0, 0.0), point(9.0, 0.0)], band));
    }
}

/// An arrow between the nearest members of two nodes. It bends, to pass beside the marks in its way.
fn link(overlay: &mut Overlay, from: &[Candidate], to: &[Candidate], is_strong: bool) {
    let distance = |(a, b): &(Point, Point)| (*b - *a).length();
    let pairs = marks(overlay, from).into_iter().cartesian_product(marks(overlay, to));
    let Some((start, end)) =
        pairs.filter(|pair| distance(pair) > 0.0).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    else {
        return;
    };
    let (radius, length) = (overlay.sheet.radius(), (end - start).length());
    let bend = if length < radius * 3.2 { radius * 2.7 } else { (length * 0.12).clamp(radius * 1.6, 28.0) };
    let control = Point::mean(&[start, end]) + (end - start).unit().turned() * bend;
    let clear = |end: Point| end + (control - end).unit() * (radius + 0.8);
    arrow(&mut overlay.top, [clear(start), control, clear(end)], is_strong, (radius * 0.85).max(4.0));
    let title = if is_strong { "strong link" } else { "weak link" };
    overlay.legend.add(title, |sample| {
        arrow(sample, [point(-15.0, 0.0), Point::default(), point(15.0, 0.0)], is_strong, 7.0)
    });
}

fn arrow(canvas: &mut Canvas, [start, control, tip]: [Point; 3], is_strong: bool, head: f64) {
    let tint = if is_strong { Colour::new("#003f66") } else { Colour::new("#a85f00") };
    let ink = if is_strong { Ink::line(tint, 2.1) } else { Ink::line(tint, 1.7).dashed("5 3.5") };
    let heading = (tip - control).unit();
    let (neck, side) = (tip - heading * head, heading.turned() * (head * 0.45));
    canvas.path(&format!("M{start}Q{control} {neck}"), ink);
    canvas.polygon([tip, neck + side, neck - side], Ink::solid(tint));
}
