//! The rules that can be recognised: those of the built-ins, and of the user's own variants.

use std::sync::LazyLock;

use itertools::Itertools;
use serde_json::json;

use super::groups::Clue;
use super::sentence::{Arguments, Sentence, words_of};
use crate::document::{Effect, KindEntry, Recognition};
use crate::fault::Result;
use crate::import::formats::{Draft, items};
use crate::{Document, builtins};

/// An entry of `recognised`, with what it takes to apply it.
#[derive(Clone, Debug)]
pub(crate) struct Known {
    pub entry: Recognition,
    pub kind: Option<KindEntry>,
    /// What it adds, in a word or two.
    pub called: String,
    /// The built-in that has it. The user's own variants are extended anyway.
    builtin: Option<&'static str>,
    /// Whether that built-in brings boxes with it.
    is_classic: bool,
    /// The words of its phrases and of its own statement of the rule.
    pub vocabulary: Vec<String>,
}

pub(super) static BUILT_IN: LazyLock<Vec<Known>> = LazyLock::new(|| {
    let recognised = builtins().filter(|builtin| builtin.source().contains("[[recognised]]"));
    let of_builtin = |builtin: crate::Builtin| {
        let document = Document::parse(&builtin.file()).expect("built-ins are valid");
        Known::all_of(&document, &document.rules.kinds.iter().collect_vec(), Some(builtin.name()))
    };
    recognised.flat_map(of_builtin).collect()
});

impl Known {
    /// The entries of a document, which may name these `kinds`.
    pub fn all_of(document: &Document, kinds: &[&KindEntry], builtin: Option<&'static str>) -> Vec<Self> {
        let known = |entry: &Recognition| {
            let kind = kinds
                .iter()
                .rfind(|kind| entry.effect == Some(Effect::Kind(kind.name.clone())))
                .copied()
                .cloned();
            let statements = kind
                .iter()
                .flat_map(|own| [&own.kind.about, &own.kind.says])
                .chain([&document.about])
                .flatten();
            let parts = entry
                .phrases
                .iter()
                .flat_map(|phrase| phrase.split(','))
                .filter(|part| !part.trim().starts_with('!'));
            let vocabulary =
                parts.chain(entry.words.as_deref()).flat_map(str::split_whitespace).map(str::to_lowercase);
            let vocabulary = vocabulary.chain(statements.flat_map(|text| words_of(text))).chain(
                entry.on.iter().flat_map(|shape| words_of(shape)).map(|noun| format!("{noun}/{noun}s")),
            );
            let is_classic = document.extends.iter().flatten().any(|parent| parent == "classic");
            let called = entry.called.clone().unwrap_or_else(|| match &entry.effect {
                Some(Effect::Kind(name)) => name.replace('-', " ") + "s",
                Some(Effect::House(_)) => "no repeats".to_owned(),
                Some(Effect::AllShown(kinds)) => {
                    format!("every {} is shown", kinds.join(" and ").replace('-', " "))
                }
                _ => builtin.or(document.name.as_deref()).unwrap_or("your variant").to_owned(),
            });
            Self { entry: entry.clone(), called, vocabulary: vocabulary.collect(), kind, builtin, is_classic }
        };
        document.rules.recognised.iter().map(known).collect()
    }

    /// The numbers of its first phrase that matches.
    pub(super) fn matching(&self, sentence: &Sentence) -> Option<Arguments> {
        self.entry.phrases.iter().find_map(|phrase| sentence.matching(phrase))
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.entry.effect == other.entry.effect
    }

    /// Whether `draft` has clues of it already, as it does where a format names them.
    pub(super) fn is_in(&self, draft: &Draft) -> bool {
        let entries = |key: &str| draft.keys.get(key).map_or(&[][..], items).iter();
        match &self.entry.effect {
            Some(Effect::Kind(kind)) => entries("clues").any(|clue| clue["kind"] == **kind),
            Some(Effect::House(kind)) => {
                entries("houses").any(|house| house["kind"] == **kind)
                    || entries("extends").any(|name| name.as_str() == self.builtin)
            }
            _ => entries("pairs").next().is_some(),
        }
    }

    /// Adds clues to `draft`. Their drawn numbers go to the first parameter that the words have left open. None if
    /// there is no such parameter.
    pub(super) fn place(&self, clues: &[Clue], arguments: &Arguments, draft: &mut Draft) -> Option<()> {
        self.apply(draft).ok()?;
        let (key, name, value) = match self.entry.effect.as_ref()? {
            Effect::Kind(kind) => ("clues", "kind", kind),
            Effect::House(kind) => ("houses", "kind", kind),
            Effect::Pair(rule) => ("pairs", "rule", rule),
            _ => return None,
        };
        let parameters = self.kind.iter().flat_map(|own| &own.kind.parameters).map(|parameter| &parameter.0);
        let open = { parameters }.find(|&name| arguments.iter().all(|argument| argument.0 != *name));
        for (cells, numbers) in clues {
            let mut clue = json!({name: value, "cells": cells});
            match &numbers[..] {
                [] => {}
                [number] if arguments.iter().any(|argument| argument.1 == *number) && open.is_none() => {}
                [number] => clue[open?] = json!(number),
                _ => clue[open?] = json!(numbers),
            }
            arguments.iter().for_each(|(name, value)| clue[name] = json!(value));
            draft.push(key, clue);
        }
        Some(())
    }

    /// Makes `draft` extend its variant, and adds what holds without drawings.
    pub(super) fn apply(&self, draft: &mut Draft) -> Result<()> {
        match (&self.entry.effect, self.builtin) {
            (Some(Effect::Everywhere(true)), Some(variant)) if self.is_classic => {
                draft.extend_classic(variant)?
            }
            (Some(Effect::Everywhere(true) | Effect::Kind(_) | Effect::AllShown(_)), Some(variant)) => {
                draft.extend(variant)
            }
            _ => {}
        }
        match &self.entry.effect {
            Some(Effect::AllShown(kinds)) => draft.add(&json!({"all_shown": kinds})),
            Some(Effect::Adds(keys)) => draft.add(keys),
            _ => {}
        }
        Ok(())
    }
}
