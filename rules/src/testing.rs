//! Small positions for the rules' tests. Every step that a test sees has passed the checker, and so have its sentences.

use coverset_engine::check::check_citations;
use coverset_engine::reasons::Reason;
use coverset_engine::search::Simd;
use coverset_engine::solve::{Ending, Extent, Path, SolutionCounter, Solver, Start};
use coverset_engine::{Digit, Interrupt, Setup};
use coverset_variants::Loader;

use crate::profiles;
use crate::technique::*;

const COUNTER: SolutionCounter = SolutionCounter { simd: Simd::Auto, interrupt: Interrupt::NEVER };

/// A document, with digits and pencil marks written over it.
#[derive(Clone)]
pub(crate) struct Case {
    document: String,
    givens: Vec<String>,
    marks: Vec<String>,
    confined: Vec<(String, String)>,
    after: Option<String>,
}

impl Case {
    /// The empty grid of a built-in variant.
    pub fn new(variant: &str) -> Self {
        Self::of(format!("extends = ['{variant}']"))
    }

    /// Easter Monster, by JPF.
    pub fn easter_monster() -> Self {
        let givens = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
        Self::new("classic").with(&format!("givens = '{givens}'"))
    }

    /// The example puzzle of a built-in variant.
    pub fn example(variant: &str) -> Self {
        Self::of(coverset_variants::builtin(variant).unwrap().example())
    }

    fn of(document: String) -> Self {
        Self { document, givens: Vec::new(), marks: Vec::new(), confined: Vec::new(), after: None }
    }

    /// Adds lines to the document.
    pub fn with(&self, toml: &str) -> Self {
        Self { document: format!("{}\n{toml}", self.document), ..self.clone() }
    }

    /// Adds a second variant to one made by [`Case::new`].
    pub fn extending(&self, variant: &str) -> Self {
        Self {
            document: self.document.replacen("extends = [", &format!("extends = ['{variant}', "), 1),
            ..self.clone()
        }
    }

    /// Adds givens: `r1c1=5 r2c2=3`.
    pub fn givens(&self, givens: &str) -> Self {
        let mut case = self.clone();
        case.givens.extend(givens.split(' ').map(String::from));
        case
    }

    /// Cuts cells down to some digits: `r1c12:47 r5c5:123`.
    pub fn marks(&self, marks: &str) -> Self {
        let mut case = self.clone();
        case.marks.extend(marks.split(' ').map(String::from));
        case
    }

    /// Confines a digit in a house to some cells: `("5r1", "r1c12")`.
    pub fn only(&self, set: &str, cells: &str) -> Self {
        let mut case = self.clone();
        case.confined.push((set.into(), cells.into()));
        case
    }

    /// The position that a profile or a list of rules leads to.
    pub fn after(&self, rules: &str) -> Self {
        Self { after: Some(rules.into()), ..self.clone() }
    }

    pub fn setup(&self) -> Setup {
        let mut setup = Loader::new().load_text(&self.document).unwrap().setup;
        let layout = setup.layout.clone();
        let board = layout.board();
        let cells =
            |words: &str| words.split(' ').flat_map(|word| board.parse_cells(word).unwrap()).collect_vec();
        let digits = |symbols: &str| {
            board.digits().iter().filter(|&digit| symbols.contains(board.symbol(digit))).collect::<DigitSet>()
        };
        let candidates = |words: &str, digits: DigitSet| {
            cells(words)
                .into_iter()
                .cartesian_product(digits.iter())
                .map(|(cell, digit): (Cell, Digit)| cell.with(digit))
        };
        for (words, symbol) in self.givens.iter().map(|given| given.split_once('=').unwrap()) {
            setup.givens.extend(candidates(words, digits(symbol)));
        }
        for (words, symbols) in self.marks.iter().map(|marks| marks.split_once(':').unwrap()) {
            setup.eliminated.extend(candidates(words, board.digits() - digits(symbols)));
        }
        for (set, words) in &self.confined {
            let (set, kept) = (notation::parse_set(&layout, set).unwrap(), cells(words));
            setup.eliminated.extend(set.members(&layout).filter(|member| !kept.contains(&member.cell)));
        }
        setup
    }

    /// The fact that the named set is a truth.
    pub fn truth(&self, set: &str) -> Fact {
        Fact::Truth(notation::parse_set(&self.setup().layout, set).unwrap())
    }

    /// The checked path, and its steps in words.
    fn run(&self, rules: &str, take: impl Fn(Solver, Start) -> Path) -> (Path, Vec<String>) {
        let profile = profiles::of_rules(rules).unwrap();
        let after = self.after.as_deref().map(|rules| profiles::of_name_or_rules(rules).unwrap());
        let path = take(
            Solver::new(&profile, COUNTER),
            Start { setup: &self.setup(), taken: &[], after: after.as_ref() },
        );
        assert!(!matches!(path.ending, Ending::Contradiction(_)), "{:?}", path.ending);
        let checked = path.replay(|step, position| {
            let text = step.render(position);
            let (reasons, proof) = (step.argument(position).reasons, &step.reasoning.proof);
            let citations = reasons.iter().map(Reason::citation).collect_vec();
            let verdict = check_citations(position, &step.outcome, proof, &citations, Interrupt::NEVER);
            assert_eq!(verdict, Ok(()), "{text}\n{reasons:#?}");
            text
        });
        let texts = checked.collect();
        (path, texts)
    }

    fn everything(&self, rules: &str) -> (Path, Vec<String>) {
        self.run(rules, |solver, start| solver.hint(start, Extent::Everything))
    }

    /// The steps for all that `rules` conclude in the position.
    pub fn steps(&self, rules: &str) -> Vec<Step> {
        self.everything(rules).0.steps
    }

    /// The same steps in words.
    pub fn texts(&self, rules: &str) -> Vec<String> {
        self.everything(rules).1
    }

    /// All that `rules` conclude in the position, in notation.
    pub fn concludes(&self, rules: &str) -> String {
        let (path, _) = self.everything(rules);
        let mut all = Outcome::eliminating(path.steps.iter().flat_map(|step| step.outcome.eliminate.clone()));
        all.place =
            path.steps.iter().flat_map(|step| step.outcome.place.clone()).sorted_unstable().dedup().collect();
        notation::outcome(path.start.board(), &all).render(&path.start)
    }

    /// One of the steps of `rules` has this text.
    pub fn shows(&self, rules: &str, text: &str) {
        let texts = self.texts(rules);
        assert!(texts.iter().any(|found| found == text), "{texts:#?}");
    }

    /// Among the eliminations of `rules` are these: `-12 r1c1,r5c5`.
    pub fn removes(&self, rules: &str, expected: &str) {
        let (path, texts) = self.everything(rules);
        let board = path.start.board();
        let (symbols, cells) = expected[1..].split_once(' ').unwrap();
        for (symbol, cell) in symbols
            .chars()
            .cartesian_product(cells.split(',').flat_map(|word| board.parse_cells(word).unwrap()))
        {
            let mut removed = path.steps.iter().flat_map(|step| &step.outcome.eliminate);
            assert!(removed.any(|one| one.cell == cell && board.symbol(one.digit) == symbol), "{texts:#?}");
        }
    }

    /// The lowest rating among the steps of `rules` in the position, by the rules' own weights.
    pub fn easiest(&self, rules: &str) -> f64 {
        let profile = profiles::of_rules(rules).unwrap();
        let solver = Solver::new(&profile, COUNTER);
        solver.rate_position(&self.everything(rules).0.start).unwrap().unwrap()
    }

    pub fn finds_nothing(&self, rules: &str) {
        assert_eq!(self.texts(rules), [""; 0]);
    }

    /// The steps of a solve with `rules`, in words.
    pub fn solve(&self, rules: &str) -> Vec<String> {
        self.run(rules, |solver, start| solver.solve(start)).1
    }

    pub fn is_solved_by(&self, rules: &str) -> bool {
        self.run(rules, |solver, start| solver.solve(start)).0.ending == Ending::Done
    }
}
