//! Steps, the rules that find them, and the findings in which they are gathered.
//!
//! The three are defined in terms of each other: a step names its rule, which words it, and a rule offers
//! its steps to findings. Nothing here depends on the solving loop.

mod batch;
mod findings;
mod reading;
mod rule;

use std::borrow::{Borrow, Cow};
use std::fmt;

pub(crate) use batch::Batch;
pub use findings::{Findings, Keep};
use itertools::Itertools;
pub use reading::Limits;
pub(crate) use reading::{Judged, Reader, Tangled};
pub use rule::{Rule, RuleInfo, RuleRef, Tier};

use crate::reasons::Argument;
use crate::{
    Candidate, Cell, ConstraintId, HouseId, Interrupt, Interrupted, Item, JoinText, Outcome, Position,
    Reasoning, Set, Text, notation, propagate, text,
};

/// One deduction.
#[derive(Clone)]
pub struct Step {
    /// The rule that found it.
    pub rule: RuleRef,
    /// What it concludes.
    pub outcome: Outcome,
    /// Why.
    pub reasoning: Reasoning,
}

impl fmt::Debug for Step {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple(self.rule.info().id).field(&self.outcome).field(&self.reasoning).finish()
    }
}

/// Defines an accessor for the items of one kind in a role.
macro_rules! items_of_kind {
    ($(#[$doc:meta])* $name:ident: $kind:ident -> $type:ty) => {
        $(#[$doc])*
        pub fn $name(&self, role: &'static str) -> impl Iterator<Item = &$type> + Clone {
            self.reasoning.roles.iter().filter_map(move |(name, item)| match item {
                Item::$kind(value) if *name == role => Some(value),
                _ => None,
            })
        }
    };
}

impl Step {
    /// The technique's name for people.
    pub fn name(&self) -> Cow<'static, str> {
        let name = self.reasoning.name.clone().unwrap_or(Cow::Borrowed(self.rule.info().name));
        let has = |role| self.reasoning.roles.iter().any(|(own, _)| *own == role);
        if has("chain") && has("leftover") { name + " through Leftovers" } else { name }
    }

    /// The step in the community's notation, or where there is none in its sentences, for the position in which it
    /// was found. Only trees take more than one line, and the first line always holds the conclusions.
    pub fn text(&self, position: &Position) -> Text {
        self.text_with(position, || self.argument(position))
    }

    /// The same for a caller who may have its argument already. A notation ends with the cells of each derived house in it.
    pub fn text_with<A: Borrow<Argument>>(&self, position: &Position, argument: impl FnOnce() -> A) -> Text {
        let sentences = || argument().borrow().reasons.iter().map(|reason| &reason.text).joined(" ");
        let defining = |mut text: Text| {
            let layout = position.layout();
            let derived = position.declared_layout().house_count()..layout.house_count();
            for id in self.cited_houses().into_iter().filter(|id| derived.contains(&id.index())) {
                text.extend_first_line(&text!(
                    " [{} is {}]",
                    id,
                    Text::cells(layout.house(id).cells.clone())
                ));
            }
            text
        };
        let mut text = self.rule.describe(self, position).map_or_else(sentences, defining);
        if self.outcome.changes_grid() {
            text.extend_first_line(&text!(" => {}", notation::outcome(position.board(), &self.outcome)));
        }
        text
    }

    /// The houses that its roles and its proof name, in order.
    pub fn cited_houses(&self) -> Vec<HouseId> {
        let in_roles = self.reasoning.roles.iter().filter_map(|(_, item)| match item {
            Item::House(id) | Item::Set(Set::House(id, _)) => Some(*id),
            _ => None,
        });
        let in_proof = self.reasoning.proof.lines().flat_map(|line| line.houses());
        in_roles.chain(in_proof).sorted_unstable().dedup().collect()
    }

    /// Its [text](Self::text) as it is printed.
    pub fn render(&self, position: &Position) -> String {
        self.text(position).render(position)
    }

    /// Its sentences, once it is unfolded.
    pub fn argument(&self, position: &Position) -> Argument {
        Argument::new(position, &self.outcome, &self.reasoning.proof)
    }

    /// Whether its rule has a notation for it.
    pub fn has_notation(&self, position: &Position) -> bool {
        self.rule.describe(self, position).is_some()
    }

    /// Whether it places the last candidate of a cell, or of a digit in a house.
    pub fn is_single(&self) -> bool {
        self.rule.info().is_single()
    }

    /// This step and a `harder` one on the same subject, as one step of the harder rule.
    fn joined(self, harder: Self) -> Self {
        let is_alike = self.name() == harder.name();
        let name = if is_alike {
            self.reasoning.name
        } else {
            self.reasoning.subject.as_ref().map(|one| one.0.into())
        };
        let reasoning = Reasoning {
            proof: self.reasoning.proof.joined(harder.reasoning.proof),
            roles: [self.reasoning.roles, harder.reasoning.roles].concat(),
            name,
            subject: self.reasoning.subject,
        };
        let eliminated = Outcome::eliminating([self.outcome.eliminate, harder.outcome.eliminate].concat());
        let place = self.outcome.place.into_iter().chain(harder.outcome.place).unique().collect();
        Self { rule: harder.rule, outcome: Outcome { place, ..eliminated }, reasoning }
    }

    /// The step as a finder gave it in `position`, with its proof [unfolded](propagate::unfold).
    pub fn unfolded(mut self, position: &Position, interrupt: Interrupt) -> Result<Self, Interrupted> {
        self.reasoning.proof = propagate::unfold(position, &self.outcome, self.reasoning.proof, interrupt)?;
        Ok(self)
    }

    /// How many alternatives a reader must go through to confirm it, in the position where it was found.
    pub fn cases(&self, position: &Position) -> usize {
        propagate::cases(position, &self.outcome, &self.reasoning.proof)
    }

    items_of_kind!(
        /// The groups of cells in a role.
        cells: Cells -> Vec<Cell>
    );
    items_of_kind!(
        /// The groups of candidates in a role.
        candidates: Candidates -> Vec<Candidate>
    );
    items_of_kind!(
        /// The truths or links in a role.
        sets: Set -> Set
    );
    items_of_kind!(
        /// The houses in a role.
        houses: House -> HouseId
    );
    items_of_kind!(
        /// The constraints in a role.
        constraints: Constraint -> ConstraintId
    );
}
