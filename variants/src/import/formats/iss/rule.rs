//! What items come to, and the keys that say it: their own where they always hold, and else clues.

use std::collections::BTreeMap;

use coverset_engine::Board;
use itertools::Itertools;
use serde_json::{Value, json};

use super::Reader;
use super::grid::Place;

pub(super) enum Rule {
    /// An entry of `clues`.
    Clue(Value),
    /// A cell holds one of these values.
    Candidates(Place, Vec<i64>),
    House(Vec<Place>),
    /// Cells that all differ, and any total.
    Cage(Vec<Place>, Option<i64>),
    /// Cells with their weights, and their total.
    Sum(Vec<(Place, i64)>, i64),
    /// Pairs whose first cell is the greater.
    Greater(Vec<[Place; 2]>),
    /// Options, each of which is some rules.
    Any(Vec<Vec<Rule>>),
}

impl Reader {
    pub(super) fn names(&self, cells: &[Place]) -> String {
        cells.iter().map(|&cell| self.grid.name(cell)).join(" ")
    }

    /// Declares a kind, unless an equal one has the same stem, and gives its name.
    pub(super) fn kind(&mut self, stem: &str, kind: Value) -> String {
        let declared = |name: &String| self.draft.keys.get("kinds").and_then(|kinds| kinds.get(name));
        let names = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        let name =
            { names }.find(|name| declared(name).is_none_or(|known| *known == kind)).unwrap_or_default();
        self.draft.declare("kinds", &name, kind);
        name
    }

    /// Writes rules that always hold.
    pub(super) fn write(&mut self, rules: Vec<Rule>) {
        let is_drawn = |cell: &Place| cell.group == 0;
        let mut candidates: BTreeMap<Place, Vec<Vec<i64>>> = BTreeMap::new();
        for rule in rules {
            let (key, entry) = match rule {
                Rule::Candidates(cell, values) => {
                    candidates.entry(cell).or_default().push(values);
                    continue;
                }
                Rule::House(cells) => ("houses", json!({"kind": "region", "cells": self.names(&cells)})),
                Rule::Cage(cells, total) if cells.iter().all(is_drawn) => {
                    ("cages", json!({"cells": self.names(&cells), "sum": total}))
                }
                Rule::Sum(terms, total) => {
                    let cells = terms.iter().map(|&(cell, _)| cell).collect_vec();
                    if terms.iter().all(|(cell, weight)| is_drawn(cell) && *weight == 1)
                        && cells.iter().all_unique()
                    {
                        ("cages", json!({"cells": self.names(&cells), "sum": total, "distinct": false}))
                    } else {
                        let terms =
                            terms.iter().map(|&(cell, weight)| format!("{weight}*{}", self.grid.name(cell)));
                        let terms =
                            terms.map(|term| term.strip_prefix("1*").unwrap_or(&term).to_owned()).join(" + ");
                        (
                            "sums",
                            json!(format!(
                                "{} == {total}",
                                terms.replace("+ -1*", "- ").replace("+ -", "- ")
                            )),
                        )
                    }
                }
                Rule::Greater(pairs) => (
                    "pairs",
                    json!({"rule": "a > b", "cells": pairs.iter().map(|pair| self.names(pair)).collect_vec()}),
                ),
                rule => ("clues", self.as_clue(rule)),
            };
            self.draft.push(key, entry);
        }
        self.write_candidates(&candidates);
    }

    /// The first lone value of a drawn cell is a given, and all else removes candidates.
    fn write_candidates(&mut self, candidates: &BTreeMap<Place, Vec<Vec<i64>>>) {
        let mut givens = vec!['.'; self.grid.groups[0].count];
        for (&cell, lists) in candidates {
            let given = lists.iter().position(|values| values.len() == 1 && cell.group == 0);
            given.inspect(|&index| {
                givens[cell.index] = Board::default_symbol(lists[index][0] as i32).unwrap_or('?')
            });
            let is_removed = |value: &i64| {
                lists.iter().enumerate().any(|(index, kept)| Some(index) != given && !kept.contains(value))
            };
            for value in self.grid.values.clone().filter(is_removed) {
                self.draft.push("eliminated", format!("{}<>{value}", self.grid.name(cell)));
            }
        }
        if givens.iter().any(|&given| given != '.') {
            self.draft.set("givens", String::from_iter(givens));
        }
    }

    fn as_clue(&mut self, rule: Rule) -> Value {
        match rule {
            Rule::Clue(clue) => clue,
            Rule::Candidates(cell, values) => {
                json!({"rule": format!("{} in {{{}}}", self.grid.name(cell), values.iter().join(", "))})
            }
            Rule::House(cells) | Rule::Cage(cells, None) => {
                let kind = self.kind("all-different", json!({"draw": "cage", "distinct": true}));
                json!({"kind": kind, "cells": self.names(&cells)})
            }
            Rule::Cage(cells, Some(total)) => {
                let kind = json!({"draw": "cage", "parameters": ["total"], "distinct": true, "sums": [{"total": "total"}]});
                json!({"kind": self.kind("killer-cage", kind), "cells": self.names(&cells), "total": total})
            }
            Rule::Sum(terms, total) => {
                let further = (1..)
                    .zip(&terms)
                    .filter(|(_, term)| term.1 != 1)
                    .map(|(place, term)| format!(" + (i == {place}) * ({} - 1)", term.1));
                let sum = json!({"weight": format!("1{}", { further }.join("")), "total": "total"});
                let kind =
                    self.kind("total", json!({"draw": "cage", "parameters": ["total"], "sums": [sum]}));
                json!({"kind": kind, "cells": self.by_position(&terms.iter().map(|term| term.0).collect_vec()), "total": total})
            }
            Rule::Greater(pairs) => {
                let rule = |pair: &[Place; 2]| json!({"rule": self.names(pair).replace(' ', " > ")});
                json!({"all": pairs.iter().map(rule).collect_vec()})
            }
            Rule::Any(options) => {
                let option = |rules: Vec<Rule>| {
                    let clues = rules.into_iter().map(|rule| self.as_clue(rule)).collect_vec();
                    if let [only] = &clues[..] { only.clone() } else { json!({"all": clues}) }
                };
                json!({"any": options.into_iter().map(option).collect_vec()})
            }
        }
    }

    /// Cells that are read by position. If one comes again, a break at the end says that this is no slip or loop.
    pub(super) fn by_position(&self, cells: &[Place]) -> String {
        self.names(cells) + if cells.iter().all_unique() { "" } else { " |" }
    }
}
