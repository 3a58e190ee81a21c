//! What follows from one clue, and how one fails.

use itertools::Itertools;

use super::causes::Inquiry;
use super::combinations::{List, SHORT_LIST, combinations, fillings};
use super::scope::Scope;
use super::sentences::{finished, joined};
use super::words::{self, Change};
use super::{Argument, Reason, regions, sum};
use crate::model::{Any, Condition, Member};
use crate::propagate::constraints::{glance, under_option};
use crate::{Candidate, Cell, Claim, ConstraintId, DigitSet, Inference, Line, Set, Text, text};

/// More options of a choice than this are counted, not named.
const MOST_OPTIONS_NAMED: usize = 3;

/// Inferences that are said together: those from one clue, or one single.
struct Run<'a> {
    before: Scope<'a>,
    cited: Reason,
    constraints: Vec<ConstraintId>,
    /// The truth, if it is a single.
    truth: Option<Set>,
    changes: Vec<Change>,
}

/// Draws `inferences` in `scope`. Each sum stands alone, if `sums_apart`.
fn runs<'a>(scope: &mut Scope<'a>, inferences: &[Inference], sums_apart: bool) -> Vec<Run<'a>> {
    let (position, mut runs) = (scope.position, Vec::<Run>::new());
    let stands_alone = |id| {
        sums_apart
            && matches!(
                position.constraint(id).condition,
                Condition::Sum(_) | Condition::Any(_) | Condition::Regions(_)
            )
    };
    for inference in inferences {
        let (before, cited) = (scope.clone(), scope.citing(Line::Inference(inference)));
        scope.draw(inference);
        let (id, truth, cells) = match inference {
            Inference::Narrowing { constraint, removed, .. } => (
                Some(*constraint),
                None,
                removed.iter().filter(|&&one| before.marks.has(one)).map(|one| one.cell).dedup().collect(),
            ),
            Inference::Single { truth, candidate } => (
                None,
                Some(truth),
                Vec::from_iter(
                    (!(before.marks.is_chosen(candidate.cell) || before.supposed.contains(&candidate.cell))
                        || !before.marks.has(*candidate))
                    .then_some(candidate.cell),
                ),
            ),
        };
        let goes_on = |run: &Run| match (run.constraints.last(), id) {
            _ if cells.is_empty() => true,
            (Some(&last), Some(id)) => {
                !stands_alone(last) && !stands_alone(id) && scope.title(last) == scope.title(id)
            }
            (Some(_), None) => {
                matches!(truth, Some(Set::Cell(cell)) if run.changes.iter().any(|one| one.0 == *cell))
            }
            (None, _) => false,
        };
        if !runs.last().is_some_and(goes_on) {
            let truth = truth.cloned();
            runs.push(Run {
                before: before.clone(),
                cited: before.clause(Text::default()),
                constraints: Vec::new(),
                truth,
                changes: Vec::new(),
            });
        }
        let Some(run) = runs.last_mut() else { continue };
        run.cited = std::mem::take(&mut run.cited).with_premises_of(cited);
        run.constraints.extend(id.filter(|_| !cells.is_empty()));
        for cell in cells {
            let after = match inference {
                Inference::Narrowing { removed, .. } => {
                    before.marks.digits(cell)
                        - removed.iter().filter(|one| one.cell == cell).map(|one| one.digit).collect()
                }
                Inference::Single { .. } => scope.marks.digits(cell),
            };
            match run.changes.iter_mut().find(|change| change.0 == cell) {
                Some(change) => change.2 = after,
                None => run.changes.push((cell, run.before.marks.digits(cell), after)),
            }
        }
    }
    // Inferences that have nothing left to remove go with the next that has.
    if runs.len() > 1 && runs[0].changes.is_empty() {
        let idle = runs.remove(0).cited;
        runs[0].cited = std::mem::take(&mut runs[0].cited).with_premises_of(idle);
    }
    runs
}

impl Run<'_> {
    /// `the 5 of row 3 is in r3c1`, or `r3c1 is 5`, for a single.
    fn single(&self) -> Text {
        let kept =
            self.changes.iter().flat_map(|&(cell, _, after)| after.iter().map(move |digit| cell.with(digit)));
        match (&self.truth, &kept.collect_vec()[..]) {
            (Some(truth), kept @ [_, ..]) => words::options(self.before.position, truth, kept),
            (Some(truth), []) if !self.changes.is_empty() => words::run_out(self.before.position, truth),
            _ => Text::default(),
        }
    }
}

/// Inferences with nothing supposed, each with its cause.
pub(super) fn forward(scope: &mut Scope, inferences: &[Inference]) -> Argument {
    let said = |run: Run| match run.constraints.is_empty() {
        true => {
            let said = Some(run.single()).filter(|said| !said.is_empty()).map(|said| text!("then {}", said));
            finished(
                run.before.position,
                run.cited.saying(said.unwrap_or(text!("the candidates left decide it"))),
            )
            .into()
        }
        false => narrowing(&run.before, run.cited, &run.constraints, &run.changes),
    };
    runs(scope, inferences, true).into_iter().map(said).fold(Argument::default(), Argument::then)
}

/// Inferences under a supposition, as clauses that give just the clue and the result. Returns whether a cell has run
/// out. From then on, or if that `is_over` already, the last clause stands for all.
pub(super) fn supposed(
    scope: &mut Scope,
    inferences: &[Inference],
    clauses: &mut Vec<Reason>,
    mut is_over: bool,
) -> bool {
    for run in runs(scope, inferences, false) {
        let (position, board) = (run.before.position, run.before.board());
        if let Some(last) = clauses.pop_if(|_| is_over || run.changes.is_empty()) {
            clauses.push(last.with_premises_of(run.cited));
            continue;
        }
        let count = run.changes.iter().take_while(|change| !change.2.is_empty()).count();
        is_over = count < run.changes.len();
        let Some(&id) = run.constraints.first() else {
            clauses.push(run.cited.clone().saying(run.single().spelled(position)));
            continue;
        };
        let (title, results) = (run.before.title(id), words::changes(board, &run.changes[..count]));
        let regions = Some(&position.constraint(id).condition).filter(|_| count > 0);
        if let Some(Condition::Regions(own)) = regions {
            let said = regions::clause(&run.before, id, own, &run.changes[..count]);
            clauses.push(run.before.having_named(run.cited.clone(), [id].iter()).saying(said));
        } else if count > 0 {
            clauses.push(Reason {
                by: Some(title.clone()),
                ..run.cited.clone().saying(joined(&results, position).spelled(position))
            });
        }
        if let Some(&(cell, before, _)) = run.changes.get(count) {
            let other = (board.domain(cell) - before).single().filter(|_| board.ends(cell).is_some());
            let end = |clue| match other {
                Some(other) => text!(
                    "{} would need {} to be {}",
                    clue,
                    words::subject(board, cell),
                    board.values_of(cell).name(other)
                ),
                None => text!("nothing left in {} suits {}", words::cell(board, cell), clue),
            };
            let end = |clue| end(clue).spelled(position);
            let said = end(if count > 0 && other.is_none() { text!("it") } else { title.clone() });
            clauses.push(Reason { ending: Some(end(title)), ..run.cited.saying(said) });
        }
    }
    is_over
}

/// Why the constraints of one clue make these `changes`.
fn narrowing(scope: &Scope, cited: Reason, ids: &[ConstraintId], changes: &[Change]) -> Argument {
    let (position, board, title) = (scope.position, scope.board(), scope.title(ids[0]));
    let lost = |&(cell, before, after): &Change| (before - after).iter().map(move |digit| cell.with(digit));
    let removed = changes.iter().flat_map(lost).collect_vec();
    let results = words::changes(board, changes);
    // Cells with one digit left are only being filled.
    if removed.is_empty() {
        return scope.listed(cited.saying(text!("no other digit is left on {}, so ", title)), results).into();
    }
    if let Condition::Regions(own) = &position.constraint(ids[0]).condition {
        return regions::narrowing(scope, cited, ids[0], own, changes);
    }
    let say = |cause: Text, link: Text, question: Text| {
        let reasons = match cause.render(position).len() + results[0].render(position).len() > 110 {
            true => [
                scope.sentence(cause.clone()),
                scope.listed(cited.clone().saying(text!("so {}", link)), results.clone()),
            ]
            .concat(),
            false => scope.listed(
                cited.clone().saying(text!("{}, so {}", cause, link).spelled(position)),
                results.clone(),
            ),
        };
        Argument::of(scope, reasons, question, cause)
    };
    let (by, fits) = (text!("{} means that ", title), text!("which digits can {} hold", title));
    let only = ids.iter().all_equal_value().ok().copied();
    let list = only.and_then(|id| combinations(scope, id));
    let explains =
        |list: &&List| list.count <= SHORT_LIST && removed.iter().all(|one| !list.digits.contains(one.digit));
    if let Some(list) = list.as_ref().filter(explains) {
        return say(list.text.clone(), Text::default(), fits);
    }
    let is_open = |cell: &&Cell| scope.marks.digits(**cell).len() > 1;
    let open = ids.iter().flat_map(|&id| &position.constraint(id).cells).filter(is_open).unique().count();
    if let Some((cause, question)) = only.and_then(|id| sum::bounds(scope, id, &removed)) {
        // With one open cell the bounds are only the digits beside it, which make no claim.
        let claim = if open == 1 { results[0].clone() } else { cause.clone() };
        return Argument::of(scope, say(cause, by, fits).reasons, question, claim);
    }
    let partners = |one: &Candidate| {
        let ends = ids
            .iter()
            .filter_map(|&id| position.layout().pair_end(id, one.cell))
            .filter(|end| end.1.is_symmetric());
        ends.map(|(_, table, side)| table.partners(side, one.digit)).all_equal_value().ok()
    };
    let partners: Option<Vec<DigitSet>> = removed.iter().map(partners).collect();
    let partners = partners.map(|all| all.into_iter().fold(DigitSet::EMPTY, |all, one| all | one));
    let (lost, values): (DigitSet, _) =
        (removed.iter().map(|one| one.digit).collect(), board.values_of(removed[0].cell));
    if partners == Some(DigitSet::EMPTY) {
        let cause = text!(
            "{} {} no partner on {}",
            words::digits(values, lost, "and"),
            words::agreeing(lost.len(), "has", "have"),
            title
        );
        return say(cause, Text::default(), fits);
    }
    let causes = Inquiry::new(scope, ids, &removed).and_then(|inquiry| inquiry.causes(&removed));
    if let Some(Condition::Any(any)) = only.map(|id| &position.constraint(id).condition) {
        let (failing, link) = options(scope, ids[0], any, causes.unwrap_or_default());
        let reasons = [
            failing.clone().map(|text| scope.sentence(text)).unwrap_or_default(),
            scope.listed(cited.saying(link.spelled(position)), results.clone()),
        ];
        let claim = failing.unwrap_or_else(|| results[0].clone());
        return Argument::of(
            scope,
            reasons.concat(),
            text!("which options of {} can still hold", title),
            claim,
        );
    }
    let question = text!(
        "what does {} leave for {}",
        title,
        words::cells(board, changes.iter().map(|change| change.0).sorted_unstable(), "and")
    );
    let fillings = only
        .filter(|_| open > 2 && causes.as_ref().is_none_or(|causes| causes.len() > 1))
        .and_then(|id| fillings(scope, id));
    if let Some(fillings) = fillings {
        return say(fillings, Text::default(), fits);
    }
    // A digit with few partners goes where those are missing.
    let needs =
        partners.filter(|partners| lost.len() == 1 && partners.len() <= 2 && board.is_drawn(removed[0].cell));
    let needs = needs.map(|partners| {
        text!(
            "{} pairs {} only with {}",
            title,
            words::digits(values, lost, "or"),
            words::digits(values, partners, "or")
        )
    });
    match (causes, list) {
        (Some(causes), _) if needs.is_some() && !causes.is_empty() => {
            say(text!("{}, but {}", needs, joined(&causes, position)), Text::default(), question)
        }
        (Some(causes), Some(list)) if causes.len() > 3 => {
            say(list.text, text!("as these fit its cells, "), fits)
        }
        (Some(causes), _) if !causes.is_empty() => {
            // The causes are on the grid for all to see, so the claim is what follows.
            Argument::of(
                scope,
                say(joined(&causes, position), by, fits).reasons,
                question,
                results[0].clone(),
            )
        }
        (None, Some(list)) => say(list.text, text!("as these fit its cells, "), fits),
        (causes, _) => {
            let lead = if causes.is_some() { by } else { text!("with the candidates left on it, {}", by) };
            Argument::of(
                scope,
                scope.listed(cited.saying(lead), results.clone()),
                question,
                results[0].clone(),
            )
        }
    }
}

/// Which options of a choice fail, if some do, and the words that lead from the others to the results.
fn options(scope: &Scope, id: ConstraintId, any: &Any, causes: Vec<Text>) -> (Option<Text>, Text) {
    let (title, digits) = (scope.title(id), scope.marks.digits_of(&scope.position.constraint(id).cells));
    let narrow = |part: &_, digits: &mut [DigitSet]| glance(scope.sight(), part, digits);
    let (left, failing): (Vec<_>, Vec<_>) =
        any.options().iter().partition(|one| under_option(one, &digits, &narrow).is_some());
    let named = |options: &[&Vec<Member>]| {
        let name = |option: &&Vec<Member>| {
            option.iter().map(|member| &member.constraint.name).unique().join(" and ")
        };
        let names = options.iter().map(name).unique().join(", or that ");
        (options.len() <= MOST_OPTIONS_NAMED && names.len() < 100).then_some(names)
    };
    let fail = match named(&failing) {
        Some(names) => text!("it cannot be that {}", names),
        None => text!(
            "{} of the options of {} {}",
            words::number(failing.len()),
            title,
            words::agreeing(failing.len(), "fails", "fail")
        ),
    };
    let because =
        (!causes.is_empty() && causes.len() <= 2).then(|| text!("{}, so ", joined(&causes, scope.position)));
    let link = match named(&left) {
        Some(names) => text!("{} leaves only that {}, so ", title, names),
        None => text!("whichever option of {} holds, ", title),
    };
    ((!failing.is_empty()).then(|| text!("{}{}", because, fail)), link)
}

/// One constraint that serves for all of `claims`: it narrows its own cells, needs a digit, or links two candidates.
pub(super) fn argument(scope: &Scope, cited: Reason, id: ConstraintId, claims: &[Claim]) -> Argument {
    let (cells, changes) = (&scope.position.constraint(id).cells, scope.changes(claims));
    let facts = scope.facts(claims);
    if let Some(argument) = regions::house(scope, &cited, id, claims) {
        return argument;
    }
    if cells.len() == 1 && id.index() >= scope.position.layout().constraints().len() {
        return scope
            .listed(Reason { titles: Vec::new(), ..cited }.saying(text!("so ")), scope.statements(claims))
            .into();
    }
    if facts.is_empty() && !changes.is_empty() && changes.iter().all(|change| cells.contains(&change.0)) {
        return narrowing(scope, cited, &[id], &changes);
    }
    let (title, needs) =
        (scope.title(id), if facts.is_empty() { scope.statements(claims) } else { facts.clone() });
    let lead = match combinations(scope, id) {
        Some(list) => text!("{}, so ", list.text),
        None => text!("however {} is filled, ", title),
    };
    let claim = needs.first().cloned().unwrap_or_default();
    let reasons = scope.listed(cited.saying(lead.spelled(scope.position)), needs);
    let argument = Argument::of(scope, reasons, text!("which digits can {} not do without", title), claim);
    argument.then(if facts.is_empty() || changes.is_empty() { Vec::new() } else { scope.conclusion(claims) })
}

/// What runs out, for a constraint that cannot be met.
pub(super) fn failure(scope: &Scope, cited: Reason, id: ConstraintId) -> Reason {
    let (position, board, title) = (scope.position, scope.board(), scope.title(id));
    let constraint = position.constraint(id);
    // Of the cells that it fails on, the one that has most digits is asked for what it lacks.
    let lack = || {
        let inquiry = Inquiry::new(scope, &[id], &[])?;
        let cell = inquiry
            .cells_needed(&[])
            .into_iter()
            .max_by_key(|&cell| (position.is_open(cell), scope.marks.digits(cell).len()))?;
        let others = constraint.cells.iter().copied().filter(|&other| other != cell).collect_vec();
        let wanted = inquiry.left(&inquiry.loosened(&others))?[cell.index()] - scope.marks.digits(cell);
        wanted.first()?;
        let possible = wanted & position.candidates(cell);
        let culprit = scope.chosen.iter().find(|one| {
            one.cell != cell
                && !possible.is_empty()
                && (possible - scope.sight().excluded_in(**one, cell)).is_empty()
        });
        let wanted = if culprit.is_some() { possible } else { wanted };
        let why = culprit.map(|one| text!(", which {} rules out", words::cell(board, one.cell)));
        let (name, wanted) =
            (words::subject(board, cell), words::digits(board.values_of(cell), wanted, "or"));
        Some(text!("{} would need {} to be {}{}", title, name, wanted, why))
    };
    let text = match &constraint.condition {
        Condition::Connected(_) => Some(text!("{} is cut in two", title)),
        Condition::Regions(own) => regions::failure(scope, id, own),
        Condition::Any(_) => Some(text!("{} has no option left", title)),
        _ => sum::excess(scope, id).or_else(lack),
    };
    let is_named = matches!(constraint.condition, Condition::Regions(_));
    let cited = scope.having_named(cited, [id].iter().filter(|_| is_named));
    cited.saying(
        text.unwrap_or_else(|| text!("the digits left are too few to fill {}", title)).spelled(position),
    )
}
