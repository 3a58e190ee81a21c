//! Opening what an argument names.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use same_file::Handle;

use super::batch::lock;
use crate::api::{self, Error};

/// What a file was read for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Puzzles,
    /// A variant or a profile.
    Rules,
}

/// The files that this process has read, by any name.
static READ: Mutex<Vec<(Handle, Role)>> = Mutex::new(Vec::new());

fn remember(file: io::Result<Handle>, role: Role) {
    let mut read = lock(&READ);
    let is_new = |file: &Handle| read.iter().all(|(known, _)| known != file);
    if let Some(file) = file.ok().filter(is_new) {
        read.push((file, role));
    }
}

/// What a regular file was read for, if it was.
pub fn role_of(file: &Path) -> Option<Role> {
    let file = file.is_file().then(|| Handle::from_path(file))?.ok()?;
    lock(&READ).iter().find(|(known, _)| *known == file).map(|&(_, role)| role)
}

/// An open input.
pub struct Source {
    pub reader: Box<dyn Read + Send>,
    pub origin: api::Source,
    /// The path of a regular file, whose length tells how far a batch has come.
    pub file: Option<PathBuf>,
}

impl Source {
    fn unfiled(name: &str, reader: impl Read + Send + 'static) -> Self {
        let origin = api::Source { directory: Some(PathBuf::from(".")), ..api::Source::named(name) };
        Self { reader: Box::new(reader), origin, file: None }
    }
}

/// A file, or `-` for standard input.
pub fn stream(argument: &str) -> Result<Source, Error> {
    if argument == "-" {
        let is_file =
            Handle::stdin().and_then(|input| input.as_file().metadata()).is_ok_and(|input| input.is_file());
        remember(Handle::stdin(), Role::Puzzles);
        let mut source = Source::unfiled("standard input", io::stdin());
        source.origin.is_live = !is_file;
        return Ok(source);
    }
    let path = Path::new(argument);
    let unreadable =
        |cause: String| Error::new("unreadable-file", format!("cannot read {argument}: {cause}"));
    if path.is_dir() {
        return Err(unreadable("it is a folder".to_owned()));
    }
    let file = File::open(path).map_err(|error| unreadable(error.to_string()))?;
    remember(file.try_clone().and_then(Handle::from_file), Role::Puzzles);
    let is_file = path.is_file();
    Ok(Source {
        reader: Box::new(file),
        origin: api::Source { is_live: !is_file, ..origin_of(path) },
        file: is_file.then(|| path.to_owned()),
    })
}

/// A stream, a built-in example, or the text of a puzzle.
pub fn puzzles(argument: &str) -> Result<Source, Error> {
    if argument == "-" || Path::new(argument).exists() {
        stream(argument)
    } else if let Some(name) = argument.strip_prefix("example:") {
        Ok(Source::unfiled(argument, Cursor::new(api::builtin(name)?.example)))
    } else if !api::is_link(argument) && looks_like_a_path(argument) {
        let hint =
            api::builtin(argument).map(|_| format!("; for the example puzzle, write example:{argument}"));
        Err(Error::new("unreadable-file", format!("there is no file {argument}{}", hint.unwrap_or_default())))
    } else {
        Ok(Source::unfiled("the argument", Cursor::new(argument.to_owned())))
    }
}

/// A mistyped file name must not be reported as a malformed grid. Grids have no run of small
/// letters but `x`, and documents have `=` or `{`.
fn looks_like_a_path(argument: &str) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_lowercase() && *byte != b'x';
    let has_word = argument.as_bytes().windows(3).any(|run| run.iter().all(is_letter));
    let has_extension =
        Path::new(argument).extension().is_some_and(|end| end.as_encoded_bytes().iter().any(is_letter));
    let starts_as_grid = argument
        .split_whitespace()
        .next()
        .is_some_and(|word| word.len() >= 16 && !word.bytes().any(|byte| is_letter(&byte)));
    (has_word || has_extension) && !starts_as_grid && !argument.contains(['=', '{', '\n'])
}

/// Reads a file that a document extends, or a profile. It returns the canonical path too.
pub fn read_document(path: &Path) -> io::Result<(PathBuf, String)> {
    let path = path.canonicalize()?;
    if !path.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    remember(Handle::from_path(&path), Role::Rules);
    read_text(&path).map(|text| (path, text))
}

/// The text of a file that holds one document.
pub fn read_text(path: &Path) -> io::Result<String> {
    api::document_text(File::open(path)?)
}

pub fn origin_of(file: &Path) -> api::Source {
    api::Source {
        directory: file.parent().map(Path::to_owned),
        ..api::Source::named(&file.display().to_string())
    }
}
