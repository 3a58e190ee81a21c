//! From entries to built clues: those with unknown numbers, those that hold `when` something does, and
//! choices of which `any` holds.

use std::sync::Arc;

use coverset_engine::model::{Any, Clue, Condition, Constraint, Member, Words};
use coverset_engine::{Candidate, Cell, DigitSet, notation};
use itertools::Itertools;

use super::instance::Instance;
use super::placing::{Content, Entry, Placed, Span};
use super::scans::joint_scan;
use super::wording::Wording;
use super::{Built, Compiler, Part, blame};
use crate::compile::assignments::assignments;
use crate::compile::builder::{ConstraintBuilder, Unnamed, is_impossible, named};
use crate::compile::words::{self, ONE, TWO, Vocabulary};
use crate::expression::Expression;
use crate::fault::{At, Result};
use crate::phrases::{Clause, Junction, MOST_LETTERS, authored, clause, sentence};

impl Compiler<'_> {
    /// The clues of an entry. `shown` has those of all entries that always hold.
    pub(super) fn build(&self, entry: &Entry, shown: &[&Placed]) -> Result<Vec<Built>> {
        let build_each = |entries: &[Entry]| {
            entries.iter().map(|entry| self.build(entry, shown)).collect::<Result<Vec<_>>>()
        };
        let mut built: Vec<Built> = match &entry.content {
            Content::Placed(clue) => {
                self.spans(clue)?.iter().map(|span| self.build_placed(clue, span, shown)).try_collect()?
            }
            Content::Rule(rule) => vec![self.build_rule(rule, entry.at)?],
            Content::All(entries) => build_each(entries)?.into_iter().flatten().collect(),
            Content::Any(entries) => vec![self.build_choice(build_each(entries)?, entry.at)?],
            Content::Exactly(count, entries) => {
                vec![self.build_exactly(*count, build_each(entries)?, entry.at)?]
            }
        };
        built
            .iter_mut()
            .for_each(|one| entry.label.into_iter().for_each(|label| one.clue.numbers = vec![label.clone()]));
        if entry.lies {
            built = match &entry.content {
                Content::Placed(_) => {
                    built.into_iter().map(|one| self.build_liar(vec![one], entry.at)).try_collect()?
                }
                _ => vec![self.build_liar(built, entry.at)?],
            };
        }
        if let Some(when) = entry.when {
            let guarded = |built| self.build_conditional(built, when, entry.at.key("when"));
            built = built.into_iter().map(guarded).try_collect()?;
        }
        let Some(about) = authored(entry.about) else { return Ok(built) };
        // The `about` of an `all` is vaguer than the words of a kind in it.
        let is_all = matches!(entry.content, Content::All(_));
        let keeps_words =
            |one: &Built| one.has_about || is_all && one.clue.is_placed && one.clue.words.rule.is_some();
        for one in built.iter_mut().filter(|one| !keeps_words(one)) {
            (one.clue.words.rule, one.has_about) = (Some(about.clone()), true);
        }
        Ok(built)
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
        let mut merged = first.clue.clone();
        // A default may depend on an unknown, and then no one sentence has the rule's numbers.
        merged.words.rule.take_if(|_| !viable.iter().map(|(_, built)| &built.clue.words.rule).all_equal());
        Ok(Built::of_parts(merged, first.parts.iter().enumerate().map(merge).try_collect()?, clue.at))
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
        clue.words = Wording::new(&instances, &clue, placed.spread).words();
        if placed.spread.is_some() {
            clue = Clue { is_everywhere: true, is_placed: false, ..clue };
        }
        Ok(Built::of_parts(clue, parts, placed.at))
    }

    fn build_rule(&self, rule: &Expression, at: At) -> Result<Built> {
        let (cells, constraints) = self.condition(rule, &[], true, at.key("rule"))?;
        let is_impossible = constraints.iter().any(is_impossible);
        let vocabulary = Vocabulary::naming(self.glossary(), &[]);
        let name = format!("rule {}", notation::place(self.builder.board(), &cells));
        let words = Words { name, rule: vocabulary.exact(rule, true).map(Clause::sentence) };
        let mut built = Built::rule("rule", rule.text(), words, cells, constraints, at);
        (built.parts[0].is_impossible, built.demand) =
            (is_impossible, Some(vocabulary.statement(rule, true)));
        Ok(built)
    }

    /// One clue that holds if all the clues of some option do.
    pub(super) fn build_choice(&self, mut options: Vec<Vec<Built>>, at: At) -> Result<Built> {
        let (board, builder) = (self.builder.board(), self.constraint_builder("choice", at));
        words::tell_apart(board, options.iter_mut().flatten().map(|built| &mut built.clue));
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
                let members =
                    |built: &Built| built.in_option(builder, option.len() == 1, cells[0], house.as_deref());
                option.iter().map(members).flatten_ok().collect()
            };
            builder.any(options.iter().map(constraints).collect::<Result<_>>()?)
        };
        let constraint = choose().map_err(|fault| blame(&title, fault))?;
        let all = |option: &Vec<Built>| {
            Clause::joined(option.iter().map(Built::statement).collect(), Junction::And)
        };
        let mut demand = Clause::joined(options.iter().map(all).collect(), Junction::Or);
        if demand.words.len() > MOST_LETTERS {
            let cells = words::some_cells(board, &cells);
            demand = format!(
                "at least one of the {} on {cells} holds",
                notation::counted(options.len(), "option")
            )
            .into();
        }
        let words = Words {
            name: format!("choice {}", notation::place(board, &cells)),
            rule: Some(demand.clone().sentence()),
        };
        let (kind, options) =
            ("choice".to_owned(), options.iter().flatten().map(|built| built.clue.clone()).collect());
        let clue = Clue { label: kind.clone(), kind, title, words, options, cells, ..Clue::default() };
        let is_impossible = constraint.as_ref().is_some_and(is_impossible);
        let mut built = Built::new(clue, constraint, at);
        (built.parts[0].house, built.parts[0].is_impossible) = (house, is_impossible);
        built.demand = Some(demand);
        Ok(built)
    }

    /// The same clue, which demands nothing unless `when` holds. A bare layer there is that of its first cell.
    fn build_conditional(&self, mut built: Built, when: &Expression, at: At) -> Result<Built> {
        let builder = self.constraint_builder(&built.clue.kind, built.at);
        let first = [built.clue.cells[0]];
        let (vocabulary, statement) = (Vocabulary::naming(self.glossary(), &first), built.statement());
        let failing = self.condition(when, &first, false, at)?.1;
        let fails = vocabulary.statement(when, false).words;
        let excuse = builder.conjunction(&fails, failing)?.map(|excuse| named(&fails, excuse));
        for part in &mut built.parts {
            let house = part.house.take().map(|cells| builder.all_differ(&cells)).transpose()?;
            let constraints =
                std::mem::take(&mut part.constraints).into_iter().chain(house.into_iter().flatten());
            part.is_impossible = false;
            let Some(excuse) = &excuse else { continue };
            for constraint in constraints {
                let guarded = builder.when(excuse.clone(), named(&statement.words, constraint));
                part.constraints.extend(guarded.map_err(|fault| blame(&part.title, fault))?);
            }
        }
        built.clue.words.rule = Some(sentence(&built.guarded_rule(when, vocabulary)));
        built.guards.push(vocabulary.statement(when, true));
        Ok(built)
    }
}

impl Built {
    /// Its rule as a clause, once it holds only `when` something does.
    fn guarded_rule(&self, when: &Expression, vocabulary: Vocabulary) -> String {
        let Clue { words: Words { name, rule }, cells, is_everywhere, .. } = &self.clue;
        // A rule of the whole grid is about any cell.
        let determiners = if cells.len() == 1 { ONE } else { &TWO[..1] };
        let vocabulary = if *is_everywhere { Vocabulary { determiners, ..vocabulary } } else { vocabulary };
        let guard = vocabulary.statement(when, true).words;
        match rule.as_deref().map(clause) {
            Some(rule) if *is_everywhere => format!("{rule}, if {guard}"),
            None if *is_everywhere => format!("the {} rule holds wherever {guard}", self.clue.label),
            Some(rule) if self.clue.is_placed => format!("if {guard}, the {name} holds: {rule}"),
            Some(rule) => format!("if {guard}, then {rule}"),
            None => format!("if {guard}, then {}", self.statement().words),
        }
    }

    /// Its constraints as members of an option, which it may have to itself.
    fn in_option(
        &self,
        builder: ConstraintBuilder,
        is_alone: bool,
        cell: Cell,
        granted: Option<&[Cell]>,
    ) -> Result<Vec<Constraint>> {
        let name = if is_alone { self.statement().words } else { self.statement().enclosed() };
        let member = |(cells, condition): Unnamed| match condition {
            // Its options are called by the values of unknowns, which says too little once they stand among others.
            Condition::Any(values) if self.clue.is_placed => {
                let renamed = |Member { constraint, .. }: &Member| Constraint {
                    name: format!("{name} while {}", constraint.name),
                    ..constraint.clone()
                };
                let options = values.options().iter().map(|option| option.iter().map(renamed).collect());
                named(&name, (cells, Condition::Any(Arc::new(Any::new(options.collect()).1))))
            }
            condition => named(&name, (cells, condition)),
        };
        self.parts
            .iter()
            .map(|part| part.in_option(builder, cell, granted))
            .flatten_ok()
            .map_ok(member)
            .collect()
    }
}

impl Part {
    /// All that it demands, but for a house that is `granted`. If it cannot hold, that leaves `cell` no digit.
    fn in_option(
        &self,
        builder: ConstraintBuilder,
        cell: Cell,
        granted: Option<&[Cell]>,
    ) -> Result<Vec<Unnamed>> {
        let is_open =
            |cells: &&Vec<Cell>| granted.is_none_or(|granted| !cells.iter().sorted_unstable().eq(granted));
        let further = match self.is_impossible {
            true => builder.only(cell, DigitSet::EMPTY)?,
            false => self.house.as_ref().filter(is_open).map(|cells| builder.distinct(cells)).transpose()?,
        };
        Ok(self.constraints.iter().cloned().chain(further).collect())
    }
}
