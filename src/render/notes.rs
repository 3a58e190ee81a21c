//! What any picture of a grid shows in some way, and in words the places that none can show.

use coverset_engine::model::{Cage, Clue, Constraint, Edges, House, Layer};
use coverset_engine::model::{MAX_DIGITS, Unknown};
use coverset_engine::{Board, Cell, ConstraintId, Digit, DigitSet, Layout};
use coverset_variants::{cell_in_words, shown_number};
use itertools::Itertools;

/// The houses that no line shows.
pub fn extra_houses(layout: &Layout) -> impl Iterator<Item = &House> {
    let is_extra =
        |house: &&House| ![House::ROW, House::COLUMN, House::BOX, House::CAGE].contains(&house.kind.as_str());
    layout
        .houses()
        .map(|(_, house)| house)
        .filter(is_extra)
        .filter(|house| is_drawn(layout.board(), &house.cells))
}

pub fn is_drawn(board: &Board, cells: &[Cell]) -> bool {
    cells.iter().all(|&cell| board.is_drawn(cell))
}

/// In order, the drawn cells on which these variables lie.
pub fn grounds(board: &Board, variables: &[Cell]) -> Vec<Cell> {
    let cells = variables
        .iter()
        .flat_map(|&one| board.ground(one).into_iter().chain(board.ends(one).into_iter().flatten()));
    cells.sorted_unstable().dedup().collect()
}

/// A layer's digit in one character where it can be: a word's initial, or else its value.
pub fn layer_sign(board: &Board, layer: &Layer, digit: Digit) -> String {
    let values = board.values_of_layer(layer);
    let initial = |digit| values.name(digit).chars().next().filter(|_| !values.name(digit).contains(' '));
    let is_telling = layer.digits.iter().map(initial).all_unique() && !values.is_number(digit);
    initial(digit).filter(|_| is_telling).map_or_else(|| values.value(digit).to_string(), String::from)
}

/// What is known of each unknown for which `digits` gives those that it may have: `T = 12`, `U is 3/4`.
pub fn unknowns(board: &Board, digits: impl Fn(Cell) -> Option<DigitSet>) -> Vec<String> {
    let spelled = |unknown: &Unknown| {
        unknown.figures.iter().try_for_each(|figure| digits(figure.0).map(drop))?;
        let (name, values) =
            (&unknown.name, unknown.values_within(board, |cell| digits(cell).unwrap_or_default()));
        Some(match values[..] {
            [] => format!("{name} has no value"),
            [only] => format!("{name} = {only}"),
            [low, _, .., high] if high - low + 1 == values.len() as i64 => {
                format!("{name} is {low} to {high}")
            }
            [low, .., high] if values.len() > MAX_DIGITS => {
                format!("{name} is one of {} values from {low} to {high}", values.len())
            }
            _ => format!("{name} is {}", values.iter().join("/")),
        })
    };
    board.shown_unknowns().filter_map(spelled).collect()
}

/// The same, and then the regions, each layer and each path in one line.
pub fn values(board: &Board, digits: impl Fn(Cell) -> DigitSet + Copy) -> Vec<String> {
    let spelled = |layer: &Layer| {
        let sign = |cell| {
            digits(layer.at(cell)).single().map_or(".".to_owned(), |digit| layer_sign(board, layer, digit))
        };
        let is_terse = layer.digits.iter().all(|digit| layer_sign(board, layer, digit).chars().count() == 1);
        format!("{} {}", layer.name, board.cells().map(sign).join(if is_terse { "" } else { "," }))
    };
    let digit = |variable| digits(variable).single();
    let regions = board.edges(Edges::REGION).map(|edges| {
        let sign = |number: Option<usize>| {
            number.and_then(|number| Board::default_symbol(number as _)).unwrap_or('.')
        };
        format!("regions {}", edges.region_numbers(board, digit).into_iter().map(sign).join(""))
    });
    let route = |path: &Edges| {
        let cells = path.route(digit).into_iter().flatten().map(|cell| board.cell_name(cell));
        format!("{} {}", path.name, { cells }.join(" "))
    };
    unknowns(board, |unknown| Some(digits(unknown)))
        .into_iter()
        .chain(regions)
        .chain(board.shown_layers().filter(|layer| board.edges(&layer.name).is_none()).map(spelled))
        .chain(board.paths().map(route))
        .collect()
}

/// The houses that have unknowns or a layer's cells, and are part of no clue.
fn undrawn_houses(layout: &Layout, most: usize) -> String {
    let houses =
        layout.houses().map(|(_, house)| house).filter(|house| !is_drawn(layout.board(), &house.cells));
    let own = houses.filter(|house| layout.clues().iter().all(|clue| clue.kind != house.kind));
    let own = own.filter(|house| {
        house.kind != "cipher" && !house.cells.iter().all(|&cell| layout.board().is_helper(cell))
    });
    let spelled =
        |house: &House| house.cells.iter().map(|&cell| cell_in_words(layout.board(), cell)).join(", ");
    listing("no repeats:", most, own.map(spelled).collect())
}

/// The lesser and the greater cell of each sign between neighbours, unless it is part of a clue.
pub fn signs(layout: &Layout) -> impl Iterator<Item = (Cell, Cell)> {
    let declared = (0..).map(ConstraintId).zip(layout.constraints());
    let own = declared.filter(|(id, constraint)| {
        layout.clue_of(*id).is_none() && is_drawn_as_sign(layout.board(), constraint)
    });
    own.filter_map(|(_, pair)| {
        let lesser = pair.lesser_cell(layout.board())?;
        Some((lesser, *pair.cells.iter().find(|&&cell| cell != lesser)?))
    })
}

/// A line each for unclear cages, undrawn houses and the digits' values, where there is something to say.
/// A list of more than `most` is cut short, and the rest counted.
pub fn unshown(layout: &Layout, most: usize) -> impl Iterator<Item = String> + use<> {
    [unclear_cages(layout, most), undrawn_houses(layout, most), worths(layout)]
        .into_iter()
        .filter(|line| !line.is_empty())
}

/// Outlines mislead where a cage is in pieces or shares a cell.
fn unclear_cages(layout: &Layout, most: usize) -> String {
    let board = layout.board();
    let cages_at = layout.cages().iter().flat_map(|cage| &cage.cells).counts();
    let is_unclear =
        |cage: &&Cage| cage.cells.iter().any(|cell| cages_at[cell] > 1) || !is_connected(board, &cage.cells);
    let spelled = |cage: &Cage| {
        let name = cage.corner().map_or_else(
            || cage.name.clone(),
            |clue| format!("{}({})", shown_number(&clue), cage.cells.len()),
        );
        format!("{name} is {}", board.cells_name(cage.cells.iter().copied()))
    };
    listing("cages:", most, layout.cages().iter().filter(is_unclear).map(spelled).collect())
}

/// Each clue that has segments or `is_undrawn`, with its cells in order. The rules spell out those of choices.
pub fn clues(layout: &Layout, is_undrawn: impl Fn(&Clue) -> bool) -> Vec<String> {
    let spelled = |clue: &Clue| {
        let numbers = clue.numbers.iter().map(|number| format!(" {}", shown_number(number)));
        let listed = if clue.is_implied { clue.drawn_cells() } else { &clue.cells };
        let cells = listed.iter().enumerate().map(|(index, &cell)| {
            "| ".repeat(usize::from(clue.breaks.contains(&index))) + &cell_in_words(layout.board(), cell)
        });
        format!("{}{}: {}", clue.kind.replace('-', " "), { numbers }.join(""), { cells }.join(" "))
    };
    let placed = layout.clues().iter().filter(|clue| clue.is_placed);
    let has_segments = |clue: &Clue| !clue.breaks.is_empty() && !clue.is_drawn_on_first;
    placed.filter(|clue| has_segments(clue) || is_undrawn(clue)).map(spelled).unique().collect()
}

/// Arithmetic cannot be followed unless each symbol spells its value, or is given one.
fn worths(layout: &Layout) -> String {
    let board = layout.board();
    let spells_value = |digit| {
        board.value(digit).try_into().ok().and_then(Board::default_symbol) == Some(board.symbol(digit))
    };
    if layout.constraints().is_empty() || board.digits().iter().all(spells_value) {
        return String::new();
    }
    let values = board.digits().iter().map(|digit| board.value(digit)).join(", ");
    format!("the digits {} are worth {values}", board.digits_name(board.digits()))
}

fn listing(label: &str, most: usize, items: Vec<String>) -> String {
    let listed = items.iter().take(most).join("; ");
    match items.len() {
        0 => String::new(),
        count if count <= most => format!("{label} {listed}"),
        count => format!("{label} {listed}; and {} more", count - most),
    }
}

fn is_drawn_as_sign(board: &Board, constraint: &Constraint) -> bool {
    matches!(constraint.cells[..], [a, b] if is_drawn(board, &[a, b]) && touch(board, a, b))
        && constraint.lesser_cell(board).is_some()
}

pub fn touch(board: &Board, a: Cell, b: Cell) -> bool {
    let (a, b) = (board.spot(a), board.spot(b));
    a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1
}

pub fn is_connected(board: &Board, cells: &[Cell]) -> bool {
    board.components(&cells.iter().copied().sorted_unstable().dedup().collect_vec()).len() == 1
}

/// Whether two groups of cells share a cell or an edge.
pub fn touch_or_meet(board: &Board, first: &[Cell], second: &[Cell]) -> bool {
    first.iter().cartesian_product(second).any(|(&a, &b)| a == b || touch(board, a, b))
}
