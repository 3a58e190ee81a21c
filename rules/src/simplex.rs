//! A dual simplex method that takes its rows one at a time.
//!
//! It serves programs that are small and many. A sparse solver would spend most of its time on setting
//! them up, and on factorising afresh for each row.

use fearless_simd::{Level, dispatch};

const TOLERANCE: f64 = 1e-7;

/// Weighted variables that come to at least `least`.
#[derive(Clone, PartialEq)]
pub(crate) struct Row {
    pub terms: Vec<(usize, f64)>,
    pub least: f64,
}

impl Row {
    fn at(&self, point: &[f64]) -> f64 {
        self.terms.iter().map(|&(variable, weight)| weight * point[variable]).sum()
    }

    /// By how much `point` falls short of it.
    pub fn shortfall(&self, point: &[f64]) -> f64 {
        self.least - self.at(point)
    }
}

/// The cheapest point that meets as many rows as there are variables, each exactly.
pub(crate) struct Vertex {
    pub point: Vec<f64>,
    /// Each row that is met has an edge, which leaves it and keeps to the others. Per variable, these are
    /// its parts in all the edges' directions.
    parts: Vec<f64>,
    /// Per edge.
    costs: Vec<f64>,
    gains: Vec<f64>,
}

impl Vertex {
    /// The cheapest corner of a box. No cost may be zero.
    pub fn of_box(ranges: &[[f64; 2]], costs: &[f64]) -> Self {
        let point = ranges.iter().zip(costs).map(|(range, &cost)| range[usize::from(cost < 0.0)]).collect();
        let mut parts = vec![0.0; costs.len() * costs.len()];
        parts.iter_mut().step_by(costs.len() + 1).zip(costs).for_each(|(part, cost)| *part = cost.signum());
        Self {
            point,
            parts,
            costs: costs.iter().map(|cost| cost.abs()).collect(),
            gains: vec![0.0; costs.len()],
        }
    }

    /// Moves along the cheapest edge until `row` is met. `None` if no edge leads there.
    pub fn meet(&mut self, row: &Row) -> Option<()> {
        // Wider vectors do the same arithmetic in the same order, so every processor finds the same vertex.
        dispatch!(Level::new(), _ => self.pivot(row))
    }

    #[inline(always)]
    fn pivot(&mut self, row: &Row) -> Option<()> {
        let (count, distance) = (self.costs.len(), row.shortfall(&self.point));
        let Self { point, parts, costs, gains } = self;
        gains.fill(0.0);
        for &(variable, weight) in &row.terms {
            add_multiple(gains, weight, &parts[variable * count..][..count]);
        }
        let mut cheapest: Option<(f64, usize)> = None;
        for (edge, (gain, cost)) in gains.iter_mut().zip(&*costs).enumerate() {
            if *gain > TOLERANCE && cheapest.is_none_or(|(price, _)| cost / *gain < price) {
                cheapest = Some((cost / *gain, edge));
            }
            *gain = if gain.abs() > 1e-12 { *gain } else { 0.0 };
        }
        let (price, taken) = cheapest?;
        for (value, parts) in point.iter_mut().zip(parts.chunks_exact_mut(count)) {
            if parts[taken] != 0.0 {
                let part = parts[taken] / gains[taken];
                *value += distance * part;
                add_multiple(parts, -part, gains);
                parts[taken] = part;
            }
        }
        add_multiple(costs, -price, gains);
        costs[taken] = price;
        Some(())
    }
}

#[inline(always)]
fn add_multiple(sums: &mut [f64], factor: f64, terms: &[f64]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}
