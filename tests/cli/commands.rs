//! What each command prints.

use crate::*;

#[test]
fn every_built_in_example_is_solved_by_checked_patterns() {
    for variant in run(&["variant", "list", "--json"], "").records() {
        let example = format!("example:{}", variant["name"].as_str().unwrap());
        let solved = run(&["solve", &example, "--check", "--profile", "patterns"], "");
        assert_eq!((solved.code, solved.err.as_str()), (0, ""), "{example}");
        assert!(
            solved.out.lines().last().unwrap().contains("every proof checked. Hardest technique:"),
            "{example}"
        );
    }
}

#[test]
fn the_grid_shows_boxes_cages_signs_and_extra_houses() {
    let document = "extends = 'killer'\nsize = 4\ngivens = '1... .... .... ....'\n\
        cages = [{ cells = 'r1c23', sum = 5 }]\npairs = [{ rule = 'a < b', cells = ['r3c1 r3c2', 'r4c4 r3c4'] }]\n\
        houses = [{ kind = 'line', cells = 'r2c1 r4c3' }]";
    let picture = "    1   2   3   4
  ┏━━━┯5━━┳━━━┯━━━┓
1 ┃ 1 │ · ╏ · │ · ┃
  ┃   └───╂───┘   ┃
2 ┃(·)  · ┃ ·   · ┃
  ┣━━━━━━━╋━━━━━━━┫
3 ┃ · < · ┃ ·   · ┃
  ┃       ┃     ∨ ┃
4 ┃ ·   · ┃(·)  · ┃
  ┗━━━━━━━┻━━━━━━━┛
( ) is in line h1; a cage runs across a dashed line
";
    let out = run(&["solve", "-"], document).out;
    assert!(out.starts_with(picture), "{out}");
}

#[test]
fn singles_are_folded_and_assumptions_labelled() {
    assert!(run(&["solve", EASY], "").out.contains("1-9  Singles  r1c3=3 "));
    let out = run(&["solve", EASY, "--rules", "singles,forcing-net"], "").out;
    assert!(!out.contains("assumption"));
    let out = run(&["solve", EASTER_MONSTER, "--rules", "singles,nested-net"], "").out;
    assert!(out.contains("Hardest technique: Nested Net (assumption)") && out.contains("case analysis"));
}

#[test]
fn a_stuck_solve_shows_the_pencil_marks() {
    let stuck = run(&["solve", EASTER_MONSTER, "--profile", "basic"], "");
    assert_eq!(stuck.code, 1);
    assert!(stuck.out.contains(" 34578 ") && stuck.out.contains("Stuck: "), "{}", stuck.out);
}

#[test]
fn colour_is_off_on_a_pipe_and_under_no_color() {
    let has_colour = |variables: &[(&str, &str)]| {
        command(&["solve", EASY]).envs(variables.iter().copied()).output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let document = format!(r#"{{"name": "a\u001b[2Jb", "givens": "{EASY}"}}"#);
    assert!(run(&["count", "-"], &document).out.starts_with("a\u{fffd}[2Jb: 1 solution: "));
    let name = "a\u{202e}b\u{9b}c\u{2066}";
    let document = serde_json::json!({"name": name, "givens": EASY}).to_string();
    assert!(run(&["count", "-"], &document).out.starts_with("a\u{fffd}b\u{fffd}c\u{fffd}: 1 solution: "));
    let as_json = run(&["count", "-", "--json"], &document);
    assert!(as_json.out.is_ascii() && as_json.record()["name"] == name, "{}", as_json.out);
}

#[test]
fn every_kind_of_toml_file_takes_any_line_end_and_names_a_no_break_space() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("own.toml");
    let path = file.to_str().unwrap();
    for (arguments, text) in [
        (&["solve", EASY, "--profile", path][..], "order = 'listed'\nrules = ['singles']\n"),
        (&["solve", EASY, "--variant", path], "extends = 'classic'\nsize = 4\n"),
        (
            &["book", path, "--json"],
            "title = 'A'\nsections = [{ variant = 'classic', size = 4, count = 1 }]\n",
        ),
        (&["hint", path, "--save", path], &format!("size = 4 # kept\ngivens = '{EASY}'\n")),
    ] {
        std::fs::write(&file, text.replace('\n', "\r")).unwrap();
        assert_eq!(run(arguments, "").err, "", "{arguments:?}");
        assert!(!std::fs::read_to_string(&file).unwrap().contains('\n'));
        std::fs::write(&file, text.replacen("s = ", "s\u{a0}= ", 1)).unwrap();
        let refused = run(arguments, "");
        assert!((refused.out + &refused.err).contains("no-break space"), "{arguments:?}: {}", refused.err);
    }
}

#[test]
fn count_says_whether_the_limit_stopped_it() {
    let count = |limit| run(&["count", "size = 4", "--json", "--limit", limit], "").record();
    assert_eq!((&count("289")["solutions"], &count("289")["complete"]), (&288.into(), &true.into()));
    assert_eq!((&count("7")["solutions"], &count("7")["complete"]), (&7.into(), &false.into()));
    assert_eq!(run(&["count", "size = 4", "--variant", "diagonal", "--json"], "").record()["solutions"], 48);
}

#[test]
fn hints_go_from_a_nudge_to_the_whole_step() {
    let hint = |level| run(&["hint", EASY, "--level", level], "").out;
    assert_eq!(
        hint("1"),
        "Full House: look at row 1. The last open cell of a full house takes the missing digit.\n"
    );
    assert_eq!(hint("2"), "Full House: Where can 3 go in row 1?\n");
    assert_eq!(hint("3"), "1  Full House  the last open cell of r1 => r1c3=3\n");
    assert_eq!(
        run(&["hint", EASY, "--json"], "").record()["hints"][1],
        "Full House: Where can 3 go in row 1?"
    );
}

#[test]
fn saved_hints_lead_to_the_solution() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.toml");
    let file = file.to_str().unwrap();
    let mut record = run(&["hint", "example:killer", "--save", file, "--json"], "").record();
    for _ in 0..81 {
        record = run(&["hint", file, "--until", "placement", "--save", file, "--json"], "").record();
    }
    assert_eq!(record["grid"], run(&["count", "example:killer", "--json"], "").record()["grid"]);
}

#[test]
fn a_profile_file_sets_the_rules_and_its_mistakes_are_shown() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.toml");
    let solve = |text| {
        std::fs::write(&file, text).unwrap();
        run(&["solve", EASY, "--json", "--profile", file.to_str().unwrap()], "").record()
    };
    assert!(
        solve("rules = ['naked-single']")["steps"]
            .as_array()
            .unwrap()
            .iter()
            .all(|step| step["rule"] == "naked-single")
    );
    let refused = solve("about = 'mine'\nrules = ['naked-singel']");
    assert_eq!((&refused["code"], &refused["line"]), (&"bad-profile".into(), &2.into()));
}

#[test]
fn a_mistake_is_shown_at_its_line() {
    let refused = run(&["solve", "-"], "extends = 'killer'\ncages = [{ cells = 'r1c1 r1c0', sum = 3 }]\n");
    assert_eq!((refused.code, refused.out.as_str()), (2, ""));
    assert!(
        refused.err.contains("standard input:2\n  2 | cages = ") && refused.err.contains("r1c0 is outside"),
        "{}",
        refused.err
    );
}

#[test]
fn a_mistyped_argument_is_called_what_it_is() {
    for (arguments, words) in [
        (&["solve", "puzzel.toml"][..], "there is no file puzzel.toml"),
        (&["solve", "killer"], "write example:killer"),
        (&["solve", "example:kiler"], "`killer`"),
        (&["solve", EASY, "--rules", "singels"], "did you mean `singles`?"),
        (&["solve", EASY, "--profile", "easy"], "default, patterns, human, basic"),
        (&["solve", EASY, "--timeout", "nan"], "seconds above 0"),
        (&["solve", "--chek", EASY], "--chek"),
        (&["count", EASY, "--limit", "0"], "--limit"),
    ] {
        let refused = run(arguments, "");
        assert!(refused.code == 2 && refused.err.contains(words), "{arguments:?}: {}", refused.err);
    }
}

#[test]
fn entries_that_fail_only_together_are_not_called_wrong() {
    let blame = |keys: &str| run(&["solve", "-", "--json"], &format!("size = 4\n{keys}")).record();
    for (keys, words) in [
        (
            "placed = 'r1c1=1 r1c2=1'",
            "at odds with the other entered digits: row r1 has 1 twice, in r1c1 and r1c2",
        ),
        ("eliminated = 'r1c1<>1234'", "leave out too much, such as 4 in r1c1: r1c1 has no candidate left"),
        ("givens = 'r1c1=1'\nplaced = 'r1c2=1'", "the entered digit r1c2=1 is wrong;"),
    ] {
        let record = blame(keys);
        assert!(record["reason"].as_str().unwrap().contains(words), "{record}");
    }
    assert_eq!(blame("placed = 'r1c1=1 r1c2=1'")["cells"], serde_json::json!(["r1c2", "r1c1"]));
}

#[test]
fn the_legend_tells_what_the_grid_cannot_show() {
    for (keys, line) in [
        ("extends = 'anti-knight'", "Cells a knight's move apart differ."),
        ("sums = ['r1c1 + r4c4 == 5']", "r1c1 and r4c4 add up to 5."),
        ("pairs = [{ rule = 'a < b', cells = ['r1c12', 'r2c1 r4c4'] }]", "r2c1 is less than r4c4."),
        ("cages = [{ cells = 'r1c12', sum = 3 }, { cells = 'r3c14', sum = 5 }]", "cages: 5(2) is r3c14"),
        ("cages = [{ cells = 'r1c12', sum = 3 }, { cells = 'r12c2' }]", "cages: 3(2) is r1c12; k2 is r12c2"),
        (
            "values = [-1, 0, 1, 2]\ncages = [{ cells = 'r1c12', sum = 3 }]",
            "the digits 1234 are worth -1, 0, 1, 2",
        ),
        (
            "houses = [{ by = '(row + col) % 4', kind = 'stripe' }]",
            "every cell is also in stripe h1 h2 h3 h4",
        ),
    ] {
        let out = run(&["solve", "-"], &format!("size = 4\n{keys}")).out;
        assert!(out.contains(&format!("\n{line}\n")), "{out}");
    }
}

#[test]
fn a_count_is_one_line_whatever_its_reason_quotes() {
    let document = "givens = '21.. .... .... ....'\npairs = [{ rule = \"a <\\nb\", cells = ['r1c12'] }]";
    let out = run(&["count", "-"], document).out;
    assert!(out.starts_with("no solution: r1c1 < r1c2 is impossible") && out.lines().count() == 1, "{out}");
}

#[test]
fn a_cage_with_one_possible_sum_is_told_that_sum() {
    let refused = run(&["count", "-"], "size = 4\ncages = [{ cells = 'r1c1234', sum = 11 }]");
    assert!(refused.err.contains("the sum of 4 different digits is 10, not 11"), "{}", refused.err);
}
