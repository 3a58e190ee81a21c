//! What the header of a table says of its columns.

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

    /// Whether its rows may hold more than givens.
    pub fn has_rules(&self) -> bool {
        !self.columns.contains(&Column::Puzzles)
            || self.columns.iter().any(|one| matches!(one, Column::Rules(_)))
    }
}
