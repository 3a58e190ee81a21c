//! The Interactive Sudoku Solver's strings, held against documents that say the same.

use crate::devices::solutions;
use crate::{load, refuse};

#[test]
fn items_count_as_the_same_rules_in_a_document_do() {
    for (items, keys) in [
        (
            ".Skyscraper~R1~2~3",
            "extends = 'skyscraper'\nclues = [{ kind = 'skyscraper', cells = 'r1c1234', count = 2 }, { kind = 'skyscraper', cells = 'r1c4321', count = 3 }]",
        ),
        (
            ".NumberedRoom~C2~~3",
            "extends = 'numbered-room'\nclues = [{ kind = 'numbered-room', cells = 'r4321c2', digit = 3 }]",
        ),
        (".Sum~1_=_2_-1~R1C1~R2C3", "sums = '2 * r1c1 - r2c3 == 1'"),
        (".Cage~7~R1C1~R2C3~R2C3", "sums = ['r1c1 + 2 * r2c3 == 7', 'r1c1 != r2c3']"),
        (".Pair~OjA~_rises~R1C1~R1C2~R1C3", "sums = ['r1c1 < r1c2', 'r1c2 < r1c3']"),
        (".Regex~MS4qNA~R1C1~R2C2~R3C3", "givens = 'r1c1=1 r3c3=4'"),
        (
            ".Or.~R1C1_1.And.Cage~3~R2C3~R2C4.~R4C4_3_4.End.End",
            "clues = [{ rule = 'r1c1 == 1 || r2c3 + r2c4 == 3 && r4c4 > 2' }]",
        ),
        (".Replicate~R.GreaterThan~R1C1~R1C2.End", "sums = ['r1c1 > r1c2', 'r2c1 > r2c2']"),
        (".Var~A~~2.Arrow~R1C1~VA1~VA2", "unknowns = { X = '1..4', Y = '1..4' }\nsums = 'r1c1 == X + Y'"),
        (".ConnectedValues~~1_2_3", "connected = '1/2/3'"),
    ] {
        let expected = solutions(&format!("size = 4\n{keys}"));
        assert_eq!(solutions(&format!(".Shape~4x4{items}")), expected, "{items}");
        assert!(expected > 0 && expected != 288, "{items}: {expected}");
    }
}

#[test]
fn shapes_have_their_values_and_houses() {
    for (items, digits, houses) in [
        (".Shape~4x6", "123456", 14),
        (".Shape~4x4~0-3.NoBoxes", "0123", 8),
        (".Shape~6x6~9.RegionSize~9", "123456789", 16),
        (".Shape~4x4~Raw.Renban~R1C1~R1C2", "1234", 1),
        (".Shape~4x4~0-4.Doppelganger", "01234", 27),
    ] {
        let layout = load(items).setup.layout;
        assert_eq!(
            (&*layout.board().digits_name(layout.board().digits()), layout.house_count()),
            (digits, houses),
            "{items}"
        );
    }
}

#[test]
fn chaos_items_count_the_same_with_and_without_labels() {
    let chaos = "extends = 'chaos-lines'\nsize = 4\ngivens = 'r1c1=2 r1c2=1 r1c3=3 r2c2=3'";
    for (items, clue) in [
        (".ChaosArrow~R1C1", "kind = 'chaos-arrow', cells = 'r1c1'"),
        (
            ".ChaosArrow~R1C1~1~CC1~CC2~CC3~CC4",
            "kind = 'chaos-arrow-beyond', cells = 'r1c1', toward = 'right'",
        ),
        (
            ".ChaosArrow~R1C3~~CC1~CC5~CC9~CC13",
            "rule = 'r1c1.region == r2c1.region && r2c1.region == r3c1.region && r3c1.region != r4c1.region'",
        ),
        (".ChaosCount~R2C2", "kind = 'chaos-count', cells = 'r2c2'"),
        (".SameValues~2~CC1~CC6", "rule = 'r1c1.region == r2c2.region'"),
        (".AllDifferent~CC1~CC6", "rule = 'r1c1.region != r2c2.region'"),
        (".CountDistinct~R1C1~CC1~CC2~CC3", "kind = 'region-count-line', cells = 'r1c123'"),
        (".~CC2_2", "rule = 'r1c1.region != r1c2.region'"),
    ] {
        let expected = solutions(&format!("{chaos}\nclues = [{{ {clue} }}]"));
        assert_eq!(
            solutions(&format!(".Shape~4x4.NoBoxes.ChaosConstruction.~R1C1_2~R1C2_1~R1C3_3~R2C2_3{items}")),
            expected,
            "{items}"
        );
        assert!(expected > 0 && expected < solutions(chaos), "{items}: {expected}");
    }
}

#[test]
fn an_item_that_is_not_known_is_refused_by_name() {
    let error = refuse(".Shape~4x4.Novelty");
    assert!(error.code == "unsupported-rule" && error.message.contains("Novelty"), "{}", error.message);
}

#[test]
fn a_killer_line_is_read_by_following_its_arrows() {
    let line = format!("3<0<<<<<<{}", "j<<<<<<<<".repeat(8));
    let layout = load(&line).setup.layout;
    let cages = layout.cages().iter().map(|cage| (cage.cells.len(), cage.clue.map(|clue| clue.total)));
    assert!(cages.take(3).eq([(2, Some(3)), (7, None), (9, Some(45))]));
    assert!(refuse(&line.replacen('3', ">", 1)).message.contains("go round in a loop"));
    assert!(refuse(&line.replacen('3', "^", 1)).message.contains("r1c1 points out of the grid"));
}
