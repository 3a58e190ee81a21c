//! A document in the making.

use coverset_engine::Board;
use coverset_engine::model::{MAX_DIGITS, Spot};
use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::solution::Solution;
use crate::compile::default_shape;
use crate::fault::{At, Result};

/// The keys that a reader has found so far, and what it had to leave out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    pub keys: Map<String, Value>,
    /// Remarks on the reading that leave no rule in doubt.
    pub warnings: Vec<String>,
    /// What may hold a rule and is not read, apart from drawings: `the rules in words`.
    pub unread: Vec<String>,
    /// The number of digits, where the format states it.
    pub size: usize,
    /// The rows and columns, which in most formats are as many.
    pub shape: [usize; 2],
    /// Each cell's box, in reading order.
    pub boxes: Vec<Option<usize>>,
    /// The setter's grid, where the format carries it.
    pub solution: Option<Solution>,
    /// The cells that have centre marks, each with those marks. They may be clues, or the setter's notes.
    pub centre_marks: Vec<(Spot, Vec<i64>)>,
    /// What it draws without saying what that means.
    pub drawings: Vec<Drawing>,
    /// Its rules in words.
    pub wording: String,
    /// Whether even the usual clues are only drawings, so that those may be read by custom.
    pub has_customs: bool,
    /// How a link of our own differs from the document that it holds.
    pub edit: Option<String>,
}

/// Something in a link that may be a clue.
#[derive(Clone, Debug, Default)]
pub(crate) struct Drawing {
    /// What a person would call it: `green line`.
    pub name: String,
    /// None, if it does not lie on cells.
    pub cells: Vec<Spot>,
    /// What it gives the first parameter of a kind.
    pub numbers: Vec<i64>,
    /// Its exact colour. Drawings of one name may differ in that.
    pub tone: [u8; 3],
    /// The cells of a line that have a circle, a square or a diamond.
    pub marks: Vec<Spot>,
}

pub(super) fn names(cells: &[Spot]) -> String {
    cells.iter().join(" ")
}

/// Whether a line ends on its first cell.
pub(super) fn is_closed(cells: &[Spot]) -> bool {
    cells.len() > 1 && cells.first() == cells.last()
}

/// A palindrome without the ends that only mirror themselves. In a document they would make it a loop.
pub(super) fn unmirrored<T: PartialEq>(mut cells: &[T]) -> &[T] {
    while let [first, inner @ .., last] = cells
        && first == last
    {
        cells = inner;
    }
    cells
}

/// The height of the default boxes. It is 1 for a prime size, which has none.
pub(super) fn box_height(size: usize) -> usize {
    default_shape(size).map_or(1, |[height, _]| height)
}

/// Per cell, its default box.
pub(crate) fn default_boxes(size: usize) -> Vec<Option<usize>> {
    let height = box_height(size);
    (0..size * size).map(|cell| Some(cell / size / height * height + cell % size / (size / height))).collect()
}

impl Draft {
    /// The steps along rows and columns.
    pub const STRAIGHT: [[isize; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

    /// A grid with rows and columns. [`Self::regions`] adds the boxes.
    pub fn square(size: usize) -> Result<Self> {
        At::default().limit(size, MAX_DIGITS, "digits")?;
        let mut draft = Self { size, shape: [size; 2], ..Self::default() };
        draft.set("size", size);
        draft.extend("latin");
        if size == 0 { Err(At::default().fault("bad-link", "the grid has no cells")) } else { Ok(draft) }
    }

    /// A document with only these givens, for whatever variant the user names.
    pub fn of_givens(givens: String) -> Self {
        let mut draft = Self::default();
        draft.set("givens", givens);
        draft
    }

    /// The givens, if the document has nothing else.
    pub fn bare_givens(&self) -> Option<&str> {
        self.keys.get("givens").filter(|_| self.keys.len() == 1)?.as_str()
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.keys.insert(key.to_owned(), value.into());
    }

    fn list(&mut self, key: &str) -> &mut Vec<Value> {
        self.keys.entry(key).or_insert(json!([])).as_array_mut().expect("readers keep lists as lists")
    }

    pub fn push(&mut self, key: &str, entry: impl Into<Value>) {
        self.list(key).push(entry.into());
    }

    pub fn extend(&mut self, variant: &str) {
        self.add(&json!({"extends": [variant]}));
    }

    /// Takes in a table of keys. A list gains the entries that it lacks, a table gains members, and any other value is
    /// replaced.
    pub fn add(&mut self, keys: &Value) {
        for (key, value) in keys.as_object().into_iter().flatten() {
            match (self.keys.get_mut(key), value) {
                (Some(Value::Array(own)), Value::Array(more)) => {
                    let new = more.iter().filter(|entry| !own.contains(entry)).cloned().collect_vec();
                    own.extend(new);
                }
                (Some(Value::Object(own)), Value::Object(more)) => own.extend(more.clone()),
                _ => self.set(key, value.clone()),
            }
        }
    }

    /// Adds an entry to a table by name.
    pub fn declare(&mut self, key: &str, name: &str, entry: Value) {
        self.keys.entry(key).or_insert(json!({}))[name] = entry;
    }

    pub fn note(&mut self, key: &str, text: &str) {
        self.declare("meta", key, text.into());
    }

    /// The cell with this number in reading order.
    pub fn spot(&self, index: usize) -> Spot {
        Spot { row: index / self.shape[1] + 1, column: index % self.shape[1] + 1 }
    }

    /// The same for a number in the JSON of `format`.
    pub fn numbered(&self, index: &Value, format: &str) -> Result<Spot> {
        let index = index.as_u64().filter(|&index| index < (self.shape[0] * self.shape[1]) as u64);
        index
            .map(|index| self.spot(index as usize))
            .ok_or_else(|| super::damaged(format, "a cell is outside the grid"))
    }

    /// Sets `givens` or `placed` from a value per cell, where 0 is none.
    pub fn digits(&mut self, key: &str, values: &[usize]) -> Result<()> {
        let symbol = |(index, &value): (usize, &usize)| match value {
            0 => Ok('.'),
            _ => {
                (value <= self.size).then(|| Board::default_symbol(value as i32)).flatten().ok_or_else(|| {
                    let message = format!(
                        "{} holds {value}, but the digits run from 1 to {}",
                        self.spot(index),
                        self.size
                    );
                    At::default().fault("bad-symbol", message).naming([self.spot(index)])
                })
            }
        };
        let line: String = values.iter().enumerate().map(symbol).try_collect()?;
        if values.iter().any(|&value| value != 0) {
            self.set(key, line);
        }
        Ok(())
    }

    /// Removes all but some values from a cell.
    pub fn restrict(&mut self, cell: Spot, is_kept: impl Fn(usize) -> bool) {
        for value in (1..=self.size).filter(|&value| !is_kept(value)) {
            self.push("eliminated", format!("{cell}<>{value}"));
        }
    }

    /// The cells of each group, given each cell's group, in the order of their first cells.
    pub fn groups<T: PartialEq>(&self, labels: &[Option<T>]) -> Vec<Vec<Spot>> {
        let firsts = (0..labels.len())
            .filter(|&cell| labels[cell].is_some() && !labels[..cell].contains(&labels[cell]));
        let members = |first: usize| {
            labels.iter().positions(|label| *label == labels[first]).map(|cell| self.spot(cell)).collect()
        };
        firsts.map(members).collect()
    }

    /// Gives the grid its boxes: the default ones, a jigsaw's, or any others.
    pub fn regions(&mut self, labels: &[Option<usize>]) {
        self.boxes = labels.to_vec();
        let mut groups = self.groups(labels);
        // One region of all the cells only draws the frame.
        if groups.iter().any(|group| (self.size + 1..labels.len()).contains(&group.len())) {
            self.unread.push("regions with more cells than there are digits".to_owned());
        }
        groups.retain(|group| group.len() <= self.size);
        let is_square = self.shape == [self.size; 2];
        let variant = if is_square && groups == self.groups(&default_boxes(self.size)) {
            if box_height(self.size) == 1 { "latin" } else { "classic" }
        } else if is_square
            && groups.len() == self.size
            && groups.iter().all(|group| group.len() == self.size)
        {
            let label = |cell| {
                Board::default_symbol(
                    groups.iter().position(|group| group.contains(&self.spot(cell)))? as i32 + 1,
                )
            };
            let map: Vec<char> = (0..labels.len()).filter_map(label).collect();
            self.set("regions", map.chunks(self.size).map(String::from_iter).collect_vec());
            "jigsaw"
        } else {
            groups.iter().for_each(|cells| self.house("box", cells));
            "latin"
        };
        self.list("extends")[0] = variant.into();
    }

    pub fn box_of(&self, cell: Spot) -> Option<usize> {
        *self.boxes.get((cell.row - 1) * self.shape[1] + cell.column - 1)?
    }

    pub fn house(&mut self, kind: &str, cells: &[Spot]) {
        self.push("houses", json!({"kind": kind, "cells": names(cells)}));
    }

    /// Whether it extends a built-in with boxes.
    pub fn has_boxes(&self) -> bool {
        self.keys.get("extends").is_some_and(|variants| variants[0] == "classic" || variants[0] == "jigsaw")
    }

    /// Adds one or both long diagonals.
    pub fn diagonals(&mut self, falling: bool, rising: bool) {
        if falling && rising && self.has_boxes() {
            return self.extend("diagonal");
        }
        for (_, rule) in
            [(falling, "row == col"), (rising, "row + col == rows + 1")].iter().filter(|one| one.0)
        {
            self.push("houses", json!({"kind": "diagonal", "where": rule}));
        }
    }

    /// Adds a built-in that extends classic. On a grid without boxes, that would bring them in.
    pub fn extend_classic(&mut self, variant: &str) -> Result<()> {
        if self.has_boxes() {
            self.extend(variant);
            return Ok(());
        }
        let builtin = crate::Builtin::find(variant, At::default())?.file();
        let builtin = crate::Document::parse(&builtin).map(|document| json!(document)).unwrap_or_default();
        for key in ["houses", "pairs"] {
            for mut entry in super::items(&builtin[key]).iter().cloned() {
                entry["about"] = builtin["about"].clone();
                self.push(key, entry);
            }
        }
        // The built-in leaves a king's straight moves to the rows and columns.
        if variant == "anti-king"
            && self.keys.get("extends").is_some_and(|all| all[0] == crate::document::BLANK)
        {
            self.push("pairs", json!({"rule": "a != b", "offsets": [[0, 1], [1, 0]], "about": "Cells that share an edge differ."}));
        }
        Ok(())
    }

    /// Adds a cage without repeats.
    pub fn cage(&mut self, cells: &[Spot], total: Option<i64>) {
        self.push("cages", json!({"cells": names(cells), "sum": total}));
    }

    /// Places a clue of a kind that the built-in `variant` declares.
    pub fn clue(&mut self, variant: &str, kind: &str, cells: &[Spot], arguments: &[(&str, Value)]) {
        let mut clue = json!({"kind": kind, "cells": names(cells)});
        arguments.iter().for_each(|(name, value)| clue[name] = value.clone());
        self.extend(variant);
        self.push("clues", clue);
    }

    /// Says that these groups of cells have one total. A cell counts as often as it is listed.
    pub fn equal_sums(&mut self, groups: &[Vec<Spot>]) {
        let sum = |cells: &Vec<Spot>| cells.iter().sorted_unstable().join(" + ");
        for (first, second) in
            groups.iter().map(sum).tuple_windows().filter(|(first, second)| first != second)
        {
            self.push("sums", format!("{first} == {second}"));
        }
    }

    /// Places a palindrome that is read by position.
    pub fn palindrome(&mut self, cells: &[Spot]) {
        if let cells @ [_, _, ..] = unmirrored(cells) {
            self.clue("palindrome", "palindrome", cells, &[]);
        }
    }

    /// Says that every clue of these kinds is shown.
    pub fn all_shown(&mut self, variant: &str, kinds: &[&str]) {
        self.extend(variant);
        kinds.iter().for_each(|&kind| self.push("all_shown", kind));
    }

    /// The cells from `first` to the edge of the grid, in steps down and right.
    pub fn ray(&self, first: Spot, [down, right]: [isize; 2]) -> Vec<Spot> {
        let next = |spot: &Spot| {
            Some(Spot {
                row: spot.row.checked_add_signed(down)?,
                column: spot.column.checked_add_signed(right)?,
            })
        };
        std::iter::successors(Some(first), next).take_while(|&spot| self.has(spot)).collect()
    }

    /// The line that a clue outside the grid looks along, by the first of `steps` that leads in.
    pub fn inward(&self, outside: Spot, steps: &[[isize; 2]]) -> Vec<Spot> {
        let line = |&[down, right]: &[isize; 2]| {
            let (row, column) =
                (outside.row.checked_add_signed(down)?, outside.column.checked_add_signed(right)?);
            Some(self.ray(Spot { row, column }, [down, right])).filter(|line| !line.is_empty())
        };
        steps.iter().filter(|&&step| step != [0, 0] && !self.has(outside)).find_map(line).unwrap_or_default()
    }

    /// Takes the digits that were typed into cells and are no givens. If they fill the grid, they are its solution.
    pub fn typed_digits(&mut self, values: &[Option<i64>], given_count: usize) {
        match values.iter().flatten().count() {
            count if count == given_count => {}
            count if count == self.shape[0] * self.shape[1] => {
                self.solution = Solution::of_cells(values.iter().flatten().map(i64::to_string).collect());
                self.solution.iter_mut().for_each(|solution| solution.is_typed = true);
            }
            _ => self
                .warnings
                .push("digits that are not givens are left out: --placed takes your own".to_owned()),
        }
    }

    /// Takes a cell's centre marks.
    pub fn centre_marks(&mut self, cell: Spot, marks: &Value) {
        let number = |mark: &Value| mark.as_i64().or_else(|| mark.as_str()?.parse().ok());
        let is_digit = |value: &i64| (1..=self.size as i64).contains(value);
        match super::items(marks).iter().map(|mark| number(mark).filter(is_digit)).collect::<Option<Vec<_>>>()
        {
            Some(values) if values.is_empty() => {}
            Some(values) => self.centre_marks.push((cell, values)),
            None => self.other_marks("centre marks that are no digits", cell, marks),
        }
    }

    /// Notes any other marks of a cell as a drawing of this name.
    pub fn other_marks(&mut self, name: &str, cell: Spot, marks: &Value) {
        if super::is_set(marks) {
            self.drawings.push(Drawing { name: name.to_owned(), cells: vec![cell], ..Drawing::default() });
        }
    }

    pub fn has(&self, spot: Spot) -> bool {
        (1..=self.shape[0]).contains(&spot.row) && (1..=self.shape[1]).contains(&spot.column)
    }
}
