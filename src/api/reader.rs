//! From text to sessions, one or a batch.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use coverset_engine::search;
use coverset_variants::{Diagnostic, Entries, Form, Loader, MAX_DOCUMENT_BYTES, Origin, decoded};
use serde_json::json;

use super::control::Control;
use super::error::Error;
use super::session::Session;

/// Enough to keep the widest vectors busy, and few enough to stay in the cache.
const LARGEST_GROUP: usize = 256;

/// Reads puzzles in any format. Threads may share one, and puzzles of one variant then share their tables.
///
/// ```
/// use coverset::api::{Control, Count, Reader, Source};
///
/// let reader = Reader::new().variants(&["diagonal"])?;
/// let batch = "12...........3..\nnot a puzzle\n1...............\n";
/// let counts = reader.entries(batch.as_bytes(), &Source::named("batch")).map(|entry| {
///     Ok(reader.load(&entry, &Control::new())?.ask(&Count::default())?.body.solutions)
/// });
/// let counts: Vec<Result<_, coverset::Error>> = counts.collect();
/// assert!(matches!(&counts[..], [Ok(Some(1)), Err(error), Ok(Some(12))] if error.line() == Some(2)));
/// # Ok::<(), coverset::Error>(())
/// ```
#[derive(Default)]
pub struct Reader {
    loader: Loader,
    form: Option<Form>,
}

/// Where text comes from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Source {
    /// The name that errors show.
    pub name: String,
    /// The folder that paths in `extends` start from.
    pub directory: Option<PathBuf>,
    /// Whether its writer may wait for an answer before sending more, as on a pipe. A whole puzzle on one
    /// line is then yielded without waiting for the next line.
    pub is_live: bool,
}

/// One puzzle of a stream, cut out but not yet loaded, or the fault in its place.
#[derive(Clone, Debug)]
pub struct Entry {
    cut: Result<coverset_variants::Entry, Diagnostic>,
    /// What [`Reader::count_ahead`] has made of it.
    loaded: Option<Session>,
}

impl Source {
    /// A text that lies in no folder.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), directory: None, is_live: false }
    }

    fn origin(&self) -> Origin {
        Origin { name: self.name.clone(), directory: self.directory.clone() }
    }
}

impl Entry {
    /// The line on which it starts, from 1.
    pub fn line(&self) -> usize {
        self.cut
            .as_ref()
            .map_or_else(|fault| fault.place.as_ref().map_or(1, |place| place.line), |entry| entry.line())
    }
}

impl Reader {
    /// A reader that knows the built-in variants and opens no file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets `extends` and [`Self::variants`] name files. `read` gives a file's canonical path and its text.
    #[must_use]
    pub fn files(
        self,
        read: impl Fn(&Path) -> io::Result<(PathBuf, String)> + Send + Sync + 'static,
    ) -> Self {
        Self { loader: self.loader.with_files(read), ..self }
    }

    /// Adds built-ins or files to what every puzzle extends.
    pub fn variants(self, names: &[impl AsRef<str>]) -> Result<Self, Error> {
        let names: Vec<String> = names.iter().map(|name| name.as_ref().to_owned()).collect();
        Ok(Self { loader: self.loader.with_variants(&names)?, ..self })
    }

    /// Adds entered digits to every puzzle: a grid, or a list such as `r1c1=5 r2c2=3`.
    #[must_use]
    pub fn placed(self, digits: &str) -> Self {
        Self { loader: self.loader.with_placed(digits), ..self }
    }

    /// Says what the drawings in links mean, each as `green line=whisper`, or `text=none` for an ornament.
    /// The [variants](Self::variants) that declare those kinds come first, unless they are built in.
    pub fn drawn(self, meanings: &[impl AsRef<str>]) -> Result<Self, Error> {
        let meanings: Vec<String> = meanings.iter().map(|text| text.as_ref().to_owned()).collect();
        Ok(Self { loader: self.loader.with_meanings(&meanings)?, ..self })
    }

    /// Takes a link as far as it can be read. Without this, one whose reading may lack a rule is refused
    /// with the code `partly-read`.
    #[must_use]
    pub fn partly_read(self, as_read: bool) -> Self {
        Self { loader: self.loader.partly_read(as_read), ..self }
    }

    /// Reads all text in one form, instead of telling the form from the text.
    #[must_use]
    pub fn form(self, form: Option<Form>) -> Self {
        Self { form, ..self }
    }

    /// Lets a variant load without the regions that it leaves to [`Generate`](super::Generate).
    #[must_use]
    pub fn for_generating(self) -> Self {
        Self { loader: self.loader.for_generating(), ..self }
    }

    /// Cuts a stream into puzzles. That is quick, so one thread can do it while others load them.
    pub fn entries<'a, R: Read + Send + 'a>(
        &self,
        text: R,
        source: &Source,
    ) -> impl Iterator<Item = Entry> + Send + use<'a, R> {
        self.cut(text, source).map(|cut| Entry { cut, loaded: None })
    }

    /// The same in groups for [`Self::count_ahead`]. If the puzzles are `to_be_counted`, the groups grow
    /// while they suit that, but never wait for input. Otherwise each has one.
    pub fn groups<'a, R: Read + Send + 'a>(
        &'a self,
        text: R,
        source: &Source,
        to_be_counted: bool,
    ) -> impl Iterator<Item = Vec<Entry>> + Send + use<'a, R> {
        let (mut entries, mut taken) = (self.cut(text, source), 0);
        std::iter::from_fn(move || {
            let first = entries.next()?;
            let layout = first
                .as_ref()
                .ok()
                .filter(|_| to_be_counted)
                .and_then(|entry| self.loader.known_layout(entry));
            let size = if layout.is_some_and(search::is_quicker_together) {
                (4 * taken).min(LARGEST_GROUP)
            } else {
                1
            };
            let further = std::iter::from_fn(|| entries.has_line_ready().then(|| entries.next())?);
            let mut group = Vec::with_capacity(size);
            group.extend(
                [first].into_iter().chain(further).take(size.max(1)).map(|cut| Entry { cut, loaded: None }),
            );
            taken += group.len();
            Some(group)
        })
    }

    /// Searches a group's puzzles together, which is several times as fast. Each that proves to have one
    /// solution then answers [`Count`](super::Count) at once. No answer changes.
    pub fn count_ahead(&self, group: &mut [Entry], control: &Control) {
        if group.len() < 2 {
            return;
        }
        group.iter_mut().for_each(|entry| entry.loaded = self.load(entry, control).ok());
        let mut sessions: Vec<_> = group.iter_mut().filter_map(|entry| entry.loaded.as_mut()).collect();
        let setups: Vec<_> = sessions.iter().map(|session| &session.puzzle.setup).collect();
        let solutions = search::only_solutions(&setups, control.counter().simd, control.interrupt());
        for (session, solution) in sessions.iter_mut().zip(solutions.unwrap_or_default()) {
            session.only_solution = solution;
        }
    }

    /// Loads one puzzle of a stream.
    pub fn load(&self, entry: &Entry, control: &Control) -> Result<Session, Error> {
        if let Some(session) = &entry.loaded {
            return Ok(session.clone());
        }
        let loaded = self.loader.load(entry.cut.as_ref().map_err(Clone::clone)?, control.interrupt());
        loaded.map(Session::new).map_err(|fault| control.error(fault))
    }

    /// Loads a stream that holds exactly one puzzle.
    pub fn load_only(
        &self,
        text: impl Read + Send,
        source: &Source,
        control: &Control,
    ) -> Result<Session, Error> {
        self.loader
            .load_only(self.cut(text, source), control.interrupt())
            .map(Session::new)
            .map_err(|fault| control.error(fault))
    }

    /// Loads text that holds exactly one puzzle.
    pub fn parse(&self, text: &str) -> Result<Session, Error> {
        self.load_only(text.as_bytes(), &Source::named("<text>"), &Control::new())
    }

    /// The empty grid of some variants, of their own size unless one is given.
    pub fn empty(&self, variants: &[String], size: Option<usize>) -> Result<Session, Error> {
        let document = json!({"extends": Some(variants).filter(|names| !names.is_empty()), "size": size});
        Ok(Session::new(self.loader.load_json(&document)?))
    }

    /// What the `old` content of a file of puzzles holds that the `new` does not, in words, if anything.
    pub fn loss(&self, old: &[u8], new: &[u8], source: &Source) -> Option<String> {
        self.loader.loss(old, new, &source.origin(), self.form)
    }

    fn cut<'a>(&self, text: impl Read + Send + 'a, source: &Source) -> Entries<'a> {
        Entries::new(text, source.origin()).live(source.is_live).in_form(self.form)
    }
}

impl Session {
    /// Reads one puzzle: a TOML or JSON document, a line, a pasted grid or a link. It opens no file.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Reader::new().parse(text)
    }
}

/// The text of one document or profile, in UTF-8 or in UTF-16 with a byte order mark.
pub fn document_text(bytes: impl Read + Send) -> io::Result<String> {
    let text = io::read_to_string(decoded(bytes).take(MAX_DOCUMENT_BYTES as u64 + 1))?;
    if text.len() > MAX_DOCUMENT_BYTES {
        return Err(io::Error::other(format!("it is larger than the limit of {MAX_DOCUMENT_BYTES} bytes")));
    }
    Ok(text)
}

/// Whether a line is a link or another program's string, and so no file's name.
pub fn is_link(line: &str) -> bool {
    coverset_variants::is_foreign(line)
}
