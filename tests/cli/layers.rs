//! Each layer of the root package imports only from those beneath it.

use std::path::Path;

const INNER_CRATES: [&str; 3] = ["coverset_engine", "coverset_rules", "coverset_variants"];

/// The lines of code in a folder of `src` that have one of the words, each with its file.
fn mentions(folder: &Path, words: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    for path in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder)).unwrap() {
        let path = path.unwrap().path();
        if path.is_dir() {
            found.extend(mentions(&path, words));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            let lines = lines.filter(|line| words.iter().any(|word| line.contains(word)));
            found.extend(lines.map(|line| format!("{}: {line}", path.display())));
        }
    }
    found
}

#[test]
fn a_front_calls_api_and_nothing_beneath_it() {
    let beneath =
        [&INNER_CRATES[..], &["crate::record", "crate::render", "crate::generate", "crate::{"]].concat();
    assert!(!mentions(Path::new("api"), &beneath).is_empty(), "the search finds imports");
    for front in ["cli", "web", "library"] {
        assert_eq!(mentions(Path::new(front), &beneath), [""; 0]);
    }
}

#[test]
fn the_core_knows_no_front_and_does_no_io() {
    let outside = [
        "crate::cli",
        "crate::web",
        "crate::library",
        "std::fs",
        "std::env",
        "std::time",
        "println!",
        "stdout",
    ];
    assert_eq!(mentions(Path::new("api"), &outside), [""; 0]);
    for layer in ["record", "render", "generate"] {
        assert_eq!(mentions(Path::new(layer), &[&outside[..], &["crate::api"]].concat()), [""; 0]);
    }
}
