//! The loader as its callers see it: text in, a puzzle or a diagnostic out.

mod builtins;
mod devices;
mod edits;
mod errors;
mod expressions;
mod extends;
mod files;
mod iss;
mod keys;
mod kinds;
mod limits;
mod links;
mod maps;
mod modern;
mod pastes;
mod sentences;
mod streams;
mod verdicts;
mod wording;
mod words;

use std::collections::HashMap;
use std::io;
use std::path::{Component, Path, PathBuf};

use coverset_engine::search::{self, Simd};
use coverset_engine::{Interrupt, Layout};
use coverset_variants::{Diagnostic, Loader, Puzzle};
use itertools::Itertools;

const SMALL: &str = "1..4.4....4.4..1";

#[track_caller]
fn load(text: &str) -> Puzzle {
    load_with(&Loader::new(), text)
}

/// Loads a puzzle, and checks that its own document loads to the same in both syntaxes.
#[track_caller]
fn load_with(loader: &Loader, text: &str) -> Puzzle {
    let puzzle = loader.load_text(text).unwrap_or_else(|error| panic!("{error}"));
    let document = puzzle.document();
    let from_toml = Loader::new().load_text(&document.to_toml()).unwrap();
    let from_json = Loader::new().load_json(&serde_json::to_value(&document).unwrap()).unwrap();
    for again in [&from_toml, &from_json] {
        assert_same(again, &puzzle);
    }
    assert_eq!(from_json.document().to_toml(), document.to_toml());
    puzzle
}

#[track_caller]
fn assert_same(a: &Puzzle, b: &Puzzle) {
    let (x, y) = (&a.setup, &b.setup);
    assert_eq!(
        (&a.name, &x.givens, &x.placed, &x.eliminated),
        (&b.name, &y.givens, &y.placed, &y.eliminated)
    );
    assert_eq!(x.layout.board(), y.layout.board());
    assert!(x.layout.houses().eq(y.layout.houses()));
    assert_eq!((x.layout.constraints(), x.layout.cages()), (y.layout.constraints(), y.layout.cages()));
}

#[track_caller]
fn refuse(text: &str) -> Diagnostic {
    Loader::new().load_text(text).map(drop).expect_err(text)
}

fn solutions(puzzle: &Puzzle) -> u64 {
    search::count(&puzzle.setup.position(), 1000, Simd::Auto, Interrupt::NEVER).unwrap().solutions
}

/// The line of a diagnostic, and the text that it marks.
fn marked(diagnostic: &Diagnostic) -> (usize, &str) {
    let place = diagnostic.place.as_ref().unwrap();
    (place.line, &place.text[place.columns.clone()])
}

fn house_names(layout: &Layout) -> String {
    layout.houses().map(|(_, house)| &house.name).join(" ")
}

fn house(layout: &Layout, name: &str) -> String {
    let (_, house) = layout.houses().find(|(_, house)| house.name == name).unwrap();
    layout.board().cells_name(house.cells.iter().copied())
}

/// A loader whose files are these.
fn with_files<S: ToString>(files: impl IntoIterator<Item = (S, S)>) -> Loader {
    let files: HashMap<PathBuf, _> =
        files.into_iter().map(|(path, text)| (path.to_string().into(), text.to_string())).collect();
    Loader::new().with_files(move |path: &Path| {
        let mut canonical = PathBuf::new();
        for part in path.components().filter(|&part| part != Component::CurDir) {
            if part != Component::ParentDir || !canonical.pop() {
                canonical.push(part);
            }
        }
        let text = files.get(&canonical).ok_or(io::ErrorKind::NotFound)?.clone();
        Ok((canonical, text))
    })
}
