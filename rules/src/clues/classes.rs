//! Classes of digits. A pair's table may sort the digits into classes that go together: low and high on
//! a whisper, odd and even on white dots, each digit alone between equal cells. A cell's class then
//! carries along the clues. A house has only so many digits of a class, so once that many of its cells
//! are in the class the others are not, and one cell more is a clash. Then the first cell's class is false.

use coverset_engine::model::{Condition, PairTable};
use coverset_engine::propagate::{Marks, Needs, Propagation, Reasons, Strength, fewest, tidied};
use coverset_engine::{Board, ConstraintId, HouseId, Hypothesis, Premises};

use super::FAMILY;
use super::unit::Unit;
use crate::technique::*;

/// A class is followed through this many houses at most.
const MOST_COUNTS: usize = 4;

/// When one step is wanted, no more clashes than this are shortened.
const MOST_ATTEMPTS: usize = 4;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "digit-classes",
        "Digit Classes",
        4.6,
        "A cell's class, such as low or high, carries along clues until a house has too many of one.",
    ),
    find,
    describe: no_notation,
};

/// The cells of a house that keep to some digits: as many as those, or one more.
struct Count {
    house: HouseId,
    digits: DigitSet,
    cells: Vec<Cell>,
    /// What the house's other cells lose.
    struck: Vec<Candidate>,
    /// The length of the trail before they lose it.
    start: usize,
}

/// A cell's class, and what it may be followed through.
#[derive(Clone)]
struct Inquiry<'a> {
    position: &'a Position,
    cell: Cell,
    class: DigitSet,
    constraints: Vec<ConstraintId>,
    houses: Vec<HouseId>,
}

fn find(view: &View, findings: &mut Findings) -> Search {
    let position = view.position;
    let units = Unit::of_clues(position).filter(|unit| !classes(position, &unit.constraints).is_empty());
    let units = units.collect_vec();
    let constraints = units.iter().flat_map(|unit| &unit.constraints).copied().collect_vec();
    let houses = position.layout().houses().map(|(id, _)| id).collect_vec();
    let premises = Premises { truths: Vec::new(), constraints: constraints.clone() };
    let (mut shared, all) = (
        Propagation::with_cells(position, &premises, Strength::Glance),
        counted_classes(position, &constraints),
    );
    let starts = units
        .iter()
        .flat_map(|unit| unit.open.iter().copied().cartesian_product(classes(position, &unit.constraints)));
    let mut attempts = 0;
    for (cell, class) in starts.map(|(cell, class)| (cell, position.marks(cell) & class)).unique() {
        if class.is_empty() || class == position.marks(cell) {
            continue;
        }
        view.interrupt.check()?;
        let inquiry =
            Inquiry { position, cell, class, constraints: constraints.clone(), houses: houses.clone() };
        let Some(counts) = inquiry.follow_in(&mut shared, &all, 4 * MOST_COUNTS) else { continue };
        attempts += 1;
        if let Some((inquiry, counts)) = inquiry.shortened(&counts, &units) {
            let outcome = Outcome::eliminating(class.iter().map(|digit| cell.with(digit)));
            findings.offer(16 * counts.len() + inquiry.constraints.len(), outcome, |_| inquiry.reasoning());
            if counts.len() == 1 && findings.has_enough() {
                break;
            }
        }
        if attempts == MOST_ATTEMPTS && !findings.wants_all() {
            break;
        }
    }
    Ok(())
}

/// Those classes and their complements.
fn counted_classes(position: &Position, constraints: &[ConstraintId]) -> Vec<DigitSet> {
    let all = position.board().digits();
    classes(position, constraints).into_iter().flat_map(|class| [class, all - class]).unique().collect()
}

/// The classes of the pairs among `constraints`.
pub(crate) fn classes(position: &Position, constraints: &[ConstraintId]) -> Vec<DigitSet> {
    let board = position.board();
    let pairs = constraints.iter().map(|&id| position.constraint(id));
    let tables = pairs.filter_map(|pair| match &pair.condition {
        Condition::Pair(table) if pair.cells.iter().all(|&cell| board.takes_only(cell, board.digits())) => {
            Some(table)
        }
        _ => None,
    });
    tables.dedup().flat_map(|table| classes_of(position.board(), table)).unique().collect()
}

/// The digits that are joined through shared partners, or else those that have the same partners.
fn classes_of(board: &Board, table: &PairTable) -> Vec<DigitSet> {
    let partners = |digits: DigitSet, side| {
        digits.iter().fold(DigitSet::EMPTY, |all, one| all | table.partners(side, one))
    };
    let paired = partners(board.digits(), 1);
    let joined =
        |digit| (0..board.size()).fold(DigitSet::of(digit), |class, _| partners(partners(class, 0), 1));
    let components = paired.iter().map(joined).unique().collect_vec();
    if components.len() > 1 {
        return components;
    }
    let alike =
        |digit| paired.iter().filter(|&other| table.partners(0, other) == table.partners(0, digit)).collect();
    let alike: Vec<DigitSet> = paired.iter().map(alike).unique().collect();
    if alike.len() > 1 && alike.iter().all(|class| class.len() > 1) { alike } else { Vec::new() }
}

impl<'a> Inquiry<'a> {
    /// That the cell is in the class.
    fn hypothesis(&self) -> Hypothesis {
        let others = self.position.candidates(self.cell) - self.class;
        Hypothesis::none_of(others.iter().map(|digit| self.cell.with(digit)))
    }

    /// The counts that lead to a clash, if some do, and the propagation that has come to it.
    fn follow(&self, most_counts: usize) -> Option<(Vec<Count>, Propagation<'a>)> {
        let premises = Premises { truths: Vec::new(), constraints: self.constraints.clone() };
        let mut propagation = Propagation::with_cells(self.position, &premises, Strength::Glance);
        let counts = self.follow_in(
            &mut propagation,
            &counted_classes(self.position, &self.constraints),
            most_counts,
        )?;
        Some((counts, propagation))
    }

    fn follow_in(
        &self,
        propagation: &mut Propagation,
        classes: &[DigitSet],
        most_counts: usize,
    ) -> Option<Vec<Count>> {
        let all = self.position.board().digits();
        propagation.restart(&self.hypothesis());
        let mut counts = Vec::new();
        loop {
            if propagation.propagate().is_some() {
                return (!counts.is_empty()).then_some(counts);
            }
            let found = self.houses.iter().cartesian_product(classes);
            let mut found =
                found.filter_map(|(&house, &class)| self.count(propagation, house, class)).collect_vec();
            if let Some(index) = found.iter().position(|count| count.cells.len() > count.digits.len()) {
                counts.push(found.swap_remove(index));
                return Some(counts);
            }
            // Counting one digit, or all but one, would be following singles.
            found
                .retain(|count| !count.struck.is_empty() && (2..all.len() - 1).contains(&count.digits.len()));
            if found.is_empty() || counts.len() + found.len() > most_counts {
                return None;
            }
            for count in found {
                let start = propagation.length();
                propagation.deny(count.struck.iter().copied());
                counts.push(Count { start, ..count });
            }
        }
    }

    /// The house's count of a class, if it has at least as many open cells in it as digits left.
    fn count(&self, propagation: &Propagation, house: HouseId, class: DigitSet) -> Option<Count> {
        let open = self
            .position
            .layout()
            .house(house)
            .cells
            .iter()
            .copied()
            .filter(|&cell| self.position.is_open(cell));
        let within = open.clone().filter(|&cell| (propagation.digits(cell) - class).is_empty());
        let digits = open.clone().fold(DigitSet::EMPTY, |all, cell| all | self.position.marks(cell)) & class;
        if digits.is_empty() || within.clone().count() < digits.len() {
            return None;
        }
        let held = within.clone().fold(DigitSet::EMPTY, |all, cell| all | propagation.digits(cell));
        let digits = if held.len() < digits.len() { held } else { digits };
        let cells = within.take(digits.len() + 1).collect_vec();
        let others = open.filter(|cell| !cells.contains(cell));
        let struck = others
            .flat_map(|cell| (propagation.digits(cell) & digits).iter().map(move |digit| cell.with(digit)));
        Some(Count { house, digits, struck: struck.collect(), cells, start: propagation.length() })
    }

    /// Without the houses and clues that the clash does not need, if few counts then remain.
    fn shortened(mut self, counts: &[Count], units: &[Unit]) -> Option<(Self, Vec<Count>)> {
        self.houses = counts.iter().map(|count| count.house).unique().collect();
        self.houses = fewest(self.houses.clone(), |some| {
            Self { houses: some.to_vec(), ..self.clone() }.follow(4 * MOST_COUNTS).is_some()
        });
        let with = |some: &[usize]| Self {
            constraints: some.iter().flat_map(|&unit| &units[unit].constraints).copied().collect(),
            ..self.clone()
        };
        self = with(&fewest((0..units.len()).collect(), |some| with(some).follow(4 * MOST_COUNTS).is_some()));
        let (counts, _) = self.follow(MOST_COUNTS).filter(|(counts, _)| counts.len() <= MOST_COUNTS)?;
        Some((self, counts))
    }

    /// A lemma that the cell is not in the class. Its proof is traced back from the clash, count by count.
    fn reasoning(&self) -> Reasoning {
        let (position, hypothesis) = (self.position, self.hypothesis());
        let (mut counts, mut propagation) = the(self.follow(MOST_COUNTS).into_iter());
        let (mut proof, mut needs) = match propagation.propagate() {
            Some(broken) => propagation.clash(broken, Reasons::Fewest),
            None => the(counts.pop().into_iter()).leaf(&propagation),
        };
        for count in counts.iter().rev() {
            proof = proof.following(propagation.inferences(&mut needs, count.start, Reasons::Fewest));
            let is_needed = |&one: &Candidate| {
                propagation.struck_at(one).is_some_and(|time| time >= count.start && needs[time])
            };
            let victims = count.struck.iter().copied().filter(is_needed).collect_vec();
            propagation.rewind(count.start);
            if !victims.is_empty() {
                let (leaf, more) = count.leaf(&propagation);
                needs.union_with(&more);
                proof = proof.without(victims, leaf);
            }
        }
        proof = proof.following(propagation.inferences(&mut needs, 0, Reasons::Fewest));
        let marks = the(Marks::new(position).under(position.layout(), &hypothesis).into_iter());
        let (elsewhere, proof) =
            (Set::Listed(hypothesis.fails.clone()), tidied(position.layout(), marks, proof));
        let options = self.class.iter().map(|digit| self.cell.with(digit));
        let lemma = Proof::Each(vec![(hypothesis, proof)]);
        Reasoning::new(Proof::by_truths([elsewhere.clone()]).given(Fact::Truth(elsewhere), lemma))
            .role("assumption", Item::Candidates(options.collect()))
            .roles("cage", self.constraints.iter().copied().map(Item::Constraint))
            .roles("house", self.houses.iter().copied().map(Item::House))
    }
}

impl Count {
    /// The count as a leaf, and the entries of the trail that keep its cells to its digits.
    fn leaf(&self, propagation: &Propagation) -> (Proof, Needs) {
        let lost = |&cell: &Cell| {
            (propagation.position().marks(cell) - self.digits).iter().map(move |one| cell.with(one))
        };
        let needs = self.cells.iter().flat_map(lost).filter_map(|one| propagation.struck_at(one)).collect();
        let truths = self.cells.iter().map(|&cell| Set::Cell(cell)).collect();
        (
            Proof::Count {
                truths,
                links: self.digits.iter().map(|digit| Set::House(self.house, digit)).collect(),
            },
            needs,
        )
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    fn whisper(cells: &str) -> Case {
        Case::new("whisper").with(&format!("clues = [{{ kind = 'whisper', cells = '{cells}' }}]"))
    }

    #[test]
    fn a_box_has_only_four_high_digits() {
        let line = whisper("r1c1 r1c2 r1c3 r2c3 r2c2 r2c1 r3c1").marks("r3c3:67").after("pair-support");
        line.removes("digit-classes", "-6789 r1c1");
    }

    #[test]
    fn equal_cells_carry_a_single_digit() {
        let twins =
            Case::new("palindrome").with("clues = [{ kind = 'palindrome', cells = 'r3c3 r4c4 r5c5' }]");
        twins.only("7b2", "r3c46 r1c5").removes("digit-classes", "-7 r3c3");
    }

    #[test]
    fn four_of_a_class_fit() {
        whisper("r1c1 r1c2 r1c3 r2c3 r2c2 r2c1 r3c1").after("pair-support").finds_nothing("digit-classes");
        Case::example("classic").finds_nothing("digit-classes");
    }
}
