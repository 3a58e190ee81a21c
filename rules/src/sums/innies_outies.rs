//! Innies and outies, the "rule of 45". A full house adds up to the total of all digits. Subtract the
//! cages inside some houses, and the cells left in (innies) have a known sum. Subtract every cage that
//! touches them, and so have the cells that stick out (outies). Subtract some, and innies less outies
//! have a known difference.
//!
//! The result is a derived cage. Its cells may repeat a digit unless they see each other.

use coverset_engine::model::Condition;

use super::balance::{Equation, MOST_CELLS, equations};
use super::{FAMILY, derived_sum, offer_derived, total_in};
use crate::technique::*;

pub(crate) static LONE_INNIE: Technique = Technique {
    info: FAMILY.rule("innies", "Innie", 1.9, "A few houses less the cages inside them leave one cell."),
    find: |view, findings| find::<1>(view, findings, Side::In),
    describe: |step, position| describe(step, position, Side::In),
};

pub(crate) static LONE_OUTIE: Technique = Technique {
    info: FAMILY.rule("outies", "Outie", 1.9, "The cages that cover a few houses stick out by one cell."),
    find: |view, findings| find::<1>(view, findings, Side::Out),
    describe: |step, position| describe(step, position, Side::Out),
};

pub(crate) static INNIES: Technique = Technique {
    info: FAMILY.rule(
        "innies",
        "Innies",
        2.8,
        "Full houses less the cages inside them leave a few cells with a known sum.",
    ),
    find: |view, findings| find::<MOST_CELLS>(view, findings, Side::In),
    describe: |step, position| describe(step, position, Side::In),
};

pub(crate) static OUTIES: Technique = Technique {
    info: FAMILY.rule(
        "outies",
        "Outies",
        2.8,
        "The cages that cover full houses stick out by a few cells with a known sum.",
    ),
    find: |view, findings| find::<MOST_CELLS>(view, findings, Side::Out),
    describe: |step, position| describe(step, position, Side::Out),
};

pub(crate) static MIXED: Technique = Technique {
    info: FAMILY.rule(
        "innies-outies",
        "Innies and Outies",
        3.5,
        "The cells left in full houses and those that stick out differ by a known amount.",
    ),
    find: |view, findings| find::<MOST_CELLS>(view, findings, Side::Both),
    describe: |step, position| describe(step, position, Side::Both),
};

/// Where the cells of an equation lie.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    In,
    Out,
    Both,
}

impl Side {
    fn of(equation: &Equation) -> Self {
        match &equation.sum.condition {
            Condition::Sum(sum) if sum.weights.iter().any(|&weight| weight < 0) => Self::Both,
            _ if equation.houses[0].1 < 0 => Self::Out,
            _ => Self::In,
        }
    }
}

fn find<const CELLS: usize>(view: &View, findings: &mut Findings, side: Side) -> Search {
    let position = view.position;
    for equation in equations::<CELLS>(view)?.iter().filter(|equation| Side::of(equation) == side) {
        view.interrupt.check()?;
        let Equation { houses, cages, sum } = equation;
        let size = sum.cells.len() * position.layout().house_count() + houses.len();
        offer_derived(position, findings, size, sum, || {
            Reasoning::new(equation.proof())
                .roles("house", houses.iter().map(|&(house, _)| Item::House(house)))
                .roles("cage", cages.iter().map(|&(cage, _)| Item::Constraint(cage)))
        });
    }
    Ok(())
}

/// `"45" on b1: 1 innie r3c3 = 45 - (15+14+11) = 5`.
fn describe(step: &Step, position: &Position, side: Side) -> Text {
    let (board, (cells, sum)) = (position.board(), derived_sum(step));
    let (houses, cages) = the(step.reasoning.proof.parts().filter_map(|part| match part {
        Proof::Combination { houses, sums } => Some((houses, sums)),
        _ => None,
    }));
    let house_total = board.total(board.digits());
    let of_houses = house_total * houses.iter().map(|(_, sign)| sign).sum::<i64>();
    let of_cages = cages.iter().flat_map(|&(id, multiple)| {
        let total = total_in(position, id).unwrap_or(0);
        std::iter::repeat_n((multiple > 0, total), multiple.unsigned_abs() as usize)
    });
    let terms = (of_houses != 0)
        .then_some((of_houses > 0, of_houses.abs()))
        .into_iter()
        .chain(of_cages)
        .collect_vec();
    let group = |is_added| {
        let totals = terms.iter().filter(|term| term.0 == is_added).map(|term| term.1).collect_vec();
        let text = totals.iter().join("+");
        (totals.iter().sum::<i64>(), if totals.len() > 1 { format!("({text})") } else { text })
    };
    let ((added, plus), (subtracted, minus)) = (group(true), group(false));
    let mut arithmetic = if plus.is_empty() { "0".to_owned() } else { plus };
    if !minus.is_empty() {
        arithmetic += &format!(" - {minus}");
    }
    let placed = sum.total - (added - subtracted);
    if placed != 0 {
        arithmetic += &format!(" {} {} placed", if placed < 0 { '-' } else { '+' }, placed.abs());
    }
    let noun = match side {
        Side::In => notation::counted(cells.len(), "innie"),
        Side::Out => notation::counted(cells.len(), "outie"),
        Side::Both => "innies less outies".to_owned(),
    };
    let left = if sum.is_plain() { Text::cells(cells.iter().copied()) } else { notation::terms(cells, sum) };
    let sides = houses.chunk_by(|a, b| a.1 == b.1);
    let region = sides.map(|side| side.iter().map(|&(house, _)| house).joined("+")).joined(" against ");
    text!("\"{}\" on {}: {} {} = {} = {}", house_total, region, noun, left, arithmetic, sum.total)
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    fn killer(cages: &[(&str, i32)]) -> Case {
        let cages: Vec<_> =
            cages.iter().map(|(cells, sum)| format!("{{ cells = '{cells}', sum = {sum} }}")).collect();
        Case::new("killer").with(&format!("cages = [{}]", cages.join(", ")))
    }

    const BOX: [(&str, i32); 4] = [("r1c123", 15), ("r2c123", 14), ("r3c12", 11), ("r3c34", 12)];

    #[test]
    fn one_innie_and_one_outie_of_a_box() {
        let puzzle = killer(&BOX);
        assert_eq!(puzzle.texts("innies")[0], r#""45" on b1: 1 innie r3c3 = 45 - (15+14+11) = 5 => r3c3=5"#);
        assert_eq!(
            puzzle.texts("outies")[0],
            r#""45" on b1: 1 outie r3c4 = (15+14+11+12) - 45 = 7 => r3c4=7"#
        );
    }

    #[test]
    fn a_cage_under_worth_counts_once_its_layer_is_known() {
        let open = killer(&[("r1c1234", 25), ("r1c5678", 21)])
            .with("layers.twice = { values = [0, 1], worth = 'a * (1 + twice)' }");
        open.with("givens = 'r1c2345678.twice=0'").finds_nothing("innies");
        let known = open.with("givens = 'r1c1=5 r1c1.twice=1 r1c2345678.twice=0'");
        assert_eq!(known.texts("innies")[0], r#""45" on r1: 1 innie r1c9 = 45 - (20+21) = 4 => r1c9=4"#);
    }

    #[test]
    fn the_sum_of_two_innies_persists_as_a_cage() {
        let puzzle = killer(&[("r1c1234", 20), ("r1c567", 21)]);
        assert_eq!(
            puzzle.texts("innies"),
            [r#""45" on r1: 2 innies r1c89 = 45 - (20+21) = 4 => -2456789 r1c89"#]
        );
        assert!(
            puzzle
                .solve("innies,cage-locked-digit")
                .iter()
                .any(|text| text.starts_with("h4(2) r1c89 = {13}"))
        );
    }

    #[test]
    fn filled_cells_are_subtracted() {
        let puzzle = killer(&[("r1c1234", 20), ("r1c567", 21)]).givens("r1c8=1");
        assert_eq!(
            puzzle.texts("innies"),
            [r#""45" on r1: 1 innie r1c9 = 45 - (20+21) - 1 placed = 3 => r1c9=3"#]
        );
    }

    #[test]
    fn outies_that_do_not_see_each_other_may_repeat() {
        let cages = "cages = [{ cells = 'r1c1234 r4c1', sum = 21, distinct = false }, { cells = 'r1c56789 r5c9', sum = 26 }]";
        assert_eq!(Case::new("killer").with(cages).concludes("outies"), "r4c1=1, r5c9=1");
    }

    #[test]
    fn a_diagonal_has_innies_too() {
        let cages = "cages = [{ cells = 'r1c1 r2c2 r3c3 r4c4', sum = 20 }, { cells = 'r6c6 r7c7 r8c8 r9c9', sum = 22 }]";
        assert_eq!(Case::new("diagonal").with(cages).concludes("innies"), "r5c5=3");
        Case::new("classic").with(cages).finds_nothing("innies");
    }

    #[test]
    fn a_lone_innie_comes_before_the_combinations() {
        assert!(killer(&BOX).solve("cages,sums")[0].contains("1 innie r3c3"));
    }

    #[test]
    fn an_innie_and_an_outie_differ_by_a_known_amount() {
        let puzzle = |total| {
            killer(&[("r1c123", 15), ("r2c12", 9), ("r3c12 r4c1", total), ("r23c3 r23c4", 20)])
                .givens("r2c3=7")
        };
        puzzle(20).shows(
            "innies-outies",
            r#""45" on b1: innies less outies r3c3 - r4c1 = 45 - (15+9+20) - 7 placed = -6 => -123456 r4c1, -45689 r3c3"#,
        );
    }

    #[test]
    fn a_region_set_against_a_line_needs_no_total() {
        let cage = "size = 4\nregions = 'AAAB ABBB CCDD CCDD'\ncages = [{ cells = 'r1c4 r2c4', sum = 5 }]";
        let puzzle = Case::new("jigsaw").with(cage).givens("r2c1=1");
        assert!(
            puzzle.texts("innies,outies").iter().any(|text| text.starts_with(r#""10" on r1 against b1"#))
        );
    }

    #[test]
    fn an_uncaged_cell_spoils_the_outies() {
        killer(&[BOX[0], BOX[1], ("r3c1", 2), BOX[3]]).finds_nothing("outies");
    }
}
