//! Buffered output that shares the terminal with a progress bar.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;

use coverset_variants::Diagnostic;

use super::answer::{Answer, Exit};
use crate::terminal;

const BUFFER_BYTES: usize = 1 << 16;

/// Answers on their way out, and the exit status so far.
#[derive(Default)]
pub struct Output {
    buffer: String,
    pub exit: Exit,
    pub bar: Option<ProgressBar>,
}

impl Output {
    pub fn push(&mut self, answer: Answer) {
        self.exit = self.exit.max(answer.exit);
        if !answer.err.is_empty() {
            self.flush();
            // Nothing more can be done about a broken standard error.
            self.without_bar(|| _ = anstream::stderr().write_all(answer.err.as_bytes()));
        }
        self.buffer.push_str(&answer.out);
        if self.buffer.len() >= BUFFER_BYTES {
            self.flush();
        }
    }

    /// Writes the buffer. If that fails the process ends here, since other threads may be waiting
    /// for input: quietly when the reader has closed the pipe, else with the error.
    pub fn flush(&mut self) {
        if self.buffer.is_empty() {
            return;
        }
        match self.without_bar(|| write_out(&self.buffer)) {
            Ok(()) => self.buffer.clear(),
            Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(self.exit as i32),
            Err(error) => {
                terminal::complain(&format!("cannot write the output: {error}"));
                std::process::exit(Exit::BadInput as i32)
            }
        }
    }

    fn without_bar<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

/// Styled text goes through the filter that honours `NO_COLOR` and pipes; the rest skips its cost.
fn write_out(text: &str) -> io::Result<()> {
    let mut out: Box<dyn Write> =
        if text.contains('\x1b') { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
    out.write_all(text.as_bytes())?;
    out.flush()
}

/// The file for the puzzle at this place in the input. `option` names the path in a refusal.
pub fn file_for(path: &str, number: usize, option: &str) -> Result<PathBuf, Diagnostic> {
    if number > 0 && !path.contains("{n}") {
        let message =
            format!("this is not the first puzzle, and each needs a file of its own: put {{n}} in {option}");
        return Err(Diagnostic::new("many-puzzles", message));
    }
    Ok(PathBuf::from(path.replace("{n}", &(number + 1).to_string())))
}

/// Writes beside the file and renames, so that the file is whole or untouched.
pub fn write_file(file: &Path, content: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
    let Some((draft, target)) = draft_for(file) else {
        return fs::write(file, content).map_err(|error| unwritable(file, &error));
    };
    fs::write(&draft, content).and_then(|()| fs::rename(&draft, &target)).map_err(|error| {
        _ = fs::remove_file(&draft);
        unwritable(file, &error)
    })
}

/// Fails now if the file is sure to fail later.
pub fn probe(file: &Path) -> Result<(), Diagnostic> {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let is_folder = fs::metadata(folder).map_err(|error| unwritable(file, &error))?.is_dir();
    if !is_folder || file.is_dir() {
        Err(unwritable(file, &io::Error::other("it is not a file's path")))
    } else {
        Ok(())
    }
}

/// The draft and what it replaces, unless the file is a device or a pipe.
fn draft_for(file: &Path) -> Option<(PathBuf, PathBuf)> {
    let target = file.canonicalize().unwrap_or_else(|_| file.to_owned());
    let mut draft = target.clone().into_os_string();
    draft.push(format!(".{}.part", std::process::id()));
    (!target.exists() || target.is_file()).then(|| (draft.into(), target))
}

fn unwritable(file: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new("unwritable-file", format!("cannot save to {}: {error}", file.display()))
}
