//! Clues, or parts of them, whose fillings are few enough to list. The lists last for a whole solve, and only shrink.

use std::sync::Arc;

use coverset_engine::fillings::{GroupFillings, Listed};
use coverset_engine::model::House;
use coverset_engine::{ConstraintId, Group};
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::unit::Unit;
use crate::technique::*;

/// The partial fillings that listing one piece may visit.
const EFFORT: usize = 20_000;
/// No piece has more open cells.
const MOST_OPEN_CELLS: usize = 9;

/// Where there are more pieces than this, as under a rule for the whole grid, those made of pairs are left out.
const MOST_PIECES: usize = 500;

/// Constraints with their fillings.
#[derive(Clone)]
pub(crate) struct Piece {
    /// Its cells are the open cells of the grid that are looked at.
    pub group: Group,
    pub fillings: Arc<GroupFillings>,
}

/// The digits of a piece's cells when it was last listed, and its fillings unless those were too many.
type LastListed = (Vec<DigitSet>, Option<Arc<GroupFillings>>);

#[derive(Default)]
struct Known(FxHashMap<Vec<ConstraintId>, LastListed>);

/// The constraints of each clue and cage, and those of each chain of two-cell clues.
struct Wholes {
    units: Vec<Vec<ConstraintId>>,
    chains: Vec<Vec<ConstraintId>>,
}

impl Piece {
    /// `None` if the constraints have too many fillings, or fewer than two open cells of the grid.
    pub fn new(view: &View, constraints: Vec<ConstraintId>) -> Option<Self> {
        let (position, board) = (view.position, view.position.board());
        let all =
            constraints.iter().flat_map(|&id| &position.constraint(id).cells).copied().unique().collect_vec();
        let open = all.iter().copied().filter(|&cell| position.is_open(cell));
        let cells = open.clone().filter(|&cell| board.is_drawn(cell)).collect_vec();
        if cells.len() < 2 || open.count() > MOST_OPEN_CELLS || all.len() > 4 * MOST_OPEN_CELLS {
            return None;
        }
        let (group, digits) =
            (Group { cells, constraints }, all.iter().map(|&cell| position.candidates(cell)).collect_vec());
        let fillings = view.with_warm_start(|Known(known)| {
            let size = |digits: &[DigitSet]| digits.iter().map(|set| set.len() as f64).product::<f64>();
            let (then, fillings) = known.entry(group.constraints.clone()).or_default();
            match fillings {
                _ if *then == digits => {}
                Some(fillings) => Arc::make_mut(fillings).retain(position.all_candidates()),
                // It is tried again once it is much smaller.
                None if !then.is_empty() && 2.0 * size(&digits) > size(then) => return None,
                None => {
                    let sight = position.layout().into();
                    *fillings =
                        GroupFillings::new(sight, position, &group, position.all_candidates(), EFFORT)
                            .map(Arc::new);
                }
            }
            *then = digits;
            fillings.clone()
        });
        Some(Self { group, fillings: fillings? })
    }

    /// One open cell, with no constraint.
    pub fn of_cell(position: &Position, cell: Cell) -> Option<Self> {
        let group = Group { cells: vec![cell], constraints: Vec::new() };
        let fillings = GroupFillings::new(
            position.layout().into(),
            position,
            &group,
            position.all_candidates(),
            EFFORT,
        )?;
        Some(Self { group, fillings: Arc::new(fillings) })
    }

    pub fn listed(&self) -> Listed<'_> {
        Listed { own: &self.group.cells, fillings: &self.fillings }
    }

    /// Each whole clue or cage that can be listed, and then each chain of two-cell clues.
    pub fn wholes(view: &View) -> Result<Vec<Self>, Interrupted> {
        let Wholes { units, chains } = Wholes::of(view)?;
        Ok(units.iter().chain(chains).filter_map(|ids| Self::new(view, ids.clone())).collect())
    }

    /// For each clue or cage with two open cells in `house`, or its chain, as much of it as can be listed. Those with
    /// most cells there come first.
    pub fn meeting(view: &View, house: &House) -> Result<Vec<Self>, Interrupted> {
        let (position, Wholes { units, chains }) = (view.position, Wholes::of(view)?);
        let open = |id: &ConstraintId| {
            position.constraint(*id).cells.iter().copied().filter(|&cell| position.is_open(cell))
        };
        let inside = |ids: &[ConstraintId]| {
            ids.iter().flat_map(open).filter(|&cell| house.contains(cell)).unique().count()
        };
        let part = |ids: &[ConstraintId], test: &dyn Fn(&ConstraintId) -> bool| {
            Self::new(view, ids.iter().copied().filter(test).collect())
        };
        let mut pieces: Vec<Self> = Vec::new();
        for ids in chains.iter().chain(units).filter(|ids| inside(ids) > 1) {
            if !pieces.iter().any(|piece| piece.group.constraints.contains(&ids[0])) {
                view.interrupt.check()?;
                let piece = part(ids, &|_| true)
                    .or_else(|| part(ids, &|id| open(id).any(|cell| house.contains(cell))))
                    .or_else(|| part(ids, &|id| open(id).all(|cell| house.contains(cell))));
                pieces.extend(piece);
            }
        }
        pieces.iter_mut().for_each(|piece| piece.group.cells.retain(|&cell| house.contains(cell)));
        pieces.sort_by_key(|piece| std::cmp::Reverse(piece.group.cells.len()));
        Ok(pieces)
    }

    /// Every whole that can be listed, and of the other clues their parts in houses and their single constraints.
    pub fn all(view: &View) -> Result<Vec<Self>, Interrupted> {
        let (mut lists, Wholes { units, chains }) = (Vec::new(), Wholes::of(view)?);
        for ids in units.iter().chain(chains) {
            view.interrupt.check()?;
            match Self::new(view, ids.clone()) {
                Some(_) => lists.push(ids.clone()),
                None => lists.extend(ids.iter().map(|&id| vec![id])),
            }
        }
        for (_, house) in view.position.layout().houses() {
            lists.extend(Self::meeting(view, house)?.into_iter().map(|piece| piece.group.constraints));
        }
        let mut lists = lists.into_iter().unique().collect_vec();
        if lists.len() > MOST_PIECES {
            lists.retain(|ids| !ids.iter().all(|&id| view.position.constraint(id).is_pair()));
        }
        Ok(lists.into_iter().filter_map(|ids| Self::new(view, ids)).collect())
    }
}

impl Wholes {
    fn of<'a>(view: &'a View) -> Result<&'a Self, Interrupted> {
        let position = view.position;
        view.derived(|| {
            let units = Unit::of_clues(position).chain(Unit::of_cages(position)).collect_vec();
            let is_link = |unit: &&Unit| matches!(unit.constraints[..], [id] if position.constraint(id).is_pair() && unit.open.len() == 2);
            let links = units.iter().filter(is_link).filter(|unit| unit.open.iter().all(|&cell| position.board().is_drawn(cell)));
            let mut joined = UnionFind::<usize>::new(position.board().cell_count());
            links.clone().for_each(|link| _ = joined.union(link.open[0].index(), link.open[1].index()));
            let chains = links.map(|link| (joined.find(link.open[0].index()), link.constraints[0])).into_group_map();
            let chains = chains.into_values().filter(|ids| ids.len() > 1).sorted_unstable().collect();
            Ok(Self { units: units.into_iter().map(|unit| unit.constraints).collect(), chains })
        })
    }
}
