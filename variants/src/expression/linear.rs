//! Reading an expression as a linear relation between cells.

use std::collections::BTreeMap;

use coverset_engine::Cell;
use coverset_engine::model::{Relation, Sum};

use super::{Binary, Comparison, Node, OVERFLOW, Term, Unary, Undefined, parse};
use crate::fault::{At, Result};

/// A comparison in the engine's form: every cell on the left, once, and a number on the right.
pub(crate) struct LinearRelation {
    pub cells: Vec<Cell>,
    pub sum: Sum,
}

impl LinearRelation {
    /// Parses `text`, in which a name stands for the total of the weighted cells that `cells_of` gives.
    pub fn parse(text: &str, at: At, cells_of: impl Fn(&str) -> Result<Vec<(Cell, i64)>>) -> Result<Self> {
        let mut groups = Vec::new();
        let root = parse::parse(text, at, &mut |name| {
            groups.push(cells_of(name)?);
            Ok(Term::Variable(groups.len() - 1))
        })?;
        let Term::Binary(Binary::Compare(comparison), sides) = &root.term else {
            return Err(at.fault("bad-expression", "a sum is one comparison, such as `r1c1 + r1c2 == 10`"));
        };
        let Summands { terms, relation, total } = Summands::of(*comparison, sides, at)?;
        let mut weights: BTreeMap<Cell, i128> = BTreeMap::new();
        for (factor, node) in terms {
            let Term::Variable(group) = node.term else {
                let message = "a sum may only add, subtract, and multiply by numbers; \
                               use a `rule` under `clues` for other arithmetic";
                return Err(at.fault("not-linear", message).within(node.span.clone()));
            };
            for &(cell, weight) in &groups[group] {
                *weights.entry(cell).or_default() += i128::from(factor) * i128::from(weight);
            }
        }
        Ok(Self::new(weights, relation, total))
    }

    /// The relation of weighted cells to a total.
    pub fn new(mut weights: BTreeMap<Cell, i128>, relation: Relation, total: i128) -> Self {
        weights.retain(|_, weight| *weight != 0);
        // `10 == r1c1 + r1c2` becomes a plain sum, which rules treat like a cage.
        let flip = relation != Relation::AtMost && weights.values().all(|&weight| weight < 0);
        // What saturates is far past the engine's limits, and is refused there.
        let signed =
            |number: i128| if flip { -number } else { number }.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let sum = Sum {
            weights: weights.values().map(|&weight| signed(weight)).collect(),
            relation,
            total: signed(total),
        };
        Self { cells: weights.into_keys().collect(), sum }
    }
}

/// A comparison with all that varies on the left, as multiples of parts that are no sums themselves.
pub(super) struct Summands<'a> {
    pub terms: Vec<(i64, &'a Node)>,
    pub relation: Relation,
    /// Each constant fits 64 bits, so their total fits 128.
    pub total: i128,
}

impl<'a> Summands<'a> {
    pub fn of(comparison: Comparison, sides: &'a [Node; 2], at: At) -> Result<Self> {
        let (sign, relation, total) = match comparison {
            Comparison::Less => (1, Relation::AtMost, -1),
            Comparison::AtMost => (1, Relation::AtMost, 0),
            Comparison::Equal => (1, Relation::Equal, 0),
            Comparison::Unequal => (1, Relation::Unequal, 0),
            Comparison::AtLeast => (-1, Relation::AtMost, 0),
            Comparison::Greater => (-1, Relation::AtMost, -1),
        };
        let mut summands = Self { terms: Vec::new(), relation, total };
        summands.add(&sides[0], sign, at)?;
        summands.add(&sides[1], -sign, at)?;
        Ok(summands)
    }

    /// Adds `factor` times `node` to the left side.
    fn add(&mut self, node: &'a Node, factor: i64, at: At) -> Result<()> {
        let times =
            |number: i64| factor.checked_mul(number).ok_or_else(|| Undefined(node, OVERFLOW).fault(at));
        let value = |node: &Node| node.evaluate(&[], &[]).map_err(|undefined| undefined.fault(at));
        match &node.term {
            _ if is_constant(node) => self.total -= i128::from(times(value(node)?)?),
            Term::Unary(Unary::Negate, operand) => self.add(operand, times(-1)?, at)?,
            Term::Binary(operator @ (Binary::Add | Binary::Subtract), sides) => {
                self.add(&sides[0], factor, at)?;
                self.add(&sides[1], if *operator == Binary::Add { factor } else { times(-1)? }, at)?;
            }
            Term::Binary(Binary::Multiply, sides) if sides.iter().any(is_constant) => {
                let number = usize::from(is_constant(&sides[1]));
                self.add(&sides[1 - number], times(value(&sides[number])?)?, at)?;
            }
            _ => self.terms.push((factor, node)),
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
