//! A portfolio for hard puzzles: the general path, the SIMD search and clause learning. The SIMD search
//! propagates less and never restarts, but visits many times as many nodes. Clause learning visits far fewer.
//! Any may be far faster on a given puzzle, so they take turns, measured in work.

use fearless_simd::Level;
use itertools::Itertools;

use super::cache::PropagationCache;
use super::grid::Grid;
use super::innies::{self, Reach};
use super::model::{Clue, Model};
use super::propagate::Propagator;
use crate::model::{Condition, Constraint, Edges, Relation};
use crate::search::implied;
use crate::search::lanes::{Clues, SimdSearch, Tables, Uniqueness, ValueRange};
use crate::search::learning::ClauseLearning;
use crate::search::monitor::{Monitor, Stop};
use crate::{Cell, Digit, Interrupt, Position};

/// The *share* is the SIMD search's work per unit of the general path's. It starts here, and then follows the
/// search's progress between the next two bounds.
const FIRST_SHARE: f64 = 0.5;
const LEAST_SHARE: f64 = 0.15;
const MOST_SHARE: f64 = 7.0;
/// The share is 1 if, at its latest rate, the SIMD search would finish in this many turns of share 1. It is
/// higher if that would be sooner.
const TURNS_AT_EQUAL_SHARE: f64 = 30.0;
/// The share grows by at most this factor per turn, since one turn's progress is a noisy estimate.
const MOST_GROWTH: f64 = 2.0;

/// The share of clause learning. It is fixed, so that the solutions which it finds do not depend on the processor.
const LEARNING_SHARE: f64 = 0.8;
/// The same where all clues are sums, on which it seldom wins.
const LEARNING_SHARE_ON_SUMS: f64 = 0.06;
/// And with regions to find, on which little else wins.
const LEARNING_SHARE_ON_REGIONS: f64 = 30.0;

pub(super) struct Portfolio<'a> {
    /// None if the lanes cannot take the puzzle, or have found it to have several solutions.
    pub simd_search: Option<SimdSearch>,
    share: f64,
    /// None once it has found several solutions, if more are wanted.
    learning: Option<ClauseLearning<'a>>,
    learning_share: f64,
}

impl<'a> Portfolio<'a> {
    pub fn new<const W: usize>(
        position: &'a Position,
        model: &Model<W>,
        activity: &[f32],
        level: Level,
        interrupt: Interrupt<'a>,
    ) -> Self {
        let parts = (!level.is_fallback()).then(|| tables_and_clues(position, model)).flatten();
        let simd_search = parts.map(|(tables, clues)| {
            SimdSearch::new(tables, clues, position.all_candidates(), activity, level)
        });
        let is_sum = |(_, clue): &(_, Clue)| matches!(clue, Clue::Cage(_) | Clue::Linear(_));
        let has_only_sums = !model.has_pairs && !model.clues.is_empty() && model.clues.iter().all(is_sum);
        Self {
            simd_search,
            share: FIRST_SHARE,
            learning: clause_learning(position, model, interrupt),
            learning_share: if position.board().edges(Edges::REGION).is_some() {
                LEARNING_SHARE_ON_REGIONS
            } else if has_only_sums {
                LEARNING_SHARE_ON_SUMS
            } else {
                LEARNING_SHARE
            },
        }
    }

    /// Gives each search its turn, after the general path has done this much `work`. If one comes to an end, the
    /// result is all the solutions, or as many as the monitor wants.
    pub fn take_turns(&mut self, work: u64, monitor: &mut Monitor) -> Result<Option<Vec<Vec<Digit>>>, Stop> {
        match self.simd_turn(work, monitor)? {
            Uniqueness::NoSolution => return Ok(Some(Vec::new())),
            Uniqueness::Unique(solution) => return Ok(Some(vec![solution])),
            Uniqueness::Undecided => {}
        }
        let Some(learning) = &mut self.learning else { return Ok(None) };
        let most = monitor.limit().min(2) as usize;
        let solutions = learning.run((work as f64 * self.learning_share) as u64, most, monitor)?;
        if solutions.as_ref().is_some_and(|solutions| solutions.len() == 2) && monitor.limit() > 2 {
            self.learning = None;
            return Ok(None);
        }
        Ok(solutions)
    }

    fn simd_turn(&mut self, work: u64, monitor: &mut Monitor) -> Result<Uniqueness, Stop> {
        let Some(simd_search) = &mut self.simd_search else { return Ok(Uniqueness::Undecided) };
        let before = simd_search.progress;
        if let Some(uniqueness) = simd_search.run((work as f64 * self.share) as usize, monitor)? {
            self.simd_search = None;
            return Ok(uniqueness);
        }
        // The first subtrees to finish are the shallow ones, so the first progress overstates the rate.
        if before > 0.0 {
            let turns =
                (1.0 - simd_search.progress).max(f64::EPSILON) * self.share / (simd_search.progress - before);
            self.share =
                (TURNS_AT_EQUAL_SHARE / turns).min(self.share * MOST_GROWTH).clamp(LEAST_SHARE, MOST_SHARE);
        }
        Ok(Uniqueness::Undecided)
    }
}

/// Clause learning, from the candidates that propagation leaves. `None` if that fails or is interrupted.
pub(super) fn clause_learning<'a, const W: usize>(
    position: &'a Position,
    model: &Model<W>,
    interrupt: Interrupt<'a>,
) -> Option<ClauseLearning<'a>> {
    let layout = position.declared_layout();
    let mut grid = Grid::new(&model.peers, model.digits, position.all_candidates());
    let (mut cache, mut monitor) =
        (PropagationCache::new(layout.board().width()), Monitor::new(1, interrupt));
    grid.check_cells().ok()?;
    Propagator::new(model, true).run(&mut grid, &mut cache, true, &mut monitor).ok()?;
    let mut constraints = [layout.constraints(), implied::of(layout)].concat();
    innies::derive(layout, &model.full_houses(), &model.peers, Reach::LONG, |cells, sum| {
        constraints.push(Constraint::unnamed(cells.to_vec(), Condition::Sum(sum.clone())))
    });
    Some(ClauseLearning::new(layout, grid.candidates().to_vec(), constraints, interrupt))
}

/// `None` if the lanes cannot take the layout or one of its clues.
fn tables_and_clues<const W: usize>(position: &Position, model: &Model<W>) -> Option<(Tables, Clues)> {
    let layout = position.declared_layout();
    let hidden = layout.hidden_houses().iter().map(|house| &house.cells[..]).collect_vec();
    let (mut tables, mut clues) = (Tables::of_houses(layout, &hidden)?, Clues::default());
    for pair in model.watchers.iter().flat_map(|watchers| &watchers.pairs) {
        let allows = |digit| pair.table.partners(pair.side, digit);
        clues.add_pair_end(pair.cells, layout.board().domain(pair.cells[0]), allows);
    }
    for (group, clue) in &model.clues {
        match clue {
            Clue::Cage(cage) => {
                clues.add_cage(&group.cells, &cage.combinations, &model.peers)?;
                // The cage's filter already makes its cells differ, so houses inside it are redundant.
                let is_outside = |&cell: &u8| !group.set.contains(Cell::new(cell.into()));
                tables.partial_houses.retain(|house| house.iter().any(is_outside));
            }
            Clue::Linear(linear) => {
                let scale = ValueRange {
                    lowest: model.values.first_if_consecutive()?,
                    count: model.values.ascending().len(),
                };
                let signs: &[i64] = match linear.relation {
                    Relation::Equal => &[1, -1],
                    Relation::AtMost => &[1],
                    Relation::Unequal => return None,
                };
                for sign in signs {
                    let cliques =
                        linear.cliques.iter().map(|clique| (sign * clique.weight, &clique.cells[..]));
                    clues.add_at_most(&cliques.collect_vec(), sign * linear.total, scale)?;
                }
            }
            Clue::Scan(scan) => clues.add_scan(&group.cells, scan),
            Clue::Other(..) => return None,
        }
    }
    Some((tables, clues))
}
