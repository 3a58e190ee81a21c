//! Kraken fish. Either a fin is true, or the fish stands and empties its covers. So a victim in a cover
//! is false if a chain leads from each fin to its removal.

use coverset_engine::graph::{GraphTier, NodeId};

use super::FAMILY;
use super::forcing_chains::{Branches, describe_branches};
use crate::Tally;
use crate::chains::search::{ChainSearch, Scope, anywhere};
use crate::fish::digit_map::DigitMap;
use crate::fish::pattern::{Fins, Fish, Shape};
use crate::fish::search::{FishSearch, Quarry};
use crate::fish::template_search::{Answer, TemplateSearch};
use crate::fish::text::describe_fish;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "kraken-fish",
        "Kraken Fish",
        8.1,
        "A chain leads from every fin of a fish to the removal of its victim.",
    ),
    find: |view, findings| by_width!(view.position.layout(), find(view, findings)),
    describe,
};

const LARGEST: usize = 4;

fn find<const W: usize>(view: &View, findings: &mut Findings) -> Search {
    let mut chains = ChainSearch::new(view, GraphTier::Grouped, anywhere)?;
    let (layout, graph) = (view.position.layout(), chains.graph);
    let mut search = FishSearch::new(view);
    for map in DigitMap::<W>::all(view)? {
        let mut templates = TemplateSearch::new(layout, map);
        let places = map.places.iter().filter_map(|cell| Some((cell, graph.node_of(cell.with(map.digit))?)));
        let places = places.collect_vec();
        for &(victim, node) in &places {
            view.interrupt.check()?;
            let removing =
                places.iter().filter(|&&(_, place)| chains.consequences(place, true).contains(node));
            let seen = layout.peer_set(victim);
            let chained = removing.map(|&(cell, _)| cell).collect::<CellSet<W>>().without(victim) - seen;
            let mut may_have_fish = |struck| {
                !matches!(templates.ask(&map.truths, map.places - struck, Some(victim)), Answer::Found(_))
            };
            if chained.is_empty()
                || findings.is_taken(graph.candidate(node))
                || !may_have_fish(seen | chained)
            {
                continue;
            }
            // One chain is the easiest to follow, so each is tried alone as well.
            for struck in chained.iter().map(|fin| seen.with(fin)).chain([seen | chained]) {
                view.interrupt.check()?;
                if search.is_exhausted() {
                    return Ok(());
                }
                if may_have_fish(struck)
                    && let Some(fish) = smallest(&mut search, map, victim, struck)?
                {
                    offer(&mut chains, findings, &fish, node);
                }
            }
        }
    }
    Ok(())
}

fn smallest<const W: usize>(
    search: &mut FishSearch,
    map: &DigitMap<W>,
    victim: Cell,
    struck: CellSet<W>,
) -> Result<Option<Fish>, Interrupted> {
    let mut forms = (2..=LARGEST).cartesian_product(Shape::ALL);
    let found = forms.find_map(|(size, shape)| {
        search.find(&Quarry { map, victim, struck, shape, size, allows_one: false }).transpose()
    });
    found.transpose()
}

/// The other covers are one too few, so a fin or a base candidate in the victim's cover is true.
fn offer(chains: &mut ChainSearch<impl Scope>, findings: &mut Findings, fish: &Fish, victim: NodeId) {
    let (position, graph) = (chains.view.position, chains.graph);
    let short = Tally::new(position, fish.base.clone(), fish.inner_cover.clone());
    let members = short.fins().filter_map(|member| graph.node_of(member)).collect_vec();
    let Some(branches) = Branches::new(chains, &members, victim) else { return };
    findings.offer(fish.base.len() + branches.size(), branches.outcome(), |outcome| {
        let (tally, truth) = (fish.tally(position), Set::listed(short.fins()));
        let fins = if tally.fins().next().is_some() { Fins::Chained } else { Fins::None };
        let reasoning =
            branches.reasoning(tally.reasoning(), &truth, outcome).named(fish.name(position, fins));
        Reasoning { proof: reasoning.proof.given(Fact::Truth(truth), short.reasoning().proof), ..reasoning }
    });
}

/// The branches from the victim's cover go without saying.
fn describe(step: &Step, position: &Position) -> Text {
    let fish = the(step.reasoning.roles.split(|(role, _)| *role == "assumption"));
    let is_fin = |origin| step.candidates("fin").any(|fins| fins.contains(&origin));
    describe_fish(position, fish) + describe_branches(step, position, is_fin)
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn a_chain_joins_the_fin_to_the_victim() {
        let fish = Case::new("classic").only("1r1", "r1c159").only("1r5", "r5c15");
        fish.marks("r8c9:12 r8c2:12")
            .shows("kraken-fish", "(1) r15\\c15 + fr1c9 => -1 r789c1\n└ (1)r1c9 - (1=2)r8c9 - (2=1)r8c2");
        fish.marks("r8c9:123 r8c2:12").finds_nothing("kraken-fish");
    }

    #[test]
    fn the_chain_may_follow_a_diagonal() {
        let fish =
            |variant| Case::new(variant).only("1r1", "r1c259").only("1r4", "r4c25").marks("r7c3:12 r7c7:12");
        fish("diagonal").removes("kraken-fish", "-1 r7c25");
    }
}
