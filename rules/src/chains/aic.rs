//! Alternating inference chains, and their special cases on one digit or on two-candidate cells.
//!
//! One end of a chain is true (see [`super::chain`]), which gives three outcomes. A candidate weakly
//! linked to both ends is false: two weak links meet there. A candidate at both ends is true: two strong
//! links meet. And if the ends are weakly linked to each other, the chain is a continuous loop, in which
//! one side of every weak link is true.

use coverset_engine::graph::{GraphTier, Inference};

use super::FAMILY;
use super::eureka::describe_chain;
use super::search::{ChainSearch, Scope, anywhere, cell_to_cell, one_digit_of};
use crate::fish::template_search::promising_digits;
use crate::technique::*;

pub(crate) static X_CHAIN: Technique = Technique {
    info: FAMILY.rule(
        "x-chain",
        "X-Chain",
        5.7,
        "A chain on one digit, both of whose ends a candidate sees.",
    ),
    find: |view, findings| on_one_digit(view, |digits| open_chains(view, findings, one_digit_of(digits))),
    describe: describe_chain,
};

pub(crate) static X_CYCLE: Technique = Technique {
    info: FAMILY.rule(
        "x-cycle",
        "X-Cycle",
        5.7,
        "A chain on one digit that closes, continuously or at one candidate.",
    ),
    find: |view, findings| {
        on_one_digit(view, |digits| {
            all_outcomes(view, findings, GraphTier::Plain, one_digit_of(digits), "Continuous X-Cycle")
        })
    },
    describe: describe_chain,
};

pub(crate) static GROUPED_X_CYCLE: Technique = Technique {
    info: FAMILY.rule(
        "grouped-x-cycle",
        "Grouped X-Cycle",
        5.9,
        "An X-cycle whose nodes may be several cells where two houses overlap.",
    ),
    find: |view, findings| {
        on_one_digit(view, |digits| {
            all_outcomes(
                view,
                findings,
                GraphTier::Grouped,
                one_digit_of(digits),
                "Continuous Grouped X-Cycle",
            )
        })
    },
    describe: describe_chain,
};

pub(crate) static XY_CHAIN: Technique = Technique {
    info: FAMILY.rule("xy-chain", "XY-Chain", 6.0, "A chain of cells with two candidates each."),
    find: |view, findings| open_chains(view, findings, cell_to_cell),
    describe: describe_chain,
};

pub(crate) static AIC: Technique = Technique {
    info: FAMILY.rule("aic", "AIC", 6.05, "A chain or loop of any strong and weak links in turn."),
    find: |view, findings| all_outcomes(view, findings, GraphTier::Plain, anywhere, "Continuous Loop"),
    describe: describe_chain,
};

pub(crate) static GROUPED_AIC: Technique = Technique {
    info: FAMILY.rule("grouped-aic", "Grouped AIC", 6.15, "A chain or loop whose nodes may be groups."),
    find: |view, findings| all_outcomes(view, findings, GraphTier::Grouped, anywhere, "Grouped Loop"),
    describe: describe_chain,
};

pub(crate) static ALS_AIC: Technique = Technique {
    info: FAMILY.rule("als-aic", "ALS-AIC", 7.5, "A chain or loop through groups and almost locked sets."),
    find: |view, findings| all_outcomes(view, findings, GraphTier::AlmostLocked, anywhere, "ALS Loop"),
    describe: describe_chain,
};

fn on_one_digit(view: &View, search: impl FnOnce(DigitSet) -> Search) -> Search {
    Some(promising_digits(view)?).filter(|digits| !digits.is_empty()).map_or(Ok(()), search)
}

fn open_chains(view: &View, findings: &mut Findings, scope: impl Scope) -> Search {
    ChainSearch::plain(view, scope)?.each_elimination(findings, |chain, findings| chain.offer_open(findings))
}

fn all_outcomes(
    view: &View,
    findings: &mut Findings,
    tier: GraphTier,
    scope: impl Scope,
    loop_name: &'static str,
) -> Search {
    let mut search = if tier == GraphTier::Plain {
        ChainSearch::plain(view, scope)
    } else {
        ChainSearch::new(view, tier, scope)
    }?;
    search.each_elimination(findings, |chain, findings| {
        chain.offer_open(findings);
        let [first, last] = chain.ends();
        if chain.links.len() > 1
            && chain.graph.are_exclusive(first, last)
            && scope(chain.graph, last, first, Inference::Weak)
        {
            chain.offer_loop(findings, loop_name);
        }
    })?;
    search.each_placement(findings)
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    /// The digit 1, confined in each house to the cells listed after it.
    fn ones(variant: &str, houses: &[(&str, &str)]) -> Case {
        houses.iter().fold(Case::new(variant), |case, (house, cells)| case.only(&format!("1{house}"), cells))
    }

    #[test]
    fn an_x_chain_of_three_links() {
        let puzzle = ones("classic", &[("r1", "r1c14"), ("r4", "r4c47"), ("r7", "r7c27")]);
        puzzle.shows("x-chain", "(1)r1c1 = r1c4 - r4c4 = r4c7 - r7c7 = (1)r7c2 => -1 r23c2,r89c1");
        ones("classic", &[("r1", "r1c14"), ("r4", "r4c479"), ("r7", "r7c27")])
            .finds_nothing("x-chain,x-cycle");
    }

    #[test]
    fn an_x_chain_takes_a_knight_move_as_a_link() {
        let houses = [("r3", "r3c39"), ("r4", "r4c58")];
        ones("anti-knight", &houses).removes("x-chain", "-1 r12c8,r56c9");
        ones("classic", &houses).finds_nothing("x-chain");
    }

    #[test]
    fn a_continuous_x_cycle_clears_every_weak_link() {
        let puzzle = ones("classic", &[("r1", "r1c14"), ("r4", "r4c47"), ("r7", "r7c17")]);
        assert_eq!(puzzle.steps("x-cycle").len(), 1);
        assert_eq!(puzzle.steps("x-cycle")[0].name(), "Continuous X-Cycle");
        assert_eq!(puzzle.concludes("x-cycle"), "-1 r235689c147");
    }

    #[test]
    fn an_x_cycle_places_a_digit_through_a_diagonal() {
        let puzzle = ones("diagonal", &[("r1", "r1c49"), ("d2", "r1c9 r6c4")]);
        puzzle.shows("x-cycle", "(1)r1c9 = r1c4 - r6c4 = (1)r1c9 => r1c9=1");
    }

    #[test]
    fn a_grouped_cycle_has_all_three_outcomes() {
        let continuous = ones("classic", &[("r1", "r1c125"), ("r2", "r2c36")]);
        continuous.shows("grouped-x-cycle", "(1)r2c3 = r2c6 - r1c5 = (1)r1c12 - loop => -1 r3c123456");
        continuous.finds_nothing("x-cycle");
        let two_strong = ones("classic", &[("r1", "r1c156"), ("c1", "r1c1 r5c1"), ("c4", "r2c4 r5c4")]);
        assert!(two_strong.concludes("grouped-x-cycle").starts_with("r1c1=1"));
        let two_weak = ones("classic", &[("r1", "r1c156"), ("c4", "r2c4 r5c4")]);
        two_weak.shows("grouped-x-cycle", "(1)r1c1 = r1c56 - r2c4 = (1)r5c4 => -1 r5c1");
        ones("classic", &[("r1", "r1c1569"), ("c4", "r2c4 r5c4")]).finds_nothing("grouped-x-cycle");
    }

    #[test]
    fn a_grouped_cycle_runs_through_a_diagonal() {
        let puzzle = ones("diagonal", &[("d1", "r1c1 r2c2 r6c6"), ("c3", "r1c3 r8c3")]);
        puzzle.shows("grouped-x-cycle", "(1)r6c6 = r1c1|r2c2 - r1c3 = (1)r8c3 => -1 r8c6");
    }

    #[test]
    fn a_group_lies_in_a_jigsaw_region() {
        let regions = "size = 6\nregions = 'AAAABB AACBBB CCCCDB CEDDDD EEEDFF EEFFFF'";
        let puzzle = Case::new("jigsaw").with(regions).only("1r1", "r1c346").only("1c1", "r2c1 r5c1");
        assert!(
            puzzle.texts("grouped-x-cycle").iter().any(|text| text.starts_with("(1)r1c6 = (1)r1c34 [with"))
        );
        puzzle.removes("grouped-x-cycle", "-1 r5c6");
    }

    #[test]
    fn a_two_way_cage_is_a_node() {
        let puzzle = |total| {
            let cage = format!("cages = [{{ cells = 'r1c12', sum = {total} }}]");
            Case::new("killer").with(&cage).marks("r1c12:56789 r1c5:36 r2c3:38")
        };
        let texts = puzzle(15).texts("grouped-aic");
        let chain = "(3=6)r1c5 - r1c12 = (8)r1c12 - (8=3)r2c3 [with 15(2) at r1c1] => -3 r1c3,r2c456";
        assert!(texts.contains(&chain.into()), "{texts:#?}");
        assert!(!puzzle(12).texts("grouped-aic").iter().any(|text| text.contains("r2c456")));
    }

    #[test]
    fn an_xy_chain_of_four_cells() {
        let text = "(1=2)r1c1 - (2=3)r1c5 - (3=4)r5c5 - (4=1)r5c9 => -1 r1c9,r5c1";
        Case::new("classic").marks("r1c1:12 r1c5:23 r5c5:34 r5c9:14").shows("xy-chain", text);
        Case::new("classic").marks("r1c1:12 r1c5:23 r5c5:345 r5c9:14").finds_nothing("xy-chain");
    }

    #[test]
    fn an_xy_chain_takes_a_sign_as_a_link() {
        let puzzle = Case::new("classic").with("pairs = [{ rule = 'a < b', cells = ['r1c1 r5c5'] }]");
        puzzle.marks("r1c1:17 r5c5:49 r5c9:19").removes("xy-chain", "-1 r1c9");
    }

    #[test]
    fn an_aic_changes_digit_in_a_cell() {
        let puzzle = Case::new("classic").only("1r1", "r1c15").only("2c5", "r15c5").marks("r5c1:12");
        puzzle.shows(
            "aic",
            "(1)r1c5 = r1c1 - (1=2)r5c1 - r5c5 = (2)r1c5 - loop => -1 r2346789c1, -2 r5c2346789, -3456789 r1c5",
        );
        Case::new("classic").only("1r1", "r1c15").only("2c5", "r15c5").marks("r5c1:123").finds_nothing("aic");
    }

    #[test]
    fn a_chain_runs_through_a_cage() {
        let links = |case: Case| {
            case.marks("r45c5:12346789").only("1r4", "r4c15").only("2r5", "r5c59").marks("r9c9:12")
        };
        let caged = links(Case::new("killer").with("cages = [{ cells = 'r4c5 r5c5', sum = 10 }]"));
        caged.shows("aic", "(1)r4c1 = r4c5 - (2)r5c5 = r5c9 - (2=1)r9c9 [with 10(2) at r4c5] => -1 r9c1");
        links(Case::new("classic")).finds_nothing("aic");
    }

    #[test]
    fn a_grouped_aic_mixes_groups_and_cells() {
        let puzzle = Case::new("classic").only("1r1", "r1c129").marks("r2c3:12 r5c3:12");
        puzzle.removes("grouped-aic", "-1 r5c9");
        let through_window = Case::new("windoku").only("1r2", "r2c349").marks("r4c2:12 r9c2:12");
        through_window.removes("grouped-aic", "-1 r9c9");
        assert!(!through_window.concludes("aic").contains("r9c9"));
    }

    #[test]
    fn an_almost_locked_set_is_a_strong_link() {
        let puzzle = |marks| Case::new("classic").marks(marks).only("3r5", "r5c14").marks("r9c1:13");
        let text = "(1=243)r1c457 - r5c4 = r5c1 - (3=1)r9c1 => -1 r1c1,r9c7";
        puzzle("r1c4:234 r1c5:24 r1c7:124").shows("als-aic", text);
        puzzle("r1c4:234 r1c5:245 r1c7:124").finds_nothing("als-aic");
    }

    #[test]
    fn a_set_may_lie_along_a_diagonal() {
        let puzzle = |variant| Case::new(variant).marks("r1c1:234 r4c4:24 r7c7:124 r5c1:13");
        puzzle("diagonal").removes("als-aic", "-1 r5c7");
        puzzle("classic").finds_nothing("als-aic");
    }
}
