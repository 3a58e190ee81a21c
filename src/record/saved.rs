//! Reading a saved solve back, with every name resolved against the position that it belongs to.

use coverset_engine::model::{Condition, Constraint, House, Relation, Sum};
use coverset_engine::{
    self as engine, Cell, ConstraintId, Digit, DigitSet, HouseId, Outcome, Position, Set, notation,
};
use coverset_variants::{Diagnostic, check_format};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Status;
use super::proof::{Case, Denial, Fact, Group, Inference, Part, Premises, Proof, SwapCell};
use super::step::{Candidate, Reason};

/// Deeper than any proof that a rule writes, and shallow enough for the stack.
const MAX_NESTING: usize = 2000;
const MAX_PARTS: usize = MAX_NESTING / 2;
const MISPLACED_NEXT: &str =
    "`next` must be the `then` of each part of a sequence but its last, and of no other";

/// A fault in plain words.
type Resolved<T> = Result<T, String>;

/// The fields of a record that `verify` holds to account. Wording and roles are not among them.
#[derive(Deserialize)]
pub struct SavedSolve {
    #[serde(rename = "format")]
    _format: Option<i64>,
    /// Releases before format 3 did not state it.
    pub cases_method: Option<u32>,
    pub puzzle: serde_json::Value,
    pub status: Status,
    pub grid: String,
    pub rating: Option<f64>,
    #[serde(default)]
    pub after: Vec<SavedStep>,
    pub steps: Vec<SavedStep>,
    #[serde(default)]
    pub side_by_side: bool,
}

#[derive(Deserialize)]
pub struct SavedStep {
    pub rule: String,
    pub tier: Option<String>,
    pub cases: Option<usize>,
    /// Singles have none, nor do steps from before format 3.
    #[serde(default)]
    pub reasons: Vec<Reason>,
    place: Vec<Candidate>,
    eliminate: Vec<Candidate>,
    learn: Vec<Fact>,
    proof: Proof,
}

impl SavedSolve {
    pub fn read(text: &[u8]) -> Result<Self, Diagnostic> {
        Self::format_of(text).map_or(Ok(()), check_format)?;
        Self::parse(text).map_err(|cause| {
            let cause = other_record(text).unwrap_or(cause);
            Diagnostic::new("bad-solve", format!("this is not a saved solve: {cause}"))
        })
    }

    /// The format version that a record states, whatever else it holds.
    fn format_of(text: &[u8]) -> Option<i64> {
        #[derive(Deserialize)]
        struct Head {
            format: i64,
        }
        serde_json::from_slice(text).ok().map(|Head { format }| format)
    }

    fn parse(text: &[u8]) -> Resolved<Self> {
        if nesting(text) > MAX_NESTING {
            return Err(format!("it is nested deeper than the limit of {MAX_NESTING}"));
        }
        let mut reader = serde_json::Deserializer::from_slice(text);
        reader.disable_recursion_limit();
        Self::deserialize(&mut reader)
            .and_then(|saved| reader.end().map(|()| saved))
            .map_err(|error| error.to_string())
    }
}

/// What a record without steps is, when it is one of our own.
fn other_record(text: &[u8]) -> Option<String> {
    #[derive(Deserialize)]
    struct Outline {
        steps: Option<IgnoredAny>,
        solutions: Option<IgnoredAny>,
        code: Option<IgnoredAny>,
        reason: Option<String>,
    }
    match serde_json::from_slice(text).ok()? {
        Outline { steps: None, solutions: Some(_), .. } => {
            Some("it is a count, which has no steps".to_owned())
        }
        Outline { steps: None, code: Some(_), reason: Some(reason), .. } => {
            Some(format!("it records an error: {reason}"))
        }
        _ => None,
    }
}

/// How deep the brackets outside strings go.
fn nesting(text: &[u8]) -> usize {
    let (mut depth, mut deepest, mut in_string) = (0usize, 0, false);
    let mut bytes = text.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' if in_string => _ = bytes.next(),
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

impl SavedStep {
    pub fn resolve(&self, position: &Position) -> Resolved<(Outcome, engine::Proof)> {
        if self.proof.truths != self.proof.tree.truths() {
            return Err("`proof.truths` does not list the truths that the proof cites".to_owned());
        }
        let names = Names(position, 0);
        let candidate = |one: &Candidate| {
            let cell = names.cell(&one.cell)?;
            Ok(cell.with(names.digit(cell, one.digit)?))
        };
        let candidates = |list: &[Candidate]| each(list, candidate);
        let learn = each(&self.learn, |fact| names.fact(fact))?;
        let outcome =
            Outcome { place: candidates(&self.place)?, eliminate: candidates(&self.eliminate)?, learn };
        Ok((outcome, names.part(&self.proof.tree)?))
    }
}

fn each<T, U>(items: &[T], resolve: impl Fn(&T) -> Resolved<U>) -> Resolved<Vec<U>> {
    items.iter().map(resolve).collect()
}

/// What names mean in one position, and how many parts of a proof lie above.
struct Names<'a>(&'a Position, usize);

impl Names<'_> {
    fn candidate(&self, name: &str) -> Resolved<engine::Candidate> {
        notation::parse_candidate(self.0.board(), name).map_err(|error| error.to_string())
    }

    fn set(&self, name: &str) -> Resolved<Set> {
        notation::parse_set(self.0.layout(), name).map_err(|error| error.to_string())
    }

    fn sets(&self, names: &[String]) -> Resolved<Vec<Set>> {
        each(names, |name| self.set(name))
    }

    fn cell(&self, name: &str) -> Resolved<Cell> {
        notation::parse_cell(self.0.board(), name).map_err(|error| error.to_string())
    }

    fn digit(&self, cell: Cell, value: i64) -> Resolved<Digit> {
        self.0.board().digit_in(cell, value).ok_or_else(|| format!("there is no digit {value}"))
    }

    /// The name and cells of a derived sum or house. Later proofs must not be able to mistake either.
    fn newcomer(&self, name: &str, cells: &[String]) -> Resolved<(String, Vec<Cell>)> {
        let cells = each(cells, |name| self.cell(name))?;
        if !cells.is_sorted_by(|a, b| a < b) {
            return Err(format!("the cells of `{name}` must be distinct and in reading order"));
        }
        if self.constraint(name).is_ok() || notation::house_named(self.0.layout(), name).is_ok() {
            return Err(format!("the name `{name}` is already in use"));
        }
        Ok((name.to_owned(), cells))
    }

    fn constraint(&self, name: &str) -> Resolved<ConstraintId> {
        let found = self.0.constraints().find(|(_, constraint)| constraint.name == name);
        found.map(|(id, _)| id).ok_or_else(|| format!("there is no constraint `{name}`"))
    }

    fn houses(&self, multiples: &[(String, i64)]) -> Resolved<Vec<(HouseId, i64)>> {
        let house = |name| notation::house_named(self.0.layout(), name).map_err(|error| error.to_string());
        multiples.iter().map(|(name, times)| Ok((house(name)?, *times))).collect()
    }

    fn sums(&self, multiples: &[(String, i64)]) -> Resolved<Vec<(ConstraintId, i64)>> {
        each(multiples, |(name, times)| Ok((self.constraint(name)?, *times)))
    }

    fn premises(&self, premises: &Premises) -> Resolved<engine::Premises> {
        Ok(engine::Premises {
            truths: self.sets(&premises.truths)?,
            constraints: self.constraints(&premises.constraints)?,
        })
    }

    fn constraints(&self, names: &[String]) -> Resolved<Vec<ConstraintId>> {
        each(names, |name| self.constraint(name))
    }

    fn candidates(&self, names: &[String]) -> Resolved<Vec<engine::Candidate>> {
        each(names, |name| self.candidate(name))
    }

    fn inference(&self, inference: &Inference) -> Resolved<engine::Inference> {
        Ok(match inference {
            Inference::Single { truth, place } => {
                engine::Inference::Single { truth: self.set(truth)?, candidate: self.candidate(place)? }
            }
            Inference::Narrowing { constraint, pairs, eliminate } => engine::Inference::Narrowing {
                constraint: self.constraint(constraint)?,
                pairs: self.constraints(pairs)?,
                removed: self.candidates(eliminate)?,
            },
        })
    }

    fn group(&self, Group { cells, constraints }: &Group) -> Resolved<engine::Group> {
        if cells.is_empty() {
            return Err("a group needs a cell".to_owned());
        }
        Ok(engine::Group {
            cells: each(cells, |name| self.cell(name))?,
            constraints: self.constraints(constraints)?,
        })
    }

    fn swap_cell(&self, SwapCell { cell, digits }: &SwapCell) -> Resolved<(Cell, DigitSet)> {
        let variable = self.cell(cell)?;
        let pair: DigitSet = each(digits, |&value| self.digit(variable, value))?.into_iter().collect();
        if pair.len() == 2 {
            Ok((variable, pair))
        } else {
            Err(format!("a swap needs two digits for `{cell}`"))
        }
    }

    fn fact(&self, fact: &Fact) -> Resolved<engine::Fact> {
        Ok(match fact {
            Fact::Truth(set) => engine::Fact::Truth(self.set(set)?),
            Fact::Link(set) => engine::Fact::Link(self.set(set)?),
            Fact::House { name, cells } => {
                let (name, cells) = self.newcomer(name, cells)?;
                engine::Fact::House(House { name, kind: House::HIDDEN.to_owned(), cells })
            }
            Fact::Sum { name, cells, weights, total } => {
                let (name, cells) = self.newcomer(name, cells)?;
                let sum = Sum { weights: weights.clone(), relation: Relation::Equal, total: *total };
                engine::Fact::Sum(Constraint { name, cells, condition: Condition::Sum(sum) })
            }
        })
    }

    fn part(&self, part: &Part) -> Resolved<engine::Proof> {
        let length = if let Part::Sequence(parts) = part { parts.len() } else { 0 };
        if self.1 + length > MAX_PARTS {
            return Err(format!("it has more than the limit of {MAX_PARTS} parts one after another"));
        }
        let below = Names(self.0, self.1 + 1);
        let boxed = |part| below.part(part).map(Box::new);
        Ok(match part {
            Part::Evident => engine::Proof::Evident,
            Part::Sequence(parts) => below.part(&Part::nested(parts.clone()).ok_or(MISPLACED_NEXT)?)?,
            Part::Next => return Err(MISPLACED_NEXT.to_owned()),
            Part::Infer { inferences, then } => {
                below.part(then)?.following(each(inferences, |one| self.inference(one))?)
            }
            Part::Through { pairs, then } => below.part(then)?.through(self.constraints(pairs)?),
            Part::Each(denials) => {
                engine::Proof::Each(each(denials, |Denial { assume, deny, refutation }| {
                    let hypothesis =
                        engine::Hypothesis { holds: self.candidates(assume)?, fails: self.candidates(deny)? };
                    Ok((hypothesis, below.part(refutation)?))
                })?)
            }
            Part::Assume { candidate, refutation, then } => engine::Proof::Assume {
                candidate: self.candidate(candidate)?,
                refutation: boxed(refutation)?,
                then: boxed(then)?,
            },
            Part::Split { first, truth, cases } => {
                let case = |Case { assume, refutation }: &Case| {
                    Ok((self.candidate(assume)?, below.part(refutation)?))
                };
                engine::Proof::Split {
                    first: self.premises(first)?,
                    truth: self.set(truth)?,
                    cases: each(cases, case)?,
                }
            }
            Part::Lemma { fact, by, then } => {
                let fact = self.fact(fact)?;
                Names(&self.0.knowing(&fact), below.1).part(then)?.given(fact, below.part(by)?)
            }
            Part::Combination { houses, sums } => {
                engine::Proof::Combination { houses: self.houses(houses)?, sums: self.sums(sums)? }
            }
            Part::Bound { scores, houses, sums, groups, clues } => engine::Proof::Bound(engine::Bound {
                scores: scores.clone(),
                houses: self.houses(houses)?,
                sums: self.sums(sums)?,
                groups: each(groups, |(cells, times)| Ok((each(cells, |name| self.cell(name))?, *times)))?,
                clues: each(clues, |(group, multiples)| Ok((self.group(group)?, multiples.clone())))?,
            }),
            Part::Listing { groups, truths } => engine::Proof::Listing {
                groups: each(groups, |group| self.group(group))?,
                truths: self.sets(truths)?,
            },
            Part::Remove { candidates, by, then } => {
                below.part(then)?.without(self.candidates(candidates)?, below.part(by)?)
            }
            Part::Count { truths, links } => {
                engine::Proof::Count { truths: self.sets(truths)?, links: self.sets(links)? }
            }
            Part::Cut { connection, wall } => engine::Proof::Cut {
                constraint: self.constraint(connection)?,
                wall: each(wall, |name| self.cell(name))?,
            },
            Part::Enumeration(premises) => engine::Proof::Enumeration(self.premises(premises)?),
            Part::Swap { premises, cells } => engine::Proof::Swap {
                premises: self.premises(premises)?,
                cells: each(cells, |cell| self.swap_cell(cell))?,
            },
        })
    }
}
