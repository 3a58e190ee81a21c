//! What a technique is to the solving loop.

use std::ops::Deref;
use std::sync::Arc;

use super::{Findings, Step};
use crate::view::View;
use crate::{Interrupted, Position, Text};

/// The kind of reasoning that a rule stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// A count, a linear chain or a bounded named pattern. Nothing is tried out.
    Pattern,
    /// Relies on there being one solution.
    Uniqueness,
    /// Supposes a candidate and follows it through.
    Assumption,
}

impl Tier {
    /// Its name in JSON and in profiles.
    pub fn id(self) -> &'static str {
        match self {
            Self::Pattern => "pattern",
            Self::Uniqueness => "uniqueness",
            Self::Assumption => "assumption",
        }
    }
}

/// A rule's entry in the catalogue.
#[derive(Clone, Copy, Debug)]
pub struct RuleInfo<'a> {
    /// Its value for `--rules`.
    pub id: &'a str,
    /// The id of its family.
    pub family: &'static str,
    /// Its name for people.
    pub name: &'static str,
    /// One sentence on what it finds.
    pub summary: &'static str,
    /// The kind of reasoning.
    pub tier: Tier,
    /// How hard it is for a person, unless a profile says otherwise.
    pub weight: f64,
}

impl<'a> RuleInfo<'a> {
    /// What tells it from every other rule. The parts of a technique that differ in tier or in weight
    /// share an id.
    pub fn key(&self) -> (&'a str, &'static str) {
        (self.id, self.summary)
    }

    /// Whether it is one of the singles.
    pub fn is_single(&self) -> bool {
        self.family == "singles"
    }
}

/// A solving technique.
pub trait Rule: Send + Sync {
    /// Its entry in the catalogue.
    fn info(&self) -> RuleInfo<'_>;

    /// Offers the steps that it sees in a position. The position may have any number of solutions.
    fn find(&self, view: &View, findings: &mut Findings) -> Result<(), Interrupted>;

    /// One of its steps in the community's notation, without the conclusions, if there is a notation for it.
    fn describe(&self, step: &Step, position: &Position) -> Option<Text>;
}

/// A rule as profiles and steps hold it.
#[derive(Clone)]
pub enum RuleRef {
    /// One that is compiled in.
    Builtin(&'static dyn Rule),
    /// A user's own, which is dropped with the last profile or step that has it.
    Shared(Arc<dyn Rule>),
}

impl From<&'static dyn Rule> for RuleRef {
    fn from(rule: &'static dyn Rule) -> Self {
        Self::Builtin(rule)
    }
}

impl Deref for RuleRef {
    type Target = dyn Rule;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Builtin(rule) => *rule,
            Self::Shared(rule) => &**rule,
        }
    }
}
