//! From clauses to sentences of a readable length. All text here has its names spelled.

use itertools::Itertools;

use super::{LONGEST_SENTENCE, Reason};
use crate::{JoinText, Position, Text, text};

/// A sentence takes a further clause or item only while it stays this short.
const COMFORTABLE_LENGTH: usize = 175;
/// What is kept free in a supposition's first sentence for the supposition itself.
const SUPPOSITION_LENGTH: usize = 35;
/// What leads from one clause of a sentence to the next. There are no more clauses than these allow.
const LINKS: [&str; 3] = [", so ", ", then ", ", and so "];

pub(super) fn length(text: &Text, position: &Position) -> usize {
    text.render(position).chars().count()
}

impl Reason {
    /// The same clause in these words.
    pub(super) fn saying(self, text: Text) -> Self {
        Self { text, ..self }
    }

    /// The same words, which stand for `other` as well.
    pub(super) fn with_premises_of(mut self, other: Self) -> Self {
        self.premises = self.premises.into_iter().chain(other.premises).unique().collect();
        self.lines = self.lines.into_iter().chain(other.lines).sorted_unstable().dedup().collect();
        self.ending = self.ending.or(other.ending);
        self.titles = self.titles.into_iter().chain(other.titles).unique().collect();
        self
    }
}

/// A clause as a sentence, which also names the premises that its words do not.
pub(super) fn finished(position: &Position, mut clause: Reason) -> Vec<Reason> {
    clause.text = clause.text.spelled(position);
    let said = clause.text.render(position);
    let titles = clause.titles.iter().unique_by(|title| title.render(position));
    let unsaid = titles.filter(|title| !said.contains(&title.render(position))).cloned().collect_vec();
    let whole =
        clause.text.clone() + (!unsaid.is_empty()).then(|| text!(" (with {})", unsaid.iter().listed("and")));
    if length(&whole, position) < LONGEST_SENTENCE || unsaid.is_empty() {
        return vec![clause.saying(whole.capitalised() + ".")];
    }
    let lead = Reason { text: text!("this also uses "), depth: clause.depth, ..Reason::default() };
    let text = clause.text.clone().capitalised() + ".";
    [clause.saying(text)].into_iter().chain(listed(position, lead, unsaid)).collect()
}

/// The words of `lead` and then `items`, in as many sentences as they need. With no items there is none, unless it has lines to say.
pub(super) fn listed(position: &Position, mut lead: Reason, items: Vec<Text>) -> Vec<Reason> {
    if items.is_empty() && !lead.lines.is_empty() {
        let text = lead.text.clone() + "nothing else is possible";
        return finished(position, lead.saying(text));
    }
    let (mut sentences, mut rest) = (Vec::new(), &items[..]);
    while !rest.is_empty() {
        let with = |count: usize| lead.text.clone() + joined(&rest[..count], position);
        let count = (2..=rest.len())
            .take_while(|&count| length(&with(count), position) <= COMFORTABLE_LENGTH)
            .count()
            + 1;
        let (text, depth) = (with(count), lead.depth);
        sentences.extend(finished(position, lead.saying(text)));
        (lead, rest) = (Reason { text: text!("also, "), depth, ..Reason::default() }, &rest[count..]);
    }
    sentences
}

/// `a and b`, or `a, and b` if one has an `and` or an `or` of its own.
pub(super) fn joined(items: &[Text], position: &Position) -> Text {
    let is_compound = |item: &Text| [" and ", " or "].iter().any(|word| item.render(position).contains(word));
    match items {
        [earlier @ .., last] if !earlier.is_empty() && items.iter().any(is_compound) => {
            text!("{}, and {}", earlier.joined(", "), last)
        }
        _ => items.listed("and"),
    }
}

/// Clauses of which each leads to the next, gathered into longer ones. If they `open` a supposition, the first is
/// left short and without a beginning. If they `fail`, the last says what runs out.
pub(super) fn chained(position: &Position, clauses: Vec<Reason>, open: bool, fail: bool) -> Vec<Reason> {
    // A clause without words goes with the next.
    let merge = |mut all: Vec<Reason>, clause: Reason| {
        let silent = all.pop_if(|last| last.text.is_empty());
        all.push(silent.into_iter().fold(clause, Reason::with_premises_of));
        all
    };
    let clauses = clauses.into_iter().fold(Vec::new(), merge);
    let (count, mut chained, mut by) = (clauses.len(), Vec::<(Reason, usize)>::new(), None);
    for (index, mut clause) in clauses.into_iter().enumerate() {
        clause.ending =
            (fail && index + 1 == count).then(|| clause.ending.take().unwrap_or_else(|| clause.text.clone()));
        if clause.by != by && clause.by.is_some() {
            clause.text += text!(" by {}", clause.by);
        }
        by.clone_from(&clause.by);
        let (is_end, room) = (
            fail && index + 1 == count,
            COMFORTABLE_LENGTH - usize::from(open && chained.len() == 1) * SUPPOSITION_LENGTH,
        );
        match chained.pop() {
            Some((last, taken))
                if taken <= LINKS.len()
                    && length(&last.text, position) + length(&clause.text, position) < room =>
            {
                let link = if is_end { ", and then " } else { LINKS[taken - 1] };
                let text = text!("{}{}{}", last.text, link, clause.text);
                chained.push((last.with_premises_of(clause).saying(text), taken + 1));
            }
            last => {
                let start = if open && last.is_none() {
                    ""
                } else if is_end {
                    "but then "
                } else {
                    "then "
                };
                let text = text!("{}{}", start, clause.text);
                chained.extend(last);
                chained.push((clause.saying(text), 1));
            }
        }
    }
    chained.into_iter().map(|one| one.0).collect()
}

/// Whether two arguments go through the same places, or are short and have the same words.
pub(super) fn are_alike(first: &[Reason], second: &[Reason]) -> bool {
    let all = |test: fn(&Text, &Text) -> bool| first.iter().zip(second).all(|(a, b)| test(&a.text, &b.text));
    first.len() == second.len()
        && (all(Text::has_same_names) || first.len() <= 3 && all(Text::has_same_words))
}
