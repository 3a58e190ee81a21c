//! The one place where the cells, houses and clues of a text get their printed names.

use super::{Name, Text};
use crate::{Cell, HouseId, Layout, Position, notation};

/// A run of printed text, and the cells that it names, if any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    /// What is printed.
    pub words: String,
    /// Empty for plain words.
    pub cells: Vec<Cell>,
}

/// What to call the house of a cage.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cages {
    /// `k3`, as set names and the terminal's legend do.
    ByName,
    /// `the 12 cage at r1c1`, for a reader who sees only the grid.
    ByPlace,
}

impl Text {
    /// The text as it is printed. `position` is the one that it is about.
    pub fn render(&self, position: &Position) -> String {
        let mut printed = String::with_capacity(self.words.len() + 8 * self.names.len());
        self.print(position, Cages::ByName, &mut |words, _| printed += words);
        printed
    }

    /// The text for a player, cut so that a page can mark on the grid whatever it names.
    pub fn phrases(&self, position: &Position) -> Vec<Phrase> {
        let mut phrases: Vec<Phrase> = Vec::new();
        self.print(position, Cages::ByPlace, &mut |words, cells| match phrases.last_mut() {
            Some(last) if last.cells.is_empty() && cells.is_empty() => last.words += words,
            _ if words.is_empty() => {}
            _ => phrases.push(Phrase { words: words.to_owned(), cells: cells.to_vec() }),
        });
        phrases
    }

    /// The text with its names spelled as in `position`, so that it can be printed under another layout.
    pub fn spelled(&self, position: &Position) -> Self {
        let mut text = Self::default();
        self.print(position, Cages::ByName, &mut |words, cells| match cells {
            [] => text += words,
            _ => text += Self::named(words, cells.iter().copied()),
        });
        text
    }

    /// Passes each run of text to `emit`, with the cells that it names.
    fn print(&self, position: &Position, cages: Cages, emit: &mut dyn FnMut(&str, &[Cell])) {
        let (layout, mut start) = (position.layout(), 0);
        for (offset, name) in &self.names {
            let before = &self.words[start..*offset];
            start = *offset;
            emit(before, &[]);
            match name {
                Name::Cells(cells) => match cells[..] {
                    [cell] => emit(&layout.board().cell_name(cell), cells),
                    _ => emit(&layout.board().cells_name(cells.iter().copied()), cells),
                },
                Name::House(id) | Name::HouseWithKind(id) => {
                    let house = layout.house(*id);
                    if let Some(title) = title(layout, *id, cages) {
                        // A digit can be run into a name, as in `5r1`, but not into a title.
                        if before.ends_with(char::is_alphanumeric) {
                            emit(" in ", &[]);
                        }
                        emit(&title, &house.cells);
                    } else {
                        if matches!(name, Name::HouseWithKind(_)) {
                            emit(&house.kind, &[]);
                            emit(" ", &[]);
                        }
                        emit(&house.name, &house.cells);
                    }
                }
                Name::Constraint(id) => {
                    // A clue may come to many constraints, and its title stands for all of them.
                    let of_clue = layout.clue_of(*id).map(|clue| &clue.cells).filter(|all| !all.is_empty());
                    let cells = of_clue.unwrap_or(&position.constraint(*id).cells);
                    emit(&notation::constraint_name(position, *id), cells);
                }
                Name::Spelled(name, cells) => emit(name, cells),
            }
        }
        emit(&self.words[start..], &[]);
    }
}

/// What players call a house that is part of a clue or a cage: `renban at r1c1`.
fn title(layout: &Layout, id: HouseId, cages: Cages) -> Option<String> {
    if let Some(clue) = layout.clue_of_house(id) {
        return Some(clue.title.clone());
    }
    if cages == Cages::ByName {
        return None;
    }
    let cage = layout.cages().iter().find(|cage| cage.name == layout.house(id).name)?;
    let total = cage.corner().map_or(String::new(), |total| total + " ");
    Some(format!("the {total}cage at {}", layout.board().cell_name(cage.cells[0])))
}
