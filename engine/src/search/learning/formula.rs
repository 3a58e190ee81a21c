//! The SAT solver's clauses, with a Boolean for each candidate.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::{Board, Candidate, Cell, DigitSet, Interrupt};

/// Among more literals than this, "at most one" takes further Booleans, which saves clauses.
const MOST_PAIRWISE: usize = 10;

/// Pauses the solver after some conflicts, or when the caller interrupts.
pub(super) struct Pause<'a> {
    pub conflicts_left: u64,
    pub interrupt: Interrupt<'a>,
}

impl Callbacks for Pause<'_> {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
        if self.conflicts_left % 8 == 1 && self.interrupt.check().is_err() {
            self.conflicts_left = 0;
        }
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0
    }
}

/// What the Booleans stand for.
pub(super) struct Literals<'a> {
    pub board: &'a Board,
    /// Per variable, the digits that it has at the start.
    pub digits: Vec<DigitSet>,
    /// A literal that is always true.
    pub truth: Lit,
    by_candidate: Vec<Lit>,
}

impl Literals<'_> {
    #[inline]
    pub fn of(&self, candidate: Candidate) -> Lit {
        self.by_candidate[self.board.index_of(candidate)]
    }

    /// The literals of those `digits` that `cell` has at the start.
    pub fn among(&self, cell: Cell, digits: DigitSet) -> impl Iterator<Item = Lit> {
        (digits & self.digits[cell.index()]).iter().map(move |digit| self.of(cell.with(digit)))
    }

    pub fn digits_of(&self, cells: &[Cell]) -> Vec<DigitSet> {
        cells.iter().map(|cell| self.digits[cell.index()]).collect()
    }
}

pub(super) struct Formula<'a> {
    pub solver: Solver<Pause<'a>>,
    /// The number of literals in all its clauses.
    pub size: usize,
    clause: Vec<Lit>,
    /// The literals that [`Formula::within`] has made.
    classes: FxHashMap<(Cell, DigitSet), Lit>,
}

impl<'a> Formula<'a> {
    /// The formula that each variable has exactly one of its `digits`.
    pub fn new(board: &'a Board, digits: Vec<DigitSet>, interrupt: Interrupt<'a>) -> (Self, Literals<'a>) {
        let solver = Solver::new(SolverOpts::default(), Pause { conflicts_left: 0, interrupt });
        let mut formula = Self { solver, size: 0, clause: Vec::new(), classes: FxHashMap::default() };
        let truth = formula.fresh();
        formula.add([truth]);
        let mut by_candidate = vec![!truth; board.candidate_count()];
        for (cell, digits) in board.variables().zip(&digits) {
            let own = match digits.len() {
                1 => vec![truth],
                2 => [formula.fresh()].into_iter().flat_map(|first| [first, !first]).collect(),
                count => (0..count).map(|_| formula.fresh()).collect(),
            };
            formula.add(own.iter().copied());
            formula.at_most_one(&own);
            digits
                .iter()
                .zip(own)
                .for_each(|(digit, own)| by_candidate[board.index_of(cell.with(digit))] = own);
        }
        (formula, Literals { board, digits, truth, by_candidate })
    }

    pub fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var(lbool::UNDEF, true), true)
    }

    /// A Boolean that the solver does not branch on. The clauses must settle it, or hold either way.
    pub fn dependent(&mut self) -> Lit {
        Lit::new(self.solver.new_var(lbool::UNDEF, false), true)
    }

    /// A literal that is true if `cell` holds one of `digits`. Constraints that tell only classes of digits apart
    /// share these, so that one learned clause serves every digit of a class.
    pub fn within(&mut self, literals: &Literals, cell: Cell, digits: DigitSet) -> Lit {
        let (inside, outside) =
            (literals.digits[cell.index()] & digits, literals.digits[cell.index()] - digits);
        match (inside.len(), outside.len()) {
            (0, _) => return !literals.truth,
            (_, 0) => return literals.truth,
            (1, _) => return literals.of(cell.with(inside.first().expect("it has one"))),
            _ if outside.len() == 1 || outside.0 < inside.0 => {
                return !self.within(literals, cell, outside);
            }
            _ => {}
        }
        if let Some(&known) = self.classes.get(&(cell, inside)) {
            return known;
        }
        let class = self.fresh();
        self.classes.insert((cell, inside), class);
        for (side, digits) in [(class, inside), (!class, outside)] {
            self.imply(side, literals.among(cell, digits));
            literals.among(cell, digits).for_each(|one| self.imply(one, [side]));
        }
        class
    }

    /// Demands that one of these is true.
    pub fn add(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        self.size += self.clause.len();
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// Demands that one of `options` is true if `premise` is.
    pub fn imply(&mut self, premise: Lit, options: impl IntoIterator<Item = Lit>) {
        self.add([!premise].into_iter().chain(options));
    }

    pub fn at_most_one(&mut self, literals: &[Lit]) {
        if literals.len() <= MOST_PAIRWISE {
            return literals.iter().tuple_combinations().for_each(|(&a, &b)| self.add([!a, !b]));
        }
        let ((first, rest), is_in_first) = (literals.split_at(MOST_PAIRWISE / 2), self.fresh());
        self.at_most_one(&[first, &[!is_in_first]].concat());
        self.at_most_one(&[rest, &[is_in_first]].concat());
    }
}
