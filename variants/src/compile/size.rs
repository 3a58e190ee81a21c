//! How many digits a puzzle has, when it does not say.

use coverset_engine::model::{MAX_DIGITS, Spot};

use crate::fault::Result;
use crate::stack::Stack;
use crate::text::{check_square, implied_side, is_list, labels, side_of_square, words};

const DEFAULT_SIZE: usize = 9;

/// The stated size, else the number of values or symbols, else what the grid's text implies.
pub(crate) fn size_of(stack: Stack<'_>) -> Result<usize> {
    if let Some((_, &size)) = stack.last("size", |document| &document.size) {
        return Ok(size);
    }
    let values =
        stack.last("values", |document| &document.rules.values).map(|(at, values)| (at, values.len()));
    let symbols = stack.last("symbols", |document| &document.rules.symbols);
    if let Some((at, count)) = values.or(symbols.map(|(at, symbols)| (at, labels(symbols).count()))) {
        at.limit(count, MAX_DIGITS, "digits")?;
        return if count > 0 {
            Ok(count)
        } else {
            Err(at.fault("bad-value", "there must be at least one digit"))
        };
    }
    Ok(implied_size(stack)?.unwrap_or(DEFAULT_SIZE))
}

fn implied_size(stack: Stack<'_>) -> Result<Option<usize>> {
    if stack.last("grids", |document| &document.rules.grids).is_some_and(|(_, grids)| grids.len() > 1) {
        return Ok(None);
    }
    let givens = stack.last("givens", |document| &document.marks.givens).filter(|(_, text)| !is_list(text));
    if let Some((_, &[rows, columns])) = stack.last("shape", |document| &document.rules.shape) {
        return Ok(givens.and((rows == columns && rows <= MAX_DIGITS).then_some(rows)));
    }
    let holes = match stack.last("holes", |document| &document.rules.holes) {
        Some((_, map)) if !is_list(map) => return Ok(side_of_square(labels(map).count())),
        Some((_, list)) => words(list).map(hole_count).sum(),
        None => 0,
    };
    let Some((at, text)) = givens else { return Ok(size_of_maps(stack, holes)) };
    match implied_side(text, holes).or_else(|likely| size_of_maps(stack, holes).ok_or(likely)) {
        Ok(side) => Ok(Some(side)),
        // The slip is reported now, before the variant can object to a size that was only a guess.
        Err(likely) if holes == 0 => check_square(text, likely, at).map(|()| Some(likely)),
        Err(_) => Ok(None),
    }
}

/// How many cells a word names, while the board's size is unknown. Only a large board has `r10c1`.
fn hole_count(word: &str) -> usize {
    Spot::parse(word, !word.contains('0')).map_or(0, |spots| spots.len())
}

/// The size that `regions`, `cage_map` or a line of `candidates` implies.
fn size_of_maps(stack: Stack<'_>, holes: usize) -> Option<usize> {
    let regions = stack
        .last("regions", |document| &document.rules.regions)
        .filter(|_| super::found_regions(stack).is_none());
    let map = regions.or(stack.last("cage_map", |document| &document.rules.cage_map));
    // With a slip in one row, the others still tell the size, so that the error can name that row.
    let by_rows = |map: &str| {
        let widths =
            map.lines().map(|row| labels(row).count()).filter(|&width| width > 0).collect::<Vec<_>>();
        let whole = widths.iter().filter(|&&width| width == widths.len()).count();
        (2 * whole > widths.len() && widths.len() <= MAX_DIGITS).then_some(widths.len())
    };
    let from_map =
        map.and_then(|(_, map)| side_of_square(labels(map).count() + holes).or_else(|| by_rows(map)));
    let slots = stack.last("candidates", |document| &document.marks.candidates);
    let slots = slots.filter(|(_, text)| words(text).count() == 1).map(|(_, text)| labels(text).count());
    from_map.or((1..=MAX_DIGITS).find(|side| Some(side.pow(3)) == slots))
}
