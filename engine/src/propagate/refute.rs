//! Refuting what has been supposed as a reader would: draw what follows, and only when that stalls go through
//! the options of the narrowest truth.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::trail::Cause;
use super::{Marks, Narrower, Needs, Premise, Propagation, Reasons, Strength};
use crate::{
    Candidate, ConstraintId, DigitSet, Inference, Layout, Outcome, Position, Premises, Proof, fillings,
};

/// Of the splits that refute one supposition, no more than this are worked out.
const MOST_SPLITS_TRIED: usize = 3;

/// Why a supposition was not refuted.
#[derive(Debug)]
pub enum Escape {
    /// The premises can all hold. Every digit left here, in any cell, goes with that way.
    Survives(Vec<DigitSet>),
    /// It would take more cases than were allowed.
    TooManyCases,
}

impl Propagation<'_> {
    /// Shows that the premises cannot hold with what has been supposed, in splits with at most `most_cases` ends.
    pub fn refute(&mut self, most_cases: usize) -> Result<Proof, Escape> {
        // Most suppositions survive, and explaining their clashes would be wasted. Backjumping may yet save cases.
        self.try_out(&mut if most_cases > 1 { most_cases + most_cases / 2 } else { most_cases })?;
        self.refute_or(None, most_cases)
    }

    /// The same search with nothing explained.
    fn try_out(&mut self, cases_left: &mut usize) -> Result<(), Escape> {
        if self.propagate().is_some() {
            *cases_left = cases_left.checked_sub(1).ok_or(Escape::TooManyCases)?;
            return Ok(());
        }
        let (truth, here) =
            (self.narrowest().ok_or_else(|| Escape::Survives(self.digits.clone()))?, self.length());
        for option in self.options(truth).collect_vec() {
            self.suppose(option).try_out(cases_left)?;
            self.rewind(here);
        }
        Ok(())
    }

    /// The open truth with the fewest candidates.
    fn narrowest(&self) -> Option<usize> {
        (0..self.counts().len())
            .filter(|&truth| self.is_open(truth))
            .min_by_key(|&truth| self.counts()[truth])
    }

    /// The same, where `leaf` refutes each way in which the premises do hold.
    pub(super) fn refute_or(&mut self, leaf: Option<&Proof>, mut most_cases: usize) -> Result<Proof, Escape> {
        let (proof, _) = self.explore(0, leaf, &mut most_cases)?;
        Ok(self.tidied(proof))
    }

    /// Shows the same with no split, in at most so many `rounds` of a glance.
    pub fn follow(&mut self, rounds: usize) -> Option<Proof> {
        let broken = self.propagate_for(rounds)?;
        let (clash, mut needs) = self.clash(broken, Reasons::Fewest);
        let inferences = self.inferences(&mut needs, 0, Reasons::Fewest);
        Some(self.tidied(clash.following(inferences)))
    }

    /// Shows the same with one split, on a truth that the suppositions have cut down to the `most_options` or fewer.
    /// Each such split that succeeds gives a proof.
    pub fn split_once(&mut self, most_options: usize) -> Vec<Proof> {
        if self.propagate().is_some() {
            return Vec::new();
        }
        let is_cut = |&truth: &usize| {
            let left = usize::from(self.counts()[truth]);
            self.is_open(truth) && left <= most_options && left < self.members(truth).count()
        };
        let (truths, here) = ((0..self.counts().len()).filter(is_cut).collect_vec(), self.length());
        // A candidate that has once led to no clash never will.
        let (mut proofs, mut harmless) = (Vec::new(), FxHashSet::default());
        for truth in truths {
            let options = self.options(truth).collect_vec();
            if options.iter().any(|option| harmless.contains(option)) {
                continue;
            }
            let fails = |&option: &Candidate| {
                let fails = self.suppose(option).propagate().is_some();
                harmless.extend(self.chosen().filter(|_| !fails));
                self.rewind(here);
                fails
            };
            if options.iter().all(fails) {
                let Ok((split, mut needs)) = self.split(truth, None, &mut options.len()) else { break };
                let inferences = self.inferences(&mut needs, 0, Reasons::Fewest);
                proofs.push(self.tidied(split.following(inferences)));
                if proofs.len() == MOST_SPLITS_TRIED {
                    break;
                }
            }
        }
        proofs
    }

    /// The inferences by which candidates that `matter` have been found true or false.
    pub fn inferences_about(&mut self, matters: impl Fn(Candidate, bool) -> bool) -> Vec<Inference> {
        let mut needs =
            self.trail.iter().positions(|entry| matters(entry.candidate, entry.is_true)).collect();
        let inferences = self.inferences(&mut needs, 0, Reasons::Fewest);
        tidy(self.position.layout(), &mut self.supposed(), inferences)
    }

    fn explore(
        &mut self,
        start: usize,
        leaf: Option<&Proof>,
        cases_left: &mut usize,
    ) -> Result<(Proof, Needs), Escape> {
        let broken = self.propagate();
        let (end, mut needs) = match broken.is_none().then(|| self.narrowest()).flatten() {
            Some(truth) => self.split(truth, leaf, cases_left)?,
            None if broken.is_none() && leaf.is_none() => return Err(Escape::Survives(self.digits.clone())),
            None => {
                *cases_left = cases_left.checked_sub(1).ok_or(Escape::TooManyCases)?;
                let survivor = || self.trail.iter().positions(|entry| entry.is_true).collect();
                match broken {
                    Some(premise) => self.clash(premise, Reasons::Fewest),
                    None => (leaf.cloned().unwrap_or(Proof::Evident), survivor()),
                }
            }
        };
        let mut inferences = self.inferences(&mut needs, start, Reasons::Fewest);
        let Proof::Infer { inferences: later, then } = end else {
            return Ok((end.following(inferences), needs));
        };
        inferences.extend(later);
        Ok((then.following(inferences), needs))
    }

    fn split(
        &mut self,
        truth: usize,
        leaf: Option<&Proof>,
        cases_left: &mut usize,
    ) -> Result<(Proof, Needs), Escape> {
        let (here, mut needs, mut cases) =
            (self.length(), self.needs_of(Premise::Truth(truth as u32)), Vec::new());
        let allowed = *cases_left;
        for option in self.options(truth).collect_vec() {
            let before = *cases_left;
            let (proof, more) = self.suppose(option).explore(here, leaf, cases_left)?;
            self.rewind(here);
            // Backjumping: a case that does without its own supposition is all that is needed.
            if !more.contains(here) {
                *cases_left += allowed - before;
                return Ok((proof, more.ones().take_while(|&time| time < here).collect()));
            }
            needs.extend(more.ones().take_while(|&time| time < here));
            cases.push((option, proof));
        }
        Ok((
            Proof::Split { first: Premises::default(), truth: self.premises.truths[truth].clone(), cases },
            needs,
        ))
    }

    /// The marks with only the suppositions written in.
    fn supposed(&self) -> Marks {
        let mut marks = Marks::new(self.position);
        for entry in self.trail.iter().filter(|entry| entry.cause == Cause::Supposed) {
            match entry.is_true {
                true => marks.choose(self.position.layout(), entry.candidate),
                false => marks.strike(entry.candidate),
            }
        }
        marks
    }

    fn tidied(&self, proof: Proof) -> Proof {
        tidied(self.position.layout(), self.supposed(), proof)
    }
}

/// All that some constraints cut from their cells with nothing supposed, and its proof. `None` if that is nothing,
/// or if they cannot be met.
pub fn narrowing<'a>(
    position: &'a Position,
    constraints: &[ConstraintId],
) -> Option<(Outcome, impl FnOnce(&Outcome) -> Proof + use<'a>)> {
    let narrows = |&id: &ConstraintId| {
        let (constraint, mut narrower) =
            (position.constraint(id), Narrower::new(position, id, Strength::Glance));
        let mut kept = fillings::digits_of(position, constraint);
        narrower.narrow(position, constraint, &mut kept);
        constraint.cells.iter().zip(kept).any(|(&cell, kept)| kept != position.candidates(cell))
    };
    if !constraints.iter().any(narrows) {
        return None;
    }
    let premises = Premises { truths: Vec::new(), constraints: constraints.to_vec() };
    let mut propagation = Propagation::with_cells(position, &premises, Strength::Glance);
    if propagation.propagate().is_some() {
        return None;
    }
    let cells =
        constraints.iter().flat_map(|&id| &position.constraint(id).cells).copied().unique().collect_vec();
    let kept = cells.iter().map(|&cell| propagation.digits(cell)).collect_vec();
    let prove = move |outcome: &Outcome| {
        let is_concluded =
            |one, is_true| if is_true { &outcome.place } else { &outcome.eliminate }.contains(&one);
        Proof::Evident.following(propagation.inferences_about(is_concluded))
    };
    Some((Outcome::narrowing(position, &cells, &kept), prove)).filter(|found| !found.0.is_empty())
}

/// A refutation that starts from `marks`, without the inferences and cases that earlier ones have made idle.
pub fn tidied(layout: &Layout, mut marks: Marks, proof: Proof) -> Proof {
    match proof {
        Proof::Infer { inferences, then } => {
            let inferences = tidy(layout, &mut marks, inferences);
            tidied(layout, marks, *then).following(inferences)
        }
        Proof::Split { first, truth, cases } => {
            let case =
                |(option, proof)| Some((option, tidied(layout, marks.supposing(layout, option)?, proof)));
            Proof::Split { first, truth, cases: cases.into_iter().filter_map(case).collect() }
        }
        Proof::Assume { candidate, refutation, then } => {
            marks.strike(candidate);
            tidied(layout, marks, *then).after(vec![(candidate, *refutation)])
        }
        Proof::Remove { candidates, by, then } => {
            candidates.iter().for_each(|&candidate| marks.strike(candidate));
            tidied(layout, marks, *then).without(candidates, *by)
        }
        leaf => leaf,
    }
}

/// Draws the inferences that still change something. One through a pair removes all that has no partner.
fn tidy(layout: &Layout, marks: &mut Marks, mut inferences: Vec<Inference>) -> Vec<Inference> {
    inferences.retain_mut(|inference| {
        let is_idle = match inference {
            Inference::Single { candidate, .. } => marks.is_chosen(candidate.cell) && marks.has(*candidate),
            Inference::Narrowing { constraint, removed, .. } => {
                let cell = removed[0].cell;
                removed.retain(|&candidate| marks.has(candidate));
                if let Some((other, table, side)) = layout.pair_end(*constraint, cell)
                    && removed.iter().map(|one| one.cell).dedup().eq([cell])
                {
                    let is_alone =
                        |&digit: &_| (table.partners(side, digit) & marks.digits(other)).is_empty();
                    *removed =
                        marks.digits(cell).iter().filter(is_alone).map(|digit| cell.with(digit)).collect();
                }
                removed.is_empty()
            }
        };
        if !is_idle {
            marks.draw(layout, inference);
        }
        !is_idle
    });
    inferences
}
