//! From entries to built clues: those with unknown numbers, those that hold `when` something does, and
//! choices of which `any` holds.

use coverset_engine::layout::{Clue, Condition};
use coverset_engine::{Candidate, Cell, notation};
use itertools::Itertools;

use super::instance::Instance;
use super::placing::{Content, Entry, Placed, Span};
use super::scans::joint_scan;
use super::{Built, Compiler, Part, blame};
use crate::compile::diagram::{Demand, Diagram, Id, NEVER, Workshop};
use crate::compile::settings::settings;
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
        for setting in settings(self.builder.board(), &variables, clue.at)? {
            match self.build_under(clue, span, &marked, &setting) {
                Ok(built) if !built.parts.iter().any(|part| part.is_impossible) => {
                    viable.push((setting, built))
                }
                Err(fault) if fault.code != "bad-clue" => return Err(fault),
                impossible => _ = failure.get_or_insert(impossible),
            }
        }
        let Some((_, first)) = viable.first() else { return failure.expect("there is at least one setting") };
        let merge = |(index, part): (usize, &Part)| {
            let outcomes = viable
                .iter()
                .map(|(setting, built)| (setting, &built.parts[index].demands[..]))
                .collect_vec();
            let demands = self.workshop(&clue.entry.kind, clue.at).merge(&variables, &outcomes);
            let (title, house) = (part.title.clone(), part.house.clone());
            Result::<_>::Ok(Part {
                demands: demands.map_err(|fault| blame(&title, fault))?,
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

    /// The clue under one setting of the variables that it depends on.
    fn build_under(
        &self,
        placed: &Placed,
        span: &Span,
        marked: &[Cell],
        setting: &[Candidate],
    ) -> Result<Built> {
        let lists = placed.arguments(self.glossary(), setting)?;
        let instances = lists
            .iter()
            .map(|one| Instance::new(self, placed.declared, placed.at, span.clone(), one, setting));
        let instances: Vec<Instance> = instances.try_collect()?;
        let mut parts: Vec<Part> = instances.iter().map(|instance| instance.part(marked)).try_collect()?;
        let joint = joint_scan(self.builder.board(), &parts);
        parts.last_mut().into_iter().for_each(|part| part.demands.extend(joint.clone()));
        let mut clue = Instance::clue(&instances);
        if placed.is_everywhere {
            clue = Clue { is_everywhere: true, is_placed: false, ..clue };
        }
        Ok(Built { clue, parts, at: placed.at })
    }

    fn build_rule(&self, rule: &Expression, at: At) -> Result<Built> {
        let (cells, demand) = self.tabulate(rule, &[], true, at.key("rule"))?;
        let is_impossible = matches!(&demand, Some((_, Condition::Scan(scan))) if scan.is_impossible());
        let mut built = Built::rule("rule", rule.text(), cells, demand, at);
        built.parts[0].is_impossible = is_impossible;
        Ok(built)
    }

    /// The variables of a condition with only free names, and the demand that it come out as `wanted`.
    fn tabulate(
        &self,
        rule: &Expression,
        subjects: &[Cell],
        wanted: bool,
        at: At,
    ) -> Result<(Vec<Cell>, Option<Demand>)> {
        let glossary = self.glossary();
        glossary.check(rule, subjects, &[], at)?;
        let variables = glossary.reads(rule, subjects);
        if variables.is_empty() {
            return Err(at.fault("bad-expression", "this depends on no cell, layer or unknown"));
        }
        let sources = rule.free_names().map(|(name, _)| glossary.source(name, subjects)).collect_vec();
        let mut free = Vec::new();
        let passes = |known: &[Candidate]| {
            free.clear();
            free.extend(sources.iter().map_while(|&source| glossary.value(source?, known)));
            let value = match rule.settled_by(&[], &free) {
                None if known.len() == variables.len() => Some(glossary.evaluate(rule, subjects, known, at)?),
                value => value,
            };
            Ok(value.map(|value| (value != 0) == wanted))
        };
        let demand = self.workshop(rule.text(), at).decide(&variables, passes)?;
        Ok((variables, demand))
    }

    /// One clue that holds if all the clues of some option do.
    fn build_choice(&self, options: &[Vec<Built>], at: At) -> Result<Built> {
        let (board, shop) = (self.builder.board(), self.workshop("choice", at));
        let cells =
            options.iter().flatten().flat_map(|built| &built.clue.cells).copied().unique().collect_vec();
        let title = format!("choice at {}", board.cell_name(cells[0]));
        // Cells that differ under every option are a house, which the diagram can then leave out.
        let houses = |option: &[Built]| {
            let houses = option.iter().flat_map(|built| &built.parts).filter_map(|part| part.house.as_ref());
            houses.map(|house| house.iter().copied().sorted().collect_vec()).collect_vec()
        };
        let house = houses(&options[0])
            .into_iter()
            .find(|house| options.iter().all(|option| houses(option).contains(house)));
        let choose = || {
            let mut diagram = shop.diagram();
            let mut nodes = Vec::new();
            for option in options {
                let parts = option.iter().flat_map(|built| &built.parts);
                let parts =
                    parts.map(|part| part.node(shop, &mut diagram, house.as_deref())).try_collect()?;
                nodes.push(diagram.all(parts)?);
            }
            diagram.mention(&cells);
            let root = diagram.any(nodes)?;
            diagram.finish(root)
        };
        let demand = choose().map_err(|fault| blame(&title, fault))?;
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
        let is_impossible = matches!(&demand, Some((_, Condition::Scan(scan))) if scan.is_impossible());
        let mut built = Built::new(clue, demand, at);
        (built.parts[0].house, built.parts[0].is_impossible) = (house, is_impossible);
        Ok(built)
    }

    /// The same clue, which demands nothing unless `when` holds. A bare layer there is that of its first cell.
    fn build_conditional(&self, mut built: Built, when: &Expression, at: At) -> Result<Built> {
        let (_, excuse) = self.tabulate(when, &built.clue.cells[..1], false, at)?;
        let shop = self.workshop(&built.clue.kind, built.at);
        for part in &mut built.parts {
            let house = part.house.take().map(|cells| shop.all_differ(&cells)).transpose()?;
            let demands = std::mem::take(&mut part.demands).into_iter().chain(house.into_iter().flatten());
            part.is_impossible = false;
            let Some(excuse) = &excuse else { continue };
            for demand in demands {
                let mut diagram = shop.diagram();
                let either = vec![diagram.demand(excuse)?, diagram.demand(&demand)?];
                let root = diagram.any(either)?;
                part.demands.extend(diagram.finish(root).map_err(|fault| blame(&part.title, fault))?);
            }
        }
        let says = built.clue.says.as_deref().unwrap_or("its rule holds");
        built.clue.says = Some(format!("{says}, if {}", when.text().trim()));
        Ok(built)
    }
}

impl Part {
    /// All that it demands, but for a house that is `granted`.
    fn node(&self, shop: Workshop, diagram: &mut Diagram, granted: Option<&[Cell]>) -> Result<Id> {
        if self.is_impossible {
            return Ok(NEVER);
        }
        let is_open = |cells: &&Vec<Cell>| granted.is_none_or(|granted| !cells.iter().sorted().eq(granted));
        let house = self.house.as_ref().filter(is_open).map(|cells| shop.distinct(cells)).transpose()?;
        let nodes = self.demands.iter().chain(&house).map(|demand| diagram.demand(demand)).try_collect()?;
        diagram.all(nodes)
    }
}
