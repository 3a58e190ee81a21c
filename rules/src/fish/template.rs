//! Templates. A solution puts a digit in every one of its truths, with no two copies in sight of each
//! other. A candidate in no such arrangement is false, and one in all of them is true.

use super::FAMILY;
use super::digit_map::DigitMap;
use super::template_search::{Suspects, TemplateSearch};
use super::text::sectors_name;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "template",
        "Template",
        7.9,
        "A candidate is in none, or in all, of the ways to lay out its digit.",
    ),
    find: |view, findings| by_width!(view.position.layout(), find(view, findings)),
    describe,
};

fn find<const W: usize>(view: &View, findings: &mut Findings) -> Search {
    for (map, suspects) in DigitMap::<W>::all(view)?.iter().zip(Suspects::<W>::all(view)?) {
        let mut search = TemplateSearch::new(view.position.layout(), map);
        let survivors =
            |&truth: &usize| (map.sectors[truth].cells - suspects.refuted).iter().exactly_one().ok();
        let certain: CellSet<W> = map.truths.iter().filter_map(survivors).collect();
        for cell in (certain | suspects.refuted).iter() {
            view.interrupt.check()?;
            let candidate = cell.with(map.digit);
            let (needed, outcome) = if certain.contains(cell) {
                (search.needed_truths(map.places.without(cell), None), Outcome::placing(candidate))
            } else if findings.is_taken(candidate) {
                continue;
            } else {
                (search.needed_truths(map.places, Some(cell)), Outcome::eliminating([candidate]))
            };
            let Some(needed) = needed else { continue };
            findings.offer(needed.len(), outcome, |_| {
                let truths = map.sets(needed);
                Reasoning::new(Proof::by_truths(truths.clone()))
                    .roles("base", truths.into_iter().map(Item::Set))
            });
        }
    }
    Ok(())
}

fn describe(step: &Step, position: &Position) -> Text {
    let (board, outcome) = (position.board(), &step.outcome);
    let Candidate { cell, digit } = *the(outcome.place.iter().chain(&outcome.eliminate));
    let truths = step.sets("base").map(|truth| sectors_name(position, &[truth]));
    text!(
        "{} way to put {} in {} {} {}",
        if outcome.place.is_empty() { "no" } else { "every" },
        board.symbol(digit),
        truths.listed("and"),
        if outcome.place.is_empty() { "allows" } else { "uses" },
        cell
    )
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn it_cites_only_the_truths_that_it_needs() {
        let puzzle =
            |places| Case::new("classic").only("1r4", "r4c14").only("1r7", "r7c17").only("1r2", places);
        puzzle("r2c247").shows("template", "no way to put 1 in r2, r4 and r7 allows r1c1 => -1 r1c1");
        puzzle("r2c2479").finds_nothing("template");
    }

    #[test]
    fn a_place_in_every_template_is_filled() {
        let puzzle = Case::new("classic").only("1r1", "r1c15").only("1r5", "r5c15").only("1r9", "r9c159");
        puzzle.shows("template", "every way to put 1 in r1, r5 and r9 uses r9c9 => r9c9=1");
    }

    #[test]
    fn copies_see_each_other_along_a_diagonal() {
        let puzzle = |variant| Case::new(variant).only("1r4", "r4c49").only("1r2", "r2c29");
        puzzle("diagonal").removes("template", "-1 r1c1");
        puzzle("classic").finds_nothing("template");
    }
}
