//! `coverset logic`, and `--after`.

use std::collections::BTreeSet;

use crate::*;

const X_WING: &str = "eliminated = 'r15c2346789<>1'";
const FINNED: &str = "eliminated = 'r1c346789<>1 r5c2346789<>1'";
/// By tarek.
const FATA_MORGANA: &str =
    "........3..1..56...9..4..7......9.5.7.......8.5.4.2....8..2..9...35..1..6........";
const LOOP_TRUTHS: &str = "r28c1379 r1379c28";

fn logic(arguments: &[&str]) -> Value {
    run(&[&["logic"], arguments, &["--json"]].concat(), "").record()
}

/// Candidates as `1r2c1 1r3c1`.
fn named(list: &Value) -> String {
    let names = list
        .as_array()
        .unwrap()
        .iter()
        .map(|one| format!("{}{}", one["digit"], one["cell"].as_str().unwrap()));
    names.collect::<Vec<_>>().join(" ")
}

fn verifies(record: &Value) -> bool {
    run(&["verify", "-"], &record.to_string()).code == 0
}

#[test]
fn a_fin_stops_the_count_but_not_the_enumeration() {
    let record = logic(&["eval", FINNED, "--truths", "1r1 1r5", "--links", "1c1 1c5"]);
    assert_eq!((&record["rank"], &record["covered"]), (&0.into(), &false.into()));
    assert_eq!(
        ["uncovered", "counted", "exact"].map(|field| named(&record[field])),
        ["1r1c2", "", "1r2c1 1r3c1"]
    );
    let found = logic(&["eval", FINNED, "--truths", "1r1 1r5"]);
    assert_eq!((&found["rank"], named(&found["counted"]).as_str()), (&1.into(), "1r2c1 1r3c1"));
}

#[test]
fn enumeration_places_what_every_way_chooses() {
    let record = logic(&["eval", "eliminated = 'r1c12<>3456789 r1c3<>456789'", "--truths", "r1c123"]);
    assert_eq!(named(&record["place"]), "3r1c3");
}

#[test]
fn every_spelling_gives_the_same_sets() {
    let truths =
        |puzzle, sets| logic(&["eval", puzzle, "--truths", sets, "--links", ""])["truths"].to_string();
    for sets in
        ["1r4 1r7 2r4 2r7 r3c4 r3c5", "12R47 3N45", "12r47, R3C45", "6 Truths = {12R47 3N45}\n0 Links = {}"]
    {
        assert_eq!(truths("size = 9", sets), r#"["1r4","1r7","2r4","2r7","r3c4","r3c5"]"#);
    }
    for sets in ["10r12 12r12 r12c4", "10,12R12 12N4", "(AC)r12 r12c4"] {
        assert_eq!(truths("size = 12", sets), r#"["10r12","12r12","r12c4"]"#);
    }
    let pasted = logic(&[
        "eval",
        X_WING,
        "--truths",
        "2 Truths = {1R15}\n3 Links = {1c159}\n14 Eliminations --> r2c1<>1",
    ]);
    assert_eq!(pasted["rank"], 1);
}

#[test]
fn a_bad_set_is_refused_with_the_reason() {
    let puzzle =
        "extends = 'diagonal'\ncages = [{ cells = 'r1c12', sum = 10 }, { cells = 'r9c123', sum = 8 }]";
    for (truths, links, words) in [
        ("5w1", "", "no house `w1`; the houses are r1 to r9, c1 to c9, b1 to b9, d1, d2, k1, k2"),
        ("1k1", "", "1k1 is not a truth: cage k1 has only 2 cells, and nothing shows that it holds 1"),
        ("{1r5c5,2r5c5}", "", "is not a truth"),
        ("r1c1", "{1r5c5,2r6c6}", "r5c5=1 and r6c6=2 do not exclude each other"),
        ("5r1c2", "", "is a candidate, not a set"),
        ("0r1", "", "does not start with a digit"),
        ("{1é)r3c2}", "", "does not start with a digit"),
        ("{1r1c1", "", "not closed"),
        ("", "", "no truths"),
    ] {
        let refused = logic(&["eval", puzzle, "--truths", truths, "--links", links]);
        assert!(
            refused["status"] == "error" && refused["reason"].as_str().unwrap().contains(words),
            "{refused}"
        );
    }
    assert_eq!(logic(&["eval", puzzle, "--truths", "1k2", "--links", "1r9 {1r1c1,2r1c2}"])["status"], "ok");
    assert!(verifies(&logic(&["why", puzzle, "r9c9<>1", "--truths", "1k2"])));
}

#[test]
fn an_enumeration_past_its_cap_is_undecided() {
    let marks: Vec<String> =
        (1..=13).flat_map(|column| (14..=16).map(move |digit| format!("r1c{column}<>{digit}"))).collect();
    let cells: Vec<String> = (1..=13).map(|column| format!("r1c{column}")).collect();
    let puzzle = format!("extends = 'latin'\nsize = 16\neliminated = '{}'", marks.join(" "));
    let evaluated =
        run(&["logic", "eval", &puzzle, "--truths", &cells.join(" "), "--links", "", "--json"], "");
    assert_eq!(
        (evaluated.code, &evaluated.record()["status"], named(&evaluated.record()["exact"]).as_str()),
        (1, &"undecided".into(), "")
    );
}

#[test]
fn why_finds_a_count_and_shrinks_a_set() {
    let record = logic(&["why", X_WING, "r9c1<>1", "--truths", "1r159 2r1 r9c1"]);
    assert_eq!(record["steps"][0]["proof"]["truths"].to_string(), r#"["1r1","1r5"]"#);
    assert!(verifies(&record));
}

#[test]
fn why_falls_back_on_an_enumeration() {
    let puzzle = "extends = 'killer'\ncages = [{ cells = 'r1c12345', sum = 15 }]";
    let record = logic(&["why", puzzle, "r1c9<>1"]);
    assert_eq!(record["steps"][0]["text"], "in every way to meet 15(5) at r1c1 => -1 r1c9");
    assert!(verifies(&record));
}

#[test]
fn why_says_when_there_is_nothing_to_prove() {
    for (arguments, words) in [
        (&[EASY, "r1c3<>3"][..], "the solution has r1c3=3"),
        (&[X_WING, "r1c1=1"], "a solution has r1c1="),
        (&[EASY, "r1c3<>1"], "1 is no longer a candidate of r1c3, which sees r1c1=1"),
        (&[X_WING, "r9c1<>1", "--truths", "1r1"], "do not prove it"),
    ] {
        let record = logic(&[&["why"], arguments].concat());
        assert!(
            record["status"] == "stuck" && record["reason"].as_str().unwrap().contains(words),
            "{record}"
        );
    }
    assert_eq!(logic(&["why", EASY, "r1c3"])["code"], "bad-conclusion");
}

#[test]
fn find_keeps_to_its_bounds() {
    let find = |bounds: &[&str]| logic(&[&["find", FINNED], bounds].concat());
    let found = find(&["--digit", "1", "--houses", "rows,columns,boxes"]);
    assert_eq!(named(&found["steps"][0]["eliminate"]), "1r2c1 1r3c1");
    assert!(verifies(&found));
    for bounds in [["--rank", "0"], ["--size", "1"], ["--digit", "2"], ["--houses", "row,column"]] {
        assert_eq!(find(&bounds)["status"], "stuck", "{bounds:?}");
    }
    assert_eq!(find(&["--houses", "diagonal"])["code"], "unknown-kind");
}

#[test]
fn a_forum_post_is_plain_text() {
    let post =
        run(&["logic", "eval", EASTER_MONSTER, "--after", "basic", "--truths", LOOP_TRUTHS, "--forum"], "")
            .out;
    assert!(
        post.is_ascii()
            && post.starts_with(&format!("[code]\n{EASTER_MONSTER}\n"))
            && post.ends_with("[/code]\n"),
        "{post}"
    );
    assert!(
        post.contains("Rank 0, all covered") && post.contains(" *238 ") && post.contains("-7 r1c3"),
        "{post}"
    );
}

#[test]
fn after_advances_every_command_and_its_steps_are_saved() {
    let hint = run(&["hint", "example:killer", "--after", "singles,cages", "--json"], "").record();
    assert!(hint["after"].as_array().unwrap().len() > 20 && hint["steps"][0]["rule"] != "cage-combinations");
    assert!(verifies(&hint));
    let solve = run(&["solve", EASY, "--after", "basic", "--check", "--json"], "").record();
    assert_eq!((&solve["status"], solve["steps"].as_array().unwrap().len()), (&"solved".into(), 0));
    assert!(!run(&["graph", EASY, "--after", "singles"], "").out.contains(" -- "));
    assert_eq!(
        logic(&["eval", "extends = 'windoku'", "--after", "hidden-house", "--truths", "1h5"])["status"],
        "ok"
    );
    assert!(run(&["count", EASY, "--after", "basics"], "").err.contains("`basics`"));
}

#[test]
fn an_exocet_is_confirmed_broken_or_refused() {
    let test = |base, targets| logic(&["exocet", FATA_MORGANA, "--base", base, "--targets", targets]);
    let lock = test("r5c4,r5c6", "R4C2 r6c8");
    assert_eq!(named(&lock["steps"][0]["eliminate"]), "2r4c2 4r4c2");
    assert!(verifies(&lock));
    for (base, targets, status, reason) in [
        ("r5c46", "r4c2 r6c7", "stuck", "1 can be in the base and in no target"),
        ("r5c4 r1c1", "r4c2 r6c8", "stuck", "r5c4 and r1c1 do not see each other"),
        ("r5c46", "r4c2 r6c78", "stuck", "room for 3 base digits"),
        ("r5c46", "r5c4", "error", "r5c4 cannot be both"),
        ("r5c1", "r4c2", "error", "in the base: r5c1 already holds 7"),
        ("r5c44", "r4c2", "error", "r5c4"),
        ("r5c456", "", "error", "in the targets: expected 1 to 8 cells"),
        ("r1c12", "", "stuck", "no targets were found"),
    ] {
        let answer = test(base, targets);
        assert!(
            answer["status"] == status && answer["reason"].as_str().unwrap().contains(reason),
            "{answer}"
        );
    }
}

#[test]
fn a_lock_that_removes_nothing_is_still_a_lock() {
    let spent = "givens = '........3..1..56...9..4..7......9.5.7.......8.5.4.2....8..2..9...35..1..6........'\n\
                 eliminated = 'r4c2<>2 r4c2<>4'";
    let lock = logic(&["exocet", spent, "--base", "r5c46", "--targets", "r4c2 r6c8"]);
    assert_eq!((&lock["status"], &lock["steps"][0]["name"]), (&"ok".into(), &"Junior Exocet".into()));
    assert!(verifies(&lock));
}

#[test]
fn the_targets_of_a_base_are_found_and_give_all_that_a_hint_does() {
    let removed = |record: &Value| {
        let lists = record["steps"].as_array().unwrap().iter().map(|step| named(&step["eliminate"]));
        lists.flat_map(|list| list.split(' ').map(str::to_owned).collect::<Vec<_>>()).collect::<BTreeSet<_>>()
    };
    let found = logic(&["exocet", FATA_MORGANA, "--base", "r5c46"]);
    let hinted = run(&["hint", FATA_MORGANA, "--all", "--rules", "exocet", "--json"], "").record();
    assert!(found["steps"][0]["text"].as_str().unwrap().contains("targets r4c2 and r6c8"));
    assert_eq!(removed(&found), removed(&hinted));
    assert!(verifies(&found));
}

#[test]
fn a_fish_is_read_as_its_step_writes_it() {
    for puzzle in [X_WING, FINNED, "eliminated = 'r1c3456789<>1 r23456789c1<>2 r1c2<>2 r5c1346789<>1'"] {
        let hinted = run(&["hint", puzzle, "--rules", "fish", "--json"], "").record();
        let step = &hinted["steps"][0];
        let read = logic(&["eval", puzzle, "--truths", step["text"].as_str().unwrap()]);
        assert_eq!((&read["truths"], &read["exact"]), (&step["proof"]["truths"], &step["eliminate"]));
    }
}

#[test]
fn find_lists_what_it_has_before_it_is_done() {
    let running =
        Running::start(&["logic", "find", X_WING, "--size", "..60", "--rank", "..9", "--limit", "999"]);
    assert!(std::iter::from_fn(|| running.line()).any(|line| line.contains("2 truths {1r1 1r5}")));
}

#[test]
fn proofs_can_be_left_out() {
    let mut whole = run(&["solve", "example:killer", "--json"], "").record();
    let brief = run(&["solve", "example:killer", "--json", "--no-proof"], "").record();
    for step in whole["steps"].as_array_mut().unwrap() {
        step.as_object_mut().unwrap().remove("proof").unwrap();
    }
    assert_eq!(brief, whole);
    assert!(!verifies(&brief));
}
