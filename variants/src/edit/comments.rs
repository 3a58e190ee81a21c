//! Keeps the comments of a TOML document through an edit, even those beside what the edit removes.

use itertools::Itertools;
use toml_parser::Source;
use toml_parser::lexer::{Token, TokenKind};

fn spelling<'a>(text: &'a str, token: &Token) -> &'a str {
    &text[token.span().start()..token.span().end()]
}

/// The comments in order. A grid in a string of several lines may have some too.
fn comments(text: &str) -> impl Iterator<Item = &str> {
    let kinds = [TokenKind::Comment, TokenKind::MlBasicString, TokenKind::MlLiteralString];
    let lines = Source::new(text).lex().filter(move |token| kinds.contains(&token.kind()));
    let lines = lines.flat_map(|token| spelling(text, &token).lines());
    lines.filter_map(|line| Some(line[line.find('#')?..].trim_end()))
}

/// The `new` text, with each comment of the `old` that it lacks on a line above the first change.
pub(crate) fn keeping_comments(old: &str, mut new: String) -> String {
    let mut kept = comments(&new).collect_vec();
    let mut lost = String::new();
    for comment in comments(old) {
        match kept.iter().position(|other| *other == comment) {
            Some(place) => _ = kept.swap_remove(place),
            None => lost.extend([comment, "\n"]),
        }
    }
    let change = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let ends = Source::new(&new).lex().filter(|token| token.kind() == TokenKind::Newline);
    let line = ends.map(|token| token.span().end()).take_while(|&end| end <= change).last();
    new.insert_str(line.unwrap_or(0), &lost);
    new
}

/// Replaces a value, and keeps the comments around it.
pub(crate) fn set(item: &mut toml_edit::Item, mut value: toml_edit::Value) {
    item.as_value().inspect(|old| *value.decor_mut() = old.decor().clone());
    *item = toml_edit::Item::Value(value);
}

#[cfg(test)]
mod tests {
    use super::keeping_comments;

    #[test]
    fn a_lost_comment_goes_above_the_change_and_never_into_a_string() {
        let old = "size = 4 # small\ngivens = '''\n1...\n.... # empty\n'''\nabout = '#1'\n";
        let new = "size = 4 # small\ngivens = '''\n1...\n.2..\n'''\n";
        assert_eq!(keeping_comments(old, new.to_owned()), new.replace("givens", "# empty\ngivens"));
        assert_eq!(keeping_comments(old, old.to_owned()), old);
    }
}
