use coverset_engine::Interrupt;
use coverset_variants::{Entries, Loader, Origin};
use itertools::Itertools;

use crate::{load, refuse};

const LINE: &str = "1..4..1..1..4..1";
const FRAMED: &str = "+-----+-----+\n| 1 . | . 4 |\n| . . | 1 . |\n+-----+-----+\n| . 1 | . . |\n| 4 . | . 1 |\n+-----+-----+\n";
const MARKS: &str = "1 23 *23 4\n23 4 1 2-3\n#23 1 a234 23\n4 23 23 1\n";

fn givens(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let entries = Entries::new(bytes.as_ref(), Origin::default());
    entries
        .map(|entry| {
            Loader::new().load(&entry.unwrap(), Interrupt::NEVER).unwrap().setup.givens_position().line()
        })
        .collect()
}

#[test]
fn one_puzzle_in_many_dresses() {
    let spaced = FRAMED.replace('.', " ");
    let xml = format!(
        "<?xml version='1.0'?>\n<opensudoku><!-- <game data='1'/> -->\n<game data=\"{}\"/></opensudoku>",
        LINE.replace('.', "0")
    );
    for text in [
        &format!("Stuck on no. 12:\n[code]\n{FRAMED}[/code]\nIs r1c2 a 2?"),
        &format!("```\n{FRAMED}\n{LINE}\n```"),
        &spaced,
        "Grid 01\n1004\n0010\n0100\n4001\n",
        &format!("  1 2   3 4\n{FRAMED}"),
        &format!("{LINE}\n1..4\n..1.\n.1..\n4..1\n"),
        "| 1 |   |   | 4 |\n|---|---|---|---|\n|   |   | 1 |   |\n|   | 1 |   |   |\n| 4 |   |   | 1 |\n",
        &FRAMED.replace('\n', "\r"),
        &format!("```toml\ngivens = '{LINE}'\n```\n"),
        "sep=;\n1.0;NaN;;4.0\n;;1.0;\n;1.0;;\n4.0;;;1.0\n;;;\n",
        "1,,,4,\n,,1,,\n,1,,,\n4,,,1,\n",
        &format!("PUZZLE,RATING\n{LINE},1.2"),
        "1,,,4\n,,1,\n,1,,\n4,,,1",
        "1\t\t\t4\r\n\t\t1\t\r\n\t1\t\t\r\n4\t\t\t1\r\n",
        "[[1,0,0,4],[0,0,1,0],\n[null,1,0,0],[4,0,0,1]]",
        &format!("puzzle,rating\n{LINE},1.2"),
        &xml,
    ] {
        assert_eq!(givens(text), [LINE], "{text}");
    }
}

#[test]
fn utf16_is_read_in_either_order() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(givens(format!("\u{feff}{FRAMED}").encode_utf16().flat_map(bytes).collect_vec()), [LINE]);
    }
}

#[test]
fn lone_pencil_marks_are_givens_unless_the_givens_came_first() {
    let alone = load(MARKS).setup;
    assert_eq!((alone.givens.len(), alone.position().all_candidates()[7].len()), (7, 2));
    for text in [format!("{FRAMED}\n{MARKS}"), MARKS.replace("23 4 1", "23 u4 1").replace('a', "")] {
        let setup = load(&text).setup;
        assert_eq!((&*setup.givens_position().line(), setup.placed.len()), (LINE, 1), "{text}");
    }
}

#[test]
fn two_grids_stay_two_puzzles() {
    assert_eq!(givens(format!("{FRAMED}\n{FRAMED}")), [LINE, LINE]);
    assert_eq!(givens("[[1,0,0,4],[0,0,1,0],[0,1,0,0],[4,0,0,1]]\n".repeat(2)), [LINE, LINE]);
}

#[test]
fn a_line_may_be_labelled_wrapped_or_hold_entries() {
    let line = format!("12{}9", ".".repeat(78));
    for text in [
        format!("a41f {line} 6.6"),
        format!("\"{line}\",\"6.6\""),
        format!("{}\n{}", &line[..60], &line[60..]),
    ] {
        assert_eq!(givens(text), [&*line]);
    }
    let setup = load(&format!(":0000:x:1+2{}:345::", &line[2..])).setup;
    assert_eq!((setup.givens.len(), setup.placed.len(), setup.eliminated.len()), (2, 1, 1));
}

#[test]
fn a_large_grid_shows_its_alphabet() {
    for (row, first) in [("0123456789ABCDEF", '0'), ("ABCDEFGHIJKLMNOP", 'A'), ("123456789ABCDEFG", '1')] {
        let setup = load(&format!("{row}{}", ".".repeat(240))).setup;
        let digits = setup.givens.iter().map(|given| given.digit.0).collect_vec();
        assert_eq!((digits, setup.position().line().chars().next()), ((0..16).collect(), Some(first)));
    }
}

#[test]
fn damage_is_refused_with_its_row() {
    for (text, words) in [
        ("1,,,4\n,,1\n,1,,\n4,,,1", "row 2 has 3 cells, but needs 4"),
        ("[[1,0,0,4],[0,0,1,0],[0,1,0],[4,0,0,1]]", "row 3 has 3 cells"),
        (&MARKS.replace("23 4 1", "23 4"), "row 2 has 3 cells, but row 1 has 4"),
        (&MARKS.replace("a234", "2?4"), "r3c3 is not a group"),
        ("1004\n10\n100\n4001", "dropped its leading zeros"),
    ] {
        assert!(refuse(text).message.contains(words), "{:?}", refuse(text));
    }
}
