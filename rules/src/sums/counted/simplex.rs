//! A dual simplex method that takes its rows one at a time.
//!
//! A bound needs some hundred programs over the same few cells, each of which gains rows as it goes. A
//! sparse solver factorises afresh for each row, which took most of a solve's time.

const TOLERANCE: f64 = 1e-7;

/// Weighted variables that come to at least `least`.
#[derive(Clone, PartialEq)]
pub(super) struct Row {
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
pub(super) struct Vertex {
    pub point: Vec<f64>,
    /// Per row that is met, the direction that leaves it and keeps to the others, and its cost.
    edges: Vec<(Vec<f64>, f64)>,
}

impl Vertex {
    /// The cheapest corner of a box. No cost may be zero.
    pub fn of_box(ranges: &[[f64; 2]], costs: &[f64]) -> Self {
        let point = ranges.iter().zip(costs).map(|(range, &cost)| range[usize::from(cost < 0.0)]).collect();
        let edge = |(variable, cost): (usize, &f64)| {
            let mut direction = vec![0.0; costs.len()];
            direction[variable] = cost.signum();
            (direction, cost.abs())
        };
        Self { point, edges: costs.iter().enumerate().map(edge).collect() }
    }

    /// Moves along the cheapest edge until `row` is met. `None` if no edge leads there.
    pub fn meet(&mut self, row: &Row) -> Option<()> {
        let gains: Vec<f64> = self.edges.iter().map(|(direction, _)| row.at(direction)).collect();
        let price = |&edge: &usize| self.edges[edge].1 / gains[edge];
        let useful = (0..gains.len()).filter(|&edge| gains[edge] > TOLERANCE);
        let taken = useful.min_by(|a, b| price(a).total_cmp(&price(b)))?;
        let (cost, distance) = (price(&taken), row.shortfall(&self.point));
        let direction: Vec<f64> = self.edges[taken].0.iter().map(|part| part / gains[taken]).collect();
        self.point.iter_mut().zip(&direction).for_each(|(value, part)| *value += distance * part);
        for ((other, other_cost), gain) in self.edges.iter_mut().zip(gains).filter(|one| one.1.abs() > 1e-12)
        {
            other.iter_mut().zip(&direction).for_each(|(own, part)| *own -= gain * part);
            *other_cost -= gain * cost;
        }
        self.edges[taken] = (direction, cost);
        Some(())
    }
}
