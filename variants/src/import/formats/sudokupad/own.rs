//! Links that hold a document of ours beside their drawing, and a fingerprint that tells if either the
//! drawing or the givens were edited later.

use itertools::Itertools;
use serde_json::Value;

use super::FORMAT;
use super::json::colour;
use crate::colour::channels;
use crate::fault::Result;
use crate::import::formats::solution::Solution;
use crate::import::formats::{Draft, damaged, hash, text_of};

pub(crate) const DOCUMENT: &str = "coverset";
pub(crate) const FINGERPRINTS: &str = "coversetcheck";

/// What has a fingerprint of its own, and its keys.
pub(crate) const PARTS: [(&str, &[&str]); 2] =
    [("givens", &["cells"]), ("drawing", &["regions", "cages", "lines", "arrows", "underlays", "overlays"])];

/// The document in a payload, if there is one.
pub(super) fn read(payload: &Value) -> Option<Result<Draft>> {
    let text = payload["metadata"][DOCUMENT].as_str()?;
    let Ok(keys) = serde_json::from_str(text) else {
        return Some(Err(damaged(FORMAT, "the document in it is no JSON object")));
    };
    let written = text_of(&payload["metadata"][FINGERPRINTS]);
    let edited = PARTS.iter().filter(|(_, keys)| !written.contains(&fingerprint(payload, keys)));
    let edited = Some(edited.map(|(name, _)| name).join(" and the ")).filter(|names| !names.is_empty());
    let edit = edited.map(|names| {
        format!(
            "the {names} of this link changed after coverset wrote it: this is the puzzle as it was written"
        )
    });
    let solution = Solution::of_text(&text_of(&payload["metadata"]["solution"]));
    Some(Ok(Draft { keys, edit, solution, ..Draft::default() }))
}

pub(crate) fn fingerprint(payload: &Value, keys: &[&str]) -> String {
    format!("x{:016x}", hash(&keys.iter().map(|&key| essence(key, &payload[key])).join(";")))
}

/// A value without what SudokuPad changes when it shortens a link: empty parts, and the spelling of numbers
/// and colours.
fn essence(key: &str, value: &Value) -> String {
    match value {
        Value::Array(items) => {
            let items = items.iter().map(|item| essence(key, item)).join(",");
            if items.is_empty() { items } else { format!("[{items}]") }
        }
        Value::Object(table) => {
            let members = table.iter().map(|(key, value)| (key, essence(key, value))).sorted_unstable();
            members.filter(|(_, text)| !text.is_empty()).map(|(key, text)| format!("{key}:{text}")).join(" ")
        }
        _ if key.to_lowercase().ends_with("color") => format!("{:?}", channels(&colour(value))),
        _ => text_of(value).parse::<f64>().map_or_else(|_| text_of(value), |number| format!("{number:.2}")),
    }
}
