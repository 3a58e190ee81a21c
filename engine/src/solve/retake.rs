//! Taking steps again in another order. Each is brought up to date, and joined to the one before it if the two are
//! about the same clues or say the same.

use itertools::Itertools;

use super::prune::Found;
use super::{Keep, Profile, View};
use crate::check::{Rejection, check};
use crate::model::{Condition, Constraint};
use crate::reasons::Argument;
use crate::{
    Candidate, Cell, ConstraintId, Inference, Interrupt, Interrupted, Item, Line, Outcome, Position,
    Premises, Proof, Reasoning, Set, Step, fillings, propagate,
};

/// Steps are joined while they have no more sentences than this.
const MOST_JOINED_SENTENCES: usize = 7;
/// Drawing all that a cage gives may take this many cases, if drawing less took fewer.
const FEW_CASES: usize = 4;

/// How long a step can wait and still read well.
#[derive(Clone, PartialEq)]
pub(super) enum Mobility {
    /// A single, which reads the same whatever else is known.
    Single,
    /// It is in a notation that lists candidates, so it waits only until one of those goes.
    Notation,
    /// It is in sentences, and waits until a cell that they name is filled.
    Sentences,
    /// It narrows the cells of the clue with these constraints, which can be done at any time.
    Clue(Vec<ConstraintId>),
    /// The same by the fillings of one declared constraint.
    Fillings(ConstraintId),
}

impl Mobility {
    pub fn of(step: &Step, position: &Position) -> Self {
        let (layout, outcome, proof) = (position.layout(), &step.outcome, &step.reasoning.proof);
        let is_within = |id: &ConstraintId| {
            let has_all =
                |own: &Constraint| outcome.eliminate.iter().all(|one| own.cells.contains(&one.cell));
            outcome.learn.is_empty() && layout.constraints().get(id.index()).is_some_and(has_all)
        };
        // All that regions give at once would be too much for one step.
        let is_regions = |id: &ConstraintId| {
            matches!(
                layout.constraints().get(id.index()),
                Some(Constraint { condition: Condition::Regions(_), .. })
            )
        };
        match proof.opening() {
            _ if step.is_single() => Self::Single,
            _ if layout.constraints().is_empty() => Self::Notation,
            _ if proof.premises().constraints.iter().any(is_regions) => Self::Sentences,
            ([], Proof::Enumeration(one)) if one.len() == 1 && one.constraints.iter().any(is_within) => {
                Self::Fillings(one.constraints[0])
            }
            (inferences @ [_, ..], Proof::Evident) => {
                one_clue(position, inferences).map_or(Self::Sentences, Self::Clue)
            }
            _ if step.has_notation(position) => Self::Notation,
            _ => Self::Sentences,
        }
    }
}

/// In order, the candidates that a step's words are about. A notation for constraints shows all their cells.
pub(super) fn named(step: &Step, position: &Position, mobility: &Mobility) -> Vec<Candidate> {
    let (outcome, proof) = (&step.outcome, &step.reasoning.proof);
    let is_known =
        |set: &&Set| !matches!(set, Set::House(id, _) if id.index() >= position.layout().house_count());
    let of_line = |line: Line| match line {
        Line::Inference(Inference::Single { candidate, .. }) => vec![*candidate],
        Line::Inference(Inference::Narrowing { removed, .. }) if *mobility == Mobility::Sentences => {
            removed.clone()
        }
        Line::Part(Proof::Enumeration(_)) if *mobility == Mobility::Sentences => Vec::new(),
        Line::Part(Proof::Count { truths, .. } | Proof::Enumeration(Premises { truths, .. }))
            if line.constraints().is_empty() =>
        {
            truths.iter().filter(is_known).flat_map(|truth| position.live(truth)).collect()
        }
        _ => marks(position, line.cells(position)),
    };
    let concluded = outcome.place.iter().chain(&outcome.eliminate).copied();
    let concluded = concluded.filter(|_| *mobility == Mobility::Sentences);
    proof.lines().flat_map(of_line).chain(concluded).sorted_unstable().dedup().collect()
}

fn marks(position: &Position, cells: Vec<Cell>) -> Vec<Candidate> {
    cells
        .into_iter()
        .flat_map(|cell| position.marks(cell).iter().map(move |digit| cell.with(digit)))
        .collect()
}

/// The constraints of the clue from which all these inferences come, if there is one.
fn one_clue(position: &Position, inferences: &[Inference]) -> Option<Vec<ConstraintId>> {
    let cited = inferences.iter().filter_map(|one| Line::Inference(one).constraints().first().copied());
    let range = cited
        .map(|id| position.layout().clue_of(id).map(|clue| &clue.constraints))
        .all_equal_value()
        .ok()??;
    Some((range.start.0..range.end.0).map(ConstraintId).collect())
}

impl Found<'_> {
    /// Whether it must come before a later step with this `outcome`.
    pub fn is_spoiled_by(&self, outcome: &Outcome) -> bool {
        let Some(need) = &self.need else { return false };
        let is_named = |one: Candidate| need.named.binary_search(&one).is_ok();
        let switches = outcome.eliminate.iter().filter(|one| self.position.board().is_switch(one.cell));
        let fills =
            outcome.place.iter().chain(switches).any(|one| need.named.iter().any(|own| own.cell == one.cell));
        let struck = outcome
            .place
            .iter()
            .flat_map(|one| self.position.layout().peers(one.cell).map(|peer| peer.with(one.digit)));
        match need.mobility {
            Mobility::Notation => fills || outcome.eliminate.iter().copied().chain(struck).any(is_named),
            Mobility::Sentences => fills,
            _ => false,
        }
    }

    /// Lets it wait for no change to its cells. Returns whether that is new.
    pub fn pin(&mut self) -> bool {
        let Some(need) = &mut self.need else { return false };
        let pinned = (marks(&self.position, need.cells.clone()), Mobility::Notation);
        let is_new = (&need.named, &need.mobility) != (&pinned.0, &pinned.1);
        (need.named, need.mobility) = pinned;
        is_new
    }

    /// With all that its clue gives in `position`, if it only narrows one.
    fn widened(&self, position: &Position) -> Option<Step> {
        let (outcome, proof) = match &self.need.as_ref()?.mobility {
            Mobility::Clue(ids) => {
                let (outcome, prove) = propagate::narrowing(position, ids)?;
                let proof = prove(&outcome);
                (outcome, proof)
            }
            &Mobility::Fillings(id) => {
                let constraint = position.constraint(id);
                let kept = fillings::support(
                    position.layout(),
                    constraint,
                    &fillings::digits_of(position, constraint),
                );
                (Outcome::narrowing(position, &constraint.cells, &kept), Proof::by_constraint(id))
            }
            _ => return None,
        };
        let step = Step {
            rule: self.step.rule.clone(),
            outcome,
            reasoning: Reasoning { proof, ..self.step.reasoning.clone() },
        };
        let step = step.unfolded(position, Interrupt::NEVER).ok()?;
        let cases = step.cases(position);
        (step.reasoning.proof.depth() == 0
            && (cases <= FEW_CASES || cases <= self.step.cases(&self.position)))
        .then_some(step)
    }
}

/// A step that was found in `origin`, without the conclusions that `position` has already and with that
/// position's numbers for derived sums.
pub(super) fn restated(step: &Step, origin: &Position, position: &Position) -> Option<Step> {
    let (mut step, mut is_known) = (step.clone(), true);
    let Outcome { place, eliminate, learn } = &mut step.outcome;
    [place, eliminate]
        .into_iter()
        .for_each(|list| list.retain(|one| position.marks(one.cell).contains(one.digit)));
    learn.retain(|fact| !position.facts().contains(fact));
    let (declared, first_own) = (origin.layout().constraints().len(), origin.next_constraint_id());
    let renumbered = |id: ConstraintId| match id.0.checked_sub(first_own.0) {
        _ if id.index() < declared => Some(id),
        Some(own) => Some(ConstraintId(position.next_constraint_id().0 + own)),
        None => position
            .constraints()
            .skip(declared)
            .find(|known| known.1 == origin.constraint(id))
            .map(|known| known.0),
    };
    step.reasoning.proof.renumber(&mut |id| match renumbered(*id) {
        Some(new) => *id = new,
        None => is_known = false,
    });
    step.reasoning.roles.retain_mut(|(_, item)| match item {
        Item::Constraint(id) => renumbered(*id).map(|new| *id = new).is_some(),
        _ => true,
    });
    is_known.then_some(step)
}

/// The steps and their end, or else the place of one that no longer passes the checker or the limits.
type Retaken = Result<(Vec<Step>, Position), usize>;

/// If it `widens`, a step on one clue draws all that the clue gives by then.
pub(super) fn retake(
    mut position: Position,
    found: &[&Found],
    profile: &Profile,
    widens: bool,
    interrupt: Interrupt,
) -> Result<Retaken, Interrupted> {
    let (mut steps, mut rest) = (Joiner::default(), found);
    while let [first, later @ ..] = rest {
        let failure = Err(found.len() - rest.len());
        let Some(mut step) = restated(first.step, &first.position, &position) else { return Ok(failure) };
        if step.outcome.is_empty() {
            rest = later;
            continue;
        }
        let mobility = first.need.as_ref().map(|need| &need.mobility);
        // Anything less than the digit of a cage's last cell would read like a slip in the subtraction.
        let is_open = |cell: &&Cell| !position.marks(**cell).is_empty();
        let is_last_cell = matches!(mobility, Some(&Mobility::Fillings(id))
            if position.constraint(id).cells.iter().filter(is_open).count() == 1);
        let fits = |wider: &Step| {
            let is_covered = |one: &Candidate| {
                wider.outcome.eliminate.contains(one)
                    || wider.outcome.place.iter().any(|own| own.cell == one.cell)
            };
            let beyond = |all: &[Candidate], own: &[Candidate]| {
                all.iter().copied().filter(|one| !own.contains(one)).collect()
            };
            let further = Outcome {
                place: beyond(&wider.outcome.place, &step.outcome.place),
                eliminate: beyond(&wider.outcome.eliminate, &step.outcome.eliminate),
                learn: Vec::new(),
            };
            step.outcome.place.iter().all(|one| wider.outcome.place.contains(one))
                && step.outcome.eliminate.iter().all(is_covered)
                && (is_last_cell || !later.iter().any(|one| one.is_spoiled_by(&further)))
                && profile.reader.admits(wider, wider.cases(&position), &position)
        };
        step = widens.then(|| first.widened(&position)).flatten().filter(fits).unwrap_or(step);
        if let Some(single) = ready_single(&step, &position, profile, interrupt)? {
            let before = position.clone();
            single.outcome.apply(&mut position);
            steps.push(single, before, false, profile);
            continue;
        }
        rest = later;
        let cells = first.need.iter().flat_map(|need| &need.cells);
        if cells.into_iter().any(|&cell| position.marks(cell) != first.position.marks(cell))
            || first.position.facts() != position.facts()
        {
            match check(&position, &step.outcome, &step.reasoning.proof, interrupt) {
                Err(Rejection::Interrupted(interrupted)) => return Err(interrupted),
                Ok(()) if profile.reader.admits(&step, step.cases(&position), &position) => {}
                _ => return Ok(failure),
            }
        }
        let before = position.clone();
        step.outcome.apply(&mut position);
        let is_in_sentences =
            !matches!(mobility, Some(Mobility::Single | Mobility::Notation)) && !step.has_notation(&before);
        steps.push(step, before, is_in_sentences, profile);
    }
    Ok(Ok((steps.steps, position)))
}

/// Sentences have nothing to say of a cell that is down to one digit already, so a single fills it first. A clue's step in
/// notation may fill such cells along the way, but not as all that it does.
fn ready_single(
    step: &Step,
    position: &Position,
    profile: &Profile,
    interrupt: Interrupt,
) -> Result<Option<Step>, Interrupted> {
    let (Outcome { place, eliminate, learn }, is_ready) =
        (&step.outcome, |one: &Candidate| position.marks(one.cell).len() == 1);
    let cites_clue = || step.reasoning.proof.lines().any(|line| !line.constraints().is_empty());
    let is_idle = eliminate.is_empty() && learn.is_empty() && place.iter().all(is_ready) && cites_clue();
    let ready = place.iter().find(|one| is_ready(one));
    let Some(&ready) = ready.filter(|_| !step.is_single() && (is_idle || !step.has_notation(position)))
    else {
        return Ok(None);
    };
    single_at(ready, position, profile, interrupt)
}

/// The simplest single that places `digit`, if there is one.
pub(super) fn single_at(
    digit: Candidate,
    position: &Position,
    profile: &Profile,
    interrupt: Interrupt,
) -> Result<Option<Step>, Interrupted> {
    let singles = profile.entries().iter().filter(|(rule, _)| rule.info().is_single()).cloned().collect();
    let all = profile.with_entries(singles).find(&View::new(position, interrupt), Keep::All)?;
    all.into_iter()
        .find(|one| one.outcome.place == [digit])
        .map(|one| one.unfolded(position, interrupt))
        .transpose()
}

/// The steps so far.
#[derive(Default)]
struct Joiner {
    steps: Vec<Step>,
    /// The parts of the last step with their positions, if another may join it.
    parts: Vec<(Step, Position)>,
}

impl Joiner {
    fn push(&mut self, step: Step, position: Position, is_in_sentences: bool, profile: &Profile) {
        match self.with(&step, &position, profile).filter(|_| is_in_sentences) {
            Some(joined) => _ = self.steps.last_mut().map(|last| *last = joined),
            None => {
                self.parts.clear();
                self.steps.push(step.clone());
            }
        }
        let fills = !step.outcome.place.is_empty()
            || step.outcome.eliminate.iter().any(|one| position.board().is_switch(one.cell));
        match is_in_sentences && !fills && step.outcome.learn.is_empty() {
            true => self.parts.push((step, position)),
            false => self.parts.clear(),
        }
    }

    /// The last step with `next` added, if they belong together.
    fn with(&self, next: &Step, position: &Position, profile: &Profile) -> Option<Step> {
        let ((last, before), (_, start)) = self.parts.last().zip(self.parts.first())?;
        let clues = |step: &Step| {
            let cited = step.reasoning.proof.lines().flat_map(|line| line.constraints());
            cited
                .map(|id| position.layout().clue_of(id).map_or(id, |clue| clue.constraints.start))
                .sorted_unstable()
                .dedup()
                .collect_vec()
        };
        let is_akin = last.rule.info().key() == next.rule.info().key() && last.name() == next.name();
        if !is_akin
            || clues(last) != clues(next)
                && !Argument::is_twin_of(&last.argument(before), &next.argument(position))
        {
            return None;
        }
        let joined = self.parts.iter().rfold(next.clone(), |then, (first, _)| {
            let eliminated =
                Outcome::eliminating([&first.outcome.eliminate[..], &then.outcome.eliminate].concat());
            let further = then.reasoning.roles.iter().filter(|role| !first.reasoning.roles.contains(role));
            let roles = first.reasoning.roles.iter().chain(further).cloned().collect();
            let proof =
                then.reasoning.proof.without(first.outcome.eliminate.clone(), first.reasoning.proof.clone());
            let outcome = Outcome { eliminate: eliminated.eliminate, ..then.outcome };
            Step { rule: then.rule, outcome, reasoning: Reasoning { proof, roles, ..then.reasoning } }
        });
        let argument = joined.argument(start);
        let is_brief = argument.reasons.len() <= MOST_JOINED_SENTENCES && argument.is_plain(start);
        (is_brief && profile.reader.admits(&joined, joined.cases(start), start)).then_some(joined)
    }
}
