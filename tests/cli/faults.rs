//! Puzzles without exactly one solution, and the kinds of fault that users report in other solvers.

use crate::*;

#[test]
fn reported_faults_do_not_occur() {
    let cases = include_str!("../fixtures/faults.jsonl");
    let (counts, solves) = (
        run(&["count", "-", "--json"], cases).records(),
        run(&["solve", "-", "--json", "--check"], cases).records(),
    );
    assert_eq!((counts.len(), solves.len()), (cases.lines().count(), cases.lines().count()));
    for ((case, count), solve) in cases.lines().zip(counts).zip(solves) {
        let meta = &serde_json::from_str::<Value>(case).unwrap()["meta"];
        let counted = if count["complete"] == true { count["solutions"].clone() } else { "many".into() };
        assert_eq!(counted, meta["solutions"], "{case}");
        match meta["solutions"].as_u64() {
            Some(0) => assert_eq!(solve["status"], "contradiction", "{case}"),
            Some(1) => assert_eq!(
                (&solve["status"], &solve["grid"]),
                (&"solved".into(), &meta["solution"]),
                "{case}"
            ),
            _ => assert_eq!(solve["status"], "multiple", "{case}"),
        }
        for word in meta["reason_mentions"].as_array().into_iter().flatten() {
            assert!(
                [&count, &solve]
                    .iter()
                    .all(|record| record["reason"].as_str().unwrap().contains(word.as_str().unwrap())),
                "{solve}"
            );
        }
    }
}

fn reason(document: &str) -> String {
    run(&["solve", "-", "--json"], document).record()["reason"].as_str().unwrap().to_owned()
}

#[test]
fn a_contradiction_is_told_in_cells_and_digits() {
    assert_eq!(reason("1..1............"), "row r1 has 1 twice, in r1c1 and r1c4");
    assert_eq!(
        reason(".12.3...4......."),
        "r1c1 has no candidate: it sees r1c2=1, r1c3=2, r2c1=3 and r3c1=4"
    );
    assert_eq!(
        reason("size = 4\ngivens = '...1............'\ncages = [{ cells = 'r1c12', sum = 4 }]"),
        "the 4(2) cage r1c1 r1c2 must be {13}, which is impossible with r1c4=1"
    );
}

#[test]
fn unknowns_and_helpers_do_not_garble_a_count() {
    let ciphered = reason(
        "size = 6\ncipher = 'AB'\ncages = [{ cells = 'r1c123', sum = 'AB' }]\ngivens = 'r1c1=1 r1c2=4 r1c3=5'",
    );
    assert!(ciphered.contains("impossible") && !ciphered.contains('{'), "{ciphered}");
    let helped = run(&["count", "size = 4\nunknowns.T = { values = '1..2', hidden = true }"], "").out;
    assert_eq!(helped.lines().count(), 1, "{helped}");
}

#[test]
fn a_hints_claim_is_not_a_digit_that_was_entered() {
    let hint = run(&["hint", "example:killer", "--placed", "r3c3=8 r7c7=4", "--level", "2"], "").out;
    assert!(hint.contains("r3c4 is 6") || hint.contains("r7c6 is 8"), "{hint}");
}

#[test]
fn a_printed_grid_of_pencil_marks_is_read_back() {
    let puzzle = ".7.....96.....3...2.59.4..1.4...52.....8.2.....97...4.4..2.89.7...1.....75.....2.";
    let printed = run(&["logic", "eval", puzzle, "--after", "basic", "--truths", "8r19"], "").out;
    let grid: String = printed.split_inclusive('\n').take(14).collect();
    assert!(run(&["hint", "-"], &grid).out.contains("X-Wing"), "{grid}");
}

#[test]
fn the_solver_is_told_which_of_their_own_entries_is_wrong() {
    assert!(
        reason(&format!("givens = '{EASY}'\nplaced = 'r1c3=3 r3c1=1 r3c3=4'"))
            .starts_with("the entered digit r3c1=1 is wrong")
    );
    assert!(
        reason(&format!("givens = '{EASY}'\neliminated = 'r2c1<>3'"))
            .starts_with("the pencil marks wrongly leave out 3 in r2c1")
    );
}

#[test]
fn several_solutions_show_what_is_certain_without_assumptions() {
    let solved = run(&["solve", "123.............", "--json"], "");
    let record = solved.record();
    assert_eq!(
        (solved.code, &record["status"], &record["grid"]),
        (1, &"multiple".into(), &"1234............".into())
    );
    assert!(record["steps"].as_array().unwrap().iter().all(|step| step["tier"] == "pattern"));
}

#[test]
fn a_sheet_whose_first_row_ends_before_its_first_digit_is_refused() {
    let refused = run(&["count", "-"], ",,,,\n,,,,,,,1,\n");
    assert!(refused.code == 2 && refused.err.starts_with("error: "), "{}", refused.err);
}
