//! Clues, and the ways in which a supposition fails, in a solver's words.

use coverset_engine::layout::{Clue, Condition, Connection};
use coverset_engine::trial::{Cause, Inference, Refutation, Trial};
use coverset_engine::{Board, ConstraintId, HouseId};

use crate::technique::*;

/// A kind of clue as the name of a step: `Black Dot`.
pub(super) fn step_name(kind: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    kind.split(['-', '_']).map(capitalised).join(" ")
}

/// The name of a step about one constraint, if that is part of a clue.
pub(crate) fn step_name_of(position: &Position, id: ConstraintId) -> Option<String> {
    position.layout().clue_of(id).filter(|clue| !clue.is_absence).map(|clue| step_name(&clue.kind))
}

/// `the thermometer at r1c8`, or `the cage 12(2) at r3c3`.
pub(crate) fn clue(position: &Position, id: ConstraintId) -> String {
    let (layout, name) = (position.layout(), notation::constraint_name(position, id));
    match layout.clue_of(id) {
        Some(clue) if !clue.is_absence => format!("the {name}"),
        _ if layout.cages().iter().any(|cage| cage.constraint == Some(id)) => format!("the cage {name}"),
        _ => name,
    }
}

/// The clues that some constraints belong to, each once. Several with one title are counted:
/// `the arrow at r1c1 (2 of them)`.
pub(crate) fn clues(position: &Position, ids: impl Iterator<Item = ConstraintId>) -> Vec<String> {
    let firsts = ids.map(|id| position.layout().clue_of(id).map_or(id, |clue| clue.constraints.start));
    let names = firsts.unique().map(|id| clue(position, id)).collect_vec();
    let counted = |name: &String| match names.iter().filter(|other| *other == name).count() {
        1 => name.clone(),
        count => format!("{name} ({count} of them)"),
    };
    names.iter().unique().map(counted).collect()
}

/// `on the thermometer at r1c8 the digits rise`.
pub(super) fn rule(position: &Position, id: ConstraintId) -> String {
    let name = clue(position, id);
    if let Some(Clue { says: Some(says), says_where: true, .. }) = position.layout().clue_of(id) {
        return says.clone();
    }
    match position.layout().clue_of(id).map(|clue| (&clue.says, &clue.cells[..], clue.numbers.is_empty())) {
        Some((Some(says), [cell], true)) if position.constraint(id).cells.len() == 1 => {
            format!("in {} {says}", position.board().cell_name(*cell))
        }
        Some((Some(says), ..)) => format!("on {name} {says}"),
        _ => format!("{name} must hold"),
    }
}

/// The cells that a connection is about: `the black cells`, or `the cells with 1/2`.
pub(crate) fn members(board: &Board, connection: &Connection) -> String {
    let name = connection.digits.iter().map(|digit| board.digit_name(digit)).join("/");
    match (connection.digits & board.numbers()).is_empty() && !name.contains(' ') {
        true => format!("the {name} cells"),
        false => format!("the cells with {name}"),
    }
}

/// `row 2`, or `diagonal d1`.
pub(crate) fn house(position: &Position, id: HouseId) -> String {
    if let Some(clue) = position.layout().clue_of_house(id) {
        return clue.title.clone();
    }
    let house = position.layout().house(id);
    let number = house.name.strip_prefix(house.kind.chars().next().unwrap_or_default());
    let number = number.filter(|number| number.parse::<u32>().is_ok());
    format!("{} {}", house.kind, number.unwrap_or(&house.name))
}

/// `5`, `2 to 7` or `{139}`.
pub(super) fn digits(board: &Board, digits: DigitSet) -> String {
    match digits.iter().minmax().into_option() {
        Some((only, last)) if only == last => format!("only {}", board.digit_name(only)),
        Some((first, last))
            if digits.len() > 2
                && last.index() < board.size()
                && last.index() - first.index() + 1 == digits.len() =>
        {
            format!("{} to {}", board.digit_name(first), board.digit_name(last))
        }
        _ => format!("{{{}}}", board.digits_name(digits)),
    }
}

/// Candidates of which any one is supposed: `r1c1=4`, `4/6 in r2c78`.
pub(super) fn suppositions(board: &Board, candidates: &[Candidate]) -> impl Iterator<Item = String> {
    let held = |cell: Cell| candidates.iter().filter(|one| one.cell == cell).map(|one| one.digit).collect();
    let cells = candidates.iter().map(|one| one.cell).sorted().dedup().collect_vec();
    let sets: Vec<DigitSet> = cells.iter().map(|&cell| held(cell)).unique().collect();
    sets.into_iter().map(move |digits| {
        let alike = cells.iter().copied().filter(|&cell| held(cell) == digits).collect_vec();
        let symbols = digits.iter().map(|digit| board.digit_name(digit)).join("/");
        match alike[..] {
            [cell] if (digits & board.numbers()).is_empty() => {
                format!("{} is {symbols}", board.holder_name(cell))
            }
            [cell] => format!("{}={symbols}", board.cell_name(cell)),
            _ => format!("{symbols} in {}", board.cells_name(alike)),
        }
    })
}

/// Digits that each lie in some cells: `a 1 and a 2 in r8c78 and an 8 in r5c79`.
pub(super) fn presences(board: &Board, all: &[&[Candidate]]) -> String {
    let cells = |places: &[Candidate]| board.cells_name(places.iter().map(|place| place.cell));
    let clauses = all.iter().map(|places| cells(places)).unique().map(|name| {
        let alike =
            all.iter().filter(|places| cells(places) == name).map(|places| board.digit_name(places[0].digit));
        let article = |symbol: &str| if "8AEFHILMNORSX".contains(symbol) { "an" } else { "a" };
        format!(
            "{} in {name}",
            notation::list(alike.map(|symbol| format!("{} {symbol}", article(symbol))), "and")
        )
    });
    clauses.collect_vec().join(", ")
}

/// `both its neighbours are 9`, if `supposed` fails because its two partners would need one digit.
pub(super) fn twin_neighbours(
    position: &Position,
    trial: &Trial,
    supposed: Candidate,
    refutation: &Refutation,
) -> Option<String> {
    let (layout, [first], Cause::Truth(clash)) =
        (position.layout(), &refutation.inferences[..], refutation.clash)
    else {
        return None;
    };
    let (&Set::Cell(second), digit) = (trial.truth(clash), first.kept.single()?) else { return None };
    let partners = layout.pair_exclusions(supposed).map(|(cell, _)| cell).sorted().dedup();
    let is_forced = |cell: Cell| position.candidates(cell) - layout.excluded_in(supposed, cell) == first.kept;
    let are_twins =
        partners.eq([first.cell, second].into_iter().sorted()) && is_forced(first.cell) && is_forced(second);
    are_twins.then(|| format!("both its neighbours are {}", layout.board().digit_name(digit)))
}

/// `r1c7=9 → no digit for r3c7`. Cases follow in brackets.
pub(super) fn refutation(position: &Position, trial: &Trial, refutation: &Refutation) -> String {
    Speaker { position, trial, names_clues: false }.refutation(refutation)
}

/// The same, with the clue behind each inference.
pub(super) fn sourced_refutation(position: &Position, trial: &Trial, refutation: &Refutation) -> String {
    Speaker { position, trial, names_clues: true }.refutation(refutation)
}

struct Speaker<'a> {
    position: &'a Position,
    trial: &'a Trial<'a>,
    names_clues: bool,
}

impl Speaker<'_> {
    fn refutation(&self, Refutation { inferences, clash, cases, .. }: &Refutation) -> String {
        let board = self.position.board();
        let is_just_named =
            |index| inferences.last().is_some_and(|last| *self.trial.truth(index) == Set::Cell(last.cell));
        let end = if cases.is_empty() && matches!(*clash, Cause::Truth(index) if is_just_named(index)) {
            "a clash".to_owned()
        } else if cases.is_empty() {
            self.clash(*clash)
        } else {
            let failures = cases.iter().map(|(option, case)| (*option, self.refutation(case))).collect_vec();
            let mut branches = failures.iter().map(|(_, failure)| failure).unique().map(|failure| {
                let alike = failures.iter().filter(|one| one.1 == *failure).map(|one| one.0).collect_vec();
                format!("{} (→ {failure})", suppositions(board, &alike).join(" or "))
            });
            match clash {
                Cause::Truth(index) if !matches!(self.trial.truth(*index), Set::Cell(_)) => {
                    format!("{} needs {}", self.owner(self.trial.truth(*index)), branches.join(" or "))
                }
                _ => branches.join(" or "),
            }
        };
        let alike = inferences.chunk_by(|a, b| {
            a.kept == b.kept && a.kept.len() > 1 && (a.cause == b.cause || !self.names_clues)
        });
        alike.map(|alike| self.inference(alike)).chain([end]).join(" → ")
    }

    /// Inferences that keep the same digits.
    fn inference(&self, alike: &[Inference]) -> String {
        let (board, Inference { cell, kept, cause }) = (self.position.board(), alike[0]);
        let what = match kept.single() {
            Some(digit) => board.placement_name(cell.with(digit)),
            None => {
                let verb = if alike.len() == 1 { "is" } else { "are" };
                format!(
                    "{} {verb} {}",
                    board.cells_name(alike.iter().map(|one| one.cell)),
                    digits(board, kept)
                )
            }
        };
        match cause {
            Cause::Truth(index) if !matches!(self.trial.truth(index), Set::Cell(_)) => {
                format!("{what} (last place in {})", self.owner(self.trial.truth(index)))
            }
            Cause::Constraint(id) if self.names_clues => {
                format!("{what} ({})", notation::constraint_name(self.position, id))
            }
            _ => what,
        }
    }

    /// The house or the cells in which a truth lies.
    fn owner(&self, truth: &Set) -> String {
        match truth {
            Set::House(id, _) if self.position.layout().is_full(*id) => house(self.position, *id),
            _ => self.position.board().cells_name(self.position.live(truth).map(|member| member.cell)),
        }
    }

    fn clash(&self, clash: Cause) -> String {
        let (position, board) = (self.position, self.position.board());
        match clash {
            Cause::Truth(index) => match self.trial.truth(index) {
                Set::Cell(cell) if !board.is_drawn(*cell) => {
                    format!("no value for {}", board.cell_name(*cell))
                }
                Set::Cell(cell) => format!("no digit for {}", board.cell_name(*cell)),
                truth => {
                    let digits = board.digits_name(position.live(truth).map(|one| one.digit).collect());
                    format!("no place for {digits} in {}", self.owner(truth))
                }
            },
            Cause::Constraint(id) => {
                let constraint = position.constraint(id);
                match (&constraint.condition, &constraint.cells[..]) {
                    (Condition::Pair(_), &[a, b]) => {
                        format!("{} has no partner in {}", board.cell_name(a), board.cell_name(b))
                    }
                    (Condition::Sum(_), _) => format!("{} cannot add up", clue(position, id)),
                    (Condition::Connected(connection), _) => {
                        format!("{} are cut apart", members(board, connection))
                    }
                    _ => format!("{} cannot be completed", clue(position, id)),
                }
            }
            Cause::Supposed => "a clash".to_owned(),
        }
    }
}
