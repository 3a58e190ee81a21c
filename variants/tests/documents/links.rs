use coverset_variants::{Puzzle, builtins};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::{load, refuse};

fn document(puzzle: &Puzzle) -> Value {
    json!(puzzle.document())
}

/// A 4x4 with these further keys.
fn fpuzzles(keys: Value) -> String {
    let grid = json!([[{"value": 2, "given": true}, {}, {"givenPencilMarks": [1, 4]}, {}], [{}, {}, {}, {}], [{}, {}, {}, {}], [{}, {}, {}, {}]]);
    let text = format!(r#"{{"size":4,"grid":{grid},{}"#, &keys.to_string()[1..]);
    format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64(&text))
}

pub fn scl(text: &str) -> String {
    format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(text))
}

fn cages(puzzle: &Puzzle) -> String {
    let layout = &puzzle.setup.layout;
    let cage = |cage: &coverset_engine::model::Cage| {
        format!("{}={}", layout.board().cells_name(cage.cells.iter().copied()), cage.clue.unwrap())
    };
    layout.cages().iter().map(cage).join(" ")
}

#[test]
fn every_example_that_a_link_can_hold_reads_back_the_same() {
    let mut refused = Vec::new();
    for builtin in builtins() {
        let puzzle = load(&builtin.example());
        match puzzle.fpuzzles_link(&puzzle.setup.position(), None) {
            Ok(link) => {
                let [ours, theirs] = [&puzzle, &load(&link)]
                    .map(|one| {
                        (
                            &one.setup.givens,
                            one.setup.layout.house_count(),
                            one.setup.layout.constraints().len(),
                        )
                    })
                    .map(|parts| format!("{parts:?}"));
                assert_eq!(ours, theirs, "{}", builtin.name());
            }
            Err(error) => refused.push(error.message),
        }
    }
    assert!(builtins().count() - refused.len() > 30, "{refused:?}");
    assert!(refused.iter().any(|message| message.ends_with("cannot hold the 30*(2) cage r1c2 r1c3")));
}

#[test]
fn a_changed_kind_is_not_written_as_the_built_in() {
    let puzzle = load(
        "clues = [{ kind = 'thermometer', cells = 'r1c12' }]\nkinds.thermometer.neighbours = 'a + 1 < b'",
    );
    let error = puzzle.fpuzzles_link(&puzzle.setup.position(), None).unwrap_err();
    assert!(error.message.ends_with("cannot hold thermometer at r1c1"), "{error}");
}

#[test]
fn fpuzzles_has_digits_marks_and_clues() {
    let keys = json!({"sandwichsum": [{"cell": "R5C2", "value": "3"}], "negative": ["xv"], "title": "T"});
    let puzzle = load(&fpuzzles(keys));
    let read = document(&puzzle);
    assert_eq!(read["clues"], json!([{"kind": "sandwich", "cells": "r4c2 r3c2 r2c2 r1c2", "total": 3}]));
    assert_eq!(
        [&read["name"], &read["all_shown"], &read["eliminated"]],
        [&json!("T"), &json!(["x", "v"]), &json!(["r1c3<>2", "r1c3<>3"])]
    );
    assert_eq!((puzzle.setup.givens.len(), &puzzle.warnings[..]), (1, &[][..]));
}

#[test]
fn sudokupad_has_three_encodings() {
    let payload = fpuzzles(json!({"antiking": true})).split_once('=').unwrap().1.to_owned();
    assert_eq!(
        document(&load(&format!("sudokupad.app/fpuz{payload}")))["extends"],
        json!(["classic", "anti-king"])
    );
    let own = load(&scl("{ce:[[{v:1},],[,]],ca:[{v:'title: It\\'s me'},{ce:[[0,0],[0,1]],v:'3'}]}"));
    assert_eq!((own.name.as_deref(), &*cages(&own), own.setup.givens.len()), (Some("It's me"), "r1c12=3", 1));
    let packed = load(&format!("https://sudokupad.app/scf1{}K00000000000", "o".repeat(11)));
    assert_eq!(packed.setup.position().line(), format!("1{}", ".".repeat(80)));
}

#[test]
fn killers_come_from_four_programs() {
    let jsudoku = format!("3x3::k:768:768:{}", "0:".repeat(79));
    assert_eq!(cages(&load(&jsudoku)), "r1c12=3");
    assert_eq!(cages(&load(&format!("SumoCueV1=3+0{}", "=0".repeat(79)))), "r1c12=3");
    let rows = (0..9).map(|row| (row % 2 + 1).to_string().repeat(9)).join("");
    let wiki = format!(
        "https://www.sudokuwiki.org/killersudoku.htm?bd={rows},{}",
        format!("45{}", "00".repeat(8)).repeat(9)
    );
    assert!(cages(&load(&wiki)).starts_with("r1c123456789=45 r2c123456789=45"));
    assert_eq!(
        cages(&load("2x2k:p,l____________,10c10c10c10c")),
        "r1c1234=10 r2c1234=10 r3c1234=10 r4c1234=10"
    );
}

#[test]
fn keen_and_unequal_are_latin_squares() {
    assert_eq!(cages(&load("2:b_2,m2s1")), "r1c12=2* r2c12=1-");
    let unequal = document(&load("2:0R,0,0,2U,"));
    assert_eq!(
        (&unequal["givens"], &unequal["pairs"][0]["cells"]),
        (&json!("...2"), &json!(["r1c2 r1c1", "r1c2 r2c2"]))
    );
}

#[test]
fn iss_items_may_span_lines() {
    let read = document(&load(
        ".Shape~4x4\n# a comment\n.~R1C1_2~R2C2_1_3\n  .LittleKiller~5~r3c1.WhiteDot~R1C1~R1C2~R2C1",
    ));
    let clues =
        read["clues"].as_array().unwrap().iter().map(|clue| clue["cells"].as_str().unwrap()).collect_vec();
    assert_eq!(clues, ["r3c1 r4c2", "r1c1 r1c2", "r1c1 r2c1"]);
    assert_eq!(read["eliminated"], json!(["r2c2<>2", "r2c2<>4"]));
}

#[test]
fn iss_lines_that_look_like_a_batch_get_a_warning() {
    assert!(load(".~R1C1_1\n.~R2C2_2").warnings[0].message.contains("read as one puzzle"));
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let whole = fpuzzles(json!({"antiking": true}));
    for (text, code, words) in [
        (&*fpuzzles(json!({"novelty": [{"lines": []}]})), "partly-read", "`novelty`"),
        (&fpuzzles(json!({"odd": [{"cell": "R5C1"}]})), "bad-link", "r5c1 is outside the grid"),
        (&whole[..whole.len() - 9], "bad-link", "cut short"),
        (&scl("{ce:[[,],[,]],l:[{wp:[]}]}"), "partly-read", "grey stroke"),
        (&scl(&"[".repeat(9999)), "limit", "inside each other"),
        ("https://f-puzzles.com/?id=abc", "needs-server", "short f-puzzles link"),
        ("https://sudokupad.app/sclAbC123x", "needs-server", "short SudokuPad link"),
        ("https://example.org/puzzle", "needs-server", "example.org"),
        (".Thermo~R1C1~R1C2.Novelty~R1~4", "unsupported-rule", "Novelty"),
        (".Cage~3~R1C1~R1Cz", "bad-link", "`R1Cz` is not a cell"),
        ("3x3::k:768:768:", "bad-link", "2 cells, not 81"),
        (".Shape~4x4\n.Shape~6x6", "many-puzzles", "second `Shape`"),
        (&scl("{ce:[[,],[,]],global:['novelty']}"), "partly-read", "`novelty`"),
        ("3x3#12345", "needs-server", "random seed"),
        ("4:a_99999999,a1", "bad-link", "walls do not fit"),
    ] {
        let error = refuse(text);
        assert!(error.code == code && error.message.contains(words), "{error:?}");
    }
}

#[test]
fn no_cut_or_slip_in_a_string_panics() {
    let strings = [
        ".Shape~4x4.Quad~R1C1~1.PillArrow~2~R1C1~R1C2~R1C3.Sandwich~2~C1",
        "2x2k:p,l____________,10c10c10c10c",
        "2:b_2,m2s1",
        "2:0R,0,0,2U,",
    ];
    let mut refusals = 0;
    for text in strings {
        for (index, slip) in (0..text.len()).cartesian_product(["", "9", "0", "é", "~", ",", "-"]) {
            for damaged in [
                format!("{}{slip}", &text[..index]),
                format!("{}{slip}{}", &text[..index], &text[index + 1..]),
            ] {
                refusals += usize::from(coverset_variants::Loader::new().load_text(&damaged).is_err());
            }
        }
    }
    assert!(refusals > 1000, "{refusals}");
}

#[test]
fn a_cell_without_candidates_is_not_written() {
    let puzzle = load("size = 4\neliminated = 'r1c1<>1234'");
    assert!(
        puzzle.fpuzzles_link(&puzzle.setup.position(), None).unwrap_err().message.contains("r1c1 without")
    );
}

fn packed(start: &str, content: &str) -> String {
    format!("{start}{}", lz_str::compress_to_base64(content))
}

/// An empty f-puzzles grid of 4x4 with these keys, after `change`.
pub fn fpuzzles_with(mut keys: serde_json::Value, change: impl Fn(&mut serde_json::Value)) -> String {
    (keys["size"], keys["grid"]) =
        (4.into(), serde_json::json!(vec![[(); 4].map(|()| serde_json::json!({})); 4]));
    change(&mut keys["grid"]);
    packed("https://f-puzzles.com/?load=", &keys.to_string())
}

fn rules_of(link: &str) -> serde_json::Value {
    serde_json::json!(load(link).document())
}

#[test]
fn a_closed_line_is_read_by_position_or_refused() {
    use serde_json::json;
    let closed = json!([{"lines": [["R1C2", "R1C3", "R2C3", "R2C2", "R1C2"]]}]);
    let with = |key: &str| fpuzzles_with(json!({key: closed}), |_| {});
    assert_eq!(rules_of(&with("palindrome"))["clues"][0]["cells"], "r1c3 r2c3 r2c2");
    assert_eq!(
        rules_of(".Shape~4x4.Palindrome~R1C2~R1C3~R2C3~R2C2~R1C2")["clues"][0]["cells"],
        "r1c3 r2c3 r2c2"
    );
    assert_eq!(
        rules_of(&with("regionsumline"))["sums"],
        json!(["r1c2 == r1c3 + r2c3", "r1c3 + r2c3 == r1c2 + r2c2"])
    );
    assert_eq!(
        rules_of(&with("zipperline"))["sums"],
        json!(["r1c2 + r1c2 == r1c3 + r2c2", "r1c3 + r2c2 == r2c3"])
    );
    assert!(refuse(&with("betweenline")).message.contains("between line that ends on its first cell"));
}

#[test]
fn groups_and_segments_follow_the_actual_regions() {
    use serde_json::json;
    let columns = |grid: &mut serde_json::Value| {
        (0..16).for_each(|cell| grid[cell / 4][cell % 4]["region"] = json!((cell + cell / 4 % 2) % 4))
    };
    assert_eq!(
        rules_of(&fpuzzles_with(json!({"disjointgroups": true}), columns))["houses"][1]["cells"],
        "r2c4 r2c1 r2c2 r2c3"
    );
    let line = json!({"regionsumline": [{"lines": [["R1C1", "R1C2", "R1C3"]]}]});
    assert_eq!(
        rules_of(&fpuzzles_with(line, |grid| grid[0][1] = json!({"region": null})))["clues"][0]["cells"],
        "r1c1 r1c3"
    );
    let layout =
        load(&fpuzzles_with(json!({"entropicline": [{"lines": [["R1C1", "R2C3"]]}]}), |_| {})).setup.layout;
    let [first, second] = layout.constraints()[0].cells[..] else { panic!() };
    let excludes = |a: u8, b: u8| {
        layout.excludes(first.with(coverset_engine::Digit(a - 1)), second.with(coverset_engine::Digit(b - 1)))
    };
    assert!(excludes(2, 3) && !excludes(1, 2) && !excludes(3, 4));
}

#[test]
fn a_later_iss_item_replaces_one_in_its_place() {
    let clues =
        rules_of(".Shape~4x4.Quad~R1C1~1.Quad~R2C2~2.Quad~R1C1~3.Sandwich~2~R1.Sandwich~5~R1")["clues"]
            .clone();
    assert_eq!(
        serde_json::json!([clues[0]["digit"], clues[1]["digit"], clues[2]["total"], clues[3]]),
        serde_json::json!([[2], [3], 5, null])
    );
}

#[test]
fn fog_comes_with_a_link_however_that_writes_it() {
    let cells = "[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]]";
    let trigger = r#"{"trigger": {"type": "cellvalue", "cell": "r1c1r1c2"}, "effect": {"type": "foglight", "cells": "r4c4"}}"#;
    let fog = |keys: &str| {
        let puzzle = load(&format!(r#"{{"cells": {cells}, "regions": [], {keys}}}"#));
        serde_json::json!(puzzle.document())["fog"].to_string()
    };
    assert_eq!(fog(r#""foglight": [[0, 0], [1, 2]]"#), r#"{"lit":"r1c1 r2c3"}"#);
    assert_eq!(fog(r#""cages": [{"cells": [[3, 0]], "value": "FOGLIGHT"}]"#), r#"{"lit":"r4c1"}"#);
    assert_eq!(fog(r#""foglight": []"#), "null");
    let reveals = r#"{"lit":"r1c1","reveals":[{"when":"r1c1 r1c2","lights":"r4c4"}]}"#;
    assert_eq!(fog(&format!(r#""foglight": [[0, 0]], "triggereffect": [{trigger}]"#)), reveals);

    let puzzle = load("size = 4\nfog = { lit = 'r1c1', reveals = [{ when = 'r1c12', lights = 'r4c4' }] }");
    let link = puzzle.fpuzzles_link(&puzzle.setup.position(), None).unwrap();
    assert_eq!(load(&link).setup.layout.fog(), puzzle.setup.layout.fog());
}
