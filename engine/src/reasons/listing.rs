//! Lists of combinations: those of one clue, and those that go together with other clues and cells.

use itertools::Itertools;

use super::scope::Scope;
use super::sentences::finished;
use super::{Argument, Reason, words};
use crate::fillings::{Combination, GroupFillings, Listed, ends};
use crate::propagate::{MOST_COUNTED_CASES, combinations_suffice};
use crate::{Claim, ConstraintId, DigitSet, Group, JoinText, Set, Text, notation, text};

/// More combinations than this are counted, not listed.
const MOST_LISTED: usize = 12;

pub(super) fn argument(
    scope: &Scope,
    cited: Reason,
    groups: &[Group],
    truths: &[Set],
    claims: &[Claim],
) -> Argument {
    let (position, digits) = (scope.position, scope.marks.all());
    let fillings: Option<Vec<GroupFillings>> =
        groups.iter().map(|group| scope.marks.fillings(position, group)).collect();
    let Some(fillings) = fillings.filter(|all| !all.is_empty()) else {
        return finished(position, cited.saying(text!("no way to fill these is left"))).into();
    };
    let cited = scope.having_named(cited, groups.iter().flat_map(|group| &group.constraints));
    let listed = groups
        .iter()
        .zip(&fillings)
        .map(|(group, fillings)| Listed { own: &group.cells, fillings })
        .collect_vec();
    let (subject, combinations) = (name(scope, &groups[0]), listed[0].combinations(digits));
    let question = text!("which combinations are left for {}", subject);
    if groups.len() == 1 && truths.is_empty() {
        let list = match combinations_suffice(position, &scope.marks, listed[0].own, &combinations, claims) {
            true => only(scope, &groups[0], &combinations),
            false => runs(scope, &groups[0], listed[0]),
        };
        let claim = list + always(scope, &groups[0], &combinations, claims);
        let reasons = [finished(position, cited.saying(claim.clone())), scope.conclusion(claims)];
        return Argument::of(scope, reasons.concat(), question, claim);
    }
    let (mut left, mut failing, mut are_listed) =
        (Vec::new(), Vec::<(Text, Vec<Combination>)>::new(), vec![false; groups.len()]);
    for combination in &combinations {
        let supposed = listed[0].supposing(scope.sight(), combination, digits);
        if ends(scope.sight(), &listed[1..], truths, &supposed, MOST_COUNTED_CASES).is_none() {
            left.push(combination.clone());
            continue;
        }
        let failure = failure(scope, &groups[1..], &listed[1..], truths, &supposed, &mut are_listed[1..]);
        match failing.iter_mut().find(|known| known.0 == failure) {
            Some(known) => known.1.push(combination.clone()),
            None => failing.push((failure, vec![combination.clone()])),
        }
    }
    are_listed[0] = !groups[0].constraints.is_empty();
    let lists = (0..groups.len())
        .filter(|&index| are_listed[index])
        .map(|index| only(scope, &groups[index], &listed[index].combinations(digits)));
    let mut reasons = scope.listed(Reason { titles: Vec::new(), ..cited.clone() }, lists.collect());
    for (number, (failure, combinations)) in failing.iter().enumerate() {
        let whose = (number == 0).then(|| text!(" in {}", short_name(scope, &groups[0])));
        let text = text!("with {}{}, {}", list(scope, combinations), whose, failure);
        let titles = if number == 0 { cited.titles.clone() } else { Vec::new() };
        reasons.extend(finished(
            position,
            Reason { depth: scope.depth + 1, titles, ..cited.clone() }.saying(text),
        ));
    }
    let claim = only(scope, &groups[0], &left) + always(scope, &groups[0], &left, claims);
    if are_listed[0] && !left.is_empty() {
        let said = text!("that leaves {}{}", list(scope, &left), always(scope, &groups[0], &left, claims));
        reasons.extend(finished(position, Reason { titles: Vec::new(), ..cited }.saying(said)));
    }
    Argument::of(scope, [reasons, scope.conclusion(claims)].concat(), question, claim)
}

/// `r1c12 can only be 13 or 24`. Where a digit may repeat, a combination has fewer digits than there are cells.
fn only(scope: &Scope, group: &Group, combinations: &[Combination]) -> Text {
    let has_repeats = combinations.len() <= MOST_LISTED
        && combinations.iter().any(|one| one.digits.len() < group.cells.len());
    let verb = if has_repeats { "use the digits" } else { "be" };
    text!("{} can only {} {}", name(scope, group), verb, list(scope, combinations))
}

/// `the renban at r1c1`, `r1c12 on the whisper at r1c1`, or `r1c5`.
fn name(scope: &Scope, group: &Group) -> Text {
    match is_whole(scope, group) || group.constraints.is_empty() {
        true if group.constraints.is_empty() => short_name(scope, group),
        true => scope.titles(&group.constraints),
        false => text!("{} on {}", short_name(scope, group), scope.titles(&group.constraints)),
    }
}

/// The title of one whole clue, or else the cells.
fn short_name(scope: &Scope, group: &Group) -> Text {
    match group.constraints.iter().map(|&id| scope.title(id)).all_equal_value() {
        Ok(title) if is_whole(scope, group) => title,
        _ => Text::cells(group.cells.iter().copied()),
    }
}

fn is_whole(scope: &Scope, group: &Group) -> bool {
    let position = scope.position;
    let cells = |&id: &ConstraintId| {
        position.layout().clue_of(id).map_or(&position.constraint(id).cells, |clue| &clue.cells)
    };
    group
        .constraints
        .iter()
        .flat_map(cells)
        .all(|cell| !position.board().is_drawn(*cell) || group.cells.contains(cell))
}

/// `39, 48 or 57`.
fn list(scope: &Scope, combinations: &[Combination]) -> Text {
    match combinations.len() {
        count if count > MOST_LISTED => text!("one of {} combinations", count),
        _ => combinations.iter().map(|one| scope.board().digits_name(one.digits)).listed("or"),
    }
}

/// `the black dots on r1c123 can only run 1-2-4 or 2-4-8, reading r1c1, r1c2 and r1c3`.
pub(super) fn runs(scope: &Scope, group: &Group, listed: Listed) -> Text {
    let (board, places) = (scope.board(), listed.fillings.places(&group.cells));
    let each = listed
        .fillings
        .iter()
        .map(|filling| places.iter().map(|&place| board.digit_name(filling[place])).join("-"));
    let each = each.sorted_unstable().dedup().collect_vec();
    let each =
        if each.len() > MOST_LISTED { format!("in {} ways", each.len()) } else { notation::list(each, "or") };
    let cells = group.cells.iter().map(|&cell| words::cell(board, cell)).listed("and");
    text!("{} can only run {}, reading {}", scope.titles(&group.constraints), each, cells)
}

/// `, always with 2 and 4`, for the digits that cells outside the group lose.
fn always(scope: &Scope, group: &Group, combinations: &[Combination], claims: &[Claim]) -> Option<Text> {
    let outside = scope.changes(claims).into_iter().filter(|change| !group.cells.contains(&change.0));
    let lost = outside.fold(DigitSet::EMPTY, |all, (_, before, after)| all | (before - after));
    let needed = combinations.iter().fold(lost, |needed, one| needed & one.digits);
    (!needed.is_empty()).then(|| {
        text!(
            ", {} {}",
            words::agreeing(combinations.len(), "which has", "always with"),
            words::digits(scope.board().grid_values(), needed, "and")
        )
    })
}

/// What runs out under `digits`. Marks the groups whose own combinations the reader needs to see for that.
fn failure(
    scope: &Scope,
    groups: &[Group],
    listed: &[Listed],
    truths: &[Set],
    digits: &[DigitSet],
    are_listed: &mut [bool],
) -> Text {
    let position = scope.position;
    let is_empty = |truth: &&Set| {
        truth.members(position.layout()).all(|one| !digits[one.cell.index()].contains(one.digit))
    };
    if let Some(truth) = truths.iter().find(is_empty) {
        return words::run_out(position, truth);
    }
    let chosen = |indices: &[usize]| indices.iter().map(|&index| listed[index]).collect_vec();
    let fail = |indices: &[usize]| {
        ends(scope.sight(), &chosen(indices), truths, digits, MOST_COUNTED_CASES).is_some()
    };
    let alone = (0..groups.len()).find(|&index| fail(&[index])).map(|index| vec![index]);
    let needed = alone.unwrap_or_else(|| crate::propagate::fewest((0..groups.len()).collect(), fail));
    needed
        .iter()
        .for_each(|&index| are_listed[index] |= needed.len() > 1 || !groups[index].constraints.is_empty());
    let names = needed.iter().map(|&index| short_name(scope, &groups[index])).listed("and");
    match needed[..] {
        [only] if groups[only].constraints.is_empty() => text!("{} has no digit left", names),
        [_] => text!("{} has no combination left", names),
        _ => text!("{} cannot share out the digits that are left", names),
    }
}
