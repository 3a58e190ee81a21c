//! What follows about regions to find, and how they fail.

use itertools::Itertools;

use super::scope::Scope;
use super::sentences::{finished, joined};
use super::words::{self, Change};
use super::{Argument, Reason};
use crate::model::{Edges, Regions};
use crate::propagate::constraints::regions::{Area, Cause, Obstacle, Survey, cells_of};
use crate::{Cell, Claim, ConstraintId, DigitSet, Fact, Text, text};

/// `r1c1`, or `r1c12,r2c1`.
fn named(area: Area) -> Text {
    Text::cells(cells_of(area))
}

/// What would be wrong with the region of `area`.
fn trouble(scope: &Scope, area: Area, obstacle: Obstacle) -> Text {
    let (board, size) = (scope.board(), words::number(scope.board().size()));
    match obstacle {
        Obstacle::Parted => {
            let is_inside = |pair: &[Cell; 2]| pair.iter().all(|cell| area >> cell.index() & 1 != 0);
            let parted = board.edges(Edges::REGION).and_then(|edges| {
                let is_parted = |edge| !scope.marks.digits(edge).contains(edges.joined);
                edges.variables().find(|(edge, pair)| is_inside(pair) && is_parted(*edge))
            });
            text!(
                "have {}, which are in different regions",
                parted.map(|(edge, _)| words::subject(board, edge))
            )
        }
        Obstacle::Repeat(digit) => text!("hold two {}s", board.digit_name(digit)),
        Obstacle::Oversized => text!("have {} cells", words::number(area.count_ones())),
        Obstacle::Scattered => text!("need more than {} cells to hang together", size),
        Obstacle::Cramped(reach) if reach == area => text!("have no way out"),
        Obstacle::Cramped(reach) => {
            text!("reach only {} besides, too few for {} cells", named(reach & !area), size)
        }
        Obstacle::Lacking(digit) if area.count_ones() as usize == board.size() => {
            text!("have no place for {}", words::a_digit(board, digit))
        }
        Obstacle::Lacking(digit) => text!("reach no place for {}", words::a_digit(board, digit)),
        Obstacle::Pocket => text!(
            "be a pocket of {} cells, which regions of {} cannot fill",
            area.count_ones() as usize,
            size
        ),
    }
}

fn said(scope: &Scope, cause: Cause) -> Text {
    let board = scope.board();
    match cause {
        Cause::Within(area) => text!("{} hang together", named(area)),
        Cause::Held(area, digit) => {
            text!("the region of {} has its {} already", named(area), board.digit_name(digit))
        }
        Cause::OnlyPlace(area, digit) => {
            text!(
                "the region of {} can reach only one place for {}",
                named(area),
                words::a_digit(board, digit)
            )
        }
        Cause::With(first, second, obstacle) => {
            let trouble = trouble(scope, first | second, obstacle);
            text!("a region with both {} and {} would {}", named(first), named(second), trouble)
        }
        Cause::Without(pocket, beyond, Obstacle::Pocket) => {
            text!(
                "cut off from {}, {} would {}",
                named(beyond),
                named(pocket),
                trouble(scope, pocket, Obstacle::Pocket)
            )
        }
        Cause::Without(area, other, obstacle) => {
            text!(
                "without {}, the region of {} would {}",
                named(other),
                named(area),
                trouble(scope, area, obstacle)
            )
        }
    }
}

/// Each cause of the `changes` in words, with those that it makes.
fn causes(
    scope: &Scope,
    id: ConstraintId,
    regions: &Regions,
    changes: &[Change],
) -> Vec<(Text, Vec<Change>)> {
    let variables = &scope.position.constraint(id).cells;
    let (digits, mut left) = (scope.marks.digits_of(variables), changes.to_vec());
    let (survey, mut causes) = (Survey::new(regions, &digits), Vec::<(Cause, Vec<Change>)>::new());
    if survey.obstacle().is_none() {
        survey.each_deduction(|place, lost, cause| {
            let Some((cell, before, after)) = left.iter_mut().find(|change| change.0 == variables[place])
            else {
                return;
            };
            let change = (*cell, *before, *before - (lost - *after));
            *before = change.2;
            match causes.iter_mut().find(|known| known.0 == cause) {
                _ if change.1 == change.2 => {}
                Some((_, own)) => own.push(change),
                None => causes.push((cause, vec![change])),
            }
        });
    }
    left.retain(|&(_, before, after)| before - after != DigitSet::EMPTY);
    let mut told = causes.into_iter().map(|(cause, own)| (said(scope, cause), own)).collect_vec();
    told.extend((!left.is_empty()).then(|| (text!("the regions can be drawn in no other way"), left)));
    told
}

/// The `changes` with their causes, as a clause under a supposition.
pub(super) fn clause(scope: &Scope, id: ConstraintId, regions: &Regions, changes: &[Change]) -> Text {
    let with_cause = |(cause, own): (Text, Vec<Change>)| {
        text!("{} (as {})", joined(&words::changes(scope.board(), &own), scope.position), cause)
    };
    let clauses = causes(scope, id, regions, changes).into_iter().map(with_cause).collect_vec();
    joined(&clauses, scope.position).spelled(scope.position)
}

/// A sentence for each cause of the `changes`.
pub(super) fn narrowing(
    scope: &Scope,
    cited: Reason,
    id: ConstraintId,
    regions: &Regions,
    changes: &[Change],
) -> Argument {
    let (told, cited) = (causes(scope, id, regions, changes), scope.having_named(cited, [id].iter()));
    let reasons = told.iter().flat_map(|(cause, own)| {
        let lead = cited.clone().saying(text!("{}, so ", cause).spelled(scope.position));
        scope.listed(lead, words::changes(scope.board(), own))
    });
    let first = changes.first().and_then(|change| scope.board().ground(change.0));
    let question = text!("how can the region of {} be completed", first);
    Argument::of(
        scope,
        reasons.collect(),
        question,
        told.first().map(|one| one.0.clone()).unwrap_or_default(),
    )
}

/// That a part has become a house, if that is what `claims` say.
pub(super) fn house(scope: &Scope, cited: &Reason, id: ConstraintId, claims: &[Claim]) -> Option<Argument> {
    let [Claim::Fact(Fact::House(house))] = claims else { return None };
    let cells = Text::cells(house.cells.iter().copied());
    let claim = match house.cells.len() == scope.board().size() {
        true => text!("{} are a whole region, so they hold every digit once", cells),
        false => text!("{} lie in one region, so their digits all differ", cells),
    };
    let reason = scope.having_named(cited.clone(), [id].iter()).saying(claim.clone());
    let question = text!("what is known of the region of {}", house.cells[0]);
    Some(Argument::of(scope, finished(scope.position, reason), question, claim))
}

/// The part that cannot become a region.
pub(super) fn failure(scope: &Scope, id: ConstraintId, regions: &Regions) -> Option<Text> {
    let digits = scope.marks.digits_of(&scope.position.constraint(id).cells);
    let (area, obstacle) = Survey::new(regions, &digits).obstacle()?;
    let subject = if obstacle == Obstacle::Pocket { "" } else { "the region of " };
    Some(text!("{}{} would {}", subject, named(area), trouble(scope, area, obstacle)))
}
