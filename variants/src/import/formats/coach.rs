//! sudoku.coach: a link with 81 digits, or a saved game as compressed JSON.

use data_encoding::BASE32HEX_NOPAD;
use itertools::Itertools;
use serde_json::Value;

use super::draft::default_boxes;
use super::{Draft, Link, damaged, items, needs_server, unescaped, unsupported};
use crate::fault::Result;
use crate::limits::MAX_DECOMPRESSED;

const FORMAT: &str = "sudoku.coach";
pub(super) const START: &str = "SCv7_32_";

pub(super) fn read_link(link: &Link) -> Result<Draft> {
    let last = unescaped(link.path.trim_end_matches('/').rsplit('/').next().unwrap_or_default());
    if last.starts_with(START) {
        return read(&last);
    } else if last.len() < 9 * 9 / 2 {
        return Err(needs_server(FORMAT));
    }
    let mut draft = Draft::square(9)?;
    draft.regions(&default_boxes(9));
    draft.digits("givens", &per_cell(&draft, &last.into(), "digits")?)?;
    Ok(draft)
}

pub(super) fn read(text: &str) -> Result<Draft> {
    let cut_short = || damaged(FORMAT, "it is cut short or altered");
    let figures = text[START.len()..].trim_end_matches('=').to_uppercase();
    let packed = BASE32HEX_NOPAD.decode(figures.as_bytes()).map_err(|_| cut_short())?;
    let json = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&packed, MAX_DECOMPRESSED);
    let game: Value = serde_json::from_slice(&json.map_err(|_| cut_short())?).map_err(|_| cut_short())?;
    let size = game["gridSize"].as_u64().ok_or_else(|| damaged(FORMAT, "it has no `gridSize`"))?;
    let mut draft = Draft::square(size as usize)?;
    let field = |draft: &Draft, key: &str| match &game[key] {
        Value::Null => Ok(vec![0; draft.size * draft.size]),
        value => per_cell(draft, value, key),
    };
    draft.regions(&match game["regions"] {
        Value::Null => default_boxes(draft.size),
        _ => field(&draft, "regions")?.into_iter().map(Some).collect(),
    });
    let (givens, entered) = (field(&draft, "givenDigits")?, field(&draft, "userDigits")?);
    draft.digits("givens", &givens)?;
    draft.digits("placed", &entered)?;
    for (index, mask) in field(&draft, "userCellCandidates")?.into_iter().enumerate() {
        if mask != 0 && givens[index] == 0 && entered[index] == 0 {
            draft.restrict(draft.spot(index), |digit| mask >> digit & 1 == 1);
        }
    }
    let constraints = items(&game["givenConstraints"]);
    let has = |name: &str| constraints.iter().any(|constraint| constraint["type"] == name);
    draft.diagonals(has("diagonalNegative"), has("diagonalPositive"));
    constraints.iter().try_for_each(|constraint| add(&mut draft, constraint))?;
    Ok(draft)
}

/// A number for each cell: from a list, from numbers joined by `-`, or from one character each.
fn per_cell(draft: &Draft, value: &Value, name: &str) -> Result<Vec<usize>> {
    let figure = |figure: char| if figure == '.' { Some(0) } else { Some(figure.to_digit(36)? as usize) };
    let numbers: Option<Vec<usize>> = match value.as_str() {
        Some(text) if text.contains('-') => text.split('-').map(|number| number.parse().ok()).collect(),
        Some(text) => text.chars().map(figure).collect(),
        None => items(value).iter().map(|number| Some(number.as_u64()? as usize)).collect(),
    };
    numbers
        .filter(|numbers| numbers.len() == draft.size * draft.size)
        .ok_or_else(|| damaged(FORMAT, format!("its {name} are not one for each cell")))
}

fn add(draft: &mut Draft, constraint: &Value) -> Result<()> {
    let name = constraint["type"].as_str().unwrap_or_default();
    match name {
        "diagonalNegative" | "diagonalPositive" => return Ok(()),
        "antiKnight" => return draft.extend_classic("anti-knight"),
        "antiKing" => return draft.extend_classic("anti-king"),
        "cage" | "thermometer" | "region" => {}
        _ => return Err(unsupported(FORMAT, name)),
    }
    let settings = constraint["settings"].as_object().into_iter().flatten();
    if let Some((setting, _)) = settings.into_iter().find(|(_, value)| **value == true) {
        return Err(unsupported(FORMAT, &format!("{name} with {setting}")));
    }
    for segment in items(&constraint["segments"]) {
        let cells = items(&segment["cells"])
            .iter()
            .map(|cell| draft.numbered(cell, FORMAT))
            .try_collect::<_, Vec<_>, _>()?;
        let sum = &segment["parameters"]["sum"];
        match name {
            "cage" => draft.cage(&cells, sum.as_i64().or_else(|| sum.as_str()?.parse().ok())),
            "thermometer" => draft.clue(name, name, &cells, &[]),
            _ => draft.house(name, &cells),
        }
    }
    Ok(())
}
