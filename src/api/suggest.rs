//! Clues that would finish a draft.

use coverset_engine::notation::counted;
use coverset_engine::text::Phrase;
use coverset_engine::{Interrupted, search};
use coverset_variants::{Inventions, NewClue, OpenKind, Puzzle};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Answer, Control, Count, Error, Prose, Question, Session, Status};
use crate::generate::difficulty::estimate;
use crate::generate::suggest::suggest;
use crate::render::terminal::{self, style};

/// The polls that the rating of one suggestion may take: at most about a quarter of a second.
const RATING_BUDGET: usize = 20_000;

/// Finds clues that leave a draft with one solution, or with the fewest.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Suggest {
    /// Kinds of clue: the puzzle's own, built-in ones such as `white-dot`, all those of a built-in such as `kropki`, or `cage`.
    pub kinds: Vec<String>,
    /// The draft must have fewer solutions than this. The default is 10,000.
    pub limit: u64,
    /// Gives this many single clues, and as many sets if no single one is enough. The default is 6.
    pub most: usize,
}

impl Default for Suggest {
    fn default() -> Self {
        Self { kinds: Vec::new(), limit: Count::default().limit, most: 6 }
    }
}

/// The answer to [`Suggest`].
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Suggested {
    /// The number of the draft's solutions, up to the limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<u64>,
    /// `count --suggest`: those that leave the fewest solutions come first.
    pub suggestions: Vec<Suggestion>,
    /// `count --suggest`: the built-ins that the draft must also extend to take them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub extends: Vec<String>,
}

/// One clue or several to add together.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Suggestion {
    /// Their entries under `clues`.
    pub clues: Vec<Value>,
    /// How many solutions they leave.
    pub solutions: u64,
    /// With one solution, a band and a rating: `hard (4.2)`. A rating that takes long ends as `hard or harder`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<String>,
    /// Each clue's name and cells.
    #[serde(skip)]
    pub(super) named: Vec<Phrase>,
}

impl Question for Suggest {
    type Body = Suggested;

    fn answer(&self, session: &Session, control: &Control) -> Result<Answer<Suggested>, Error> {
        if self.kinds.is_empty() {
            return Err(Error::new(
                "bad-value",
                "name the kinds of clue to suggest, such as white-dot or cage",
            ));
        }
        let (mut draft, kinds) = session.puzzle.offering(&self.kinds)?;
        // A solver's entries are no part of the puzzle.
        draft.setup.placed.clear();
        let [had, has] = [&*session.puzzle, &draft].map(|puzzle| puzzle.rules_beyond_classic().1);
        let extends = has.into_iter().filter(|name| !had.contains(name)).collect();
        let mut answer = session.answer(Status::Ok, Suggested { extends, ..Suggested::default() });
        if self.fill(&mut answer, draft, &kinds, control).is_err() {
            answer.end(Status::Stopped, control.reason());
        }
        Ok(answer)
    }
}

impl Suggest {
    fn fill(
        &self,
        answer: &mut Answer<Suggested>,
        draft: Puzzle,
        kinds: &[OpenKind],
        control: &Control,
    ) -> Result<(), Interrupted> {
        let session = Session::new(draft);
        let found = Count { limit: self.limit.max(2), ..Count::default() }.count(&session, control, true)?;
        answer.body.solutions = found.body.solutions;
        match (found.body.solutions, found.body.complete) {
            (Some(0), _) => {
                answer.end(Status::Contradiction, found.reason.unwrap_or("there is no solution".to_owned()))
            }
            (Some(1), _) => {}
            (_, Some(true)) => {
                let all = session.all_solutions(control)?;
                for clues in suggest(&session.puzzle, kinds, &all, self.most, control.interrupt())? {
                    answer.body.suggestions.extend(Suggestion::new(
                        &session.puzzle,
                        clues,
                        self.limit,
                        control,
                    )?);
                }
                if answer.body.suggestions.is_empty() {
                    answer.end(
                        Status::Stuck,
                        "no small clue of these kinds tells the solutions apart".to_owned(),
                    );
                }
            }
            _ => answer.end(
                Status::Stuck,
                format!(
                    "there are {} solutions or more: add some clues first, raise --limit, or let `generate` finish the draft",
                    self.limit.max(2)
                ),
            ),
        }
        Ok(())
    }
}

impl Suggestion {
    /// The solutions are counted afresh, in the puzzle that a setter would get.
    fn new(
        draft: &Puzzle,
        clues: Vec<NewClue>,
        limit: u64,
        control: &Control,
    ) -> Result<Option<Self>, Interrupted> {
        let Ok(puzzle) = draft.with(&Inventions { clues: clues.clone(), ..Inventions::default() }) else {
            return Ok(None);
        };
        let (layout, counter) = (&puzzle.setup.layout, control.counter());
        let solutions =
            search::count(&puzzle.setup.position(), limit, counter.simd, counter.interrupt)?.solutions;
        let named = |clue: &NewClue| {
            let placed = layout
                .clues()
                .iter()
                .rfind(|own| own.kind == clue.kind && own.cells.starts_with(&clue.cells));
            let cells = clue.cells.iter().map(|&cell| layout.board().cell_name(cell)).join(" ");
            Phrase {
                words: format!("{} at {cells}", placed.map_or(&clue.kind, |own| &own.label)),
                cells: clue.cells.clone(),
            }
        };
        let difficulty = (solutions == 1).then(|| estimate(&puzzle, RATING_BUDGET, counter.interrupt));
        counter.interrupt.check()?;
        let written = clues.iter().map(|clue| clue.written(layout.board())).collect();
        Ok(Some(Self { clues: written, solutions, difficulty, named: clues.iter().map(named).collect() }))
    }

    /// `1 solution, hard (4.2)`.
    pub(super) fn result(&self) -> String {
        [counted(self.solutions as usize, "solution")].iter().chain(&self.difficulty).join(", ")
    }
}

impl Prose for Answer<Suggested> {
    /// Each suggestion's result, above lines to paste into `clues`.
    fn styled(&self) -> String {
        let Suggested { solutions, suggestions, extends } = &self.body;
        let mut text = self.label();
        match *solutions {
            Some(1) => text += "1 solution, so no clue is needed.\n",
            Some(count) if !suggestions.is_empty() => text += &format!("{count} solutions.\n"),
            _ => {}
        }
        for suggestion in suggestions {
            let subject = match suggestion.clues.len() {
                1 => "This clue leaves".to_owned(),
                count => format!("These {count} clues leave"),
            };
            text += &format!("{}\n", style::accent(&format!("{subject} {}:", suggestion.result())));
            for clue in suggestion.clues.iter().filter_map(Value::as_object) {
                let keys = clue.iter().map(|(key, value)| format!("{key} = {value}")).join(", ");
                text += &format!("  {{ {} }},\n", terminal::printable(&keys));
            }
        }
        if !extends.is_empty() && !suggestions.is_empty() {
            text += &format!("To use them, add `{}` to `extends`.\n", extends.join("`, `"));
        }
        if !self.is_success() {
            text += &(self.verdict() + "\n");
        }
        text
    }
}
