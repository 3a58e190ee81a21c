//! Going through a proof in the order in which it is said.

use itertools::Itertools;

use super::scope::Scope;
use super::sentences::{are_alike, chained, finished};
use super::{Argument, Reason, bound, constraint, count, listing, words};
use crate::{Claim, Fact, Hypothesis, Inference, JoinText, Line, Outcome, Position, Proof, Set, Text, text};

pub(super) fn argument(position: &Position, outcome: &Outcome, proof: &Proof) -> Argument {
    let addresses = proof.lines().map(Line::address).collect_vec();
    let mut argument = prove(Scope::of_proof(position, &addresses), proof, &outcome.claims());
    argument
        .reasons
        .iter_mut()
        .for_each(|reason| (reason.titles, reason.by, reason.ending) = Default::default());
    Argument { question: argument.question.capitalised(), claim: argument.claim.capitalised(), ..argument }
}

impl Argument {
    /// Some sentences, with the hint that they give.
    pub(super) fn of(scope: &Scope, reasons: Vec<Reason>, question: Text, claim: Text) -> Self {
        Self {
            reasons,
            question: question.spelled(scope.position) + "?",
            claim: claim.spelled(scope.position) + ".",
        }
    }

    /// This and then `more`. The hint is that of the first part that has one.
    pub(super) fn then(mut self, more: impl Into<Self>) -> Self {
        let more = more.into();
        self.reasons.extend(more.reasons);
        if self.question.is_empty() { Self { reasons: self.reasons, ..more } } else { self }
    }
}

impl From<Vec<Reason>> for Argument {
    fn from(reasons: Vec<Reason>) -> Self {
        Self { reasons, ..Self::default() }
    }
}

/// Why `claims` hold, ending with the claims themselves.
fn prove(mut scope: Scope, proof: &Proof, claims: &[Claim]) -> Argument {
    let unsaid = |said: &[Claim]| claims.iter().copied().filter(|claim| !said.contains(claim)).collect_vec();
    match proof {
        Proof::Through { pairs, then } => {
            scope.marks.cite(pairs);
            prove(scope, then, claims)
        }
        Proof::Lemma { fact, by, then } => {
            let (mut lemma, position) =
                (prove(scope.clone(), by, &[Claim::Fact(fact)]), scope.position.knowing(fact));
            let rest = prove(scope.within(&position), then, &unsaid(&[Claim::Fact(fact)]));
            // What follows may begin with the lemma's own conclusion, or only put it the other way round.
            let is_of_one_cell = |truth: &Set| scope.live(truth).iter().map(|one| one.cell).all_equal();
            let is_repeated = matches!(fact, Fact::Truth(truth) if is_of_one_cell(truth) && rest.reasons.len() == 1)
                || scope.fact(fact).is_some_and(|said| said.spelled(&position) + "." == rest.claim);
            lemma.reasons.pop_if(|last| is_repeated && last.lines.is_empty());
            lemma.then(rest)
        }
        Proof::Remove { .. } => removals(scope, proof, claims),
        Proof::Assume { .. } => {
            let (before, mut cases, mut rest) = (scope.clone(), Vec::new(), proof);
            while let Proof::Assume { candidate, refutation, then } = rest {
                let hypothesis = Hypothesis::that(*candidate);
                cases.extend(scope.under(&hypothesis).map(|supposed| (hypothesis, supposed, &**refutation)));
                scope.strike(&[*candidate]);
                rest = then;
            }
            let refuted = cases.iter().map(|case| Claim::False(case.0.holds[0])).collect_vec();
            suppositions(&before, cases).then(before.conclusion(&refuted)).then(prove(
                scope,
                rest,
                &unsaid(&refuted),
            ))
        }
        Proof::Evident => scope.conclusion(claims).into(),
        _ if claims == [Claim::Absurd] => refute(scope, proof, false).into(),
        Proof::Infer { inferences, then } => {
            constraint::forward(&mut scope, inferences).then(prove(scope, then, claims))
        }
        Proof::Each(cases) if matches!(claims, [Claim::Fact(Fact::Sum(_))]) => {
            equal_cells(&scope, cases, claims)
        }
        Proof::Each(_) | Proof::Split { .. } | Proof::Swap { .. } => {
            let case = |(hypothesis, supposed)| {
                let Proof::Each(cases) = proof else { return Some((hypothesis, supposed, proof)) };
                cases.iter().find(|case| case.0 == hypothesis).map(|case| (hypothesis, supposed, &case.1))
            };
            suppositions(&scope, scope.denials(claims).into_iter().filter_map(case).collect())
                .then(scope.conclusion(claims))
        }
        Proof::Combination { houses, sums } => bound::combination(&scope, proof, houses, sums, claims),
        _ if matches!(claims, [Claim::Fact(Fact::House(_))]) => leaf(&scope, proof, claims),
        _ if scope.denials(claims).is_empty() => Argument::default(),
        _ => leaf(&scope, proof, claims),
    }
}

/// A leaf that serves for all of `claims`, which may be just that the suppositions are absurd.
fn leaf(scope: &Scope, leaf: &Proof, claims: &[Claim]) -> Argument {
    let cited = scope.citing_for(Line::Part(leaf), claims);
    match leaf {
        Proof::Count { truths, links } => count::argument(scope, cited, truths, links, claims),
        Proof::Bound(own) => bound::argument(scope, cited, own, claims),
        Proof::Listing { groups, truths } => listing::argument(scope, cited, groups, truths, claims),
        Proof::Cut { constraint, wall } => super::cut::argument(scope, cited, *constraint, wall, claims),
        Proof::Enumeration(one) if one.constraints.len() == 1 => {
            constraint::argument(scope, cited, one.constraints[0], claims)
        }
        Proof::Enumeration(one) if one.truths.len() == 1 => {
            count::one_truth(scope, cited, &one.truths[0], claims)
        }
        _ => finished(scope.position, cited.saying(text!("this cannot be"))).into(),
    }
}

/// Steps that have been joined into one. One that repeats the step before it is said in a word.
fn removals(mut scope: Scope, mut proof: &Proof, claims: &[Claim]) -> Argument {
    let (mut whole, mut model) = (Argument::default(), Vec::new());
    loop {
        let (part, own, rest) = match proof {
            Proof::Remove { candidates, by, then } => {
                (&**by, candidates.iter().copied().map(Claim::False).collect_vec(), Some((candidates, then)))
            }
            _ => (proof, claims.to_vec(), None),
        };
        let argument = prove(scope.clone(), part, &own);
        if !model.is_empty() && scope.depth == 0 && are_alike(&model, &argument.reasons) {
            let cited = argument
                .reasons
                .into_iter()
                .fold(scope.clause(text!("likewise, ")), Reason::with_premises_of);
            whole = whole.then(scope.listed(cited, scope.statements(&own)));
        } else {
            model.clone_from(&argument.reasons);
            whole = whole.then(argument);
        }
        let Some((candidates, then)) = rest else { return whole };
        scope.strike(candidates);
        proof = then;
    }
}

/// `If r1c1 is 4, then…`, once for all the hypotheses that fail in the same words, and `Likewise` for those that
/// fail in the same way.
fn suppositions(scope: &Scope, cases: Vec<(Hypothesis, Scope, &Proof)>) -> Argument {
    let mut groups: Vec<(Vec<Hypothesis>, Vec<Reason>)> = Vec::new();
    for (hypothesis, supposed, proof) in cases {
        let (hypothesis, own) = of_last_digit(&hypothesis, &supposed, proof)
            .unwrap_or_else(|| (hypothesis, refute(supposed, proof, true)));
        match groups
            .iter_mut()
            .find(|group| group.1.iter().map(|one| &one.text).eq(own.iter().map(|one| &one.text)))
        {
            Some((hypotheses, said)) => {
                hypotheses.push(hypothesis);
                *said =
                    said.drain(..).zip(own).map(|(first, second)| first.with_premises_of(second)).collect();
            }
            None => groups.push((vec![hypothesis], own)),
        }
    }
    let mut argument = Argument::default();
    while !groups.is_empty() {
        let (hypotheses, mut body) = groups.remove(0);
        let twins = groups.extract_if(.., |group| are_alike(&body, &group.1)).collect_vec();
        let (supposed, first) = (supposition(scope, &hypotheses), body.remove(0));
        let text = match first.text.is_empty() {
            true => text!("suppose that {}", supposed),
            false => text!("if {}, then {}", supposed, first.text),
        };
        let mut reasons = [finished(scope.position, first.saying(text)), body].concat();
        let said = reasons.iter().map(|reason| reason.text.render(scope.position)).join(" ");
        let depth = reasons.iter().map(|reason| reason.depth).max().unwrap_or_default();
        let claim =
            match reasons.last().and_then(|last| last.ending.as_ref()).filter(|_| depth == scope.depth + 1) {
                Some(ending) => text!("if {}, then in the end {}", supposed, ending),
                None => text!("it cannot be that {}", supposed),
            };
        if !twins.is_empty() {
            let (hypotheses, bodies): (Vec<_>, Vec<_>) = twins.into_iter().unzip();
            let likewise = Reason {
                depth,
                ..scope.clause(text!("likewise if {}", supposition(scope, &hypotheses.concat())))
            };
            let mut likewise = bodies.into_iter().flatten().fold(likewise, Reason::with_premises_of);
            likewise.titles.retain(|title| !said.contains(&title.render(scope.position)));
            reasons.extend(finished(scope.position, likewise));
        }
        let cells = hypotheses[0].holds.iter().chain(&hypotheses[0].fails).map(|one| one.cell);
        let question =
            text!("what goes wrong with some candidates of {}", words::cells(scope.board(), cells, "and"));
        argument = argument.then(Argument::of(scope, reasons, question, claim));
    }
    argument
}

/// If `proof` starts by placing the one digit that `hypothesis` has left a cell: the hypothesis with that digit in it,
/// and how it fails. Otherwise the sentence would be `If r1c1 is 4, then r1c1 is 4`.
fn of_last_digit(hypothesis: &Hypothesis, scope: &Scope, proof: &Proof) -> Option<(Hypothesis, Vec<Reason>)> {
    let Proof::Split { truth: truth @ Set::Cell(_), cases, .. } = proof else { return None };
    let last = scope.live(truth).into_iter().exactly_one().ok()?;
    let (own, fails): (Vec<_>, Vec<_>) = hypothesis.fails.iter().partition(|one| one.cell == last.cell);
    let (_, rest) = cases.iter().find(|case| case.0 == last).filter(|_| !own.is_empty())?;
    let mut placed = scope.under(&Hypothesis::that(last))?;
    placed.depth = scope.depth;
    let mut reasons = refute(placed, rest, true);
    reasons[0] = reasons[0].clone().with_premises_of(scope.citing(Line::Part(proof)));
    Some((Hypothesis { holds: [&hypothesis.holds[..], &[last]].concat(), fails }, reasons))
}

/// That one of `hypotheses` holds.
fn supposition(scope: &Scope, hypotheses: &[Hypothesis]) -> Text {
    let (lone, others): (Vec<_>, Vec<_>) =
        hypotheses.iter().partition(|one| one.holds.len() == 1 && one.fails.is_empty());
    let lone = lone.iter().map(|one| one.holds[0]).collect_vec();
    let whole = |one: &Hypothesis| {
        let held = one.holds.iter().map(|&one| words::one_of(scope.board(), &[one]));
        let lost = one.fails.iter().copied().map(Claim::False).collect_vec();
        let changes = scope.changes(&lost);
        // What is denied of several cells, or beside a digit that is supposed, is one thought.
        let is_one_thought =
            changes.len() + one.holds.len() > 1 || changes.iter().any(|change| change.2.is_empty());
        let lost = match one.fails.iter().map(|one| scope.board().name_of(*one)).all_equal_value() {
            Ok(digit) if is_one_thought && !changes.is_empty() => {
                let cells = changes.iter().map(|change| change.0).collect_vec();
                vec![words::statement(scope.board(), &cells, &format!("not {digit}"))]
            }
            _ => words::changes(scope.board(), &changes),
        };
        held.chain(lost).listed("and")
    };
    let lone = (!lone.is_empty()).then(|| words::one_of(scope.board(), &lone));
    lone.into_iter().chain(others.into_iter().map(whole)).joined(", or if ").spelled(scope.position)
}

/// How the suppositions of `scope` fail. If this `opens` with them, the first reason is a clause that follows
/// `If…, then`, and has no words if the supposition must stand alone.
fn refute(mut scope: Scope, proof: &Proof, opens: bool) -> Vec<Reason> {
    let (position, mut clauses, mut end) = (scope.position, Vec::new(), proof);
    let mut is_over = false;
    loop {
        match end {
            Proof::Through { pairs, then } => {
                scope.marks.cite(pairs);
                end = then;
            }
            Proof::Infer { inferences, then } => {
                is_over = constraint::supposed(&mut scope, inferences, &mut clauses, is_over);
                end = then;
            }
            _ => break,
        }
    }
    let (mut rest, mut fails, pattern) = (Vec::new(), true, deadly_pattern(&scope, end));
    match end {
        _ if is_over => {
            let last = clauses.pop().unwrap_or_default();
            clauses.push(refute(scope.clone(), end, false).into_iter().fold(last, Reason::with_premises_of));
        }
        _ if pattern.is_some() => clauses.extend(pattern),
        Proof::Enumeration(premises) => {
            let cited = scope.citing(Line::Part(end));
            clauses.push(match (&premises.constraints[..], &premises.truths[..]) {
                (&[id], _) => constraint::failure(&scope, cited, id),
                (_, [truth]) => cited.saying(words::run_out(position, truth).spelled(position)),
                _ => cited.saying(text!("this cannot be")),
            });
        }
        Proof::Count { truths, links } if count::shortage(&scope, truths, links).is_some() => {
            let said = count::shortage(&scope, truths, links).unwrap_or_default();
            clauses.push(scope.citing(Line::Part(end)).saying(said.spelled(position)));
        }
        Proof::Split { truth, cases, .. } => {
            let options = scope.live(truth);
            let said = if options.is_empty() {
                words::run_out(position, truth)
            } else {
                words::options(position, truth, &options)
            };
            let (cited, said) = (scope.citing(Line::Part(end)), said.spelled(position));
            let repeated =
                clauses.pop_if(|last| last.text.render(position).ends_with(&said.render(position)));
            clauses.push(
                repeated
                    .map_or_else(|| cited.clone().saying(said), |last| last.with_premises_of(cited.clone())),
            );
            let cases =
                cases.iter().filter(|case| options.contains(&case.0)).filter_map(|(option, proof)| {
                    Some((Hypothesis::that(*option), scope.under(&Hypothesis::that(*option))?, proof))
                });
            (rest, fails) = (suppositions(&scope, cases.collect()).reasons, false);
        }
        Proof::Lemma { .. } | Proof::Assume { .. } | Proof::Remove { .. } | Proof::Evident => {
            (rest, fails) = (prove(scope.clone(), end, &[Claim::Absurd]).reasons, false);
        }
        _ => (rest, fails) = (leaf(&scope, end, &[Claim::Absurd]).reasons, false),
    }
    let mut chained = chained(position, clauses, opens, fails).into_iter();
    let opening = opens.then(|| chained.next().unwrap_or_else(|| scope.clause(Text::default())));
    opening.into_iter().chain(chained.flat_map(|clause| finished(position, clause))).chain(rest).collect()
}

/// If the cells of a swap beneath have come down to its digits: one clause for all its arrangements.
fn deadly_pattern(scope: &Scope, proof: &Proof) -> Option<Reason> {
    let cells = proof
        .parts()
        .find_map(|part| if let Proof::Swap { cells, .. } = part { Some(cells) } else { None })?;
    let is_leaf = matches!(proof, Proof::Swap { .. });
    let is_down = cells.iter().all(|&(cell, digits)| (scope.marks.digits(cell) - digits).is_empty());
    if !(is_leaf || is_down && matches!(proof, Proof::Split { .. })) {
        return None;
    }
    let (board, digits) = (scope.board(), cells.iter().map(|one| one.1).all_equal_value());
    let digits = digits
        .map_or("two digits each".to_owned(), |two| words::digits(board.values_of(cells[0].0), two, "and"));
    let names = words::cells(board, cells.iter().map(|one| one.0).sorted_unstable(), "and");
    let clause =
        scope.clause(text!("{} are down to {}, which could be swapped for a second solution", names, digits));
    Some(Reason { titles: Vec::new(), ..clause.with_premises_of(citing_all(scope.clone(), proof)) })
}

/// A clause without words that stands for all the lines of a refutation by inferences and splits.
fn citing_all(mut scope: Scope, proof: &Proof) -> Reason {
    match proof {
        Proof::Infer { inferences, then } => {
            let cite = |all: Reason, inference| {
                let own = scope.citing(Line::Inference(inference));
                scope.draw(inference);
                all.with_premises_of(own)
            };
            inferences.iter().fold(Reason::default(), cite).with_premises_of(citing_all(scope, then))
        }
        Proof::Split { cases, .. } => {
            let case =
                |(option, proof): &(_, _)| Some(citing_all(scope.under(&Hypothesis::that(*option))?, proof));
            cases.iter().filter_map(case).fold(scope.citing(Line::Part(proof)), Reason::with_premises_of)
        }
        Proof::Swap { .. } => scope.citing(Line::Part(proof)),
        _ => refute(scope, proof, false).into_iter().fold(Reason::default(), Reason::with_premises_of),
    }
}

/// One digit, whichever it is, followed from cell to cell. Every digit takes the same way, so that is said once.
fn equal_cells(scope: &Scope, cases: &[(Hypothesis, Proof)], claims: &[Claim]) -> Argument {
    let position = scope.position;
    let Some((hypothesis, way)) = cases.iter().max_by_key(|case| case.1.inferences().count()) else {
        return Argument::default();
    };
    let start = hypothesis.holds[0].cell;
    let said = |inference: &Inference| match inference {
        Inference::Single { truth: Set::House(id, _), candidate } => {
            text!("{} has room for it only in {}", words::house(position, *id), candidate.cell)
        }
        Inference::Single { candidate, .. } => text!("it is in {}", candidate.cell),
        Inference::Narrowing { constraint, removed, .. } => {
            text!(
                "{} repeats it in {}",
                scope.title(*constraint),
                Text::cells(removed.iter().map(|one| one.cell))
            )
        }
    };
    let each =
        cases.iter().filter_map(|(hypothesis, proof)| Some(citing_all(scope.under(hypothesis)?, proof)));
    let lead = each.fold(scope.clause(text!("whichever digit {} holds, ", start)), Reason::with_premises_of);
    let reasons = [scope.listed(lead, way.inferences().map(said).collect()), scope.conclusion(claims)];
    let question = text!("where else must the digit of {} go", start);
    Argument::of(scope, reasons.concat(), question, scope.statements(claims).joined(""))
}
