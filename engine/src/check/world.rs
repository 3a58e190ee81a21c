//! A position under suppositions.

use std::rc::Rc;

use itertools::Itertools;

use super::{Rejection, Verdict, require};
use crate::model::Sight;
use crate::{
    Candidate, Cell, ConstraintId, Digit, DigitSet, Fact, HouseId, Hypothesis, Layout, Position, Set,
};

/// The solutions of a position that agree with what a proof has supposed so far.
#[derive(Clone)]
pub(super) struct World<'a> {
    /// The layout and the facts.
    pub position: &'a Position,
    /// Per cell, the digits that it may hold.
    pub digits: Vec<DigitSet>,
    /// Per cell, whether it is filled or supposed, and so has at most one digit left.
    chosen: Vec<bool>,
    /// The pairs that have been cited, unless all may be used.
    pairs: Option<Rc<[ConstraintId]>>,
    /// The houses beside rows, columns and boxes that may be used, unless all may.
    houses: Option<&'a [HouseId]>,
    /// If sentences are checked: each candidate that has been supposed or shown true or false, in order.
    pub trail: Option<Vec<(Candidate, bool)>>,
}

fn sight<'a>(
    layout: &'a Layout,
    houses: Option<&'a [HouseId]>,
    pairs: Option<&'a [ConstraintId]>,
) -> Sight<'a> {
    match (houses, pairs) {
        (Some(houses), Some(pairs)) => Sight::naming(layout, houses, pairs),
        (None, Some(pairs)) => Sight::through(layout, pairs),
        (_, None) => layout.into(),
    }
}

impl<'a> World<'a> {
    pub fn new(position: &'a Position) -> Self {
        let chosen = position.board().variables().map(|cell| !position.is_open(cell)).collect();
        let digits = position.all_candidates().to_vec();
        Self { position, digits, chosen, pairs: Some(Rc::default()), houses: None, trail: None }
    }

    pub fn through_all_pairs(position: &'a Position) -> Self {
        Self { pairs: None, ..Self::new(position) }
    }

    /// What its trail leaves for a reader who minds only rows, columns and boxes, and these houses and pairs.
    pub fn naming<'b>(&'b self, houses: &'b [HouseId], pairs: &[ConstraintId]) -> World<'b> {
        let mut world =
            World { houses: Some(houses), pairs: Some(pairs.into()), ..World::new(self.position) };
        for &(candidate, is_true) in self.trail.iter().flatten() {
            if is_true { world.choose(candidate) } else { world.strike(candidate) }
        }
        world
    }

    /// The pairs that have been cited.
    pub fn pairs(&self) -> &[ConstraintId] {
        self.pairs.as_deref().unwrap_or_default()
    }

    /// The same with more pairs cited.
    pub fn through(&self, more: &[ConstraintId]) -> Self {
        Self { pairs: self.pairs.as_deref().map(|pairs| [pairs, more].concat().into()), ..self.clone() }
    }

    /// The direct exclusions that may be used.
    pub fn sight(&self) -> Sight<'_> {
        sight(self.layout(), self.houses, self.pairs.as_deref())
    }

    /// The same through no pairs but these.
    pub fn sight_through<'b>(&'b self, pairs: &'b [ConstraintId]) -> Sight<'b> {
        sight(self.layout(), self.houses, Some(pairs))
    }

    /// The same suppositions on a position that has learned more.
    pub fn with_facts_of<'b>(&'b self, position: &'b Position) -> World<'b> {
        World { position, ..self.clone() }
    }

    pub fn layout(&self) -> &'a Layout {
        self.position.layout()
    }

    pub fn has(&self, candidate: Candidate) -> bool {
        self.digits[candidate.cell.index()].contains(candidate.digit)
    }

    /// The digit that `cell` is known or supposed to hold.
    pub fn chosen(&self, cell: Cell) -> Option<Digit> {
        self.digits[cell.index()].first().filter(|_| self.chosen[cell.index()])
    }

    /// The members of `set` that may still be true.
    pub fn live<'s>(&'s self, set: &'s Set) -> impl Iterator<Item = Candidate> + 's {
        set.members(self.layout()).filter(|&candidate| self.has(candidate))
    }

    /// Makes a live candidate true, and strikes what it directly excludes.
    pub fn choose(&mut self, candidate: Candidate) {
        self.chosen[candidate.cell.index()] = true;
        sight(self.layout(), self.houses, self.pairs.as_deref()).strike(candidate, &mut self.digits);
        self.trail.iter_mut().for_each(|trail| trail.push((candidate, true)));
    }

    /// Makes a candidate false.
    pub fn strike(&mut self, candidate: Candidate) {
        self.digits[candidate.cell.index()] -= DigitSet::of(candidate.digit);
        self.trail.iter_mut().for_each(|trail| trail.push((candidate, false)));
    }

    /// The world in which `hypothesis` holds, unless it is already known not to.
    pub fn under(&self, hypothesis: &Hypothesis) -> Option<Self> {
        let mut world = self.without(hypothesis.fails.iter().copied());
        for &candidate in &hypothesis.holds {
            world.has(candidate).then(|| world.choose(candidate))?;
        }
        Some(world)
    }

    /// The world in which `candidate` is true, unless it is already known to be false.
    pub fn supposing(&self, candidate: Candidate) -> Option<Self> {
        self.has(candidate).then(|| {
            let mut world = self.clone();
            world.choose(candidate);
            world
        })
    }

    /// The world in which all of `candidates` are false.
    pub fn without(&self, candidates: impl IntoIterator<Item = Candidate>) -> Self {
        let mut world = self.clone();
        candidates.into_iter().for_each(|candidate| world.strike(candidate));
        world
    }

    /// Each set must be a cell, a digit in a full house, or proved to be a truth.
    pub fn require_truths<'s>(&self, sets: impl IntoIterator<Item = &'s Set>) -> Verdict {
        let is_truth = |set: &Set| match set {
            Set::Cell(_) => true,
            Set::House(house, _) if self.layout().is_full(*house) => true,
            _ => self.position.facts().iter().any(|fact| matches!(fact, Fact::Truth(known) if known == set)),
        };
        require(sets.into_iter().all(is_truth), Rejection::NotATruth)
    }

    /// Each set must be a cell, a digit in a house, proved to be a link, or made of direct exclusions.
    pub fn require_links(&self, sets: &[Set]) -> Verdict {
        let is_link = |set: &Set| match set {
            Set::Cell(_) | Set::House(..) => true,
            Set::Listed(_) => {
                self.position.facts().iter().any(|fact| matches!(fact, Fact::Link(known) if known == set))
                    || self
                        .live(set)
                        .collect_vec()
                        .iter()
                        .tuple_combinations()
                        .all(|(&a, &b)| self.sight().excluded_in(a, b.cell).contains(b.digit))
            }
        };
        require(sets.iter().all(is_link), Rejection::NotALink)
    }
}
