//! A position: a layout, the candidates left, the digits entered, and the facts proved so far.

mod fog;

use std::sync::Arc;

use crate::model::{Condition, Constraint, House, Relation, Sum};
use crate::{Board, Candidate, Cell, CellSet, ConstraintId, Digit, DigitSet, Layout, Set};

/// Something proved about every solution, which later proofs may cite.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    /// At least one of these candidates is true.
    Truth(Set),
    /// At most one of these candidates is true.
    Link(Set),
    /// A derived sum, such as the innies of a box.
    Sum(Constraint),
    /// A hidden house.
    House(House),
}

impl Fact {
    /// The fact that two cells of the grid hold the same digit. They must be in reading order.
    pub fn equality(name: String, cells: [Cell; 2]) -> Self {
        let sum = Sum { weights: vec![1, -1], relation: Relation::Equal, total: 0 };
        Self::Sum(Constraint { name, cells: cells.into(), condition: Condition::Sum(sum) })
    }

    /// Its two cells, if it is such a fact.
    pub fn equal_cells(&self, board: &Board) -> Option<[Cell; 2]> {
        let Self::Sum(Constraint { name, cells, .. }) = self else { return None };
        let [a, b] = cells[..].try_into().ok()?;
        (a < b && board.is_drawn(b) && *self == Self::equality(name.clone(), [a, b])).then_some([a, b])
    }
}

/// What is written in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Entry {
    Open,
    Given(Digit),
    Placed(Digit),
}

/// A puzzle at one moment of its solving.
#[derive(Clone, Debug)]
pub struct Position {
    declared: Arc<Layout>,
    /// The layout with the hidden houses learned so far, once there is one.
    extended: Option<Arc<Layout>>,
    candidates: Vec<DigitSet>,
    entries: Vec<Entry>,
    facts: Vec<Fact>,
    /// Where in `facts` the derived sums are.
    sums: Vec<usize>,
    /// Once one solution is known: per cell, the digits that the clues which make it unique allow.
    clues: Option<Arc<[DigitSet]>>,
    veil: Option<Arc<fog::Veil>>,
}

impl Position {
    /// The empty grid.
    pub fn new(layout: Arc<Layout>) -> Self {
        let board = layout.board();
        Self {
            candidates: board.variables().map(|variable| board.domain(variable)).collect(),
            entries: vec![Entry::Open; board.variable_count()],
            declared: layout,
            extended: None,
            facts: Vec::new(),
            sums: Vec::new(),
            clues: None,
            veil: None,
        }
    }

    /// The grid with these clues. It is quicker than giving them one by one, as it goes house by house.
    pub fn with_givens(layout: Arc<Layout>, givens: &[Candidate]) -> Self {
        let mut position = Self::new(layout);
        let Self { declared, candidates, entries, .. } = &mut position;
        let mut held = vec![DigitSet::EMPTY; declared.house_count()];
        let mut is_plain = declared.constraints().is_empty();
        for &Candidate { cell, digit } in givens {
            is_plain &= std::mem::replace(&mut entries[cell.index()], Entry::Given(digit)) == Entry::Open;
            for house in declared.houses_of(cell) {
                is_plain &= !held[house.index()].contains(digit);
                held[house.index()] |= DigitSet::of(digit);
            }
        }
        if is_plain {
            for ((_, house), &held) in declared.houses().zip(&held) {
                house.cells.iter().for_each(|cell| candidates[cell.index()] -= held);
            }
            givens.iter().for_each(|given| candidates[given.cell.index()] = DigitSet::of(given.digit));
        } else {
            // Pairs also make cells see each other, and clashing givens leave each other no digit.
            entries.fill(Entry::Open);
            givens.iter().for_each(|&given| position.give(given));
        }
        position
    }

    /// The layout with the hidden houses learned so far.
    #[inline]
    pub fn layout(&self) -> &Layout {
        self.extended.as_ref().unwrap_or(&self.declared)
    }

    /// The layout as the document declared it, as far as it is lit.
    #[inline]
    pub fn declared_layout(&self) -> &Layout {
        &self.declared
    }

    /// The cells and digits.
    #[inline]
    pub fn board(&self) -> &Board {
        self.declared.board()
    }

    /// The digits still possible in `cell`. A filled cell has its digit, or none if that clashes.
    #[inline]
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        self.candidates[cell.index()]
    }

    /// The candidates of every variable in order.
    #[inline]
    pub fn all_candidates(&self) -> &[DigitSet] {
        &self.candidates
    }

    /// Whether `candidate` is still possible.
    #[inline]
    pub fn has(&self, candidate: Candidate) -> bool {
        self.candidates(candidate.cell).contains(candidate.digit)
    }

    /// The digit given or placed in `cell`. A cell with one candidate is open until a step fills it.
    #[inline]
    pub fn digit(&self, cell: Cell) -> Option<Digit> {
        match self.entries[cell.index()] {
            Entry::Open => None,
            Entry::Given(digit) | Entry::Placed(digit) => Some(digit),
        }
    }

    /// Whether `cell` holds a given.
    pub fn is_given(&self, cell: Cell) -> bool {
        matches!(self.entries[cell.index()], Entry::Given(_))
    }

    /// Whether `cell` has no digit yet.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.entries[cell.index()] == Entry::Open
    }

    /// The candidates of `cell` if it is open, else none.
    #[inline]
    pub fn marks(&self, cell: Cell) -> DigitSet {
        if self.is_open(cell) { self.candidates(cell) } else { DigitSet::EMPTY }
    }

    /// The variables without a digit.
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.board().variables().filter(|&cell| self.is_open(cell))
    }

    /// The candidates of the open cells.
    pub fn open_candidates(&self) -> impl Iterator<Item = Candidate> {
        let (mut cells, mut cell, mut digits) = (self.board().variables(), Cell(0), DigitSet::EMPTY.iter());
        std::iter::from_fn(move || {
            loop {
                if let Some(digit) = digits.next() {
                    return Some(cell.with(digit));
                }
                cell = cells.next()?;
                digits = self.marks(cell).iter();
            }
        })
    }

    /// Per digit, the open cells that may hold it.
    pub fn places<const W: usize>(&self) -> Vec<CellSet<W>> {
        let mut places = vec![CellSet::EMPTY; self.board().width()];
        for Candidate { cell, digit } in self.open_candidates() {
            places[digit.index()] = places[digit.index()].with(cell);
        }
        places
    }

    /// The members of `set` that are still possible.
    pub fn live<'a>(&'a self, set: &'a Set) -> impl Iterator<Item = Candidate> + 'a {
        set.members(self.layout()).filter(|&candidate| self.has(candidate))
    }

    /// Whether every variable but the helpers has a digit.
    pub fn is_filled(&self) -> bool {
        self.open_cells().all(|cell| self.board().is_helper(cell))
    }

    /// The one-line form of the digits entered.
    pub fn line(&self) -> String {
        self.board().line(self.board().cells().map(|cell| self.digit(cell)))
    }

    /// A character per candidate of the drawn cells: its symbol, or `.` where it is gone.
    pub fn candidates_line(&self) -> String {
        let board = self.board();
        let signs = |left: DigitSet| {
            board
                .digits()
                .iter()
                .map(move |digit| if left.contains(digit) { board.symbol(digit) } else { '.' })
        };
        board.cells().flat_map(|cell| signs(self.candidates(cell))).collect()
    }

    /// Whether the search has shown that there is exactly one solution. A player in fog cannot rely on that.
    pub fn has_one_solution(&self) -> bool {
        self.clues().is_some()
    }

    /// Per cell, the digits that the clues allow, if exactly one solution fits them. The clues are the
    /// givens, and also the loaded digits and marks if the givens alone have several solutions.
    pub fn clues(&self) -> Option<&[DigitSet]> {
        self.clues.as_deref().filter(|_| !self.is_fogged())
    }

    /// Records that exactly one solution fits the candidates of `clues`, an earlier form of this position.
    pub(crate) fn set_one_solution(&mut self, clues: Arc<[DigitSet]>) {
        self.clues = Some(clues);
    }

    /// Everything proved so far, in order.
    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    /// The layout's pairs, sums and scans, then the derived sums.
    pub fn constraints(&self) -> impl Iterator<Item = (ConstraintId, &Constraint)> {
        (0..self.next_constraint_id().0).map(ConstraintId).map(|id| (id, self.constraint(id)))
    }

    /// One declared or derived constraint.
    pub fn constraint(&self, id: ConstraintId) -> &Constraint {
        let declared = self.declared.constraints();
        declared.get(id.index()).unwrap_or_else(|| {
            match &self.facts[self.sums[id.index() - declared.len()]] {
                Fact::Sum(sum) => sum,
                _ => unreachable!("`sums` lists only sums"),
            }
        })
    }

    /// The id that the next derived sum will get.
    pub fn next_constraint_id(&self) -> ConstraintId {
        ConstraintId((self.declared.constraints().len() + self.sums.len()) as u32)
    }

    /// Enters a clue, and strikes its digit from the cells that see it.
    pub fn give(&mut self, candidate: Candidate) {
        self.enter(candidate, Entry::Given(candidate.digit));
    }

    /// Enters a digit found while solving, and strikes it from the cells that see it.
    pub fn place(&mut self, candidate: Candidate) {
        self.enter(candidate, Entry::Placed(candidate.digit));
    }

    #[inline]
    fn enter(&mut self, Candidate { cell, digit }: Candidate, entry: Entry) {
        if self.is_open(cell) {
            self.entries[cell.index()] = entry;
        }
        self.candidates[cell.index()] &= DigitSet::of(digit);
        let layout = self.extended.as_ref().unwrap_or(&self.declared);
        let candidates = &mut self.candidates[..];
        layout.peers(cell).for_each(|peer| candidates[peer.index()] -= DigitSet::of(digit));
    }

    /// Removes a candidate.
    #[inline]
    pub fn eliminate(&mut self, candidate: Candidate) {
        self.candidates[candidate.cell.index()] -= DigitSet::of(candidate.digit);
    }

    /// This position with other candidates, a set for each variable.
    pub(crate) fn with_candidates(&self, candidates: Vec<DigitSet>) -> Self {
        Self { candidates, ..self.clone() }
    }

    /// This position with one more fact, as the part of a proof beneath a lemma sees it.
    pub fn knowing(&self, fact: &Fact) -> Self {
        let mut position = self.clone();
        position.learn(fact.clone());
        position
    }

    /// Records a fact. It removes no candidate: the step that proves it lists what it removes.
    pub fn learn(&mut self, fact: Fact) {
        match &fact {
            Fact::House(house) => self.extended = Some(Arc::new(self.layout().with_house(house.clone()))),
            Fact::Sum(_) => self.sums.push(self.facts.len()),
            Fact::Truth(_) | Fact::Link(_) => {}
        }
        self.facts.push(fact);
    }
}
