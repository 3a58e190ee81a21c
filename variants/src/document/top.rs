//! The keys at the top of a document.

use coverset_engine::layout::{MAX_DIGITS, MAX_SIDE};
use serde::Serialize;
use serde_json::{Value, json};

use super::clues::{ClueEntry, clue};
use super::constraints::{CageEntry, HouseEntry, PairEntry, Requirement};
use super::declare::*;
use super::kinds::{KindEntry, kinds, kinds_as_table};
use crate::fault::Result;
use crate::version::{FORMAT, check_format};

keys! {
    /// A puzzle or variant in the document format. It serializes to what the loader reads.
    #[derive(Clone, Debug, Default, PartialEq)]
    pub struct Document: Write, Merge {
        /// The version of the document format.
        format: () = Dropped(version()),
        /// A sample puzzle's keys.
        example: () = Dropped(free_table().map(drop)),
        /// For people.
        name: Option<String> = Optional(text()),
        /// For people.
        about: Option<String> = Optional(text()),
        /// Built-ins, or paths from this file.
        extends: Option<Vec<String>> = Optional(texts()),
        /// The number of digits.
        size: Option<usize> = Optional(count(MAX_DIGITS)),
        /// What decides the layout.
        rules: Rules = Inline,
        /// What is written on the layout.
        marks: Marks = Inline,
        /// Kept, and not read.
        meta: Option<Value> = Optional(free_table()),
    }
}

keys! {
    /// The keys that, with the size, decide the layout.
    #[derive(Clone, Debug, Default, PartialEq)]
    pub(crate) struct Rules: Write, Merge {
        /// What each digit is worth.
        values: Option<Vec<i32>> = Optional(list(digit_value())),
        /// The character of each digit.
        symbols: Option<String> = Optional(words()),
        /// The rows and columns of one grid.
        shape: Option<[usize; 2]> = Optional(two(count(MAX_SIDE))),
        /// The height and width of a box.
        box_shape as "box": Option<[usize; 2]> = Optional(two(count(MAX_SIDE))),
        /// The top-left cell of each grid.
        grids: Option<Vec<String>> = Optional(texts()),
        /// Cells that do not exist: a list or a map.
        holes: Option<String> = Optional(lines()),
        /// A map of irregular boxes.
        regions: Option<String> = Optional(lines()),
        /// What a variant needs of its puzzles.
        requires: Vec<Requirement> = Appended(list(table::<Requirement>())),
        /// What `generate` makes beside givens: regions, signs, or cages with these kinds of total.
        invent: Vec<Invented> = Appended(list(word(INVENTED).map(|(_, what)| what))),
        /// Groups of cells that all differ.
        houses: Vec<HouseEntry> = Appended(list(table::<HouseEntry>())),
        /// Whether a cage forbids repeats, unless it says.
        distinct_cages: Option<bool> = Optional(truth()),
        /// Cages as a map.
        cage_map: Option<String> = Optional(lines()),
        /// The clues of the cages in cage_map.
        totals: Option<String> = WrittenAs(Optional(words()), totals_as_list),
        /// Cages, one by one.
        cages: Vec<CageEntry> = Appended(list(table::<CageEntry>())),
        /// Linear relations between cells and cages.
        sums: Vec<String> = Appended(texts()),
        /// Rules between two cells.
        pairs: Vec<PairEntry> = Appended(list(table::<PairEntry>())),
        /// Kinds whose rule fails between adjacent cells that have no clue.
        all_shown: Vec<String> = Appended(texts()),
        /// Kinds of clue, by name.
        kinds: Vec<KindEntry> = WrittenAs(Appended(kinds()), |all: &Vec<_>| kinds_as_table(all)),
        /// Clues, with a key for each parameter of their kind.
        clues: Vec<ClueEntry> = Appended(list(clue())),
    }
}

keys! {
    /// The keys that write on the layout.
    #[derive(Clone, Debug, Default, PartialEq)]
    pub(crate) struct Marks: Write, Merge {
        /// The setter's digits.
        givens: Option<String> = Optional(lines()),
        /// The solver's digits.
        placed: Option<String> = Optional(lines()),
        /// Pencil marks.
        candidates: Option<String> = Optional(lines()),
        /// Removed candidates: "r2c5<>8".
        eliminated: Vec<String> = Appended(texts()),
    }
}

/// Something that a variant leaves to a generator.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Invented {
    Regions,
    Signs,
    Sums,
    Products,
    Differences,
    Quotients,
}

const INVENTED: &[(&str, Invented)] = &[
    ("regions", Invented::Regions),
    ("signs", Invented::Signs),
    ("sums", Invented::Sums),
    ("products", Invented::Products),
    ("differences", Invented::Differences),
    ("quotients", Invented::Quotients),
];

/// A version of the format that this release reads.
pub(super) fn version() -> impl Type<()> {
    let read = |field: Field, _: &mut Scope| {
        let at = field.at;
        check_format(field.integer()?).map_err(|refusal| at.fault(refusal.code, refusal.message))
    };
    custom(read, || json!({"const": FORMAT}))
}

fn digit_value() -> impl Type<i32> {
    integer_in(i32::MIN.into(), i32::MAX.into()).map(|value| value as i32)
}

fn totals_as_list(totals: &Option<String>) -> Option<Value> {
    let item = |word: &str| word.parse::<i64>().map_or_else(|_| Value::from(word), Value::from);
    Some(crate::words::words(totals.as_ref()?).map(item).collect())
}
