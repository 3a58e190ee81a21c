//! The steps that a rating takes at once: all that are as easy as the easiest, or that do not raise the
//! rating. Taking them together keeps the order of cells and digits from choosing the path.

use rustc_hash::FxHashSet;

use crate::{Candidate, Fact, Outcome, Position, Step};

/// Rounds away the error of adding tenths to a weight.
const PRECISION: f64 = 1e6;

/// The conclusions of one rank of rules in one position.
pub(crate) struct Batch {
    /// The rating so far.
    reached: f64,
    /// The weight of the rules at work.
    weight: f64,
    /// The largest bonus that does not raise the rating.
    free: usize,
    /// The largest bonus that is still kept.
    limit: usize,
    /// Each placement (true) and elimination (false).
    conclusions: FxHashSet<(Candidate, bool)>,
    outcome: Outcome,
    /// The smallest of the steps, with its rating and size, if they raise the rating.
    pub harder: Option<(f64, usize, Step)>,
}

impl Batch {
    pub fn new(reached: f64) -> Self {
        Self {
            reached,
            weight: 0.0,
            free: 0,
            limit: usize::MAX,
            conclusions: FxHashSet::default(),
            outcome: Outcome::default(),
            harder: None,
        }
    }

    pub fn turn_to(&mut self, weight: f64) {
        self.weight = weight;
        self.free = ((self.reached - weight) * 10.0 + 1.0 / PRECISION) as usize;
    }

    pub fn is_empty(&self) -> bool {
        self.outcome.is_empty()
    }

    /// What it costs a solver: the cube of the rules' weight in hundreds, and up to as much again the
    /// fewer conclusions there are to find.
    pub fn effort(&self) -> f64 {
        self.weight.powi(3) / 100.0 * (1.0 + (self.conclusions.len().max(1) as f64).sqrt().recip())
    }

    pub fn bonus_limit(&self) -> usize {
        self.limit
    }

    /// Whether this is concluded already, and no easier step could lower the rating.
    pub fn has(&self, conclusion: (Candidate, bool)) -> bool {
        self.limit == self.free && self.conclusions.contains(&conclusion)
    }

    /// Takes an outcome unless an easier one has come. `step` runs only if it may be the one to show.
    pub fn add(&mut self, [bonus, size]: [usize; 2], outcome: Outcome, step: impl FnOnce(Outcome) -> Step) {
        if outcome.is_empty() || bonus > self.limit {
            return;
        }
        if bonus.max(self.free) < self.limit {
            if !self.is_empty() {
                *self = Self { weight: self.weight, free: self.free, ..Self::new(self.reached) };
            }
            self.limit = bonus.max(self.free);
        }
        let Self { conclusions, outcome: all, .. } = self;
        all.place.extend(outcome.place.iter().filter(|&&one| conclusions.insert((one, true))));
        all.eliminate.extend(outcome.eliminate.iter().filter(|&&one| conclusions.insert((one, false))));
        for fact in &outcome.learn {
            if !all.learn.iter().any(|known| says_the_same(known, fact)) {
                all.learn.push(fact.clone());
            }
        }
        let rating = ((self.weight + bonus as f64 / 10.0) * PRECISION).round() / PRECISION;
        if rating > self.reached && self.harder.as_ref().is_none_or(|(_, smallest, _)| size < *smallest) {
            self.harder = Some((rating, size, step(outcome)));
        }
    }

    pub fn apply(&self, position: &mut Position) {
        self.outcome.apply(position);
    }
}

/// Whether two facts differ at most in name.
fn says_the_same(a: &Fact, b: &Fact) -> bool {
    match (a, b) {
        (Fact::House(a), Fact::House(b)) => a.cells == b.cells,
        (Fact::Sum(a), Fact::Sum(b)) => a.cells == b.cells && a.condition == b.condition,
        _ => a == b,
    }
}
