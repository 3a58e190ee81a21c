//! The linear programs that find a bound. The first pushes one cell's value as far as the equations and
//! the bounds of groups let it go. If that stops short of the cell's last candidate, the second finds a
//! light combination that shows why (a Farkas certificate). Floating point only suggests: what a bound
//! removes is worked out in integers.

use coverset_engine::model::{Condition, Constraint, Relation};
use coverset_engine::propagate::Spread;
use coverset_engine::{Bound, ConstraintId, Digit, Group, HouseId};
use microlp::{ComparisonOp, OptimizationDirection, Problem, Variable};

use super::cuts::Cut;
use crate::simplex::{Row, Vertex};
use crate::technique::*;

const TOLERANCE: f64 = 1e-6;
/// A program that takes more rounds than this is given up.
const MOST_ROUNDS: usize = 500;
/// Each round meets this many of the rows that are broken worst.
const ROWS_PER_ROUND: usize = 4;
/// What the other cells cost beside the one that is pushed.
const NUDGE: f64 = 1e-4;
/// A cut is dropped once the values exceed it by more than this.
const MOST_SLACK: f64 = 2.0;
/// No house, sum or group is taken more often than this.
const LARGEST_MULTIPLE: f64 = 24.0;
/// A larger weight or total would strain the arithmetic.
const LARGEST_NUMBER: i64 = 1 << 20;

#[derive(Clone, Copy)]
enum Source {
    House(HouseId),
    Sum(ConstraintId),
}

/// Weighted open cells, and what they come to.
#[derive(Clone)]
struct Equation {
    source: Source,
    terms: Vec<(Cell, i64)>,
    total: i64,
}

fn row(terms: impl Iterator<Item = (Cell, i64)>, sign: i64, least: i64) -> Row {
    Row {
        terms: terms.map(|(cell, weight)| (cell.index(), (sign * weight) as f64)).collect(),
        least: least as f64,
    }
}

impl Cut {
    fn row(&self) -> Row {
        row(self.terms.iter().copied(), 1, self.least)
    }
}

pub(super) struct Program<'a> {
    position: &'a Position,
    /// What the digits count for, unless that is their values.
    scores: Vec<i64>,
    spread: Spread,
    /// Per clue, the cuts that its fillings give.
    of_clues: &'a [Vec<Cut>],
    equations: Vec<Equation>,
    /// The open cells of each house.
    houses: Vec<Vec<Cell>>,
    cuts: Vec<Cut>,
    /// The ranges, both directions of each equation, and then the cuts.
    rows: Vec<Row>,
    /// Per cell, its lowest and its highest value.
    ranges: Vec<[i64; 2]>,
    /// Per cell, whether some solution of the program has had it at either end.
    reached: Vec<[bool; 2]>,
}

impl<'a> Program<'a> {
    /// `None` if a cell has no candidate. With `scores`, sums are no equations.
    pub fn new(position: &'a Position, scores: Vec<i64>) -> Option<Self> {
        let (layout, board) = (position.layout(), position.board());
        let score = |digit: Digit| scores.get(digit.index()).copied().unwrap_or_else(|| board.value(digit));
        let equation = |source, terms: &mut dyn Iterator<Item = (Cell, i64)>, mut total: i64| {
            let mut open = Vec::new();
            for (cell, weight) in terms {
                match position.digit(cell) {
                    Some(digit) => total -= weight * score(digit),
                    None => open.push((cell, weight)),
                }
            }
            let is_small =
                open.iter().map(|term| term.1).chain([total]).all(|one| one.abs() < LARGEST_NUMBER);
            (is_small && !open.is_empty()).then_some(Equation { source, terms: open, total })
        };
        // The other derived sums follow from houses and cages, and would add nothing.
        let is_new = |(id, one): &(ConstraintId, &Constraint)| {
            scores.is_empty() && (id.index() < layout.constraints().len() || one.cells.len() == 2)
        };
        let sums = position.constraints().filter(is_new).filter_map(|(id, one)| match &one.condition {
            Condition::Sum(sum) if sum.relation == Relation::Equal => equation(
                Source::Sum(id),
                &mut one.cells.iter().copied().zip(sum.weights.iter().copied()),
                sum.total,
            ),
            _ => None,
        });
        let mut equations = sums.collect_vec();
        equations.extend(layout.full_houses().filter_map(|(id, house)| {
            equation(
                Source::House(id),
                &mut house.cells.iter().map(|&cell| (cell, 1)),
                board.digits().iter().map(score).sum(),
            )
        }));
        let open =
            |cells: &[Cell]| cells.iter().copied().filter(|&cell| position.is_open(cell)).collect_vec();
        let houses =
            layout.houses().map(|(_, house)| open(&house.cells)).filter(|cells| cells.len() > 1).collect();
        let spread = Spread::scored(board, &scores);
        let ranges: Vec<[i64; 2]> = board
            .variables()
            .map(|cell| match board.shares_grid_table(cell) {
                true => spread.bounds(&[position.candidates(cell)], 1),
                // It is in no sum.
                false => Some([0, 0]),
            })
            .collect::<Option<_>>()?;
        let reached = vec![[false; 2]; board.variable_count()];
        let of_range = |cell: Cell| {
            let [low, high] = ranges[cell.index()];
            [(1, low), (-1, -high)].map(|(sign, least)| row([(cell, 1)].into_iter(), sign, least))
        };
        let of_equation =
            |one: &Equation| [1, -1].map(|sign| row(one.terms.iter().copied(), sign, sign * one.total));
        let rows =
            position.open_cells().flat_map(of_range).chain(equations.iter().flat_map(of_equation)).collect();
        Some(Self {
            position,
            scores,
            spread,
            of_clues: &[],
            equations,
            houses,
            cuts: Vec::new(),
            rows,
            ranges,
            reached,
        })
    }

    /// The same with the cuts of some clues.
    pub fn with_clues(self, of_clues: &'a [Vec<Cut>]) -> Self {
        Self { of_clues, ..self }
    }

    /// Whether digits count for something other than their values.
    pub fn has_scores(&self) -> bool {
        !self.scores.is_empty()
    }

    /// Whether some sum has an open cell.
    pub fn has_sums(&self) -> bool {
        self.equations.iter().any(|equation| matches!(equation.source, Source::Sum(_)))
    }

    /// The open cells, those in most sums first.
    pub fn cells(&self) -> Vec<Cell> {
        let sums = self.equations.iter().filter(|equation| matches!(equation.source, Source::Sum(_)));
        let count =
            |cell: Cell| sums.clone().filter(|sum| sum.terms.iter().any(|term| term.0 == cell)).count();
        let is_counted = |&cell: &Cell| self.scores.is_empty() || self.position.board().is_drawn(cell);
        self.position
            .open_cells()
            .filter(is_counted)
            .sorted_by_key(|&cell| std::cmp::Reverse(count(cell)))
            .collect()
    }

    /// A bound that rules out the cell's lowest candidate, or else its highest, if there is one. A solution which shows
    /// that there is none is added to `solutions`.
    pub fn bound_against(
        &mut self,
        cell: Cell,
        is_least: bool,
        solutions: &mut Vec<Vec<f64>>,
    ) -> Option<Bound> {
        let end = usize::from(!is_least);
        if self.reached[cell.index()][end] {
            return None;
        }
        let values = self.push(cell, end)?;
        solutions.extend(Some(values).filter(|values| self.note_ends(values)));
        if self.reached[cell.index()][end] { None } else { self.certificate(cell, end) }
    }

    /// Keeps those of earlier positions' `solutions` that still hold. They show that most ends can be reached.
    pub fn recall(&mut self, solutions: &mut Vec<Vec<f64>>) {
        solutions.retain(|values| self.admits(values) && self.note_ends(values));
    }

    fn admits(&self, values: &[f64]) -> bool {
        self.rows.iter().all(|row| row.shortfall(values) <= 1e2 * TOLERANCE)
            && self.broken_cuts(values).is_empty()
    }

    /// Notes the ends that a solution reaches, and says whether any is new.
    fn note_ends(&mut self, values: &[f64]) -> bool {
        let mut is_any_new = false;
        for (cell, end) in self.position.open_cells().map(Cell::index).cartesian_product(0..2) {
            if (values[cell] - self.ranges[cell][end] as f64).abs() < 1e3 * TOLERANCE {
                is_any_new |= !std::mem::replace(&mut self.reached[cell][end], true);
            }
        }
        is_any_new
    }

    /// The cells' values with `cell` as near to one end of its range as it goes.
    fn push(&mut self, cell: Cell, end: usize) -> Option<Vec<f64>> {
        // The others lean to an end that they have not reached, each by its own amount so that no two tie.
        let cost = |(other, reached): (usize, &[bool; 2])| {
            let lean = if reached[0] == reached[1] {
                (other * 7 + cell.index()) % 3 % 2
            } else {
                usize::from(reached[0])
            };
            let amount = NUDGE * (1.0 + ((other + cell.index()) as f64 * 0.618_034).fract());
            if other == cell.index() { [1.0, -1.0][end] } else { [amount, -amount][lean] }
        };
        let ranges = self.ranges.iter().map(|range| range.map(|end| end as f64)).collect_vec();
        let mut vertex = Vertex::of_box(&ranges, &self.reached.iter().enumerate().map(cost).collect_vec());
        for _ in 0..MOST_ROUNDS {
            let shortfalls = self.rows.iter().map(|row| (row.shortfall(&vertex.point), row));
            let broken = shortfalls.filter(|one| one.0 > 1e2 * TOLERANCE);
            let urgencies =
                broken.map(|(shortfall, row)| (shortfall * shortfall / row.terms.len() as f64, row));
            let urgent = urgencies.k_largest_by(ROWS_PER_ROUND, |a, b| a.0.total_cmp(&b.0)).collect_vec();
            for (_, row) in &urgent {
                if row.shortfall(&vertex.point) > 1e2 * TOLERANCE {
                    vertex.meet(row)?;
                }
            }
            if urgent.is_empty() && !self.renew_cuts(&vertex.point) {
                return Some(vertex.point);
            }
        }
        None
    }

    /// Drops the cuts that `values` meet with room to spare, and adds some that they break, if any.
    fn renew_cuts(&mut self, values: &[f64]) -> bool {
        let rows = self.rows.split_off(self.rows.len() - self.cuts.len());
        for (cut, row) in std::mem::take(&mut self.cuts).into_iter().zip(rows) {
            if row.shortfall(values) >= -MOST_SLACK {
                self.cuts.push(cut);
                self.rows.push(row);
            }
        }
        let broken = self.broken_cuts(values);
        let is_any = !broken.is_empty();
        self.rows.extend(broken.iter().map(Cut::row));
        self.cuts.extend(broken);
        is_any
    }

    /// Per house and direction, the run of its most extreme cells that `values` take furthest past
    /// what different digits can do. And per clue, the cut that they break most.
    fn broken_cuts(&self, values: &[f64]) -> Vec<Cut> {
        let (mut broken, mut cells, mut sets) = (Vec::new(), Vec::new(), Vec::new());
        for (house, sign) in self.houses.iter().cartesian_product([1, -1]) {
            let signed = |cell: &Cell| sign as f64 * values[cell.index()];
            cells.clone_from(house);
            cells.sort_by(|a, b| signed(a).total_cmp(&signed(b)));
            sets.clear();
            sets.extend(cells.iter().map(|&cell| self.position.candidates(cell)));
            let shortfalls = (2..=cells.len()).filter_map(|count| {
                let least = self.spread.least(&sets[..count], sign)?;
                Some((least as f64 - cells[..count].iter().map(signed).sum::<f64>(), count, least))
            });
            let worst =
                shortfalls.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|worst| worst.0 > 1e3 * TOLERANCE);
            if let Some((_, count, least)) = worst {
                let terms = cells[..count].iter().sorted_unstable().map(|&cell| (cell, sign)).collect();
                let cut = Cut { terms, least, constraints: Vec::new() };
                if !broken.contains(&cut) {
                    broken.push(cut);
                }
            }
        }
        for cuts in self.of_clues {
            let shortfalls =
                cuts.iter().map(|cut| (cut.shortfall(values), cut)).filter(|one| one.0 > 1e3 * TOLERANCE);
            broken.extend(shortfalls.max_by(|a, b| a.0.total_cmp(&b.0)).map(|worst| worst.1.clone()));
        }
        broken
    }

    /// The lightest multiples with which the equations equal a sum of cuts and of single cells whose
    /// bounds exceed their total, once `cell` is at one end of its range.
    fn certificate(&self, cell: Cell, end: usize) -> Option<Bound> {
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let mut rows: Vec<Vec<(Variable, f64)>> = vec![Vec::new(); self.ranges.len()];
        let mut excess = Vec::new();
        let mut column = |cost: f64, terms: &mut dyn Iterator<Item = (Cell, i64)>, bound: i64| {
            let multiple = problem.add_var(cost, (0.0, f64::INFINITY));
            terms.for_each(|(cell, weight)| rows[cell.index()].push((multiple, weight as f64)));
            excess.push((multiple, bound as f64));
            multiple
        };
        let equations = (self.equations.iter())
            .map(|Equation { terms, total, .. }| {
                [-1, 1].map(|sign| {
                    column(2.0, &mut terms.iter().map(|&(cell, weight)| (cell, sign * weight)), sign * total)
                })
            })
            .collect_vec();
        let cuts = (self.cuts.iter())
            .map(|cut| {
                column(
                    if cut.constraints.is_empty() { 1.0 } else { 2.0 },
                    &mut cut.terms.iter().copied(),
                    cut.least,
                )
            })
            .collect_vec();
        for other in self.position.open_cells() {
            let range = self.ranges[other.index()];
            let [low, high] = if other == cell { [range[end]; 2] } else { range };
            column(0.5, &mut [(other, 1)].into_iter(), low);
            column(0.5, &mut [(other, -1)].into_iter(), -high);
        }
        for row in rows.into_iter().filter(|row| !row.is_empty()) {
            problem.add_constraint(row, ComparisonOp::Eq, 0.0);
        }
        problem.add_constraint(excess, ComparisonOp::Ge, 1.0);
        let solution = problem.solve().ok()?;
        let multiples = equations.iter().map(|&[added, taken]| solution[added] - solution[taken]);
        let multiples = integral(&multiples.chain(cuts.iter().map(|&cut| solution[cut])).collect_vec())?;
        let (of_equations, of_cuts) = multiples.split_at(equations.len());
        let mut bound = Bound { scores: self.scores.clone(), ..Bound::default() };
        for (equation, &times) in self.equations.iter().zip(of_equations).filter(|one| *one.1 != 0) {
            match equation.source {
                Source::House(id) => bound.houses.push((id, times)),
                Source::Sum(id) => bound.sums.push((id, times)),
            }
        }
        for (cut, times) in self.cuts.iter().zip(of_cuts).filter(|one| *one.1 != 0) {
            let (cells, multiples): (Vec<Cell>, Vec<i64>) =
                cut.terms.iter().map(|&(cell, sign)| (cell, sign * times)).unzip();
            match cut.constraints.clone() {
                constraints if constraints.is_empty() => bound.groups.push((cells, multiples[0])),
                constraints => bound.clues.push((Group { cells, constraints }, multiples)),
            }
        }
        (!bound.houses.is_empty() || !bound.sums.is_empty()).then_some(bound)
    }
}

/// The smallest integers in the same proportion, if they are small.
fn integral(numbers: &[f64]) -> Option<Vec<i64>> {
    let unit = numbers.iter().map(|one| one.abs()).filter(|&one| one > TOLERANCE).min_by(f64::total_cmp)?;
    (1..=6).find_map(|times| {
        let whole = |number: &f64| {
            let scaled = number * f64::from(times) / unit;
            let is_fit =
                (scaled - scaled.round()).abs() < 1e3 * TOLERANCE && scaled.abs() <= LARGEST_MULTIPLE;
            is_fit.then(|| scaled.round() as i64)
        };
        numbers.iter().map(whole).collect()
    })
}
