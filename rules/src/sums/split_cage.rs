//! Split cage. If the open cells of one sum all lie in another, the rest of that one adds up to the
//! difference of their totals. The rest is a derived cage.

use coverset_engine::ConstraintId;
use coverset_engine::model::{Condition, Constraint, Sum};

use super::{FAMILY, offer_derived, total_of};
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "split-cage",
        "Split Cage",
        2.75,
        "A known sum within a cage leaves the rest of the cage a known sum.",
    ),
    find,
    describe,
};

/// A plain sum without its filled cells.
struct Remainder {
    id: ConstraintId,
    cells: Vec<Cell>,
    total: i64,
}

impl Remainder {
    fn new(position: &Position, id: ConstraintId) -> Option<Self> {
        let constraint = position.constraint(id);
        let filled = constraint.cells.iter().filter_map(|&cell| position.digit(cell));
        let total = total_of(constraint)? - filled.map(|digit| position.board().value(digit)).sum::<i64>();
        let cells = constraint
            .cells
            .iter()
            .copied()
            .filter(|&cell| position.is_open(cell))
            .sorted_unstable()
            .collect_vec();
        (!cells.is_empty()).then_some(Self { id, cells, total })
    }
}

fn find(view: &View, findings: &mut Findings) -> Search {
    let position = view.position;
    let sums = position.constraints().filter_map(|(id, _)| Remainder::new(position, id)).collect_vec();
    for outer in &sums {
        view.interrupt.check()?;
        let is_inside = |inner: &&Remainder| {
            inner.cells.len() < outer.cells.len() && inner.cells.iter().all(|cell| outer.cells.contains(cell))
        };
        for inner in sums.iter().filter(is_inside) {
            let cells = outer.cells.iter().copied().filter(|cell| !inner.cells.contains(cell)).collect_vec();
            let condition = Condition::Sum(Sum::plain(cells.len(), outer.total - inner.total));
            offer_derived(position, findings, cells.len(), &Constraint::unnamed(cells, condition), || {
                Reasoning::new(Proof::Combination {
                    houses: Vec::new(),
                    sums: vec![(outer.id, 1), (inner.id, -1)],
                })
                .role("cage", Item::Constraint(outer.id))
                .role("part", Item::Constraint(inner.id))
            });
        }
    }
    Ok(())
}

/// `20(4) at r1c1 less h4(2) r1c12 leaves r1c34 = 16`.
fn describe(step: &Step, _: &Position) -> Text {
    let [outer, inner] = ["cage", "part"].map(|role| the(step.constraints(role)));
    let (cells, sum) = super::derived_sum(step);
    text!("{} less {} leaves {} = {}", outer, inner, Text::cells(cells.iter().copied()), sum.total)
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn innies_split_the_cage_that_they_lie_in() {
        let cages = "cages = [{ cells = 'r1c1234', sum = 18 }, { cells = 'r1c567', sum = 17 }, { cells = 'r1c89 r2c89', sum = 20 }]";
        let texts = Case::new("killer").with(cages).solve("innies,split-cage");
        assert!(
            texts.contains(&"20(4) at r1c8 less h10(2) r1c89 leaves r2c89 = 10 => -5 r2c89".into()),
            "{texts:#?}"
        );
    }

    #[test]
    fn a_cage_within_a_cage_of_a_latin_square() {
        let cages = "size = 6\ncages = [{ cells = 'r1c123', sum = 11 }, { cells = 'r1c12', sum = 7 }]";
        assert_eq!(Case::new("kenken").with(cages).concludes("split-cage"), "r1c3=4");
    }

    #[test]
    fn cages_that_only_overlap_do_not_split() {
        let cages = "cages = [{ cells = 'r1c123', sum = 11 }, { cells = 'r1c34', sum = 7 }]";
        Case::new("killer").with(cages).finds_nothing("split-cage");
    }
}
