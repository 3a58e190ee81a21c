//! Where finders leave their steps. Finding the best step and finding them all share one finder.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::batch::Batch;
use super::{Judged, Reader, RuleRef, Tangled};
use crate::view::View;
use crate::{Candidate, Fact, Interrupted, Outcome, Position, Reasoning, Step};

/// Lower is better: the rule's rank in the profile, the step's size, then what it achieves.
type Merit = (usize, usize, Reverse<(usize, usize)>);

/// Which steps to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// The simplest step; of equally simple ones, the one that achieves most; then the first.
    Best,
    /// The simplest step for each conclusion.
    All,
}

/// The steps kept so far in one position.
pub struct Findings {
    keep: Keep,
    rule: RuleRef,
    rank: usize,
    steps: Vec<(Merit, Step)>,
    /// Under [`Keep::All`], the step that owns each placement (true) or elimination (false).
    owners: FxHashMap<(Candidate, bool), usize>,
    /// Under [`Keep::Best`], the bonus of the step.
    bonus: usize,
    /// For a rating, what stands in for the steps.
    batch: Option<Batch>,
    /// If steps are judged: by whom, and the position in which.
    reader: Option<Box<(Reader, Position, Tangled)>>,
    /// The weight of the rule at work, and how many steps it has offered.
    weight: f64,
    offers: usize,
    admitted: usize,
    /// Under [`Keep::Best`], the cheapest of the steps that cost more to read than their rule weighs.
    reserve: Option<(Merit, Judged)>,
}

impl Findings {
    /// Findings that `rule` will offer to first.
    pub fn new(keep: Keep, rule: RuleRef) -> Self {
        let (steps, owners, batch, reader, reserve) = Default::default();
        Self {
            keep,
            rule,
            rank: 0,
            steps,
            owners,
            bonus: usize::MAX,
            batch,
            reader,
            weight: 0.0,
            offers: 0,
            admitted: 0,
            reserve,
        }
    }

    /// Keeps only the steps in `position` that `reader` admits, and keeps them unfolded.
    pub(crate) fn judged_by(mut self, reader: Reader, view: &View) -> Self {
        self.reader = (reader != Reader::default()).then(|| {
            Box::new((
                reader,
                view.position.clone(),
                view.with_warm_start(|tangled: &mut Tangled| tangled.clone()),
            ))
        });
        self
    }

    /// Whether the rule at work has offered nothing, although nothing had been found before it.
    pub(crate) fn is_miss(&self) -> bool {
        self.offers == 0 && self.is_empty()
    }

    /// What the step in reserve costs.
    pub(crate) fn reserve_cost(&self) -> f64 {
        self.reserve.as_ref().map_or(f64::INFINITY, |reserve| reserve.1.cost)
    }

    /// The best of the judged steps, or else the one in reserve, unfolded.
    pub(crate) fn into_best(mut self, view: &View) -> Result<Option<Step>, Interrupted> {
        match self.steps.pop() {
            Some((_, best)) => Ok(Some(best)),
            None => {
                self.reserve.map(|(_, judged)| judged.unfolded(view.position, view.interrupt)).transpose()
            }
        }
    }

    /// Findings for the next steps of a rating that has `reached` this far.
    pub(crate) fn for_rating(rule: RuleRef, reached: f64) -> Self {
        Self { batch: Some(Batch::new(reached)), ..Self::new(Keep::All, rule) }
    }

    /// Passes on to another rule. Rules of one rank compete; a lower rank beats a higher one.
    pub(crate) fn turn_to(&mut self, rule: RuleRef, rank: usize, weight: f64) {
        (self.rule, self.rank, self.weight, self.offers) = (rule, rank, weight, 0);
        if let Some(batch) = &mut self.batch {
            batch.turn_to(weight);
        }
    }

    /// A number that grows with each offer that may yet be taken. One beyond the profile's limits leaves it as it is.
    pub fn admitted(&self) -> usize {
        self.admitted
    }

    /// Whether every conclusion is wanted, not just the best step.
    pub fn wants_all(&self) -> bool {
        self.keep == Keep::All
    }

    /// Whether every conclusion is wanted of every rule, however long that takes. A rating wants all
    /// that its easiest rule concludes, but any step of a last resort will do.
    pub fn is_exhaustive(&self) -> bool {
        self.wants_all() && self.batch.is_none()
    }

    /// Whether nothing has been kept.
    pub fn is_empty(&self) -> bool {
        self.batch.as_ref().map_or(self.steps.is_empty(), Batch::is_empty)
    }

    /// The largest bonus that an offer could have and still be kept, if sizes grow with bonuses.
    pub fn bonus_limit(&self) -> usize {
        self.batch.as_ref().map_or(self.bonus, Batch::bonus_limit)
    }

    /// Whether one step is wanted and there is one, so that a finder with nothing better may stop.
    pub fn has_enough(&self) -> bool {
        self.keep == Keep::Best && !self.steps.is_empty()
    }

    /// The largest size that an offer could have and still be kept.
    pub fn size_limit(&self) -> usize {
        self.steps.first().filter(|_| self.keep == Keep::Best).map_or(usize::MAX, |((_, size, _), _)| *size)
    }

    /// Whether a simpler rule has already removed `candidate`, so that there is no need to look.
    pub fn is_taken(&self, candidate: Candidate) -> bool {
        let is_simpler = |&owner: &usize| self.steps[owner].0.0 < self.rank;
        match &self.batch {
            Some(batch) => batch.has((candidate, false)),
            None => self.owners.get(&(candidate, false)).is_some_and(is_simpler),
        }
    }

    /// Whether an offer of these placements and eliminations would be kept.
    pub fn wants(&self, size: usize, outcome: &Outcome) -> bool {
        let merit = self.merit(size, outcome);
        match self.keep {
            Keep::Best => outcome.changes_grid() && self.beats(merit, Some(&0)),
            Keep::All => {
                conclusions(outcome).any(|conclusion| self.beats(merit, self.owners.get(&conclusion)))
            }
        }
    }

    fn merit(&self, size: usize, outcome: &Outcome) -> Merit {
        (self.rank, size, Reverse((outcome.place.len(), outcome.eliminate.len())))
    }

    fn beats(&self, merit: Merit, rival: Option<&usize>) -> bool {
        rival.and_then(|&rival| self.steps.get(rival)).is_none_or(|(best, _)| merit < *best)
    }

    /// Offers a step, which is ignored if it concludes nothing. `size` says how much there is to follow,
    /// on any scale shared by the rules of one weight. `reasoning` runs only if the step is kept.
    pub fn offer(&mut self, size: usize, outcome: Outcome, reasoning: impl FnOnce(&Outcome) -> Reasoning) {
        self.offer_with_bonus(0, size, outcome, reasoning);
    }

    /// Offers a step that rates `bonus` tenths above its rule's weight.
    pub fn offer_with_bonus(
        &mut self,
        bonus: usize,
        size: usize,
        outcome: Outcome,
        reasoning: impl FnOnce(&Outcome) -> Reasoning,
    ) {
        if !outcome.is_empty() {
            let mut reasoning = Some(reasoning);
            self.take(bonus, size, outcome, &mut |outcome| {
                reasoning.take().expect("it is built once")(outcome)
            });
        }
    }

    /// The same without a type parameter, so that it is compiled once and not for each finder.
    fn take(
        &mut self,
        bonus: usize,
        size: usize,
        outcome: Outcome,
        reasoning: &mut dyn FnMut(&Outcome) -> Reasoning,
    ) {
        let rule = self.rule.clone();
        let mut step = |outcome| Step { rule: rule.clone(), reasoning: reasoning(&outcome), outcome };
        (self.offers, self.admitted) = (self.offers + 1, self.admitted + 1);
        let Some((reader, position, tangled)) = self.reader.as_deref() else {
            return self.keep(bonus, size, outcome, step);
        };
        let merit = self.merit(size, &outcome);
        if self.keep == Keep::Best && !self.beats(merit, Some(&0)) {
            return;
        }
        match reader.judge(step(outcome), [self.weight, self.reserve_cost()], position, tangled) {
            None => self.admitted -= 1,
            Some(judged) if judged.cost <= self.weight => {
                let step = judged.step();
                self.keep(bonus, size, step.outcome.clone(), |_| step);
            }
            Some(judged)
                if self
                    .reserve
                    .as_ref()
                    .is_none_or(|(least, best)| (judged.cost, merit) < (best.cost, *least)) =>
            {
                self.reserve = Some((merit, judged));
            }
            Some(_) => {}
        }
    }

    /// Keeps a step if it beats its rivals.
    fn keep(&mut self, bonus: usize, size: usize, outcome: Outcome, step: impl FnOnce(Outcome) -> Step) {
        if let Some(batch) = &mut self.batch {
            return batch.add([bonus, size], outcome, step);
        }
        let merit = self.merit(size, &outcome);
        let is_kept = match self.keep {
            Keep::Best => !outcome.is_empty() && self.beats(merit, Some(&0)),
            Keep::All => self.claim(merit, &outcome),
        };
        if is_kept {
            if self.keep == Keep::Best {
                self.steps.clear();
                self.bonus = bonus;
            }
            self.steps.push((merit, step(outcome)));
        }
    }

    /// Makes the next step the owner of each conclusion for which it is the best so far.
    fn claim(&mut self, merit: Merit, outcome: &Outcome) -> bool {
        let mut is_kept = !outcome.changes_grid() && outcome.learn.iter().any(|fact| !self.has_learned(fact));
        for conclusion in conclusions(outcome) {
            if self.beats(merit, self.owners.get(&conclusion)) {
                self.owners.insert(conclusion, self.steps.len());
                is_kept = true;
            }
        }
        is_kept
    }

    fn has_learned(&self, fact: &Fact) -> bool {
        self.steps.iter().any(|(_, step)| step.outcome.learn.contains(fact))
    }

    pub(crate) fn into_batch(self) -> Option<Batch> {
        self.batch
    }

    /// The steps kept, simplest first.
    pub fn into_steps(self) -> Vec<Step> {
        let mut is_needed = vec![self.keep == Keep::Best; self.steps.len()];
        self.owners.values().for_each(|&owner| is_needed[owner] = true);
        let needed = self
            .steps
            .into_iter()
            .zip(is_needed)
            .filter(|((_, step), needed)| *needed || !step.outcome.changes_grid());
        let mut steps: Vec<(Merit, Step)> = needed.map(|(step, _)| step).collect();
        steps.sort_by_key(|(merit, _)| *merit);
        let mut stated: Vec<Step> = Vec::with_capacity(steps.len());
        for (_, step) in steps {
            // Together they might ask more of a reader than the limits allow.
            let subject = step.reasoning.subject.as_ref().filter(|_| self.reader.is_none());
            let earlier =
                subject.and_then(|_| stated.iter().position(|one| one.reasoning.subject.as_ref() == subject));
            match earlier {
                Some(index) => {
                    let joined = stated.remove(index).joined(step);
                    stated.insert(index, joined);
                }
                None => stated.push(step),
            }
        }
        stated
    }
}

/// Each placement (true) and elimination (false).
fn conclusions(outcome: &Outcome) -> impl Iterator<Item = (Candidate, bool)> {
    let placements = outcome.place.iter().map(|&candidate| (candidate, true));
    placements.chain(outcome.eliminate.iter().map(|&candidate| (candidate, false)))
}
