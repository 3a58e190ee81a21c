//! Scan support. Every solution meets each scan, choice and table, so a candidate that occurs in no way to
//! meet one is false. Pairs, sums, connections and regions have rules of their own.

use coverset_engine::model::Condition;

use super::FAMILY;
use crate::narrowing::offer_fillings;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule("scan-support", "No Filling", 2.4, "A candidate occurs in no way to fill a clue."),
    find: |view, findings| {
        let has_own_rule = |one: &_| {
            matches!(
                one,
                Condition::Pair(_) | Condition::Sum(_) | Condition::Connected(_) | Condition::Regions(_)
            )
        };
        offer_fillings(
            view,
            findings,
            view.position.constraints().filter(|(_, one)| !has_own_rule(&one.condition)),
        )
    },
    describe: no_notation,
};

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn a_product_is_a_scan() {
        let cage = "cages = [{ cells = 'r1c123', product = 14 }]";
        assert_eq!(
            Case::new("classic").with(cage).texts("scan-support"),
            ["The 14* cage at r1c1 can only be 127, so r1c1, r1c2 and r1c3 are 1, 2 or 7. => -345689 r1c123"]
        );
    }

    #[test]
    fn a_repeat_needs_cells_that_do_not_see_each_other() {
        let puzzle = |variant| {
            Case::new(variant).with("cages = [{ cells = 'r3c3 r4c4', product = 4, distinct = false }]")
        };
        assert_eq!(puzzle("classic").concludes("scan-support"), "-356789 r3c3,r4c4");
        assert_eq!(puzzle("diagonal").concludes("scan-support"), "-2356789 r3c3,r4c4");
    }

    #[test]
    fn a_sum_is_no_scan() {
        Case::new("killer").with("cages = [{ cells = 'r1c12', sum = 3 }]").finds_nothing("scan-support");
    }
}
