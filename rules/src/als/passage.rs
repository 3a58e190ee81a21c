//! A way through an almost locked set: without one digit, it holds another. Chains, loops and petals
//! are made of these, and share their roles: each `set`, then its `entry` and its `exit`.

use itertools::izip;

use super::cover::{Cover, candidates};
use super::index::{GroupId, Index, SetId};
use super::{digits_in, size};
use crate::technique::*;

/// Two groups of one set, which cannot both be false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Passage {
    pub set: SetId,
    pub entry: GroupId,
    pub exit: GroupId,
}

impl<const W: usize> Index<W> {
    /// The sets of `passages`, with every digit covered but their entries and exits.
    pub fn cover(&self, view: &View, passages: &[Passage]) -> Cover<W> {
        let mut cover = Cover::default();
        for passage in passages {
            let set = &view.almost_locked_sets()[passage.set];
            let ends = [passage.entry, passage.exit].map(|group| self.groups[group].digit);
            cover.add_set(&self.places, &set.cells, set.digits - ends.into_iter().collect());
        }
        cover
    }

    /// Covers the exit of one passage and the entry of the next, which are rivals, with one clique.
    pub fn join(&self, cover: &mut Cover<W>, from: &Passage, to: &Passage) {
        let (exit, entry) = (&self.groups[from.exit], &self.groups[to.entry]);
        cover.cliques.push((exit.digit, exit.places | entry.places));
    }

    /// `reasoning` with the roles of `passages`.
    pub fn with_roles(&self, view: &View, reasoning: Reasoning, passages: &[Passage]) -> Reasoning {
        let item = |group: GroupId| {
            Item::Candidates(candidates(self.groups[group].digit, self.groups[group].places).collect())
        };
        passages.iter().fold(reasoning, |reasoning, passage| {
            reasoning
                .role("set", Item::Cells(view.almost_locked_sets()[passage.set].cells.to_vec()))
                .role("entry", item(passage.entry))
                .role("exit", item(passage.exit))
        })
    }
}

/// What the sets of `passages` add to the size of a step.
pub(super) fn size_of_sets(view: &View, passages: &[Passage]) -> usize {
    let sets = view.almost_locked_sets();
    size(passages.len(), passages.iter().map(|passage| sets[passage.set].cells.len()).sum())
}

/// Each passage of a step in Eureka notation: `(8=796)r169c9`.
pub(super) fn texts(step: &Step, position: &Position) -> Vec<Text> {
    let board = position.board();
    izip!(step.cells("set"), step.candidates("entry"), step.candidates("exit"))
        .map(|(cells, entry, exit)| {
            let (entry, exit) = (entry[0].digit, exit[0].digit);
            let values = board.values_of(cells[0]);
            let between = values.names(digits_in(position, cells).without(entry).without(exit));
            let cells = Text::cells(cells.iter().copied());
            text!("({}={}{}){}", values.name(entry), between, values.name(exit), cells)
        })
        .collect()
}
