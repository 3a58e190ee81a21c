//! The lanes as the partner of a hard search. They infer less at each node and never restart, but they get
//! through many times as many nodes. Either may be far ahead on a puzzle, so the two take turns.

use fearless_simd::Level;
use itertools::Itertools;

use super::model::{Clue, Model};
use crate::layout::Relation;
use crate::search::lanes::{Clues, Finding, Hunt, Scale, Tables};
use crate::search::tally::{Stop, Tally};
use crate::{Cell, Position};

/// The lanes' work for each unit of the general path's, until their pace is known, and its bounds from then on.
const FIRST_SHARE: f64 = 0.5;
const LEAST_SHARE: f64 = 0.15;
const MOST_SHARE: f64 = 7.0;
/// The share is 1 if at their latest pace they would finish in this many equal turns, and more if sooner.
const EVEN_TURNS: f64 = 30.0;
/// One lucky turn must not earn a long one.
const MOST_GROWTH: f64 = 2.0;

pub(super) struct Partner {
    /// None if the lanes cannot take the puzzle, or have found it to have several solutions.
    pub hunt: Option<Hunt>,
    share: f64,
}

impl Partner {
    pub fn new<const W: usize>(position: &Position, model: &Model<W>, heat: &[f32], level: Level) -> Self {
        let parts = (!level.is_fallback()).then(|| tables_and_clues(position, model)).flatten();
        let hunt =
            parts.map(|(tables, clues)| Hunt::new(tables, clues, position.all_candidates(), heat, level));
        Self { hunt, share: FIRST_SHARE }
    }

    /// Searches on, after the general path has done this much `work`.
    pub fn take_turn(&mut self, work: usize, tally: &mut Tally) -> Result<Finding, Stop> {
        let Some(hunt) = &mut self.hunt else { return Ok(Finding::Open) };
        let before = hunt.progress;
        if let Some(finding) = hunt.run((work as f64 * self.share) as usize, tally)? {
            self.hunt = None;
            return Ok(finding);
        }
        // The first subtrees to end are the shallow ones, which say little.
        if before > 0.0 {
            let turns = (1.0 - hunt.progress).max(f64::EPSILON) * self.share / (hunt.progress - before);
            self.share = (EVEN_TURNS / turns).min(self.share * MOST_GROWTH).clamp(LEAST_SHARE, MOST_SHARE);
        }
        Ok(Finding::Open)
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
                // The cage keeps its own cells apart.
                let is_outside = |&cell: &u8| !group.set.contains(Cell::new(cell.into()));
                tables.partial_houses.retain(|house| house.iter().any(is_outside));
            }
            Clue::Linear(linear) => {
                let scale =
                    Scale { lowest: model.values.start_of_run()?, count: model.values.ascending().len() };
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
            Clue::Connected(_) => return None,
        }
    }
    Some((tables, clues))
}
