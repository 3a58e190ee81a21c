//! From one puzzle's text to its layout, givens and marks, in a straight line:
//!
//! ```text
//! entry -> document -> variant -> layout -> marks -> puzzle
//! ```
//!
//! [`reading`] makes the document, and `Loader::assemble` takes it through the other stages. If the text
//! was another program's, [`translation`] then judges whether it was read in full.

mod lines;
mod migration;
mod puzzle;
mod reading;
mod translation;
mod variant;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use coverset_engine::{Interrupt, Setup};

use crate::cache::Cache;
use crate::compile::{Compiled, Form, Regions, provisional_regions, size_of};
use crate::document::source::{Format, Source};
use crate::fault::{At, Fault, Focus, Result};
use crate::import::formats::drawings::Meaning;
use crate::import::formats::wording::Known;
use crate::import::formats::{Draft, pencil_marks};
use crate::stack::Stack;
use crate::text::{self, Notation};
use crate::{Diagnostic, Document, Entries, Entry, Origin};
use lines::KnownLines;
pub use puzzle::Puzzle;
use reading::Reading;
use variant::{ReadFile, Variant};

/// Loads puzzles. Threads may share one, and puzzles of one variant then share their layout.
pub struct Loader {
    read: Option<Box<ReadFile>>,
    added: Vec<String>,
    placed: Option<Source>,
    meanings: Vec<Meaning>,
    /// What the added variants say of how links state and draw their rules.
    recognised: Vec<Known>,
    is_for_generating: bool,
    as_read: bool,
    form: Form,
    variants: Cache<VariantKey, Arc<Variant>>,
    lines: KnownLines,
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
        let (added, meanings, variants, lines) =
            (Vec::new(), Vec::new(), Cache::default(), KnownLines::new());
        Self {
            read: None,
            added,
            placed: None,
            meanings,
            recognised: Vec::new(),
            is_for_generating: false,
            as_read: false,
            form: Form::AsWritten,
            variants,
            lines,
        }
    }

    /// The same with empty caches, since they hold for one set of options.
    fn renewed(self) -> Self {
        Self { variants: Cache::default(), lines: KnownLines::new(), ..self }
    }

    /// Lets `extends` name files. `read` gives a file's canonical path and its text; it need not read
    /// further than one byte past [`MAX_DOCUMENT_BYTES`](crate::MAX_DOCUMENT_BYTES).
    #[must_use]
    pub fn with_files(
        self,
        read: impl Fn(&Path) -> io::Result<(PathBuf, String)> + Send + Sync + 'static,
    ) -> Self {
        Self { read: Some(Box::new(read)), ..self.renewed() }
    }

    /// Adds built-ins or files to what every puzzle extends. Files need [`Loader::with_files`] first.
    pub fn with_variants(self, names: &[String]) -> Result<Self, Diagnostic> {
        let mut loader = Self { added: [&self.added, names].concat(), ..self.renewed() };
        if !names.is_empty() {
            let (variant, blank) = (loader.variant(None, None)?, Document::default());
            let stack = variant.under(&blank);
            let kinds: Vec<_> =
                stack.all("kinds", |document| &document.rules.kinds).map(|(_, entry)| entry).collect();
            let own = stack.documents().filter(|&(layer, _)| !stack.is_builtin(layer));
            loader.recognised = own.flat_map(|(_, document)| Known::all_of(document, &kinds, None)).collect();
        }
        Ok(loader)
    }

    /// Adds placed digits to every puzzle: a grid, or a list such as `r1c1=5 r2c2=3`.
    #[must_use]
    pub fn with_placed(self, text: &str) -> Self {
        let placed = Source { format: Format::Grid, ..Source::file(Origin::named("--placed"), text) };
        Self { placed: Some(placed), ..self.renewed() }
    }

    /// Says what the drawings of links mean, each as `green line=whisper`. Variants that declare the kinds
    /// come first.
    pub fn with_meanings(self, meanings: &[String]) -> Result<Self, Diagnostic> {
        if meanings.is_empty() {
            return Ok(self);
        }
        let (variant, blank) = (self.variant(None, None)?, Document::default());
        let kinds = variant.under(&blank).all("kinds", |document| &document.rules.kinds);
        let kinds: Vec<_> = kinds.map(|(_, entry)| entry).collect();
        let meanings =
            meanings.iter().map(|text| Meaning::parse(text, &kinds).map_err(|fault| fault.unplaced()));
        Ok(Self { meanings: meanings.collect::<Result<_, _>>()?, ..self })
    }

    /// Takes a link as far as it can be read, where it would be refused as only partly read.
    #[must_use]
    pub fn partly_read(self, as_read: bool) -> Self {
        Self { as_read, ..self }
    }

    /// Lets a variant load without the regions that it leaves to a generator.
    #[must_use]
    pub fn for_generating(self) -> Self {
        Self { is_for_generating: true, ..self }
    }

    /// For a puzzle on one line, the layout of the earlier lines of its length.
    pub fn known_layout(&self, entry: &Entry) -> Option<&coverset_engine::Layout> {
        match (&entry.draft, entry.source.format) {
            (None, Format::Line(length)) => self.lines.layout(length),
            _ => None,
        }
    }

    /// Loads one puzzle of a stream. If it is interrupted, the error has the code `stopped`.
    pub fn load(&self, entry: &Entry, interrupt: Interrupt) -> Result<Puzzle, Diagnostic> {
        let line = match (&entry.draft, entry.source.format) {
            (None, Format::Line(length)) => Some(&entry.source.text[..length]),
            _ => None,
        };
        if let Some(puzzle) = line.and_then(|line| self.lines.load(line)) {
            return Ok(puzzle);
        }
        self.load_reading(Reading::of_entry(entry, self, interrupt)?, interrupt).or_else(|fault| {
            // Only the variant's board tells a line of pencil marks from a faulty line of givens.
            let draft = line.and_then(|line| self.marks_on_a_line(line, interrupt)).ok_or(fault)?;
            self.load_reading(Reading::of_draft(draft, &entry.source, self, interrupt)?, interrupt)
        })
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
        self.load_reading(Reading::of_tree(value)?, interrupt)
    }

    fn load_reading(&self, mut reading: Reading, interrupt: Interrupt) -> Result<Puzzle, Diagnostic> {
        match reading.translation.take() {
            Some(translation) => {
                let puzzle = self.assemble(reading, interrupt).map_err(|fault| translation.place(fault))?;
                translation.judge(puzzle, self.as_read, interrupt)
            }
            None => self.assemble(reading, interrupt),
        }
    }

    /// The stages from a document to a puzzle.
    fn assemble(&self, reading: Reading, interrupt: Interrupt) -> Result<Puzzle, Diagnostic> {
        let Reading { document: mut own, is_bare_grid, source, .. } = reading;

        // The variant, and what the document leaves to be worked out under it.
        let variant = self.variant(own.extends.as_ref(), source)?;
        let has_open_symbols = is_bare_grid && has_default_symbols(variant.under(&own));
        if has_open_symbols {
            own.rules.symbols = implied_symbols(variant.under(&own));
        }
        let provisional_regions = self.fill_regions(&variant, &mut own);
        let stack = variant.under(&own);
        let diagnose = |fault| stack.diagnose(fault, source);

        // The layout.
        let compiled = size_of(stack)
            .and_then(|size| variant.layout(&own, size, interrupt))
            .map_err(|fault| diagnose(*fault))?;

        // The marks.
        let setup = self.marks(stack, &compiled, source)?;
        let is_plain_grid = is_bare_grid && own.rules.symbols.is_none();
        if is_plain_grid && has_open_symbols {
            text::check_default_symbols(setup.layout.board(), &setup.givens)
                .map_err(|fault| diagnose(*stack.top().fault(fault.code, fault.message)))?;
        }

        // The puzzle.
        let warnings = key_lost_in_meta(stack).into_iter().chain(compiled.warnings.iter().cloned());
        let puzzle = Puzzle {
            name: stack.kept(|document| &document.name),
            setup,
            warnings: warnings.map(diagnose).collect(),
            variant,
            own: Some(Box::new(own)),
            provisional_regions,
            missing: None,
        };
        if is_plain_grid && self.placed.is_none() {
            self.lines.remember(&puzzle, interrupt)?;
        }
        Ok(puzzle)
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
                Ok(((extends.cloned(), directory.cloned()), Arc::new(variant.in_form(self.form))))
            },
        )
    }

    /// Gives a document stand-in regions, if it is loaded for a generator that will invent them.
    fn fill_regions(&self, variant: &Variant, own: &mut Document) -> Option<Arc<Regions>> {
        if !self.is_for_generating {
            return None;
        }
        // A fault can be dropped here, since compiling the layout meets it again.
        let (regions, map) = provisional_regions(variant.under(own)).ok()??;
        own.rules.regions.get_or_insert(map);
        Some(Arc::new(regions))
    }

    /// Writes the digits, those of [`Loader::with_placed`], and the pencil marks on the layout.
    fn marks(&self, stack: Stack, compiled: &Compiled, source: Option<&Source>) -> Result<Setup, Diagnostic> {
        let notation = Notation { board: compiled.layout.board(), alphabet: &compiled.alphabet };
        let mut setup = Setup::new(Arc::clone(&compiled.layout));
        notation.read_digits(stack, &mut setup).map_err(|fault| stack.diagnose(*fault, source))?;
        if let Some(placed) = &self.placed {
            notation
                .place(&placed.text, At::default(), &mut setup)
                .map_err(|fault| placed.diagnose(*fault))?;
        }
        notation.read_marks(stack, &mut setup).map_err(|fault| stack.diagnose(*fault, source))?;
        Ok(setup)
    }

    /// A line of pencil marks for the variant's own board, which need not be square.
    fn marks_on_a_line(&self, line: &str, interrupt: Interrupt) -> Option<Draft> {
        let layout = self.assemble(Reading::default(), interrupt).ok()?.setup.layout;
        let size = layout.board().size();
        (line.len() == layout.board().candidate_count() && pencil_marks::has_places(line, size))
            .then(|| pencil_marks::read_sukaku(line, size))
    }
}

fn has_default_symbols(stack: Stack) -> bool {
    stack.documents().all(|(_, document)| document.rules.symbols.is_none() && document.rules.values.is_none())
}

/// The symbols that a bare grid's own characters imply, if they are not the default ones.
fn implied_symbols(stack: Stack) -> Option<String> {
    let symbols = text::implied_symbols(stack.own.marks.givens.as_ref()?)?;
    // Overlapping grids may fill a square too, but its side is not their size.
    size_of(stack).is_ok_and(|size| size == symbols.len()).then_some(symbols)
}

fn key_lost_in_meta(stack: Stack) -> Option<Fault> {
    let key = stack.own.key_lost_in_meta()?;
    let message =
        format!("`{key}` stands in `meta`, where it is ignored: in TOML, move it above the line [meta]");
    Some(Fault { focus: Focus::Key(key.to_owned()), ..*stack.top().key("meta").fault("unused-key", message) })
}
