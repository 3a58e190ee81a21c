//! XY-Wing and W-Wing: chains of three strong links with a two-candidate cell at each end. Both ends
//! offer the same digit and one of them holds it, so a candidate that sees both is false.
//!
//! In an XY-Wing the middle link is a third such cell. In a W-Wing it is the two places, in some house,
//! of the other digit of two like cells.

use coverset_engine::graph::{GraphTier, Inference, LinkGraph, NodeId};

use super::FAMILY;
use crate::chains::chain::Chain;
use crate::chains::eureka::describe_chain;
use crate::chains::search::{cell_to_cell, one_digit};
use crate::chains::short::each_short_chain;
use crate::technique::*;

pub(crate) static XY_WING: Technique = Technique {
    info: FAMILY.rule("xy-wing", "XY-Wing", 4.2, "A cell {xy} sees cells {xz} and {yz}, one of which is z."),
    find: |view, findings| find(view, findings, true),
    describe: describe_chain,
};

pub(crate) static W_WING: Technique = Technique {
    info: FAMILY.rule(
        "w-wing",
        "W-Wing",
        4.4,
        "Two cells {xz} see the ends of a strong link on x, so one of them is z.",
    ),
    find: |view, findings| find(view, findings, false),
    describe: describe_chain,
};

fn find(view: &View, findings: &mut Findings, has_pivot: bool) -> Search {
    let scope = |graph: &LinkGraph, from: NodeId, to: NodeId, inference: Inference| match inference {
        Inference::Weak => one_digit(graph, from, to, inference),
        _ => !has_pivot || cell_to_cell(graph, from, to, inference),
    };
    each_short_chain(view, GraphTier::Plain, &[true, has_pivot, true].map(Some), scope, |chain: Chain| {
        let [first, last] = chain.ends().map(|end| chain.graph.candidate(end).digit);
        if first == last {
            chain.offer_open(findings);
        }
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn an_xy_wing() {
        let puzzle = Case::new("classic").marks("r1c1:12 r1c5:13 r5c1:23");
        assert_eq!(puzzle.texts("xy-wing"), ["(3=1)r1c5 - (1=2)r1c1 - (2=3)r5c1 => -3 r5c5"]);
        Case::new("classic").marks("r1c1:12 r1c5:13 r5c1:24").finds_nothing("xy-wing");
    }

    #[test]
    fn an_xy_wing_with_a_pincer_on_a_diagonal() {
        let puzzle = |variant| Case::new(variant).marks("r1c1:12 r1c6:13 r4c4:23");
        puzzle("diagonal").removes("xy-wing", "-3 r4c6,r23c4");
        puzzle("classic").finds_nothing("xy-wing");
    }

    #[test]
    fn a_w_wing() {
        let puzzle = |places| Case::new("classic").marks("r1c1:12 r5c5:12").only("1r9", places);
        assert_eq!(puzzle("r9c15").texts("w-wing"), ["(2=1)r1c1 - r9c1 = r9c5 - (1=2)r5c5 => -2 r1c5,r5c1"]);
        puzzle("r9c159").finds_nothing("w-wing");
    }

    #[test]
    fn a_w_wing_linked_by_a_diagonal() {
        Case::new("diagonal")
            .marks("r1c5:12 r6c9:12")
            .only("1d1", "r1c1 r9c9")
            .removes("w-wing", "-2 r1c9,r6c5");
    }
}
