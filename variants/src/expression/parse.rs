//! Reading an expression by precedence climbing.

use std::ops::Range;

use super::{Binary, Comparison, Node, OfSet, Term, Unary, WithSet};
use crate::fault::{At, Fault, Result, excerpt, span_of, suggestion};
use crate::limits::{MAX_EXPRESSION_BYTES, MAX_EXPRESSION_DEPTH};

/// Spelling, meaning and how tightly it binds. A spelling comes before its own prefixes.
const OPERATORS: &[(&str, Binary, u8)] = &[
    ("||", Binary::Or, 1),
    ("&&", Binary::And, 2),
    ("==", Binary::Compare(Comparison::Equal), 3),
    ("!=", Binary::Compare(Comparison::Unequal), 3),
    ("<=", Binary::Compare(Comparison::AtMost), 3),
    (">=", Binary::Compare(Comparison::AtLeast), 3),
    ("<", Binary::Compare(Comparison::Less), 3),
    (">", Binary::Compare(Comparison::Greater), 3),
    ("in", Binary::WithSet(WithSet::In), 3),
    ("+", Binary::Add, 4),
    ("-", Binary::Subtract, 4),
    ("*", Binary::Multiply, 5),
    ("/", Binary::Divide, 5),
    ("%", Binary::Remainder, 5),
];

/// What people write for an operator, and how it is spelled here.
const MISSPELLINGS: &[(&str, &str)] = &[("=", "=="), ("&", "&&"), ("and", "&&"), ("|", "||"), ("or", "||")];

/// Gives the term that a name stands for.
type Resolve<'a> = &'a mut dyn FnMut(&str) -> Result<Term>;

pub(super) fn parse(text: &str, at: At, resolve: Resolve<'_>) -> Result<Node> {
    at.limit(text.len(), MAX_EXPRESSION_BYTES, "bytes in an expression")?;
    let mut parser = Parser { text, rest: text.trim_start(), end: 0, depth: 0, at, resolve };
    let root = parser.binary(0)?;
    if parser.rest.is_empty() { Ok(root) } else { Err(parser.expected("an operator")) }
}

struct Parser<'a> {
    text: &'a str,
    /// What is unread, from the next token on.
    rest: &'a str,
    /// Where the last token ended.
    end: usize,
    depth: usize,
    at: At,
    resolve: Resolve<'a>,
}

impl<'a> Parser<'a> {
    /// The next word or number, or else the next character.
    fn peek(&self) -> &'a str {
        let in_word = |character: char| character.is_alphanumeric() || character == '_';
        let length = |text: &str| text.find(|character| !in_word(character)).unwrap_or(text.len());
        let mut word = length(self.rest);
        // A name may have a layer after a dot: `a.shade`.
        if let Some(layer) = self.rest[word..].strip_prefix('.')
            && [self.rest, layer].iter().all(|part| part.starts_with(char::is_alphabetic))
        {
            word += 1 + length(layer);
        }
        &self.rest[..word.max(self.rest.chars().next().map_or(0, char::len_utf8))]
    }

    fn eat(&mut self, token: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(token) else { return false };
        self.end = span_of(self.text, rest).start;
        self.rest = rest.trim_start();
        true
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn expected(&self, what: &str) -> Box<Fault> {
        let found = self.peek();
        let message = match MISSPELLINGS.iter().find(|(wrong, _)| *wrong == found) {
            Some((wrong, right)) => format!("expected {what}, not `{wrong}`: did you mean `{right}`?"),
            None if found.is_empty() => format!("the expression ends where {what} is expected"),
            None => format!("expected {what}, not `{}`", excerpt(found)),
        };
        self.malformed(message, span_of(self.text, found))
    }

    fn malformed(&self, message: impl Into<String>, span: Range<usize>) -> Box<Fault> {
        self.at.fault("bad-expression", message).within(span)
    }

    /// Operands joined by operators that bind tighter than `floor`.
    fn binary(&mut self, floor: u8) -> Result<Node> {
        let mut left = self.operand()?;
        let mut compared = false;
        loop {
            let is_next =
                |spelling| self.rest.starts_with(spelling) && (spelling != "in" || self.peek() == "in");
            let next = OPERATORS.iter().find(|(spelling, ..)| is_next(*spelling));
            let Some(&(spelling, operator, binding)) = next.filter(|next| next.2 > floor) else {
                return Ok(left);
            };
            if matches!(operator, Binary::Compare(_) | Binary::WithSet(_))
                && std::mem::replace(&mut compared, true)
            {
                let span = span_of(self.text, &self.rest[..spelling.len()]);
                return Err(self.malformed("comparisons cannot be chained: write them one by one", span));
            }
            self.eat(spelling);
            let right = self.binary(binding)?;
            if matches!(operator, Binary::And | Binary::Or) {
                left.expect_condition(self.at)?;
                right.expect_condition(self.at)?;
            }
            let for_sets = WithSet::meaning_of(operator).filter(|_| left.is_set());
            left.expect_type(for_sets.is_some(), self.at)?;
            right.expect_type(for_sets.is_some() || spelling == "in", self.at)?;
            let operator = for_sets.unwrap_or(operator);
            left = Node {
                span: left.span.start..self.end,
                term: Term::Binary(operator, Box::new([left, right])),
            };
        }
    }

    fn operand(&mut self) -> Result<Node> {
        let token = self.peek();
        let span = span_of(self.text, token);
        if self.depth > MAX_EXPRESSION_DEPTH {
            return Err(self.at.past_limit(MAX_EXPRESSION_DEPTH, "levels in an expression").within(span));
        }
        self.depth += 1;
        let term = if self.eat("(") {
            let inner = self.binary(0)?;
            self.expect(")")?;
            inner.term
        } else if self.eat("{") {
            self.set()?
        } else if self.eat("-") {
            let operand = self.operand()?;
            operand.expect_type(false, self.at)?;
            Term::Unary(Unary::Negate, Box::new(operand))
        } else if self.eat("!") {
            let operand = self.operand()?;
            operand.expect_condition(self.at)?;
            Term::Unary(Unary::Not, Box::new(operand))
        } else if token.starts_with(|first: char| first.is_alphanumeric() || first == '_') {
            self.eat(token);
            self.word(token, span.clone())?
        } else {
            return Err(self.expected("a number, a name or `(`"));
        };
        self.depth -= 1;
        Ok(Node { term, span: span.start..self.end })
    }

    /// A number, a variable or a call.
    fn word(&mut self, word: &str, span: Range<usize>) -> Result<Term> {
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            let hint = if word.contains(char::is_alphabetic) {
                "write a product with `*`"
            } else {
                "it is too large"
            };
            let malformed =
                |_| self.malformed(format!("cannot read the number `{}`: {hint}", excerpt(word)), span);
            return word.parse().map(Term::Number).map_err(malformed);
        }
        if !self.eat("(") {
            return (self.resolve)(word).map_err(|fault| fault.within(span));
        }
        let term = match word.to_lowercase().as_str() {
            "abs" => Term::Unary(Unary::Abs, Box::new(self.typed(false)?)),
            "count" => Term::Unary(Unary::OfSet(OfSet::Count), Box::new(self.typed(true)?)),
            "sum" => Term::Unary(Unary::OfSet(OfSet::Sum), Box::new(self.typed(true)?)),
            "min" => self.extreme(OfSet::Min, Binary::Min)?,
            "max" => self.extreme(OfSet::Max, Binary::Max)?,
            "pow" => Term::Binary(Binary::Power, Box::new([self.typed(false)?, self.further(false)?])),
            "shift" => Term::Binary(
                Binary::WithSet(WithSet::Shift),
                Box::new([self.typed(true)?, self.further(false)?]),
            ),
            "if" => {
                let condition = self.binary(0)?;
                condition.expect_condition(self.at)?;
                self.expect(",")?;
                let then = self.binary(0)?;
                let otherwise = self.further(then.is_set())?;
                Term::Choice(Box::new([condition, then, otherwise]))
            }
            _ => {
                let hint = suggestion(word, &["abs", "min", "max", "pow", "if", "count", "sum", "shift"]);
                let message = format!("unknown function `{}`: {hint}", excerpt(word));
                return Err(self.at.fault("unknown-name", message).within(span));
            }
        };
        self.expect(")")?;
        Ok(term)
    }

    /// `min` or `max`, of a set or of two numbers.
    fn extreme(&mut self, of_set: OfSet, of_two: Binary) -> Result<Term> {
        let first = self.binary(0)?;
        if first.is_set() {
            return Ok(Term::Unary(Unary::OfSet(of_set), Box::new(first)));
        }
        Ok(Term::Binary(of_two, Box::new([first, self.further(false)?])))
    }

    /// The rest of `{1, 4..6}`.
    fn set(&mut self) -> Result<Term> {
        let mut ranges = Vec::new();
        while !self.rest.starts_with('}') && (ranges.is_empty() || self.eat(",")) {
            let first = self.typed(false)?;
            ranges.push((first, self.eat("..").then(|| self.typed(false)).transpose()?));
        }
        self.expect("}")?;
        Ok(Term::Set(ranges))
    }

    fn typed(&mut self, is_set: bool) -> Result<Node> {
        let node = self.binary(0)?;
        node.expect_type(is_set, self.at)?;
        Ok(node)
    }

    /// An argument after a comma.
    fn further(&mut self, is_set: bool) -> Result<Node> {
        self.expect(",")?;
        self.typed(is_set)
    }
}
