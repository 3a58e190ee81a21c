//! Drawing on a puzzle: each stroke edits its TOML in place, so that comments and layout stay.

use std::fmt::Display;

use coverset_engine::{Board, Cell, Digit, Setup};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Value};

use crate::compile::region_map;
use crate::document::{Body, Ends};
use crate::omissions::in_words;
use crate::overwrite::set;
use crate::text::write_marks;
use crate::words::words;
use crate::{Diagnostic, Puzzle};

/// One change that a setter draws. Cells and digits are given by their places, from 0.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "tool", rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Stroke {
    /// Gives these cells a digit, or none.
    Givens { cells: Vec<usize>, digit: Option<usize> },
    /// Replaces the regions. Each cell has a number for its own.
    Regions { labels: Vec<usize> },
    /// Adds a cage in place of any on the same cells. Its total is written as in `totals`.
    Cage { cells: Vec<usize>, total: String },
    /// Adds a sign between each cell and the next, which is larger.
    Sign { cells: Vec<usize> },
    /// Adds a clue in place of any of its kind there. Its parameters' values are as they were typed.
    Clue { kind: String, cells: Vec<usize>, toward: Option<String>, arguments: Vec<(String, String)> },
    /// Removes the one of [`Puzzle::pieces`] at this place.
    Erase { piece: usize },
    /// Adds a variant to `extends`.
    Extend { variant: String },
    /// Removes one.
    Retract { variant: String },
}

/// Something drawn that the puzzle's own document holds.
#[derive(Clone, Debug, Serialize)]
pub struct Piece {
    /// It in words.
    pub title: String,
    /// The places of the cells that its entry names.
    pub cells: Vec<usize>,
    #[serde(skip)]
    entry: Entry,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Entry {
    MappedCage(usize),
    Cage(usize),
    /// The place in `pairs`, and in that entry's `cells`.
    Pair(usize, usize),
    /// The place in `clues`, the kind and the direction.
    Clue(usize, Option<(String, Option<String>)>),
}

fn refusal(cause: impl Display) -> Diagnostic {
    Diagnostic::new("bad-value", format!("cannot draw this: {cause}"))
}

impl Puzzle {
    /// TOML that loads as this puzzle: `text` itself if it is such, with `added` in its `extends`.
    pub fn editable(&self, text: &str, added: &[String]) -> String {
        let is_toml = self.own.is_some() && text.parse::<DocumentMut>().is_ok_and(|keys| !keys.is_empty());
        let own = match is_toml {
            true if added.is_empty() => Some(text.to_owned()),
            true => self.edit(text, &self.setup.position(), added),
            false => None,
        };
        own.unwrap_or_else(|| self.document().to_toml())
    }

    /// The variants that its own document extends.
    pub fn parents(&self) -> Vec<String> {
        self.own.iter().flat_map(|own| own.extends.iter().flatten()).cloned().collect()
    }

    /// Its own cages, listed pairs and clues.
    pub fn pieces(&self) -> Vec<Piece> {
        let Some(rules) = self.own.as_deref().map(|own| &own.rules) else { return Vec::new() };
        let (layout, board) = (&self.setup.layout, self.setup.layout.board());
        let drawn = |cells: &[Cell]| {
            cells.iter().filter_map(|&cell| board.ground(cell)).map(Cell::index).collect_vec()
        };
        let named = |text: &str| {
            let words = words(text).flat_map(|word| word.split('|'));
            drawn(&words.flat_map(|word| board.parse_cells(word)).flatten().collect_vec())
        };
        let mapped = layout.cages().len().saturating_sub(rules.cages.len());
        let cages = layout.cages().iter().enumerate().map(|(index, cage)| Piece {
            title: format!(
                "{}cage at {}",
                cage.corner().map_or(String::new(), |total| total + " "),
                board.cell_name(cage.cells[0])
            ),
            cells: drawn(&cage.cells),
            entry: index.checked_sub(mapped).map_or(Entry::MappedCage(index), Entry::Cage),
        });
        let pairs = rules.pairs.iter().enumerate().flat_map(|(entry, pair)| {
            let listed = if let Ends::Cells(cells) = &pair.ends { &cells[..] } else { &[] };
            listed.iter().enumerate().map(move |(index, cells)| Piece {
                title: format!("{} on {cells}", pair.rule.text()),
                cells: named(cells),
                entry: Entry::Pair(entry, index),
            })
        });
        let clues = rules.clues.iter().enumerate().map(|(index, clue)| {
            let placed = if let Body::Placed(placed) = &clue.body { Some(placed) } else { None };
            Piece {
                title: in_words(clue),
                cells: placed.map(|placed| named(&placed.cells)).unwrap_or_default(),
                entry: Entry::Clue(index, placed.map(|placed| (placed.kind.clone(), placed.toward.clone()))),
            }
        });
        cages.chain(pairs).chain(clues).collect()
    }

    /// The TOML that this puzzle was loaded from, after a stroke. It may not load.
    pub fn redrawn(&self, text: &str, stroke: &Stroke) -> Result<String, Diagnostic> {
        let mut drawing = Drawing { puzzle: self, keys: text.parse().map_err(refusal)? };
        drawing.apply(stroke)?;
        Ok(drawing.keys.to_string())
    }
}

struct Drawing<'a> {
    puzzle: &'a Puzzle,
    keys: DocumentMut,
}

impl<'a> Drawing<'a> {
    fn board(&self) -> &'a Board {
        self.puzzle.setup.layout.board()
    }

    fn cells(&self, places: &[usize]) -> Result<Vec<Cell>, Diagnostic> {
        let fits = !places.is_empty() && places.iter().all(|&place| place < self.board().cell_count());
        fits.then(|| places.iter().map(|&place| Cell::new(place)).collect())
            .ok_or_else(|| refusal("it is not on the grid"))
    }

    fn names(&self, places: &[usize]) -> Result<Value, Diagnostic> {
        Ok(self.cells(places)?.into_iter().map(|cell| self.board().spot(cell)).join(" ").into())
    }

    fn apply(&mut self, stroke: &Stroke) -> Result<(), Diagnostic> {
        let pieces = self.puzzle.pieces();
        match stroke {
            Stroke::Givens { cells, digit } => self.give(&self.cells(cells)?, *digit)?,
            Stroke::Regions { labels } if labels.len() == self.board().cell_count() => {
                let map = region_map(self.board(), labels);
                self.set_lines("regions", map.lines().map(|row| row.chars().join(" ")));
            }
            Stroke::Regions { .. } => return Err(refusal("each cell needs a region")),
            Stroke::Cage { cells, total } => {
                let cells = cells.iter().copied().sorted().dedup().collect_vec();
                let is_cage = |piece: &&Piece| matches!(piece.entry, Entry::Cage(_) | Entry::MappedCage(_));
                if let Some(old) = pieces.iter().filter(is_cage).find(|old| old.cells == cells) {
                    self.erase(old)?;
                }
                let clue = cage_clue(total);
                self.append("cages", [("cells", self.names(&cells)?)].into_iter().chain(clue).collect());
            }
            Stroke::Sign { cells } => {
                let pairs: Array = cells.windows(2).map(|pair| self.names(pair)).try_collect()?;
                let entry = [("rule", Value::from("a < b")), ("cells", pairs.into())];
                self.append("pairs", entry.into_iter().collect());
            }
            Stroke::Clue { kind, cells, toward, arguments } => {
                let place = Some((kind.clone(), toward.clone()));
                let is_same = |old: &&Piece| matches!(&old.entry, Entry::Clue(_, other) if *other == place);
                if let Some(old) = pieces.iter().filter(is_same).find(|old| old.cells == *cells) {
                    self.erase(old)?;
                }
                let head = [("kind", Value::from(kind)), ("cells", self.names(cells)?)];
                let toward = toward.iter().map(|toward| ("toward", Value::from(toward)));
                let arguments = arguments.iter().filter(|(_, typed)| !typed.trim().is_empty());
                let arguments = arguments.map(|(name, typed)| (name.as_str(), argument(typed)));
                self.append("clues", head.into_iter().chain(toward).chain(arguments).collect());
            }
            Stroke::Erase { piece } => {
                self.erase(pieces.get(*piece).ok_or_else(|| refusal("there is no such clue"))?)?;
            }
            Stroke::Extend { variant } => self.change_parents(|parents| parents.push(variant)),
            Stroke::Retract { variant } => {
                self.change_parents(|parents| parents.retain(|name| name.as_str() != Some(variant)));
            }
        }
        Ok(())
    }

    fn change_parents(&mut self, change: impl FnOnce(&mut Array)) {
        let old = self.keys.get("extends");
        let mut parents = old
            .and_then(Item::as_array)
            .cloned()
            .unwrap_or_else(|| Array::from_iter(old.and_then(Item::as_str)));
        change(&mut parents);
        if !parents.to_string().trim().contains('\n') {
            Array::fmt(&mut parents);
        }
        set(&mut self.keys["extends"], parents.into());
    }

    /// Writes the givens as a grid where they are one. A digit entered under a new given goes.
    fn give(&mut self, cells: &[Cell], digit: Option<usize>) -> Result<(), Diagnostic> {
        let (board, old) = (self.board(), &self.puzzle.setup);
        if digit.is_some_and(|digit| digit >= board.size()) {
            return Err(refusal("there is no such digit"));
        }
        let mut setup = Setup { eliminated: Vec::new(), ..old.clone() };
        setup.givens.retain(|given| !cells.contains(&given.cell));
        setup.placed.retain(|placed| !cells.contains(&placed.cell));
        let added = digit.into_iter().cartesian_product(cells.iter().unique());
        setup.givens.extend(added.map(|(digit, cell)| cell.with(Digit(digit as u8))));
        let marks = write_marks(&setup);
        if setup.placed.len() < old.placed.len() {
            self.set_digits("placed", marks.placed);
        }
        self.set_digits("givens", marks.givens);
        Ok(())
    }

    fn set_digits(&mut self, key: &str, digits: Option<String>) {
        let board = self.board();
        let digits = digits.unwrap_or_else(|| ".".repeat(board.cell_count()));
        if digits.contains('=') {
            return set(&mut self.keys[key], digits.into());
        }
        let rows = board.cells().zip(digits.chars()).chunk_by(|&(cell, _)| board.spot(cell).row);
        self.set_lines(key, rows.into_iter().map(|(_, row)| row.map(|(_, symbol)| symbol).join(" ")));
    }

    fn set_lines(&mut self, key: &str, lines: impl Iterator<Item = String>) {
        set(&mut self.keys[key], lines.map(|line| line + "\n").collect::<String>().into());
    }

    /// Adds an entry to a list of tables, in the form that the list has.
    fn append(&mut self, key: &str, entry: InlineTable) {
        let list = self.keys.entry(key).or_insert_with(|| Array::new().into());
        if let Some(tables) = list.as_array_of_tables_mut() {
            tables.push(entry.into_table());
        } else if let Some(list) = list.as_array_mut() {
            // What follows the last entry, such as its comment, stays beside it.
            let mut after = if list.trailing_comma() { String::new() } else { suffix_of_last(list) };
            after += list.trailing().as_str().unwrap_or_default();
            list.push_formatted(Value::from(entry).decorated(format!("{}\n    ", after.trim_end()), ""));
            list.set_trailing_comma(true);
            list.set_trailing("\n");
        }
    }

    fn erase(&mut self, piece: &Piece) -> Result<(), Diagnostic> {
        let erased = match piece.entry {
            Entry::MappedCage(index) => self.erase_mapped(index, &piece.cells),
            Entry::Cage(index) => self.keys.get_mut("cages").and_then(|list| remove(list, index)),
            Entry::Clue(index, _) => self.keys.get_mut("clues").and_then(|list| remove(list, index)),
            Entry::Pair(entry, index) => self.keys.get_mut("pairs").and_then(|pairs| {
                let cells = pairs.get_mut(entry)?.get_mut("cells")?;
                let has_others = cells.as_array().is_some_and(|cells| cells.len() > 1);
                if has_others { remove(cells, index) } else { remove(pairs, entry) }
            }),
        };
        erased.ok_or_else(|| refusal(format!("take the {} out of the text instead", piece.title)))
    }

    /// Blanks a cage's labels in the map, and drops its total.
    fn erase_mapped(&mut self, index: usize, cells: &[usize]) -> Option<()> {
        let (board, rules) = (self.board(), &self.puzzle.own.as_deref()?.rules);
        let mut labels = vec![".".to_owned(); board.cell_count()];
        let mapped = self.puzzle.setup.layout.cages().iter().rev().skip(rules.cages.len()).rev();
        let names = ('a'..='z').chain('A'..='Z').chain('\u{4e00}'..);
        for (cage, name) in mapped.zip(names) {
            cage.cells.iter().for_each(|cell| labels[cell.index()] = name.to_string());
        }
        cells.iter().for_each(|&cell| labels[cell] = ".".to_owned());
        let rows = board.cells().chunk_by(|&cell| board.spot(cell).row);
        self.set_lines(
            "cage_map",
            rows.into_iter().map(|(_, row)| row.map(|cell| &labels[cell.index()]).join(" ")),
        );
        match self.keys.get_mut("totals") {
            Some(totals) if totals.is_array() => remove(totals, index)?,
            Some(totals) => {
                let kept = words(totals.as_str()?).enumerate().filter(|&(place, _)| place != index);
                let kept = kept.map(|(_, total)| total).join(" ");
                set(totals, kept.into());
            }
            None => {}
        }
        Some(())
    }
}

/// Takes what follows a list's last value.
fn suffix_of_last(list: &mut Array) -> String {
    let Some(last) = list.iter_mut().last() else { return String::new() };
    let suffix = last.decor().suffix().and_then(|raw| raw.as_str()).unwrap_or_default().to_owned();
    last.decor_mut().set_suffix("");
    suffix
}

/// Removes an entry from a list. Comments before it stay, since they may be about others.
fn remove(list: &mut Item, index: usize) -> Option<()> {
    let prefix =
        |decor: &toml_edit::Decor| decor.prefix().and_then(|raw| raw.as_str()).unwrap_or_default().to_owned();
    if let Some(tables) = list.as_array_of_tables_mut() {
        let before = prefix(tables.get(index)?.decor());
        tables.remove(index);
        if let Some(next) = tables.get_mut(index).filter(|_| before.contains('#')) {
            let joined = before + prefix(next.decor()).trim_start();
            next.decor_mut().set_prefix(joined);
        }
        return Some(());
    }
    let list = list.as_array_mut().filter(|list| index < list.len())?;
    let before = prefix(list.remove(index).decor());
    let joined = |after: &str| match (before.contains('#'), after.contains('#')) {
        (true, true) => format!("{before}{}", after.trim_start()),
        (true, false) => format!("{}\n{}", before.trim_end(), after.trim_start_matches(['\r', '\n'])),
        (false, false) if before.contains('\n') && !after.contains('\n') => before.clone(),
        (false, _) => after.to_owned(),
    };
    if let Some(next) = list.get_mut(index) {
        let joined = joined(&prefix(next.decor()));
        next.decor_mut().set_prefix(joined);
    } else {
        list.set_trailing(joined(list.trailing().as_str().unwrap_or_default()));
    }
    Some(())
}

/// The key and the value for a total such as `12`, `30*` or `T + 1`.
fn cage_clue(typed: &str) -> Option<(&'static str, Value)> {
    let typed = Some(typed.trim()).filter(|typed| !["", "?"].contains(typed))?;
    let operators = [("+", "sum"), ("*x×", "product"), ("-−", "difference"), ("/÷", "quotient")];
    let by_operator = operators.into_iter().find_map(|(signs, key)| {
        Some((key, typed.strip_suffix(|sign| signs.contains(sign))?.trim().parse::<i64>().ok()?.into()))
    });
    by_operator.or_else(|| Some(("sum", typed.parse::<i64>().map_or(typed.into(), Value::from))))
}

/// A number, a list of them, or else a formula.
fn argument(typed: &str) -> Value {
    match words(typed).map(str::parse::<i64>).collect::<Result<Vec<_>, _>>().as_deref() {
        Ok(&[number]) => number.into(),
        Ok(numbers) => numbers.iter().copied().collect(),
        Err(_) => typed.trim().into(),
    }
}

#[cfg(test)]
mod tests {
    use coverset_engine::Interrupt;
    use serde_json::json;

    use crate::{Entries, Loader, Origin, Puzzle};

    fn load(text: &str) -> Puzzle {
        Loader::new()
            .load_only(Entries::new(text.as_bytes(), Origin::named("test")), Interrupt::NEVER)
            .unwrap()
    }

    fn drawn(text: &str, stroke: serde_json::Value) -> String {
        let after = load(text).redrawn(text, &serde_json::from_value(stroke).unwrap()).unwrap();
        load(&after);
        after
    }

    const COMMENTED: &str = "# Mine\nsize = 4\nextends = 'thermometer' # rising\nclues = [\n    # the first\n    \
                             { kind = 'thermometer', cells = 'r1c12' }, # short\n]\n";

    #[test]
    fn every_stroke_keeps_the_comments() {
        let strokes = [
            json!({"tool": "givens", "cells": [5], "digit": 2}),
            json!({"tool": "clue", "kind": "thermometer", "cells": [8, 9, 10], "arguments": []}),
            json!({"tool": "cage", "cells": [15, 14], "total": "12*"}),
            json!({"tool": "sign", "cells": [3, 7]}),
            json!({"tool": "extend", "variant": "quadruple"}),
            json!({"tool": "clue", "kind": "quadruple", "cells": [0, 1, 4, 5], "arguments": [["digit", "1, 2"]]}),
            json!({"tool": "regions", "labels": [0, 0, 0, 1, 0, 1, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]}),
            json!({"tool": "erase", "piece": 2}),
        ];
        let text = strokes.into_iter().fold(COMMENTED.to_owned(), |text, stroke| drawn(&text, stroke));
        for kept in
            ["# Mine", "# rising", "# the first", "# short", "product = 12", "digit = [1, 2]", ". 3 . ."]
        {
            assert!(text.contains(kept), "{kept} in {text}");
        }
        let titles: Vec<_> = load(&text).pieces().into_iter().map(|piece| piece.title).collect();
        assert_eq!(
            titles[1..],
            ["a < b on r1c4 r2c4", "thermometer at r3c1 r3c2 r3c3", "quadruple at r1c1 r1c2 r2c1 r2c2"]
        );
    }

    #[test]
    fn a_cage_of_a_map_is_replaced_and_the_others_keep_their_totals() {
        let text = "size = 4\ncage_map = 'aabb aabb ccdd cc..'\ntotals = '10 10 10 3'\n";
        let after = load(&drawn(text, json!({"tool": "cage", "cells": [2, 3, 6, 7], "total": "24*"})));
        let totals: Vec<_> = after.setup.layout.cages().iter().map(|cage| cage.clue.unwrap().total).collect();
        assert_eq!(totals, [10, 10, 3, 24]);
    }

    #[test]
    fn a_stroke_off_the_grid_is_refused() {
        let stroke = serde_json::from_value(json!({"tool": "givens", "cells": [16], "digit": 0})).unwrap();
        assert!(load(COMMENTED).redrawn(COMMENTED, &stroke).unwrap_err().message.contains("not on the grid"));
    }
}
