//! From entries to built clues: those with unknown numbers, those that hold `when` something does, and
//! choices of which `any` holds.

use coverset_engine::model::{Clue, Constraint};
use coverset_engine::{Candidate, Cell, DigitSet, notation};
use itertools::Itertools;

use super::instance::Instance;
use super::placing::{Content, Entry, Placed, Span};
use super::scans::joint_scan;
use super::{Built, Compiler, Part, blame};
use crate::compile::assignments::assignments;
use crate::compile::builder::{ConstraintBuilder, is_impossible, named};
use crate::expression::Expression;
use crate::fault::{At, Result};

/// A choice of more options than this does not name them in steps.
const MOST_OPTIONS_NAMED: usize = 3;

impl Compiler<'_> {
    /// The clues of an entry. `shown` has those of all entries that always hold.
    pub(super) fn build(&self, entry: &Entry, shown: &[&Placed]) -> Result<Vec<Built>> {
        let build_each = |entries: &[Entry]| {
            entries.iter().map(|entry| self.build(entry, shown)).collect::<Result<Vec<_>>>()
        };
        let built = match &entry.content {
            Content::Placed(clue) => {
                self.spans(clue)?.iter().map(|span| self.build_placed(clue, span, shown)).try_collect()?
            }
            Content::Rule(rule) => vec![self.build_rule(rule, entry.at)?],
            Content::All(entries) => build_each(entries)?.into_iter().flatten().collect(),
            Content::Any(entries) => vec![self.build_choice(&build_each(entries)?, entry.at)?],
        };
        let Some(when) = entry.when else { return Ok(built) };
        built.into_iter().map(|built| self.build_conditional(built, when, entry.at.key("when"))).collect()
    }

    fn build_placed(&self, clue: &Placed, span: &Span, shown: &[&Placed]) -> Result<Built> {
        let alike = shown
            .iter()
            .filter(|other| clue.declared.1.kind.around.is_some() && other.entry.kind == clue.entry.kind);
        let marked = alike.flat_map(|other| &other.span.cells).chain(&span.cells).copied().collect_vec();
        let variables = clue.dependencies(self.glossary());
        if variables.is_empty() {
            return self.build_under(clue, span, &marked, &[]);
        }
        let (mut viable, mut failure) = (Vec::new(), None);
        for assignment in assignments(self.builder.board(), &variables, clue.at)? {
            match self.build_under(clue, span, &marked, &assignment) {
                Ok(built) if !built.parts.iter().any(|part| part.is_impossible) => {
                    viable.push((assignment, built))
                }
                Err(fault) if fault.code != "bad-clue" => return Err(fault),
                impossible => _ = failure.get_or_insert(impossible),
            }
        }
        let Some((_, first)) = viable.first() else {
            return failure.expect("there is at least one assignment");
        };
        let merge = |(index, part): (usize, &Part)| {
            let outcomes = viable
                .iter()
                .map(|(assignment, built)| (assignment, &built.parts[index].constraints[..]))
                .collect_vec();
            let constraints = self.constraint_builder(&clue.entry.kind, clue.at).merge(&variables, &outcomes);
            let (title, house) = (part.title.clone(), part.house.clone());
            Result::<_>::Ok(Part {
                constraints: constraints.map_err(|fault| blame(&title, fault))?,
                title,
                house,
                is_impossible: false,
            })
        };
        Ok(Built {
            clue: first.clue.clone(),
            parts: first.parts.iter().enumerate().map(merge).try_collect()?,
            at: clue.at,
        })
    }

    /// The clue under one assignment of the variables that it depends on.
    fn build_under(
        &self,
        placed: &Placed,
        span: &Span,
        marked: &[Cell],
        assignment: &[Candidate],
    ) -> Result<Built> {
        let lists = placed.arguments(self.glossary(), assignment)?;
        let instances = lists
            .iter()
            .map(|one| Instance::new(self, placed.declared, placed.at, span.clone(), one, assignment));
        let instances: Vec<Instance> = instances.try_collect()?;
        let mut parts: Vec<Part> = instances.iter().map(|instance| instance.part(marked)).try_collect()?;
        let joint = joint_scan(self.builder.board(), &parts);
        parts.last_mut().into_iter().for_each(|part| part.constraints.extend(joint.clone()));
        let mut clue = Instance::clue(&instances);
        if placed.is_everywhere {
            clue = Clue { is_everywhere: true, is_placed: false, ..clue };
        }
        Ok(Built { clue, parts, at: placed.at })
    }

    fn build_rule(&self, rule: &Expression, at: At) -> Result<Built> {
        let (cells, constraints) = self.condition(rule, &[], true, at.key("rule"))?;
        let is_impossible = constraints.iter().any(is_impossible);
        let mut built = Built::rule("rule", rule.text(), cells, constraints, at);
        built.parts[0].is_impossible = is_impossible;
        Ok(built)
    }

    /// One clue that holds if all the clues of some option do.
    fn build_choice(&self, options: &[Vec<Built>], at: At) -> Result<Built> {
        let (board, builder) = (self.builder.board(), self.constraint_builder("choice", at));
        let cells =
            options.iter().flatten().flat_map(|built| &built.clue.cells).copied().unique().collect_vec();
        let title = format!("choice at {}", board.cell_name(cells[0]));
        // Cells that differ under every option are a house, which the options can then leave out.
        let houses = |option: &[Built]| {
            let houses = option.iter().flat_map(|built| &built.parts).filter_map(|part| part.house.as_ref());
            houses.map(|house| house.iter().copied().sorted_unstable().collect_vec()).collect_vec()
        };
        let house = houses(&options[0])
            .into_iter()
            .find(|house| options.iter().all(|option| houses(option).contains(house)));
        let choose = || {
            let constraints = |option: &Vec<Built>| {
                let parts = option.iter().flat_map(|built| &built.parts);
                parts.map(|part| part.in_option(builder, cells[0], house.as_deref())).flatten_ok().collect()
            };
            builder.any(options.iter().map(constraints).collect::<Result<_>>()?)
        };
        let constraint = choose().map_err(|fault| blame(&title, fault))?;
        let titles = options.iter().map(|option| option.iter().map(|built| &built.clue.title).join(" and "));
        let says = match options.len() <= MOST_OPTIONS_NAMED
            && options.iter().map(|one| &one[0].clue.title).all_unique()
        {
            true => format!("{} holds", notation::list(titles, "or")),
            false => format!("one of its {} options holds", options.len()),
        };
        let (kind, options) =
            ("choice".to_owned(), options.iter().flatten().map(|built| built.clue.clone()).collect());
        let clue =
            Clue { label: kind.clone(), kind, title, says: Some(says), options, cells, ..Clue::default() };
        let is_impossible = constraint.as_ref().is_some_and(is_impossible);
        let mut built = Built::new(clue, constraint, at);
        (built.parts[0].house, built.parts[0].is_impossible) = (house, is_impossible);
        Ok(built)
    }

    /// The same clue, which demands nothing unless `when` holds. A bare layer there is that of its first cell.
    fn build_conditional(&self, mut built: Built, when: &Expression, at: At) -> Result<Built> {
        let builder = self.constraint_builder(&built.clue.kind, built.at);
        let excuse = builder.conjunction(self.condition(when, &built.clue.cells[..1], false, at)?.1)?;
        let excuse = excuse.map(|excuse| named(when.text().trim(), excuse));
        for part in &mut built.parts {
            let house = part.house.take().map(|cells| builder.all_differ(&cells)).transpose()?;
            let constraints =
                std::mem::take(&mut part.constraints).into_iter().chain(house.into_iter().flatten());
            part.is_impossible = false;
            let Some(excuse) = &excuse else { continue };
            for constraint in constraints {
                let guarded = builder.when(excuse.clone(), named(&part.title, constraint));
                part.constraints.extend(guarded.map_err(|fault| blame(&part.title, fault))?);
            }
        }
        let says = built.clue.says.as_deref().unwrap_or("its rule holds");
        built.clue.says = Some(format!("{says}, if {}", when.text().trim()));
        Ok(built)
    }
}

impl Part {
    /// All that it demands, but for a house that is `granted`. If it cannot hold, that leaves `cell` no digit.
    fn in_option(
        &self,
        builder: ConstraintBuilder,
        cell: Cell,
        granted: Option<&[Cell]>,
    ) -> Result<Vec<Constraint>> {
        let is_open =
            |cells: &&Vec<Cell>| granted.is_none_or(|granted| !cells.iter().sorted_unstable().eq(granted));
        let further = match self.is_impossible {
            true => builder.only(cell, DigitSet::EMPTY)?,
            false => self.house.as_ref().filter(is_open).map(|cells| builder.distinct(cells)).transpose()?,
        };
        Ok(self
            .constraints
            .iter()
            .cloned()
            .chain(further)
            .map(|constraint| named(&self.title, constraint))
            .collect())
    }
}
