//! Clues that would leave a draft with one solution, or with few.
//!
//! Every small clue that there is room for is tested on all the solutions. Where none leaves just one, clues are
//! combined greedily for each of many solutions.

use std::collections::HashSet;

use coverset_engine::{Board, Cell, Digit, Interrupt, Interrupted};
use coverset_variants::{NewClue, OpenKind, Puzzle};
use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::kinds::forms::{Forms, choices};
use super::kinds::places::{Mark, Place, SLANTED, STRAIGHT, are_twins, crowds, rays, twins, ways_on};

/// The solutions for which clues are combined.
const MOST_TARGETS: usize = 200;

/// A clue, and the solutions that meet it.
struct Offer {
    clue: NewClue,
    place: Place,
    meeting: FixedBitSet,
}

/// Up to `most` sets of clues that leave one solution, smallest first. Unless one clue is enough, up to `most` single
/// clues follow: those that leave the fewest.
pub fn suggest(
    draft: &Puzzle,
    kinds: &[OpenKind],
    solutions: &[Vec<Digit>],
    most: usize,
    interrupt: Interrupt,
) -> Result<Vec<Vec<NewClue>>, Interrupted> {
    let (board, own) = (draft.setup.layout.board(), Mark::all_of(&draft.setup.layout));
    let (mut forms, mut offers) = (Forms::new(draft), Vec::new());
    for kind in kinds {
        let before = offers.len();
        for mut blanks in blanks(board, kind) {
            blanks.retain(|blank| {
                !own.iter()
                    .any(|mark| crowds(board, (mark.place, &mark.cells), (Place::of(kind), &blank.cells)))
            });
            if offers.len() == before {
                offers.extend(try_out(kind, &blanks, solutions, &mut forms, interrupt)?);
            }
        }
    }
    let left = |offer: &Offer| offer.meeting.count_ones(..);
    offers.sort_by_cached_key(|offer| (left(offer), offer.clue.cells.len()));
    let singles = offers.iter().take(most).map(|offer| vec![offer.clue.clone()]);
    if offers.first().is_none_or(|best| left(best) == 1) {
        return Ok(singles.collect());
    }
    let mut groups = Vec::new();
    for target in (0..solutions.len()).step_by(solutions.len().div_ceil(MOST_TARGETS)) {
        interrupt.check()?;
        groups.extend(isolate(board, &offers, target));
    }
    groups.sort_by_key(|group| (group.len(), group.iter().map(|clue| clue.cells.len()).sum::<usize>()));
    Ok(groups.into_iter().take(most).chain(singles).collect())
}

/// The small clues of a kind, without their values. A second list serves only if the first has no use.
fn blanks(board: &Board, kind: &OpenKind) -> [Vec<NewClue>; 2] {
    let cells = board.cells().map(|cell| vec![cell]).collect_vec();
    let longer = |lines: &[Vec<Cell>]| {
        lines
            .iter()
            .flat_map(|line| ways_on(board, line).map(|(_, cell)| [&line[..], &[cell]].concat()))
            .collect_vec()
    };
    let larger = |patches: &[Vec<Cell>]| {
        let grown = patches.iter().flat_map(|patch| {
            let beside =
                patch.iter().flat_map(|&cell| board.adjacent(cell)).filter(|cell| !patch.contains(cell));
            beside.map(|cell| patch.iter().copied().chain([cell]).sorted_unstable().collect_vec())
        });
        grown.unique().collect_vec()
    };
    let patches = || [larger(&cells), larger(&larger(&cells))].concat();
    let pairs = || {
        let starts = larger(&cells)
            .into_iter()
            .cartesian_product(board.cells())
            .filter(|(shape, start)| shape[0] < *start);
        starts.filter_map(|(shape, start)| twins(board, &shape, start)).collect()
    };
    let shapes = match Place::of(kind) {
        Place::Line => {
            let threes = longer(&longer(&cells));
            let is_upright =
                |line: &Vec<Cell>| line.windows(2).all(|step| board.adjacent(step[0]).contains(&step[1]));
            let fours = longer(&threes).into_iter().filter(is_upright).collect();
            [[longer(&cells), threes, fours].concat(), Vec::new()]
        }
        Place::Outside => [rays(board, STRAIGHT), rays(board, SLANTED)],
        Place::Patch if kind.has_parts() => [pairs(), Vec::new()],
        Place::Patch => [patches(), pairs()],
        Place::Cage | Place::Scattered => [patches(), Vec::new()],
        place => [place.slots(board), Vec::new()],
    };
    shapes.map(|all| {
        all.iter().map(|cells| NewClue { is_halved: kind.has_parts(), ..kind.on(cells) }).collect()
    })
}

/// The clues that some solutions meet and others do not. Of those that the same solutions meet, only the first is kept.
fn try_out(
    kind: &OpenKind,
    blanks: &[NewClue],
    solutions: &[Vec<Digit>],
    forms: &mut Forms,
    interrupt: Interrupt,
) -> Result<Vec<Offer>, Interrupted> {
    let (place, mut seen, mut offers) = (Place::of(kind), HashSet::new(), Vec::new());
    let size = forms.board().size() as u128;
    for blank in blanks {
        // Solutions that agree in a clue's cells are tested once.
        let digits = |&index: &usize| {
            let pack = |packed: u128, cell: &Cell| {
                packed.checked_mul(size)?.checked_add(solutions[index][cell.index()].index() as u128)
            };
            blank.cells.iter().try_fold(0, pack).filter(|_| !kind.reads_places).ok_or(index)
        };
        let keyed = (0..solutions.len()).map(|index| (digits(&index), index)).sorted_unstable().collect_vec();
        let alike = keyed.chunk_by(|a, b| a.0 == b.0).collect_vec();
        if alike.len() == 1 {
            continue;
        }
        let hides_order = [Place::Cage, Place::Patch, Place::Scattered].contains(&place)
            && !are_twins(forms.board(), &blank.cells);
        for values in choices(forms.board(), kind, blank.cells.len(), &mut ChaCha8Rng::seed_from_u64(0)) {
            interrupt.check()?;
            let mut meeting_of = |clue: &NewClue| {
                let (meets, mut meeting) =
                    (forms.test(kind, clue), FixedBitSet::with_capacity(solutions.len()));
                let met = alike.iter().filter(|group| meets(&solutions[group[0].1]));
                meeting.extend(met.flat_map(|group| group.iter().map(|&(_, index)| index)));
                meeting
            };
            let clue = kind.filling(blank, &values);
            let meeting = meeting_of(&clue);
            if !(meeting.is_clear() || meeting.is_full() || seen.contains(&meeting))
                && (!hides_order || clue.reorderings().all(|turned| meeting_of(&turned) == meeting))
            {
                seen.insert(meeting.clone());
                offers.push(Offer { place, clue, meeting });
            }
        }
    }
    Ok(offers)
}

/// Clues that only the solution at this place meets. Each in turn is the one that leaves the fewest.
fn isolate(board: &Board, offers: &[Offer], target: usize) -> Option<Vec<NewClue>> {
    let mut open = offers.iter().filter(|offer| offer.meeting.contains(target)).collect_vec();
    let left_by = |chosen: &[&Offer]| {
        let mut left = chosen.first()?.meeting.clone();
        chosen.iter().for_each(|offer| left.intersect_with(&offer.meeting));
        Some(left)
    };
    let mut chosen = vec![*open.first()?];
    while let Some(left) = left_by(&chosen).filter(|left| left.count_ones(..) > 1) {
        let last = *chosen.last()?;
        open.retain(|offer| {
            !left.is_subset(&offer.meeting)
                && !crowds(board, (last.place, &last.clue.cells), (offer.place, &offer.clue.cells))
        });
        chosen.push(open.iter().min_by_key(|offer| left.intersection_count(&offer.meeting))?);
    }
    for place in (0..chosen.len()).rev() {
        let rest = [&chosen[..place], &chosen[place + 1..]].concat();
        if left_by(&rest).is_some_and(|left| left.count_ones(..) == 1) {
            chosen = rest;
        }
    }
    Some(chosen.into_iter().map(|offer| offer.clue.clone()).sorted_by_key(|clue| clue.cells[0]).collect())
}
