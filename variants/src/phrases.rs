//! The English that rules are put into: names, clauses and sentences.

use coverset_engine::notation::with_article;
use itertools::Itertools;

/// Words that follow from a formula are given up when they pass this length.
pub(crate) const MOST_LETTERS: usize = 150;

/// A statement that starts in lower case and has no full stop.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clause {
    pub words: String,
    /// What joins its parts, if it has any.
    junction: Option<Junction>,
    /// Whether it needs brackets to be a part of another.
    is_intricate: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Junction {
    And,
    Or,
}

impl From<String> for Clause {
    fn from(words: String) -> Self {
        Self { words, ..Self::default() }
    }
}

impl Clause {
    /// One that has an "if" or the like.
    pub fn intricate(words: String) -> Self {
        Self { words, junction: None, is_intricate: true }
    }

    /// `A and B`, or `A, or B and C`.
    pub fn joined(mut parts: Vec<Self>, junction: Junction) -> Self {
        if parts.len() == 1 {
            return parts.remove(0);
        }
        let is_intricate =
            parts.iter().any(|part| part.is_intricate || part.junction.is_some_and(|own| own != junction));
        let has_pause = |part: &Self| [" and ", " or ", ","].iter().any(|pause| part.words.contains(pause));
        let comma = if parts.iter().any(has_pause) { "," } else { "" };
        let glue = format!("{comma} {} ", if junction == Junction::Or { "or" } else { "and" });
        let words = parts.into_iter().map(|part| match part.junction {
            _ if part.is_intricate => part.enclosed(),
            Some(Junction::Or) if junction == Junction::And => part.with_either(),
            _ => part.words,
        });
        Self { words: { words }.join(&glue), junction: Some(junction), is_intricate }
    }

    /// Its words, in brackets if an "and" beside them could be misread.
    pub fn enclosed(self) -> String {
        let is_open = self.is_intricate || self.junction == Some(Junction::Or);
        if is_open { format!("({})", self.words) } else { self.words }
    }

    /// Its words, after "either" if it is a choice.
    pub fn with_either(self) -> String {
        if self.junction == Some(Junction::Or) { format!("either {}", self.words) } else { self.words }
    }

    pub fn sentence(self) -> String {
        sentence(&self.with_either())
    }
}

/// A clause with a capital and a full stop. A cell's name keeps its small letter.
pub fn sentence(clause: &str) -> String {
    let is_word = clause.split(' ').next().is_some_and(|word| !word.contains(|c: char| c.is_ascii_digit()));
    let mut letters = clause.trim_end_matches('.').chars();
    let first =
        letters.next().into_iter().map(|first| if is_word { first.to_ascii_uppercase() } else { first });
    first.chain(letters).chain(['.']).collect()
}

/// The reverse. A name such as `T` keeps its capital.
pub(crate) fn clause(sentence: &str) -> String {
    let mut words = sentence.trim_end_matches('.').to_owned();
    let is_word = words.starts_with("A ") || words.chars().nth(1).is_some_and(char::is_lowercase);
    words.get_mut(..usize::from(is_word)).into_iter().for_each(str::make_ascii_lowercase);
    words
}

/// An `about` as a sentence on one line, unless it is empty.
pub(crate) fn authored(about: Option<&String>) -> Option<String> {
    let words = about?.split_whitespace().join(" ");
    (!words.is_empty()).then(|| if words.ends_with(['!', '?']) { words } else { sentence(&words) })
}

/// A clue's number as players see it. Arithmetic such as `T+1` stays, and any other formula is a `?`.
pub fn shown_number(text: &str) -> &str {
    let has_call = text.chars().tuple_windows().any(|(before, next)| before.is_alphabetic() && next == '(');
    if has_call || text.contains(['=', '<', '>', '!', '&', '|', '%', '.', '{']) { "?" } else { text }
}

/// A name as words.
pub(crate) fn spaced(name: &str) -> String {
    name.replace(['-', '_'], " ")
}

/// `first` for the index 0, and `12th` for 11.
pub(crate) fn ordinal(index: usize) -> String {
    const WORDS: [&str; 9] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    let ending = ["st", "nd", "rd"].get(index % 10).filter(|_| index % 100 / 10 != 1).unwrap_or(&"th");
    WORDS.get(index).map_or_else(|| format!("{}{ending}", index + 1), |&word| word.to_owned())
}

/// `r1c1 is black`, or its denial. `no doubler` comes out as `not a doubler`.
pub(crate) fn being(owner: &str, word: &str, is_so: bool) -> String {
    let (word, is_so) =
        word.strip_prefix("no ").map_or((word.to_owned(), is_so), |noun| (with_article(noun), !is_so));
    format!("{owner} is {}{}", if is_so { "" } else { "not " }, spaced(&word))
}
