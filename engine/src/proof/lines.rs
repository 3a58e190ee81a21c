//! The lines of a proof: its inferences, splits and leaves. Each names its own premises, and the sentences of a
//! step refer to them by number.

use itertools::Itertools;

use super::{Inference, Outcome, Proof};
use crate::{Cell, ConstraintId, Fact, HouseId, Position, Set};

/// One place at which a proof uses premises.
#[derive(Clone, Copy, Debug)]
pub enum Line<'a> {
    /// An inference.
    Inference(&'a Inference),
    /// A split or a leaf.
    Part(&'a Proof),
}

impl Line<'_> {
    /// What tells it from the other lines of its proof, equal ones too.
    pub fn address(self) -> usize {
        match self {
            Self::Inference(inference) => std::ptr::from_ref(inference).addr(),
            Self::Part(part) => std::ptr::from_ref(part).addr(),
        }
    }

    /// The truths and links that it names.
    pub fn sets(&self) -> Vec<&Set> {
        match self {
            Self::Inference(Inference::Single { truth, .. }) => vec![truth],
            Self::Part(Proof::Split { first, truth, .. }) => first.truths.iter().chain([truth]).collect(),
            Self::Part(Proof::Count { truths, links }) => truths.iter().chain(links).collect(),
            Self::Part(Proof::Listing { truths, .. }) => truths.iter().collect(),
            Self::Part(Proof::Enumeration(premises) | Proof::Swap { premises, .. }) => {
                premises.truths.iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// The houses that it names.
    pub fn houses(&self) -> Vec<HouseId> {
        let added = match self {
            Self::Part(Proof::Combination { houses, .. }) => &houses[..],
            Self::Part(Proof::Bound(bound)) => &bound.houses,
            _ => &[],
        };
        let of_set = |set: &Set| if let Set::House(house, _) = set { Some(*house) } else { None };
        added.iter().map(|one| one.0).chain(self.sets().into_iter().filter_map(of_set)).collect()
    }

    /// The constraints that it names.
    pub fn constraints(&self) -> Vec<ConstraintId> {
        match self {
            Self::Inference(Inference::Narrowing { constraint, pairs, .. }) => {
                [&[*constraint], &pairs[..]].concat()
            }
            Self::Part(
                Proof::Split { first: premises, .. }
                | Proof::Enumeration(premises)
                | Proof::Swap { premises, .. },
            ) => premises.constraints.clone(),
            Self::Part(Proof::Combination { sums, .. }) => sums.iter().map(|one| one.0).collect(),
            Self::Part(Proof::Bound(bound)) => {
                let of_clues = bound.clues.iter().flat_map(|(group, _)| &group.constraints).copied();
                bound.sums.iter().map(|one| one.0).chain(of_clues).collect()
            }
            Self::Part(Proof::Listing { groups, .. }) => {
                groups.iter().flat_map(|group| &group.constraints).copied().collect()
            }
            Self::Part(Proof::Cut { constraint, .. }) => vec![*constraint],
            _ => Vec::new(),
        }
    }

    /// The cells whose candidates it may read. Houses and sums that `position` does not have yet add none.
    pub fn cells(&self, position: &Position) -> Vec<Cell> {
        let layout = position.layout();
        let is_known = |house: &HouseId| house.index() < layout.house_count();
        let sets =
            self.sets().into_iter().filter(|set| !matches!(set, Set::House(house, _) if !is_known(house)));
        let mut cells = sets.flat_map(|set| position.live(set)).map(|one| one.cell).collect_vec();
        let known = self.constraints().into_iter().filter(|&id| id < position.next_constraint_id());
        cells.extend(known.flat_map(|id| &position.constraint(id).cells));
        match self {
            Self::Inference(Inference::Single { candidate, .. }) => cells.push(candidate.cell),
            Self::Part(Proof::Swap { cells: pattern, .. }) => cells.extend(pattern.iter().map(|one| one.0)),
            Self::Part(Proof::Listing { groups, .. }) => {
                cells.extend(groups.iter().flat_map(|one| &one.cells))
            }
            Self::Part(Proof::Bound(bound)) => {
                let houses = self.houses().into_iter().filter(is_known);
                cells.extend(houses.flat_map(|house| &layout.house(house).cells));
                cells.extend(bound.groups.iter().flat_map(|one| &one.0));
                cells.extend(bound.clues.iter().flat_map(|one| &one.0.cells));
            }
            _ => {}
        }
        cells
    }
}

impl Proof {
    /// Its lines in order.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.parts().flat_map(|part| {
            let inferences = if let Self::Infer { inferences, .. } = part { &inferences[..] } else { &[] };
            let only_joins = matches!(
                part,
                Self::Evident
                    | Self::Infer { .. }
                    | Self::Each(_)
                    | Self::Through { .. }
                    | Self::Assume { .. }
                    | Self::Remove { .. }
                    | Self::Lemma { .. }
            );
            inferences.iter().map(Line::Inference).chain((!only_joins).then_some(Line::Part(part)))
        })
    }

    /// How deep its suppositions and cases are nested. A leaf that serves for all conclusions supposes nothing.
    pub fn depth(&self) -> usize {
        match self {
            Self::Infer { then, .. } | Self::Through { then, .. } => then.depth(),
            Self::Lemma { by, then, .. } | Self::Remove { by, then, .. } => by.depth().max(then.depth()),
            Self::Assume { refutation, then, .. } => (1 + refutation.depth()).max(then.depth()),
            Self::Each(cases) => cases.iter().map(|case| 1 + case.1.depth()).max().unwrap_or(0),
            // The two arrangements of a deadly pattern are said as one.
            Self::Split { cases, .. }
                if cases.iter().any(|case| matches!(case.1.opening().1, Self::Swap { .. })) =>
            {
                0
            }
            Self::Split { cases, .. } => cases.iter().map(|case| 1 + case.1.depth()).max().unwrap_or(0),
            _ => 0,
        }
    }

    /// In order, the cells that its lines and suppositions are about, and those of `outcome`.
    pub fn cells(&self, position: &Position, outcome: &Outcome) -> Vec<Cell> {
        let mut cells = self.lines().flat_map(|line| line.cells(position)).collect_vec();
        cells.extend(outcome.place.iter().chain(&outcome.eliminate).map(|one| one.cell));
        let mut facts = outcome.learn.iter().collect_vec();
        for part in self.parts() {
            match part {
                Self::Assume { candidate, .. } => cells.push(candidate.cell),
                Self::Remove { candidates, .. } => cells.extend(candidates.iter().map(|one| one.cell)),
                Self::Lemma { fact, .. } => facts.push(fact),
                _ => {}
            }
        }
        for fact in facts {
            match fact {
                Fact::Truth(Set::House(house, _)) | Fact::Link(Set::House(house, _))
                    if house.index() >= position.layout().house_count() => {}
                Fact::Truth(set) | Fact::Link(set) => cells.extend(position.live(set).map(|one| one.cell)),
                Fact::Sum(sum) => cells.extend(&sum.cells),
                Fact::House(house) => cells.extend(&house.cells),
            }
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Lets `renumber` change the id of each constraint that it cites, pairs apart.
    pub fn renumber(&mut self, renumber: &mut dyn FnMut(&mut ConstraintId)) {
        match self {
            Self::Evident | Self::Count { .. } | Self::Cut { .. } => {}
            Self::Infer { inferences, then } => {
                for inference in inferences {
                    if let Inference::Narrowing { constraint, .. } = inference {
                        renumber(constraint);
                    }
                }
                then.renumber(renumber);
            }
            Self::Each(cases) => cases.iter_mut().for_each(|case| case.1.renumber(renumber)),
            Self::Through { then, .. } => then.renumber(renumber),
            Self::Assume { refutation: first, then, .. }
            | Self::Remove { by: first, then, .. }
            | Self::Lemma { by: first, then, .. } => {
                first.renumber(renumber);
                then.renumber(renumber);
            }
            Self::Split { first, cases, .. } => {
                first.constraints.iter_mut().for_each(&mut *renumber);
                cases.iter_mut().for_each(|case| case.1.renumber(renumber));
            }
            Self::Enumeration(premises) | Self::Swap { premises, .. } => {
                premises.constraints.iter_mut().for_each(renumber);
            }
            Self::Combination { sums, .. } => sums.iter_mut().for_each(|sum| renumber(&mut sum.0)),
            Self::Bound(bound) => {
                let of_clues = bound.clues.iter_mut().flat_map(|clue| &mut clue.0.constraints);
                bound.sums.iter_mut().map(|sum| &mut sum.0).chain(of_clues).for_each(renumber);
            }
            Self::Listing { groups, .. } => {
                groups.iter_mut().flat_map(|group| &mut group.constraints).for_each(renumber);
            }
        }
    }
}
