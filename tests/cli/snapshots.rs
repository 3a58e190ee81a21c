//! The text and the JSON of every command and workbench request, on a classic, a killer and a clue puzzle.
//!
//! After a change that is meant to alter them, renew them with `INSTA_UPDATE=always cargo test snapshots`.

use std::fmt::Write;

use serde_json::json;

use crate::serve::Server;
use crate::*;

/// Small enough to read in a review. Each has one solution.
const PUZZLES: [(&str, &str); 3] = [
    ("classic", include_str!("../fixtures/snapshots/classic.toml")),
    ("killer", include_str!("../fixtures/snapshots/killer.toml")),
    ("clues", include_str!("../fixtures/snapshots/clues.toml")),
];

/// Each runs as it is and with `--json`. The puzzle comes on standard input.
const COMMANDS: &[&str] = &[
    "solve - --check",
    "solve - --rules naked-single",
    "solve - --placed r1c1=1,r1c2=1",
    "hint - --level 1",
    "hint - --level 2 --after singles",
    "hint - --until placement",
    "hint - --all --rules intersections,subsets",
    "count - --candidates --redundant --typos",
    "count - --placed r1c1=1,r1c2=1 --typos",
    "rate -",
    "rate - --step",
    "logic eval - --truths 1r1",
    "logic eval - --truths 9z9",
    "logic why - r1c1<>2 --truths r1c1",
    "logic why - r1c1<>5",
    "logic find - --size ..2 --limit 2",
    "logic exocet - --base r1c12 --targets r2c4,r3c5",
    "graph - --digit 1 --after singles",
    "convert - --to line",
    "convert - --to candidates --digits-only",
    "convert - --to grid --solution",
    "convert - --to marks --digits-only",
    "convert - --to forum --digits-only",
    "convert - --to toml --after singles",
    "convert - --to json",
    "convert - --to fpuzzles",
    "convert - --to sudokupad",
    "convert - --to svg --step 1",
    "generate - --seed 1",
    "verify -",
];

fn transcript(line: &str, input: &str) -> String {
    let Run { code, out, err } = run(&line.split(' ').collect::<Vec<_>>(), input);
    format!("$ coverset {line}\n{out}{err}[exit {code}]\n\n")
}

/// JSON with its keys in order, since that order is no promise.
fn sorted(transcript: &str) -> String {
    let line = |line: &str| {
        serde_json::from_str::<Value>(line).ok().filter(Value::is_object).map_or(line.to_owned(), in_order)
    };
    transcript.lines().map(|text| line(text) + "\n").collect()
}

fn in_order(mut json: Value) -> String {
    json.sort_all_objects();
    json.to_string()
}

#[test]
fn commands() {
    for (name, puzzle) in PUZZLES {
        let (saved, folder) = (run(&["solve", "-", "--json"], puzzle).out, tempfile::tempdir().unwrap());
        let (mut text, mut json) = (String::new(), String::new());
        for line in COMMANDS {
            let input = if line.starts_with("verify") { &saved } else { puzzle };
            text += &transcript(line, input);
            json += &sorted(&transcript(&format!("{line} --json"), input));
        }
        for line in ["logic why - r1c1<>5 --forum", "convert - --to html", "solve - --after singles"] {
            text += &transcript(line, puzzle);
        }
        for (line, file) in [
            ("solve - --rules hidden-pair --html", "page.html"),
            ("hint - --picture", "hint.svg"),
            ("hint - --save", "game.toml"),
        ] {
            let path = folder.path().join(file);
            run(&line.split(' ').chain(path.to_str()).collect::<Vec<_>>(), puzzle);
            writeln!(text, "$ coverset {line} {file}\n{}", std::fs::read_to_string(path).unwrap()).unwrap();
        }
        insta::assert_snapshot!(format!("{name}-text"), text);
        insta::assert_snapshot!(format!("{name}-json"), json);
    }
}

#[test]
fn listings() {
    let lines = [
        "rules --profile basic",
        "variant list",
        "variant check windoku,thermometer",
        "count size=0",
        "generate --size 4 --count 2 --seed 2 --rating easy",
    ];
    let both = lines.map(|line| transcript(line, "") + &sorted(&transcript(&format!("{line} --json"), "")));
    insta::assert_snapshot!("listings", both.concat() + &transcript("variant show killer", ""));
}

#[test]
fn workbench() {
    let server = Server::start("200");
    for (name, puzzle) in PUZZLES {
        let questions = [
            json!({"ask": "show"}),
            json!({"ask": "show", "work": {"placed": [[99, 0]], "eliminated": []}}),
            json!({"ask": "hint", "rules": "default"}),
            json!({"ask": "hint", "rules": "nonesuch"}),
            json!({"ask": "steps", "rules": "hidden-pair"}),
            json!({"ask": "advance", "rules": "basic"}),
            json!({"ask": "evaluate", "truths": "1r1", "links": ""}),
            json!({"ask": "why", "candidate": [0, 4], "truths": ""}),
            json!({"ask": "count"}),
            json!({"ask": "save", "variants": ["latin"], "work": {"placed": [[0, 0]], "eliminated": [[1, 1]]}}),
        ];
        let exchanges = questions.map(|question| {
            let mut request = question.clone();
            request["text"] = puzzle.into();
            format!("> {}\n{}\n\n", in_order(question), in_order(server.ask(&request)))
        });
        insta::assert_snapshot!(format!("{name}-workbench"), exchanges.concat());
    }
    insta::assert_snapshot!(
        "workbench-fault",
        in_order(server.ask(&json!({"ask": "count", "text": "name = 'é'\nsize = 'x'"})))
    );
}
