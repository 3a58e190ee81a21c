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
fn boxes_are_not_passed_off_as_irregular_regions() {
    let boxed = run(&["generate", "--variant", "jigsaw,anti-knight,anti-king", "--seed", "2"], "");
    assert!(
        boxed.code == 1 && boxed.out.is_empty() && boxed.err.contains("no irregular regions"),
        "{}",
        boxed.err
    );
}

fn generated(arguments: &[&str], input: &str) -> serde_json::Value {
    run(&[&["generate", "--seed", "3", "--timeout", "200"], arguments].concat(), input).record()
}

fn solutions(document: &serde_json::Value) -> serde_json::Value {
    run(&["count", "-", "--limit", "2", "--json"], &document.to_string()).record()["solutions"].clone()
}

fn givens(document: &serde_json::Value) -> String {
    run(&["convert", "-", "--to", "line", "--digits-only"], &document.to_string()).out.trim().to_owned()
}

#[test]
fn clues_of_two_kinds_are_invented_and_none_is_spare() {
    let made = generated(&["--variant", "thermometer,whisper", "--size", "6", "--givens", "0..1"], "");
    assert!(solutions(&made) == 1 && givens(&made).matches('.').count() >= 35, "{made}");
    let clues = made["clues"].as_array().unwrap();
    for kind in ["thermometer", "whisper"] {
        assert!(clues.iter().any(|clue| clue["kind"] == kind), "{made}");
    }
    for place in 0..clues.len() {
        let mut lesser = made.clone();
        lesser["clues"].as_array_mut().unwrap().remove(place);
        assert_eq!(solutions(&lesser), 2, "{made} without clue {place}");
    }
}

#[test]
fn a_kind_of_ones_own_is_placed_or_refused() {
    let kind = |body: &str| format!("size = 6\n[kinds.step]\n{body}\n");
    let made = generated(&["-"], &kind("neighbours = 'abs(a - b) == 2'\ndraw = 'line'"));
    assert!(solutions(&made) == 1 && made["clues"][0]["kind"] == "step", "{made}");
    for body in ["neighbours = 'abs(a - b) == 2'\ndraw = 'none'", "neighbours = 'a + b == 1'\ndraw = 'line'"]
    {
        let refused = run(&["generate", "-", "--timeout", "200"], &kind(body));
        assert!(refused.code != 0 && refused.err.contains("cannot place a `step`"), "{}", refused.err);
    }
}

#[test]
fn a_kind_that_only_makes_digits_equal_is_placed() {
    let made = generated(&["--variant", "palindrome", "--size", "6"], "");
    assert!(solutions(&made) == 1 && made["clues"][0]["kind"] == "palindrome", "{made}");
}

#[test]
fn givens_are_counted_or_masked() {
    let made = generated(&["--size", "6", "--givens", "14"], "");
    assert!(solutions(&made) == 1 && givens(&made).matches('.').count() == 22, "{made}");
    let mask = "x..x.xx..xx.x..x";
    let made = generated(&["--size", "4", "--mask", mask], "");
    assert_eq!(givens(&made).replace(|symbol| symbol != '.', "x"), mask);
    assert_eq!(solutions(&made), 1);
    let refused = run(&["generate", "--size", "4", "--givens", "17"], "");
    assert!(refused.code == 2 && refused.err.contains("16 cells"), "{}", refused.err);
}

#[test]
fn a_person_can_finish_a_puzzle_made_for_the_human_profile() {
    let made = generated(&["--variant", "arrow", "--size", "6", "--profile", "human"], "");
    let solved = run(&["solve", "-", "--profile", "human", "--json"], &made.to_string()).record();
    assert_eq!(solved["status"], "solved");
}

fn ending(document: &serde_json::Value, profile: &str) -> serde_json::Value {
    run(&["solve", "-", "--profile", profile, "--json"], &document.to_string()).record()["status"].take()
}

#[test]
fn by_default_a_person_can_finish_a_puzzle_with_clues() {
    let made = generate("--variant arrow,little-killer --size 6 --count 6 --seed 1").records();
    assert!(made.len() == 6 && made.iter().all(|made| ending(made, "human") == "solved"));
}

#[test]
fn a_draft_is_finished_with_clues_that_leave_its_own_alone() {
    let draft = "extends = 'kropki'\nsize = 6\nclues = [{ kind = 'white-dot', cells = 'r1c12' }]";
    for (options, kinds) in [
        (["--givens", "0"], "white-dot black-dot"),
        (["--add", "cages"], "cage"),
        (["--add", "thermometer"], "thermometer"),
    ] {
        let made = generated(&[&["-"], &options[..]].concat(), draft);
        let (own, added) = made["clues"].as_array().unwrap().split_first().unwrap();
        assert!(
            solutions(&made) == 1 && givens(&made) == ".".repeat(36) && own["kind"] == "white-dot",
            "{made}"
        );
        assert!(added.iter().all(|clue| kinds.contains(clue["kind"].as_str().unwrap())), "{made}");
        assert!(!added.iter().any(|clue| clue["kind"] == "black-dot" && clue["cells"] == "r1c1 r1c2"));
    }
    for (kind, words) in [("white-dto", "white-dot"), ("cave", "rules besides its clues")] {
        let refused = run(&["generate", "-", "--add", kind], draft);
        assert!(refused.code == 2 && refused.err.contains(words), "{}", refused.err);
    }
}

#[test]
fn clues_in_parts_or_of_scattered_cells_are_placed() {
    for variant in ["clone", "equal-sums", "same-values", "counting-circles"] {
        let made = generated(&["--variant", variant, "--size", "6"], "");
        assert!(solutions(&made) == 1 && made["clues"][0]["kind"] == variant, "{made}");
    }
}

#[test]
fn fog_leaves_no_guess_and_keeps_its_own_light() {
    let lit = |made: &serde_json::Value| {
        made["fog"]["lit"].as_str().unwrap().split(' ').map(str::to_owned).collect_vec()
    };
    let asked = generated(&["--variant", "kropki", "--size", "6", "--fog"], "");
    let own = generated(&["-"], "extends = 'killer'\nsize = 6\nfog.lit = 'r6c56'");
    for made in [&asked, &own] {
        assert!(ending(made, "human") == "solved" && lit(made).len() < 30, "{made}");
    }
    assert!(lit(&own).ends_with(&["r6c5".into(), "r6c6".into()]));
}

#[test]
fn one_seed_gives_other_grids_for_other_variants_and_targets() {
    let options =
        ["--variant killer", "--variant kropki", "--variant thermometer", "--rating easy", "--rating medium"];
    let grid =
        |option| generate(&format!("--size 6 --seed 1 {option}")).record()["meta"]["solution"].to_string();
    assert!(options.into_iter().map(grid).all_unique());
}

#[test]
fn a_documents_fog_is_laid_after_its_clues_and_gets_the_light_that_it_needs() {
    let made = generated(&["-", "--givens", "0"], "extends = 'kropki'\nsize = 6\nfog.lit = 'r1c1'");
    let lit = made["fog"]["lit"].as_str().unwrap();
    assert!(ending(&made, "human") == "solved" && lit.starts_with("r1c1 "), "{made}");
}
