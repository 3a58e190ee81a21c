//! A puzzle as a coloured graph. An isomorphism of two graphs maps cells to cells and digits to digits, and
//! the rules and marks of one puzzle to those of the other.
//!
//! The first vertices are the variables, then the digits. Digits may trade places unless a rule reads their
//! values, and a pair's table is part of the graph, so that any relabelling which it allows is found.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::hash::Hasher;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use canonical_form::Canonize;
use itertools::Itertools;
use rustc_hash::FxHashSet;
use siphasher::sip128::{Hasher128, SipHasher13};

use super::readings::{Reading, colour, readings, term_roles};
use crate::model::{Condition, Constraint, PairTable, Relation, flatten};
use crate::{Board, Candidate, Cell, Digit, Interrupt, Interrupted, Layout, Setup};

/// What a vertex or an edge stands for.
#[derive(Clone, Copy)]
enum Kind {
    Variable,
    Digit,
    House,
    /// One side of a table.
    Side,
    /// A digit on that side.
    Entry,
    /// One cell's end of a pair.
    End,
    Belongs,
    Differs,
    Touches,
    Given,
    Placed,
    Eliminated,
}

#[derive(Clone)]
pub(super) struct Graph<'a> {
    colours: Vec<u64>,
    /// Per vertex, in order, its neighbours with the colours of the edges.
    edges: Vec<Vec<(usize, u64)>>,
    interrupt: Interrupt<'a>,
}

impl<'a> Graph<'a> {
    pub fn of_layout(layout: &Layout, interrupt: Interrupt<'a>) -> Self {
        let (board, mut graph) = (layout.board(), Self { colours: Vec::new(), edges: Vec::new(), interrupt });
        for variable in board.variables() {
            let domain = board.domain(variable);
            let own = domain.iter().filter(|_| !board.shares_grid_table(variable));
            let own_values = own.map(|digit| board.value_of(variable.with(digit)));
            let marks = [Kind::Variable as i64, board.is_drawn(variable).into(), domain.0.into()];
            let is_helper = board.is_helper(variable).then_some(-1);
            graph.add(colour(marks.into_iter().chain(own_values).chain(is_helper)));
        }
        for (layer, cell) in board.layers().iter().cartesian_product(board.cells()) {
            graph.join(layer.at(cell).index(), cell.index(), Kind::Belongs as u64);
        }
        for (edge, ends) in board.all_edges().iter().flat_map(|edges| edges.variables()) {
            let is_side = board.distance(ends[0], ends[1]) == 1;
            let kind = if is_side { Kind::Touches } else { Kind::Belongs } as u64;
            ends.iter().for_each(|end| graph.join(edge.index(), end.index(), kind));
        }
        let has_free_digits = board.is_all_drawn() && layout.constraints().iter().all(|one| one.is_pair());
        for digit in board.all_digits().iter() {
            let value = if board.grid_values().digits().contains(digit) { board.value(digit) } else { 0 };
            let identity = (!has_free_digits).then(|| [digit.0.into(), value]);
            graph.add(colour(identity.into_iter().flatten().chain([Kind::Digit as i64])));
        }
        for cells in layout.houses().map(|(_, house)| &house.cells).unique() {
            let house = graph.add(Kind::House as u64);
            cells.iter().for_each(|cell| graph.join(house, cell.index(), Kind::Belongs as u64));
        }
        let mut sides = BTreeMap::new();
        let mut pairs = FxHashSet::default();
        let is_in_a_house = |cells: &[_]| layout.houses_containing(cells).next().is_some();
        for constraint in layout.constraints() {
            let cells = &constraint.cells;
            match &constraint.condition {
                Condition::Pair(table) if table.only_forbids_repeats() && is_in_a_house(cells) => {}
                Condition::Pair(table) if table.only_forbids_repeats() => {
                    graph.join(cells[0].index(), cells[1].index(), Kind::Differs as u64);
                }
                // A pair that is stated twice, as for a row and a box, would be a symmetry to search through.
                Condition::Pair(table) if !pairs.insert((cells, Arc::as_ptr(table))) => {}
                Condition::Pair(table) => graph.add_pair(board, table, cells, &mut sides),
                Condition::Connected(connection) => {
                    for (place, cell) in cells.iter().enumerate() {
                        for &other in connection.neighbours(place) {
                            graph.join(cell.index(), cells[other].index(), Kind::Touches as u64);
                        }
                    }
                }
                _ => {}
            }
            graph.add_readings(board, constraint, None);
        }
        graph.tidied()
    }

    /// Adds a vertex for each way to read a constraint, and joins it to the `option` that it is a part of.
    fn add_readings(&mut self, board: &Board, constraint: &Constraint, option: Option<usize>) {
        let add = |graph: &mut Self, colour: u64, owner: Option<usize>| {
            let vertex = graph.add(colour);
            owner.into_iter().for_each(|owner| graph.join(owner, vertex, Kind::Belongs as u64));
            vertex
        };
        let Constraint { cells, condition, .. } = constraint;
        if let Some(any) = condition.options() {
            let choice = add(self, colour([-4]), option);
            for members in any.options() {
                let option = add(self, colour([-5]), Some(choice));
                members.iter().for_each(|member| self.add_readings(board, &member.constraint, Some(option)));
            }
        } else if let Condition::Linear(linear) = condition {
            let signs: &[i64] = if linear.relation == Relation::AtMost { &[1] } else { &[1, -1] };
            for sign in signs {
                let sum = add(self, colour([-6, linear.relation as i64, sign * linear.total]), option);
                for (places, term) in linear.terms() {
                    let term_vertex =
                        add(self, colour(term.values().iter().map(|value| sign * value)), Some(sum));
                    let roles = term_roles(term, &board.domains(&cells[places.clone()]));
                    cells[places]
                        .iter()
                        .zip(roles)
                        .for_each(|(cell, role)| self.join(term_vertex, cell.index(), role));
                }
            }
        } else if let (Condition::Pair(_), Some(_)) = (condition, option) {
            let (cells, scan) =
                flatten(board, cells, condition, usize::from(u16::MAX)).expect("a pair is small");
            let as_scan = Constraint::unnamed(cells, Condition::Scan(Arc::new(scan)));
            self.add_readings(board, &as_scan, option);
        }
        for Reading { rule, roles } in readings(board, constraint) {
            let reading = add(self, rule, option);
            cells.iter().zip(roles).for_each(|(cell, role)| self.join(reading, cell.index(), role));
        }
    }

    pub fn with_marks(mut self, setup: &Setup) -> Self {
        let first_digit = setup.layout.board().variable_count();
        let givens =
            setup.givens.iter().map(|given| (given, colour([Kind::Given as i64, rectangles(setup, *given)])));
        let placed = setup.placed.iter().map(|one| (one, Kind::Placed as u64));
        for (one, colour) in
            givens.chain(placed).chain(setup.eliminated.iter().map(|one| (one, Kind::Eliminated as u64)))
        {
            self.join(one.cell.index(), first_digit + one.digit.index(), colour);
        }
        self.tidied()
    }

    /// The labels under which isomorphic graphs are equal.
    pub fn labelling(&self) -> Result<Vec<usize>, Interrupted> {
        let labels = catch_unwind(AssertUnwindSafe(|| self.morphism_to_canonical()));
        let labels = labels
            .map_err(|cause| *cause.downcast::<Interrupted>().unwrap_or_else(|panic| resume_unwind(panic)))?;
        self.interrupt.check().map(|()| labels)
    }

    pub fn relabelled(&self, labels: &[usize]) -> Self {
        let (mut colours, mut edges) = (vec![0; labels.len()], vec![Vec::new(); labels.len()]);
        for (vertex, &label) in labels.iter().enumerate() {
            colours[label] = self.colours[vertex];
            edges[label] =
                self.edges[vertex].iter().map(|&(other, colour)| (labels[other], colour)).collect();
        }
        Self { colours, edges, interrupt: self.interrupt }.tidied()
    }

    pub fn fingerprint(&self) -> u128 {
        let mut hasher = SipHasher13::new();
        for (&colour, edges) in self.colours.iter().zip(&self.edges) {
            let edges_in_words = edges.iter().flat_map(|&(other, colour)| [other as u64, colour]);
            [colour, edges.len() as u64]
                .into_iter()
                .chain(edges_in_words)
                .for_each(|word| hasher.write_u64(word));
        }
        hasher.finish128().as_u128()
    }

    /// `sides` has the vertex of each side of a table, by the partners of its digits.
    fn add_pair(
        &mut self,
        board: &Board,
        table: &PairTable,
        cells: &[Cell],
        sides: &mut BTreeMap<Vec<u32>, usize>,
    ) {
        let digits = || board.all_digits().iter();
        let keys = [0, 1].map(|side| digits().map(|digit| table.partners(side, digit).0).collect_vec());
        let is_new = !sides.contains_key(&keys[0]);
        let vertices = keys.map(|key| *sides.entry(key).or_insert_with(|| self.add_side(board)));
        let entry = |side: usize, digit: Digit| vertices[side] + 1 + digit.index();
        for digit in digits().filter(|_| is_new) {
            for partner in table.partners(0, digit).iter() {
                self.join(entry(0, digit), entry(1, partner), Kind::Touches as u64);
            }
        }
        let ends = [0, 1].map(|side| {
            let end = self.add(Kind::End as u64);
            self.join(end, cells[side].index(), Kind::Belongs as u64);
            self.join(end, vertices[side], Kind::Belongs as u64);
            end
        });
        self.join(ends[0], ends[1], Kind::Touches as u64);
    }

    /// A side, and after it an entry for each digit.
    fn add_side(&mut self, board: &Board) -> usize {
        let side = self.add(Kind::Side as u64);
        for digit in board.all_digits().iter() {
            let entry = self.add(Kind::Entry as u64);
            self.join(entry, side, Kind::Belongs as u64);
            self.join(entry, board.variable_count() + digit.index(), Kind::Belongs as u64);
        }
        side
    }

    fn add(&mut self, colour: u64) -> usize {
        self.colours.push(colour);
        self.edges.push(Vec::new());
        self.colours.len() - 1
    }

    fn join(&mut self, a: usize, b: usize, colour: u64) {
        self.edges[a].push((b, colour));
        self.edges[b].push((a, colour));
    }

    fn tidied(mut self) -> Self {
        for edges in &mut self.edges {
            edges.sort_unstable();
            edges.dedup();
        }
        self
    }
}

/// How often a given and another of its digit both see two givens of one digit. No isomorphism changes that,
/// and in a nearly full grid little else tells its cells apart.
fn rectangles(setup: &Setup, given: Candidate) -> i64 {
    let seen_by = |cell| move |other: &&Candidate| setup.layout.sees(cell, other.cell);
    let seen = setup.givens.iter().filter(seen_by(given.cell)).collect_vec();
    let twins = setup.givens.iter().filter(|twin| twin.digit == given.digit && twin.cell != given.cell);
    let repeats = |twin: &Candidate| {
        seen.iter().copied().filter(seen_by(twin.cell)).map(|one| one.digit).duplicates().count()
    };
    twins.map(repeats).sum::<usize>() as i64
}

impl Canonize for Graph<'_> {
    fn size(&self) -> usize {
        self.colours.len()
    }

    /// The search has no way to be stopped, so this unwinds out of it to [`Graph::labelling`].
    fn apply_morphism(&self, labels: &[usize]) -> Self {
        if cfg!(panic = "unwind") && self.interrupt.check().is_err() {
            resume_unwind(Box::new(Interrupted));
        }
        self.relabelled(labels)
    }

    fn invariant_color(&self, vertex: usize) -> u64 {
        self.colours[vertex]
    }

    fn invariant_neighborhood(&self, vertex: usize) -> impl Iterator<Item = (usize, u64)> {
        self.edges[vertex].iter().copied()
    }
}

impl Ord for Graph<'_> {
    /// Once the work is stopped all labellings look alike. That shortens the search where it cannot unwind.
    fn cmp(&self, other: &Self) -> Ordering {
        match self.interrupt.check() {
            Ok(()) => (&self.colours, &self.edges).cmp(&(&other.colours, &other.edges)),
            Err(Interrupted) => Ordering::Equal,
        }
    }
}

impl PartialOrd for Graph<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Graph<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Graph<'_> {}
