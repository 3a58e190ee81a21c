//! The checker accepts sound proofs written out by name, and rejects each way of damaging them.

use coverset_engine::check::{Rejection, check};
use coverset_engine::model::{Condition, Constraint, House, Sum};
use coverset_engine::search::Simd;
use coverset_engine::solve::SolutionCounter;
use coverset_engine::{
    Bound, Candidate, Cell, ConstraintId, Digit, Fact, Hypothesis, Inference, Interrupt, Outcome, Position,
    Premises, Proof, Set, notation,
};
use coverset_variants::Loader;

struct At(Position);

impl At {
    /// A document, with some cells cut down to a few digits: `r1c12:47`.
    fn new(document: &str, marks: &str) -> Self {
        let mut at = Self(Loader::new().load_text(document).unwrap().setup.position());
        let board = at.0.board().clone();
        for (cells, kept) in marks.split_whitespace().map(|word| word.split_once(':').unwrap()) {
            for cell in at.cells(cells) {
                let others = board.digits().iter().filter(|&digit| !kept.contains(board.symbol(digit)));
                others.for_each(|digit| at.0.eliminate(cell.with(digit)));
            }
        }
        at
    }

    /// The same once its solutions are counted, with the marks as part of the puzzle.
    fn surveyed(document: &str, marks: &str) -> Self {
        let mut setup = Loader::new().load_text(document).unwrap().setup;
        let marked = Self::new(document, marks).0;
        setup.eliminated = setup.position().open_candidates().filter(|&one| !marked.has(one)).collect();
        Self(
            SolutionCounter { simd: Simd::Auto, interrupt: Interrupt::NEVER }
                .classify(&setup, SolutionCounter::BUDGET)
                .unwrap()
                .0,
        )
    }

    fn swap(&self, cells: &str, digits: [u8; 2], truths: &str) -> Proof {
        let digits = digits.into_iter().map(|value| Digit(value - 1)).collect();
        Proof::Swap {
            premises: Premises { truths: self.sets(truths), constraints: Vec::new() },
            cells: self.cells(cells).into_iter().map(|cell| (cell, digits)).collect(),
        }
    }

    fn cells(&self, word: &str) -> Vec<Cell> {
        self.0.board().parse_cells(word).unwrap()
    }

    fn candidate(&self, name: &str) -> Candidate {
        notation::parse_candidate(self.0.board(), name).unwrap()
    }

    fn sets(&self, names: &str) -> Vec<Set> {
        names.split_whitespace().map(|name| notation::parse_set(self.0.layout(), name).unwrap()).collect()
    }

    fn count(&self, truths: &str, links: &str) -> Proof {
        Proof::Count { truths: self.sets(truths), links: self.sets(links) }
    }

    fn enumeration(&self, truths: &str) -> Proof {
        Proof::by_truths(self.sets(truths))
    }

    fn combination(&self, houses: &[(&str, i64)], sums: &[u32]) -> Proof {
        let houses = houses
            .iter()
            .map(|&(name, times)| (notation::house_named(self.0.layout(), name).unwrap(), times));
        Proof::Combination {
            houses: houses.collect(),
            sums: sums.iter().map(|&id| (ConstraintId(id), -1)).collect(),
        }
    }

    fn check(&self, outcome: Outcome, proof: &Proof) -> Result<(), Rejection> {
        check(&self.0, &outcome, proof, Interrupt::NEVER)
    }

    fn removes(&self, candidate: &str, proof: &Proof) -> Result<(), Rejection> {
        self.check(Outcome::eliminating([self.candidate(candidate)]), proof)
    }

    fn learns(&self, fact: Fact, proof: &Proof) -> Result<(), Rejection> {
        self.check(Outcome::default().learning(fact), proof)
    }
}

const CLASSIC: &str = "extends = 'classic'";
const XY_WING: &str = "r1c1:12 r1c5:13 r5c1:23";

#[test]
fn a_count_needs_every_truth_and_link() {
    let at = At::new(CLASSIC, "r1c147:123");
    assert_eq!(at.removes("1r1c9", &at.count("r1c1 r1c4 r1c7", "1r1 2r1 3r1")), Ok(()));
    assert_eq!(at.removes("1r1c9", &at.count("r1c1 r1c4", "1r1 2r1 3r1")), Err(Rejection::NoContradiction));
    assert_eq!(at.removes("1r1c9", &at.count("r1c1 r1c4 r1c7", "1r1 2r1")), Err(Rejection::Uncovered));
}

#[test]
fn a_count_proves_only_its_own_conclusions() {
    let at = At::new(CLASSIC, "r1c147:123");
    let proof = at.count("r1c1 r1c4 r1c7", "1r1 2r1 3r1");
    for other in ["4r1c9", "1r2c9", "1r1c1"] {
        assert_eq!(at.removes(other, &proof), Err(Rejection::NoContradiction), "{other}");
    }
    assert_eq!(at.check(Outcome::placing(at.candidate("1r1c1")), &proof), Err(Rejection::NoContradiction));
    let one_right_one_wrong = Outcome::eliminating([at.candidate("1r1c9"), at.candidate("4r1c9")]);
    assert_eq!(at.check(one_right_one_wrong, &proof), Err(Rejection::NoContradiction));
}

#[test]
fn a_truth_listed_twice_needs_its_links_twice() {
    let at = At::new(CLASSIC, "r1c1:12");
    assert_eq!(at.removes("1r1c9", &at.count("r1c1 r1c1", "1r1 2r1")), Err(Rejection::Uncovered));
}

#[test]
fn a_link_must_be_made_of_exclusions() {
    let at = At::new(CLASSIC, "r1c5:12 r5c1:12");
    assert_eq!(at.removes("1r1c1", &at.count("r1c5 r5c1", "{2r1c5,2r5c1}")), Err(Rejection::NotALink));
}

#[test]
fn a_partial_house_is_a_truth_only_once_that_is_proved() {
    let at = At::new("extends = 'killer'\ncages = [{ cells = 'r1c12', sum = 3 }]", "");
    let uses_it = at.enumeration("1k1");
    assert_eq!(at.removes("1r1c9", &uses_it), Err(Rejection::NotATruth));
    let truth = |name| Fact::Truth(at.sets(name).remove(0));
    let by_cage = Proof::by_constraint(ConstraintId(0));
    assert_eq!(at.removes("1r1c9", &uses_it.clone().given(truth("1k1"), by_cage.clone())), Ok(()));
    assert_eq!(
        at.removes("1r1c9", &uses_it.given(truth("1k1"), Proof::Evident)),
        Err(Rejection::NoContradiction)
    );
    assert_eq!(at.learns(truth("3k1"), &by_cage), Err(Rejection::NoContradiction));
}

#[test]
fn a_link_through_a_cage_needs_the_cage() {
    let at = At::new("extends = 'killer'\ncages = [{ cells = 'r1c12', sum = 10 }]", "");
    let link = |name| Fact::Link(at.sets(name).remove(0));
    let by_cage = Proof::by_constraint(ConstraintId(0));
    assert_eq!(at.learns(link("{1r1c1,2r1c2}"), &by_cage), Ok(()));
    assert_eq!(at.learns(link("{1r1c1,2r1c2}"), &at.enumeration("")), Err(Rejection::NoContradiction));
    assert_eq!(at.learns(link("{1r1c1,9r1c2}"), &by_cage), Err(Rejection::NoContradiction));
}

#[test]
fn an_inference_follows_from_the_one_premise_that_it_names() {
    let at = At::new("extends = 'killer'\ncages = [{ cells = 'r1c12', sum = 10 }]", "r2c2:12 r3c2:2");
    let removed = at.0.live(&at.sets("r1c2")[0]).filter(|one| one.digit != Digit(0)).collect();
    let by_cage = Inference::Narrowing { constraint: ConstraintId(0), pairs: Vec::new(), removed };
    let single =
        |truth| Inference::Single { truth: at.sets(truth).remove(0), candidate: at.candidate("2r2c2") };
    let verdict = |inferences: &[Inference]| {
        let refutation = at.enumeration("r3c2").following(inferences.to_vec());
        at.removes("9r1c1", &Proof::Each(vec![(Hypothesis::that(at.candidate("9r1c1")), refutation)]))
    };
    assert_eq!(verdict(&[by_cage.clone(), single("r2c2")]), Ok(()));
    assert_eq!(verdict(std::slice::from_ref(&by_cage)), Err(Rejection::NoContradiction));
    assert_eq!(verdict(&[single("r2c2")]), Err(Rejection::Unfounded(1, Box::new(single("r2c2")))));
    assert_eq!(verdict(&[by_cage, single("2r2")]), Err(Rejection::Unfounded(2, Box::new(single("2r2")))));
}

#[test]
fn a_pair_excludes_only_where_it_is_cited() {
    let at = At::new("pairs = [{ rule = 'a < b', cells = ['r1c1 r5c5'] }]", "r5c5:12");
    assert_eq!(at.removes("2r1c1", &at.enumeration("r5c5")), Err(Rejection::NoContradiction));
    assert_eq!(at.removes("2r1c1", &at.enumeration("r5c5").through(vec![ConstraintId(0)])), Ok(()));
    let at = At::new("pairs = [{ rule = 'a != b', cells = ['r1c1 r5c5'] }]", "r1c1:12 r5c5:12");
    let count = at.count("r1c1 r5c5", "{1r1c1,1r5c5,1r1c5} {2r1c1,2r5c5}");
    assert_eq!(at.removes("1r1c5", &count), Err(Rejection::NotALink));
    assert_eq!(at.removes("1r1c5", &count.through(vec![ConstraintId(0)])), Ok(()));
}

#[test]
fn a_choice_removes_only_what_every_option_does() {
    let options = "{ rule = 'r1c1 + r2c4 + r3c7 <= 5' }, { rule = 'r1c1 * r4c2 + r5c5 * r6c8 >= 150' }";
    let at = At::new(&format!("clues = [{{ any = [{options}] }}]"), "");
    let verdicts = ["3r1c1", "4r1c1", "7r1c1", "8r1c1"]
        .map(|one| at.removes(one, &Proof::by_constraint(ConstraintId(0))).is_ok());
    assert_eq!(verdicts, [false, true, true, false]);
}

#[test]
fn an_enumeration_needs_every_truth() {
    let at = At::new(CLASSIC, XY_WING);
    assert_eq!(at.removes("3r5c5", &at.enumeration("r1c1 r1c5 r5c1")), Ok(()));
    for fewer in ["r1c5 r5c1", "r1c1 r5c1", "r1c1 r1c5"] {
        assert_eq!(at.removes("3r5c5", &at.enumeration(fewer)), Err(Rejection::NoContradiction));
    }
}

#[test]
fn a_split_needs_every_case() {
    let at = At::new(CLASSIC, XY_WING);
    let cases =
        [(at.candidate("1r1c1"), at.enumeration("r1c5")), (at.candidate("2r1c1"), at.enumeration("r5c1"))];
    let split = |cases: &[_]| Proof::Split {
        first: Premises::default(),
        truth: at.sets("r1c1").remove(0),
        cases: cases.to_vec(),
    };
    assert_eq!(at.removes("3r5c5", &split(&cases)), Ok(()));
    assert_eq!(at.removes("3r5c5", &split(&cases[..1])), Err(Rejection::MissingCase));
    assert_eq!(at.removes("3r5c6", &split(&cases)), Err(Rejection::NoContradiction));
}

#[test]
fn an_assumption_removes_only_what_it_refutes() {
    let at = At::new(CLASSIC, XY_WING);
    let refutation = Box::new(at.enumeration("r1c1 r1c5 r5c1"));
    let assume = |name| Proof::Assume {
        candidate: at.candidate(name),
        refutation: refutation.clone(),
        then: Box::new(Proof::Evident),
    };
    assert_eq!(at.removes("3r5c5", &assume("3r5c5")), Ok(()));
    assert_eq!(at.removes("4r5c5", &assume("3r5c5")), Err(Rejection::NoContradiction));
    assert_eq!(at.removes("4r5c5", &assume("4r5c5")), Err(Rejection::NoContradiction));
}

#[test]
fn a_derived_sum_must_add_up() {
    let at = At::new(
        "extends = 'killer'\ncages = [{ cells = 'r1c1234', sum = 20 }, { cells = 'r1c567', sum = 21 }]",
        "",
    );
    let sum = |cells, total| {
        let cells = at.cells(cells);
        Fact::Sum(Constraint {
            name: "s1".into(),
            condition: Condition::Sum(Sum::plain(cells.len(), total)),
            cells,
        })
    };
    let proof = at.combination(&[("r1", 1)], &[0, 1]);
    assert_eq!(at.learns(sum("r1c89", 4), &proof), Ok(()));
    for wrong in [sum("r1c89", 5), sum("r1c9", 4), sum("r2c89", 4)] {
        assert_eq!(at.learns(wrong, &proof), Err(Rejection::WrongCombination));
    }
    assert_eq!(
        at.learns(sum("r1c89", 4), &at.combination(&[("r1", 1)], &[0])),
        Err(Rejection::WrongCombination)
    );
    assert_eq!(
        at.learns(sum("r1c1234", 45), &at.combination(&[("k1", 1)], &[])),
        Err(Rejection::WrongCombination)
    );
}

#[test]
fn a_hidden_house_must_add_up() {
    let at = At::new("extends = 'windoku'", "");
    let house =
        |cells| Fact::House(House { name: "h1".into(), kind: House::HIDDEN.into(), cells: at.cells(cells) });
    let houses = [("r2", 1), ("r3", 1), ("r4", 1), ("w1", -1), ("w2", -1)];
    assert_eq!(at.learns(house("r234c159"), &at.combination(&houses, &[])), Ok(()));
    assert_eq!(at.learns(house("r234c158"), &at.combination(&houses, &[])), Err(Rejection::WrongCombination));
    assert_eq!(
        at.learns(house("r234c159"), &at.combination(&houses[..4], &[])),
        Err(Rejection::WrongCombination)
    );
    assert_eq!(
        at.learns(house("r23c123456789"), &at.combination(&houses[..2], &[])),
        Err(Rejection::WrongCombination)
    );
}

#[test]
fn a_step_must_conclude_something_new() {
    let at = At::new(CLASSIC, "r1c1:12");
    assert_eq!(at.check(Outcome::default(), &Proof::Evident), Err(Rejection::NoConclusion));
    assert_eq!(at.removes("3r1c1", &Proof::Evident), Err(Rejection::StaleConclusion));
}

#[test]
fn a_true_pigeonhole_that_is_too_large_to_enumerate_is_rejected() {
    let cells: Vec<String> = (1..=13).map(|column| format!("r1c{column}")).collect();
    let marks: Vec<String> = cells.iter().map(|cell| format!("{cell}:123456789ABCD")).collect();
    let at = At::new("extends = 'latin'\nsize = 16", &marks.join(" "));
    let links: Vec<String> = (1..=13).map(|digit| format!("{digit}r1")).collect();
    assert_eq!(at.removes("1r1c16", &at.enumeration(&cells.join(" "))), Err(Rejection::TooLarge));
    assert_eq!(at.removes("1r1c16", &at.count(&cells.join(" "), &links.join(" "))), Ok(()));
}

/// Has one solution, with 3 and 5 in r2c45, and 5 and 1 in r6c45.
const ONE_SOLUTION: &str = "extends = 'classic'\ngivens = '...1.64....2.4.2..6....5.......26...'";
/// Has two classic solutions, which exchange 5 and 7 in r45c16.
const TWINS: &str =
    "givens = '8.9743.6.64259138737.826495.283..946.9346.8.141698.7539....851423415...81856.423.'";

#[test]
fn a_swap_needs_one_solution_and_every_corner() {
    let marks = "r2c45:35 r6c4:35";
    let at = At::surveyed(ONE_SOLUTION, marks);
    let rectangle = at.swap("r26c45", [3, 5], "");
    assert_eq!(at.removes("3r6c5", &rectangle), Ok(()));
    assert_eq!(At::new(ONE_SOLUTION, marks).removes("3r6c5", &rectangle), Err(Rejection::NotUnique));
    assert_eq!(at.removes("1r6c5", &rectangle), Err(Rejection::NoContradiction));
    assert_eq!(at.removes("3r6c5", &at.swap("r2c45", [3, 5], "")), Err(Rejection::IllegalSwap));
    let no_cells = Proof::Swap { premises: Premises::default(), cells: Vec::new() };
    for changes_nothing in [no_cells, at.swap("r26c45", [3, 3], "")] {
        assert_eq!(at.removes("3r6c5", &changes_nothing), Err(Rejection::NoContradiction));
    }
}

#[test]
fn a_swap_needs_its_premises() {
    let at = At::surveyed(ONE_SOLUTION, "r2c45:35 r6c1:13 r6c4:345 r6c6:14");
    assert_eq!(at.removes("3r6c5", &at.swap("r26c45", [3, 5], "r6c1 r6c6")), Ok(()));
    assert_eq!(at.removes("3r6c5", &at.swap("r26c45", [3, 5], "r6c6")), Err(Rejection::NoContradiction));
}

#[test]
fn a_swap_may_change_a_placed_digit_but_not_a_given() {
    let verdict = |document: String| {
        let at = At::surveyed(&document, "");
        at.removes("3r6c5", &at.swap("r26c45", [3, 5], ""))
    };
    let placed = format!("{ONE_SOLUTION}\nplaced = 'r2c4=3 r2c5=5'");
    assert_eq!(verdict(placed.replace("=5", "=5 r6c4=5")), Ok(()));
    assert_eq!(verdict(placed.replace("26...", "265..")), Err(Rejection::ChangesClue));
}

#[test]
fn a_swap_must_respect_whatever_tells_two_solutions_apart() {
    let verdict = |rules: &str, marks: &str| {
        let at = At::surveyed(&format!("{rules}\n{TWINS}"), &format!("r4c16:57 r5c1:57 {marks}"));
        at.removes("7r5c6", &at.swap("r45c16", [5, 7], ""))
    };
    assert_eq!(verdict(CLASSIC, ""), Err(Rejection::NotUnique));
    assert_eq!(verdict(CLASSIC, "r4c1:7"), Err(Rejection::ChangesClue));
    assert_eq!(verdict("extends = 'diagonal'", ""), Err(Rejection::IllegalSwap));
    for constraint in [
        "cages = [{ cells = 'r4c56', sum = 6 }]",
        "cages = [{ cells = 'r4c56', sum = 6, distinct = false }]",
        "cages = [{ cells = 'r4c456', product = 15, distinct = false }]",
        "pairs = [{ rule = 'a < b', cells = ['r4c6 r4c9'] }]",
    ] {
        assert_eq!(
            verdict(&format!("{CLASSIC}\n{constraint}"), ""),
            Err(Rejection::IllegalSwap),
            "{constraint}"
        );
    }
}

#[test]
fn a_bound_needs_its_sums_and_groups_of_cells_that_differ() {
    let arrows = "clues = [{ kind = 'arrow', cells = 'r8c2 r7c1 r7c2' }, { kind = 'arrow', cells = 'r8c2 r9c2 r9c3' }]";
    let at = At::new(&format!("extends = 'arrow'\n{arrows}"), "");
    let bound = |sums: &[u32], cells: &str| {
        let group = cells.split(' ').flat_map(|word| at.cells(word)).collect();
        let sums = sums.iter().map(|&id| (ConstraintId(id), 1)).collect();
        Proof::Bound(Bound {
            scores: Vec::new(),
            clues: Vec::new(),
            houses: Vec::new(),
            sums,
            groups: vec![(group, 1)],
        })
    };
    assert_eq!(at.removes("4r8c2", &bound(&[0, 1], "r7c12 r9c23")), Ok(()));
    assert_eq!(at.removes("5r8c2", &bound(&[0, 1], "r7c12 r9c23")), Err(Rejection::NoContradiction));
    assert_eq!(at.removes("4r8c2", &bound(&[0], "r7c12 r9c23")), Err(Rejection::NoContradiction));
    assert_eq!(at.removes("4r8c2", &bound(&[0, 1], "r7c12")), Err(Rejection::NoContradiction));
    assert_eq!(at.removes("4r8c2", &bound(&[0, 1], "r7c12 r9c24")), Err(Rejection::MayRepeat));
    assert_eq!(at.removes("4r8c2", &bound(&[0, 1], "r7c1 r7c1")), Err(Rejection::MayRepeat));
}

#[test]
fn a_cut_needs_a_whole_wall_between_two_sure_members() {
    let shaded = |givens: &str| {
        let layer = "layers.shade = { values = ['white', 'black'], connected = ['black'] }";
        At::new(&format!("size = 4\n{layer}\ngivens = '{givens}'"), "")
    };
    let verdict = |at: &At, wall: &str| {
        let wall = wall.split(' ').flat_map(|cell| at.cells(&format!("{cell}.shade"))).collect();
        let corner = at.cells("r1c1.shade")[0];
        let black = corner.with(at.0.board().digit_in(corner, 1).unwrap());
        at.check(Outcome::eliminating([black]), &Proof::Cut { constraint: ConstraintId(0), wall })
    };
    let walled = shaded("r1c2.shade=white r2c1.shade=white r3c3.shade=black");
    assert_eq!(verdict(&walled, "r1c2 r2c1"), Ok(()));
    assert_eq!(verdict(&walled, "r1c2"), Err(Rejection::NoContradiction));
    let open = shaded("r1c2.shade=white r3c3.shade=black");
    assert_eq!(verdict(&open, "r1c2 r2c1"), Err(Rejection::NoContradiction));
    let alone = shaded("r1c2.shade=white r2c1.shade=white");
    assert_eq!(verdict(&alone, "r1c2 r2c1"), Err(Rejection::NoContradiction));
}
