//! The library's short calls, where their doc tests do not go.

use std::sync::atomic::{AtomicUsize, Ordering};

use coverset::{
    Cell, Deduction, ErrorKind, Generator, Logic, Position, Puzzle, Rule, Solver, Status, Variant,
};

const EASY: &str = "12.4...2....43.1";

/// Offers one deduction for as long as r1c1 has the digit 1 open.
struct Fixed(Deduction);

impl Rule for Fixed {
    fn name(&self) -> &'static str {
        "Fixed"
    }

    fn weight(&self) -> f64 {
        0.1
    }

    fn find(&self, position: &Position) -> Vec<Deduction> {
        position.marks(Cell::new(1, 1)).contains(&1).then(|| self.0.clone()).into_iter().collect()
    }
}

fn solve_with(document: &str, deduction: Deduction) -> coverset::Solve {
    Solver::new().rules("singles").unwrap().rule(Fixed(deduction)).solve(&Puzzle::parse(document).unwrap())
}

#[test]
fn an_own_rule_proves_by_counting_or_by_a_cage() {
    let victim = Cell::new(1, 1).with(1);
    let fish = solve_with(
        "eliminated = 'r45c2346789<>1'",
        Deduction::from_truths("1r45").links("1c15").eliminate(victim),
    );
    assert_eq!(fish.steps[0].text, "2 truths {1r4 1r5} in 2 links {1c1 1c5} => -1 r1c1");
    let caged = solve_with(
        "cages = [{ cells = 'r1c12', sum = 17 }]",
        Deduction::from_truths("r1c12").eliminate(victim),
    );
    let gone: Vec<_> = caged.steps[0].eliminate.iter().map(|one| (&*one.cell, one.digit)).collect();
    assert_eq!((caged.status, &gone[..]), (Status::Multiple, &[("r1c1", 1)][..]));
}

#[test]
fn a_wrong_deduction_is_never_taken() {
    let victim = Cell::new(1, 1).with(1);
    for (deduction, cause) in [
        (Deduction::from_truths("1r4").eliminate(victim), "do not give the conclusion"),
        (Deduction::from_truths("1r4").links("1c1").eliminate(victim), "more truths than links"),
        (Deduction::from_truths("1q4").eliminate(victim), "no house `q4`"),
        (Deduction::from_truths("1r4").place(Cell::new(10, 1).with(1)), "no 1 in r10c1"),
    ] {
        let solve = solve_with("size = 9", deduction);
        assert_eq!((solve.status, solve.code, solve.steps.len()), (Status::Error, Some("check-failed"), 0));
        assert!(solve.reason.as_ref().unwrap().contains(cause), "{solve:?}");
    }
    assert_eq!(Puzzle::parse(EASY).unwrap().solve().status, Status::Solved);
}

#[test]
fn every_question_can_be_stopped_and_a_solve_keeps_its_steps() {
    let (puzzle, stopped) = (Puzzle::parse(EASY).unwrap(), Solver::new().stop_when(|| true));
    assert_eq!(stopped.count(&puzzle, 2).unwrap_err().kind(), ErrorKind::Stopped);
    assert_eq!(stopped.hint(&puzzle).unwrap_err().kind(), ErrorKind::Stopped);
    assert_eq!(stopped.logic(&puzzle).evaluate("3r1", None).unwrap_err().kind(), ErrorKind::Stopped);
    assert_eq!((stopped.rate(&puzzle).status, stopped.rate(&puzzle).value), (Status::Stopped, None));
    let mut puzzles = Generator::parse("size = 9").unwrap().stop_when(|| true).puzzles().unwrap();
    assert_eq!(puzzles.next().unwrap().unwrap_err().kind(), ErrorKind::Stopped);
    let polls = AtomicUsize::new(0);
    let partial = Solver::new().stop_when(move || polls.fetch_add(1, Ordering::Relaxed) > 5).solve(&puzzle);
    assert!(partial.status == Status::Stopped && !partial.steps.is_empty());
    assert!(puzzle.solve().steps.iter().take(partial.steps.len()).eq(partial.steps));
}

#[test]
fn a_position_survives_as_a_document() {
    let puzzle = Variant::builtin("killer")
        .unwrap()
        .puzzle("size = 4\ncages = [{ cells = 'r1c12', sum = 3 }]")
        .unwrap();
    let after = puzzle.after(&puzzle.hint().unwrap().unwrap().steps).unwrap();
    let read = Puzzle::parse(&after.to_toml()).unwrap();
    assert_eq!(read.to_svg(), after.to_svg());
    assert_ne!(read.to_svg(), puzzle.to_svg());
}

#[test]
fn answers_keep_layers_and_unknowns() {
    let document = format!(
        "givens = '{EASY}'\nunknowns = {{ x = '1..4' }}\ncages = [{{ cells = 'r1c3', sum = 'x + 1' }}]"
    );
    let mut puzzle = Puzzle::parse(&document).unwrap();
    assert_eq!(puzzle.count(2).values.unknowns["x"], Some(2));
    let solve = puzzle.solve();
    assert_eq!(solve.trail.values.unknowns["x"], Some(2));
    assert!(solve.steps.iter().flat_map(|step| step.place).any(|one| one.cell == "x"));
    for _ in 0..solve.steps.len() {
        let Some(hint) = puzzle.hint().unwrap() else { break };
        puzzle = puzzle.after(&hint.steps).unwrap();
    }
    assert!(Puzzle::parse(&puzzle.to_toml()).unwrap().solve().steps.is_empty());
}

#[test]
fn faults_are_errors_of_their_kind() {
    let puzzle = Puzzle::parse(EASY).unwrap();
    assert_eq!(puzzle.with_digit(Cell::new(1, 1).with(2)).unwrap_err().code(), "placed-on-given");
    assert_eq!(puzzle.with_digit(Cell::new(1, 3).with(5)).unwrap_err().kind(), ErrorKind::Input);
    assert_eq!(Puzzle::parse("format = 4").unwrap_err().kind(), ErrorKind::NewerFormat);
    assert_eq!(Variant::parse("extends = 'other.toml'").err().unwrap().code(), "unreadable-file");
    assert_eq!(Solver::new().profile("\nrules = ['singels']").err().unwrap().line(), Some(2));
}

/// Programs rely on these, so losing one breaks them.
const _: fn() = || {
    fn shared<T: Send + Sync>() {}
    shared::<(Puzzle, Variant, Solver, Logic, Generator, coverset::Error, coverset::Solve)>();
};
