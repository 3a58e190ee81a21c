//! Each layer imports only from those beneath it.

use std::path::Path;

use crate::imports::{Import, breaches, code, files, from_crate, in_repository, within_crate};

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
    assert!(!mentions("api", &beneath).is_empty(), "imports are found");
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
        "cache", "colour", "limits", "words", "phrases", "diagnostic", "fault", "version",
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
    assert!(imports.iter().any(|import| rise(import).is_lt()), "imports are found");
    assert_eq!(breaches(&imports, |import| rise(import).is_gt()), [""; 0]);
}

#[test]
fn the_checker_imports_only_the_model_and_the_proof() {
    const ALLOWED: &[&str] =
        &["check", "proof", "model", "position", "cell", "cell_set", "digits", "set", "interrupt"];
    let mut imports = within_crate("engine/src");
    imports.retain(|import| import.file.starts_with("check"));
    assert!(imports.iter().any(|import| import.path[0] == "proof"), "imports are found");
    assert_eq!(breaches(&imports, |import| !ALLOWED.contains(&import.path[0].as_str())), [""; 0]);
}

#[test]
fn no_rule_imports_the_search() {
    /// The part of `solve` that a rule is written against. The rest runs the search or holds its results.
    const FOR_RULES: &[&str] = &[
        "Findings", "Keep", "Limits", "Changes", "RuleRef", "Profile", "Rule", "RuleInfo", "RuleRef", "Tier",
        "View",
    ];
    let reaches_search = |import: &Import| match import.path[0].as_str() {
        "search" | "*" => true,
        "solve" => !import.path.get(1).is_some_and(|name| FOR_RULES.contains(&name.as_str())),
        _ => false,
    };
    let (of_tests, of_rules): (Vec<_>, Vec<_>) = from_crate("rules/src", "coverset_engine")
        .into_iter()
        .partition(|import| import.file == Path::new("testing.rs"));
    assert!(of_tests.iter().any(reaches_search), "the tests' own use of it is found");
    assert_eq!(breaches(&of_rules, reaches_search), [""; 0]);
}
