//! Pencil marks that show a piece of logic, in signs as well as colours, and as a forum post.

use coverset_engine::{Candidate, Cell, DigitSet, Outcome, Position, Set, Step};
use itertools::Itertools;

use super::style;

/// Text, and the style to paint it in.
pub(super) type Piece = (String, fn(&str) -> String);

/// The candidates that play a part.
#[derive(Default)]
pub struct Marking {
    starred: Vec<Candidate>,
    hashed: Vec<Candidate>,
    /// What `*` and `#` stand for.
    signs: &'static str,
    outcome: Outcome,
}

impl Marking {
    /// Truths, and the candidates of theirs that no link covers.
    pub fn new<'a>(
        position: &Position,
        truths: impl Iterator<Item = &'a Set>,
        fins: Vec<Candidate>,
        outcome: Outcome,
    ) -> Self {
        let starred = truths.flat_map(|truth| position.live(truth).collect_vec()).collect();
        Self { starred, hashed: fins, signs: "* in a truth, # uncovered", outcome }
    }

    /// An Exocet's base and targets, or another step's truths.
    pub fn of_step(position: &Position, step: &Step) -> Self {
        let outcome = step.outcome.clone();
        let within = |role| {
            let cells = step.cells(role).flatten();
            cells
                .flat_map(|&cell| position.marks(cell).iter().map(move |digit| cell.with(digit)))
                .collect_vec()
        };
        match within("target") {
            none if none.is_empty() => Self::new(
                position,
                step.sets("base"),
                step.candidates("fin").flatten().copied().collect(),
                outcome,
            ),
            hashed => Self { starred: within("base"), hashed, signs: "* base, # target", outcome },
        }
    }

    /// What the signs mean.
    pub fn key(&self) -> String {
        format!("{}, - removed, = placed", self.signs)
    }

    /// An open cell's sign, the candidates that stay, then those removed and placed: `*147-8`.
    pub(super) fn pieces(&self, position: &Position, cell: Cell) -> Vec<Piece> {
        let board = position.board();
        let here = |list: &[Candidate]| {
            list.iter().filter(|one| one.cell == cell).map(|one| one.digit).collect::<DigitSet>()
        };
        let [starred, hashed, removed, placed] =
            [&self.starred, &self.hashed, &self.outcome.eliminate, &self.outcome.place]
                .map(|list| here(list));
        let mut pieces: Vec<Piece> = Vec::new();
        if !hashed.is_empty() {
            pieces.push(("#".to_owned(), style::notable));
        } else if !starred.is_empty() {
            pieces.push(("*".to_owned(), style::good));
        }
        for digit in (position.candidates(cell) - removed - placed).iter() {
            let paint = match (hashed.contains(digit), starred.contains(digit)) {
                (true, _) => style::notable,
                (_, true) => style::good,
                _ => style::faint,
            };
            pieces.push((board.symbol(digit).to_string(), paint));
        }
        pieces.extend(
            (!removed.is_empty()).then(|| (format!("-{}", board.digits_name(removed)), style::bad as _)),
        );
        pieces.extend(
            (!placed.is_empty()).then(|| (format!("={}", board.digits_name(placed)), style::good as _)),
        );
        pieces
    }
}

/// The puzzle's line and `text` in a code block, without colour and with lines that any font has.
pub fn forum_post(givens: &str, text: &str) -> String {
    let plain = |c| match c {
        '─' | '━' => '-',
        '│' | '┃' => '|',
        '╍' => '~',
        '╏' => ':',
        '─'..='╿' => '+',
        '∧' => '^',
        '∨' => 'v',
        '·' => '.',
        _ => c,
    };
    let text: String = style::stripped(text).chars().map(plain).collect();
    // A bracket in a name must not close the block.
    format!("[code]\n{givens}\n\n{}[/code]\n", text.replace("[/", "[ /"))
}
