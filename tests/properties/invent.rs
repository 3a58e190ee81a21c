//! Invents puzzles: a random grid, then constraints that it satisfies, then as few givens as will do.
//!
//! Each constraint is written twice, as a document for the product and as a closure for the naive solver.

use coverset_engine::Setup;
use coverset_variants::Loader;
use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::naive::{Grid, Naive};

pub struct Invention {
    pub document: Value,
    pub setup: Setup,
    /// Every solution, by the naive solver.
    pub solutions: Vec<Grid>,
}

impl Invention {
    /// The same puzzle with some of its cells in fog.
    pub fn in_fog(&self, seed: u64) -> Self {
        let (mut rng, board, mut document) =
            (ChaCha8Rng::seed_from_u64(seed), self.setup.layout.board(), self.document.clone());
        let lit = board.cells().filter(|_| rng.random_bool(0.6)).map(|cell| board.cell_name(cell)).join(" ");
        document["fog"] = json!({"lit": lit});
        let setup = Loader::new().load_json(&document).unwrap().setup;
        Self { document, setup, solutions: self.solutions.clone() }
    }
}

struct Inventor {
    rng: ChaCha8Rng,
    size: usize,
    solution: Grid,
    naive: Naive,
    document: Value,
}

type PairRule = (&'static str, fn(i64, i64) -> bool);

const PAIR_RULES: [PairRule; 5] = [
    ("a < b", |a, b| a < b),
    ("abs(a - b) != 1", |a, b| (a - b).abs() != 1),
    ("a != b", |a, b| a != b),
    ("(a + b) % 2 == 0", |a, b| (a + b) % 2 == 0),
    ("a == 2 * b || b == 2 * a", |a, b| a == 2 * b || b == 2 * a),
];

/// A puzzle of one of the `sizes`.
pub fn invent(seed: u64, sizes: &[usize]) -> Invention {
    let mut inventor = Inventor::new(seed, sizes);
    let size = inventor.size;
    for add in [Inventor::add_house, Inventor::add_cage, Inventor::add_pair, Inventor::add_sum] {
        let count = if inventor.rng.random_bool(0.35) { inventor.rng.random_range(1..=size) } else { 0 };
        (0..count).for_each(|_| add(&mut inventor));
    }
    if seed % 4 == 3 {
        (0..size / 2).for_each(|_| inventor.add_clue());
    }
    if inventor.rng.random_bool(0.2) {
        inventor.tile_with_cages();
    }
    inventor.finish()
}

/// A puzzle that rests on clues, of kinds that are made up for it.
pub fn invent_kinds(seed: u64, sizes: &[usize]) -> Invention {
    let mut inventor = Inventor::new(seed, sizes);
    (0..inventor.size / 2).for_each(|_| inventor.add_clue());
    for number in 0..inventor.size {
        inventor.add_weighted_kind(&format!("weighted{number}"));
        inventor.add_stepping_kind(&format!("stepping{number}"));
    }
    inventor.finish()
}

impl Inventor {
    fn new(seed: u64, sizes: &[usize]) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let size = *sizes.choose(&mut rng).unwrap();
        let document = json!({"extends": "latin", "size": size, "houses": [], "cages": [], "pairs": [], "sums": [], "clues": []});
        let mut inventor = Self { rng, size, solution: Vec::new(), naive: Naive::latin(size), document };
        inventor.fill_grid();
        inventor
    }

    fn names(&self, cells: &[usize]) -> String {
        cells.iter().map(|cell| format!("r{}c{}", cell / self.size + 1, cell % self.size + 1)).join(" ")
    }

    fn push(&mut self, key: &str, entry: Value) {
        self.document[key].as_array_mut().unwrap().push(entry);
    }

    fn house(&mut self, kind: &str, cells: Vec<usize>) {
        self.push("houses", json!({"kind": kind, "cells": self.names(&cells)}));
        self.naive.differ(&cells);
    }

    /// Chooses the solution, with boxes where the size has them and often bent into regions.
    fn fill_grid(&mut self) {
        let size = self.size;
        let height = (1..=size.isqrt()).rfind(|height| size.is_multiple_of(*height)).unwrap();
        let mut region_of = (0..size * size)
            .map(|cell| cell / size / height * height + cell % size / (size / height))
            .collect_vec();
        let regions = |region_of: &[usize]| {
            (0..size).map(|region| region_of.iter().positions(|&r| r == region).collect_vec()).collect_vec()
        };
        let mut boxed = Naive::latin(size);
        regions(&region_of).iter().for_each(|cells| boxed.differ(cells));
        self.solution = boxed.random_grid(&mut self.rng);
        for _ in 0..*[0, 0, 3, 12].choose(&mut self.rng).unwrap() {
            let a = self.rng.random_range(0..size * size);
            let same_digit = self.solution.iter().positions(|&digit| digit == self.solution[a]);
            region_of.swap(a, same_digit.choose(&mut self.rng).unwrap());
        }
        // Leaving one out makes it a hidden house.
        let skipped = usize::from(self.rng.random_bool(0.2));
        regions(&region_of).into_iter().skip(skipped).for_each(|cells| self.house("box", cells));
    }

    fn add_house(&mut self) {
        let length = if self.rng.random_bool(0.5) { self.size } else { self.rng.random_range(2..self.size) };
        let digits = (1..=self.size as i64).choose_multiple(&mut self.rng, length);
        let place =
            |digit| self.solution.iter().positions(|&held| held == digit).choose(&mut self.rng).unwrap();
        let cells = digits.into_iter().map(place).collect();
        self.house("line", cells);
    }

    /// Up to `length` connected cells from `free`, which loses them.
    fn patch(&mut self, free: &mut Vec<usize>, length: usize, distinct: bool) -> Vec<usize> {
        free.shuffle(&mut self.rng);
        let mut cells = vec![free.pop().unwrap()];
        let touches = |a: usize, b: usize| {
            (a / self.size).abs_diff(b / self.size) + (a % self.size).abs_diff(b % self.size) == 1
        };
        while cells.len() < length {
            let fits = |&next: &usize| {
                cells.iter().any(|&cell| touches(cell, next))
                    && !(distinct && cells.iter().any(|&cell| self.solution[cell] == self.solution[next]))
            };
            let Some(index) = free.iter().position(fits) else { break };
            cells.push(free.remove(index));
        }
        cells
    }

    fn any_patch(&mut self, length: usize, distinct: bool) -> Vec<usize> {
        self.patch(&mut (0..self.size * self.size).collect(), length, distinct)
    }

    fn cage(&mut self, cells: Vec<usize>, distinct: bool, key: &str, result: fn(&[i64]) -> Option<i64>) {
        let Some(total) = result(&cells.iter().map(|&cell| self.solution[cell]).collect_vec()) else {
            return;
        };
        self.push("cages", json!({"cells": self.names(&cells), key: total, "distinct": distinct}));
        if distinct {
            self.naive.differ(&cells);
        }
        self.naive.require(cells, move |digits| result(digits) == Some(total));
    }

    fn add_cage(&mut self) {
        let (distinct, length) = (self.rng.random_bool(0.6), self.rng.random_range(2..=4));
        let cells = self.any_patch(length, distinct);
        match (self.rng.random_range(0..4), cells.len()) {
            (0, 2) => self.cage(cells, distinct, "difference", |digits| Some((digits[0] - digits[1]).abs())),
            (1, 2) => self.cage(cells, distinct, "quotient", |digits| {
                let (low, high) = (digits[0].min(digits[1]), digits[0].max(digits[1]));
                (high % low == 0).then_some(high / low)
            }),
            (2, _) => self.cage(cells, distinct, "product", |digits| Some(digits.iter().product())),
            _ => self.cage(cells, distinct, "sum", |digits| Some(digits.iter().sum())),
        }
    }

    fn tile_with_cages(&mut self) {
        let mut free = (0..self.size * self.size).collect_vec();
        while !free.is_empty() {
            let length = self.rng.random_range(2..=4);
            let cells = self.patch(&mut free, length, true);
            self.cage(cells, true, "sum", |digits| Some(digits.iter().sum()));
        }
    }

    fn add_pair(&mut self) {
        let (rule, holds) = *PAIR_RULES.choose(&mut self.rng).unwrap();
        for _ in 0..4 {
            let cells = if rule == "a != b" {
                (0..self.solution.len()).choose_multiple(&mut self.rng, 2)
            } else {
                self.any_patch(2, false)
            };
            if holds(self.solution[cells[0]], self.solution[cells[1]]) {
                self.push("pairs", json!({"rule": rule, "cells": [self.names(&cells)]}));
                self.naive.require(cells, move |digits| holds(digits[0], digits[1]));
            }
        }
    }

    fn add_sum(&mut self) {
        let cells = (0..self.solution.len()).choose_multiple(&mut self.rng, 3);
        let left = |digits: &[i64]| digits[0] + digits[1] - 2 * digits[2];
        let value = left(&cells.iter().map(|&cell| self.solution[cell]).collect_vec());
        let relations = [
            ("==", value, i64::eq as fn(&i64, &i64) -> bool),
            ("<", value + 1, i64::lt),
            ("!=", value - 1, i64::ne),
        ];
        let (sign, total, holds) = *relations.choose(&mut self.rng).unwrap();
        let [a, b, c] = [0, 1, 2].map(|index| self.names(&cells[index..=index]));
        self.push("sums", json!(format!("{a} + {b} - 2 * {c} {sign} {total}")));
        self.naive.require(cells, move |digits| holds(&left(digits), &total));
    }

    /// A line of an invented kind, which tells how often its digits rise, and the parity of the first.
    fn add_clue(&mut self) {
        self.document["kinds"] = json!({"stairs": {
            "parameters": ["rises", "parity"],
            "each": "i > 1 || a % 2 == parity",
            "scans": [{"start": {"last": "high", "seen": 0}, "step": {"last": "a", "seen": "seen + (a > last)"}, "accept": "seen == rises"}],
        }});
        let cells = self.any_patch(4, false);
        let measure =
            |digits: &[i64]| (digits.windows(2).filter(|two| two[0] < two[1]).count(), digits[0] % 2);
        let (rises, parity) = measure(&cells.iter().map(|&cell| self.solution[cell]).collect_vec());
        self.push(
            "clues",
            json!({"kind": "stairs", "cells": self.names(&cells), "rises": rises, "parity": parity}),
        );
        self.naive.require(cells, move |digits| measure(digits) == (rises, parity));
    }

    /// A kind whose first digit counts some number of times, and the others once, towards a total.
    fn add_weighted_kind(&mut self, name: &str) {
        let (first, length) = (*[-2, -1, 1, 2].choose(&mut self.rng).unwrap(), self.rng.random_range(3..=4));
        let cells = self.any_patch(length, false);
        let measure = move |digits: &[i64]| first * digits[0] + digits[1..].iter().sum::<i64>();
        let total = measure(&cells.iter().map(|&cell| self.solution[cell]).collect_vec());
        let sum = json!({"weight": format!("if(i == 1, {first}, 1)"), "total": total.to_string()});
        self.document["kinds"][name] = json!({"sums": [sum]});
        self.push("clues", json!({"kind": name, "cells": self.names(&cells)}));
        self.naive.require(cells, move |digits| measure(digits) == total);
    }

    /// A kind whose neighbours add up to one remainder, which sorts the digits into classes.
    fn add_stepping_kind(&mut self, name: &str) {
        let modulus = self.rng.random_range(2..=3);
        let mut cells = self.any_patch(5, false);
        let remainder = |two: &[usize]| (self.solution[two[0]] + self.solution[two[1]]) % modulus;
        let shared = remainder(&cells);
        cells.truncate(1 + cells.windows(2).take_while(|two| remainder(two) == shared).count());
        self.document["kinds"][name] = json!({"neighbours": format!("(a + b) % {modulus} == {shared}")});
        self.push("clues", json!({"kind": name, "cells": self.names(&cells)}));
        for two in cells.windows(2) {
            self.naive.require(two.to_vec(), move |digits| (digits[0] + digits[1]) % modulus == shared);
        }
    }

    /// Removes givens while the solutions stay few, and the naive solver quick.
    fn finish(mut self) -> Invention {
        let most_solutions = *[1, 1, 1, 6].choose(&mut self.rng).unwrap();
        let (mut givens, mut solutions) = (self.solution.clone(), vec![self.solution.clone()]);
        let mut order = (0..givens.len()).collect_vec();
        order.shuffle(&mut self.rng);
        for cell in order {
            givens[cell] = 0;
            match self.naive.solutions(&givens, most_solutions) {
                Some(found) => solutions = found,
                None => givens[cell] = self.solution[cell],
            }
        }
        self.document["givens"] = json!(givens.iter().join("").replace('0', "."));
        let setup = Loader::new()
            .load_json(&self.document)
            .unwrap_or_else(|error| panic!("{error}: {}", self.document))
            .setup;
        Invention { document: self.document, setup, solutions }
    }
}
