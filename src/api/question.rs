//! The list of questions, from which asking in JSON and the schemas follow.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::answer::{Answer, Nothing};
use super::control::Control;
use super::error::Error;
use super::session::Session;
use super::{
    book, canonical, convert, count, generate, graph, hint, logic, rate, solutions, solve, suggest, variant,
    verify,
};

/// Something that a [`Session`] can be asked.
pub trait Question: DeserializeOwned + JsonSchema {
    /// What the answer holds beside its status.
    type Body: Serialize + JsonSchema;

    /// Works out the answer. An error is a fault in the question: a puzzle that has no solution, and work
    /// that was stopped, are answers with that status.
    fn answer(&self, session: &Session, control: &Control) -> Result<Answer<Self::Body>, Error>;
}

macro_rules! questions {
    ($($name:literal: $module:ident::$question:ident,)*) => {
        /// Any question, named by `ask`.
        #[derive(Deserialize, JsonSchema)]
        #[serde(tag = "ask")]
        enum Request {
            $(#[serde(rename = $name)] $question($module::$question),)*
        }

        impl Request {
            fn answer(&self, session: &Session, control: &Control) -> Result<String, Error> {
                match self {
                    $(Self::$question(question) => Ok(question.answer(session, control)?.to_json()),)*
                }
            }
        }

        /// Per question, its name and the schema of its answer.
        fn answer_schemas(generator: &mut schemars::SchemaGenerator) -> Vec<(&'static str, Schema)> {
            vec![$(($name, Answer::<<$module::$question as Question>::Body>::json_schema(generator)),)*]
        }
    };
}

questions! {
    "solve": solve::Solve,
    "hint": hint::Hint,
    "count": count::Count,
    "suggest": suggest::Suggest,
    "rate": rate::Rate,
    "canonical": canonical::Canonical,
    "evaluate": logic::Evaluate,
    "why": logic::Why,
    "exocet": logic::Exocet,
    "find": logic::Find,
    "graph": graph::Graph,
    "convert": convert::Convert,
    "check-variant": variant::CheckVariant,
    "generate": generate::Generate,
}

impl Session {
    /// Answers a question, however long that takes.
    pub fn ask<Q: Question>(&self, question: &Q) -> Result<Answer<Q::Body>, Error> {
        question.answer(self, &Control::new())
    }

    /// Answers a question until `control` stops the work.
    pub fn ask_with<Q: Question>(&self, question: &Q, control: &Control) -> Result<Answer<Q::Body>, Error> {
        question.answer(self, control)
    }

    /// The same in JSON, as [`question_schema`] describes it.
    ///
    /// ```
    /// use coverset::api::{Control, Session};
    ///
    /// let answer = Session::parse("size = 4")?.ask_json(r#"{"ask": "count", "limit": 1000}"#, &Control::new())?;
    /// assert!(answer.contains(r#""solutions":288"#));
    /// # Ok::<(), coverset::Error>(())
    /// ```
    pub fn ask_json(&self, request: &str, control: &Control) -> Result<String, Error> {
        JsonQuestion::parse(request)?.answer(self, control)
    }
}

/// A question that was read from JSON, to be put to many puzzles.
pub struct JsonQuestion(Request);

impl JsonQuestion {
    /// Reads it as [`question_schema`] describes it.
    pub fn parse(request: &str) -> Result<Self, Error> {
        let refusal = |error| Error::new("bad-value", format!("this is not a question: {error}"));
        serde_json::from_str(request).map(Self).map_err(refusal)
    }

    /// Whether it gains from [`Reader::count_ahead`](super::Reader::count_ahead).
    pub fn is_plain_count(&self) -> bool {
        matches!(self.0, Request::Count(count) if count.is_plain())
    }

    /// The answer in JSON.
    pub fn answer(&self, session: &Session, control: &Control) -> Result<String, Error> {
        self.0.answer(session, control)
    }

    /// The answer's step at this place from 0, as SVG.
    pub fn picture(
        &self,
        session: &Session,
        index: usize,
        control: &Control,
    ) -> Result<Option<String>, Error> {
        let steps = match &self.0 {
            Request::Solve(solve) => solve.answer(session, control)?.body.steps,
            Request::Hint(hint) => hint.answer(session, control)?.body.steps,
            Request::Why(why) => why.answer(session, control)?.body.steps,
            Request::Exocet(exocet) => exocet.answer(session, control)?.body.steps,
            Request::Find(find) => find.answer(session, control)?.body.steps,
            _ => return Ok(None),
        };
        Ok(steps.picture(index))
    }
}

/// The JSON Schema of the questions that [`Session::ask_json`] takes.
pub fn question_schema() -> String {
    let schema =
        SchemaSettings::draft2020_12().for_deserialize().into_generator().into_root_schema_for::<Request>();
    format!("{:#}\n", schema.as_value())
}

/// The JSON Schema of any answer. Its `$defs` say which fields each question's has.
pub fn record_schema() -> String {
    let mut generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let mut answers = answer_schemas(&mut generator);
    answers.push(("verify", Answer::<verify::Verified>::json_schema(&mut generator)));
    answers.push(("book", Answer::<book::Booked>::json_schema(&mut generator)));
    answers.push(("solution", Answer::<solutions::Solution>::json_schema(&mut generator)));
    let mut record = generator.root_schema_for::<Answer<Nothing>>().to_value();
    record["title"] = "Record".into();
    for (name, answer) in answers {
        let fields = answer.get("properties").and_then(Value::as_object).cloned().unwrap_or_default();
        let listed: Map<_, _> =
            fields.keys().map(|key| (key.clone(), json!({"$ref": format!("#/properties/{key}")}))).collect();
        record["$defs"][name] =
            json!({"type": "object", "properties": listed, "required": answer.get("required")});
        for (key, field) in fields {
            if record["properties"].get(&key).is_none() {
                record["properties"][key] = field;
            }
        }
    }
    format!("{record:#}\n")
}
