//! SumoCue: a jigsaw as `=5J3` per cell, or a killer as `=total` for a cage's first cell and `+number`
//! for its others.

use itertools::Itertools;

use super::draft::default_boxes;
use super::{Draft, damaged};
use crate::fault::{Result, excerpt};

const FORMAT: &str = "SumoCue";

pub(super) fn read(text: &str) -> Result<Draft> {
    let body = text.strip_prefix("SumoCueV1").filter(|body| body.starts_with('='));
    let body = body.ok_or_else(|| damaged(FORMAT, "it does not start with SumoCueV1="))?;
    let cells = body.matches(['=', '+']).zip(body.split(['=', '+']).skip(1)).collect_vec();
    if cells.len() != 9 * 9 {
        return Err(damaged(FORMAT, format!("it has {} cells, not 81", cells.len())));
    }
    let number = |text: &str| {
        text.trim()
            .parse::<u16>()
            .map(usize::from)
            .map_err(|_| damaged(FORMAT, format!("`{}` is not a number", excerpt(text))))
    };
    let mut draft = Draft::square(9)?;
    let (mut regions, mut numbers) = (default_boxes(9), Vec::new());
    for (index, (_, cell)) in cells.iter().enumerate() {
        let (value, region) =
            cell.split_once('J').map_or((*cell, None), |(value, region)| (value, Some(region)));
        numbers.push(number(value)?);
        regions[index] = region.map(number).transpose()?.or(regions[index]);
    }
    draft.regions(&regions);
    if !body.contains('+') {
        draft.digits("givens", &numbers)?;
        return Ok(draft);
    }
    let mut cages: Vec<(usize, Vec<_>)> = Vec::new();
    for (index, (&(sign, _), number)) in cells.iter().zip(numbers).enumerate() {
        match (sign, cages.get_mut(number)) {
            ("=", _) => cages.push((number, vec![draft.spot(index)])),
            (_, Some((_, members))) => members.push(draft.spot(index)),
            (_, None) => {
                return Err(damaged(
                    FORMAT,
                    format!("{} joins a cage that has not begun", draft.spot(index)),
                ));
            }
        }
    }
    cages
        .iter()
        .filter(|(total, _)| *total > 0)
        .for_each(|(total, members)| draft.cage(members, Some(*total as i64)));
    Ok(draft)
}
