//! A step's argument as plain sentences, read off its proof. Nothing here knows a rule or a kind of clue.
//!
//! [`walk`] goes through the proof. [`scope`] holds the marks at each point and finds the premises that a line uses,
//! and [`sentences`] joins clauses. Each other file words one kind of line.

mod bound;
mod causes;
mod combinations;
mod constraint;
mod count;
mod cut;
mod listing;
mod regions;
mod scope;
mod sentences;
mod sum;
mod walk;
pub mod words;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::check::Citation;
use crate::model::{Condition, Role};
use crate::{Fact, Line, Outcome, Position, Proof, Text, notation, propagate, text};

/// No sentence that a person is meant to follow is longer than this.
pub const LONGEST_SENTENCE: usize = 200;
/// Nor does a step have more sentences, the statements of rules included.
pub const MOST_SENTENCES: usize = 10;
/// A proof with more lines than this is summed up, and not spelled out.
const MOST_LINES_SAID: usize = 150;

/// One sentence of a step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reason {
    /// The sentence, with its names spelled.
    pub text: Text,
    /// In how many suppositions and cases it stands.
    pub depth: usize,
    /// The names of the houses and constraints that it uses.
    pub premises: Vec<String>,
    /// The [lines](Proof::lines) of the proof that it says.
    pub lines: Vec<usize>,
    /// While it is a clause: what its sentence must name, what it follows by, and what runs out in it.
    titles: Vec<Text>,
    by: Option<Text>,
    ending: Option<Text>,
}

/// All that can be said of a step.
#[derive(Clone, Debug, Default)]
pub struct Argument {
    /// Its sentences.
    pub reasons: Vec<Reason>,
    /// A question that leads to it.
    pub question: Text,
    /// Its main claim, without the way there or the conclusions.
    pub claim: Text,
}

impl Reason {
    /// What the checker reads of it.
    pub fn citation(&self) -> Citation<'_> {
        Citation { lines: &self.lines, premises: &self.premises }
    }
}

impl Argument {
    /// The argument of an unfolded proof.
    pub fn new(position: &Position, outcome: &Outcome, proof: &Proof) -> Self {
        match proof.lines().count() > MOST_LINES_SAID || proof.parts().any(Proof::is_sketch) {
            true => summed_up(position, outcome, proof),
            false => walk::argument(position, outcome, proof),
        }
    }

    /// Whether it is short enough for a person.
    pub fn is_plain(&self, position: &Position) -> bool {
        let is_short = |reason: &Reason| sentences::length(&reason.text, position) <= LONGEST_SENTENCE;
        self.reasons.len() <= MOST_SENTENCES && self.reasons.iter().all(is_short)
    }

    /// Whether `other` says the same of other cells, or of other digits in the same cells.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        sentences::are_alike(&self.reasons, &other.reasons)
    }
}

/// One sentence that stands for a whole proof, and may use any house.
fn summed_up(position: &Position, outcome: &Outcome, proof: &Proof) -> Argument {
    let (layout, scope) = (position.layout(), scope::Scope::new(position));
    let named = proof.lines().flat_map(|line| line.houses()).collect_vec();
    let houses = layout.houses().filter(|(id, house)| !house.is_usual() || named.contains(id));
    let constraints = proof.lines().flat_map(|line| line.constraints()).chain(proof.premises().constraints);
    let constraints = constraints.filter(|&id| id < position.next_constraint_id());
    let derived = proof.parts().filter_map(|part| match part {
        Proof::Lemma { fact: Fact::Sum(sum), .. } => Some(&sum.name),
        Proof::Lemma { fact: Fact::House(house), .. } => Some(&house.name),
        _ => None,
    });
    let premises = houses.map(|one| &one.1.name).chain(constraints.map(|id| &position.constraint(id).name));
    let size = match propagate::cases(position, outcome, proof) {
        propagate::MOST_COUNTED_CASES => format!("{} cases or more", propagate::MOST_COUNTED_CASES),
        1 => notation::counted(proof.lines().count(), "inference"),
        cases => notation::counted(cases, "case"),
    };
    let claim = text!("Its proof has {}, which is too many to spell out.", size);
    let whole = Reason {
        text: claim.clone(),
        depth: proof.depth(),
        premises: premises.chain(derived).unique().cloned().collect(),
        lines: (0..proof.lines().count()).collect(),
        ..Reason::default()
    };
    let reasons = [whole].into_iter().chain(scope.conclusion(&outcome.claims())).collect();
    Argument { reasons, question: Text::default(), claim }
}

/// The rules that a solve has stated so far.
#[derive(Default)]
pub struct Stated(FxHashSet<String>);

impl Stated {
    /// Puts the rules that `proof` is the first to use before its `reasons`. One for which there is no room waits
    /// for its next use.
    pub fn before(&mut self, position: &Position, proof: &Proof, reasons: Vec<Reason>) -> Vec<Reason> {
        let cited =
            proof.lines().flat_map(|line: Line| line.constraints()).chain(proof.premises().constraints);
        let declared = cited.filter(|id| id.index() < position.layout().constraints().len()).unique();
        let room = MOST_SENTENCES.checked_sub(reasons.len()).unwrap_or(usize::MAX);
        let rules = declared.flat_map(|id| {
            let (board, constraint) = (position.board(), position.constraint(id));
            let adds = matches!(constraint.condition, Condition::Linear(_));
            let worths =
                constraint.cells.iter().filter(move |_| adds).filter_map(|&cell| match board.role(cell) {
                    Role::Layered(layer, _) => layer.worth.clone(),
                    _ => None,
                });
            worths.take(1).chain(notation::rule(position, id)).map(|rule| (rule, &constraint.name))
        });
        let statement = |(rule, name): (String, &String)| Reason {
            text: rule.into(),
            premises: vec![name.clone()],
            ..Reason::default()
        };
        rules
            .filter(|(rule, _)| self.0.insert(rule.clone()))
            .map(statement)
            .take(room)
            .chain(reasons)
            .collect()
    }
}
