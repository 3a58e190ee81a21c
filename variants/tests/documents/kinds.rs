use std::sync::Arc;

use coverset_engine::model::Condition;
use coverset_engine::{Digit, Layout};
use itertools::Itertools;

use crate::{load, marked, refuse};

fn admits(layout: &Layout, line: &[i64]) -> bool {
    let digit_at = |cell: coverset_engine::Cell| Digit(line[cell.index()] as u8 - 1);
    layout.constraints().iter().all(|constraint| constraint.holds(layout.board(), digit_at))
        && layout.houses().all(|(_, house)| house.cells.iter().map(|&cell| digit_at(cell)).all_unique())
}

/// Holds a clue on a lone row of `length` cells, with digits to 6, against its rule for every filling.
fn assert_means(variant: &str, clue: &str, length: usize, rule: impl Fn(&[i64]) -> bool) {
    let source = coverset_variants::builtin(variant).unwrap().source().split("[example]").next().unwrap();
    let document = format!("extends = []\nsize = 6\nshape = [1, {length}]\nclues = [{{ {clue} }}]\n{source}");
    let layout = load(&document).setup.layout;
    let lines = (0..length).map(|_| 1..=6).multi_cartesian_product().collect_vec();
    assert!(lines.iter().any(|line| rule(line)) && !lines.iter().all(|line| rule(line)), "{clue}");
    lines.iter().for_each(|line| assert_eq!(admits(&layout, line), rule(line), "{variant} {line:?}"));
}

fn along(variant: &str, length: usize, more: &str, rule: impl Fn(&[i64]) -> bool) {
    assert_means(
        variant,
        &format!("kind = '{variant}', cells = 'r1c1', toward = 'right'{more}"),
        length,
        rule,
    );
}

#[test]
fn lines_mean_what_they_say() {
    along("thermometer", 3, "", |d| d[0] < d[1] && d[1] < d[2]);
    along("slow-thermometer", 3, "", |d| d.is_sorted());
    along("arrow", 3, "", |d| d[0] == d[1] + d[2]);
    along("arrow", 5, ", pill = 2", |d| 10 * d[0] + d[1] == d[2] + d[3] + d[4]);
    along("renban", 3, "", |d| d.iter().sorted().tuple_windows().all(|(a, b)| b - a == 1));
    along("whisper", 3, "", |d| d.windows(2).all(|w| w[0].abs_diff(w[1]) >= 3));
    along("palindrome", 5, "", |d| d.iter().eq(d.iter().rev()));
    along("between-line", 4, "", |d| d[1..3].iter().all(|&x| d[0].min(d[3]) < x && x < d[0].max(d[3])));
    along("entropic-line", 4, "", |d| d.windows(3).all(|w| w.iter().map(|x| (x - 1) / 2).all_unique()));
    along("zipper-line", 5, "", |d| d[0] + d[4] == d[2] && d[1] + d[3] == d[2]);
    along("zipper-line", 4, "", |d| d[0] + d[3] == d[1] + d[2]);
    along("clone", 4, "", |d| d[..2] == d[2..]);
}

#[test]
fn outside_clues_and_corners_mean_what_they_say() {
    along("little-killer", 3, ", total = 7", |d| d.iter().sum::<i64>() == 7);
    along("x-sum", 4, ", total = 8", |d| d[0] <= 4 && d[..d[0] as usize].iter().sum::<i64>() == 8);
    along("skyscraper", 4, ", count = 2", |d| {
        (0..4).filter(|&i| d[..i].iter().all(|&x| x < d[i])).count() == 2
    });
    along("sandwich", 5, ", total = 5", |d| {
        let crusts = d.iter().positions(|&x| x == 1 || x == 6).collect_tuple();
        crusts.is_some_and(|(from, to)| d[from + 1..to].iter().sum::<i64>() == 5)
    });
    along("quadruple", 4, ", digit = [2, 5, 2]", |d| {
        d.contains(&5) && d.iter().filter(|&&x| x == 2).count() >= 2
    });
}

#[test]
fn marks_on_cells_and_edges_mean_what_they_say() {
    assert_means("kropki", "kind = 'white-dot', cells = 'r1c12'", 2, |d| d[0].abs_diff(d[1]) == 1);
    assert_means("kropki", "kind = 'black-dot', cells = 'r1c12', ratio = 3", 2, |d| {
        d[0] == 3 * d[1] || d[1] == 3 * d[0]
    });
    assert_means("xv", "kind = 'v', cells = 'r1c12'", 2, |d| d[0] + d[1] == 5);
    assert_means("odd-even", "kind = 'even', cells = 'r1c13'", 3, |d| d[0] % 2 == 0 && d[2] % 2 == 0);
    assert_means("minimum-maximum", "kind = 'maximum', cells = 'r1c23'", 4, |d| d[1] > d[0] && d[2] > d[3]);
}

#[test]
fn some_kinds_read_the_houses() {
    let first_row = |document: &str, row: [i64; 6]| {
        let layout = load(&format!("size = 6\n{document}")).setup.layout;
        layout
            .constraints()
            .iter()
            .all(|one| one.holds(layout.board(), |cell| Digit(row[cell.index()] as u8 - 1)))
    };
    let region_sum = "extends = 'region-sum-line'\nclues = [{ kind = 'region-sum-line', cells = 'r1c234' }]";
    assert!(first_row(region_sum, [4, 1, 2, 3, 5, 6]) && !first_row(region_sum, [3, 1, 2, 4, 5, 6]));
    let indexer = "extends = 'indexer'\nclues = [{ kind = 'column-indexer', cells = 'r1c2' }]";
    assert!(first_row(indexer, [1, 5, 3, 4, 2, 6]) && !first_row(indexer, [1, 5, 3, 2, 4, 6]));
}

#[test]
fn a_clue_of_the_family_excuses_an_edge_where_all_are_shown() {
    let document = "extends = ['latin', 'kropki']\nsize = 3\nall_shown = 'white-dot'\nclues = [{ kind = 'black-dot', cells = 'r1c21' }]";
    let layout = load(document).setup.layout;
    let absences = layout.clues().iter().filter(|clue| clue.is_absence).map(|clue| &clue.title).collect_vec();
    assert_eq!((absences.len(), &**absences[0]), (11, "no white dot at r12c1"));
    assert_eq!(layout.house_count(), 6, "a built-in of kinds adds no boxes");
}

#[test]
fn a_kind_with_a_direction_is_absent_both_ways() {
    let layout =
        load("extends = []\nsize = 4\nshape = [1, 2]\nall_shown = 'up'\nkinds.up.neighbours = 'b == a + 1'")
            .setup
            .layout;
    assert!(admits(&layout, &[1, 3]) && !admits(&layout, &[1, 2]) && !admits(&layout, &[2, 1]));
}

#[test]
fn letter_case_and_stray_spaces_change_nothing() {
    let clean = load(
        "extends = 'sandwich'\nclues = [{ kind = 'sandwich', cells = 'r1c1', toward = 'down', total = 9 }]",
    );
    let sloppy = load(
        "\u{feff}extends = ' Sandwich'\r\nclues = [{ kind = 'SANDWICH ', cells = ' R1C1 ', toward = 'Down', Total = 9 }]\r\n",
    );
    assert_eq!(clean.setup.layout.constraints(), sloppy.setup.layout.constraints());
}

#[test]
fn faults_name_their_place_and_cause() {
    let placed = |clue: &str| format!("extends = ['arrow', 'kropki', 'skyscraper']\nclues = [{{ {clue} }}]");
    let declared = |kind: &str| format!("clues = [{{ kind = 'z', cells = 'r1c12345' }}]\n[kinds.z]\n{kind}");
    let scan =
        |step: &str| declared(&format!("scans = [{{ start = {{ n = 0 }}, step = {{ n = '{step}' }} }}]"));
    for (document, code, part, words) in [
        (placed("kind = 'arow', cells = 'r1c12'"), "unknown-kind", "'arow'", "did you mean `arrow`?"),
        (placed("kind = 'renban', cells = 'r1c12'"), "unknown-kind", "'renban'", "add `renban` to `extends`"),
        (placed("kind = 'arrow', cells = 'r1c12', pil = 1"), "unknown-key", "pil", "did you mean `pill`?"),
        (
            placed("kind = 'white-dot', cells = 'r1c123'"),
            "bad-clue",
            "{ kind",
            "it has 3 cells, and must meet `length == 2`",
        ),
        (
            placed("kind = 'skyscraper', cells = 'r1c123'"),
            "missing-key",
            "{ kind",
            "skyscraper at r1c1: it needs `count`",
        ),
        (
            placed("kind = 'skyscraper', cells = 'r1c12', count = 3"),
            "bad-clue",
            "{ kind",
            "no digits can meet it",
        ),
        (declared("about = 'nothing'"), "missing-key", "[kinds.z]", "needs `distinct` or `each`"),
        (declared("each = 'b > 1'"), "unknown-name", "b", "unknown name `b`"),
        (
            declared("each = 'a / (i - 2) > 1'"),
            "arithmetic",
            "a / (i - 2)",
            "z at r1c1: this divides by zero",
        ),
        (declared("parameters = 'size'\ndistinct = true"), "bad-name", "'size'", "already in use"),
        (scan("n / (a - 3)"), "arithmetic", "n / (a - 3)", "divides by zero"),
        (scan("n * 100 + a").replace("r1c12345", "r1c123456789"), "limit", "{ kind", "100000 scan states"),
    ] {
        let error = refuse(&document);
        assert!(
            error.code == code && error.message.contains(words) && marked(&error).1.starts_with(part),
            "{error:?}"
        );
    }
}

#[test]
fn the_committed_schema_is_the_generated_one() {
    let schema = coverset_variants::schema();
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        return std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/document.schema.json"), schema).unwrap();
    }
    assert!(coverset_variants::SCHEMA == schema, "run this test with UPDATE_SCHEMA=1 to write the file anew");
}

#[test]
fn the_schema_has_exactly_the_keys_that_are_read() {
    let schema: serde_json::Value = serde_json::from_str(coverset_variants::SCHEMA).unwrap();
    let kind = &schema["properties"]["kinds"]["additionalProperties"];
    for (table, document) in [(&schema, "zzzz = 1"), (kind, "kinds.z.zzzz = 1")] {
        let message = refuse(document).message;
        let read = message.split_once("expected one of ").unwrap().1.split(", ").sorted().collect_vec();
        assert_eq!(table["properties"].as_object().unwrap().keys().sorted().collect_vec(), read);
    }
}

#[test]
fn a_loop_goes_round_and_counts_each_cell_once() {
    let round = |kind: &str| format!("kind = '{kind}', cells = 'r1c1231'");
    assert_means("renban", &round("renban"), 3, |d| {
        d.iter().sorted().tuple_windows().all(|(a, b)| b - a == 1)
    });
    assert_means("slow-thermometer", &round("slow-thermometer"), 3, |d| d.iter().all_equal());
    let square = load(
        "size = 4\nextends = 'region-sum-line'\nclues = [{ kind = 'region-sum-line', cells = 'r1c23 r2c32 r1c2' }]",
    );
    assert_eq!(square.setup.layout.constraints().iter().map(|sum| sum.cells.len()).collect_vec(), [4]);
}

#[test]
fn a_clue_that_any_digits_meet_gets_a_warning() {
    let clue = |toward| {
        format!(
            "extends = 'skyscraper'\nclues = [{{ kind = 'skyscraper', cells = 'r1c1', toward = '{toward}', count = 1 }}]"
        )
    };
    assert_eq!((load(&clue("left")).warnings[0].code, load(&clue("right")).warnings.len()), ("no-effect", 0));
}

#[test]
fn clues_share_a_scan_only_where_all_that_it_mentions_is_alike() {
    let scans = |scan: &str, clues: [&str; 2]| {
        let [a, b] = clues.map(|clue| format!("{{ kind = 'x', {clue} }}"));
        let kind = format!("[kinds.x]\nparameters = ['n']\nscans = [{{ {scan} }}]");
        let layout = load(&format!("size = 6\nclues = [{a}, {b}]\n{kind}")).setup.layout;
        [0, 1].map(|index| match &layout.constraints()[index].condition {
            Condition::Scan(scan) => Arc::clone(scan),
            other => panic!("{other:?}"),
        })
    };
    let rule = |start, step, keep, accept| {
        format!(
            "start = {{ s = '{start}' }}, step = {{ s = '{step}' }}, keep = '{keep}', accept = '{accept}'"
        )
    };
    let apart = ["cells = 'r1c123', n = 1", "cells = 'r2c234', n = 2"];
    let [a, b] = scans(&rule("0", "s + a * i", "s < 30", "s > 12"), apart);
    assert!(Arc::ptr_eq(&a, &b));
    for scan in [
        rule("n", "s + a", "s < 30", "s > 12"),
        rule("0", "s + a * row", "s < 30", "s > 12"),
        rule("0", "s + a", "a != col", "s > 12"),
        rule("0", "s + a", "s < 30", "s > 12 + n"),
    ] {
        let [a, b] = scans(&scan, apart);
        assert_ne!(a, b, "{scan}");
    }
}

#[test]
fn a_rule_that_its_first_cells_settle_means_the_same() {
    let layout = |rule| format!("extends = []\nsize = 4\nshape = [1, 3]\nclues = [{{ rule = '{rule}' }}]");
    let either = load(&layout("r1c1 != 1 || r1c2 > 1 && 6 / (r1c2 - 1) == r1c3")).setup.layout;
    for d in (0..3).map(|_| 1..=4).multi_cartesian_product() {
        assert_eq!(admits(&either, &d), d[0] != 1 || d[1] > 1 && 6 / (d[1] - 1) == d[2], "{d:?}");
    }
    assert_eq!(refuse(&layout("r1c1 != 1 || 6 / (r1c2 - 1) == r1c3")).code, "arithmetic");
}

#[test]
fn a_clue_whose_number_reads_its_own_cell_shares_no_table_that_depends_on_it() {
    let clues = "size = 4\nclues = [{ kind = 's', cells = 'r1c12', total = 'r1c1 + 2' }, { kind = 's', cells = 'r3c34', total = 5 }]";
    let scan = "scans = [{ start = { n = 0 }, step = { n = 'n + a.worth' }, accept = 'n == total' }]";
    for rule in ["neighbours = 'a.worth + b.worth == total'", scan] {
        let puzzle = crate::load(&format!("{clues}\n[kinds.s]\nparameters = ['total']\n{rule}"));
        assert_eq!(crate::solutions(&puzzle), 24, "{rule}");
    }
}

#[test]
fn a_long_sum_that_no_digits_meet_is_refused() {
    let rule = "clues = [{ rule = 'r1c1*r1c2 + r1c3*r1c4 + r1c5*r1c6 == 1000' }]";
    assert_eq!(crate::refuse(rule).code, "bad-clue");
}
