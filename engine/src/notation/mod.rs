//! The community's notation for sets, results and cages.
//!
//! Text for people spells digits by their symbols, as the grid does. Set names, which programs read
//! back, spell them by value.

mod constraints;
mod fish;
mod set_lists;
mod sets;
mod words;

pub use constraints::{
    MOST_COMBINATIONS_LISTED, combinations, constraint_name, constraint_title, fresh_name, pair_rule, terms,
};
use itertools::Itertools;
pub use set_lists::{parse_houses, parse_sets, pasted_sets};
pub use sets::{SetNameError, candidate_name, house_named, parse_candidate, parse_cell, parse_set, set_name};
pub use words::{between, cage_name, cage_rule, cell_in_words, owner_name, place, rule, title};

use crate::{Board, Candidate, Cell, DigitSet, JoinText, Layout, Outcome, Set, Text, text};

/// Placements, then eliminations: `r2c5=4, -8 r37c5, -16 r1c1, r4c45 are black`.
pub fn outcome(board: &Board, outcome: &Outcome) -> Text {
    let is_switch = |candidate: &&Candidate| board.is_switch(candidate.cell);
    let (set, placed): (Vec<Candidate>, Vec<_>) = outcome.place.iter().partition(is_switch);
    let (switched, removed): (Vec<Candidate>, _) = outcome.eliminate.iter().partition(is_switch);
    let placements = placed.into_iter().map(|candidate| placement(board, candidate));
    let eliminations =
        blocks(board, &removed).into_iter().map(|(digits, cells)| text!("-{} {}", digits, cells));
    if set.is_empty() && switched.is_empty() {
        return placements.chain(eliminations).joined(", ");
    }
    let left = switched.iter().map(|one| (board.domain(one.cell).without(one.digit), one.cell));
    let left = left.chain(set.iter().map(|one| (DigitSet::of(one.digit), one.cell))).unique();
    let left = left.map(|(digits, cell)| ((board.table_of(cell), digits), cell)).into_group_map();
    let left = left.into_iter().sorted_by_key(|&((table, digits), _)| (table, digits.first()));
    let fillings = left.map(|((_, digits), cells)| {
        let verb = if cells.len() == 1 { "is" } else { "are" };
        let word = word_for(&board.values_of(cells[0]).names(digits), cells.len());
        text!("{} {} {}", holders(board, &cells), verb, word)
    });
    placements.chain(eliminations).chain(fillings).joined(", ")
}

/// What to call some variables of one table beside a digit. A word already tells their layer, or their kind of edge.
fn holders(board: &Board, variables: &[Cell]) -> Text {
    let edge = |&variable: &Cell| Some(Text::named(board.holder_name(variable), board.ends(variable)?));
    match variables {
        &[only] if board.ends(only).is_none() => board.holder(only).into(),
        _ => match variables.iter().map(edge).collect::<Option<Vec<_>>>() {
            Some(edges) => edges.joined(","),
            None => Text::cells(variables.iter().map(|&variable| board.holder(variable))),
        },
    }
}

/// `r2c5=4`, or `r2c5 is black`.
pub fn placement(board: &Board, Candidate { cell, digit }: Candidate) -> Text {
    let sign = if board.takes_numbers(cell) { "=" } else { " is " };
    holders(board, &[cell]) + sign + board.values_of(cell).name(digit)
}

/// `r2c5<>4`, or `r2c5 is not black`.
pub fn denial(board: &Board, Candidate { cell, digit }: Candidate) -> Text {
    let sign = if board.takes_numbers(cell) { "<>" } else { " is not " };
    holders(board, &[cell]) + sign + board.values_of(cell).name(digit)
}

/// Cells with `separator` where [`Text::cells`] has a comma: `r5c4|r6c45`.
pub fn cells_with(board: &Board, cells: impl IntoIterator<Item = Cell>, separator: &str) -> Text {
    let cells = cells.into_iter().collect_vec();
    match cells[..] {
        [cell] => cell.into(),
        _ => Text::named(board.cell_words(cells.iter().copied()).join(separator), cells),
    }
}

/// `a whisper`, `an arrow`, or `an X`.
pub fn with_article(noun: &str) -> String {
    let is_letter = noun.split(' ').next().is_some_and(|word| word.len() == 1);
    let vowels = if is_letter { "aefhilmnorsx" } else { "aeiou" };
    let has_vowel = noun.starts_with(|first: char| vowels.contains(first.to_ascii_lowercase()));
    format!("{} {noun}", if has_vowel { "an" } else { "a" })
}

/// A value of a layer as it is said of `count` cells: `black`, `a doubler`, `doublers`, `not doublers`.
pub fn word_for(word: &str, count: usize) -> String {
    let ending = if ["s", "x", "ch", "sh"].iter().any(|end| word.ends_with(end)) { "es" } else { "s" };
    match word.split_once(' ').filter(|_| count > 1) {
        Some(("no", noun)) => format!("not {noun}{ending}"),
        Some(("a" | "an", noun)) => format!("{noun}{ending}"),
        _ => word.to_owned(),
    }
}

/// Candidates as in a chain: `(8)r6c46`, or `(1)r1c1|(2)r3c3`.
pub fn candidates(board: &Board, candidates: &[Candidate]) -> Text {
    blocks(board, candidates).iter().map(|(digits, cells)| text!("({}){}", digits, cells)).joined("|")
}

/// Candidates as few (digits, cells) blocks, grouped by digit or by cell, whichever is shorter.
fn blocks(board: &Board, candidates: &[Candidate]) -> Vec<(String, Text)> {
    let table = |one: &Candidate| board.table_of(one.cell);
    if !candidates.iter().map(table).all_equal() {
        let sorted = candidates.iter().copied().sorted_by_key(table).collect_vec();
        return sorted.chunk_by(|a, b| table(a) == table(b)).flat_map(|alike| blocks(board, alike)).collect();
    }
    let holders = |cells: Vec<Cell>| Text::cells(cells.into_iter().map(|cell| board.holder(cell)));
    if candidates.iter().map(|one| one.digit).all_equal() {
        let cells = || holders(candidates.iter().map(|one| one.cell).collect());
        return Vec::from_iter(candidates.first().map(|&one| (board.name_of(one).to_owned(), cells())));
    }
    let cells_by_digit = candidates
        .iter()
        .map(|candidate| (candidate.digit, candidate.cell))
        .sorted_unstable()
        .into_group_map();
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
    ordered.map(|(digits, cells)| (board.values_of(cells[0]).names(digits), holders(cells))).collect()
}

/// A set in words: `r3c4`, or `5 in r1`.
pub fn set_title(layout: &Layout, set: &Set) -> Text {
    let board = layout.board();
    match set {
        Set::Cell(cell) => Text::from(*cell),
        Set::House(house, digit) => text!("{} in {}", board.digit_name(*digit), *house),
        Set::Listed(listed) => candidates(board, listed),
    }
}

/// `a`, `a and b`, or `a, b and c`, of plain words. [`JoinText::listed`] does the same for typed text.
pub fn list(words: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut words = words.into_iter().collect_vec();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} {conjunction} {last}", words.join(", ")) }
}

/// `1 cell`, or `2 cells`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
