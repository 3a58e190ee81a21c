//! Buffered output that shares the terminal with a progress bar.

use std::io::{self, ErrorKind, IsTerminal, Write};

use indicatif::ProgressBar;

use super::printout::{Exit, Printout};
use crate::api::{self, Error, Prose};

const BUFFER_BYTES: usize = 1 << 16;

/// Answers on their way out, and the exit status so far.
#[derive(Default)]
pub struct Output {
    buffer: String,
    pub exit: Exit,
    pub bar: Option<ProgressBar>,
}

impl Output {
    pub fn push(&mut self, answer: Printout) {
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
                complain(format!("cannot write the output: {error}"));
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
    // An escape means the same in JSON. Other formats keep their exact text, unless they go to a terminal.
    let needs_escapes = !text.is_ascii() && (text.starts_with('{') || io::stdout().is_terminal());
    let text = if needs_escapes { &api::escaped(text) } else { text };
    let mut out: Box<dyn Write> =
        if text.contains('\x1b') { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
    out.write_all(text.as_bytes())?;
    out.flush()
}

/// Reports a fault that ends the command.
pub fn complain(message: String) {
    _ = anstream::stderr().write_all(Error::new("failed", message).styled().as_bytes());
}
