//! How a kind of clue is drawn: a style alone, or a table that adds a colour and a mark at the start.

use coverset_engine::model::Clue;
use serde_json::json;

use super::declare::*;
use crate::colour::{NAMED, channels};
use crate::fault::{excerpt, suggestion};

#[rustfmt::skip]
const STYLES: &[&str] = &[
    "line", "thermometer", "arrow", "between", "white-dot", "black-dot", "letter", "circle", "square",
    "shade", "corner", "outside", "cage", "pointer", "none",
];

const STARTS: &[&str] = &["circle", "square", "diamond", "dot", "none"];

keys! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct Look: Write {
        /// The shape of its clues.
        style: String = WrittenAs(Defaulted(plain_word(STYLES), "line".to_owned()), |style: &String| Some(json!(style))),
        /// A name such as "green", or "#22c022".
        colour: Option<String> = Optional(colour()),
        /// The same.
        color: Option<String> = Optional(colour()),
        /// The mark on a line's first cell, or on both ends of the style "between".
        start: Option<String> = Optional(plain_word(STARTS)),
        /// Which of its cells are marked: "all", or only the "first".
        on: Option<String> = Optional(plain_word(&["all", "first"])),
    }
}

impl Look {
    pub fn of_style(style: &str) -> Self {
        Self { style: style.to_owned(), colour: None, color: None, start: None, on: None }
    }

    /// A clue without cells that looks like this.
    pub fn as_clue(&self) -> Clue {
        Clue {
            style: self.style.clone(),
            colour: self.colour.as_ref().or(self.color.as_ref()).cloned(),
            start: self.start.clone(),
            is_drawn_on_first: self.on.as_deref() == Some("first") || self.style == "pointer",
            ..Clue::default()
        }
    }
}

pub(super) fn look() -> impl Type<Look> {
    let read = |field: Field, scope: &mut Scope| match field.value.is_object() {
        true => table::<Look>().read(field, scope),
        false => Ok(Look::of_style(&plain_word(STYLES).read(field, scope)?)),
    };
    custom(read, || json!({"anyOf": [plain_word(STYLES).schema(), TableSchema::of::<Look>()]}))
}

fn colour() -> impl Type<String> {
    let read = |field: Field, _: &mut Scope| {
        let (at, text) = (field.at, field.text()?);
        let [red, green, blue, _] = channels(&text).ok_or_else(|| {
            let hint = suggestion(&text, &NAMED.map(|(name, _)| name));
            at.fault("bad-value", format!("`{}` is no colour such as #22c022: {hint}", excerpt(&text)))
        })?;
        Ok(format!("#{red:02x}{green:02x}{blue:02x}"))
    };
    custom(read, || text().schema())
}
