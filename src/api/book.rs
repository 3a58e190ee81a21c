//! A book of new puzzles, made from a plan.

use std::collections::HashSet;
use std::ops::Range;

use coverset_variants::{Diagnostic, Place, normalised};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::json;
use toml::Spanned;

use super::error::placed;
use super::{
    Answer, Control, Document, Error, Generate, Generated, Hint, Reader, Series, Source, Status, Symmetry,
};
use crate::generate::difficulty::{difficulty, parse_ratings};
use crate::render::pages::book::{self, Chapter, Design, Item, PAPERS, PER_PAGE};
use crate::render::pages::variant_in_words;

const MOST_PUZZLES: usize = 2000;
/// Puzzles in a row with a solution that the book has already, after which their section is taken to have no other.
const MOST_REPEATS: u64 = 200;

/// The plan of a book, ready to be made. The same plan gives the same book on any machine.
///
/// ```
/// use coverset::api::{Book, Control, Reader, Source};
///
/// let plan = "title = 'Small ones'\nsections = [{ variant = 'killer', size = 4, count = 2 }]";
/// let book = Book::parse(plan, &Source::named("plan"), Reader::new())?.make(&Control::new());
/// assert!(book.body.puzzles.len() == 2 && book.body.text.is_some());
/// # Ok::<(), coverset::Error>(())
/// ```
pub struct Book {
    design: Design,
    has_hints: bool,
    /// Each with its title.
    sections: Vec<(String, Series)>,
    /// Per puzzle, its section and its place there.
    places: Vec<(usize, u64)>,
}

/// One puzzle of a book with its pictures, or the reason why it could not be made.
pub struct BookPuzzle {
    answer: Answer<Generated>,
    item: Option<Item>,
}

/// A book that was made.
#[derive(Clone, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Booked {
    /// The book as an HTML page to print, unless it went to a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// `book`: its puzzles in order, or those before the one that could not be made.
    pub puzzles: Vec<Document>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Plan {
    title: String,
    author: Option<String>,
    paper: Option<Spanned<String>>,
    per_page: Option<Spanned<usize>>,
    #[serde(default)]
    hints: bool,
    #[serde(default)]
    seed: u64,
    sections: Spanned<Vec<Section>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Section {
    title: Option<String>,
    variant: Spanned<Names>,
    size: Option<usize>,
    difficulty: Option<Spanned<String>>,
    #[serde(default, deserialize_with = "in_any_case")]
    symmetry: Symmetry,
    count: Spanned<usize>,
}

fn in_any_case<'de, D: Deserializer<'de>>(plan: D) -> Result<Symmetry, D::Error> {
    Symmetry::deserialize(String::deserialize(plan)?.trim().to_lowercase().into_deserializer())
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected the name of a variant, or a list of them")]
enum Names {
    One(String),
    Many(Vec<String>),
}

impl Book {
    /// Reads a plan in TOML. The `reader` loads the variants that it names.
    pub fn parse(text: &str, source: &Source, reader: Reader) -> Result<Self, Error> {
        let text = &normalised(text);
        let fault = |message: String, span| {
            Error(placed(Diagnostic::new("bad-plan", message), text, &source.name, span))
        };
        let plan: Plan = toml::from_str(text).map_err(|error| {
            fault(error.message().to_owned(), error.span().unwrap_or(0..0)).0.naming_lookalikes()
        })?;
        let paper = plan.paper.map_or(Ok(PAPERS[0]), |name| {
            let known =
                PAPERS.into_iter().find(|paper| paper.name.eq_ignore_ascii_case(name.get_ref().trim()));
            known.ok_or_else(|| {
                fault(
                    format!("the paper is one of {}", PAPERS.map(|paper| paper.name).join(", ")),
                    name.span(),
                )
            })
        })?;
        if let Some(count) = plan.per_page.as_ref().filter(|count| !PER_PAGE.contains(count.get_ref())) {
            return Err(fault(format!("a page holds {} puzzles", PER_PAGE.iter().join(", ")), count.span()));
        }
        if plan.sections.get_ref().is_empty() {
            return Err(fault("a book needs a section".to_owned(), plan.sections.span()));
        }
        let (reader, mut sections, mut places) = (reader.for_generating(), Vec::new(), Vec::new());
        for section in plan.sections.get_ref() {
            let count = *section.count.get_ref();
            if !(1..=MOST_PUZZLES - places.len()).contains(&count) {
                return Err(fault(
                    format!("a section has at least 1 puzzle, and a book at most {MOST_PUZZLES}"),
                    section.count.span(),
                ));
            }
            places.extend((0..count as u64).map(|place| (sections.len(), place)));
            sections.push(section.prepare(plan.seed, &reader, source).map_err(|(error, span)| {
                let is_elsewhere = |place: &Place| place.source != source.name;
                if error.place.as_deref().is_some_and(is_elsewhere) {
                    error
                } else {
                    placed(error, text, &source.name, span)
                }
            })?);
        }
        let design = Design {
            title: plan.title,
            author: plan.author,
            paper,
            per_page: plan.per_page.map_or(2, Spanned::into_inner),
        };
        Ok(Self { design, has_hints: plan.hints, sections, places })
    }

    /// How many puzzles it has.
    pub fn count(&self) -> usize {
        self.places.len()
    }

    /// Makes the whole book on this thread.
    pub fn make(&self, control: &Control) -> Answer<Booked> {
        self.bind((0..self.count()).map(|index| self.puzzle(index, control)), control)
    }

    /// Makes the puzzle at a place from 0. Threads may make different ones at once, and then [`bind`](Self::bind) them.
    pub fn puzzle(&self, index: usize, control: &Control) -> BookPuzzle {
        self.attempt(index, 0, control)
    }

    fn attempt(&self, index: usize, repeats: u64, control: &Control) -> BookPuzzle {
        let (section, place) = self.places[index];
        let answer = self.sections[section].1.make(place + repeats * MOST_PUZZLES as u64, control);
        let item = answer.body.made.as_ref().filter(|_| answer.is_success()).map(|made| {
            let hint = answer
                .body
                .session()
                .filter(|_| self.has_hints)
                .and_then(|session| session.ask_with(&Hint::default(), control).ok()?.body.texts.pop());
            let rating = made.rating().map(|(rating, _)| rating);
            Item::new(
                &made.puzzle,
                &made.solution,
                difficulty(&made.puzzle, rating, control.interrupt()),
                hint,
            )
        });
        match control.check() {
            Err(_) if item.is_some() => {
                BookPuzzle { answer: answer.ended(Status::Stopped, control.reason()), item: None }
            }
            _ => BookPuzzle { answer, item },
        }
    }

    /// The book of all its puzzles, in order. One that has the solution of an earlier one is made anew.
    pub fn bind(&self, puzzles: impl IntoIterator<Item = BookPuzzle>, control: &Control) -> Answer<Booked> {
        let (mut book, mut solutions) = (Answer::<Booked>::default(), HashSet::new());
        let mut chapters =
            self.sections.iter().map(|(title, _)| Chapter { title, items: Vec::new() }).collect_vec();
        for ((index, &(section, _)), first) in self.places.iter().enumerate().zip(puzzles) {
            let again = (1..=MOST_REPEATS).map(|repeats| self.attempt(index, repeats, control));
            let new = [first]
                .into_iter()
                .chain(again)
                .find(|one| one.item.is_none() || solutions.insert(one.answer.body.solution()));
            let (status, reason) = match new {
                Some(BookPuzzle { answer, item: Some(item) }) => {
                    book.body.puzzles.extend(answer.body.puzzle);
                    chapters[section].items.push(item);
                    continue;
                }
                Some(BookPuzzle { answer, .. }) => {
                    book.code.clone_from(&answer.code);
                    (answer.status, answer.reason.unwrap_or_default())
                }
                None => (Status::Stuck, "the variant seems to have no further solution grid".to_owned()),
            };
            return book.ended(
                status,
                format!("puzzle {}, in \"{}\": {reason}", index + 1, chapters[section].title),
            );
        }
        book.body.text = Some(book::pages(&self.design, &chapters));
        book
    }
}

impl BookPuzzle {
    /// Whether it could be made.
    pub fn is_made(&self) -> bool {
        self.item.is_some()
    }
}

impl Section {
    /// Its title and its puzzles, or a fault and where it lies in the plan.
    fn prepare(
        &self,
        seed: u64,
        reader: &Reader,
        source: &Source,
    ) -> Result<(String, Series), (Diagnostic, Range<usize>)> {
        let names = match self.variant.get_ref() {
            Names::One(names) => names.split(',').map(str::trim).collect_vec(),
            Names::Many(names) => names.iter().map(String::as_str).collect(),
        };
        if names.is_empty() {
            return Err((
                Diagnostic::new("bad-plan", "name a variant, such as classic"),
                self.variant.span(),
            ));
        }
        let (document, at_variant) =
            (json!({"extends": names, "size": self.size}).to_string(), |error: Error| {
                (error.0, self.variant.span())
            });
        let session = reader.load_only(document.as_bytes(), source, &Control::new()).map_err(at_variant)?;
        let mut request = Generate { seed, symmetry: self.symmetry, ..Generate::default() };
        let mut title = variant_in_words(&session.puzzle);
        if let Some(difficulty) = &self.difficulty {
            let rating = parse_ratings(difficulty.get_ref());
            request.rating =
                Some(rating.map_err(|message| (Diagnostic::new("bad-plan", message), difficulty.span()))?);
            request.check().map_err(|error| (error.0, difficulty.span()))?;
            title += &format!(", {}", difficulty.get_ref().trim().to_lowercase().replace("..", " to "));
        }
        Ok((self.title.clone().unwrap_or(title), request.series(&session).map_err(at_variant)?))
    }
}
