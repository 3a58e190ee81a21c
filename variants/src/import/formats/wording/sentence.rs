//! The sentences of a link's rules, and the phrases that match them.
//!
//! A phrase is parts between commas, which must all occur in the sentence, in any order. A part is words in a row.
//! `a/b` is either word, `differ*` any word that starts so, and `{gap}` a number for that parameter. A part that starts
//! with `!` must not occur.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

/// Longer rules are not read to their end.
const MOST_SENTENCES: usize = 200;
const MOST_WORDS: usize = 200;
const NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// What people call a colour, and the colours of drawings that they may mean by it, the likeliest first.
#[rustfmt::skip]
const COLOURS: [(&str, &str); 13] = [
    ("red", "red pink orange"), ("orange", "orange yellow red"), ("yellow gold golden", "yellow orange"),
    ("green", "green teal"), ("teal turquoise cyan aqua", "teal blue green"), ("blue", "blue teal purple"),
    ("purple violet lavender indigo lilac", "purple blue pink"), ("pink magenta", "pink purple red"),
    ("peach", "orange pink red yellow"), ("brown beige", "orange red yellow"), ("grey silver", "grey black"),
    ("black", "black"), ("white", "white"),
];

/// The words that change no rule, wherever they stand.
const FILLER: &str = "a an the of in on at to by is are be must that this these those it its they their them which and \
    along within with each every any all digit digits number numbers cell cells contain contains containing has have \
    line lines marked shown given indicated grid rule rules apply sudoku normal standard";

pub(crate) struct Sentence {
    pub text: String,
    words: Vec<String>,
}

/// The numbers that a phrase has found, by the names of their parameters.
pub(super) type Arguments = Vec<(String, i64)>;

/// Plain small words. Numbers are in figures.
pub(super) fn words_of(text: &str) -> Vec<String> {
    let plain = text
        .nfkc()
        .collect::<String>()
        .to_lowercase()
        .replace(['\'', '’'], "")
        .replace('×', "x")
        .replace("gray", "grey");
    let in_figures = |word: &str| {
        NUMBERS.iter().position(|&number| number == word).map_or(word.to_owned(), |number| number.to_string())
    };
    plain.split(|gap: char| !gap.is_alphanumeric()).filter(|word| !word.is_empty()).map(in_figures).collect()
}

pub(crate) fn sentences(rules: &str) -> Vec<Sentence> {
    let rules = [
        ("\\n", "\n"),
        ("e.g", "eg"),
        ("E.g", "Eg"),
        ("eg.", "eg"),
        ("Eg.", "Eg"),
        ("i.e.", "ie"),
        ("i.e", "ie"),
    ]
    .iter()
    .fold(rules.to_owned(), |text, (old, new)| text.replace(old, new));
    let texts = rules
        .split(['.', '\n', ';', '!'])
        .map(|text| text.trim_matches(|sign: char| sign.is_whitespace() || "-•*".contains(sign)));
    let sentences = texts.map(|text| Sentence { text: text.to_owned(), words: words_of(text) });
    let mut sentences = sentences.filter(Sentence::may_hold_a_rule).collect_vec();
    // What is cut off has no words, and so matches nothing.
    sentences.truncate(MOST_SENTENCES + 1);
    for (place, sentence) in sentences.iter_mut().enumerate() {
        if place == MOST_SENTENCES || sentence.words.len() > MOST_WORDS {
            sentence.words.clear();
        }
    }
    sentences
}

fn is_word(pattern: &str, word: &str) -> bool {
    pattern.split('/').any(|option| match option.strip_suffix('*') {
        _ if option.starts_with('{') => word.parse::<i32>().is_ok(),
        Some(start) => word.starts_with(start),
        None => word == option,
    })
}

impl Sentence {
    /// An example does not, nor the number of an item in a list.
    fn may_hold_a_rule(&self) -> bool {
        match &self.words.iter().map(String::as_str).collect_vec()[..] {
            [] | ["eg" | "ex" | "example", ..] | ["for", "example" | "instance", ..] => false,
            [word] => word.parse::<u8>().is_err(),
            _ => true,
        }
    }

    /// The numbers in it, if it matches `phrase`.
    pub fn matching(&self, phrase: &str) -> Option<Arguments> {
        let mut arguments = Vec::new();
        for part in phrase.to_lowercase().split(',').map(str::trim) {
            let patterns = part.trim_start_matches('!').split_whitespace().collect_vec();
            let fits =
                |run: &&[String]| patterns.iter().zip(*run).all(|(pattern, word)| is_word(pattern, word));
            let run = self.words.windows(patterns.len().max(1)).find(fits).filter(|_| !patterns.is_empty());
            if run.is_some() == part.starts_with('!') {
                return None;
            }
            for (pattern, word) in patterns.iter().zip(run.unwrap_or_default()) {
                arguments.extend(
                    pattern
                        .strip_prefix('{')
                        .map(|name| name.trim_end_matches('}').to_owned())
                        .zip(word.parse().ok()),
                );
            }
        }
        Some(arguments)
    }

    /// For each colour that it names, those of drawings that may be meant.
    pub fn colours(&self) -> impl Iterator<Item = &'static str> {
        COLOURS
            .iter()
            .filter(|(names, _)| names.split(' ').any(|name| self.words.iter().any(|word| word == name)))
            .map(|colour| colour.1)
    }

    /// Whether it speaks of drawings of this shape.
    pub fn names(&self, shape: &str) -> bool {
        let noun = shape.rsplit(' ').next().unwrap_or(shape);
        let start = &noun[..noun.len().min("thermo".len())];
        self.words.iter().any(|word| {
            if noun.len() < 2 { word.trim_end_matches('s') == noun } else { word.starts_with(start) }
        })
    }

    /// Whether it has no words but fillers, colours, and those that the `patterns` stand for.
    pub fn has_only(&self, patterns: &[&str]) -> bool {
        let is_plain = |word: &str| {
            FILLER
                .split(' ')
                .chain(COLOURS.iter().flat_map(|colour| colour.0.split(' ')))
                .any(|one| one == word)
        };
        !self.words.is_empty()
            && self
                .words
                .iter()
                .all(|word| is_plain(word) || patterns.iter().any(|pattern| is_word(pattern, word)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_has_parts_options_numbers_and_exclusions() {
        let found = sentences(
            "𝗚𝗿𝗲𝗲𝗻 lines: neighbours differ by at least FIVE, e.g. 1 and 6.\\n- Not all dots are given!",
        );
        assert_eq!(found.len(), 2);
        assert_eq!(
            found[0].matching("at least {gap}, differ*/apart, green"),
            Some(vec![("gap".to_owned(), 5)])
        );
        assert_eq!(found[0].matching("least at"), None);
        assert_eq!(
            [found[1].matching("all dot*"), found[1].matching("all dot*, !not")],
            [Some(Vec::new()), None]
        );
    }
}
