//! Reading a table with a puzzle in each row: its header, and then its rows.

use itertools::Itertools;

use super::columns::{Column, Table};
use super::fields::separator_of;
use super::lines::Line;
use super::maps::{Map, totals_in};
use super::puzzle_field::{holds_puzzle, is_cells};
use super::splitter::Splitter;
use crate::import::formats::Draft;
use crate::import::formats::solution::Solution;
use crate::limits::MAX_LINE_BYTES;

/// The header of a table, if it has a column for puzzles or for their solutions.
pub(super) fn header(splitter: &mut Splitter) -> Option<Table> {
    let line = splitter.current().to_lowercase();
    let separator = separator_of(&line, 1)?;
    let names = splitter.fields.split(&line, separator)?;
    let columns = names.iter().map(|name| Column::named(name)).collect_vec();
    let is_terse = names.iter().all(|name| name.split(' ').count() <= 2);
    let has_grids = columns.contains(&Column::Puzzles) || is_terse && columns.contains(&Column::Solutions);
    let is_named = names.iter().filter(|name| !name.is_empty()).count() > 1 && !holds_puzzle(&line);
    (is_named && has_grids).then_some(Table { separator, columns })
}

impl Table {
    /// The fields of a row apart from its solution, and a draft with that solution and the rules that are not
    /// read. A field in quotes may take in further lines.
    pub fn record(&self, splitter: &mut Splitter, line: &mut Line) -> Option<(Vec<String>, Draft)> {
        let (mut text, mut taken) = (line.text.clone(), 0);
        let mut fields = loop {
            if let Some(fields) = splitter.fields.split(&text, self.separator) {
                break fields;
            }
            text.extend([
                "\n",
                splitter.lines.text(taken).filter(|_| text.len() < MAX_LINE_BYTES && taken < 64)?,
            ]);
            taken += 1;
        };
        // Programs differ in whether they write the empty fields at the end of a row.
        if self.names_rules()
            && fields.len() > 1
            && fields.iter().skip(self.columns.len()).all(String::is_empty)
        {
            fields.resize(self.columns.len(), String::new());
        }
        if fields.len() != self.columns.len() {
            return None;
        }
        (0..taken).for_each(|_| _ = splitter.take());
        let joined = |field: &str| field.split_whitespace().collect::<String>();
        let has_map = self.has_rules() && fields.iter().any(|field| Map::of_line(&joined(field)).is_some());
        let (mut kept, mut draft) = (Vec::new(), Draft::default());
        for (field, column) in fields.into_iter().zip(&self.columns) {
            let is_totals = has_map
                && totals_in(&field).is_some()
                && !is_cells(&field)
                && field.split([' ', ',']).any(|word| word.len() == 2);
            let is_grid = !is_totals
                && (is_cells(&joined(&field)) || has_map && Map::of_line(&joined(&field)).is_some());
            match column {
                Column::Solutions if self.has_rules() && is_grid => {
                    draft.solution = Solution::of_text(&field)
                }
                Column::Rules(name) if !is_totals && !is_grid => {
                    draft.note_unread(&format!("the column `{name}`"), &field)
                }
                _ => {}
            }
            match column {
                Column::Solutions => splitter.set_aside(&field),
                _ => kept.push(if is_grid { joined(&field) } else { field }),
            }
        }
        line.text = kept.join(&char::from(self.separator).to_string());
        Some((kept, draft))
    }
}
