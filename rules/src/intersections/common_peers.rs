//! Common peers. One candidate of a truth is true, so a candidate that excludes them all is false.
//! It may exclude each in a different way: by a row, a diagonal, a pair or a cage.

use coverset_engine::graph::{GraphTier, Grounds};

use super::FAMILY;
use crate::chains::eureka::grounds_cited;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "common-peers",
        "Common Peers",
        3.2,
        "A candidate excludes every candidate of a truth.",
    ),
    find,
    describe,
};

fn find(view: &View, findings: &mut Findings) -> Search {
    let graph = view.graph(GraphTier::Plain)?;
    for truth in graph.truths().iter().filter(|truth| graph.have_common_victim(&truth.members)) {
        let outcome = Outcome::eliminating(graph.common_victims(&truth.members));
        findings.offer(truth.members.len(), outcome, |outcome| {
            let members = truth.members.iter().map(|&member| graph.candidate(member)).collect_vec();
            let grounds = Grounds::between(view.position, &outcome.eliminate, &members);
            Reasoning::new(grounds.against(view.position, truth.set.clone()))
                .role("base", Item::Set(truth.set.clone()))
                .with_roles(grounds.roles(view.position))
        });
    }
    Ok(())
}

fn describe(step: &Step, position: &Position) -> Text {
    describe_options(position, the(step.sets("base"))) + grounds_cited(step, position)
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn pointing_is_a_special_case() {
        assert_eq!(Case::new("classic").only("5b1", "r1c12").concludes("common-peers"), "-5 r1c456789");
    }

    #[test]
    fn a_row_and_a_column_see_the_two_places_of_a_diagonal() {
        let puzzle = Case::new("diagonal").only("2d2", "r3c7 r8c2");
        assert_eq!(puzzle.texts("common-peers"), ["2 in d2 is at r3c7 or r8c2 => -2 r3c2,r8c7"]);
    }

    #[test]
    fn a_cage_excludes_one_place_and_the_cell_the_other() {
        let puzzle = Case::new("killer").with("cages = [{ cells = 'r1c1 r1c2', sum = 10 }]");
        let puzzle = puzzle.marks("r1c12:1379").only("3r1", "r1c12");
        assert!(
            puzzle
                .texts("common-peers")
                .contains(&"3 in r1 is at r1c1 or r1c2 [with 10(2) at r1c1] => -19 r1c12, -3 r23c123".into())
        );
    }

    #[test]
    fn a_third_place_out_of_sight_spoils_it() {
        Case::new("diagonal").only("2d2", "r3c7 r8c2 r4c6").finds_nothing("common-peers");
    }
}
