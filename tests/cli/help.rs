//! `--help`, `man` and `completions`.

use crate::*;

/// Every command, as the words that name it.
fn commands(parent: &[String]) -> Vec<Vec<String>> {
    let words: Vec<_> = parent.iter().map(String::as_str).chain(["--help"]).collect();
    let help = run(&words, "").out;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let children = listed.filter(|name| *name != "help").map(|name| [parent, &[name.to_owned()]].concat());
    children.flat_map(|child| [commands(&child), vec![child]].concat()).collect()
}

#[test]
fn every_command_has_an_example_and_a_man_page_and_is_completed_and_documented() {
    let (all, script) = (commands(&[]), run(&["completions", "bash"], "").out);
    assert!(all.len() > 20, "{all:?}");
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(&["man", folder.path().to_str().unwrap()], "").code, 0);
    for command in all {
        let words: Vec<_> = command.iter().map(String::as_str).chain(["--help"]).collect();
        let help = run(&words, "").out;
        let example = help.lines().find(|line| line.starts_with("Example: ")).unwrap_or_default();
        assert!(example.contains(&format!("coverset {}", command.join(" "))), "{help}");
        // Those that need no file and no other program must work as they stand.
        if example.contains("example:") && !example.contains('|') {
            let words = example.split('\'').enumerate().flat_map(|(index, part)| match index % 2 {
                0 => part.split_whitespace().collect(),
                _ => vec![part],
            });
            assert_eq!(run(&words.skip(2).collect::<Vec<_>>(), "").code, 0, "{example}");
        }
        let page = std::fs::read_to_string(folder.path().join(format!("coverset-{}.1", command.join("-"))));
        assert!(page.unwrap().replace("\\-", "-").replace("\\*(Aq", "'").contains(example), "{command:?}");
        assert!(script.contains(&format!(",{})", command[command.len() - 1])), "{command:?}");
        assert!(
            include_str!("../../docs/commands.md").contains(&format!("`{}", command.join(" "))),
            "{command:?}"
        );
    }
}

#[test]
fn the_sign_for_a_puzzles_number_is_shown() {
    for (command, words) in
        [("solve", "puzzles, {n} stands"), ("hint", "puzzles, {n} stands"), ("convert", "With {n} in it")]
    {
        assert!(run(&[command, "--help"], "").out.contains(words), "{command}");
    }
}
