//! Sue de Coq. A *core* of cells in the overlap of two houses has at least two digits too many. A
//! *wing* in each house takes some of them, and no digit of the core is in both wings. Every digit then
//! occurs at most once in the core and its wing. If that makes as many digits as cells, each does
//! occur, and leaves the cells that see all its places. Wings may bring digits that the core lacks; one
//! that both bring counts twice.

use coverset_engine::HouseId;

use super::cover::Cover;
use super::{FAMILY, cells_text, size};
use crate::technique::*;

/// Where a house has more subsets than this, the largest sizes are left out.
const MOST_SUBSETS: usize = 700;
/// The most cells in a core.
const LARGEST_CORE: usize = 4;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "sue-de-coq",
        "Sue de Coq",
        6.18,
        "Cells where two houses overlap share out their digits with further cells of each house.",
    ),
    find: |view, findings| by_width!(view.position.layout(), find(view, findings)),
    describe,
};

/// Cells of one house, and their candidates.
#[derive(Clone, Copy)]
struct Subset<const W: usize> {
    cells: CellSet<W>,
    digits: DigitSet,
    /// Digits less cells.
    surplus: isize,
}

/// A house's open cells, and the subsets of them that could be wings.
struct Side<const W: usize> {
    house: HouseId,
    cells: CellSet<W>,
    wings: Vec<Subset<W>>,
}

fn find<const W: usize>(view: &View, findings: &mut Findings) -> Search {
    let position = view.position;
    let places = position.places::<W>();
    let mut sides = Vec::new();
    for (house, members) in position.layout().houses() {
        view.interrupt.check()?;
        let cells = members.cells.iter().copied().filter(|&cell| position.is_open(cell)).collect();
        let mut wings = subsets(position, cells, usize::MAX);
        // The wings' surpluses, of one at least, add up to no more than the cells of the core.
        wings.retain(|wing| (1..LARGEST_CORE as isize).contains(&wing.surplus));
        if !wings.is_empty() {
            sides.push(Side { house, cells, wings });
        }
    }
    let (mut lefts, mut rights) = (Vec::new(), Vec::new());
    for (first, second) in sides.iter().tuple_combinations() {
        let overlap = first.cells & second.cells;
        if overlap.len() < 2 {
            continue;
        }
        for core in subsets(position, overlap, LARGEST_CORE) {
            if core.surplus < 2 || core.cells.len() < 2 {
                continue;
            }
            view.interrupt.check()?;
            first.wings_for(&core, &mut lefts);
            if lefts.is_empty() {
                continue;
            }
            second.wings_for(&core, &mut rights);
            for (&(left, left_gain), &(right, right_gain)) in lefts.iter().cartesian_product(&rights) {
                if left_gain + right_gain == core.surplus
                    && (left.digits & right.digits & core.digits).is_empty()
                    && (left.cells & right.cells).is_empty()
                {
                    offer(position, &places, findings, &core, [(first.house, left), (second.house, right)]);
                }
            }
        }
    }
    Ok(())
}

/// The subsets of `cells` with up to `largest` members, smallest first.
fn subsets<const W: usize>(position: &Position, cells: CellSet<W>, largest: usize) -> Vec<Subset<W>> {
    // Each with the cells that may still join it.
    let mut all = Vec::with_capacity(1 << cells.len().min(9));
    all.push((Subset { cells: CellSet::EMPTY, digits: DigitSet::EMPTY, surplus: 0 }, cells));
    let mut level = 0..1;
    for count in 1..=largest.min(cells.len()) {
        if all.len() + all[level.clone()].iter().map(|(_, later)| later.len()).sum::<usize>() > MOST_SUBSETS {
            break;
        }
        for smaller in level.clone() {
            let (subset, mut later) = all[smaller];
            for cell in later.iter() {
                later = later.without(cell);
                let digits = subset.digits | position.candidates(cell);
                let surplus = digits.len() as isize - count as isize;
                all.push((Subset { cells: subset.cells.with(cell), digits, surplus }, later));
            }
        }
        level = level.end..all.len();
    }
    all[1..].iter().map(|&(subset, _)| subset).collect()
}

impl<const W: usize> Side<W> {
    /// Lists the wings that suit `core`, each with how much of the core's surplus it uses up.
    fn wings_for<'a>(&'a self, core: &Subset<W>, suited: &mut Vec<(&'a Subset<W>, isize)>) {
        suited.clear();
        for wing in self.wings.iter().filter(|wing| (wing.cells & core.cells).is_empty()) {
            let gain = (wing.digits & core.digits).len() as isize - wing.surplus;
            if (1..core.surplus).contains(&gain) {
                suited.push((wing, gain));
            }
        }
    }
}

fn offer<const W: usize>(
    position: &Position,
    places: &[CellSet<W>],
    findings: &mut Findings,
    core: &Subset<W>,
    wings: [(HouseId, &Subset<W>); 2],
) {
    let [(_, left), (_, right)] = wings;
    let cells = core.cells | left.cells | right.cells;
    let size = size(3, cells.len());
    if size > findings.size_limit() {
        return;
    }
    let mut cover = Cover { cells: cells.iter().collect(), cliques: Vec::new() };
    cover.add_cliques(places, core.cells | left.cells, left.digits);
    cover.add_cliques(places, core.cells | right.cells, right.digits);
    cover.add_cliques(places, core.cells, core.digits - left.digits - right.digits);
    findings.offer(size, cover.locked_outcome(position, places), |_| {
        Reasoning::new(cover.proof(position))
            .role("core", Item::Cells(core.cells.iter().collect()))
            .roles("wing", wings.map(|(_, wing)| Item::Cells(wing.cells.iter().collect())))
            .roles("house", wings.map(|(house, _)| Item::House(house)))
    });
}

fn describe(step: &Step, position: &Position) -> String {
    let wings = step.cells("wing").zip(step.houses("house")).map(|(wing, &house)| {
        format!("{} in {}", cells_text(position, wing), position.layout().house(house).name)
    });
    let core = cells_text(position, the(step.cells("core")));
    format!("{core} is locked with {}", notation::list(wings, "and"))
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn two_cells_between_a_row_and_a_box() {
        let puzzle = Case::new("classic").marks("r1c12:1234 r1c7:12 r2c3:34");
        assert_eq!(
            puzzle.texts("sue-de-coq"),
            ["(1234)r1c12 is locked with (12)r1c7 in r1 and (34)r2c3 in b1 => -12 r1c345689, -34 \
                 r13c3,r23c12"]
        );
    }

    #[test]
    fn both_wings_bring_the_same_extra_digit() {
        let puzzle = Case::new("classic").marks("r1c12:1234 r1c47:129 r2c3:349 r3c3:349");
        assert_eq!(
            puzzle.concludes("sue-de-coq"),
            "-12 r1c35689, -34 r1c3,r23c12, -9 r1c35689,r23c12,r456789c3"
        );
    }

    #[test]
    fn a_diagonal_and_a_box() {
        let marks = "r1c1:1234 r2c2:1234 r7c7:12 r2c3:34";
        assert_eq!(
            Case::new("diagonal").marks(marks).concludes("sue-de-coq"),
            "-12 r3c3,r4c4,r5c5,r6c6,r8c8,r9c9, -34 r13c23,r23c1"
        );
        Case::new("classic").marks(marks).finds_nothing("sue-de-coq");
    }

    #[test]
    fn the_wings_must_not_share_a_digit_of_the_core() {
        Case::new("classic").marks("r1c12:1234 r1c7:12 r2c3:23").finds_nothing("sue-de-coq");
    }
}
