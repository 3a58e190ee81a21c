//! The soak: on many invented layouts, every rule is asked for all its steps in three positions, and each
//! step is held against the checker and against all solutions. It reports how often each rule fired.
//!
//! ```text
//! cargo bench --bench soak -- 0 20000    # the first seed, and the number of layouts
//! ```

mod devices;
mod invent;
mod naive;
mod soundness;

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::sync::Mutex;
use std::{panic, thread};

use coverset_engine::solve::{Keep, Profile, View};
use coverset_engine::{Candidate, Interrupt};
use coverset_rules::catalogue;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

/// Each size, and how many of a hundred layouts have it. The time grows about threefold with each.
const SIZES: [(usize, usize); 6] = [(4, 50), (5, 24), (6, 20), (7, 4), (8, 1), (9, 1)];

/// The heavy rules work once for each false candidate. So in all but one of this many layouts, positions
/// keep only a few of those for each digit.
const THINNED_PER_WHOLE: u64 = 16;
const FALSE_PER_DIGIT: usize = 2;

/// Per rule id, its steps: on any layout, and on one that has more or other than rows, columns and boxes.
type Tally = BTreeMap<&'static str, [usize; 2]>;

fn soak(seed: u64) -> Tally {
    let sizes: Vec<_> = SIZES.iter().flat_map(|&(size, share)| [size].repeat(share)).collect();
    let puzzle = match seed % 5 {
        3 => devices::invent_device(seed as usize / 5 % devices::DEVICES.len(), seed),
        4 => invent::invent_kinds(seed, &sizes),
        _ => invent::invent(seed, &sizes),
    };
    let puzzle = if seed % 7 == 6 { puzzle.in_fog(seed) } else { puzzle };
    let layout = &puzzle.setup.layout;
    let classic = coverset_variants::Loader::new().load_text(&format!("size = {}", layout.board().size()));
    let cells = |layout: &coverset_engine::Layout| {
        layout.houses().map(|(_, house)| house.cells.clone()).collect::<Vec<_>>()
    };
    let is_classic = layout.constraints().is_empty()
        && classic.is_ok_and(|classic| cells(&classic.setup.layout) == cells(layout));
    let mut tally = Tally::new();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for mut position in soundness::positions(&puzzle, &mut rng) {
        if !seed.is_multiple_of(THINNED_PER_WHOLE) {
            let is_false =
                |&one: &Candidate| !puzzle.solutions.iter().any(|solution| soundness::is_true(one, solution));
            let mut false_ones: Vec<_> = position.open_candidates().filter(is_false).collect();
            false_ones.shuffle(&mut rng);
            false_ones
                .iter()
                .skip(FALSE_PER_DIGIT * layout.board().size())
                .for_each(|&one| position.eliminate(one));
        }
        let view = View::new(&position, Interrupt::NEVER);
        for &rule in catalogue() {
            let steps = Profile::new(vec![(rule, 0.0)]).find(&view, Keep::All).unwrap();
            steps.iter().for_each(|step| soundness::assert_sound(step, &position, &puzzle));
            let [all, variant] = tally.entry(rule.info().id).or_default();
            *all += steps.len();
            *variant += if is_classic { 0 } else { steps.len() };
        }
    }
    tally
}

fn main() -> ExitCode {
    let numbers: Result<Vec<u64>, _> =
        std::env::args().skip(1).filter(|word| word != "--bench").map(|word| word.parse()).collect();
    let Ok(&[first, count]) = numbers.as_deref() else {
        eprintln!("give the first seed and the number of layouts");
        return ExitCode::FAILURE;
    };
    let (seeds, results) = (Mutex::new(first..first + count), Mutex::new((Tally::new(), Vec::new())));
    let work = || {
        let next = || seeds.lock().unwrap().next();
        while let Some(seed) = next() {
            let tally = panic::catch_unwind(|| soak(seed));
            let (total, failures) = &mut *results.lock().unwrap();
            failures.extend(tally.is_err().then_some(seed));
            for (id, steps) in tally.into_iter().flatten() {
                total.entry(id).or_default().iter_mut().zip(steps).for_each(|(sum, more)| *sum += more);
            }
        }
    };
    thread::scope(|scope| {
        (0..thread::available_parallelism().map_or(1, usize::from)).for_each(|_| _ = scope.spawn(work))
    });
    let (total, failures) = results.into_inner().unwrap();
    println!("{:22} {:>10} {:>12}", "rule", "steps", "not classic");
    total.iter().for_each(|(id, [all, variant])| println!("{id:22} {all:10} {variant:12}"));
    let steps: usize = total.values().map(|[all, _]| all).sum();
    let silent: Vec<_> = total.iter().filter(|(_, [_, variant])| *variant == 0).map(|(id, _)| id).collect();
    println!(
        "{count} layouts, {steps} steps. Failed seeds: {failures:?}. Never fired on a variant: {silent:?}"
    );
    if failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
