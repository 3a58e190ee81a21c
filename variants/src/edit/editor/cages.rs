//! Drawing, redrawing and erasing cages, whether they are listed or stand in a map.

use coverset_engine::Cell;
use itertools::Itertools;
use toml_edit::{Item, Value};

use super::lists::{append, remove, update};
use super::{Editor, refusal};
use crate::document::Total;
use crate::edit::comments::set;
use crate::import::entries::label_for;
use crate::words::words;
use crate::{Diagnostic, Loader};

impl Editor<'_> {
    /// How many cages the map has. They come before those that are listed.
    fn mapped(&self) -> usize {
        self.puzzle.setup.layout.cages().len().saturating_sub(self.rules.drawn_cages().count())
    }

    /// A cage that is there already only gets the new total.
    pub(super) fn draw_cage(&mut self, cells: &[Cell], total: &str) -> Result<(), Diagnostic> {
        let cells = cells.iter().copied().sorted_unstable().dedup().collect_vec();
        match self.puzzle.setup.layout.cages().iter().position(|cage| cage.cells == cells) {
            Some(index) => self.change_cage(index, None, Some(total)),
            None => {
                self.append_cage(&cells, total);
                Ok(())
            }
        }
    }

    fn append_cage(&mut self, cells: &[Cell], total: &str) {
        let entry = [("cells", self.names(cells))].into_iter().chain(cage_clue(total)).collect();
        append(&mut self.keys, "cages", entry);
    }

    /// A cage keeps its name, its place and its other keys. One of the map leaves that to get other cells.
    pub(super) fn change_cage(
        &mut self,
        index: usize,
        cells: Option<&[Cell]>,
        total: Option<&str>,
    ) -> Result<(), Diagnostic> {
        let cells = cells.map(|cells| cells.iter().copied().sorted_unstable().dedup().collect_vec());
        let changed = match (index.checked_sub(self.mapped()), cells) {
            (Some(drawn), cells) => {
                let new = cells
                    .map(|cells| ("cells", self.names(&cells)))
                    .into_iter()
                    .chain(total.and_then(cage_clue));
                let (listed, replaced) =
                    (self.rules.drawn_cages().nth(drawn), if total.is_some() { Total::keys() } else { &[] });
                self.keys
                    .get_mut("cages")
                    .and_then(|cages| update(cages.get_mut(listed?)?, replaced, new.collect()))
            }
            (None, Some(cells)) => {
                let old = self.puzzle.setup.layout.cages()[index].corner().unwrap_or_default();
                self.erase_cage(index)?;
                self.append_cage(&cells, total.unwrap_or(&old));
                Some(())
            }
            (None, None) => total.map_or(Some(()), |total| {
                let word = Some(total.replace(' ', "")).filter(|word| !word.is_empty());
                self.change_total(index, Some(word.as_deref().unwrap_or("?")))
            }),
        };
        changed.ok_or_else(|| refusal("change this cage in the text instead"))
    }

    pub(super) fn erase_cage(&mut self, index: usize) -> Result<(), Diagnostic> {
        let erased = match index.checked_sub(self.mapped()).map(|drawn| self.rules.drawn_cages().nth(drawn)) {
            Some(listed) => self.keys.get_mut("cages").and_then(|list| remove(list, listed?)),
            None => self.erase_mapped(index),
        };
        erased.ok_or_else(|| refusal("take this cage out of the text instead"))?;
        self.rename_in_sums(index)
    }

    /// Blanks a cage's labels in the map, and drops its total.
    fn erase_mapped(&mut self, index: usize) -> Option<()> {
        let board = self.board();
        let mut labels = vec!['.'; board.cell_count()];
        let mapped = self.puzzle.setup.layout.cages()[..self.mapped()].iter().enumerate();
        for (place, cage) in mapped.filter(|&(place, _)| place != index) {
            cage.cells.iter().for_each(|cell| labels[cell.index()] = label_for(place));
        }
        let rows = board.cells().chunk_by(|&cell| board.spot(cell).row);
        self.set_lines(
            "cage_map",
            rows.into_iter().map(|(_, row)| row.map(|cell| labels[cell.index()]).join(" ")),
        );
        self.change_total(index, None)
    }

    /// Replaces or drops one word of `totals`.
    fn change_total(&mut self, index: usize, word: Option<&str>) -> Option<()> {
        let totals = self.keys.get_mut("totals")?;
        match (totals.as_str(), word) {
            (Some(text), _) => {
                let kept = words(text)
                    .enumerate()
                    .filter_map(|(place, old)| if place == index { word } else { Some(old) });
                let text = { kept }.join(" ");
                set(totals, text.into());
            }
            (None, Some(word)) => {
                set(totals.get_mut(index)?, word.parse::<i64>().map_or(word.into(), Value::from))
            }
            (None, None) => remove(totals, index)?,
        }
        Some(())
    }

    /// Cages are named by their places, so the sums must follow those that move up when one is `erased`.
    fn rename_in_sums(&mut self, erased: usize) -> Result<(), Diagnostic> {
        let mut without = self.keys.clone();
        if without.remove("sums").is_none() {
            return Ok(());
        }
        let (before, after) =
            (self.puzzle.setup.layout.cages(), Loader::new().load_text(&without.to_string())?.setup.layout);
        for (index, sum) in self.rules.sums.iter().enumerate() {
            let mut rule = String::new();
            for (_, word) in &sum.rule.chars().chunk_by(|sign| sign.is_alphanumeric() || *sign == '_') {
                let word = String::from_iter(word);
                rule += match before.iter().position(|cage| cage.name.eq_ignore_ascii_case(&word)) {
                    Some(place) if place == erased => {
                        return Err(refusal(format!(
                            "the sum `{}` needs this cage, so take that out first",
                            sum.rule
                        )));
                    }
                    Some(place) if place > erased => &after.cages()[place - 1].name,
                    _ => &word,
                };
            }
            if let Some(written) = sum_rule(&mut self.keys["sums"], index).filter(|_| rule != sum.rule) {
                set(written, rule.into());
            }
        }
        Ok(())
    }
}

/// The text of one entry of `sums`, in any of the forms that the key takes.
fn sum_rule(sums: &mut Item, index: usize) -> Option<&mut Item> {
    let sum = if sums.is_array() || sums.is_array_of_tables() { sums.get_mut(index)? } else { sums };
    if sum.is_table_like() { sum.get_mut("rule") } else { Some(sum) }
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
