//! Profiles as users write them: TOML files, or the list given to `--rules`.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::Range;

use coverset_engine::solve::{Limits, Profile, Rule, RuleInfo};
use itertools::Itertools;
use serde::Deserialize;
use toml::Spanned;

use crate::{catalogue, scale};

/// The built-in profiles: names and TOML.
pub const BUILTIN: [(&str, &str); 5] = [
    ("default", include_str!("../profiles/default.toml")),
    ("patterns", include_str!("../profiles/patterns.toml")),
    ("human", include_str!("../profiles/human.toml")),
    ("basic", include_str!("../profiles/basic.toml")),
    ("explainer", include_str!("../profiles/explainer.toml")),
];

/// Why a profile or a list of rules was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ProfileError {
    /// The cause.
    pub message: String,
    /// The bytes at fault in the text that was read.
    pub span: Range<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProfileFile {
    #[serde(default, rename = "format")]
    _format: i64,
    #[serde(default, rename = "name")]
    _name: String,
    #[serde(default, rename = "about")]
    _about: String,
    rules: Spanned<Vec<Spanned<String>>>,
    #[serde(default)]
    without: Vec<Spanned<String>>,
    #[serde(default)]
    order: Order,
    #[serde(default)]
    weights: BTreeMap<Spanned<String>, f64>,
    most_cases: Option<NonZeroUsize>,
    longest_text: Option<NonZeroUsize>,
    most_sentences: Option<NonZeroUsize>,
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Order {
    #[default]
    Listed,
    Weight,
    /// By weight, but a step that is hard to read waits for the easier steps of heavier rules.
    Reading,
}

/// The profile that runs unless another is asked for.
pub fn default() -> Profile {
    builtin("default").expect("it is in the list")
}

/// The profile that rates unless another is asked for.
pub fn explainer() -> Profile {
    builtin("explainer").expect("it is in the list")
}

/// The built-in profile of this name.
pub fn builtin(name: &str) -> Option<Profile> {
    let (_, text) = BUILTIN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    Some(parse(text).expect("a test reads every built-in profile"))
}

/// A built-in profile by name, or else a list of rules.
pub fn of_name_or_rules(text: &str) -> Result<Profile, ProfileError> {
    builtin(text).map_or_else(|| of_rules(text), Ok)
}

/// The format version that a profile file states, and where.
pub fn format_of(text: &str) -> Option<(i64, Range<usize>)> {
    #[derive(Deserialize)]
    struct Head {
        format: Spanned<i64>,
    }
    toml::from_str(text).ok().map(|Head { format }| (*format.get_ref(), format.span()))
}

/// Reads a profile file, whatever version it states.
pub fn parse(text: &str) -> Result<Profile, ProfileError> {
    let file: ProfileFile = toml::from_str(text).map_err(|error| ProfileError {
        message: error.message().to_owned(),
        span: error.span().unwrap_or(0..0),
    })?;
    let resolve = |word: &Spanned<String>| select(word.get_ref(), word.span());
    // A rule's own weight beats its family's, whatever their order in the file.
    let mut weighted = Vec::new();
    for (word, &weight) in &file.weights {
        if !weight.is_finite() {
            return Err(ProfileError {
                message: format!("the weight of `{word}` must be a finite number"),
                span: word.span(),
            });
        }
        weighted.push((resolve(word)?, weight));
    }
    weighted.sort_by_key(|(rules, _)| rules.len());
    let has = |rules: &[&dyn Rule], rule: &dyn Rule| {
        rules.iter().any(|other| other.info().key() == rule.info().key())
    };
    let weight = |rule| {
        weighted.iter().find(|(rules, _)| has(rules, rule)).map_or(rule.info().weight, |&(_, weight)| weight)
    };
    let without: Vec<_> = file.without.iter().map(resolve).flatten_ok().try_collect()?;
    let mut entries = Vec::new();
    for word in file.rules.get_ref() {
        entries.extend(by_weight(resolve(word)?.into_iter().map(|rule| (rule, weight(rule)))));
    }
    entries = entries
        .into_iter()
        .unique_by(|(rule, _)| rule.info().key())
        .filter(|&(rule, _)| !has(&without, rule))
        .collect();
    if entries.is_empty() {
        return Err(ProfileError {
            message: "the profile has no rule to run".to_owned(),
            span: file.rules.span(),
        });
    }
    let [cases, text, sentences] =
        [file.most_cases, file.longest_text, file.most_sentences].map(|most| most.map(usize::from));
    let profile = Profile::new(if file.order == Order::Listed { entries } else { by_weight(entries) });
    Ok(profile.within(Limits { cases, text, sentences }).by_reading(file.order == Order::Reading))
}

/// The rules in a comma-separated list of ids, families and tiers, simplest first.
pub fn of_rules(list: &str) -> Result<Profile, ProfileError> {
    let mut chosen = Vec::new();
    let mut start = 0;
    for word in list.split(',') {
        chosen.extend(select(word, start..start + word.len())?.iter().map(|rule| rule.info().key()));
        start += word.len() + 1;
    }
    let rules = catalogue().iter().filter(|rule| chosen.contains(&rule.info().key()));
    Ok(Profile::new(by_weight(rules.map(|&rule| (rule, rule.info().weight)))))
}

type Entry = (&'static dyn Rule, f64);

fn by_weight(entries: impl IntoIterator<Item = Entry>) -> Vec<Entry> {
    entries.into_iter().sorted_by(|a, b| a.1.total_cmp(&b.1)).collect()
}

/// The rules that one word stands for: an id, a family, a tier or `all`. A word that names both a
/// family and a tier stands for the rules of either. The rules of the rating scale restate others, so
/// they must be asked for by id or by family.
fn select(word: &str, span: Range<usize>) -> Result<Vec<&'static dyn Rule>, ProfileError> {
    let word = word.trim().to_ascii_lowercase();
    let words_of = |rule: &'static dyn Rule| match rule.info() {
        RuleInfo { id, family, .. } if family == scale::FAMILY_ID => vec![id, family],
        RuleInfo { id, family, tier, .. } => vec![id, family, tier.id(), "all"],
    };
    let rules =
        catalogue().iter().copied().filter(|&rule| words_of(rule).contains(&word.as_str())).collect_vec();
    if !rules.is_empty() {
        return Ok(rules);
    }
    let known = catalogue().iter().flat_map(|&rule| words_of(rule));
    let nearest = known.min_by_key(|known| strsim::damerau_levenshtein(known, &word));
    let message = match nearest.filter(|near| strsim::damerau_levenshtein(near, &word) <= word.len() / 3) {
        Some(near) => format!("there is no rule or family `{word}`; did you mean `{near}`?"),
        None => format!("there is no rule or family `{word}`; `coverset rules` lists them"),
    };
    Err(ProfileError { message, span })
}

#[cfg(test)]
mod tests {
    use coverset_engine::solve::Tier;

    use super::*;

    fn ids(profile: &Profile) -> Vec<&str> {
        profile.entries().iter().map(|(rule, _)| rule.info().id).collect()
    }

    fn refusal(text: &str) -> (String, &str) {
        let error = parse(text).err().unwrap();
        (error.message, &text[error.span])
    }

    #[test]
    fn built_in_profiles_run_simplest_first() {
        for (name, _) in BUILTIN {
            assert!(builtin(name).unwrap().entries().is_sorted_by(|a, b| a.1 <= b.1), "{name}");
        }
        assert!(
            builtin("patterns")
                .unwrap()
                .entries()
                .iter()
                .all(|(rule, _)| rule.info().tier != Tier::Assumption)
        );
        assert_eq!(ids(&builtin("default").unwrap()).last(), Some(&"nested-net"));
    }

    #[test]
    fn a_file_keeps_its_order_and_a_family_follows_its_weights() {
        let text = "rules = ['pointing', 'singles']\nwithout = ['full-house']\n[weights]\nnaked-single = 0.5\nsingles = 2";
        assert_eq!(ids(&parse(text).unwrap()), ["pointing", "naked-single", "hidden-single"]);
    }

    #[test]
    fn a_list_runs_simplest_first() {
        assert_eq!(
            ids(&of_rules("Naked-Pair, singles").unwrap()),
            ["full-house", "hidden-single", "naked-single", "naked-pair"]
        );
    }

    #[test]
    fn mistakes_are_shown_where_they_are() {
        assert_eq!(
            refusal("rules = ['pointng']"),
            ("there is no rule or family `pointng`; did you mean `pointing`?".into(), "'pointng'")
        );
        assert_eq!(refusal("rules = []").0, "the profile has no rule to run");
        assert_eq!(refusal("rules = ['all']\nweights = { singles = nan }").1, "singles");
        assert_eq!(refusal("rule = ['all']").1, "rule");
    }

    #[test]
    fn ids_and_families_do_not_collide() {
        assert!(catalogue().iter().map(|rule| rule.info().key()).all_unique());
        let ids = catalogue().iter().map(|rule| rule.info().id).unique();
        assert!(ids.chain(catalogue().iter().map(|rule| rule.info().family).unique()).all_unique());
    }
}
