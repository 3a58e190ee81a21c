//! Sums that follow from groups of cells with equal totals, such as the parts of a line or an arrow and its circle.
//!
//! Equality is transitive, so any two groups of a class are equal. And in the known total of a full house, a
//! group can be replaced by a shorter one of its class. Two houses that hold the same classes then have equal rests.

use std::collections::BTreeMap;

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use crate::model::{Condition, Relation, Sum};
use crate::{Cell, Layout};

/// Longer differences between two houses cost more than they yield.
const LONGEST_DIFFERENCE: usize = 5;

/// A weight for each of some cells.
type Terms = BTreeMap<Cell, i64>;

pub(super) fn derive(layout: &Layout) -> Vec<(Vec<Cell>, Sum)> {
    let equalities = layout.constraints().iter().filter_map(|constraint| match &constraint.condition {
        Condition::Sum(sum) => equal_groups(&constraint.cells, sum),
        _ => None,
    });
    let equalities = equalities.collect_vec();
    let classes = classes(&equalities);
    let mut equations: Vec<(Terms, i64)> = Vec::new();
    for class in &classes {
        let is_new = |other: &&&[Cell]| {
            !equalities.iter().any(|two| two.iter().all(|one| one == class[0] || one == **other))
        };
        equations.extend(
            class[1..].iter().filter(is_new).map(|other| (difference(&ones(class[0]), &ones(other)), 0)),
        );
    }
    let mut shortened = Vec::new();
    for (_, house) in layout.full_houses() {
        let (mut rest, mut terms) = (house.cells.clone(), ones(&house.cells));
        let groups = classes.iter().flat_map(|class| class.iter().map(|&group| (group, class[0])));
        for (group, shortest) in groups.sorted_by_key(|(group, _)| std::cmp::Reverse(group.len())) {
            if group.iter().all(|cell| rest.contains(cell)) {
                rest.retain(|cell| !group.contains(cell));
                terms = difference(&terms, &difference(&ones(group), &ones(shortest)));
            }
        }
        shortened.extend((rest.len() < house.cells.len()).then_some(terms));
    }
    let total = layout.board().total(layout.board().digits());
    let size = layout.board().size();
    equations
        .extend(shortened.iter().filter(|terms| terms.len() + 2 <= size).map(|terms| (terms.clone(), total)));
    let differences = shortened.iter().tuple_combinations().map(|(a, b)| difference(a, b));
    equations.extend(
        differences.filter(|terms| (1..=LONGEST_DIFFERENCE).contains(&terms.len())).map(|terms| (terms, 0)),
    );
    let as_sum = |(terms, total): (Terms, i64)| {
        let (cells, weights) = terms.into_iter().sorted_by_key(|&(_, weight)| weight).unzip();
        (cells, Sum { weights, relation: Relation::Equal, total })
    };
    equations.into_iter().unique().map(as_sum).collect()
}

/// The two sides of a sum that says only that they have equal totals.
fn equal_groups(cells: &[Cell], sum: &Sum) -> Option<[Vec<Cell>; 2]> {
    let side = |weight| {
        cells
            .iter()
            .zip(&sum.weights)
            .filter(|term| *term.1 == weight)
            .map(|term| *term.0)
            .sorted()
            .collect_vec()
    };
    let sides = [1, -1].map(side);
    let is_plain =
        sides.iter().all(|side| !side.is_empty()) && sides[0].len() + sides[1].len() == cells.len();
    (is_plain && sum.relation == Relation::Equal && sum.total == 0).then_some(sides)
}

/// The groups that `equalities` join, each class from its shortest group on.
fn classes(equalities: &[[Vec<Cell>; 2]]) -> Vec<Vec<&[Cell]>> {
    let groups = equalities.iter().flatten().map(Vec::as_slice).sorted().dedup().collect_vec();
    let mut joined = UnionFind::new(groups.len());
    for both in equalities {
        let [a, b] = both.each_ref().map(|group| groups.partition_point(|other| *other < &group[..]));
        joined.union(a, b);
    }
    let labelled =
        joined.into_labeling().into_iter().zip(groups).sorted_by_key(|&(label, group)| (label, group.len()));
    labelled.chunk_by(|one| one.0).into_iter().map(|(_, class)| class.map(|one| one.1).collect()).collect()
}

fn ones(cells: &[Cell]) -> Terms {
    cells.iter().map(|&cell| (cell, 1)).collect()
}

fn difference(a: &Terms, b: &Terms) -> Terms {
    let mut terms = a.clone();
    b.iter().for_each(|(&cell, weight)| *terms.entry(cell).or_default() -= weight);
    terms.retain(|_, weight| *weight != 0);
    terms
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;
    use crate::model::{Constraint, LayoutBuilder};

    /// What follows on three rows of six digits, if in each of the `sums` one group exceeds the other by `total`.
    fn derived(sums: &[[&str; 2]], total: i64) -> Vec<String> {
        let board = Board::rectangle(6, 3, 6).unwrap();
        let mut builder = LayoutBuilder::new(board.clone());
        board.cells().collect_vec().chunks(6).for_each(|row| _ = builder.house("", "", row.to_vec()));
        for groups in sums {
            let [first, second] = groups.map(|group| board.parse_cells(group).unwrap());
            let weights = [vec![1; first.len()], vec![-1; second.len()]].concat();
            let sum = Condition::Sum(Sum { weights, relation: Relation::Equal, total });
            builder.constraint(Constraint::unnamed([first, second].concat(), sum)).unwrap();
        }
        let spelled = |(cells, sum): (Vec<Cell>, Sum)| {
            let terms = cells
                .iter()
                .zip(&sum.weights)
                .map(|(&cell, weight)| format!("{weight:+} {}", board.cell_name(cell)));
            format!("{} = {}", terms.format(" "), sum.total)
        };
        derive(&builder.build()).into_iter().map(spelled).collect()
    }

    #[test]
    fn a_group_in_a_house_gives_way_to_a_shorter_one() {
        assert_eq!(derived(&[["r1c1234", "r2c1"]], 0), ["+1 r1c5 +1 r1c6 +1 r2c1 = 21"]);
    }

    #[test]
    fn houses_with_equal_groups_have_equal_rests() {
        let sums = derived(&[["r1c12345", "r2c1234"], ["r2c1234", "r3c12"]], 0);
        assert!(sums.contains(&"-1 r2c5 -1 r2c6 +1 r1c6 = 0".to_owned()), "{sums:?}");
    }

    #[test]
    fn groups_whose_totals_differ_give_nothing() {
        assert!(derived(&[["r1c1234", "r2c1"]], 5).is_empty());
    }
}
