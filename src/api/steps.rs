//! Steps and documents inside answers. They are put into words and JSON only when someone asks.

use std::borrow::Cow;
use std::fmt;
use std::ops::Index;
use std::sync::{Arc, OnceLock};

use coverset_engine::reasons::Stated;
use coverset_engine::solve::Path;
use coverset_variants::Puzzle;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

use crate::record::CASES_METHOD;
use crate::record::step::Step;
use crate::record::values::Values;
use crate::render::picture::{Painter, Scene, Words};

/// Deductions in order. Index or loop over them as over a list of [`Step`].
#[derive(Clone)]
pub struct Steps {
    puzzle: Arc<Puzzle>,
    path: Arc<Path>,
    is_prelude: bool,
    /// The steps with their words and proofs, once one has been borrowed.
    listed: OnceLock<Box<[Step]>>,
}

impl Steps {
    pub(super) fn new(puzzle: &Arc<Puzzle>, path: Path) -> Self {
        Self { puzzle: Arc::clone(puzzle), path: Arc::new(path), is_prelude: false, listed: OnceLock::new() }
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.path().steps.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each step with its words, its roles and its proof.
    pub fn iter(&self) -> impl Iterator<Item = Step> {
        let mut stated = Stated::default();
        self.path().replay(move |step, position| Step::new(step, position, &mut stated))
    }

    /// The step at this place from 0, as SVG.
    pub fn picture(&self, index: usize) -> Option<String> {
        let path = self.path();
        let position = path.replay(|_, position| position.clone()).nth(index)?;
        Some(Painter::new(&self.puzzle).svg(&Scene::of_step(&path.steps[index], &position), Words::All))
    }

    /// The picture of the step that they lead up to, or of the first of those that stand side by side.
    pub fn main_picture(&self) -> Option<String> {
        self.picture(if self.path().side_by_side { 0 } else { self.len().saturating_sub(1) })
    }

    fn listed(&self) -> &[Step] {
        self.listed.get_or_init(|| self.iter().collect())
    }

    pub(super) fn path(&self) -> &Path {
        self.path.prelude.as_deref().filter(|_| self.is_prelude).unwrap_or(&self.path)
    }

    pub(super) fn puzzle(&self) -> &Arc<Puzzle> {
        &self.puzzle
    }

    pub(super) fn trail(&self) -> Trail {
        Trail {
            format: coverset_variants::FORMAT,
            cases_method: CASES_METHOD,
            grid: self.path.end.line(),
            values: Values::new(self.path.end.board(), |variable| self.path.end.digit(variable)),
            after: self.path.prelude.is_some().then(|| Self {
                is_prelude: true,
                listed: OnceLock::new(),
                ..self.clone()
            }),
            side_by_side: self.path.side_by_side,
            puzzle: Document::of(Arc::clone(&self.puzzle)),
        }
    }
}

impl Index<usize> for Steps {
    type Output = Step;

    fn index(&self, index: usize) -> &Step {
        &self.listed()[index]
    }
}

impl<'a> IntoIterator for &'a Steps {
    type Item = &'a Step;
    type IntoIter = std::slice::Iter<'a, Step>;

    fn into_iter(self) -> Self::IntoIter {
        self.listed().iter()
    }
}

impl IntoIterator for Steps {
    type Item = Step;
    type IntoIter = std::vec::IntoIter<Step>;

    fn into_iter(mut self) -> Self::IntoIter {
        self.listed.take().map_or_else(|| self.iter().collect(), Vec::from).into_iter()
    }
}

impl fmt::Debug for Steps {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.path().replay(|step, position| step.render(position))).finish()
    }
}

impl Serialize for Steps {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl JsonSchema for Steps {
    fn schema_name() -> Cow<'static, str> {
        "Steps".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Vec::<Step>::json_schema(generator)
    }
}

/// What stands beside the steps of an answer, so that they can be verified without any other file.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Trail {
    /// Beside `steps`: the first format version in which the puzzle and the proofs can be read.
    pub format: i64,
    /// Beside `steps`: the number of the method by which their `cases` were counted.
    pub cases_method: u32,
    /// In one-line form: the first solution for `count`, else the grid after the steps.
    pub grid: String,
    /// What goes with that grid.
    #[serde(flatten)]
    pub values: Values,
    /// The steps that were taken, one after another, before `steps`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Steps>,
    /// `hint --all` and `logic`: every step starts from the same position, not from the step before.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub side_by_side: bool,
    /// Beside `steps`: the puzzle as a document that needs no other file. `generate`: the nearest miss.
    pub puzzle: Document,
}

/// A puzzle in the document format. It serializes to that format's JSON.
#[derive(Clone)]
pub struct Document(Written);

#[derive(Clone)]
enum Written {
    Later(Arc<Puzzle>),
    Already(Box<coverset_variants::Document>),
}

impl Document {
    pub(super) fn of(puzzle: Arc<Puzzle>) -> Self {
        Self(Written::Later(puzzle))
    }

    pub(super) fn new(document: coverset_variants::Document) -> Self {
        Self(Written::Already(document.into()))
    }

    fn written(&self) -> Cow<'_, coverset_variants::Document> {
        match &self.0 {
            Written::Later(puzzle) => Cow::Owned(puzzle.document()),
            Written::Already(document) => Cow::Borrowed(document),
        }
    }

    /// As a TOML file.
    pub fn to_toml(&self) -> String {
        self.written().to_toml()
    }

    /// As one line of JSON, without a line break.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("documents have only string keys")
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.to_json())
    }
}

impl Serialize for Document {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.written().serialize(serializer)
    }
}

impl JsonSchema for Document {
    fn schema_name() -> Cow<'static, str> {
        "Document".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        schemars::json_schema!({"type": "object", "description": "`coverset variant schema` describes its keys."})
    }
}
