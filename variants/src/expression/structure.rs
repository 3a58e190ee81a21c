//! Taking a condition apart as its author wrote it: by `&&`, `||` and `!`, and a comparison into its summands.

use std::ops::Range;

use coverset_engine::model::Relation;

use super::linear::Summands;
use super::{Binary, Expression, Node, Term, Unary};
use crate::fault::At;

/// The outermost structure of a condition.
pub(crate) enum Structure {
    /// Both parts come out as wanted.
    Both([Expression; 2]),
    /// At least one does.
    Either([Expression; 2]),
    /// This comes out the other way.
    Opposite(Expression),
    /// The terms, each times its factor, stand in this relation to a total.
    Comparison(Vec<(i64, Expression)>, Relation, i64),
}

impl Expression {
    /// What it takes for the condition to come out as `wanted`, if it has parts.
    pub fn structure(&self, wanted: bool) -> Option<Structure> {
        Some(match &self.root.term {
            Term::Binary(junction @ (Binary::And | Binary::Or), sides) => {
                let parts = sides.each_ref().map(|side| self.part(side));
                if (*junction == Binary::And) == wanted {
                    Structure::Both(parts)
                } else {
                    Structure::Either(parts)
                }
            }
            Term::Unary(Unary::Not, operand) => Structure::Opposite(self.part(operand)),
            Term::Binary(Binary::Compare(comparison), sides) => {
                let comparison = if wanted { *comparison } else { comparison.negated() };
                let Summands { terms, relation, total } =
                    Summands::of(comparison, sides, At::default()).ok()?;
                let terms = terms.into_iter().map(|(factor, node)| (factor, self.part(node))).collect();
                Structure::Comparison(terms, relation, total.try_into().ok()?)
            }
            _ => return None,
        })
    }

    /// The words of this part of a condition.
    pub fn excerpt(&self) -> &str {
        &self.text[self.root.span.clone()]
    }

    /// One node as an expression with just its own free names. It keeps the whole text, which faults point into.
    pub(super) fn part(&self, node: &Node) -> Self {
        let (mut root, mut free) = (node.clone(), Vec::new());
        self.renumber(&mut root, &mut free);
        Self { text: self.text.clone(), root, free }
    }

    fn renumber(&self, node: &mut Node, free: &mut Vec<(String, Range<usize>)>) {
        if let Term::Free(place) = &mut node.term {
            let name = &self.free[*place];
            *place = free.iter().position(|known| known == name).unwrap_or(free.len());
            free.extend((*place == free.len()).then(|| name.clone()));
        }
        node.children().into_iter().for_each(|child| self.renumber(child, free));
    }
}
