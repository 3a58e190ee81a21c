//! The words that a kind of clue declares, which steps and the players' rules both use.

use coverset_engine::model::Clue;
use coverset_engine::notation::with_article;
use coverset_engine::{Board, Cell, notation};
use itertools::Itertools;

use crate::document::{Figure, Kind, KindEntry, Spread, folded};
use crate::fault::At;
use crate::phrases::spaced;
use crate::stack::Stack;
use crate::words::words;

/// The `about` of the kind that is declared at `at`. A built-in with one kind has it at the top.
pub(crate) fn about_of<'a>(stack: Stack<'a>, at: At, kind: &'a Kind) -> Option<&'a String> {
    kind.about.as_ref().or(stack.document(at).about.as_ref().filter(|_| stack.is_builtin(at.layer)))
}

/// Whether a `says` is a sentence that stands alone.
pub(crate) fn is_whole(says: &str) -> bool {
    says.trim_end().ends_with('.')
}

/// A variable whose values are those that `low`, `high` and `size` speak of in a clue on `cells`.
pub(in crate::compile) fn typical(board: &Board, cells: &[Cell]) -> Cell {
    let is_alike = cells.iter().map(|&cell| (board.table_of(cell), board.domain(cell))).all_equal();
    cells.first().copied().filter(|_| is_alike).unwrap_or(Cell(0))
}

/// An `about` or a `says` with the clue's values in place of the names in braces. `show` words an argument.
pub(crate) fn filled(
    text: &str,
    board: &Board,
    kind: &Kind,
    clue: &Clue,
    show: impl Fn(&str) -> String,
) -> String {
    let value = |name: &str| {
        if let Some(index) = kind.parameters.iter().position(|parameter| parameter.0 == name) {
            return Some(show(clue.arguments.get(index)?));
        }
        let cell = typical(board, &clue.cells);
        let digits = board.domain(cell).iter().map(|digit| cell.with(digit));
        let end = match name {
            "size" => return Some(digits.count().to_string()),
            "low" => digits.min_by_key(|&one| board.value_of(one)),
            "high" => digits.max_by_key(|&one| board.value_of(one)),
            _ => None,
        };
        end.map(|one| board.name_of(one).to_owned())
    };
    let mut pieces = text.split('{');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |done, piece| {
        match piece.split_once('}').and_then(|(name, rest)| Some((value(&folded(name))?, rest))) {
            Some((value, rest)) => done + &value + rest,
            None => done + "{" + piece,
        }
    })
}

/// What one clue of a kind is called: `whisper`, `X`, `odd circle`, or `equal sums clue`.
pub(in crate::compile) fn noun(KindEntry { name, kind, .. }: &KindEntry) -> String {
    let (name, style) = (spaced(name), kind.look.style.as_str());
    let word = |word: &str| if word.len() == 1 { word.to_uppercase() } else { word.to_owned() };
    let mut words = name.split_whitespace().map(word).collect_vec();
    // A number at the end, as in `pairs-2`, stays there.
    let end = words.iter().rposition(|word| word.parse::<u64>().is_err()).unwrap_or_default();
    let is_plural =
        words[end].ends_with('s') && !["ss", "us", "is"].iter().any(|own| words[end].ends_with(own));
    if ["circle", "square", "cage"].contains(&style) && !name.contains(style) {
        words.insert(end + 1, style.to_owned());
    } else if is_plural {
        words.insert(end + 1, "clue".to_owned());
    }
    words.join(" ")
}

/// `on a whisper`, `across an X`, or `in a sandwich`.
pub(in crate::compile) fn opening(kind: &Kind, noun: &str) -> String {
    let preposition = match kind.look.style.as_str() {
        _ if kind.lies_on_edge() => "across",
        "line" | "thermometer" | "arrow" | "between" => "on",
        _ => "in",
    };
    format!("{preposition} {}", with_article(noun))
}

/// Where an entry of `every` puts its clues, if that is easily said: `in every 2x2 square`.
pub(crate) fn spread_place(board: &Board, spread: &Spread) -> Option<String> {
    let place = match &spread.figure {
        None => "every cell".to_owned(),
        Some(Figure::Shape(text)) => {
            let cells = words(text).flat_map(|word| board.parse_cells(word)).flatten().unique().collect_vec();
            let side = |of: fn(&Board, Cell) -> usize| {
                cells.iter().map(|&cell| of(board, cell)).minmax().into_option().map_or(0, |(a, b)| b - a + 1)
            };
            match (side(|board, cell| board.spot(cell).row), side(|board, cell| board.spot(cell).column)) {
                (rows, columns) if rows * columns == cells.len() => {
                    format!("every {rows}x{columns} {}", if rows == columns { "square" } else { "rectangle" })
                }
                _ => {
                    let cells = notation::list(cells.iter().map(|&cell| board.cell_name(cell)), "and");
                    format!("every group of cells with the shape of {cells}")
                }
            }
        }
        Some(Figure::Houses(kinds)) => match notation::list(kinds.iter().map(|kind| folded(kind)), "and") {
            kinds if kinds == "grid" => "the whole grid".to_owned(),
            kinds => format!("every {kinds}"),
        },
        Some(Figure::Offsets(_) | Figure::Reach(_)) => return None,
    };
    spread.filter.is_none().then(|| format!("in {place}"))
}
