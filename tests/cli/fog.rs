//! A solve in fog uses only what a player can see.

use crate::*;

fn next_steps(keys: &str) -> Vec<Value> {
    let document = format!("size = 4\nextends = ['thermometer', 'kropki', 'whisper']\n{keys}");
    run(&["hint", "-", "--all", "--rules", "whole-clue", "--json"], &document).record()["steps"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn a_clue_counts_once_all_of_it_is_lit() {
    for clue in [
        "cages = [{ cells = 'r1c12', sum = 3 }]",
        "clues = [{ kind = 'black-dot', cells = 'r1c12' }]",
        "givens = 'r1c2=1'",
    ] {
        let is_used = |lit| {
            let record = run(
                &["solve", "-", "--json"],
                &format!("size = 4\nextends = 'kropki'\n{clue}\nfog.lit = '{lit}'"),
            )
            .record();
            record["steps"] != serde_json::json!([]) || record["grid"] != ".".repeat(16)
        };
        assert_eq!([is_used("r1c1"), is_used("r1c12")], [false, true], "{clue}");
    }
}

#[test]
fn a_lit_stretch_counts_if_its_rule_holds_for_any_and_its_direction_shows() {
    let with = |kind, lit| {
        next_steps(&format!("clues = [{{ {kind}, cells = 'r12c2 r3c3' }}]\nfog.lit = '{lit}'")).len()
    };
    assert!(with("kind = 'whisper', gap = 3", "r2c2 r3c3") > 0 && with("kind = 'thermometer'", "r12c2") > 0);
    assert_eq!(with("kind = 'thermometer'", "r2c2 r3c3"), 0);
}

#[test]
fn a_solve_says_what_each_step_lights_and_where_a_player_must_guess() {
    let puzzle = |reveals| {
        format!("givens = '123. .41. 2.4. ...1'\nfog = {{ lit = 'r1c123', reveals = [{reveals}] }}")
    };
    let unfair = run(&["solve", "-", "--json"], &puzzle("{ when = 'r1c4', lights = 'r2c23' }"));
    let record = unfair.record();
    let lit =
        record["steps"].as_array().unwrap().iter().filter_map(|step| step.get("reveals")).collect::<Vec<_>>();
    assert_eq!(lit, [&serde_json::json!(["r2c2", "r2c3"])]);
    let when = format!("a player must guess after step {}", record["steps"].as_array().unwrap().len());
    assert!(record["status"] == "stuck" && record["reason"].as_str().unwrap().starts_with(&when), "{record}");
    assert_eq!(run(&["verify", "-"], &unfair.out).code, 0);

    let mut peeking = record.clone();
    peeking["puzzle"]["fog"]["reveals"][0]["when"] = "r4c1".into();
    assert_eq!(run(&["verify", "-"], &peeking.to_string()).code, 1);
}

#[test]
fn a_count_and_a_link_have_all_that_the_fog_hides() {
    let puzzle = format!("givens = '{EASY}'\nfog.lit = 'r1c1'");
    assert_eq!(run(&["count", "-", "--json"], &puzzle).record()["solutions"], 1);
    let link = run(&["convert", "-", "--to", "sudokupad"], &puzzle).out;
    let copy = run(&["convert", "-", "--to", "json"], &link).record();
    assert_eq!(
        (&copy["fog"]["lit"], copy["givens"].as_str().unwrap().matches(char::is_numeric).count()),
        (&"r1c1".into(), 7)
    );
}
