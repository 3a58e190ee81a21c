//! A clue or a cage as one thing.

use coverset_engine::ConstraintId;
use coverset_engine::model::House;

use crate::technique::*;

/// A kind of clue as the name of a step: `Black Dot`.
fn step_name(kind: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    kind.split(['-', '_']).map(capitalised).join(" ")
}

/// The name of a step about one constraint, if that is part of a clue.
pub(crate) fn step_name_of(position: &Position, id: ConstraintId) -> Option<String> {
    position.layout().clue_of(id).filter(|clue| !clue.is_absence).map(|clue| step_name(&clue.kind))
}

/// A clue or a cage that has open cells.
pub(super) struct Unit {
    pub constraints: Vec<ConstraintId>,
    /// In the clue's own order.
    pub open: Vec<Cell>,
    pub step_name: String,
}

impl Unit {
    fn new(position: &Position, constraints: Vec<ConstraintId>, step_name: String) -> Option<Self> {
        let cells = constraints.iter().flat_map(|&id| &position.constraint(id).cells).copied();
        let open = cells.filter(|&cell| position.is_open(cell)).unique().collect_vec();
        (!open.is_empty()).then_some(Self { constraints, open, step_name })
    }

    /// The clues that are drawn.
    pub fn of_clues(position: &Position) -> impl Iterator<Item = Self> {
        position.layout().clues().iter().filter(|clue| !clue.is_absence).filter_map(|clue| {
            let ids = (clue.constraints.start.0..clue.constraints.end.0).map(ConstraintId);
            Self::new(position, ids.collect(), step_name(&clue.kind))
        })
    }

    pub fn of_cages(position: &Position) -> impl Iterator<Item = Self> {
        let cages = position.layout().cages().iter().filter_map(|cage| cage.constraint);
        cages.filter_map(|id| Self::new(position, vec![id], "Cage".to_owned()))
    }

    /// The clues and the cages, if there are clues.
    pub fn beside_clues(position: &Position) -> Vec<Self> {
        if position.layout().clues().is_empty() {
            return Vec::new();
        }
        Self::of_clues(position).chain(Self::of_cages(position)).collect()
    }

    pub fn count_in(&self, house: &House) -> usize {
        self.open.iter().filter(|&&cell| house.contains(cell)).count()
    }
}
