//! The values that a clue gives the parameters of its kind.

use coverset_engine::{Candidate, Cell};
use itertools::Itertools;

use super::placing::Placed;
use crate::compile::glossary::Glossary;
use crate::document::Argument;
use crate::expression::{Expression, members, set_of};
use crate::fault::{Fault, Focus, Result, excerpt, suggestion};
use crate::limits::MAX_CLUE_CELLS;

/// One value or none for each parameter.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Arguments {
    /// Each with the words that show it.
    pub given: Vec<Option<(i64, Vec<String>)>>,
    /// How often the clue's list has this entry.
    pub times: usize,
}

impl Arguments {
    /// The words for all that is given.
    pub fn shown(&self) -> impl Iterator<Item = &String> {
        self.given.iter().flatten().flat_map(|(_, words)| words)
    }
}

/// The words for a number or a set.
pub(super) fn shown(value: i64, is_set: bool) -> Vec<String> {
    if is_set { members(value).map(|member| member.to_string()).collect() } else { vec![value.to_string()] }
}

/// What an entry of a list in order stands for. Each `?` counts -1.
pub(super) fn list_entry(glossary: Glossary, word: &str) -> Option<i64> {
    let marks = ["?", "??"].iter().position(|marks| *marks == word).map(|place| -1 - place as i64);
    let of_layer =
        || glossary.board.words().find(|known| known.0.eq_ignore_ascii_case(word)).map(|known| known.1);
    word.parse().ok().or(marks).or_else(of_layer)
}

impl Placed<'_> {
    fn refuse(&self, key: &str, mut fault: Box<Fault>) -> Box<Fault> {
        (fault.at, fault.focus) = (self.at, Focus::Key(key.to_owned()));
        fault
    }

    /// The unknowns and named cells that its arguments and its kind depend on.
    pub fn dependencies(&self, glossary: Glossary) -> Vec<Cell> {
        let formulas = self.entry.arguments.values().filter_map(|argument| match argument {
            Argument::Formula(formula) => Some(formula),
            _ => None,
        });
        let all = formulas.chain(self.declared.1.mentions.iter().map(|mention| &mention.expression));
        all.flat_map(|expression| glossary.reads(expression, &[])).unique().collect()
    }

    /// Its arguments under an assignment of its dependencies. A list gives some for each distinct entry.
    pub fn arguments(&self, glossary: Glossary, assignment: &[Candidate]) -> Result<Vec<Arguments>> {
        let (at, parameters) = (self.at, &self.declared.1.kind.parameters);
        let names = parameters.iter().map(|(name, _)| &**name).collect_vec();
        let (mut given, mut list) = (vec![None; names.len()], None);
        for (key, argument) in &self.entry.arguments {
            let refuse = |code, message: &str| self.refuse(key, at.fault(code, message));
            let index =
                names.iter().position(|name| name.eq_ignore_ascii_case(key.trim())).ok_or_else(|| {
                    let hint =
                        if names.is_empty() { "it has none".to_owned() } else { suggestion(key, &names) };
                    refuse(
                        "unknown-key",
                        &format!("`{}` is no parameter of {}: {hint}", excerpt(key), self.entry.kind),
                    )
                })?;
            let is_set = parameters[index].1.as_ref().is_some_and(Expression::is_set);
            let set = |numbers: &[i64]| {
                set_of(numbers).ok_or_else(|| refuse("limit", "a set has members from 0 to 62"))
            };
            let plain = |value| Some((value, shown(value, is_set)));
            let misuse = || {
                refuse(
                    "bad-clue",
                    "a clue takes each parameter once, and at most one list, which is not empty",
                )
            };
            given[index] = match argument {
                _ if given[index].is_some() => return Err(misuse()),
                _ if parameters[index].1.as_ref().is_some_and(Expression::is_list) => {
                    let entries = argument.entries();
                    at.limit(entries.len(), MAX_CLUE_CELLS, "values in a list")?;
                    if let Some(word) = entries.iter().find(|word| list_entry(glossary, word).is_none()) {
                        let message = format!(
                            "`{}` is neither a number, `?`, `??` nor a word of a layer",
                            excerpt(word)
                        );
                        return Err(refuse("bad-value", &message));
                    }
                    Some((entries.len() as i64, entries))
                }
                Argument::Listed(_) => {
                    return Err(refuse("wrong-type", "this list takes whole numbers only"));
                }
                Argument::One(value) if is_set => plain(set(&[*value])?),
                Argument::Each(entries) if is_set => plain(set(entries)?),
                Argument::One(value) => plain(*value),
                Argument::Each(entries) if list.is_some() || entries.is_empty() => return Err(misuse()),
                Argument::Each(entries) => {
                    list = Some((index, entries));
                    plain(entries[0])
                }
                Argument::Formula(formula) => {
                    let value = formula.clone().into_type(is_set, at).and_then(|formula| {
                        glossary.check(&formula, &[], &[], at)?;
                        glossary.evaluate(&formula, &[], assignment, at)
                    });
                    let value = value.map_err(|fault| self.refuse(key, fault))?;
                    if formula.free_names().next().is_some() {
                        Some((value, vec![formula.text().replace(' ', "")]))
                    } else {
                        plain(value)
                    }
                }
            };
        }
        let Some((index, entries)) = list else { return Ok(vec![Arguments { given, times: 1 }]) };
        at.limit(entries.len(), MAX_CLUE_CELLS, "values in a list")?;
        let with = |(times, &value): (usize, &i64)| {
            given[index] = Some((value, shown(value, false)));
            Arguments { given: given.clone(), times }
        };
        Ok(entries.iter().sorted_unstable().dedup_with_count().map(with).collect())
    }
}
