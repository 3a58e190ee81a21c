//! Two strong links on one digit, joined by a weak link. The two joined ends are not both true, so one
//! of the two free ends is, and a candidate that sees both is false.
//!
//! The names tell which kinds of house give the strong links.

use coverset_engine::graph::GraphTier;
use coverset_engine::model::House;

use super::FAMILY;
use crate::chains::eureka::describe_chain;
use crate::chains::search::one_digit_of;
use crate::chains::short::each_short_chain;
use crate::fish::template_search::promising_digits;
use crate::technique::*;

pub(crate) static SKYSCRAPER: Technique = Technique {
    info: FAMILY.rule(
        "skyscraper",
        "Skyscraper",
        4.1,
        "Two strong links on a digit in lines of one kind, joined at one end.",
    ),
    find: |view, findings| {
        find(view, findings, GraphTier::Plain, |[a, b]| a.is_line && b.is_line && a.kind == b.kind)
    },
    describe: describe_chain,
};

pub(crate) static TWO_STRING_KITE: Technique = Technique {
    info: FAMILY.rule(
        "two-string-kite",
        "Two-String Kite",
        4.1,
        "Two strong links on a digit in lines of different kinds, joined at one end.",
    ),
    find: |view, findings| {
        find(view, findings, GraphTier::Plain, |[a, b]| a.is_line && b.is_line && a.kind != b.kind)
    },
    describe: describe_chain,
};

pub(crate) static TURBOT_FISH: Technique = Technique {
    info: FAMILY.rule(
        "turbot-fish",
        "Turbot Fish",
        4.1,
        "Any two strong links on a digit, joined at one end.",
    ),
    find: |view, findings| find(view, findings, GraphTier::Plain, |_| true),
    describe: describe_chain,
};

pub(crate) static EMPTY_RECTANGLE: Technique = Technique {
    info: FAMILY.rule(
        "empty-rectangle",
        "Empty Rectangle",
        4.3,
        "A digit lies in two lines of a box, one of which meets a strong link.",
    ),
    find: |view, findings| {
        find(view, findings, GraphTier::Grouped, |[a, b]| {
            (a.is_area && b.is_plain) || (b.is_area && a.is_plain)
        })
    },
    describe: describe_chain,
};

/// What tells the shapes apart, for one strong link.
struct Side<'a> {
    kind: &'a str,
    /// It comes from a box, a window or any other house that is not straight.
    is_area: bool,
    is_line: bool,
    is_plain: bool,
}

fn find(view: &View, findings: &mut Findings, tier: GraphTier, has_shape: fn([Side; 2]) -> bool) -> Search {
    let digits = promising_digits(view)?;
    if digits.is_empty() {
        return Ok(());
    }
    let layout = view.position.layout();
    each_short_chain(view, tier, &[None; 2], one_digit_of(digits), |chain| {
        let sides = [0, 1].map(|index| {
            let link = &chain.links[index];
            let house = match chain.truth(link) {
                Some(Set::House(house, _)) => Some(layout.house(*house)),
                _ => None,
            };
            let is_line = house.is_some_and(|house| is_straight(view.position, house));
            let is_plain = link.ends.iter().all(|&end| chain.graph.members(end).len() == 1);
            Side {
                kind: house.map_or("", |house| &house.kind),
                is_area: house.is_some() && !is_line,
                is_line,
                is_plain,
            }
        });
        if has_shape(sides) {
            chain.offer_open(findings);
        }
    })
}

/// Whether the house is drawn as a straight line, such as a row or a diagonal.
fn is_straight(position: &Position, house: &House) -> bool {
    let spots = house.cells.iter().map(|&cell| position.board().spot(cell));
    let strides = spots.tuple_windows().map(|(a, b)| (b.row - a.row, b.column as isize - a.column as isize));
    house.kind != House::BOX && strides.dedup().count() == 1
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn a_skyscraper_stands_on_two_columns() {
        let puzzle = Case::new("classic").only("1c1", "r19c1").only("1c5", "r29c5");
        assert_eq!(puzzle.texts("skyscraper"), ["(1)r1c1 = r9c1 - r9c5 = (1)r2c5 => -1 r1c46,r2c23"]);
        assert_eq!(puzzle.texts("turbot-fish"), puzzle.texts("skyscraper"));
        puzzle.finds_nothing("two-string-kite,empty-rectangle");
    }

    #[test]
    fn a_skyscraper_may_stand_on_a_diagonal() {
        let puzzle = |variant| Case::new(variant).only("1c4", "r14c4").only("1c7", "r27c7");
        puzzle("diagonal").removes("skyscraper", "-1 r1c8,r2c56");
        puzzle("classic").finds_nothing("skyscraper,turbot-fish");
    }

    #[test]
    fn a_kite_joins_a_row_and_a_column_in_a_box() {
        let puzzle = Case::new("classic").only("1r1", "r1c27").only("1c1", "r27c1");
        assert_eq!(puzzle.texts("two-string-kite"), ["(1)r1c7 = r1c2 - r2c1 = (1)r7c1 => -1 r7c7"]);
        Case::new("classic").only("1r1", "r1c27").only("1c1", "r47c1").finds_nothing("two-string-kite");
    }

    #[test]
    fn a_diagonal_is_a_kite_string() {
        Case::new("diagonal")
            .only("1d1", "r2c2 r5c5")
            .only("1r1", "r1c38")
            .removes("two-string-kite", "-1 r5c8");
    }

    #[test]
    fn a_turbot_fish_takes_a_link_from_a_box_or_a_window() {
        Case::new("classic").only("1b1", "r1c2 r2c1").only("1c7", "r17c7").removes("turbot-fish", "-1 r7c1");
        Case::new("windoku").only("1w1", "r2c4 r4c2").only("1c9", "r29c9").removes("turbot-fish", "-1 r9c2");
    }

    #[test]
    fn an_empty_rectangle_turns_a_corner_in_a_box() {
        let puzzle = |cells| Case::new("classic").only("1b1", cells).only("1c7", "r17c7");
        puzzle("r1c23 r23c1").shows("empty-rectangle", "(1)r7c7 = r1c7 - r1c23 = (1)r23c1 => -1 r7c1");
        puzzle("r1c2 r2c1").removes("empty-rectangle", "-1 r7c1");
        puzzle("r1c23 r23c1 r3c3").finds_nothing("empty-rectangle");
    }

    #[test]
    fn an_empty_rectangle_in_a_window() {
        Case::new("windoku")
            .only("1w1", "r2c34 r34c2")
            .only("1c9", "r29c9")
            .removes("empty-rectangle", "-1 r9c2");
    }
}
