//! Feeds the parser that `PARSER` names. Any input must end in an answer or an error, never in a panic.
//! CONTRIBUTING.md says how to run it.

#![no_main]

#[expect(dead_code, unused_imports, reason = "only the reader of saved solves is wanted")]
#[path = "../../src/record/mod.rs"]
mod record;

use std::cell::Cell;
use std::sync::LazyLock;

use coverset_engine::check::check_sketch as check;
use coverset_engine::search::{self, Simd};
use coverset_engine::solve::{SolutionCounter, View};
use coverset_engine::{Interrupt, Position};
use coverset_rules::{profiles, workbench};
use coverset_variants::{Entries, Loader, Origin, Puzzle};
use serde_json::json;

static PARSER: LazyLock<fn(&[u8])> = LazyLock::new(|| match std::env::var("PARSER").as_deref() {
    Ok("documents" | "pastes") => stream,
    Ok("expressions") => expression,
    Ok("links") => link,
    Ok("wording") => wording,
    Ok("penpa") => penpa,
    Ok("sets") => sets,
    Ok("profiles") => |data| _ = profiles::parse(&String::from_utf8_lossy(data)),
    Ok("solves") => saved_solve,
    _ => panic!(
        "set PARSER to documents, pastes, expressions, links, wording, penpa, sets, profiles or solves"
    ),
});

static LOADER: LazyLock<Loader> = LazyLock::new(Loader::new);

libfuzzer_sys::fuzz_target!(|data: &[u8]| PARSER(data));

/// Runs `work` until it has polled a few times, so that the time goes to parsing.
fn briefly(work: impl FnOnce(SolutionCounter)) {
    let polls = Cell::new(0);
    work(SolutionCounter { simd: Simd::Auto, interrupt: Interrupt(&|| polls.replace(polls.get() + 1) > 30) });
}

fn stream(data: &[u8]) {
    for entry in Entries::new(data, Origin::named("input")).take(4) {
        match entry.and_then(|entry| LOADER.load(&entry, Interrupt::NEVER)) {
            Ok(puzzle) => survives_writing(&puzzle),
            Err(fault) => assert!(fault.place.is_none_or(|place| place.text.get(place.columns).is_some())),
        }
    }
}

/// Whatever loads can be searched, and is written as a document that loads to the same.
fn survives_writing(puzzle: &Puzzle) {
    let (text, position) = (puzzle.document().to_toml(), puzzle.setup.position());
    let again = LOADER.load_text(&text).unwrap_or_else(|fault| panic!("{fault}\n{text}"));
    assert_eq!(again.setup.position().candidates_line(), position.candidates_line(), "{text}");
    assert!(again.setup.layout.houses().eq(puzzle.setup.layout.houses()), "{text}");
    assert_eq!(again.setup.layout.constraints(), puzzle.setup.layout.constraints(), "{text}");
    if position.board().cell_count() <= 36 {
        _ = puzzle.fpuzzles_link(&position, None);
        briefly(|SolutionCounter { simd, interrupt }| _ = search::count(&position, 2, simd, interrupt));
    }
}

/// In each place where a document takes one.
fn expression(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let kind = |kind| json!({"size": 4, "kinds": {"k": kind}, "clues": [{"kind": "k", "cells": "r1c123"}]});
    for document in [
        json!({"size": 4, "cages": [{"cells": "r1c12"}], "sums": [text]}),
        json!({"size": 4, "pairs": [{"rule": text, "cells": ["r1c12"]}]}),
        json!({"size": 4, "houses": [{"by": text}]}),
        kind(json!({"sums": [{"weight": text}]})),
        kind(json!({"scans": [{"start": {"s": 0}, "step": {"s": text}, "accept": "s > 0"}]})),
    ] {
        LOADER.load_json(&document).iter().for_each(survives_writing);
    }
}

/// Random bytes hardly ever decompress, so the input is what a link holds.
fn link(data: &[u8]) {
    let packed = lz_str::compress_to_base64(&*String::from_utf8_lossy(data));
    for start in ["https://f-puzzles.com/?load=", "https://sudokupad.app/scl"] {
        stream(format!("{start}{packed}").as_bytes());
    }
    let packed = lz_str::compress_to_encoded_uri_component(&*String::from_utf8_lossy(data));
    stream(format!("https://sudokumaker.app/?puzzle={packed}").as_bytes());
}

/// The rules of a link that has a few drawings, and likewise a phrase to read them by.
fn wording(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let line = |colour, row| json!({"color": colour, "wayPoints": [[row, 0.5], [row, 2.5]]});
    let link = json!({
        "cells": vec![[json!({}), json!({}), json!({}), json!({})]; 4],
        "lines": [line("green", 0.5), line("blue", 1.5)],
        "overlays": [{"center": [2.5, 1], "width": 0.3, "height": 0.3, "rounded": true}, {"center": [-0.5, 0.5], "text": 3}],
        "metadata": {"rules": text, "solution": data.len().is_multiple_of(2).then_some("1234341221434321")},
    });
    stream(link.to_string().as_bytes());
    _ = LOADER.load_json(&json!({"size": 4, "recognised": [{"phrases": text, "words": text}]}));
}

fn penpa(data: &[u8]) {
    let packed = data_encoding::BASE64.encode(&miniz_oxide::deflate::compress_to_vec(data, 0));
    stream(format!("https://swaroopg92.github.io/penpa-edit/#m=solve&p={packed}").as_bytes());
}

fn sets(data: &[u8]) {
    static POSITION: LazyLock<Position> = LazyLock::new(|| {
        let document = "extends = 'diagonal'\ncages = [{ cells = 'r3c12', name = 'my cage' }]\ngivens = '12..............'";
        LOADER.load_text(document).unwrap().setup.position()
    });
    let text = String::from_utf8_lossy(data);
    let (first, second) =
        text.split_once(';').map_or((&*text, None), |(first, second)| (first, Some(second)));
    briefly(|counter| _ = workbench::evaluate(&View::new(&POSITION, counter.interrupt), first, second, &[]));
    briefly(|counter| {
        _ = workbench::why(&View::new(&POSITION, counter.interrupt), first, second, |_, _| Ok(None))
    });
    briefly(|counter| {
        _ = workbench::exocet(&View::new(&POSITION, counter.interrupt), first, second.unwrap_or("r3c3"))
    });
}

/// A step that the checker accepts must also leave the solutions as they were.
fn saved_solve(data: &[u8]) {
    let Ok(saved) = record::SavedSolve::read(data) else { return };
    let Ok(puzzle) = LOADER.load_json(&saved.puzzle) else { return };
    briefly(|SolutionCounter { simd, interrupt }| {
        let Ok((mut position, _)) =
            SolutionCounter { simd, interrupt }.classify(&puzzle.setup, SolutionCounter::BUDGET)
        else {
            return;
        };
        let count =
            |position: &Position| search::count(position, 50, simd, interrupt).map(|count| count.solutions);
        for step in saved.after.iter().chain(&saved.steps) {
            let Ok((outcome, proof)) = step.resolve(&position) else { return };
            let (Ok(()), Ok(before)) = (check(&position, &outcome, &proof, interrupt), count(&position))
            else {
                return;
            };
            outcome.apply(&mut position);
            assert!(count(&position).ok().is_none_or(|after| after == before));
        }
    });
}
