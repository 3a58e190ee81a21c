//! A table of two digits in words: the relation that it spells out, or else its rows.

use std::collections::BTreeSet;

use coverset_engine::DigitSet;
use coverset_engine::model::Values;
use coverset_engine::notation::list;
use itertools::Itertools;

use crate::phrases::MOST_LETTERS;

/// More sums or differences than this are not listed.
const MOST_LISTED: usize = 7;

/// Two values, and whether the table allows them.
type Entry = (i64, i64, bool);

/// `the two digits differ by at least 3`. Each row allows any of some first digits with any of some second.
pub(in crate::compile) fn pair_table(
    values: &Values,
    domain: DigitSet,
    rows: &[[DigitSet; 2]],
) -> Option<String> {
    let partners = |side: usize, digit| {
        rows.iter()
            .filter(|row| row[side].contains(digit))
            .fold(DigitSet::EMPTY, |all, row| all | row[1 - side])
    };
    let entries = domain.iter().flat_map(|a| {
        let allowed = partners(0, a);
        domain.iter().map(move |b| (values.value(a), values.value(b), allowed.contains(b)))
    });
    let entries = entries.collect_vec();
    let unequal = entries.iter().copied().filter(|&(a, b, is_allowed)| a != b || is_allowed).collect_vec();
    let relation = relation(&entries).or_else(|| {
        let differ = unequal.iter().all(|(a, b, _)| a != b);
        Some(format!("differ and {}", relation(&unequal).filter(|_| differ)?))
    });
    let words = relation.or_else(|| {
        let is_symmetric = domain.iter().all(|digit| partners(0, digit) == partners(1, digit));
        let mut rest = domain;
        let mut groups = Vec::new();
        for seconds in domain.iter().map(|digit| partners(0, digit)).unique() {
            let firsts: DigitSet = domain.iter().filter(|&digit| partners(0, digit) == seconds).collect();
            // A symmetric table has each pair twice, and once will do.
            groups.push([firsts, if is_symmetric { seconds & rest } else { seconds }]);
            rest -= firsts;
        }
        let some = |digits: DigitSet| {
            format!("{}{}", if digits.len() > 1 { "one of " } else { "" }, values.names(digits))
        };
        let groups = groups.into_iter().filter(|group| !group[1].is_empty());
        let groups = groups.map(|group| group.map(some).join(if is_symmetric { " and " } else { " then " }));
        Some({ groups }.join(", or ")).filter(|all| !all.is_empty()).map(|all| format!("are {all}"))
    })?;
    (words.len() <= MOST_LETTERS).then(|| format!("the two digits {words}"))
}

/// What two digits do, if the table depends only on their order, their difference, their sum or one ratio.
fn relation(entries: &[Entry]) -> Option<String> {
    let by_order = || match &split(entries, |a, b| (b - a).signum())?[0][..] {
        [0] => Some("are equal"),
        [-1, 1] => Some("differ"),
        [1] => Some("rise"),
        [-1] => Some("fall"),
        [0, 1] => Some("rise or stay the same"),
        _ => Some("fall or stay the same"),
    };
    let by_parity = || {
        let is_odd = split(entries, |a, b| (a + b).rem_euclid(2))?[0] == [1];
        Some(if is_odd { "are one odd and one even" } else { "are both odd or both even" })
    };
    let by_ratio = |ratio: i64| {
        let is_so = split(entries, |a, b| i64::from(a == ratio * b || b == ratio * a))?[0] == [1];
        Some(format!("are {}in the ratio 1 to {ratio}", if is_so { "" } else { "not " }))
    };
    (by_order().or_else(by_parity).map(str::to_owned))
        .or_else(|| measured("differ by", split(entries, |a, b| (a - b).abs())?))
        .or_else(|| measured("add up to", split(entries, |a, b| a + b)?))
        .or_else(|| (2..=4).find_map(by_ratio))
}

/// The values of `measure` that are allowed and those that are not, if there are both and it decides the table.
fn split(entries: &[Entry], measure: impl Fn(i64, i64) -> i64) -> Option<[Vec<i64>; 2]> {
    let [allowed, banned] = [true, false].map(|wanted| -> BTreeSet<_> {
        entries.iter().filter(|entry| entry.2 == wanted).map(|&(a, b, _)| measure(a, b)).collect()
    });
    let decides = !allowed.is_empty() && !banned.is_empty() && allowed.is_disjoint(&banned);
    decides.then(|| [allowed, banned].map(Vec::from_iter))
}

fn measured(verb: &str, [allowed, banned]: [Vec<i64>; 2]) -> Option<String> {
    let (least, most) = (allowed[0], allowed[allowed.len() - 1]);
    let listed =
        |values: &[i64]| (values.len() <= MOST_LISTED).then(|| list(values.iter().map(i64::to_string), "or"));
    Some(match () {
        _ if banned.iter().all(|&value| value < least) => format!("{verb} at least {least}"),
        _ if banned.iter().all(|&value| value > most) => format!("{verb} at most {most}"),
        _ if allowed.len() <= banned.len() => format!("{verb} {}", listed(&allowed)?),
        _ => format!("do not {verb} {}", listed(&banned)?),
    })
}
