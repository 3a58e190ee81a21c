//! The keys by which a variant is recognised in a link: how people put its rules, and how they draw them.

use super::declare::*;
use crate::fault::Result;

/// What a link may have drawn.
#[rustfmt::skip]
pub(crate) const SHAPES: &[&str] = &[
    "line", "thermometer", "arrow", "dot", "letter x", "letter v", "sign", "circle", "square", "cell", "cage",
    "corner mark", "outside number", "diagonal number", "diagonal",
];

keys! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct Recognition: Write {
        /// Ways to state the rule. Each has parts between commas, which must all occur in one sentence.
        phrases: Vec<String> = Appended(texts()),
        /// Further words that people use in stating it, and that do not change it.
        words: Option<String> = Optional(text()),
        /// The shapes of drawing that it may be about.
        on: Vec<String> = Appended(shapes()),
        /// The drawings that customarily mean it, even without words: "green line".
        usually: Vec<String> = Appended(texts()),
        /// What the rule adds. Without any of these, it only says what a link holds anyway.
        effect: Option<Effect> = AtMostOneOf,
        /// How lines become clues: "joined" wherever they meet, the same with a segment for each stretch within a
        /// box, or "split" at each circle or diamond.
        lines: Option<String> = Optional(plain_word(&["joined", "by box", "split"])),
        /// What messages call it.
        called: Option<String> = Optional(text()),
    }
}

choice! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) enum Effect {
        /// The kind of clue that the drawings are.
        Kind(String) as "kind" = Required(caseless()),
        /// The kind of house that the drawings are.
        House(String) as "house" = Required(caseless()),
        /// The rule of the pairs that the drawings are.
        Pair(String) as "pair" = Required(text()),
        /// The kinds of which every clue is shown.
        AllShown(Vec<String>) as "all_shown" = Required(texts()),
        /// Whether the variant holds as a whole.
        Everywhere(bool) as "everywhere" = Required(truth()),
        /// Keys that a puzzle gets. Lists and tables are added to.
        Adds(serde_json::Value) as "adds" = Required(free_table()),
    }
}

impl Recognition {
    /// Whether it is a rule about drawings.
    pub fn is_drawn(&self) -> bool {
        matches!(self.effect, Some(Effect::Kind(_) | Effect::House(_) | Effect::Pair(_)))
    }
}

fn shapes() -> impl Type<Vec<String>> {
    let read = |field: Field, scope: &mut Scope| -> Result<Vec<String>> {
        let at = field.at;
        field
            .texts()?
            .into_iter()
            .map(|shape| plain_word(SHAPES).read(Field { value: shape.into(), at }, scope))
            .collect()
    };
    custom(read, || texts().schema())
}
