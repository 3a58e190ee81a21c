//! A layout compiled for the general path, with the houses and sums that it implies.

use std::cell::LazyCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cage::Cage;
use super::innies::Reach;
use super::linear::{Linear, Values};
use super::{Group, all_differ, innies};
use crate::model::{Condition, Constraint, PairTable, Scan, Sum, flatten};
use crate::propagate::constraints::work;
use crate::search::implied;
use crate::{Board, Cell, CellSet, DigitSet, Layout};

/// The clues that a cell of a killer is usually in, counting innies and outies.
const USUAL_CLUES_PER_CELL: usize = 16;
/// From this many cells on, how a sum's cells are grouped decides how good its bounds are.
const LONG_SUM: usize = 8;
/// Limits on [`without_repeats`], which keep its scan to a few milliseconds to build and some microseconds to
/// run.
const MOST_TIGHTENING_STEPS: usize = 200_000;
const MOST_TIGHTENED_STATES: usize = 2000;
/// A linear constraint or a choice is propagated as one scan if that has few states. Larger scans take long to
/// build, so only a hard search has them, within a limit for each and one for all.
const FEW_FLATTENED_STATES: usize = 300;
const MOST_FLATTENED_STATES: usize = 2_000;
const ALL_FLATTENED_STATES: usize = 20_000;

/// One direction of a pair: an arc from the cell that changed to the cell to revise.
pub(super) struct PairEnd {
    /// This cell, then the other.
    pub(super) cells: [Cell; 2],
    /// Which of the table's two cells this one is.
    pub(super) side: usize,
    pub(super) table: Arc<PairTable>,
}

/// A constraint on any number of cells, in the form that gives the most inference.
pub(super) enum Clue {
    Cage(Cage),
    Linear(Linear),
    Scan(Arc<Scan>),
    /// Any other, which its own propagator narrows. The layout has the houses alone.
    Other(Constraint, Arc<Layout>),
}

/// What must be revisited when a cell changes.
#[derive(Default)]
pub(super) struct Watchers {
    pub(super) pairs: Vec<PairEnd>,
    pub(super) houses: SmallVec<[usize; 4]>,
    pub(super) clues: SmallVec<[usize; USUAL_CLUES_PER_CELL]>,
}

pub(super) struct Model<const W: usize> {
    pub(super) digits: DigitSet,
    /// The digits that a full house holds. `digits` also has the values of unknowns and layers.
    pub(super) grid_digits: DigitSet,
    pub(super) values: Values,
    pub(super) peers: Vec<CellSet<W>>,
    pub(super) houses: Vec<Group<W>>,
    pub(super) clues: Vec<(Group<W>, Clue)>,
    pub(super) has_pairs: bool,
    pub(super) helpers: Vec<Cell>,
    /// Whether the board is one square whose rows and columns are all full houses.
    pub(super) is_latin: bool,
    pub(super) watchers: Vec<Watchers>,
    /// In a hard search, the cells whose scans tell only classes of digits apart, with those classes.
    pub(super) classes: Vec<(Cell, Vec<DigitSet>)>,
}

/// The cache key of the model for a hard search.
struct Extended<const W: usize>(Model<W>);

/// Per scan, the same without repeats, unless that is too large.
type Tightenings = FxHashMap<*const Scan, Option<Arc<Scan>>>;

impl<const W: usize> Model<W> {
    /// The layout's model. Hidden houses, implied constraints and tighter scans take long to derive, so only a hard search has them.
    pub(super) fn of(layout: &Layout, is_hard: bool) -> &Self {
        if is_hard {
            &layout.derived(|layout| Extended(Self::new(layout, true))).0
        } else {
            layout.derived(|layout| Self::new(layout, false))
        }
    }

    fn new(layout: &Layout, is_hard: bool) -> Self {
        let board = layout.board();
        let mut model = Self {
            digits: board.all_digits(),
            grid_digits: board.digits(),
            values: Values::new(board),
            peers: board.variables().map(|cell| layout.peer_set(cell)).collect(),
            houses: Vec::new(),
            clues: Vec::with_capacity(USUAL_CLUES_PER_CELL * layout.cages().len() / 2),
            has_pairs: false,
            helpers: board.helpers().to_vec(),
            classes: if is_hard { super::classes::of(layout) } else { Vec::new() },
            is_latin: is_latin(layout),
            watchers: board.variables().map(|_| Watchers::default()).collect(),
        };
        let longest = layout.houses().map(|(_, house)| house.cells.len()).max().unwrap_or(0);
        layout.houses().for_each(|(_, house)| model.add_house(&house.cells, longest));
        if is_hard {
            layout.hidden_houses().iter().for_each(|house| model.add_house(&house.cells, longest));
        }
        let houses_alone = LazyCell::new(|| Arc::new(layout.houses_alone()));
        let mut tightenings = is_hard.then(FxHashMap::default);
        let structured = layout
            .constraints()
            .iter()
            .filter(|one| one.condition.options().is_some() || matches!(one.condition, Condition::Linear(_)));
        let share = if is_hard { ALL_FLATTENED_STATES / structured.count().max(1) } else { 0 };
        let most_states = share.clamp(FEW_FLATTENED_STATES, MOST_FLATTENED_STATES);
        // The cache of tightenings knows scans by their address, so all must live to the end.
        let mut made = Vec::new();
        let implied = if is_hard { implied::of(layout) } else { &[] };
        for constraint @ Constraint { cells, condition, .. } in layout.constraints().iter().chain(implied) {
            let scans = match condition {
                Condition::Pair(table) => {
                    model.add_pair([cells[0], cells[1]], table);
                    continue;
                }
                Condition::Sum(sum) => {
                    model.add_sum(cells, sum);
                    continue;
                }
                Condition::Scan(scan) => {
                    let by_houses = scan.counted_by_houses(board, layout.houses().map(|one| one.1), cells);
                    if by_houses.is_empty() {
                        model.add_scan(board, cells, scan, tightenings.as_mut());
                        continue;
                    }
                    by_houses
                }
                _ => Vec::from_iter(flatten(board, cells, condition, most_states).ok()),
            };
            if scans.is_empty() {
                model.add_clue(
                    Group::new(cells),
                    Clue::Other(cheapest_first(constraint), Arc::clone(&houses_alone)),
                );
            }
            for (cells, scan) in scans {
                made.push(Arc::new(scan));
                model.add_scan(board, &cells, &made[made.len() - 1], tightenings.as_mut());
            }
        }
        innies::derive(
            layout,
            &model.full_houses(),
            &model.peers.clone(),
            if is_hard { Reach::LONG } else { Reach::SHORT },
            |cells, sum| model.add_sum(cells, sum),
        );
        model
    }

    pub(super) fn is_full(&self, house: &Group<W>) -> bool {
        house.cells.len() == self.grid_digits.len()
    }

    pub(super) fn full_houses(&self) -> Vec<CellSet<W>> {
        self.houses.iter().filter(|house| self.is_full(house)).map(|house| house.set).collect()
    }

    fn add_house(&mut self, cells: &[Cell], longest: usize) {
        let house = Group::new(cells);
        for &cell in cells {
            self.peers[cell.index()] = self.peers[cell.index()] | house.set.without(cell);
        }
        // A short house is not watched: its peers are enough, and too few digits for its cells show after a
        // guess or two.
        if cells.len() * 3 > longest * 2 {
            cells.iter().for_each(|cell| self.watchers[cell.index()].houses.push(self.houses.len()));
            self.houses.push(house);
        }
    }

    fn add_pair(&mut self, [a, b]: [Cell; 2], table: &Arc<PairTable>) {
        if !table.only_forbids_repeats() {
            self.has_pairs = true;
            for (side, cells) in [[a, b], [b, a]].into_iter().enumerate() {
                self.watchers[cells[0].index()].pairs.push(PairEnd { cells, side, table: Arc::clone(table) });
            }
        }
    }

    /// With `tightenings`, a scan over cells that all differ loses its runs with repeats.
    fn add_scan(
        &mut self,
        board: &Board,
        cells: &[Cell],
        scan: &Arc<Scan>,
        tightenings: Option<&mut Tightenings>,
    ) {
        let known = tightenings.filter(|_| all_differ(&self.peers, cells.iter().copied().collect()));
        let tighten = || without_repeats(board, cells, scan).map(Arc::new);
        let tightened =
            known.and_then(|known| known.entry(Arc::as_ptr(scan)).or_insert_with(tighten).clone());
        let clue = match tightened.as_deref().and_then(|scan| Cage::of_scan(scan, board.width())) {
            Some(cage) => Clue::Cage(cage),
            None => Clue::Scan(tightened.unwrap_or_else(|| Arc::clone(scan))),
        };
        self.add_clue(Group::new(cells), clue);
    }

    fn add_sum(&mut self, cells: &[Cell], sum: &Sum) {
        let group = Group::new(cells);
        let is_cage = sum.is_plain() && all_differ(&self.peers, group.set);
        let cage = is_cage.then(|| Cage::new(cells.len(), sum.total, &self.values)).flatten();
        if let Some(cage) = cage {
            return self.add_clue(group, Clue::Cage(cage));
        }
        self.add_clue(group, Clue::Linear(Linear::new(cells, sum, &self.peers)));
        if cells.len() >= LONG_SUM {
            let (regrouped, sum) = self.by_largest_groups(cells, sum);
            let other = Linear::new(&regrouped, &sum, &self.peers);
            if !matches!(self.clues.last(), Some((_, Clue::Linear(first))) if first.is_grouped_like(&other)) {
                self.add_clue(Group::new(cells), Clue::Linear(other));
            }
        }
    }

    /// The same sum with the terms that share a house together, the most first. Its bounds are then tightest.
    fn by_largest_groups(&self, cells: &[Cell], sum: &Sum) -> (Vec<Cell>, Sum) {
        let mut left: Vec<(Cell, i64)> = cells.iter().copied().zip(sum.weights.iter().copied()).collect();
        let mut ordered = Vec::new();
        while !left.is_empty() {
            let is_in = |term: &(Cell, i64), (house, weight): (usize, i64)| {
                term.1 == weight && self.houses[house].set.contains(term.0)
            };
            let groups = left.iter().flat_map(|&(cell, weight)| {
                self.watchers[cell.index()].houses.iter().map(move |&house| (house, weight))
            });
            let Some(largest) =
                groups.max_by_key(|&group| left.iter().filter(|term| is_in(term, group)).count())
            else {
                break;
            };
            ordered.extend(left.extract_if(.., |term| is_in(term, largest)));
        }
        let (cells, weights) = ordered.into_iter().chain(left).unzip();
        (cells, Sum { weights, ..sum.clone() })
    }

    fn add_clue(&mut self, group: Group<W>, clue: Clue) {
        group.cells.iter().for_each(|cell| self.watchers[cell.index()].clues.push(self.clues.len()));
        self.clues.push((group, clue));
    }
}

/// Most options of a choice are dead, and their cheapest constraints show that soonest.
fn cheapest_first(constraint: &Constraint) -> Constraint {
    let Condition::Any(any) = &constraint.condition else { return constraint.clone() };
    let sorted = any.sorted_by(|member| work(&member.condition));
    Constraint::unnamed(constraint.cells.clone(), Condition::Any(Arc::new(sorted)))
}

/// A scan over cells that all differ, without the runs that repeat a digit, unless that is too large.
fn without_repeats(board: &Board, cells: &[Cell], scan: &Scan) -> Option<Scan> {
    let mut steps = 0;
    let step = |index, &(state, used): &(usize, DigitSet), digit| {
        steps += 1;
        let next = scan
            .next(index, state, digit)
            .filter(|_| steps < MOST_TIGHTENING_STEPS && !used.contains(digit))?;
        Some((next, used | DigitSet::of(digit)))
    };
    let tightened =
        Scan::over(board, &board.domains(cells), (0, DigitSet::EMPTY), step, |_| true).ok()?.minimised();
    (steps < MOST_TIGHTENING_STEPS && tightened.total_states() <= MOST_TIGHTENED_STATES).then_some(tightened)
}

fn is_latin(layout: &Layout) -> bool {
    let (board, side) = (layout.board(), layout.board().size());
    let has_house = |first: usize, stride: usize| {
        let cells: Vec<Cell> = (0..side).map(|place| Cell::new(first + place * stride)).collect();
        layout.houses_containing(&cells).next().is_some()
    };
    board.is_all_drawn()
        && board.cell_count() == side * side
        && (0..side).all(|line| has_house(line * side, 1) && has_house(line, side))
}
