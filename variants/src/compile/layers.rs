//! The rules that a layer or an unknown declares for itself, and connections.

use std::sync::Arc;

use coverset_engine::model::{
    Clue, Condition, Connection, House, Layer, PairTable, Relation, Unknown, Words,
};
use coverset_engine::{Candidate, Cell, DigitSet};
use itertools::Itertools;

use super::builder::Unnamed;
use super::clues::Built;
use super::variables::{cipher, layers, marks, unknowns};
use super::{Compiler, words};
use crate::document::{Values, folded};
use crate::fault::{At, Result, excerpt, suggestion};

/// In `one_per`, the cells that hold one digit.
pub(crate) const DIGIT: &str = "digit";

impl Compiler<'_> {
    pub(super) fn add_layer_rules(&mut self) -> Result<()> {
        let board = self.builder.board().clone();
        for ((at, declared), layer) in layers(self.stack)?.into_iter().zip(board.layers()) {
            for (index, kind) in declared.entry.distinct.iter().enumerate() {
                let at = at.key("distinct").index(index);
                for house in self.houses_of_kind(kind, &[], at)? {
                    self.add_distinct(layer, &house, at)?;
                }
            }
            if declared.entry.labels == Some(true) {
                self.add_labels(layer, at.key("labels"))?;
            }
            if declared.entry.worth.is_none() && !declared.entry.applies.is_empty() {
                return Err(at.key("applies").fault("missing-key", "`applies` needs a `worth`"));
            }
            let marks = marks(&board, layer, &declared.entry);
            for (index, kind) in declared.entry.one_per.iter().enumerate() {
                self.add_one_per(layer, kind, marks, at.key("one_per").index(index))?;
            }
            for (index, values) in declared.entry.connected.iter().enumerate() {
                let cells = board.cells().map(|cell| layer.at(cell)).collect();
                self.add_connection(cells, values, at.key("connected").index(index))?;
            }
            for (index, values) in declared.entry.to_edge.iter().enumerate() {
                self.add_connection_to_edge(layer, values, at.key("to_edge").index(index))?;
            }
        }
        for ((at, _), wide) in
            unknowns(self.stack)?.into_iter().zip(board.unknowns()).filter(|one| one.1.is_wide())
        {
            self.add_range(wide, at)?;
        }
        if let Some((at, letters)) = cipher(self.stack).filter(|(_, letters)| letters.len() > 1) {
            let (name, cells) = (
                self.names.automatic("h"),
                letters.iter().filter_map(|letter| board.unplaced(letter)).collect(),
            );
            self.builder.house(&name, "cipher", cells).map_err(|error| at.refusal(error))?;
        }
        for (at, values) in self.stack.all("connected", |document| &document.rules.connected) {
            self.add_connection(board.cells().collect(), values, at)?;
        }
        Ok(())
    }

    /// Keeps the figures of a wide unknown to the numbers that it takes.
    fn add_range(&mut self, wide: &Unknown, at: At) -> Result<()> {
        let (board, builder, cells) =
            (self.builder.board(), self.constraint_builder(&wide.name, at), wide.cells());
        let step = |index: usize, so_far: &i64, digit| {
            let (figure, place) = wide.figures[index];
            let least = so_far + board.value_of(figure.with(digit)) * place;
            let next = wide.values.get(wide.values.partition_point(|&value| value < least));
            Ok(next.is_some_and(|&next| next < least + place).then_some(least))
        };
        let Some(constraint) = builder.simplest(&cells, builder.scan(&cells, 0, step, |_| Ok(true))?)? else {
            return Ok(());
        };
        let clue = everywhere("range", format!("range of {}", wide.name), words::range(wide), Vec::new());
        self.add_clue(Built::new(clue, [constraint], at))
    }

    /// The houses of drawn cells that have this kind. The `further` words would also have been understood.
    pub(super) fn houses_of_kind(&self, kind: &str, further: &[&str], at: At) -> Result<Vec<House>> {
        let is_drawn = |house: &&House| house.cells.iter().all(|&cell| self.builder.board().is_drawn(cell));
        let houses = self.builder.houses().filter(is_drawn);
        let found = houses.clone().filter(|house| house.kind == folded(kind)).cloned().collect_vec();
        if found.is_empty() {
            let known =
                houses.map(|house| house.kind.as_str()).unique().chain(further.iter().copied()).collect_vec();
            let message =
                format!("there is no house of the kind `{}`: {}", excerpt(kind), suggestion(kind, &known));
            return Err(at.fault("bad-value", message));
        }
        Ok(found)
    }

    fn add_distinct(&mut self, layer: &Layer, house: &House, at: At) -> Result<()> {
        let (board, cells) =
            (self.builder.board(), house.cells.iter().map(|&cell| layer.at(cell)).collect_vec());
        if cells.len() > layer.digits.len() {
            let message =
                format!("{} cells cannot all differ with {} values", cells.len(), layer.digits.len());
            return Err(at.fault("house-size", message));
        }
        if board.takes_only(cells[0], board.digits()) {
            let name = self.names.chosen("", &format!("{}.{}", house.name, layer.name), at)?;
            let added = self.builder.house(&name, &format!("{} {}", layer.name, house.kind), cells);
            return added.map(drop).map_err(|error| at.refusal(error));
        }
        let title = format!("{} layer of {} {}", layer.name, house.kind, house.name);
        let constraints = self.constraint_builder(&layer.name, at).all_differ(&cells)?;
        let words = words::distinct(board, layer, house);
        self.add_clue(Built::new(everywhere(&layer.name, title, words, cells), constraints, at))
    }

    /// Exactly one cell of each house of this `kind` has one of the `marks`.
    fn add_one_per(&mut self, layer: &Layer, kind: &str, marks: DigitSet, at: At) -> Result<()> {
        let board = self.builder.board().clone();
        let is_marked = |one: &Candidate| marks.contains(one.digit);
        if folded(kind) == DIGIT {
            let terms = board.cells().map(|cell| vec![layer.at(cell), cell]).collect_vec();
            for digit in board.digits().iter() {
                let counts =
                    |_, read: &[Candidate]| Ok(i64::from(is_marked(&read[0]) && read[1].digit == digit));
                let constraint =
                    self.constraint_builder(&layer.name, at).add_up(&terms, counts, Relation::Equal, 1)?;
                let title = format!("{} with the digit {}", layer.name, board.symbol(digit));
                let words = words::one_per_digit(&board, layer, marks, digit);
                let clue = everywhere(&layer.name, title, words, Vec::new());
                self.add_clue(Built::new(clue, constraint, at))?;
            }
            return Ok(());
        }
        let not_both = |a, b| !marks.contains(a) || !marks.contains(b);
        let table = Arc::new(PairTable::between(&layer.name, &board, [layer.at(Cell(0)); 2], not_both));
        for house in self.houses_of_kind(kind, &[DIGIT], at)? {
            let cells = house.cells.iter().map(|&cell| layer.at(cell)).collect_vec();
            let terms = cells.iter().map(|&cell| vec![cell]).collect_vec();
            let counts = |_, read: &[Candidate]| Ok(i64::from(is_marked(&read[0])));
            let count =
                self.constraint_builder(&layer.name, at).add_up(&terms, counts, Relation::Equal, 1)?;
            // The count says it all, and the pairs give links.
            let pairs = cells.iter().copied().array_combinations::<2>();
            let pairs = pairs
                .map(|pair| -> Unnamed { (pair.into(), Condition::Pair(Arc::clone(&table))) })
                .collect_vec();
            let title = format!("{} of {}", layer.name, house.name);
            let words = words::one_per_house(&board, layer, marks, &house);
            let clue = everywhere(&layer.name, title, words, cells);
            self.add_clue(Built::new(clue, count.into_iter().chain(pairs), at))?;
        }
        Ok(())
    }

    /// The digits of `variable` that an entry of `connected` or `to_edge` names, and those in words.
    fn members(&self, variable: Cell, text: &str, at: At) -> Result<(DigitSet, String)> {
        let (board, values) = (self.builder.board(), Values::parse(text, text, at)?);
        let (table, digits) = (board.values_of(variable), self.digits_among(&values, variable, at)?);
        let names = |digits: DigitSet| digits.iter().map(|digit| table.name(digit));
        if digits.is_empty() {
            let known = names(board.domain(variable)).join(", ");
            return Err(at.fault("bad-value", format!("`{}` is none of the values {known}", excerpt(text))));
        }
        Ok((digits, names(digits).join("/")))
    }

    fn add_connection(&mut self, cells: Vec<Cell>, text: &str, at: At) -> Result<()> {
        let (digits, name) = self.members(cells[0], text, at)?;
        let words = words::connection(self.builder.board(), cells[0], digits);
        let clue = everywhere("region", format!("{name} region"), words, Vec::new());
        self.add_clue(Built::new(clue, [self.connection(cells, digits)], at))
    }

    /// The members hang together if the cells on the edge all count as neighbours, and one lies there unless there are none.
    fn add_connection_to_edge(&mut self, layer: &Layer, text: &str, at: At) -> Result<()> {
        let board = self.builder.board();
        let cells = board.cells().map(|cell| layer.at(cell)).collect_vec();
        let (digits, name) = self.members(cells[0], text, at)?;
        let rim = board.cells().positions(|cell| board.adjacent(cell).count() < 4).collect_vec();
        let connection = Condition::Connected(Arc::new(Connection::new(board, &cells, digits).joining(&rim)));
        // The state is whether a member has been on the edge, once there is any.
        let step = |place, &state: &Option<bool>, digit| {
            Ok(Some(state.max(digits.contains(digit).then(|| rim.contains(&place)))))
        };
        let builder = self.constraint_builder(&layer.name, at);
        let reaches =
            builder.simplest(&cells, builder.scan(&cells, None, step, |&state| Ok(state != Some(false)))?)?;
        let words = words::connection_to_edge(board, cells[0], digits);
        let clue = everywhere("region", format!("{name} cells"), words, Vec::new());
        self.add_clue(Built::new(clue, [(cells, connection)].into_iter().chain(reaches), at))
    }

    /// The constraint that those of `cells` with one of `digits` hang together.
    pub(super) fn connection(&self, cells: Vec<Cell>, digits: DigitSet) -> Unnamed {
        let connection = Connection::new(self.builder.board(), &cells, digits);
        (cells, Condition::Connected(Arc::new(connection)))
    }
}

/// One of the clues that a rule of the whole grid comes to.
pub(super) fn everywhere(kind: &str, title: String, words: Words, cells: Vec<Cell>) -> Clue {
    let kind = kind.to_lowercase();
    Clue { label: kind.clone(), kind, title, words, cells, is_everywhere: true, ..Clue::default() }
}
