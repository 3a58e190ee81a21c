//! Conditions as statements. A denial is carried down to the comparisons, so that no "not" spans a clause.

use coverset_engine::notation::list;
use itertools::Itertools;

use super::{Meaning, Printer, both};
use crate::expression::{Binary, Comparison, Node, Term, Unary, WithSet, members};
use crate::phrases::{Clause, Junction, being};

/// The statement that a number is one of some known values, or none of them.
struct Among<'n> {
    subject: &'n Node,
    values: Vec<i64>,
    is_so: bool,
}

impl Printer<'_> {
    pub(super) fn condition(&self, node: &Node, wanted: bool) -> Option<Clause> {
        self.try_once()?;
        if let Some(among) = self.among(node, wanted) {
            return self.one_of(among).map(Clause::from);
        }
        match &node.term {
            Term::Unary(Unary::Not, operand) => self.condition(operand, !wanted),
            Term::Binary(operator @ (Binary::And | Binary::Or), _) => {
                let junction =
                    if (*operator == Binary::And) == wanted { Junction::And } else { Junction::Or };
                self.junction(&chain(node, *operator), junction, wanted)
            }
            Term::Choice(parts) => match self.branch(parts) {
                Some(branch) => self.condition(branch, wanted),
                None => {
                    let part = |index: usize, wanted| Some(self.condition(&parts[index], wanted)?.enclosed());
                    let (test, then, other) = (part(0, true)?, part(1, wanted)?, part(2, wanted)?);
                    Some(Clause::intricate(format!("{then} if {test}, and otherwise {other}")))
                }
            },
            Term::Binary(Binary::Compare(comparison), sides) => {
                self.comparison(if wanted { *comparison } else { comparison.negated() }, &sides[0], &sides[1])
            }
            Term::Binary(Binary::WithSet(WithSet::In), sides) => {
                let (subject, set) = (self.noun(&sides[0])?, list(self.members(&sides[1])?, "or"));
                Some(format!("{subject} {} {set}", if wanted { "equals" } else { "does not equal" }).into())
            }
            _ => None,
        }
    }

    fn junction(&self, parts: &[&Node], junction: Junction, wanted: bool) -> Option<Clause> {
        let is_or = junction == Junction::Or;
        let is_idle =
            |part: &&Node| self.constant(part).is_some_and(|value| ((value != 0) == wanted) != is_or);
        let parts = parts.iter().copied().filter(|part| !is_idle(part)).collect_vec();
        // `x == 1 || x == 2` is one statement about x.
        let lists = parts.iter().map(|part| self.among(part, wanted).filter(|among| among.is_so == is_or));
        let lists: Vec<Among> = lists.collect::<Option<_>>().unwrap_or_default();
        if let Ok(Some(_)) = lists.iter().map(|among| self.noun(among.subject)).all_equal_value() {
            let values = lists.iter().flat_map(|among| &among.values).copied().unique().collect();
            return self.one_of(Among { values, ..lists[0] }).map(Clause::from);
        }
        let clauses: Vec<_> = parts.iter().map(|part| self.condition(part, wanted)).collect::<Option<_>>()?;
        (!clauses.is_empty()).then(|| Clause::joined(clauses, junction))
    }

    /// Reads `x == 1`, `x != 1` and `x in {1, 2}`.
    fn among<'n>(&self, node: &'n Node, wanted: bool) -> Option<Among<'n>> {
        let Term::Binary(operator, sides) = &node.term else { return None };
        let known = usize::from(self.constant(&sides[1]).is_some());
        let (subject, value) = (&sides[1 - known], self.constant(&sides[known])?);
        let (values, is_so) = match operator {
            Binary::Compare(Comparison::Equal) => (vec![value], wanted),
            Binary::Compare(Comparison::Unequal) => (vec![value], !wanted),
            Binary::WithSet(WithSet::In) if value != 0 => (members(value).collect(), wanted),
            _ => return None,
        };
        (!subject.is_set()).then_some(Among { subject, values, is_so })
    }

    fn one_of(&self, Among { subject, values, is_so }: Among) -> Option<String> {
        if let Some(Meaning::Layered { owner, words, .. }) = self.meaning(subject) {
            let named = words.iter().filter(|word| values.contains(&word.1)).map(|word| word.0.clone());
            let named = list(named, "or");
            return (!named.is_empty() && values.len() < words.len()).then(|| being(owner, &named, is_so));
        }
        let (listed, not) = (list(values.iter().map(i64::to_string), "or"), if is_so { "" } else { "not " });
        if let Some((dividend, modulus)) = self.remainder(subject) {
            let (dividend, leaves) = (self.noun(dividend)?, if is_so { "leaves" } else { "does not leave" });
            return Some(match (modulus, &values[..]) {
                (2, &[rest @ (0 | 1)]) => {
                    format!("{dividend} is {}", if (rest == 1) == is_so { "odd" } else { "even" })
                }
                (_, [0]) => format!("{dividend} is {not}a multiple of {modulus}"),
                _ => format!("{dividend} {leaves} the remainder {listed} when divided by {modulus}"),
            });
        }
        Some(match self.measured(subject) {
            Some((some, verb)) => format!("{some} {}{not}{verb} {listed}", if is_so { "" } else { "do " }),
            None => format!("{} is {not}{listed}", self.noun(subject)?),
        })
    }

    /// For a sum or a difference of names: those names, and a verb that its value can follow.
    fn measured(&self, node: &Node) -> Option<(String, &'static str)> {
        match self.addends(node).as_deref() {
            Some([left, right]) => Some((both(left, right), "add up to")),
            Some(names @ [_, _, ..]) => Some((list(names.to_vec(), "and"), "add up to")),
            _ => Some((self.differing(node)?, "differ by")),
        }
    }

    /// For `x % 3`: `x` and 3.
    fn remainder<'n>(&self, node: &'n Node) -> Option<(&'n Node, i64)> {
        let Term::Binary(Binary::Remainder, sides) = &node.term else { return None };
        Some((&sides[0], self.constant(&sides[1])?))
    }

    fn comparison(&self, comparison: Comparison, left: &Node, right: &Node) -> Option<Clause> {
        let bound = match comparison {
            Comparison::Equal | Comparison::Unequal => {
                return self.equation(left, right, comparison == Comparison::Equal);
            }
            Comparison::Less => "less than",
            Comparison::AtMost => "at most",
            Comparison::AtLeast => "at least",
            Comparison::Greater => "more than",
        };
        let words = match (self.constant(left), self.constant(right), self.meaning(left)) {
            (Some(_), None, _) => return self.comparison(comparison.mirrored(), right, left),
            (None, Some(limit), Some(Meaning::Layered { words, .. })) => {
                let values = words.iter().map(|word| word.1).filter(|&value| comparison.holds(value, limit));
                self.one_of(Among { subject: left, values: values.collect(), is_so: true })?
            }
            (_, limit, _) => match self.measured(left).zip(limit) {
                Some(((some, verb), limit)) => format!("{some} {verb} {bound} {limit}"),
                None => {
                    let (left, right) = (self.noun(left)?, self.noun(right)?);
                    let is_pair = both(&left, &right) == "the two digits";
                    format!(
                        "{left} is {bound} {}",
                        if is_pair { right.trim_end_matches(" digit") } else { &right }
                    )
                }
            },
        };
        Some(words.into())
    }

    /// The statement that two numbers are equal or not, where neither is known.
    fn equation(&self, left: &Node, right: &Node, is_so: bool) -> Option<Clause> {
        if left.is_condition() && right.is_condition() {
            let [left, right] =
                [self.condition(left, true)?, self.condition(right, is_so)?].map(Clause::enclosed);
            return Some(Clause::intricate(format!("{left} exactly when {right}")));
        }
        let said = |some: String, same: &str, different: &str| {
            Some(format!("{some} {}", if is_so { same } else { different }).into())
        };
        if let (Some((left, modulus)), Some((right, other))) = (self.remainder(left), self.remainder(right))
            && modulus == other
        {
            let (two, by) =
                (both(&self.name(left)?, &self.name(right)?), format!("when divided by {modulus}"));
            return match modulus {
                2 => said(two, "are both odd or both even", "are one odd and one even"),
                _ => said(
                    two,
                    &format!("leave the same remainder {by}"),
                    &format!("leave different remainders {by}"),
                ),
            };
        }
        match (self.meaning(left), self.meaning(right)) {
            (Some(Meaning::Number(left)), Some(Meaning::Number(right))) => {
                said(both(left, right), "are equal", "differ")
            }
            (
                Some(Meaning::Layered { owner, layer, words }),
                Some(Meaning::Layered { owner: other, layer: own, .. }),
            ) if layer == own => {
                let two = both(owner, other);
                match &words[..] {
                    [_, (flag, _)] if flag.contains(' ') => Some(
                        format!("{} of {two} is {flag}", if is_so { "each or neither" } else { "just one" })
                            .into(),
                    ),
                    _ => said(two, &format!("have the same {layer}"), &format!("differ in {layer}")),
                }
            }
            _ => {
                let verb = if is_so { "equals" } else { "differs from" };
                Some(format!("{} {verb} {}", self.noun(left)?, self.noun(right)?).into())
            }
        }
    }
}

/// The parts that one operator joins.
fn chain(node: &Node, operator: Binary) -> Vec<&Node> {
    match &node.term {
        Term::Binary(own, sides) if *own == operator => {
            sides.iter().flat_map(|side| chain(side, operator)).collect()
        }
        _ => vec![node],
    }
}
