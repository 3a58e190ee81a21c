//! The clauses of regions to find. Each two parts that are near enough have a Boolean that says whether they are
//! *mates*, in one region. So regions have no labels that could be swapped.

use batsat::Lit;
use itertools::Itertools;

use super::formula::{Formula, Literals};
use crate::model::Regions;
use crate::propagate::constraints::regions::{Area, Survey, cells_of};
use crate::{Board, Cell, Digit, DigitSet};

struct Mates<'a> {
    board: &'a Board,
    /// The cells that are known to lie in one region at the start, and per cell its place among those parts.
    parts: Vec<Area>,
    places: Vec<usize>,
    /// Row by row, a literal for every two parts.
    literals: Vec<Lit>,
    never: Lit,
}

impl Mates<'_> {
    fn of_parts(&self, a: usize, b: usize) -> Lit {
        self.literals[a * self.parts.len() + b]
    }

    fn of(&self, a: Cell, b: Cell) -> Lit {
        self.of_parts(self.places[a.index()], self.places[b.index()])
    }

    /// The other cells that may be mates of `cell`.
    fn near(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.board.cells().filter(move |&other| other != cell && self.of(cell, other) != self.never)
    }
}

pub(super) fn encode(formula: &mut Formula, literals: &Literals, variables: &[Cell], regions: &Regions) {
    let (board, never, candidates) = (literals.board, !literals.truth, literals.digits_of(variables));
    let survey = Survey::new(regions, &candidates);
    if survey.obstacle().is_some() {
        return formula.add([never]);
    }
    let parts = survey.areas().collect_vec();
    let places = board
        .cells()
        .flat_map(|cell| parts.iter().position(|part| part >> cell.index() & 1 != 0))
        .collect_vec();
    let declared = regions.pairs.iter().zip(&variables[regions.cell_count..]);
    let declared = declared.map(|(&[a, b], edge)| {
        ((places[a].min(places[b]), places[a].max(places[b])), literals.of(edge.with(regions.joined)))
    });
    let (declared, count) = (declared.into_group_map(), parts.len());
    let mut mates = Mates { board, literals: vec![literals.truth; count * count], parts, places, never };
    for (a, b) in (0..count).tuple_combinations() {
        let edges = declared.get(&(a, b)).map_or(&[][..], Vec::as_slice);
        let literal = match survey.may_join([mates.parts[a], mates.parts[b]]) {
            true => edges.first().copied().unwrap_or_else(|| formula.fresh()),
            false => never,
        };
        for &edge in edges {
            formula.imply(edge, [literal]);
            formula.imply(literal, [edge]);
        }
        (mates.literals[a * count + b], mates.literals[b * count + a]) = (literal, literal);
    }
    transitivity(formula, &mates);
    board.digits().iter().for_each(|digit| once_each(formula, literals, &mates, digit));
    for first in mates.parts.iter().filter_map(|&part| cells_of(part).next()) {
        connection(formula, &mates, first, regions.size);
    }
}

/// Of any part and two adjacent parts, if two pairs are mates, so is the third.
fn transitivity(formula: &mut Formula, mates: &Mates) {
    let adjacent = mates.board.adjacent_pairs().map(|pair| pair.map(|cell| mates.places[cell.index()]));
    for (a, b) in adjacent.filter(|[a, b]| a != b).map(|[a, b]| (a.min(b), a.max(b))).unique() {
        for third in (0..mates.parts.len()).filter(|third| ![a, b].contains(third)) {
            let (x, y, z) = (mates.of_parts(third, a), mates.of_parts(third, b), mates.of_parts(a, b));
            if x != mates.never || y != mates.never {
                [[x, !y, !z], [!x, y, !z], [!x, !y, z]].into_iter().for_each(|clause| formula.add(clause));
            }
        }
    }
}

/// A part has `digit` at most once. If it has it then no mate does, and otherwise some mate does.
fn once_each(formula: &mut Formula, literals: &Literals, mates: &Mates, digit: Digit) {
    let has_it = |&part: &Area| {
        let places = cells_of(part).flat_map(|cell| literals.among(cell, DigitSet::of(digit))).collect_vec();
        if places.len() < 2 {
            return places.first().copied().unwrap_or(mates.never);
        }
        let has_it = formula.fresh();
        formula.at_most_one(&places);
        places.iter().for_each(|&place| formula.imply(place, [has_it]));
        formula.imply(has_it, places);
        has_it
    };
    let holders = mates.parts.iter().map(has_it).collect_vec();
    for (part, &own) in holders.iter().enumerate() {
        let mut places = vec![own];
        for (other, &there) in holders.iter().enumerate().filter(|one| one.0 != part) {
            let is_mate = mates.of_parts(part, other);
            if is_mate != mates.never && there != mates.never {
                let is_place = formula.dependent();
                formula.imply(is_place, [is_mate]);
                formula.imply(is_place, [there]);
                formula.add([!is_mate, !there, is_place]);
                formula.add([!is_place, !own]);
                places.push(is_place);
            }
        }
        formula.add(places);
    }
}

/// Each mate is reached from `cell` through mates, in fewer steps than a region has cells.
fn connection(formula: &mut Formula, mates: &Mates, cell: Cell, size: usize) {
    let board = mates.board;
    // Per cell, whether it is reached in the steps so far. A walk gets there only in every other step.
    let mut reached =
        board.cells().map(|other| if other == cell { !mates.never } else { mates.never }).collect_vec();
    for steps in 1..size {
        for other in mates.near(cell) {
            let (distance, is_mate) = (board.distance(cell, other), mates.of(cell, other));
            if distance > steps || (steps - distance) % 2 != 0 {
                continue;
            }
            let is_reached = if distance == 1 || steps + 2 >= size { is_mate } else { formula.dependent() };
            let before = board.adjacent(other).map(|before| reached[before.index()]).collect_vec();
            formula.imply(is_reached, [is_mate]);
            formula.imply(is_reached, before.iter().copied());
            before.into_iter().for_each(|before| formula.add([!before, !is_mate, is_reached]));
            reached[other.index()] = is_reached;
        }
    }
}
