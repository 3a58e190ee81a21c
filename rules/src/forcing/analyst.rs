//! Case analysis on a net: where the net stalls, each candidate of some truth is supposed in turn.

use coverset_engine::Interrupt;
use coverset_engine::propagate::{Marks, Needs, Premise, Propagation, Reasons, tidied};

use crate::technique::*;

/// Splits are nested no deeper, which bounds the stack of everything that reads the proof.
const DEEPEST: usize = 200;

/// What came of supposing a candidate.
pub(crate) enum Finding {
    Refuted {
        proof: Proof,
        cases: usize,
    },
    /// In some case every truth of the net is met.
    Consistent,
    OutOfBudget,
    TooDeep,
}

/// The proof of a [`Finding`] about `candidate`, without its idle inferences.
pub(crate) fn finished(position: &Position, candidate: Candidate, proof: Proof) -> Proof {
    let mut marks = Marks::new(position);
    marks.choose(position.layout(), candidate);
    tidied(position.layout(), marks, proof)
}

/// What ends an analysis early.
type Failure = Result<Box<Finding>, Interrupted>;

/// A refuted case.
struct Refutation {
    proof: Proof,
    /// The places in the trail that it relies on.
    needs: Needs,
    cases: usize,
}

/// Splits where contradictions have been, and remembers that from one candidate to the next.
pub(crate) struct Analyst<'a> {
    pub net: Propagation<'a>,
    interrupt: Interrupt<'a>,
    /// Per truth, how much it has had to do with contradictions, recent ones counting more.
    activity: Vec<f64>,
    bump: f64,
    budget: usize,
}

impl<'a> Analyst<'a> {
    pub fn new(net: Propagation<'a>, interrupt: Interrupt<'a>) -> Self {
        Self { activity: vec![0.0; net.counts().len()], bump: 1.0, net, interrupt, budget: 0 }
    }

    /// Refutes `candidate` in at most `budget` cases, and takes those used from the budget.
    pub fn analyse(&mut self, candidate: Candidate, budget: &mut usize) -> Result<Finding, Interrupted> {
        self.budget = *budget;
        let result = self.refute(candidate, 0);
        self.net.rewind(0);
        *budget = self.budget;
        match result {
            Ok(Refutation { proof, cases, .. }) => Ok(Finding::Refuted { proof, cases }),
            Err(failure) => failure.map(|finding| *finding),
        }
    }

    /// Supposes `candidate` and refutes it. The caller rewinds.
    fn refute(&mut self, candidate: Candidate, depth: usize) -> Result<Refutation, Failure> {
        self.interrupt.check().map_err(Err)?;
        self.budget = self.budget.checked_sub(1).ok_or_else(|| Ok(Box::new(Finding::OutOfBudget)))?;
        let start = self.net.length();
        let broken = self.net.suppose(candidate).propagate();
        let Refutation { proof, mut needs, cases } = match broken {
            Some(broken) => {
                let (proof, needs) = self.net.clash(broken, Reasons::All);
                Refutation { proof, needs, cases: 0 }
            }
            None => self.split(depth)?,
        };
        let proof = proof.following(self.net.inferences(&mut needs, start, Reasons::All));
        if broken.is_some() {
            self.reward(&needs);
        }
        Ok(Refutation { proof, needs, cases: cases + 1 })
    }

    /// Refutes every case of the most promising truth.
    fn split(&mut self, depth: usize) -> Result<Refutation, Failure> {
        let net = &self.net;
        let open = (0..net.counts().len()).filter(|&truth| net.is_open(truth));
        let promises = open.map(|truth| (truth, self.promise(truth)));
        let (truth, _) =
            promises.max_by(|a, b| a.1.total_cmp(&b.1)).ok_or_else(|| Ok(Box::new(Finding::Consistent)))?;
        if depth == DEEPEST {
            return Err(Ok(Box::new(Finding::TooDeep)));
        }
        let (here, mut needs) = (net.length(), net.needs_of(Premise::Truth(truth as u32)));
        let (mut cases, mut case_count) = (Vec::new(), 0);
        for member in net.options(truth).collect_vec() {
            let mut case = self.refute(member, depth + 1)?;
            self.net.rewind(here);
            let needs_case = case.needs.contains(here);
            case.needs.remove_range(here.min(case.needs.len())..);
            if !needs_case && matches!(case.proof, Proof::Split { .. }) {
                // The refutation never used this case, so it stands in for the whole split.
                return Ok(Refutation { cases: case.cases - 1, ..case });
            }
            needs.union_with(&case.needs);
            case_count += case.cases;
            cases.push((member, case.proof));
        }
        let proof = Proof::Split {
            first: Default::default(),
            truth: self.net.premises().truths[truth].clone(),
            cases,
        };
        Ok(Refutation { proof, needs, cases: case_count })
    }

    /// Narrow truths that have been near contradictions promise the smallest trees.
    pub fn promise(&self, truth: usize) -> f64 {
        (self.activity[truth] + self.bump) / f64::from(self.net.counts()[truth].max(1)).powi(2)
    }

    /// Credits the truths of the candidates that a contradiction relied on.
    fn reward(&mut self, needs: &Needs) {
        for time in needs.ones() {
            for &truth in self.net.truths_of(self.net.decided_at(time)) {
                self.activity[truth] += self.bump;
            }
        }
        self.bump *= 1.01;
        if self.bump > 1e100 {
            self.activity.iter_mut().for_each(|activity| *activity /= self.bump);
            self.bump = 1.0;
        }
    }
}
