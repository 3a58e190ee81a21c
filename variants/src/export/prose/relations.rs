//! The entries of `sums` and `pairs` in words.

use coverset_engine::model::{Condition, Constraint, Relation, Sum};
use coverset_engine::{Cell, ConstraintId};
use itertools::Itertools;

use super::{Writer, cell_in_words, sentence};
use crate::compile::{SIGN_RULE, relation};
use crate::document::{Ends, PairEntry};
use crate::expression::LinearRelation;
use crate::fault::{At, excerpt};
use crate::text::cell_list;

impl<'a> Writer<'a> {
    pub(super) fn sums(&mut self) {
        for entry in self.own(|document| &document.rules.sums) {
            match (&entry.about, relation(self.board, self.layout.cages(), &entry.rule, At::default())) {
                (Some(about), _) => self.state(about),
                (None, Ok(relation)) => self.state(&sentence(&self.relation(&relation))),
                (None, Err(_)) => {}
            }
        }
    }

    /// `r1c1 plus r1c2 is less than 2 times r5c5 plus 1`.
    fn relation(&self, LinearRelation { cells, sum }: &LinearRelation) -> String {
        let &Sum { relation, total, .. } = sum;
        if sum.is_plain() && cells.len() > 1 {
            return format!("{} add up to {total}", self.listed(cells.iter().copied()));
        }
        let (verb, total) = match relation {
            Relation::Equal => ("equals", total),
            Relation::Unequal => ("differs from", total),
            Relation::AtMost if total < 0 => ("is less than", total + 1),
            Relation::AtMost => ("is at most", total),
        };
        let side = |sign: i64| {
            let terms = cells.iter().zip(&sum.weights).filter(|(_, weight)| weight.signum() == sign);
            let terms = terms.map(|(&cell, weight)| match weight.abs() {
                1 => cell_in_words(self.board, cell),
                times => format!("{times} times {}", cell_in_words(self.board, cell)),
            });
            let number = (total.signum() == -sign).then(|| total.unsigned_abs().to_string());
            terms.chain(number).pad_using(1, |_| "0".to_owned()).join(" plus ")
        };
        format!("{} {verb} {}", side(1), side(-1))
    }

    /// Entries that list cells for one rule are stated together.
    pub(super) fn pairs(&mut self) {
        let entries = self.own(|document| &document.rules.pairs);
        let rule_of = |entry: &'a PairEntry| (entry.rule.text().trim(), &entry.about, &entry.layer);
        for (number, rule) in (1..).zip(entries.iter().map(|entry| rule_of(entry)).unique()) {
            let alike = entries.iter().copied().filter(|entry| rule_of(entry) == rule).collect_vec();
            self.pair_rule(number, &alike);
        }
    }

    /// `entries` have the same rule, and `number` tells it from the others.
    fn pair_rule(&mut self, number: usize, entries: &[&PairEntry]) {
        let (first, board) = (entries[0], self.board);
        let lists =
            entries.iter().map(|entry| if let Ends::Cells(list) = &entry.ends { Some(list) } else { None });
        let is_all_listed = lists.clone().all(|list| list.is_some());
        let listed = lists.flatten().flatten().flat_map(|text| cell_list(board, text, At::default()));
        let mut pairs = listed.filter_map(|cells| <[Cell; 2]>::try_from(cells).ok()).collect_vec();
        let plain = self.plain_pair(first).filter(|_| is_all_listed);
        let lesser = plain.and_then(|pair| Some(usize::from(pair.lesser_cell(board)? != pair.cells[0])));
        if lesser.is_some() && pairs.iter().any(|&pair| self.is_edge(pair)) {
            self.state(SIGN_RULE);
            pairs.retain(|&pair| !self.is_edge(pair));
        }
        match (&first.about, lesser) {
            (Some(about), _) if pairs.is_empty() || about.trim().is_empty() => self.state(about),
            (Some(about), _) => {
                self.state(&format!("{} This holds for {}.", sentence(about.trim()), self.pair_list(&pairs)))
            }
            (None, Some(side)) => {
                for pair in pairs {
                    let [less, more] = [side, 1 - side].map(|side| cell_in_words(board, pair[side]));
                    self.state(&format!("{less} is less than {more}."));
                }
            }
            (None, None) => {
                let place = if is_all_listed {
                    format!("for {}", self.pair_list(&pairs))
                } else {
                    "all over the grid".to_owned()
                };
                self.state(&format!("Pair rule {number} holds {place}."));
                self.warn(&format!("the pairs with `{}`", excerpt(first.rule.text().trim())));
            }
        }
    }

    /// One of the constraints of an entry whose rule reads only two digits of the grid.
    fn plain_pair(&self, entry: &PairEntry) -> Option<&'a Constraint> {
        let is_its_own = |(id, constraint): &(ConstraintId, &Constraint)| {
            matches!(&constraint.condition, Condition::Pair(table) if table.rule == entry.rule.text().trim())
                && self.layout.clue_of(*id).is_none()
        };
        let mut constraints = (0..).map(ConstraintId).zip(self.layout.constraints());
        constraints.find(is_its_own).filter(|_| entry.layer.is_none()).map(|(_, constraint)| constraint)
    }

    fn is_edge(&self, [a, b]: [Cell; 2]) -> bool {
        self.board.is_drawn(a) && self.board.adjacent(a).contains(&b)
    }

    /// Some pairs, or if they are most of the grid's edges, the edges that they leave out.
    fn pair_list(&self, pairs: &[[Cell; 2]]) -> String {
        let board = self.board;
        let edges =
            board.cells().flat_map(|a| board.adjacent(a).filter(move |&b| b > a).map(move |b| [a, b]));
        let spared = edges.filter(|edge| !pairs.contains(edge)).collect_vec();
        let spelled = |pairs: &[[Cell; 2]]| pairs.iter().map(|&pair| self.listed(pair)).join("; ");
        if spared.len() >= pairs.len() || !pairs.iter().all(|&pair| pair[0] < pair[1] && self.is_edge(pair)) {
            spelled(pairs)
        } else if spared.is_empty() {
            "all cells that share an edge".to_owned()
        } else {
            format!("all cells that share an edge, except {}", spelled(&spared))
        }
    }
}
