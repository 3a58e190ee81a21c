use std::sync::Arc;

use crate::model::{CageClue, Clue, LayoutBuilder, Operator};
use crate::{Board, Cell, HouseId, JoinText, Position, Text, text};

const ROW: HouseId = HouseId(0);
const RENBAN: HouseId = HouseId(1);
const CAGE: HouseId = HouseId(2);

fn position() -> Position {
    let cells = |range: std::ops::Range<usize>| range.map(Cell::new).collect::<Vec<_>>();
    let mut builder = LayoutBuilder::new(Board::rectangle(4, 4, 4).unwrap());
    builder.house("r1", "row", cells(0..4)).unwrap();
    builder.house("renban.1", "renban", cells(4..6)).unwrap();
    let (kind, title) = ("renban".to_owned(), "renban at r2c1".to_owned());
    builder.clue(Clue { kind, title, cells: cells(4..6), ..Clue::default() });
    builder.cage("k1", cells(8..10), Some(CageClue { operator: Operator::Sum, total: 5 }), true).unwrap();
    Position::new(Arc::new(builder.build()))
}

/// The phrases run together, with the number of cells after each that names some.
fn marked(text: &Text) -> String {
    let phrases = text.phrases(&position()).into_iter().map(|phrase| match phrase.cells.len() {
        0 => phrase.words,
        count => format!("<{}:{count}>", phrase.words),
    });
    phrases.collect()
}

#[test]
fn a_template_takes_words_numbers_and_names() {
    let text =
        text!("{{{}}} {} {} in {}{}", 12, "fill", Text::cells([1, 0, 1].map(Cell::new)), ROW, None::<char>);
    assert_eq!(text.render(&position()), "{12} fill r1c12 in r1");
    assert_eq!(marked(&text), "{12} fill <r1c12:2> in <r1:4>");
}

#[test]
fn words_that_look_like_names_stay_words() {
    assert_eq!(marked(&text!("r1c1 k1 renban.1")), "r1c1 k1 renban.1");
}

#[test]
fn the_house_of_a_clue_goes_by_its_title() {
    let text = text!("3{}, 3{}, {}", ROW, RENBAN, Text::house_with_kind(RENBAN));
    assert_eq!(text.render(&position()), "3r1, 3 in renban at r2c1, renban at r2c1");
}

#[test]
fn a_player_knows_a_cage_by_its_place() {
    let text = [ROW, CAGE].map(Text::house_with_kind).listed("and");
    assert_eq!(text.render(&position()), "row r1 and cage k1");
    assert_eq!(marked(&text), "row <r1:4> and <the 5 cage at r3c1:2>");
}

#[test]
fn lists_have_commas_and_a_conjunction() {
    let listed = |count| (1..=count).listed("or").render(&position());
    assert_eq!([0, 1, 2, 3].map(listed), ["", "1", "1 or 2", "1, 2 or 3"]);
}

#[test]
fn an_ending_goes_after_the_last_name_of_the_first_line() {
    let mut text = text!("in {}\n{} is next", ROW, Cell(4));
    text.extend_first_line(&text!(" => {}", Cell(0)));
    assert_eq!(marked(&text), "in <r1:4> => <r1c1:1>\n<r2c1:1> is next");
}
