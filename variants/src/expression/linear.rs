//! Reading an expression as a linear relation between cells.

use std::collections::BTreeMap;

use coverset_engine::Cell;
use coverset_engine::layout::{Relation, Sum};

use super::{Binary, Comparison, Node, OVERFLOW, Term, Unary, Undefined, parse};
use crate::fault::{At, Result};

/// A comparison in the engine's form: every cell on the left, once, and a number on the right.
pub(crate) struct LinearRelation {
    pub cells: Vec<Cell>,
    pub sum: Sum,
}

impl LinearRelation {
    /// Parses `text`, in which a name stands for the total of the cells that `cells_of` gives.
    pub fn parse(text: &str, at: At, cells_of: impl Fn(&str) -> Result<Vec<Cell>>) -> Result<Self> {
        let mut groups = Vec::new();
        let root = parse::parse(text, at, &mut |name| {
            groups.push(cells_of(name)?);
            Ok(Term::Variable(groups.len() - 1))
        })?;
        let Term::Binary(Binary::Compare(comparison), sides) = &root.term else {
            return Err(at.fault("bad-expression", "a sum is one comparison, such as `r1c1 + r1c2 == 10`"));
        };
        let (sign, relation, slack) = match comparison {
            Comparison::Less => (1, Relation::AtMost, 1),
            Comparison::AtMost => (1, Relation::AtMost, 0),
            Comparison::Equal => (1, Relation::Equal, 0),
            Comparison::Unequal => (1, Relation::Unequal, 0),
            Comparison::AtLeast => (-1, Relation::AtMost, 0),
            Comparison::Greater => (-1, Relation::AtMost, 1),
        };
        let mut form = Form { groups: &groups, weights: BTreeMap::new(), constant: slack, at };
        form.add(&sides[0], sign)?;
        form.add(&sides[1], -sign)?;
        form.weights.retain(|_, weight| *weight != 0);
        // `10 == r1c1 + r1c2` becomes a plain sum, which rules treat like a cage.
        let flip = relation != Relation::AtMost && form.weights.values().all(|&weight| weight < 0);
        // What saturates is far past the engine's limits, and is refused there.
        let signed =
            |number: i128| if flip { -number } else { number }.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let weights = form.weights.values().map(|&weight| signed(weight)).collect();
        let sum = Sum { weights, relation, total: signed(-form.constant) };
        Ok(Self { cells: form.weights.into_keys().collect(), sum })
    }
}

/// Weighted cells plus a constant. Each term fits 64 bits, so their totals fit 128.
struct Form<'a> {
    groups: &'a [Vec<Cell>],
    weights: BTreeMap<Cell, i128>,
    constant: i128,
    at: At,
}

impl Form<'_> {
    /// Adds `factor` times `node`.
    fn add(&mut self, node: &Node, factor: i64) -> Result<()> {
        let at = self.at;
        let times =
            |number: i64| factor.checked_mul(number).ok_or_else(|| Undefined(node, OVERFLOW).fault(at));
        let value = |node: &Node| node.evaluate(&[], &[]).map_err(|undefined| undefined.fault(at));
        match &node.term {
            _ if is_constant(node) => self.constant += i128::from(times(value(node)?)?),
            Term::Variable(group) => {
                for &cell in &self.groups[*group] {
                    *self.weights.entry(cell).or_default() += i128::from(factor);
                }
            }
            Term::Unary(Unary::Negate, operand) => self.add(operand, times(-1)?)?,
            Term::Binary(operator @ (Binary::Add | Binary::Subtract), sides) => {
                self.add(&sides[0], factor)?;
                self.add(&sides[1], if *operator == Binary::Add { factor } else { times(-1)? })?;
            }
            Term::Binary(Binary::Multiply, sides) if sides.iter().any(is_constant) => {
                let number = usize::from(is_constant(&sides[1]));
                self.add(&sides[1 - number], times(value(&sides[number])?)?)?;
            }
            _ => {
                let message = "a sum may only add, subtract, and multiply by numbers; \
                               use `pairs` or a cage for other arithmetic";
                return Err(at.fault("not-linear", message).within(node.span.clone()));
            }
        }
        Ok(())
    }
}

fn is_constant(node: &Node) -> bool {
    match &node.term {
        Term::Number(_) => true,
        Term::Variable(_) | Term::SetVariable(_) | Term::Free(_) => false,
        Term::Set(ranges) => {
            ranges.iter().all(|(first, last)| is_constant(first) && last.iter().all(is_constant))
        }
        Term::Unary(_, operand) => is_constant(operand),
        Term::Choice(parts) => parts.iter().all(is_constant),
        // Chains lean left, so the right side settles it soonest.
        Term::Binary(_, sides) => is_constant(&sides[1]) && is_constant(&sides[0]),
    }
}
