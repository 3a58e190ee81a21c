//! Pairs from a rule and either cells or offsets.

use std::sync::Arc;

use coverset_engine::model::{Condition, Constraint, PairTable, Words};
use coverset_engine::{Board, Candidate, Cell, DigitSet, notation};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Compiler;
use super::boxes::Boxes;
use super::clues::{Built, layer_named, shifted};
use crate::document::{Ends, PAIR_VARIABLES, PairEntry};
use crate::expression::Expression;
use crate::fault::{At, Result, counted};
use crate::limits::{MAX_FORMULAS, MAX_PAIRS};
use crate::text::cell_list;

/// One rule, however many entries repeat it.
struct Rule {
    table: Arc<PairTable>,
    is_symmetric: bool,
    applied: FxHashSet<[Cell; 2]>,
}

impl Rule {
    fn tabulate(board: &Board, rule: &Expression, at: At) -> Result<Self> {
        let mut partners = vec![DigitSet::EMPTY; board.size()];
        for a in board.digits().iter() {
            for b in board.digits().iter() {
                if rule.evaluate(PAIR_VARIABLES, &[board.value(a), board.value(b)], at)? != 0 {
                    partners[a.index()] |= DigitSet::of(b);
                }
            }
        }
        let table = PairTable::new(rule.text().trim(), board, |a, b| partners[a.index()].contains(b));
        let is_symmetric =
            board.digits().iter().all(|digit| table.partners(0, digit) == table.partners(1, digit));
        Ok(Self { table: Arc::new(table), is_symmetric, applied: FxHashSet::default() })
    }

    /// Whether the rule does not yet bind these cells.
    fn apply(&mut self, [a, b]: [Cell; 2]) -> bool {
        self.applied.insert(if self.is_symmetric && b < a { [b, a] } else { [a, b] })
    }

    fn warning(&self, board: &Board) -> Option<&'static str> {
        let always = |partners| board.digits().iter().all(|digit| self.table.partners(0, digit) == partners);
        let never = always(DigitSet::EMPTY).then_some("no two digits meet this rule");
        never.or(always(board.digits()).then_some("any two digits meet this rule"))
    }
}

impl Compiler<'_> {
    pub(super) fn add_pairs(&mut self, boxes: &Boxes) -> Result<()> {
        let mut rules: Vec<Rule> = Vec::new();
        let mut rules_between: FxHashMap<[Cell; 2], usize> = FxHashMap::default();
        let mut count = 0;
        for (at, entry) in self.stack.all("pairs", |document| &document.rules.pairs) {
            self.interrupt.check()?;
            let board = self.builder.board();
            self.glossary().check(&entry.rule, &[Cell(0); 2], PAIR_VARIABLES, at.key("rule"))?;
            let pairs = self.ends(entry, boxes, at, &mut count)?;
            if pairs.is_empty() && !matches!(entry.ends, Ends::Cells(_)) {
                self.warnings.push(*at.key("offsets").fault("no-effect", "these offsets join no two cells"));
            }
            if entry.rule.free_names().next().is_some()
                || !pairs.iter().flatten().all(|&cell| board.is_drawn(cell))
            {
                let shared = self.shared_words(entry, &pairs, false, at);
                for cells in pairs {
                    let words = shared.clone().unwrap_or_else(|| self.listed_pair_words(entry, cells, false));
                    self.add_wider_pair(entry, cells, words, at)?;
                }
                continue;
            }
            let known = rules.iter().position(|rule| rule.table.rule == entry.rule.text().trim());
            let index = known.unwrap_or(rules.len());
            if known.is_none() {
                at.limit(index + 1, MAX_FORMULAS, "different pair rules")?;
                rules.push(Rule::tabulate(board, &entry.rule, at.key("rule"))?);
                let warning = rules[index].warning(board);
                self.warnings.extend(warning.map(|message| *at.key("rule").fault("constant-rule", message)));
            }
            let rule = &mut rules[index];
            let (table, first) = (Arc::clone(&rule.table), self.builder.next_constraint_id());
            let shared = self.shared_words(entry, &pairs, rule.is_symmetric, at);
            let is_order = shared.is_none() && table.lesser_side(board, &[Cell(0); 2]).is_some();
            for cells in pairs.into_iter().filter(|&cells| rule.apply(cells)) {
                let number = rules_between.entry(cells).and_modify(|number| *number += 1).or_insert(1);
                let id = self.builder.next_constraint_id();
                self.add_pair(cells, *number, Arc::clone(&table), at)?;
                if shared.is_none() {
                    self.builder.caption(id, self.listed_pair_words(entry, cells, is_order));
                }
            }
            shared.into_iter().for_each(|words| self.builder.caption(first, words));
        }
        Ok(())
    }

    /// The words for all the `pairs` of an entry, unless it lists them.
    fn shared_words(
        &self,
        entry: &PairEntry,
        pairs: &[[Cell; 2]],
        is_symmetric: bool,
        at: At,
    ) -> Option<Words> {
        let first = pairs.first().filter(|_| !matches!(entry.ends, Ends::Cells(_)))?;
        Some(self.spread_pair_words(entry, *first, is_symmetric, at))
    }

    /// Adds the rule of this `number` between two cells. From the second on, the number is in its name.
    fn add_pair(&mut self, cells: [Cell; 2], number: usize, table: Arc<PairTable>, at: At) -> Result<()> {
        let added = if number == 1 {
            self.builder.pair(cells, table)
        } else {
            let [a, b] = cells.map(|cell| self.builder.board().spot(cell));
            let name = format!("{a}~{b}~{number}");
            self.builder.constraint(Constraint {
                name,
                cells: cells.to_vec(),
                condition: Condition::Pair(table),
            })
        };
        added.map(drop).map_err(|error| at.refusal(error))
    }

    /// Adds a pair whose rule reads more than two digits of the grid.
    fn add_wider_pair(&mut self, entry: &PairEntry, cells: [Cell; 2], words: Words, at: At) -> Result<()> {
        let (board, glossary, rule, at) =
            (self.builder.board(), self.glossary(), &entry.rule, at.key("rule"));
        let variables = glossary.reads(rule, &cells).into_iter().chain(cells).unique().collect_vec();
        let holds = |known: &[Candidate]| {
            let digits = cells
                .map(|cell| known.iter().find(|one| one.cell == cell).map_or(0, |&one| board.value_of(one)));
            Ok(rule.evaluate_with(PAIR_VARIABLES, &digits, &glossary.values(rule, &cells, known, at)?, at)?
                != 0)
        };
        let constraint = self.constraint_builder(rule.text(), at).tabulate(&variables, holds)?;
        let mut built = Built::rule(
            "rule",
            &notation::pair_rule(board, rule.text(), &cells),
            words,
            cells.into(),
            constraint,
            at,
        );
        built.clue.is_everywhere = !matches!(entry.ends, Ends::Cells(_));
        self.add_clue(built)
    }

    /// The pairs of one entry. `count` is the number over all entries.
    fn ends(&self, entry: &PairEntry, boxes: &Boxes, at: At, count: &mut usize) -> Result<Vec<[Cell; 2]>> {
        let board = self.builder.board();
        let (mut pairs, offsets) = match &entry.ends {
            Ends::Cells(texts) => {
                let pairs = texts
                    .iter()
                    .enumerate()
                    .map(|(index, text)| listed_pair(board, text, at.key("cells").index(index)));
                (pairs.try_collect()?, Vec::new())
            }
            Ends::Offsets(offsets) => (Vec::new(), offsets.clone()),
            Ends::Reach(reach) => (Vec::new(), self.offsets_within(reach, boxes, at.key("reach"))?),
        };
        for (index, &steps) in offsets.iter().enumerate() {
            let at = at.key("offsets").index(index);
            if steps == [0, 0] {
                return Err(at.fault("bad-value", "the offset [0, 0] would pair each cell with itself"));
            }
            let partner =
                |cell| shifted(board, cell, steps, entry.wrap == Some(true)).filter(|&other| other != cell);
            pairs.extend(board.cells().filter_map(|cell| Some([cell, partner(cell)?])));
            // An offset that joins nothing still takes time to try.
            *count += 1;
            at.limit(*count + pairs.len(), MAX_PAIRS, "pairs")?;
        }
        *count += pairs.len();
        at.limit(*count, MAX_PAIRS, "pairs")?;
        if let Some(layer) = layer_named(board, entry.layer.as_deref(), at)? {
            pairs
                .iter_mut()
                .flatten()
                .filter(|cell| board.is_drawn(**cell))
                .for_each(|cell| *cell = layer.at(*cell));
        }
        Ok(pairs)
    }
}

fn listed_pair(board: &Board, text: &str, at: At) -> Result<[Cell; 2]> {
    cell_list(board, text, at)?.try_into().map_err(|cells: Vec<Cell>| {
        let message =
            format!("a pair is two cells, like \"r1c1 r1c2\", but this has {}", counted(cells.len(), "cell"));
        at.fault("cell-count", message).in_cells(board, &cells)
    })
}
