//! Rules that are given as a table, a regular expression or a machine, and not by a formula.

use std::error::Error;
use std::ops::{Range, RangeInclusive};

use itertools::Itertools;
use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::primitives::StateID;
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind};
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use smallvec::SmallVec;

use super::declare::*;
use crate::fault::{At, Result, counted, excerpt, span_of};
use crate::limits::{MAX_EXPRESSION_BYTES, MAX_MOVES, MAX_PATTERN_BYTES, MAX_TABLE_ROWS};
use crate::words::words;

/// Some values: `4`, `1/3/5..9`, `black`, or `*` for any.
#[derive(Clone, Debug, Default)]
pub(crate) struct Values {
    is_any: bool,
    /// Each with its bytes in the text.
    pub ranges: Vec<(RangeInclusive<i64>, Range<usize>)>,
    /// Likewise.
    pub words: Vec<(String, Range<usize>)>,
}

impl Values {
    /// Reads `word`, which is a slice of `text`.
    pub fn parse(text: &str, word: &str, at: At) -> Result<Self> {
        let mut values = Self::default();
        for part in word.split('/') {
            let (first, last) = part.split_once("..").unwrap_or((part, part));
            match (first.parse(), last.parse()) {
                (Ok(first), Ok(last)) if first <= last => {
                    values.ranges.push((first..=last, span_of(text, part)))
                }
                _ if part == "*" => values.is_any = true,
                _ if part.starts_with(char::is_alphabetic) => {
                    values.words.push((part.to_owned(), span_of(text, part)))
                }
                _ => {
                    let message =
                        format!("`{}` names no values: write them like 4, 1/3/5, 1..9 or *", excerpt(word));
                    return Err(at.fault("bad-value", message).on(text, word));
                }
            }
        }
        Ok(values)
    }

    /// Whether it has the value with this number and name.
    pub fn contains(&self, number: i64, name: &str) -> bool {
        self.is_any
            || self.ranges.iter().any(|(range, _)| range.contains(&number))
            || self.words.iter().any(|(word, _)| word.eq_ignore_ascii_case(name))
    }
}

/// Rows of equal length.
#[derive(Clone, Debug)]
pub(crate) struct ValueTable {
    texts: Vec<String>,
    pub rows: Vec<Vec<Values>>,
}

impl Serialize for ValueTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.texts.serialize(serializer)
    }
}

pub(super) fn value_table() -> impl Type<ValueTable> {
    let read = |field: Field, _: &mut Scope| {
        let (at, texts) = (field.at, field.texts()?);
        at.limit(texts.len(), MAX_TABLE_ROWS, "rows in a table")?;
        let mut rows: Vec<Vec<Values>> = Vec::new();
        for (index, text) in texts.iter().enumerate() {
            let row: Vec<_> =
                words(text).map(|word| Values::parse(text, word, at.index(index))).try_collect()?;
            if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
                let message = format!(
                    "this row is for {}, but the first is for {}",
                    counted(row.len(), "cell"),
                    first.len()
                );
                return Err(at.index(index).fault("cell-count", message));
            }
            rows.push(row);
        }
        if rows.first().is_none_or(Vec::is_empty) {
            return Err(at.fault("bad-value", "a table needs a row, such as \"1 4/5/6\""));
        }
        Ok(ValueTable { texts, rows })
    };
    custom(read, || texts().schema())
}

/// A regular expression, ready to be run one symbol at a time.
#[derive(Debug)]
pub(crate) struct Pattern {
    automaton: dense::DFA<Vec<u32>>,
    pub start: StateID,
}

impl Pattern {
    fn new(text: &str) -> Result<Self, Box<dyn Error>> {
        let limit = Some(MAX_PATTERN_BYTES);
        let config = dense::Config::new().match_kind(MatchKind::All).start_kind(StartKind::Anchored);
        let automaton = dense::Builder::new()
            .configure(config.dfa_size_limit(limit).determinize_size_limit(limit))
            .syntax(
                syntax::Config::new()
                    .unicode(false)
                    .utf8(false)
                    .case_insensitive(true)
                    .ignore_whitespace(true),
            )
            .thompson(thompson::Config::new().nfa_size_limit(limit))
            .build(text)?;
        let start = automaton.start_state(&start::Config::new().anchored(Anchored::Yes))?;
        Ok(Self { automaton, start })
    }

    /// The state after `symbol`, unless no match goes on with it.
    pub fn next(&self, state: StateID, symbol: char) -> Option<StateID> {
        let byte = u8::try_from(symbol).unwrap_or(u8::MAX);
        Some(self.automaton.next_state(state, byte)).filter(|&next| !self.automaton.is_dead_state(next))
    }

    pub fn accepts(&self, state: StateID) -> bool {
        self.automaton.is_match_state(self.automaton.next_eoi_state(state))
    }
}

pub(super) fn pattern() -> impl Type<Pattern> {
    let read = |field: Field, _: &mut Scope| {
        let (at, text) = (field.at, field.text()?);
        at.limit(text.len(), MAX_EXPRESSION_BYTES, "bytes in a pattern")?;
        Pattern::new(&text).map_err(|error| {
            let causes = std::iter::successors(Some(&*error), |&cause| cause.source());
            let cause = causes.last().map(ToString::to_string).unwrap_or_default();
            match cause.rsplit_once("error: ") {
                Some((_, cause)) => at.fault("bad-value", format!("this is no regular expression: {cause}")),
                None => at.past_limit(MAX_PATTERN_BYTES, "bytes for a pattern's automaton"),
            }
        })
    };
    custom(read, || text().schema())
}

keys! {
    struct MachineKeys {
        /// The states that it may start in.
        start: String = Required(super::declare::words()),
        /// The states that it may end in.
        accept: String = Required(super::declare::words()),
        /// A state, the values that it takes, and the next state: "a 1/2 b". The value | is a break in the cells.
        moves: Vec<String> = Required(texts()),
    }
}

/// The states that a machine is in at once.
pub(crate) type States = SmallVec<[usize; 2]>;

/// A machine that may be in several states at once. States are numbered as the moves mention them.
#[derive(Debug)]
pub(crate) struct Machine {
    pub start: Vec<usize>,
    pub is_accepting: Vec<bool>,
    /// Per state.
    pub moves: Vec<Vec<Move>>,
}

#[derive(Debug)]
pub(crate) struct Move {
    /// Its place in `moves`.
    pub index: usize,
    /// `None` is a break between cells.
    pub values: Option<Values>,
    pub next: usize,
}

pub(super) fn machine() -> impl Type<Machine> {
    let read = |field: Field, scope: &mut Scope| {
        let at = field.at;
        Machine::new(&table::<MachineKeys>().read(field, scope)?, at)
    };
    custom(read, TableSchema::of::<MachineKeys>)
}

impl Machine {
    fn new(keys: &MachineKeys, at: At) -> Result<Self> {
        at.key("moves").limit(keys.moves.len(), MAX_MOVES, "moves in a machine")?;
        let (mut numbers, mut moves) = (FxHashMap::default(), Vec::<Vec<Move>>::new());
        for (index, text) in keys.moves.iter().enumerate() {
            let at = at.key("moves").index(index);
            let Some((state, word, next)) = words(text).collect_tuple() else {
                return Err(at.fault(
                    "bad-value",
                    "a move is a state, its values and the next state, like \"a 1/2 b\"",
                ));
            };
            let [state, next] = [state, next].map(|name| {
                let count = numbers.len();
                *numbers.entry(name).or_insert(count)
            });
            moves.resize_with(numbers.len(), Vec::new);
            let values = (word != "|").then(|| Values::parse(text, word, at)).transpose()?;
            moves[state].push(Move { index, values, next });
        }
        let states = |text: &str, key| -> Result<Vec<usize>> {
            let unknown = |name| {
                at.key(key).fault("unknown-name", format!("no move has the state `{}`", excerpt(name)))
            };
            words(text)
                .map(|name| numbers.get(name).copied().ok_or_else(|| unknown(name).on(text, name)))
                .collect()
        };
        let mut is_accepting = vec![false; moves.len()];
        states(&keys.accept, "accept")?.into_iter().for_each(|state| is_accepting[state] = true);
        Ok(Self { start: states(&keys.start, "start")?, is_accepting, moves })
    }

    /// The states that the moves which `takes` lead to, in order.
    pub fn after(&self, states: &[usize], takes: impl Fn(&Move) -> bool) -> States {
        let mut next = States::new();
        for &state in states {
            next.extend(self.moves[state].iter().filter(|one| takes(one)).map(|one| one.next));
        }
        next.sort_unstable();
        next.dedup();
        next
    }
}
