//! Lists of sets as people type them: our names, Xsudo's, and lines pasted from Xsudo.
//!
//! Where digits and houses have one figure each, both sides multiply out: `12R47` is four sets and `169N9`
//! three cells. Elsewhere a number is one value, and several digits are written `10,12r3` or `(AC)r3`.

use itertools::Itertools;

use super::fish::fish_sets;
use super::sets::{SetNameError, house_named, parse_candidate};
use crate::model::{CellNameError, Spot};
use crate::{Board, Candidate, Digit, HouseId, Layout, Set};

/// The sets in `text`, in order and with their repeats. `2×5r1` is that set twice.
pub fn parse_sets(layout: &Layout, text: &str) -> Result<Vec<Set>, SetNameError> {
    let mut sets = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let multiple =
            rest.split_once(['×', '*']).and_then(|(times, later)| Some((times.parse::<u8>().ok()?, later)));
        let times = multiple.map_or(1, |(times, _)| times.into());
        rest = multiple.map_or(rest, |(_, later)| later);
        let length = match rest.strip_prefix('{') {
            Some(_) => rest.find('}').ok_or(SetNameError::Unclosed)? + 1,
            None => rest.find(char::is_whitespace).unwrap_or(rest.len()),
        };
        let (word, later) = rest.split_at(length);
        sets.extend(std::iter::repeat_n(parse_word(layout, word.trim_end_matches(','))?, times).flatten());
        rest = later.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
    }
    Ok(sets)
}

/// The part of a step or a paste for the noun `truth` or `link`: that side of a fish, or what stands between the braces of
/// `4 Truths = {6N4 169N9}`.
pub fn pasted_sets(text: &str, noun: &str) -> Option<String> {
    if let Some([base, cover]) = fish_sets(text) {
        return Some(if noun == "truth" { base } else { cover });
    }
    let lower = text.to_ascii_lowercase();
    let start = lower.match_indices(noun).find_map(|(index, _)| {
        let braced = lower[index + noun.len()..]
            .trim_start_matches('s')
            .trim_start()
            .trim_start_matches('=')
            .trim_start();
        braced.starts_with('{').then(|| text.len() - braced.len() + 1)
    })?;
    let mut depth = 1;
    let closes = |c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    };
    // Without its closing brace, the text is passed on with the opening one, and refused for that.
    Some(
        text[start..]
            .find(closes)
            .map_or(&text[start - 1..], |length| &text[start..start + length])
            .to_owned(),
    )
}

fn parse_word(layout: &Layout, word: &str) -> Result<Vec<Set>, SetNameError> {
    let board = layout.board();
    if let Some(listed) = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        let candidates = listed.split(',').map(|part| parse_candidates(board, part.trim())).flatten_ok();
        return Ok(vec![Set::listed(candidates.collect::<Result<Vec<_>, _>>()?)]);
    }
    if word.starts_with(['r', 'R']) && word.contains(['c', 'C']) || board.unplaced(word).is_some() {
        let cells = word.split(['|', ',']).map(|part| board.parse_cells(part)).flatten_ok();
        return Ok(cells.map_ok(Set::Cell).try_collect()?);
    }
    let length = match word.starts_with('(') {
        true => word.find(')').map_or(0, |close| close + 1),
        false => word.find(|c: char| !c.is_ascii_digit() && c != '-' && c != ',').unwrap_or(word.len()),
    };
    let (digits, name) = word.split_at(length);
    if let Some(columns) = name.strip_prefix(['n', 'N']).filter(|rest| rest.parse::<u64>().is_ok()) {
        let malformed = |_| CellNameError::Malformed(word.to_owned());
        let cells =
            Spot::parse(&format!("r{digits}c{columns}"), board.has_compact_names()).map_err(malformed)?;
        let cells = cells
            .into_iter()
            .map(|spot| board.cell_at(spot.row, spot.column).ok_or(CellNameError::Outside(spot)));
        return Ok(cells.map_ok(Set::Cell).try_collect()?);
    }
    let digits = parse_digits(board, digits).ok_or_else(|| SetNameError::Digit(word.to_owned()))?;
    if Spot::parse(name, false).is_ok() {
        return Err(SetNameError::Candidate(word.to_owned()));
    }
    let houses = parse_houses(layout, name).ok_or_else(|| SetNameError::House(name.to_owned()))?;
    Ok(digits.into_iter().cartesian_product(houses).map(|(digit, house)| Set::House(house, digit)).collect())
}

/// One candidate, or those of `(1)r4c23`.
fn parse_candidates(board: &Board, word: &str) -> Result<Vec<Candidate>, SetNameError> {
    let Some(close) = word.find(')') else { return Ok(vec![parse_candidate(board, word)?]) };
    let digits = parse_digits(board, &word[..=close]).ok_or_else(|| SetNameError::Digit(word.to_owned()))?;
    let cells = board.parse_cells(&word[close + 1..])?;
    Ok(cells.into_iter().cartesian_product(digits).map(|(cell, digit)| cell.with(digit)).collect())
}

fn parse_digits(board: &Board, text: &str) -> Option<Vec<Digit>> {
    let of_value = |text: &str| board.digit_of_value(text.parse().ok()?);
    let digits: Option<Vec<Digit>> = if let Some(symbols) =
        text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'))
    {
        symbols
            .chars()
            .map(|symbol| board.digits().iter().find(|&digit| board.symbol(digit) == symbol))
            .collect()
    } else if !text.contains(',') && board.digits().iter().all(|digit| (0..=9).contains(&board.value(digit)))
    {
        text.split_inclusive(|_| true).map(of_value).collect()
    } else {
        text.split(',').map(of_value).collect()
    };
    digits.filter(|digits| !digits.is_empty())
}

/// One house by its name, or several whose names differ in a last figure. `r47` is two houses only if
/// no house of that prefix has a longer number, as `k12` would have.
pub fn parse_houses(layout: &Layout, name: &str) -> Option<Vec<HouseId>> {
    let named = |name: &str| {
        let is_it = |own: &str| own.replace(char::is_whitespace, "_").to_lowercase() == name.to_lowercase();
        let own = layout
            .houses()
            .map(|(_, house)| &house.name)
            .chain(layout.cages().iter().map(|cage| &cage.name))
            .find(|own| is_it(own));
        house_named(layout, own?).ok()
    };
    let prefix = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let figures = &name[prefix.len()..];
    let has_long_numbers =
        layout.cages().iter().any(|cage| cage.name.eq_ignore_ascii_case(&format!("{prefix}10")))
            || named(&format!("{prefix}10")).is_some();
    match named(name) {
        Some(house) => Some(vec![house]),
        None if figures.is_empty() || has_long_numbers => None,
        None => figures.chars().map(|figure| named(&format!("{prefix}{figure}"))).collect(),
    }
}
