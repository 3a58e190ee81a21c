//! The names of houses, cages and sums, which share one space in any letter case.

use std::sync::Arc;

use coverset_engine::model::Spot;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::fault::{At, Result, excerpt};
use crate::stack::Stack;

#[derive(Clone, Debug)]
pub(super) struct Names {
    /// Every name that the documents spell out, which automatic names avoid.
    reserved: Arc<FxHashSet<String>>,
    /// The names in use: those that other puzzles of the variant have too, and the rest.
    inherited: Arc<FxHashSet<String>>,
    taken: FxHashSet<String>,
    /// Per stem, the last number given.
    counters: FxHashMap<String, usize>,
}

impl Names {
    pub fn new(stack: Stack<'_>) -> Self {
        let houses = stack.all("houses", |document| &document.rules.houses).map(|(_, house)| &house.name);
        let cages = stack.all("cages", |document| &document.rules.cages).map(|(_, cage)| &cage.name);
        let reserved = houses.chain(cages).flatten().map(|name| name.trim().to_lowercase()).collect();
        Self {
            reserved: Arc::new(reserved),
            inherited: Arc::default(),
            taken: FxHashSet::with_capacity_and_hasher(64, FxBuildHasher),
            counters: FxHashMap::default(),
        }
    }

    /// The same names, in a form that is quick to clone.
    pub fn shared(&self) -> Self {
        let inherited = Arc::new(self.inherited.union(&self.taken).cloned().collect());
        Self { inherited, taken: FxHashSet::with_capacity_and_hasher(64, FxBuildHasher), ..self.clone() }
    }

    /// Takes a name in lower case, unless it is in use.
    fn take(&mut self, name: String) -> bool {
        !self.inherited.contains(&name) && self.taken.insert(name)
    }

    /// Uses up the next number after `stem`.
    pub fn count(&mut self, stem: &str) -> usize {
        let counter = match self.counters.get_mut(stem) {
            Some(counter) => counter,
            None => self.counters.entry(stem.to_owned()).or_default(),
        };
        *counter += 1;
        *counter
    }

    /// The next free name of the form `stem1`.
    pub fn automatic(&mut self, stem: &str) -> String {
        loop {
            let name = numbered(stem, self.count(stem));
            if !self.reserved.contains(&name) && self.take(name.clone()) {
                return name;
            }
        }
    }

    /// Takes a name that a document chose, after the `prefix` of its grid.
    pub fn chosen(&mut self, prefix: &str, name: &str, at: At) -> Result<String> {
        if let Some(flaw) = flaw(name) {
            return Err(at.fault("bad-name", format!("the name `{}` {flaw}", excerpt(name))));
        }
        let name = [prefix, name].concat();
        if !self.take(name.to_lowercase()) {
            let message = format!("the name `{}` is taken by another house or cage", excerpt(&name));
            return Err(at.fault("duplicate-name", message));
        }
        Ok(name)
    }
}

/// `stem`, then `number`.
pub(super) fn numbered(stem: &str, number: usize) -> String {
    [stem, itoa::Buffer::new().format(number)].concat()
}

/// Why a name would be misread in sets such as `5r1`, `{1r4c2}` and `3n4`, or in pairs such as `r1c1~r1c2`.
fn flaw(name: &str) -> Option<&'static str> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if name.is_empty() {
        Some("is empty")
    } else if name.starts_with(|first: char| first.is_ascii_digit() || first == '-' || first == '{') {
        Some("may not start with a digit, `-` or `{`")
    } else if name.contains(|character: char| character.is_control() || character == '~') {
        Some("may not hold `~` or a control character")
    } else if name.strip_prefix(['n', 'N']).is_some_and(is_number)
        || name.contains(['c', 'C']) && name.starts_with(['r', 'R']) && Spot::parse(name, false).is_ok()
    {
        Some("would read as a cell")
    } else {
        None
    }
}
