//! Kinds of clue as variants declare them: the keys of a kind, and of its rules.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value, json};

use super::clues::directions;
use super::constraints::offsets;
use super::declare::*;
use super::look::{Look, look};
use super::machines::{Machine, Pattern, ValueTable, machine, pattern, value_table};
use super::readings::{CountRule, OF_PAIR, RankRule, RunRule, run_rule};
use super::scope::{Mention, folded};
use crate::expression::{EMPTY_LIST, Expression};
use crate::fault::{Result, excerpt};
use crate::limits::MAX_KIND_RULES;

/// What is known of one cell of a clue.
const OF_CELL: &[&str] = &["i", "a", "row", "col", "segment"];
/// The same in a scan, which may be one of several.
const IN_SCAN: &[&str] = &["k", "i", "a", "row", "col", "segment"];
/// The keys that format 1 lacks, in a kind and in the entries of its lists.
const LATER_KEYS: [&str; 4] = ["says", "table", "pattern", "machine"];
/// And those that format 2 lacks.
const LATEST_KEYS: [&str; 5] = ["toward", "offsets", "counts", "runs", "rank"];

keys! {
    #[derive(Debug)]
    pub(crate) struct Kind {
        /// Its rule, in the sentence that players read. A parameter's name in braces stands for its value.
        about: Option<String> = Optional(text()),
        /// Its rule as a clause, for steps: "the digits rise". Names in braces stand for values.
        says: Option<String> = Optional(text()),
        // This comes before the expressions, which may mention the parameters.
        /// Names, each with an optional default: "gap = 5". With the default [], it takes a list in order.
        parameters: Vec<(String, Option<Expression>)> = Appended(parameters()),
        /// How a clue is drawn.
        look as "draw": Look = Defaulted(look(), Look::of_style("line")),
        /// Under all_shown, a clue of the same family also counts as a mark.
        family: Option<String> = Optional(caseless()),
        /// A condition that every clue must meet.
        requires: Option<Expression> = Optional(kind_condition(&[])),
        /// A kind of house. Each listed cell is then a clue over its house of that kind.
        within: Option<String> = Optional(caseless()),
        /// Directions. Each listed cell is then a clue over itself and its rays, unless the clue has its own.
        toward: Option<String> = Optional(directions()),
        /// Steps down and right. Each listed cell is then a clue over itself and those neighbours.
        offsets: Vec<[i64; 2]> = Appended(offsets()),
        // From here on each key is a rule, and `Kind::has_rule` must know it.
        /// The cells all differ.
        distinct: bool = Defaulted(truth(), false),
        /// A condition on each digit a.
        each: Option<Expression> = Optional(kind_condition(OF_CELL)),
        /// A condition on each digit a and the next, b.
        neighbours: Option<Expression> = Optional(kind_condition(OF_PAIR)),
        /// A condition on each digit a and each adjacent digit b that is not marked alike.
        around: Option<Expression> = Optional(kind_condition(&["a", "b"])),
        /// Conditions on the digits a and b at the places i and j.
        pairs: Vec<PairRule> = Appended(list(table::<PairRule>())),
        /// Weighted sums of the digits.
        sums: Vec<SumRule> = Appended(list(sum_rule())),
        /// Counts of cells, such as those that a clue sees.
        counts: Vec<CountRule> = Appended(list(table::<CountRule>())),
        /// The totals of the runs into which a layer or the regions split its cells.
        runs: Option<RunRule> = Optional(run_rule()),
        /// Its place among all rows and columns, read as numbers.
        rank: Option<RankRule> = Optional(table::<RankRule>()),
        /// State machines that read the digits in order.
        scans: Vec<ScanRule> = Appended(list(scan_rule())),
        /// The ways to fill its cells, a row each: "1 4/5/6 *".
        table: Option<ValueTable> = Optional(value_table()),
        /// A regular expression that the digits, run together, must match as a whole.
        pattern: Option<Pattern> = Optional(pattern()),
        /// A machine with named states that reads the digits in order.
        machine: Option<Machine> = Optional(machine()),
    }
}

keys! {
    #[derive(Debug)]
    pub(crate) struct PairRule {
        /// A condition that picks the places i and j.
        filter as "where": Option<Expression> = Optional(kind_condition(&["i", "j"])),
        /// What their digits must meet.
        test: PairTest = OneOf,
    }
}

choice! {
    #[derive(Debug)]
    pub(crate) enum PairTest {
        /// A condition on their digits, a and b.
        Rule(Expression) as "rule" = Required(kind_condition(OF_PAIR)),
        /// The pairs of digits that they may hold, a row each: "1 4/5/6".
        Table(ValueTable) as "table" = Required(value_table()),
    }
}

keys! {
    #[derive(Debug)]
    pub(crate) struct SumRule {
        /// How many sums there are, with k from 1.
        repeat: Option<Expression> = Optional(kind_number(&[])),
        /// The factor of each digit.
        weight: Option<Expression> = Optional(kind_number(&["k", "i", "row", "col", "segment"])),
        /// What the weighted digits come to.
        total: Option<Expression> = Optional(kind_number(&["k"])),
        /// In place of total, what they must not exceed.
        at_most: Option<Expression> = Optional(kind_number(&["k"])),
        /// Whether it adds the digits themselves, whatever a layer makes them worth.
        digits: bool = Defaulted(truth(), false),
    }
}

keys! {
    #[derive(Debug)]
    pub(crate) struct ScanRule {
        /// How many scans there are, with k from 1.
        repeat: Option<Expression> = Optional(kind_number(&[])),
        /// Each state's first value: a number, or a set such as "{}".
        start: Vec<(String, Expression)> = Required(first_values()),
        /// Each state's next value.
        step: Vec<Expression> = Required(next_values()),
        /// A condition that must hold after every step.
        keep: Option<Expression> = Optional(kind_condition(IN_SCAN)),
        /// A condition that must hold at the end.
        accept: Option<Expression> = Optional(kind_condition(&["k"])),
    }
}

impl Kind {
    fn listed_rules(&self) -> usize {
        self.pairs.len()
            + self.sums.len()
            + self.scans.len()
            + self.counts.len()
            + self.runs.iter().len()
            + self.rank.iter().len()
    }

    /// Whether it reads its cells by position, so that one may come again and no line is a loop.
    pub fn reads_in_turn(&self) -> bool {
        self.table.is_some() || self.pattern.is_some() || self.machine.is_some()
    }

    /// Whether each of a clue's cells could be a clue of its own.
    pub fn is_per_cell(&self) -> bool {
        let has_joint_rule =
            self.distinct || self.reads_in_turn() || self.listed_rules() > 0 || self.neighbours.is_some();
        self.finds_its_cells() || !has_joint_rule
    }

    /// Whether each listed cell is a clue over further cells that the kind gives it.
    pub fn finds_its_cells(&self) -> bool {
        self.within.is_some() || self.toward.is_some() || !self.offsets.is_empty()
    }

    /// Whether it is drawn on the edge between two cells.
    pub fn lies_on_edge(&self) -> bool {
        ["white-dot", "black-dot", "letter"].contains(&self.look.style.as_str()) && self.each.is_none()
    }

    fn has_rule(&self) -> bool {
        let conditions = [&self.each, &self.neighbours, &self.around];
        self.distinct
            || self.reads_in_turn()
            || self.listed_rules() > 0
            || conditions.iter().any(|rule| rule.is_some())
    }
}

/// A kind of clue under its name.
#[derive(Clone, Debug)]
pub(crate) struct KindEntry {
    pub name: String,
    /// Its table as written but for nulls, which is what is saved and compared.
    pub written: Value,
    pub kind: Arc<Kind>,
    pub mentions: Arc<[Mention]>,
}

impl KindEntry {
    /// The keys that make its rule, as they are written.
    fn rule_text(&self) -> String {
        let keys = self.written.as_object().into_iter().flatten();
        let rules = keys.filter(|(key, _)| !["about", "says", "draw", "family"].contains(&key.as_str()));
        rules.map(|(key, value)| format!("{key} = {value}")).join(", ")
    }

    /// Whether its rule has one of these names.
    pub fn names_any(&self, names: &[&str]) -> bool {
        self.rule_text().split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| names.contains(&word))
    }

    /// Whether it is a line whose rule is the same for any stretch, wherever that lies and however long the line is.
    pub fn holds_in_part(&self) -> bool {
        let text = self.rule_text().replace("j - i", "");
        let is_placed = text
            .split(|c: char| !c.is_alphanumeric())
            .any(|word| ["i", "j", "length", "segment", "segments"].contains(&word));
        ["line", "thermometer"].contains(&&*self.kind.look.style) && !is_placed
    }

    /// The first format that can say it.
    pub fn format(&self) -> i64 {
        let any_has = |list: &str, key| {
            self.written[list].as_array().is_some_and(|all| all.iter().any(|one| !one[key].is_null()))
        };
        let rule = self.rule_text().to_lowercase();
        let needs_2 = !self.mentions.is_empty()
            || rule.contains(".worth")
            || LATER_KEYS.iter().any(|&key| !self.written[key].is_null())
            || self.written["draw"].is_object()
            || any_has("pairs", "table")
            || any_has("scans", "repeat");
        let has_latest_key = LATEST_KEYS.iter().any(|&key| !self.written[key].is_null())
            || self.kind.look.as_clue().is_drawn_on_first;
        if has_latest_key || rule.contains("worth.") || any_has("sums", "digits") {
            3
        } else {
            1 + i64::from(needs_2)
        }
    }
}

/// Kinds that differ only in what they say are the same kind.
impl PartialEq for KindEntry {
    fn eq(&self, other: &Self) -> bool {
        fn rules(entry: &KindEntry) -> BTreeMap<&String, &Value> {
            entry.written.as_object().into_iter().flatten().filter(|(key, _)| *key != "says").collect()
        }
        self.name == other.name && rules(self) == rules(other)
    }
}

/// A later kind of the same name replaces an earlier one.
pub(super) fn kinds_as_table(kinds: &[KindEntry]) -> Option<Value> {
    let by_name: BTreeMap<_, _> = kinds.iter().map(|entry| (&entry.name, &entry.written)).collect();
    (!kinds.is_empty()).then(|| json!(by_name))
}

/// A table of kinds by name.
pub(super) fn kinds() -> impl Type<Vec<KindEntry>> {
    custom(read_kinds, || table_of(TableSchema::of::<Kind>()))
}

fn read_kinds(field: Field, scope: &mut Scope) -> Result<Vec<KindEntry>> {
    let entry = |(name, field): (String, Field)| {
        let name = folded(&name);
        if !name.starts_with(char::is_alphabetic)
            || !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
        {
            let message =
                format!("the kind `{}` must be a word of letters, figures, `-` and `_`", excerpt(&name));
            return Err(field.at.fault("bad-name", message));
        }
        let (written, scope) =
            (super::syntax::fit_for_toml(&field.value).unwrap_or_default(), &mut scope.of_kind());
        let kind = Arc::new(read_kind(field, scope)?);
        Ok(KindEntry { name, written, kind, mentions: scope.mentions.take().into() })
    };
    let at = field.at;
    let kinds: Vec<KindEntry> = field.members()?.into_iter().map(entry).try_collect()?;
    match kinds.iter().map(|entry| &entry.name).duplicates().next() {
        Some(name) => Err(at.fault("duplicate-name", format!("the kind `{name}` is declared twice"))),
        None => Ok(kinds),
    }
}

fn read_kind(field: Field, scope: &mut Scope) -> Result<Kind> {
    let (at, mut table) = (field.at, open::<Kind>(field, scope)?);
    let kind = Kind::read(&mut table, scope)?;
    at.limit(kind.listed_rules(), MAX_KIND_RULES, "rules in a kind")?;
    if !kind.has_rule() {
        let rules = Kind::names().iter().copied().skip_while(|&name| name != "distinct");
        return Err(table.missing(&rules.collect_vec()));
    }
    Ok(kind)
}

/// Each parameter joins the scope, so that later defaults and the kind's rules may mention it.
fn parameters() -> impl Type<Vec<(String, Option<Expression>)>> {
    let read = |field: Field, scope: &mut Scope| {
        let at = field.at;
        let parameter = |(index, text): (usize, String)| {
            let at = at.index(index);
            let (name, default) =
                text.split_once('=').map_or((&*text, None), |(name, rest)| (name, Some(rest)));
            // Spaces stand in for `name =`, so that a fault's offsets count from the start of the text.
            let parse = |rest: &str| match rest.trim() {
                EMPTY_LIST => Ok(Expression::empty_list()),
                _ => scope.parse(" ".repeat(name.len() + 1) + rest, &[], at),
            };
            let default = default.map(parse).transpose()?;
            Ok((scope.add(name, default.as_ref().is_some_and(Expression::is_set), at)?, default))
        };
        field.texts()?.into_iter().enumerate().map(parameter).collect()
    };
    custom(read, || texts().schema())
}

fn sum_rule() -> impl Type<SumRule> {
    let read = |field: Field, scope: &mut Scope| {
        let mut table = open::<SumRule>(field, scope)?;
        table.exclude(["total", "at_most"].into_iter().filter_map(|key| table.first_set(&[key])))?;
        SumRule::read(&mut table, scope)
    };
    custom(read, TableSchema::of::<SumRule>)
}

/// A scan is read in a copy of the scope, since its states are its own.
fn scan_rule() -> impl Type<ScanRule> {
    custom(|field, scope| table::<ScanRule>().read(field, &mut scope.clone()), TableSchema::of::<ScanRule>)
}

/// Declares the states. A first value cannot mention them, since none has a value yet.
fn first_values() -> impl Type<Vec<(String, Expression)>> {
    let read = |field: Field, scope: &mut Scope| {
        let outer = scope.clone();
        let start = |(name, field): (String, Field)| {
            let (at, first) = (field.at, outer.value(field, &["k"])?);
            let name = scope.add(&name, first.is_set(), at)?;
            scope.states.push((name.clone(), first.is_set()));
            Ok((name, first))
        };
        field.members()?.into_iter().map(start).collect()
    };
    custom(read, || table_of(kind_number(&[]).schema()))
}

/// The next value of each state, in the order of `start`.
fn next_values() -> impl Type<Vec<Expression>> {
    let read = |field: Field, scope: &mut Scope| {
        let (at, steps) = (field.at, field.members()?);
        if !steps.iter().map(|(name, _)| name.trim()).eq(scope.states.iter().map(|state| &state.0)) {
            let names = scope.states.iter().map(|state| &state.0).join(", ");
            let message =
                format!("`step` must give exactly the states of `start`, in small letters: {names}");
            return Err(at.fault("bad-value", message));
        }
        let next = |((_, step), &(_, is_set)): ((_, Field), &(_, bool))| {
            let at = step.at;
            scope.value(step, IN_SCAN)?.into_type(is_set, at)
        };
        steps.into_iter().zip(&scope.states).map(next).collect()
    };
    custom(read, || table_of(kind_number(OF_CELL).schema()))
}
