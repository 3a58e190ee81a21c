//! The keys that only change what a player sees: fog, and drawings that are no clue.

use super::declare::*;
use super::look::{Look, look};

keys! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct FogEntry: Write {
        /// The cells that can be seen at the start.
        lit: String = Required(cells()),
        /// What lights further cells. Without these, a right digit lights the 3x3 cells round it.
        reveals: Vec<RevealEntry> = Appended(list(table::<RevealEntry>())),
    }
}

keys! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct RevealEntry: Write {
        /// Cells that must all have their right digits.
        when: String = Required(cells()),
        /// The cells that are then lit.
        lights: String = Required(cells()),
    }
}

keys! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct DrawingEntry: Write {
        /// Its cells.
        at: String = Required(cells()),
        /// What it says.
        text: Option<String> = Optional(text()),
        /// How it is drawn, as for a kind. Without it, there is only the text.
        draw: Option<Look> = Optional(look()),
    }
}
