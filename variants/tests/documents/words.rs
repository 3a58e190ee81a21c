//! Players read each rule that a puzzle uses, once, and never a formula.

use coverset_variants::builtins;

use crate::*;

/// The rules of a 4x4 beyond its rows, columns and boxes, and how many warnings its setter gets.
fn told(keys: &str) -> (String, usize) {
    let rules = load(&format!("size = 4\n{keys}")).rules_in_words();
    (rules.further.join(" "), rules.warnings.len())
}

#[test]
fn every_built_in_has_words_for_all_its_rules() {
    for builtin in builtins() {
        let rules = load(&builtin.example()).rules_in_words();
        assert_eq!(rules.warnings, [], "{}", builtin.name());
        assert!(rules.further.iter().all_unique() && rules.further.len() < 9, "{:?}", rules.further);
        assert!(!rules.further.concat().contains(['=', '<', '`', '{', '|']), "{:?}", rules.further);
    }
}

#[test]
fn only_the_rules_in_use_are_stated_and_each_once() {
    let dots = "extends = ['kropki', 'thermometer', 'killer', 'anti-king']\n\
                clues = [{ kind = 'white-dot', cells = 'r1c12' }, { kind = 'white-dot', cells = 'r3c12' }]";
    let (rules, warnings) = told(dots);
    assert_eq!((rules.matches('.').count(), warnings), (2, 0), "{rules}");
    assert!(rules.ends_with("Digits across a white dot differ by 1."), "{rules}");
}

#[test]
fn a_rule_is_stated_by_its_about_or_else_named_with_a_warning() {
    for keys in [
        "pairs = [{ rule = 'a * b != 6', offsets = [[0, 1]]@ }]",
        "clues = [{ rule = 'r1c1 * r2c2 != 6'@ }]",
        "clues = [{ kind = 'pick', cells = 'r1c12' }]\nkinds.pick = { table = ['2 3', '3 2']@ }",
        "cages = [{ cells = 'r1c12', sum = 'max(r4c4, 3)'@ }]",
        "layers.heat = { values = [0, 1], worth = 'a * 6 + heat'@ }",
        "unknowns.T = { values = '6..7'@ }\ncages = [{ cells = 'r1c12', sum = 'T' }]",
    ] {
        let (named, warnings) = told(&keys.replace('@', ""));
        assert!(warnings == 1 && !named.contains(['6', '*', '(']), "{named}");
        let (worded, warnings) = told(&keys.replace('@', ", about = 'Pick well.'"));
        assert!(warnings == 0 && worded.matches("Pick well.").count() == 1, "{worded}");
        assert_eq!(told(&keys.replace('@', ", about = ''")).1, 0, "{keys}");
    }
}

#[test]
fn plain_keys_have_words_of_their_own() {
    for (keys, words) in [
        ("sums = ['r1c1 + r1c2 < 2 * r4c4']", "r1c1 plus r1c2 is less than 2 times r4c4."),
        ("pairs = [{ rule = 'a > b', cells = ['r1c1 r4c4'] }]", "r4c4 is less than r1c1."),
        (
            "layers.bonus = { values = [0, 2], one_per = ['row'] }",
            "Exactly one cell of each row has the bonus 2.",
        ),
        ("connected = ['1/3']", "The cells that hold 1 or 3 form one region"),
        ("unknowns.T = [3, 7]\ncages = [{ cells = 'r1c12', sum = 'T' }]", "T is 3 or 7."),
        (
            "extends = 'xv'\nclues = [{ any = [{ kind = 'v', cells = 'r1c12' }, { kind = 'v', cells = 'r2c12' }] }]",
            "At least one of these holds, and the others need not: the v on r1c1 and r1c2; the v on r2c1 and r2c2.",
        ),
    ] {
        let (rules, warnings) = told(keys);
        assert!(warnings == 0 && rules.contains(words), "{rules}");
    }
}
