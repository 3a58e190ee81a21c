//! From one puzzle's text to its layout, givens and marks.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use coverset_engine::layout::MAX_CELLS;
use coverset_engine::{Interrupt, Setup};

use crate::cache::Cache;
use crate::compile::{Compiled, provisional_regions, size_of};
use crate::document::Marks;
use crate::fault::{At, Focus, Result};
use crate::formats::{Draft, pencil_marks, solution};
use crate::source::{Format, Source};
use crate::text::{self, Notation};
use crate::variant::{ReadFile, Variant};
use crate::{Diagnostic, Document, Entries, Entry, Origin, Puzzle};

/// Loads puzzles. Threads may share one, and puzzles of one variant then share their layout.
pub struct Loader {
    read: Option<Box<ReadFile>>,
    added: Vec<String>,
    placed: Option<Source>,
    is_for_generating: bool,
    variants: Cache<VariantKey, Arc<Variant>>,
    /// Per length, what an earlier one-line puzzle came to. The next needs only its digits read.
    lines: Vec<OnceLock<(Arc<Variant>, Arc<Compiled>)>>,
}

/// A puzzle's `extends`, and the directory that its paths start from.
type VariantKey = (Option<Vec<String>>, Option<PathBuf>);

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
}

impl Loader {
    /// A loader that knows the built-ins and reads no files.
    pub fn new() -> Self {
        Self::with(None, Vec::new(), None)
    }

    /// Starts with empty caches, since they hold for one set of options.
    fn with(read: Option<Box<ReadFile>>, added: Vec<String>, placed: Option<Source>) -> Self {
        let lines = vec![OnceLock::new(); MAX_CELLS + 1];
        Self { read, added, placed, is_for_generating: false, variants: Cache::default(), lines }
    }

    /// Lets `extends` name files. `read` gives a file's canonical path and its text; it need not read
    /// further than one byte past [`MAX_DOCUMENT_BYTES`](crate::MAX_DOCUMENT_BYTES).
    #[must_use]
    pub fn with_files(
        self,
        read: impl Fn(&Path) -> io::Result<(PathBuf, String)> + Send + Sync + 'static,
    ) -> Self {
        Self::with(Some(Box::new(read)), self.added, self.placed)
    }

    /// Adds built-ins or files to what every puzzle extends. Files need [`Loader::with_files`] first.
    pub fn with_variants(self, names: &[String]) -> Result<Self, Diagnostic> {
        let loader = Self::with(self.read, [&self.added, names].concat(), self.placed);
        if !names.is_empty() {
            loader.variant(None, None)?;
        }
        Ok(loader)
    }

    /// Adds placed digits to every puzzle: a grid, or a list such as `r1c1=5 r2c2=3`.
    #[must_use]
    pub fn with_placed(self, text: &str) -> Self {
        let placed = Source { format: Format::Grid, ..Source::file(Origin::named("--placed"), text) };
        Self::with(self.read, self.added, Some(placed))
    }

    /// Lets a variant load without the regions that it leaves to a generator. This comes last.
    #[must_use]
    pub fn for_generating(self) -> Self {
        Self { is_for_generating: true, ..self }
    }

    /// Loads one puzzle of a stream. If it is interrupted, the error has the code `stopped`.
    pub fn load(&self, entry: &Entry, interrupt: Interrupt) -> Result<Puzzle, Diagnostic> {
        let source = &entry.source;
        match (&entry.draft, source.format) {
            (Some(draft), _) => self.load_draft(Draft::clone(draft), source, interrupt),
            (_, Format::Toml | Format::Json) => {
                self.load_document(Document::parse(source)?, Some(source), interrupt)
            }
            (_, Format::Foreign(format)) => {
                let draft = format.read(&source.text).map_err(|fault| source.diagnose(*fault))?;
                self.load_draft(draft, source, interrupt)
            }
            (_, Format::Grid) => self.load_givens(&source.text, Some(source), interrupt),
            (_, Format::Line(length)) => match self.load_familiar_line(&source.text[..length]) {
                Some(puzzle) => Ok(puzzle),
                None => self.load_givens(&source.text[..length], Some(source), interrupt).or_else(|fault| {
                    let marks = self.marks_on_a_line(&source.text[..length], interrupt);
                    marks.map_or(Err(fault), |draft| self.load_draft(draft, source, interrupt))
                }),
            },
        }
    }

    /// Loads text that holds exactly one puzzle, in any format.
    pub fn load_text(&self, text: &str) -> Result<Puzzle, Diagnostic> {
        self.load_only(Entries::new(text.as_bytes(), Origin::named("<text>")), Interrupt::NEVER)
    }

    /// Loads a stream that holds exactly one puzzle.
    pub fn load_only(&self, mut entries: Entries, interrupt: Interrupt) -> Result<Puzzle, Diagnostic> {
        let puzzle = self.load(&entries.next().expect("even empty input yields an error")?, interrupt)?;
        match entries.next().transpose()? {
            None => Ok(puzzle),
            Some(Entry { source: second, .. }) => {
                let fault =
                    At::default().fault("many-puzzles", "one puzzle is expected, but another starts here");
                Err(second.diagnose(*fault))
            }
        }
    }

    /// Loads a parsed JSON document. Its faults have no place.
    pub fn load_json(&self, value: &serde_json::Value) -> Result<Puzzle, Diagnostic> {
        self.load_tree(value, Interrupt::NEVER)
    }

    /// The same, until it is interrupted.
    pub fn load_tree(&self, value: &serde_json::Value, interrupt: Interrupt) -> Result<Puzzle, Diagnostic> {
        self.load_document(Document::from_json(value).map_err(|fault| fault.unplaced())?, None, interrupt)
    }

    /// Loads what was read from another format. Its faults and warnings point at the text as a whole.
    fn load_draft(&self, draft: Draft, source: &Source, interrupt: Interrupt) -> Result<Puzzle, Diagnostic> {
        let place = |diagnostic: Diagnostic| {
            let whole = source.diagnose(*At::default().fault(diagnostic.code, "")).place;
            Diagnostic { place: diagnostic.place.clone().or(whole), ..diagnostic }
        };
        let loaded = match draft.bare_givens() {
            Some(givens) => self.load_givens(givens, None, interrupt),
            None => self.load_tree(&draft.keys.into(), interrupt),
        };
        let mut puzzle = loaded.map_err(place)?;
        let left_out = draft.warnings.into_iter().map(|message| Diagnostic::new("left-out", message));
        let doubt = solution::doubt(&puzzle.setup, &draft.solution, interrupt);
        puzzle.warnings = doubt.into_iter().chain(left_out).chain(puzzle.warnings).map(place).collect();
        Ok(puzzle)
    }

    /// A line of pencil marks for the variant's own board, which need not be square.
    fn marks_on_a_line(&self, line: &str, interrupt: Interrupt) -> Option<Draft> {
        let layout = self.load_document(Document::default(), None, interrupt).ok()?.setup.layout;
        let size = layout.board().size();
        (line.len() == layout.board().candidate_count() && pencil_marks::has_places(line, size))
            .then(|| pencil_marks::read_sukaku(line, size))
    }

    fn load_familiar_line(&self, line: &str) -> Option<Puzzle> {
        let (variant, compiled) = self.lines.get(line.len())?.get()?;
        let givens = compiled.alphabet.read_plain_line(line)?;
        let setup = Setup { givens, ..Setup::new(Arc::clone(&compiled.layout)) };
        Some(Puzzle {
            name: None,
            setup,
            warnings: Vec::new(),
            variant: Arc::clone(variant),
            own: None,
            provisional_regions: None,
        })
    }

    /// Loads a grid that comes without a document.
    fn load_givens(
        &self,
        givens: &str,
        source: Option<&Source>,
        interrupt: Interrupt,
    ) -> Result<Puzzle, Diagnostic> {
        let marks = Marks { givens: Some(givens.to_owned()), ..Marks::default() };
        let (variant, blank) = (self.variant(None, None)?, Document::default());
        let stack = variant.under(&blank);
        let is_default = stack
            .documents()
            .all(|(_, document)| document.rules.symbols.is_none() && document.rules.values.is_none());
        let mut own = Document { marks, ..Document::default() };
        // Overlapping grids may fill a square too, but its side is not their size.
        let is_one_grid =
            |symbols: &String| size_of(variant.under(&own)).is_ok_and(|size| size == symbols.len());
        own.rules.symbols = is_default.then(|| text::implied_symbols(givens).filter(is_one_grid)).flatten();
        if own.rules.symbols.is_some() {
            return self.load_document(own, source, interrupt);
        }
        let puzzle = self.load_document(own, source, interrupt)?;
        let board = puzzle.setup.layout.board();
        if is_default {
            text::check_default_symbols(board, &puzzle.setup.givens)
                .map_err(|fault| stack.diagnose(*stack.top().fault(fault.code, fault.message), source))?;
        }
        let adds_nothing = stack.documents().all(|(_, document)| document.marks == Marks::default());
        if adds_nothing && self.placed.is_none() && puzzle.name.is_none() && puzzle.warnings.is_empty() {
            let compiled =
                puzzle.variant.layout(&blank, board.size(), interrupt).map_err(|fault| fault.unplaced())?;
            self.lines[board.cell_count()].get_or_init(|| (Arc::clone(&puzzle.variant), compiled));
        }
        Ok(puzzle)
    }

    fn load_document(
        &self,
        mut own: Document,
        source: Option<&Source>,
        interrupt: Interrupt,
    ) -> Result<Puzzle, Diagnostic> {
        let variant = self.variant(own.extends.as_ref(), source)?;
        // A fault here is met again when the layout is compiled.
        let provisional =
            self.is_for_generating.then(|| provisional_regions(variant.under(&own)).ok()).flatten().flatten();
        let (provisional_regions, map) = provisional.map(|(regions, map)| (Arc::new(regions), map)).unzip();
        own.rules.regions = own.rules.regions.or(map);
        let stack = variant.under(&own);
        let diagnose = |fault| stack.diagnose(fault, source);
        let compiled = size_of(stack)
            .and_then(|size| variant.layout(&own, size, interrupt))
            .map_err(|fault| diagnose(*fault))?;
        let notation = Notation { board: compiled.layout.board(), alphabet: &compiled.alphabet };
        let mut setup = Setup::new(Arc::clone(&compiled.layout));
        notation.read_digits(stack, &mut setup).map_err(|fault| diagnose(*fault))?;
        if let Some(placed) = &self.placed {
            notation
                .place(&placed.text, At::default(), &mut setup)
                .map_err(|fault| placed.diagnose(*fault))?;
        }
        notation.read_marks(stack, &mut setup).map_err(|fault| diagnose(*fault))?;
        let in_meta = own.key_lost_in_meta().map(|key| {
            let message = format!(
                "`{key}` stands in `meta`, where it is ignored: in TOML, move it above the line [meta]"
            );
            let mut fault = *stack.top().key("meta").fault("unused-key", message);
            fault.focus = Focus::Key(key.to_owned());
            fault
        });
        let warnings = in_meta.into_iter().chain(compiled.warnings.iter().cloned()).map(diagnose).collect();
        Ok(Puzzle {
            name: stack.kept(|document| &document.name),
            setup,
            warnings,
            variant,
            own: Some(Box::new(own)),
            provisional_regions,
        })
    }

    fn variant(
        &self,
        extends: Option<&Vec<String>>,
        source: Option<&Source>,
    ) -> Result<Arc<Variant>, Diagnostic> {
        let directory = extends.and(source).and_then(|source| source.origin.directory.as_ref());
        self.variants.get_or_make(
            |known| known.0.as_ref() == extends && known.1.as_ref() == directory,
            || {
                let variant =
                    Variant::resolve(extends.map(Vec::as_slice), source, &self.added, self.read.as_deref())?;
                Ok(((extends.cloned(), directory.cloned()), Arc::new(variant)))
            },
        )
    }
}
