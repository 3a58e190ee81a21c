//! Following `extends`, and keeping what the puzzles of one variant share.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use coverset_engine::Interrupt;
use coverset_engine::model::MAX_DIGITS;
use itertools::Itertools;

use crate::cache::Cache;
use crate::compile::{Absences, Compiled, Form, Precompiled, compile};
use crate::document::source::Source;
use crate::document::{BLANK, Rules};
use crate::fault::{At, Fault, Result, excerpt};
use crate::limits::{MAX_EXTENDED_FILES, MAX_EXTENDS_DEPTH};
use crate::stack::{Layer, Stack};
use crate::{Builtin, Diagnostic, Document, Origin};

/// What a puzzle extends when nothing says otherwise.
const DEFAULT: &str = "classic";

/// Gives a file's canonical path and its text.
pub(crate) type ReadFile = dyn Fn(&Path) -> io::Result<(PathBuf, String)> + Send + Sync;

/// Everything that a puzzle extends.
#[derive(Debug)]
pub(crate) struct Variant {
    layers: Vec<Layer>,
    /// The built-ins that are named from outside built-ins, which bring in all the others.
    pub builtins: Vec<&'static str>,
    /// Per size, the layout of puzzles that add no rule of their own.
    plain: [OnceLock<Arc<Compiled>>; MAX_DIGITS],
    /// Few, since most jigsaws and killers have a layout of their own, and memory that is reused is faster.
    extended: Cache<(usize, Rules), Arc<Compiled>, 8>,
    pub precompiled: Precompiled,
    form: Form,
}

impl Variant {
    /// Reads what a puzzle's `extends` names, and then the `added` variants.
    pub fn resolve(
        extends: Option<&[String]>,
        source: Option<&Source>,
        added: &[String],
        read: Option<&ReadFile>,
    ) -> Result<Self, Diagnostic> {
        let mut walk = Walk { read, ..Walk::default() };
        walk.parents(extends, source, false)?;
        walk.parents(Some(added).filter(|added| !added.is_empty()), None, false)?;
        if !walk.grounded {
            let files = std::mem::take(&mut walk.layers);
            walk.parents(Some(&[DEFAULT.to_owned()]), None, false)?;
            walk.layers.extend(files);
        }
        // A document that names the built-ins alone must come to the same rules.
        let is_root = |layer: &Layer| layer.document.extends.as_ref().is_some_and(Vec::is_empty);
        if !walk.builtins.is_empty() && !walk.layers.iter().any(|layer| layer.is_builtin && is_root(layer)) {
            walk.builtins.insert(0, BLANK);
        }
        Ok(Self {
            layers: walk.layers,
            builtins: walk.builtins.into_iter().unique().collect(),
            plain: Default::default(),
            extended: Cache::default(),
            precompiled: Precompiled::default(),
            form: Form::AsWritten,
        })
    }

    /// The same variant, before it has compiled anything, with its constraints in this form.
    pub fn in_form(self, form: Form) -> Self {
        Self { form, ..self }
    }

    /// The built-ins and files that make it other than the default.
    pub fn names(&self) -> Vec<String> {
        let files = self
            .layers
            .iter()
            .filter(|layer| !layer.is_builtin)
            .map(|layer| layer.source.origin.name.clone());
        self.builtins
            .iter()
            .filter(|&&name| name != DEFAULT)
            .map(|&name| name.to_owned())
            .chain(files)
            .collect()
    }

    pub fn under<'a>(&'a self, own: &'a Document) -> Stack<'a> {
        Stack { parents: &self.layers, own }
    }

    /// The layout of a puzzle, shared with those before it that had the same size and rules.
    pub fn layout(&self, own: &Document, size: usize, interrupt: Interrupt) -> Result<Arc<Compiled>> {
        let build = || {
            compile(self.under(own), size, &self.precompiled, Absences::Count, self.form, interrupt)
                .map(Arc::new)
        };
        if own.rules != Rules::default() {
            let matches = |known: &(usize, Rules)| known.0 == size && known.1 == own.rules;
            return self.extended.get_or_make(matches, || Ok(((size, own.rules.clone()), build()?)));
        }
        let slot = &self.plain[size - 1];
        if let Some(compiled) = slot.get() {
            return Ok(Arc::clone(compiled));
        }
        let compiled = build()?;
        Ok(Arc::clone(slot.get_or_init(|| compiled)))
    }
}

#[derive(Clone, PartialEq)]
enum Identity {
    Builtin(&'static str),
    File(PathBuf),
}

/// A depth-first walk that lists each document after all that it extends.
#[derive(Default)]
struct Walk<'a> {
    read: Option<&'a ReadFile>,
    layers: Vec<Layer>,
    builtins: Vec<&'static str>,
    finished: Vec<Identity>,
    /// The documents being read, with their names.
    chain: Vec<(Identity, String)>,
    file_count: usize,
    /// Whether some document says `extends = []`, as the root of every built-in does.
    grounded: bool,
}

impl Walk<'_> {
    fn parents(
        &mut self,
        names: Option<&[String]>,
        child: Option<&Source>,
        in_builtin: bool,
    ) -> Result<(), Diagnostic> {
        self.grounded |= names.is_some_and(<[_]>::is_empty);
        let blame = |fault: Box<Fault>| match child {
            Some(source) => source.diagnose(*fault),
            None => fault.unplaced(),
        };
        let names = names.into_iter().flatten().map(|name| name.trim()).enumerate();
        for (index, name) in names.unique_by(|&(_, name)| name) {
            let at = At::default().key("extends").index(index);
            let (identity, source) = if name.contains(['.', '/', '\\']) {
                self.open(name, child.map(|child| &*child.origin), at).map_err(blame)?
            } else {
                let builtin = Builtin::find(name, at).map_err(blame)?;
                self.builtins.extend((!in_builtin).then_some(builtin.name()));
                (Identity::Builtin(builtin.name()), builtin.file())
            };
            if !self.finished.contains(&identity) {
                self.enter(&identity, &source.origin.name, at).map_err(blame)?;
                let document = Document::parse(&source)?;
                let is_builtin = matches!(identity, Identity::Builtin(_));
                self.parents(document.extends.as_deref(), Some(&source), is_builtin)?;
                self.chain.pop();
                self.finished.push(identity);
                self.layers.push(Layer { source, document, is_builtin });
            }
        }
        Ok(())
    }

    fn enter(&mut self, identity: &Identity, name: &str, at: At) -> Result<()> {
        if let Some(start) = self.chain.iter().position(|(open, _)| open == identity) {
            let cycle = self.chain[start..].iter().map(|(_, name)| &**name).chain([name]).join(" -> ");
            return Err(at.fault("extends-cycle", format!("`extends` goes round in a circle: {cycle}")));
        }
        self.chain.push((identity.clone(), name.to_owned()));
        if matches!(identity, Identity::File(_)) {
            self.file_count += 1;
            at.limit(self.chain.len(), MAX_EXTENDS_DEPTH, "files in a chain of `extends`")?;
            at.limit(self.file_count, MAX_EXTENDED_FILES, "extended files")?;
        }
        Ok(())
    }

    fn open(&self, name: &str, child: Option<&Origin>, at: At) -> Result<(Identity, Source)> {
        let unreadable =
            |cause: String| at.fault("unreadable-file", format!("cannot read `{}`: {cause}", excerpt(name)));
        let read = self.read.ok_or_else(|| unreadable("only built-in variants are available here".into()))?;
        let beside = |directory: Option<&Path>| directory.unwrap_or(Path::new("")).join(name);
        let directory = child.and_then(|child| child.directory.as_deref());
        let (path, text) = read(&beside(directory)).map_err(|error| unreadable(error.to_string()))?;
        let shown = beside(child.and_then(|child| Path::new(&child.name).parent()));
        let origin =
            Origin { name: shown.display().to_string(), directory: path.parent().map(Path::to_owned) };
        Ok((Identity::File(path), Source::file(origin, &text)))
    }
}
