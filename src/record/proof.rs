//! Proofs and facts as JSON, by name. [`super::saved`] reads them back.

use coverset_engine::model::Condition;
use coverset_engine::{self as engine, Cell, ConstraintId, HouseId, Position, Set, notation};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Why a step holds. A set is named as `r3c4` (a cell), `5r1` (a digit in a house) or `{1r4c2,1r6c8}`
/// (listed candidates), and a candidate as `5r1c2`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Proof {
    /// Every truth used. In a proof that is one count, a truth is repeated as often as it counts.
    pub truths: Vec<String>,
    /// Reaches a contradiction from the opposite of each conclusion.
    pub tree: Part,
}

/// Something that holds in every solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Fact {
    /// This set holds at least one true candidate.
    Truth(String),
    /// This set holds at most one.
    Link(String),
    /// The cells' values, each times its weight, add up to the total.
    #[non_exhaustive]
    Sum { name: String, cells: Vec<String>, weights: Vec<i64>, total: i64 },
    /// The cells hold every digit once.
    #[non_exhaustive]
    House { name: String, cells: Vec<String> },
}

/// The truths and constraints that a part may use, beside direct exclusions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Premises {
    /// Each holds a true candidate.
    pub truths: Vec<String>,
    /// Cages and sums by name, and pairs as `r1c1~r1c2`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub constraints: Vec<String>,
}

/// What follows from one premise, and from the inferences before it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "an inference has `truth` and `place`, or `constraint` and `eliminate`"
)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Inference {
    /// The truth has just this candidate left.
    #[non_exhaustive]
    Single { truth: String, place: String },
    /// The constraint cannot be met with any of these candidates, given the houses and these pairs among its
    /// cells. A cell that is left with one digit holds it.
    #[non_exhaustive]
    Narrowing {
        constraint: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pairs: Vec<String>,
        eliminate: Vec<String>,
    },
}

/// One way in which a conclusion could be wrong, and why it is not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Denial {
    /// The candidates supposed true.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assume: Vec<String>,
    /// Those supposed false.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deny: Vec<String>,
    /// Reaches a contradiction from that.
    pub refutation: Part,
}

/// One branch of a split.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Case {
    /// The candidate supposed true.
    pub assume: String,
    /// Reaches a contradiction from it.
    pub refutation: Part,
}

/// Cells whose fillings are listed together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Group {
    /// The cells.
    pub cells: Vec<String>,
    /// What a filling must meet. These may read further cells.
    pub constraints: Vec<String>,
}

/// A cell of a deadly pattern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SwapCell {
    /// Such as `r2c5`.
    pub cell: String,
    /// The values of the two digits that it flips between.
    pub digits: Vec<i64>,
}

/// A part of a proof.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Part {
    /// What was to be shown is already known here.
    Evident,
    /// Parts that follow each other. It keeps a long proof from being nested as deep as it is long.
    Sequence(Vec<Part>),
    /// As the `then` of a part in a sequence: the proof goes on with the next part.
    Next,
    /// Draws inferences in turn, then goes on from what they leave.
    #[non_exhaustive]
    Infer { inferences: Vec<Inference>, then: Box<Part> },
    /// Refutes each way in which the conclusions could be wrong by a part of its own.
    Each(Vec<Denial>),
    /// Cites pairs, which then exclude candidates directly, as cells and houses always do.
    #[non_exhaustive]
    Through { pairs: Vec<String>, then: Box<Part> },
    /// Refutes a candidate, then goes on with it false.
    #[non_exhaustive]
    Assume { candidate: String, refutation: Box<Part>, then: Box<Part> },
    /// Proves candidates false, as a step of its own would, then goes on without them.
    #[non_exhaustive]
    Remove { candidates: Vec<String>, by: Box<Part>, then: Box<Part> },
    /// Refutes each remaining candidate of a truth. Before format 3, what `first` forces was drawn beforehand.
    #[non_exhaustive]
    Split {
        #[serde(default, skip_serializing_if = "Premises::is_empty")]
        first: Premises,
        truth: String,
        cases: Vec<Case>,
    },
    /// Proves a fact, then goes on with it known.
    #[non_exhaustive]
    Lemma { fact: Fact, by: Box<Part>, then: Box<Part> },
    /// Proves a sum or a house as integer multiples of full houses and of sums.
    #[non_exhaustive]
    Combination { houses: Vec<(String, i64)>, sums: Vec<(String, i64)> },
    /// The links cover the truths, yet are too few to hold their true candidates.
    #[non_exhaustive]
    Count { truths: Vec<String>, links: Vec<String> },
    /// Integer multiples of full houses and of sums add up to an equation. Its total is beyond the least or
    /// the most of its left side. That is taken as clues with a multiple for each cell, multiples of groups of cells
    /// that all differ, and single cells. With `scores`, each digit in order counts for its score and not its value.
    #[non_exhaustive]
    Bound {
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        scores: Vec<i64>,
        houses: Vec<(String, i64)>,
        sums: Vec<(String, i64)>,
        groups: Vec<(Vec<String>, i64)>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        clues: Vec<(Group, Vec<i64>)>,
    },
    /// Whichever combination of digits each group holds, some group is left with no filling or some truth with no
    /// candidate.
    #[non_exhaustive]
    Listing { groups: Vec<Group>, truths: Vec<String> },
    /// The premises cannot all hold. There is one, unless the proof is from before format 3 or would have more
    /// than 1,000 cases.
    Enumeration(Premises),
    /// However the premises hold, each cell holds one of its two digits, and giving each the other
    /// would make a second solution.
    #[non_exhaustive]
    Swap { premises: Premises, cells: Vec<SwapCell> },
    /// No cell of the wall can be a member of the connection, and the wall parts two cells that must be.
    #[non_exhaustive]
    Cut { connection: String, wall: Vec<String> },
}

pub(crate) fn set_names<'a>(sets: impl IntoIterator<Item = &'a Set>, position: &Position) -> Vec<String> {
    sets.into_iter().map(|set| notation::set_name(position.layout(), set)).collect()
}

impl Proof {
    pub(crate) fn new(proof: &engine::Proof, position: &Position) -> Self {
        let tree = Part::new(proof, position);
        Self { truths: tree.truths(), tree }
    }
}

impl Fact {
    pub(crate) fn new(fact: &engine::Fact, position: &Position) -> Self {
        let names = |cells: &[Cell]| cells.iter().map(|&cell| position.board().cell_name(cell)).collect();
        match fact {
            engine::Fact::Truth(set) => Self::Truth(notation::set_name(position.layout(), set)),
            engine::Fact::Link(set) => Self::Link(notation::set_name(position.layout(), set)),
            engine::Fact::House(house) => {
                Self::House { name: house.name.clone(), cells: names(&house.cells) }
            }
            engine::Fact::Sum(derived) => {
                let Condition::Sum(sum) = &derived.condition else {
                    unreachable!("derived sums are equations")
                };
                Self::Sum {
                    name: derived.name.clone(),
                    cells: names(&derived.cells),
                    weights: sum.weights.clone(),
                    total: sum.total,
                }
            }
        }
    }
}

impl Inference {
    pub(super) fn new(inference: &engine::Inference, position: &Position) -> Self {
        match inference {
            engine::Inference::Single { truth, candidate } => Self::Single {
                truth: notation::set_name(position.layout(), truth),
                place: notation::candidate_name(position.board(), *candidate),
            },
            engine::Inference::Narrowing { constraint, pairs, removed } => Self::Narrowing {
                constraint: position.constraint(*constraint).name.clone(),
                pairs: constraint_names(pairs, position),
                eliminate: candidate_names(removed, position),
            },
        }
    }
}

fn constraint_names(ids: &[ConstraintId], position: &Position) -> Vec<String> {
    ids.iter().map(|&id| position.constraint(id).name.clone()).collect()
}

fn candidate_names(candidates: &[engine::Candidate], position: &Position) -> Vec<String> {
    candidates.iter().map(|&candidate| notation::candidate_name(position.board(), candidate)).collect()
}

impl Premises {
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    fn new(premises: &engine::Premises, position: &Position) -> Self {
        let constraints = constraint_names(&premises.constraints, position);
        Self { truths: set_names(&premises.truths, position), constraints }
    }
}

/// More parts than this that follow each other are written as a sequence.
const MOST_NESTED: usize = 3;

impl Part {
    /// The part that it goes on with.
    pub(super) fn then(&mut self) -> Option<&mut Self> {
        match self {
            Self::Infer { then, .. }
            | Self::Through { then, .. }
            | Self::Assume { then, .. }
            | Self::Remove { then, .. }
            | Self::Lemma { then, .. } => Some(then),
            _ => None,
        }
    }

    /// The parts of a sequence, each as the `then` of the one before. None unless each but the last leads to the next.
    pub(super) fn nested(parts: Vec<Self>) -> Option<Self> {
        let mut parts = parts.into_iter();
        let last = parts.next_back()?;
        parts.try_rfold(last, |later, mut part| {
            *part.then().filter(|then| **then == Self::Next)? = later;
            Some(part)
        })
    }

    fn new(proof: &engine::Proof, position: &Position) -> Self {
        let mut parts = vec![Self::of(proof, position)];
        while let Some(then) = parts.last_mut().and_then(Self::then) {
            match std::mem::replace(then, Self::Next) {
                Self::Sequence(later) => parts.extend(later),
                later => parts.push(later),
            }
        }
        if parts.len() > MOST_NESTED {
            Self::Sequence(parts)
        } else {
            Self::nested(parts).expect("they came apart so")
        }
    }

    fn of(proof: &engine::Proof, position: &Position) -> Self {
        let name = |candidate| notation::candidate_name(position.board(), candidate);
        let part = |proof| Box::new(Self::new(proof, position));
        let house_names = |houses: &[(HouseId, i64)]| {
            houses.iter().map(|&(id, times)| (position.layout().house(id).name.clone(), times)).collect()
        };
        let sum_names = |sums: &[(ConstraintId, i64)]| {
            sums.iter().map(|&(id, times)| (position.constraint(id).name.clone(), times)).collect()
        };
        let cell_names =
            |cells: &[Cell]| cells.iter().map(|&cell| position.board().cell_name(cell)).collect();
        let group = |own: &engine::Group| Group {
            cells: cell_names(&own.cells),
            constraints: constraint_names(&own.constraints, position),
        };
        match proof {
            engine::Proof::Evident => Self::Evident,
            engine::Proof::Infer { inferences, then } => Self::Infer {
                inferences: inferences.iter().map(|inference| Inference::new(inference, position)).collect(),
                then: part(then),
            },
            engine::Proof::Each(cases) => {
                let denial = |(hypothesis, proof): &(engine::Hypothesis, _)| Denial {
                    assume: candidate_names(&hypothesis.holds, position),
                    deny: candidate_names(&hypothesis.fails, position),
                    refutation: Self::new(proof, position),
                };
                Self::Each(cases.iter().map(denial).collect())
            }
            engine::Proof::Through { pairs, then } => {
                Self::Through { pairs: constraint_names(pairs, position), then: part(then) }
            }
            engine::Proof::Assume { candidate, refutation, then } => {
                Self::Assume { candidate: name(*candidate), refutation: part(refutation), then: part(then) }
            }
            engine::Proof::Split { first, truth, cases } => Self::Split {
                first: Premises::new(first, position),
                truth: notation::set_name(position.layout(), truth),
                cases: cases
                    .iter()
                    .map(|(supposed, proof)| Case {
                        assume: name(*supposed),
                        refutation: Self::new(proof, position),
                    })
                    .collect(),
            },
            engine::Proof::Lemma { fact, by, then } => {
                let then = Box::new(Self::new(then, &position.knowing(fact)));
                Self::Lemma { fact: Fact::new(fact, position), by: part(by), then }
            }
            engine::Proof::Combination { houses, sums } => {
                Self::Combination { houses: house_names(houses), sums: sum_names(sums) }
            }
            engine::Proof::Bound(engine::Bound { scores, houses, sums, groups, clues }) => Self::Bound {
                scores: scores.clone(),
                houses: house_names(houses),
                sums: sum_names(sums),
                groups: groups.iter().map(|(cells, times)| (cell_names(cells), *times)).collect(),
                clues: clues.iter().map(|(own, multiples)| (group(own), multiples.clone())).collect(),
            },
            engine::Proof::Listing { groups, truths } => Self::Listing {
                groups: groups.iter().map(group).collect(),
                truths: set_names(truths, position),
            },
            engine::Proof::Remove { candidates, by, then } => Self::Remove {
                candidates: candidate_names(candidates, position),
                by: part(by),
                then: part(then),
            },
            engine::Proof::Count { truths, links } => {
                Self::Count { truths: set_names(truths, position), links: set_names(links, position) }
            }
            engine::Proof::Cut { constraint, wall } => Self::Cut {
                connection: position.constraint(*constraint).name.clone(),
                wall: cell_names(wall),
            },
            engine::Proof::Enumeration(premises) => Self::Enumeration(Premises::new(premises, position)),
            engine::Proof::Swap { premises, cells } => {
                let board = position.board();
                let cells = cells.iter().map(|&(cell, digits)| SwapCell {
                    cell: board.cell_name(cell),
                    digits: digits.iter().map(|digit| board.value_of(cell.with(digit))).collect(),
                });
                Self::Swap { premises: Premises::new(premises, position), cells: cells.collect() }
            }
        }
    }

    /// The value of [`Proof::truths`].
    pub(super) fn truths(&self) -> Vec<String> {
        match self {
            Self::Count { truths, .. } => return truths.clone(),
            Self::Through { then, .. } => return then.truths(),
            _ => {}
        }
        let (mut cited, mut pending) = (Vec::new(), vec![self]);
        while let Some(part) = pending.pop() {
            match part {
                Self::Assume { refutation: first, then, .. }
                | Self::Remove { by: first, then, .. }
                | Self::Lemma { by: first, then, .. } => pending.extend([&**then, &**first]),
                Self::Infer { inferences, then } => {
                    cited.extend(inferences.iter().filter_map(|inference| match inference {
                        Inference::Single { truth, .. } => Some(truth),
                        Inference::Narrowing { .. } => None,
                    }));
                    pending.push(then);
                }
                Self::Through { then, .. } => pending.push(then),
                Self::Sequence(parts) => pending.extend(parts.iter().rev()),
                Self::Each(denials) => pending.extend(denials.iter().rev().map(|denial| &denial.refutation)),
                Self::Split { first, truth, cases } => {
                    cited.extend(first.truths.iter().chain([truth]));
                    pending.extend(cases.iter().rev().map(|case| &case.refutation));
                }
                Self::Count { truths, .. }
                | Self::Listing { truths, .. }
                | Self::Enumeration(Premises { truths, .. }) => cited.extend(truths),
                Self::Swap { premises, cells } => {
                    cited.extend(cells.iter().map(|one| &one.cell).chain(&premises.truths))
                }
                Self::Evident
                | Self::Next
                | Self::Combination { .. }
                | Self::Bound { .. }
                | Self::Cut { .. } => {}
            }
        }
        cited.into_iter().unique().cloned().collect()
    }
}
