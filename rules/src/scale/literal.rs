//! Statements about nodes, and why they hold.

use super::web::{Node, Web};
use crate::technique::*;

/// The statement that a node is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(u16);

impl Literal {
    #[inline]
    pub fn new(node: Node, is_true: bool) -> Self {
        Self(2 * node as u16 + u16::from(is_true))
    }

    #[inline]
    pub fn node(self) -> Node {
        usize::from(self.0 / 2)
    }

    #[inline]
    pub fn is_true(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// Its place in a table of all literals.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The statement as the conclusion of a step.
    pub fn outcome(self, web: &Web) -> Outcome {
        let candidate = web.candidates[self.node()];
        if self.is_true() { Outcome::placing(candidate) } else { Outcome::eliminating([candidate]) }
    }
}

/// What a trace may use. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Power {
    Static,
    /// Singles, and what a pair, sum or scan rules out.
    Dynamic,
    /// Pointing, claiming, pairs and X-Wings.
    Patterns,
    /// Static chains.
    Chains,
    /// Static chains from each member of a truth.
    MultipleChains,
    /// Dynamic chains.
    DynamicChains,
}

/// Why a literal holds. Truths and clues go by their numbers in the web.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cause {
    Supposed,
    ExcludedBy(u16),
    LastOf(u32),
    /// A clue has no use for the node.
    Clue(u32),
    /// One truth or two cannot do with the node.
    Pattern([u32; 2]),
    /// Chains of this power refute the node. They are worked out only if they are needed.
    Nested(Power),
}

impl Cause {
    /// The truths that it cites.
    pub fn truths(self) -> impl Iterator<Item = usize> {
        let truths = match self {
            Self::LastOf(truth) => [Some(truth), None],
            Self::Pattern([first, second]) => [Some(first), Some(second).filter(|_| second != first)],
            _ => [None; 2],
        };
        truths.into_iter().flatten().map(|truth| truth as usize)
    }

    /// The nodes whose falsehood it may rely on.
    pub fn members(self, web: &Web) -> impl Iterator<Item = Node> {
        let of_clue = if let Self::Clue(clue) = self { &web.clues[clue as usize].members[..] } else { &[] };
        self.truths().flat_map(|truth| &web.truths[truth].members).chain(of_clue).copied()
    }
}
