//! Invents puzzles with the devices of formats 2 and 3: a grid, values beside it, and rules that they satisfy.
//!
//! Each rule is written twice, as a document for the product and as a closure for a naive solver.

mod edges;

use coverset_variants::Loader;
use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::invent::Invention;
use crate::naive::Naive;

/// A search gives up after this many placements.
const BUDGET: usize = 60_000;
const MOST_SOLUTIONS: usize = 12;

type Condition = Box<dyn Fn(&[i64]) -> bool>;

pub const DEVICES: [fn(&mut Sketch); 16] = [
    Sketch::table,
    Sketch::pattern,
    Sketch::machine,
    Sketch::every,
    Sketch::count,
    Sketch::choice,
    Sketch::formula,
    Sketch::conditional,
    Sketch::connected_digits,
    Sketch::unknown,
    Sketch::wide_unknown,
    Sketch::doublers,
    Sketch::shading,
    Sketch::second_grid,
    Sketch::regions,
    Sketch::path,
];
/// These come first, and add no variable.
const PLAIN_DEVICES: usize = 8;

pub struct Sketch {
    rng: ChaCha8Rng,
    size: usize,
    document: Value,
    /// Per variable: its name, the values that it takes, and the one that is planted.
    variables: Vec<(String, Vec<i64>, i64)>,
    conditions: Vec<(Vec<usize>, Condition)>,
}

/// A Latin square with the device of this number, and one more.
pub fn invent_device(device: usize, seed: u64) -> Invention {
    let mut rng = ChaCha8Rng::seed_from_u64(seed * 100 + device as u64);
    let size = rng.random_range(4..=5);
    let grid = Naive::latin(size).random_grid(&mut rng);
    let cell = |(index, &value)| {
        (format!("r{}c{}", index / size + 1, index % size + 1), (1..=size as i64).collect(), value)
    };
    let variables = grid.iter().enumerate().map(cell).collect();
    let document = json!({"extends": "latin", "size": size});
    let mut sketch = Sketch { rng, size, document, variables, conditions: Vec::new() };
    sketch.lines(0).into_iter().for_each(|line| sketch.differ(line));
    DEVICES[device](&mut sketch);
    DEVICES[(device + sketch.rng.random_range(1..PLAIN_DEVICES)) % PLAIN_DEVICES](&mut sketch);
    sketch.finish()
}

impl Sketch {
    fn lines(&self, first: usize) -> Vec<Vec<usize>> {
        let size = self.size;
        let line = |(line, [along, across]): (usize, [usize; 2])| {
            (0..size).map(|place| first + line * across + place * along).collect()
        };
        (0..size).cartesian_product([[1, size], [size, 1]]).map(line).collect()
    }

    fn differ(&mut self, cells: Vec<usize>) {
        cells
            .into_iter()
            .array_combinations::<2>()
            .for_each(|pair| self.require(pair.into(), |both| both[0] != both[1]));
    }

    fn require(&mut self, variables: Vec<usize>, holds: impl Fn(&[i64]) -> bool + 'static) {
        assert!(holds(&self.planted(&variables)), "{}", self.document);
        self.conditions.push((variables, Box::new(holds)));
    }

    fn planted(&self, variables: &[usize]) -> Vec<i64> {
        variables.iter().map(|&variable| self.variables[variable].2).collect()
    }

    fn cells(&mut self, count: usize) -> Vec<usize> {
        let mut cells = (0..self.size * self.size).choose_multiple(&mut self.rng, count);
        cells.shuffle(&mut self.rng);
        cells
    }

    fn names(&self, variables: &[usize]) -> String {
        variables.iter().map(|&variable| &self.variables[variable].0).join(" ")
    }

    fn push(&mut self, key: &str, entry: Value) {
        self.document[key] =
            self.document[key].as_array().into_iter().flatten().cloned().chain([entry]).collect();
    }

    /// Adds a layer with these planted values, and gives its first variable.
    fn layer(&mut self, name: &str, values: Vec<i64>, planted: Vec<i64>, keys: Value) -> usize {
        self.document["layers"][name] = keys;
        for (cell, value) in planted.into_iter().enumerate() {
            self.variables.push((format!("{}.{name}", self.variables[cell].0), values.clone(), value));
        }
        self.size * self.size
    }

    fn table(&mut self) {
        let (cells, size) = (self.cells(3), self.size as i64);
        let mut rows = (0..6).map(|_| [0; 3].map(|_| self.rng.random_range(0..=size)).to_vec()).collect_vec();
        rows.push(self.planted(&cells));
        let spelled = rows.iter().map(|row| row.iter().join(" ").replace('0', "*")).collect_vec();
        self.document["kinds"]["listed"] = json!({"table": spelled});
        self.push("clues", json!({"kind": "listed", "cells": self.names(&cells)}));
        self.require(cells, move |digits| {
            rows.iter().any(|row| row.iter().zip(digits).all(|(a, b)| *a == 0 || a == b))
        });
    }

    fn pattern(&mut self) {
        let cells = self.cells(5);
        let (first, second) = (self.planted(&cells)[1], self.planted(&cells)[2]);
        self.document["kinds"]["spelled"] = json!({"pattern": format!(".*{first}{second}.*|[12]+")});
        self.push("clues", json!({"kind": "spelled", "cells": self.names(&cells)}));
        self.require(cells, move |digits| {
            digits.windows(2).any(|two| two == [first, second]) || digits.iter().all(|&digit| digit < 3)
        });
    }

    /// Two segments that share a cell. The digits of each have a total of some parity.
    fn machine(&mut self) {
        let cells = self.cells(4);
        let parts = [vec![cells[0], cells[1], cells[2]], vec![cells[3], cells[1]]];
        let [first, second] = parts.clone().map(|part| self.planted(&part).iter().sum::<i64>() % 2);
        let odds = &(1..=self.size).step_by(2).join("/");
        let moves = ["a", "b"].map(|part| {
            (0..2).flat_map(move |odd| {
                [format!("{part}{odd} 2/4 {part}{odd}"), format!("{part}{odd} {odds} {part}{}", 1 - odd)]
            })
        });
        let moves = moves.into_iter().flatten().chain([format!("a{first} | b0")]).collect_vec();
        self.document["kinds"]["odds"] =
            json!({"machine": {"start": "a0", "accept": format!("b{second}"), "moves": moves}});
        self.push(
            "clues",
            json!({"kind": "odds", "cells": parts.iter().map(|part| self.names(part)).join(" | ")}),
        );
        self.require(parts.concat(), move |digits| {
            digits[..3].iter().sum::<i64>() % 2 == first && (digits[3] + digits[4]) % 2 == second
        });
    }

    /// Every square, round the edges too, has some number of different digits.
    fn every(&mut self) {
        let size = self.size;
        let square = |cell: usize| {
            [0, 1, size, size + 1]
                .map(|step| (cell / size + step / size) % size * size + (cell + step) % size)
                .to_vec()
        };
        let squares =
            (0..size * size).filter(|cell| (cell / size).is_multiple_of(2)).map(square).collect_vec();
        let counts =
            squares.iter().map(|cells| self.planted(cells).iter().unique().count()).unique().collect_vec();
        let scan = json!({"start": {"seen": "{}"}, "step": {"seen": "seen + {a}"}, "accept": "count(seen) in counts"});
        self.document["kinds"]["varied"] = json!({"parameters": ["counts = {}"], "scans": [scan]});
        self.push("every", json!({"kind": "varied", "shape": "r12c12", "wrap": true, "where": "row % 2 == 1", "counts": counts}));
        for cells in squares {
            let counts = counts.clone();
            self.require(cells, move |digits| counts.contains(&digits.iter().unique().count()));
        }
    }

    fn count(&mut self) {
        let cells = self.cells(self.size + 3);
        let [ones, twos] =
            [1, 2].map(|digit| self.planted(&cells).iter().filter(|&&one| one == digit).count());
        let accept = format!("found == if(k == 1, {ones}, {twos})");
        let scan = json!({"repeat": 2, "start": {"found": 0}, "step": {"found": "found + (a == k)"}, "accept": accept});
        self.document["kinds"]["counted"] = json!({"scans": [scan]});
        self.push("clues", json!({"kind": "counted", "cells": self.names(&cells)}));
        self.require(cells, move |digits| {
            [1, 2].map(|digit| digits.iter().filter(|&&one| one == digit).count()) == [ones, twos]
        });
    }

    fn choice(&mut self) {
        let cells = self.cells(4);
        let total = self.planted(&cells)[..3].iter().sum::<i64>();
        let [a, b, c, d] = [0, 1, 2, 3].map(|place| self.names(&cells[place..=place]));
        self.document["kinds"]["total"] = json!({"parameters": ["of"], "sums": [{"total": "of"}]});
        // Sums count what cells are worth, which this sketch does not follow.
        if self.document["layers"]["doubler"].is_object() {
            let scan =
                json!({"start": {"so_far": 0}, "step": {"so_far": "so_far + a"}, "accept": "so_far == of"});
            self.document["kinds"]["total"] = json!({"parameters": ["of"], "scans": [scan]});
        }
        self.document["kinds"]["apart"] = json!({"distinct": true});
        let both = json!({"all": [{"kind": "apart", "cells": format!("{d} {b} {a}")}, {"rule": format!("{c} > {d} + 1")}]});
        self.push(
            "clues",
            json!({"any": [{"kind": "total", "cells": format!("{a} {b} {c}"), "of": total}, both]}),
        );
        self.require(cells, move |v| {
            v[0] + v[1] + v[2] == total || [v[3], v[1], v[0]].iter().all_unique() && v[2] > v[3] + 1
        });
    }

    fn formula(&mut self) {
        let cells = self.cells(7);
        let [a, b, c, d, e, f, g] = [0, 1, 2, 3, 4, 5, 6].map(|place| self.names(&cells[place..=place]));
        let mixed = |v: &[i64]| v[0] * v[1] - 2 * (v[2] - v[3]).abs() + v[4] + v[0];
        let (total, rest) = (mixed(&self.planted(&cells)), self.planted(&cells)[4..].iter().sum::<i64>());
        let rule = format!(
            "{a} * {b} - 2 * abs({c} - {d}) + {e} + {a} == {total} && !({e} + {f} + {g} != {rest} && {a} + {f} >= {g})"
        );
        self.push("clues", json!({"rule": rule}));
        self.require(cells, move |v| mixed(v) == total && (v[4] + v[5] + v[6] == rest || v[0] + v[5] < v[6]));
    }

    fn conditional(&mut self) {
        let cells = self.cells(6);
        let [a, b, c, d, e, f] = [0, 1, 2, 3, 4, 5].map(|place| self.names(&cells[place..=place]));
        let planted = self.planted(&cells);
        let (least, gap) = (planted[..3].iter().sum::<i64>() - 1, planted[3] * planted[4] - planted[5]);
        let (rule, when) =
            (format!("{d} * {e} == {f} + {gap}"), format!("{a} + {b} + {c} >= {least} || {a} == {f}"));
        self.push("clues", json!({"rule": rule, "when": when}));
        self.require(cells, move |v| v[0] + v[1] + v[2] < least && v[0] != v[5] || v[3] * v[4] == v[5] + gap);
    }

    /// The naive solver has its two figures as variables, since the product's solutions do.
    fn wide_unknown(&mut self) {
        let (cells, first) = (self.cells(6), self.variables.len());
        let [product, other] =
            [&cells[..3], &cells[3..]].map(|three| self.planted(three).iter().product::<i64>());
        let sum = self.planted(&cells[3..]).iter().sum::<i64>();
        self.document["unknowns"] = json!({"P": "1..125"});
        self.variables.push(("P.tens".to_owned(), (0..=12).collect(), product / 10));
        self.variables.push(("P.units".to_owned(), (0..=9).collect(), product % 10));
        self.push("cages", json!({"cells": self.names(&cells[..3]), "product": "P", "distinct": false}));
        self.push(
            "sums",
            json!(format!("P + {} == {}", self.names(&cells[3..]).replace(' ', " + "), product + sum)),
        );
        self.push("clues", json!({"rule": format!("{} - P == {}", self.names(&cells[3..]).replace(' ', " * "), other - product)}));
        self.require([&cells[..3], &[first, first + 1]].concat(), |v| v[0] * v[1] * v[2] == 10 * v[3] + v[4]);
        self.require([&cells[3..], &[first, first + 1]].concat(), move |v| {
            let whole = 10 * v[3] + v[4];
            whole + v[0] + v[1] + v[2] == product + sum && v[0] * v[1] * v[2] - whole == other - product
        });
    }

    fn connected_digits(&mut self) {
        let (size, cells) = (self.size, (0..self.size * self.size).collect_vec());
        let is_joined =
            move |digits: &[i64], left_out: i64| is_connected(size, |cell| digits[cell] != left_out);
        let Some(left_out) = (1..=size as i64).find(|&digit| is_joined(&self.planted(&cells), digit)) else {
            return;
        };
        self.push("connected", json!((1..=size as i64).filter(|&digit| digit != left_out).join("/")));
        self.require(cells, move |digits| is_joined(digits, left_out));
    }

    /// It is the total of one cage, decides another's, and is a clue's number.
    fn unknown(&mut self) {
        let (cells, unknown) = (self.cells(7), self.variables.len());
        let [total, other] = [&cells[..2], &cells[2..4]].map(|cage| self.planted(cage).iter().sum::<i64>());
        self.document["unknowns"]["T"] = json!("2..10");
        self.variables.push(("T".to_owned(), (2..=10).collect(), total));
        self.push("cages", json!({"cells": self.names(&cells[..2]), "sum": "T", "distinct": false}));
        self.push("cages", json!({"cells": self.names(&cells[2..4]), "sum": format!("{} - T", total + other), "distinct": false}));
        self.require(vec![cells[0], cells[1], unknown], |v| v[0] + v[1] == v[2]);
        self.require(vec![cells[2], cells[3], unknown], move |v| v[0] + v[1] + v[2] == total + other);
        let low = self.planted(&cells[4..]).iter().filter(|&&digit| digit <= total / 2).count();
        let scan = json!({"start": {"found": 0}, "step": {"found": "found + (a <= limit)"}, "accept": format!("found == {low}")});
        self.document["kinds"]["below"] = json!({"parameters": ["limit"], "scans": [scan]});
        self.push("clues", json!({"kind": "below", "cells": self.names(&cells[4..]), "limit": "T / 2"}));
        self.require([&cells[4..], &[unknown]].concat(), move |v| {
            v[..3].iter().filter(|&&digit| digit <= v[3] / 2).count() == low
        });
    }

    fn doublers(&mut self) {
        let (size, mut columns) = (self.size, (0..self.size).collect_vec());
        columns.shuffle(&mut self.rng);
        let planted = (0..size * size).map(|cell| i64::from(columns[cell / size] == cell % size)).collect();
        let keys = json!({"values": [0, 1], "one_per": ["row", "column"], "worth": "a * (1 + doubler)"});
        let first = self.layer("doubler", vec![0, 1], planted, keys);
        self.lines(first)
            .into_iter()
            .for_each(|line| self.require(line, |flags| flags.iter().sum::<i64>() == 1));
        for (number, cells) in self.cells(12).chunks(2).enumerate() {
            let variables = vec![cells[0], first + cells[0], cells[1], first + cells[1]];
            let worth = |v: &[i64]| v[0] * (1 + v[1]) + v[2] * (1 + v[3]);
            let total = worth(&self.planted(&variables));
            match number {
                0 => {
                    self.push("sums", json!(format!("{} == {total}", self.names(cells).replace(' ', " + "))))
                }
                _ => self.push("cages", json!({"cells": self.names(cells), "sum": total, "distinct": false})),
            }
            self.require(variables, move |v| worth(v) == total);
        }
    }

    fn shading(&mut self) {
        let (size, mut shades) = (self.size, vec![0; self.size * self.size]);
        for _ in 0..3 * size * size {
            let cell = self.rng.random_range(0..size * size);
            let fits = shades.iter().sum::<i64>() < 2 * size as i64
                && is_connected(size, |other| other == cell || shades[other] == 1);
            shades[cell] |= i64::from(fits);
        }
        let first = self.layer(
            "shade",
            vec![0, 1],
            shades,
            json!({"values": ["white", "black"], "connected": ["black"]}),
        );
        self.require((first..2 * first).collect(), move |shades| {
            is_connected(size, |cell| shades[cell] == 1)
        });
        self.document["kinds"]["rising"] = json!({"neighbours": "a < b"});
        self.document["kinds"]["shaded"] =
            json!({"parameters": ["of"], "sums": [{"weight": "shade == black", "total": "of"}]});
        for cells in self.cells(16).chunks(2) {
            let variables = vec![cells[0], first + cells[0], cells[1], first + cells[1]];
            let (planted, names) = (self.planted(&variables), self.names(cells));
            if planted[0] < planted[2] {
                self.push("clues", json!({"kind": "rising", "cells": names, "when": "shade == white"}));
                self.require(variables, |v| v[1] == 1 || v[0] < v[2]);
            } else if planted[1] == planted[3] {
                self.push("pairs", json!({"rule": "a.shade == b.shade || a < b", "cells": names}));
                self.require(variables, |v| v[1] == v[3] || v[0] < v[2]);
            } else {
                let total = planted[0] * planted[1] + planted[2] * planted[3];
                self.push("clues", json!({"kind": "shaded", "cells": names, "of": total}));
                self.require(variables, move |v| v[0] * v[1] + v[2] * v[3] == total);
            }
        }
    }

    /// A layer that is a Latin square too.
    fn second_grid(&mut self) {
        let (size, planted) = (self.size as i64, Naive::latin(self.size).random_grid(&mut self.rng));
        let keys = json!({"values": format!("1..{size}"), "distinct": ["row", "column"]});
        let first = self.layer("twin", (1..=size).collect(), planted, keys);
        self.lines(first).into_iter().for_each(|line| self.differ(line));
        for cell in self.cells(5) {
            let (variables, total) =
                (vec![cell, first + cell], self.planted(&[cell, first + cell]).iter().sum::<i64>());
            self.push("sums", json!(format!("{} == {total}", self.names(&variables).replace(' ', " + "))));
            self.require(variables, move |v| v[0] + v[1] == total);
        }
    }

    /// Every solution with these variables given, unless they are too many or take too long to find.
    fn solutions(&self, given: &[usize]) -> Option<Vec<Vec<i64>>> {
        let open = (0..self.variables.len()).filter(|variable| !given.contains(variable));
        let order = given.iter().copied().chain(open).collect_vec();
        let place = |variable: &usize| order.iter().position(|other| other == variable);
        let due = self
            .conditions
            .iter()
            .into_group_map_by(|(variables, _)| variables.iter().filter_map(place).max());
        let (mut values, mut found) = (vec![0; order.len()], Vec::new());
        let options = |depth: usize| {
            let (_, domain, planted) = &self.variables[order[depth]];
            domain
                .iter()
                .filter(move |&value| depth >= given.len() || value == planted)
                .map(move |&value| (depth, value))
        };
        let mut pending = options(0).collect_vec();
        for _ in 0..BUDGET {
            let Some((depth, value)) = pending.pop() else {
                return (found.len() <= MOST_SOLUTIONS).then_some(found);
            };
            values[order[depth]] = value;
            let mut complete = due.get(&Some(depth)).into_iter().flatten();
            if complete.all(|(variables, holds)| {
                holds(&variables.iter().map(|&variable| values[variable]).collect_vec())
            }) {
                if depth + 1 == order.len() {
                    found.push(values.clone())
                } else {
                    pending.extend(options(depth + 1))
                }
            }
        }
        None
    }

    /// Takes givens away while the solutions stay few, and in half the puzzles one.
    fn finish(mut self) -> Invention {
        let (mut given, most) =
            ((0..self.variables.len()).collect_vec(), if self.rng.random() { 1 } else { MOST_SOLUTIONS });
        given.shuffle(&mut self.rng);
        for variable in given.clone() {
            let fewer = given.iter().copied().filter(|&other| other != variable).collect_vec();
            if self.solutions(&fewer).is_some_and(|found| found.len() <= most) {
                given = fewer;
            }
        }
        self.document["givens"] = given
            .iter()
            .map(|&variable| format!("{}={}", self.variables[variable].0, self.variables[variable].2))
            .join(" ")
            .into();
        let loaded = Loader::new()
            .load_json(&self.document)
            .unwrap_or_else(|error| panic!("{error} in {}", self.document));
        let (setup, board) = (loaded.setup.clone(), loaded.setup.layout.board());
        // The other tests know a digit by its place in the board's table, from 1.
        let digits = |values: Vec<i64>| {
            board
                .variables()
                .zip(values)
                .map(|(variable, value)| i64::from(board.digit_in(variable, value).unwrap().0) + 1)
                .collect()
        };
        let solutions = self.solutions(&given).unwrap().into_iter().map(digits).collect();
        Invention { document: self.document, setup, solutions }
    }
}

fn is_connected(size: usize, is_member: impl Fn(usize) -> bool) -> bool {
    let mut rest = (0..size * size).filter(|&cell| is_member(cell)).collect_vec();
    let mut frontier = Vec::from_iter(rest.pop());
    while let Some(cell) = frontier.pop() {
        frontier.extend(rest.extract_if(.., |other| {
            (*other / size).abs_diff(cell / size) + (*other % size).abs_diff(cell % size) == 1
        }));
    }
    rest.is_empty()
}
