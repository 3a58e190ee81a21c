//! Every constraint comes with words for the sentences of steps, and none of them is a formula.

use coverset_engine::model::{Condition, Constraint, LayoutBuilder, Relation, Sum};
use coverset_engine::{Board, Cell, Position, notation};
use coverset_variants::builtins;

use crate::*;

/// The title and the rule of each constraint, with the names of its options. Each comes once.
fn spoken(puzzle: &Puzzle) -> Vec<(String, Option<String>, Vec<String>)> {
    fn options(constraint: &Constraint) -> Vec<String> {
        let members = constraint.condition.options().into_iter().flat_map(|any| any.members());
        let names = members.map(|member| &member.constraint);
        names.flat_map(|one| [one.name.clone()].into_iter().chain(options(one))).unique().collect()
    }
    let position = puzzle.setup.position();
    let words = |(id, constraint)| {
        (notation::title(&position, id).render(&position), notation::rule(&position, id), options(constraint))
    };
    position.constraints().map(words).unique().collect()
}

#[track_caller]
fn assert_plain(words: &str) {
    let has_dotted_name = words.split('.').skip(1).any(|after| after.starts_with(char::is_alphanumeric));
    let has_call = words.chars().tuple_windows().any(|(before, next)| before.is_alphabetic() && next == '(');
    let has_sign = words.contains(['=', '<', '>', '&', '|', '%', '!', '{', '~', '_', '?']);
    let has_jargon = ["scan", "support", "primitive", "enumeration"].iter().any(|word| words.contains(word));
    assert!(!words.is_empty() && !has_dotted_name && !has_call && !has_sign && !has_jargon, "{words}");
}

/// Also demands a rule of all but cages.
#[track_caller]
fn assert_all_plain(puzzle: &Puzzle) {
    for (title, rule, options) in spoken(puzzle) {
        assert!(title.starts_with("the ") && (rule.is_some() || title.contains(" cage at ")), "{title}");
        assert!(rule.iter().all(|rule| rule.ends_with('.') && rule.len() < 170), "{rule:?}");
        assert!(options.iter().all(|name| !name.ends_with('.')), "{options:?}");
        options.iter().chain(&rule).chain([&title]).for_each(|words| assert_plain(words));
    }
}

#[test]
fn every_built_in_has_plain_words() {
    builtins().for_each(|builtin| assert_all_plain(&Loader::new().load_text(&builtin.example()).unwrap()));
}

#[test]
fn layers_unknowns_and_choices_have_plain_words() {
    let fixtures = [
        include_str!("../../../tests/fixtures/structure.jsonl"),
        include_str!("../../../tests/fixtures/meanings.jsonl"),
    ];
    for line in fixtures.into_iter().flat_map(str::lines) {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        assert_all_plain(&Loader::new().load_text(case["input"].as_str().unwrap()).unwrap());
    }
}

/// Checks all that is said of the first constraint of a 6x6.
#[track_caller]
fn assert_spoken(keys: &str, title: &str, rule: &str, options: &[&str]) {
    let first = spoken(&load(&format!("size = 6\n{keys}"))).remove(0);
    assert_eq!((&*first.0, &*first.1.unwrap_or_default()), (title, rule));
    assert_eq!(first.2, options);
}

#[test]
fn a_kind_is_stated_with_its_numbers() {
    #[rustfmt::skip]
    let cases = [
        ("extends = 'whisper'", "'whisper', gap = 3", "the whisper at r1c1", "On a whisper, neighbours differ by at least 3."),
        ("extends = 'whisper'", "'whisper', gap = 2", "the whisper 2 at r1c1", "On a whisper 2, neighbours differ by at least 2."),
        ("extends = 'sandwich'", "'sandwich', total = 5", "the sandwich 5 at r1c1",
            "In a sandwich, the digits between the 1 and the 6 add up to its number."),
        ("kinds.tide = { says = 'All {size} {may} go.', distinct = true, each = 'a > 1' }", "'tide'", "the tide at r1c1", "All 6 {may} go."),
        ("kinds.tide = { about = 'The digits rise.', neighbours = 'a < b' }", "'tide'", "the tide at r1c1", "On a tide: the digits rise."),
        ("kinds.tide.neighbours = 'abs(a - b) > size / 3'", "'tide'", "the tide at r1c1", "On a tide, neighbours differ by more than 2."),
        ("kinds.tide.neighbours = 'a < b'", "'tide'", "the tide at r1c1",
            "On a tide, for any two neighbours, the first digit is less than the second."),
        ("kinds.tide.each = 'a % 3 != 0'", "'tide'", "the tide at r1c1", "On a tide, each digit is not a multiple of 3."),
        ("kinds.tide.pairs = [{ table = ['1/3/5 2/4/6', '2/4/6 1/3/5'], where = 'j == i + 1' }]", "'tide'", "the tide at r1c1",
            "On a tide, neighbours are one odd and one even."),
        ("kinds.tide.pattern = '.*1.*'", "'tide'", "the tide at r1c1", ""),
    ];
    for (keys, kind, title, rule) in cases {
        assert_spoken(&format!("clues = [{{ cells = 'r1c1234', kind = {kind} }}]\n{keys}"), title, rule, &[]);
    }
}

#[test]
fn cages_sums_pairs_and_layers_are_named_and_stated() {
    #[rustfmt::skip]
    let cases = [
        ("cages = [{ cells = 'r3c34', sum = 7 }]", "the 7 cage at r3c3", ""),
        ("cages = [{ cells = 'r1c123', product = 24 }]", "the 24* cage at r1c1", "In a cage marked 24*, the digits multiply to 24."),
        ("sums = ['r1c12 > r2c2']", "the sum at r1c1", "r1c1 plus r1c2 is more than r2c2."),
        ("sums = [{ rule = 'r1c1 > r2c2', about = 'The corner wins' }]", "the sum at r1c1", "The corner wins."),
        ("sums = ['r1c1 > r2c2', 'r1c1 > r3c3']", "the first sum at r1c1", "r1c1 is more than r2c2."),
        ("extends = 'anti-knight'", "the anti-knight rule", "Cells a knight's move apart differ."),
        ("pairs = [{ rule = 'a > b', cells = ['r1c2 r1c1'] }]", "the sign between r1c1 and r1c2",
            "A sign between two cells points at the smaller digit."),
        ("pairs = [{ rule = 'a + b != 5', offsets = [[0, 1], [1, 0]] }]", "the pair rule",
            "For any two cells that share an edge, the two digits do not add up to 5."),
        ("extends = 'kropki'\nall_shown = 'white-dot'", "the missing white dot between r1c1 and r1c2",
            "Every possible white dot is shown: across a white dot, the digits differ by 1."),
        ("extends = 'doublers'", "the one doubler of row 1", "Every row has exactly one doubler."),
        ("layers.shade = { values = ['white', 'black'], connected = ['black'] }", "the black region",
            "The black cells form one region, joined by their edges."),
    ];
    cases.into_iter().for_each(|(keys, title, rule)| assert_spoken(keys, title, rule, &[]));
}

#[test]
fn options_are_called_by_statements() {
    let clue = |entry: &str| format!("extends = ['thermometer', 'doublers']\nclues = [{entry}]");
    assert_spoken(
        &clue(
            "{ any = [{ kind = 'thermometer', cells = 'r1c123' }, { kind = 'thermometer', cells = 'r123c1' }] }",
        ),
        "the choice at r1c1",
        "Either the thermometer from r1c1 to r1c3 holds or the thermometer from r1c1 to r3c1 holds.",
        &["the thermometer from r1c1 to r1c3 holds", "the thermometer from r1c1 to r3c1 holds"],
    );
    assert_spoken(
        &clue("{ rule = 'r1c1 > r1c2', when = 'r3c3.doubler == 1' }"),
        "the rule at r1c1",
        "If r3c3 is a doubler, then r1c1 is more than r1c2.",
        &["r3c3 is not a doubler", "r1c1 is more than r1c2"],
    );
    assert_spoken(
        "unknowns.T = [3, 4]\ncages = [{ cells = 'r1c12', difference = 'abs(T)' }]",
        "the cage at r1c1",
        "In the cage at r1c1, the two digits differ by T without its sign.",
        &["T is 3", "T is 4"],
    );
}

#[test]
fn a_sum_without_words_is_called_by_its_cells() {
    let called = |weights: &[i64]| {
        let mut builder = LayoutBuilder::new(Board::rectangle(9, 9, 9).unwrap());
        let cells = (0..weights.len()).map(Cell::new).collect();
        let condition = Condition::Sum(Sum { weights: weights.into(), relation: Relation::Equal, total: 9 });
        let id = builder.constraint(Constraint { name: "h1".into(), cells, condition }).unwrap();
        let position = Position::new(builder.build().into());
        assert_eq!(notation::rule(&position, id), None);
        notation::title(&position, id).render(&position)
    };
    assert_eq!(called(&[1, 1, 1]), "the sum of r1c1, r1c2 and r1c3");
    assert_eq!(called(&[1, -2, 3]), "the balance of r1c1 and 3 times r1c3 against twice r1c2");
    assert_eq!(called(&[-1; 7]), "the sum of r1c1234567");
}

#[test]
fn a_running_number_counts_as_one_alternative() {
    let alternatives = |keys: &str| {
        let layout = Loader::new().load_text(&format!("size = 6\n{keys}")).unwrap().setup.layout;
        layout.constraints().iter().find_map(|constraint| match &constraint.condition {
            Condition::Scan(scan) => Some(scan.alternatives()),
            _ => None,
        })
    };
    for (kind, rest, expected) in [
        ("sandwich", "56', total = 7", 4),
        ("sandwich", "56 |', total = 7", 4),
        ("between-line", "'", 5),
        ("x-sum", "56', total = 12", 3),
        ("renban", "'", 3),
    ] {
        let keys = format!("extends = '{kind}'\nclues = [{{ kind = '{kind}', cells = 'r1c1234{rest} }}]");
        assert_eq!(alternatives(&keys), Some(Some(expected)), "{keys}");
    }
    assert_eq!(alternatives("cages = [{ cells = 'r1c123', product = 24 }]"), Some(Some(2)));
    let pattern = "clues = [{ kind = 'own', cells = 'r1c123' }]\nkinds.own.pattern = '.*1.*'";
    assert_eq!(alternatives(pattern), Some(None));
}
