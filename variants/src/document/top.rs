//! The keys at the top of a document.

use coverset_engine::model::{MAX_DIGITS, MAX_SIDE};
use serde::Serialize;
use serde::ser::SerializeMap;
use serde_json::{Value, json};

use super::clues::{ClueEntry, EveryEntry, clue, every};
use super::constraints::{
    Amount, CageEntry, HouseEntry, Members, Need, PairEntry, Requirement, SumEntry, cage, sums, sums_as_list,
};
use super::declare::*;
use super::display::{DrawingEntry, FogEntry};
use super::kinds::{KindEntry, kinds, kinds_as_table};
use super::paths::{PathEntry, paths_as_table};
use super::recognition::Recognition;
use super::variables::{
    LayerEntry, Named, UnknownEntry, as_list, as_table, named, unknowns_as_table, value_sets,
};
use crate::expression::Expression;
use crate::fault::Result;
use crate::version::{FORMAT, check_format};

keys! {
    /// A puzzle or variant in the document format. It serializes to what the loader reads.
    #[derive(Clone, Debug, Default, PartialEq)]
    pub struct Document: Write, Merge {
        /// The version of the document format.
        format: Option<i64> = WrittenAs(Optional(version()), |_: &Option<i64>| None),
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
        rules: Rules = Versioned,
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
        // It decides nothing, but stands among the keys that tell the format.
        /// Who set the puzzle.
        author: Option<String> = Optional(text()),
        /// All the rules as players read them. Nothing is then added.
        wording as "rules": Option<String> = Optional(text()),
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
        /// A map of irregular boxes, or "find" if the solver must find them.
        regions: Option<String> = Optional(lines()),
        /// Numbers for the solver to find, each with the values that it may take: "3..45".
        unknowns: Vec<Named<UnknownEntry>> = WrittenAs(Appended(named(table_or::<UnknownEntry>("values", words()))), |all: &Vec<_>| unknowns_as_table(all)),
        /// Letters that each stand for a different digit. Two or three together spell a number.
        cipher: Option<String> = Optional(text()),
        /// Further values of every cell, such as a shading, by name.
        layers: Vec<Named<LayerEntry>> = WrittenAs(Appended(named(table::<LayerEntry>())), |all: &Vec<_>| as_table(all)),
        /// Loops and paths for the solver to find, by name.
        paths: Vec<Named<PathEntry>> = WrittenAs(Appended(named(table::<PathEntry>())), |all: &Vec<_>| paths_as_table(all)),
        /// Digits whose cells form one region. Join with / those that count as one: "1/3/5/7/9".
        connected: Vec<String> = Appended(value_sets()),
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
        totals: Option<String> = WrittenAs(Optional(words()), |totals: &Option<String>| totals.as_deref().map(as_list)),
        /// Cages, one by one.
        cages: Vec<CageEntry> = Appended(list(cage())),
        /// Linear relations between cells and cages.
        sums: Vec<SumEntry> = WrittenAs(Appended(sums()), |all: &Vec<_>| sums_as_list(all)),
        /// Rules between two cells.
        pairs: Vec<PairEntry> = Appended(list(table::<PairEntry>())),
        /// Kinds whose rule fails between adjacent cells that have no clue.
        all_shown: Vec<String> = Appended(texts()),
        /// Kinds of clue, by name.
        kinds: Vec<KindEntry> = WrittenAs(Appended(kinds()), |all: &Vec<_>| kinds_as_table(all)),
        /// Clues, with a key for each parameter of their kind.
        clues: Vec<ClueEntry> = Appended(list(clue())),
        /// Kinds that hold all over the grid, with a key for each of their parameters.
        every: Vec<EveryEntry> = Appended(list(every())),
        /// Drawings that are no clue.
        drawings: Vec<DrawingEntry> = Appended(list(table::<DrawingEntry>())),
        /// How people state and draw its rules, so that they are recognised in links.
        recognised: Vec<Recognition> = Appended(list(table::<Recognition>())),
        /// Fog, which hides givens and clues until right digits light them.
        fog: Option<FogEntry> = Optional(table::<FogEntry>()),
    }
}

impl Rules {
    /// Whether its `regions` are left to the solver.
    pub fn finds_regions(&self) -> bool {
        self.regions.as_ref().is_some_and(|text| text.trim().eq_ignore_ascii_case("find"))
    }

    /// The places in `cages` of those that are drawn, and not left to be found.
    pub fn drawn_cages(&self) -> impl Iterator<Item = usize> {
        (0..self.cages.len()).filter(|&index| self.cages[index].from.is_none())
    }

    /// The first format that can say all this.
    pub fn format(&self) -> i64 {
        let of_kinds = self.kinds.iter().map(KindEntry::format).max().unwrap_or(1);
        of_kinds.max(if self.needs_format_3() { 3 } else { 1 + i64::from(self.needs_format_2()) })
    }

    fn needs_format_3(&self) -> bool {
        let mut abouts = (self.houses.iter().map(|house| &house.about))
            .chain(self.cages.iter().map(|cage| &cage.about))
            .chain(self.sums.iter().map(|sum| &sum.about))
            .chain(self.pairs.iter().map(|pair| &pair.about))
            .chain(self.every.iter().map(|every| &every.spread.about))
            .chain(self.layers.iter().map(|layer| &layer.entry.about))
            .chain(self.unknowns.iter().map(|unknown| &unknown.entry.about));
        let worths = self.layers.iter().filter(|layer| layer.entry.worth.is_some());
        let is_later = |layer: &LayerEntry| {
            layer.hidden.is_some()
                || layer.labels.is_some()
                || !layer.applies.is_empty()
                || !layer.to_edge.is_empty()
        };
        abouts.any(Option::is_some)
            || self.wording.is_some()
            || !self.recognised.is_empty()
            || self.cipher.is_some()
            || self.fog.is_some()
            || self.finds_regions()
            || !self.paths.is_empty()
            || !self.drawings.is_empty()
            || self.cages.iter().any(|cage| cage.from.is_some())
            || self.layers.iter().any(|layer| is_later(&layer.entry))
            || self.unknowns.iter().any(|one| {
                one.entry.hidden.is_some()
                    || one.entry.values.is_empty()
                    || one.name.len() == 1 && "abijk".contains(&one.name.to_lowercase())
            })
            || self.clues.iter().any(ClueEntry::needs_format_3)
            || !worths.is_sorted_by_key(|layer| &layer.name)
    }

    fn needs_format_2(&self) -> bool {
        let by_formula = self.houses.iter().flat_map(|house| match &house.members {
            Members::Formula(formula) => [&formula.by, &formula.filter].map(Option::as_ref),
            _ => [None; 2],
        });
        let required =
            self.requires.iter().map(|one| if let Need::Rule(rule) = &one.need { Some(rule) } else { None });
        let mut totals = self.cages.iter().filter_map(|cage| cage.total.as_ref());
        let has_later_key = !(self.unknowns.is_empty()
            && self.layers.is_empty()
            && self.connected.is_empty()
            && self.every.is_empty());
        has_later_key
            || self.author.is_some()
            || by_formula.chain(required).flatten().any(Expression::needs_format_2)
            || totals.any(|total| matches!(total.amount(), Amount::Formula(_)))
            || self.pairs.iter().any(PairEntry::needs_format_2)
            || self.clues.iter().any(ClueEntry::needs_format_2)
    }
}

/// The rules stand inline, after the format that they need unless that is the first.
struct Versioned;

impl Key<Rules> for Versioned {
    fn names(&self, _: Name) -> Vec<Name> {
        Rules::names().to_vec()
    }

    fn read(&self, _: Name, table: &mut Table, scope: &mut Scope) -> Result<Rules> {
        Rules::read(table, scope)
    }

    fn describe(&self, _: Name, _: &str, schema: &mut TableSchema) {
        Rules::describe(schema);
    }
}

impl WriteKey<Rules> for Versioned {
    fn write<M: SerializeMap>(&self, _: Name, rules: &Rules, map: &mut M) -> Result<(), M::Error> {
        if rules.format() > 1 {
            map.serialize_entry("format", &rules.format())?;
        }
        rules.write(map)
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
pub(super) fn version() -> impl Type<i64> {
    let read = |field: Field, _: &mut Scope| {
        let (at, format) = (field.at, field.integer()?);
        check_format(format).map(|()| format).map_err(|refusal| at.fault(refusal.code, refusal.message))
    };
    custom(read, || json!({"type": "integer", "minimum": 1, "maximum": FORMAT}))
}

fn digit_value() -> impl Type<i32> {
    integer_in(i32::MIN.into(), i32::MAX.into()).map(|value| value as i32)
}
