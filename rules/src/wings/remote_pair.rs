//! Remote pair. Along a chain of cells with the same two candidates, each seeing the next, the two
//! digits alternate. Cells an odd number of moves apart hold both between them, like a naked pair.

use coverset_engine::graph::{Grounds, Inference, LinkGraph, NodeId};

use super::FAMILY;
use crate::chains::search::{ChainSearch, cell_to_cell};
use crate::narrowing::seeing_all;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "remote-pair",
        "Remote Pair",
        3.9,
        "The ends of a chain of cells with the same two candidates hold both.",
    ),
    find,
    describe,
};

fn find(view: &View, findings: &mut Findings) -> Search {
    let position = view.position;
    let pairs =
        position.open_cells().map(|cell| position.candidates(cell)).filter(|digits| digits.len() == 2);
    // Two such cells are a naked pair, which a solve has found by now.
    let fewest = if findings.wants_all() { 2 } else { 4 };
    if pairs.sorted_unstable().dedup_with_count().all(|(count, _)| count < fewest) {
        return Ok(());
    }
    let scope = |graph: &LinkGraph, from: NodeId, to: NodeId, inference: Inference| {
        let (a, b) = (graph.candidate(from), graph.candidate(to));
        position.candidates(a.cell) == position.candidates(b.cell)
            && cell_to_cell(graph, from, to, inference)
            && (inference != Inference::Weak
                || (a.digit == b.digit && position.layout().sees(a.cell, b.cell)))
    };
    ChainSearch::plain(view, scope)?.each_elimination(findings, |chain, findings| {
        let cells = chain.links.iter().map(|link| chain.graph.candidate(link.ends[0]).cell).collect_vec();
        let (ends, digits) = ([cells[0], cells[cells.len() - 1]], position.candidates(cells[0]));
        if cells.len() % 2 == 0 && digits.len() == 2 {
            let victims = digits.iter().flat_map(|digit| seeing_all(position, &ends, digit));
            findings.offer(cells.len(), Outcome::eliminating(victims), |_| {
                chain.with_roles(
                    Reasoning::new(Proof::by_truths(cells.into_iter().map(Set::Cell))),
                    &Grounds::default(),
                )
            });
        }
    })
}

fn describe(step: &Step, position: &Position) -> Text {
    let board = position.board();
    let cells = step.candidates("chain").map(|node| node[0].cell).dedup().collect_vec();
    text!(
        "{{{}}} alternate along {}",
        board.values_of(cells[0]).names(position.candidates(cells[0])),
        cells.iter().joined(" - ")
    )
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn four_cells() {
        let puzzle = Case::new("classic").marks("r1c15:12 r25c6:12");
        puzzle.shows("remote-pair", "{12} alternate along r1c1 - r1c5 - r2c6 - r5c6 => -12 r1c6,r5c1");
    }

    #[test]
    fn a_diagonal_carries_the_chain() {
        let puzzle = |variant| Case::new(variant).marks("r18c1:12 r4c48:12");
        puzzle("diagonal").removes("remote-pair", "-12 r8c8");
        assert!(puzzle("classic").texts("remote-pair").iter().all(|text| text.matches(" - ").count() == 1));
    }

    #[test]
    fn three_cells_say_nothing_of_their_ends() {
        let texts = Case::new("classic").marks("r1c15:12 r5c5:12").texts("remote-pair");
        assert!(texts.len() == 2 && texts.iter().all(|text| text.matches(" - ").count() == 1), "{texts:?}");
    }
}
