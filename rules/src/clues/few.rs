//! A few clues together. Every solution meets two clues at once, or fills a house while it meets the
//! clues that lie in it. A candidate that cannot go with that, as a few cases show, is false.

use coverset_engine::ConstraintId;

use super::FAMILY;
use super::probing::{Group, Way};
use super::unit::Unit;
use crate::technique::*;

/// Where more clues than this meet, as under a rule for the whole grid, those made of pairs are left to the chains.
const MOST_MEETINGS: usize = 1000;

pub(crate) static TWO: Technique = Technique {
    info: FAMILY.rule("two-clues", "Two Clues", 3.7, "Two clues that meet cannot both go with a candidate."),
    find: |view, findings| two_clues(view, findings, Way::Flat),
    describe: no_notation,
};

pub(crate) static TWO_BY_CASES: Technique = Technique {
    info: FAMILY.rule(
        "two-clues",
        "Two Clues",
        6.55,
        "With a candidate, every way to go on with two clues fails.",
    ),
    find: |view, findings| two_clues(view, findings, Way::Cases),
    describe: no_notation,
};

pub(crate) static IN_HOUSE: Technique = Technique {
    info: FAMILY.rule(
        "house-clues",
        "Clues in a House",
        6.6,
        "With a candidate, a house cannot be filled around the clues that lie in it.",
    ),
    find: |view, findings| house_clues(view, findings, &Unit::beside_clues(view.position)),
    describe: no_notation,
};

/// Without clues, the rules for cages say the most of this, and are far quicker.
pub(crate) static CAGES_IN_HOUSE: Technique = Technique {
    info: FAMILY.rule(
        "house-clues",
        "Cages in a House",
        7.1,
        "With a candidate, a house cannot be filled around the cages that lie in it.",
    ),
    find: |view, findings| match view.position.layout().clues() {
        [] => house_clues(view, findings, &Unit::of_cages(view.position).collect_vec()),
        _ => Ok(()),
    },
    describe: no_notation,
};

fn two_clues(view: &View, findings: &mut Findings, way: Way) -> Search {
    let (position, layout) = (view.position, view.position.layout());
    let units = Unit::beside_clues(position);
    // Two clues meet if they share a cell, or a house holds three of their cells, or two of two.
    let meet = |(a, b): &(&Unit, &Unit)| {
        let houses = a.open.iter().flat_map(|&cell| layout.houses_of(cell)).map(|&id| layout.house(id));
        let mut counts = houses.map(|house| [a, b].map(|unit| unit.count_in(house)));
        a.open.iter().any(|cell| b.open.contains(cell))
            || counts.any(|[own, other]| other > 0 && own + other >= 3.min(a.open.len() + b.open.len()))
    };
    let mut pairs = Vec::new();
    for (place, unit) in units.iter().enumerate() {
        view.interrupt.check()?;
        pairs.extend(units[place + 1..].iter().map(|other| (unit, other)).filter(meet));
    }
    if pairs.len() > MOST_MEETINGS {
        let is_pair = |&id: &ConstraintId| position.constraint(id).is_pair();
        pairs.retain(|(a, b)| !a.constraints.iter().chain(&b.constraints).all(is_pair));
    }
    pairs.sort_by_key(|(a, b)| a.open.len() + b.open.len());
    Group::offer_each(
        view,
        findings,
        pairs.into_iter().map(|(a, b)| Group::new(position, &[a, b], None, way)),
    )
}

fn house_clues(view: &View, findings: &mut Findings, units: &[Unit]) -> Search {
    let position = view.position;
    if units.is_empty() {
        return Ok(());
    }
    // First with the clues that lie mostly in a house, then with all that reach into it.
    for share in [2, usize::MAX] {
        let groups = position.layout().full_houses().filter_map(|(id, house)| {
            let lies_in = |unit: &&Unit| unit.count_in(house).saturating_mul(share) >= unit.open.len();
            let inside = units.iter().filter(lies_in).collect_vec();
            (!inside.is_empty()).then(|| Group::new(position, &inside, Some(id), Way::Cases))
        });
        Group::offer_each(view, findings, groups)?;
        if !findings.is_empty() && !findings.is_exhaustive() {
            break;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    fn dots(first: &str, second: &str) -> Case {
        let dot = |cells| format!("{{ kind = 'black-dot', cells = '{cells}' }}");
        Case::new("kropki").with(&format!("clues = [{}, {}]", dot(first), dot(second))).after("whole-clue")
    }

    #[test]
    fn two_black_dots_in_a_row_hold_2_and_4() {
        dots("r2c1 r2c2", "r2c2 r2c3").removes("two-clues", "-24 r13c123,r2c456789");
    }

    #[test]
    fn dots_that_do_not_meet_say_nothing_together() {
        dots("r2c1 r2c2", "r5c5 r5c6").finds_nothing("two-clues");
        Case::example("classic").finds_nothing("two-clues,house-clues");
    }

    #[test]
    fn three_black_dots_in_a_row_leave_it_5_7_and_9() {
        let dots =
            ["r1c12", "r1c34", "r1c56"].map(|cells| format!("{{ kind = 'black-dot', cells = '{cells}' }}"));
        let case = Case::new("kropki").with(&format!("clues = [{}]", dots.join(", ")));
        case.after("whole-clue").removes("house-clues", "-36 r1c789");
    }
}
