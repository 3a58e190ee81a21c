//! What any picture of a grid shows in some way, and in words the rules that none can show.

use coverset_engine::layout::{Cage, Clue, Condition, Constraint, House, Layer, Relation, Sum};
use coverset_engine::{Board, Cell, ConstraintId, Digit, DigitSet, Layout, Position, notation};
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

/// A layer's digit in one character where it can be: a word's initial, or else its value.
pub fn layer_sign(board: &Board, layer: &Layer, digit: Digit) -> String {
    let initial =
        |digit| board.digit_name(digit).chars().next().filter(|_| !board.digit_name(digit).contains(' '));
    let is_telling = layer.digits.iter().map(initial).all_unique() && !board.numbers().contains(digit);
    initial(digit).filter(|_| is_telling).map_or_else(|| board.value(digit).to_string(), String::from)
}

/// What is known of each unknown, given the digits that each variable may have: `T = 12`, `U is 3/4`.
pub fn unknowns(board: &Board, digits: impl Fn(Cell) -> DigitSet) -> Vec<String> {
    let spelled = |(unknown, name)| {
        let values = digits(unknown).iter().map(|digit| board.value(digit)).sorted().collect_vec();
        match values[..] {
            [] => format!("{name} has no value"),
            [only] => format!("{name} = {only}"),
            [low, _, .., high] if high - low + 1 == values.len() as i64 => {
                format!("{name} is {low} to {high}")
            }
            _ => format!("{name} is {}", values.iter().join("/")),
        }
    };
    board.unknowns().map(spelled).collect()
}

/// The same, and then each layer in one line.
pub fn values(board: &Board, digits: impl Fn(Cell) -> DigitSet + Copy) -> Vec<String> {
    let spelled = |layer: &Layer| {
        let sign = |cell| {
            digits(layer.at(cell)).single().map_or(".".to_owned(), |digit| layer_sign(board, layer, digit))
        };
        let is_terse = layer.digits.iter().all(|digit| layer_sign(board, layer, digit).chars().count() == 1);
        format!("{} {}", layer.name, board.cells().map(sign).join(if is_terse { "" } else { "," }))
    };
    unknowns(board, digits).into_iter().chain(board.layers().iter().map(spelled)).collect()
}

/// The houses that have unknowns or a layer's cells, and are part of no clue.
fn undrawn_houses(layout: &Layout, most: usize) -> String {
    let houses =
        layout.houses().map(|(_, house)| house).filter(|house| !is_drawn(layout.board(), &house.cells));
    let own = houses.filter(|house| layout.clues().iter().all(|clue| clue.kind != house.kind));
    listing(
        "no repeats:",
        most,
        own.map(|house| layout.board().cells_name(house.cells.iter().copied())).collect(),
    )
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

/// A line each for unclear cages, undrawn rules and the digits' values, where there is something to say.
/// A list of more than `most` is cut short, and the rest counted.
pub fn unshown(position: &Position, most: usize) -> impl Iterator<Item = String> + use<> {
    let layout = position.declared_layout();
    [unclear_cages(layout, most), undrawn_houses(layout, most), unseen_rules(position, most), worths(layout)]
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
        let name =
            cage.corner().map_or_else(|| cage.name.clone(), |clue| format!("{clue}({})", cage.cells.len()));
        format!("{name} is {}", board.cells_name(cage.cells.iter().copied()))
    };
    listing("cages:", most, layout.cages().iter().filter(is_unclear).map(spelled).collect())
}

/// Each clue that has a remark or `is_undrawn`, with its cells in order, and then the kinds that are all shown.
pub fn clues(layout: &Layout, is_undrawn: impl Fn(&Clue) -> bool) -> Vec<String> {
    let listed =
        layout.clues().iter().filter(|clue| !clue.is_absence && (clue.remark.is_some() || is_undrawn(clue)));
    let cells = |clue: &Clue| clue.cells.iter().map(|&cell| layout.board().cell_name(cell)).join(" ");
    let spelled = listed
        .map(|clue| clue.remark.clone().unwrap_or_else(|| format!("{}: {}", clue.label, cells(clue))))
        .unique();
    let all_shown = layout
        .clues()
        .iter()
        .filter(|clue| clue.is_absence)
        .map(|clue| &clue.kind)
        .unique()
        .map(|kind| format!("every {} is shown", kind.replace('-', " ")));
    spelled.chain(all_shown).collect()
}

/// The pairs and sums that are neither cages, clues nor signs. A rule with many pairs is given once.
fn unseen_rules(position: &Position, most: usize) -> String {
    let layout = position.declared_layout();
    let in_cages = layout.cages().iter().filter_map(|cage| cage.constraint).sorted().collect_vec();
    let declared = position.constraints().take(layout.constraints().len());
    let unseen = declared.filter(|(id, constraint)| {
        in_cages.binary_search(id).is_err()
            && layout.clue_of(*id).is_none()
            && !is_drawn_as_sign(layout.board(), constraint)
    });
    let mut rules = Vec::new();
    for (rule, run) in &unseen.chunk_by(|(_, constraint)| pair_rule(constraint)) {
        let ids = run.map(|(id, _)| id).collect_vec();
        match rule {
            Some(rule) if ids.len() > most => rules.push(format!("{rule} in {} pairs of cells", ids.len())),
            _ => rules.extend(ids.into_iter().map(|id| spelled(position, id))),
        }
    }
    listing("not drawn:", most, rules)
}

/// An inequality between cells as a setter writes it, with terms on both sides.
fn spelled(position: &Position, id: ConstraintId) -> String {
    let Constraint { cells, condition, .. } = position.constraint(id);
    let side = |sum: &Sum, sign: i64| {
        let terms = cells.iter().zip(&sum.weights).filter(|(_, weight)| weight.signum() == sign);
        let (cells, weights): (Vec<Cell>, _) = terms.map(|(&cell, weight)| (cell, weight.abs())).unzip();
        (!cells.is_empty())
            .then(|| notation::terms(position.board(), &cells, &Sum { weights, ..sum.clone() }))
    };
    let both_sides = match condition {
        Condition::Sum(sum @ Sum { relation: Relation::AtMost, total: -1..=0, .. }) => side(sum, 1)
            .zip(side(sum, -1))
            .map(|(less, more)| format!("{less} {} {more}", if sum.total == 0 { "<=" } else { "<" })),
        _ => None,
    };
    both_sides.unwrap_or_else(|| notation::constraint_name(position, id))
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

fn pair_rule(constraint: &Constraint) -> Option<&str> {
    if let Condition::Pair(table) = &constraint.condition { Some(&table.rule) } else { None }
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
    board.components(&cells.iter().copied().sorted().dedup().collect_vec()).len() == 1
}

/// Whether two groups of cells share a cell or an edge.
pub fn touch_or_meet(board: &Board, first: &[Cell], second: &[Cell]) -> bool {
    first.iter().cartesian_product(second).any(|(&a, &b)| a == b || touch(board, a, b))
}

/// The digits, and the rule for whichever of rows, columns and boxes the grid has.
pub fn ground_rule(layout: &Layout) -> String {
    let board = layout.board();
    let (values, symbols): (Vec<_>, Vec<_>) =
        board.digits().iter().map(|digit| (board.value(digit), board.symbol(digit))).unzip();
    let digits = match &symbols[..] {
        [first, .., last] if values.iter().tuple_windows().all(|(a, b)| a + 1 == *b) => {
            format!("{first} to {last}")
        }
        _ => symbols.iter().join(", "),
    };
    let is_there = |kind: &&str| layout.houses().any(|(_, house)| house.kind == *kind);
    let kinds =
        [House::ROW, House::COLUMN, House::BOX].into_iter().filter(is_there).map(str::to_owned).collect_vec();
    match kinds.is_empty() {
        true => format!("Fill the grid with {digits}."),
        false => format!(
            "Fill the grid with {digits} so that no digit repeats in a {}.",
            notation::list(kinds, "or")
        ),
    }
}

/// What the layout's cages mean, if it has any.
pub fn cage_rule(layout: &Layout) -> Option<String> {
    let repeats = match layout.cages().iter().map(|cage| cage.house.is_some()).all_equal_value() {
        Ok(true) => "do not repeat".to_owned(),
        Ok(false) => "may repeat".to_owned(),
        Err(None) => return None,
        Err(Some(_)) => {
            let loose = layout.cages().iter().filter(|cage| cage.house.is_none());
            format!(
                "may repeat only in those at {}",
                layout.board().cells_name(loose.map(|cage| cage.cells[0]))
            )
        }
    };
    Some(format!("The digits in a cage make any total in its corner, and {repeats}."))
}

/// A note with a capital and a full stop, unless it starts with a cell's name.
pub fn sentence(note: &str) -> String {
    let is_word = note.split(' ').next().is_some_and(|word| !word.contains(|c: char| c.is_ascii_digit()));
    let mut letters = note.trim_end_matches('.').chars();
    let first =
        letters.next().into_iter().map(|first| if is_word { first.to_ascii_uppercase() } else { first });
    first.chain(letters).chain(['.']).collect()
}
