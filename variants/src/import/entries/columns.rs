//! What the header of a table says of its columns.

use super::puzzle_field::SHORTEST;

const SOLUTIONS: [&str; 3] = ["solution", "solved", "answer"];
const PUZZLES: [&str; 8] = ["puzzle", "quiz", "sudoku", "grid", "givens", "board", "question", "problem"];
/// The words for a column without which a puzzle may not be whole.
#[rustfmt::skip]
const RULES: [&str; 16] = [
    "rule", "ruleset", "constraint", "variant", "visual", "cage", "killer", "sum", "total", "region", "thermo",
    "thermometer", "arrow", "dot", "inequality", "diagonal",
];

#[derive(Clone, PartialEq)]
pub(super) enum Column {
    Solutions,
    /// With its name.
    Rules(String),
    Puzzles,
    Other,
}

#[derive(Clone)]
pub(super) struct Table {
    pub separator: u8,
    pub columns: Vec<Column>,
}

impl Column {
    pub fn named(name: &str) -> Self {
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

impl Table {
    /// Whether a line has a field for each column.
    pub fn fits(&self, line: &str) -> bool {
        line.split(char::from(self.separator)).count() >= self.columns.len()
    }

    /// Whether a line is the start of a row that goes on inside quotes.
    pub fn is_cut(&self, line: &str) -> bool {
        line.contains(char::from(self.separator)) && line.matches('"').count() % 2 == 1
    }

    /// Whether a line below the header gives the columns' units, as `,-,kg` does.
    pub fn is_units(&self, line: &str) -> bool {
        let is_unit =
            |field: &str| field.len() < SHORTEST && !field.contains(|sign: char| sign.is_ascii_digit());
        let fields = || line.split(char::from(self.separator));
        fields().count() == self.columns.len() && fields().all(is_unit)
    }

    /// Why a row with the wrong number of fields cannot be read, if it may have rules that would be missed.
    pub fn misfit(&self, line: &str) -> Option<String> {
        (self.names_rules() && line.contains(char::from(self.separator))).then(|| {
            format!(
                "this row does not have the header's {} fields, so its rules cannot be told: put each field that \
                 holds a separator in quotes",
                self.columns.len()
            )
        })
    }

    /// Whether its rows may hold more than givens.
    pub fn has_rules(&self) -> bool {
        !self.columns.contains(&Column::Puzzles) || self.names_rules()
    }

    /// Whether a column is named for rules.
    pub fn names_rules(&self) -> bool {
        self.columns.iter().any(|one| matches!(one, Column::Rules(_)))
    }
}
