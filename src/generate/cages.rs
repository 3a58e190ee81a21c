//! Drafts made of cages alone. Neighbours are joined at random, and the cages are redrawn wherever a
//! second solution differs or the solver gets stuck.

use coverset_engine::model::{CageClue, Operator};
use coverset_engine::{Cell, Digit, DigitSet, Interrupted};
use coverset_variants::Inventions;
use itertools::Itertools;
use rand::prelude::*;

use super::context::DraftContext;
use super::{Draft, Made};

const LARGEST_DISTINCT_CAGE: usize = 5;
/// Cages with repeats have many more fillings.
const LARGEST_OTHER_CAGE: usize = 4;
/// The chance that two cages merge at an edge where they could.
const MERGING: f64 = 0.06;
/// Rating a draft takes far longer than finding it ambiguous, so one that is too easy tries several merges at once.
const MERGES_WHILE_TOO_EASY: usize = 6;
/// Redrawings per cell after which a grid is given up.
const REPAIRS_PER_CELL: usize = 4;
/// After this share of them, a cell may stay in a cage of its own.
const SHARE_BEFORE_SINGLES: usize = 2;

type Cages = Vec<(Vec<Cell>, CageClue)>;

/// Which cells are joined.
#[derive(Clone)]
struct Partition {
    /// The sets of edges that lie within cages, by their place in the plan's images.
    joins: Vec<usize>,
    /// Per cell, the first cell of its cage.
    leaders: Vec<Cell>,
    /// Per cell, a number that chooses the operator of a cage that it leads.
    dice: Vec<u32>,
}

pub struct Caged {
    partition: Partition,
    made: Made,
}

/// Random cages, which need not make the solution unique.
pub fn any(context: &mut DraftContext) -> Cages {
    Partition::random(context).cages(context)
}

impl Partition {
    fn random(context: &mut DraftContext) -> Self {
        let leaders: Vec<_> = context.base.setup.layout.board().cells().collect();
        let mut partition = Self {
            joins: Vec::new(),
            dice: leaders.iter().map(|_| context.random.random()).collect(),
            leaders,
        };
        partition.absorb_singles(context);
        for place in 0..context.plan.images.edges.len() {
            if context.random.random_bool(MERGING) {
                partition.join(context, place);
            }
        }
        partition
    }

    fn members(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let leader = self.leaders[cell.index()];
        (leader.index()..self.leaders.len())
            .filter(move |&other| self.leaders[other] == leader)
            .map(Cell::new)
            .take(self.size(cell))
    }

    fn size(&self, cell: Cell) -> usize {
        let leader = self.leaders[cell.index()];
        self.leaders.iter().filter(|&&other| other == leader).count()
    }

    fn merge(&mut self, context: &DraftContext, place: usize) {
        for edge in &context.plan.images.edges[place] {
            let [a, b] = edge.map(|cell| self.leaders[cell.index()]);
            self.leaders
                .iter_mut()
                .filter(|leader| **leader == a.max(b))
                .for_each(|leader| *leader = a.min(b));
        }
    }

    /// Joins a set of edges, unless that makes a cage too large or repeats a digit where it may not.
    fn join(&mut self, context: &DraftContext, place: usize) {
        let (before, is_distinct) = (self.leaders.clone(), context.plan.openings.distinct_cages);
        self.merge(context, place);
        let is_fit = |&[cell, _]: &[Cell; 2]| {
            let size = self.size(cell);
            let digits: DigitSet =
                self.members(cell).map(|member| context.solution[member.index()]).collect();
            if is_distinct {
                size <= LARGEST_DISTINCT_CAGE && digits.len() == size
            } else {
                size <= LARGEST_OTHER_CAGE
            }
        };
        if self.leaders != before && context.plan.images.edges[place].iter().all(is_fit) {
            self.joins.push(place);
        } else {
            self.leaders = before;
        }
    }

    /// Joins each cell that is alone to a neighbour. Pairs come first.
    fn absorb_singles(&mut self, context: &mut DraftContext) {
        let edges = &context.plan.images.edges;
        let is_alone = |partition: &Self, cell: Cell| partition.size(cell) == 1;
        let is_open = |edges: &Vec<[Cell; 2]>| edges[0].iter().any(|&cell| is_alone(self, cell));
        let mut places = edges.iter().positions(is_open).collect_vec();
        places.shuffle(context.random);
        for (alone, &place) in [2, 1].into_iter().cartesian_product(&places) {
            if edges[place][0].iter().filter(|&&cell| is_alone(self, cell)).count() == alone {
                self.join(context, place);
            }
        }
    }

    /// The same with `cell` cut out of its cage. Unless it is to `stay_alone`, it joins one anew.
    fn redrawn(&self, context: &mut DraftContext, cell: Cell, stay_alone: bool) -> Self {
        let leaders = context.base.setup.layout.board().cells().collect();
        let mut next = Self { joins: self.joins.clone(), leaders, dice: self.dice.clone() };
        let edges = &context.plan.images.edges;
        // Freeing a neighbour too lets a pair of cells find new partners.
        let neighbour = context
            .base
            .setup
            .layout
            .board()
            .adjacent(cell)
            .choose_stable(context.random)
            .filter(|_| !stay_alone);
        next.joins.retain(|&place| {
            !edges[place].iter().flatten().any(|&end| end == cell || Some(end) == neighbour)
        });
        next.joins.clone().into_iter().for_each(|place| next.merge(context, place));
        next.dice[self.leaders[cell.index()].index()] = context.random.random();
        if !stay_alone {
            next.absorb_singles(context);
        }
        next
    }

    fn cages(&self, context: &DraftContext) -> Cages {
        let board = context.base.setup.layout.board();
        let cage = |leader: Cell| {
            let cells = self.members(leader).collect_vec();
            let values = cells
                .iter()
                .map(|cell| board.value(context.solution[cell.index()]))
                .sorted_unstable()
                .collect_vec();
            let operators = context.plan.openings.operators.iter().filter(|_| cells.len() > 1);
            let sum = CageClue {
                operator: Operator::Sum,
                total: cells.iter().map(|cell| context.worths[cell.index()]).sum(),
            };
            let clue = |&operator| match operator {
                Operator::Sum => Some(sum),
                _ => Some(CageClue { operator, total: total(operator, &values)? }),
            };
            let clues = operators.filter_map(clue).collect_vec();
            let chosen = clues.get(self.dice[leader.index()] as usize % clues.len().max(1)).copied();
            (cells, chosen.unwrap_or(sum))
        };
        board.cells().filter(|&cell| self.leaders[cell.index()] == cell).map(cage).collect()
    }
}

/// What ascending values come to, if the operator applies to them.
fn total(operator: Operator, values: &[i64]) -> Option<i64> {
    match (operator, values) {
        (Operator::Sum, _) => Some(values.iter().sum()),
        (Operator::Product, _) => values.iter().try_fold(1i64, |product, &value| product.checked_mul(value)),
        (Operator::Difference, &[low, high]) => Some(high - low),
        (Operator::Quotient, &[low, high]) if low > 0 && high % low == 0 => Some(high / low),
        _ => None,
    }
}

/// Whether a full grid meets the cages.
fn fits(context: &DraftContext, cages: &Cages, grid: &[Digit]) -> bool {
    let board = context.base.setup.layout.board();
    let differs = |cell: &Cell| grid[cell.index()] != context.solution[cell.index()];
    cages.iter().filter(|(cells, _)| cells.iter().any(differs)).all(|(cells, clue)| {
        let values = cells.iter().map(|cell| board.value(grid[cell.index()])).sorted_unstable().collect_vec();
        let repeats = values.windows(2).any(|pair| pair[0] == pair[1]);
        total(clue.operator, &values) == Some(clue.total)
            && !(repeats && context.plan.openings.distinct_cages)
    })
}

/// What is wrong with a partition.
enum Flaw {
    /// These cells differ in a second solution. They are all the cells if the search did not finish.
    Ambiguous(Vec<Cell>),
    /// The allowed rules leave these cells open.
    TooHard(Vec<Cell>, Box<Made>),
}

impl Flaw {
    /// The cells to redraw at, and a measure that is lower for a lesser flaw.
    fn cells_and_gravity(&self) -> (&[Cell], usize) {
        match self {
            Self::Ambiguous(cells) => (cells, usize::MAX),
            Self::TooHard(cells, _) => (cells, cells.len()),
        }
    }
}

impl Caged {
    fn examine(context: &mut DraftContext, partition: &Partition) -> Result<Result<Self, Flaw>, Interrupted> {
        let inventions = Inventions { cages: partition.cages(context), ..Inventions::default() };
        let cells = context.base.setup.layout.board().cells();
        let differing = |solution: &[Digit], rival: &[Digit]| {
            Flaw::Ambiguous(
                cells.clone().filter(|cell| solution[cell.index()] != rival[cell.index()]).collect(),
            )
        };
        if let Some(rival) = context.rivals.iter().find(|rival| fits(context, &inventions.cages, rival)) {
            return Ok(Err(differing(&context.solution, rival)));
        }
        let Ok(puzzle) = context.base.with(&inventions) else {
            return Ok(Err(Flaw::Ambiguous(cells.collect())));
        };
        let Some(count) = context.count(&puzzle.setup.position(), 2)? else {
            return Ok(Err(Flaw::Ambiguous(cells.collect())));
        };
        if let Some(rival) = count.samples.into_iter().find(|sample| *sample != context.solution) {
            let flaw = differing(&context.solution, &rival);
            context.rivals.push(rival);
            return Ok(Err(flaw));
        }
        let grade = context.grade(&puzzle.setup)?;
        let made = context.made(puzzle, inventions, grade);
        Ok(match made.grade.obstacle.clone() {
            Some(open) => Err(Flaw::TooHard(open, Box::new(made))),
            None => Ok(Self { partition: partition.clone(), made }),
        })
    }
}

impl Draft for Caged {
    fn new(context: &mut DraftContext) -> Result<Option<Self>, Interrupted> {
        let mut partition = Partition::random(context);
        let mut flaw = match Self::examine(context, &partition)? {
            Ok(draft) => return Ok(Some(draft)),
            Err(flaw) => flaw,
        };
        let repairs = REPAIRS_PER_CELL * partition.leaders.len();
        for repair in 0..repairs {
            let (cells, gravity) = flaw.cells_and_gravity();
            let Some(&cell) = cells.choose(context.random) else { break };
            let next = partition.redrawn(context, cell, repair > repairs / SHARE_BEFORE_SINGLES);
            match Self::examine(context, &next)? {
                Ok(draft) => return Ok(Some(draft)),
                Err(found) if found.cells_and_gravity().1 <= gravity => (partition, flaw) = (next, found),
                Err(_) => {}
            }
        }
        if let Flaw::TooHard(_, made) = flaw {
            let grade = context.plan.target.grade_in_full(&made.puzzle.setup, context.interrupt)?;
            context.note(&Made { grade, ..*made });
        }
        Ok(None)
    }

    /// Merges cages, or redraws those at a cell.
    fn vary(&self, context: &mut DraftContext) -> Result<Option<Self>, Interrupted> {
        let cell = Cell::new(context.random.random_range(0..self.partition.leaders.len()));
        let mut next = self.partition.clone();
        let tries = if self.made.grade.is_met() { 1 } else { MERGES_WHILE_TOO_EASY };
        for _ in 0..tries {
            let place = (0..context.plan.images.edges.len()).choose(context.random);
            if let Some(place) = place.filter(|_| context.random.random()) {
                next.join(context, place);
            }
        }
        if next.leaders == self.partition.leaders {
            next = next.redrawn(context, cell, false);
        }
        Ok(Self::examine(context, &next)?.ok())
    }

    fn made(&self) -> &Made {
        &self.made
    }
}
