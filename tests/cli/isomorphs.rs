//! `canonical`, and `count --list`.

use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use crate::{EASTER_MONSTER, run};

fn forms(options: &[&str], puzzles: &[String]) -> Vec<String> {
    let done = run(&[&["canonical", "-"], options].concat(), &puzzles.join("\n"));
    assert_eq!(done.code, 0, "{}", done.err);
    done.out.lines().map(str::to_owned).collect()
}

fn form(document: &str) -> String {
    run(&["canonical", document], "").out
}

/// Every order of `bands` bands of `height` lines.
fn orders(bands: usize, height: usize) -> Vec<Vec<usize>> {
    let within = |band: usize| (band * height..(band + 1) * height).permutations(height).collect_vec();
    let of_bands = |bands: Vec<usize>| {
        bands.into_iter().map(within).multi_cartesian_product().map(|lines| lines.concat())
    };
    (0..bands).permutations(bands).flat_map(of_bands).collect()
}

/// The grid in that order, with its digits numbered as they come.
fn moved(line: &str, rows: &[usize], columns: &[usize], is_transposed: bool) -> String {
    let cells = rows.iter().cartesian_product(columns);
    let cells = cells.map(
        |(&row, &column)| if is_transposed { column * rows.len() + row } else { row * rows.len() + column },
    );
    let symbols = cells.map(|cell| line.as_bytes()[cell]).collect_vec();
    let order = symbols.iter().filter(|&&symbol| symbol != b'.').unique().collect_vec();
    let label = |symbol| {
        order.iter().position(|&known| known == symbol).map_or('.', |place| char::from(b'1' + place as u8))
    };
    symbols.iter().map(label).collect()
}

#[test]
fn a_small_classic_puzzle_gets_the_least_of_all_its_isomorphs() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (grid, height, width) in [("1234341221434321", 2, 2), ("413265526413352641641352265134134526", 2, 3)]
    {
        let mut thinned = |kept: u32| {
            grid.chars().map(|digit| if random.random_ratio(kept, 20) { digit } else { '.' }).collect()
        };
        let puzzles: Vec<String> = (0..=20).map(&mut thinned).collect();
        let least = |puzzle: &String| {
            let moves =
                itertools::iproduct!(orders(width, height), orders(height, width), [false, height == width]);
            moves.map(|(rows, columns, turn)| moved(puzzle, &rows, &columns, turn)).min().unwrap()
        };
        let documents =
            puzzles.iter().map(|givens| format!(r#"{{"size": {}, "givens": "{givens}"}}"#, height * width));
        assert_eq!(forms(&[], &documents.collect_vec()), puzzles.iter().map(least).collect_vec());
    }
}

#[test]
fn isomorphs_of_a_classic_puzzle_share_a_form_that_none_is_below() {
    let (mut random, orders) = (ChaCha8Rng::seed_from_u64(2), orders(3, 3));
    let mut shuffled = |turn: usize| {
        moved(
            EASTER_MONSTER,
            orders.choose(&mut random).unwrap(),
            orders.choose(&mut random).unwrap(),
            turn.is_multiple_of(2),
        )
    };
    let puzzles = (0..200).map(&mut shuffled).collect_vec();
    let form = forms(&[], &puzzles).into_iter().all_equal_value().unwrap();
    assert!(puzzles.iter().all(|puzzle| *puzzle >= form));
    assert_ne!(forms(&[], &[EASTER_MONSTER.replacen('1', ".", 1)]), [form]);
}

#[test]
fn a_variant_has_only_its_own_symmetries() {
    let (puzzle, same) = (EASTER_MONSTER, (0..9).collect_vec());
    let (mirrored, inner, outer) =
        ([8, 7, 6, 5, 4, 3, 2, 1, 0], [1, 0, 2, 3, 4, 5, 6, 8, 7], [1, 0, 2, 3, 4, 5, 6, 7, 8]);
    let puzzles = [
        moved(puzzle, &same, &same, false),
        moved(puzzle, &mirrored, &same, true),
        moved(puzzle, &inner, &inner, false),
        moved(puzzle, &outer, &same, false),
    ];
    let diagonal = forms(&["--variant", "diagonal"], &puzzles);
    assert!(diagonal[..3].iter().all_equal() && diagonal[3] != diagonal[0], "{diagonal:?}");
    assert_eq!(
        forms(&["--variant", "diagonal"], &diagonal[..1]),
        diagonal[..1],
        "the form is itself an isomorph"
    );
    assert_eq!(forms(&[], &diagonal[..1]), forms(&[], &puzzles[..1]));
    let knight = forms(&["--variant", "anti-knight"], &puzzles);
    assert!(knight[0] == knight[1] && knight[0] != knight[2], "{knight:?}");
}

#[test]
fn digits_change_only_as_the_rules_allow() {
    let with = |givens: &str| form(&format!("size = 6\nextends = 'non-consecutive'\ngivens = '{givens}'"));
    assert_eq!(with("r1c1=1 r2c3=3"), with("r6c1=6 r5c3=4"));
    assert_ne!(with("r1c1=1 r2c3=3"), with("r1c1=2 r2c3=4"));
}

#[test]
fn clues_move_with_the_grid_and_are_read_from_either_end() {
    let with = |cage: &str, sum: u8, kind: &str, line: &str| {
        let clue = format!("clues = [{{ kind = '{kind}', cells = '{line}' }}]");
        form(&format!("size = 6\nextends = '{kind}'\ncages = [{{ cells = '{cage}', sum = {sum} }}]\n{clue}"))
    };
    for (kind, is_reversible) in
        [("renban", true), ("whisper", true), ("thermometer", false), ("arrow", false)]
    {
        let form = with("r1c12", 5, kind, "r2c1 r3c2 r3c3");
        assert!(form.starts_with('#'), "{form}");
        assert_eq!(form, with("r6c56", 5, kind, "r5c6 r4c5 r4c4"), "{kind}");
        assert_eq!(form == with("r1c12", 5, kind, "r3c3 r3c2 r2c1"), is_reversible, "{kind}");
        assert_ne!(form, with("r1c12", 6, kind, "r2c1 r3c2 r3c3"), "{kind}");
    }
}

#[test]
fn solutions_are_listed_once_each_and_in_the_order_of_their_puzzles() {
    let batch = "1...............\n11..............\n12.4...2....43.1\n";
    let listed = run(&["count", "-", "--list", "--jobs", "3"], batch);
    let lines = listed.out.lines().collect_vec();
    assert_eq!(
        lines[..72].iter().filter(|line| line.starts_with('1') && !line.contains('.')).unique().count(),
        72
    );
    assert_eq!(lines[72..], ["", "", "1234341221434321"]);
    assert!(listed.err.starts_with("no solution"), "{}", listed.err);
    let recounted = run(
        &["count", "-"],
        &lines[..72].iter().map(|line| format!("{{\"givens\": \"{line}\"}}")).join("\n"),
    );
    assert_eq!(recounted.out.matches("1 solution").count(), 72);

    let cut = run(&["count", "size = 9", "--list", "--limit", "3", "--json"], "").out;
    let records: Vec<Value> = cut.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        (records.len(), &records[3]["solutions"], &records[3]["complete"]),
        (4, &3.into(), &false.into())
    );
}
