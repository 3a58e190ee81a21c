//! Numbers as noun phrases. Brackets stand wherever the words could be grouped in another way.

use coverset_engine::notation::list;

use super::{Meaning, Printer, both};
use crate::expression::{Binary, Node, OfSet, Term, Unary};

/// How firmly a phrase holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    /// It has an open end: `the larger of a and b`.
    Loose,
    Sum,
    Product,
    Name,
}

impl Printer<'_> {
    /// A number that stands alone.
    pub(super) fn noun(&self, node: &Node) -> Option<String> {
        self.operand(node, Binding::Loose)
    }

    /// A number that other words follow or enclose.
    pub(super) fn name(&self, node: &Node) -> Option<String> {
        self.operand(node, Binding::Name)
    }

    fn operand(&self, node: &Node, least: Binding) -> Option<String> {
        let (words, binding) = self.phrase(node)?;
        Some(if binding < least { format!("({words})") } else { words })
    }

    fn phrase(&self, node: &Node) -> Option<(String, Binding)> {
        self.try_once()?;
        let loose = |words| Some((words, Binding::Loose));
        match (self.meaning(node), self.constant(node)) {
            (Some(Meaning::Number(name) | Meaning::Word(name, _)), _) => {
                return Some((name.clone(), Binding::Name));
            }
            (Some(Meaning::Total(names)), _) => return Some((names.join(" plus "), Binding::Sum)),
            (Some(Meaning::Layered { owner, layer, words }), _) => {
                return match &words[..] {
                    [_, (flag, _)] if flag.contains(' ') => loose(format!("1 if {owner} is {flag}, else 0")),
                    _ => Some((format!("the {layer} of {owner}"), Binding::Name)),
                };
            }
            (_, Some(number)) => return (!node.is_set()).then(|| (number.to_string(), Binding::Name)),
            _ => {}
        }
        match &node.term {
            Term::Choice(parts) => self.branch(parts).map_or_else(
                || {
                    let condition = self.condition(&parts[0], true)?.enclosed();
                    loose(format!("{} if {condition}, else {}", self.name(&parts[1])?, self.name(&parts[2])?))
                },
                |branch| self.phrase(branch),
            ),
            _ if node.is_condition() => {
                loose(format!("1 if {}, else 0", self.condition(node, true)?.enclosed()))
            }
            Term::Unary(Unary::Negate, operand) => {
                Some((format!("minus {}", self.name(operand)?), Binding::Sum))
            }
            Term::Unary(Unary::Abs, operand) => loose(match self.differing(node) {
                Some(two) => format!("the difference between {two}"),
                None => format!("{} without its sign", self.name(operand)?),
            }),
            Term::Unary(Unary::OfSet(measure), set) => {
                let measure = match measure {
                    OfSet::Count => "number of different values among",
                    OfSet::Sum => "sum of the different values among",
                    OfSet::Min => "smallest of",
                    OfSet::Max => "largest of",
                };
                loose(format!("the {measure} {}", list(self.members(set)?, "and")))
            }
            Term::Binary(operator, sides) => self.operation(*operator, sides),
            _ => None,
        }
    }

    fn operation(&self, operator: Binary, [left, right]: &[Node; 2]) -> Option<(String, Binding)> {
        let infix = |word, binding, on_right| {
            Some((
                format!("{} {word} {}", self.operand(left, binding)?, self.operand(right, on_right)?),
                binding,
            ))
        };
        let loose = |words: fn(&str, &str) -> String| {
            Some((words(&self.name(left)?, &self.name(right)?), Binding::Loose))
        };
        match operator {
            Binary::Add => infix("plus", Binding::Sum, Binding::Product),
            Binary::Subtract => infix("minus", Binding::Sum, Binding::Product),
            Binary::Multiply => infix("times", Binding::Product, Binding::Product),
            Binary::Divide => loose(|a, b| format!("the whole part of {a} divided by {b}")),
            Binary::Remainder => loose(|a, b| format!("the remainder of {a} divided by {b}")),
            Binary::Min => loose(|a, b| format!("the smaller of {}", both(a, b))),
            Binary::Max => loose(|a, b| format!("the larger of {}", both(a, b))),
            Binary::Power => {
                loose(
                    |a, b| {
                        if b == "2" { format!("the square of {a}") } else { format!("{a} to the power {b}") }
                    },
                )
            }
            _ => None,
        }
    }

    /// For `abs(x - y)`: `x and y`.
    pub(super) fn differing(&self, node: &Node) -> Option<String> {
        let Term::Unary(Unary::Abs, operand) = &node.term else { return None };
        let Term::Binary(Binary::Subtract, sides) = &operand.term else { return None };
        Some(both(&self.name(&sides[0])?, &self.name(&sides[1])?))
    }

    /// For `x + y + z`: those names.
    pub(super) fn addends(&self, node: &Node) -> Option<Vec<String>> {
        match (&node.term, self.meaning(node)) {
            (Term::Binary(Binary::Add, sides), _) => {
                Some([self.addends(&sides[0])?, self.addends(&sides[1])?].concat())
            }
            (_, Some(Meaning::Number(name))) => Some(vec![name.clone()]),
            (_, Some(Meaning::Total(names))) => Some(names.clone()),
            _ => None,
        }
    }

    /// The members of a set that lists them one by one.
    pub(super) fn members(&self, set: &Node) -> Option<Vec<String>> {
        let Term::Set(ranges) = &set.term else { return None };
        ranges.iter().map(|(first, last)| self.name(first).filter(|_| last.is_none())).collect()
    }
}
