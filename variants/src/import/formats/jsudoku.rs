//! JSudoku killers: `3x3::k:`, then per cell 256 times its cage's total plus its cage's number.

use itertools::Itertools;

use super::draft::default_boxes;
use super::{Draft, damaged, unsupported};
use crate::fault::{Result, excerpt};

const FORMAT: &str = "JSudoku";

pub(super) fn recognises(line: &str) -> bool {
    matches!(line.as_bytes(), [b'2'..=b'5', b'x', b'2'..=b'5', b':', rest @ ..] if rest.iter().take(6).filter(|&&byte| byte == b':').count() >= 2)
}

pub(super) fn read(text: &str) -> Result<Draft> {
    let fields = text.trim_end_matches(':').split(':').map(str::trim).collect_vec();
    let ["3x3", options @ ("" | "d"), "k", numbers @ ..] = &fields[..] else {
        return Err(unsupported(FORMAT, &fields.iter().take(3).join(":")));
    };
    let number = |text: &&str| {
        text.parse::<u32>().map_err(|_| damaged(FORMAT, format!("`{}` is not a number", excerpt(text))))
    };
    let numbers: Vec<u32> = numbers.iter().map(number).try_collect()?;
    if numbers.len() != 9 * 9 {
        return Err(damaged(FORMAT, format!("it has {} cells, not 81", numbers.len())));
    }
    let mut draft = Draft::square(9)?;
    draft.regions(&default_boxes(9));
    draft.diagonals(*options == "d", *options == "d");
    let cages = numbers.iter().map(|&number| (number >= 256).then_some(number)).collect_vec();
    if let Some(number) = cages.iter().flatten().unique().map(|number| number % 256).duplicates().next() {
        return Err(damaged(FORMAT, format!("cage {number} has two totals")));
    }
    for (cells, number) in draft.groups(&cages).iter().zip(cages.iter().flatten().unique()) {
        draft.cage(cells, Some((number / 256).into()));
    }
    Ok(draft)
}
