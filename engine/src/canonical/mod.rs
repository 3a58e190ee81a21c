//! One form for all the isomorphs of a puzzle.

mod graph;
mod minlex;
mod readings;

use crate::{Digit, Interrupt, Interrupted, Setup};
use graph::Graph;
use minlex::Boxes;

/// What a puzzle shares with its isomorphs, and with no other puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    /// The givens of one of them, on the same layout.
    Givens(Vec<Option<Digit>>),
    /// A hash of one of them, layout and all.
    Fingerprint(u128),
}

/// The form of a puzzle. Givens say it all if there are no marks and the layout `is_shared` by every isomorph,
/// as that of a variant is. It is asked only of layouts that are not classic.
pub fn form(
    setup: &Setup,
    is_shared: impl FnOnce() -> bool,
    interrupt: Interrupt,
) -> Result<Form, Interrupted> {
    let (layout, board) = (&*setup.layout, setup.layout.board());
    let mut givens = vec![None; board.cell_count()];
    let is_bare = setup.placed.is_empty()
        && setup.eliminated.is_empty()
        && setup.givens.iter().all(|given| board.is_drawn(given.cell));
    if is_bare && let Some(boxes) = layout.derived(Boxes::of_classic) {
        setup.givens.iter().for_each(|given| givens[given.cell.index()] = Some(given.digit));
        return Ok(Form::Givens(boxes.minlex(&givens)));
    }
    let rules = Graph::of_layout(layout, interrupt);
    let puzzle = rules.clone().with_marks(setup);
    let labels = puzzle.labelling()?;
    if !(is_bare && is_shared()) {
        return Ok(Form::Fingerprint(puzzle.relabelled(&labels).fingerprint()));
    }
    // Under those labels the rules are the same graph for every isomorph, so the way back depends on none.
    let (onward, own) = (rules.relabelled(&labels).labelling()?, rules.labelling()?);
    let mut back = vec![0; own.len()];
    own.iter().enumerate().for_each(|(vertex, &label)| back[label] = vertex);
    let image = |vertex: usize| back[onward[labels[vertex]]];
    let first_digit = board.variable_count();
    for given in &setup.givens {
        let digit = image(first_digit + given.digit.index()) - first_digit;
        givens[image(given.cell.index())] = Some(Digit(digit as u8));
    }
    Ok(Form::Givens(givens))
}
