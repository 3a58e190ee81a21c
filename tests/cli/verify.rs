//! Saved solves: they verify as written, and not once they are tampered with.

use serde_json::json;

use crate::*;

fn saved(puzzle: &str) -> Value {
    run(&["solve", puzzle, "--json"], "").record()
}

fn verdict(record: &Value) -> (i32, Value) {
    let verified = run(&["verify", "-", "--json"], &record.to_string());
    (verified.code, verified.record())
}

#[test]
fn solves_and_hints_verify() {
    let several = "extends = 'windoku'\nplaced = 'r2c1=7'";
    let mut text = String::new();
    for puzzle in
        ["example:killer", "example:kenken", "example:futoshiki", several, EASTER_MONSTER, "1..1............"]
    {
        text += &run(&["solve", puzzle, "--json"], "").out;
    }
    text += &run(&["hint", "example:killer", "--all", "--profile", "basic", "--json"], "").out;
    text += &serde_json::to_string_pretty(&saved(EASY)).unwrap();
    let verified = run(&["verify", "-"], &text);
    assert_eq!(
        (verified.code, verified.out.matches("Verified ").count()),
        (0, 8),
        "{}{}",
        verified.out,
        verified.err
    );
}

#[test]
fn a_solve_needs_none_of_the_files_that_its_puzzle_extended() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("corners.toml"),
        "extends = 'classic'\nsize = 4\nhouses = [{ cells = 'r14c14' }]",
    )
    .unwrap();
    let file = folder.path().join("puzzle.toml");
    std::fs::write(&file, "extends = 'corners.toml'\ngivens = '1..2........3...'").unwrap();
    let record = saved(file.to_str().unwrap());
    drop(folder);
    assert!(record["steps"].to_string().contains("4h1"));
    assert_eq!(verdict(&record).0, 0);
}

#[test]
fn tampering_is_caught() {
    let tamperings: [(&str, Value, &str); 8] = [
        ("/steps/0/eliminate/0/cell", json!("1r1c4"), "not a cell"),
        ("/steps/0/eliminate/0/digit", json!(7), "step 1"),
        ("/steps/0/proof/tree/enumeration/constraints", json!([]), "step 1"),
        ("/steps/0/proof/tree/enumeration/constraints", json!(["k99"]), "no constraint `k99`"),
        ("/steps/0/proof/truths", json!(["r1c1"]), "proof.truths"),
        ("/steps", json!([]), "not at the saved grid"),
        ("/status", json!("multiple"), "status"),
        ("/puzzle", json!({"extends": "classic"}), "step 1"),
    ];
    let honest = run(
        &["solve", "example:killer", "--json", "--prune=false", "--rules", "singles,intersections,cages"],
        "",
    )
    .record();
    for (pointer, value, words) in tamperings {
        let mut record = honest.clone();
        *record.pointer_mut(pointer).unwrap() = value;
        let (code, verdict) = verdict(&record);
        assert_eq!((code, &verdict["code"]), (1, &json!("check-failed")), "{pointer}");
        assert!(verdict["reason"].as_str().unwrap().contains(words), "{verdict}");
    }
}

#[test]
fn a_derived_house_needs_distinct_cells_and_a_new_name() {
    let honest = run(&["solve", "extends = 'windoku'", "--json"], "").record();
    for (field, value, words) in
        [("cells", json!(vec!["r1c1"; 5000]), "must be distinct"), ("name", json!("r1"), "already in use")]
    {
        let mut record = honest.clone();
        record["steps"][0]["learn"][0]["house"][field] = value;
        assert!(verdict(&record).1["reason"].as_str().unwrap().contains(words));
    }
}

#[test]
fn other_text_is_refused() {
    for text in ["", "hello", r#"{"status": "ok"}"#, &"[".repeat(100_000)] {
        let refused = run(&["verify", "-", "--json"], text);
        assert_eq!((refused.code, &refused.record()["code"]), (2, &json!("bad-solve")));
    }
}

#[test]
fn a_count_or_an_error_is_called_what_it_is() {
    for (command, puzzle, words) in
        [("count", EASY, "it is a count"), ("solve", "size = 0", "an error: `size`")]
    {
        let (code, record) = verdict(&run(&[command, puzzle, "--json"], "").record());
        assert!(code == 2 && record["reason"].as_str().unwrap().contains(words), "{record}");
    }
}

#[test]
fn the_hardest_step_of_a_rating_verifies() {
    for puzzle in [
        "example:classic",
        "example:killer",
        "example:windoku",
        "example:jigsaw",
        "example:arrow",
        "1234341221434321",
        "1...............",
    ] {
        let mut record = run(&["rate", puzzle, "--step", "--json"], "").record();
        assert_eq!(
            (verdict(&record).0, &record["steps"][0]["rule"]),
            (0, &record["rule"]),
            "{puzzle}: {}",
            verdict(&record).1
        );
        if !record["rule"].is_null() {
            record["steps"][0]["proof"] = json!({"truths": [], "tree": "evident"});
            assert_eq!(verdict(&record).0, 1, "{puzzle}");
        }
    }
}

#[test]
fn cases_are_recounted_only_under_the_method_that_counted_them() {
    let mut record = saved(EASY);
    record["steps"][0]["cases"] = json!(7);
    assert_eq!(verdict(&record).0, 1);
    for method in [json!(3), Value::Null] {
        record["cases_method"] = method;
        assert_eq!(verdict(&record).0, 0);
    }
    record["steps"][0]["place"][0]["digit"] = json!(1);
    assert_eq!(verdict(&record).0, 1);
}

#[test]
fn an_inference_that_does_not_follow_is_named() {
    let mut record =
        run(&["hint", EASTER_MONSTER, "--after", "basic", "--rules", "nested-net", "--json"], "").record();
    let refutation = &mut record["steps"][0]["proof"]["tree"]["assume"];
    refutation["refutation"] =
        json!({"infer": {"inferences": [{"truth": "r1c2", "place": "7r1c2"}], "then": "evident"}});
    record["steps"][0]["proof"]["truths"] = json!(["r1c2"]);
    let complaint = run(&["verify", "-"], &record.to_string()).out;
    assert!(complaint.contains(r#"premise that it names: {"truth":"r1c2","place":"7r1c2"}"#), "{complaint}");
}

/// On this invented layout, a branch of a dynamic chain empties a cell before it comes to fill it.
#[test]
fn a_case_ends_at_a_cell_without_digits() {
    let arguments = ["hint", "-", "--all", "--rules", "dynamic-chains-plus", "--json"];
    let steps = run(&arguments, include_str!("emptied-cell.json")).out;
    let verified = run(&["verify", "-"], &steps);
    assert!(verified.out.starts_with("Verified 125 steps"), "{}{}", verified.out, verified.err);
}
