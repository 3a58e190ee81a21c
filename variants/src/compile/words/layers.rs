//! The rules that layers and unknowns declare for themselves, in words.

use coverset_engine::model::{House, Layer, Role, Unknown, Values, Words};
use coverset_engine::notation::with_article;
use coverset_engine::{Board, Cell, Digit, DigitSet, notation};
use itertools::Itertools;

use super::house;
use crate::phrases::{sentence, spaced};

/// The cells of which a rule speaks, such as `doubler` and `doublers`, or `cell with the bonus 2`.
struct Marked {
    one: String,
    many: String,
    /// The word that tells them, if one does.
    word: Option<String>,
}

impl Marked {
    /// The cells in which a variable like this `variable` has one of the `digits`.
    fn new(board: &Board, variable: Cell, digits: DigitSet) -> Self {
        let values = either(board.values_of(variable), digits);
        let with = |ending: String| (format!("cell {ending}"), format!("cells {ending}"), None);
        let other = (board.domain(variable) - digits).single().filter(|_| digits.len() > 3);
        let (one, many, word) = match (board.role(variable), values.split_once(' ')) {
            (Role::Layered(layer, _), _) if board.takes_numbers(variable) && other.is_some() => {
                let other = either(board.values_of(variable), other.into_iter().collect());
                with(format!("with {} other than {other}", with_article(&spaced(&layer.name))))
            }
            (Role::Layered(layer, _), _) if board.takes_numbers(variable) => {
                with(format!("with the {} {values}", spaced(&layer.name)))
            }
            (Role::Layered(..), Some(("a" | "an", noun))) => {
                (spaced(noun), spaced(&notation::word_for(&values, 2)), Some(spaced(noun)))
            }
            (Role::Layered(..), Some(("no", noun))) => {
                with(format!("without {}", with_article(&spaced(noun))))
            }
            (Role::Layered(..), _) => {
                let word = spaced(&values);
                (format!("{word} cell"), format!("{word} cells"), Some(word))
            }
            _ => with(format!("with {values}")),
        };
        Self { one, many, word }
    }
}

/// `1, 3 or 5`.
pub(crate) fn either(table: &Values, digits: DigitSet) -> String {
    let rising = digits.iter().sorted_by_key(|&digit| table.value(digit));
    notation::list(rising.map(|digit| table.name(digit).to_owned()), "or")
}

fn words(name: String, rule: &str) -> Words {
    Words { name, rule: Some(sentence(rule)) }
}

/// Exactly one cell of a house has one of the `marks`.
pub(in crate::compile) fn one_per_house(board: &Board, layer: &Layer, marks: DigitSet, own: &House) -> Words {
    let Marked { one, word, .. } = Marked::new(board, layer.at(Cell(0)), marks);
    let name = format!("one {one} {} {}", if word.is_some() { "of" } else { "in" }, house(board, own));
    words(name, &format!("every {} has exactly one {one}", own.kind))
}

/// The same among the cells that hold a digit.
pub(in crate::compile) fn one_per_digit(
    board: &Board,
    layer: &Layer,
    marks: DigitSet,
    digit: Digit,
) -> Words {
    let one = Marked::new(board, layer.at(Cell(0)), marks).one;
    let rule = format!("among the cells that hold any one digit, there is exactly one {one}");
    words(format!("one {one} among the {}s", board.symbol(digit)), &rule)
}

pub(in crate::compile) fn distinct(board: &Board, layer: &Layer, own: &House) -> Words {
    let name = spaced(&layer.name);
    let rule = format!("no {name} repeats in {}", with_article(&own.kind));
    words(format!("{name} rule of {}", house(board, own)), &rule)
}

/// The variables like `variable` that have one of the `digits` hang together.
pub(in crate::compile) fn connection(board: &Board, variable: Cell, digits: DigitSet) -> Words {
    let Marked { many, word, .. } = Marked::new(board, variable, digits);
    let name = word.map_or_else(|| format!("region of {many}"), |word| format!("{word} region"));
    words(name, &format!("the {many} form one region, joined by their edges"))
}

/// Each of them is joined to the edge of the grid.
pub(in crate::compile) fn connection_to_edge(board: &Board, variable: Cell, digits: DigitSet) -> Words {
    let Marked { many, .. } = Marked::new(board, variable, digits);
    words(
        format!("chain of {many} to the edge"),
        &format!("the {many} are all joined to the edge of the grid through such cells"),
    )
}

/// A wide unknown takes only its own values.
pub(in crate::compile) fn range(Unknown { name, values, .. }: &Unknown) -> Words {
    let (low, high) = (values[0], values[values.len() - 1]);
    let rule = match high - low + 1 == values.len() as i64 {
        true => format!("{name} is from {low} to {high}."),
        false => format!("{name} is one of its listed values."),
    };
    Words { name: format!("range of {name}"), rule: Some(rule) }
}
