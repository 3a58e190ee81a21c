//! A house by combinations. The clues, cages and cells in a house share no digit there. So a combination of one of
//! them is false if it leaves the others no combinations that go together, and then so is what only it allows.

use coverset_engine::HouseId;
use coverset_engine::fillings::{Combination, ends};
use coverset_engine::propagate::fewest;

use super::FAMILY;
use super::combinations::{MOST_LISTED, outcome};
use super::members::{Crowded, Member, unfitting};
use crate::technique::*;

/// What a further clue, cell or digit adds to a step's size. A combination or a case adds 1.
const MEMBER_SIZE: usize = 4;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "house-combinations",
        "Combinations in a House",
        3.75,
        "A combination of one clue leaves the other clues and cells of a house none that go together.",
    ),
    find,
    describe: no_notation,
};

fn find(view: &View, findings: &mut Findings) -> Search {
    for (house, members) in &Crowded::of(view)?.0 {
        for own in (0..members.len()).filter(|&own| members[own].combinations.len() <= MOST_LISTED) {
            view.interrupt.check()?;
            offer(view.position, findings, *house, members, own);
        }
    }
    Ok(())
}

/// Offers the fewest other members that take enough combinations from `own` for something to follow.
fn offer(position: &Position, findings: &mut Findings, house: HouseId, members: &[Member], own: usize) {
    let Member { piece, combinations } = &members[own];
    // Those with many combinations are dropped first.
    let others = (0..members.len())
        .filter(|&other| other != own)
        .sorted_by_key(|&other| members[other].combinations.len());
    let concluded = |others: &[usize]| {
        let dropped = unfitting(members, own, others);
        let left = combinations.iter().filter(|one| !dropped.contains(&one.digits)).cloned().collect_vec();
        let is_news = |outcome: &Outcome| {
            !dropped.is_empty() && *outcome != super::combinations::outcome(position, piece, combinations)
        };
        Some(outcome(position, piece, &left))
            .filter(|outcome| !outcome.is_empty() && is_news(outcome))
            .map(|outcome| (outcome, dropped))
    };
    let others = others.collect_vec();
    let others =
        if concluded(&others).is_some() { fewest(others, |some| concluded(some).is_some()) } else { return };
    let is_clue = |&member: &usize| !members[member].piece.group.constraints.is_empty();
    // What cells show among themselves is a subset, and has rules of its own.
    let Some((outcome, dropped)) = concluded(&others).filter(|_| is_clue(&own) || others.iter().any(is_clue))
    else {
        return;
    };
    let dropped = combinations.iter().filter(|one| dropped.contains(&one.digits)).collect_vec();
    let cases = |others: &[usize], truths: &[Set]| {
        let (sight, listed) = (
            position.layout().into(),
            others.iter().map(|&other| members[other].piece.listed()).collect_vec(),
        );
        let fail = |one: &&Combination| {
            ends(
                sight,
                &listed,
                truths,
                &piece.listed().supposing(sight, one, position.all_candidates()),
                MOST_LISTED,
            )
        };
        dropped.iter().map(fail).sum::<Option<usize>>()
    };
    // Many lone cells may only be saying that some digit has no place among them.
    let clues = others.iter().copied().filter(is_clue).collect_vec();
    let digits = position
        .board()
        .digits()
        .iter()
        .filter(|_| position.layout().is_full(house) && others.len() > clues.len() + 1);
    let truths = digits.map(|digit| Set::House(house, digit)).collect_vec();
    let (others, truths) = match !truths.is_empty() && cases(&clues, &truths).is_some() {
        true => {
            let chosen = |places: &[usize]| places.iter().map(|&place| truths[place].clone()).collect_vec();
            let needed =
                chosen(&fewest((0..truths.len()).collect(), |some| cases(&clues, &chosen(some)).is_some()));
            (clues, needed)
        }
        false => (others, Vec::new()),
    };
    let Some(cases) = cases(&others, &truths) else { return };
    findings.offer(MEMBER_SIZE * (others.len() + truths.len()) + combinations.len() + cases, outcome, |_| {
        let groups =
            [own].iter().chain(&others).map(|&member| members[member].piece.group.clone()).collect_vec();
        let (lone, clues): (Vec<_>, Vec<_>) =
            groups.iter().cloned().partition(|group| group.constraints.is_empty());
        Reasoning::new(Proof::Listing { groups, truths: truths.clone() })
            .role("house", Item::House(house))
            .roles("cage", clues.into_iter().flat_map(|group| group.constraints).map(Item::Constraint))
            .roles("cells", lone.into_iter().map(|group| Item::Cells(group.cells)))
            .roles("base", truths.into_iter().map(Item::Set))
    });
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    fn cages(variant: &str, cells: [&str; 3]) -> Case {
        let cages =
            cells.iter().zip([5, 7, 10]).map(|(cells, sum)| format!("{{ cells = '{cells}', sum = {sum} }}"));
        Case::new(variant)
            .with(&format!("cages = [{}]", cages.collect::<Vec<_>>().join(", ")))
            .after("cage-combinations")
    }

    #[test]
    fn a_combination_leaves_a_cage_in_its_row_none() {
        cages("killer", ["r1c12", "r1c45", "r1c78"]).removes("house-combinations", "-34 r1c45");
    }

    #[test]
    fn a_renban_leaves_a_whisper_on_its_diagonal_no_low_digit() {
        let clues = "[{ kind = 'renban', cells = 'r1c1 r2c2 r3c3 r4c4 r5c5' }, { kind = 'whisper', cells = 'r7c7 r8c8' }]";
        let case =
            Case::new("renban").with(&format!("clues = {clues}")).extending("whisper").extending("diagonal");
        case.after("whole-clue").removes("house-combinations", "-19 r1c1");
    }

    #[test]
    fn cages_in_different_houses_leave_each_other_alone() {
        cages("killer", ["r1c12", "r4c45", "r7c78"]).finds_nothing("house-combinations");
        Case::example("classic").finds_nothing("house-combinations");
    }
}
