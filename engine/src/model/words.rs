//! The words that come with a layout's constraints, for the sentences of steps.

use std::ops::Range;

use super::{ConstraintId, Layout};

/// How sentences speak of a clue or a rule. They never show a formula.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words {
    /// What it is called after "the": `whisper at r1c7`.
    pub name: String,
    /// Its rule as a whole sentence, if that can be said.
    pub rule: Option<String>,
}

/// The words for some constraints that belong to no clue.
#[derive(Clone, Debug)]
pub(super) struct Caption {
    pub constraints: Range<ConstraintId>,
    pub words: Words,
}

impl Layout {
    /// The words that a constraint was given, by its clue or on its own.
    pub fn words_of(&self, id: ConstraintId) -> Option<&Words> {
        let captions = &self.parts.captions;
        let caption = captions.get(captions.partition_point(|caption| caption.constraints.end <= id));
        let own = caption.filter(|caption| caption.constraints.contains(&id)).map(|caption| &caption.words);
        own.or_else(|| Some(&self.clue_of(id)?.words)).filter(|words| !words.name.is_empty())
    }
}
