//! Steps as JSON.

use std::collections::BTreeMap;

use coverset_engine::reasons::{self, Argument, Stated};
use coverset_engine::{self as engine, Board, Item, Position, notation};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::proof::{Fact, Proof};

/// One deduction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Step {
    /// The rule's id, as `--rules` takes it.
    pub rule: String,
    /// The technique's name for people.
    pub name: String,
    /// The kind of reasoning.
    #[schemars(extend("enum" = ["pattern", "uniqueness", "assumption"]))]
    pub tier: &'static str,
    /// How many alternatives a reader must go through to confirm its hardest conclusion. A count, a chain
    /// or a bound is 1, and 1000 stands for that many or more.
    pub cases: usize,
    /// The reason and the conclusions in the community's notation, or in sentences where there is none. A tree
    /// takes several lines.
    pub text: String,
    /// Its argument in plain sentences. A rule is stated before the first step that uses it. A single has none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<Reason>,
    /// Candidates that are true. Placing one also strikes its digit from the cells that see it.
    pub place: Vec<Candidate>,
    /// Candidates that are false.
    pub eliminate: Vec<Candidate>,
    /// Facts that later steps may cite.
    pub learn: Vec<Fact>,
    /// The cells from which it lifts the fog.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reveals: Vec<String>,
    /// What to highlight, by role: `base`, `cover`, `house`, `cage`, `chain` and others, each in order.
    pub roles: BTreeMap<&'static str, Vec<Highlight>>,
    /// Why it holds.
    pub proof: Proof,
}

/// One sentence of a step. It follows from its premises, from rows, columns and boxes, and from the sentences before it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Reason {
    /// The sentence.
    pub text: String,
    /// The names of the houses and constraints that it uses.
    pub premises: Vec<String>,
    /// In how many suppositions and cases it stands.
    pub depth: usize,
    /// The lines of the proof that it says. The inferences, splits and leaves are numbered in order from 0.
    pub lines: Vec<usize>,
}

/// A digit in a cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Candidate {
    /// Such as `r2c5`, a layer's `r2c5.shade`, an edge's `r2c5-r2c6.region`, or the name of an unknown.
    pub cell: String,
    /// The digit's value. A layer's words count from 0.
    pub digit: i64,
}

/// Something on the grid that plays a role.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Highlight {
    /// The name of the set, house, cage or sum, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The cells that it occupies.
    pub cells: Vec<String>,
    /// The candidates that it stands for, unless it means whole cells.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<Candidate>,
}

pub(crate) fn candidates(board: &Board, list: &[engine::Candidate]) -> Vec<Candidate> {
    list.iter()
        .map(|one| Candidate { cell: board.cell_name(one.cell), digit: board.value_of(*one) })
        .collect()
}

impl Highlight {
    fn new(item: &Item, position: &Position) -> Self {
        let (layout, board) = (position.layout(), position.board());
        let (name, members) = match item {
            Item::Cells(_) => (None, Vec::new()),
            Item::Candidates(members) => (None, members.clone()),
            Item::Set(set) => (Some(notation::set_name(layout, set)), position.live(set).collect()),
            Item::House(house) => (Some(layout.house(*house).name.clone()), Vec::new()),
            Item::Constraint(id) => (Some(position.constraint(*id).name.clone()), Vec::new()),
        };
        let cells = item.cells(position).into_iter().map(|cell| board.cell_name(cell)).collect();
        Self { name, cells, candidates: candidates(board, &members) }
    }
}

impl Step {
    /// A step in the position where it was found, after the rules that have been `stated`.
    pub(crate) fn new(step: &engine::Step, position: &Position, stated: &mut Stated) -> Self {
        let argument = if step.is_single() { Argument::default() } else { step.argument(position) };
        let text = step.text_with(position, || &argument).render(position);
        let reason = |one: reasons::Reason| Reason {
            text: one.text.render(position),
            premises: one.premises,
            depth: one.depth,
            lines: one.lines,
        };
        let reasons = stated
            .before(position, &step.reasoning.proof, argument.reasons)
            .into_iter()
            .map(reason)
            .collect();
        let mut roles: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (role, item) in &step.reasoning.roles {
            roles.entry(*role).or_default().push(Highlight::new(item, position));
        }
        Self {
            rule: step.rule.info().id.to_owned(),
            name: step.name().into_owned(),
            tier: step.rule.info().tier.id(),
            cases: step.cases(position),
            text,
            reasons,
            place: candidates(position.board(), &step.outcome.place),
            eliminate: candidates(position.board(), &step.outcome.eliminate),
            learn: step.outcome.learn.iter().map(|fact| Fact::new(fact, position)).collect(),
            reveals: position
                .lit_by(&step.outcome)
                .into_iter()
                .map(|cell| position.board().cell_name(cell))
                .collect(),
            roles,
            proof: Proof::new(&step.reasoning.proof, position),
        }
    }
}
