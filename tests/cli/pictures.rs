//! SVG, PNG and HTML. The browser tests open the pages.

use itertools::Itertools;
use resvg::usvg::roxmltree::{Document, Node};
use serde_json::json;

use crate::*;

const X_WING: &str = "eliminated = 'r15c2346789<>1'";
/// By tarek.
const FATA_MORGANA: &str =
    "........3..1..56...9..4..7......9.5.7.......8.5.4.2....8..2..9...35..1..6........";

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
    let exocet =
        texts(&picture(&["logic", "exocet", FATA_MORGANA, "--base", "r5c46", "--targets", "r4c2 r6c8"]));
    assert!(
        ["base", "target", "cross-line", "cover house"].iter().all(|role| exocet.contains(&(*role).into())),
        "{exocet:?}"
    );
    assert!(
        texts(&picture(&["logic", "eval", X_WING, "--truths", "1r15", "--links", "1c1"]))
            .contains(&"uncovered".into())
    );
}

/// Three arrows from one bulb, whose six cells share a box.
const ARROWS: &str = "extends = 'arrow'
clues = [
    { kind = 'arrow', cells = 'r2c2 r1c2 r1c1' },
    { kind = 'arrow', cells = 'r2c2 r2c1 r3c1' },
    { kind = 'arrow', cells = 'r2c2 r2c3 r3c3' },
]";
/// A 2 in r1c2 leaves the second dot no pair.
const DOTS: &str = "extends = 'kropki'
clues = [{ kind = 'white-dot', cells = 'r1c1 r1c2' }, { kind = 'white-dot', cells = 'r2c2 r3c2' }]
eliminated = 'r1c1<>2346789 r2c2<>2456789 r3c2<>3456789'";

/// The record of a solve, and its page.
fn walkthrough(puzzle: &str) -> (Value, String) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("solve.html");
    let solved = run(&["solve", puzzle, "--json", "--html", file.to_str().unwrap()], "").record();
    (solved, std::fs::read_to_string(file).unwrap())
}

/// The paths on the grid, and not in the legend, that have this attribute.
fn paths(svg: &str, attribute: &str, value: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let found = document.root_element().children().filter(|node| node.attribute(attribute) == Some(value));
    found.filter_map(|node| node.attribute("d").map(String::from)).collect()
}

/// A text on the grid, with its left, top, right and bottom.
type Inked = (String, [f64; 4]);

/// The labels on the grid, and its digits and pencil marks.
fn inked(svg: &str) -> [Vec<Inked>; 2] {
    let document = Document::parse(svg).unwrap();
    let boxes = |text: Node, font: Node| {
        let size: f64 = font.attribute("font-size").unwrap().parse().unwrap();
        let (words, y) = (text.text().unwrap(), text.attribute("y").unwrap().parse::<f64>().unwrap());
        let across = text.attribute("x").unwrap().split(' ').map(|x| x.parse::<f64>().unwrap()).collect_vec();
        let width = 0.66 * size * (words.chars().count() / across.len()) as f64;
        let start = if text.has_attribute("text-anchor") { 0.0 } else { width / 2.0 };
        let bounds = |x: f64| (words.to_owned(), [x - start, y - 0.73 * size, x - start + width, y]);
        across.into_iter().map(bounds).collect_vec()
    };
    let top = document.root_element().children();
    let labels = top.clone().filter(|node| node.has_tag_name("text")).flat_map(|text| boxes(text, text));
    let digits = top.filter(|node| node.has_tag_name("g") && node.has_attribute("font-size"));
    [labels.collect(), digits.flat_map(|all| all.children().flat_map(move |text| boxes(text, all))).collect()]
}

#[test]
fn a_count_has_its_two_sides_in_two_colours() {
    let svg = picture(&["hint", ARROWS, "--after", "whole-clue", "--rules", "sum-count"]);
    for words in ["one side of the count", "the other side", "×3", "counts 3 times"] {
        assert!(texts(&svg).contains(&words.into()), "{words}: {:?}", texts(&svg));
    }
    let sides = ["#0072b2", "#e08a00"].map(|colour| paths(&svg, "fill", colour));
    assert!(sides.iter().all(|side| side.len() == 1), "{sides:?}");
    assert!(sides.concat().contains(&"M120 60L120 120L60 120L60 60Z".into()), "the bulb is one: {sides:?}");
}

#[test]
fn a_supposition_has_its_inferences_numbered_in_the_order_of_its_sentences() {
    let (_, page) = walkthrough("example:yin-yang");
    let mut most = 0;
    for section in page.split("<section").filter(|section| section.contains(">suppose ")) {
        let (svg, mut sentences) = section[section.find("<svg").unwrap()..].split_once("</div>").unwrap();
        let ([labels, _], texts) = (inked(svg), texts(svg));
        let legend = texts.iter().tuple_windows();
        let said = legend.filter_map(|(sign, meaning)| {
            Some((sign, meaning.strip_prefix("suppose ").or(meaning.strip_prefix("then "))?))
        });
        for (number, (sign, clause)) in said.enumerate() {
            assert_eq!(*sign, if number == 0 { "if".to_owned() } else { number.to_string() });
            let (_, [x, y, ..]) =
                labels.iter().find(|(text, [x, y, ..])| text == sign && x.min(*y) > 0.0).unwrap();
            let cell = format!("r{}c{}", (y / 60.0).ceil(), (x / 60.0).ceil());
            assert!(clause.contains(&cell), "{sign} in {cell}: {clause}");
            let start = sentences.find(&cell).unwrap_or_else(|| panic!("{clause}: {sentences}"));
            (sentences, most) = (&sentences[start..], most.max(number));
        }
        assert!(texts.contains(&"!".into()) && !svg.contains(">truth"), "{texts:?}");
    }
    assert!(most >= 2);
}

#[test]
fn a_clue_of_many_pairs_is_outlined_once() {
    let puzzle = "extends = ['whisper', 'anti-knight']
        clues = [{ kind = 'whisper', cells = 'r1c1 r1c2 r1c3 r1c4' }]";
    let svg = picture(&["hint", puzzle, "--rules", "whole-clue"]);
    assert_eq!(paths(&svg, "stroke", "#009e73").len(), 1);
}

#[test]
fn a_rule_of_the_whole_grid_outlines_no_cells() {
    let puzzle = "extends = 'anti-knight'\neliminated = 'r1c1256789<>1'";
    let words = texts(&picture(&["hint", puzzle, "--rules", "common-peers"]));
    assert!(
        words.contains(&"a rule applies here".into()) && !words.contains(&"clue used".into()),
        "{words:?}"
    );
}

#[test]
fn no_label_covers_a_candidate_or_a_digit() {
    let crowded = json!({
        "extends": ["killer", "whisper", "renban", "quadruple", "disjoint-groups"],
        "cages": [{"cells": "r1c1 r1c2", "sum": 10}],
        "clues": [
            {"kind": "whisper", "cells": "r1c1 r2c1"},
            {"kind": "renban", "cells": "r5c5 r5c6 r5c7"},
            {"kind": "quadruple", "cells": "r7c1 r7c2 r8c1 r8c2", "digit": [1, 2, 3, 4]},
        ],
    });
    let steps = [
        picture(&["hint", DOTS, "--rules", "look-ahead"]),
        picture(&["hint", ARROWS, "--after", "whole-clue", "--rules", "sum-count"]),
        picture(&["hint", &crowded.to_string(), "--rules", "look-ahead"]),
        picture(&["hint", "example:yin-yang", "--rules", "cut"]),
        picture(&["hint", "example:doublers", "--rules", "look-ahead"]),
        picture(&["logic", "exocet", FATA_MORGANA, "--base", "r5c46", "--targets", "r4c2 r6c8"]),
    ];
    let variants = run(&["variant", "list", "--json"], "").records();
    let examples = variants.iter().map(|variant| {
        let example = format!("example:{}", variant["name"].as_str().unwrap());
        run(&["convert", &example, "--to", "svg", "--marks"], "").out
    });
    for svg in steps.into_iter().chain(examples) {
        let [labels, digits] = inked(&svg);
        assert!(!digits.is_empty());
        for ((label, a), (digit, b)) in labels.iter().cartesian_product(&digits) {
            let is_apart = a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1];
            assert!(is_apart, "{label} at {a:?} covers one of {digit} at {b:?} in {}", &svg[..200]);
        }
    }
}

#[test]
fn a_walkthrough_has_the_summary_the_sentences_and_the_moves() {
    let mut puzzle = run(&["convert", "example:yin-yang", "--to", "json"], "").record();
    puzzle["name"] = "<i>".into();
    let (solved, page) = walkthrough(&puzzle.to_string());
    let opening = page.split("</section>").next().unwrap();
    assert!(opening.contains(solved["summary"][0]["text"].as_str().unwrap()) && !page.contains("<i>"));
    assert_eq!(page.matches("<b>Move ").count(), solved["moves"].as_array().unwrap().len());
    assert_eq!(page.matches("<li>Of two neighbours with different shades").count(), 1);
    assert!(page.contains("<li style=\"--depth: 1\">If ") && !page.contains("<pre>If "));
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
