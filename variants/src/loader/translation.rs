//! The last stage of loading another program's puzzle: no verdict is given on one that was not read in full.
//!
//! A reading stands if the solution that comes with the puzzle is its only one. Without a solution, it stands
//! if nothing was left unread, or if it has exactly one.

use coverset_engine::search::Budget;
use coverset_engine::{Interrupt, Interrupted, Setup};
use itertools::Itertools;

use crate::document::source::Source;
use crate::fault::{At, Fault, counted, excerpt};
use crate::import::formats::drawings::tally;
use crate::import::formats::wording::Account;
use crate::import::formats::{Draft, solution};
use crate::{Diagnostic, Puzzle};

/// The work that the searches may take: about two seconds.
const BUDGET: Budget = Budget(1 << 26);
/// Of a sentence, no more characters than this are quoted.
const LONGEST_QUOTE: usize = 240;

/// What is left of another format once its keys have become a document.
pub(super) struct Translation<'a> {
    pub source: &'a Source,
    pub draft: Draft,
    pub account: Account,
}

impl Translation<'_> {
    /// Points at the row of a cell or else at the whole text, since the document's keys stand nowhere in it.
    pub fn place(&self, diagnostic: Diagnostic) -> Diagnostic {
        let whole =
            self.source.diagnose(*At::default().fault(diagnostic.code, "").naming(&diagnostic.cells)).place;
        Diagnostic { place: diagnostic.place.clone().or(whole), ..diagnostic }
    }

    /// Refuses a reading that does not stand, unless the puzzle is wanted `as_read`. Warns of what it lacks.
    pub fn judge(
        &self,
        mut puzzle: Puzzle,
        as_read: bool,
        interrupt: Interrupt,
    ) -> Result<Puzzle, Diagnostic> {
        let mut budget = BUDGET;
        let unmarked = puzzle.setup.clone();
        self.write_centre_marks(&mut puzzle.setup);
        let mut doubt = self.doubt(&puzzle.setup, &mut budget, interrupt);
        let mut warnings =
            self.draft.warnings.iter().map(|text| Diagnostic::new("left-out", text)).collect_vec();
        let has_marks = !self.draft.centre_marks.is_empty();
        if has_marks
            && matches!(doubt, Ok(Some(_)))
            && self.doubt(&unmarked, &mut budget, interrupt) == Ok(None)
        {
            (puzzle.setup, doubt) = (unmarked, Ok(None));
            warnings.push(Diagnostic::new(
                "left-out",
                "the centre marks do not fit the solution, so they are no clues",
            ));
        }
        interrupt.check().map_err(|stopped| Box::<Fault>::from(stopped).unplaced())?;
        // Where all was read, a slow count is left to whoever asks for it.
        let slow =
            || (!self.is_certain()).then(|| "counting what was read takes too long to confirm it".to_owned());
        let doubt = doubt.unwrap_or_else(|_| slow());
        if let Some(doubt) = doubt.as_ref().filter(|_| !as_read) {
            return Err(self.refusal(doubt));
        }
        let code = if self.draft.solution.is_some() { "solution-differs" } else { "left-out" };
        let doubts = doubt
            .iter()
            .map(|doubt| Diagnostic::new(code, format!("this may not be the puzzle that was set: {doubt}")));
        let edit = self.draft.edit.iter().map(|message| Diagnostic::new("edited-link", message));
        let unread = self.unread().map(|list| Diagnostic::new("left-out", format!("not read: {list}")));
        let understood =
            self.understood().map(|list| Diagnostic::new("understood", format!("read as: {list}")));
        let all = edit
            .chain(doubts)
            .chain(understood)
            .chain(unread)
            .chain(warnings)
            .chain(std::mem::take(&mut puzzle.warnings));
        puzzle.warnings = all.map(|warning| self.place(warning)).collect();
        puzzle.missing = Some(self.missing(doubt));
        Ok(puzzle)
    }

    fn write_centre_marks(&self, setup: &mut Setup) {
        let (layout, givens) = (setup.layout.clone(), setup.givens.clone());
        let board = layout.board();
        for (spot, kept) in &self.draft.centre_marks {
            let cell = board
                .cell_at(spot.row, spot.column)
                .filter(|&cell| givens.iter().all(|given| given.cell != cell));
            let removed = board.digits().iter().filter(|&digit| !kept.contains(&board.value(digit)));
            setup.eliminated.extend(removed.filter_map(|digit| Some(cell?.with(digit))));
        }
        setup.eliminated.sort_unstable();
        setup.eliminated.dedup();
    }

    fn doubt(
        &self,
        setup: &Setup,
        budget: &mut Budget,
        interrupt: Interrupt,
    ) -> Result<Option<String>, Interrupted> {
        let is_certain = self.is_certain();
        match &self.draft.solution {
            None if is_certain => Ok(None),
            solution => {
                let is_draft = is_certain && solution.as_ref().is_some_and(|solution| solution.is_typed);
                solution::doubt(setup, solution.as_ref(), is_draft, budget, interrupt)
            }
        }
    }

    /// Whether every sentence and drawing is accounted for, and none by a guess.
    fn is_certain(&self) -> bool {
        self.unread().is_none()
            && self.account.doubtful.is_empty()
            && !self.account.has_guessed
            && self.draft.edit.is_none()
    }

    fn understood(&self) -> Option<String> {
        Some(self.account.understood.join("; ")).filter(|list| !list.is_empty())
    }

    /// All that was not read, as a list in words.
    fn unread(&self) -> Option<String> {
        let sentences = quoted(&self.account.strange).into_iter();
        let mut all = sentences.chain(self.draft.unread.iter().cloned()).chain(tally(&self.account.unread));
        Some(all.join(", ")).filter(|list| !list.is_empty())
    }

    fn refusal(&self, doubt: &str) -> Diagnostic {
        let Account { doubtful, strange, unread, suggestion, .. } = &self.account;
        let mut parts = vec![format!("this puzzle was not read in full: {doubt}")];
        parts.extend(
            self.draft.edit.iter().map(|_| "The link was changed after coverset wrote it".to_owned()),
        );
        parts.extend(self.understood().map(|list| format!("Read as: {list}")));
        parts.extend(self.unread().map(|list| format!("Not read: {list}")));
        parts.extend(
            quoted(doubtful).filter(|_| strange.is_empty()).map(|text| format!("Read only in part: {text}")),
        );
        parts.push(
            match (suggestion, unread.iter().find(|drawing| !drawing.cells.is_empty()).or(unread.first())) {
                (Some(meanings), _) => format!("If the rules agree, --drawn '{meanings}' finishes it"),
                (_, Some(drawing)) => {
                    format!("Say what a drawing means with --drawn '{}=KIND'", excerpt(&drawing.name))
                }
                _ => {
                    "Add a rule with --variant, or to the document that `convert --to toml` writes".to_owned()
                }
            },
        );
        parts.push("--as-read takes the puzzle as far as it was read".to_owned());
        self.place(Diagnostic::new("partly-read", parts.join(". ")))
    }

    /// What a document of this reading lacks, a line each.
    fn missing(&self, doubt: Option<String>) -> Vec<String> {
        let drawings = self.account.unread.iter().map(|drawing| {
            let numbers = drawing.numbers.iter().map(|number| format!(" {number}")).join("");
            let place = if drawing.cells.is_empty() { "" } else { " on " };
            format!("{}{numbers}{place}{}", excerpt(&drawing.name), drawing.cells.iter().join(" "))
        });
        let sentences = self.account.strange.chunks(1).filter_map(quoted);
        let parts = sentences.chain(self.draft.unread.iter().cloned()).chain(drawings).dedup_with_count();
        let parts = parts.map(|(count, part)| {
            if count > 1 { format!("Not read: {part} ({count})") } else { format!("Not read: {part}") }
        });
        doubt
            .map(|doubt| format!("This may not be the puzzle that was set: {doubt}."))
            .into_iter()
            .chain(parts)
            .collect()
    }
}

/// The first of some sentences that is long enough to hold a rule, and how many more there are.
fn quoted(sentences: &[String]) -> Option<String> {
    let longest = sentences.iter().rev().max_by_key(|sentence| sentence.len().min(LONGEST_QUOTE / 3))?;
    let shown: String = longest.chars().filter(|sign| !sign.is_control()).take(LONGEST_QUOTE).collect();
    let more = Some(sentences.len() - 1)
        .filter(|&more| more > 0)
        .map(|more| format!(" and {}", counted(more, "more sentence")));
    Some(format!(
        "\"{shown}{}\"{}",
        if longest.chars().count() > LONGEST_QUOTE { "…" } else { "" },
        more.unwrap_or_default()
    ))
}
