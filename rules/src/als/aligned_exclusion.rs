//! Aligned exclusion. List the ways to fill two or three *base* cells, and drop each that repeats a
//! digit in cells that see each other, or takes two digits from an almost locked set. A candidate that
//! is in none of the ways left is false. The base cells need not see each other.

use coverset_engine::{Digit, Premises};

use super::clashes::Clashes;
use super::index::Index;
use super::passage::{Passage, size_of_sets};
use super::{FAMILY, cells_text, size};
use crate::technique::*;

/// The two other cells of a triple keep at most this many digits each, which keeps the list readable.
const MOST_KEPT: usize = 3;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "aligned-exclusion",
        "Aligned Exclusion",
        7.7,
        "Every way to fill two or three cells with a candidate breaks an almost locked set.",
    ),
    find: |view, findings| by_width!(view.position.layout(), find(view, findings)),
    describe,
};

fn find<const W: usize>(view: &View, findings: &mut Findings) -> Search {
    let position = view.position;
    let (index, clashes) = (Index::<W>::of(view)?, Clashes::<W>::of(view)?);
    let undecided: CellSet<W> =
        position.open_cells().filter(|&cell| position.marks(cell).len() >= 2).collect();
    let mut survivors = Vec::new();
    for victim in position.open_candidates().filter(|&one| clashes.involve(one)) {
        view.interrupt.check()?;
        if findings.is_taken(victim) {
            continue;
        }
        let emptied = clashes.emptied(position, victim, &index.places, undecided);
        emptied.iter().for_each(|other| offer(view, index, findings, victim, &[other]));
        if emptied.is_empty() {
            survivors.push(victim);
        }
    }
    if findings.has_enough() {
        return Ok(());
    }
    // Per digit, the cells that may still hold it if the victim is true.
    let mut kept = index.places.clone();
    for victim in survivors {
        view.interrupt.check()?;
        let mut narrowed = CellSet::EMPTY;
        for (digit, &places) in (0..).map(Digit).zip(&index.places) {
            let barred = places & clashes.barred(position, victim, digit);
            kept[digit.index()] = places - barred;
            narrowed = narrowed | barred;
        }
        let mut others = (narrowed & undecided).without(victim.cell) - crowded(&kept);
        for second in others.iter() {
            others = others.without(second);
            let mut thirds = others;
            for digit in position.marks(second).iter() {
                if !thirds.is_empty() && kept[digit.index()].contains(second) {
                    thirds = clashes.emptied(position, second.with(digit), &kept, thirds);
                }
            }
            thirds.iter().for_each(|third| offer(view, index, findings, victim, &[second, third]));
        }
    }
    Ok(())
}

/// The cells that are in more than [`MOST_KEPT`] of `places`.
fn crowded<const W: usize>(places: &[CellSet<W>]) -> CellSet<W> {
    let mut more_than = [CellSet::EMPTY; MOST_KEPT + 1];
    for &cells in places {
        (1..=MOST_KEPT)
            .rev()
            .for_each(|count| more_than[count] = more_than[count] | (more_than[count - 1] & cells));
        more_than[0] = more_than[0] | cells;
    }
    more_than[MOST_KEPT]
}

/// Two candidates of base cells, and the set that they break.
type Exclusion = ([Candidate; 2], Passage);

/// Offers to remove `victim`, with which there is no way to fill `others`.
fn offer<const W: usize>(
    view: &View,
    index: &Index<W>,
    findings: &mut Findings,
    victim: Candidate,
    others: &[Cell],
) {
    let mut exclusions = Vec::new();
    let Some(proof) = refute(view, index, &[victim], others, &mut exclusions) else { return };
    let passages = exclusions.iter().map(|&(_, passage)| passage).collect_vec();
    // Any pair is simpler than any triple.
    let base_size = size(others.len() * view.position.board().size(), 0);
    findings.offer(base_size + size_of_sets(view, &passages), Outcome::eliminating([victim]), |_| {
        let base = others.iter().copied().chain([victim.cell]).sorted_unstable().collect();
        exclusions.iter().fold(
            Reasoning::new(proof).role("base", Item::Cells(base)),
            |reasoning, (pair, passage)| {
                index.with_roles(view, reasoning.role("pair", Item::Candidates(pair.to_vec())), &[*passage])
            },
        )
    });
}

/// Proves that `cells` cannot be filled beside `chosen`, and notes the exclusions that it uses.
fn refute<const W: usize>(
    view: &View,
    index: &Index<W>,
    chosen: &[Candidate],
    cells: &[Cell],
    exclusions: &mut Vec<Exclusion>,
) -> Option<Proof> {
    let (position, (&cell, rest)) = (view.position, cells.split_first()?);
    let mut cases = Vec::new();
    for option in position.marks(cell).iter().map(|digit| cell.with(digit)) {
        if chosen.iter().any(|&earlier| position.layout().excludes(earlier, option)) {
            continue;
        }
        let clash =
            chosen.iter().find_map(|&earlier| Some(([earlier, option], index.clash(earlier, option)?)));
        let proof = match clash {
            Some(exclusion) => {
                if !exclusions.contains(&exclusion) {
                    exclusions.push(exclusion);
                }
                index.cover(view, &[exclusion.1]).proof(position)
            }
            None => refute(view, index, &[chosen, &[option]].concat(), rest, exclusions)?,
        };
        cases.push((option, proof));
    }
    Some(Proof::Split { first: Premises::default(), truth: Set::Cell(cell), cases })
}

fn describe(step: &Step, position: &Position) -> Text {
    let board = position.board();
    let exclusions = step.candidates("pair").zip(step.cells("set")).map(|(pair, set)| {
        let pair = pair.iter().map(|&candidate| notation::placement(board, candidate)).joined(" with ");
        text!("; {} breaks {}", pair, cells_text(position, set))
    });
    let base = Text::cells(the(step.cells("base")).iter().copied());
    let victim = notation::placement(board, step.outcome.eliminate[0]);
    text!("no filling of {} has {}{}", base, victim, exclusions.collect::<Text>())
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    /// The steps that remove `victim`.
    fn removing(puzzle: &Case, victim: &str) -> Vec<String> {
        puzzle.texts("aligned-exclusion").into_iter().filter(|text| text.ends_with(victim)).collect()
    }

    #[test]
    fn a_pair_in_a_row() {
        let puzzle = Case::new("classic").marks("r1c1:123 r1c5:12 r2c2:13");
        assert_eq!(
            removing(&puzzle, "-1 r1c2"),
            ["no filling of r1c25 has r1c2=1; r1c2=1 with r1c5=2 breaks (123)r1c1,r2c2 => -1 r1c2"]
        );
    }

    #[test]
    fn a_pair_that_is_not_aligned_and_a_set_on_a_diagonal() {
        let marks = "r5c5:123 r5c1:19 r2c5:29 r3c3:39";
        assert_eq!(
            removing(&Case::new("diagonal").marks(marks), "-9 r2c1"),
            ["no filling of r2c1,r5c5 has r2c1=9; r2c1=9 with r5c5=1 breaks (19)r5c1; r2c1=9 with \
                 r5c5=2 breaks (29)r2c5; r2c1=9 with r5c5=3 breaks (39)r3c3 => -9 r2c1"]
        );
        Case::new("classic").marks(marks).finds_nothing("aligned-exclusion");
    }

    #[test]
    fn a_triple_where_no_pair_will_do() {
        let puzzle = Case::new("classic").marks("r5c5:123 r1c5:19 r5c1:29 r8c8:456 r1c8:59 r8c1:69 r5c8:34");
        puzzle.finds_nothing("death-blossom");
        assert!(removing(&puzzle, "-9 r1c1")[0].starts_with("no filling of r1c1,r5c5,r8c8 has r1c1=9;"));
    }
}
