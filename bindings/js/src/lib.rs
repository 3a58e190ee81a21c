//! `coverset::api` for JavaScript, in JSON. `package/coverset.js` gives it its native face, and catches the
//! JSON of each error. A `timeout` is in seconds.

use coverset::api::{self, Control, Error, JsonQuestion, Reader, Source, workbench};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;
}

fn timed<T>(timeout: Option<f64>, work: impl FnOnce(&Control) -> Result<T, Error>) -> Result<T, String> {
    let deadline = timeout.map(|seconds| now() + 1000.0 * seconds);
    let is_over = || deadline.is_some_and(|deadline| now() >= deadline);
    let reason = || format!("not finished within {} s", timeout.unwrap_or_default());
    work(&Control::new().stop_when(&is_over).stopped_because(&reason)).map_err(|error| error.to_json())
}

/// A loaded puzzle.
#[wasm_bindgen]
pub struct Session(api::Session);

#[wasm_bindgen]
impl Session {
    /// Reads a puzzle, or with `is_template` what puzzles are to be generated from.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, variants: Vec<String>, as_read: bool, is_template: bool) -> Result<Self, String> {
        timed(None, |_| {
            let reader = Reader::new().variants(&variants)?.partly_read(as_read);
            if is_template { reader.for_generating() } else { reader }.parse(text).map(Self)
        })
    }

    /// The answer to a question.
    pub fn ask(&self, question: &str, timeout: Option<f64>) -> Result<String, String> {
        timed(timeout, |control| self.0.ask_json(question, control))
    }

    /// Starts to list the solutions.
    pub fn solutions(&self) -> Solutions {
        Solutions(self.0.solutions())
    }
}

/// The solutions still to come.
#[wasm_bindgen]
pub struct Solutions(api::Solutions);

#[wasm_bindgen]
impl Solutions {
    /// The next one.
    pub fn advance(&mut self, timeout: Option<f64>) -> Result<Option<String>, String> {
        timed(timeout, |control| Ok(self.0.next_with(control)?.map(|solution| solution.to_json())))
    }
}

/// An array with the answer for each puzzle of a text. A bad puzzle has its error there.
#[wasm_bindgen]
pub fn batch(
    text: &str,
    variants: Vec<String>,
    as_read: bool,
    question: &str,
    timeout: Option<f64>,
) -> Result<String, String> {
    let (reader, question) = timed(None, |_| {
        Ok((Reader::new().variants(&variants)?.partly_read(as_read), JsonQuestion::parse(question)?))
    })?;
    let mut answers = Vec::new();
    for mut group in reader.groups(text.as_bytes(), &Source::named("<text>"), question.is_plain_count()) {
        timed(timeout, |control| {
            reader.count_ahead(&mut group, control);
            Ok(())
        })?;
        let answer =
            |entry| timed(timeout, |control| question.answer(&reader.load(entry, control)?, control));
        answers.extend(group.iter().map(|entry| answer(entry).unwrap_or_else(|error| error)));
    }
    Ok(format!("[{}]", answers.join(",")))
}

/// Checks a saved solve.
#[wasm_bindgen]
pub fn verify(saved: &str, timeout: Option<f64>) -> Result<String, String> {
    timed(timeout, |control| Ok(api::verify(saved.as_bytes(), control)?.to_json()))
}

/// Makes a book from its plan.
#[wasm_bindgen]
pub fn book(plan: &str, timeout: Option<f64>) -> Result<String, String> {
    timed(timeout, |control| {
        Ok(api::Book::parse(plan, &Source::named("<text>"), Reader::new())?.make(control).to_json())
    })
}

/// The example of a built-in variant.
#[wasm_bindgen]
pub fn example(variant: &str) -> Result<String, String> {
    timed(None, |_| Ok(api::builtin(variant)?.example.to_string()))
}

/// The built-in variants with their examples.
#[wasm_bindgen]
pub fn variants() -> String {
    workbench::variants()
}

/// The reply to a request of the workbench page.
#[wasm_bindgen(js_name = workbench)]
pub fn answer_page(request: &str, timeout: Option<f64>) -> Result<String, String> {
    let request = serde_json::from_str(request).map_err(|error| error.to_string())?;
    timed(timeout, |control| Ok(workbench::answer(&request, control)))
}
