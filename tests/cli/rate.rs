//! `rate`.

use crate::*;

#[test]
fn a_rating_comes_with_the_technique_that_sets_it() {
    let record = run(&["rate", EASY, "--json"], "").record();
    assert_eq!(
        (&record["status"], &record["rating"], &record["rule"]),
        (&"solved".into(), &1.2.into(), &"hidden-single".into())
    );
    assert_eq!(run(&["rate", EASY], "").out, "1.2 Hidden Single\n");
}

#[test]
fn a_full_grid_rates_zero_and_a_puzzle_without_one_solution_not_at_all() {
    let run = run(&["rate", "-", "--json"], "1234341221434321\n1...............\n11..............\n");
    let fields: Vec<_> =
        run.records().iter().map(|record| format!("{} {}", record["status"], record["rating"])).collect();
    assert_eq!(fields, [r#""solved" 0.0"#, r#""multiple" null"#, r#""contradiction" null"#]);
    assert_eq!(run.code, 1);
}

#[test]
fn another_profile_rates_by_its_own_weights() {
    let folder = tempfile::tempdir().unwrap();
    let profile = folder.path().join("mine.toml");
    std::fs::write(&profile, "rules = ['naked-single']\n[weights]\nnaked-single = 42.5").unwrap();
    assert_eq!(run(&["rate", EASY, "--profile", profile.to_str().unwrap()], "").out, "42.5 Naked Single\n");
    assert_eq!(
        run(&["rate", EASTER_MONSTER, "--profile", "basic", "--json"], "").record()["status"],
        "stuck"
    );
}

#[test]
fn every_example_gets_a_rating() {
    for variant in run(&["variant", "list", "--json"], "").records() {
        let example = format!("example:{}", variant["name"].as_str().unwrap());
        assert!(
            run(&["rate", &example, "--json"], "").record()["rating"].as_f64().unwrap() >= 1.0,
            "{example}"
        );
    }
}
