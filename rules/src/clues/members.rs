//! A house as the pieces of clues and the lone cells that share its digits out.

use coverset_engine::HouseId;
use coverset_engine::fillings::Combination;
use coverset_engine::model::House;
use rustc_hash::FxHashMap;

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

/// Per house, the digits of its cells and of its pieces' when it last was not crowded.
#[derive(Default)]
struct Roomy(FxHashMap<HouseId, Vec<DigitSet>>);

impl Crowded {
    pub fn of<'a>(view: &'a View) -> Result<&'a Self, Interrupted> {
        view.derived(|| {
            let (layout, mut crowded) = (view.position.layout(), Vec::new());
            for (id, house) in
                layout.houses().filter(|_| !layout.clues().is_empty() || !layout.cages().is_empty())
            {
                let pieces = Piece::meeting(view, house)?;
                let cells = house.cells.iter().chain(pieces.iter().flat_map(|piece| &piece.fillings.cells));
                let digits = cells.map(|&cell| view.position.candidates(cell)).collect_vec();
                if view.with_warm_start(|Roomy(roomy)| roomy.get(&id) == Some(&digits)) {
                    continue;
                }
                let members = members(view.position, house, pieces);
                let all = (0..members.len()).collect_vec();
                match all.iter().any(|&own| !unfitting(&members, own, &all).is_empty()) {
                    true => crowded.push((id, members)),
                    false => _ = view.with_warm_start(|Roomy(roomy)| roomy.insert(id, digits)),
                }
            }
            Ok(Self(crowded))
        })
    }
}

/// There are none unless one is a piece of a clue.
fn members(position: &Position, house: &House, meeting: Vec<Piece>) -> Vec<Member> {
    let mut free = house.cells.iter().copied().filter(|&cell| position.is_open(cell)).collect_vec();
    let mut pieces = Vec::new();
    for mut piece in meeting {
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
    pieces.into_iter().map(member).collect()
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
