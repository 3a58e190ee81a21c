//! Links whose clues are only drawings, and whose rules are only words.

use serde_json::{Value, json};

use crate::links::scl;
use crate::*;

/// ```text
/// 1 2 3 4
/// 3 4 1 2
/// 2 1 4 3
/// 4 3 2 1
/// ```
const SOLUTION: &str = "1234341221434321";

/// An empty 4x4 with these rules and drawings.
fn link(rules: &str, solution: Option<&str>, mut drawn: Value) -> String {
    let boxes = [[0, 0], [0, 2], [2, 0], [2, 2]]
        .map(|[top, left]| [[top, left], [top, left + 1], [top + 1, left], [top + 1, left + 1]]);
    drawn["cells"] = json!(vec![vec![json!({}); 4]; 4]);
    drawn["regions"] = json!(boxes);
    drawn["metadata"] = json!({"rules": rules, "solution": solution});
    scl(&drawn.to_string())
}

/// A line through cells that are given as 12 for r1c2.
fn line(colour: &str, cells: &[u8]) -> Value {
    json!({"color": colour, "wayPoints": cells.iter().map(|&cell| centre(cell)).collect_vec()})
}

fn centre(cell: u8) -> [f64; 2] {
    [cell / 10, cell % 10].map(|place| f64::from(place) - 0.5)
}

fn circle(colour: &str, cell: u8) -> Value {
    json!({"center": centre(cell), "width": 0.8, "height": 0.8, "rounded": true, "backgroundColor": colour})
}

/// The clues of a link as it was read, whether or not they leave one solution.
fn clues(link: &str) -> Vec<String> {
    let document = json!(load_with(&Loader::new().partly_read(true), link).document());
    let spelled = |clue: &Value| {
        clue.as_object().unwrap().values().map(|value| value.to_string().replace('"', "")).join(" ")
    };
    document["clues"].as_array().into_iter().flatten().map(spelled).sorted().collect()
}

#[test]
fn a_sentence_gives_its_rule_and_number_to_the_lines_of_its_colour() {
    let drawn = json!({"lines": [line("red", &[11, 21]), line("green", &[12, 13])]});
    let rules = "Neighbours on a red line differ by at least two. GREEN lines are renbans";
    assert_eq!(clues(&link(rules, Some(SOLUTION), drawn)), ["renban r1c2 r1c3", "whisper r1c1 r2c1 2"]);
}

#[test]
fn the_solution_drops_a_rule_that_it_breaks_and_never_adds_one() {
    let drawn = || json!({"lines": [line("red", &[11, 12])]});
    assert!(clues(&link("Neighbours on a line differ by at least 2.", Some(SOLUTION), drawn())).is_empty());
    assert!(clues(&link("Normal sudoku rules apply.", Some(SOLUTION), drawn())).is_empty());
}

#[test]
fn a_customary_drawing_counts_unless_the_rules_say_otherwise_or_pass_it_over() {
    let drawn = || json!({"lines": [line("purple", &[11, 12])], "underlays": [circle("#ccc", 44)]});
    let read = |rules| clues(&link(rules, Some(SOLUTION), drawn()));
    assert_eq!(read(""), ["odd r4c4", "renban r1c1 r1c2"]);
    assert_eq!(read("Purple lines are sleepy."), ["odd r4c4"]);
    assert_eq!(read("Purple lines are renbans."), ["renban r1c1 r1c2"]);
}

#[test]
fn of_two_rules_that_a_short_line_obeys_it_gets_the_one_that_has_no_other() {
    let drawn = json!({"lines": [line("#ccc", &[12, 23, 24]), line("#999", &[11, 12, 13])]});
    let rules = "Grey lines are palindromes. Other grey lines are same difference lines.";
    assert_eq!(
        clues(&link(rules, Some(SOLUTION), drawn)),
        ["palindrome r1c2 r2c3 r2c4", "same-difference r1c1 r1c2 r1c3"]
    );
}

#[test]
fn lines_are_put_together_and_may_branch() {
    let read = |rules, drawn| clues(&link(rules, Some(SOLUTION), drawn));
    let pieces = json!({"lines": [line("pink", &[11, 12]), line("pink", &[13, 12])]});
    assert_eq!(read("Renban lines", pieces), ["renban r1c1 r1c2 r1c3"]);
    let forked = json!({"lines": [line("#ccc", &[11, 13]), line("#ccc", &[12, 22])], "underlays": [circle("#ccc", 11)]});
    assert_eq!(read("", forked), ["thermometer r1c1 r1c2 r1c3", "thermometer r1c1 r1c2 r2c2"]);
    let rounded = json!({"lines": [{"color": "pink", "d": "M32 32L64 32Q96 32 96 64L96 96"}]});
    assert_eq!(read("Factor lines", rounded), ["factor-line r1c1 r1c2 r2c2"]);
    let branched =
        json!({"lines": [line("blue", &[22, 23, 13]), line("blue", &[23, 33]), line("blue", &[33, 22])]});
    assert_eq!(read("Region sum lines", branched), ["region-sum-line r2c3 r1c3 | r3c3 | r2c2"]);
}

#[test]
fn without_a_solution_every_word_and_drawing_must_be_accounted_for() {
    let drawn = |more: &[Value]| json!({"lines": ([&[line("green", &[11, 21])], more].concat())});
    let rules = "Normal sudoku rules apply.\n1. Adjacent digits on a green line must differ by at least 3. For example, 1 and 4.";
    let puzzle = load(&link(rules, None, drawn(&[])));
    assert_eq!(
        (solutions(&puzzle), &*puzzle.warnings[0].message),
        (48, "read as: green lines: whispers (gap 3)")
    );
    for (rules, drawn, named) in [
        (
            rules.replace("at least 3", "at least 3, unless one is prime"),
            drawn(&[]),
            "Read only in part: \"Adjacent",
        ),
        (format!("{rules} One row lies."), drawn(&[]), "Not read: \"One row lies\""),
        (rules.to_owned(), drawn(&[line("red", &[31, 41])]), "--drawn 'red line=KIND'"),
    ] {
        let refusal = refuse(&link(&rules, None, drawn));
        assert!(refusal.code == "partly-read" && refusal.message.contains(named), "{}", refusal.message);
    }
}

#[test]
fn absences_count_only_where_all_are_said_to_be_given() {
    let dot =
        json!({"center": [0.5, 1], "width": 0.3, "height": 0.3, "rounded": true, "backgroundColor": "black"});
    let count = |rules: &str| {
        solutions(&load(&link(
            &format!("A black dot joins digits in a 1:2 ratio. {rules}"),
            None,
            json!({"overlays": [dot]}),
        )))
    };
    assert_eq!([count("Not all dots are given."), count("All black dots are given.")], [96, 0]);
}

#[test]
fn cages_that_mean_something_else_are_not_blamed_on_the_setter() {
    let cages = json!({"cages": [{"cells": [[0, 0], [0, 1]], "value": 12, "unique": true}]});
    let refusal = refuse(&link("A cage shows its digits in order.", Some(SOLUTION), cages));
    assert!(refusal.code == "partly-read" && refusal.message.contains("`cage` (1)"), "{}", refusal.message);
}

#[test]
fn a_users_own_kind_is_recognised_as_the_manual_says() {
    let manual = include_str!("../../../docs/words.md").split("## Recognition in links").nth(1).unwrap();
    let ramp = manual.split("```").nth(1).unwrap().trim_start_matches("toml");
    let loader = with_files([("ramp.toml", ramp)]).with_variants(&["ramp.toml".to_owned()]).unwrap();
    let rules = "On an orange line, each digit is at least two more than the one before";
    let puzzle = load_with(&loader, &link(rules, None, json!({"lines": [line("orange", &[11, 21])]})));
    assert_eq!(
        (solutions(&puzzle), &*puzzle.warnings[0].message),
        (72, "read as: orange lines: ramps (rise 2)")
    );
}

#[test]
fn a_faulty_entry_is_refused() {
    for (entry, words) in [
        ("on = 'lien'", "`line`"),
        ("kind = 'rampe', on = 'line'", "`ramp`"),
        ("kind = 'ramp'", "`on`"),
        ("kind = 'ramp', on = 'line', phrases = 'by {step}'", "`step`"),
    ] {
        let fault = refuse(&format!("recognised = [{{ {entry} }}]\n[kinds.ramp]\nneighbours = 'a < b'"));
        assert!(fault.message.contains(words), "{entry}: {}", fault.message);
    }
}
