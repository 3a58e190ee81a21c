//! Reading JSON values whose type another program does not keep to.

use serde_json::Value;

/// Whether a JSON field says anything: it is not missing, false or an empty list.
pub(super) fn is_set(value: &Value) -> bool {
    !(value.is_null() || *value == false || value.as_array().is_some_and(Vec::is_empty))
}

/// A JSON value as text, which is empty for none.
pub(super) fn text_of(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| if value.is_null() { String::new() } else { value.to_string() }, str::to_owned)
}

/// The items of a JSON list. Any other value has none.
pub(crate) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
