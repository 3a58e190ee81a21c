//! The combinations of a cage that depends on layers or unknowns, in words.

use coverset_engine::Digit;
use coverset_engine::fillings::Listing;
use coverset_engine::model::{Constraint, Role};

use crate::technique::*;

/// `13(2) at r1c1 = {49/3*7}, where * is a doubler`, or `T(2) at r1c1 = {12/13} for T = 3/4`.
pub(super) fn describe(position: &Position, cage: &Constraint, name: Text) -> Text {
    let (board, Some(listing)) = (position.board(), Listing::new(position, cage)) else {
        return text!("{} cannot be filled otherwise", name);
    };
    let filled = cage.cells.iter().filter(|&&cell| !position.is_open(cell));
    let filled =
        filled.filter_map(|&cell| Some(cell.with(position.candidates(cell).single()?))).collect_vec();
    let whole = |filling: &[Digit]| {
        let open = listing.cells.iter().zip(filling).map(|(cell, &digit)| cell.with(digit));
        open.chain(filled.iter().copied()).collect_vec()
    };
    let fillings = listing.iter().map(whole).collect_vec();
    let is_mark = |one: &&Candidate| matches!(board.role(one.cell), Role::Layered(layer, _) if layer.digits.first() != Some(one.digit));
    let marks =
        fillings.iter().flatten().filter(is_mark).map(|&one| board.name_of(one)).unique().collect_vec();
    let spelled = |filling: &Vec<Candidate>| {
        let digits = filling.iter().filter(|one| board.is_drawn(one.cell)).map(|drawn| {
            let own = filling.iter().filter(is_mark).filter(|one| board.ground(one.cell) == Some(drawn.cell));
            let signs = own.map(|one| match marks.len() {
                1 => "*".to_owned(),
                _ => format!("({})", board.name_of(*one)),
            });
            (drawn.digit, signs.collect::<String>())
        });
        digits.sorted_unstable().map(|(digit, signs)| format!("{}{signs}", board.digit_name(digit))).join("")
    };
    let combinations = fillings.iter().map(spelled).sorted_unstable().dedup().collect_vec();
    let is_listed = combinations.len() <= notation::MOST_COMBINATIONS_LISTED;
    let mut text = match is_listed {
        true => text!("{} = {{{}}}", name, combinations.join("/")),
        false => text!("{} has {} combinations", name, combinations.len()),
    };
    for unknown in
        board.unknowns().iter().filter(|one| one.cells().iter().all(|cell| cage.cells.contains(cell)))
    {
        let value = |filling: &Vec<Candidate>| {
            let figure = |&(cell, place): &(Cell, i64)| {
                filling.iter().find(|one| one.cell == cell).map(|&one| board.value_of(one) * place)
            };
            unknown.figures.iter().filter_map(figure).sum::<i64>()
        };
        let values = fillings
            .iter()
            .map(value)
            .filter(|value| unknown.values.contains(value))
            .sorted_unstable()
            .dedup();
        text += text!(" for {} = {}", unknown.name, values.joined("/"));
    }
    match marks[..] {
        [mark] if is_listed => text!("{}, where * is {}", text, mark),
        _ => text,
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn a_doubled_digit_is_starred() {
        let cage = "size = 4\ncages = [{ cells = 'r1c12', sum = 11 }]
            layers.doubler = { values = [0, 1], one_per = ['row'], worth = 'a * (1 + doubler)' }";
        let texts = Case::new("killer").with(cage).texts("cage-combinations");
        assert_eq!(texts, ["11(2) at r1c1 = {34*}, where * is a doubler => -12 r1c12"]);
    }

    #[test]
    fn an_unknown_total_is_given_with_the_combinations() {
        let cage = "unknowns = { T = '3..4' }\ncages = [{ cells = 'r1c12', sum = 'T' }]";
        let texts = Case::new("killer").with(cage).texts("cage-combinations");
        assert_eq!(texts, ["T(2) at r1c1 = {12/13} for T = 3/4 => -456789 r1c12"]);
    }
}
