//! A puzzle in another format, or as a picture.

use std::num::NonZeroUsize;

use coverset_engine::notation::counted;
use coverset_engine::search::Budget;
use coverset_engine::solve::{Ending, Path, SolutionCounter};
use coverset_engine::{Position, Setup, search};
use coverset_variants::{Diagnostic, Puzzle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rules::Usual;
use super::{Answer, Control, Document, Error, Note, Question, Rules, Session, Status, Steps};
use crate::generate::difficulty::difficulty;
use crate::render::pages::{self, Leaf};
use crate::render::picture::{Painter, Scene, Words};
use crate::render::{plain, terminal};

/// Writes the position in a format.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Convert {
    /// The format.
    pub to: Target,
    /// Writes the solution, as digits entered.
    pub solution: bool,
    /// Writes a text form even of a puzzle whose cages, regions or clues it cannot hold.
    pub digits_only: bool,
    /// In a picture, shows the pencil marks even if none has been removed.
    pub marks: bool,
    /// In a picture, shows the step of a solve that has this number, from 1.
    pub step: Option<NonZeroUsize>,
    /// The rules of that solve.
    pub rules: Rules,
    /// For `toml` and `json`: the puzzle's own document, to be edited in place if it is in that language.
    pub original: Option<String>,
    /// The variants that were added to that document when it was read, as it should name them.
    pub added_variants: Vec<String>,
}

/// A format to write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Target {
    /// The givens on one line
    Line,
    /// The candidates on one line, a place for each digit of each cell
    Candidates,
    /// The givens in a frame
    Grid,
    /// The pencil marks in a frame
    Marks,
    /// The line and the pencil marks, in a block of code
    Forum,
    /// A document
    #[default]
    Toml,
    /// A document on one line
    Json,
    /// A link to the f-puzzles editor
    Fpuzzles,
    /// A link to the SudokuPad player
    Sudokupad,
    /// A picture
    Svg,
    /// A picture in pixels
    Png,
    /// A booklet to print: all the puzzles, then their solutions
    Html,
}

/// The answer to [`Convert`].
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Converted {
    /// The grid where the work ended, if it fell short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<String>,
    /// `convert`: what was asked for, unless it went to a file. For a PNG it is the SVG to make it from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip)]
    leaf: Option<Leaf>,
}

/// One booklet of the puzzles that were converted to `html`, each with its number from 1.
pub fn booklet<'a>(puzzles: impl IntoIterator<Item = (usize, &'a Converted)>) -> String {
    let leaves = puzzles.into_iter().filter_map(|(number, puzzle)| Some((number, puzzle.leaf.as_ref()?)));
    pages::booklet(&leaves.collect::<Vec<_>>())
}

/// A picture in pixels. It needs the feature `cli`.
#[cfg(feature = "cli")]
pub fn png(svg: &str) -> Result<Vec<u8>, Error> {
    crate::render::picture::png(svg)
        .map_err(|cause| Error::new("too-large", format!("cannot make a PNG of this picture: {cause}")))
}

impl Question for Convert {
    type Body = Converted;

    fn answer(&self, session: &Session, control: &Control) -> Result<Answer<Converted>, Error> {
        self.check()?;
        let left_out = self.check_rules(&session.puzzle)?;
        let mut work = Work {
            request: self,
            session,
            control,
            answer: session.answer(Status::Ok, Converted::default()),
        };
        let text = match self.step {
            _ if self.to == Target::Html => Some(work.booklet()),
            Some(number) => work.step_picture(number.get())?,
            None if [Target::Sudokupad, Target::Fpuzzles].contains(&self.to) => work.link()?,
            None => work.position(self.solution).map(|position| work.text(&position)),
        };
        work.answer.body.text = text;
        let is_for_players =
            [Target::Fpuzzles, Target::Sudokupad, Target::Svg, Target::Png, Target::Html].contains(&self.to);
        let wordless = is_for_players.then(|| session.puzzle.rules_in_words().warnings);
        work.answer.warnings.extend(left_out.iter().chain(wordless.iter().flatten()).map(Note::new));
        Ok(work.answer)
    }
}

impl Convert {
    /// Refuses options that do not go together, whatever the puzzle.
    pub fn check(&self) -> Result<(), Error> {
        let is_picture = [Target::Svg, Target::Png].contains(&self.to);
        let flaws = [
            (self.step.is_some() && !is_picture, "--step needs --to svg or --to png"),
            (
                self.marks && !is_picture && self.to != Target::Html,
                "--marks needs --to svg, png or html; for text, use --to marks",
            ),
            (self.rules.is_chosen() && self.step.is_none(), "the choice of rules matters only with --step"),
        ];
        flaws
            .into_iter()
            .find(|(is_there, _)| *is_there)
            .map_or(Ok(()), |(_, flaw)| Err(Error::new("bad-value", flaw)))
    }

    /// A text form holds only digits. Rules that `--variant` can bring back get a warning, and the
    /// puzzle's own a refusal.
    fn check_rules(&self, puzzle: &Puzzle) -> Result<Option<Diagnostic>, Error> {
        let is_digits =
            [Target::Line, Target::Candidates, Target::Grid, Target::Marks, Target::Forum].contains(&self.to);
        if !is_digits || self.solution || self.digits_only {
            return Ok(None);
        }
        let (keys, variants) = puzzle.rules_beyond_classic();
        if !keys.is_empty() {
            let message = format!(
                "this form cannot hold the puzzle's `{}`: write toml, or add --digits-only",
                keys.join("`, `")
            );
            return Err(Error::new("unsupported-rule", message));
        }
        let message =
            format!("this form does not name the variant: read it with --variant {}", variants.join(","));
        Ok((!variants.is_empty()).then(|| Diagnostic::new("left-out", message)))
    }
}

struct Work<'a> {
    request: &'a Convert,
    session: &'a Session,
    control: &'a Control<'a>,
    answer: Answer<Converted>,
}

impl Work<'_> {
    fn fall_short(&mut self, path: &Path) {
        self.answer.follow(path, self.control);
        self.answer.body.grid = Some(path.end.line());
    }

    /// The position to write, or its solution. If there is none, the answer says why.
    fn position(&mut self, is_solved: bool) -> Option<Position> {
        if !is_solved && self.session.start().after.is_none() {
            return Some(self.session.position());
        }
        let (mut path, counter) = (self.session.advanced(self.control), self.control.counter());
        if is_solved && path.ending == Ending::Stuck {
            path.end.clear_fog();
            match search::count(&path.end, 2, counter.simd, counter.interrupt)
                .as_ref()
                .map(|count| &count.samples[..])
            {
                Ok([solution]) => path
                    .start
                    .board()
                    .variables()
                    .zip(solution)
                    .for_each(|(cell, &digit)| path.end.place(cell.with(digit))),
                Ok([]) => {
                    self.answer.end(Status::Contradiction, "there is no solution".to_owned());
                    return None;
                }
                Ok(_) => {
                    self.answer.end(Status::Multiple, "there are several solutions".to_owned());
                    return None;
                }
                Err(_) => path.ending = Ending::Interrupted,
            }
        }
        if path.ending != Ending::Stuck {
            self.fall_short(&path);
        }
        (path.ending == Ending::Stuck).then_some(path.end)
    }

    fn scene<'p>(&self, position: &'p Position) -> Scene<'p> {
        let start = self.session.start();
        let has_own = start.after.is_some() || !start.taken.is_empty() || !start.setup.eliminated.is_empty();
        Scene::of(position, !position.is_filled() && (self.request.marks || has_own))
    }

    /// A puzzle without one solution stays in the booklet, with the reason in its solution's place.
    fn booklet(&mut self) -> String {
        let position = self.position(false).unwrap_or_else(|| self.session.position());
        let solution = self.position(true).ok_or_else(|| self.answer.reason.clone().unwrap_or_default());
        let noted = self.session.puzzle.noted("rating").and_then(|rating| rating.as_f64());
        let difficulty =
            solution.is_ok().then(|| difficulty(&self.session.puzzle, noted, self.control.interrupt()));
        self.answer.body.leaf =
            Some(Leaf::new(&self.session.puzzle, &self.scene(&position), difficulty, solution));
        booklet([(1, &self.answer.body)])
    }

    /// A puzzle without one solution still gets its link, and a warning.
    fn link(&mut self) -> Result<Option<String>, Error> {
        let puzzle = &*self.session.puzzle;
        let Some(position) = self.position(self.request.solution) else { return Ok(None) };
        let mut solved = Setup { placed: Vec::new(), ..puzzle.setup.clone() }.position();
        let budget = if self.request.solution { Budget::UNLIMITED } else { SolutionCounter::BUDGET };
        let Ok(count) = search::count_within(&solved, 2, &mut { budget }, self.control.interrupt()) else {
            self.answer.end(Status::Stopped, self.control.reason());
            return Ok(None);
        };
        let mut left_out =
            |message| self.answer.warnings.push(Note::new(&Diagnostic::new("left-out", message)));
        match count.as_ref().map(|count| &count.samples[..]) {
            None => left_out(
                "the link has no solution to check against, since counting takes long: uniqueness is open",
            ),
            Some([grid]) => position
                .board()
                .variables()
                .zip(grid)
                .for_each(|(cell, &digit)| solved.place(cell.with(digit))),
            Some([]) => left_out("the link has no solution to check against, since the puzzle has none"),
            _ => left_out("the link has no solution to check against, since the puzzle has several"),
        }
        if !puzzle.setup_at(&position).placed.is_empty() {
            left_out(match self.request.to {
                Target::Fpuzzles => "only the f-puzzles editor shows the entered digits of this link",
                _ => {
                    "SudokuPad starts from the givens: only coverset reads the entered digits from this link"
                }
            });
        }
        let solution = count.is_some_and(|count| count.solutions == 1).then_some(&solved);
        let link = match self.request.to {
            Target::Fpuzzles => puzzle.fpuzzles_link(&position, solution)?,
            _ => Painter::new(puzzle).sudokupad_link(&position, solution),
        };
        Ok(Some(link + "\n"))
    }

    fn step_picture(&mut self, number: usize) -> Result<Option<String>, Error> {
        let profile = self.request.rules.profile(Usual::Default);
        let path = self.control.solving(&profile, |solver| solver.solve_briefly(self.session.start()));
        let steps = Steps::new(&self.session.puzzle, path);
        // Steps get their numbers only once the solve has ended.
        let picture = steps.picture(number - 1).filter(|_| steps.path().ending != Ending::Interrupted);
        if picture.is_none() && steps.path().ending == Ending::Done {
            return Err(Error::new(
                "bad-value",
                format!("there is no step {number}: the solve has {}", counted(steps.len(), "step")),
            ));
        } else if picture.is_none() {
            self.fall_short(steps.path());
        }
        Ok(picture.map(|svg| svg + "\n"))
    }

    fn text(&self, position: &Position) -> String {
        let (puzzle, Convert { to, solution, original, added_variants, .. }) =
            (&*self.session.puzzle, self.request);
        let givens = puzzle.setup.givens_position();
        let mut cleared = position.clone();
        cleared.clear_fog();
        let shown = if *solution { position } else { &givens };
        let is_in_language = |text: &&String| text.trim_start().starts_with('{') == (*to == Target::Json);
        let edited = || puzzle.edit(original.as_ref().filter(is_in_language)?, position, added_variants);
        match to {
            Target::Line => plain::line(shown) + "\n",
            Target::Candidates => plain::candidates(&cleared) + "\n",
            Target::Grid => plain::grid(shown) + "\n",
            Target::Marks => plain::marks(&cleared) + "\n",
            Target::Forum => terminal::forum_post(&plain::line(&givens), &plain::marks(&cleared)),
            Target::Toml => edited().unwrap_or_else(|| puzzle.toml_at(position)),
            Target::Json => {
                edited().unwrap_or_else(|| Document::new(puzzle.document_at(position)).to_json() + "\n")
            }
            Target::Fpuzzles | Target::Sudokupad | Target::Svg | Target::Png | Target::Html => {
                let scene = self.scene(position);
                Painter::for_scene(puzzle, &scene).svg(&scene, Words::All) + "\n"
            }
        }
    }
}
