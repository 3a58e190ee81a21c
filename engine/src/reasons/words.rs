//! Cells, digits, houses and candidates as a sentence has them.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use crate::model::{Edges, House, Role, Values};
use crate::{
    Board, Candidate, Cell, Digit, DigitSet, HouseId, JoinText, Position, Set, Text, notation, text,
};

/// More cells than this are named in the short form: `r1c456789`.
const MOST_CELLS_LISTED: usize = 5;

/// `r1c1`, `the height of r1c1`, or `the tens of T`. Before a word such as `black`, a layer needs no name.
pub fn cell(board: &Board, cell: Cell) -> Text {
    let holder = board.holder(cell);
    if let Some(ends) = board.ends(cell) {
        return Text::named(notation::cell_in_words(board, cell), ends);
    }
    if board.is_drawn(holder) {
        holder.into()
    } else {
        Text::named(notation::cell_in_words(board, holder), [holder])
    }
}

/// `r1c1, r1c2 and r1c3`, for the conjunction `and`.
pub fn cells(board: &Board, cells: impl IntoIterator<Item = Cell>, conjunction: &str) -> Text {
    let cells = cells.into_iter().unique_by(|&cell| board.holder(cell)).collect_vec();
    if cells.len() > MOST_CELLS_LISTED && cells.iter().all(|&one| board.is_drawn(board.holder(one))) {
        let short = Text::cells(cells.iter().map(|&one| board.holder(one)));
        return if conjunction == "or" { text!("one of {}", short) } else { short };
    }
    if cells.len() > 1 && cells.iter().all(|&one| board.ends(one).is_some()) {
        let pair = |&one: &Cell| Text::named(board.holder_name(one), board.ends(one).into_iter().flatten());
        let (lead, pairs) =
            (if conjunction == "or" { "the pair" } else { "the pairs" }, cells.iter().map(pair));
        return text!("{} {}", lead, pairs.listed(conjunction));
    }
    cells.into_iter().map(|one| cell(board, one)).listed(conjunction)
}

/// `row 2`, `diagonal d1`, or `the renban at r1c1`.
pub fn house(position: &Position, id: HouseId) -> Text {
    let (layout, house) = (position.layout(), position.layout().house(id));
    let named = |name: String| Text::named(name, house.cells.iter().copied());
    if let Some(clue) = layout.clue_of_house(id) {
        return text!("the {}", named(clue.title.clone()));
    }
    if house.kind == House::FOUND {
        return text!("the {}", named(format!("region of {}", layout.board().cell_name(house.cells[0]))));
    }
    if house.kind == House::HIDDEN {
        return text!(
            "the {}",
            named(format!("hidden house {}", layout.board().cells_name(house.cells.clone())))
        );
    }
    match layout.cages().iter().find(|cage| cage.name == house.name) {
        Some(cage) => cage
            .constraint
            .map_or_else(|| text!("the cage at {}", cage.cells[0]), |id| notation::title(position, id)),
        None => named(format!("{} {}", house.kind, number_of(position, id).unwrap_or(&house.name))),
    }
}

/// The 2 of `r2`, if that is a row. A layer's house is named for the house of the grid that it lies on.
fn number_of(position: &Position, id: HouseId) -> Option<&str> {
    let house = position.layout().house(id);
    let name =
        if position.board().is_drawn(house.cells[0]) { &house.name } else { house.name.rsplit_once('.')?.0 };
    let initial = house.kind.rsplit(' ').next()?.chars().next()?;
    name.strip_prefix(initial).filter(|number| number.parse::<u32>().is_ok())
}

/// `rows 1 and 5 and box 3`.
pub fn houses(position: &Position, ids: impl IntoIterator<Item = HouseId>) -> Text {
    let (layout, ids) = (position.layout(), ids.into_iter().sorted_unstable().dedup().collect_vec());
    let is_numbered = |&id: &HouseId| layout.house(id).is_usual() && number_of(position, id).is_some();
    let are_alike = |a: &HouseId, b: &HouseId| {
        is_numbered(a) && is_numbered(b) && layout.house(*a).kind == layout.house(*b).kind
    };
    let runs = ids.chunk_by(are_alike).map(|alike| match alike {
        &[only] => house(position, only),
        _ => {
            let numbers = alike.iter().flat_map(|&id| number_of(position, id)).map(str::to_owned);
            let kinds = notation::word_for(&format!("a {}", layout.house(alike[0]).kind), alike.len());
            let cells = alike.iter().flat_map(|&id| &layout.house(id).cells).copied();
            Text::named(format!("{kinds} {}", notation::list(numbers, "and")), cells)
        }
    });
    runs.listed("and")
}

/// `2, 4 or 8`, for the conjunction `or`. Four or more in a row are `1 to 4`.
pub fn digits(values: &Values, digits: DigitSet, conjunction: &str) -> String {
    let sorted = digits.iter().sorted_by_key(|&digit| values.value(digit)).collect_vec();
    let is_run = sorted
        .windows(2)
        .all(|two| values.is_number(two[0]) && values.value(two[0]) + 1 == values.value(two[1]));
    match sorted[..] {
        [first, _, _, .., last] if is_run => format!("{} to {}", values.name(first), values.name(last)),
        _ => notation::list(sorted.iter().map(|&digit| values.name(digit).to_owned()), conjunction),
    }
}

/// `a 5`, or `an 8`.
pub fn a_digit(board: &Board, digit: Digit) -> String {
    let name = board.digit_name(digit);
    format!(
        "{} {name}",
        if "8 11 18 A E F H I L M N O R S X".split(' ').contains(&name) { "an" } else { "a" }
    )
}

/// `two`, or `12`.
pub fn number(count: impl TryInto<usize> + ToString + Copy) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    count
        .try_into()
        .ok()
        .and_then(|count| words.get(count))
        .map_or_else(|| count.to_string(), |&word| word.to_owned())
}

/// `singular` for one thing, else `plural`.
pub fn agreeing<'a>(count: usize, singular: &'a str, plural: &'a str) -> &'a str {
    if count == 1 { singular } else { plural }
}

/// What a cell is once its digits go from `before` to `after`, as briefly as it can be said: `at most 6`, `not 5`.
fn predicate(values: &Values, before: DigitSet, after: DigitSet) -> String {
    let lost = before - after;
    let ends = after.iter().minmax_by_key(|&digit| values.value(digit)).into_option();
    if let Some((low, high)) = ends.filter(|_| after.len() > 2 && (before - values.numbers()).is_empty()) {
        let below = lost.iter().filter(|&digit| values.value(digit) < values.value(low)).count();
        let above = lost.iter().filter(|&digit| values.value(digit) > values.value(high)).count();
        let parities =
            |digits: DigitSet| digits.iter().map(|digit| values.value(digit).rem_euclid(2)).all_equal_value();
        match (below, above, parities(after), parities(lost)) {
            (0, ..) if above == lost.len() => return format!("at most {}", values.name(high)),
            (_, 0, ..) if below == lost.len() => return format!("at least {}", values.name(low)),
            (.., Ok(kept), Ok(gone)) if kept != gone && lost.len() > 2 => {
                return ["even", "odd"][kept as usize].to_owned();
            }
            _ if below + above == lost.len() && after.len() > 3 => {
                return format!("from {} to {}", values.name(low), values.name(high));
            }
            _ => {}
        }
    }
    match after.len() > 2 && lost.len() < after.len() && !lost.is_empty() {
        true => format!("not {}", digits(values, lost, "or")),
        false => digits(values, after, "or"),
    }
}

/// `r1c1 and r1c2 are at most 6`.
pub fn statement(board: &Board, subjects: &[Cell], predicate: &str) -> Text {
    let regions = board
        .edges(Edges::REGION)
        .filter(|own| matches!(board.role(subjects[0]), Role::Edge(edges, _) if edges.name == own.name));
    let hub =
        |pairs: &[[Cell; 2]]| pairs[0].into_iter().find(|hub| pairs.iter().all(|pair| pair.contains(hub)));
    match subjects.iter().map(|&subject| board.ends(subject)).collect::<Option<Vec<_>>>().as_deref() {
        Some([[a, b]]) => return text!("{} and {} are {}", a, b, predicate),
        Some(pairs)
            if regions.is_some_and(|edges| board.values_of(subjects[0]).name(edges.joined) == predicate) =>
        {
            let parts = parts(board, pairs).into_iter().map(Text::cells).collect_vec();
            let others =
                (parts.len() > 1).then(|| text!(", as are {}", parts[1..].iter().cloned().listed("and")));
            return text!("{} are {}{}", parts[0], predicate, others);
        }
        Some(pairs) if regions.is_none() && hub(pairs).is_some() => {
            let hub = hub(pairs);
            let others = pairs.iter().flatten().copied().filter(|&other| Some(other) != hub);
            return text!(
                "{} is {} to {}",
                hub,
                predicate,
                cells(board, others, if predicate.starts_with("not ") { "or" } else { "and" })
            );
        }
        Some(_) => return text!("{} are each {}", cells(board, subjects.iter().copied(), "and"), predicate),
        None => {}
    }
    let is_word =
        !board.takes_numbers(subjects[0]) && !predicate.contains(" or ") && !predicate.starts_with("not ");
    let predicate =
        if is_word { notation::word_for(predicate, subjects.len()) } else { predicate.to_owned() };
    text!(
        "{} {} {}",
        cells(board, subjects.iter().copied(), "and"),
        agreeing(subjects.len(), "is", "are"),
        predicate
    )
}

/// The groups of cells that some `pairs` link up.
fn parts(board: &Board, pairs: &[[Cell; 2]]) -> Vec<Vec<Cell>> {
    let mut links = UnionFind::new(board.cell_count());
    pairs.iter().for_each(|[a, b]| _ = links.union(a.index(), b.index()));
    let cells = pairs.iter().flatten().copied().sorted_unstable().dedup();
    cells.into_group_map_by(|cell| links.find(cell.index())).into_values().sorted_unstable().collect()
}

/// A variable as the subject of "to be": `r1c1`, or for an edge `r1c1 and r1c2`.
pub(super) fn subject(board: &Board, variable: Cell) -> Text {
    board.ends(variable).map_or_else(|| cell(board, variable), |[a, b]| text!("{} and {}", a, b))
}

/// A cell, and its digits before and after something.
pub type Change = (Cell, DigitSet, DigitSet);

/// What some cells have come to, in few statements: by what each keeps, or by who loses each digit.
pub fn changes(board: &Board, changes: &[Change]) -> Vec<Text> {
    let [by_cell, by_digit] = groupings(board, changes);
    if by_digit.len() < by_cell.len() { by_digit } else { by_cell }
}

/// The same, but by who loses each digit unless that is much longer.
pub fn losses(board: &Board, changes: &[Change]) -> Vec<Text> {
    let [by_cell, by_digit] = groupings(board, changes);
    let are_few = changes.iter().all(|one| (one.1 - one.2).len() <= 3);
    if by_digit.len() < by_cell.len() || are_few && by_digit.len() <= by_cell.len() + 1 {
        by_digit
    } else {
        by_cell
    }
}

fn groupings(board: &Board, changes: &[Change]) -> [Vec<Text>; 2] {
    let grouped = |said: Vec<(Cell, String)>| {
        let key = |(cell, predicate): &(Cell, String)| (board.takes_numbers(*cell), predicate.clone());
        let group = |first: &(Cell, String)| {
            let alike = said.iter().filter(|other| key(other) == key(first)).map(|other| other.0);
            statement(board, &alike.collect_vec(), &first.1)
        };
        said.iter().unique_by(|one| key(one)).map(group).collect_vec()
    };
    let kept = |&(cell, before, after): &Change| (cell, predicate(board.values_of(cell), before, after));
    let by_cell = grouped(changes.iter().map(kept).collect());
    let (decided, open): (Vec<Change>, Vec<Change>) =
        changes.iter().partition(|one| one.2.len() < 2 || !board.is_drawn(one.0));
    let losers =
        |digit| open.iter().filter(|one| (one.1 - one.2).contains(digit)).map(|one| one.0).collect_vec();
    let all = board.digits().iter().map(losers).collect_vec();
    let loss = |cells: &Vec<Cell>| {
        let lost = board.digits().iter().filter(|digit| all[digit.index()] == *cells).collect();
        statement(board, cells, &format!("not {}", digits(board.grid_values(), lost, "or")))
    };
    let losses = all.iter().filter(|cells| !cells.is_empty()).unique().map(loss);
    let by_digit = grouped(decided.iter().map(kept).collect()).into_iter().chain(losses).collect_vec();
    [by_cell, by_digit]
}

/// That one of some candidates is true: `r1c1 is 4 or 6`, `r1c1 or r1c2 is 5`.
pub fn one_of(board: &Board, candidates: &[Candidate]) -> Text {
    let held = |cell: Cell| candidates.iter().filter(|one| one.cell == cell).map(|one| one.digit).collect();
    let all = candidates.iter().map(|one| one.cell).unique().collect_vec();
    let said = all.iter().map(|&cell| digits(board.values_of(cell), held(cell), "or")).collect_vec();
    let alike =
        |digits: &String| all.iter().zip(&said).filter(|one| one.1 == digits).map(|one| *one.0).collect_vec();
    said.iter()
        .unique()
        .map(|digits| match alike(digits)[..] {
            [only] if board.ends(only).is_some() => statement(board, &[only], digits),
            _ => text!("{} is {}", cells(board, alike(digits), "or"), digits),
        })
        .joined(", or ")
}

/// That one of these `members` of a truth is true: `the 5 of row 3 is in r3c1 or r3c2`.
pub fn options(position: &Position, truth: &Set, members: &[Candidate]) -> Text {
    let board = position.board();
    let places = cells(board, members.iter().map(|one| one.cell), "or");
    match truth {
        Set::House(id, digit) => {
            text!("the {} of {} is in {}", board.digit_name(*digit), house(position, *id), places)
        }
        _ => one_of(board, members),
    }
}

/// That a truth has no candidate left: `row 3 has no place for 5`.
pub fn run_out(position: &Position, truth: &Set) -> Text {
    let board = position.board();
    match truth {
        Set::Cell(own) if board.is_drawn(*own) => text!("{} has no digit left", own),
        Set::Cell(own) => text!("{} has no value left", cell(board, *own)),
        Set::House(id, digit) => {
            text!("{} has no place for {}", house(position, *id), board.digit_name(*digit))
        }
        Set::Listed(_) => {
            text!("it can no longer be that {}", one_of(board, &position.live(truth).collect_vec()))
        }
    }
}
