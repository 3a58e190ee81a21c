//! Splitting a list that is written as text. Both documents and the notations inside them need it.

/// The parts between white space, commas and semicolons.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|gap: char| gap.is_whitespace() || gap == ',' || gap == ';').filter(|word| !word.is_empty())
}
