//! Conditions joined by "and" and "or", as one pair or scan with no variable of the compiler's own.
//!
//! Each condition becomes a decision diagram. The state of the joint scan is what remains to be met once
//! some variables have their digits, so the conditions may read the variables in any order, and twice.

use std::hash::Hash;
use std::sync::Arc;

use coverset_engine::layout::{Condition, MAX_CELLS, PairTable, Scan};
use coverset_engine::{Board, Candidate, Cell, CellSet, Digit, DigitSet, Interrupt};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::fault::{At, Result};
use crate::limits::MAX_DIAGRAM_NODES;

/// Variables, and what they must meet.
pub(super) type Demand = (Vec<Cell>, Condition);

/// A node of a [`Diagram`]. Equal nodes have one id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Id(u32);

pub(super) const NEVER: Id = Id(0);
pub(super) const ALWAYS: Id = Id(1);

type Parts = SmallVec<[Id; 10]>;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Node {
    /// What remains for each digit of a variable's domain, in order.
    Test(Cell, Parts),
    All(Parts),
    Any(Parts),
}

/// What it takes to build conditions, and to say where that failed.
#[derive(Clone, Copy)]
pub(super) struct Workshop<'a> {
    pub board: &'a Board,
    pub interrupt: Interrupt<'a>,
    pub at: At,
    /// What a pair that comes of it is called.
    pub name: &'a str,
}

pub(super) struct Diagram<'a> {
    shop: Workshop<'a>,
    /// Each with the variables that it tests.
    nodes: Vec<(Node, CellSet<{ MAX_CELLS / 64 }>)>,
    ids: FxHashMap<Node, Id>,
    remainders: FxHashMap<(Id, Candidate), Id>,
    /// The variables as they were first mentioned, which is the order of the joint scan.
    order: Vec<Cell>,
}

impl<'a> Workshop<'a> {
    pub fn diagram(self) -> Diagram<'a> {
        let nodes =
            [Node::Any(Parts::new()), Node::All(Parts::new())].map(|node| (node, CellSet::EMPTY)).into();
        Diagram {
            shop: self,
            nodes,
            ids: FxHashMap::default(),
            remainders: FxHashMap::default(),
            order: Vec::new(),
        }
    }

    /// The least scan of a machine whose steps may fail. The first fault stops every run.
    pub fn scan<S: Clone + Eq + Hash>(
        self,
        cells: &[Cell],
        start: S,
        mut step: impl FnMut(usize, &S, Digit) -> Result<Option<S>>,
        mut accepts: impl FnMut(&S) -> Result<bool>,
    ) -> Result<Scan> {
        let (mut early, mut late, mut steps) = (Ok(()), Ok(()), 0u32);
        let step = |index, state: &S, digit| {
            steps += 1;
            if steps % 4096 == 0 && early.is_ok() {
                early = self.interrupt.check().map_err(Into::into);
            }
            early.as_ref().ok()?;
            step(index, state, digit).map_err(|fault| early = Err(fault)).ok()?
        };
        let accepts =
            |state: &S| late.is_ok() && accepts(state).map_err(|fault| late = Err(fault)) == Ok(true);
        let scan = Scan::over(self.board, &self.board.domains(cells), start, step, accepts);
        early.and(late)?;
        Ok(scan.map_err(|error| self.at.refusal(error))?.minimised())
    }

    /// The demand that the digits of distinct `cells` pass `test`, unless all do.
    pub fn tabulate(
        self,
        cells: &[Cell],
        mut test: impl FnMut(&[Candidate]) -> Result<bool>,
    ) -> Result<Option<Demand>> {
        self.decide(cells, |digits| (digits.len() == cells.len()).then(|| test(digits)).transpose())
    }

    /// The same for a `test` that is also given the first few digits, and may know its answer from those.
    pub fn decide(
        self,
        cells: &[Cell],
        mut test: impl FnMut(&[Candidate]) -> Result<Option<bool>>,
    ) -> Result<Option<Demand>> {
        let mut digits = Vec::new();
        // The state is the digits so far, until they have passed.
        let step = |index: usize, before: &Option<Vec<Candidate>>, digit| {
            let Some(before) = before else { return Ok(Some(None)) };
            digits.clone_from(before);
            digits.push(cells[index].with(digit));
            Ok(test(&digits)?.map_or_else(|| Some(Some(digits.clone())), |passes| passes.then_some(None)))
        };
        self.simplest(cells, &self.scan(cells, Some(Vec::new()), step, |_| Ok(true))?)
    }

    /// A scan, whose cells may repeat, over just those that matter.
    pub fn simplest(self, cells: &[Cell], scan: &Scan) -> Result<Option<Demand>> {
        let mut diagram = self.diagram();
        let root = diagram.scan(cells, scan)?;
        diagram.finish(root)
    }

    /// All of `demands` as one.
    pub fn conjunction(self, mut demands: Vec<Demand>) -> Result<Option<Demand>> {
        if demands.len() < 2 {
            return Ok(demands.pop());
        }
        let mut diagram = self.diagram();
        let parts = demands.iter().map(|demand| diagram.demand(demand)).try_collect()?;
        let root = diagram.all(parts)?;
        diagram.finish(root)
    }

    /// The demand that `cell` hold one of `digits`.
    pub fn only(self, cell: Cell, digits: DigitSet) -> Result<Option<Demand>> {
        let scan =
            self.scan(&[cell], (), |_, (), digit| Ok(digits.contains(digit).then_some(())), |()| Ok(true))?;
        Ok((!scan.is_free()).then(|| (vec![cell], Condition::Scan(Arc::new(scan)))))
    }

    /// What stands for a house over variables that take more than the grid's digits.
    pub fn all_differ(self, cells: &[Cell]) -> Result<Vec<Demand>> {
        let pairs = cells.iter().copied().array_combinations::<2>();
        pairs
            .map(|pair| self.tabulate(&pair, |both| Ok(both[0].digit != both[1].digit)))
            .flatten_ok()
            .collect()
    }

    /// The demand that `cells` all differ, as a scan.
    pub fn distinct(self, cells: &[Cell]) -> Result<Demand> {
        let step =
            |_, &seen: &DigitSet, digit| Ok((!seen.contains(digit)).then(|| seen | DigitSet::of(digit)));
        let scan = self.scan(cells, DigitSet::EMPTY, step, |_| Ok(true))?;
        Ok((cells.to_vec(), Condition::Scan(Arc::new(scan))))
    }
}

impl Diagram<'_> {
    /// Fixes the place of `cells` in the joint scan, where they have none yet.
    pub fn mention(&mut self, cells: &[Cell]) {
        self.order.extend(cells);
    }

    /// The node of a pair, sum or scan.
    pub fn demand(&mut self, (cells, condition): &Demand) -> Result<Id> {
        if let Condition::Scan(scan) = condition {
            return self.scan(cells, scan);
        }
        let step = |index, &state: &i64, digit| Ok(condition.advance(self.shop.board, index, state, digit));
        let scan = self.shop.scan(cells, 0, step, |&state| Ok(condition.accepts(state)))?;
        self.scan(cells, &scan)
    }

    fn scan(&mut self, cells: &[Cell], scan: &Scan) -> Result<Id> {
        self.mention(cells);
        let mut later = vec![ALWAYS];
        for (index, &cell) in cells.iter().enumerate().rev() {
            let (domain, is_last) = (self.shop.board.domain(cell), index + 1 == cells.len());
            let after = |state, digit| {
                scan.next(index, state, digit)
                    .map_or(NEVER, |next| if is_last { ALWAYS } else { later[next] })
            };
            let node = |state| self.test(cell, domain.iter().map(|digit| after(state, digit)).collect());
            later = (0..scan.state_count(index)).map(node).try_collect()?;
        }
        Ok(later[0])
    }

    /// The node that holds when `candidate` is true.
    pub fn candidate(&mut self, Candidate { cell, digit }: Candidate) -> Result<Id> {
        let branch = |other| if other == digit { ALWAYS } else { NEVER };
        self.test(cell, self.shop.board.domain(cell).iter().map(branch).collect())
    }

    pub fn all(&mut self, parts: Vec<Id>) -> Result<Id> {
        self.join(parts.into(), Node::All, ALWAYS, NEVER)
    }

    pub fn any(&mut self, parts: Vec<Id>) -> Result<Id> {
        self.join(parts.into(), Node::Any, NEVER, ALWAYS)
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
        self.shop.at.limit(self.nodes.len(), MAX_DIAGRAM_NODES, "nodes in the diagram of one rule")?;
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
            let place = (self.shop.board.domain(*cell) & DigitSet::all(given.digit.index())).len();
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

    /// The demand that `root` hold, unless it always does. Some variable must have been mentioned.
    pub fn finish(mut self, root: Id) -> Result<Option<Demand>> {
        let (shop, tested) = (self.shop, self.nodes[root.0 as usize].1);
        let cells = self.order.iter().copied().filter(|&cell| tested.contains(cell)).unique().collect_vec();
        if cells.is_empty() {
            return if root == ALWAYS { Ok(None) } else { shop.only(self.order[0], DigitSet::EMPTY) };
        }
        let step = |index: usize, &rest: &Id, digit| {
            // No state is read twice, so there is no point in keeping what a junction comes to.
            let (given, (node, tested)) = (cells[index].with(digit), &self.nodes[rest.0 as usize]);
            let is_junction = tested.contains(given.cell) && !matches!(node, Node::Test(..));
            let rest = if is_junction { self.rebuilt(rest, given) } else { self.remainder(rest, given) }?;
            Ok((rest != NEVER).then_some(rest))
        };
        let scan = shop.scan(&cells, root, step, |&rest| Ok(rest == ALWAYS))?;
        let condition = match cells[..] {
            _ if scan.is_free() => return Ok(None),
            [a, b] if !scan.is_impossible() => {
                let allows = |a, b| scan.next(0, 0, a).and_then(|state| scan.next(1, state, b)).is_some();
                let domains = [a, b].map(|cell| shop.board.domain(cell));
                Condition::Pair(Arc::new(PairTable::between(shop.name, shop.board, domains, allows)))
            }
            _ => Condition::Scan(Arc::new(scan)),
        };
        Ok(Some((cells, condition)))
    }
}
