//! Counts in words, with sets multiplied out as Xsudo does.

use std::collections::BTreeMap;

use coverset_engine::HouseId;

use crate::technique::*;

/// Sets in few words: `r2c1379 38r2`. A set that is listed twice is `2×5r1`.
pub fn sets_text(position: &Position, sets: &[Set]) -> Text {
    spelled(position, sets, &Text::from)
}

/// The same as an analyst types it, with every house under its short name.
pub fn sets_as_typed(position: &Position, sets: &[Set]) -> String {
    spelled(position, sets, &|house| position.layout().house(house).name.as_str().into()).render(position)
}

fn spelled(position: &Position, sets: &[Set], name: &dyn Fn(HouseId) -> Text) -> Text {
    let by_times = sets.iter().sorted_unstable().dedup_with_count().into_group_map();
    let named = |(times, sets): (usize, Vec<&Set>)| {
        let prefix = if times == 1 { String::new() } else { format!("{times}×") };
        text!("{}{}", prefix, words(position, &sets, &format!(" {prefix}"), name))
    };
    by_times.into_iter().sorted_unstable().map(named).joined(" ")
}

fn words(position: &Position, distinct: &[&Set], separator: &str, name: &dyn Fn(HouseId) -> Text) -> Text {
    let board = position.board();
    let (mut cells, mut listed) = (Vec::new(), Vec::new());
    let mut houses: BTreeMap<HouseId, DigitSet> = BTreeMap::new();
    for &set in distinct {
        match set {
            Set::Cell(cell) => cells.push(*cell),
            Set::House(house, digit) => *houses.entry(*house).or_default() |= DigitSet::of(*digit),
            Set::Listed(members) => {
                let members = members.iter().map(|&one| text!("{}{}", board.value_of(one), one.cell));
                listed.push(text!("{{{}}}", members.joined(",")));
            }
        }
    }
    let cells = (!cells.is_empty()).then(|| notation::cells_with(board, cells, separator));
    // Digits can be run together only while no value takes two characters.
    let is_compact = board.digits().iter().all(|digit| (0..10).contains(&board.value(digit)));
    let in_house = |(house, digits): (HouseId, DigitSet)| {
        let values = digits.iter().map(|digit| board.value(digit));
        match is_compact {
            true => values.collect::<Text>() + name(house),
            false => values.map(|value| text!("{}{}", value, name(house))).joined(separator),
        }
    };
    cells.into_iter().chain(houses.into_iter().map(in_house)).chain(listed).joined(separator)
}

/// `2 truths {1r1 1r5} in 2 links {1c1 1c5}, rank 0`.
pub(super) fn describe(step: &Step, position: &Position) -> Text {
    let [truths, links] = ["base", "cover"].map(|role| step.sets(role).cloned().collect_vec());
    let side = |sets: &[Set], noun| {
        text!("{} {{{}}}", notation::counted(sets.len(), noun), sets_text(position, sets))
    };
    let rank = links.len() as i64 - truths.len() as i64;
    let fins = step.candidates("fin").map(|fins| notation::candidates(position.board(), fins));
    let fins = fins.map(|fins| text!(" but for {}", fins)).collect::<Text>();
    text!("{} in {}{}, rank {}", side(&truths, "truth"), side(&links, "link"), fins, rank)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    fn worded(case: Case, names: &str) -> String {
        let position = case.setup().position();
        let sets = names.split(' ').map(|name| notation::parse_set(position.layout(), name).unwrap());
        sets_as_typed(&position, &sets.collect_vec())
    }

    #[test]
    fn sets_are_run_together_and_repeats_are_kept() {
        assert_eq!(worded(Case::new("classic"), "8r2 r2c3 3r2 r2c1 3r2 1b1"), "r2c13 8r2 1b1 2×3r2");
    }

    #[test]
    fn digits_stay_apart_where_they_could_be_misread() {
        assert_eq!(worded(Case::new("latin").with("size = 12"), "1r2 2r2 12r2"), "1r2 2r2 12r2");
    }
}
