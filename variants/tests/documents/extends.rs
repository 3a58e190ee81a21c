use std::sync::Arc;

use coverset_variants::Loader;

use crate::{SMALL, house, house_names, load_with, marked, with_files};

#[test]
fn lists_append_and_other_keys_replace() {
    let loader = with_files([
        (
            "base.toml",
            "size = 9\nname = 'base'\nhouses = [{ cells = 'r1c1 r3c3' }]\nmeta = { from = 'base' }",
        ),
        ("sub/a.toml", "extends = '../base.toml'\nsize = 6\nname = 'a'\nbox = [2, 3]"),
        ("b.json", r#"{"extends": "./base.toml", "box": [3, 2], "houses": [{"cells": "r1c2 r4c4"}]}"#),
    ]);
    let text = "extends = ['sub/a.toml', 'b.json', 'diagonal']\nhouses = [{ cells = 'r1c3 r5c5' }]";
    let puzzle = load_with(&loader, text);
    let layout = &puzzle.setup.layout;
    assert_eq!((puzzle.name.as_deref(), layout.board().size()), (Some("a"), 6));
    assert!(house_names(layout).ends_with("b6 d1 d2 h1 h2 h3"));
    assert_eq!((house(layout, "b1"), house(layout, "h2")), ("r123c12".into(), "r1c2,r4c4".into()));
    assert!(puzzle.document().to_toml().contains("from = \"base\""));
}

#[test]
fn a_later_builtin_beats_an_earlier_file() {
    let loader = with_files([("strict.toml", "distinct_cages = true")]);
    for (extends, houses) in [("'strict.toml', 'kenken'", 18), ("'kenken', 'strict.toml'", 19)] {
        let puzzle = load_with(&loader, &format!("extends = [{extends}]\ncages = [{{ cells = 'r1c12' }}]"));
        assert_eq!(puzzle.setup.layout.house_count(), houses);
    }
}

#[test]
fn added_variants_join_extends_and_displace_the_default() {
    let count = |variant: &str, text: &str| {
        let loader = with_files([("corner.toml", "houses = [{ cells = 'r1c1 r4c4' }]")]);
        load_with(&loader.with_variants(&[variant.into()]).unwrap(), text).setup.layout.house_count()
    };
    assert_eq!(count("latin", SMALL), 8);
    assert_eq!(count("corner.toml", SMALL), 13);
    assert_eq!(count("corner.toml", "extends = []"), 1);
    assert_eq!(count("diagonal", "extends = 'windoku'"), 33);
    assert_eq!(Loader::new().with_variants(&["nope".into()]).err().unwrap().code, "unknown-variant");
}

#[test]
fn a_fault_points_into_the_file_that_has_it() {
    let loader = with_files([
        ("v/a.toml", "extends = 'b.toml'"),
        ("v/b.toml", "\nhouses = [{ cells = 'r5c5' }]"),
        ("x.toml", "extends = 'y.toml'"),
        ("y.toml", "extends = ['latin', 'x.toml']"),
    ]);
    let error = |text| loader.load_text(text).unwrap_err();
    assert_eq!(error("extends = 'v/a.toml'\nsize = 4").to_string(), "v/b.toml:2: r5c5 is outside the grid");
    let cycle = error("extends = 'x.toml'");
    assert_eq!((cycle.code, marked(&cycle)), ("extends-cycle", (1, "'x.toml'")));
    assert!(cycle.message.ends_with("x.toml -> y.toml -> x.toml"));
    assert_eq!(error("extends = 'z.toml'").code, "unreadable-file");
}

#[test]
fn puzzles_of_one_variant_share_a_layout() {
    let loader = Loader::new();
    let layout = |text: &str| loader.load_text(text).unwrap().setup.layout;
    assert!(Arc::ptr_eq(&layout(SMALL), &layout("2...............")));
    let caged = |sum: u8, name: &str| {
        layout(&format!("name = '{name}'\ncages = [{{ cells = 'r1c12', sum = {sum} }}]"))
    };
    assert!(Arc::ptr_eq(&caged(5, "one"), &caged(5, "two")));
    assert_ne!(caged(5, "one").cages(), caged(6, "one").cages());
}

#[test]
fn a_grid_without_houses_stays_so_when_kinds_are_added_and_it_is_written() {
    let loader = coverset_variants::Loader::new().with_variants(&["thermometer".to_owned()]).unwrap();
    let puzzle = loader.load_text("extends = []\nsize = 4").unwrap();
    assert_eq!(loader.load_text(&puzzle.document().to_toml()).unwrap().setup.layout.house_count(), 0);
}

#[test]
fn a_puzzle_loads_the_same_whatever_came_before_it() {
    let texts = [
        "size = 4\ncages = [{ cells = 'r1c12', sum = 3 }]",
        "size = 4\nregions = 'AAAB CABB CCDB CDDD'",
        "size = 4\nregions = 'AAAA BBCC BBCC DDDD'",
        "size = 6\ncages = [{ cells = 'r1c12', sum = 3 }]",
        "size = 6\nbox = [3, 2]",
        "size = 4\nvalues = [0, 1, 2, 3]\ncages = [{ cells = 'r1c12', sum = 3 }]",
        "size = 4\ncages = [{ cells = 'r2c23', sum = 5, name = 'k2' }, { cells = 'r3c23' }]",
        "size = 4\nhouses = [{ cells = 'r1c1 r2c3' }]",
        "size = 4\nholes = 'r1c1'",
    ];
    let loader = Loader::new();
    for text in texts.iter().chain(texts.iter().rev()) {
        load_with(&loader, &format!("extends = 'diagonal'\n{text}"));
    }
}

#[test]
fn each_puzzle_narrows_an_unknown_of_its_variant_by_its_own_cages() {
    let loader = with_files([("v.toml", "size = 4\nunknowns = { T = '1..10' }")]);
    for cells in ["r1c1", "r1c123", "r1c12"] {
        let text = format!("extends = 'v.toml'\ncages = [{{ cells = '{cells}', sum = 'T' }}]");
        assert_eq!(crate::solutions(&load_with(&loader, &text)), 288, "{cells}");
    }
}
