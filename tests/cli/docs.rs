//! The manual agrees with the product. CONTRIBUTING.md says how its examples are written.

mod gallery;
mod keys;

use std::fs;
use std::path::Path;

use itertools::Itertools;
use tempfile::TempDir;

use crate::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn read(file: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
}

fn pages() -> Vec<String> {
    let within = |folder: &'static str| {
        let files = fs::read_dir(Path::new(ROOT).join(folder)).unwrap();
        files.map(move |file| format!("{folder}/{}", file.unwrap().file_name().display()))
    };
    ["docs", "docs/guides"]
        .into_iter()
        .flat_map(within)
        .filter(|file| file.ends_with(".md"))
        .sorted()
        .collect()
}

/// The language and the text of each block of code.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// The name of the file that a block of TOML stands for.
fn file_name(block: &str) -> Option<&str> {
    block.lines().next()?.strip_prefix("# ").filter(|name| name.ends_with(".toml"))
}

/// Compares a file that the program makes with the committed one, or renews it.
fn assert_current(file: &str, made: &str) {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(Path::new(ROOT).join(file), made).unwrap();
    }
    assert!(read(file) == made, "{file} is out of date: run `UPDATE_DOCS=1 cargo test --test cli docs`");
}

/// Runs a page's `$` lines in a new folder, and returns that with their number.
fn run_page(file: &str) -> (TempDir, usize) {
    let (folder, page) = (tempfile::tempdir().unwrap(), read(file));
    let binaries = Path::new(env!("CARGO_BIN_EXE_coverset")).parent().unwrap();
    let (mut prelude, mut commands) = (format!("PATH='{}':$PATH\n", binaries.display()), 0);
    for (language, block) in blocks(&page) {
        if let ("toml", Some(name)) = (language, file_name(block)) {
            fs::write(folder.path().join(name), block).unwrap();
        }
        for example in format!("\n{block}").split("\n$ ").skip(1).filter(|_| language == "console") {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            if line.starts_with("puzzle=") {
                prelude += &format!("{line}\n");
                continue;
            }
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", &format!("{prelude}{line}")]).current_dir(&folder).env("NO_COLOR", "1");
            let Run { code, out, err } = finish(shell, "");
            // An example may show a puzzle that is stuck, but not a misuse.
            assert!(code <= i32::from(!shown.is_empty()), "{file}: {line}\n{err}");
            for part in shown.lines().filter(|part| *part != "...") {
                assert!(
                    out.contains(part) || err.contains(part),
                    "{file}: {line}\nlacks: {part}\n{out}{err}"
                );
            }
            commands += 1;
        }
    }
    (folder, commands)
}

#[test]
fn the_commands_give_the_output_that_is_shown() {
    let commands: usize = pages().iter().map(|page| run_page(page).1).sum();
    assert!(commands > 60, "{commands}");
}

#[test]
fn the_guides_show_their_own_puzzles() {
    for (guide, puzzle) in [("player", "killer.toml"), ("setter", "puzzle.toml")] {
        let (folder, _) = run_page(&format!("docs/guides/{guide}.md"));
        let picture = run(&["convert", folder.path().join(puzzle).to_str().unwrap(), "--to", "svg"], "").out;
        assert_current(&format!("docs/guides/{guide}.svg"), &picture);
    }
}

#[test]
fn the_readme_shows_a_real_step_and_lists_every_page() {
    let (readme, out) = (read("README.md"), run(&["solve", "example:thermometer"], "").out);
    let (_, sample) = blocks(&readme).find(|(language, _)| *language == "text").unwrap();
    assert!(sample.lines().all(|line| out.contains(line)), "{out}");
    assert_current(
        "docs/step.svg",
        &run(&["convert", "example:thermometer", "--to", "svg", "--step", "1"], "").out,
    );
    for page in pages() {
        assert!(readme.contains(&format!("]({page}) |")), "{page}");
    }
}

#[test]
fn the_published_schemas_are_current() {
    assert_current("docs/record.schema.json", &run(&["schema"], "").out);
    assert_current("docs/questions.schema.json", &run(&["schema", "--questions"], "").out);
}

#[test]
fn every_rule_has_a_section_with_an_example_and_no_other_does() {
    let page = read("docs/techniques.md");
    let documented = page.split("\n### ").skip(1).flat_map(|section| {
        assert!(section.contains("```text\n"), "{section}");
        section.lines().next().unwrap().split(", ").map(|id| id.trim_matches('`'))
    });
    let rules = run(&["rules", "--json"], "").records();
    let catalogued = rules.iter().map(|rule| rule["id"].as_str().unwrap());
    assert_eq!(documented.sorted().collect_vec(), catalogued.sorted().dedup().collect_vec());
}
