//! Writing files. Every write goes through [`Overwrite::write`], which alone decides whether it may happen.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use clap::Args;
use same_file::Handle;

use super::input::{self, Role};
use super::options::PuzzleOptions;
use crate::api::Error;

/// Symbolic links in a row, as many as systems follow.
const MOST_LINKS: usize = 40;

/// `{n}` for a help text. clap takes those three characters for a line break, so a style that shows as
/// nothing stands between them.
macro_rules! number_sign {
    () => {
        "{\x1b[0mn}"
    };
}
pub(super) use number_sign;

#[derive(Args)]
pub struct Overwrite {
    /// Replace a file even if it is an input and something in it would be lost, or if it is read-only
    #[arg(long)]
    force: bool,
}

impl Overwrite {
    /// Writes a file whole or not at all, with its mode and links kept. A stream is added to.
    pub fn write<'a>(
        &self,
        file: &Path,
        content: impl AsRef<[u8]>,
        puzzles: impl Into<Option<&'a PuzzleOptions>>,
    ) -> Result<(), Error> {
        let content = content.as_ref();
        if let Some(stream) = stream(file) {
            let written =
                stream.and_then(|mut stream| stream.write_all(content).and_then(|()| stream.flush()));
            return written.map_err(|error| unwritable(file, &error));
        }
        if let Some(objection) = (!self.force).then(|| objection(file, content, puzzles.into())).flatten() {
            let message = format!(
                "{} is left as it was, since {objection}: name another file, or add --force",
                file.display()
            );
            return Err(Error::new("would-lose", message));
        }
        replace(file, content).map_err(|error| unwritable(file, &error))
    }
}

/// Why a file should not get this content.
fn objection(file: &Path, content: &[u8], puzzles: Option<&PuzzleOptions>) -> Option<String> {
    if fs::metadata(file).ok()?.permissions().readonly() {
        return Some("it is read-only".to_owned());
    }
    match input::role_of(file)? {
        Role::Rules => Some("it holds rules that are in use".to_owned()),
        Role::Puzzles => {
            let loss = match (fs::read(file), puzzles.map(PuzzleOptions::reader)) {
                (Ok(old), Some(Ok(reader))) => reader.loss(&old, content, &input::origin_of(file))?,
                _ => "what it holds".to_owned(),
            };
            Some(format!("it is the input, and would lose {loss}"))
        }
    }
}

/// The stream that a path names, unless it names a file of its own. Standard output may itself be a file
/// that the shell has opened to add to.
fn stream(path: &Path) -> Option<io::Result<Box<dyn Write>>> {
    let kind = fs::metadata(path).ok()?;
    let is = |stream: io::Result<Handle>| {
        kind.is_file() && stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|own| own == stream))
    };
    if is(Handle::stdout()) {
        Some(Ok(Box::new(io::stdout())))
    } else if is(Handle::stderr()) {
        Some(Ok(Box::new(io::stderr())))
    } else {
        let is_stream = !kind.is_file() || path.starts_with("/dev/fd") || path.starts_with("/proc");
        is_stream.then(|| OpenOptions::new().append(true).open(path).map(|file| Box::new(file) as _))
    }
}

fn replace(file: &Path, content: &[u8]) -> io::Result<()> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let target =
        std::iter::successors(Some(file.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default();
    let mut draft = AtomicWriteFile::open(&target)?;
    draft.write_all(content)?;
    if has_other_names(&target) {
        // Renaming would part it from them. The draft has shown that there is room.
        draft.discard()?;
        return File::create(&target)?.write_all(content);
    }
    draft.commit()
}

#[cfg(unix)]
fn has_other_names(file: &Path) -> bool {
    fs::metadata(file).is_ok_and(|file| std::os::unix::fs::MetadataExt::nlink(&file) > 1)
}

#[cfg(not(unix))]
fn has_other_names(_: &Path) -> bool {
    false
}

/// The file for the puzzle at this place in the input. `option` names the path in a refusal.
pub fn file_for(path: &str, number: usize, option: &str) -> Result<PathBuf, Error> {
    if number > 0 && !path.contains("{n}") {
        let message =
            format!("this is not the first puzzle, and each needs a file of its own: put {{n}} in {option}");
        return Err(Error::new("many-puzzles", message));
    }
    Ok(PathBuf::from(path.replace("{n}", &(number + 1).to_string())))
}

/// Fails now if the file is sure to fail later.
pub fn probe(file: &Path) -> Result<(), Error> {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let is_folder = fs::metadata(folder).map_err(|error| unwritable(file, &error))?.is_dir();
    if !is_folder || file.is_dir() {
        Err(unwritable(file, &io::Error::other("it is not a file's path")))
    } else {
        Ok(())
    }
}

pub fn has_ending(path: impl AsRef<Path>, ending: &str) -> bool {
    path.as_ref().extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

fn unwritable(file: &Path, error: &io::Error) -> Error {
    Error::new("unwritable-file", format!("cannot save to {}: {error}", file.display()))
}
