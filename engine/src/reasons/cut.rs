//! A wall that cuts cells which must be connected.

use itertools::Itertools;

use super::scope::Scope;
use super::sentences::finished;
use super::{Argument, Reason, words};
use crate::model::Role;
use crate::{Cell, Claim, ConstraintId, JoinText, text};

pub(super) fn argument(
    scope: &Scope,
    cited: Reason,
    id: ConstraintId,
    wall: &[Cell],
    claims: &[Claim],
) -> Argument {
    let (board, title, changed) = (scope.board(), scope.title(id), scope.changes(claims));
    let (gaps, solid): (Vec<Cell>, Vec<Cell>) =
        wall.iter().partition(|&&cell| changed.iter().any(|one| one.0 == cell));
    // A cell that is off a path stands for its edges.
    let in_the_way = |variable: Cell| {
        let Role::Edge(edges, ends) = board.role(variable) else { return variable };
        let is_off =
            |&cell: &Cell| scope.marks.digits(cell).iter().all(|digit| board.value_of(cell.with(digit)) == 0);
        board
            .layer(&edges.name)
            .and_then(|layer| ends.into_iter().map(|end| layer.at(end)).find(is_off))
            .unwrap_or(variable)
    };
    let (edges, solid): (Vec<_>, Vec<_>) =
        solid.into_iter().map(in_the_way).unique().partition(|&one| board.ends(one).is_some());
    let walls =
        [(solid, "in the way"), (edges, "not joined")].into_iter().filter(|(cells, _)| !cells.is_empty());
    let walls =
        walls.map(|(cells, how)| text!("{} {}", words::cells(board, cells, "and"), how)).collect_vec();
    let by = (!walls.is_empty()).then(|| text!("with {}, ", walls.joined(", and ")));
    let claim = match gaps.is_empty() {
        true if changed.is_empty() => text!("{}{} is cut in two", by, title),
        true => text!(
            "{}{} cannot reach {}",
            by,
            title,
            words::cells(board, changed.iter().map(|one| one.0), "or")
        ),
        false => {
            text!("{}two parts of {} can only join through {}", by, title, words::cells(board, gaps, "or"))
        }
    };
    let reasons = [finished(scope.position, cited.saying(claim.clone())), scope.conclusion(claims)].concat();
    Argument::of(scope, reasons, text!("how can {} stay in one piece", title), claim)
}
