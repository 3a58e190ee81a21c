//! Another program's puzzle loads only if its reading proves itself, or if it is wanted as it was read.

use serde_json::{Value, json};

use crate::links::{fpuzzles_with, scl};
use crate::*;

const SOLUTION: &str = "2134431212433421";
const ENOUGH: &str = ".1..4....2.3...1";
const TOO_FEW: &str = ".1..............";

fn as_read(text: &str) -> Puzzle {
    load_with(&Loader::new().partly_read(true), text)
}

#[track_caller]
fn assert_partly_read(text: &str, words: &str) {
    let refusal = refuse(text);
    assert!(refusal.code == "partly-read" && refusal.message.contains(words), "{}", refusal.message);
    assert!(as_read(text).warnings.iter().any(|warning| warning.message.contains(words)));
}

fn sudokupad(givens: &str, metadata: Value, cages: Value) -> String {
    let cells = givens.chars().map(|sign| json!({"value": sign.to_digit(10)})).collect_vec();
    let boxes = [[0, 0], [0, 2], [2, 0], [2, 2]]
        .map(|[top, left]| [[top, left], [top, left + 1], [top + 1, left], [top + 1, left + 1]]);
    scl(&json!({"cells": cells.chunks(4).collect_vec(), "regions": boxes, "metadata": metadata, "cages": cages}).to_string())
}

/// `typed` has further digits that are no givens.
fn fpuzzles(givens: &str, typed: &str, keys: Value) -> String {
    fpuzzles_with(keys, |grid| {
        for (digits, is_given) in [(typed, false), (givens, true)] {
            for (place, sign) in digits.chars().enumerate().filter(|(_, sign)| *sign != '.') {
                grid[place / 4][place % 4] = json!({"value": sign.to_digit(10), "given": is_given});
            }
        }
    })
}

#[test]
fn a_solution_must_be_the_only_one_of_the_reading() {
    let link = |givens, total: u8| {
        let metadata =
            json!({"solution": SOLUTION, "rules": "Digits in a cage sum to its number. Fog lifts."});
        sudokupad(givens, metadata, json!([{"cells": [[0, 0], [0, 1]], "value": total}]))
    };
    assert_eq!(solutions(&load(&link(ENOUGH, 3))), 1);
    assert_partly_read(&link(ENOUGH, 4), "breaks the rules as they were read (the 4(2) cage");
    assert_partly_read(&link(TOO_FEW, 3), "is one of several");
}

#[test]
fn without_a_solution_all_must_be_read_or_the_reading_have_just_one() {
    let formats: [fn(&str, &str) -> String; 2] = [
        |givens, rules| sudokupad(givens, json!({"rules": rules}), json!([])),
        |givens, rules| fpuzzles(givens, "", json!({"ruleset": rules})),
    ];
    for link in formats {
        assert_eq!(solutions(&load(&link(TOO_FEW, "Normal Sudoku rules apply."))), 72);
        assert_eq!(solutions(&load(&link(ENOUGH, "No two neighbours add up to 9."))), 1);
        assert_partly_read(&link(TOO_FEW, "No two neighbours add up to 9."), "No two neighbours");
        assert_partly_read(&link("11..............", "Ones may repeat."), "no solution");
    }
}

#[test]
fn a_solution_that_was_typed_into_the_cells_is_not_taken_for_entered_digits() {
    assert_eq!(solutions(&load(&fpuzzles(TOO_FEW, SOLUTION, json!({})))), 72);
    assert_partly_read(&fpuzzles(TOO_FEW, SOLUTION, json!({"ruleset": "Find the snake."})), "snake");
    assert_partly_read(&fpuzzles(TOO_FEW, SOLUTION, json!({"antiking": true})), "breaks the rules");
    let begun = load(&fpuzzles(TOO_FEW, ENOUGH, json!({})));
    assert_eq!((solutions(&begun), begun.warnings[0].code), (72, "left-out"));
}

#[test]
fn centre_marks_are_clues_unless_the_solution_contradicts_them() {
    let marked =
        |keys, marks: Value| fpuzzles_with(keys, |grid| grid[0][0]["centerPencilMarks"] = marks.clone());
    assert_eq!(solutions(&load(&marked(json!({}), json!([1, 2])))), 144);
    let noted = fpuzzles_with(json!({"solution": SOLUTION}), |grid| {
        grid[0][0]["centerPencilMarks"] = json!([3]);
        for (place, digit) in SOLUTION.chars().enumerate().skip(1) {
            grid[place / 4][place % 4] = json!({"value": digit.to_digit(10), "given": true});
        }
    });
    assert_eq!(load(&noted).setup.eliminated, []);
}

#[test]
fn a_drawing_is_unread_unless_it_repeats_a_clue_or_its_meaning_is_given() {
    let line = json!([{"lines": [["R2C1", "R2C2"]], "outlineC": "#00ff00", "fromConstraint": "Renban"}]);
    assert_eq!(load(&fpuzzles(TOO_FEW, "", json!({"line": line, "renban": line}))).warnings, []);
    let drawn = fpuzzles(TOO_FEW, "", json!({"line": line}));
    assert_partly_read(&drawn, "green line");
    let told = Loader::new().with_meanings(&["green line=renban".to_owned()]).unwrap();
    assert_eq!(load_with(&told, &drawn).setup.layout.clues()[0].kind, "renban");
}

#[test]
fn a_cage_may_repeat_if_its_flag_its_rules_or_the_solution_say_so() {
    let cage = |metadata, flag: Value| {
        let link = sudokupad(
            ENOUGH,
            metadata,
            json!([{"cells": [[0, 1], [1, 1], [1, 2]], "value": 5, "unique": flag}]),
        );
        as_read(&link).setup.layout.cages()[0].house.is_none()
    };
    let rules = |text: &str| json!({"rules": format!("Digits in a cage sum to its number{text}.")});
    assert!(cage(rules(""), json!(false)));
    assert!(cage(rules(", and may repeat"), Value::Null));
    assert!(cage(json!({"solution": SOLUTION}), Value::Null));
    let distinct = sudokupad(ENOUGH, rules(""), json!([{"cells": [[0, 0], [0, 1]], "value": 3}]));
    assert!(load(&distinct).setup.layout.cages()[0].house.is_some());
}

#[test]
fn a_cage_under_other_words_is_no_sum() {
    let rules = json!({"rules": "Digits in a cage multiply to its number."});
    assert_partly_read(&sudokupad(TOO_FEW, rules, json!([{"cells": [[0, 0], [0, 1]], "value": 2}])), "cage");
    let doubled =
        |rules| sudokupad(TOO_FEW, rules, json!([{"cells": [[0, 0], [0, 1]], "value": 11, "unique": true}]));
    assert_partly_read(&doubled(json!({"rules": "Some digits count twice."})), "`cage` (1)");
    assert_eq!(refuse(&doubled(json!({}))).code, "impossible-total");
}

#[test]
fn a_rule_that_is_only_named_holds_whether_or_not_the_link_switches_it_on() {
    for is_set in [true, false] {
        let link = fpuzzles(TOO_FEW, "", json!({"ruleset": "- Sudoku\n- Anti-knight", "antiknight": is_set}));
        assert_eq!(solutions(&load(&link)), 6);
    }
}

#[test]
fn the_json_of_a_link_and_its_bare_id_are_read_as_the_link_is() {
    for link in [sudokupad(ENOUGH, json!({}), json!([])), fpuzzles(ENOUGH, "", json!({}))] {
        let packed = &link[link.find("N4Ig").unwrap()..];
        let saved = String::from_utf16(&lz_str::decompress_from_base64(packed).unwrap()).unwrap();
        let pretty = format!("{:#}", serde_json::from_str::<Value>(&saved).unwrap());
        let id = format!("{}{packed}", if link.contains("/scl") { "scl" } else { "fpuz" });
        for text in [saved, pretty, id] {
            assert_same(&load(&text), &load(&link));
        }
    }
}

#[test]
fn a_table_whose_rules_are_not_read_gives_no_verdict() {
    let table = |givens, rules| format!("solution,puzzle,rules\n{SOLUTION},{givens},{rules}\n");
    assert_partly_read(&table(TOO_FEW, "\"Knights differ,\nalways\""), "the column `rules`");
    assert_eq!(load(&table(ENOUGH, "Knights differ")).setup.position().line(), ENOUGH);
    assert_eq!(refuse(&format!("solution,puzzle\n{SOLUTION},\n")).code, "no-puzzle");
    assert_partly_read(&format!("puzzle,cages\n{TOO_FEW},r1c1 r1c2 = 3\n"), "the column `cages`");
    assert_eq!(solutions(&load(&format!("puzzle,rules\n{TOO_FEW},classic\n"))), 72);
}
