//! A `rule` or a `when` as constraints with the structure that it was written in: `&&` lists them, `||` is a
//! choice, a comparison is a linear constraint, and anything else is a table.

use coverset_engine::{Candidate, Cell};
use itertools::Itertools;

use crate::compile::builder::{Unnamed, named};
use crate::compile::words::Vocabulary;
use crate::compile::{Compiler, Form};
use crate::expression::{Expression, Structure};
use crate::fault::{At, Result};

impl Compiler<'_> {
    /// The variables of a condition with only free names, and what it takes for it to come out as `wanted`.
    pub(super) fn condition(
        &self,
        rule: &Expression,
        subjects: &[Cell],
        wanted: bool,
        at: At,
    ) -> Result<(Vec<Cell>, Vec<Unnamed>)> {
        let glossary = self.glossary();
        glossary.check(rule, subjects, &[], at)?;
        let variables = glossary.reads(rule, subjects);
        if variables.is_empty() {
            return Err(at.fault("bad-expression", "this depends on no cell, layer or unknown"));
        }
        Ok((variables, self.in_parts(rule, subjects, wanted, at)?))
    }

    fn in_parts(&self, rule: &Expression, subjects: &[Cell], wanted: bool, at: At) -> Result<Vec<Unnamed>> {
        let has_parts = self.form == Form::AsWritten && self.glossary().reads(rule, subjects).len() > 2;
        match rule
            .structure(wanted)
            .filter(|_| has_parts)
            .map(|parts| self.structured(rule, parts, subjects, wanted, at))
        {
            // A part may be constant, or have a value only where an earlier one holds, as in `b != 0 && a / b == 2`.
            Some(Err(fault)) if ["arithmetic", "bad-expression"].contains(&fault.code) => {}
            Some(constraints) => return constraints,
            None => {}
        }
        self.as_table(rule, subjects, wanted, at).map(Vec::from_iter)
    }

    fn structured(
        &self,
        rule: &Expression,
        structure: Structure,
        subjects: &[Cell],
        wanted: bool,
        at: At,
    ) -> Result<Vec<Unnamed>> {
        let (glossary, builder) = (self.glossary(), self.constraint_builder(rule.excerpt(), at));
        let constraints =
            |part: &Expression, wanted| self.condition(part, subjects, wanted, at).map(|found| found.1);
        match structure {
            Structure::Opposite(part) => constraints(&part, !wanted),
            Structure::Both(parts) => {
                parts.iter().map(|part| constraints(part, wanted)).flatten_ok().collect()
            }
            Structure::Either(parts) => {
                let option = |part: &Expression| {
                    let name = Vocabulary::naming(glossary, subjects).statement(part, wanted).words;
                    Ok(constraints(part, wanted)?.into_iter().map(|one| named(&name, one)).collect())
                };
                builder.any(parts.iter().map(option).collect::<Result<_>>()?).map(Vec::from_iter)
            }
            Structure::Comparison(terms, relation, total) => {
                let variables = terms.iter().map(|(_, term)| glossary.reads(term, subjects)).collect_vec();
                if terms.len() < 2 || variables.iter().any(Vec::is_empty) {
                    return self.as_table(rule, subjects, wanted, at).map(Vec::from_iter);
                }
                let sources = |term: &Expression| {
                    term.free_names().flat_map(|name| glossary.source(name.0, subjects)).collect()
                };
                let sources: Vec<Vec<_>> = terms.iter().map(|(_, term)| sources(term)).collect();
                let value = |place: usize, known: &[Candidate]| {
                    let free = sources[place]
                        .iter()
                        .filter_map(|&source| glossary.value(source, known))
                        .collect_vec();
                    let value = terms[place]
                        .1
                        .evaluate_with(&[], &[], &free, at)
                        .or_else(|fault| glossary.excuse(known, fault))?;
                    let value = value.checked_mul(terms[place].0);
                    value.ok_or_else(|| at.fault("arithmetic", "this overflows 64 bits"))
                };
                builder.add_up(&variables, value, relation, total).map(Vec::from_iter)
            }
        }
    }

    fn as_table(
        &self,
        rule: &Expression,
        subjects: &[Cell],
        wanted: bool,
        at: At,
    ) -> Result<Option<Unnamed>> {
        let (glossary, variables) = (self.glossary(), self.glossary().reads(rule, subjects));
        let sources = rule.free_names().map(|(name, _)| glossary.source(name, subjects)).collect_vec();
        let mut free = Vec::new();
        let passes = |known: &[Candidate]| {
            free.clear();
            free.extend(sources.iter().map_while(|&source| glossary.value(source?, known)));
            let value = match rule.settled_by(&[], &free) {
                None if known.len() == variables.len() => Some(
                    glossary
                        .evaluate(rule, subjects, known, at)
                        .or_else(|fault| glossary.excuse(known, fault))?,
                ),
                value => value,
            };
            Ok(value.map(|value| (value != 0) == wanted))
        };
        self.constraint_builder(rule.excerpt(), at).decide(&variables, passes)
    }
}
