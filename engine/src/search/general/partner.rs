//! The lanes as the partner of a hard search. They infer less at each node and never restart, but they get
//! through many times as many nodes. Either may be far ahead on a puzzle, so the two take turns.

use fearless_simd::Level;
use itertools::Itertools;

use super::model::{Clue, Model};
use crate::layout::Relation;
use crate::search::lanes::{Clues, Finding, Hunt, Scale, Tables};
use crate::search::tally::{Stop, Tally};
use crate::{Cell, Position};

/// The lanes' work for each unit of the general path's, where they are nearly always ahead: with houses and sums.
/// Where pairs and scans prevail, the two get the same.
const FAVOURED_SHARE: usize = 7;

pub(super) struct Partner {
    /// None if the lanes cannot take the puzzle, or have found it to have several solutions.
    pub hunt: Option<Hunt>,
    share: usize,
}

impl Partner {
    pub fn new<const W: usize>(position: &Position, model: &Model<W>, heat: &[f32], level: Level) -> Self {
        let hunt = (!level.is_fallback()).then(|| tables_and_clues(position, model)).flatten();
        let hunt =
            hunt.map(|(tables, clues)| Hunt::new(tables, clues, position.all_candidates(), heat, level));
        let (mut in_sums, mut in_others) = (0, model.watchers.iter().map(|one| one.pairs.len()).sum());
        for (group, clue) in &model.clues {
            *if matches!(clue, Clue::Scan(_)) { &mut in_others } else { &mut in_sums } += group.cells.len();
        }
        Self { hunt, share: if in_sums >= in_others { FAVOURED_SHARE } else { 1 } }
    }

    /// Searches on, after the general path has done this much `work`.
    pub fn take_turn(&mut self, work: usize, tally: &mut Tally) -> Result<Finding, Stop> {
        let Some(hunt) = &mut self.hunt else { return Ok(Finding::Open) };
        let Some(finding) = hunt.run(work.saturating_mul(self.share), tally)? else {
            return Ok(Finding::Open);
        };
        self.hunt = None;
        Ok(finding)
    }
}

/// `None` if the lanes cannot take the layout or one of its clues.
fn tables_and_clues<const W: usize>(position: &Position, model: &Model<W>) -> Option<(Tables, Clues)> {
    let layout = position.declared_layout();
    let hidden = layout.hidden_houses().iter().map(|house| &house.cells).collect_vec();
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
