//! A portfolio of the general path and the SIMD search, for hard puzzles. The SIMD search propagates less and
//! never restarts, but visits many times as many nodes. Either may be far faster on a given puzzle, so the
//! two take turns, measured in work.

use fearless_simd::Level;
use itertools::Itertools;

use super::model::{Clue, Model};
use crate::model::Relation;
use crate::search::lanes::{Clues, SimdSearch, Tables, Uniqueness, ValueRange};
use crate::search::monitor::{Monitor, Stop};
use crate::{Cell, Position};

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

pub(super) struct Portfolio {
    /// None if the lanes cannot take the puzzle, or have found it to have several solutions.
    pub simd_search: Option<SimdSearch>,
    share: f64,
}

impl Portfolio {
    pub fn new<const W: usize>(
        position: &Position,
        model: &Model<W>,
        activity: &[f32],
        level: Level,
    ) -> Self {
        let parts = (!level.is_fallback()).then(|| tables_and_clues(position, model)).flatten();
        let simd_search = parts.map(|(tables, clues)| {
            SimdSearch::new(tables, clues, position.all_candidates(), activity, level)
        });
        Self { simd_search, share: FIRST_SHARE }
    }

    /// Gives the SIMD search its turn, after the general path has done this much `work`.
    pub fn take_turn(&mut self, work: u64, monitor: &mut Monitor) -> Result<Uniqueness, Stop> {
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
