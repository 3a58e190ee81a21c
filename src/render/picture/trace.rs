//! The first supposition of a proof, followed from clause to clause as its sentences say it.

use coverset_engine::propagate::Marks;
use coverset_engine::reasons::words::{self, Change};
use coverset_engine::{
    Candidate, Cell, Claim, ConstraintId, DigitSet, Hypothesis, Inference, JoinText, Line, Position, Proof,
    Set, Step, Text, notation, text,
};
use itertools::Itertools;

use super::cited;

/// What is supposed, what follows, and what runs out.
#[derive(Default)]
pub(super) struct Trace {
    /// The candidates that it is about, and the supposition in words.
    pub supposed: (Vec<Candidate>, String),
    /// The candidates of the step's further suppositions.
    pub others: Vec<Candidate>,
    /// What each clause does to its cells, and that in words.
    pub clauses: Vec<(Vec<Change>, String)>,
    /// Where it fails, and how.
    pub ending: Option<(Vec<Cell>, String)>,
    /// What it uses.
    pub constraints: Vec<ConstraintId>,
}

/// A place in a proof.
#[derive(Clone)]
struct Stage {
    position: Position,
    marks: Marks,
}

/// A supposition, the stage before it, and its refutation.
type Case<'a> = (Hypothesis, Stage, &'a Proof);

impl Trace {
    pub fn of(step: &Step, position: &Position) -> Option<Self> {
        let (start, mut cases) =
            (Stage { position: position.clone(), marks: Marks::new(position) }, Vec::new());
        start.gather(&step.reasoning.proof, &step.outcome.claims(), &mut cases);
        let ((hypothesis, before, proof), others) = cases.split_first()?;
        let supposed = before.supposed(hypothesis);
        let others = others.iter().flat_map(|(other, stage, _)| stage.supposed(other).0);
        let mut trace = Self {
            others: others.filter(|one| !supposed.0.contains(one)).unique().collect(),
            supposed,
            constraints: proof.premises().constraints,
            ..Self::default()
        };
        let marks = before.marks.under(before.position.layout(), hypothesis)?;
        trace.ending = trace.follow(Stage { marks, position: before.position.clone() }, proof);
        Some(trace)
    }

    /// Adds the clauses of a refutation, and returns its ending.
    fn follow(&mut self, mut stage: Stage, mut proof: &Proof) -> Option<(Vec<Cell>, String)> {
        loop {
            proof = match proof {
                Proof::Through { pairs, then } => {
                    stage.marks.cite(pairs);
                    then
                }
                Proof::Infer { inferences, then } => {
                    for mut run in stage.runs(inferences, &self.supposed.0) {
                        let emptied = run.changes.iter().position(|change| change.2.is_empty());
                        let lost = emptied.map(|place| Set::Cell(run.changes.split_off(place)[0].0));
                        self.say(&stage.position, run.changes, run.truth);
                        if let Some(lost) = lost {
                            return Some(stage.run_out(run.truth.unwrap_or(&lost)));
                        }
                    }
                    then
                }
                Proof::Remove { candidates, then, .. } => {
                    let changes = stage.strike(candidates);
                    self.say(&stage.position, changes, None);
                    then
                }
                Proof::Assume { candidate, then, .. } => {
                    let changes = stage.strike(&[*candidate]);
                    self.say(&stage.position, changes, None);
                    then
                }
                Proof::Lemma { fact, then, .. } => {
                    stage.position.learn(fact.clone());
                    then
                }
                _ => return stage.ending(proof),
            }
        }
    }

    /// `truth` is that of a single.
    fn say(&mut self, position: &Position, changes: Vec<Change>, truth: Option<&Set>) {
        let said = match (&changes[..], truth) {
            ([], _) => return,
            (&[(cell, _, kept)], Some(truth)) => {
                words::options(position, truth, &kept.iter().map(|digit| cell.with(digit)).collect_vec())
            }
            _ => words::changes(position.board(), &changes).listed("and"),
        };
        self.clauses.push((changes, said.render(position)));
    }
}

/// Inferences that make one clause: those from one clue, or one single.
struct Run<'a> {
    /// The title of the clue, or the truth of the single.
    title: Option<Text>,
    truth: Option<&'a Set>,
    changes: Vec<Change>,
}

impl Stage {
    /// Gathers the outermost suppositions by which `proof` shows `claims`, in the order in which they are said.
    fn gather<'a>(mut self, proof: &'a Proof, claims: &[Claim], cases: &mut Vec<Case<'a>>) {
        let then = match proof {
            Proof::Through { pairs, then } => {
                self.marks.cite(pairs);
                then
            }
            Proof::Infer { inferences, then } => {
                inferences.iter().for_each(|inference| self.marks.draw(self.position.layout(), inference));
                then
            }
            Proof::Lemma { fact, by, then } => {
                self.clone().gather(by, &[Claim::Fact(fact)], cases);
                self.position.learn(fact.clone());
                then
            }
            Proof::Remove { candidates, by, then } => {
                self.clone().gather(by, &candidates.iter().copied().map(Claim::False).collect_vec(), cases);
                self.strike(candidates);
                then
            }
            Proof::Assume { candidate, refutation, then } => {
                cases.push((Hypothesis::that(*candidate), self.clone(), refutation));
                self.strike(&[*candidate]);
                then
            }
            Proof::Each(_) | Proof::Split { .. } => {
                let denials = claims.iter().flat_map(|claim| claim.denials(&self.position));
                for denial in denials.filter(|one| self.marks.under(self.position.layout(), one).is_some()) {
                    let refutation = match proof {
                        Proof::Each(each) => each.iter().find(|case| case.0 == denial).map(|case| &case.1),
                        _ => Some(proof),
                    };
                    cases.extend(refutation.map(|refutation| (denial, self.clone(), refutation)));
                }
                return;
            }
            _ => return,
        };
        self.gather(then, claims, cases);
    }

    /// What a hypothesis is about, and its words. To deny digits of one cell is to suppose its others.
    fn supposed(&self, Hypothesis { holds, fails }: &Hypothesis) -> (Vec<Candidate>, String) {
        let (position, board) = (&self.position, self.position.board());
        let denied = fails.iter().copied().filter(|&one| self.marks.has(one)).collect_vec();
        let changes = self.clone().strike(&denied);
        let (members, said) =
            match (&changes[..], denied.iter().map(|&one| board.name_of(one)).all_equal_value()) {
                (&[(cell, _, kept)], _) => {
                    (kept.iter().map(|digit| cell.with(digit)).collect(), words::changes(board, &changes))
                }
                (_, Ok(digit)) => {
                    let cells = changes.iter().map(|change| change.0).collect_vec();
                    (denied.clone(), vec![words::statement(board, &cells, &format!("not {digit}"))])
                }
                _ => (denied.clone(), words::losses(board, &changes)),
            };
        let said = holds.iter().map(|&one| words::one_of(board, &[one])).chain(said).listed("and");
        ([holds.clone(), members].concat(), said.render(position))
    }

    /// What striking candidates does to their cells.
    fn changes(&self, candidates: &[Candidate]) -> Vec<Change> {
        let cells = candidates.iter().filter(|&&one| self.marks.has(one)).map(|one| one.cell).unique();
        let change = |cell| {
            let lost: DigitSet =
                candidates.iter().filter(|one| one.cell == cell).map(|one| one.digit).collect();
            (cell, self.marks.digits(cell), self.marks.digits(cell) - lost)
        };
        cells.map(change).collect()
    }

    fn strike(&mut self, candidates: &[Candidate]) -> Vec<Change> {
        let changes = self.changes(candidates);
        candidates.iter().for_each(|&one| self.marks.strike(one));
        changes
    }

    /// Draws `inferences`. One that only repeats what is known or `supposed` makes no clause.
    fn runs<'a>(&mut self, inferences: &'a [Inference], supposed: &[Candidate]) -> Vec<Run<'a>> {
        let mut runs = Vec::<Run>::new();
        for inference in inferences {
            let run = match inference {
                Inference::Narrowing { constraint, removed, .. } => Run {
                    title: Some(notation::title(&self.position, *constraint).spelled(&self.position)),
                    truth: None,
                    changes: self.changes(removed),
                },
                Inference::Single { truth, candidate: one } => {
                    let before = self.marks.digits(one.cell);
                    let is_known =
                        self.marks.has(*one) && (self.marks.is_chosen(one.cell) || supposed == [*one]);
                    let change = (!is_known).then_some((one.cell, before, before & DigitSet::of(one.digit)));
                    Run { title: None, truth: Some(truth), changes: Vec::from_iter(change) }
                }
            };
            self.marks.draw(self.position.layout(), inference);
            let goes_on = |last: &&mut Run| match run.truth {
                None => last.title == run.title,
                Some(Set::Cell(cell)) => {
                    last.title.is_some() && last.changes.iter().any(|one| one.0 == *cell)
                }
                Some(_) => false,
            };
            let Some(last) = runs.last_mut().filter(goes_on) else {
                runs.extend(Some(run).filter(|run| !run.changes.is_empty()));
                continue;
            };
            for change in run.changes {
                match last.changes.iter_mut().find(|one| one.0 == change.0) {
                    Some(earlier) => earlier.2 = change.2,
                    None => last.changes.push(change),
                }
            }
        }
        runs
    }

    fn run_out(&self, truth: &Set) -> (Vec<Cell>, String) {
        let cells = truth.members(self.position.layout()).map(|one| one.cell).collect();
        (cells, words::run_out(&self.position, truth).render(&self.position))
    }

    /// Where a leaf or a split shows that the supposition fails.
    fn ending(&self, proof: &Proof) -> Option<(Vec<Cell>, String)> {
        let position = &self.position;
        let (cells, said): (Vec<Cell>, Text) = match proof {
            Proof::Enumeration(premises) => match (&premises.constraints[..], &premises.truths[..]) {
                (&[id], _) => {
                    (cited::cells_of(position, id), text!("{} cannot be met", notation::title(position, id)))
                }
                (_, [truth]) => return Some(self.run_out(truth)),
                _ => return None,
            },
            Proof::Split { truth, .. } => {
                let options = position.live(truth).filter(|&one| self.marks.has(one)).collect_vec();
                if options.is_empty() {
                    return Some(self.run_out(truth));
                }
                let said = text!("{}, and each case fails", words::options(position, truth, &options));
                (options.iter().map(|one| one.cell).collect(), said)
            }
            Proof::Count { truths, .. } => {
                let members = truths.iter().flat_map(|truth| position.live(truth));
                let cells = members.filter(|&one| self.marks.has(one)).map(|one| one.cell);
                (cells.collect(), text!("digits or room run short here"))
            }
            Proof::Cut { constraint, wall } => {
                (wall.clone(), text!("these cut {}", notation::title(position, *constraint)))
            }
            _ => (Line::Part(proof).cells(position), text!("these cannot all be filled")),
        };
        Some((cells, said.render(position)))
    }
}
