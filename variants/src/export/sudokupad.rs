//! From a drawing in SudokuPad's format to a link that also holds the puzzle's document.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::Document;
use crate::import::formats::sudokupad::own::{DOCUMENT, FINGERPRINTS, PARTS, fingerprint};
use crate::import::formats::{hash, lz};

/// The link for a puzzle in SudokuPad's own format, which reads back as `document`.
pub fn sudokupad_link(mut payload: Value, document: &Document) -> String {
    payload["metadata"][DOCUMENT] = json!(document).to_string().into();
    payload["metadata"][FINGERPRINTS] =
        PARTS.iter().map(|(_, keys)| fingerprint(&payload, keys)).join(" ").into();
    payload["id"] = format!("coverset-{:016x}", hash(&payload.to_string())).into();
    format!("https://sudokupad.app/scl{}", lz::compress(&payload.to_string()))
}
