//! One puzzle of a stream, before it is loaded.

use crate::document::source::Source;
use crate::import::formats::Draft;

/// The text of one puzzle, for [`Loader::load`](crate::Loader::load).
#[derive(Clone, Debug)]
pub struct Entry {
    pub(crate) source: Source,
    /// What the text says, where the splitter had to parse it to find its end.
    pub(crate) draft: Option<Box<Draft>>,
}

impl Entry {
    /// The line on which it starts, from 1.
    pub fn line(&self) -> usize {
        self.source.first_line
    }
}
