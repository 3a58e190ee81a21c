//! A `<game>` of OpenSudoku: plain digits in a collection, or `value|notes|editable|` for each cell in the
//! app's own export. A player's notes need not list every candidate, so they are not read.

use itertools::Itertools;
use roxmltree::Node;

use super::{Draft, damaged, unsupported};
use crate::fault::{At, Result, excerpt};

const FORMAT: &str = "OpenSudoku";

pub(super) fn read(game: Node) -> Result<Draft> {
    let data = game
        .attribute("data")
        .ok_or_else(|| At::default().fault("missing-key", "this game has no `data`"))?;
    let Some(rest) = data.trim_start().strip_prefix("version:") else {
        return Ok(Draft::of_givens(data.to_owned()));
    };
    let (version, cells) = rest.trim_start().split_once(char::is_whitespace).unwrap_or((rest, ""));
    if !["1", "2", "3"].contains(&version) {
        return Err(unsupported(FORMAT, &format!("version {}", version.trim())));
    }
    let fields = cells.split('|').map(str::trim).filter(|field| !field.is_empty()).collect_vec();
    let (cells, []) = fields.as_chunks() else { return Err(damaged(FORMAT, "its last cell is cut short")) };
    let (mut givens, mut placed) = (String::new(), String::new());
    for &[value, _, editable] in cells {
        let digit = value
            .chars()
            .exactly_one()
            .map_err(|_| damaged(FORMAT, format!("`{}` is not a digit", excerpt(value))))?;
        givens.push(if editable == "0" { digit } else { '0' });
        placed.push(if editable == "0" { '0' } else { digit });
    }
    let mut draft = Draft::of_givens(givens);
    draft.set("placed", placed);
    Ok(draft)
}
