//! What a file would lose if it were overwritten with other text.

use coverset_engine::Interrupt;
use itertools::{EitherOrBoth, Itertools};

use crate::{Entries, Form, Loader, Origin, Puzzle};

impl Loader {
    /// What the `old` content of a file holds that the `new` does not, if anything. Both are read back.
    pub fn loss(&self, old: &[u8], new: &[u8], origin: &Origin, form: Option<Form>) -> Option<String> {
        let mut before = Entries::new(old, origin.clone()).in_form(form).keeping_asides();
        let load = |entry: Result<_, _>| self.load(&entry.ok()?, Interrupt::NEVER).ok();
        for pair in before.by_ref().zip_longest(Entries::new(new, origin.clone())) {
            let (old, new) = match pair {
                EitherOrBoth::Both(old, new) => (old, new),
                EitherOrBoth::Left(_) => return Some("its further puzzles".to_owned()),
                EitherOrBoth::Right(_) => break,
            };
            let lost = match (load(old), load(new)) {
                (None, _) => Some("text that could not be read".to_owned()),
                (_, None) => Some("its puzzle".to_owned()),
                (Some(old), Some(new)) => old.lost_in(&new),
            };
            if lost.is_some() {
                return lost;
            }
        }
        let new = String::from_utf8_lossy(new);
        let aside = before.asides().iter().find(|aside| !new.contains(*aside))?;
        Some(format!("the text `{}`", crate::fault::excerpt(aside)))
    }
}

impl Puzzle {
    fn lost_in(&self, other: &Self) -> Option<String> {
        let (own, theirs) = (self.setup.position(), other.setup.position());
        let [old, new] = [self, other].map(|puzzle| serde_json::json!(puzzle.document()));
        let mut keys = old
            .as_object()?
            .keys()
            .filter(|key| !["placed", "candidates", "eliminated"].contains(&key.as_str()));
        if let Some(key) = keys.find(|&key| old[key] != new[key]) {
            return Some(format!("its `{key}`"));
        } else if own.board() != theirs.board() {
            return Some("its puzzle".to_owned());
        }
        let mut cells = own.board().cells();
        let is_lost = |&cell: &_| {
            own.digit(cell).is_some_and(|digit| theirs.digit(cell) != Some(digit))
                || !(theirs.candidates(cell) - own.candidates(cell)).is_empty()
        };
        cells.find(is_lost).map(|cell| format!("what is entered in {}", own.board().spot(cell)))
    }
}
