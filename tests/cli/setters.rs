//! What a setter does: invent a kind, check a variant, and question the clues.

use serde_json::json;

use crate::*;

/// No built-in has a rule like this: neighbours differ in their remainder by 3, and the first counts thrice.
const WALTZ: &str = "size = 4
givens = 'r1c3=2 r3c1=4 r2c4=1 r4c4=2'
clues = [{ kind = 'waltz', cells = 'r1c1 r2c1 r2c2', beats = 8 }]
[kinds.waltz]
parameters = ['beats']
neighbours = '(a - b) % 3 != 0'
sums = [{ weight = 'if(i == 1, 3, 1)', total = 'beats + 1' }]";

fn count(puzzle: &str, option: &str) -> Value {
    run(&["count", "-", "--json", option], puzzle).record()
}

#[test]
fn an_invented_kind_is_counted_explained_and_verified() {
    assert_eq!(count(WALTZ, "--limit=9")["solutions"], 1);
    let solve = run(&["solve", "-", "--check", "--json"], WALTZ);
    assert!(solve.record()["status"] == "solved" && solve.out.contains("waltz 8 at r1c1"), "{}", solve.out);
    assert_eq!(run(&["verify", "-"], &solve.out).code, 0);
}

#[test]
fn every_built_in_example_is_explained_and_verified() {
    for variant in run(&["variant", "list", "--json"], "").records() {
        let solve = run(&["solve", &format!("example:{}", variant["name"].as_str().unwrap()), "--json"], "");
        assert_eq!((solve.code, run(&["verify", "-"], &solve.out).code), (0, 0), "{variant}");
    }
}

#[test]
fn several_solutions_show_two_and_their_candidates() {
    let found = count("1234341221..43..", "--candidates");
    assert_eq!([&found["solutions"], &found["other_grid"]], [&json!(1), &Value::Null]);
    let found = count("12343412.1.3.3.1", "--candidates");
    assert!(found["solutions"] == 2 && found["grid"] != found["other_grid"]);
    assert_eq!(&found["candidates"].as_str().unwrap()[32..48], ".2.41....2.4..3.");
}

#[test]
fn redundant_clues_are_those_that_could_go_alone() {
    let puzzle =
        "givens = '12343412.1.3.3.1'\ncages = [{ cells = 'r1c12', sum = 3 }, { cells = 'r3c12', sum = 3 }]";
    let redundant = count(puzzle, "--redundant")["redundant"].clone();
    let has = |clue: &str| redundant.as_array().unwrap().contains(&json!(clue));
    assert!(has("3(2) at r1c1") && has("r1c1=1") && !has("3(2) at r3c1"), "{redundant}");
}

#[test]
fn a_typo_is_a_clue_without_which_there_is_a_solution() {
    let puzzle = "givens = '12343412.1.3.3.1'\nsums = ['r3c1 + r3c3 == 7', 'r1c1 < r1c2']";
    assert_eq!(count(puzzle, "--typos")["typos"], json!(["r3c1 + r3c3 == 7"]));
    assert_eq!(
        count("givens = '12343412.1.3.3.1'\nplaced = 'r3c1=3'", "--typos")["typos"],
        json!(["r3c1=3 (entered)"])
    );
}

#[test]
fn a_check_reports_what_follows_and_whether_any_grid_fits() {
    let windoku = run(&["variant", "check", "windoku", "--json"], "").record();
    assert_eq!(windoku["variant"]["hidden_houses"].as_array().unwrap().len(), 5);
    assert!(run(&["variant", "check", "jigsaw"], "").out.contains("Leftovers:\n  r"));
    let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    std::fs::write(&file, "size = 4\nextends = 'anti-king'").unwrap();
    let impossible = run(&["variant", "check", file.path().to_str().unwrap()], "");
    assert!(impossible.code == 1 && impossible.out.contains("no grid satisfies"), "{}", impossible.out);
    assert_eq!(run(&["variant", "check", "missing.toml"], "").code, 2);
}

#[test]
fn a_route_ends_at_its_goal_and_leaves_out_the_other_steps() {
    let solve = run(&["solve", "example:killer", "--json"], "").record();
    let steps = solve["steps"].as_array().unwrap();
    let (before, goal) = steps
        .iter()
        .map(|step| &step["place"][0])
        .enumerate()
        .filter(|(_, one)| !one.is_null())
        .nth(20)
        .unwrap();
    let toward = |sign| {
        let claim = format!("{}{sign}{}", goal["cell"].as_str().unwrap(), goal["digit"]);
        run(&["hint", "example:killer", "--toward", &claim, "--json"], "")
    };
    let route = toward("=");
    let taken = route.record()["steps"].as_array().unwrap().clone();
    assert!(taken.len() < before && taken.last().unwrap()["place"].as_array().unwrap().contains(goal));
    assert_eq!((route.code, run(&["verify", "-"], &route.out).code), (0, 0));
    assert!(toward("<>").record()["reason"].as_str().unwrap().starts_with("that is false"));
}

#[test]
fn a_goal_that_is_given_or_open_has_no_route() {
    for (goal, reason) in [("r1c1=1", "it takes no step"), ("r3c1=2", "the rules get stuck")] {
        let record = run(&["hint", "12343412.1.3.3.1", "--toward", goal, "--json"], "").record();
        assert!(
            record["steps"] == json!([]) && record["reason"].as_str().unwrap().starts_with(reason),
            "{record}"
        );
    }
}

#[test]
fn a_solve_without_a_clue_is_that_of_the_puzzle_that_lacks_it() {
    let puzzle =
        |cages| format!("givens = '12343412.1.3.3.1'\ncages = [{{ cells = 'r1c12', sum = 3 }}, {cages}]");
    let without = |clue| {
        run(&["solve", &puzzle("{ cells = 'r3c12', sum = 3 }"), "--without", clue, "--json"], "").record()
    };
    let lacking = run(&["solve", &puzzle("{ cells = 'r3c12' }"), "--json"], "").record();
    for name in ["k2", "cage r3c2", "3(2) at R3C1"] {
        let found = without(name);
        assert_eq!(found["without"], json!(["3(2) at r3c1"]));
        assert_eq!([&found["status"], &found["steps"]], [&json!("multiple"), &lacking["steps"]]);
    }
    assert_eq!(without("r1c4=4")["steps"][0]["place"][0]["cell"], "r1c4");
    for (name, reason) in [("cage", "fits 2 givens and clues"), ("arrow", "no given or clue fits")] {
        assert!(without(name)["reason"].as_str().unwrap().contains(reason));
    }
}
