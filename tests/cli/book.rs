//! `book`.

use std::fs;

use itertools::Itertools;

use crate::*;

const PLAN: &str = "title = 'Small <b>ones</b>'
paper = 'a5'
per_page = 4
hints = true

[[sections]]
variant = 'classic'
size = 4
count = 30

[[sections]]
variant = 'steps.toml, diagonal'
size = 6
difficulty = 'Easy'
symmetry = 'Mirror'
count = 2
";

const STEPS: &str =
    "[kinds.step]\nneighbours = 'abs(a - b) == 2'\ndraw = 'line'\nabout = 'Steps differ by two.'";

fn book(plan: &str, options: &[&str]) -> (Run, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("plan.toml"), plan).unwrap();
    fs::write(folder.path().join("steps.toml"), STEPS).unwrap();
    let path = folder.path().join("plan.toml");
    let options =
        options.iter().map(|&option| if option == "PLAN" { path.to_str().unwrap() } else { option });
    (run(&["book", path.to_str().unwrap()].into_iter().chain(options).collect_vec(), ""), folder)
}

#[test]
fn a_book_has_its_plan_and_no_solution_twice_on_any_threads() {
    let record = book(PLAN, &["--json", "--jobs", "3"]).0.record();
    let (written, folder) = book(PLAN, &["--jobs", "1"]);
    let page = fs::read_to_string(folder.path().join("plan.html")).unwrap();
    assert!(written.code == 0 && record["text"] == page, "{}", written.err);
    let puzzles = record["puzzles"].as_array().unwrap();
    assert!(puzzles.len() == 32 && puzzles.iter().map(|one| one["meta"]["solution"].as_str()).all_unique());
    let counts = run(&["count", "-", "--json"], &puzzles.iter().join("\n")).records();
    assert!(
        counts
            .iter()
            .zip(puzzles)
            .all(|(count, one)| count["solutions"] == 1 && count["grid"] == one["meta"]["solution"])
    );
    assert!(puzzles[30..].iter().all(|one| one["meta"]["rating"].as_f64().unwrap() <= 2.3));
    for (part, times) in [
        ("<svg", 64),
        ("class=\"hint\"", 32),
        ("<p>Steps differ by two.</p>", 1),
        ("<b>ones", 0),
        ("size: 148mm", 1),
    ] {
        assert_eq!(page.matches(part).count(), times, "{part}");
    }
}

#[test]
fn the_contents_give_the_pages_of_the_parts() {
    let many =
        format!("title = 'Many'\n{}", "[[sections]]\nvariant = 'classic'\nsize = 4\ncount = 3\n".repeat(21));
    for (plan, parts) in [(PLAN, 4), (&many, 22)] {
        let record = book(plan, &["--json"]).0.record();
        let page = record["text"].as_str().unwrap();
        let entry = regex_lite::Regex::new(r##"<a href="#page-(\d+)"><span>([^<]+)</span>(\d+)"##).unwrap();
        let entries = entry.captures_iter(page).map(|found| found.extract().1).collect_vec();
        assert_eq!(entries.len(), parts);
        for [target, title, number] in entries {
            assert!(
                target == number && page.contains(&format!("id=\"page-{number}\"><h2>{title}</h2>")),
                "{title}"
            );
        }
    }
}

#[test]
fn a_fault_in_the_plan_is_named_with_its_line() {
    for (right, wrong, line, words) in [
        ("'a5'", "'A9'", 2, "A4, A5, letter"),
        ("per_page = 4", "per_page = 0", 3, "1, 2, 4"),
        ("hints", "hint", 4, "`hint`"),
        ("'classic'", "'kiler'", 7, "killer"),
        ("'classic'", "[]", 7, "name a variant"),
        ("count = 30", "count = 0", 9, "at least 1"),
        ("'Easy'", "'tough'", 14, "easy, medium"),
    ] {
        let (refused, _) = book(&PLAN.replace(right, wrong), &["--json"]);
        let record = refused.record();
        assert!(
            refused.code == 2 && record["line"] == line && record["reason"].as_str().unwrap().contains(words),
            "{record}"
        );
    }
}

#[test]
fn a_book_that_cannot_be_made_writes_nothing_and_none_replaces_its_plan() {
    for (section, words) in [
        ("variant = 'latin'\nsize = 2\ncount = 3", "puzzle 3, in \"Latin\""),
        ("variant = 'anti-king'\nsize = 4\ncount = 1", "no grid"),
    ] {
        let (failed, folder) = book(&format!("title = 'None'\n[[sections]]\n{section}"), &[]);
        assert!(
            failed.code == 1 && failed.err.contains(words) && !folder.path().join("plan.html").exists(),
            "{}",
            failed.err
        );
    }
    let (refused, folder) = book(PLAN, &["--out", "PLAN"]);
    assert_eq!(
        (refused.code, fs::read_to_string(folder.path().join("plan.toml")).unwrap().as_str()),
        (2, PLAN)
    );
}
