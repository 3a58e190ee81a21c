//! SVG, PNG and HTML. The browser tests open the pages.

use itertools::Itertools;
use resvg::usvg::roxmltree::Document;
use serde_json::json;

use crate::*;

const X_WING: &str = "eliminated = 'r15c2346789<>1'";

/// The texts of a picture, which must be well formed.
fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap_or_else(|error| panic!("{error}: {svg}"));
    assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text().map(String::from))
        .collect()
}

/// The picture that a command writes with `--picture`.
fn picture(arguments: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("step.svg");
    let run = run(&[arguments, &["--picture", file.to_str().unwrap()]].concat(), "");
    std::fs::read_to_string(file).unwrap_or_else(|_| panic!("{}{}", run.out, run.err))
}

#[test]
fn every_example_is_drawn_with_each_of_its_kinds_in_the_legend() {
    for variant in run(&["variant", "list", "--json"], "").records() {
        let example = format!("example:{}", variant["name"].as_str().unwrap());
        let words = texts(&run(&["convert", &example, "--to", "svg", "--step", "1"], "").out).join(" ");
        let document = run(&["convert", &example, "--to", "json"], "").record();
        for clue in document["clues"].as_array().into_iter().flatten() {
            assert!(words.contains(&clue["kind"].as_str().unwrap().replace('-', " ")), "{example}: {words}");
        }
    }
}

#[test]
fn totals_and_the_numbers_of_clues_are_shown() {
    let shown = |example| texts(&run(&["convert", example, "--to", "svg"], "").out);
    assert!(
        shown("example:killer").contains(&"19".into())
            && shown("example:kenken").iter().any(|text| text.ends_with('×'))
    );
    assert!(
        shown("example:sandwich").contains(&"7".into()) && shown("example:quadruple").contains(&"1 3".into())
    );
}

#[test]
fn no_clue_is_hidden_or_left_in_doubt() {
    let clue = |kind| json!({"kind": kind, "cells": "r1c1", "toward": "right"});
    let document = json!({
        "extends": "kropki",
        "kinds": {
            "first": {"draw": "outside", "parameters": ["n = 7"], "each": "i > 1 || a == n"},
            "last": {"draw": "outside", "parameters": ["n = 8"], "each": "i < length || a == n"},
        },
        "clues": [clue("first"), clue("last"), {"kind": "white-dot", "cells": "r5c1 r5c9"}],
        "sums": ["r2c1 + r2c2 < r3c1"],
    });
    let svg = run(&["convert", &document.to_string(), "--to", "svg"], "").out;
    let picture = Document::parse(&svg).unwrap();
    let x_of = |text| {
        picture
            .descendants()
            .find(|node| node.text() == Some(text))
            .unwrap()
            .attribute("x")
            .unwrap()
            .parse::<f64>()
            .unwrap()
    };
    assert!(x_of("7") - x_of("8") > 30.0);
    for note in ["white dot: r5c1 r5c9", "r2c1 plus r2c2 is less than r3c1."] {
        assert!(texts(&svg).contains(&note.into()), "{note}");
    }
}

#[test]
fn a_step_has_its_text_and_a_legend_of_its_signs() {
    let fish = texts(&picture(&["hint", X_WING, "--rules", "x-wing"]));
    for words in ["X-Wing", "truth: at least one is true", "link 1 in c1: at most one is true", "removed"] {
        assert!(fish.contains(&words.into()), "{words}: {fish:?}");
    }
    let chain =
        picture(&["hint", "eliminated = 'r1c2356789<>1 r4c1235689<>1 r7c1345689<>1'", "--rules", "x-chain"]);
    let arrows = chain.split('<').filter(|element| element.starts_with("path") && element.contains('Q'));
    let are_dashed = arrows.map(|arrow| arrow.contains("dasharray")).collect_vec();
    assert_eq!(are_dashed[..5], [false, true, false, true, false]);
    // Fata Morgana, by tarek.
    let puzzle = "........3..1..56...9..4..7......9.5.7.......8.5.4.2....8..2..9...35..1..6........";
    let exocet = texts(&picture(&["logic", "exocet", puzzle, "--base", "r5c46", "--targets", "r4c2 r6c8"]));
    assert!(
        ["base", "target", "cross-line", "cover house"].iter().all(|role| exocet.contains(&(*role).into())),
        "{exocet:?}"
    );
    assert!(
        texts(&picture(&["logic", "eval", X_WING, "--truths", "1r15", "--links", "1c1"]))
            .contains(&"uncovered".into())
    );
}

#[test]
fn a_numbered_step_is_the_one_that_solve_prints() {
    let steps = run(&["solve", "example:killer", "--json"], "").record()["steps"].take();
    let shown = texts(&run(&["convert", "example:killer", "--to", "svg", "--step", "3"], "").out);
    assert!(shown.contains(&steps[2]["text"].as_str().unwrap().into()), "{shown:?}");
    let beyond = run(&["convert", EASY, "--to", "svg", "--step", "10"], "");
    assert!(beyond.code == 2 && beyond.err.contains("the solve has 9 steps"), "{}", beyond.err);
}

#[test]
fn markup_and_control_characters_stay_text() {
    let document = json!({"name": "<a>&\"'\u{1}", "about": "]]></svg>", "symbols": "&abc", "size": 4, "givens": "&a.............."});
    let shown = texts(&run(&["convert", &document.to_string(), "--to", "svg"], "").out);
    assert_eq!(shown, ["&a", "<a>&\"'\u{fffd}", "]]></svg>"]);
}

#[test]
fn a_png_has_its_digits_without_any_font_installed() {
    let dark = |givens| {
        let png = command(&["convert", givens, "--to", "png"]).output().unwrap().stdout;
        resvg::tiny_skia::Pixmap::decode_png(&png)
            .unwrap()
            .pixels()
            .iter()
            .filter(|pixel| pixel.red() < 64)
            .count()
    };
    assert!(dark(EASY) > dark("................") + 2000);
}

#[test]
fn each_picture_needs_a_file_and_a_booklet_keeps_a_flawed_puzzle() {
    let two = format!("{EASY}\n1...............\n");
    assert!(run(&["convert", "-", "--to", "svg"], &two).err.contains("put {n} in --out"));
    assert_eq!(run(&["convert", EASY, "--to", "png", "--json"], "").record()["code"], "bad-value");
    let booklet = run(&["convert", "-", "--to", "html"], &two);
    assert_eq!((booklet.code, booklet.out.matches("<svg").count()), (1, 3));
    assert!(booklet.out.contains("there are several solutions"));
}

#[test]
fn the_readme_shows_a_current_picture() {
    let drawn = picture(&["hint", "docs/jigsaw.toml", "--after", "basic", "--rules", "grouped-aic"]);
    assert!(
        drawn == include_str!("../../docs/step.svg"),
        "draw docs/step.svg again, as docs/workbench.md shows"
    );
}
