//! Incompatible pairs. With two base cells and two one-cell slots, a *scenario* puts two digits in the
//! base and, in either order, in the targets. It dies if each template of the one shares a cell with
//! each template of the other. A candidate of the base or the targets in no living scenario is false.
//!
//! Given one solution, a scenario also dies if each disjoint pair of templates completes a rectangle
//! with the base whose swap is legal, for that would be a second solution.

use coverset_engine::Digit;

use super::FAMILY;
use super::grid::Grid;
use super::pattern::Pattern;
use super::proof::{Lock, split};
use super::search::patterns;
use super::text::describe;
use crate::technique::*;
use crate::uniqueness::legality::constraints_allow_swap;

pub(crate) static CLASH: Technique = Technique {
    info: FAMILY.rule(
        "exocet-pairs",
        "Exocet Pairs",
        7.78,
        "Two digits cannot share an Exocet's base, as their templates would clash.",
    ),
    find: |view, findings| by_width!(view.position.layout(), find(view, findings, false)),
    describe,
};

pub(crate) static RECTANGLE: Technique = Technique {
    info: RuleInfo {
        tier: Tier::Uniqueness,
        ..FAMILY.rule(
            "exocet-pairs",
            "Exocet Pairs",
            7.79,
            "Two digits cannot share an Exocet's base, as they would complete a deadly rectangle.",
        )
    },
    find: |view, findings| by_width!(view.position.layout(), find(view, findings, true)),
    describe,
};

/// A scenario with more pairs of templates than this is taken to live.
const MOST_TEMPLATE_PAIRS: usize = 2000;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Fate {
    Clash,
    Rectangle,
    Lives,
}

/// Two digits in the base, first cell first, and the fate of each order in the targets.
struct Pair {
    digits: [Digit; 2],
    /// Where the first and the second digit would complete a deadly rectangle.
    corners: Vec<[Cell; 2]>,
    orders: [([Cell; 2], Fate); 2],
}

fn find<const W: usize>(view: &View, findings: &mut Findings, with_rectangles: bool) -> Search {
    if with_rectangles && !view.position.has_one_solution() {
        return Ok(());
    }
    let grid = &Grid::<W>::new(view)?;
    for pattern in patterns(view)? {
        view.interrupt.check()?;
        offer(grid, pattern, with_rectangles, findings);
    }
    Ok(())
}

/// Offers what the pairs of one lock give. Rectangles need a puzzle with one solution.
pub(super) fn offer<const W: usize>(
    grid: &Grid<W>,
    pattern: &Pattern<W>,
    with_rectangles: bool,
    findings: &mut Findings,
) {
    let cells = (pattern.base.iter().collect_array(), pattern.targets.iter().collect_array());
    let (true, (Some(base), Some(targets))) = (pattern.is_plain(), cells) else { return };
    let [first, second] = base.map(|cell| grid.position.marks(cell).iter());
    let pairs = first.cartesian_product(second).filter(|(a, b)| a != b);
    let pairs = pairs.map(|(a, b)| Pair::new(grid, base, targets, [a, b], with_rectangles)).collect_vec();
    let worst = if with_rectangles { Fate::Rectangle } else { Fate::Clash };
    let best_fate =
        |candidate| pairs.iter().map(|pair| pair.fate(base, candidate)).fold(Fate::Clash, Fate::or);
    let candidates = base.into_iter().chain(targets).flat_map(|cell| {
        (grid.position.marks(cell) & pattern.digits).iter().map(move |digit| cell.with(digit))
    });
    let outcome = Outcome::eliminating(candidates.filter(|&candidate| best_fate(candidate) == worst));
    findings.offer(pattern.digits.len(), outcome, |outcome| {
        reasoning(grid, pattern, base, &pairs, outcome, worst)
    });
}

impl Fate {
    /// The better of two chances.
    fn or(self, other: Self) -> Self {
        if other > self { other } else { self }
    }
}

impl Pair {
    fn new<const W: usize>(
        grid: &Grid<W>,
        base: [Cell; 2],
        targets: [Cell; 2],
        digits: [Digit; 2],
        with_rectangles: bool,
    ) -> Self {
        let corners = if with_rectangles { corners(grid, base, digits) } else { Vec::new() };
        let fate = |order: [Cell; 2]| {
            let fitting = [0, 1].map(|side| {
                let (own, others) = ([base[side], order[side]], [base[1 - side], order[1 - side]]);
                fitting_templates(grid, digits[side], CellSet::from_iter(own), CellSet::from_iter(others))
            });
            match fitting {
                [Some(none), _] | [_, Some(none)] if none.is_empty() => Fate::Clash,
                [Some(first), Some(second)] if first.len() * second.len() <= MOST_TEMPLATE_PAIRS => {
                    let disjoint = first.iter().cartesian_product(&second).filter(|(a, b)| !a.meets(**b));
                    let mut fate = Fate::Clash;
                    for (a, b) in disjoint {
                        if !corners.iter().any(|&[p, q]| a.contains(p) && b.contains(q)) {
                            return Fate::Lives;
                        }
                        fate = Fate::Rectangle;
                    }
                    fate
                }
                _ => Fate::Lives,
            }
        };
        let orders = [targets, [targets[1], targets[0]]].map(|order| (order, fate(order)));
        Self { digits, corners, orders }
    }

    /// The fates of its scenarios in which `candidate` is true.
    fn fates(&self, base: [Cell; 2], candidate: Candidate) -> impl Iterator<Item = Fate> {
        let side = self.digits.iter().position(|&digit| digit == candidate.digit);
        let has = move |order: &[Cell; 2]| {
            side.is_some_and(|side| [base[side], order[side]].contains(&candidate.cell))
        };
        self.orders.iter().filter(move |(order, _)| has(order)).map(|&(_, fate)| fate)
    }

    fn fate(&self, base: [Cell; 2], candidate: Candidate) -> Fate {
        self.fates(base, candidate).fold(Fate::Clash, Fate::or)
    }

    /// Refutes the pair in the base, given that `candidate` is true.
    fn refutation<const W: usize>(
        &self,
        grid: &Grid<W>,
        lock: &Lock,
        base: [Cell; 2],
        candidate: Candidate,
    ) -> Proof {
        if self.fates(base, candidate).next().is_none() {
            return lock.with([]);
        }
        let [a, b] = self.digits;
        let truths = self.digits.map(|digit| grid.maps[digit.index()].sets(grid.truths(digit, &[])));
        let clash = lock.with(truths.concat());
        if self.fate(base, candidate) == Fate::Clash {
            return clash;
        }
        // A filled corner needs no supposition.
        let suppose =
            |candidate: Candidate, refutation, then: Proof| match grid.position.is_open(candidate.cell) {
                true => then.after(vec![(candidate, refutation)]),
                false => refutation,
            };
        self.corners.chunk_by(|x, y| x[0] == y[0]).rfold(clash.clone(), |then, run| {
            let with_first = run.iter().rfold(clash.clone(), |then, &[p, q]| {
                let cells = [base[0], base[1], p, q].map(|cell| (cell, DigitSet::from_iter([a, b]))).to_vec();
                suppose(q.with(b), Proof::Swap { premises: Default::default(), cells }, then)
            });
            // The split puts the inner suppositions beneath the outer one.
            let first = run[0][0];
            suppose(first.with(a), split(first, [(a, with_first)]), then)
        })
    }
}

/// The digit's templates that can take in its `own` cells and leave the `others`, with its filled cells.
fn fitting_templates<const W: usize>(
    grid: &Grid<W>,
    digit: Digit,
    own: CellSet<W>,
    others: CellSet<W>,
) -> Option<Vec<CellSet<W>>> {
    let filled = grid.holders()[digit.index()] - grid.places(digit);
    let fitting = grid
        .whole_templates(digit)?
        .iter()
        .filter(|one| own.is_subset(one.reach) && !one.cells.meets(others));
    Some(fitting.map(|template| template.cells | own | filled).collect())
}

/// The places for the first and the second digit at which they could be swapped along with the base.
/// The first lies in every house that has the second base cell and not the first, so a template has at
/// most one such place.
fn corners<const W: usize>(grid: &Grid<W>, base: [Cell; 2], digits: [Digit; 2]) -> Vec<[Cell; 2]> {
    let (position, pair) = (grid.position, DigitSet::from_iter(digits));
    let (layout, Some(clues)) = (position.declared_layout(), position.clues()) else { return Vec::new() };
    let places = [0, 1].map(|side| {
        let own = layout
            .houses_of(base[1 - side])
            .iter()
            .find(|house| !layout.houses_of(base[side]).contains(house));
        own.map_or(CellSet::EMPTY, |&house| grid.house(house).without(base[1 - side]))
            & grid.holders()[digits[side].index()]
    });
    let is_legal = |&[p, q]: &[Cell; 2]| {
        let houses = |cells: [Cell; 2]| {
            cells.iter().flat_map(|&cell| layout.houses_of(cell)).sorted_unstable().collect_vec()
        };
        let cells = [base[0], base[1], p, q];
        p != q
            && grid.layout.sees(p, q)
            && !grid.layout.sees(base[0], p)
            && !grid.layout.sees(base[1], q)
            && cells.iter().all(|cell| clues[cell.index()] & pair == pair)
            && houses([base[0], p]) == houses([base[1], q])
            && constraints_allow_swap(position, &cells.map(|cell| (cell, pair)))
    };
    places[0].iter().flat_map(|p| places[1].iter().map(move |q| [p, q])).filter(is_legal).collect()
}

fn reasoning<const W: usize>(
    grid: &Grid<W>,
    pattern: &Pattern<W>,
    base: [Cell; 2],
    pairs: &[Pair],
    outcome: &Outcome,
    fate: Fate,
) -> Reasoning {
    let lock = Lock::new(grid, &[pattern]);
    let refute = |&candidate: &Candidate| {
        let is_open = |side: usize, digit| candidate.cell != base[side] || candidate.digit == digit;
        let firsts = grid.position.marks(base[0]).iter().filter(|&digit| is_open(0, digit)).map(|first| {
            let seconds = pairs.iter().filter(|pair| pair.digits[0] == first && is_open(1, pair.digits[1]));
            (
                first,
                split(
                    base[1],
                    seconds.map(|pair| (pair.digits[1], pair.refutation(grid, &lock, base, candidate))),
                ),
            )
        });
        (candidate, split(base[0], firsts))
    };
    let refutations = outcome.eliminate.iter().map(refute).collect();
    let living = pairs.iter().filter(|pair| pair.orders.iter().any(|&(_, other)| other > fate));
    let living =
        living.map(|pair| Item::Candidates(vec![base[0].with(pair.digits[0]), base[1].with(pair.digits[1])]));
    let reason = if fate == Fate::Clash { "rule-clash" } else { "rule-rectangle" };
    lock.reasoning(refutations, Proof::Evident)
        .role(reason, Item::Candidates(outcome.eliminate.clone()))
        .roles("pair", living)
}
