//! The expression language of formulas, pair rules and sums: integers and small sets of them, with no
//! side effects and no overflow.

mod linear;
mod parse;
mod regions;
mod sets;
mod structure;
mod words;

use std::ops::Range;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::fault::{At, Fault, Result, excerpt, span_of, suggestion};

pub(crate) use linear::LinearRelation;
pub(crate) use regions::PARTNER;
use sets::{OfSet, WithSet};
pub(crate) use sets::{members, set_of};
pub(crate) use structure::Structure;
pub(crate) use words::Meaning;

/// An expression over a fixed list of variables, with the text that it was read from.
#[derive(Clone, Debug)]
pub(crate) struct Expression {
    text: String,
    root: Node,
    /// The names that are none of its variables, with their bytes. The whole document gives them a meaning.
    free: Vec<(String, Range<usize>)>,
}

/// A name that an expression may mention.
#[derive(Clone, Copy)]
pub(crate) struct Variable<'a> {
    pub name: &'a str,
    pub is_set: bool,
    /// False for a name that is taken, but has no value in this expression.
    pub is_admitted: bool,
}

#[derive(Clone, Debug)]
struct Node {
    term: Term,
    /// Its bytes in the text.
    span: Range<usize>,
}

#[derive(Clone, Debug)]
enum Term {
    Number(i64),
    Variable(usize),
    /// A variable that holds a set.
    SetVariable(usize),
    /// A free name, by its place among them.
    Free(usize),
    /// A set, as its members. One that begins a range has the range's last member beside it.
    Set(Vec<(Node, Option<Node>)>),
    Unary(Unary, Box<Node>),
    Binary(Binary, Box<[Node; 2]>),
    /// A condition, and the values if it holds and if not.
    Choice(Box<[Node; 3]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Unary {
    Negate,
    Not,
    Abs,
    OfSet(OfSet),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Binary {
    Or,
    And,
    Compare(Comparison),
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Power,
    WithSet(WithSet),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

/// The part of an expression that has no value, and why.
struct Undefined<'a>(&'a Node, &'static str);

pub(crate) const EMPTY_LIST: &str = "[]";
const OVERFLOW: &str = "overflows 64 bits";

impl Expression {
    /// Parses a number over `text`, in which only `variables` may occur, in any letter case.
    pub fn over(text: String, variables: &[&str], at: At) -> Result<Self> {
        let expression = Self::open(text, variables, at)?;
        match expression.free.first() {
            Some((name, span)) => Err(unknown_name(name, variables, at).within(span.clone())),
            None => Ok(expression),
        }
    }

    /// The same, where other names are left free.
    pub fn open(text: String, variables: &[&str], at: At) -> Result<Self> {
        let variables = variables.iter().map(|name| Variable { name, is_set: false, is_admitted: true });
        Self::typed(text, &variables.collect_vec(), at)?.into_type(false, at)
    }

    /// Parses a number or a set, and leaves free the names that are none of `variables`.
    pub fn typed(text: String, variables: &[Variable], at: At) -> Result<Self> {
        let mut free: Vec<(String, Range<usize>)> = Vec::new();
        let root = parse::parse(&text, at, &mut |name| match variables
            .iter()
            .find_position(|known| known.name.eq_ignore_ascii_case(name))
        {
            Some((_, known)) if !known.is_admitted => {
                let admitted = variables.iter().filter(|one| one.is_admitted).map(|one| one.name);
                Err(unknown_name(name, &admitted.collect_vec(), at))
            }
            Some((index, known)) if known.is_set => Ok(Term::SetVariable(index)),
            Some((index, _)) => Ok(Term::Variable(index)),
            None => Ok(Term::Free(free.iter().position(|known| known.0 == name).unwrap_or_else(|| {
                free.push((name.to_owned(), span_of(&text, name)));
                free.len() - 1
            }))),
        })?;
        Ok(Self { text, root, free }.with_partners())
    }

    /// The default of a parameter that takes a list in order. Its value is the list's length.
    pub fn empty_list() -> Self {
        Self {
            text: EMPTY_LIST.to_owned(),
            root: Node { term: Term::Number(0), span: 0..EMPTY_LIST.len() },
            free: Vec::new(),
        }
    }

    pub fn is_list(&self) -> bool {
        self.text == EMPTY_LIST
    }

    /// Refuses a set where a number is needed, or a number where a set is.
    pub fn into_type(self, is_set: bool, at: At) -> Result<Self> {
        self.root.expect_type(is_set, at)?;
        Ok(self)
    }

    pub fn is_set(&self) -> bool {
        self.root.is_set()
    }

    /// The free names with their bytes, in the order in which evaluation takes their values.
    pub fn free_names(&self) -> impl Iterator<Item = (&str, Range<usize>)> {
        self.free.iter().map(|(name, span)| (name.as_str(), span.clone()))
    }

    /// Whether it has a free name or a set, which format 1 lacks.
    pub fn needs_format_2(&self) -> bool {
        !self.free.is_empty() || self.text.contains('{')
    }

    /// Refuses an expression that gives a number rather than true or false.
    pub fn into_condition(self, at: At) -> Result<Self> {
        self.root.expect_condition(at)?;
        Ok(self)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the variable at this place in the list occurs.
    pub fn mentions(&self, variable: usize) -> bool {
        self.root.mentions(variable)
    }

    /// Whether one of these `variables` goes into its value, and not just into a condition.
    pub fn carries(&self, variables: &[usize]) -> bool {
        self.root.carries(variables)
    }

    /// The value when the variables, called `names`, have `values`. True is 1 and false is 0.
    pub fn evaluate(&self, names: &[&str], values: &[i64], at: At) -> Result<i64> {
        self.evaluate_with(names, values, &[], at)
    }

    /// The same with a value for each free name.
    pub fn evaluate_with(&self, names: &[&str], values: &[i64], free: &[i64], at: At) -> Result<i64> {
        self.root.evaluate(values, free).map_err(|undefined| {
            let used = (0..names.len()).filter(|&variable| undefined.0.mentions(variable));
            let setting =
                used.map(|variable| format!("{} = {}", names[variable], values[variable])).join(", ");
            let mut fault = undefined.fault(at);
            if !setting.is_empty() {
                fault.message += &format!(" when {setting}");
            }
            fault
        })
    }

    /// The value, if the variables and the first few `free` names settle it without a fault.
    #[inline]
    pub fn settled_by(&self, values: &[i64], free: &[i64]) -> Option<i64> {
        self.root.evaluate(values, free).ok()
    }
}

/// The fault for a name that is none of the `known` ones.
pub(crate) fn unknown_name(name: &str, known: &[&str], at: At) -> Box<Fault> {
    let name = name.split(PARTNER).next().unwrap_or(name);
    at.fault("unknown-name", format!("unknown name `{}`: {}", excerpt(name), suggestion(name, known)))
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Serialize for Expression {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

impl Undefined<'_> {
    fn fault(&self, at: At) -> Box<Fault> {
        at.fault("arithmetic", format!("this {}", self.1)).within(self.0.span.clone())
    }
}

impl Node {
    fn children(&mut self) -> Vec<&mut Self> {
        match &mut self.term {
            Term::Number(_) | Term::Variable(_) | Term::SetVariable(_) | Term::Free(_) => Vec::new(),
            Term::Set(ranges) => {
                ranges.iter_mut().flat_map(|(first, last)| [first].into_iter().chain(last)).collect()
            }
            Term::Unary(_, operand) => vec![operand],
            Term::Binary(_, operands) => operands.iter_mut().collect(),
            Term::Choice(parts) => parts.iter_mut().collect(),
        }
    }

    fn expect_condition(&self, at: At) -> Result<()> {
        match &self.term {
            Term::Choice(parts) => parts[1..].iter().try_for_each(|part| part.expect_condition(at)),
            _ if self.is_condition() => Ok(()),
            _ => Err(at
                .fault(
                    "bad-expression",
                    "this is a number, but a condition is needed: compare it with something",
                )
                .within(self.span.clone())),
        }
    }

    fn is_condition(&self) -> bool {
        match &self.term {
            Term::Choice(parts) => parts[1..].iter().all(Self::is_condition),
            Term::Binary(Binary::WithSet(operator), _) => operator.is_condition(),
            Term::Unary(Unary::Not, _) | Term::Binary(Binary::Or | Binary::And | Binary::Compare(_), _) => {
                true
            }
            _ => false,
        }
    }

    fn is_set(&self) -> bool {
        match &self.term {
            Term::SetVariable(_) | Term::Set(_) => true,
            Term::Binary(Binary::WithSet(operator), _) => !operator.is_condition(),
            Term::Choice(parts) => parts[1].is_set(),
            _ => false,
        }
    }

    fn expect_type(&self, is_set: bool, at: At) -> Result<()> {
        let message = match (self.is_set(), is_set) {
            (true, false) => "this is a set, but a number is needed: take its count, sum, min or max",
            (false, true) => "this is a number, but a set is needed: put it in braces",
            _ => return Ok(()),
        };
        Err(at.fault("bad-expression", message).within(self.span.clone()))
    }

    fn mentions(&self, variable: usize) -> bool {
        match &self.term {
            Term::Number(_) | Term::Free(_) => false,
            Term::Variable(own) | Term::SetVariable(own) => *own == variable,
            Term::Set(ranges) => ranges.iter().any(|(first, last)| {
                first.mentions(variable) || last.iter().any(|last| last.mentions(variable))
            }),
            Term::Unary(_, operand) => operand.mentions(variable),
            Term::Binary(_, operands) => operands[0].mentions(variable) || operands[1].mentions(variable),
            Term::Choice(parts) => parts.iter().any(|part| part.mentions(variable)),
        }
    }

    fn carries(&self, variables: &[usize]) -> bool {
        match &self.term {
            _ if self.is_condition() => false,
            Term::Unary(_, operand) => operand.carries(variables),
            Term::Binary(_, operands) => operands.iter().any(|operand| operand.carries(variables)),
            Term::Choice(parts) => parts[1..].iter().any(|part| part.carries(variables)),
            _ => variables.iter().any(|&variable| self.mentions(variable)),
        }
    }

    #[inline]
    fn evaluate(&self, values: &[i64], free: &[i64]) -> Result<i64, Undefined<'_>> {
        let mut evaluation = Evaluation { values, free, undefined: None };
        let value = evaluation.of(self);
        evaluation.undefined.map_or(Ok(value), Err)
    }
}

/// It goes on past a part that has no value, which is quicker than asking after every part.
struct Evaluation<'a, 'v> {
    values: &'v [i64],
    free: &'v [i64],
    /// The first such part.
    undefined: Option<Undefined<'a>>,
}

impl<'a> Evaluation<'a, '_> {
    #[inline(always)]
    fn of(&mut self, node: &'a Node) -> i64 {
        match node.term {
            Term::Number(number) => number,
            Term::Variable(variable) | Term::SetVariable(variable) => self.values[variable],
            _ => self.of_compound(node),
        }
    }

    fn of_compound(&mut self, node: &'a Node) -> i64 {
        let value = match &node.term {
            Term::Number(_) | Term::Variable(_) | Term::SetVariable(_) => Ok(self.of(node)),
            Term::Free(name) => self.free.get(*name).copied().ok_or("is not known yet"),
            Term::Set(ranges) => ranges.iter().try_fold(0, |set, (first, last)| {
                let first = self.of(first);
                Ok(set | sets::range(first, last.as_ref().map_or(first, |last| self.of(last)))?)
            }),
            Term::Unary(operator, operand) => operator.apply(self.of(operand)),
            Term::Choice(parts) => {
                let chosen = if self.of(&parts[0]) != 0 { 1 } else { 2 };
                Ok(self.of(&parts[chosen]))
            }
            Term::Binary(operator, operands) => match (operator, self.of(&operands[0])) {
                (Binary::And, 0) => Ok(0),
                (Binary::Or, 1) => Ok(1),
                (_, left) => operator.apply(left, self.of(&operands[1])),
            },
        };
        value.unwrap_or_else(|cause| {
            self.undefined.get_or_insert(Undefined(node, cause));
            0
        })
    }
}

impl Unary {
    fn apply(self, value: i64) -> Result<i64, &'static str> {
        match self {
            Self::Negate => value.checked_neg().ok_or(OVERFLOW),
            Self::Not => Ok(i64::from(value == 0)),
            Self::Abs => value.checked_abs().ok_or(OVERFLOW),
            Self::OfSet(measure) => measure.apply(value),
        }
    }
}

impl Binary {
    /// Division is Euclidean, so that `%` is never negative and `(a - b) % 2 == 1` means what it says.
    #[inline(always)]
    fn apply(self, left: i64, right: i64) -> Result<i64, &'static str> {
        let value = match self {
            Self::Or => Some(left | right),
            Self::And => Some(left & right),
            Self::Compare(comparison) => Some(i64::from(comparison.holds(left, right))),
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide | Self::Remainder if right == 0 => return Err("divides by zero"),
            Self::Divide => left.checked_div_euclid(right),
            Self::Remainder => left.checked_rem_euclid(right),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::WithSet(operator) => Some(operator.apply(left, right)),
            Self::Power if right < 0 => return Err("has a negative power"),
            Self::Power => right.try_into().ok().and_then(|power| left.checked_pow(power)),
        };
        value.ok_or(OVERFLOW)
    }
}

impl Comparison {
    fn negated(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
        }
    }

    /// The same with its sides exchanged.
    fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            Self::Equal | Self::Unequal => self,
        }
    }

    #[inline(always)]
    fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }
}
