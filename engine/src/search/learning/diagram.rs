//! A constraint as a decision diagram, with a Boolean for each node and arc.
//!
//! A node or an arc is true if the cells' digits lead through it. Each needs a true neighbour on both sides,
//! and each candidate a true arc, so unit propagation removes every candidate that lies on no path (Abío et
//! al., "On CNF encodings of decision diagrams", 2016).

use batsat::Lit;
use itertools::Itertools;

use super::formula::{Formula, Literals};
use crate::model::{Constraint, Scan};
use crate::{Cell, DigitSet, Layout};

/// A larger diagram is left to its propagator.
const MOST_STATES: usize = 20_000;
/// Leaving out repeats may take this many states on the way, and make a diagram this many times as large.
const MOST_STATES_WITHOUT_REPEATS: usize = 3_000;
const MOST_GROWTH: usize = 4;
/// Growth does not matter in a diagram of this size.
const FEW_STATES: usize = 50;

/// The diagram of a constraint that is a machine, unless it is too large. If that is not much
/// larger, it leaves out the paths on which cells that see each other repeat a digit.
pub(super) fn of(layout: &Layout, constraint: &Constraint, digits: &[DigitSet]) -> Option<Scan> {
    let (board, Constraint { cells, condition, .. }) = (layout.board(), constraint);
    // Per cell, whether the next one joins its run of cells that all see each other.
    let mut start = 0;
    let joins = |next: usize| {
        let joins =
            next < cells.len() && cells[start..next].iter().all(|&cell| layout.sees(cell, cells[next]));
        start = if joins { start } else { next };
        joins
    };
    let runs = (1..=cells.len()).map(joins).collect_vec();
    let build = |runs: &[bool], most_states| {
        let step = |index: usize, &(state, used): &(i64, DigitSet), digit| {
            let state = condition.advance(board, index, state, digit).filter(|_| !used.contains(digit))?;
            Some((state, if runs[index] { used | DigitSet::of(digit) } else { DigitSet::EMPTY }))
        };
        let start = (0, DigitSet::EMPTY);
        Scan::within(board, digits, most_states, start, step, |end| condition.accepts(end.0))
            .ok()
            .map(Scan::minimised)
    };
    let plain = build(&vec![false; cells.len()], MOST_STATES)?;
    let most = plain.total_states() * MOST_GROWTH + FEW_STATES;
    let tight = runs.contains(&true).then(|| build(&runs, MOST_STATES_WITHOUT_REPEATS)).flatten();
    Some(tight.filter(|tight| tight.total_states() <= most).unwrap_or(plain))
}

/// Demands that `cells` lead through the minimised `scan`, if `guard` is true.
pub(super) fn encode(formula: &mut Formula, literals: &Literals, guard: Lit, cells: &[Cell], scan: &Scan) {
    let (mut nodes, mut first) = (vec![guard], 0);
    for (index, &cell) in cells.iter().enumerate() {
        let (digits, next_first) = (literals.digits[cell.index()], first + nodes.len());
        let count = if index + 1 == cells.len() { 1 } else { scan.state_count(index + 1) };
        let arcs_from = |node: usize| {
            scan.edges_from(first + node).iter().map(|&(to, taken)| (to as usize - next_first, taken))
        };
        let mut arcs_into = vec![0; count];
        (0..nodes.len()).flat_map(arcs_from).for_each(|(to, _)| arcs_into[to] += 1);
        let (mut next_nodes, mut entering) =
            (vec![(count == 1).then_some(guard); count], vec![Vec::new(); count]);
        let mut supports = vec![Vec::new(); literals.board.width()];
        for (node, &from) in nodes.iter().enumerate() {
            let (is_only_way_out, mut leaving) = (arcs_from(node).len() == 1, Vec::new());
            for (to, taken) in arcs_from(node) {
                // The only arc of a node needs no Boolean of its own.
                let is_only_way_in = arcs_into[to] == 1;
                let arc = match (is_only_way_out, is_only_way_in) {
                    (true, _) => from,
                    (_, true) => next_nodes[to].unwrap_or_else(|| formula.fresh()),
                    _ => formula.dependent(),
                };
                let end =
                    *next_nodes[to].get_or_insert_with(|| if is_only_way_in { arc } else { formula.fresh() });
                formula.imply(arc, [from]);
                formula.imply(arc, [end]);
                let is_taken = formula.within(literals, cell, taken);
                formula.imply(arc, [is_taken]);
                taken.iter().for_each(|digit| supports[digit.index()].push(arc));
                leaving.push(arc);
                entering[to].push(arc);
            }
            formula.imply(from, leaving);
        }
        nodes = next_nodes.into_iter().map(|node| node.unwrap_or(!literals.truth)).collect();
        nodes.iter().zip(entering).for_each(|(&node, arcs)| formula.imply(node, arcs));
        // Digits on the same arcs need one clause between them.
        for alike in digits.iter().into_group_map_by(|digit| &supports[digit.index()]).into_values().sorted()
        {
            let is_held = formula.within(literals, cell, alike.iter().copied().collect());
            formula.imply(is_held, supports[alike[0].index()].iter().copied().chain([!guard]));
        }
        first = next_first;
    }
}
