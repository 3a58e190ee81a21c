//! The community's notation for sets, results and cages.
//!
//! Text for people spells digits by their symbols, as the grid does. Set names, which programs read
//! back, spell them by value.

mod constraints;
mod set_lists;
mod sets;

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

pub use constraints::{
    MOST_COMBINATIONS_LISTED, combinations, constraint_name, constraint_title, fresh_name, pair_rule, terms,
    with_clue_titles,
};
use itertools::Itertools;
pub use set_lists::{parse_sets, pasted_sets};
pub use sets::{SetNameError, candidate_name, house_named, parse_candidate, parse_cell, parse_set, set_name};

use crate::{Board, Candidate, Cell, DigitSet, HouseId, Layout, Outcome, Set};

/// Placements, then eliminations: `r2c5=4, -8 r37c5, -16 r1c1, r4c45 are black`.
pub fn outcome(board: &Board, outcome: &Outcome) -> String {
    let is_switch = |candidate: &&Candidate| board.is_switch(candidate.cell);
    let (set, placed): (Vec<Candidate>, Vec<_>) = outcome.place.iter().partition(is_switch);
    let (switched, removed): (Vec<Candidate>, _) = outcome.eliminate.iter().partition(is_switch);
    let placements = placed.into_iter().map(|candidate| board.placement_name(candidate));
    let eliminations =
        blocks(board, &removed).into_iter().map(|(digits, cells)| format!("-{digits} {cells}"));
    if set.is_empty() && switched.is_empty() {
        return placements.chain(eliminations).join(", ");
    }
    let left = switched.iter().map(|one| (board.domain(one.cell).without(one.digit), one.cell));
    let left = left.chain(set.iter().map(|one| (DigitSet::of(one.digit), one.cell))).unique();
    let left = left.into_group_map().into_iter().sorted_by_key(|(digits, _)| digits.first());
    let fillings = left.map(|(digits, cells)| {
        let verb = if cells.len() == 1 { "is" } else { "are" };
        let word = word_for(&board.digits_name(digits), cells.len());
        format!("{} {verb} {word}", board.cells_name(cells.into_iter().map(|cell| board.holder(cell))))
    });
    placements.chain(eliminations).chain(fillings).join(", ")
}

/// A value of a layer as it is said of `count` cells: `black`, `a doubler`, `doublers`, `no doublers`.
pub fn word_for(word: &str, count: usize) -> String {
    let ending = if ["s", "x", "ch", "sh"].iter().any(|end| word.ends_with(end)) { "es" } else { "s" };
    match word.split_once(' ').filter(|_| count > 1) {
        Some(("no", _)) => format!("{word}{ending}"),
        Some((_, noun)) => format!("{noun}{ending}"),
        None => word.to_owned(),
    }
}

/// Candidates as in a chain: `(8)r6c46`, or `(1)r1c1|(2)r3c3`.
pub fn candidates(board: &Board, candidates: &[Candidate]) -> String {
    blocks(board, candidates).iter().map(|(digits, cells)| format!("({digits}){cells}")).join("|")
}

/// Candidates as few (digits, cells) blocks, grouped by digit or by cell, whichever is shorter.
fn blocks(board: &Board, candidates: &[Candidate]) -> Vec<(String, String)> {
    let holders = |cells: Vec<Cell>| board.cells_name(cells.into_iter().map(|cell| board.holder(cell)));
    if candidates.iter().map(|one| one.digit).all_equal() {
        let cells = || holders(candidates.iter().map(|one| one.cell).collect());
        return Vec::from_iter(
            candidates.first().map(|one| (board.digits_name(DigitSet::of(one.digit)), cells())),
        );
    }
    let cells_by_digit =
        candidates.iter().map(|candidate| (candidate.digit, candidate.cell)).sorted().into_group_map();
    let by_digit = cells_by_digit
        .into_iter()
        .map(|(digit, cells)| (cells, digit))
        .into_grouping_map()
        .collect::<Vec<_>>();
    let by_digit = by_digit
        .into_iter()
        .map(|(cells, digits)| (digits.into_iter().collect::<DigitSet>(), cells))
        .collect_vec();
    let digits_by_cell =
        candidates.iter().map(|candidate| (candidate.cell, candidate.digit)).into_group_map();
    let by_cell = digits_by_cell
        .into_iter()
        .map(|(cell, digits)| (digits.into_iter().collect(), cell))
        .into_group_map();
    let chosen = if by_cell.len() < by_digit.len() { by_cell.into_iter().collect() } else { by_digit };
    let ordered =
        chosen.into_iter().sorted_by_key(|(digits, cells)| (digits.first(), cells.iter().min().copied()));
    ordered.map(|(digits, cells)| (board.digits_name(digits), holders(cells))).collect()
}

/// A house with its kind: `diagonal d1`.
pub fn house_title(layout: &Layout, house: HouseId) -> String {
    let house = layout.house(house);
    with_clue_titles(layout, format!("{} {}", house.kind, house.name))
}

/// A set in words: `r3c4`, or `5 in r1`.
pub fn set_title(layout: &Layout, set: &Set) -> String {
    let board = layout.board();
    match set {
        Set::Cell(cell) => board.cell_name(*cell),
        Set::House(house, digit) => format!("{} in {}", board.digit_name(*digit), layout.house(*house).name),
        Set::Listed(listed) => candidates(board, listed),
    }
}

/// `a`, `a and b`, or `a, b and c`.
pub fn list(words: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut words = words.into_iter().collect_vec();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} {conjunction} {last}", words.join(", ")) }
}

/// A name that lives as long as the process. Each is stored once.
pub fn lasting(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let name = names.get(name).copied().unwrap_or_else(|| name.to_owned().leak());
    names.insert(name);
    name
}

/// `1 cell`, or `2 cells`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
