//! Layers, unknowns and connections in words.

use coverset_engine::model::{self, Layer};
use coverset_engine::{Candidate, DigitSet, notation};

use super::{Writer, spaced};
use crate::compile::{DIGIT, cipher, either, layers, marks, unknowns};
use crate::document::{LayerEntry, Values, folded};
use crate::fault::{At, excerpt};

impl Writer<'_> {
    pub(super) fn variables(&mut self, givens: &[Candidate]) {
        let declared = layers(self.stack).unwrap_or_default().into_iter().zip(self.board.layers());
        for ((at, declared), layer) in declared {
            match &declared.entry.about {
                _ if !self.is_own(at)
                    || declared.entry.hidden == Some(true)
                    || declared.entry.labels == Some(true) => {}
                Some(about) => self.state(about),
                None => self.layer(layer, &declared.entry),
            }
        }
        for values in self.own(|document| &document.rules.connected) {
            let table = self.board.grid_values();
            let digits = either(table, among(values, table, self.board.digits()));
            self.state(&format!("The cells that hold {digits} form one region, joined by their edges."));
        }
        self.unknowns(givens);
        if let Some((_, letters)) = cipher(self.stack) {
            let letters = notation::list(letters, "and");
            self.state(&format!(
                "The letters {letters} each stand for a different digit. Letters side by side spell a number."
            ));
        }
    }

    fn layer(&mut self, layer: &Layer, entry: &LayerEntry) {
        let name = spaced(&layer.name);
        let table = self.board.values_of_layer(layer);
        let has_words = (layer.digits & table.numbers()).is_empty();
        let holding = |digits| match has_words {
            true => format!("is {}", either(table, digits)),
            false => format!("has the {name} {}", either(table, digits)),
        };
        self.state(&format!("Each cell {}.", holding(layer.digits)));
        let (per_digit, per_house): (Vec<_>, Vec<_>) =
            entry.one_per.iter().map(|kind| folded(kind)).partition(|kind| kind == DIGIT);
        let marked = holding(marks(self.board, layer, entry));
        if !per_house.is_empty() {
            self.state(&format!("Exactly one cell of each {} {marked}.", notation::list(per_house, "and")));
        }
        if !per_digit.is_empty() {
            self.state(&format!("Of the cells with any one digit, exactly one {marked}."));
        }
        if !entry.distinct.is_empty() {
            let kinds = notation::list(entry.distinct.iter().map(|kind| folded(kind)), "or");
            self.state(&format!("No {name} repeats in a {kinds}."));
        }
        for values in &entry.connected {
            let member = holding(among(values, table, layer.digits));
            self.state(&format!(
                "Each cell that {member} belongs to one region of such cells, joined by their edges."
            ));
        }
        for values in &entry.to_edge {
            let member = holding(among(values, table, layer.digits));
            self.state(&format!(
                "Each cell that {member} is joined to the edge of the grid through such cells."
            ));
        }
        if entry.worth.is_some() {
            self.state(&format!("What a cell counts for in sums depends on the {name} rule."));
            self.warn(&format!("`worth` in the layer `{}`", layer.name));
        }
    }

    /// A range is often narrowed to fit the limits, and would then give the answer away. A list is a rule.
    fn unknowns(&mut self, givens: &[Candidate]) {
        let (board, mut untold) = (self.board, Vec::new());
        for ((_, declared), unknown) in unknowns(self.stack)
            .unwrap_or_default()
            .into_iter()
            .zip(board.unknowns())
            .filter(|one| one.0.1.entry.hidden != Some(true))
        {
            let of_cell =
                |cell| givens.iter().filter(|given| given.cell == cell).map(|given| given.digit).collect();
            let (name, given) = (&unknown.name, unknown.values_within(board, of_cell).pop());
            match (&declared.entry.about, &declared.entry.values) {
                (Some(about), _) => self.state(about),
                _ if given.is_some() => {}
                (None, values) if values.is_empty() => {
                    self.state(&format!("{name} is a number to be found."))
                }
                (None, values) if values.contains("..") => untold.push(name.to_owned()),
                (None, values) => {
                    let values = crate::words::words(values).map(str::to_owned);
                    self.state(&format!("{name} is {}.", notation::list(values, "or")));
                }
            }
            if let Some(given) = given {
                self.state(&format!("{} is {}.", name, given));
            }
        }
        if !untold.is_empty() {
            let what = if untold.len() == 1 { "is a number" } else { "are numbers" };
            self.warn(&format!("the range of `{}`", excerpt(&untold.join("`, `"))));
            self.state(&format!("{} {what} to be found.", notation::list(untold, "and")));
        }
    }
}

/// The digits of `domain` that an entry of `connected` names.
fn among(text: &str, table: &model::Values, domain: DigitSet) -> DigitSet {
    Values::parse(text, text, At::default()).unwrap_or_default().among(table, domain)
}
