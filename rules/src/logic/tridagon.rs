//! Tridagon. Four triples of cells, each in a house, form a ring: the cells of one triple see one cell
//! each of the next. Suppose that all twelve hold the same three digits. Then each triple holds all
//! three, and the next has them rotated, since no digit may keep its place. Rotations never add up to
//! an exchange of two digits. So if the lines of sight come back round the ring with two cells
//! exchanged, the supposition fails: one of the other candidates in the cells, a guardian, is true.

use coverset_engine::graph::{GraphTier, Grounds, NodeId};

use super::FAMILY;
use crate::chains::eureka::grounds_cited;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "tridagon",
        "Tridagon",
        6.1,
        "Three digits cannot fill a ring of twelve cells, so another candidate there is true.",
    ),
    find: |view, findings| by_width!(view.position.layout(), find(view, findings)),
    describe,
};

const RING_CELLS: usize = 12;
/// Chains from more guardians than this seldom agree on anything.
const MAX_GUARDIANS: usize = 7;
/// The triples that may be listed or compared for one choice of digits.
const EFFORT: usize = 100_000;

/// Three cells of a house.
struct Triple<const W: usize> {
    cells: [Cell; 3],
    set: CellSet<W>,
    guardians: usize,
    /// The cells that see one of the three.
    in_sight: CellSet<W>,
    /// The three and the cells that see them all. With one of those, four cells would do for twelve.
    barred: CellSet<W>,
}

/// Four triples that `digits` cannot fill.
struct Ring {
    digits: DigitSet,
    triples: [[Cell; 3]; 4],
}

fn find<const W: usize>(view: &View, findings: &mut Findings) -> Search {
    let position = view.position;
    let narrow = position.open_cells().map(|cell| (cell, position.marks(cell)));
    let narrow = narrow.filter(|(_, marks)| marks.len() <= 3 + MAX_GUARDIANS).collect_vec();
    let narrowest = narrow.iter().map(|&(_, marks)| marks).filter(|marks| marks.len() <= 3).collect_vec();
    let mut rings = Vec::new();
    for (a, b, c) in position.board().digits().iter().tuple_combinations() {
        let digits = DigitSet::from_iter([a, b, c]);
        let unguarded = narrowest.iter().filter(|&&marks| (marks - digits).is_empty()).count();
        if unguarded + MAX_GUARDIANS >= RING_CELLS
            && let Some(cells) = usable_cells::<W>(&narrow, digits)
        {
            view.interrupt.check()?;
            let triples = triples(position, cells, digits);
            each_odd_ring(position, &triples, |triples| rings.push(Ring { digits, triples }));
        }
    }
    offer(view, findings, &rings)
}

/// The cells that could be in a ring, unless the best twelve already have too many guardians.
fn usable_cells<const W: usize>(narrow: &[(Cell, DigitSet)], digits: DigitSet) -> Option<CellSet<W>> {
    let mut by_guardians = [CellSet::<W>::EMPTY; MAX_GUARDIANS + 2];
    for &(cell, marks) in narrow.iter().filter(|(_, marks)| (*marks & digits).len() >= 2) {
        let alike = &mut by_guardians[(marks - digits).len()];
        *alike = alike.with(cell);
    }
    let counts = (0..).zip(&by_guardians).flat_map(|(count, cells)| std::iter::repeat_n(count, cells.len()));
    let mut counts = counts.take(RING_CELLS);
    let of_eleven: usize = counts.by_ref().take(RING_CELLS - 1).sum();
    let spare = MAX_GUARDIANS.checked_sub(of_eleven)?;
    (counts.next()? <= spare)
        .then(|| by_guardians[..=spare].iter().fold(CellSet::EMPTY, |all, &more| all | more))
}

/// The triples of `usable` cells that still have all three digits, those with fewest guardians first.
fn triples<const W: usize>(position: &Position, usable: CellSet<W>, digits: DigitSet) -> Vec<Triple<W>> {
    let layout = position.layout();
    let in_houses = layout.houses().flat_map(|(_, house)| {
        house.cells.iter().copied().filter(|&cell| usable.contains(cell)).tuple_combinations()
    });
    let triple = |(a, b, c)| {
        let cells = [a, b, c];
        let marks = cells.map(|cell| position.marks(cell));
        let guardians = marks.iter().map(|&marks| (marks - digits).len()).sum();
        (guardians <= MAX_GUARDIANS && (marks[0] | marks[1] | marks[2]) & digits == digits).then(|| {
            let ([a, b, c], set) = (cells.map(|cell| layout.peer_set(cell)), CellSet::from_iter(cells));
            Triple { cells, set, guardians, in_sight: a | b | c, barred: set | (a & b & c) }
        })
    };
    let mut triples = in_houses.take(EFFORT).filter_map(triple).collect_vec();
    triples.sort_unstable_by_key(|triple| (triple.guardians, triple.cells));
    triples.dedup_by_key(|triple| triple.cells);
    triples
}

impl<const W: usize> Triple<W> {
    fn is_apart_from(&self, other: &Self) -> bool {
        (self.barred & other.set).is_empty() && (other.barred & self.set).is_empty()
    }

    /// If each cell sees a cell of its own in `next`: whether that pairing is an odd permutation.
    fn twist(&self, next: &Self, position: &Position) -> Option<bool> {
        if !next.set.is_subset(self.in_sight) || !self.is_apart_from(next) {
            return None;
        }
        let pairs_up = |step: usize| {
            let sees = |from, to: usize| position.layout().sees(self.cells[from], next.cells[to % 3]);
            (0..3).any(|shift| (0..3).all(|from| sees(from, shift + step * from)))
        };
        // Going through `next` in steps of two reverses it. If both orders pair up, four cells see each other.
        let (even, odd) = (pairs_up(1), pairs_up(2));
        (even != odd).then_some(odd)
    }
}

/// Visits each ring with an odd twist and few enough guardians, starting from its earliest triple.
fn each_odd_ring<const W: usize>(
    position: &Position,
    triples: &[Triple<W>],
    mut visit: impl FnMut([[Cell; 3]; 4]),
) {
    let (mut effort, mut neighbours) = (0, Vec::new());
    for (index, first) in triples.iter().enumerate() {
        let later = &triples[index + 1..];
        let within = |most: usize| &later[..later.partition_point(|triple| triple.guardians <= most)];
        effort += later.len();
        if 4 * first.guardians > MAX_GUARDIANS || effort > EFFORT {
            return;
        }
        let affordable = within(MAX_GUARDIANS - 3 * first.guardians).iter();
        neighbours.clear();
        neighbours.extend(affordable.filter_map(|next| Some((next, first.twist(next, position)?))));
        for (&(left, left_twist), &(right, right_twist)) in neighbours.iter().tuple_combinations() {
            let spare = MAX_GUARDIANS.checked_sub(first.guardians + left.guardians + right.guardians);
            let opposites = spare.filter(|_| left.is_apart_from(right)).map_or(&[][..], within);
            effort += 1 + opposites.len();
            if effort > EFFORT {
                return;
            }
            let room = (left.in_sight & right.in_sight) - first.barred;
            for far in opposites.iter().filter(|far| far.set.is_subset(room) && far.is_apart_from(first)) {
                let twists = left.twist(far, position).zip(right.twist(far, position));
                if twists.is_some_and(|(one, other)| left_twist ^ right_twist ^ one ^ other) {
                    visit([first, left, far, right].map(|triple| triple.cells));
                }
            }
        }
    }
}

impl Ring {
    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.triples.into_iter().flatten().sorted_unstable()
    }

    fn guardians(&self, position: &Position) -> Vec<Candidate> {
        let of = |cell: Cell| (position.marks(cell) - self.digits).iter().map(move |digit| cell.with(digit));
        self.cells().flat_map(of).collect()
    }

    fn reasoning(&self, position: &Position, guardians: &[Candidate], outcome: &Outcome) -> Reasoning {
        let grounds = Grounds::between(position, &outcome.eliminate, guardians);
        let mut proof = Proof::by_truths(self.cells().map(Set::Cell));
        if !grounds.is_empty() {
            let truth = Set::listed(guardians.iter().copied());
            proof = grounds.against(position, truth.clone()).given(Fact::Truth(truth), proof);
        }
        let inner = self.cells().cartesian_product(self.digits.iter()).map(|(cell, digit)| cell.with(digit));
        Reasoning::new(proof)
            .roles("triple", self.triples.map(|cells| Item::Cells(cells.to_vec())))
            .role("pattern", Item::Candidates(inner.filter(|&one| position.has(one)).collect()))
            .role("guardians", Item::Candidates(guardians.to_vec()))
            .with_roles(grounds.roles(position))
    }
}

/// Offers what the guardians give, fewest first. A ring without any is a contradiction, and gives no step.
fn offer(view: &View, findings: &mut Findings, rings: &[Ring]) -> Search {
    let position = view.position;
    let guarded = rings.iter().map(|ring| (ring.guardians(position), ring));
    let guarded = guarded.filter(|(guardians, _)| !guardians.is_empty());
    let mut learned: Vec<Vec<NodeId>> = Vec::new();
    for (guardians, ring) in guarded.sorted_by_key(|(guardians, _)| guardians.len()) {
        view.interrupt.check()?;
        let graph = view.graph(GraphTier::Plain)?;
        let nodes = guardians.iter().filter_map(|&guardian| graph.node_of(guardian)).collect_vec();
        let mut outcome = match guardians[..] {
            [only] => Outcome::placing(only),
            _ => Outcome::eliminating(graph.common_victims(&nodes)),
        };
        // Guardians in one cell become all that it has, which needs no fact.
        let is_spread = !guardians.iter().map(|guardian| guardian.cell).all_equal();
        let mut known =
            graph.truths().iter().map(|truth| &truth.members[..]).chain(learned.iter().map(Vec::as_slice));
        if is_spread && !known.any(|truth| truth.iter().all(|node| nodes.contains(node))) {
            outcome.learn.push(Fact::Truth(Set::listed(guardians.iter().copied())));
            learned.push(nodes);
        }
        let size = guardians.len() + if outcome.changes_grid() { 0 } else { MAX_GUARDIANS };
        findings.offer(size, outcome, |outcome| ring.reasoning(position, &guardians, outcome));
    }
    Ok(())
}

fn describe(step: &Step, position: &Position) -> Text {
    let board = position.board();
    let digits = board.digits_name(the(step.candidates("pattern")).iter().map(|one| one.digit).collect());
    let triples = step.cells("triple").map(|cells| Text::cells(cells.iter().copied())).joined(" / ");
    let conclusion = match &the(step.candidates("guardians"))[..] {
        only @ [_] => text!("{} is true", notation::candidates(board, only)),
        several => describe_options(position, &Set::listed(several.iter().copied())),
    };
    text!(
        "{{{}}} cannot fill the ring {}, so {}{}",
        digits,
        triples,
        conclusion,
        grounds_cited(step, position)
    )
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    /// Eleven cells of a ring, which r1c1 completes.
    const RING: &str = "r2c2:123 r3c3:123 r1c4:123 r2c5:123 r3c6:123 r4c1:123 r5c2:123 r6c3:123 \
                        r4c4:123 r5c6:123 r6c5:123";

    /// The ring with some cells marked otherwise.
    fn ring(variant: &Case, others: &str) -> Case {
        let kept = RING.split(' ').filter(|marks| !others.contains(&marks[..5]));
        kept.fold(variant.marks(others), |case, marks| case.marks(marks))
    }

    fn classic(others: &str) -> Case {
        ring(&Case::new("classic"), others)
    }

    #[test]
    fn a_lone_guardian_is_placed() {
        let text = "{123} cannot fill the ring r1c4,r2c5,r3c6 / r4c4,r5c6,r6c5 / r4c1,r5c2,r6c3 / \
                    r1c1,r2c2,r3c3, so (4)r1c1 is true => r1c1=4";
        assert_eq!(classic("r1c1:1234").texts("tridagon"), [text]);
    }

    #[test]
    fn cells_may_have_lost_a_digit() {
        assert_eq!(classic("r1c1:124 r5c2:13 r3c6:23").concludes("tridagon"), "r1c1=4");
    }

    #[test]
    fn a_cell_with_all_the_guardians_loses_the_three_digits() {
        assert_eq!(classic("r1c1:12345").concludes("tridagon"), "-123 r1c1");
    }

    #[test]
    fn a_candidate_that_sees_every_guardian_goes() {
        assert_eq!(classic("r1c1:1234 r1c4:1234").concludes("tridagon"), "-4 r1c2356789");
    }

    #[test]
    fn a_ring_without_a_twist_can_be_filled() {
        let straight = "r1c1:1234 ".to_owned() + &RING.replace("r5c6", "r5c5").replace("r6c5", "r6c6");
        Case::new("classic").marks(&straight).finds_nothing("tridagon");
    }

    #[test]
    fn any_houses_hold_the_triples() {
        let three = "houses = [{ cells = 'r1c4 r2c5 r3c6' }, { cells = 'r4c1 r5c2 r6c3' }, \
                     { cells = 'r4c4 r5c6 r6c5' }";
        let square = |houses: String| ring(&Case::new("latin").with("size = 12").with(&houses), "r1c1:1234");
        assert_eq!(
            square(format!("{three}, {{ cells = 'r1c1 r2c2 r3c3' }}]")).concludes("tridagon"),
            "r1c1=4"
        );
        square(format!("{three}]")).finds_nothing("tridagon");
    }

    #[test]
    fn a_truth_is_learned_once() {
        let puzzle = classic("r1c1:1234 r5c6:1235");
        assert_eq!(puzzle.steps("tridagon")[0].outcome.learn, [puzzle.truth("{4r1c1,5r5c6}")]);
        assert_eq!(puzzle.solve("tridagon").len(), 1);
    }

    #[test]
    fn a_truth_that_a_house_implies_is_not_learned() {
        let puzzle = classic("r1c1:1234 r1c4:1234 r5c6:1235");
        assert_eq!(puzzle.steps("tridagon").len(), 1);
        puzzle.only("4r1", "r1c14").finds_nothing("tridagon");
    }

    #[test]
    fn two_guardians_are_a_strong_link() {
        let puzzle = classic("r1c1:1234 r5c6:1235").marks("r5c9:45");
        puzzle.finds_nothing("aic");
        let texts = puzzle.solve("tridagon,aic");
        assert_eq!(texts[1], "(4)r1c1 = (5)r5c6 - (5=4)r5c9 => -4 r1c9,r5c1");
    }
}
