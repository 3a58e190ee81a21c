//! Reads what the source files import, for the tests of the layers.

use std::path::{Path, PathBuf};

/// A path that a file names, from the root of a crate: `["solve", "View"]`.
pub struct Import {
    /// From the crate's `src`.
    pub file: PathBuf,
    pub path: Vec<String>,
}

/// A file or folder of the repository.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The Rust files under a folder.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "rs")).collect()
}

/// A file without its comments and the test module at its end.
pub fn code(file: &Path) -> String {
    let text = std::fs::read_to_string(file).unwrap().replace('\r', "");
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// What the files of one crate take from another.
pub fn from_crate(source: &str, name: &str) -> Vec<Import> {
    imports(source, |_, code| paths_after(name, code))
}

/// What the files of a crate take from the crate itself. A re-export of `lib.rs` is traced to its module.
pub fn within_crate(source: &str) -> Vec<Import> {
    let lib = code(&in_repository(source).join("lib.rs"));
    let exports: Vec<_> = lib.split("pub use ").skip(1).flat_map(|mut rest| expand(&mut rest)).collect();
    imports(source, |file, code| {
        let module = file.with_extension("");
        let module: Vec<_> = module
            .iter()
            .map(|name| name.to_str().unwrap().to_owned())
            .filter(|name| name != "mod")
            .collect();
        let relative = paths_after("super", code).into_iter().map(|path| {
            let further = path.iter().take_while(|name| *name == "super").count();
            [&module[..module.len().saturating_sub(further + 1)], &path[further..]].concat()
        });
        let traced = |path: Vec<String>| {
            exports.iter().find(|export| export.last() == path.first()).cloned().unwrap_or(path)
        };
        paths_after("crate", code).into_iter().chain(relative).map(traced).collect()
    })
}

fn imports(source: &str, paths: impl Fn(&Path, &str) -> Vec<Vec<String>>) -> Vec<Import> {
    let (source, mut found) = (in_repository(source), Vec::new());
    for whole in files(&source) {
        let file = whole.strip_prefix(&source).unwrap();
        found.extend(paths(file, &code(&whole)).into_iter().map(|path| Import { file: file.into(), path }));
    }
    found
}

/// The rest of each path that starts with `first`, in a `use` or anywhere else.
fn paths_after(first: &str, code: &str) -> Vec<Vec<String>> {
    let start = format!("{first}::");
    let places = code.match_indices(&start).filter(|&(place, _)| !code[..place].ends_with("::"));
    places.flat_map(|(place, _)| expand(&mut &code[place + start.len()..])).collect()
}

/// Consumes a tree such as `a::{b, c::d}`, and gives its paths.
fn expand(text: &mut &str) -> Vec<Vec<String>> {
    *text = text.trim_start();
    let mut paths = Vec::new();
    if text.starts_with('{') {
        while !text.starts_with('}') {
            *text = &text[1..];
            paths.extend(expand(text));
            *text = &text[text.find([',', '}']).unwrap()..];
        }
        *text = &text[1..];
        return paths;
    }
    let rest = text.trim_start_matches(|sign: char| sign.is_alphanumeric() || "_*".contains(sign));
    let name = vec![text[..text.len() - rest.len()].to_owned()];
    *text = rest;
    if let Some(rest) = rest.strip_prefix("::").filter(|rest| !rest.starts_with('<')) {
        *text = rest;
        paths.extend(expand(text).into_iter().map(|path| [name.clone(), path].concat()));
    } else if !name[0].is_empty() {
        paths.push(name);
    }
    paths
}

/// The imports that break a rule, each as `file: path`.
pub fn breaches(imports: &[Import], is_breach: impl Fn(&Import) -> bool) -> Vec<String> {
    let found = imports.iter().filter(|import| is_breach(import));
    found.map(|import| format!("{}: {}", import.file.display(), import.path.join("::"))).collect()
}

#[test]
fn a_tree_of_imports_is_read_as_its_paths() {
    let code = "use crate::{\n a::{self, B as C},\n d::*,\n};\nfn f() { crate::e::g::<u8>(1, 2) }";
    let paths: Vec<_> = paths_after("crate", code).iter().map(|path| path.join("::")).collect();
    assert_eq!(paths, ["a::self", "a::B", "d::*", "e::g"]);
}
