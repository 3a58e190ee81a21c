//! The terms in the first table of the manual's glossary, for a player who meets them in a hint.

use itertools::Itertools;

const GLOSSARY: &str = include_str!("../../../docs/glossary.md");

/// Each term that `text` uses, with its meaning.
pub fn terms_in(text: &str) -> Vec<[&'static str; 2]> {
    let words = text.split(|sign: char| !sign.is_alphanumeric() && sign != '-').join(" ").to_lowercase();
    let has = |term: &str| {
        ["", "s"]
            .iter()
            .any(|ending| format!(" {words} ").contains(&format!(" {}{ending} ", term.to_lowercase())))
    };
    let rows =
        GLOSSARY.lines().skip_while(|line| !line.starts_with("|-")).skip(1).take_while(|row| !row.is_empty());
    let entries = rows.filter_map(|row| row.trim_matches('|').split_once('|'));
    entries
        .filter_map(|(terms, meaning)| {
            Some([terms.trim().split(", ").find(|term| has(term))?, meaning.trim()])
        })
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn whole_words_count_in_any_case_and_in_the_plural() {
        let found = super::terms_in("Innies: two Candidates are finally ranked.");
        assert_eq!(found.iter().map(|[term, _]| *term).collect::<Vec<_>>(), ["candidate", "innie"]);
    }
}
