//! Why a step holds: its proof, and the roles from which words and pictures are made.

use std::borrow::Cow;

use crate::{Candidate, Cell, ConstraintId, HouseId, Position, Proof, Set};

/// Something on the grid that plays a role in a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// Cells as a whole.
    Cells(Vec<Cell>),
    /// Candidates, such as a node of a chain.
    Candidates(Vec<Candidate>),
    /// A truth or a link.
    Set(Set),
    /// A house as a whole.
    House(HouseId),
    /// A cage, pair, sum or scan.
    Constraint(ConstraintId),
}

/// Why a step holds: what a finder builds once its outcome is wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reasoning {
    /// For the checker.
    pub proof: Proof,
    /// For people: items by role, such as `base` or `cover`. A role may occur many times, in order.
    pub roles: Vec<(&'static str, Item)>,
    /// The name of this form of the technique, if it has its own.
    pub name: Option<Cow<'static, str>>,
    /// A pattern that other steps may rest on too: its name, and the cells that tell it from others.
    /// Side by side, the steps on one subject are stated as one.
    pub subject: Option<(&'static str, Vec<Cell>)>,
}

impl Reasoning {
    /// A proof with no roles yet.
    pub fn new(proof: Proof) -> Self {
        Self { proof, roles: Vec::new(), name: None, subject: None }
    }

    /// A count, with its truths as the `base` and its links as the `cover`.
    pub fn counting(truths: Vec<Set>, links: Vec<Set>) -> Self {
        let (base, cover) =
            (truths.clone().into_iter().map(Item::Set), links.clone().into_iter().map(Item::Set));
        Self::new(Proof::Count { truths, links }).roles("base", base).roles("cover", cover)
    }

    /// Adds one item in a role.
    pub fn role(self, role: &'static str, item: Item) -> Self {
        self.roles(role, [item])
    }

    /// Adds items in a role.
    pub fn roles(mut self, role: &'static str, items: impl IntoIterator<Item = Item>) -> Self {
        self.roles.extend(items.into_iter().map(|item| (role, item)));
        self
    }

    /// Adds items that each come with their role.
    pub fn with_roles(mut self, roles: impl IntoIterator<Item = (&'static str, Item)>) -> Self {
        self.roles.extend(roles);
        self
    }

    /// Names this form of the technique.
    pub fn named(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: Some(name.into()), ..self }
    }
}

impl Item {
    /// The cells that the item occupies, in reading order.
    pub fn cells(&self, position: &Position) -> Vec<Cell> {
        let mut cells: Vec<Cell> = match self {
            Self::Cells(cells) => cells.clone(),
            Self::Candidates(candidates) => candidates.iter().map(|candidate| candidate.cell).collect(),
            Self::Set(set) => set.members(position.layout()).map(|candidate| candidate.cell).collect(),
            Self::House(house) => position.layout().house(*house).cells.clone(),
            Self::Constraint(id) => position.constraint(*id).cells.clone(),
        };
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}
