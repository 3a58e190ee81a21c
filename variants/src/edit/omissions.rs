//! The puzzle without one of its clues, for each clue in turn. It serves to find redundant clues and typos.

use coverset_engine::{Setup, notation};
use itertools::Itertools;

use crate::document::{Body, ClueEntry, Ends};
use crate::text::words;
use crate::{Document, Loader, Puzzle};

/// One clue, and the puzzle without it.
#[derive(Clone, Debug)]
pub struct Omission {
    /// The clue in words.
    pub clue: String,
    /// Whether it is a digit that the solver entered.
    pub is_entered: bool,
    /// All the rest.
    pub rest: Setup,
}

impl Puzzle {
    /// Each given, entered digit, cage total, sum, listed pair and clue. A cage stays when its total goes, and a clue
    /// that the puzzle would not load without is skipped.
    pub fn omissions(&self) -> impl Iterator<Item = Omission> {
        let board = self.setup.layout.board();
        let Setup { givens, placed, .. } = &self.setup;
        let digits =
            givens.iter().map(|&given| (given, false)).chain(placed.iter().map(|&entry| (entry, true)));
        let digits = digits.map(move |(gone, is_entered)| {
            let mut rest = self.setup.clone();
            if is_entered { &mut rest.placed } else { &mut rest.givens }.retain(|&kept| kept != gone);
            let clue = board.placement_name(gone) + if is_entered { " (entered)" } else { "" };
            Omission { clue, is_entered, rest }
        });
        let loader = Loader::new();
        let others = Removal::all(self).into_iter().filter_map(move |(clue, removal)| {
            let mut document = self.document();
            removal.apply(&mut document);
            let rest = loader.load_json(&serde_json::json!(document)).ok()?.setup;
            Some(Omission { clue, is_entered: false, rest })
        });
        digits.chain(others)
    }
}

/// The removal of one clue from a document, by its places in the lists.
#[derive(Clone, Copy)]
enum Removal {
    MappedTotal(usize),
    Total(usize),
    Sum(usize),
    Pair(usize, usize),
    Clue(usize),
}

impl Removal {
    fn all(puzzle: &Puzzle) -> Vec<(String, Self)> {
        let (rules, position) = (puzzle.document().rules, puzzle.setup.position());
        let (cages, mapped) =
            (position.layout().cages(), rules.totals.iter().flat_map(|text| words(text)).count());
        let places = (0..mapped).map(Self::MappedTotal).zip(cages);
        let listed = rules.drawn_cages().collect_vec();
        let places =
            places.chain(listed.iter().copied().map(Self::Total).zip(&cages[cages.len() - listed.len()..]));
        let totals = places.filter_map(|(removal, cage)| {
            Some((notation::constraint_name(&position, cage.constraint?), removal))
        });
        let sums = rules.sums.iter().enumerate().map(|(index, sum)| (sum.rule.clone(), Self::Sum(index)));
        let pairs = rules.pairs.iter().enumerate().flat_map(|(entry, pair)| {
            let listed = if let Ends::Cells(cells) = &pair.ends { &cells[..] } else { &[] };
            listed.iter().enumerate().map(move |(index, cells)| {
                (format!("{} on {cells}", pair.rule.text()), Self::Pair(entry, index))
            })
        });
        let clues = rules.clues.iter().enumerate().map(|(index, clue)| (in_words(clue), Self::Clue(index)));
        totals.chain(sums).chain(pairs).chain(clues).collect()
    }

    fn apply(self, document: &mut Document) {
        let rules = &mut document.rules;
        match self {
            Self::MappedTotal(index) => {
                let totals = rules.totals.iter().flat_map(|text| words(text)).enumerate();
                let totals = totals.map(|(place, total)| if place == index { "?" } else { total }).join(" ");
                rules.totals = Some(totals);
            }
            Self::Total(index) => rules.cages[index].total = None,
            Self::Sum(index) => _ = rules.sums.remove(index),
            Self::Pair(entry, index) => {
                if let Ends::Cells(cells) = &mut rules.pairs[entry].ends {
                    cells.remove(index);
                }
            }
            Self::Clue(index) => _ = rules.clues.remove(index),
        }
    }
}

pub(crate) fn in_words(clue: &ClueEntry) -> String {
    let joined =
        |entries: &[ClueEntry], conjunction| notation::list(entries.iter().map(in_words), conjunction);
    match &clue.body {
        Body::Placed(placed) => {
            let numbers = placed
                .arguments
                .values()
                .map(|argument| format!(" {}", serde_json::json!(argument)).replace('"', ""));
            let toward = placed.toward.iter().map(|toward| format!(", toward {toward}")).join("");
            format!(
                "{}{} at {}{toward}",
                placed.kind.replace('-', " "),
                { numbers }.join(""),
                words(&placed.cells).join(" ")
            )
        }
        Body::Rule(rule) => rule.text().to_owned(),
        Body::Any(entries) => joined(entries, "or"),
        Body::All(entries) => joined(entries, "and"),
        Body::Exactly { exactly, of } => format!("exactly {exactly} of {}", joined(of, "and")),
    }
}
