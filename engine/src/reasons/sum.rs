//! One sum by its bounds: how small one side can be, and how large the other.

use itertools::Itertools;

use super::scope::Scope;
use super::sentences::joined;
use super::words;
use crate::model::{Relation, Sum};
use crate::propagate::Spread;
use crate::{Candidate, Cell, ConstraintId, DigitSet, Text, text};

/// More parts than this make too long a sentence.
const MOST_PARTS: usize = 5;

/// A sum's cells in groups that all differ.
struct Sides<'a> {
    scope: &'a Scope<'a>,
    spread: Spread,
    groups: Vec<(Vec<Cell>, i64)>,
    sum: Sum,
}

impl<'a> Sides<'a> {
    /// The cell `apart` gets a group of its own, and so do the decided cells of each weight.
    fn new(scope: &'a Scope, id: ConstraintId, apart: Option<Cell>) -> Option<Self> {
        let (cells, sum) = scope.position.constraint(id).as_sum(scope.board(), scope.marks.all())?;
        let terms = cells.iter().copied().zip(sum.weights.iter().copied());
        let (own, others): (Vec<_>, Vec<_>) = terms.partition(|term| Some(term.0) == apart);
        let (decided, open): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|term| scope.marks.digits(term.0).len() == 1);
        let mut groups = Spread::groups(scope.position.layout().into(), open.into_iter());
        groups.extend(decided.into_iter().chain(own).map(|(cell, weight)| (vec![cell], weight)));
        let sides = Self { scope, spread: Spread::new(scope.board()), groups, sum: sum.into_owned() };
        Some(sides).filter(|sides| sides.sum.relation != Relation::Unequal)
    }

    /// The directions in which it is bounded: 1 against too much, and -1 against too little.
    fn signs(&self) -> Vec<i64> {
        if self.sum.relation == Relation::Equal { vec![1, -1] } else { vec![1] }
    }

    fn least(&self, cells: &[Cell], weight: i64, digits: &[DigitSet]) -> Option<i64> {
        self.spread.least(&cells.iter().map(|cell| digits[cell.index()]).collect_vec(), weight)
    }

    fn spare(&self, sign: i64, digits: &[DigitSet]) -> Option<i64> {
        let each = self.groups.iter().map(|(cells, weight)| self.least(cells, sign * weight, digits));
        Some(sign * self.sum.total - each.sum::<Option<i64>>()?)
    }

    fn rules_out(&self, sign: i64, candidate: Candidate) -> bool {
        let mut digits = self.scope.marks.all().to_vec();
        let own =
            self.groups.iter().filter(|group| group.0.contains(&candidate.cell)).flat_map(|group| &group.0);
        own.for_each(|cell| digits[cell.index()] -= DigitSet::of(candidate.digit));
        digits[candidate.cell.index()] = DigitSet::of(candidate.digit);
        self.spare(sign, &digits).is_some_and(|spare| spare < 0)
    }

    /// The bounds of the side that must be small, or else large, but for the cell `apart`.
    fn side(&self, sign: i64, is_small: bool, apart: Option<Cell>) -> Option<Vec<Text>> {
        let (board, digits) = (self.scope.board(), self.scope.marks.all());
        let own = self
            .groups
            .iter()
            .filter(|(cells, weight)| (sign * weight > 0) == is_small && Some(cells[0]) != apart);
        let direction = if is_small { 1 } else { -1 };
        let (mut several, mut lone) = (Vec::new(), Vec::<(Vec<Cell>, String)>::new());
        for (cells, _) in own {
            let bound = direction * self.least(cells, direction, digits)?;
            let limit = match self.least(cells, -direction, digits)? == -direction * bound {
                true => bound.to_string(),
                false => format!("at {} {bound}", if is_small { "least" } else { "most" }),
            };
            if cells.len() > 1 {
                several.push(text!(
                    "{} add up to {}",
                    words::cells(board, cells.iter().copied(), "and"),
                    limit
                ));
            } else if let Some(alike) = lone.iter_mut().find(|alike| alike.1 == limit) {
                alike.0.push(cells[0]);
            } else {
                lone.push((cells.clone(), limit));
            }
        }
        let each = |(cells, limit): &(Vec<Cell>, String)| {
            words::statement(board, cells, &format!("{}{limit}", words::agreeing(cells.len(), "", "each ")))
        };
        Some(several.into_iter().chain(lone.iter().map(each)).collect())
    }
}

/// If the bounds of a sum remove all of `removed`: those bounds, and the question that they answer.
pub(super) fn bounds(scope: &Scope, id: ConstraintId, removed: &[Candidate]) -> Option<(Text, Text)> {
    let only = removed.iter().map(|one| one.cell).all_equal_value().ok();
    [only, None].into_iter().dedup().find_map(|apart| {
        let sides = Sides::new(scope, id, apart).filter(|sides| sides.sum.weights.len() > 1)?;
        let is_enough = |signs: &Vec<i64>| {
            removed.iter().all(|&one| signs.iter().any(|&sign| sides.rules_out(sign, one)))
        };
        let signs =
            sides.signs().into_iter().map(|sign| vec![sign]).chain([sides.signs()]).find(is_enough)?;
        let mut said: Vec<Vec<Text>> = Vec::new();
        for &sign in &signs {
            said.push([sides.side(sign, true, apart)?, sides.side(sign, false, apart)?].concat());
        }
        said.dedup();
        if said.iter().map(Vec::len).sum::<usize>() > MOST_PARTS || said[0].is_empty() {
            return None;
        }
        let is_one_sided = sides.sum.weights.iter().map(|weight| weight.signum()).all_equal();
        let spare = sides
            .spare(signs[0], scope.marks.all())
            .filter(|_| apart.is_none() && is_one_sided && signs.len() == 1);
        let spare = spare.map(|spare| {
            if spare == 0 {
                text!(", with nothing to spare")
            } else {
                text!(", with only {} to spare", spare)
            }
        });
        let cause = said
            .iter()
            .map(|parts| joined(parts, scope.position))
            .reduce(|first, second| text!("{}, while {}", first, second))?;
        let extreme = if signs.len() > 1 || !is_one_sided {
            "small or large"
        } else if signs[0] * sides.sum.weights[0] > 0 {
            "small"
        } else {
            "large"
        };
        Some((cause + spare, text!("how {} can the digits of {} be", extreme, scope.title(id))))
    })
}

/// If the bounds of a sum miss its total: `r1c2 and r1c3 add up to at least 12, too much for the 10 cage at r1c1`.
pub(super) fn excess(scope: &Scope, id: ConstraintId) -> Option<Text> {
    let (sides, title) = (Sides::new(scope, id, None)?, scope.title(id));
    let sign = sides
        .signs()
        .into_iter()
        .find(|&sign| sides.spare(sign, scope.marks.all()).is_some_and(|spare| spare < 0))?;
    let [small, large] = [sides.side(sign, true, None)?, sides.side(sign, false, None)?];
    let said = |parts: &[Text]| joined(parts, scope.position);
    Some(match (small.len(), large.len()) {
        (1..=3, 0) => text!("{}, too much for {}", said(&small), title),
        (0, 1..=3) => text!("{}, too little for {}", said(&large), title),
        (_, 0) => text!("the least that its cells can make is too much for {}", title),
        (0, _) => text!("the most that its cells can make is too little for {}", title),
        (low, high) if low + high <= 4 => text!("on {}, {}, but {}", title, said(&small), said(&large)),
        _ => text!("one side of {} is larger than the other can be", title),
    })
}
