//! Game ids of Solo, Keen and Unequal, from Simon Tatham's Portable Puzzle Collection.

use coverset_engine::model::Spot;
use itertools::Itertools;
use serde_json::json;

use super::draft::{box_height, names};
use super::{Draft, damaged, unsupported};
use crate::fault::{At, Result, excerpt};

const FORMAT: &str = "Solo, Keen or Unequal";

/// A run of this many open borders needs no wall after it.
const LONGEST_RUN: usize = 25;

/// Parameters, a colon, and a description that no puzzle line could be. `#` asks for a random puzzle.
pub(super) fn recognises(line: &str) -> bool {
    let length =
        line.bytes().take(12).take_while(|byte| byte.is_ascii_digit() || byte.is_ascii_lowercase()).count();
    let (parameters, rest) = line.split_at(length);
    let is_description = |text: &str| {
        text.contains(|sign: char| sign == '_' || sign == ',' || sign.is_ascii_lowercase())
            && !text.contains(['.', ' '])
    };
    parameters.starts_with(|first: char| ('1'..='9').contains(&first))
        && (rest.strip_prefix(':').is_some_and(is_description)
            || rest.starts_with('#') && parameters.contains(char::is_alphabetic))
}

/// The number at the start of a text, and the rest.
fn leading_number(text: &str) -> (Option<usize>, &str) {
    let (figures, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    (figures.parse::<u32>().ok().map(|number| number as usize), rest)
}

pub(super) fn read(id: &str) -> Result<Draft> {
    let Some((parameters, description)) = id.split_once(':') else {
        return Err(At::default().fault(
            "needs-server",
            "this is a random seed, not a puzzle: copy the game id, which has a colon",
        ));
    };
    let (first, rest) = leading_number(parameters);
    let (second, flags) = Some(leading_number(rest.strip_prefix('x').unwrap_or_default()))
        .filter(|parsed| parsed.0.is_some())
        .unwrap_or((None, rest));
    let first = first.unwrap_or(0);
    let mut draft = Draft::square(first.saturating_mul(second.unwrap_or(1)))?;
    let parts = description.trim_end_matches(',').split(',').collect_vec();
    if second.is_some() || flags.starts_with('j') {
        solo(&mut draft, first, flags, &parts)?;
    } else if let [walls, clues] = parts[..] {
        keen(&mut draft, walls, clues)?;
    } else if flags.starts_with('a') {
        return Err(unsupported(FORMAT, "the adjacent mode of Unequal"));
    } else {
        unequal(&mut draft, &parts)?;
    }
    Ok(draft)
}

fn solo(draft: &mut Draft, height: usize, flags: &str, parts: &[&str]) -> Result<()> {
    let (size, is_jigsaw, is_killer) = (draft.size, flags.contains('j'), flags.contains('k'));
    if parts.len() != 1 + usize::from(is_jigsaw) + 2 * usize::from(is_killer) {
        return Err(damaged(FORMAT, "its parts do not match its parameters"));
    }
    draft.digits("givens", &number_grid(size, parts[0])?)?;
    let boxes = || {
        (0..size * size)
            .map(|cell| Some(cell / size / height * height + cell % size / (size / height)))
            .collect()
    };
    draft.regions(&if is_jigsaw { patches(size, parts[1], false)? } else { boxes() });
    if !is_jigsaw && height != box_height(size) && draft.keys.remove("regions").is_some() {
        draft.set("extends", json!(["classic"]));
        draft.set("box", json!([height, size / height]));
    }
    draft.diagonals(flags.contains('x'), flags.contains('x'));
    if let (true, [.., walls, totals]) = (is_killer, parts) {
        let totals = number_grid(size, totals)?;
        for cells in draft.groups(&patches(size, walls, false)?) {
            let total = cells
                .iter()
                .map(|cell| totals[(cell.row - 1) * size + cell.column - 1])
                .filter(|&total| total > 0)
                .exactly_one();
            let total = total
                .map_err(|_| damaged(FORMAT, format!("the cage at {} does not have one total", cells[0])))?;
            draft.cage(&cells, Some(total as i64));
        }
    }
    Ok(())
}

fn keen(draft: &mut Draft, walls: &str, mut clues: &str) -> Result<()> {
    draft.set("extends", json!(["kenken"]));
    for cells in draft.groups(&patches(draft.size, walls, true)?) {
        let keys = [('a', "sum"), ('m', "product"), ('s', "difference"), ('d', "quotient")];
        let clue =
            keys.iter().find_map(|&(letter, key)| Some((key, leading_number(clues.strip_prefix(letter)?))));
        let Some((key, (Some(total), rest))) = clue else {
            return Err(damaged(FORMAT, format!("the cage at {} has no clue", cells[0])));
        };
        draft.push("cages", json!({"cells": names(&cells), key: total}));
        clues = rest;
    }
    if clues.is_empty() { Ok(()) } else { Err(damaged(FORMAT, "it has more clues than cages")) }
}

/// Each cell has its given, then a letter for each neighbour that is smaller.
fn unequal(draft: &mut Draft, cells: &[&str]) -> Result<()> {
    if cells.len() != draft.size * draft.size {
        return Err(damaged(
            FORMAT,
            format!("it has {} cells, not {}", cells.len(), draft.size * draft.size),
        ));
    }
    let (mut givens, mut pairs) = (Vec::new(), Vec::new());
    for (index, cell) in cells.iter().enumerate() {
        let unreadable = || damaged(FORMAT, format!("`{}` cannot be {}", excerpt(cell), draft.spot(index)));
        let (given, letters) = leading_number(cell);
        givens.push(given.ok_or_else(unreadable)?);
        for letter in letters.chars() {
            let steps = [('U', [-1, 0]), ('R', [0, 1]), ('D', [1, 0]), ('L', [0, -1])]
                .into_iter()
                .find(|one| one.0 == letter);
            let smaller: Option<Spot> =
                steps.and_then(|(_, steps)| draft.ray(draft.spot(index), steps).get(1).copied());
            pairs.push(names(&[smaller.ok_or_else(unreadable)?, draft.spot(index)]));
        }
    }
    draft.set("extends", json!(["futoshiki"]));
    draft.push("pairs", json!({"rule": "a < b", "cells": pairs}));
    draft.digits("givens", &givens)
}

/// Letters skip cells, numbers fill one, and `_` only separates.
fn number_grid(size: usize, mut text: &str) -> Result<Vec<usize>> {
    let mut cells = Vec::new();
    while cells.len() <= size * size && !text.is_empty() {
        text = match (leading_number(text), text.as_bytes()[0]) {
            ((Some(number), rest), _) => {
                cells.push(number);
                rest
            }
            (_, letter @ b'a'..=b'z') => {
                cells.resize(cells.len() + usize::from(letter - b'a') + 1, 0);
                &text[1..]
            }
            (_, b'_') => &text[1..],
            _ => return Err(damaged(FORMAT, format!("a grid cannot go on with `{}`", excerpt(text)))),
        };
    }
    if cells.len() == size * size {
        Ok(cells)
    } else {
        Err(damaged(FORMAT, format!("a grid does not have {} cells", size * size)))
    }
}

/// Per cell, a label that it shares with all the cells that no wall parts it from.
fn patches(size: usize, mut text: &str, has_repeats: bool) -> Result<Vec<Option<usize>>> {
    let across = (0..size)
        .cartesian_product(1..size)
        .map(|(row, column)| (row * size + column - 1, row * size + column));
    let down = (0..size)
        .cartesian_product(1..size)
        .map(|(column, row)| ((row - 1) * size + column, row * size + column));
    let (borders, mut is_open) = (across.chain(down).collect_vec(), Vec::new());
    let misfit = || damaged(FORMAT, "its walls do not fit the grid");
    while let Some(&letter) = text.as_bytes().first() {
        let run = (b'a'..=b'z')
            .position(|known| known == letter)
            .map(|run| run + 1)
            .or((letter == b'_').then_some(0))
            .ok_or_else(misfit)?;
        let (repeats, rest) = if has_repeats { leading_number(&text[1..]) } else { (None, &text[1..]) };
        for _ in 0..repeats.unwrap_or(1) {
            is_open.extend(
                std::iter::repeat_n(true, run.min(LONGEST_RUN)).chain((run <= LONGEST_RUN).then_some(false)),
            );
            if is_open.len() > borders.len() + 1 {
                return Err(misfit());
            }
        }
        text = rest;
    }
    if is_open.len() != borders.len() + 1 {
        return Err(misfit());
    }
    let mut labels = (0..size * size).map(Some).collect_vec();
    for (&(a, b), _) in borders.iter().zip(is_open).filter(|(_, is_open)| *is_open) {
        let (kept, merged) = (labels[a], labels[b]);
        labels.iter_mut().filter(|label| **label == merged).for_each(|label| *label = kept);
    }
    Ok(labels)
}
