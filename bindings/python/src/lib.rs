//! `coverset::api` for Python, in JSON. The package beside this gives it its native face, and `_native.pyi`
//! its types.

mod work;

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use coverset::api::{self, Entry, JsonQuestion, Reader, Source};
use pyo3::prelude::*;
use work::{Clock, once, raised};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Where puzzles are read from.
#[derive(FromPyObject)]
enum Input {
    Text(String),
    File(PathBuf),
}

impl Input {
    fn open(&self) -> io::Result<(Box<dyn Read + Send + '_>, Source)> {
        Ok(match self {
            Self::Text(text) => (Box::new(text.as_bytes()), Source::named("<text>")),
            Self::File(path) => {
                let mut source = Source::named(&path.display().to_string());
                source.directory = path.parent().map(Path::to_owned);
                let named =
                    |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", source.name));
                let file = File::open(path).map_err(named)?;
                (Box::new(file), source)
            }
        })
    }
}

fn reader(variants: &[String], as_read: bool) -> PyResult<Reader> {
    let read = |path: &Path| Ok((path.canonicalize()?, api::document_text(File::open(path)?)?));
    Reader::new().files(read).partly_read(as_read).variants(variants).map_err(raised)
}

/// A loaded puzzle.
#[pyclass(frozen, module = "coverset._native")]
struct Session(api::Session);

#[pymethods]
impl Session {
    #[new]
    fn new(
        py: Python,
        input: Input,
        variants: Vec<String>,
        as_read: bool,
        is_template: bool,
    ) -> PyResult<Self> {
        let (reader, (text, source)) = (reader(&variants, as_read)?, input.open()?);
        let reader = if is_template { reader.for_generating() } else { reader };
        once(py, None, |control| reader.load_only(text, &source, control)).map(Self)
    }

    fn document(&self) -> String {
        self.0.document().to_json()
    }

    fn grid(&self) -> String {
        self.0.grid()
    }

    fn ask(&self, py: Python, question: &str, timeout: Option<f64>) -> PyResult<String> {
        once(py, timeout, |control| self.0.ask_json(question, control))
    }

    fn picture(
        &self,
        py: Python,
        question: &str,
        index: usize,
        timeout: Option<f64>,
    ) -> PyResult<Option<String>> {
        once(py, timeout, |control| JsonQuestion::parse(question)?.picture(&self.0, index, control))
    }

    fn solutions(&self) -> Solutions {
        Solutions(self.0.solutions())
    }
}

/// The solutions still to come.
#[pyclass(module = "coverset._native")]
struct Solutions(api::Solutions);

#[pymethods]
impl Solutions {
    fn advance(&mut self, py: Python, timeout: Option<f64>) -> PyResult<Option<String>> {
        once(py, timeout, |control| Ok(self.0.next_with(control)?.map(|solution| solution.to_json())))
    }
}

/// The answer for each puzzle of a text or a file, or for each of some texts. A bad puzzle has its error there.
#[pyfunction]
fn batch(
    py: Python,
    puzzles: Puzzles,
    variants: Vec<String>,
    as_read: bool,
    question: &str,
    timeout: Option<f64>,
    jobs: Option<NonZeroUsize>,
) -> PyResult<Vec<String>> {
    let jobs = jobs.map_or_else(std::thread::available_parallelism, Ok)?.get();
    let (reader, question) = (reader(&variants, as_read)?, JsonQuestion::parse(question).map_err(raised)?);
    let answer = |session: Result<api::Session, api::Error>, control: &api::Control| {
        session.and_then(|session| question.answer(&session, control)).unwrap_or_else(|error| error.to_json())
    };
    let answer_group = |mut group: Vec<Entry>, clock: &Clock| {
        clock.timed(|control| reader.count_ahead(&mut group, control));
        let answers =
            group.iter().map(|entry| clock.timed(|control| answer(reader.load(entry, control), control)));
        answers.collect::<Vec<_>>()
    };
    let groups = match &puzzles {
        Puzzles::Together(input) => {
            let (text, source) = input.open()?;
            work::each(
                py,
                timeout,
                jobs,
                reader.groups(text, &source, question.is_plain_count()),
                answer_group,
            )
        }
        Puzzles::Apart(texts) => work::each(py, timeout, jobs, texts.iter(), |text, clock| {
            let source = Source::named("<text>");
            vec![clock.timed(|control| answer(reader.load_only(text.as_bytes(), &source, control), control))]
        }),
    };
    Ok(groups?.into_iter().flatten().collect())
}

#[derive(FromPyObject)]
enum Puzzles {
    Together(Input),
    Apart(Vec<String>),
}

#[pyfunction]
fn verify(py: Python, saved: &str, timeout: Option<f64>) -> PyResult<String> {
    once(py, timeout, |control| Ok(api::verify(saved.as_bytes(), control)?.to_json()))
}

#[pyfunction]
fn book(py: Python, plan: Input, timeout: Option<f64>) -> PyResult<String> {
    let (reader, (text, source)) = (reader(&[], false)?, plan.open()?);
    let text = api::document_text(text)?;
    once(py, timeout, |control| Ok(api::Book::parse(&text, &source, reader)?.make(control).to_json()))
}

#[pyfunction]
fn example(variant: &str) -> PyResult<String> {
    Ok(api::builtin(variant).map_err(raised)?.example.to_string())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Session, Solutions, batch, book, example, verify};
}
