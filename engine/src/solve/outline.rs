//! A path as a setter would outline it: moves, stages, the hardest step and the effort.

use std::ops::Range;

use itertools::Itertools;

use super::{Path, Profile};
use crate::{Position, Proof, Step};

/// A step that costs more than this is more than a basic pattern.
const BASIC: f64 = 3.45;
/// Beyond this many stages, the easiest are counted with those before them.
const MOST_STAGES: usize = 7;

/// The shape of a path.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// What each step costs its reader.
    pub costs: Vec<f64>,
    /// A move is one idea, with the marks that lead up to it and the marks and singles that follow from it.
    pub moves: Vec<Range<usize>>,
    /// The first is the break-in.
    pub stages: Vec<Stage>,
}

/// Steps up to the point where digits have come and more than a basic pattern is needed again.
#[derive(Clone, Debug)]
pub struct Stage {
    /// Its steps.
    pub steps: Range<usize>,
    /// The hardest of them. If all are basic, the first that is more than routine.
    pub key: usize,
}

impl Outline {
    /// The outline of steps that `profile` has found.
    pub fn new(path: &Path, profile: &Profile) -> Self {
        let judged = path.replay(|step, position| (profile.cost(step, position), is_routine(step, position)));
        let (costs, are_routine): (Vec<f64>, Vec<bool>) = judged.unzip();
        let (count, places) = (costs.len(), |index: usize| {
            path.steps[index].outcome.place.iter().any(|one| path.start.board().is_drawn(one.cell))
        });
        let mut starts = vec![0];
        for index in (1..count).filter(|&index| !are_routine[index]) {
            let since = starts[starts.len() - 1];
            starts.push((since..index).rfind(|&earlier| places(earlier)).map_or(index, |last| last + 1));
        }
        let moves = ranges(&starts, count);
        let is_key = |steps: &&Range<usize>| {
            (*steps)
                .clone()
                .any(|index| costs[index] > BASIC || path.steps[index].reasoning.proof.depth() > 0)
        };
        let mut starts = vec![0];
        for steps in moves.iter().filter(is_key) {
            if (starts[starts.len() - 1]..steps.start).any(places) {
                starts.push(steps.start);
            }
        }
        let mut outline = Self { costs, moves, stages: Vec::new() };
        loop {
            let stage = |steps: Range<usize>| {
                let hardest = outline.hardest_in(steps.clone()).unwrap_or(0);
                let first = steps.clone().find(|&index| !are_routine[index]);
                Stage { key: first.filter(|_| outline.costs[hardest] <= BASIC).unwrap_or(hardest), steps }
            };
            let stages = ranges(&starts, count).into_iter().map(stage).collect_vec();
            let easiest = stages
                .iter()
                .skip(1)
                .position_min_by(|a, b| outline.costs[a.key].total_cmp(&outline.costs[b.key]));
            match easiest.filter(|_| stages.len() > MOST_STAGES) {
                Some(place) => _ = starts.remove(place + 1),
                None => break outline.stages = stages,
            }
        }
        outline
    }

    /// The first of the steps that are hardest to read.
    pub fn hardest(&self) -> Option<usize> {
        self.hardest_in(0..self.costs.len())
    }

    fn hardest_in(&self, steps: Range<usize>) -> Option<usize> {
        steps.rev().max_by(|&a, &b| self.costs[a].total_cmp(&self.costs[b]))
    }

    /// What the whole path costs a solver: the cubes of its steps' costs, in hundreds.
    pub fn effort(&self) -> f64 {
        self.costs.iter().map(|cost| cost.powi(3) / 100.0).sum()
    }
}

fn ranges(starts: &[usize], end: usize) -> Vec<Range<usize>> {
    starts
        .iter()
        .copied()
        .chain([end])
        .tuple_windows()
        .map(|(start, end)| start..end)
        .filter(|range| !range.is_empty())
        .collect()
}

/// Whether it is a single, or marks that follow from one cell or clue with nothing supposed.
fn is_routine(step: &Step, position: &Position) -> bool {
    match step.reasoning.proof.opening() {
        _ if step.is_single() => true,
        ([_, ..], Proof::Evident) | (_, Proof::Cut { .. }) => true,
        (_, Proof::Enumeration(premises)) => {
            premises.truths.iter().all(|truth| position.live(truth).map(|one| one.cell).all_equal())
        }
        (_, Proof::Remove { by, then, .. }) => {
            let is_plain = |part: &Proof| {
                part.depth() == 0
                    && !part.parts().any(|one| matches!(one, Proof::Bound(_) | Proof::Listing { .. }))
            };
            is_plain(by) && is_plain(then)
        }
        _ => false,
    }
}
