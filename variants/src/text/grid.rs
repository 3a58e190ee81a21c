//! Grids of digits: on one line or in rows, with or without spaces and borders. Nothing is padded or cut.

use coverset_engine::model::{CellNameError, MAX_DIGITS, Spot};
use coverset_engine::{Board, Candidate, Cell, Digit, DigitSet};
use itertools::Itertools;

use super::alphabet::Sign;
use super::rows::rows;
use super::{Alphabet, Notation, is_blank};
use crate::fault::{At, Fault, Result, counted, excerpt, span_of};

/// The side of a square grid of `count` cells.
pub(crate) fn side_of_square(count: usize) -> Option<usize> {
    Some(count.isqrt()).filter(|side| side * side == count && (1..=MAX_DIGITS).contains(side))
}

/// The side of the square that a grid fills with the help of `holes` further cells. If it fills none,
/// the error is the side that its author most likely meant, against which to report the slip.
pub(crate) fn implied_side(text: &str, holes: usize) -> Result<usize, usize> {
    let rows = rows(text);
    let count = rows.iter().map(Vec::len).sum::<usize>();
    let widths = || rows.iter().map(Vec::len);
    let is_drawn = rows.len() > 1 && widths().all(|width| width <= MAX_DIGITS);
    let fits = |&side: &usize| !is_drawn || rows.len() == side || widths().all(|width| width % side == 0);
    side_of_square(count + holes).filter(fits).ok_or_else(|| {
        let usual = [4usize, 6, 9, 16, 25].into_iter().min_by_key(|side| (side * side).abs_diff(count));
        let side =
            if is_drawn && widths().all_equal() { widths().next() } else { is_drawn.then_some(rows.len()) };
        side.filter(|side| (4..=MAX_DIGITS).contains(side)).or(usual).unwrap_or(1)
    })
}

/// Reports why text is not a square grid of this side, if it is not.
pub(crate) fn check_square(text: &str, side: usize, at: At) -> Result<()> {
    let board = Board::rectangle(side, side, side).map_err(|error| at.refusal(error))?;
    Notation { board: &board, alphabet: &Alphabet::new(&board) }.grid(text, at).map(drop)
}

/// Refuses a bare grid whose digits suggest that the default symbols are not what its author meant.
pub(crate) fn check_default_symbols(board: &Board, givens: &[Candidate]) -> Result<()> {
    let (size, last) = (board.size(), Digit(board.size() as u8 - 1));
    if size <= 9 {
        return Ok(());
    }
    let used: DigitSet = givens.iter().map(|given| given.digit).collect();
    if used != board.digits().without(last) {
        return Ok(());
    }
    let (symbol, spelled) = (board.symbol(last), board.digits_name(used));
    let message = format!(
        "no {symbol} occurs, so the digits may be 0{spelled} or {spelled}{symbol}: \
         put the grid in a document as `givens`, with its `symbols`"
    );
    Err(At::default().fault("ambiguous-grid", message))
}

/// The symbols of a bare grid above 9x9 that cannot have the default ones: letters alone, with one
/// beyond the default's last, or digits from 0, where `.` marks the open cells.
pub(crate) fn implied_symbols(text: &str) -> Option<String> {
    let cells = rows(text).concat();
    let side = side_of_square(cells.len()).filter(|&side| side > 9)?;
    let used: Vec<char> = cells
        .iter()
        .map(|cell| Some(cell.chars().exactly_one().ok()?.to_ascii_uppercase()))
        .collect::<Option<_>>()?;
    let used = used.into_iter().filter(|sign| sign.is_ascii_alphanumeric()).unique().collect_vec();
    let symbols = |first| ('0'..='9').chain('A'..='Z').skip(first).take(side).collect::<String>();
    let fits = |symbols: &String| symbols.len() == side && used.iter().all(|&sign| symbols.contains(sign));
    let has_other_blank = cells.iter().any(|cell| !cell.starts_with(char::is_alphanumeric));
    let from_zero = Some(symbols(0)).filter(|_| used.contains(&'0') && has_other_blank);
    from_zero.into_iter().chain([symbols(10)]).find(fits).filter(|_| !fits(&symbols(1)))
}

/// Matches one mark per cell with the board. The marks may also fill the board's whole rectangle, if
/// those of missing cells are blank.
pub(super) fn per_cell<'a>(board: &Board, text: &str, marks: Vec<&'a str>, at: At) -> Result<Vec<&'a str>> {
    let (extent, needed) = (board.extent(), board.cell_count());
    if marks.len() == needed {
        return Ok(marks);
    }
    if marks.len() != extent.row * extent.column {
        let found = counted(marks.len(), "cell");
        let grid = format!("{}x{}", extent.row, extent.column);
        let fault =
            at.fault("cell-count", format!("{} has {found}, but the {grid} grid has {needed}", at.subject()));
        return Err(match marks.get(needed).or(marks.last()) {
            Some(mark) => fault.on(text, mark),
            None => fault,
        });
    }
    let spots = (1..=extent.row).cartesian_product(1..=extent.column);
    let mut kept = Vec::with_capacity(needed);
    for ((row, column), mark) in spots.zip(marks) {
        if board.cell_at(row, column).is_some() {
            kept.push(mark);
        } else if !mark.chars().all(is_blank) {
            let outside = CellNameError::Outside(Spot { row, column });
            return Err(at.bad_cell(outside).on(text, mark));
        }
    }
    Ok(kept)
}

/// Refuses rows of the wrong width, even if a long one makes up for a short one.
pub(super) fn check_widths(board: &Board, text: &str, rows: &[Vec<&str>], at: At) -> Result<()> {
    let extent = board.extent();
    if rows.len() != extent.row || rows.len() == 1 || rows.iter().all(|row| row.len() == extent.column) {
        return Ok(());
    }
    for (number, row) in (1..).zip(rows) {
        let needed = (1..=extent.column).filter(|&column| board.cell_at(number, column).is_some()).count();
        if row.len() != needed {
            let is_number = |row: &Vec<&str>| row.concat().bytes().all(|byte| byte.is_ascii_digit());
            let hint = match row.len() < needed {
                true if rows.iter().all(is_number) && rows.iter().flatten().contains(&"0") => {
                    "; a spreadsheet may have dropped its leading zeros"
                }
                true => "; write `.` for each open cell",
                false if board.size() > 9 => "; numbers above 9 need spaces between them",
                false => "",
            };
            let message =
                format!("row {number} has {}, but needs {needed}{hint}", counted(row.len(), "cell"));
            let span = span_of(text, row[0]).start..span_of(text, row[row.len() - 1]).end;
            return Err(at.fault("cell-count", message).within(span));
        }
    }
    Ok(())
}

impl Notation<'_> {
    /// The digits of a grid in reading order, each with its slice of the text.
    pub(super) fn grid(self, text: &str, at: At) -> Result<Vec<(Candidate, &str)>> {
        let rows = rows(text);
        let marks = rows.concat();
        // A stray character explains a wrong count better than the count does.
        let is_stray =
            |mark: &&&str| !mark.starts_with(char::is_alphanumeric) && self.sign(mark) == Sign::Unknown;
        if marks.len() != self.board.cell_count()
            && let Some(stray) = marks.iter().find(is_stray)
        {
            return Err(self.bad_symbol(stray, at).on(text, stray));
        }
        check_widths(self.board, text, &rows, at)?;
        let mut digits = Vec::with_capacity(marks.len());
        let (mut zero, mut has_other_blank) = (None, false);
        for (cell, mark) in self.board.cells().zip(per_cell(self.board, text, marks, at)?) {
            match self.sign(mark) {
                Sign::Digit(digit) => digits.push((cell.with(digit), mark)),
                Sign::Blank => has_other_blank = true,
                Sign::Zero => zero = zero.or(Some((cell, mark))),
                Sign::Unknown => return Err(self.bad_symbol_in(cell, mark, at).on(text, mark)),
            }
        }
        let lacks_last = || digits.iter().all(|(given, _)| given.digit.index() + 1 < self.board.size());
        match zero {
            Some((cell, mark)) if has_other_blank && lacks_last() => {
                let message = "0 may be a digit or a blank here: use one kind of blank, \
                               or set `symbols` or `values` if the digits start at 0";
                Err(at.fault("ambiguous-grid", message).on(text, mark).in_cells(self.board, &[cell]))
            }
            _ => Ok(digits),
        }
    }

    /// The meaning of a symbol, or of a digit's value spelled in several figures.
    pub(super) fn sign(self, mark: &str) -> Sign {
        match mark.chars().exactly_one() {
            Ok(character) => self.alphabet.sign(character),
            Err(_) if mark.chars().all(is_blank) => Sign::Blank,
            Err(_) => {
                let digit = mark.parse().ok().and_then(|value| self.board.digit_of_value(value));
                digit.map_or(if mark == "-1" { Sign::Blank } else { Sign::Unknown }, Sign::Digit)
            }
        }
    }

    pub(super) fn bad_symbol(self, mark: &str, at: At) -> Box<Fault> {
        let hint = if matches!(mark, "O" | "o") { "; did you mean 0?" } else { "" };
        let digits = self.board.digits_name(self.board.digits());
        at.fault("bad-symbol", format!("`{}` is not one of the digits {digits}{hint}", excerpt(mark)))
    }

    pub(super) fn bad_symbol_in(self, cell: Cell, mark: &str, at: At) -> Box<Fault> {
        let mut fault = self.bad_symbol(mark, at).in_cells(self.board, &[cell]);
        fault.message = format!("{}: {}", self.board.spot(cell), fault.message);
        fault
    }
}
