//! A setter's edits. Each changes the puzzle's TOML in place, so that comments and layout stay.

mod cages;
mod lists;
mod parents;

use std::fmt::Display;

use coverset_engine::{Board, Cell, Digit, Setup};
use itertools::Itertools;
use lists::{append, remove, update};
use serde::Deserialize;
use toml_edit::{Array, DocumentMut, Value};

use super::comments::{keeping_comments, set};
use super::pieces::{Entry, Piece, Shape};
use crate::compile::region_map;
use crate::document::{Body, Placement, Rules};
use crate::fault::At;
use crate::text::{cell_list, write_marks};
use crate::words::words;
use crate::{Diagnostic, Puzzle, is_foreign};

/// One change that a setter draws. Cells and digits are given by their places, from 0.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "tool", rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Edit {
    /// Gives these cells a digit, or none.
    Givens { cells: Vec<usize>, digit: Option<usize> },
    /// Replaces the regions. Each cell has a number for its own.
    Regions { labels: Vec<usize> },
    /// Brings back the usual boxes.
    Boxes,
    /// Adds a cage, or changes the total of the one on these cells. A total is written as in `totals`.
    Cage { cells: Vec<usize>, total: String },
    /// Adds a sign between each cell and the next, which is larger.
    Sign { cells: Vec<usize> },
    /// Adds a clue, or changes the one of its kind there. Its parameters' values are as they were typed.
    Clue { kind: String, cells: Vec<usize>, toward: Option<String>, arguments: Vec<(String, String)> },
    /// Adds clues as they are written under `clues`.
    Written { clues: Vec<serde_json::Map<String, serde_json::Value>> },
    /// Removes the one of [`Puzzle::pieces`] at this place.
    Erase { piece: usize },
    /// Gives that piece other cells, or other values. What is not named stays.
    Change { piece: usize, cells: Option<Vec<usize>>, values: Vec<(String, String)> },
    /// Says which cells are lit at the start. Without a list, the fog goes.
    Fog { lit: Option<Vec<usize>> },
    /// Puts a wall for a path between two cells, or takes it away.
    Wall { path: String, cells: Vec<usize> },
    /// Moves the first or the last cell of a path.
    End { path: String, cell: usize, last: bool },
    /// Adds a variant to `extends`.
    Extend { variant: String },
    /// Removes one, with the clues that need it.
    Retract { variant: String },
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
        own.unwrap_or_else(|| {
            keeping_comments(if is_foreign(text) { "" } else { text }, self.toml_of(&self.setup))
        })
    }

    /// The variants that its own document extends.
    pub fn parents(&self) -> Vec<String> {
        self.own.iter().flat_map(|own| own.extends.iter().flatten()).cloned().collect()
    }

    /// The names of its paths, each with whether it is a loop.
    pub fn path_names(&self) -> Vec<(String, bool)> {
        self.in_stack(|stack| {
            let all =
                stack.all("paths", |document| &document.rules.paths).map(|(_, path)| path).collect_vec();
            let is_loop =
                |name: &String| all.iter().any(|path| path.name == *name && path.entry.is_loop == Some(true));
            all.iter().map(|path| &path.name).unique().map(|name| (name.clone(), is_loop(name))).collect()
        })
    }

    /// The TOML that this puzzle was loaded from, after an edit. It may not load.
    pub fn after_edit(&self, text: &str, edit: &Edit) -> Result<String, Diagnostic> {
        let rules = &self.own.as_deref().ok_or_else(|| refusal("the puzzle is no document"))?.rules;
        let mut editor = Editor { puzzle: self, rules, keys: text.parse().map_err(refusal)? };
        editor.apply(edit)?;
        Ok(keeping_comments(text, editor.keys.to_string()))
    }
}

struct Editor<'a> {
    puzzle: &'a Puzzle,
    /// The keys of its own document, as they were before the edit.
    rules: &'a Rules,
    keys: DocumentMut,
}

impl<'a> Editor<'a> {
    fn board(&self) -> &'a Board {
        self.puzzle.setup.layout.board()
    }

    fn cells(&self, places: &[usize]) -> Result<Vec<Cell>, Diagnostic> {
        let fits = !places.is_empty() && places.iter().all(|&place| place < self.board().cell_count());
        fits.then(|| places.iter().map(|&place| Cell::new(place)).collect())
            .ok_or_else(|| refusal("it is not on the grid"))
    }

    fn names(&self, cells: &[Cell]) -> Value {
        cells.iter().map(|&cell| self.board().spot(cell)).join(" ").into()
    }

    fn apply(&mut self, edit: &Edit) -> Result<(), Diagnostic> {
        match edit {
            Edit::Givens { cells, digit } => self.give(&self.cells(cells)?, *digit)?,
            Edit::Regions { labels } if labels.len() == self.board().cell_count() => {
                let map = region_map(self.board(), labels);
                self.set_lines("regions", map.lines().map(|row| row.chars().join(" ")));
            }
            Edit::Regions { .. } => return Err(refusal("each cell needs a region")),
            Edit::Cage { cells, total } => self.draw_cage(&self.cells(cells)?, total)?,
            Edit::Sign { cells } => {
                let signs =
                    cells.windows(2).map(|pair| Shape { style: "sign".to_owned(), cells: pair.to_vec() });
                let pairs: Array = self.cells(cells)?.windows(2).map(|pair| self.names(pair)).collect();
                if pairs.is_empty() {
                    return Err(refusal("a sign needs two cells"));
                }
                self.uncover(&signs.collect_vec())?;
                let entry = [("rule", Value::from("a < b")), ("cells", pairs.into())];
                append(&mut self.keys, "pairs", entry.into_iter().collect());
            }
            Edit::Clue { kind, cells, toward, arguments } => {
                self.draw_clue(kind, &self.cells(cells)?, toward, arguments)?
            }
            Edit::Written { clues } => {
                for clue in clues {
                    let entry = clue
                        .iter()
                        .map(|(key, value)| Ok((key, value.to_string().parse::<Value>().map_err(refusal)?)));
                    append(&mut self.keys, "clues", entry.collect::<Result<_, Diagnostic>>()?);
                }
            }
            Edit::Erase { piece } => self.erase(&self.piece(*piece)?)?,
            Edit::Change { piece, cells, values } => {
                let cells = cells.as_deref().map(|cells| self.cells(cells)).transpose()?;
                self.change(&self.piece(*piece)?, cells.as_deref(), values)?;
            }
            Edit::Boxes => self.restore_boxes(),
            Edit::Fog { lit: None } => _ = self.keys.remove("fog"),
            Edit::Fog { lit: Some(lit) } => {
                let lit = if lit.is_empty() { Vec::new() } else { self.cells(lit)? };
                let names = self.names(&lit.into_iter().sorted_unstable().collect_vec());
                set(&mut self.keys["fog"]["lit"], names);
            }
            Edit::Wall { path, cells } => self.toggle_wall(path, &self.cells(cells)?),
            Edit::End { path, cell, last } => self.set_end(path, self.cells(&[*cell])?[0], *last),
            Edit::Extend { variant } => self.extend(variant),
            Edit::Retract { variant } => self.retract(variant)?,
        }
        Ok(())
    }

    fn piece(&self, place: usize) -> Result<Piece, Diagnostic> {
        self.puzzle.pieces().into_iter().nth(place).ok_or_else(|| refusal("there is no such clue"))
    }

    fn change(
        &mut self,
        piece: &Piece,
        cells: Option<&[Cell]>,
        values: &[(String, String)],
    ) -> Result<(), Diagnostic> {
        let names = cells.map(|cells| self.names(cells));
        let changed = match piece.entry {
            _ if cells.is_some() && !piece.movable => None,
            Entry::Cage(index) => {
                return self.change_cage(index, cells, values.first().map(|total| &*total.1));
            }
            Entry::Pair(entry, index) => self.keys.get_mut("pairs").and_then(|pairs| {
                let all = pairs.get_mut(entry)?.get_mut("cells")?;
                set(if all.is_array() { all.get_mut(index)? } else { all }, names?);
                Some(())
            }),
            Entry::Clue(index) => {
                let replaced =
                    values.iter().map(|(name, _)| &**name).chain(cells.map(|_| "toward")).collect_vec();
                let new = names.map(|names| ("cells", names)).into_iter().chain(typed_in(values)).collect();
                self.keys.get_mut("clues").and_then(|clues| update(clues.get_mut(index)?, &replaced, new))
            }
        };
        changed.ok_or_else(|| refusal(format!("change the {} in the text instead", piece.title)))
    }

    fn set_end(&mut self, path: &str, cell: Cell, is_last: bool) {
        let name = self.names(&[cell]);
        set(&mut self.keys["paths"][path][if is_last { "to" } else { "from" }], name);
    }

    fn toggle_wall(&mut self, path: &str, cells: &[Cell]) {
        let is_it = |wall: &&String| {
            cell_list(self.board(), wall, At::default())
                .is_ok_and(|own| own.iter().sorted().eq(cells.iter().sorted()))
        };
        let old = self.rules.paths.iter().filter(|own| own.name == path).flat_map(|own| &own.entry.walls);
        let (same, others): (Vec<_>, Vec<_>) = old.partition(is_it);
        let walls =
            others.into_iter().map(Value::from).chain(same.is_empty().then(|| self.names(cells))).collect();
        set(&mut self.keys["paths"][path]["walls"], walls);
    }

    /// A clue of its kind on the same cells only gets the new values, and keeps its other keys.
    fn draw_clue(
        &mut self,
        kind: &str,
        cells: &[Cell],
        toward: &Option<String>,
        arguments: &[(String, String)],
    ) -> Result<(), Diagnostic> {
        let names = self.names(cells);
        let placement = Placement {
            kind: kind.to_owned(),
            cells: names.as_str().unwrap_or_default().to_owned(),
            toward: toward.clone(),
            layer: None,
            arguments: Default::default(),
        };
        let shape = self.puzzle.shape(&placement);
        let values = typed_in(arguments).collect_vec();
        let old = self.rules.clues.iter().enumerate().find_map(|(index, clue)| match &clue.body {
            Body::Placed(old)
                if old.kind == kind && old.layer.is_none() && self.puzzle.shape(old).cells == shape.cells =>
            {
                Some((index, old))
            }
            _ => None,
        });
        if let Some((index, old)) = old {
            let replaced = old.arguments.keys().map(String::as_str).collect_vec();
            let entry = self.keys.get_mut("clues").and_then(|clues| clues.get_mut(index));
            return entry
                .and_then(|entry| update(entry, &replaced, values))
                .ok_or_else(|| refusal("change this clue in the text instead"));
        }
        self.uncover(&[shape])?;
        let toward = toward.iter().map(|toward| ("toward", Value::from(toward)));
        let entry = [("kind", Value::from(kind)), ("cells", names)].into_iter().chain(toward).chain(values);
        append(&mut self.keys, "clues", entry.collect());
        Ok(())
    }

    /// Erases the marks that new `shapes` would hide, so that the picture shows all that is counted.
    fn uncover(&mut self, shapes: &[Shape]) -> Result<(), Diagnostic> {
        // From the last, so that those still to come keep their places.
        for piece in self.puzzle.pieces().iter().rev() {
            let [old] = &piece.shapes[..] else { continue };
            let is_hidden = |part: &Shape| {
                shapes
                    .iter()
                    .any(|new| new.hides(part) || new.cells.iter().any(|&cell| new.on(cell).hides(part)))
            };
            let left = old
                .cells
                .iter()
                .filter(|&&cell| !is_hidden(&old.on(cell)))
                .map(|&cell| Cell::new(cell))
                .collect_vec();
            match piece.entry {
                _ if is_hidden(old) || left.is_empty() && !old.cells.is_empty() => self.erase(piece)?,
                Entry::Clue(index) if left.len() < old.cells.len() => {
                    let names = self.names(&left);
                    let entry = self.keys.get_mut("clues").and_then(|clues| clues.get_mut(index));
                    entry.and_then(|entry| update(entry, &["toward"], vec![("cells", names)]));
                }
                _ => {}
            }
        }
        Ok(())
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

    fn erase(&mut self, piece: &Piece) -> Result<(), Diagnostic> {
        let erased = match piece.entry {
            Entry::Cage(index) => return self.erase_cage(index),
            Entry::Clue(index) => self.keys.get_mut("clues").and_then(|list| remove(list, index)),
            Entry::Pair(entry, index) => self.keys.get_mut("pairs").and_then(|pairs| {
                let cells = pairs.get_mut(entry)?.get_mut("cells")?;
                let has_others = cells.as_array().is_some_and(|cells| cells.len() > 1);
                if has_others { remove(cells, index) } else { remove(pairs, entry) }
            }),
        };
        erased.ok_or_else(|| refusal(format!("take the {} out of the text instead", piece.title)))
    }
}

/// The fields that are not blank. Each is a number, a list of them in which `?` may stand, or else a formula.
fn typed_in(fields: &[(String, String)]) -> impl Iterator<Item = (&str, Value)> {
    let entry =
        |word: &str| word.parse::<i64>().ok().map(Value::from).or(word.starts_with('?').then(|| word.into()));
    fields.iter().filter(|(_, typed)| !typed.trim().is_empty()).map(move |(name, typed)| {
        let value = match words(typed).map(entry).collect::<Option<Vec<_>>>() {
            Some(all) if all.len() == 1 && all[0].is_integer() => all[0].clone(),
            Some(all) => all.into_iter().collect(),
            None => typed.trim().into(),
        };
        (name.as_str(), value)
    })
}
