//! What users stored in each format version still opens, and a newer version is refused.

use crate::*;

fn sample(name: &str) -> String {
    format!("tests/fixtures/{name}")
}

#[test]
fn a_stored_document_keeps_its_meaning() {
    let record = run(&["count", &sample("format-1/document.toml"), "--json"], "").record();
    assert_eq!((&record["solutions"], &record["grid"]), (&1.into(), &"1234432121433412".into()));
    let rewritten = run(&["convert", &sample("format-1/document.toml"), "--to", "json"], "").record();
    for key in [
        "name",
        "regions",
        "houses",
        "cages",
        "sums",
        "pairs",
        "clues",
        "kinds",
        "givens",
        "placed",
        "eliminated",
        "meta",
    ] {
        assert!(!rewritten[key].is_null(), "{key}");
    }
}

#[test]
fn a_stored_profile_keeps_its_rules_and_their_order() {
    let rules = run(&["rules", "--profile", &sample("format-1/profile.toml"), "--json"], "").records();
    let ids: Vec<_> = rules.iter().map(|rule| rule["id"].as_str().unwrap()).collect();
    assert_eq!(ids, ["naked-single", "full-house", "hidden-single", "naked-pair", "hidden-pair"]);
}

#[test]
fn stored_solves_still_verify() {
    let run = run(&["verify", &sample("format-1/solves.jsonl"), "--json"], "");
    assert_eq!((run.code, run.records().len()), (0, 5), "{}", run.out);
}

#[test]
fn what_format_2_stored_opens_whole() {
    let counted = run(&["count", &sample("format-2/document.toml"), "--json"], "").record();
    assert_eq!((&counted["solutions"], &counted["warnings"][0]["code"]), (&908.into(), &"bad-value".into()));
    let saved = run(&["convert", &sample("format-2/document.toml"), "--to", "toml"], "").out;
    assert_eq!(run(&["count", "-", "--json"], &saved).record()["solutions"], 908);

    let [link, example] =
        [&*sample("format-2/link.txt"), "example:killer"].map(|source| run(&["canonical", source], ""));
    assert_eq!((link.out, &*link.err), (example.out, ""));
    let rules = run(&["rules", "--profile", &sample("format-2/profile.toml"), "--json"], "");
    assert!(rules.code == 0 && rules.out.contains("cage-combinations"), "{}", rules.err);
}

#[test]
fn a_format_2_solve_is_held_to_its_proofs_under_the_reading_that_it_had() {
    for (file, warning) in [("solves", Value::Null), ("misread-solves", "changed-meaning".into())] {
        let run = run(&["verify", &sample(&format!("format-2/{file}.jsonl")), "--json"], "");
        assert_eq!((run.code, run.records().len()), (0, 3), "{}", run.out);
        assert!(run.records().iter().all(|record| record["warnings"][0]["code"] == warning), "{}", run.out);
    }
}

#[test]
fn a_format_2_solve_may_cite_a_rule_that_is_no_longer_one_scan() {
    let run = run(&["verify", &sample("format-2/flattened-solves.jsonl"), "--json"], "");
    assert_eq!((run.code, run.records().len()), (0, 4), "{}", run.out);
}

#[test]
fn what_format_3_stored_opens_whole() {
    let counted = run(&["count", &sample("format-3/documents.jsonl"), "--json"], "").records();
    assert_eq!(counted.iter().map(|one| &one["solutions"]).collect::<Vec<_>>(), [1, 1, 1]);
    let verified = run(&["verify", &sample("format-3/solves.jsonl"), "--json"], "");
    assert_eq!((verified.code, verified.records().len()), (0, 3), "{}", verified.out);
}

#[test]
fn a_solve_is_in_format_3_and_its_puzzle_says_so_only_if_it_needs_to() {
    let told = "size = 4\nsums = [{ rule = 'r1c1 == 1', about = 'It starts with 1.' }]";
    for (puzzle, format) in [("example:doublers", Value::Null), (told, 3.into())] {
        let record = run(&["solve", puzzle, "--json"], "").record();
        assert_eq!((&record["format"], &record["puzzle"]["format"]), (&3.into(), &format), "{puzzle}");
    }
}

#[test]
fn a_newer_format_is_refused_before_its_unknown_keys() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("newer.toml");
    let path = file.to_str().unwrap();
    for (text, arguments) in [
        ("novelty = true\nformat = 4", &["count", path][..]),
        ("novelty = true\nformat = 4", &["count", EASY, "--variant", path]),
        ("novelty = true\nformat = 4", &["solve", EASY, "--profile", path]),
        ("\n{\"steps\": \"of another shape\", \"format\": 4}", &["verify", path]),
    ] {
        std::fs::write(&file, text).unwrap();
        let record = run(&[arguments, &["--json"]].concat(), "").record();
        assert_eq!((&record["code"], &record["line"]), (&"newer-format".into(), &2.into()), "{record}");
        for unreadable in ["0", "\"2\""] {
            std::fs::write(&file, text.replace('4', unreadable)).unwrap();
            assert_eq!(run(arguments, "").code, 2);
        }
    }
}
