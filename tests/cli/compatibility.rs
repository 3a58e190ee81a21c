//! What users stored in each format version still opens, and a newer version is refused.

use crate::*;

fn sample(name: &str) -> String {
    format!("tests/fixtures/format-1/{name}")
}

#[test]
fn a_stored_document_keeps_its_meaning() {
    let record = run(&["count", &sample("document.toml"), "--json"], "").record();
    assert_eq!((&record["solutions"], &record["grid"]), (&1.into(), &"1234432121433412".into()));
    let rewritten = run(&["convert", &sample("document.toml"), "--to", "json"], "").record();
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
    let rules = run(&["rules", "--profile", &sample("profile.toml"), "--json"], "").records();
    let ids: Vec<_> = rules.iter().map(|rule| rule["id"].as_str().unwrap()).collect();
    assert_eq!(ids, ["naked-single", "full-house", "hidden-single", "naked-pair", "hidden-pair"]);
}

#[test]
fn stored_solves_still_verify() {
    let run = run(&["verify", &sample("solves.jsonl"), "--json"], "");
    assert_eq!((run.code, run.records().len()), (0, 5), "{}", run.out);
}

#[test]
fn a_newer_format_is_refused_before_its_unknown_keys() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("newer.toml");
    let path = file.to_str().unwrap();
    for (text, arguments) in [
        ("novelty = true\nformat = 3", &["count", path][..]),
        ("novelty = true\nformat = 3", &["count", EASY, "--variant", path]),
        ("novelty = true\nformat = 3", &["solve", EASY, "--profile", path]),
        ("\n{\"steps\": \"of another shape\", \"format\": 3}", &["verify", path]),
    ] {
        std::fs::write(&file, text).unwrap();
        let record = run(&[arguments, &["--json"]].concat(), "").record();
        assert_eq!((&record["code"], &record["line"]), (&"newer-format".into(), &2.into()), "{record}");
        for unreadable in ["0", "\"2\""] {
            std::fs::write(&file, text.replace('3', unreadable)).unwrap();
            assert_eq!(run(arguments, "").code, 2);
        }
    }
}
