//! A constraint as one scan. That loses its structure, but a scan is quick to propagate and sees all that the
//! parts force together. The search uses it where the scan is small, and the loader to make pairs.
//!
//! Each part becomes a decision diagram. The state of the joint scan is what remains to be met once some
//! variables have their digits, so the parts may read the variables in any order, and twice.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Condition, Scan};
use crate::model::{MAX_CELLS, MAX_SCAN_STATES};
use crate::{Board, Candidate, Cell, CellSet, DigitSet};

/// A diagram may have this many nodes for each state that its scan may have.
const NODES_PER_STATE: usize = 5;
/// An option with more constraints than this makes each state slow to find. It is flattened only for a caller who
/// allows the most states that there can be.
const MOST_MEMBERS: usize = 6;

/// The scan would have too many states, or the constraint has a part that is no machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unflattened;

type Result<T> = std::result::Result<T, Unflattened>;

/// The least scan that accepts what `condition` does, and the cells that it reads. `cells` may repeat. Those
/// that do not matter are left out, but one always stays.
pub fn flatten(
    board: &Board,
    cells: &[Cell],
    condition: &Condition,
    most_states: usize,
) -> Result<(Vec<Cell>, Scan)> {
    let nodes = [Node::Any(Parts::new()), Node::All(Parts::new())].map(|node| (node, CellSet::EMPTY)).into();
    let (ids, remainders) = Default::default();
    let mut diagram = Diagram { board, most_states, nodes, ids, remainders };
    let root = diagram.condition(cells, condition)?;
    let tested = diagram.nodes[root.0 as usize].1;
    let mut read = cells.iter().copied().filter(|&cell| tested.contains(cell)).unique().collect_vec();
    if read.is_empty() {
        read.push(cells[0]);
    }
    let scan = diagram.unrolled(root, &read)?;
    Ok((read, scan))
}

/// A node of a [`Diagram`]. Equal nodes have one id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Id(u32);

const NEVER: Id = Id(0);
const ALWAYS: Id = Id(1);

type Parts = SmallVec<[Id; 10]>;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Node {
    /// What remains for each digit of a variable's domain, in order.
    Test(Cell, Parts),
    All(Parts),
    Any(Parts),
}

struct Diagram<'a> {
    board: &'a Board,
    most_states: usize,
    /// Each with the variables that it tests.
    nodes: Vec<(Node, CellSet<{ MAX_CELLS / 64 }>)>,
    ids: FxHashMap<Node, Id>,
    remainders: FxHashMap<(Id, Candidate), Id>,
}

impl Diagram<'_> {
    fn condition(&mut self, cells: &[Cell], condition: &Condition) -> Result<Id> {
        match (condition, condition.options()) {
            (Condition::Scan(scan), _) => self.scan(cells, scan),
            (_, Some(any)) => {
                let is_crowded = any.options().iter().any(|option| option.len() > MOST_MEMBERS);
                if is_crowded && self.most_states < MAX_SCAN_STATES {
                    return Err(Unflattened);
                }
                let mut options = Parts::new();
                for option in any.options() {
                    let parts = option.iter().map(|member| &member.constraint);
                    let parts =
                        parts.map(|part| self.condition(&part.cells, &part.condition)).try_collect()?;
                    options.push(self.join(parts, Node::All, ALWAYS, NEVER)?);
                }
                self.join(options, Node::Any, NEVER, ALWAYS)
            }
            _ if condition.is_machine() => {
                let (board, accepts) = (self.board, |&state: &i64| condition.accepts(state));
                let step = |index, &state: &i64, digit| condition.advance(board, index, state, digit);
                let scan = Scan::within(board, &board.domains(cells), self.most_states, 0, step, accepts);
                self.scan(cells, &scan.map_err(|_| Unflattened)?.minimised())
            }
            _ => Err(Unflattened),
        }
    }

    fn scan(&mut self, cells: &[Cell], scan: &Scan) -> Result<Id> {
        let mut later = vec![ALWAYS];
        for (index, &cell) in cells.iter().enumerate().rev() {
            let (domain, is_last) = (self.board.domain(cell), index + 1 == cells.len());
            let after = |state, digit| {
                scan.next(index, state, digit)
                    .map_or(NEVER, |next| if is_last { ALWAYS } else { later[next] })
            };
            let node = |state| self.test(cell, domain.iter().map(|digit| after(state, digit)).collect());
            later = (0..scan.state_count(index)).map(node).try_collect()?;
        }
        Ok(later[0])
    }

    fn join(
        &mut self,
        mut parts: Parts,
        junction: fn(Parts) -> Node,
        neutral: Id,
        decisive: Id,
    ) -> Result<Id> {
        parts.retain(|&mut part| part != neutral);
        parts.sort_unstable();
        parts.dedup();
        match parts[..] {
            [] => Ok(neutral),
            [only] => Ok(only),
            _ if parts.contains(&decisive) => Ok(decisive),
            _ => self.add(junction(parts)),
        }
    }

    fn test(&mut self, cell: Cell, branches: Parts) -> Result<Id> {
        branches.iter().copied().all_equal_value().or_else(|_| self.add(Node::Test(cell, branches)))
    }

    fn add(&mut self, node: Node) -> Result<Id> {
        if let Some(&id) = self.ids.get(&node) {
            return Ok(id);
        }
        if self.nodes.len() > NODES_PER_STATE * self.most_states {
            return Err(Unflattened);
        }
        let (own, parts) = match &node {
            Node::Test(cell, parts) => (CellSet::EMPTY.with(*cell), parts),
            Node::All(parts) | Node::Any(parts) => (CellSet::EMPTY, parts),
        };
        let tested = parts.iter().fold(own, |all, part| all | self.nodes[part.0 as usize].1);
        let id = Id(self.nodes.len() as u32);
        self.ids.insert(node.clone(), id);
        self.nodes.push((node, tested));
        Ok(id)
    }

    /// What remains of a node once `given` is true.
    fn remainder(&mut self, id: Id, given: Candidate) -> Result<Id> {
        let (node, tested) = &self.nodes[id.0 as usize];
        if !tested.contains(given.cell) {
            return Ok(id);
        }
        if let Node::Test(cell, branches) = node
            && *cell == given.cell
        {
            let place = (self.board.domain(*cell) & DigitSet::all(given.digit.index())).len();
            return self.remainder(branches[place], given);
        }
        if let Some(&known) = self.remainders.get(&(id, given)) {
            return Ok(known);
        }
        let rest = self.rebuilt(id, given)?;
        self.remainders.insert((id, given), rest);
        Ok(rest)
    }

    /// A node made of the remainders of its parts.
    fn rebuilt(&mut self, id: Id, given: Candidate) -> Result<Id> {
        let mut node = self.nodes[id.0 as usize].0.clone();
        let (Node::Test(_, parts) | Node::All(parts) | Node::Any(parts)) = &mut node;
        for part in parts {
            *part = self.remainder(*part, given)?;
        }
        match node {
            Node::Test(cell, parts) => self.test(cell, parts),
            Node::All(parts) => self.join(parts, Node::All, ALWAYS, NEVER),
            Node::Any(parts) => self.join(parts, Node::Any, NEVER, ALWAYS),
        }
    }

    /// The scan along `cells` whose states are the remainders of `root`.
    fn unrolled(mut self, root: Id, cells: &[Cell]) -> Result<Scan> {
        let (board, most_states, mut is_too_large) = (self.board, self.most_states, false);
        let step = |index: usize, &rest: &Id, digit| {
            // No state is read twice, so there is no point in keeping what a junction comes to.
            let (given, (node, tested)) = (cells[index].with(digit), &self.nodes[rest.0 as usize]);
            let is_junction = tested.contains(given.cell) && !matches!(node, Node::Test(..));
            let rest = if is_junction { self.rebuilt(rest, given) } else { self.remainder(rest, given) };
            is_too_large |= rest.is_err();
            rest.ok().filter(|&rest| rest != NEVER && !is_too_large)
        };
        let scan =
            Scan::within(board, &board.domains(cells), most_states, root, step, |&rest| rest == ALWAYS);
        scan.ok().filter(|_| !is_too_large).map(Scan::minimised).ok_or(Unflattened)
    }
}
