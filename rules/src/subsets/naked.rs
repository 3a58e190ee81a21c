//! Naked subsets. n cells that see each other hold n different digits. If they have only n candidates
//! between them, each of those is used, and leaves any cell that sees all its places among them.
//! The cells need not share a house: any clique of the link graph will do.

use std::ops::ControlFlow;

use coverset_engine::graph::each_clique;

use super::FAMILY;
use crate::narrowing::{link_through, places_in, seeing_all};
use crate::technique::*;

pub(crate) static PAIR: Technique = Technique {
    info: FAMILY.rule(
        "naked-pair",
        "Naked Pair",
        3.0,
        "Two cells that see each other have two candidates between them.",
    ),
    find: |view, findings| by_width!(view.position.layout(), find(view, findings, 2)),
    describe,
};

pub(crate) static TRIPLE: Technique = Technique {
    info: FAMILY.rule(
        "naked-triple",
        "Naked Triple",
        3.6,
        "Three cells that see each other have three candidates between them.",
    ),
    find: |view, findings| by_width!(view.position.layout(), find(view, findings, 3)),
    describe,
};

pub(crate) static QUAD: Technique = Technique {
    info: FAMILY.rule(
        "naked-quad",
        "Naked Quad",
        5.0,
        "Four cells that see each other have four candidates between them.",
    ),
    find: |view, findings| by_width!(view.position.layout(), find(view, findings, 4)),
    describe,
};

fn find<const W: usize>(view: &View, findings: &mut Findings, size: usize) -> Search {
    let (position, changes) = (view.position, view.changes());
    let narrow_enough: CellSet<W> =
        position.open_cells().filter(|&cell| position.candidates(cell).len() <= size).collect();
    let new = narrow_enough.iter().filter(|&cell| changes.in_cell(cell));
    let near_changes =
        new.fold(CellSet::EMPTY, |near, cell| near.with(cell) | position.layout().peer_set(cell));
    let search = each_clique(position, narrow_enough & near_changes, size, |clique| {
        if clique.cells.len() < size {
            return ControlFlow::Continue(true);
        }
        offer(position, changes, findings, clique.cells, clique.digits);
        view.interrupt.check().map_or_else(ControlFlow::Break, |()| ControlFlow::Continue(false))
    });
    search.break_value().map_or(Ok(()), Err)
}

/// Offers `cells`, which see each other and have `digits` between them, if that is as many.
pub(super) fn offer(
    position: &Position,
    changes: Changes,
    findings: &mut Findings,
    cells: &[Cell],
    digits: DigitSet,
) {
    if digits.len() != cells.len()
        || !cells.iter().any(|&cell| changes.in_cell(cell))
        || !by_width!(position.layout(), has_victims(position, cells, digits))
    {
        return;
    }
    let victims =
        digits.iter().flat_map(|digit| seeing_all(position, &places_in(position, cells, digit), digit));
    let house = position.layout().houses_containing(cells).next();
    findings.offer(2 * cells.len() + usize::from(house.is_none()), Outcome::eliminating(victims), |_| {
        let truths = cells.iter().copied().map(Set::Cell).collect_vec();
        let link = |digit| match house {
            Some(house) => Set::House(house, digit),
            None => link_through(position, &places_in(position, cells, digit), digit),
        };
        Reasoning::counting(truths, digits.iter().map(link).collect())
    });
}

/// Whether the subset removes anything. Most do not, and this test spares them the lists of an offer.
fn has_victims<const W: usize>(position: &Position, cells: &[Cell], digits: DigitSet) -> bool {
    let own: CellSet<W> = cells.iter().copied().collect();
    digits.iter().any(|digit| {
        let has_it = |cell: &Cell| position.marks(*cell).contains(digit);
        let peers = cells.iter().copied().filter(has_it).map(|cell| position.layout().peer_set::<W>(cell));
        peers.reduce(|a, b| a & b).is_some_and(|common| (common - own).iter().any(|cell| has_it(&cell)))
    })
}

pub(super) fn describe(step: &Step, position: &Position) -> Text {
    let (layout, board) = (position.layout(), position.board());
    let candidates = step.sets("base").flat_map(|set| position.live(set)).collect_vec();
    let cells = candidates.iter().map(|candidate| candidate.cell).dedup().collect_vec();
    let digits = board.names_of(candidates);
    let houses = layout.houses_containing(&cells).listed("and");
    let how = if houses.is_empty() { text!(", which see each other") } else { text!(" in {}", houses) };
    text!("{{{}}} fill {}{}", digits, Text::cells(cells), how)
}

#[cfg(test)]
mod tests {
    use petgraph::algo::maximal_cliques;
    use petgraph::graph::UnGraph;

    use super::*;
    use crate::testing::*;

    #[test]
    fn the_cliques_visited_are_the_subsets_of_petgraphs_maximal_ones_in_reading_order() {
        const MOST_DIGITS: usize = 5;
        for variant in ["classic", "jigsaw", "windoku", "anti-knight"] {
            let position = Case::example(variant).setup().position();
            let (layout, open) = (position.layout(), position.open_cells().collect_vec());
            let mut graph = UnGraph::<Cell, ()>::default();
            let nodes = open.iter().map(|&cell| graph.add_node(cell)).collect_vec();
            for (a, b) in nodes.into_iter().tuple_combinations() {
                if layout.sees(graph[a], graph[b]) {
                    graph.add_edge(a, b, ());
                }
            }
            let is_narrow = |cells: &Vec<Cell>| {
                let digits = cells.iter().fold(DigitSet::EMPTY, |all, &cell| all | position.candidates(cell));
                (1..=MOST_DIGITS).contains(&digits.len())
            };
            let subsets = (maximal_cliques(&graph).into_iter())
                .flat_map(|clique| clique.into_iter().map(|node| graph[node]).sorted_unstable().powerset());
            let expected = subsets.filter(is_narrow).sorted_unstable().dedup().collect_vec();
            let mut visited = Vec::new();
            _ = each_clique::<2, ()>(&position, open.into_iter().collect(), MOST_DIGITS, |clique| {
                visited.push(clique.cells.to_vec());
                ControlFlow::Continue(true)
            });
            assert_eq!(visited, expected, "{variant}");
            let has_no_house = |cells: &Vec<Cell>| layout.houses_containing(cells).next().is_none();
            assert_eq!(visited.iter().any(has_no_house), variant != "classic", "{variant}");
        }
    }

    #[test]
    fn a_pair_clears_both_its_houses() {
        let puzzle = Case::new("classic").marks("r1c12:47");
        assert_eq!(puzzle.texts("naked-pair"), ["{47} fill r1c12 in r1 and b1 => -47 r1c3456789,r23c123"]);
    }

    #[test]
    fn a_pair_a_knight_move_apart() {
        let puzzle = Case::new("anti-knight").marks("r3c3:47 r4c5:47");
        assert_eq!(puzzle.concludes("naked-pair"), "-47 r2c5,r3c57,r4c13,r5c34");
    }

    #[test]
    fn a_digit_of_a_triple_leaves_the_cells_that_see_its_places() {
        let puzzle = Case::new("classic").marks("r1c1:12 r1c2:13 r1c9:23");
        assert_eq!(puzzle.concludes("naked-triple"), "-1 r1c345678,r23c123, -23 r1c345678");
    }

    #[test]
    fn a_triple_through_a_column_a_row_and_a_diagonal() {
        let puzzle = Case::new("diagonal").marks("r2c2:145 r8c2:145 r8c8:145");
        assert_eq!(
            puzzle.texts("naked-triple"),
            ["{145} fill r2c2,r8c28, which see each other => -145 r2c8,r5c5"]
        );
    }

    #[test]
    fn a_quad_in_a_row_and_on_a_diagonal() {
        assert_eq!(Case::new("classic").marks("r1c1479:1234").concludes("naked-quad"), "-1234 r1c23568");
        let puzzle = Case::new("diagonal").marks("r1c1:1234 r2c2:1234 r4c4:1234 r9c9:1234");
        assert_eq!(puzzle.concludes("naked-quad"), "-1234 r3c3,r5c5,r6c6,r7c7,r8c8");
    }

    #[test]
    fn cells_that_do_not_all_see_each_other_are_no_subset() {
        Case::new("classic").marks("r3c3:47 r4c5:47").finds_nothing("naked-pair");
        Case::new("classic").marks("r2c2:145 r8c2:145 r8c8:145").finds_nothing("naked-triple");
        Case::new("classic").marks("r1c147:1234 r2c9:1234").finds_nothing("naked-quad");
    }
}
