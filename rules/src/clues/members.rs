//! A house as the pieces of clues and the lone cells that share its digits out.

use coverset_engine::HouseId;
use coverset_engine::fillings::Combination;
use coverset_engine::model::House;

use super::pieces::Piece;
use crate::technique::*;

/// A house is given up once its members can use this many different sets of digits.
const MOST_SETS: usize = 2000;

/// A piece or a lone cell, with the combinations that it has by itself.
pub(super) struct Member {
    pub piece: Piece,
    pub combinations: Vec<Combination>,
}

/// The houses in which some member has a combination that the others leave no room for. No two members of a house
/// share a cell of it.
pub(super) struct Crowded(pub Vec<(HouseId, Vec<Member>)>);

impl Crowded {
    pub fn of<'a>(view: &'a View) -> Result<&'a Self, Interrupted> {
        view.derived(|| {
            let (layout, mut crowded) = (view.position.layout(), Vec::new());
            for (id, house) in
                layout.houses().filter(|_| !layout.clues().is_empty() || !layout.cages().is_empty())
            {
                let members = members(view, house)?;
                let all = (0..members.len()).collect_vec();
                if all.iter().any(|&own| !unfitting(&members, own, &all).is_empty()) {
                    crowded.push((id, members));
                }
            }
            Ok(Self(crowded))
        })
    }
}

/// There are none unless one is a piece of a clue.
fn members(view: &View, house: &House) -> Result<Vec<Member>, Interrupted> {
    let position = view.position;
    let mut free = house.cells.iter().copied().filter(|&cell| position.is_open(cell)).collect_vec();
    let mut pieces = Vec::new();
    for mut piece in Piece::meeting(view, house)? {
        piece.group.cells.retain(|cell| free.contains(cell));
        if piece.group.cells.len() > 1 {
            free.retain(|cell| !piece.group.cells.contains(cell));
            pieces.push(piece);
        }
    }
    if !pieces.is_empty() {
        pieces.extend(free.into_iter().filter_map(|cell| Piece::of_cell(position, cell)));
    }
    let member =
        |piece: Piece| Member { combinations: piece.listed().combinations(position.all_candidates()), piece };
    Ok(pieces.into_iter().map(member).collect())
}

/// The combinations of the member `own` that share a digit with every way to fill the `others`.
pub(super) fn unfitting(members: &[Member], own: usize, others: &[usize]) -> Vec<DigitSet> {
    let mut used = vec![DigitSet::EMPTY];
    for member in others.iter().filter(|&&other| other != own).map(|&other| &members[other]) {
        let pairs = used.iter().cartesian_product(&member.combinations);
        used = pairs
            .filter(|(used, one)| (**used & one.digits).is_empty())
            .map(|(&used, one)| used | one.digits)
            .collect();
        used.sort_unstable();
        used.dedup();
        if used.len() > MOST_SETS {
            return Vec::new();
        }
    }
    let own = members[own].combinations.iter().map(|one| one.digits);
    own.filter(|&digits| used.iter().all(|&used| !(used & digits).is_empty())).collect()
}
