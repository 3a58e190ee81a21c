//! Each layer imports only from those beneath it.

use crate::imports::{Import, breaches, code, files, in_repository, within_crate};

const INNER_CRATES: [&str; 3] = ["coverset_engine", "coverset_rules", "coverset_variants"];

/// The lines of code in a folder of `src` that have one of the words, each with its file.
fn mentions(folder: &str, words: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    for file in files(&in_repository("src").join(folder)) {
        let code = code(&file);
        let lines = code.lines().filter(|line| words.iter().any(|word| line.contains(word)));
        found.extend(lines.map(|line| format!("{}: {line}", file.display())));
    }
    found
}

#[test]
fn a_front_calls_api_and_nothing_beneath_it() {
    let beneath =
        [&INNER_CRATES[..], &["crate::record", "crate::render", "crate::generate", "crate::{"]].concat();
    assert!(!mentions("api", &beneath).is_empty(), "the search finds imports");
    for front in ["cli", "web", "library"] {
        assert_eq!(mentions(front, &beneath), [""; 0]);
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
    assert_eq!(mentions("api", &outside), [""; 0]);
    for layer in ["record", "render", "generate"] {
        assert_eq!(mentions(layer, &[&outside[..], &["crate::api"]].concat()), [""; 0]);
    }
}

#[test]
fn each_folder_of_variants_imports_only_from_those_beneath_it() {
    #[rustfmt::skip]
    const BOTTOM_UP: &[&str] = &[
        "cache", "colour", "limits", "words", "diagnostic", "fault", "version",
        "expression", "document", "stack", "text", "compile", "import", "loader", "export", "edit", "lib",
    ];
    let level = |module: &str| {
        let place = BOTTOM_UP.iter().position(|name| *name == module.trim_end_matches(".rs"));
        place.unwrap_or_else(|| panic!("give `{module}` its place in the order"))
    };
    let rise = |import: &Import| {
        level(&import.path[0]).cmp(&level(import.file.iter().next().unwrap().to_str().unwrap()))
    };
    let imports = within_crate("variants/src");
    assert!(imports.iter().any(|import| rise(import).is_lt()), "the search finds imports");
    assert_eq!(breaches(&imports, |import| rise(import).is_gt()), [""; 0]);
}
