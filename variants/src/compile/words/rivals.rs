//! Telling apart the clues and rules that would have the same name.

use std::hash::Hash;

use coverset_engine::model::Clue;
use coverset_engine::{Board, notation};
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::phrases::ordinal;

/// Clues of one kind that start in one cell are called by their ends, and if need be are numbered.
pub(in crate::compile) fn tell_apart<'a>(board: &Board, clues: impl Iterator<Item = &'a mut Clue>) {
    let mut clues = clues.filter(|clue| clue.is_placed).collect_vec();
    let ranks = ranks(clues.iter().map(|clue| (&clue.words.name, &clue.cells)));
    if ranks.iter().all(Option::is_none) {
        return;
    }
    for (clue, _) in clues.iter_mut().zip(ranks).filter(|(_, rank)| rank.is_some()) {
        if let (Some((noun, _)), &[first, .., last]) = (clue.words.name.rsplit_once(" at "), &clue.cells[..])
        {
            let [first, last] = [first, last].map(|end| notation::owner_name(board, end));
            clue.words.name = format!("{noun} from {first} to {last}");
        }
    }
    number_rivals(clues.into_iter().map(|clue| (&mut clue.words.name, &clue.cells)));
}

/// Where one name has several keys, makes it the `first` such, the `second`, and so on.
pub(in crate::compile) fn number_rivals<'a, K: Copy + Eq + Hash>(
    names: impl Iterator<Item = (&'a mut String, K)>,
) {
    let names = names.collect_vec();
    let ranks = ranks(names.iter().map(|(name, key)| (&**name, *key)));
    for ((name, _), rank) in names.into_iter().zip(ranks) {
        rank.into_iter().for_each(|rank| *name = format!("{} {name}", ordinal(rank)));
    }
}

/// For each name that has several keys, the place of its own among them.
fn ranks<'a, K: Eq + Hash>(names: impl Iterator<Item = (&'a String, K)>) -> Vec<Option<usize>> {
    let mut keys: FxHashMap<&String, IndexSet<K, FxBuildHasher>> = FxHashMap::default();
    let ranks =
        names.map(|(name, key)| (name, keys.entry(name).or_default().insert_full(key).0)).collect_vec();
    ranks.into_iter().map(|(name, rank)| (keys[name].len() > 1).then_some(rank)).collect()
}
