//! The rules `counts` and `runs` of a kind.

use coverset_engine::{Candidate, Cell};
use itertools::Itertools;

use super::instance::{Frame, Instance};
use crate::compile::builder::Unnamed;
use crate::document::{CountRule, KIND_VARIABLES, RUN_VARIABLES, RunRule};
use crate::expression::Expression;
use crate::fault::{At, Result};

/// An expression of a kind, with the places of the cells that are its `a` and `b`.
#[derive(Clone, Copy)]
struct Test<'a> {
    expression: &'a Expression,
    places: [usize; 2],
    /// Its rule's place, and its key there.
    at: &'a At,
    key: &'static str,
}

impl Test<'_> {
    fn variables(&self, frame: &mut Frame) -> Vec<Cell> {
        frame.go_between(self.places);
        frame.needs(self.expression)
    }

    fn value(&self, frame: &mut Frame, known: &[Candidate]) -> Result<i64> {
        frame.go_between(self.places);
        frame.read(known);
        frame.value(self.expression, self.at.key(self.key))
    }
}

enum Counting<'a> {
    Total(Test<'a>),
    /// The next cell, which begins a ray or not.
    Cell(bool),
    Sight(Test<'a>),
    /// The cell is counted only if the test comes out so.
    Unless(Test<'a>, bool),
    Count,
    End,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Tally {
    left: i64,
    is_blocked: bool,
    is_counted: bool,
}

enum Running<'a> {
    /// The run before ends if the first test holds, or with none at the end. It must then meet the second.
    Close(Option<Test<'a>>, Test<'a>),
    /// A run that begins here counts if the test holds.
    Open(Option<Test<'a>>),
    Add(Cell),
    End,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Runs {
    /// The number of runs that have counted and ended, if that matters.
    ended: i64,
    /// Whether the run at hand counts, if one has begun.
    counts: Option<bool>,
    total: i64,
    /// The total of the run before, if there is one and it matters.
    previous: Option<i64>,
}

impl Runs {
    /// The values of [`RUN_VARIABLES`].
    fn totals(self) -> [i64; 2] {
        [self.total, self.previous.unwrap_or(self.total)]
    }
}

impl Instance<'_> {
    pub fn count(&self, rule: &CountRule, at: At) -> Result<Option<Unnamed>> {
        let (mut frame, span) = (self.frame(), &self.span);
        let own = frame.value_or(rule.at.as_ref(), span.origin as i64 + 1, at.key("at"))?;
        let own = usize::try_from(own - 1).ok().filter(|&own| own < span.cells.len());
        let own = own.ok_or_else(|| {
            self.at.fault("bad-clue", "the place of the digit that tells its count is not on it")
        })?;
        let test = |expression, places, key| Test { expression, places, at: &at, key };
        let mut stages = vec![Counting::Total(test(&rule.total, [own; 2], "total"))];
        for place in 0..span.cells.len() {
            let begins_ray = span.breaks.contains(&place);
            stages.push(Counting::Cell(begins_ray));
            let before = if begins_ray { Some(0) } else { place.checked_sub(1) };
            stages.extend(
                rule.sight
                    .as_ref()
                    .zip(before)
                    .map(|(sight, before)| Counting::Sight(test(sight, [before, place], "while"))),
            );
            stages.extend(
                rule.filter
                    .as_ref()
                    .map(|filter| Counting::Unless(test(filter, [own, place], "where"), false)),
            );
            let earlier = rule.alike.iter().cartesian_product(0..place);
            stages.extend(
                earlier
                    .map(|(alike, earlier)| Counting::Unless(test(alike, [earlier, place], "alike"), true)),
            );
            stages.push(Counting::Count);
        }
        stages.push(Counting::End);
        let variables = |stage: &Counting| match stage {
            Counting::Total(test) | Counting::Sight(test) | Counting::Unless(test, _) => {
                test.variables(&mut frame)
            }
            _ => Vec::new(),
        };
        let variables = stages.iter().map(variables).collect_vec();
        let run = |stage: usize, mut tally: Tally, known: &[Candidate]| {
            match &stages[stage] {
                Counting::Total(test) => tally.left = test.value(&mut frame, known)?,
                Counting::Cell(begins_ray) => tally.is_blocked &= !begins_ray,
                Counting::Sight(test) => {
                    tally.is_blocked = tally.is_blocked || test.value(&mut frame, known)? == 0
                }
                Counting::Unless(test, holds) => {
                    tally.is_counted = tally.is_counted && (test.value(&mut frame, known)? != 0) != *holds
                }
                Counting::Count => {
                    (tally.left, tally.is_counted) =
                        (tally.left - i64::from(tally.is_counted && !tally.is_blocked), true)
                }
                Counting::End => return Ok((tally.left == 0).then_some(Tally::default())),
            }
            Ok((0..=span.cells.len() as i64).contains(&tally.left).then_some(tally))
        };
        self.constraint_builder().staged(
            span.cells[0],
            &variables,
            Tally { is_counted: true, ..Tally::default() },
            run,
        )
    }

    pub fn runs(&self, rule: &RunRule, at: At) -> Result<Option<Unnamed>> {
        let (mut frame, cells, glossary) = (self.frame(), &self.span.cells, self.glossary());
        RUN_VARIABLES.into_iter().for_each(|name| frame.add_state(name));
        let lists = self.lists();
        let Ok(length) = lists
            .iter()
            .map(|(_, list)| list.len() as i64)
            .all_equal_value()
            .map(Some)
            .or_else(|differing| differing.map_or(Ok(None), Err))
        else {
            return Err(self
                .at
                .fault("bad-clue", "its lists must be equally long, with an entry for each run"));
        };
        let test = |expression, places, key| Test { expression, places, at: &at, key };
        let mut stages = Vec::new();
        for (place, &cell) in cells.iter().enumerate() {
            stages.push(Running::Open(rule.filter.as_ref().map(|filter| test(filter, [place; 2], "where"))));
            stages.push(Running::Add(cell));
            let split = (place + 1 < cells.len() && !self.span.breaks.contains(&(place + 1)))
                .then(|| test(&rule.split, [place, place + 1], "split"));
            stages.push(Running::Close(split, test(&rule.rule, [place; 2], "rule")));
        }
        stages.push(Running::End);
        let variables = |stage: &Running| match stage {
            Running::Close(split, rule) => {
                split.iter().chain([rule]).flat_map(|test| test.variables(&mut frame)).collect()
            }
            Running::Open(filter) => filter.iter().flat_map(|test| test.variables(&mut frame)).collect(),
            Running::Add(cell) => glossary.variables(glossary.worth_at(*cell)),
            Running::End => Vec::new(),
        };
        let variables = stages.iter().map(variables).collect_vec();
        let mentions = |place| [&rule.rule].into_iter().chain(&rule.at_most).any(|one| one.mentions(place));
        let has_previous = mentions(self.values().len() + 1);
        let has_number =
            length.is_some() || KIND_VARIABLES.iter().position(|&name| name == "k").is_some_and(mentions);
        let run = |stage: usize, mut runs: Runs, known: &[Candidate]| {
            frame.set("k", runs.ended + 1);
            frame.set_states(&runs.totals());
            lists.iter().for_each(|(index, list)| {
                frame.set_parameter(*index, list.get(runs.ended as usize).copied().unwrap_or(0))
            });
            let passes = match &stages[stage] {
                Running::Open(filter) if runs.counts.is_none() => {
                    runs.counts = Some(filter.map_or(Ok(1), |test| test.value(&mut frame, known))? != 0);
                    runs.counts == Some(false) || length.is_none_or(|length| runs.ended < length)
                }
                Running::Add(cell) if runs.counts == Some(true) => {
                    runs.total += glossary.value(glossary.worth_at(*cell), known).unwrap_or_default();
                    frame.set_states(&runs.totals());
                    runs.total <= frame.value_or(rule.at_most.as_ref(), i64::MAX, at.key("at_most"))?
                }
                Running::Close(split, rule)
                    if split.map_or(Ok(1), |test| test.value(&mut frame, known))? != 0 =>
                {
                    let passes = runs.counts != Some(true) || rule.value(&mut frame, known)? != 0;
                    if runs.counts == Some(true) {
                        runs.ended += i64::from(has_number);
                        runs.previous = has_previous.then_some(runs.total);
                    }
                    (runs.counts, runs.total) = (None, 0);
                    passes
                }
                Running::End => length.is_none_or(|length| runs.ended == length),
                _ => true,
            };
            Ok(passes.then_some(runs))
        };
        self.constraint_builder().staged(cells[0], &variables, Runs::default(), run)
    }
}
