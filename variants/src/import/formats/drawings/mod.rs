//! What another program only draws, and the user's word on what it means.

mod lines;
mod marks;
pub(super) mod shapes;

use itertools::Itertools;
use serde_json::json;

use super::Draft;
use super::draft::{Drawing, names};
use crate::Builtin;
use crate::document::{KindEntry, folded};
use crate::fault::{At, Result, excerpt, suggestion};

/// The user's word that drawings of some name are clues of a kind.
#[derive(Clone, Debug)]
pub(crate) struct Meaning {
    text: String,
    /// None for mere ornaments.
    kind: Option<Usable>,
}

/// What it takes to place a kind.
#[derive(Clone, Debug)]
struct Usable {
    name: String,
    /// The built-in that declares it, unless an added variant does.
    builtin: Option<&'static str>,
    parameter: Option<String>,
}

/// The words of a name, each in the singular.
fn words(name: &str) -> Vec<String> {
    let name = folded(name).replace("gray", "grey");
    name.split([' ', '-'])
        .filter(|word| !word.is_empty())
        .map(|word| word.trim_end_matches('s').into())
        .collect()
}

impl Usable {
    fn find(name: &str, declared: &[&KindEntry]) -> Result<Self> {
        let usable = |entry: &KindEntry, builtin| {
            let parameter = entry.kind.parameters.first().map(|(name, _)| name.clone());
            (entry.name == name).then(|| Self { name: entry.name.clone(), builtin, parameter })
        };
        let mut known = Vec::new();
        let own = declared.iter().rev().find_map(|entry| usable(entry, None));
        let built_in = || {
            Builtin::with_kinds().find_map(|(builtin, kinds)| {
                known.extend(kinds.iter().map(|entry| entry.name.clone()));
                kinds.iter().find_map(|entry| usable(entry, Some(builtin)))
            })
        };
        own.or_else(built_in).ok_or_else(|| {
            let hint = suggestion(name, &known.iter().map(String::as_str).collect_vec());
            At::default().fault("unknown-kind", format!("there is no kind `{}`: {hint}", excerpt(name)))
        })
    }

    fn place(&self, drawing: &Drawing, draft: &mut Draft) {
        let mut clue = json!({"kind": self.name, "cells": names(&drawing.cells)});
        match (&self.parameter, &drawing.numbers[..]) {
            (Some(name), [number]) => clue[name] = json!(number),
            (Some(name), numbers @ [_, ..]) => clue[name] = json!(numbers),
            _ => {}
        }
        self.builtin.inspect(|builtin| draft.extend(builtin));
        draft.push("clues", clue);
    }
}

impl Meaning {
    /// Reads `green line=whisper`. The kind is `none`, one of those `declared`, or a built-in one.
    pub fn parse(text: &str, declared: &[&KindEntry]) -> Result<Self> {
        let (name, kind) =
            text.split_once('=').filter(|(name, _)| !words(name).is_empty()).ok_or_else(|| {
                let message = format!(
                    "`{}` should name a drawing and a kind, as in `green line=whisper`",
                    excerpt(text)
                );
                At::default().fault("bad-value", message)
            })?;
        let kind = Some(folded(kind).replace(' ', "-")).filter(|kind| kind != "none");
        Ok(Self {
            text: name.trim().to_owned(),
            kind: kind.map(|kind| Usable::find(&kind, declared)).transpose()?,
        })
    }

    fn covers(&self, drawing: &Drawing) -> bool {
        let own = words(&drawing.name.replace("diagonal number", "outside diagonal number"));
        words(&self.text).iter().all(|word| own.contains(word))
    }
}

impl Draft {
    /// Turns into clues the drawings that the user has explained. The first of `meanings` that covers one decides.
    pub fn read_drawings(&mut self, meanings: &[Meaning]) {
        let drawings = std::mem::take(&mut self.drawings);
        for drawing in &drawings {
            match meanings.iter().find(|meaning| meaning.covers(drawing)) {
                Some(Meaning { kind: None, .. }) => {}
                Some(Meaning { kind: Some(kind), .. }) if !drawing.cells.is_empty() => {
                    kind.place(drawing, self)
                }
                _ => self.drawings.push(drawing.clone()),
            }
        }
        // The circles at the ends of a line belong to it.
        let lines = drawings.iter().filter(|line| {
            line.name.ends_with("between circles") && meanings.iter().any(|one| one.covers(line))
        });
        let ends = lines.flat_map(|line| [line.cells[0], line.cells[line.cells.len() - 1]]).collect_vec();
        self.drawings.retain(|drawing| !matches!(drawing.cells[..], [cell] if ends.contains(&cell) && drawing.name.ends_with("circle")));
        let is_idle =
            |meaning: &&Meaning| !drawings.is_empty() && !drawings.iter().any(|one| meaning.covers(one));
        for meaning in meanings.iter().filter(is_idle) {
            let all = tally(&drawings).join(", ");
            self.warnings.push(format!("no drawing is called `{}`: there are {all}", excerpt(&meaning.text)));
        }
    }
}

/// `` `green line` (2) `` for each name.
pub(crate) fn tally(drawings: &[Drawing]) -> Vec<String> {
    let counts = drawings.iter().counts_by(|drawing| &drawing.name);
    let names = drawings.iter().map(|drawing| &drawing.name).unique();
    names.map(|name| format!("`{}` ({})", excerpt(name), counts[name])).collect()
}
