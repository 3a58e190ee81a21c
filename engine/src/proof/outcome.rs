//! What a step concludes, and the ways in which a conclusion could be wrong.

use itertools::Itertools;

use crate::{Candidate, Cell, DigitSet, Fact, Position, Set};

/// The conclusions of a step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// Candidates that are true.
    pub place: Vec<Candidate>,
    /// Candidates that are false.
    pub eliminate: Vec<Candidate>,
    /// Facts for later steps.
    pub learn: Vec<Fact>,
}

impl Outcome {
    /// One placement.
    pub fn placing(candidate: Candidate) -> Self {
        Self { place: vec![candidate], ..Self::default() }
    }

    /// These eliminations, put in order.
    pub fn eliminating(candidates: impl IntoIterator<Item = Candidate>) -> Self {
        let mut eliminate: Vec<Candidate> = candidates.into_iter().collect();
        eliminate.sort_unstable();
        eliminate.dedup();
        Self { eliminate, ..Self::default() }
    }

    /// Cuts each open cell down to `kept`, placing a digit that is left alone. If some cell would keep
    /// nothing the puzzle has no solution, which is not a rule's to report, and nothing is concluded.
    pub fn narrowing(position: &Position, cells: &[Cell], kept: &[DigitSet]) -> Self {
        let mut outcome = Self::default();
        if kept.contains(&DigitSet::EMPTY) {
            return outcome;
        }
        for (&cell, &kept) in cells.iter().zip(kept).sorted_unstable() {
            let lost = position.marks(cell) - kept;
            match kept.single() {
                Some(digit) if !lost.is_empty() => outcome.place.push(cell.with(digit)),
                _ => outcome.eliminate.extend(lost.iter().map(|digit| cell.with(digit))),
            }
        }
        outcome
    }

    /// The same with one more fact.
    pub fn learning(mut self, fact: Fact) -> Self {
        self.learn.push(fact);
        self
    }

    /// Whether a digit is placed or a candidate removed.
    pub fn changes_grid(&self) -> bool {
        !self.place.is_empty() || !self.eliminate.is_empty()
    }

    /// Whether nothing is concluded.
    pub fn is_empty(&self) -> bool {
        !self.changes_grid() && self.learn.is_empty()
    }

    /// What its proof must show.
    pub fn claims(&self) -> Vec<Claim<'_>> {
        let placements = self.place.iter().map(|&candidate| Claim::True(candidate));
        let eliminations = self.eliminate.iter().map(|&candidate| Claim::False(candidate));
        placements.chain(eliminations).chain(self.learn.iter().map(Claim::Fact)).collect()
    }

    /// Carries the conclusions out. A variable of two words is filled once it loses one, and new digits lift fog.
    pub fn apply(&self, position: &mut Position) {
        self.learn.iter().for_each(|fact| position.learn(fact.clone()));
        self.eliminate.iter().for_each(|&candidate| position.eliminate(candidate));
        self.place.iter().for_each(|&candidate| position.place(candidate));
        for &Candidate { cell, .. } in &self.eliminate {
            if position.board().is_switch(cell) {
                position.marks(cell).single().into_iter().for_each(|digit| position.place(cell.with(digit)));
            }
        }
        follow_paths(position);
        position.lift_fog();
    }
}

/// What goes without saying: two cells that a path joins are on it, and a cell that is off it is joined to none.
fn follow_paths(position: &mut Position) {
    let (board, mut implied) = (position.board(), Vec::new());
    for (edges, layer) in
        board.all_edges().iter().filter_map(|edges| Some((edges, board.layer(&edges.name)?)))
    {
        let with_value =
            |cell: Cell, value| Some(layer.at(cell).with(board.digit_in(layer.at(cell), value)?));
        let holds = |one: Candidate| position.digit(one.cell) == Some(one.digit);
        for (edge, ends) in edges.variables() {
            if holds(edge.with(edges.joined)) {
                implied.extend(ends.into_iter().filter_map(|end| with_value(end, 1)));
            } else if ends.into_iter().filter_map(|end| with_value(end, 0)).any(holds) {
                implied.push(edge.with(edges.parted));
            }
        }
    }
    implied.retain(|&one| position.is_open(one.cell) && position.has(one));
    implied.into_iter().for_each(|one| position.place(one));
}

/// Something that a part of a proof must show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim<'a> {
    /// The candidate is true.
    True(Candidate),
    /// It is false.
    False(Candidate),
    /// The fact holds.
    Fact(&'a Fact),
    /// What has been supposed cannot be.
    Absurd,
}

/// One way in which a claim could be wrong. It is supposed, to be refuted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hypothesis {
    /// Candidates that are supposed true.
    pub holds: Vec<Candidate>,
    /// Candidates that are supposed false.
    pub fails: Vec<Candidate>,
}

impl Hypothesis {
    /// That `candidate` is true.
    pub fn that(candidate: Candidate) -> Self {
        Self { holds: vec![candidate], fails: Vec::new() }
    }

    /// That all of `candidates` are false.
    pub fn none_of(candidates: impl IntoIterator<Item = Candidate>) -> Self {
        Self { holds: Vec::new(), fails: candidates.into_iter().collect() }
    }
}

impl Claim<'_> {
    /// All the ways in which it could be wrong. Sums and houses have none, since they are proved by adding up.
    pub fn denials(self, position: &Position) -> Vec<Hypothesis> {
        let exists = |one: &Candidate| position.board().domain(one.cell).contains(one.digit);
        let members = |set: &Set| set.members(position.layout()).filter(exists).collect_vec();
        match self {
            Self::Absurd => vec![Hypothesis::default()],
            Self::True(candidate) => vec![Hypothesis::none_of([candidate])],
            Self::False(candidate) => vec![Hypothesis::that(candidate)],
            Self::Fact(fact) if position.facts().contains(fact) => Vec::new(),
            Self::Fact(Fact::Truth(set)) => vec![Hypothesis::none_of(members(set))],
            Self::Fact(Fact::Link(set)) => (members(set).into_iter().tuple_combinations())
                .map(|(a, b)| Hypothesis { holds: vec![a, b], fails: Vec::new() })
                .collect(),
            Self::Fact(Fact::Sum(_) | Fact::House(_)) => Vec::new(),
        }
    }
}
