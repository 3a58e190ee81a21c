//! M-Wing: a chain of three strong links that starts in a cell {xz} and ends on z. If the cell is not z it
//! is x, so a strong link on x puts x in a second cell. That cell then lacks z, and a strong link on z
//! puts z at its other end. A candidate that sees the first cell's z and that end is false.

use coverset_engine::graph::GraphTier;

use super::FAMILY;
use crate::chains::chain::Chain;
use crate::chains::eureka::describe_chain;
use crate::chains::search::anywhere;
use crate::chains::short::each_short_chain;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "m-wing",
        "M-Wing",
        6.02,
        "A cell {xz} sees a strong link on x, whose far cell has a strong link on z.",
    ),
    find,
    describe: describe_chain,
};

fn find(view: &View, findings: &mut Findings) -> Search {
    each_short_chain(view, GraphTier::Plain, &[true, false, false].map(Some), anywhere, |chain: Chain| {
        let [[z, x], [near, far], [turn, last]] =
            [0, 1, 2].map(|link| chain.links[link].ends.map(|end| chain.graph.candidate(end)));
        if [near.digit, far.digit, turn.digit, last.digit] == [x.digit, x.digit, z.digit, z.digit]
            && far.cell == turn.cell
        {
            chain.offer_open(findings);
        }
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    fn wing(variant: &str, cell: &str, places_of_1: &str) -> Case {
        Case::new(variant).marks(&format!("{cell}:12")).only("2r5", "r5c57").only("1c7", places_of_1)
    }

    #[test]
    fn it_is_found_from_either_end() {
        wing("classic", "r1c5", "r35c7")
            .shows("m-wing", "(1=2)r1c5 - r5c5 = (2-1)r5c7 = (1)r3c7 => -1 r1c89,r3c456");
        wing("classic", "r9c5", "r57c7").removes("m-wing", "-1 r9c89,r7c456");
    }

    #[test]
    fn the_cell_may_see_the_link_along_a_diagonal() {
        wing("diagonal", "r1c1", "r35c7").removes("m-wing", "-1 r1c89,r3c123");
        wing("classic", "r1c1", "r35c7").finds_nothing("m-wing");
    }

    #[test]
    fn a_third_place_breaks_it() {
        wing("classic", "r1c5", "r358c7").finds_nothing("m-wing");
    }
}
