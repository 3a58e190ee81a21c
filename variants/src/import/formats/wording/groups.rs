//! Drawings that look alike, and the ways in which they may be clues.

use coverset_engine::model::Spot;
use itertools::Itertools;

use super::known::Known;
use super::pieces::{between, by_box, joined, merged, patches, twins, without_repeats};
use super::sentence::{Arguments, Sentence};
use crate::colour::NAMED;
use crate::import::formats::Draft;
use crate::import::formats::draft::{Drawing, names};

/// Drawings of one shape and colour. A rule is about all of them or none.
pub(super) struct Group {
    pub colour: Option<&'static str>,
    pub shape: String,
    pub drawings: Vec<Drawing>,
    /// The rules that it has been read as, each with its numbers.
    pub readings: Vec<(String, Arguments)>,
}

/// The cells of a clue, and the numbers that are drawn with it.
pub(super) type Clue = (String, Vec<i64>);

pub(super) fn groups(drawings: Vec<Drawing>) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for drawing in drawings {
        let name = drawing.name.trim_end_matches(" between circles");
        let colour = NAMED.iter().map(|named| named.0).find(|colour| name.split(' ').next() == Some(colour));
        let shape = name[colour.map_or(0, str::len)..].trim().to_owned();
        match groups.iter_mut().find(|known| {
            (known.colour, &known.shape, known.drawings[0].tone) == (colour, &shape, drawing.tone)
        }) {
            Some(known) => known.drawings.push(drawing),
            None => groups.push(Group { colour, shape, drawings: vec![drawing], readings: Vec::new() }),
        }
    }
    groups
}

impl Group {
    /// `green line`.
    pub fn name(&self) -> String {
        self.colour.into_iter().chain([&*self.shape]).join(" ")
    }

    pub fn suits(&self, known: &Known) -> bool {
        let has_cells = self.drawings.iter().all(|drawing| !drawing.cells.is_empty());
        has_cells
            && known.entry.on.iter().any(|shape| {
                self.shape == *shape || self.shape == "square cell" && ["square", "cell"].contains(&&**shape)
            })
    }

    pub fn is_usual_for(&self, known: &Known) -> bool {
        known.entry.usually.iter().any(|usual| [&self.name(), &self.shape].contains(&usual))
    }

    /// Whether a sentence speaks of its colour, or of its shape and no colour.
    pub fn is_named_in(&self, sentence: &Sentence) -> bool {
        match (self.colour, sentence.colours().next()) {
            (Some(own), Some(_)) => sentence.colours().any(|colours| colours.contains(own)),
            _ => sentence.names(&self.shape),
        }
    }

    /// What it has been read as: `green lines: whispers (gap 5)`.
    pub fn told(&self) -> Option<String> {
        let name = if self.shape.starts_with("letter") { self.name() } else { self.name() + "s" };
        let reading = |(called, arguments): &(String, Arguments)| {
            let numbers = arguments.iter().map(|(name, value)| format!(" ({name} {value})")).join("");
            format!("{called}{numbers}")
        };
        let all = Some(self.readings.iter().map(reading).join(" and ")).filter(|all| !all.is_empty())?;
        Some(match all.split(" (").next() {
            Some(called) if name.ends_with(called) => format!("{name}{}", &all[called.len()..]),
            _ => format!("{name}: {all}"),
        })
    }

    /// A clue for each drawing.
    pub fn as_drawn(&self) -> Vec<Clue> {
        self.drawings.iter().map(|one| (names(&one.cells), one.numbers.clone())).collect()
    }

    /// The ways to cut it into clues of a rule, the likeliest first.
    pub fn ways(&self, known: &Known, draft: &Draft) -> Vec<Vec<Clue>> {
        let (kind, drawn) = (
            known.kind.as_ref().map(|own| &own.kind),
            self.drawings.iter().map(|one| one.cells.clone()).collect_vec(),
        );
        let is_of_cells = ["circle", "square", "square cell", "cell"].contains(&&*self.shape)
            && self.drawings.iter().all(|one| one.numbers.is_empty());
        let mut ways: Vec<Vec<Vec<Spot>>> = match (&*self.shape, known.entry.lines.as_deref()) {
            ("line", Some("split")) => {
                let marks = self.drawings.iter().flat_map(|line| line.marks.clone()).collect_vec();
                let all: Option<Vec<_>> =
                    joined(drawn.clone()).iter().map(|line| between(line, &marks)).collect();
                Vec::from_iter(all.map(|all| all.concat()))
            }
            ("line", Some("joined")) => {
                let once = |lines: Vec<Vec<Spot>>| {
                    lines.into_iter().map(|line| line.into_iter().unique().collect()).collect()
                };
                [merged(drawn.iter().cloned(), |a, b| a == b), joined(drawn.clone()), drawn.clone()]
                    .map(once)
                    .into()
            }
            ("line", _) => {
                let may_cut = known.kind.as_ref().is_some_and(|kind| kind.holds_in_part());
                let cut = |lines: Vec<Vec<Spot>>| {
                    if may_cut { lines.into_iter().flat_map(without_repeats).collect() } else { lines }
                };
                [joined(drawn.clone()), drawn.clone()].map(cut).into()
            }
            _ if is_of_cells && kind.is_none_or(|kind| !kind.is_per_cell()) => {
                let whole = drawn.concat().into_iter().sorted_unstable().dedup().collect_vec();
                let apart = kind.is_none_or(|kind| kind.look.style == "shade").then(|| patches(&whole));
                [apart.as_deref().and_then(twins).filter(|_| kind.is_some()), Some(vec![whole]), apart]
                    .into_iter()
                    .flatten()
                    .collect()
            }
            _ => return vec![self.as_drawn()],
        };
        ways.dedup();
        let plain = ways.iter().map(|all| all.iter().map(|cells| (names(cells), Vec::new())).collect());
        let segmented = (known.entry.lines.as_deref() == Some("by box")).then(|| {
            by_box(&drawn, draft)
                .iter()
                .map(|parts| (parts.iter().map(|part| names(part)).join(" | "), Vec::new()))
                .collect()
        });
        plain.chain(segmented).collect()
    }
}
