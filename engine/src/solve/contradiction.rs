//! Short reasons why a position has no solution, in cells and digits.

use itertools::Itertools;

use crate::model::Constraint;
use crate::{
    Candidate, Cell, ConstraintId, DigitSet, JoinText, Position, Setup, Text, fillings, notation, text,
};

/// Why there is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contradiction {
    /// In words, to be printed for the position at fault or any that follows from it.
    pub reason: Text,
    /// The cells at fault.
    pub cells: Vec<Cell>,
}

impl Contradiction {
    /// A contradiction that can be read straight off the position.
    pub fn visible_in(position: &Position) -> Option<Self> {
        clash(position).or_else(|| empty_cell(position)).or_else(|| homeless_digit(position)).or_else(|| {
            position.constraints().find_map(|(id, constraint)| unfillable(position, id, constraint))
        })
    }

    pub(super) fn without_reason() -> Self {
        let reason = text!("no grid satisfies all the clues, and the rules tried find no short reason");
        Self { reason, cells: Vec::new() }
    }

    /// Blames the solver's digits that are `wrong`, although the givens have a solution.
    pub(super) fn wrong_entries(setup: &Setup, wrong: &[Candidate], are_wrong_alone: bool) -> Self {
        let board = setup.layout.board();
        let entries = wrong.iter().map(|&entry| notation::placement(board, entry)).listed("and");
        let (noun, verb) = if wrong.len() == 1 { ("digit", "is") } else { ("digits", "are") };
        let fault = if are_wrong_alone { "wrong" } else { "at odds with the other entered digits" };
        let reason = text!("the entered {} {} {} {}", noun, entries, verb, fault);
        Self::of_solver(setup, reason, wrong, are_wrong_alone, "givens")
    }

    /// Blames the pencil marks, which leave out the `needed` candidates.
    pub(super) fn wrong_marks(setup: &Setup, needed: &[Candidate], are_wrong_alone: bool) -> Self {
        let board = setup.layout.board();
        let marks = needed.iter().map(|&mark| text!("{} in {}", board.name_of(mark), mark.cell));
        let marks = marks.listed("and");
        let reason = if are_wrong_alone {
            text!("the pencil marks wrongly leave out {}", marks)
        } else {
            text!("the pencil marks leave out too much, such as {}", marks)
        };
        Self::of_solver(setup, reason, needed, are_wrong_alone, "digits")
    }

    /// Where `blamed` is only one choice of culprits, a contradiction in plain sight says more.
    fn of_solver(setup: &Setup, reason: Text, blamed: &[Candidate], is_certain: bool, sound: &str) -> Self {
        let visible = if is_certain { None } else { Self::visible_in(&setup.position()) };
        let cells = blamed.iter().map(|candidate| candidate.cell);
        let (reason, cells) = match visible {
            Some(visible) => {
                (text!("{}: {}", reason, visible.reason), cells.chain(visible.cells).unique().collect())
            }
            None => (reason, cells.unique().collect()),
        };
        Self { reason: text!("{}; the {} themselves have a solution", reason, sound), cells }
    }
}

fn entries(position: &Position) -> impl Iterator<Item = Candidate> + Clone {
    position.board().variables().filter_map(|cell| Some(cell.with(position.digit(cell)?)))
}

/// Two filled cells that see each other hold the same digit.
fn clash(position: &Position) -> Option<Contradiction> {
    let (layout, board) = (position.layout(), position.board());
    let (entry, other) = entries(position).filter(|&entry| !position.has(entry)).find_map(|entry| {
        Some((entry, layout.peers(entry.cell).find(|&peer| position.digit(peer) == Some(entry.digit))?))
    })?;
    let cells = vec![entry.cell, other];
    let (digit, first, second) = (board.name_of(entry), Text::from(entry.cell), Text::from(other));
    let reason = match layout.houses_containing(&cells).next() {
        Some(house) => {
            text!("{} has {} twice, in {} and {}", Text::house_with_kind(house), digit, first, second)
        }
        None => text!("{} and {} must differ, but both hold {}", first, second, digit),
    };
    Some(Contradiction { reason, cells })
}

fn empty_cell(position: &Position) -> Option<Contradiction> {
    let board = position.board();
    let cell = board.variables().find(|&cell| position.candidates(cell).is_empty())?;
    let seen = board.domain(cell).iter().map(|digit| {
        let holder = position.layout().peers(cell).find(|&peer| position.digit(peer) == Some(digit))?;
        Some(notation::placement(board, holder.with(digit)))
    });
    let name = Text::from(cell);
    let reason = match seen.collect::<Option<Vec<Text>>>() {
        Some(seen) => text!("{} has no candidate: it sees {}", name, seen.listed("and")),
        None => text!("{} has no candidate left", name),
    };
    Some(Contradiction { reason, cells: vec![cell] })
}

fn homeless_digit(position: &Position) -> Option<Contradiction> {
    let (layout, board) = (position.layout(), position.board());
    layout.full_houses().find_map(|(id, house)| {
        let missing =
            house.cells.iter().fold(board.digits(), |missing, &cell| missing - position.candidates(cell));
        let digit = board.digit_name(missing.first()?);
        let cells = house.cells.iter().copied().filter(|&cell| position.is_open(cell)).collect_vec();
        let reason = text!("{} has no place left for {}", Text::house_with_kind(id), digit);
        Some(Contradiction { reason, cells })
    })
}

/// A cage, pair or sum has no filling. Where filled cells alone cause that, the fewest are blamed.
fn unfillable(position: &Position, id: ConstraintId, constraint: &Constraint) -> Option<Contradiction> {
    let (layout, board) = (position.layout(), position.board());
    let digits = fillings::digits_of(position, constraint);
    if fillings::may_fill(layout, constraint, &digits) {
        return None;
    }
    let left_by = |entries: &[Candidate]| -> Vec<DigitSet> {
        let left = |cell| {
            entries.iter().fold(board.domain(cell), |left, &entry| left - layout.excluded_in(entry, cell))
        };
        constraint.cells.iter().map(|&cell| left(cell)).collect()
    };
    let is_relevant = |entry: &Candidate| {
        constraint.cells.iter().any(|&cell| cell == entry.cell || layout.sees(cell, entry.cell))
    };
    let mut blamed = entries(position).filter(is_relevant).collect_vec();
    let title = notation::constraint_title(position, id);
    let cause = if fillings::may_fill(layout, constraint, &left_by(&blamed)) {
        blamed.clear();
        let marks = constraint.cells.iter().zip(digits);
        let marks =
            marks.map(|(&cell, digits)| text!("{} {{{}}}", cell, board.values_of(cell).names(digits)));
        text!(" with the candidates left, {}", marks.listed("and"))
    } else {
        for index in (0..blamed.len()).rev() {
            let entry = blamed.remove(index);
            if fillings::may_fill(layout, constraint, &left_by(&blamed)) {
                blamed.insert(index, entry);
            }
        }
        let entries = blamed.iter().map(|&entry| notation::placement(board, entry)).listed("and");
        if blamed.is_empty() { Text::default() } else { text!(" with {}", entries) }
    };
    let is_cage = layout.cages().iter().any(|cage| cage.constraint == Some(id));
    let is_listable = is_cage && constraint.cells.iter().all(|&cell| board.is_drawn(cell));
    let combinations = fillings::combinations(layout, constraint, &left_by(&[]))
        .filter(|all| is_listable && !all.is_empty());
    let reason = match combinations.and_then(|all| notation::combinations(board, &all)) {
        Some(combinations) => text!("{} must be {}, which is impossible{}", title, combinations, cause),
        None => text!("{} is impossible{}", title, cause),
    };
    let cells =
        constraint.cells.iter().copied().chain(blamed.iter().map(|entry| entry.cell)).unique().collect();
    Some(Contradiction { reason, cells })
}
