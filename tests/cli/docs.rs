//! The manual agrees with the product.

use crate::*;

#[test]
fn the_published_schema_is_the_current_one() {
    let published =
        |name: &str| std::fs::read_to_string(format!("{}/docs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    for (line, name) in [("schema", "record.schema.json"), ("schema --questions", "questions.schema.json")] {
        let current = run(&line.split(' ').collect::<Vec<_>>(), "").out;
        assert!(published(name) == current, "run `coverset {line} > docs/{name}`");
    }
}

#[test]
fn the_readme_shows_real_output() {
    let out = run(&["solve", "example:killer"], "").out;
    let (_, sample) = include_str!("../../README.md").split_once("```text\n").unwrap();
    for line in sample.lines().take_while(|line| *line != "```").filter(|line| line.trim() != "...") {
        assert!(out.contains(line), "{line}");
    }
}

#[test]
fn every_rule_has_a_section_with_an_example_and_no_other_does() {
    let sections = include_str!("../../docs/techniques.md").split("\n### ").skip(1);
    let mut documented = Vec::new();
    for section in sections {
        assert!(section.contains("```text\n"), "{section}");
        documented
            .extend(section.lines().next().unwrap().split(", ").map(|id| id.trim_matches('`').to_owned()));
    }
    let mut catalogued: Vec<String> = run(&["rules", "--json"], "")
        .records()
        .iter()
        .map(|rule| rule["id"].as_str().unwrap().into())
        .collect();
    documented.sort();
    catalogued.sort();
    catalogued.dedup();
    assert_eq!(documented, catalogued);
}

#[test]
fn the_walks_show_real_output() {
    assert!(run_page(include_str!("../../docs/logic.md")) > 5);
    assert!(run_page(include_str!("../../docs/exocet.md")) > 2);
    assert!(run_page(include_str!("../../docs/variants.md")) > 4);
    assert!(run_page(include_str!("../../docs/rating.md")) > 0);
    assert!(run_page(include_str!("../../docs/generating.md")) > 0);
    assert!(run_page(include_str!("../../docs/drafts.md")) > 4);
    assert!(run_page(include_str!("../../docs/books.md")) > 0);
}

/// Runs and counts the `$ coverset` lines of a page. Each one's output must hold the lines that follow.
/// A TOML block that starts with a file's name as a comment is that file.
fn run_page(page: &str) -> usize {
    let folder = tempfile::tempdir().unwrap();
    for block in page.split("```toml\n# ").skip(1) {
        let (name, text) = block.split("```").next().unwrap().split_once('\n').unwrap();
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let (mut puzzle, mut out, mut commands) = ("", String::new(), 0);
    let blocks = page.split("```console\n").skip(1);
    for line in blocks.flat_map(|block| block.lines().take_while(|line| *line != "```")) {
        if let Some(text) = line.strip_prefix("$ puzzle=") {
            puzzle = text;
        } else if let Some(command) = line.strip_prefix("$ coverset ") {
            let parts = command.split('\'').enumerate();
            let words =
                parts.flat_map(
                    |(index, part)| {
                        if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
                    },
                );
            let words = words.map(|word| if word == "$puzzle" { puzzle } else { word }).collect::<Vec<_>>();
            out = String::from_utf8(crate::command(&words).current_dir(&folder).output().unwrap().stdout)
                .unwrap();
            commands += 1;
        } else if line != "..." {
            assert!(out.contains(line), "{line}\n{out}");
        }
    }
    commands
}
