//! Expressions in English, for rules whose author gave no words. Whatever cannot be said briefly gives `None`.

mod conditions;
mod numbers;

use std::cell::Cell;

use super::{Expression, Node, Term, sets};
use crate::phrases::{Clause, MOST_LETTERS};

/// A longer expression is not tried.
const MOST_BYTES: usize = 4 * MOST_LETTERS;
/// A part may be tried in several wordings, which multiply with its depth. This many tries are enough.
const MOST_TRIES: usize = 1000;

/// What a name in an expression stands for.
#[derive(Clone)]
pub(crate) enum Meaning {
    /// A known number or set.
    Known(i64),
    /// A word of a layer, with its value.
    Word(String, i64),
    /// Some number: `r1c1`, or `the first digit`.
    Number(String),
    /// The total of several such.
    Total(Vec<String>),
    /// One of the `words` of a layer, which `owner` has.
    Layered { owner: String, layer: String, words: Vec<(String, i64)> },
}

/// The meanings of an expression's variables and of its free names, by their places.
struct Printer<'a> {
    variables: &'a [Option<Meaning>],
    free: Vec<Option<Meaning>>,
    tries: Cell<usize>,
}

impl Expression {
    /// The statement that a condition comes out as `wanted`.
    pub fn as_statement(
        &self,
        wanted: bool,
        variables: &[Option<Meaning>],
        free: impl Fn(&str) -> Option<Meaning>,
    ) -> Option<Clause> {
        let clause = self.printer(variables, free)?.condition(&self.root, wanted)?;
        (clause.words.len() <= MOST_LETTERS).then_some(clause)
    }

    /// A number as a noun phrase: `the larger of r4c4 and 3`.
    pub fn as_noun(
        &self,
        variables: &[Option<Meaning>],
        free: impl Fn(&str) -> Option<Meaning>,
    ) -> Option<String> {
        self.printer(variables, free)?.noun(&self.root).filter(|words| words.len() <= MOST_LETTERS)
    }

    fn printer<'a>(
        &self,
        variables: &'a [Option<Meaning>],
        free: impl Fn(&str) -> Option<Meaning>,
    ) -> Option<Printer<'a>> {
        let free = self.free_names().map(|(name, _)| free(name));
        (self.excerpt().len() <= MOST_BYTES).then(|| Printer {
            variables,
            free: free.collect(),
            tries: Cell::new(0),
        })
    }
}

impl Printer<'_> {
    /// Counts a try, and gives `None` once there have been too many.
    fn try_once(&self) -> Option<()> {
        (self.tries.replace(self.tries.get() + 1) < MOST_TRIES).then_some(())
    }

    fn meaning(&self, node: &Node) -> Option<&Meaning> {
        match node.term {
            Term::Variable(place) | Term::SetVariable(place) => self.variables.get(place)?.as_ref(),
            Term::Free(place) => self.free[place].as_ref(),
            _ => None,
        }
    }

    /// The value of a part in which all is known.
    fn constant(&self, node: &Node) -> Option<i64> {
        match &node.term {
            Term::Number(number) => Some(*number),
            Term::Variable(_) | Term::SetVariable(_) | Term::Free(_) => match self.meaning(node)? {
                Meaning::Known(value) | Meaning::Word(_, value) => Some(*value),
                _ => None,
            },
            Term::Set(ranges) => ranges.iter().try_fold(0, |set, (first, last)| {
                let [first, last] = [first, last.as_ref().unwrap_or(first)].map(|end| self.constant(end));
                Some(set | sets::range(first?, last?).ok()?)
            }),
            Term::Unary(operator, operand) => operator.apply(self.constant(operand)?).ok(),
            Term::Binary(operator, sides) => {
                // Chains lean left, so the right side settles it soonest.
                let right = self.constant(&sides[1])?;
                operator.apply(self.constant(&sides[0])?, right).ok()
            }
            Term::Choice(parts) => self.constant(self.branch(parts)?),
        }
    }

    /// The branch that an `if` takes, if its condition is known.
    fn branch<'n>(&self, parts: &'n [Node; 3]) -> Option<&'n Node> {
        Some(&parts[if self.constant(&parts[0])? != 0 { 1 } else { 2 }])
    }
}

/// `r1c1 and r1c2`. The first and the second digit are `the two digits`.
fn both(left: &str, right: &str) -> String {
    let shared = |[first, second]: [&str; 2]| {
        let noun = first.strip_prefix("the first ")?;
        (second.strip_prefix("the second ")? == noun).then(|| format!("the two {noun}s"))
    };
    shared([left, right]).or_else(|| shared([right, left])).unwrap_or_else(|| format!("{left} and {right}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fault::At;

    fn said(text: &str, wanted: bool) -> Option<String> {
        let digits = ["the first digit", "the second digit"].map(|name| Some(Meaning::Number(name.into())));
        let free = |name: &str| match name.split_once('.') {
            Some((owner, layer)) => {
                let words = if layer == "shade" { ["white", "black"] } else { ["no doubler", "a doubler"] };
                let words = words.map(str::to_owned).into_iter().zip(0..).collect();
                Some(Meaning::Layered { owner: owner.into(), layer: layer.into(), words })
            }
            None if name == "black" => Some(Meaning::Word(name.into(), 1)),
            None => (name != "state").then(|| Meaning::Number(name.into())),
        };
        let expression = Expression::open(text.to_owned(), &["a", "b"], At::default()).unwrap();
        expression.as_statement(wanted, &digits, free).map(|clause| clause.words)
    }

    #[test]
    fn conditions_and_their_denials_read_as_statements() {
        #[rustfmt::skip]
        let cases = [
            ("r1c1 + r1c2 > r2c2", "r1c1 plus r1c2 is more than r2c2", "r1c1 plus r1c2 is at most r2c2"),
            ("abs(a - b) >= 2 + 3", "the two digits differ by at least 5", "the two digits differ by less than 5"),
            ("a % 2 == 1", "the first digit is odd", "the first digit is even"),
            ("x % 3 != 0", "x is not a multiple of 3", "x is a multiple of 3"),
            ("5 < x", "x is more than 5", "x is at most 5"),
            ("r1c1.shade == black", "r1c1 is black", "r1c1 is not black"),
            ("r3c3.doubler == 0", "r3c3 is not a doubler", "r3c3 is a doubler"),
            ("x.shade == y.shade", "x and y have the same shade", "x and y differ in shade"),
            ("a + b == 7 || a + b == 11", "the two digits add up to 7 or 11", "the two digits do not add up to 7 or 11"),
            ("x in {1, 4..5}", "x is 1, 4 or 5", "x is not 1, 4 or 5"),
            ("x > 1 && !(y < 2 && z < 3)", "x is more than 1, and either y is at least 2 or z is at least 3",
                "x is at most 1, or y is less than 2 and z is less than 3"),
            ("x - (y - z) == 2 * (x + 1)", "x minus (y minus z) equals 2 times (x plus 1)",
                "x minus (y minus z) differs from 2 times (x plus 1)"),
            ("if(x == 1, y < 3, y > 6)", "y is less than 3 if x is 1, and otherwise y is more than 6",
                "y is at least 3 if x is 1, and otherwise y is at most 6"),
            ("(x == 1) == (y == 2)", "x is 1 exactly when y is 2", "x is 1 exactly when y is not 2"),
        ];
        for (text, holds, fails) in cases {
            assert_eq!([true, false].map(|wanted| said(text, wanted).unwrap()), [holds, fails]);
        }
    }

    #[test]
    fn what_is_long_or_has_no_meaning_is_not_said() {
        assert_eq!(said("state > 1", true), None);
        assert_eq!(said(&format!("{} 1 > y", "x * y + ".repeat(12)), true), None);
    }
}
