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
