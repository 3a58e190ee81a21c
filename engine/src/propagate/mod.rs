//! Supposing something and following its consequences, for every rule that does so.
//!
//! A [`Propagation`] has one trail and one queue. Each kind of constraint has one propagator. Once a premise
//! breaks, the trail is traced back to the inferences that this rests on, which are the proof. The checker
//! shares none of it, so that a fault here cannot vouch for itself.

mod cases;
pub mod constraints;
mod emptied;
mod explain;
mod incidence;
mod marks;
mod parts;
mod refute;
mod spread;
mod tables;
mod trail;
mod unfold;

pub use cases::{MOST_COUNTED_CASES, cases};
pub(crate) use cases::{cases_through_all_pairs, combinations_suffice};
pub use explain::{Needs, Reasons};
pub use incidence::Incidence;
pub use marks::Marks;
pub use parts::{Part, Parts};
pub use refute::{Escape, narrowing, tidied};
pub use spread::Spread;
pub use tables::Narrower;
pub use trail::{Premise, Propagation};
pub use unfold::unfold;
pub(crate) use unfold::{expand, fewest_accepted, with_its_pairs};

use crate::model::{Constraint, Sight};
use crate::{DigitSet, fillings};

/// How much is drawn from one constraint, and in which order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// What a reader sees without listing fillings. Inferences come in rounds, each drawing only on the rounds
    /// before it, which keeps the way to a clash short.
    Glance,
    /// All that its fillings rule out. Singles come first, as they cost less.
    Exact,
}

impl Strength {
    fn narrow(self, sight: Sight, constraint: &Constraint, digits: &mut [DigitSet]) {
        match self {
            Self::Glance => constraints::glance(sight, constraint, digits),
            Self::Exact => digits.copy_from_slice(&fillings::support(sight, constraint, digits)),
        }
    }
}

/// Some of `items` that suffice and of which none can be spared. All together must suffice, and more must never
/// hurt. Like QuickXplain it tries to drop many at once, so that a few among many are found in few tests.
pub fn fewest<T: Copy>(mut items: Vec<T>, mut suffice: impl FnMut(&[T]) -> bool) -> Vec<T> {
    let mut runs = Vec::from_iter((!items.is_empty()).then_some(0..items.len()));
    // Later runs go first, so that dropping one moves none that is still to come.
    while let Some(run) = runs.pop() {
        let rest = [&items[..run.start], &items[run.end..]].concat();
        if suffice(&rest) {
            items = rest;
        } else if run.len() > 1 {
            let middle = run.start + run.len() / 2;
            runs.extend([run.start..middle, middle..run.end]);
        }
    }
    items
}
