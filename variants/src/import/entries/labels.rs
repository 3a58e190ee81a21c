//! The names that people put beside rows and above columns: `1`, `A`, `r1`, `Column 1`.

use itertools::Itertools;

const PREFIXES: [&str; 9] = ["row", "r", "column", "col", "cell", "c", "v", "x", "field"];

/// The place that a label names. Letters count from 1.
pub(super) fn ordinal(label: &str) -> Option<usize> {
    let label = label.trim_matches([':', ')', ' ']).to_ascii_lowercase();
    if let [letter @ b'a'..=b'z'] = label.as_bytes() {
        return Some(usize::from(letter - b'a') + 1);
    }
    let figures = PREFIXES.iter().find_map(|prefix| label.strip_prefix(prefix)).unwrap_or(&label);
    let figures = figures.trim_start_matches([' ', '_']);
    figures.bytes().all(|byte| byte.is_ascii_digit()).then(|| figures.parse().ok())?
}

/// How many of the labels count up from 0 or 1. Rows lettered A to J leave out the I.
pub(super) fn counting<T: AsRef<str>>(labels: impl IntoIterator<Item = T>) -> usize {
    let mut last: Option<usize> = None;
    let follows = |label: &T| {
        let Some(place) = ordinal(label.as_ref()) else { return false };
        let skips_i = label.as_ref().eq_ignore_ascii_case("j") && last == Some(8);
        last.replace(place).map_or(place <= 1, |last| place == last + 1 || skips_i)
    };
    labels.into_iter().take_while(follows).count()
}

/// Whether `names` only number the columns of the rows `below`, although 1 to 9 could be a row of digits.
/// `is_whole` says that those rows make a grid without it, and leave none over.
pub(super) fn is_header<T: AsRef<str>>(names: &[T], below: &[Vec<T>], is_whole: bool) -> bool {
    let could_be_digits = names.iter().all(|name| name.as_ref().parse::<u8>().is_ok())
        || names.len() > 9 && names.iter().all(|name| name.as_ref().len() == 1);
    let repeats_a_digit = || {
        let rows = below.iter().take(names.len() - 1);
        rows.flat_map(|row| row.iter().zip(names))
            .map(|(cell, name)| (cell.as_ref(), name.as_ref()))
            .any(|(cell, name)| cell == name && cell != "0")
    };
    names.len() >= 4 && counting(names) == names.len() && (is_whole || !could_be_digits || repeats_a_digit())
}

/// A row of a drawn grid without the label that it starts with, which may also end it. Spaces take its
/// place, so that the cells stay where they were.
pub(super) fn split_row(row: &str) -> Option<(&str, String)> {
    let start = row.len() - row.trim_start_matches(crate::text::is_border).len();
    let is_end = |sign: char| crate::text::is_border(sign) || ":)".contains(sign);
    let after_word = if row[start..].to_ascii_lowercase().starts_with("row ") { start + 4 } else { start };
    let end = after_word + row[after_word..].find(is_end)?;
    let (label, rest) = (&row[start..end], row[end..].trim_start_matches([':', ')']));
    ordinal(label)?;
    Some((label, " ".repeat(row[..row.len() - rest.len()].chars().count()) + rest))
}

/// The rows without their labels, if these count up and leave a square.
pub(super) fn unlabelled(rows: &[String]) -> Option<Vec<String>> {
    let split = rows.iter().map_while(|row| split_row(row)).collect_vec();
    let side = counting(split.iter().map(|(label, _)| label));
    let width = |row: &str| crate::text::RowReader::default().cells(row).len();
    let bare = split.into_iter().take(side).map(|(label, row)| match row.trim_end().strip_suffix(label) {
        Some(rest) if width(&row) > side => rest.to_owned(),
        _ => row,
    });
    let bare = bare.collect_vec();
    let is_row = |row: &&String| {
        width(row) == side
            || [
                crate::import::formats::pencil_marks::row_width,
                crate::import::formats::spaced_grid::row_width,
            ]
            .iter()
            .any(|width| width(row) == Some(side))
    };
    (side >= 4 && bare.iter().filter(is_row).count() * 2 > side).then_some(bare)
}
