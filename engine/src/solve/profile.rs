//! A profile: which rules run, in what order, and how hard each one counts.

use std::ops::Range;

use super::{Findings, Keep, Limits, Rule, RuleRef, Tier, View};
use crate::step::{Reader, Tangled};
use crate::{Interrupted, Position, Step};

/// Up to this weight, the best step of a rank is seldom hard to read, and the others need not be judged.
const LIGHT: f64 = 3.5;

/// An assumption of this weight or more is a search, which may take longer than counting the solutions.
const SEARCH: f64 = 7.0;

/// Rules in the order in which they are tried, each with its weight. Neighbours of equal weight run
/// together and compete for the simplest step.
#[derive(Clone)]
pub struct Profile {
    entries: Vec<(RuleRef, f64)>,
    pub(super) reader: Reader,
}

impl Profile {
    /// The profile of these rules and weights.
    pub fn new(entries: Vec<(impl Into<RuleRef>, f64)>) -> Self {
        let entries = entries.into_iter().map(|(rule, weight)| (rule.into(), weight)).collect();
        Self { entries, reader: Reader::default() }
    }

    /// The same rules, taking only the steps that are within `limits`.
    pub fn within(self, limits: Limits) -> Self {
        Self { reader: Reader { limits, ..self.reader }, ..self }
    }

    /// The same rules, which must be in the order of their weights. If it `ranks`, a step that is hard to read waits
    /// for the easier steps of heavier rules.
    pub fn by_reading(self, ranks: bool) -> Self {
        Self { reader: Reader { ranks, ..self.reader }, ..self }
    }

    /// Other rules, whose steps are judged in the same way.
    pub fn with_entries(&self, entries: Vec<(RuleRef, f64)>) -> Self {
        Self { entries, reader: self.reader }
    }

    /// The rules in order, with their weights.
    pub fn entries(&self) -> &[(RuleRef, f64)] {
        &self.entries
    }

    /// The same profile without the rules of one tier.
    pub fn without(&self, tier: Tier) -> Self {
        self.with_entries(self.entries.iter().filter(|(rule, _)| rule.info().tier != tier).cloned().collect())
    }

    /// The same profile without the assumptions that go further than a look ahead.
    pub(super) fn without_searches(&self) -> Self {
        let is_search = |rule: &RuleRef| rule.info().tier == Tier::Assumption && rule.info().weight >= SEARCH;
        self.with_entries(self.entries.iter().filter(|(rule, _)| !is_search(rule)).cloned().collect())
    }

    /// The same profile without the rules that weigh more than `most`.
    pub fn up_to(&self, most: f64) -> Self {
        self.with_entries(self.entries.iter().filter(|(_, weight)| *weight <= most).cloned().collect())
    }

    /// A rule's weight here, or its own if it is not listed.
    pub fn weight_of(&self, rule: &dyn Rule) -> f64 {
        let entry = self.entries.iter().find(|(listed, _)| listed.info().key() == rule.info().key());
        entry.map_or(rule.info().weight, |&(_, weight)| weight)
    }

    /// What an unfolded step costs its reader: the weight of its rule, or more if the profile ranks by reading.
    pub fn cost(&self, step: &Step, position: &Position) -> f64 {
        let (reader, weight) = (self.reader.of(position), self.weight_of(&*step.rule));
        if reader.ranks && !step.is_single() {
            reader.cost(step, weight, step.cases(position), position)
        } else {
            weight
        }
    }

    /// The best step in a position by the rules' order, or steps for all that the rules conclude there. They need
    /// not be unfolded.
    pub fn find(&self, view: &View, keep: Keep) -> Result<Vec<Step>, Interrupted> {
        let Some((first, _)) = self.entries.first() else { return Ok(Vec::new()) };
        Ok(self.consult(view, Findings::new(keep, first.clone()))?.into_steps())
    }

    /// Asks the rules rank by rank, until `findings` want no more.
    pub(super) fn consult(&self, view: &View, findings: Findings) -> Result<Findings, Interrupted> {
        let mut findings = findings.judged_by(Reader { ranks: false, ..self.reader }, view);
        for rank in self.ranks() {
            self.ask(view, rank, &mut findings)?;
            if !findings.is_exhaustive() && !findings.is_empty() {
                break;
            }
        }
        Ok(findings)
    }

    /// The step to take, unfolded.
    pub(super) fn next_step(&self, view: &View) -> Result<Option<Step>, Interrupted> {
        let (position, reader) = (view.position, self.reader.of(view.position));
        if reader == Reader::default() {
            return self
                .find(view, Keep::Best)?
                .pop()
                .map(|step| step.unfolded(position, view.interrupt))
                .transpose();
        }
        let mut judged: Option<Findings> = None;
        for rank in self.ranks() {
            let (rule, weight) = &self.entries[rank.start];
            let fresh = || Findings::new(Keep::Best, rule.clone());
            if judged.as_ref().is_some_and(|judged| !judged.is_empty() || judged.reserve_cost() <= *weight) {
                break;
            }
            if *weight < LIGHT {
                let mut quick = fresh();
                self.ask(view, rank.clone(), &mut quick)?;
                let Some(best) = quick.into_steps().pop() else { continue };
                let best = view.with_warm_start(|tangled: &mut Tangled| {
                    reader.judge(best, [*weight; 2], position, tangled)
                });
                if let Some(best) = best.filter(|best| best.cost <= *weight) {
                    return Ok(Some(best.step()));
                }
            }
            self.ask(view, rank, judged.get_or_insert_with(|| fresh().judged_by(reader, view)))?;
        }
        judged.map_or(Ok(None), |judged| judged.into_best(view))
    }

    /// The places of the entries that compete with each other.
    fn ranks(&self) -> impl Iterator<Item = Range<usize>> {
        self.entries.chunk_by(|a, b| a.1 == b.1).scan(0, |end, equals| {
            *end += equals.len();
            Some(*end - equals.len()..*end)
        })
    }

    fn ask(&self, view: &View, rank: Range<usize>, findings: &mut Findings) -> Result<(), Interrupted> {
        for (place, (rule, weight)) in rank.clone().zip(&self.entries[rank.clone()]) {
            view.interrupt.check()?;
            findings.turn_to(rule.clone(), rank.start, *weight);
            view.memory.inspect(|memory| memory.turn_to(place));
            rule.find(view, findings)?;
            view.memory.filter(|_| findings.is_miss()).inspect(|memory| memory.record_miss());
        }
        Ok(())
    }
}
