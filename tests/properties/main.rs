//! Seeded properties on invented layouts. They read the catalogue, so a new rule joins by itself.
//! `soak.rs` holds the rules to many more layouts.

mod devices;
mod generating;
mod inferences;
mod invent;
mod meanings;
mod naive;
mod rating;
mod soundness;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use coverset_engine::check::check;
use coverset_engine::search::{self, Simd};
use coverset_engine::solve::{Ending, Keep, Profile, SolutionCounter, Solver, View};
use coverset_engine::{Interrupt, Outcome, Position, Set};
use coverset_rules::{catalogue, profiles};
use coverset_variants::Loader;
use devices::{DEVICES, invent_device};
use invent::{Invention, invent, invent_kinds};
use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use serde_json::json;
use soundness::{assert_sound, is_true, positions, solve};

static INVENTIONS: LazyLock<Vec<Invention>> = LazyLock::new(|| {
    // By Philip Newman.
    let tridagon = quote(
        ".23..6...4......3..89.37........4.53...5..14....3.16.7.1.6.3.....574..61....1537.",
        "123456789457189236689237415271964853396578142548321697714693528835742961962815374",
    );
    // By JPF.
    let easter_monster = quote(
        "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1",
        "174385962293467158586192734451923876928674315367851249719548623635219487842736591",
    );
    let bug = quote("....3..2...6....1...5..3.346..2.....", "651432423156362514145263534621216345");
    let unique_loop = quote(".....6...52.5......6...23.1.......4.", "215436436521523614164352341265652143");
    (0..150)
        .map(|seed| invent(seed, &[4, 5, 6, 6, 7, 8, 9, 9]))
        .chain([tridagon, easter_monster, bug, unique_loop])
        .chain((0..12).map(|seed| invent_kinds(seed, &[4, 6, 6])))
        .chain((0..DEVICES.len()).cartesian_product(0..3).map(|(device, seed)| invent_device(device, seed)))
        // Few of the first regions to find have a part that turns a corner.
        .chain((3..8).map(|seed| invent_device(DEVICES.len() - 2, seed)))
        .collect()
});

/// A classic puzzle with one solution, for a pattern that chance hardly ever makes.
fn quote(givens: &str, solution: &str) -> Invention {
    let document = json!({"extends": "classic", "givens": givens});
    let setup = Loader::new().load_json(&document).unwrap().setup;
    let solution = solution.bytes().map(|digit| i64::from(digit - b'0')).collect();
    Invention { document, setup, solutions: vec![solution] }
}

#[test]
fn both_search_paths_agree_with_the_naive_solver() {
    for (puzzle, simd) in INVENTIONS.iter().cartesian_product([Simd::Auto, Simd::Off]) {
        let count = search::count(&puzzle.setup.position(), 100, simd, Interrupt::NEVER).unwrap();
        assert_eq!(
            (count.solutions, count.complete),
            (puzzle.solutions.len() as u64, true),
            "{}",
            puzzle.document
        );
        let first = count.samples[0].iter().map(|digit| i64::from(digit.0) + 1).collect_vec();
        assert!(puzzle.solutions.contains(&first), "{}", puzzle.document);
    }
}

#[test]
fn a_solve_is_sound_and_finishes_whenever_there_is_one_solution() {
    for puzzle in INVENTIONS.iter() {
        let path = solve(puzzle);
        path.replay(|step, position| assert_sound(step, position, puzzle)).for_each(drop);
        match puzzle.solutions.len() {
            1 => assert_eq!(path.ending, Ending::Done, "{}", puzzle.document),
            _ => assert!(matches!(path.ending, Ending::Multiple(_)), "{}", puzzle.document),
        }
    }
}

#[test]
fn every_rule_fires_and_is_sound_and_its_proofs_prove_nothing_false() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut silent: BTreeSet<_> = catalogue().iter().map(|rule| rule.info().key()).collect();
    for (number, puzzle) in INVENTIONS.iter().enumerate() {
        for position in positions(puzzle, &mut rng) {
            let view = View::new(&position, Interrupt::NEVER);
            let possible =
                position.open_candidates().filter(|&one| is_true(one, &puzzle.solutions[0])).collect_vec();
            for &rule in catalogue() {
                // The heavy rules take most of the time, so once they have fired they get every tenth puzzle.
                if rule.info().weight >= 6.4 && number % 10 != 0 && !silent.contains(&rule.info().key()) {
                    continue;
                }
                let steps = Profile::new(vec![(rule, 0.0)]).find(&view, Keep::All).unwrap();
                for step in steps.choose_multiple(&mut rng, 6) {
                    assert_sound(step, &position, puzzle);
                    silent.remove(&rule.info().key());
                }
                let Some(step) = steps.choose(&mut rng) else { continue };
                let step = step.clone().unfolded(&position, Interrupt::NEVER).unwrap();
                for &candidate in possible.choose_multiple(&mut rng, 8) {
                    let verdict = check(
                        &position,
                        &Outcome::eliminating([candidate]),
                        &step.reasoning.proof,
                        Interrupt::NEVER,
                    );
                    assert!(verdict.is_err(), "{step:?} also removes {candidate:?} in {}", puzzle.document);
                }
            }
        }
    }
    assert!(silent.is_empty(), "these rules never fired: {silent:?}");
}

#[test]
fn in_fog_each_digit_follows_from_what_is_lit_and_a_guess_is_a_guess() {
    let (mut solved, mut guesses) = (0, 0);
    for (seed, puzzle) in
        (0..).zip(INVENTIONS.iter()).filter(|one| one.1.setup.layout.board().size() < 7).step_by(2)
    {
        let puzzle = puzzle.in_fog(seed);
        let path = solve(&puzzle);
        let is_possible = |position: &Position, change: &dyn Fn(&mut Position)| {
            let mut changed = position.clone();
            change(&mut changed);
            search::count(&changed, 1, Simd::Auto, Interrupt::NEVER).unwrap().solutions > 0
        };
        let follows = |step: &coverset_engine::Step, position: &Position| {
            assert_sound(step, position, &puzzle);
            let is_hidden =
                |given: &&coverset_engine::Candidate| position.fogged_cells().contains(&given.cell);
            assert!(puzzle.setup.givens.iter().filter(is_hidden).all(|given| position.is_open(given.cell)));
            for &digit in step.outcome.place.iter().filter(|_| position.is_fogged()) {
                assert!(!is_possible(position, &|changed| changed.eliminate(digit)), "{}", puzzle.document);
            }
        };
        path.replay(follows).for_each(drop);
        solved += usize::from(path.ending == Ending::Done);
        if path.ending == Ending::Fogged {
            guesses += 1;
            for cell in path.end.board().cells().filter(|&cell| path.end.is_open(cell)) {
                let digits = path
                    .end
                    .marks(cell)
                    .iter()
                    .filter(|&digit| is_possible(&path.end, &|changed| changed.place(cell.with(digit))));
                assert!(digits.count() > 1, "{}", puzzle.document);
            }
        }
    }
    assert!(solved >= 5 && guesses >= 5, "{solved} and {guesses}");
}

#[test]
fn exocets_occur_on_invented_layouts_and_count_with_their_houses() {
    let (mut rng, exocet) = (ChaCha8Rng::seed_from_u64(3), profiles::of_rules("exocet").unwrap());
    let mut with_invented_house = 0;
    for puzzle in INVENTIONS.iter().filter(|puzzle| puzzle.document.to_string().contains("line")).take(25) {
        for position in positions(puzzle, &mut rng) {
            for step in exocet.find(&View::new(&position, Interrupt::NEVER), Keep::All).unwrap() {
                assert_sound(&step, &position, puzzle);
                let is_invented = |set: &Set| matches!(set, Set::House(id, _) if position.layout().house(*id).kind == "line");
                with_invented_house +=
                    usize::from(step.sets("cross-line").chain(step.sets("cover")).any(is_invented));
            }
        }
    }
    assert!(with_invented_house >= 10, "{with_invented_house}");
}

#[test]
fn a_wrong_digit_ends_in_a_contradiction_whatever_the_rules_meet_on_the_way() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for puzzle in INVENTIONS.iter() {
        let mut setup = puzzle.setup.clone();
        let position = setup.position();
        let wrong = position
            .open_candidates()
            .filter(|&one| !puzzle.solutions.iter().any(|solution| is_true(one, solution)));
        let Some(wrong) = wrong.choose(&mut rng) else { continue };
        setup.givens.push(wrong);
        let counter = SolutionCounter { simd: Simd::Auto, interrupt: Interrupt::NEVER };
        let path = Solver::new(&profiles::default(), counter).solve(&setup);
        assert!(matches!(path.ending, Ending::Contradiction(_)), "{}", puzzle.document);
        for (text, verdict) in path.replay(|step, at| {
            (step.render(at), check(at, &step.outcome, &step.reasoning.proof, Interrupt::NEVER))
        }) {
            assert_eq!(verdict, Ok(()), "{text} with {wrong:?} in {}", puzzle.document);
        }
    }
}

#[test]
fn a_solve_takes_the_step_that_a_fresh_look_would() {
    // The linear programs skip what has lately been too long, and a fresh look does not rank by reading.
    let profile =
        profiles::parse("rules = ['all']\nwithout = ['assumption', 'sum-count', 'weighted-count']").unwrap();
    let solver = Solver::new(&profile, SolutionCounter { simd: Simd::Auto, interrupt: Interrupt::NEVER });
    for puzzle in INVENTIONS.iter().step_by(2) {
        let path = solver.solve(&puzzle.setup);
        let fresh = |position: &Position| {
            let found = profile.find(&View::new(position, Interrupt::NEVER), Keep::Best).unwrap().pop();
            found.map(|step| step.unfolded(position, Interrupt::NEVER).unwrap())
        };
        for (taken, found) in path.replay(|step, position| (format!("{step:?}"), fresh(position))) {
            assert_eq!(taken, format!("{:?}", found.unwrap()), "{}", puzzle.document);
        }
        assert!(path.end.is_filled() || fresh(&path.end).is_none(), "{}", puzzle.document);
    }
}

#[test]
fn a_pruned_path_fills_the_same_grid_in_proved_steps() {
    let mut dropped = 0;
    for puzzle in INVENTIONS.iter().filter(|puzzle| puzzle.solutions.len() == 1) {
        let whole = soundness::solve(puzzle);
        let mut pruned = whole.clone();
        pruned.prune(&profiles::default(), Interrupt::NEVER).unwrap();
        assert_eq!(pruned.end.all_candidates(), whole.end.all_candidates(), "{}", puzzle.document);
        pruned.replay(|step, position| soundness::assert_proved(step, position, puzzle)).for_each(drop);
        dropped += whole.steps.len() - pruned.steps.len();
    }
    assert!(dropped > 20, "{dropped}");
}
