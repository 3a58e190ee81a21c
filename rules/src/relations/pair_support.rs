//! Pair support. A cell holds one of its candidates, so a cell that is paired with it can only hold
//! a digit that the pair's table allows beside one of them.

use std::sync::Arc;

use coverset_engine::ConstraintId;
use coverset_engine::model::Condition;

use super::FAMILY;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "pair-support",
        "No Partner",
        2.1,
        "A candidate has no partner left in a cell that it is paired with.",
    ),
    find,
    describe: no_notation,
};

fn find(view: &View, findings: &mut Findings) -> Search {
    let position = view.position;
    // One step covers all that one cell does through one rule: (cell, table, pair, victim).
    let mut losses: Vec<(Cell, *const _, ConstraintId, Candidate)> = Vec::new();
    for (id, constraint) in position.constraints() {
        let Condition::Pair(table) = &constraint.condition else { continue };
        for side in 0..2 {
            let (source, target) = (constraint.cells[side], constraint.cells[1 - side]);
            let partners = position.candidates(source).iter().map(|digit| table.partners(side, digit));
            let lost = partners.fold(position.marks(target), |lost, partners| lost - partners);
            losses.extend(lost.iter().map(|digit| (source, Arc::as_ptr(table), id, target.with(digit))));
        }
    }
    losses.sort_by_key(|loss| loss.0);
    for group in losses.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let source = Set::Cell(group[0].0);
        let size = usize::from(position.is_open(group[0].0));
        findings.offer(size, Outcome::eliminating(group.iter().map(|loss| loss.3)), |_| {
            let pairs = group.iter().map(|loss| loss.2).dedup().map(Item::Constraint);
            Reasoning::new(Proof::by_truths([source.clone()]))
                .role("base", Item::Set(source))
                .roles("pair", pairs)
        });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn a_sign_removes_the_extremes() {
        let puzzle =
            Case::new("futoshiki").with("size = 4\npairs = [{ rule = 'a < b', cells = ['r1c1 r1c2'] }]");
        assert_eq!(puzzle.concludes("pair-support"), "-1 r1c2, -4 r1c1");
        assert_eq!(
            puzzle.marks("r1c1:23").texts("pair-support"),
            [
                "r1c1 is 2 or 3, and either way r1c2 is not 1 or 2 (with the sign between r1c1 and r1c2). => -12 r1c2"
            ]
        );
    }

    #[test]
    fn a_digit_clears_its_neighbours_in_one_step() {
        let puzzle = Case::new("non-consecutive").givens("r5c5=5");
        assert_eq!(puzzle.steps("pair-support").len(), 1);
        assert_eq!(puzzle.concludes("pair-support"), "-46 r46c5,r5c46");
    }

    #[test]
    fn one_partner_is_enough() {
        Case::new("non-consecutive").marks("r5c5:59").finds_nothing("pair-support");
        Case::new("classic").givens("r5c5=5").finds_nothing("pair-support");
    }
}
