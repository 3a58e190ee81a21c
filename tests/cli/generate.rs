//! `generate`.

use itertools::Itertools;

use crate::*;

fn generate(options: &str) -> Run {
    run(&["generate"].into_iter().chain(options.split(' ')).collect_vec(), "")
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_threads_and_either_search_path() {
    for options in
        ["--count 20", "--count 4 --variant killer", "--count 3 --variant jigsaw --size 6 --rating medium"]
    {
        let arguments = ["generate", "--seed", "5"].into_iter().chain(options.split(' ')).collect_vec();
        let portable =
            command(&arguments).args(["--jobs", "1"]).env("COVERSET_SIMD", "off").output().unwrap();
        let run = generate(&format!("{options} --seed 5 --jobs 3"));
        assert_eq!((run.code, run.out.as_bytes()), (0, &portable.stdout[..]));
        assert_ne!(
            run.records()[0]["meta"]["solution"],
            generate(&format!("{options} --seed 6")).records()[0]["meta"]["solution"]
        );
    }
}

#[test]
fn the_recorded_seed_makes_the_puzzle_again() {
    let made = generate("--size 6").record();
    assert_eq!(generate(&format!("--size 6 --seed {}", made["meta"]["seed"])).record(), made);
}

#[test]
fn a_needed_rule_is_used_and_the_simpler_ones_get_stuck() {
    let puzzle = generate("--needs x-wing --seed 1").out;
    let steps = run(&["solve", "-", "--json"], &puzzle).record()["steps"].take();
    assert!(steps.as_array().unwrap().iter().any(|step| step["rule"] == "x-wing"));
    assert_eq!(
        run(&["solve", "-", "--json", "--rules", "singles,intersections,naked-pair"], &puzzle).record()["status"],
        "stuck"
    );
}

#[test]
fn a_run_holds_no_puzzle_twice_and_says_when_there_are_no_more() {
    let run = generate("--variant latin --size 2 --count 100 --seed 1");
    assert_eq!((run.code, run.records().len()), (1, 8));
    assert!(run.out.lines().all_unique() && run.err.contains("only 8 such puzzles"), "{}", run.err);
}

#[test]
fn a_variant_without_a_grid_says_so() {
    let record = generate("--variant anti-king --size 4 --json").record();
    assert_eq!(
        (&record["status"], &record["reason"]),
        (&"contradiction".into(), &"no grid satisfies this variant".into())
    );
}

#[test]
fn a_target_out_of_reach_ends_with_the_nearest_miss() {
    let run = generate("--size 4 --rating extreme --timeout 1 --json");
    let record = run.record();
    assert_eq!((run.code, &record["status"]), (1, &"timeout".into()));
    assert_eq!(
        crate::run(&["rate", "-", "--json"], &record["puzzle"].to_string()).record()["rating"],
        record["rating"]
    );
}

#[test]
fn bad_options_are_named() {
    for (options, words) in [
        ("--rating 5..3", "ends before it starts"),
        ("--rating tough", "easy, medium, hard"),
        ("--needs x-wig", "x-wing"),
        ("--symmetry round", "rotational"),
        ("--count 0", "--count"),
    ] {
        let run = generate(options);
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains(words), "{options}: {}", run.err);
    }
}

#[test]
fn what_is_not_invented_is_not_passed_off() {
    let refused = run(&["generate", "--variant", "thermometer"], "");
    assert!(
        refused.code == 2 && refused.out.is_empty() && refused.err.contains("`thermometer`"),
        "{}",
        refused.err
    );
    let boxed = run(&["generate", "--variant", "jigsaw,anti-knight,anti-king", "--seed", "1"], "");
    assert!(
        boxed.code == 1 && boxed.out.is_empty() && boxed.err.contains("no irregular regions"),
        "{}",
        boxed.err
    );
}
