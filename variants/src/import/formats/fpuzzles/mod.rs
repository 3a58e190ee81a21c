//! f-puzzles: compressed JSON with a key for each kind of clue. The tables here also serve `export`, which
//! writes the format.

mod drawings;
mod read;

pub(super) use read::{read, read_json};

pub(crate) const FORMAT: &str = "f-puzzles";

/// The key under which a link of ours notes that its `ruleset` only puts its other keys in words.
pub(crate) const OWN: &str = "coverset";

/// What tells whether a `ruleset` is still the one that we wrote.
pub(crate) fn fingerprint(ruleset: &str) -> String {
    format!("x{:016x}", super::hash(ruleset))
}

/// How the entries under a key say where they are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    /// `lines`, each a clue.
    Lines,
    /// `cells`.
    Cells,
    /// One `cell`.
    Cell,
    /// A `cell` outside the grid, at the end of a row or column.
    Outside,
}

/// A key that is one of our kinds: the built-in, the kind, and the parameter that `value` gives.
pub(crate) struct Mapping {
    pub key: &'static str,
    pub place: Place,
    pub variant: &'static str,
    pub kind: &'static str,
    pub parameter: Option<&'static str>,
}

const fn mapping(
    key: &'static str,
    place: Place,
    variant: &'static str,
    kind: &'static str,
    parameter: Option<&'static str>,
) -> Mapping {
    Mapping { key, place, variant, kind, parameter }
}

#[rustfmt::skip]
pub(crate) const MAPPINGS: &[Mapping] = &[
    mapping("thermometer", Place::Lines, "thermometer", "thermometer", None),
    mapping("slowthermometer", Place::Lines, "slow-thermometer", "slow-thermometer", None),
    mapping("palindrome", Place::Lines, "palindrome", "palindrome", None),
    mapping("renban", Place::Lines, "renban", "renban", None),
    mapping("whispers", Place::Lines, "whisper", "whisper", Some("gap")),
    mapping("regionsumline", Place::Lines, "region-sum-line", "region-sum-line", None),
    mapping("entropicline", Place::Lines, "entropic-line", "entropic-line", None),
    mapping("zipperline", Place::Lines, "zipper-line", "zipper-line", None),
    mapping("nabner", Place::Lines, "nabner", "nabner", None),
    mapping("modularline", Place::Lines, "modular-line", "modular-line", Some("modulus")),
    mapping("doublearrow", Place::Lines, "double-arrow", "double-arrow", None),
    mapping("lockout", Place::Lines, "lockout-line", "lockout-line", Some("gap")),
    mapping("betweenline", Place::Lines, "between-line", "between-line", None),
    mapping("difference", Place::Cells, "kropki", "white-dot", Some("difference")),
    mapping("ratio", Place::Cells, "kropki", "black-dot", Some("ratio")),
    mapping("littlekillersum", Place::Cells, "little-killer", "little-killer", Some("total")),
    mapping("columnindexer", Place::Cells, "indexer", "column-indexer", None),
    mapping("rowindexer", Place::Cells, "indexer", "row-indexer", None),
    mapping("boxindexer", Place::Cells, "indexer", "box-indexer", None),
    mapping("odd", Place::Cell, "odd-even", "odd", None),
    mapping("even", Place::Cell, "odd-even", "even", None),
    mapping("minimum", Place::Cell, "minimum-maximum", "minimum", None),
    mapping("maximum", Place::Cell, "minimum-maximum", "maximum", None),
    mapping("sandwichsum", Place::Outside, "sandwich", "sandwich", Some("total")),
    mapping("xsum", Place::Outside, "x-sum", "x-sum", Some("total")),
    mapping("skyscraper", Place::Outside, "skyscraper", "skyscraper", Some("count")),
];

/// The keys that switch on a built-in.
pub(crate) const SWITCHES: [(&str, &str); 3] =
    [("antiknight", "anti-knight"), ("antiking", "anti-king"), ("disjointgroups", "disjoint-groups")];
