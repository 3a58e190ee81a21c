//! What a puzzle's documents say for people: its author, and its rules in words.
//!
//! A player never sees a formula, a table or a machine. A rule is stated by its `about`, or in words that
//! follow from its keys. Where there are neither, the player gets its name and the setter a warning.

mod clues;
mod grid;
mod paths;
mod relations;
mod variables;

use coverset_engine::notation::cell_in_words;
use coverset_engine::{Board, Cell, Layout, notation};
use serde_json::Value;

use crate::fault::At;
use crate::phrases::{sentence, shown_number, spaced};
use crate::stack::Stack;
use crate::{Diagnostic, Document, Puzzle};

/// The rules of a puzzle as its players read them.
#[derive(Clone, Debug, Default)]
pub struct RulesInWords {
    /// The digits, and the rule for whichever of rows, columns and boxes the grid has.
    pub ground: String,
    /// Each further rule that the puzzle uses, once.
    pub further: Vec<String>,
    /// Whether `further` is the setter's own text of all the rules, to which nothing is added.
    pub is_whole: bool,
    /// A warning for each rule of which players are told only the name.
    pub warnings: Vec<Diagnostic>,
}

/// Collects the sentences. Each kind of rule adds its methods in a file of its own.
struct Writer<'a> {
    stack: Stack<'a>,
    layout: &'a Layout,
    board: &'a Board,
    rules: RulesInWords,
}

impl Puzzle {
    /// Who set it. Links that were read leave that in `meta`.
    pub fn author(&self) -> Option<String> {
        let stated = self.in_stack(|stack| stack.kept(|document| &document.rules.author));
        stated.or_else(|| Some(self.noted("author")?.as_str()?.to_owned()))
    }

    /// An entry of its `meta`.
    pub fn noted(&self, key: &str) -> Option<&Value> {
        self.own.as_ref()?.meta.as_ref()?.get(key)
    }

    /// Whether it extends this built-in.
    pub fn extends(&self, builtin: &str) -> bool {
        self.variant.builtins.contains(&builtin)
    }

    /// Its rules as players read them.
    pub fn rules_in_words(&self) -> RulesInWords {
        self.in_stack(|stack| {
            if let Some((_, text)) = stack.last("rules", |document| &document.rules.wording) {
                let further = text.trim().lines().map(str::to_owned).collect();
                return RulesInWords { further, is_whole: true, ..RulesInWords::default() };
            }
            let layout = &*self.setup.layout;
            let mut writer = Writer { stack, layout, board: layout.board(), rules: RulesInWords::default() };
            writer.grid();
            writer.regions_to_find();
            writer.paths();
            writer.variables(&self.setup.givens);
            writer.clues();
            writer.sums();
            writer.pairs();
            writer.fog();
            writer.rules
        })
    }
}

impl<'a> Writer<'a> {
    /// The entries of a list that no built-in gives. A built-in's `about` states all its own rules.
    fn own<T: 'a>(&self, get: fn(&'a Document) -> &'a Vec<T>) -> Vec<&'a T> {
        self.stack.all("", get).filter(|(at, _)| self.is_own(*at)).map(|(_, entry)| entry).collect()
    }

    fn is_own(&self, at: At) -> bool {
        !self.stack.is_builtin(at.layer)
    }

    /// Adds a sentence, unless it is empty or has been said.
    fn state(&mut self, sentence: &str) {
        let sentence = sentence.trim();
        let has_it = |said: &String| {
            said == sentence || said.split_inclusive(['.', '\n']).any(|part| part.trim() == sentence)
        };
        if !sentence.is_empty() && !self.rules.further.iter().any(has_it) {
            self.rules.further.push(sentence.to_owned());
        }
    }

    /// Warns that players cannot be told the rule of `subject`.
    fn warn(&mut self, subject: &str) {
        let message = format!("players are not told the rule of {subject}: put it in words, as its `about`");
        if self.rules.warnings.iter().all(|warning| warning.message != message) {
            self.rules.warnings.push(Diagnostic::new("no-words", message));
        }
    }

    /// `r1c1, r1c2 and the shade of r2c1`.
    fn listed(&self, cells: impl IntoIterator<Item = Cell>) -> String {
        notation::list(cells.into_iter().map(|cell| cell_in_words(self.board, cell)), "and")
    }
}
