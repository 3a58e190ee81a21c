//! The entries of `pairs` in words.

use coverset_engine::model::Words;
use coverset_engine::{Cell, notation};
use itertools::Itertools;

use super::{TWO, Vocabulary};
use crate::compile::Compiler;
use crate::document::{Ends, PairEntry};
use crate::fault::At;
use crate::phrases::{Clause, authored, sentence};

pub(crate) const SIGN_RULE: &str = "A sign between two cells points at the smaller digit.";

/// A document's name of more words is a title, and names no rule.
const MOST_NAME_WORDS: usize = 3;
/// More offsets than this are not spelled out.
const MOST_OFFSETS: usize = 4;

/// Common sets of offsets, each without its opposites and in order.
const NEIGHBOURHOODS: [(&[[i64; 2]], &str); 4] = [
    (&[[0, 1], [1, 0]], "that share an edge"),
    (&[[1, -1], [1, 1]], "that touch at a corner"),
    (&[[0, 1], [1, -1], [1, 0], [1, 1]], "that touch"),
    (&[[1, -2], [1, 2], [2, -1], [2, 1]], "a knight's move apart"),
];

impl Compiler<'_> {
    /// One pair that an entry lists. `is_order` tells whether the rule says only that one digit is the smaller.
    pub(in crate::compile) fn listed_pair_words(
        &self,
        entry: &PairEntry,
        cells: [Cell; 2],
        is_order: bool,
    ) -> Words {
        let (board, about) = (self.builder.board(), authored(entry.about.as_ref()));
        if is_order && board.adjacent(cells[0]).contains(&cells[1]) {
            let place = notation::between(board, [cells[0].min(cells[1]), cells[0].max(cells[1])]);
            return Words { name: format!("sign {place}"), rule: about.or(Some(SIGN_RULE.to_owned())) };
        }
        let own =
            || Vocabulary::naming(self.glossary(), &cells).exact(&entry.rule, true).map(Clause::sentence);
        Words { name: format!("rule {}", notation::between(board, cells)), rule: about.or_else(own) }
    }

    /// An entry that holds all over the grid, of which `cells` are one pair.
    pub(in crate::compile) fn spread_pair_words(
        &self,
        entry: &PairEntry,
        cells: [Cell; 2],
        is_symmetric: bool,
        at: At,
    ) -> Words {
        // Puzzles with the same rules share a layout, so the puzzle's own name cannot serve.
        let (name, about) = match self.stack.parents.get(at.layer) {
            Some(parent) if parent.is_builtin => {
                (Some(&parent.source.origin.name), parent.document.about.as_ref())
            }
            parent => (parent.and_then(|parent| parent.document.name.as_ref()), None),
        };
        let name = name.filter(|name| (1..=MOST_NAME_WORDS).contains(&name.split_whitespace().count()));
        let name = name.map_or("pair".to_owned(), |name| name.trim().to_lowercase());
        let name = format!("{} rule", name.trim_end_matches(" rule"));
        let own = || {
            let vocabulary = Vocabulary { glossary: self.glossary(), subjects: &cells, determiners: TWO };
            let place = partners(entry, is_symmetric).unwrap_or_else(|| "any two paired cells".to_owned());
            Some(sentence(&format!("for {place}, {}", vocabulary.exact(&entry.rule, true)?.with_either())))
        };
        Words { name, rule: authored(entry.about.as_ref().or(about)).or_else(own) }
    }
}

/// `any two cells that share an edge`, or `any cell and the one below it`.
fn partners(entry: &PairEntry, is_symmetric: bool) -> Option<String> {
    let Ends::Offsets(offsets) = &entry.ends else { return None };
    let opposite = |steps: [i64; 2]| steps.map(|step| -step);
    let forward =
        offsets.iter().map(|&steps| steps.max(opposite(steps))).sorted_unstable().dedup().collect_vec();
    let goes_both_ways = is_symmetric || offsets.iter().all(|&steps| offsets.contains(&opposite(steps)));
    let cells = match NEIGHBOURHOODS.iter().find(|known| goes_both_ways && known.0 == forward) {
        Some((_, relation)) => format!("any two cells {relation}"),
        None if offsets.len() > MOST_OFFSETS => return None,
        None => format!("any cell and the one {}", notation::list(offsets.iter().copied().map(way), "or")),
    };
    Some(if entry.wrap == Some(true) { cells + ", also round the edges" } else { cells })
}

fn way(steps: [i64; 2]) -> String {
    let part = |step: i64, back, on| {
        (step != 0).then(|| format!("{} {}", step.abs(), if step < 0 { back } else { on }))
    };
    match steps {
        [0, 1] => "to its right".to_owned(),
        [0, -1] => "to its left".to_owned(),
        [1, 0] => "below it".to_owned(),
        [-1, 0] => "above it".to_owned(),
        [down, right] => {
            part(down, "up", "down").into_iter().chain(part(right, "left", "right")).join(" and ")
        }
    }
}
