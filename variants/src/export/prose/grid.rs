//! The rules of whole documents, of houses and of cages, in words.

use coverset_engine::model::{Cage, House, Operator};
use coverset_engine::notation;
use itertools::Itertools;

use super::{Writer, shown_number};
use crate::compile::house_kind;
use crate::document::BLANK;
use crate::document::{Amount, Document, Invented};

/// The built-ins whose rule the first sentence gives.
const GROUNDS: [&str; 3] = [BLANK, "latin", "classic"];
/// The kinds of house that it speaks of.
const LINES_AND_BOXES: [&str; 3] = [House::ROW, House::COLUMN, House::BOX];

/// Whether a built-in has a rule that holds even if the puzzle places no clue, cage or sign.
fn always_applies(builtin: &Document) -> bool {
    let rules = &builtin.rules;
    (rules.kinds.is_empty() || !rules.every.is_empty() || !rules.layers.is_empty())
        && rules.paths.is_empty()
        && !rules.finds_regions()
        && rules.invent.iter().all(|what| *what == Invented::Regions)
}

impl Writer<'_> {
    pub(super) fn grid(&mut self) {
        self.rules.ground = self.ground();
        for (index, document) in self.stack.documents() {
            let builtin = self.stack.parents.get(index).filter(|parent| parent.is_builtin);
            if builtin
                .is_none_or(|one| always_applies(document) && !GROUNDS.contains(&&*one.source.origin.name))
            {
                self.state(document.about.as_deref().unwrap_or_default());
            }
        }
        self.houses();
        self.cages();
    }

    fn ground(&self) -> String {
        let board = self.board;
        let (values, symbols): (Vec<_>, Vec<_>) =
            board.digits().iter().map(|digit| (board.value(digit), board.symbol(digit))).unzip();
        let digits = match &symbols[..] {
            [first, .., last] if values.iter().tuple_windows().all(|(a, b)| a + 1 == *b) => {
                format!("{first} to {last}")
            }
            _ => symbols.iter().join(", "),
        };
        let is_there = |kind: &&str| self.layout.houses().any(|(_, house)| house.kind == *kind);
        match notation::list(LINES_AND_BOXES.into_iter().filter(is_there).map(str::to_owned), "or") {
            kinds if kinds.is_empty() => format!("Fill the grid with {digits}."),
            kinds => format!("Fill the grid with {digits} so that no digit repeats in a {kinds}."),
        }
    }

    fn houses(&mut self) {
        for entry in self.own(|document| &document.rules.houses) {
            let kind = house_kind(entry);
            let is_drawn = |house: &House| house.cells.iter().all(|&cell| self.board.is_drawn(cell));
            let is_marked = !LINES_AND_BOXES.contains(&&*kind)
                && self.layout.houses().any(|(_, house)| house.kind == kind && is_drawn(house));
            match &entry.about {
                Some(about) => self.state(about),
                None if is_marked => self.state(&format!("No digit repeats in a marked {kind}.")),
                None => {}
            }
        }
    }

    fn cages(&mut self) {
        let (cages, entries) = (self.layout.cages(), self.own(|document| &document.rules.cages));
        let groups = cages.iter().filter(|cage| cage.cells.len() > 1);
        let loose =
            groups.clone().filter(|cage| cage.house.is_none()).map(|cage| cage.cells[0]).collect_vec();
        let repeats = match loose.len() {
            0 => "do not repeat".to_owned(),
            count if count == groups.count() => "may repeat".to_owned(),
            _ => format!("may repeat only in those at {}", self.listed(loose)),
        };
        let has_sign = |cage: &Cage| {
            cage.clue.is_some_and(|clue| clue.operator != Operator::Sum)
                || cage.label.as_ref().is_some_and(|label| label.ends_with(['*', '-', '/']))
        };
        if cages.iter().any(has_sign) {
            self.state(&format!(
                "The digits in a cage add, multiply, subtract or divide to its number, as its sign says, and {repeats}."
            ));
        } else if cages.iter().any(|cage| cage.corner().is_some()) {
            self.state(&format!("The digits in a cage add up to the number in its corner, and {repeats}."));
        } else if !cages.is_empty() {
            self.state(&format!("The digits in a cage {repeats}."));
        }
        for entry in entries {
            match (&entry.about, entry.total.as_ref().map(|total| total.amount())) {
                (Some(about), _) => self.state(about),
                (None, Some(Amount::Formula(total))) if shown_number(total.text()) == "?" => {
                    self.warn(&format!("the cage on {}", entry.cells));
                }
                _ => {}
            }
        }
    }
}
