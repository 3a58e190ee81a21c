//! Holding a step against every solution and the checker, and the positions to do that in.

use coverset_engine::check::check_citations;
use coverset_engine::reasons::Reason;
use coverset_engine::search::Simd;
use coverset_engine::solve::{Outline, Path, SolutionCounter, Solver};
use coverset_engine::{Candidate, Digit, Fact, Interrupt, Outcome, Position, Proof, Set, Step};
use coverset_rules::profiles;
use itertools::Itertools;
use rand::prelude::*;

use crate::invent::Invention;
use crate::naive::Grid;

fn digit_in(solution: &Grid, cell: coverset_engine::Cell) -> Digit {
    Digit(solution[cell.index()] as u8 - 1)
}

pub fn is_true(candidate: Candidate, solution: &Grid) -> bool {
    digit_in(solution, candidate.cell) == candidate.digit
}

fn holds(outcome: &Outcome, position: &Position, solution: &Grid) -> bool {
    let true_count = |set: &Set| set.members(position.layout()).filter(|&one| is_true(one, solution)).count();
    let fact_holds = |fact: &Fact| match fact {
        Fact::Truth(set) => true_count(set) >= 1,
        Fact::Link(set) => true_count(set) <= 1,
        Fact::Sum(sum) => sum.holds(position.board(), |cell| digit_in(solution, cell)),
        Fact::House(house) => house.cells.iter().map(|&cell| digit_in(solution, cell)).all_unique(),
    };
    outcome.place.iter().all(|&one| is_true(one, solution))
        && !outcome.eliminate.iter().any(|&one| is_true(one, solution))
        && outcome.learn.iter().all(fact_holds)
}

/// The step is true in every solution. Once unfolded it carries its inferences, and the checker accepts it.
pub fn assert_sound(step: &Step, position: &Position, puzzle: &Invention) {
    assert_proved(&step.clone().unfolded(position, Interrupt::NEVER).unwrap(), position, puzzle);
}

/// The same for a step that is unfolded. The checker must accept its sentences too.
pub fn assert_proved(step: &Step, position: &Position, puzzle: &Invention) {
    let reasons = step.argument(position).reasons;
    let citations = reasons.iter().map(Reason::citation).collect_vec();
    let text = step.render(position);
    let context =
        || format!("{}: {text}\nat {}\nof {}", step.rule.info().id, position.line(), puzzle.document);
    assert!(
        puzzle.solutions.iter().all(|solution| holds(&step.outcome, position, solution)),
        "wrong {}",
        context()
    );
    assert_eq!(
        check_citations(position, &step.outcome, &step.reasoning.proof, &citations, Interrupt::NEVER),
        Ok(()),
        "{}",
        context()
    );
    assert!(!step.reasoning.proof.parts().any(Proof::is_sketch), "a sketch for {}", context());
}

pub fn solve(puzzle: &Invention) -> Path {
    let counter = SolutionCounter { simd: Simd::Auto, interrupt: Interrupt::NEVER };
    Solver::new(&profiles::default(), counter).solve(&puzzle.setup)
}

/// The positions of the hardest step and of a random one, and the start with many false candidates
/// gone, where patterns abound.
pub fn positions(puzzle: &Invention, rng: &mut impl Rng) -> Vec<Position> {
    let path = solve(puzzle);
    let hardest = Outline::new(&path, &profiles::default()).hardest().unwrap_or(0);
    let mut thinned = path.start.clone();
    let false_ones = path
        .start
        .open_candidates()
        .filter(|&one| !puzzle.solutions.iter().any(|solution| is_true(one, solution)));
    false_ones.filter(|_| rng.random_bool(0.4)).for_each(|one| thinned.eliminate(one));
    let chosen = [hardest, rng.random_range(0..=path.steps.len())];
    let on_the_way =
        path.replay(|_, position| position.clone()).enumerate().filter(|(index, _)| chosen.contains(index));
    on_the_way.map(|(_, position)| position).chain([thinned]).collect()
}
