//! The forum's one-line killer: a cage's head has its sum in base 62, and its other cells point the way there.

use coverset_engine::model::Spot;
use itertools::Itertools;

use super::draft::default_boxes;
use super::{Draft, damaged};
use crate::fault::Result;

const FORMAT: &str = "killer line";
const SIDE: usize = 9;

/// Each with its steps down and right.
#[rustfmt::skip]
const ARROWS: [(u8, [isize; 2]); 8] = [
    (b'<', [0, -1]), (b'>', [0, 1]), (b'^', [-1, 0]), (b'v', [1, 0]),
    (b'`', [-1, -1]), (b'\'', [-1, 1]), (b',', [1, -1]), (b'.', [1, 1]),
];

/// A grid of givens with a stray sign or two is no killer.
pub(super) fn recognises(line: &str) -> bool {
    line.len() == SIDE * SIDE
        && line.bytes().filter(|byte| b"<>^`".contains(byte)).count() >= SIDE
        && !line.contains(char::is_whitespace)
}

pub(super) fn read(text: &str) -> Result<Draft> {
    let mut draft = Draft::square(SIDE)?;
    draft.regions(&default_boxes(SIDE));
    let sign = |spot: Spot| {
        text.as_bytes().get((spot.row - 1) * SIDE + spot.column - 1).copied().unwrap_or_default()
    };
    let head = |index| {
        let mut spot = draft.spot(index);
        for _ in 0..SIDE * SIDE {
            let Some(&(_, steps)) = ARROWS.iter().find(|(arrow, _)| *arrow == sign(spot)) else {
                return Ok(Some(spot));
            };
            spot = *draft
                .ray(spot, steps)
                .get(1)
                .ok_or_else(|| damaged(FORMAT, format!("{spot} points out of the grid")))?;
        }
        Err(damaged(FORMAT, format!("the arrows from {} go round in a loop", draft.spot(index))))
    };
    let heads: Vec<Option<Spot>> = (0..SIDE * SIDE).map(head).try_collect()?;
    for (cells, &head) in draft.groups(&heads).into_iter().zip(heads.iter().flatten().unique()) {
        let sum = (b'0'..=b'9').chain(b'A'..=b'Z').chain(b'a'..=b'z').position(|figure| figure == sign(head));
        let sum = sum.ok_or_else(|| damaged(FORMAT, format!("{head} has neither a sum nor an arrow")))?;
        if sum > 0 || cells.len() > 1 {
            draft.cage(&cells, (sum > 0).then_some(sum as i64));
        }
    }
    Ok(draft)
}
