//! Documents mean what the manual says. Small ones mix layers, `worth`, `one_per`, unknowns and choices, and
//! their counts are held against a plain enumeration that shares nothing with the loader.

use coverset_engine::Interrupt;
use coverset_engine::search::{self, Simd};
use coverset_variants::Loader;
use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::naive::Naive;

const SIDE: usize = 4;
const CELLS: usize = SIDE * SIDE;

/// What the rules see of one way to fill the grid, the layers and the unknown `T`.
#[derive(Clone)]
struct Filling {
    digits: Vec<i64>,
    worths: Vec<i64>,
    unknown: i64,
}

type Test = Box<dyn Fn(&Filling) -> bool>;
/// A kind's rule on the digits and worths of a clue's cells, and its number.
type Meaning = fn(&[i64], &[i64], i64) -> bool;
/// A layer's `worth` from the worth so far and its own value.
type Worth = fn(i64, i64) -> i64;

const WORTHS: [(&str, Worth); 4] = [
    ("a * (1 + $)", |a, value| a * (1 + value)),
    ("a + $", |a, value| a + value),
    ("if($ == 0, a, 0)", |a, value| if value == 0 { a } else { 0 }),
    ("if($ == 1, -a, a)", |a, value| if value == 1 { -a } else { a }),
];

fn sum(worths: &[i64]) -> i64 {
    worths.iter().sum()
}

fn splits_into(worths: &[i64], total: i64) -> bool {
    let ends_run =
        |end| sum(&worths[..end]) == total && (end == worths.len() || splits_into(&worths[end..], total));
    total > 0 && (1..=worths.len()).any(ends_run)
}

/// The total between the lowest digit and the highest.
fn filling(digits: &[i64], worths: &[i64]) -> i64 {
    let (low, high) = digits.iter().position_minmax().into_option().unwrap();
    sum(&worths[low.min(high) + 1..low.max(high)])
}

/// Each kind with its built-in, the number of cells that it takes from a row, and whether it has a `total`.
const KINDS: [(&str, &str, usize, bool, Meaning); 13] = [
    ("xv", "x", 2, false, |_, worths, _| sum(worths) == 10),
    ("xv", "v", 2, false, |_, worths, _| sum(worths) == 5),
    ("ten-line", "ten-line", 4, false, |_, worths, _| splits_into(worths, 10)),
    ("sum-line", "sum-line", 4, true, |_, worths, total| splits_into(worths, total)),
    ("sum-line", "sum-loop", 4, true, |_, worths, total| {
        (0..worths.len()).any(|start| splits_into(&[&worths[start..], &worths[..start]].concat(), total))
    }),
    ("sandwich", "sandwich", 4, true, |digits, worths, total| filling(digits, worths) == total),
    ("lunchbox", "lunchbox", 4, true, |digits, worths, total| filling(digits, worths) == total),
    ("x-sum", "x-sum", 4, true, |digits, worths, total| sum(&worths[..digits[0] as usize]) == total),
    ("rellik-cage", "rellik-cage", 3, true, |_, worths, total| {
        worths.iter().copied().powerset().skip(1).all(|choice| sum(&choice) != total)
    }),
    ("little-killer", "little-killer", 3, true, |_, worths, total| sum(worths) == total),
    ("arrow", "arrow", 3, false, |_, worths, _| worths[0] == sum(&worths[1..])),
    ("thermometer", "thermometer", 2, false, |digits, _, _| digits[0] < digits[1]),
    ("kropki", "white-dot", 2, false, |digits, _, _| digits[0].abs_diff(digits[1]) == 1),
];

struct Layer {
    /// The ordinary value comes first.
    values: Vec<i64>,
    one_per: Vec<&'static str>,
    worth: Worth,
}

fn houses(kind: &str, digits: &[i64]) -> Vec<Vec<usize>> {
    let house = |cell: usize| match kind {
        "row" => cell / SIDE,
        "column" => cell % SIDE,
        "box" => cell / SIDE / 2 * 2 + cell % SIDE / 2,
        _ => digits[cell] as usize - 1,
    };
    (0..SIDE).map(|number| (0..CELLS).filter(|&cell| house(cell) == number).collect()).collect()
}

impl Layer {
    /// Every way to give it values. Each layer here has one other value in each row and column.
    fn fillings(&self, digits: &[i64]) -> Vec<Vec<i64>> {
        let all = self.one_per.iter().flat_map(|kind| houses(kind, digits)).collect_vec();
        let places = (0..SIDE)
            .permutations(SIDE)
            .map(|columns| (0..SIDE).map(|row| row * SIDE + columns[row]).collect_vec());
        let places = places.filter(|marked| {
            all.iter().all(|house| house.iter().filter(|cell| marked.contains(cell)).count() == 1)
        });
        let marks = (0..SIDE).map(|_| &self.values[1..]).multi_cartesian_product().collect_vec();
        let filling = |(marked, marks): (Vec<usize>, Vec<&i64>)| {
            (0..CELLS)
                .map(|cell| if marked.contains(&cell) { *marks[cell / SIDE] } else { self.values[0] })
                .collect()
        };
        places.cartesian_product(marks).map(filling).collect()
    }
}

struct Sketch {
    rng: ChaCha8Rng,
    document: Value,
    /// The filling that the rules are made to fit, so that most documents have solutions.
    planted: Filling,
}

fn names(cells: &[usize]) -> String {
    cells.iter().map(|cell| format!("r{}c{}", cell / SIDE + 1, cell % SIDE + 1)).join(" ")
}

fn at(values: &[i64], cells: &[usize]) -> Vec<i64> {
    cells.iter().map(|&cell| values[cell]).collect()
}

impl Sketch {
    fn push(&mut self, key: &str, entry: Value) {
        self.document[key].as_array_mut().unwrap().push(entry);
    }

    fn part_of_a_row(&mut self, length: usize) -> Vec<usize> {
        let first = self.rng.random_range(0..SIDE) * SIDE + self.rng.random_range(0..=SIDE - length);
        (first..first + length).collect()
    }

    /// A number that fits the planted filling if any does, as it is written and as a filling decides it.
    fn number(&mut self, fits: &dyn Fn(i64) -> bool) -> (Value, impl Fn(&Filling) -> i64 + use<>) {
        let number = (-6..=16).filter(|&number| fits(number)).choose(&mut self.rng).unwrap_or(5);
        let offset = self.rng.random_bool(0.3).then_some(number - self.planted.unknown);
        let written = offset.map_or(json!(number), |offset| json!(format!("T + {offset}")));
        (written, move |filling: &Filling| offset.map_or(number, |offset| filling.unknown + offset))
    }

    fn clue(&mut self, has_negative_worths: bool) -> (Value, Test) {
        let kinds = KINDS.iter().filter(|kind| !has_negative_worths || kind.1 != "sum-loop");
        let &(builtin, kind, length, has_total, meaning) = kinds.choose(&mut self.rng).unwrap();
        let (cells, planted) = (self.part_of_a_row(length), self.planted.clone());
        let (written, total) =
            self.number(&|total| meaning(&at(&planted.digits, &cells), &at(&planted.worths, &cells), total));
        let mut clue = json!({"kind": kind, "cells": names(&cells)});
        if has_total {
            clue["total"] = written;
        }
        self.push("extends", json!(builtin));
        (clue, Box::new(move |one| meaning(&at(&one.digits, &cells), &at(&one.worths, &cells), total(one))))
    }

    /// Adds one rule, and gives its meaning.
    fn rule(&mut self, has_negative_worths: bool) -> Test {
        let length = self.rng.random_range(1..=3);
        let (cells, planted) = (self.part_of_a_row(length), self.planted.clone());
        let (key, entry, test): (_, _, Test) = match self.rng.random_range(0..8) {
            0 => {
                let (written, total) = self.number(&|total| total == sum(&at(&planted.worths, &cells)));
                (
                    "cages",
                    json!({"cells": names(&cells), "sum": written}),
                    Box::new(move |one| sum(&at(&one.worths, &cells)) == total(one)),
                )
            }
            1 => {
                let rule = format!("{} <= T + 3", names(&cells).replace(' ', " + "));
                ("sums", json!(rule), Box::new(move |one| sum(&at(&one.worths, &cells)) <= one.unknown + 3))
            }
            2 => {
                let parts =
                    [0, 2 * SIDE].map(|shift| cells.iter().map(|cell| (cell + shift) % CELLS).collect_vec());
                self.push("extends", json!("same-values"));
                let clue =
                    json!({"kind": "same-values", "cells": parts.iter().map(|part| names(part)).join(" | ")});
                (
                    "clues",
                    clue,
                    Box::new(move |one| {
                        parts
                            .iter()
                            .map(|part| at(&one.digits, part).into_iter().sorted().collect_vec())
                            .all_equal()
                    }),
                )
            }
            3 => {
                let [(first, one_holds), (second, other_holds)] =
                    [(); 2].map(|()| self.clue(has_negative_worths));
                (
                    "clues",
                    json!({"any": [first, second]}),
                    Box::new(move |one| one_holds(one) || other_holds(one)),
                )
            }
            4 => {
                let (mut clue, holds) = self.clue(has_negative_worths);
                clue["when"] = json!(format!("{}.worth > T", names(&cells[..1])));
                ("clues", clue, Box::new(move |one| one.worths[cells[0]] <= one.unknown || holds(one)))
            }
            _ => {
                let (clue, holds) = self.clue(has_negative_worths);
                ("clues", clue, holds)
            }
        };
        if !test(&planted) && self.rng.random_bool(0.9) {
            return self.rule(has_negative_worths);
        }
        self.push(key, entry);
        test
    }
}

/// A document, and its number of solutions.
fn invent(seed: u64) -> (Value, usize) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut naive = Naive::latin(SIDE);
    houses("box", &[]).iter().for_each(|cells| naive.differ(cells));
    let mut givens = naive.random_grid(&mut rng);
    givens[..rng.random_range(0..=2 * SIDE)].fill(0);
    let line = givens.iter().map(|digit| digit.to_string().replace('0', ".")).join("");
    let mut document = json!({
        "extends": ["classic"], "givens": line, "unknowns": {"T": [2, 3, 5]}, "layers": {}, "cages": [], "sums": [], "clues": [],
    });
    // The names are not in the order in which the layers are written.
    let mut layers = Vec::new();
    for name in ["z", "y"].into_iter().take(rng.random_range(1..=2)) {
        let values: &[&[i64]] = &[&[0, 1], &[1, 0], &[0, 2], &[2, 1], &[0, 1, -1], &[1, 0, 3]];
        let values = values[..if layers.is_empty() { 6 } else { 4 }].choose(&mut rng).unwrap().to_vec();
        let one_per = ["row", "column"]
            .into_iter()
            .chain(["box", "digit"].into_iter().filter(|_| rng.random()))
            .collect_vec();
        let &(formula, worth) = WORTHS.choose(&mut rng).unwrap();
        document["layers"][name] =
            json!({"values": values, "one_per": one_per, "worth": formula.replace('$', name)});
        layers.push(Layer { values, one_per, worth });
    }
    let mut fillings = Vec::new();
    for digits in naive.solutions(&givens, 100).unwrap() {
        for values in layers.iter().map(|layer| layer.fillings(&digits)).multi_cartesian_product() {
            let worth = |cell: usize| {
                layers.iter().zip(&values).fold(digits[cell], |a, (layer, own)| (layer.worth)(a, own[cell]))
            };
            let worths = (0..CELLS).map(worth).collect_vec();
            fillings.extend([2, 3, 5].map(|unknown| Filling {
                digits: digits.clone(),
                worths: worths.clone(),
                unknown,
            }));
        }
    }
    let Some(planted) = fillings.choose(&mut rng).cloned() else { return (document, 0) };
    let worths = layers.iter().fold((1..=SIDE as i64).collect_vec(), |worths, layer| {
        worths
            .into_iter()
            .cartesian_product(&layer.values)
            .map(|(a, &value)| (layer.worth)(a, value))
            .collect()
    });
    let mut sketch = Sketch { rng, document, planted };
    let tests = (0..1 + seed % 2).map(|_| sketch.rule(worths.iter().any(|&worth| worth < 0))).collect_vec();
    (sketch.document, fillings.iter().filter(|filling| tests.iter().all(|test| test(filling))).count())
}

#[test]
fn layers_worths_unknowns_and_choices_count_as_the_manual_says() {
    let mut solvable = 0;
    for seed in 0..400 {
        let (document, expected) = invent(seed);
        // A saved document must mean the same.
        let saved = Loader::new().load_text(&document.to_string()).map(|puzzle| puzzle.document().to_toml());
        let counted = match saved.and_then(|text| Loader::new().load_text(&text)) {
            Ok(puzzle) => {
                search::count(&puzzle.setup.position(), 1 << 20, Simd::Auto, Interrupt::NEVER)
                    .unwrap()
                    .solutions
            }
            Err(refusal) if ["bad-clue", "impossible-total"].contains(&refusal.code) => 0,
            Err(refusal) => panic!("seed {seed}: {refusal}: {document}"),
        };
        assert_eq!(counted as usize, expected, "seed {seed}: {document}");
        solvable += usize::from(expected > 0);
    }
    assert!(solvable > 200, "only {solvable} documents have a solution");
}
