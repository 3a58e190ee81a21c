//! Regions to find, paths and fog in words.

use itertools::Itertools;

use super::{Writer, sentence, spaced};
use crate::compile::{Glossary, found_regions, paths, regions_rule};

impl Writer<'_> {
    pub(super) fn regions_to_find(&mut self) {
        if found_regions(self.stack).is_some() {
            self.state(&regions_rule(self.board));
        }
        if self.stack.all("", |document| &document.rules.cages).any(|(_, cage)| cage.from.is_some()) {
            self.state(
                "Find the cages. Each is joined by its edges, and shows its total in its first cell in reading order. \
                 Cages do not overlap, and the digits in one do not repeat.",
            );
        }
    }

    pub(super) fn paths(&mut self) {
        for path in paths(self.stack) {
            if let Some(about) = &path.entry.about {
                self.state(about);
                continue;
            }
            let (noun, ends) = (spaced(&path.name), path.ends(self.board).unwrap_or_default());
            let (shape, course) = match ends.iter().map(|&end| self.board.cell_name(end)).collect_tuple() {
                Some((from, to)) => ("path", format!(" from {from} to {to}")),
                None => ("loop", String::new()),
            };
            let called = if noun == shape { String::new() } else { format!(", the {noun},") };
            let way = if path.entry.diagonal == Some(true) {
                "side or a corner, and does not cross itself"
            } else {
                "side"
            };
            self.state(&format!("Draw a {shape}{called}{course} that visits no cell twice. It steps between cells that share a {way}."));
            if !path.entry.walls.is_empty() {
                self.state(&format!("The {noun} does not cross a wall."));
            }
            let along = Glossary::plain(self.board).along(&path);
            if path.entry.neighbours.is_some() && along.is_none() {
                self.warn(&format!("`neighbours` in `paths.{}`", path.name));
            }
            path.touching().into_iter().chain(along).for_each(|rule| self.state(&sentence(&rule)));
        }
    }

    pub(super) fn fog(&mut self) {
        match self.layout.fog() {
            Some(fog) if fog.reveals.is_empty() => {
                self.state("Fog hides some cells. A right digit clears the fog from the cells round it.")
            }
            Some(_) => self.state("Fog hides some cells. Certain right digits clear some of it."),
            None => {}
        }
    }
}
