//! No write destroys what the user has.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;

use crate::*;

const DOCUMENT: &str = "# Sunday's puzzle\nextends = 'corners.toml' # my own rule\ngivens = '12.4...2....43.1'\n\n[meta]\nauthor = 'me' # and no one else\n";
const VARIANT: &str = "extends = 'classic'\nsize = 4\nhouses = [{ cells = 'r1c1 r2c4' }]\n";

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        let lines = [
            ("batch.txt", format!("{EASY}\n{EASY}\n")),
            ("rated.txt", format!("{EASY} ED=1.2\n")),
            ("bare.txt", EASY.to_owned()),
        ];
        for (name, text) in
            lines.into_iter().chain([("p.toml", DOCUMENT.to_owned()), ("corners.toml", VARIANT.to_owned())])
        {
            fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs a line of shell in which `$0` is the command.
    fn run(&self, line: &str) -> Run {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("\"$0\" {line}"), env!("CARGO_BIN_EXE_coverset")]).current_dir(&self.0);
        finish(shell, "")
    }
}

#[test]
fn an_input_is_replaced_with_less_only_by_force() {
    for (line, file, words) in [
        ("hint batch.txt --save batch.txt", "batch.txt", "its further puzzles"),
        ("hint - --save batch.txt < batch.txt", "batch.txt", "its further puzzles"),
        ("solve p.toml --html ./p.toml", "p.toml", "it is the input"),
        ("convert p.toml --to line --solution --out p.toml", "p.toml", "it is the input"),
        ("convert p.toml --to json --out p.toml", "p.toml", "# Sunday's puzzle"),
        ("convert bare.txt --to line --solution --out bare.txt", "bare.txt", "its `givens`"),
        ("convert rated.txt --to line --out rated.txt", "rated.txt", "ED=1.2"),
        ("hint p.toml --save corners.toml", "corners.toml", "rules that are in use"),
    ] {
        let folder = Folder::new();
        let (before, refused) = (folder.read(file), folder.run(line));
        assert!(
            refused.code == 2 && refused.err.contains(words) && refused.err.contains("--force"),
            "{line}: {}",
            refused.err
        );
        assert_eq!(folder.read(file), before, "{line}");
        folder.run(&format!("{line} --force"));
        assert_ne!(folder.read(file), before, "{line}");
    }
}

#[test]
fn a_document_is_edited_in_place_with_its_mode_and_links() {
    let folder = Folder::new();
    fs::set_permissions(folder.path("p.toml"), fs::Permissions::from_mode(0o600)).unwrap();
    symlink("p.toml", folder.path("soft.toml")).unwrap();
    let open_cells = || folder.run("convert p.toml --to candidates").out.matches(char::is_numeric).count();
    let before = open_cells();
    assert_eq!(folder.run("hint soft.toml --until placement --save soft.toml").code, 0);
    fs::hard_link(folder.path("p.toml"), folder.path("hard.toml")).unwrap();
    let between = open_cells();
    assert_eq!(folder.run("hint p.toml --until placement --save p.toml").code, 0);
    assert!(before > between && between > open_cells());
    let saved = folder.read("p.toml");
    let kept = saved
        .lines()
        .filter(|line| !["placed", "eliminated", "candidates"].iter().any(|key| line.starts_with(key)));
    assert!(kept.eq(DOCUMENT.lines()), "{saved}");
    assert_eq!((folder.read("hard.toml"), folder.path("soft.toml").is_symlink()), (saved, true));
    assert_eq!(fs::metadata(folder.path("p.toml")).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_save_follows_the_extension_and_keeps_an_added_variant() {
    let folder = Folder::new();
    for line in ["hint p.toml --until placement --save game.json", "hint game.json --save game.json"] {
        assert_eq!(folder.run(line).code, 0);
        assert!(serde_json::from_str::<Value>(&folder.read("game.json")).unwrap()["placed"].is_string());
    }
    assert_eq!(folder.run("convert p.toml --variant latin --to toml --out p.toml").code, 0);
    assert!(
        folder.read("p.toml").contains(r#"["corners.toml", "latin"] # my own rule"#),
        "{}",
        folder.read("p.toml")
    );
}

#[test]
fn standard_output_is_added_to() {
    let folder = Folder::new();
    fs::write(folder.path("log"), "earlier\n").unwrap();
    assert_eq!(folder.run("convert bare.txt --to line --out /dev/stdout >> log").code, 0);
    assert_eq!(folder.run("convert bare.txt --to line --out /dev/fd/3 3>> log").code, 0);
    assert_eq!(folder.read("log"), format!("earlier\n{EASY}\n{EASY}\n"));
}

#[test]
fn large_integers_in_meta_are_not_rounded() {
    let (folder, id) = (Folder::new(), "123456789012345678901234567890");
    fs::write(folder.path("p.json"), format!(r#"{{"givens": "{EASY}", "meta": {{"id": [{id}]}}}}"#)).unwrap();
    assert_eq!(folder.run("hint p.json --save p.json").code, 0);
    let saved = folder.read("p.json").replace(char::is_whitespace, "");
    assert!(saved.contains("placed") && saved.contains(&format!("[{id}]")), "{saved}");
    assert!(folder.run("convert p.json --to toml").out.contains(id));
}
