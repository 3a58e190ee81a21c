//! What is written on a layout: givens, placed digits and pencil marks, read and written.

use coverset_engine::model::Spot;
use coverset_engine::model::Unknown;
use coverset_engine::{Board, Candidate, Cell, Digit, DigitSet, Setup};
use itertools::Itertools;

use super::alphabet::Sign;
use super::cells::cells_of_word;
use super::rows::{characters, tokens};
use super::{Notation, words};
use crate::document::Marks;
use crate::fault::{At, Result, counted, excerpt};
use crate::stack::Stack;

/// Whether a word has the form of a cell or an edge, whatever the board.
fn is_cell(word: &str) -> bool {
    let cells = word.split_once('.').map_or(word, |(cells, _)| cells);
    cells.splitn(2, '-').all(|cell| Spot::parse(cell, false).is_ok())
}

/// Whether text lists cells by name, rather than drawing them all.
pub(crate) fn is_list(text: &str) -> bool {
    words(text).next().is_none_or(|word| word.split(['=', '<']).next().is_some_and(is_cell))
}

/// Per cell, its digit among `filled`.
fn by_cell<'a>(board: &Board, filled: impl IntoIterator<Item = &'a Candidate>) -> Vec<Option<Digit>> {
    let mut digits = vec![None; board.variable_count()];
    filled.into_iter().for_each(|entry| digits[entry.cell.index()] = Some(entry.digit));
    digits
}

/// The candidates that these pencil marks, one set per cell, leave out.
pub(crate) fn absent(board: &Board, marks: &[DigitSet]) -> Vec<Candidate> {
    let missing =
        |(cell, &left): (Cell, _)| (board.domain(cell) - left).iter().map(move |digit| cell.with(digit));
    board.variables().zip(marks).flat_map(missing).collect()
}

impl Notation<'_> {
    /// Reads `givens` and `placed`.
    pub fn read_digits(self, stack: Stack<'_>, setup: &mut Setup) -> Result<()> {
        if let Some((at, text)) = stack.last("givens", |document| &document.marks.givens) {
            let plain = (text.len() == self.board.cell_count()).then(|| self.alphabet.read_plain_line(text));
            setup.givens = match plain.flatten() {
                Some(givens) => givens,
                None => self.digits(text, at)?.into_iter().map(|(given, _)| given).collect(),
            };
        }
        let placed = stack.last("placed", |document| &document.marks.placed);
        placed.map_or(Ok(()), |(at, text)| self.place(text, at, setup))
    }

    /// Adds placed digits, which replace earlier ones in their cells and may repeat the givens.
    pub fn place(self, text: &str, at: At, setup: &mut Setup) -> Result<()> {
        let givens = by_cell(self.board, &setup.givens);
        let mut placed = by_cell(self.board, &setup.placed);
        for (Candidate { cell, digit }, mark) in self.digits(text, at)? {
            match givens[cell.index()] {
                None => placed[cell.index()] = Some(digit),
                // In fog, a digit that is placed on a given lights its cell.
                Some(given) if given == digit => placed[cell.index()] = setup.layout.fog().map(|_| digit),
                Some(given) => {
                    let [given, digit] = [given, digit].map(|digit| self.board.name_of(cell.with(digit)));
                    let message = format!(
                        "{digit} is placed in {}, where {given} is given",
                        self.board.cell_name(cell)
                    );
                    return Err(at
                        .fault("placed-on-given", message)
                        .on(text, mark)
                        .in_cells(self.board, &[cell]));
                }
            }
        }
        setup.placed =
            self.board.variables().filter_map(|cell| Some(cell.with(placed[cell.index()]?))).collect();
        Ok(())
    }

    /// A grid or a list of `r1c1=5`, in reading order.
    fn digits(self, text: &str, at: At) -> Result<Vec<(Candidate, &str)>> {
        let names_unknown = text.split_once('=').is_some_and(|(name, _)| self.is_unknown(name.trim()));
        if !is_list(text) && !names_unknown {
            return self.grid(text, at);
        }
        let mut listed = self.list(text, "=", at)?;
        listed.sort_by_key(|(candidate, _)| candidate.cell);
        if let Some((_, &(second, mark))) = listed.iter().tuple_windows().find(|(a, b)| a.0.cell == b.0.cell)
        {
            let message = format!("{} has two digits", self.board.cell_name(second.cell));
            return Err(at
                .fault("repeated-cell", message)
                .on(text, mark)
                .in_cells(self.board, &[second.cell]));
        }
        Ok(listed)
    }

    /// Reads statements of cells, `sign` and digits, such as `r1c1,r2c2<>45`. Each candidate comes once.
    fn list<'t>(self, text: &'t str, sign: &str, at: At) -> Result<Vec<(Candidate, &'t str)>> {
        let malformed = |part: &str| {
            at.fault("bad-list", format!("write cells, `{sign}` and a digit, like r2c5{sign}1"))
                .on(text, part)
        };
        let mut named = vec![DigitSet::EMPTY; self.board.variable_count()];
        let (mut listed, mut cells, mut wide) = (Vec::new(), Vec::<Cell>::new(), Vec::<&Unknown>::new());
        // Between two signs stand the digits of one statement and the cells of the next.
        for (index, piece) in text.split(sign).enumerate() {
            let mut rest = words(piece).peekable();
            // An unknown may be called as a digit is, so the first word after a sign is always a digit.
            let mut count = 0..;
            let mut is_name = |word: &str| count.next() > Some(0) && self.is_unknown(word) || is_cell(word);
            let marks = rest.peeking_take_while(|word| index > 0 && !is_name(word)).collect_vec();
            if index > 0 && (marks.is_empty() || cells.is_empty() && wide.is_empty()) {
                return Err(malformed(piece));
            }
            for mark in marks.into_iter().unique() {
                for &cell in &cells {
                    let is_drawn = self.board.is_drawn(cell);
                    let digits = if is_drawn {
                        self.digit_run(text, mark, at)?
                    } else {
                        self.value_of(cell, text, mark, at)?
                    };
                    let known = &mut named[cell.index()];
                    listed.extend((digits - *known).iter().map(|digit| (cell.with(digit), mark)));
                    *known |= digits;
                }
                for unknown in &wide {
                    let figures = mark.parse().ok().and_then(|value| unknown.candidates(self.board, value));
                    let message = || format!("`{}` is none of the values of {}", excerpt(mark), unknown.name);
                    let figures = figures.ok_or_else(|| at.fault("bad-symbol", message()).on(text, mark))?;
                    listed.extend(figures.into_iter().map(|figure| (figure, mark)));
                }
            }
            cells.clear();
            wide.clear();
            for word in rest {
                if word.contains(['=', '<', '>']) {
                    return Err(malformed(word));
                }
                match self.board.unknown(word).filter(|unknown| unknown.is_wide() && sign == "=") {
                    Some(unknown) => wide.push(unknown),
                    None => cells.extend(cells_of_word(self.board, text, word, at)?),
                }
            }
            cells = cells.into_iter().unique().collect();
        }
        if cells.is_empty() && wide.is_empty() {
            Ok(listed)
        } else {
            Err(malformed(words(text).last().unwrap_or(text)))
        }
    }

    fn is_unknown(self, name: &str) -> bool {
        self.board.unknown(name).is_some() || self.board.unplaced(name).is_some()
    }

    /// The value of an unknown or a layer's cell that a number or a word names.
    fn value_of(self, variable: Cell, text: &str, mark: &str, at: At) -> Result<DigitSet> {
        let (board, domain) = (self.board, self.board.domain(variable));
        let by_word =
            || domain.iter().find(|&digit| board.name_of(variable.with(digit)).eq_ignore_ascii_case(mark));
        let digit = mark.parse().ok().and_then(|value| board.digit_in(variable, value)).or_else(by_word);
        digit.map(DigitSet::of).ok_or_else(|| {
            let values = domain
                .iter()
                .sorted_by_key(|&digit| board.value_of(variable.with(digit)))
                .map(|digit| written(board, variable.with(digit)));
            let message = format!(
                "{} cannot be `{}`: it takes {}",
                board.cell_name(variable),
                excerpt(mark),
                { values }.join(", ")
            );
            at.fault("bad-symbol", message).on(text, mark)
        })
    }

    /// One digit's value, or else symbols run together.
    fn digit_run(self, text: &str, mark: &str, at: At) -> Result<DigitSet> {
        if let Sign::Digit(digit) = self.sign(mark) {
            return Ok(DigitSet::of(digit));
        }
        let digit = |(character, symbol)| match self.alphabet.sign(character) {
            Sign::Digit(digit) => Ok(digit),
            _ => Err(self.bad_symbol(symbol, at).on(text, symbol)),
        };
        characters(mark).map(digit).collect()
    }

    /// Reads `candidates` and `eliminated`, once the digits are known.
    pub fn read_marks(self, stack: Stack<'_>, setup: &mut Setup) -> Result<()> {
        let candidates = stack.last("candidates", |document| &document.marks.candidates);
        let mut lists = stack.all("eliminated", |document| &document.marks.eliminated).peekable();
        if candidates.is_none() && lists.peek().is_none() {
            return Ok(());
        }
        let mut left = self.board.domains(&self.board.variables().collect_vec());
        if let Some((at, text)) = candidates {
            left[..self.board.cell_count()].copy_from_slice(&self.candidates(text, at)?);
            // Some programs leave the marks of a filled cell empty.
            for filled in setup.givens.iter().chain(&setup.placed) {
                if left[filled.cell.index()].is_empty() {
                    left[filled.cell.index()] = self.board.digits();
                }
            }
        }
        for (at, text) in lists {
            for (removed, _) in self.list(text, "<>", at)? {
                left[removed.cell.index()] -= DigitSet::of(removed.digit);
            }
        }
        setup.eliminated = absent(self.board, &left);
        Ok(())
    }

    /// Per cell, its pencil marks: from one group of symbols per cell, or `size` characters per cell.
    fn candidates(self, text: &str, at: At) -> Result<Vec<DigitSet>> {
        let (size, cell_count) = (self.board.size(), self.board.cell_count());
        let groups = text.lines().flat_map(tokens).collect_vec();
        let slots = groups.iter().flat_map(|group| characters(group)).collect_vec();
        let is_slotted = groups.len() != cell_count;
        if is_slotted && slots.len() != size * cell_count {
            let message = format!(
                "`candidates` has {} in {}, but needs {size} characters for each of {cell_count} cells, \
                 or one group of digits for each",
                counted(slots.len(), "character"),
                counted(groups.len(), "group"),
            );
            return Err(at.fault("cell-count", message));
        }
        let mut rest = slots.into_iter();
        let read = |cell: Cell| {
            let width = if is_slotted { size } else { groups[cell.index()].chars().count() };
            let mut marks = DigitSet::EMPTY;
            for (slot, (character, symbol)) in rest.by_ref().take(width).enumerate() {
                match self.alphabet.sign(character) {
                    Sign::Digit(digit) if is_slotted && digit.index() != slot => {
                        let (name, place) = (self.board.spot(cell), digit.index() + 1);
                        let message = format!(
                            "{name}: {symbol} belongs at place {place} of the cell's {size} characters"
                        );
                        return Err(at.fault("bad-symbol", message).on(text, symbol).naming([name]));
                    }
                    Sign::Digit(digit) => marks |= DigitSet::of(digit),
                    Sign::Blank | Sign::Zero => {}
                    Sign::Unknown => return Err(self.bad_symbol_in(cell, symbol, at).on(text, symbol)),
                }
            }
            // A lone blank in a pencil-mark grid is a cell that nobody has marked.
            Ok(if marks.is_empty() && width < size { self.board.digits() } else { marks })
        };
        self.board.cells().map(read).collect()
    }
}

/// A candidate's digit as a list has it.
fn written(board: &Board, Candidate { cell, digit }: Candidate) -> String {
    let values = board.values_of(cell);
    let name = values.name(digit);
    let is_word = !values.is_number(digit) && !name.contains(' ');
    if is_word || board.is_drawn(cell) { name.to_owned() } else { values.value(digit).to_string() }
}

/// The keys that read back as this setup.
pub(crate) fn write_marks(setup: &Setup) -> Marks {
    let board = setup.layout.board();
    let statement =
        |one: &Candidate, sign| format!("{}{sign}{}", board.cell_name(one.cell), written(board, *one));
    let digits = |filled: &[Candidate]| match filled.iter().all(|one| board.is_drawn(one.cell)) {
        true => (!filled.is_empty()).then(|| board.line(by_cell(board, filled))),
        false => Some(filled.iter().map(|one| statement(one, "=")).join(" ")),
    };
    let mut left = board.domains(&board.variables().collect_vec());
    setup.eliminated.iter().for_each(|removed| left[removed.cell.index()] -= DigitSet::of(removed.digit));
    let slots = |cell: Cell| {
        let marks = left[cell.index()];
        board.digits().iter().map(move |digit| if marks.contains(digit) { board.symbol(digit) } else { '.' })
    };
    let candidates =
        (setup.eliminated.len() > board.cell_count()).then(|| board.cells().flat_map(slots).collect());
    // `candidates` has only drawn cells, and cannot say that a filled one has none left.
    let is_listed =
        |cell: Cell| candidates.is_none() || !board.is_drawn(cell) || left[cell.index()].is_empty();
    let listed = setup.eliminated.iter().filter(|removed| is_listed(removed.cell));
    let eliminated = listed.map(|removed| statement(removed, "<>")).collect();
    Marks { givens: digits(&setup.givens), placed: digits(&setup.placed), candidates, eliminated }
}
