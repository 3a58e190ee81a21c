//! The rules of a kind, each as the engine's pairs, sums and scans.

use std::collections::BTreeMap;
use std::sync::Arc;

use coverset_engine::model::{Condition, PairTable, Relation, Role, Sum};
use coverset_engine::{Candidate, Cell, Digit, DigitSet};
use itertools::Itertools;

use super::Part;
use super::instance::{Frame, Instance};
use super::memo::Recipe;
use crate::compile::builder::Unnamed;
use crate::compile::glossary::Glossary;
use crate::document::{PairTest, SumRule};
use crate::expression::Expression;
use crate::fault::{At, Result};

impl Instance<'_> {
    /// All that it demands. `marked` has the cells of every clue of its kind.
    pub fn part(&self, marked: &[Cell]) -> Result<Part> {
        self.unblamed_part(marked).map_err(|fault| self.blame(fault))
    }

    fn unblamed_part(&self, marked: &[Cell]) -> Result<Part> {
        let (kind, at, cells, mut frame) = (self.kind(), self.declared.0, &self.span.cells, self.frame());
        let mut constraints = Vec::new();
        for (index, &cell) in cells.iter().enumerate() {
            if let Some(rule) = &kind.each {
                frame.go_to(index);
                constraints.extend(self.relate(&mut frame, rule, true, at.key("each"))?);
            }
            if let Some(rule) = &kind.around {
                for other in self.adjacent(cell).filter(|other| !marked.contains(other)) {
                    constraints.extend(self.pair(&mut frame, [cell, other], rule, true, at.key("around"))?);
                }
            }
        }
        constraints.extend(self.pairs(&mut frame)?);
        for (index, rule) in kind.sums.iter().enumerate() {
            constraints.extend(self.sums(&mut frame, rule, at.key("sums").index(index))?);
        }
        let mut scans = self.scans()?;
        for (index, rule) in kind.counts.iter().enumerate() {
            scans.extend(self.count(rule, at.key("counts").index(index))?);
        }
        scans.extend(kind.runs.as_ref().map(|rule| self.runs(rule, at.key("runs"))).transpose()?.flatten());
        scans.extend(
            kind.rank.as_ref().map(|rule| self.rank(rule, at.key("rank"))).transpose()?.into_iter().flatten(),
        );
        let is_impossible =
            scans.iter().any(|scan| matches!(&scan.1, Condition::Scan(scan) if scan.is_impossible()));
        constraints.extend(scans);
        let house = (kind.distinct && cells.len() > 1).then(|| cells.iter().copied().unique().collect());
        Ok(Part { title: self.title.clone(), house, constraints, is_impossible })
    }

    /// The variables that share an edge with `cell`, in its own layer.
    fn adjacent(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let board = self.board();
        let layer = if let Role::Layered(layer, _) = board.role(cell) { Some(layer) } else { None };
        board.adjacent(cell).map(move |other| layer.map_or(other, |layer| layer.at(other)))
    }

    /// The constraints of `neighbours` and `pairs`.
    fn pairs(&self, frame: &mut Frame) -> Result<Vec<Unnamed>> {
        let (kind, at, length) = (self.kind(), self.declared.0, self.span.cells.len());
        let has_pairs = kind.neighbours.is_some() || !kind.pairs.is_empty();
        let forward = (0..length).filter(|_| has_pairs).tuple_combinations();
        let round_the_loop =
            forward.clone().filter(|_| self.is_loop).map(|(first, second)| (second, first + length));
        let mut constraints = Vec::new();
        for (first, second) in forward.chain(round_the_loop) {
            frame.set("i", first as i64 + 1);
            frame.set("j", second as i64 + 1);
            let cells = [self.span.cells[first], self.span.cells[second % length]];
            let are_neighbours = second == first + 1 && !self.span.breaks.contains(&second);
            if let Some(rule) = kind.neighbours.as_ref().filter(|_| are_neighbours) {
                constraints.extend(self.pair(frame, cells, rule, true, at.key("neighbours"))?);
            }
            for (pair, at) in kind.pairs.iter().zip((0..).map(|index| at.key("pairs").index(index))) {
                if frame.value_or(pair.filter.as_ref(), 1, at.key("where"))? != 0 {
                    constraints.extend(match &pair.test {
                        PairTest::Rule(rule) => self.pair(frame, cells, rule, true, at.key("rule"))?,
                        PairTest::Table(table) => self.table(&cells, table, at.key("table"))?,
                    });
                }
            }
        }
        Ok(constraints)
    }

    /// The pair in which `rule` comes out as `wanted`, unless any two digits will do.
    pub fn pair(
        &self,
        frame: &mut Frame,
        cells: [Cell; 2],
        rule: &Expression,
        wanted: bool,
        at: At,
    ) -> Result<Option<Unnamed>> {
        frame.subjects = cells.into();
        self.relate(frame, rule, wanted, at)
    }

    /// The constraint that `rule` come out as `wanted` for the frame's subjects.
    fn relate(&self, frame: &mut Frame, rule: &Expression, wanted: bool, at: At) -> Result<Option<Unnamed>> {
        let (board, variables) = (self.board(), frame.reads([rule]));
        let is_plain = variables == frame.subjects;
        // Most pairs of a kind have the same table.
        let is_bare = is_plain
            && variables.len() == 2
            && rule.free_names().next().is_none()
            && self.compiler.worth.is_none();
        let recipe = is_bare.then(|| {
            let mut known = frame.values_at(&frame.mentioned([rule].into_iter()));
            known.push(wanted.into());
            Recipe::new(rule, known, board, &variables)
        });
        if let Some(table) = recipe.as_ref().and_then(|recipe| self.compiler.ledger.pairs.get(recipe)) {
            return Ok((!table.is_free()).then(|| (variables, Condition::Pair(table))));
        }
        let mut passes = |digits: &[Candidate]| {
            frame.read(digits);
            Result::<_>::Ok(frame.holds(rule, at)? == wanted)
        };
        let mut passing = |before: Option<Candidate>, cell: Cell| {
            board.domain(cell).iter().try_fold(DigitSet::EMPTY, |passing, digit| {
                let is_kept = passes(&[before.unwrap_or(cell.with(digit)), cell.with(digit)])?;
                Result::<_>::Ok(if is_kept { passing | DigitSet::of(digit) } else { passing })
            })
        };
        // Most rules read one or two digits, which needs no diagram.
        match variables[..] {
            [cell] => self.constraint_builder().only(cell, passing(None, cell)?),
            [a, b] if is_plain => {
                let mut partners = vec![DigitSet::EMPTY; board.width()];
                for digit in board.domain(a).iter() {
                    partners[digit.index()] = passing(Some(a.with(digit)), b)?;
                }
                let allows = |a: Digit, b| partners[a.index()].contains(b);
                let table = Arc::new(PairTable::between(&self.declared.1.name, board, [a, b], allows));
                self.compiler.ledger.pairs.keep(recipe, &table);
                Ok((!table.is_free()).then(|| (variables, Condition::Pair(table))))
            }
            _ => self.constraint_builder().tabulate(&variables, passes),
        }
    }

    fn sums(&self, frame: &mut Frame, rule: &SumRule, at: At) -> Result<Vec<Unnamed>> {
        let (key, relation) =
            if rule.at_most.is_some() { ("at_most", Relation::AtMost) } else { ("total", Relation::Equal) };
        let mut constraints = Vec::new();
        for round in frame.rounds(rule.repeat.as_ref(), "sum", at)? {
            frame.set("k", round);
            let total = frame.value_or(rule.total.as_ref().or(rule.at_most.as_ref()), 0, at.key(key))?;
            frame.go_to(0);
            if frame.reads(&rule.weight).len() > 1 {
                constraints.extend(self.layered_sum(frame, rule, relation, total, at.key("weight"))?);
                continue;
            }
            let mut weights: BTreeMap<Cell, i64> = BTreeMap::new();
            for (index, &cell) in self.span.cells.iter().enumerate() {
                frame.go_to(index);
                let weight = weights.entry(cell).or_default();
                *weight = weight.saturating_add(frame.value_or(rule.weight.as_ref(), 1, at.key("weight"))?);
            }
            weights.retain(|_, weight| *weight != 0);
            if !weights.is_empty() {
                let sum = Sum { weights: weights.values().copied().collect(), relation, total };
                constraints.extend(self.constraint_builder().weigh(
                    self.adding(rule),
                    weights.into_keys().collect(),
                    sum,
                )?);
            } else if total < 0 || (total > 0 && rule.at_most.is_none()) {
                return Err(self.at.fault("bad-clue", format!("no cell counts toward its total of {total}")));
            }
        }
        Ok(constraints)
    }

    /// What cells count for in one of the kind's sums.
    fn adding(&self, rule: &SumRule) -> Glossary<'_> {
        let glossary = self.glossary();
        Glossary { worth: glossary.worth.filter(|_| !rule.digits), ..glossary }
    }

    /// A sum whose weights depend on layers.
    fn layered_sum(
        &self,
        frame: &mut Frame,
        rule: &SumRule,
        relation: Relation,
        total: i64,
        at: At,
    ) -> Result<Option<Unnamed>> {
        let glossary = self.adding(rule);
        let worth = |index: usize| glossary.worth_of(self.span.cells[index]);
        let term = |index| {
            frame.go_to(index);
            glossary.variables(worth(index)).into_iter().chain(frame.reads(&rule.weight)).unique().collect()
        };
        let terms = (0..self.span.cells.len()).map(term).collect_vec();
        let value = |index, digits: &[Candidate]| {
            frame.go_to(index);
            frame.read(digits);
            let weight = frame.value_or(rule.weight.as_ref(), 1, at)?;
            Ok(weight.saturating_mul(glossary.value(worth(index), digits).unwrap_or_default()))
        };
        self.constraint_builder().add_up(&terms, value, relation, total)
    }
}
