//! XYZ-Wing. A pivot {xyz} sees cells {xz} and {yz}. If the pivot is x or y, one of the two is z, and
//! otherwise the pivot is. So a candidate that sees all three places of z is false.

use super::FAMILY;
use crate::narrowing::seeing_all;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "xyz-wing",
        "XYZ-Wing",
        4.4,
        "A cell {xyz} sees cells {xz} and {yz}, and one of the three is z.",
    ),
    find: |view, findings| by_width!(view.position.layout(), find(view, findings)),
    describe,
};

fn find<const W: usize>(view: &View, findings: &mut Findings) -> Search {
    let position = view.position;
    let pairs: CellSet<W> = position.open_cells().filter(|&cell| position.marks(cell).len() == 2).collect();
    for pivot in position.open_cells().filter(|&cell| position.candidates(cell).len() == 3) {
        let is_pincer = |&cell: &Cell| (position.marks(cell) - position.marks(pivot)).is_empty();
        for (a, b) in
            (pairs & position.layout().peer_set(pivot)).iter().filter(is_pincer).tuple_combinations()
        {
            let Some(shared) = (position.marks(a) & position.marks(b)).single() else { continue };
            let victims = seeing_all(position, &[pivot, a, b], shared);
            findings.offer(3 * LINK_SIZE, Outcome::eliminating(victims), |_| {
                Reasoning::new(Proof::by_truths([pivot, a, b].map(Set::Cell)))
                    .role("pivot", Item::Cells(vec![pivot]))
                    .roles("pincer", [a, b].map(|cell| Item::Cells(vec![cell])))
            });
        }
    }
    Ok(())
}

fn describe(step: &Step, position: &Position) -> Text {
    let board = position.board();
    let marked = |cells: &Vec<Cell>| {
        text!("({}){}", board.values_of(cells[0]).names(position.marks(cells[0])), cells[0])
    };
    text!("{} sees {}", marked(the(step.cells("pivot"))), step.cells("pincer").map(marked).joined(" and "))
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn the_victims_see_all_three() {
        let puzzle = Case::new("classic").marks("r1c1:123 r1c5:13 r2c2:23");
        assert_eq!(puzzle.texts("xyz-wing"), ["(123)r1c1 sees (13)r1c5 and (23)r2c2 => -3 r1c23"]);
    }

    #[test]
    fn a_diagonal_lets_a_victim_see_the_pivot() {
        let puzzle = |variant| Case::new(variant).marks("r1c1:123 r1c5:13 r5c1:23");
        assert_eq!(puzzle("diagonal").concludes("xyz-wing"), "-3 r5c5");
        puzzle("classic").finds_nothing("xyz-wing");
    }
}
