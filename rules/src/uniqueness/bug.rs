//! The bivalue universal grave: every open cell has two candidates, and every house has each of them
//! twice. A house's open cells then have as many digits as there are cells, so a solution uses each
//! once and so does its opposite. Solutions would come in pairs, and one of the few candidates that
//! stand between the position and a grave is true.

use super::FAMILY;
use super::pattern::{Pattern, Support, consequence};
use super::types::{self, type_names};
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "bug",
        "Bivalue Universal Grave",
        5.6,
        "The open cells must not all come down to two candidates that each house has twice.",
    ),
    find,
    describe,
};

const MOST_GUARDIANS: usize = 8;

fn find(view: &View, findings: &mut Findings) -> Search {
    let position = view.position;
    let surplus = position.open_cells().map(|cell| position.candidates(cell).len().checked_sub(2));
    if position.has_one_solution()
        && surplus.sum::<Option<usize>>().is_some_and(|sum| (1..=MOST_GUARDIANS).contains(&sum))
    {
        let open = position.open_cells().sorted_by_key(|&cell| position.candidates(cell).len()).collect_vec();
        let counts = vec![0; position.declared_layout().house_count() * position.board().size()];
        Grave { position, cells: Vec::new(), counts }.grow(&open, findings);
    }
    Ok(())
}

/// The cells that have their two digits so far.
struct Grave<'a> {
    position: &'a Position,
    cells: Vec<(Cell, DigitSet)>,
    /// Per house and digit, how many of those cells have it.
    counts: Vec<u8>,
}

impl Grave<'_> {
    /// Chooses two digits for each of the `rest` of the open cells.
    fn grow(&mut self, rest: &[Cell], findings: &mut Findings) {
        let Some((&cell, rest)) = rest.split_first() else {
            if !self.counts.contains(&1) {
                offer(Pattern::new(self.position, &self.cells), findings);
            }
            return;
        };
        let (houses, size) = (self.position.declared_layout().houses_of(cell), self.position.board().size());
        for pair in self.position.candidates(cell).iter().array_combinations::<2>() {
            let slots =
                houses.iter().flat_map(|house| pair.map(|digit| house.index() * size + digit.index()));
            if slots.clone().all(|slot| self.counts[slot] < 2) {
                slots.clone().for_each(|slot| self.counts[slot] += 1);
                self.cells.push((cell, DigitSet::from_iter(pair)));
                self.grow(rest, findings);
                self.cells.pop();
                slots.for_each(|slot| self.counts[slot] -= 1);
            }
        }
    }
}

fn offer(pattern: Pattern, findings: &mut Findings) {
    if let [(cell, digits)] = pattern.guardians[..]
        && let Some(digit) = digits.single()
    {
        pattern.offer(findings, "BUG+1", Outcome::placing(cell.with(digit)), Support::default());
    } else {
        let bonus = usize::from(pattern.guardians.len() > 1);
        types::offer(&Pattern { bonus, ..pattern }, &type_names!("BUG"), findings);
    }
}

fn describe(step: &Step, position: &Position) -> Text {
    let cells = position.open_cells().count();
    text!(
        "two candidates in each of the {} open cells would be deadly, {}",
        cells,
        consequence(step, position)
    )
}

#[cfg(test)]
mod tests {
    use crate::uniqueness::puzzles::*;

    const PLUS_ONE: &str = "....3..2...6....1...5..3.346..2.....";

    #[test]
    fn a_lone_guardian_is_placed() {
        assert_eq!(
            first_step(PLUS_ONE, "bug"),
            "two candidates in each of the 13 open cells would be deadly, so (5)r6c6 is true => r6c6=5"
        );
    }

    #[test]
    fn several_guardians_work_as_in_a_rectangle() {
        let subset = first_step("....62...13..35.2.6.....1......6.3..", "bug");
        assert!(subset.ends_with("is true and locks {45} with r5c2 => -4 r2c2, -5 r1c2"), "{subset}");
        let one_digit = first_step("......5...41..6.2..2463....4.3......", "bug");
        assert!(one_digit.ends_with("so one of (2)r1c4,r6c13 is true => -2 r6c4"), "{one_digit}");
    }

    #[test]
    fn every_cage_must_keep_its_total() {
        let solves = |cage| classic(PLUS_ONE).with(&format!("cages = [{cage}]")).is_solved_by("singles,bug");
        assert!(solves("{ cells = 'r6c123456', sum = 21 }"));
        assert!(!solves("{ cells = 'r6c6 r1c5', sum = 8, distinct = false }"));
    }
}
