//! The puzzle without one of its clues, for each clue in turn. It serves to find redundant clues and typos, and to see how far a
//! player gets without a clue.

use coverset_engine::{Board, Candidate, Setup, notation};
use itertools::Itertools;

use crate::document::{Body, ClueEntry, Ends, folded};
use crate::fault::excerpt;
use crate::text::words;
use crate::{Diagnostic, Loader, Puzzle};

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
            Some(Omission { clue, is_entered: false, rest: removal.apply(self, &loader).ok()?.setup })
        });
        digits.chain(others)
    }

    /// The one given or clue that `name` fits, in words, and the puzzle without it. A name is any of the clue's words,
    /// numbers and cells.
    pub fn without(&self, name: &str) -> Result<(String, Self), Diagnostic> {
        let (board, shown) = (self.setup.layout.board(), excerpt(name));
        let givens =
            self.setup.givens.iter().map(|&given| (board.placement_name(given), Removal::Given(given)));
        let wanted = terms(board, name);
        let all = givens.chain(Removal::all(self)).collect_vec();
        let fits = |(words, removal): &&(String, Removal)| {
            let own = terms(board, &format!("{words} {}", removal.further_words(self)));
            let is_word = |term: &String| term.chars().all(char::is_alphabetic);
            wanted.iter().all(|term| {
                own.iter().any(|own| own == term || is_word(term) && is_word(own) && own.starts_with(term))
            })
        };
        let exact = all.iter().find(|(words, _)| terms(board, words) == wanted);
        let fitting = exact.map_or_else(|| all.iter().filter(fits).collect(), |one| vec![one]);
        let message = match fitting[..] {
            [(words, removal)] if removal.leaves_a_gap(self) => {
                format!(
                    "{words} cannot be left out: all such clues are shown, so its absence would be a clue too"
                )
            }
            [(words, removal)] => return Ok((words.clone(), removal.apply(self, &Loader::new())?)),
            [] => format!(
                "no given or clue fits `{shown}`: name one by its kind and a cell, or a given as r1c1=5"
            ),
            _ => format!(
                "`{shown}` fits {} givens and clues, such as {}: name one of them",
                fitting.len(),
                notation::list(fitting.iter().take(MOST_NAMED).map(|(words, _)| format!("`{words}`")), "and")
            ),
        };
        Err(Diagnostic::new("unknown-clue", message))
    }
}

/// Of the clues that a name fits, a refusal lists this many.
const MOST_NAMED: usize = 3;

/// The words, numbers and single cells of a text, in small letters.
fn terms(board: &Board, text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !["", "at", "the"].contains(word));
    let spelled = |word: &str| match board.parse_cells(word) {
        Ok(cells) => cells.into_iter().map(|cell| board.cell_name(cell).to_lowercase()).collect(),
        Err(_) => vec![word.to_owned()],
    };
    words.flat_map(spelled).collect()
}

/// The removal of one clue from a document, by its places in the lists.
#[derive(Clone, Copy)]
enum Removal {
    Given(Candidate),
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

    /// What else it may be called by.
    fn further_words(self, puzzle: &Puzzle) -> String {
        let (layout, board) = (&puzzle.setup.layout, puzzle.setup.layout.board());
        let from_last = |index| puzzle.document().rules.drawn_cages().filter(|&other| other >= index).count();
        let cage = match self {
            Self::Given(_) => return "given".to_owned(),
            Self::MappedTotal(index) => &layout.cages()[index],
            Self::Total(index) => &layout.cages()[layout.cages().len() - from_last(index)],
            _ => return String::new(),
        };
        format!("cage {} {}", cage.name, cage.cells.iter().map(|&cell| board.cell_name(cell)).join(" "))
    }

    /// Whether it is a clue of a kind that is all shown.
    fn leaves_a_gap(self, puzzle: &Puzzle) -> bool {
        let Self::Clue(index) = self else { return false };
        let rules = puzzle.document().rules;
        matches!(&rules.clues[index].body, Body::Placed(own) if rules.all_shown.iter().any(|kind| folded(kind) == own.kind))
    }

    fn apply(self, puzzle: &Puzzle, loader: &Loader) -> Result<Puzzle, Diagnostic> {
        let mut setup = puzzle.setup.clone();
        setup.givens.retain(|&given| !matches!(self, Self::Given(gone) if gone == given));
        let mut document = puzzle.document_of(&setup);
        let rules = &mut document.rules;
        match self {
            Self::Given(_) => {}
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
        loader.load_json(&serde_json::json!(document))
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
