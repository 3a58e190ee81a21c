//! Links for players, and links from setters' other tools.

use serde_json::{Value, json};

use crate::run;

const SCL: &str = "https://sudokupad.app/scl";

/// A link's content, decoded without our reader.
fn payload(link: &str) -> Value {
    let packed = link.trim().strip_prefix(SCL).unwrap().replace("%2B", "+").replace("%2F", "/");
    let units = lz_str::decompress_from_base64(&packed).unwrap();
    serde_json::from_str(&String::from_utf16(&units).unwrap()).unwrap()
}

fn link(payload: &Value) -> String {
    format!("{SCL}{}", lz_str::compress_to_base64(&payload.to_string()))
}

fn exported(source: &str, input: &str) -> String {
    run(&["convert", source, "--to", "sudokupad"], input).out
}

fn document(arguments: &[&str], input: &str) -> Value {
    run(&[&["convert", "--to", "json"], arguments].concat(), input).record()
}

fn items<'a>(payload: &'a Value, key: &str) -> &'a [Value] {
    payload[key].as_array().map_or(&[], Vec::as_slice)
}

fn pair(value: &Value) -> [f64; 2] {
    [0, 1].map(|axis| value[axis].as_f64().unwrap())
}

/// Every place where something is drawn, in rows and columns from the top left corner.
fn inked(payload: &Value) -> Vec<[f64; 2]> {
    let strokes = ["lines", "arrows"].iter().flat_map(|key| items(payload, key));
    let shapes = ["overlays", "underlays"].iter().flat_map(|key| items(payload, key));
    let caged = items(payload, "cages").iter().flat_map(|cage| items(cage, "cells"));
    let points =
        strokes.flat_map(|stroke| items(stroke, "wayPoints")).chain(shapes.map(|shape| &shape["center"]));
    points.map(pair).chain(caged.map(|cell| pair(cell).map(|start| start + 0.5))).collect()
}

#[test]
fn each_built_in_link_draws_its_clues_and_has_the_rules_and_the_solution() {
    let mut clues_seen = 0;
    for builtin in coverset::api::builtins() {
        let source = format!("example:{}", builtin.name);
        let text = exported(&source, "");
        let (payload, original) = (payload(&text), document(&[&source], ""));
        let puzzle = coverset_variants::Loader::new().load_json(&original).unwrap();
        let (layout, inked) = (&puzzle.setup.layout, inked(&payload));
        let drawn = layout.clues().iter().filter(|clue| !["", "none"].contains(&&*clue.style));
        let groups = drawn.map(|clue| &clue.cells).chain(layout.cages().iter().map(|cage| &cage.cells));
        for cells in groups {
            let is_near = |&cell: &coverset_engine::Cell| {
                let spot = layout.board().spot(cell);
                let centre = [spot.row, spot.column].map(|number| number as f64 - 0.5);
                inked.iter().any(|at| (0..2).all(|axis| (at[axis] - centre[axis]).abs() <= 1.25))
            };
            assert!(cells.iter().any(is_near), "{source}: nothing is drawn at {cells:?}");
            clues_seen += 1;
        }
        let rules = payload["metadata"]["rules"].as_str().unwrap();
        let words = puzzle.rules_in_words();
        assert!(words.further.iter().all(|rule| rules.contains(rule)), "{source}: {rules}");
        assert!(words.warnings.is_empty(), "{source}: {:?}", words.warnings);
        let digits = |text: &Value| text.as_str().unwrap().replace(['.', ' '], "");
        let solution = &run(&["count", &source, "--json"], "").record()["grid"];
        assert_eq!(digits(&payload["metadata"]["solution"]), digits(solution), "{source}");
        assert_eq!(document(&["-"], &text), original, "{source}");
    }
    assert!(clues_seen > 200, "{clues_seen}");
}

const OWN: &str = r#"
name = "Slopes"
author = "A setter"
size = 4
givens = "1... .... .... ...."
clues = [{ kind = "slope", cells = "r2c1 r2c2 r3c3" }]

[kinds.slope]
about = "Digits fall along an orange line, from its diamond."
neighbours = "a > b"
draw = { colour = "orange", start = "diamond" }
"#;

#[test]
fn a_kind_of_ones_own_has_one_colour_in_the_picture_and_the_link() {
    let payload = payload(&exported("-", OWN));
    assert_eq!([&payload["metadata"]["title"], &payload["metadata"]["author"]], ["Slopes", "A setter"]);
    assert!(payload["metadata"]["rules"].as_str().unwrap().contains("Digits fall along an orange line"));
    let is_slope = |line: &&Value| line["wayPoints"] == json!([[1.5, 0.5], [1.5, 1.5], [2.5, 2.5]]);
    let colour = &items(&payload, "lines").iter().find(is_slope).unwrap()["color"].as_str().unwrap()[..7];
    assert!(run(&["convert", "-", "--to", "svg"], OWN).out.contains(colour), "{colour}");

    let mistyped = run(&["count", "-"], &OWN.replace("\"orange\"", "\"ornage\""));
    assert!(mistyped.code == 2 && mistyped.err.contains("`orange`"), "{}", mistyped.err);
}

#[test]
fn a_link_that_was_edited_says_so() {
    let mut payload = payload(&exported("-", OWN));
    let warning = |payload: &Value| {
        run(&["count", "-", "--json", "--as-read"], &link(payload)).record()["warnings"][0].clone()
    };
    assert_eq!(warning(&payload), Value::Null);
    payload["cells"][3][3] = json!({"value": 2});
    assert_eq!(warning(&payload)["code"], "edited-link");
    assert!(warning(&payload)["reason"].as_str().unwrap().starts_with("the givens of this link"));
    assert_eq!(run(&["count", "-", "--json"], &link(&payload)).record()["code"], "partly-read");
}

/// The link to a built-in's example as another program would have made it: only drawings and words.
fn drawn(variant: &str) -> Value {
    let mut drawn = payload(&exported(&format!("example:{variant}"), ""));
    drawn["metadata"].as_object_mut().unwrap().retain(|key, _| !key.starts_with("coverset"));
    drawn
}

fn strange_whispers() -> Value {
    let mut whispers = drawn("whisper");
    whispers["metadata"]["rules"] = "The green lines are shy.".into();
    whispers
}

#[test]
fn a_partly_read_link_gets_no_answer_but_becomes_a_document() {
    let partial = link(&strange_whispers());
    for line in
        ["count -", "solve -", "hint -", "rate -", "convert - --to svg", "convert - --to toml --solution"]
    {
        let refused = run(&line.split(' ').collect::<Vec<_>>(), &partial);
        assert!(refused.code == 2 && refused.out.is_empty(), "{line}: {}", refused.out);
        assert!(refused.err.contains("green line") && refused.err.contains("--as-read"), "{}", refused.err);
    }
    let counted = run(&["count", "-", "--as-read", "--json"], &partial).record();
    assert!(counted["solutions"].as_u64() > Some(1) && counted["warnings"][0]["code"] == "solution-differs");
    let saved = run(&["convert", "-", "--to", "toml"], &partial);
    assert!(saved.code == 0 && saved.out.contains("# Not read: green line on r"), "{}", saved.out);
    assert_eq!(run(&["count", "-", "--json"], &saved.out).record()["solutions"], counted["solutions"]);
}

#[test]
fn a_link_tells_its_player_how_to_check_the_grid() {
    let solved = run(&["count", "size = 16", "--json"], "").record()["grid"].as_str().unwrap().to_owned();
    let document =
        json!({"size": 16, "givens": format!(".{}", &solved[1..]), "about": "This is not anti-knight."});
    let metadata = &payload(&exported("-", &document.to_string()))["metadata"];
    assert_eq!(metadata["solution"], solved.to_lowercase());
    assert_eq!(metadata["antiknight"], false);
    assert_eq!(payload(&exported("example:anti-knight", ""))["metadata"]["antiknight"], true);

    let shaded = payload(&exported("example:yin-yang", ""));
    assert!(shaded["metadata"]["rules"].as_str().unwrap().contains("A cell with a grey shade is black."));

    let link = run(&["convert", "example:renban", "--to", "fpuzzles"], "").out;
    let packed = link
        .trim()
        .split_once("load=")
        .unwrap()
        .1
        .replace("%2B", "+")
        .replace("%2F", "/")
        .replace("%3D", "=");
    let text = String::from_utf16(&lz_str::decompress_from_base64(&packed).unwrap()).unwrap();
    let renban: Value = serde_json::from_str(&text).unwrap();
    assert!(renban["ruleset"].as_str().unwrap().contains("renban"), "{renban}");
    assert_eq!([&renban["antiknight"], &renban["disjointgroups"]], [&json!(false), &Value::Null]);
    assert_eq!(renban["line"][0]["lines"], renban["renban"][0]["lines"]);
    assert_eq!(items(&renban, "solution").len(), renban["size"].as_u64().unwrap().pow(2) as usize);
}

#[test]
fn each_option_of_a_choice_is_drawn() {
    let choice = "size = 4\nextends = ['arrow', 'thermometer']\n\
                  clues = [{ any = [{ kind = 'arrow', cells = 'r1c123' }, { kind = 'thermometer', cells = 'r4c123' }] }]";
    let inked = inked(&payload(&exported("-", choice)));
    assert!(inked.contains(&[0.5, 1.5]) && inked.contains(&[3.5, 1.5]), "{inked:?}");
}

#[test]
fn drawings_are_read_when_the_solution_or_the_user_vouches_for_them() {
    let variants = "thermometer slow-thermometer arrow killer kropki xv whisper dutch-whisper renban nabner zipper-line \
        region-sum-line palindrome entropic-line modular-line parity-line between-line double-arrow lockout-line ten-line \
        odd-even quadruple sandwich x-sum little-killer skyscraper numbered-room counting-circles minimum-maximum \
        rellik-cage equality-cage clone non-consecutive dutch-flatmates same-difference magic-square factor-line split-pea \
        no-three-in-a-row";
    for variant in variants.split(' ') {
        let drawn = drawn(variant);
        let counted = run(&["count", "-", "--json"], &link(&drawn)).record();
        assert_eq!(
            (&counted["solutions"], &counted["grid"]),
            (&json!(1), &drawn["metadata"]["solution"]),
            "{counted}"
        );
    }

    let understood = run(&["count", "-"], &link(&drawn("whisper")));
    assert!(understood.err.contains("note: read as: green lines: whispers (gap 3)"), "{}", understood.err);

    let whispers = strange_whispers();
    let silent = run(&["count", "-", "--json"], &link(&whispers));
    assert!(silent.out.contains("--drawn 'green line=whisper' finishes it"), "{}", silent.out);
    let told = run(&["count", "-", "--json", "--drawn", "green lines=whisper"], &link(&whispers)).record();
    assert_eq!((&told["solutions"], &told["grid"]), (&json!(1), &whispers["metadata"]["solution"]));
    let mistyped = run(&["count", "-", "--drawn", "green line=wisper"], &link(&whispers));
    assert!(mistyped.code == 2 && mistyped.err.contains("`whisper`"), "{}", mistyped.err);
}

#[test]
fn other_sites_links_are_read() {
    for line in include_str!("../fixtures/links.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let counted = run(&["count", "-", "--json"], case["input"].as_str().unwrap());
        match case["solution"].as_str() {
            Some(solution) => assert_eq!(counted.record()["grid"], solution, "{}", case["name"]),
            None => assert!(counted.record()["solutions"].as_u64() > Some(1), "{}", case["name"]),
        }
    }
}
