//! Reading a fish as steps write it, `(1) c9d1\r18 + fr4c5`, into lists of sets.

use itertools::Itertools;

/// Its base sets and its cover sets, if `text` holds a fish. Whatever stands before and after it is passed over.
pub fn fish_sets(text: &str) -> Option<[String; 2]> {
    let (before, after) = text.split_once('\\')?;
    let (digit, base) = before.rsplit_once('(')?.1.split_once(')')?;
    let cover = after.split(['+', '=', '[', '\n']).next()?;
    Some([base, cover].map(|sectors| sets(digit.trim(), sectors)))
}

/// A set for each house of `r26,c1d2`. One in braces lists its cells.
fn sets(digit: &str, sectors: &str) -> String {
    let outside_and_inside = sectors.split(['{', '}']).enumerate();
    let mut named = outside_and_inside.map(|(place, part)| match place % 2 {
        0 => part
            .split(',')
            .flat_map(|run| houses(run.trim()))
            .map(|name| format!("({digit}){name}"))
            .join(" "),
        _ => format!("{{{}}}", part.split(',').map(|cells| format!("({digit}){}", cells.trim())).join(",")),
    });
    named.join(" ")
}

/// A name ends where a letter follows a figure.
fn houses(run: &str) -> Vec<String> {
    let characters = run.chars().collect_vec();
    characters.chunk_by(|a, b| !(a.is_ascii_digit() && b.is_alphabetic())).map(String::from_iter).collect()
}
