//! A table with a puzzle in each row: what its header says of the columns.

use itertools::Itertools;

use super::cutter::Cutter;
use super::fields::separator_of;
use super::line::{holds_puzzle, is_cells};
use super::lines::Line;
use super::maps::{Map, totals_in};
use crate::formats::Draft;
use crate::formats::solution::Solution;
use crate::limits::MAX_LINE_BYTES;

const SOLUTIONS: [&str; 3] = ["solution", "solved", "answer"];
const PUZZLES: [&str; 8] = ["puzzle", "quiz", "sudoku", "grid", "givens", "board", "question", "problem"];
/// The words for a column without which a puzzle may not be whole.
#[rustfmt::skip]
const RULES: [&str; 16] = [
    "rule", "ruleset", "constraint", "variant", "visual", "cage", "killer", "sum", "total", "region", "thermo",
    "thermometer", "arrow", "dot", "inequality", "diagonal",
];

#[derive(Clone, PartialEq)]
enum Column {
    Solutions,
    /// With its name.
    Rules(String),
    Puzzles,
    Other,
}

#[derive(Clone)]
pub(super) struct Table {
    separator: u8,
    columns: Vec<Column>,
}

impl Column {
    fn named(name: &str) -> Self {
        let mut words = name.split(|gap: char| !gap.is_alphabetic()).map(|word| word.trim_end_matches('s'));
        if SOLUTIONS.iter().any(|word| name.contains(word)) {
            Self::Solutions
        } else if words.any(|word| RULES.contains(&word)) {
            Self::Rules(name.to_owned())
        } else if PUZZLES.iter().any(|word| name.contains(word)) {
            Self::Puzzles
        } else {
            Self::Other
        }
    }
}

/// The header of a table, if it has a column for puzzles or for their solutions.
pub(super) fn header(cutter: &mut Cutter) -> Option<Table> {
    let line = cutter.current().to_lowercase();
    let separator = separator_of(&line, 1)?;
    let names = cutter.splitter.split(&line, separator)?;
    let columns = names.iter().map(|name| Column::named(name)).collect_vec();
    let is_terse = names.iter().all(|name| name.split(' ').count() <= 2);
    let has_grids = columns.contains(&Column::Puzzles) || is_terse && columns.contains(&Column::Solutions);
    let is_named = names.iter().filter(|name| !name.is_empty()).count() > 1 && !holds_puzzle(&line);
    (is_named && has_grids).then_some(Table { separator, columns })
}

impl Table {
    /// Whether a line has a field for each column.
    pub fn fits(&self, line: &str) -> bool {
        line.split(char::from(self.separator)).count() >= self.columns.len()
    }

    /// Whether its rows may hold more than givens.
    pub fn has_rules(&self) -> bool {
        !self.columns.contains(&Column::Puzzles)
            || self.columns.iter().any(|one| matches!(one, Column::Rules(_)))
    }

    /// The fields of a row apart from its solution, and a draft with that solution and the rules that are not
    /// read. A field in quotes may take in further lines.
    pub fn record(&self, cutter: &mut Cutter, line: &mut Line) -> Option<(Vec<String>, Draft)> {
        let (mut text, mut taken) = (line.text.clone(), 0);
        let fields = loop {
            if let Some(fields) = cutter.splitter.split(&text, self.separator) {
                break fields;
            }
            text.extend([
                "\n",
                cutter.lines.text(taken).filter(|_| text.len() < MAX_LINE_BYTES && taken < 64)?,
            ]);
            taken += 1;
        };
        if fields.len() != self.columns.len() {
            return None;
        }
        (0..taken).for_each(|_| _ = cutter.take());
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
                Column::Solutions => cutter.set_aside(&field),
                _ => kept.push(if is_grid { joined(&field) } else { field }),
            }
        }
        line.text = kept.join(&char::from(self.separator).to_string());
        Some((kept, draft))
    }
}
