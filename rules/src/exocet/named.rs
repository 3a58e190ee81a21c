//! The named Exocets: the same lock, told apart by the size of the base, the wildcard and the cross-lines.

use super::FAMILY;
use super::eliminations::Deduction;
use super::grid::Grid;
use super::pattern::{Counts, Form, Pattern};
use super::search::patterns;
use super::text::{self, describe};
use crate::technique::*;

/// The locks that a rule takes.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// Two base cells and two slots.
    Plain,
    /// Two base cells, one slot and a wildcard.
    Single,
    /// One base cell.
    SingleBase,
}

const fn rule(info: RuleInfo<'static>, find: fn(&View, &mut Findings) -> Search) -> Technique {
    Technique { info, find, describe }
}

pub(crate) static JUNIOR: Technique = rule(
    FAMILY.rule(
        "junior-exocet",
        text::JUNIOR,
        7.72,
        "The digits of two cells in a mini-line must recur in targets in the other boxes of the band.",
    ),
    |view, findings| find(view, findings, &[Shape::Plain, Shape::Single], Form::Junior),
);

pub(crate) static SENIOR: Technique = rule(
    FAMILY.rule(
        "senior-exocet",
        text::SENIOR,
        7.73,
        "An Exocet with its targets anywhere on three parallel lines.",
    ),
    |view, findings| find(view, findings, &[Shape::Plain], Form::Senior),
);

pub(crate) static SINGLE: Technique = rule(
    FAMILY.rule(
        "single-exocet",
        "Single Exocet",
        7.75,
        "All digits of two cells but one need the same target, so that one is in the base.",
    ),
    |view, findings| find(view, findings, &[Shape::Single], Form::Mutant),
);

pub(crate) static SINGLE_BASE: Technique = rule(
    FAMILY.rule(
        "single-base-exocet",
        "Single-Base Exocet",
        7.75,
        "Whichever digit a cell holds must recur in one target.",
    ),
    |view, findings| find(view, findings, &[Shape::SingleBase], Form::Mutant),
);

pub(crate) static MUTANT: Technique = rule(
    FAMILY.rule("mutant-exocet", "Mutant Exocet", 7.76, "An Exocet whose cross-lines are any three houses."),
    |view, findings| find(view, findings, &[Shape::Plain], Form::Mutant),
);

pub(crate) static GENERAL: Technique = rule(
    FAMILY.rule(
        "general-exocet",
        "General Exocet",
        7.77,
        "An Exocet in which templates show that each base digit needs a target.",
    ),
    |view, findings| find(view, findings, &[Shape::Plain, Shape::Single, Shape::SingleBase], Form::General),
);

fn shape<const W: usize>(pattern: &Pattern<W>) -> Shape {
    match pattern.base.len() {
        1 => Shape::SingleBase,
        _ if pattern.wildcards().is_empty() => Shape::Plain,
        _ => Shape::Single,
    }
}

/// The plainest rule that takes a lock, and the name of its form.
pub(super) fn classify<const W: usize>(
    grid: &Grid<W>,
    pattern: &Pattern<W>,
) -> (&'static Technique, &'static str) {
    let rule = match (shape(pattern), pattern.counts(grid).form) {
        (_, Form::General) => &GENERAL,
        (Shape::SingleBase, _) => &SINGLE_BASE,
        (_, Form::Junior) => &JUNIOR,
        (Shape::Single, _) => &SINGLE,
        (_, Form::Senior) => &SENIOR,
        (_, Form::Franken) => return (&MUTANT, "Franken Exocet"),
        (_, Form::Mutant) => &MUTANT,
    };
    (rule, rule.info.name)
}

/// The locks that lead to something, and to what. This spares most searches for cross-lines.
struct Productive(Vec<(usize, Outcome)>);

fn find(view: &View, findings: &mut Findings, shapes: &[Shape], loosest: Form) -> Search {
    by_width!(view.position.layout(), find_in(view, findings, shapes, loosest))
}

fn find_in<const W: usize>(view: &View, findings: &mut Findings, shapes: &[Shape], loosest: Form) -> Search {
    let (grid, patterns) = (Grid::<W>::new(view)?, patterns(view)?);
    let Productive(productive) = view.derived(|| {
        let mut productive = Vec::new();
        for (index, pattern) in patterns.iter().enumerate() {
            view.interrupt.check()?;
            let outcome = Deduction::new(&grid, pattern, &[]).outcome();
            productive.extend(outcome.changes_grid().then_some((index, outcome)));
        }
        Ok(Productive(productive))
    })?;
    for (pattern, outcome) in productive.iter().map(|(index, outcome)| (&patterns[*index], outcome)) {
        view.interrupt.check()?;
        if shapes.contains(&shape(pattern))
            && findings.wants(pattern.size(), outcome)
            && (loosest > Form::Senior || Counts::parallel(&grid, pattern).is_some())
            && pattern.counts(&grid).form <= loosest
        {
            let deduction = Deduction::new(&grid, pattern, &pattern.counts(&grid).each);
            findings.offer(pattern.size(), deduction.outcome(), |_| {
                // Templates are a search, and would hide the counts that show the other targets.
                let is_counted = pattern.counts(&grid).form < Form::General;
                let subject = is_counted.then(|| ("Exocet", pattern.base.iter().collect()));
                Reasoning { subject, ..deduction.reasoning().named(classify(&grid, pattern).1) }
            });
        }
    }
    Ok(())
}
