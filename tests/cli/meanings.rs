//! Documents with layers have the solutions that the manual gives them, also after saving.

use crate::*;

#[test]
fn documents_mean_what_they_say() {
    for line in include_str!("../fixtures/meanings.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let written = case["input"].as_str().unwrap().to_owned();
        let saved = ["toml", "json"].map(|to| run(&["convert", "-", "--to", to], &written).out);
        for text in saved.into_iter().chain([written]) {
            assert_eq!(
                run(&["count", "-", "--json"], &text).record()["solutions"],
                case["solutions"],
                "{text}"
            );
        }
    }
}

#[test]
fn rules_keep_their_structure_and_so_fit_the_limits() {
    for line in include_str!("../fixtures/structure.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let document = case["input"].as_str().unwrap();
        assert_eq!(
            run(&["count", "-", "--json"], document).record()["solutions"],
            case["solutions"],
            "{document}"
        );
        let solved = run(&["solve", "-", "--json"], document);
        assert_eq!((solved.code, run(&["verify", "-"], &solved.out).code), (0, 0), "{document}");
    }
}

#[test]
fn a_wide_unknown_is_given_and_answered_as_one_number() {
    let document = |keys: &str| {
        format!("size = 4\nunknowns.P = '-40..600'\ncages = [{{ cells = 'r1c123', product = 'P' }}]\n{keys}")
    };
    let solved = run(
        &["solve", "-", "--json"],
        &document("givens = '4312 21.. .... 3...'\nsums = ['P == 11 + r3c1']"),
    );
    assert_eq!(solved.record()["unknowns"]["P"], 12, "{}", solved.out);
    let counts =
        ["givens = 'P=24'", "clues = [{ rule = 'P * 2 == 48', when = 'P != 0' }]", "givens = 'P=-3'"]
            .map(|keys| run(&["count", "-", "--json"], &document(keys)).record()["solutions"].clone());
    assert_eq!(counts, [72, 72, 0]);
    assert!(run(&["count", "-"], &document("givens = 'P=601'")).err.contains("none of the values of P"));
    assert!(run(&["count", "-"], &document("eliminated = 'P<>6'")).err.contains("too many values"));
}

#[test]
fn worth_applies_to_parents_first_and_to_the_kinds_that_ask_for_it() {
    let count = |keys: &str| {
        let document = format!("extends = 'doublers'\ngivens = '1234341221434321'\n{keys}");
        run(&["count", "-", "--json"], &document).record()["solutions"].as_u64().unwrap()
    };
    // The 3 is doubled and then raised. The other way round it could not come to 7.
    let bonus = "[layers.bonus]\nvalues = [0, 1]\none_per = ['row', 'column', 'box']\nworth = 'a + bonus'";
    assert_eq!(count(&format!("sums = ['r1c3 == 7']\n{bonus}")), 4);
    let own = |rule: &str| count(&format!("clues = [{{ kind = 'own', cells = 'r1c12' }}]\nkinds.own.{rule}"));
    assert_eq!([own("neighbours = 'a.worth + b.worth == 4'"), own("neighbours = 'a + b == 4'")], [1, 0]);
    assert_eq!([own("sums = [{ total = 4 }]"), own("sums = [{ total = 4, digits = true }]")], [1, 0]);
}
