//! Kinds of clue, choices and conditions in words.

use coverset_engine::model::Clue;
use itertools::Itertools;

use super::{Writer, sentence, shown_number, spaced};
use crate::compile::{about_of, cage_kind, clue_cells, filled, is_whole, spread_place};
use crate::document::{Argument, Body, CAGE_KIND, ClueEntry, EveryEntry, Kind, KindEntry, Placement};
use crate::expression::Expression;
use crate::fault::{At, excerpt};
use crate::phrases::clause;

impl<'a> Writer<'a> {
    pub(super) fn clues(&mut self) {
        let absences = self.layout.clues().iter().filter(|clue| clue.is_absence);
        let used = self.layout.placed_clues().into_iter().chain(absences.clone()).collect_vec();
        for name in used.iter().map(|clue| &clue.kind).unique() {
            self.kind(name, &used.iter().copied().filter(|clue| clue.kind == *name).collect_vec());
        }
        for name in absences.map(|clue| &clue.kind).unique() {
            self.state(&format!("Every possible {} is shown.", spaced(name)));
        }
        self.own(|document| &document.rules.every).into_iter().for_each(|entry| self.every(entry));
        self.own(|document| &document.rules.clues).into_iter().for_each(|entry| self.entry(entry));
    }

    /// The kind of this name that holds.
    fn declared(&self, name: &str) -> Option<(At, &'a KindEntry)> {
        self.stack
            .all("kinds", |document| &document.rules.kinds)
            .filter(|(_, entry)| entry.name == name)
            .last()
            .or_else(|| (name == CAGE_KIND).then(|| (self.stack.top(), cage_kind(self.stack))))
    }

    /// States the rule of a kind, once for each wording that its `clues` give it.
    fn kind(&mut self, name: &str, clues: &[&Clue]) {
        let Some((at, KindEntry { kind, .. })) = self.declared(name) else { return };
        let (words, is_own) = (spaced(name), self.is_own(at));
        let text = match (about_of(self.stack, at, kind), &kind.says) {
            (Some(about), _) if !is_own || about.is_empty() || about.to_lowercase().contains(&words) => {
                about.clone()
            }
            (Some(about), _) => format!("On each {words}: {about}"),
            (None, Some(says)) if is_whole(says) => says.clone(),
            (None, Some(says)) => format!("On each {words} {says}."),
            (None, None) => {
                self.warn(&format!("the kind `{name}`"));
                format!("The {words} rule applies.")
            }
        };
        let wordings = clues.iter().map(|clue| (self.filled(&text, kind, clue), clue));
        let wordings = wordings.unique_by(|one| one.0.clone()).collect_vec();
        for (wording, clue) in &wordings {
            match clue.numbers.iter().map(|number| shown_number(number)).join(" ") {
                _ if wordings.len() == 1 || !clue.is_placed => self.state(wording),
                numbers if numbers.is_empty() => self.state(&format!("Where no number is shown: {wording}")),
                numbers => self.state(&format!("Where {numbers} is shown: {wording}")),
            }
        }
    }

    fn filled(&self, text: &str, kind: &Kind, clue: &Clue) -> String {
        filled(text, self.board, kind, clue, |argument| shown_number(argument).to_owned())
    }

    fn every(&mut self, EveryEntry { placement, spread }: &EveryEntry) {
        if let Some(about) = &spread.about {
            return self.state(about);
        }
        let Some((at, KindEntry { name, kind, .. })) = self.declared(&placement.kind) else { return };
        let is_alike = |clue: &&Clue| clue.is_everywhere && clue.kind == *name;
        let clues = self.layout.clues().iter().filter(is_alike).collect_vec();
        if self.is_own(at) && kind.about.is_some() {
            return self.kind(name, &clues);
        }
        let place = spread_place(self.board, spread).filter(|_| spread.when.is_none());
        if place.is_none() {
            self.warn(&format!("the entry of `every` for `{name}`"));
        }
        let is_partial = spread.filter.is_some() || spread.when.is_some();
        let place =
            place.as_deref().unwrap_or(if is_partial { "in some places" } else { "around every cell" });
        match kind.says.as_ref().filter(|_| self.is_own(at)) {
            Some(says) => {
                for says in clues.iter().map(|clue| self.filled(says, kind, clue)).unique().collect_vec() {
                    let is_whole = is_whole(&says) && !is_partial;
                    self.state(&if is_whole {
                        says
                    } else {
                        sentence(&format!("{place}, {}", clause(&says)))
                    });
                }
            }
            None => {
                self.state(&format!("The {} rule applies {place}.", spaced(name)));
                match self.is_own(at) {
                    true => self.warn(&format!("the kind `{name}`")),
                    false => self.kind(name, &clues),
                }
            }
        }
    }

    /// States what neither the drawing of an entry of `clues` nor the rule of its kind shows.
    fn entry(&mut self, entry: &ClueEntry) {
        match (&entry.about, &entry.when, &entry.body) {
            (Some(about), ..) => self.state(about),
            (None, None, Body::Placed(placed)) if entry.lies => {
                let liar = self.placed(placed);
                self.state(&sentence(&format!("{liar} lies: it breaks its rule")));
            }
            (None, None, Body::Exactly { exactly, of }) if !entry.lies => {
                let options = of.iter().map(|entry| self.phrase(entry)).join("; ");
                let verb = if *exactly == 1 { "holds" } else { "hold" };
                self.state(&format!("Exactly {exactly} of these {verb}, and the others lie: {options}."));
            }
            (None, None, Body::Placed(placed)) => _ = self.placed(placed),
            (None, None, Body::All(entries)) if !entry.lies => {
                entries.iter().for_each(|entry| self.entry(entry))
            }
            (None, None, Body::Any(entries)) if !entry.lies => {
                let options = entries.iter().map(|entry| self.phrase(entry)).join("; ");
                self.state(&format!("At least one of these holds, and the others need not: {options}."));
            }
            _ => {
                let phrase = self.phrase(entry);
                self.state(&format!("This holds: {phrase}."));
            }
        }
    }

    /// An entry as part of a sentence.
    fn phrase(&mut self, entry: &ClueEntry) -> String {
        if let Some(about) = entry.about.as_ref().filter(|about| !about.trim().is_empty()) {
            return about.trim().trim_end_matches('.').to_owned();
        }
        let mut each = |entries: &[ClueEntry]| entries.iter().map(|entry| self.phrase(entry)).collect_vec();
        let phrase = match &entry.body {
            Body::Placed(placed) => self.placed(placed),
            Body::Any(entries) => format!("either {}", each(entries).join(", or ")),
            Body::All(entries) => each(entries).join(", together with "),
            Body::Exactly { exactly, of } => format!("exactly {exactly} of {}", each(of).join(" and ")),
            Body::Rule(rule) => self.formula("a further rule", rule),
        };
        let phrase = if entry.lies { format!("not {phrase}") } else { phrase };
        match &entry.when {
            Some(when) => format!("{phrase}, but only under {}", self.formula("a condition", when)),
            None => phrase,
        }
    }

    /// `the sandwich 12 on r1c1, r1c2 and r1c3`.
    fn placed(&mut self, placed: &Placement) -> String {
        let mut label = vec![spaced(&placed.kind)];
        for argument in placed.arguments.values() {
            if matches!(argument, Argument::Formula(formula) if shown_number(formula.text()) == "?") {
                self.warn(&format!("the {} on {}", label[0], excerpt(&placed.cells)));
            }
            label.extend(argument.entries().iter().map(|entry| shown_number(entry).to_owned()));
        }
        let cells = clue_cells(self.board, placed, At::default()).unwrap_or_default();
        format!("the {} on {}", label.join(" "), self.listed(cells))
    }

    /// What can be said of a formula without showing it: `a condition on r1c1 and T`.
    fn formula(&mut self, noun: &str, formula: &Expression) -> String {
        self.warn(&format!("the clue with `{}`", excerpt(formula.text().trim())));
        let owners = formula.free_names().filter_map(|(name, _)| name.split('.').next());
        match self.listed(owners.flat_map(|name| self.board.parse_cells(name)).flatten().unique()) {
            cells if cells.is_empty() => noun.to_owned(),
            cells => format!("{noun} on {cells}"),
        }
    }
}
