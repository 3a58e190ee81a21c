//! Death blossoms. Each digit of a *stem* cell sees all its places in an almost locked set, its
//! *petal*. Whichever digit the stem holds, that petal lacks it and so holds all its others. A digit
//! that every petal has therefore leaves the cells that see all its places in them. The stem may have
//! that digit too, if the victim sees the stem. Petals may overlap.

use super::clashes::Clashes;
use super::cover::{candidates, seeing};
use super::index::Index;
use super::passage::{self, size_of_sets};
use super::{FAMILY, cells_text, size};
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "death-blossom",
        "Death Blossom",
        7.6,
        "Every candidate of a cell locks an almost locked set, and all those sets hold one digit.",
    ),
    find: |view, findings| by_width!(view.position.layout(), find(view, findings)),
    describe,
};

fn find<const W: usize>(view: &View, findings: &mut Findings) -> Search {
    let position = view.position;
    let (index, clashes) = (Index::<W>::of(view)?, Clashes::<W>::of(view)?);
    let stems: CellSet<W> = position.open_cells().filter(|&cell| position.marks(cell).len() >= 2).collect();
    for victim in position.open_candidates().filter(|&victim| clashes.involve(victim)) {
        view.interrupt.check()?;
        for stem in clashes.emptied(position, victim, &index.places, stems).iter() {
            let fewest_petals = position.marks(stem).without(victim.digit).len();
            if !findings.is_taken(victim) && size(fewest_petals, fewest_petals) <= findings.size_limit() {
                offer(view, index, findings, stem, victim);
            }
        }
    }
    Ok(())
}

fn offer<const W: usize>(
    view: &View,
    index: &Index<W>,
    findings: &mut Findings,
    stem: Cell,
    victim: Candidate,
) {
    let position = view.position;
    let petals =
        position.marks(stem).without(victim.digit).iter().map(|digit| index.clash(stem.with(digit), victim));
    let Some(petals) = petals.collect::<Option<Vec<_>>>() else { return };
    let places = index.places[victim.digit.index()];
    let ends = petals
        .iter()
        .fold(CellSet::EMPTY.with(stem) & places, |ends, petal| ends | index.groups[petal.exit].places);
    let outcome = Outcome::eliminating(candidates(victim.digit, seeing(position, ends, places)));
    findings.offer(size_of_sets(view, &petals), outcome, |_| {
        let mut cover = index.cover(view, &petals);
        cover.cells.push(stem);
        let entries = petals.iter().map(|petal| &index.groups[petal.entry]);
        cover.cliques.extend(entries.map(|entry| (entry.digit, entry.places.with(stem))));
        let reasoning = Reasoning::new(cover.proof(position)).role("stem", Item::Cells(vec![stem]));
        index.with_roles(view, reasoning, &petals)
    });
}

fn describe(step: &Step, position: &Position) -> Text {
    let petals = passage::texts(step, position);
    let noun = if petals.len() == 1 { "petal" } else { "petals" };
    let stem = cells_text(position, the(step.cells("stem")));
    text!("stem {} with {} {}", stem, noun, petals.listed("and"))
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn a_stem_that_has_the_digit_itself() {
        let puzzle = Case::new("classic").marks("r5c5:123 r5c1:19 r5c2:29 r4c5:349 r4c6:49");
        assert_eq!(
            puzzle.texts("death-blossom"),
            ["stem (349)r4c5 with petals (3=129)r5c125 and (4=9)r4c6 => -9 r4c123,r5c46"]
        );
    }

    #[test]
    fn a_petal_on_a_diagonal() {
        let marks = "r5c5:123 r5c1:19 r2c5:29 r3c3:39";
        assert_eq!(
            Case::new("diagonal").marks(marks).texts("death-blossom"),
            ["stem (123)r5c5 with petals (1=9)r5c1, (2=9)r2c5 and (3=9)r3c3 => -9 r2c1"]
        );
        Case::new("classic").marks(marks).finds_nothing("death-blossom");
    }

    #[test]
    fn a_stem_digit_without_a_petal_spoils_it() {
        Case::new("classic")
            .marks("r5c5:1238 r5c1:19 r5c2:29 r4c5:349 r4c6:49")
            .finds_nothing("death-blossom");
    }
}
