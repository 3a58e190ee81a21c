//! A profile: which rules run, in what order, and how hard each one counts.

use super::{Findings, Keep, Limits, Rule, RuleRef, Tier, View};
use crate::{Interrupted, Step};

/// Rules in the order in which they are tried, each with its weight. Neighbours of equal weight run
/// together and compete for the simplest step.
#[derive(Clone)]
pub struct Profile {
    entries: Vec<(RuleRef, f64)>,
    limits: Limits,
}

impl Profile {
    /// The profile of these rules and weights.
    pub fn new(entries: Vec<(impl Into<RuleRef>, f64)>) -> Self {
        let entries = entries.into_iter().map(|(rule, weight)| (rule.into(), weight)).collect();
        Self { entries, limits: Limits::default() }
    }

    /// The same rules, taking only the steps that are within `limits`.
    pub fn within(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// What its steps may ask of their reader.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The rules in order, with their weights.
    pub fn entries(&self) -> &[(RuleRef, f64)] {
        &self.entries
    }

    /// The same profile without the rules of one tier.
    pub fn without(&self, tier: Tier) -> Self {
        Self::new(self.entries.iter().filter(|(rule, _)| rule.info().tier != tier).cloned().collect())
            .within(self.limits)
    }

    /// The same profile without the rules that weigh more than `most`.
    pub fn up_to(&self, most: f64) -> Self {
        Self::new(self.entries.iter().filter(|(_, weight)| *weight <= most).cloned().collect())
            .within(self.limits)
    }

    /// A rule's weight here, or its own if it is not listed.
    pub fn weight_of(&self, rule: &dyn Rule) -> f64 {
        let entry = self.entries.iter().find(|(listed, _)| listed.info().key() == rule.info().key());
        entry.map_or(rule.info().weight, |&(_, weight)| weight)
    }

    /// The first of the steps whose rule weighs most, with its place among them.
    pub fn hardest<'a>(&self, steps: &'a [Step]) -> Option<(usize, &'a Step)> {
        let weight = |step: &Step| self.weight_of(&*step.rule);
        steps.iter().enumerate().rev().max_by(|a, b| weight(a.1).total_cmp(&weight(b.1)))
    }

    /// The best step in a position, or steps for all that the rules conclude there. They are not yet unfolded.
    pub fn find(&self, view: &View, keep: Keep) -> Result<Vec<Step>, Interrupted> {
        let Some((first, _)) = self.entries.first() else { return Ok(Vec::new()) };
        let mut findings = Findings::new(keep, first.clone());
        self.consult(view, &mut findings)?;
        Ok(findings.into_steps())
    }

    /// Asks the rules rank by rank, until `findings` want no more.
    pub(super) fn consult(&self, view: &View, findings: &mut Findings) -> Result<(), Interrupted> {
        findings.limit(self.limits, view.position);
        // A step that was beyond the limits may come within them, wherever the position changes.
        let memory = view.memory.filter(|_| self.limits == Limits::default());
        let mut places = 0..;
        for (rank, equals) in self.entries.chunk_by(|a, b| a.1 == b.1).enumerate() {
            for ((rule, weight), place) in equals.iter().zip(&mut places) {
                view.interrupt.check()?;
                findings.turn_to(rule.clone(), rank, *weight);
                memory.inspect(|memory| memory.turn_to(place));
                rule.find(view, findings)?;
                memory.filter(|_| findings.is_empty()).inspect(|memory| memory.record_miss());
            }
            if !findings.is_exhaustive() && !findings.is_empty() {
                break;
            }
        }
        Ok(())
    }
}
