//! The enumeration leaf: no choice of candidates satisfies the cited truths and constraints.

use rustc_hash::FxHashSet;

use super::world::World;
use super::{Checker, Verdict};
use crate::layout::{Condition, Constraint, Relation, Scan};
use crate::{Digit, DigitSet, Layout, Premises, Set};

impl Checker<'_> {
    /// Tries every way for the premises to hold. `refute_survivor` must refute each that is found.
    pub(super) fn enumerate(
        &self,
        world: World,
        premises: &Premises,
        refute_survivor: impl Fn(&World) -> Verdict,
    ) -> Verdict {
        world.require_truths(&premises.truths)?;
        let constraints = premises.constraints.iter().map(|&id| world.position.constraint(id));
        let cells: Vec<Set> =
            constraints.flat_map(|constraint| &constraint.cells).map(|&cell| Set::Cell(cell)).collect();
        let mut pending = vec![world];
        while let Some(mut world) = pending.pop() {
            self.spend(world.digits.len())?;
            if !self.settle(&mut world, premises)? {
                continue;
            }
            let is_open =
                |set: &&Set| world.live(set).all(|candidate| world.chosen(candidate.cell).is_none());
            let open = premises.truths.iter().chain(&cells).filter(is_open);
            match open.min_by_key(|set| world.live(set).count()) {
                Some(narrowest) => {
                    pending.extend(world.live(narrowest).filter_map(|candidate| world.supposing(candidate)))
                }
                None => refute_survivor(&world)?,
            }
        }
        Ok(())
    }

    /// Draws all that the premises force, one at a time. False means that they cannot hold.
    pub(super) fn settle(&self, world: &mut World, premises: &Premises) -> Verdict<bool> {
        let mut last_seen = vec![Vec::new(); premises.constraints.len()];
        loop {
            self.spend(premises.truths.len() + premises.constraints.len())?;
            let mut changed = false;
            for truth in &premises.truths {
                let live = {
                    let mut live = world.live(truth);
                    (live.next(), live.next())
                };
                match live {
                    (None, _) => return Ok(false),
                    (Some(only), None) if world.chosen(only.cell).is_none() => {
                        world.choose(only);
                        changed = true;
                    }
                    _ => {}
                }
            }
            for (&id, seen) in premises.constraints.iter().zip(&mut last_seen) {
                let constraint = world.position.constraint(id);
                let digits: Vec<DigitSet> =
                    constraint.cells.iter().map(|cell| world.digits[cell.index()]).collect();
                if digits == *seen {
                    continue;
                }
                *seen = match &constraint.condition {
                    Condition::Connected(connection) => self.uncut(connection, &digits)?,
                    Condition::Scan(scan)
                        if constraint.is_sprawling(world.layout().board()) && !self.is_thorough =>
                    {
                        self.on_runs(scan, &digits)?
                    }
                    _ => Filler::new(self, world.layout(), constraint).supported(&digits)?,
                };
                if seen.contains(&DigitSet::EMPTY) {
                    return Ok(false);
                }
                changed |= digits != *seen;
                constraint
                    .cells
                    .iter()
                    .zip(&*seen)
                    .for_each(|(cell, &kept)| world.digits[cell.index()] = kept);
            }
            if !changed {
                return Ok(true);
            }
        }
    }

    /// Per cell, the digits on some run of the machine, whatever the cells exclude of each other.
    fn on_runs(&self, scan: &Scan, digits: &[DigitSet]) -> Verdict<Vec<DigitSet>> {
        let moves = |index: usize, state: usize| {
            digits[index].iter().filter_map(move |digit| Some((digit, scan.next(index, state, digit)?)))
        };
        let mut reached = vec![FxHashSet::from_iter([0])];
        for index in 0..digits.len() {
            self.spend(reached[index].len())?;
            reached.push(
                reached[index].iter().flat_map(|&state| moves(index, state)).map(|one| one.1).collect(),
            );
        }
        let mut kept = vec![DigitSet::EMPTY; digits.len()];
        for index in (0..digits.len()).rev() {
            let later = reached.pop().unwrap_or_default();
            reached[index].retain(|&state| {
                let useful: DigitSet =
                    moves(index, state).filter(|one| later.contains(&one.1)).map(|one| one.0).collect();
                kept[index] |= useful;
                !useful.is_empty()
            });
        }
        Ok(kept)
    }
}

/// Looks for fillings of one constraint that respect the direct exclusions among its cells.
/// The rules have their own routine for this, and the two share nothing.
struct Filler<'a> {
    checker: &'a Checker<'a>,
    layout: &'a Layout,
    constraint: &'a Constraint,
    /// States, with the digits left for the remaining cells, from which no filling goes on.
    dead_ends: FxHashSet<(i64, Vec<DigitSet>)>,
}

impl<'a> Filler<'a> {
    fn new(checker: &'a Checker, layout: &'a Layout, constraint: &'a Constraint) -> Self {
        Self { checker, layout, constraint, dead_ends: FxHashSet::default() }
    }

    /// Per cell, the digits that occur in some filling.
    fn supported(&mut self, digits: &[DigitSet]) -> Verdict<Vec<DigitSet>> {
        let mut supported = vec![DigitSet::EMPTY; digits.len()];
        for index in 0..digits.len() {
            for digit in digits[index].iter() {
                if !supported[index].contains(digit) {
                    let mut with_digit = digits.to_vec();
                    with_digit[index] = DigitSet::of(digit);
                    self.fill(0, with_digit, &mut supported)?;
                }
            }
            if supported[index].is_empty() {
                break;
            }
        }
        Ok(supported)
    }

    /// Whether the last `rest.len()` cells can be filled. If so, that filling is added to `supported`.
    fn fill(&mut self, state: i64, rest: Vec<DigitSet>, supported: &mut [DigitSet]) -> Verdict<bool> {
        let Constraint { cells, condition, .. } = self.constraint;
        let index = cells.len() - rest.len();
        if rest.is_empty() {
            return Ok(condition.accepts(state));
        }
        self.checker.spend(1)?;
        let key = (state, rest);
        if self.is_out_of_reach(index, state, &key.1) || self.dead_ends.contains(&key) {
            return Ok(false);
        }
        for digit in key.1[0].iter() {
            let Some(next) = condition.advance(self.layout.board(), index, state, digit) else { continue };
            let later = cells[index + 1..].iter().zip(&key.1[1..]);
            let left = later
                .map(|(&cell, &digits)| digits - self.layout.excluded_in(cells[index].with(digit), cell));
            if self.fill(next, left.collect(), supported)? {
                supported[index] |= DigitSet::of(digit);
                return Ok(true);
            }
        }
        self.dead_ends.insert(key);
        Ok(false)
    }

    /// Whether a cell has no digit, or the least and the most that a sum can come to miss its total.
    fn is_out_of_reach(&self, index: usize, state: i64, rest: &[DigitSet]) -> bool {
        if rest.contains(&DigitSet::EMPTY) {
            return true;
        }
        let Condition::Sum(sum) = &self.constraint.condition else { return false };
        let (mut least, mut most) = (state, state);
        for (digits, weight) in rest.iter().zip(&sum.weights[index..]) {
            let terms = digits.iter().map(|digit: Digit| weight * self.layout.board().value(digit));
            least += terms.clone().min().unwrap_or(0);
            most += terms.max().unwrap_or(0);
        }
        match sum.relation {
            Relation::Equal => least > sum.total || most < sum.total,
            Relation::AtMost => least > sum.total,
            Relation::Unequal => false,
        }
    }
}
