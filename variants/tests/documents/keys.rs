use coverset_engine::model::{Condition, Relation, Sum};
use coverset_variants::{Loader, Puzzle};
use itertools::Itertools;

use crate::{SMALL, assert_same, house, house_names, load, load_with};

fn marks(puzzle: &Puzzle, cell: &str) -> String {
    let board = puzzle.setup.layout.board();
    board.digits_name(puzzle.setup.position().candidates(board.parse_cells(cell).unwrap()[0]))
}

fn cages(puzzle: &Puzzle) -> Vec<String> {
    let layout = &puzzle.setup.layout;
    let described = layout.cages().iter().map(|cage| {
        let (cells, clue) = (layout.board().cells_name(cage.cells.clone()), cage.clue.iter().join(""));
        format!("{} {cells} {clue}{}", cage.name, if cage.house.is_some() { "" } else { " repeats" })
    });
    described.collect()
}

#[test]
fn the_size_is_stated_or_implied() {
    let cases = [
        ("name = 'empty'", 9),
        ("size = 6", 6),
        ("givens = '1..4.4....4.4..1'", 4),
        ("givens = '1...4....4.4..1'\nholes = 'r1c4'", 4),
        ("values = [0, 1, 2, 3]", 4),
        ("symbols = 'WORD'", 4),
        ("regions = 'AABBAABBCCDDCCDD'", 4),
        ("shape = [6, 6]", 9),
    ];
    for (text, size) in cases {
        assert_eq!(load(text).setup.layout.board().size(), size, "{text}");
    }
}

#[test]
fn values_and_symbols_spell_the_digits() {
    let zero = load("values = [0, 1, 2, 3]\ngivens = '0..3............'");
    assert_eq!(marks(&zero, "r1c2"), "12");
    let lettered = load("symbols = 'WÖRD'\nvalues = [-1, 5, 70, 2]\ngivens = 'wÖ..............'");
    assert_eq!(marks(&lettered, "r1c3"), "RD");
    let board = lettered.setup.layout.board();
    assert_eq!(board.total(board.digits()), 76);
}

#[test]
fn boxes_are_wide_unless_stated_or_redefined() {
    assert_eq!(house(&load("size = 6").setup.layout, "b2"), "r12c456");
    assert_eq!(house(&load("size = 6\nbox = [3, 2]").setup.layout, "b2"), "r123c34");
    let jigsaw = load("extends = ['jigsaw', 'diagonal']\nregions = ['zzza', 'zBaa', 'BBba', 'Bbbb']");
    assert_eq!(house(&jigsaw.setup.layout, "b1"), "r1c123,r2c1");
    assert_eq!(jigsaw.setup.layout.house_count(), 14);
}

#[test]
fn shapes_holes_and_grids_decide_which_cells_exist() {
    assert_eq!(load("size = 9\nshape = [6, 6]").setup.layout.full_houses().count(), 0);
    let listed = load("size = 4\nholes = 'r1c1234'");
    assert_same(&listed, &load("holes = 'xxxx .... .... ....'"));
    assert!(house_names(&listed.setup.layout).starts_with("r2 r3 r4 c1"));
    let twins = load("size = 4\ngrids = ['r1c1', 'r3c3']");
    assert_eq!((twins.setup.layout.board().cell_count(), twins.setup.layout.house_count()), (28, 23));
}

#[test]
fn houses_come_from_cells_maps_and_formulas() {
    let layout = load(
        "extends = []\nsize = 4\nhouses = [
            { cells = 'R1C1, r2c2' }, { cells = ['r2c2', 'r1c1'] }, { cells = 'r3c12', name = 'h3' },
            { map = 'ab.. .... .... ab..' }, { where = 'row == 2', by = 'col % 2', name = 'comb' },
        ]",
    );
    let layout = layout.setup.layout;
    assert_eq!(house_names(&layout), "h1 h3 h4 h5 comb1 comb2");
    assert_eq!((house(&layout, "h5"), house(&layout, "comb1")), ("r14c2".into(), "r2c24".into()));
}

#[test]
fn cages_have_four_operators_or_none() {
    let puzzle = load(
        "size = 4\ncages = [
            { cells = 'r1c12', sum = 3 }, { cells = 'r1c3 r2c1', product = 4, distinct = false },
            { cells = 'r3c12', difference = 3, name = 'gap' }, { cells = 'r4c12', quotient = 2 }, { cells = 'r14c4' },
        ]",
    );
    assert_eq!(
        cages(&puzzle),
        ["k1 r1c12 3", "k2 r1c3,r2c1 4* repeats", "gap r3c12 3-", "k4 r4c12 2/", "k5 r14c4 "]
    );
}

#[test]
fn a_cage_map_splits_labels_into_connected_cages() {
    let map = "cage_map = 'aaba ..ba .... ....'\n";
    let killer = load(&format!("{map}totals = [3, '12*', '?']"));
    assert_eq!(cages(&killer), ["k1 r1c12 3", "k2 r12c3 12*", "k3 r12c4 "]);
    let kenken = load(&format!("extends = 'kenken'\n{map}totals = '3+ 1-, 2÷'"));
    assert_eq!(cages(&kenken), ["k1 r1c12 3 repeats", "k2 r12c3 1- repeats", "k3 r12c4 2/ repeats"]);
}

#[test]
fn sums_move_cells_to_the_left() {
    let cases = [
        ("r1c1 + r1c2 == 2 * r5c5", vec![1, 1, -2], Relation::Equal, 0),
        ("10 == r1c12", vec![1, 1], Relation::Equal, 10),
        ("K1 < k2", vec![1, -1], Relation::AtMost, -1),
        ("r1c1 <= 5", vec![1], Relation::AtMost, 5),
        ("r1c1 > -(2 - r1c2) * 3", vec![-1, 3], Relation::AtMost, 5),
        ("r1c1 >= 5", vec![-1], Relation::AtMost, -5),
        ("k1 != 8 / 2", vec![1, 1], Relation::Unequal, 4),
    ];
    for (text, weights, relation, total) in cases {
        let puzzle =
            load(&format!("sums = ['{text}']\ncages = [{{ cells = 'r1c12' }}, {{ cells = 'r1c23' }}]"));
        let sum = &puzzle.setup.layout.constraints()[0];
        assert_eq!(
            (&*sum.name, &sum.condition),
            ("s1", &Condition::Sum(Sum { weights, relation, total })),
            "{text}"
        );
    }
}

#[test]
fn pairs_share_a_table_and_are_not_repeated() {
    let puzzle = load(
        "extends = 'latin'\nsize = 2\npairs = [
            { rule = 'a + b > 2', offsets = [[0, 1], [0, -1]] }, { rule = 'a < b', cells = ['r1c1 r1c2', 'r2c2 r2c1'] },
        ]",
    );
    let pairs = puzzle.setup.layout.constraints();
    assert_eq!(pairs.iter().map(|pair| &pair.name).join(" "), "r1c1~r1c2 r2c1~r2c2 r1c1~r1c2~2 r2c2~r2c1");
    let (Condition::Pair(a), Condition::Pair(b)) = (&pairs[0].condition, &pairs[1].condition) else {
        panic!()
    };
    assert!(std::sync::Arc::ptr_eq(a, b));
}

#[test]
fn placed_digits_may_repeat_givens_and_clash() {
    let listed = load(&format!("givens = '{SMALL}'\nplaced = 'R1C3 = 1, r1c2=2 r1c1=1'"));
    assert_same(&listed, &load(&format!("givens = '{SMALL}'\nplaced = '121.............'")));
    assert_eq!(listed.setup.placed.len(), 2);
    let added =
        load_with(&Loader::new().with_placed("r1c3=1"), &format!("givens = '{SMALL}'\nplaced = 'r1c2=2'"));
    assert_same(&added, &listed);
    assert_eq!(load("11..............").setup.givens.len(), 2);
}

#[test]
fn pencil_marks_have_three_forms() {
    let slots = load(&format!("candidates = '12...234{}'", "1234".repeat(14)));
    assert_eq!((marks(&slots, "r1c1"), marks(&slots, "r1c2")), ("12".into(), "234".into()));
    let grid =
        format!("size = 4\ncandidates = '''\n| 21 234 | . . |\n+---+---+\n{}'''", "1234 . . .\n".repeat(3));
    assert_same(&slots, &load(&grid));
    assert_same(&slots, &load("size = 4\neliminated = ['r1c1 <> 34', 'r1c2<>1, r1c1<>3']"));
    let large = load("size = 16\neliminated = 'r12c16<>12 r12c16<>G'");
    assert_eq!(marks(&large, "r12c16"), "123456789ABDEF");
}

#[test]
fn a_position_is_saved_with_its_digits_and_marks() {
    let puzzle = load(SMALL);
    let mut position = puzzle.setup.position();
    assert_eq!(puzzle.document_at(&position), puzzle.document());
    for step in 0..3 {
        let candidate = position.open_candidates().last().unwrap();
        if step == 0 {
            position.eliminate(candidate)
        } else {
            position.place(candidate)
        }
        let again = load(&puzzle.document_at(&position).to_toml());
        assert_eq!(again.setup.givens, puzzle.setup.givens);
        assert_eq!(again.setup.position().line(), position.line());
        assert_eq!(again.setup.position().all_candidates(), position.all_candidates());
    }
}

#[test]
fn the_written_document_keeps_its_form() {
    let puzzle = load(
        r#"{"name": "N", "about": "A", "extends": "Killer", "givens": "1000 0000 0000 0000",
        "cages": [{"cells": "r1c12", "sum": 3}], "meta": {"any": [1, null, {"thing": 2.5}]}}"#,
    );
    let expected = serde_json::json!({"name": "N", "about": "A", "extends": ["killer"], "size": 4,
        "givens": "1...............", "cages": [{"cells": "r1c12", "sum": 3}], "meta": {"any": [1, null, {"thing": 2.5}]}});
    assert_eq!(serde_json::to_value(puzzle.document()).unwrap(), expected);
}
