//! `count --suggest` and `count --tally`, held against the list of solutions.

use itertools::Itertools;
use serde_json::json;

use crate::*;

fn draft() -> Value {
    json!({"extends": "kropki", "givens": "1.2.......3.5.....4............6...1", "clues": [{"kind": "white-dot", "cells": "r4c2 r4c3"}]})
}

fn count(document: &Value, options: &[&str]) -> Value {
    run(&[&["count", "-", "--json"], options].concat(), &document.to_string()).record()
}

fn solutions(document: &Value) -> Vec<Vec<u8>> {
    let listed = run(&["count", "-", "--list"], &document.to_string()).out;
    listed.lines().map(|line| line.bytes().map(|symbol| symbol - b'0').collect()).collect()
}

/// The draft as a setter would have it after taking a suggestion.
fn taking(document: &Value, answer: &Value, suggestion: &Value) -> Value {
    let joined = |old: &Value, new: &Value| {
        let all = |list: &Value| {
            list.as_array().cloned().unwrap_or_else(|| list.as_str().into_iter().map(Value::from).collect())
        };
        Value::from([all(old), all(new)].concat())
    };
    let mut taken = document.clone();
    taken["clues"] = joined(&document["clues"], &suggestion["clues"]);
    taken["extends"] = joined(&document["extends"], &answer["extends"]);
    taken
}

#[test]
fn the_best_single_dot_is_that_of_plain_enumeration() {
    let all = solutions(&draft());
    let edges =
        (0..36).flat_map(|a| [(a % 6 < 5).then_some([a, a + 1]), (a < 30).then_some([a, a + 6])]).flatten();
    let left = edges.map(|[a, b]| all.iter().filter(|grid| grid[a].abs_diff(grid[b]) == 1).count());
    let fewest = left.filter(|&left| left > 0).min().unwrap();
    let answer = count(&draft(), &["--suggest", "white-dot"]);
    let singles = answer["suggestions"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|one| one["clues"].as_array().unwrap().len() == 1);
    let counts = singles.map(|one| one["solutions"].as_u64().unwrap()).collect_vec();
    assert!(fewest > 1 && counts[0] == fewest as u64 && counts.is_sorted(), "{fewest} {answer}");
    assert_eq!(answer["solutions"], all.len());
}

#[test]
fn each_suggestion_leaves_what_it_says_and_the_first_leaves_one() {
    let mut own = draft();
    own["kinds"] = json!({"waltz": {"draw": "line", "neighbours": "(a - b) % 3 == 0"}});
    for kinds in [
        "kropki",
        "cages",
        "thermometer,xv",
        "sandwich",
        "little-killer",
        "quadruple",
        "odd-even",
        "clone",
        "equal-sums",
        "waltz",
    ] {
        let answer = count(&own, &["--suggest", kinds, "--most", "2"]);
        let suggestions = answer["suggestions"].as_array().unwrap();
        for suggestion in suggestions {
            let taken = taking(&own, &answer, suggestion);
            assert_eq!(suggestion["solutions"], count(&taken, &[])["solutions"], "{suggestion}");
            let rating = run(&["rate", "-", "--json"], &taken.to_string()).record()["rating"].as_f64();
            let shown = suggestion["difficulty"]
                .as_str()
                .and_then(|words| words.split_once('(')?.1.trim_end_matches(')').parse().ok());
            assert_eq!(shown, rating, "{suggestion}");
        }
        assert_eq!(suggestions[0]["solutions"], 1, "{kinds}");
    }
}

#[test]
fn a_draft_that_needs_no_clue_or_has_too_many_solutions_says_so() {
    for (givens, status, reason) in [
        (EASY, "ok", ""),
        ("11..............", "contradiction", "twice"),
        ("................", "stuck", "100 solutions or more"),
    ] {
        let answer = count(&json!({"givens": givens}), &["--suggest", "cage", "--limit", "100"]);
        assert!(answer["status"] == status && answer["suggestions"] == json!([]), "{answer}");
        assert!(answer["reason"].as_str().unwrap_or_default().contains(reason), "{answer}");
    }
    let shown = json!({"extends": "kropki", "size": 4, "all_shown": "white-dot"});
    assert!(count(&shown, &["--suggest", "white-dot"])["reason"].as_str().unwrap().contains("shown already"));
}

#[test]
fn a_tally_counts_the_solutions_with_each_candidate() {
    let all = solutions(&draft());
    let expected = (0..36).cartesian_product(1..=6).filter_map(|(cell, digit)| {
        let solutions = all.iter().filter(|grid| grid[cell] == digit).count();
        let name = format!("r{}c{}", cell / 6 + 1, cell % 6 + 1);
        (1..all.len())
            .contains(&solutions)
            .then(|| json!({"cell": name, "digit": digit, "solutions": solutions}))
    });
    assert_eq!(count(&draft(), &["--tally"])["tally"], Value::from_iter(expected));
    assert_eq!(count(&draft(), &["--tally", "--limit", "3"])["tally"], Value::Null);
}

#[test]
fn a_tally_has_the_solutions_that_only_rename_digits() {
    let tally = count(&json!({"givens": "1..............."}), &["--tally"])["tally"].take();
    let beside = tally.as_array().unwrap().iter().filter(|one| one["cell"] == "r1c2");
    assert_eq!(beside.map(|one| one["solutions"].clone()).collect_vec(), [24, 24, 24]);
}
