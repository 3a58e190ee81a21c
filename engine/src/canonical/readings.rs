//! What a constraint demands, apart from how it was written: the same for a line drawn from either end.

use std::hash::Hasher;

use itertools::Itertools;
use siphasher::sip::SipHasher13;

use crate::model::{Condition, Constraint, Relation, Scan, Term};
use crate::{Board, Digit, DigitSet};

/// A larger scan is read in one direction only.
const MOST_STATES_TO_REVERSE: usize = 5000;

/// One way to state a constraint.
pub(super) struct Reading {
    /// The colour of its rule.
    pub rule: u64,
    /// Per cell, that of its part in the rule.
    pub roles: Vec<u64>,
}

/// A hash that is the same on every machine.
pub(super) fn colour(words: impl IntoIterator<Item = i64>) -> u64 {
    let mut hasher = SipHasher13::new();
    words.into_iter().for_each(|word| hasher.write_u64(word as u64));
    hasher.finish()
}

/// The readings of a constraint, unless the graph shows it in parts.
pub(super) fn readings(board: &Board, Constraint { cells, condition, .. }: &Constraint) -> Vec<Reading> {
    match condition {
        Condition::Pair(_) | Condition::When(_) | Condition::Any(_) | Condition::Linear(_) => Vec::new(),
        Condition::Connected(connection) => {
            vec![Reading { rule: colour([-1, connection.digits.0.into()]), roles: vec![0; cells.len()] }]
        }
        Condition::Regions(_) => vec![Reading { rule: colour([-7]), roles: vec![0; cells.len()] }],
        Condition::Sum(sum) => {
            let signs: &[i64] = if sum.relation == Relation::AtMost { &[1] } else { &[1, -1] };
            let signed = |sign: &i64| Reading {
                rule: colour([-2, sum.relation as i64, sign * sum.total]),
                roles: sum.weights.iter().map(|weight| (sign * weight) as u64).collect(),
            };
            signs.iter().map(signed).collect()
        }
        Condition::Scan(scan) => {
            let mut all = vec![of_scan(board, &Scan::clone(scan).minimised())];
            if let Some(reversed) = reversed(board, scan, board.domains(cells)) {
                let Reading { rule, roles } = of_scan(board, &reversed.minimised());
                all.push(Reading { rule, roles: roles.into_iter().rev().collect() });
            }
            all
        }
    }
}

/// Per variable of a term with these `domains`, its role. Neighbours that could change places share one.
pub(super) fn term_roles(term: &Term, domains: &[DigitSet]) -> Vec<u64> {
    let mut rows = rustc_hash::FxHashMap::default();
    term.each_row(domains, |row, value| _ = rows.insert(row.to_vec(), value));
    let commutes = |later: usize| {
        rows.iter().all(|(row, value)| {
            let mut swapped = row.clone();
            swapped.swap(later - 1, later);
            rows.get(&swapped) == Some(value)
        })
    };
    let roles = (0..domains.len()).scan(0, |role, place| {
        *role += u64::from(place > 0 && !commutes(place));
        Some(*role)
    });
    roles.collect()
}

/// The machine with its states numbered as they come up. Neighbours that could change places share a role.
fn of_scan(board: &Board, scan: &Scan) -> Reading {
    let digits = || board.all_digits().iter();
    let (mut words, mut states, mut roles) = (vec![-3], vec![0], vec![0]);
    for index in 0..scan.length() {
        let two_on = |state, a, b| scan.next(index + 1, scan.next(index, state, a)?, b);
        let commutes = |&state: &usize| {
            digits()
                .cartesian_product(digits().collect_vec())
                .all(|(a, b)| two_on(state, a, b) == two_on(state, b, a))
        };
        if index + 1 < scan.length() {
            roles.push(roles[index] + u64::from(!states.iter().all(commutes)));
        }
        let moves =
            states.iter().flat_map(|&state| digits().map(move |digit| scan.next(index, state, digit)));
        let moves = moves.collect_vec();
        states = moves.iter().flatten().copied().unique().collect();
        let numbers: rustc_hash::FxHashMap<usize, i64> = states.iter().copied().zip(1..).collect();
        words.extend(moves.iter().map(|next| next.map_or(0, |state| numbers[&state])));
    }
    Reading { rule: colour(words), roles }
}

/// The same rule read from the last cell. Its state is the states from which the digits so far are accepted.
fn reversed(board: &Board, scan: &Scan, mut domains: Vec<DigitSet>) -> Option<Scan> {
    if scan.total_states() > MOST_STATES_TO_REVERSE {
        return None;
    }
    let step = |read: usize, later: &Option<Vec<usize>>, digit: Digit| {
        let index = scan.length() - 1 - read;
        let goes_on = |next| later.as_ref().is_none_or(|later| later.binary_search(&next).is_ok());
        let states =
            (0..scan.state_count(index)).filter(|&state| scan.next(index, state, digit).is_some_and(goes_on));
        Some(states.collect_vec()).filter(|states| !states.is_empty()).map(Some)
    };
    domains.reverse();
    Scan::over(board, &domains, None, step, |_| true).ok()
}
