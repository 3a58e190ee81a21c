//! The keys of format 2: what they mean, how they are saved, and their faults.

use coverset_engine::Interrupt;
use coverset_engine::model::Condition;
use coverset_engine::search::{Simd, count};
use itertools::Itertools;

use crate::{load, marked, refuse};

const SHADE: &str = "size = 4\nlayers.shade.values = ['white', 'black']\n";

#[track_caller]
pub fn solutions(text: &str) -> u64 {
    count(&load(text).setup.position(), 100_000, Simd::Auto, Interrupt::NEVER).unwrap().solutions
}

/// Whether a clue holds of these digits, which lie in one row that is no house.
fn holds(variant: &str, clue: &str, digits: &str) -> bool {
    let mut columns = 1..;
    let cell = |sign| if sign == '|' { "|".to_owned() } else { format!("r1c{}", columns.next().unwrap()) };
    let (cells, givens) = (digits.chars().map(cell).join(" "), digits.replace('|', ""));
    let board = format!("size = 9\nshape = [1, {}]\ngivens = '{givens}'", givens.len());
    let kinds = coverset_variants::builtin(variant).unwrap().source().split("[example]").next().unwrap();
    let kind = if clue.contains("kind") { String::new() } else { format!("kind = '{variant}', ") };
    solutions(&format!("extends = []\n{board}\nclues = [{{ {kind}{clue} cells = '{cells}' }}]\n{kinds}")) == 1
}

#[test]
fn each_further_kind_takes_what_its_sentence_says_and_refuses_a_near_miss() {
    for (variant, clue, good, bad) in [
        ("modular-line", "", "15942", "15943"),
        ("lockout-line", "", "3187", "3186"),
        ("lockout-line", "", "7293", "7253"),
        ("sum-line", "total = 8,", "35817", "36717"),
        ("ten-line", "", "19235", "12935"),
        ("double-arrow", "", "4231", "4232"),
        ("lunchbox", "total = 9,", "72458", "27458"),
        ("lunchbox", "total = 0,", "5824", "8524"),
        ("numbered-room", "digit = 7,", "3172", "3712"),
        ("hidden-skyscraper", "digit = 4,", "2641", "2614"),
        ("value-indexing", "", "72171", "72711"),
        ("rellik-cage", "total = 9,", "1467", "1345"),
        ("equality-cage", "", "1278", "1258"),
        ("equal-sums", "", "18|234|9", "18|234|8"),
        ("same-values", "", "112|121", "113|122"),
        ("contains", "digit = [2, 2, 5],", "25222", "2515"),
        ("contains", "kind = 'contains-exactly', digit = [2, 2, 5],", "2521", "25222"),
        ("look-and-say", "pair = [23, 5],", "3134", "3135"),
        ("count-distinct", "", "24141", "24142"),
        ("counting-circles", "", "321323", "321322"),
        ("nabner", "", "1739", "1738"),
        ("parity-line", "", "1438", "1448"),
        ("dutch-whisper", "", "1594", "1596"),
    ] {
        assert!(holds(variant, clue, good), "{variant} {good}");
        assert!(!holds(variant, clue, bad), "{variant} {bad}");
    }
}

#[test]
fn rules_of_the_whole_grid_count_as_a_plain_check_of_all_grids_does() {
    let rows = (1..=4).permutations(4).collect_vec();
    let grids = std::iter::repeat_n(&rows, 4).multi_cartesian_product();
    let is_latin =
        |grid: &Vec<&Vec<i32>>| (0..4).all(|column| grid.iter().map(|row| row[column]).all_unique());
    let grids =
        grids.filter(is_latin).map(|grid| grid.into_iter().flatten().copied().collect_vec()).collect_vec();
    let squares_mix = |grid: &[i32], class: fn(i32) -> i32| {
        (0..11)
            .filter(|cell| cell % 4 < 3)
            .all(|cell| [0, 1, 4, 5].iter().map(|step| class(grid[cell + step])).unique().count() == 3)
    };
    type Check<'a> = (&'a str, &'a dyn Fn(&[i32]) -> bool);
    let checks: [Check; 4] = [
        ("global-mod", &|grid| squares_mix(grid, |digit| digit % 3)),
        ("global-entropy", &|grid| squares_mix(grid, |digit| (digit - 2).max(0))),
        ("dutch-flatmates", &|grid| {
            (0..16).all(|cell| {
                grid[cell] != 2 || cell >= 4 && grid[cell - 4] == 1 || grid.get(cell + 4) == Some(&4)
            })
        }),
        ("anti-taxicab", &|grid| {
            let steps = |a: usize, b: usize| ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as i32;
            (0..16).tuple_combinations().all(|(a, b)| grid[a] != grid[b] || grid[a] != steps(a, b))
        }),
    ];
    for (variant, check) in checks {
        let expected = grids.iter().filter(|grid| check(grid)).count() as u64;
        assert_eq!(solutions(&format!("extends = ['latin', '{variant}']\nsize = 4")), expected, "{variant}");
    }
}

#[test]
fn solutions_differ_in_unknowns_and_layers_but_not_in_the_option_that_holds() {
    let solved = "givens = '1234341221434321'\n";
    assert_eq!(solutions(&format!("{solved}unknowns.T = '1..7'\nsums = 'T > r1c4'")), 3);
    assert_eq!(
        solutions(&format!("{solved}layers.mark = {{ values = [0, 1], one_per = ['row', 'column'] }}")),
        24
    );
    assert_eq!(
        solutions(&format!(
            "{solved}clues = [{{ any = [{{ rule = 'r1c1 == 1' }}, {{ rule = 'r1c2 == 2' }}] }}]"
        )),
        1
    );
}

#[test]
fn an_unknown_total_stays_a_sum_and_keeps_only_the_values_that_its_cages_allow() {
    let layout = load(
        "unknowns.T = '3..45'\ncages = [{ cells = 'r1c123', sum = 'T' }, { cells = 'r5c45', sum = 'T + 1' }]",
    )
    .setup
    .layout;
    let (board, total) = (layout.board(), layout.board().unplaced("T").unwrap());
    assert!(board.domain(total).iter().map(|digit| board.value(digit)).eq(6..=16));
    assert!(
        layout
            .constraints()
            .iter()
            .all(|sum| matches!(sum.condition, Condition::Sum(_)) && sum.cells.contains(&total))
    );
}

#[test]
fn offsets_may_wrap_or_come_from_a_formula() {
    let pairs = |keys: &str| {
        load(&format!("size = 4\npairs = [{{ rule = 'a != b', {keys} }}]")).setup.layout.constraints().len()
    };
    assert_eq!(pairs("offsets = [[1, 1]]"), 9);
    assert_eq!(pairs("offsets = [[1, 1]], wrap = true"), 16);
    assert_eq!(pairs("reach = 'abs(down * right) == 2'"), 24);
}

#[test]
fn only_a_document_with_a_later_key_is_written_as_format_2() {
    let format = |text: &str| serde_json::json!(load(text).document())["format"].as_i64();
    let kind = "size = 4\nclues = [{ kind = 'x', cells = 'r1c12' }]\n[kinds.x]\n";
    assert_eq!(format(&format!("format = 2\n{kind}neighbours = 'a < b'")), None);
    assert_eq!(
        format(
            "kinds.x = { parameters = ['when', 'layer'], each = 'a > when' }\nclues = [{ kind = 'x', cells = 'r1c1', when = 1, layer = 2 }]"
        ),
        None
    );
    for later in [
        "each = 'a in {1, 2}'",
        "table = '1 2'",
        "pattern = '1.'",
        "says = 'so'\ndistinct = true",
        "each = 'a != r4c4'",
    ] {
        assert_eq!(format(&format!("{kind}{later}")), Some(2), "{later}");
    }
    for later in [SHADE, "unknowns.T = [1, 2]", "connected = '1/2/3'", "clues = [{ rule = 'r1c1 < r1c2' }]"] {
        assert_eq!(format(later), Some(2), "{later}");
    }
}

#[test]
fn what_is_known_of_unknowns_and_layers_is_saved() {
    let setup = load(&format!("{SHADE}unknowns.T = '9..12'\ngivens = 'T=10 r1c1=1'\nplaced = 'r2c2.Shade=BLACK'\neliminated = 'r3c34.shade<>white'")).setup;
    let board = setup.layout.board();
    let names = |marks: &[_]| marks.iter().map(|&mark| board.placement_name(mark)).join(", ");
    assert_eq!(
        [&setup.givens, &setup.placed, &setup.eliminated].map(|marks| names(marks)),
        ["r1c1=1, T=10", "r2c2 is black", "r3c3 is white, r3c4 is white"]
    );
}

#[test]
fn a_mistake_in_a_later_key_is_shown_at_its_place() {
    let clue = "\nclues = [{ kind = 'x', cells = 'r1c12' }]";
    for (text, code, part, cause) in [
        ("unknowns.T = '3-45'", "bad-value", "3-45", "a range such as 3..45"),
        (
            "paths.rat = { loop = true, diagonal = true, touch = 'never' }",
            "conflicting-keys",
            "{ loop = true, diagonal = true, touch = 'never' }",
            "leave out `touch`",
        ),
        (
            "clues = [{ kind = 'x', cells = 'r2c2', toward = 'up left' }]\nkinds.x.neighbours = 'a < b'",
            "bad-clue",
            "{ kind = 'x', cells = 'r2c2', toward = 'up left' }",
            "a clue for each direction",
        ),
        ("unknowns.r1c1 = '1..2'", "bad-name", "'1..2'", "already in use"),
        ("layers.tint.values = ['red', 'white']", "bad-name", "white", "already in use"),
        ("layers.x = { values = [0, 1], one_per = ['rows'] }", "bad-value", "'rows'", "did you mean `row`?"),
        ("layers.x = { values = [0, 1], worth = 'a * y' }", "unknown-name", "y", "unknown name `y`"),
        ("layers.x = { values = [0, 1], connected = [2] }", "bad-value", "2", "no value 2 here"),
        (
            "kinds.x.table = ['1 2/10']\nclues = [{ kind = 'x', cells = 'r1c12' }]",
            "bad-value",
            "10",
            "no value 10 here",
        ),
        ("connected = ['1/3..12']", "bad-value", "3..12", "no value 12 here"),
        ("kinds.x.each = 'a.shade == blak'", "unknown-name", "blak", "did you mean `black`?"),
        ("kinds.x.each = 'b.shade == black'", "unknown-name", "b.shade", "did you mean `a.shade`?"),
        ("kinds.x.table = ['1 2', '1 2 3']", "cell-count", "'1 2 3'", "the first is for 2"),
        ("kinds.x.table = ['1 2', '1 2-4']", "bad-value", "2-4", "names no values"),
        (&format!("kinds.x.table = ['1 grey']{clue}"), "unknown-name", "grey", "there is no value `grey`"),
        ("kinds.x.pattern = '(12'", "bad-value", "'(12'", "unclosed group"),
        (
            "kinds.x.machine = { start = 'q', accept = 'b', moves = ['a 1 b'] }",
            "unknown-name",
            "q",
            "no move has",
        ),
        (
            "kinds.x.machine = { start = 'a', accept = 'b', moves = ['a b'] }",
            "bad-value",
            "'a b'",
            "a move is",
        ),
        ("cages = [{ cells = 'r1c12', sum = 'U + 1' }]", "unknown-name", "U", "unknown name `U`"),
        ("cages = [{ cells = 'r1c12.shade' }]", "bad-cell", "'r1c12.shade'", "only cells of the grid"),
        (
            "clues = [{ any = [{ rule = 'r1c1 < 2' }, { rule = 'r1c1.shad == 1' }] }]",
            "unknown-name",
            "r1c1.shad",
            "`r1c1.shade`",
        ),
        (
            "clues = [{ rule = 'r1c1 < 2', when = 'shade = black' }]",
            "bad-expression",
            "=",
            "did you mean `==`?",
        ),
        (
            "clues = [{ kind = 'x', cells = 'r1c1 | r1c9' }]\nkinds.x.distinct = true",
            "cell-outside-grid",
            "r1c9",
            "outside",
        ),
        (
            "every = [{ kind = 'x', layer = 'shades' }]\nkinds.x.distinct = true",
            "unknown-name",
            "'shades'",
            "did you mean `shade`?",
        ),
        ("givens = 'r1c1.shade=grey'", "bad-symbol", "grey", "it takes white, black"),
    ] {
        let error = refuse(&format!("{SHADE}{text}"));
        assert_eq!((error.code, marked(&error)), (code, (3, part)), "{text}: {}", error.message);
        assert!(error.message.contains(cause), "{text}: {}", error.message);
    }
}

#[test]
fn each_device_has_a_limit() {
    let nested = (0..5).fold("{ rule = 'r1c1 < 2' }".to_owned(), |inner, _| format!("{{ any = [{inner}] }}"));
    for (text, what) in [
        ("layers.x.values = '1..40'".to_owned(), "32 different values"),
        ("unknowns.T = '1..1000000'".to_owned(), "10000 values"),
        ("size = 25\nlayers.x.values = [0, 1]".to_owned(), "1024 variables"),
        (format!("clues = [{nested}]"), "4 clues inside each other"),
        ("cages = [{ cells = 'r1c12', sum = 'r2c1 + r2c2 + r2c3 + r2c4' }]".to_owned(), "1024 combinations"),
        (
            format!("clues = [{{ rule = '{} == 30' }}]", (1..=8).map(|row| format!("r{row}c1")).join(" * ")),
            "scan states",
        ),
        ("kinds.x.pattern = '.*1.{30}'".to_owned(), "a pattern's automaton"),
        (format!("kinds.x.table = [{}]", "'1',".repeat(10_001)), "10000 rows"),
    ] {
        let error = refuse(&text);
        assert!(error.code == "limit" && error.message.contains(what), "{what}: {}", error.message);
    }
}

#[test]
fn a_null_in_a_kind_is_left_out_of_its_toml() {
    let kinds = r#"{"x": {"says": null, "pairs": [{"where": null, "rule": "a < b"}]}}"#;
    let json = format!(r#"{{"size": 4, "kinds": {kinds}, "clues": [{{"kind": "x", "cells": "r1c12"}}]}}"#);
    assert_eq!(solutions(&load(&json).document().to_toml()), 144);
}
