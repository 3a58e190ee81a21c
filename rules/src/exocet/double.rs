//! Double Exocets. Take two Exocets with disjoint bases of two cells, and four digits between them. If
//! no digit can be in both bases, because its base cells and targets would see each other, then each of
//! the four is in exactly one. It is false wherever it would be false as a true digit of either.

use coverset_engine::Digit;

use super::FAMILY;
use super::arrangements::Cases;
use super::grid::Grid;
use super::pattern::Pattern;
use super::proof::Lock;
use super::search::patterns;
use super::text::describe;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "double-exocet",
        "Double Exocet",
        7.74,
        "Two Exocets share four digits, so that each digit is in one of the bases.",
    ),
    find: |view, findings| by_width!(view.position.layout(), find(view, findings)),
    describe,
};

const DIGITS: usize = 4;

fn find<const W: usize>(view: &View, findings: &mut Findings) -> Search {
    let grid = &Grid::<W>::new(view)?;
    let usable = patterns(view)?
        .iter()
        .filter(|pattern| pattern.is_plain() && pattern.digits.len() <= DIGITS)
        .collect_vec();
    for (place, first) in usable.iter().enumerate() {
        view.interrupt.check()?;
        usable[place + 1..].iter().for_each(|second| offer(grid, first, second, findings));
    }
    Ok(())
}

/// Offers what two locks give together.
pub(super) fn offer<const W: usize>(
    grid: &Grid<W>,
    first: &Pattern<W>,
    second: &Pattern<W>,
    findings: &mut Findings,
) {
    let digits = first.digits | second.digits;
    if digits.len() != DIGITS
        || !(first.is_plain() && second.is_plain())
        || first.base.meets(second.base)
        || (first.digits & second.digits).iter().any(|digit| may_share(grid, first, second, digit))
    {
        return;
    }
    let both = [first, second];
    let cases =
        |digit| both.map(|pattern| (pattern, Cases::if_true(grid, pattern, digit, grid.places(digit))));
    let removed = digits.iter().flat_map(|digit| {
        let possible = cases(digit).map(|(pattern, cases)| cases.possible(grid, pattern));
        (grid.places(digit) - possible[0] - possible[1]).iter().map(move |cell| cell.with(digit))
    });
    findings.offer(first.size() + second.size(), Outcome::eliminating(removed), |outcome| {
        let lock = Lock::new(grid, &both);
        let refute = |&candidate: &Candidate| {
            let against =
                cases(candidate.digit).map(|(one, cases)| cases.truths_against(grid, one, candidate.cell));
            (candidate, lock.with(against.concat()))
        };
        let refutations = outcome.eliminate.iter().map(refute).collect();
        lock.reasoning(refutations, Proof::Evident)
            .role("rule-double", Item::Candidates(outcome.eliminate.clone()))
    });
}

/// Whether `digit` fits a base cell and a target of both, with no two of them in sight of each other.
fn may_share<const W: usize>(grid: &Grid<W>, first: &Pattern<W>, second: &Pattern<W>, digit: Digit) -> bool {
    fn fits<const W: usize>(grid: &Grid<W>, groups: &[CellSet<W>], places: CellSet<W>) -> bool {
        let Some((&group, rest)) = groups.split_first() else { return true };
        (group & places).iter().any(|cell| fits(grid, rest, places - grid.peers(cell)))
    }
    fits(grid, &[first.base, second.base, first.targets, second.targets], grid.places(digit))
}
