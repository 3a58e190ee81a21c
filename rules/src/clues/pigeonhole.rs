//! The pigeonhole principle in one house. A full house holds each digit of a class once. If its clues and cells need
//! that many of the class between them, none takes more than it needs, and the other cells take none.

use coverset_engine::{Bound, HouseId};

use super::FAMILY;
use super::members::{Crowded, Member};
use crate::sums::counted::offer_bound;
use crate::technique::*;

/// Every class of the missing digits is tried, so there must be no more of those than this.
const MOST_MISSING: usize = 10;

/// When one step is wanted, only the simplest classes of a house are offered.
const MOST_CLASSES: usize = 2;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "pigeonhole",
        "Pigeonhole",
        3.72,
        "The clues and cells of a house need all of its digits of some class between them.",
    ),
    find,
    describe: no_notation,
};

fn find(view: &View, findings: &mut Findings) -> Search {
    let position = view.position;
    for (house, members) in Crowded::of(view)?.0.iter().filter(|one| position.layout().is_full(one.0)) {
        view.interrupt.check()?;
        let held = members.iter().flat_map(|member| &member.combinations);
        let missing = held.fold(DigitSet::EMPTY, |all, one| all | one.digits).iter().collect_vec();
        let classes = missing.iter().copied().powerset().take_while(|_| missing.len() <= MOST_MISSING);
        let classes =
            classes.map(DigitSet::from_iter).filter(|class| (1..missing.len()).contains(&class.len()));
        let counts = classes
            .filter_map(|class| count(position, *house, members, class))
            .sorted_by_key(|count| count.0);
        for (size, bound) in counts.take(if findings.wants_all() { usize::MAX } else { MOST_CLASSES }) {
            if size <= findings.size_limit() {
                offer_bound(position, findings, bound, |_| Some(size));
            }
        }
    }
    Ok(())
}

/// The count of a class with its size, if the members need all of it, and some could take more.
fn count(position: &Position, house: HouseId, members: &[Member], class: DigitSet) -> Option<(usize, Bound)> {
    let counts = |member: &Member| {
        member.combinations.iter().map(|one| (one.digits & class).len()).minmax().into_option()
    };
    let counts: Vec<(usize, usize)> = members.iter().map(counts).collect::<Option<_>>()?;
    if counts.iter().map(|one| one.0).sum::<usize>() != class.len() || counts.iter().all(|one| one.0 == one.1)
    {
        return None;
    }
    let is_within = |cell: &&Cell| (position.marks(**cell) - class).is_empty();
    let groups = members.iter().map(|member| &member.piece.group).zip(&counts);
    let telling = groups.filter(|(group, count)| count.0 > group.cells.iter().filter(is_within).count());
    let clues = telling.map(|(group, _)| (group.clone(), vec![1; group.cells.len()])).collect_vec();
    let scores = position.board().digits().iter().map(|digit| i64::from(class.contains(digit))).collect();
    let size = 4 * counts.iter().filter(|count| count.0 > 0).count() + class.len();
    (!clues.is_empty()).then(|| (size, Bound { scores, houses: vec![(house, 1)], clues, ..Bound::default() }))
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    fn dots(variant: &str, cells: &[&str]) -> Case {
        let dots: Vec<_> =
            cells.iter().map(|cells| format!("{{ kind = 'black-dot', cells = '{cells}' }}")).collect();
        Case::new("kropki")
            .extending(variant)
            .with(&format!("clues = [{}]", dots.join(", ")))
            .after("whole-clue")
    }

    #[test]
    fn three_black_dots_in_a_row_use_up_2_and_4() {
        dots("classic", &["r1c12", "r1c34", "r1c56"]).removes("pigeonhole", "-246 r1c789");
    }

    #[test]
    fn they_do_so_on_a_diagonal_too() {
        dots("diagonal", &["r1c1 r2c2", "r3c3 r4c4", "r5c5 r6c6"])
            .removes("pigeonhole", "-246 r7c7,r8c8,r9c9");
    }

    #[test]
    fn two_leave_room() {
        dots("classic", &["r1c12", "r1c45"]).finds_nothing("pigeonhole");
        Case::example("classic").finds_nothing("pigeonhole");
    }
}
