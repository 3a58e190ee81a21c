//! Steps that rely on there being one solution: their switch, and their recount in `verify`.

use serde_json::json;

use crate::*;

/// Singles and one unique rectangle solve it.
const RECTANGLE: &str = "...1.64....2.4.2..6....5.......26...";

fn solve(options: &[&str]) -> Value {
    run(&[&["solve", RECTANGLE, "--check", "--json"], options].concat(), "").record()
}

#[test]
fn the_switch_leaves_the_tier_out() {
    assert_eq!(solve(&["--rules", "singles,uniqueness"])["status"], "solved");
    assert_eq!(solve(&["--rules", "singles,uniqueness", "--no-uniqueness"])["status"], "stuck");
    assert_eq!(solve(&["--no-uniqueness"])["status"], "solved");
    assert!(run(&["rules"], "").out.contains("unique-loop"));
    assert!(!run(&["rules", "--no-uniqueness"], "").out.contains("unique-loop"));
}

#[test]
fn a_saved_swap_fails_once_its_puzzle_has_several_solutions() {
    let marked = format!("extends = 'classic'\ngivens = '{RECTANGLE}'\nplaced = 'r2c4=3 r2c5=5 r6c4=5'");
    let honest = run(&["hint", &marked, "--rules", "avoidable-rectangle", "--json"], "").record();
    let verdict = |record: &Value| run(&["verify", "-"], &record.to_string());
    assert_eq!(verdict(&honest).code, 0);
    for (pointer, value, words) in [
        ("/puzzle/givens", json!(".".repeat(RECTANGLE.len())), "exactly one solution"),
        ("/steps/0/proof/tree/each/0/refutation/swap/cells/0/digits", json!([3]), "two digits for `r2c4`"),
    ] {
        let mut record = honest.clone();
        *record.pointer_mut(pointer).unwrap() = value;
        let failed = verdict(&record);
        assert!(failed.code == 1 && failed.out.contains(words), "{}{}", failed.out, failed.err);
    }
}

/// Sums of seven scattered cells, which take seconds to count. Its first row lacks one digit.
fn slow_to_count() -> String {
    let cage = |number: usize| {
        let cells = (0..7).map(|place| (37 * (place + number * 7) + number * number) % 81);
        let sum: usize = cells.clone().map(|cell| (cell / 9 * 3 + cell / 27 + cell % 9) % 9 + 1).sum();
        let names: Vec<String> = cells.map(|cell| format!("r{}c{}", cell / 9 + 1, cell % 9 + 1)).collect();
        json!({"cells": names.join(" "), "sum": sum, "distinct": false})
    };
    let cages: Vec<Value> = (0..27).map(cage).collect();
    json!({"extends": "killer", "givens": format!("{:.<81}", "12345678"), "cages": cages}).to_string()
}

#[test]
fn a_slow_count_holds_up_no_hint_solve_or_link() {
    let hint = run(&["hint", "-"], &slow_to_count());
    assert!(
        hint.code == 0 && hint.out.contains("r1c9=9") && hint.err.contains("uniqueness is open"),
        "{}",
        hint.err
    );
    let solve = run(&["solve", "-", "--profile", "basic", "--json"], &slow_to_count());
    let record = solve.record();
    assert_eq!([&record["status"], &record["warnings"][0]["code"]], ["stuck", "uniqueness-open"]);
    assert_eq!(run(&["verify", "-"], &solve.out).code, 0);
    let link = run(&["convert", "-", "--to", "sudokupad"], &slow_to_count());
    assert!(link.out.starts_with("https://") && link.err.contains("uniqueness is open"), "{}", link.err);
}
