//! `convert`: what it writes reads back the same.

use crate::*;

fn convert(puzzle: &str, more: &[&str]) -> Run {
    run(&[&["convert", "-", "--to"], more].concat(), puzzle)
}

fn example(name: &str) -> String {
    run(&["variant", "show", name, "--example"], "").out
}

#[test]
fn every_form_of_a_position_reads_back() {
    let position =
        run(&["convert", "example:classic", "--after", "pointing,naked-pair", "--to", "toml"], "").out;
    let [line, marks] = ["line", "candidates"].map(|form| convert(&position, &[form]).out);
    for form in ["line", "grid", "forum", "toml", "json", "fpuzzles", "sudokupad"] {
        assert_eq!(convert(&convert(&position, &[form]).out, &["line"]).out, line, "{form}");
    }
    for form in ["forum", "toml", "json", "fpuzzles"] {
        let copy = convert(&position, &[form]).out;
        assert_eq!(convert(&copy, &["candidates"]).out, marks, "{form}");
    }
    for form in ["candidates", "marks"] {
        let count = |text: &str| run(&["count", "-"], text).out.rsplit(": ").next().unwrap().to_owned();
        assert_eq!(count(&convert(&position, &[form]).out), count(&position), "{form}");
    }
}

#[test]
fn overlapping_grids_read_back_under_their_variant() {
    let grid = convert(&example("samurai"), &["grid"]);
    assert!(grid.err.contains("--variant samurai"));
    let solution = |text: &str| convert(text, &["line", "--solution", "--variant", "samurai"]).out;
    for form in ["marks", "forum", "candidates"] {
        assert_eq!(solution(&convert(&example("samurai"), &[form]).out), solution(&grid.out), "{form}");
    }
    assert_eq!(solution(&grid.out).trim().len(), 369);
    assert_eq!(
        convert(&grid.out, &["line", "--variant", "samurai"]).out,
        convert(&example("samurai"), &["line"]).out
    );
}

#[test]
fn a_form_that_would_lose_a_rule_says_which() {
    let refused = convert(&example("killer"), &["line"]);
    assert!(refused.code == 2 && refused.err.contains("`cage_map`, `totals`"), "{}", refused.err);
    assert_eq!(convert(&example("killer"), &["line", "--digits-only"]).out.trim(), ".".repeat(81));
    assert_eq!(convert(&example("kenken"), &["fpuzzles", "--json"]).record()["code"], "unsupported-rule");
}

#[test]
fn the_solution_is_written_only_if_there_is_one() {
    let solution = run(&["count", "example:killer", "--json"], "").record()["grid"].clone();
    assert_eq!(convert(&example("killer"), &["line", "--solution"]).out.trim(), solution);
    assert_eq!(convert("1...............", &["line", "--solution", "--json"]).record()["status"], "multiple");
    assert_eq!(convert("11..............", &["grid", "--solution"]).code, 1);
}

#[test]
fn many_puzzles_need_numbered_files() {
    let (folder, two) = (tempfile::tempdir().unwrap(), "1...............\n2...............\n");
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    assert_eq!(convert(two, &["toml", "--out", &path("p{n}.toml")]).code, 0);
    assert!(std::fs::read_to_string(path("p2.toml")).unwrap().contains("2..."));
    assert!(convert(two, &["toml", "--out", &path("one.toml")]).err.contains("put {n} in --out"));
    assert!(std::fs::read_to_string(path("one.toml")).unwrap().contains("1..."));
}

#[test]
fn a_batch_converted_onto_itself_loses_nothing() {
    let (folder, two) = (tempfile::tempdir().unwrap(), "1...............\n2...............\n");
    let file = folder.path().join("many.txt");
    let onto_itself = |text: &str, format| {
        std::fs::write(&file, text).unwrap();
        let path = file.to_str().unwrap();
        (
            run(&["convert", path, "--to", format, "--out", path], "").code,
            std::fs::read_to_string(&file).unwrap(),
        )
    };
    assert_eq!(onto_itself(two, "json"), (0, convert(two, &["json"]).out));
    assert_eq!(onto_itself(two, "toml"), (2, two.to_owned()));
    let flawed = format!("{two}3..............\n");
    assert_eq!(onto_itself(&flawed, "json"), (2, flawed));
}
