//! From a finder's sketch to a proof that carries its inferences and cites its pairs.

use itertools::Itertools;

use super::cases::count;
use super::emptied::{cut_short, empty_cell};
use super::{MOST_COUNTED_CASES, Marks, Propagation, Strength, fewest};
use crate::check::{Rejection, check_briefly};
use crate::{
    Candidate, Claim, Hypothesis, Inference, Interrupt, Interrupted, Outcome, Position, Premises, Proof, Set,
};

/// A constraint with no more fillings than this is argued by listing them.
const MOST_LISTED: usize = 4;
/// For one with more, splits with up to this many ends are tried instead.
const MOST_SPLIT: usize = 12;

/// The proof that `sketch` stands for. A list of premises stays as it is if it would come to more cases than are
/// counted, or if it proves nothing.
pub fn unfold(
    position: &Position,
    outcome: &Outcome,
    sketch: Proof,
    interrupt: Interrupt,
) -> Result<Proof, Interrupted> {
    with_its_pairs(position, outcome, expand(position, outcome, sketch, interrupt)?, interrupt)
}

/// The first half of that: the proof with its inferences, but its pairs not yet cited.
pub(crate) fn expand(
    position: &Position,
    outcome: &Outcome,
    sketch: Proof,
    interrupt: Interrupt,
) -> Result<Proof, Interrupted> {
    if !sketch.parts().any(may_unfold) {
        return Ok(sketch);
    }
    let context = Context {
        position,
        interrupt,
        marks: Marks::through_all_pairs(position),
        known: Hypothesis::default(),
    };
    context.proof(sketch, &outcome.claims())
}

fn may_unfold(part: &Proof) -> bool {
    match part {
        Proof::Enumeration(premises) => !premises.constraints.is_empty() || part.is_sketch(),
        Proof::Swap { .. } => true,
        _ => part.is_sketch(),
    }
}

/// One point of a sketch.
#[derive(Clone)]
struct Context<'a> {
    position: &'a Position,
    interrupt: Interrupt<'a>,
    marks: Marks,
    /// All that has been supposed or drawn on the way here.
    known: Hypothesis,
}

impl Context<'_> {
    fn under(&self, hypothesis: &Hypothesis) -> Option<Self> {
        let marks = self.marks.under(self.position.layout(), hypothesis)?;
        let known = Hypothesis {
            holds: [&self.known.holds[..], &hypothesis.holds].concat(),
            fails: [&self.known.fails[..], &hypothesis.fails].concat(),
        };
        Some(Self { marks, known, ..*self })
    }

    fn proof(&self, sketch: Proof, claims: &[Claim]) -> Result<Proof, Interrupted> {
        // The way here may have emptied a cell that the sketch expects to fill. That ends the argument.
        if let Some(end) = empty_cell(&self.marks).filter(|_| claims == [Claim::Absurd]) {
            return Ok(end);
        }
        Ok(match sketch {
            _ if !sketch.parts().any(may_unfold) => sketch,
            Proof::Infer { .. } | Proof::Each(_) | Proof::Through { .. } | Proof::Remove { .. } => sketch,
            Proof::Lemma { fact, by, then } => {
                let position = &self.position.knowing(&fact);
                let by = self.proof(*by, &[Claim::Fact(&fact)])?;
                Context { position, ..self.clone() }.proof(*then, claims)?.given(fact, by)
            }
            Proof::Assume { candidate, refutation, then } => {
                let refutation = match self.under(&Hypothesis::that(candidate)) {
                    Some(supposed) => supposed.proof(*refutation, &[Claim::Absurd])?,
                    None => Proof::Evident,
                };
                let after = self.under(&Hypothesis::none_of([candidate])).expect("nothing is supposed true");
                after.proof(*then, claims)?.after(vec![(candidate, refutation)])
            }
            Proof::Enumeration(ref premises) if !sketch.is_sketch() => {
                let cases = |proof: &Proof| count(self.position, self.marks.clone(), proof, claims);
                let listed = cases(&sketch);
                let mut glance = (listed > MOST_LISTED)
                    .then(|| Propagation::with_cells(self.position, premises, Strength::Glance));
                let split = self.each(claims, |supposed| {
                    Ok(glance.as_mut().and_then(|glance| {
                        glance.restart(&supposed.known).refute(MOST_SPLIT.min(listed)).ok()
                    }))
                })?;
                split.filter(|split| cases(split) < listed).unwrap_or(sketch)
            }
            Proof::Enumeration(ref premises) => self.enumeration(premises, None, claims)?.unwrap_or(sketch),
            Proof::Swap { ref premises, ref cells } => {
                let mut premises = premises.clone();
                premises.truths.extend(cells.iter().map(|&(cell, _)| Set::Cell(cell)));
                let leaf = Proof::Swap { premises: Premises::default(), cells: cells.clone() };
                self.enumeration(&premises, Some(&leaf), claims)?.unwrap_or(sketch)
            }
            Proof::Split { ref first, ref truth, ref cases }
                if sketch.parts().any(|part| part.is_sketch() || matches!(part, Proof::Swap { .. })) =>
            {
                self.each(claims, |supposed| supposed.split(first, truth, cases).map(Some))?.unwrap_or(sketch)
            }
            _ => sketch,
        })
    }

    /// A refutation of each way in which a claim could be wrong, if `refute` has one for all.
    fn each(
        &self,
        claims: &[Claim],
        mut refute: impl FnMut(&Self) -> Result<Option<Proof>, Interrupted>,
    ) -> Result<Option<Proof>, Interrupted> {
        let mut cases = Vec::new();
        for denial in claims.iter().flat_map(|claim| claim.denials(self.position)) {
            self.interrupt.check()?;
            let Some(supposed) = self.under(&denial) else { continue };
            let Some(refutation) = refute(&supposed)? else { return Ok(None) };
            cases.push((denial, refutation));
        }
        Ok(if claims == [Claim::Absurd] { cases.pop().map(|case| case.1) } else { Some(Proof::Each(cases)) })
    }

    fn enumeration(
        &self,
        premises: &Premises,
        leaf: Option<&Proof>,
        claims: &[Claim],
    ) -> Result<Option<Proof>, Interrupted> {
        let mut exact = Propagation::with_cells(self.position, premises, Strength::Exact);
        self.each(claims, |supposed| {
            Ok(exact.restart(&supposed.known).refute_or(leaf, MOST_COUNTED_CASES).ok())
        })
    }

    /// All that `first` forces, and then the cases.
    fn split(
        &self,
        first: &Premises,
        truth: &Set,
        cases: &[(Candidate, Proof)],
    ) -> Result<Proof, Interrupted> {
        let (mut after, mut inferences) = (self.clone(), Vec::new());
        if !first.is_empty() {
            let mut exact = Propagation::new(self.position, first.clone(), Strength::Exact);
            if let Some(refutation) = exact.restart(&self.known).follow(usize::MAX) {
                return Ok(refutation);
            }
            let cells =
                first.constraints.iter().flat_map(|&id| &self.position.constraint(id).cells).collect_vec();
            inferences = exact.inferences_about(|one, is_true| is_true || cells.contains(&&one.cell));
            for inference in &inferences {
                after.marks.draw(self.position.layout(), inference);
                if let Inference::Narrowing { removed, .. } = inference {
                    after.known.fails.extend(removed);
                }
            }
            // The checker also writes in each cell that a constraint has left one digit.
            let written =
                cells.iter().filter(|&&&cell| self.position.is_open(cell) && after.marks.is_chosen(cell));
            let written = written.filter_map(|&&cell| Some(cell.with(after.marks.digits(cell).single()?)));
            after.known.holds = exact.chosen().chain(written).unique().collect();
        }
        let mut unfolded = Vec::new();
        for (option, case) in cases {
            if let Some(supposed) = after.under(&Hypothesis::that(*option)) {
                unfolded.push((*option, supposed.proof(case.clone(), &[Claim::Absurd])?));
            }
        }
        Ok(Proof::Split { first: Premises::default(), truth: truth.clone(), cases: unfolded }
            .following(inferences))
    }
}

/// Cites the pairs that a proof uses as direct exclusions. The checker says which those are.
pub(crate) fn with_its_pairs(
    position: &Position,
    outcome: &Outcome,
    proof: Proof,
    interrupt: Interrupt,
) -> Result<Proof, Interrupted> {
    let layout = position.layout();
    if layout.constraints().is_empty()
        || !layout.board().variables().any(|cell| !layout.pairs_at(cell).is_empty())
    {
        return Ok(proof);
    }
    let pairs = layout.pairs_among(&proof.cells(position, outcome));
    let mut cited = Proof::Through { pairs: pairs.clone(), then: Box::new(proof) };
    let fewest_pairs = |cited: &mut Proof| {
        fewest_accepted(pairs.clone(), |some| {
            if let Proof::Through { pairs, .. } = cited {
                some.clone_into(pairs);
            }
            check_briefly(position, outcome, cited, interrupt)
        })
    };
    let mut needed = fewest_pairs(&mut cited)?;
    // A pair that excludes directly may empty a cell that the proof expects to fill. It is then rejected with any pairs.
    if let Proof::Through { pairs: own, .. } = &mut cited
        && !needed.is_empty()
        && needed.len() == pairs.len()
    {
        own.clone_from(&pairs);
        if check_briefly(position, outcome, &cited, interrupt).is_err() {
            cited = cut_short(position, Marks::new(position), cited, false);
            needed = fewest_pairs(&mut cited)?;
        }
    }
    let Proof::Through { then: proof, .. } = cited else { unreachable!("it was made so") };
    Ok(proof.through(needed))
}

/// The [`fewest`] items that the checker accepts. Once it finds a test too large, the rest are kept.
pub(crate) fn fewest_accepted<T: Copy>(
    items: Vec<T>,
    mut check: impl FnMut(&[T]) -> Result<(), Rejection>,
) -> Result<Vec<T>, Interrupted> {
    let mut last = Ok(());
    let needed = fewest(items, |some| {
        if !matches!(last, Err(Rejection::TooLarge | Rejection::Interrupted(_))) {
            last = check(some);
        }
        last.is_ok()
    });
    if let Err(Rejection::Interrupted(interrupted)) = last { Err(interrupted) } else { Ok(needed) }
}
