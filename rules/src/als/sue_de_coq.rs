//! Sue de Coq. A *core* of cells in the overlap of two houses has at least two digits too many. A
//! *wing* in each house takes some of them, and no digit of the core is in both wings. Every digit then
//! occurs at most once in the core and its wing. If that makes as many digits as cells, each does
//! occur, and leaves the cells that see all its places. Wings may bring digits that the core lacks; one
//! that both bring counts twice.

use coverset_engine::HouseId;

use super::cover::Cover;
use super::{FAMILY, cells_text, size};
use crate::fish::digit_map::Houses;
use crate::technique::*;

/// Where a house has more possible wings than this, the largest sizes are left out.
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
    size: usize,
    digits: DigitSet,
    /// Digits less cells.
    surplus: isize,
    /// The cells that may still join it.
    later: CellSet<W>,
}

impl<const W: usize> Subset<W> {
    /// How much of the surplus of `core` it uses up as a wing.
    fn gain(&self, core: &Self) -> isize {
        (self.digits & core.digits).len() as isize - self.surplus
    }
}

fn find<const W: usize>(view: &View, findings: &mut Findings) -> Search {
    let (position, changes) = (view.position, view.changes());
    let (places, open) = (position.places::<W>(), position.open_cells().collect::<CellSet<W>>());
    let houses = (0..).map(HouseId).zip(&Houses::<W>::of(position.layout()).0);
    // A house needs room for two cells of the core and one of its wing.
    let sides =
        houses.map(|(id, &(_, cells))| (id, cells & open)).filter(|(_, cells)| cells.len() > 2).collect_vec();
    let [mut cores, mut lefts, mut rights] = [(); 3].map(|()| Vec::new());
    for (&(first, first_cells), &(second, second_cells)) in sides.iter().tuple_combinations() {
        let overlap = first_cells & second_cells;
        if overlap.iter().nth(1).is_none() || !changes.in_house(first) && !changes.in_house(second) {
            continue;
        }
        list_subsets(position, overlap, LARGEST_CORE, |_| true, &mut cores);
        for core in cores.iter().filter(|core| core.surplus >= 2 && core.size >= 2) {
            view.interrupt.check()?;
            list_wings(position, first_cells, core, &mut lefts);
            if lefts.is_empty() {
                continue;
            }
            list_wings(position, second_cells, core, &mut rights);
            for (left, right) in lefts.iter().cartesian_product(&rights) {
                if left.gain(core) + right.gain(core) == core.surplus
                    && (left.digits & right.digits & core.digits).is_empty()
                    && !left.cells.meets(right.cells)
                {
                    offer(position, &places, findings, core, [(first, left), (second, right)]);
                }
            }
        }
    }
    Ok(())
}

/// Lists the wings in `house` that suit `core`. Each leaves at least two of its digits to the other wing.
fn list_wings<const W: usize>(
    position: &Position,
    house: CellSet<W>,
    core: &Subset<W>,
    wings: &mut Vec<Subset<W>>,
) {
    let leaves_enough = |digits: DigitSet| (core.digits - digits).len() >= 2;
    list_subsets(position, house - core.cells, usize::MAX, leaves_enough, wings);
    // The wings' surpluses, of one at least, add up to no more than the cells of the core.
    wings.retain(|wing| {
        (1..LARGEST_CORE as isize).contains(&wing.surplus) && (1..core.surplus).contains(&wing.gain(core))
    });
}

/// Lists the subsets of `cells` with up to `largest` members whose digits `fit`, smallest first.
fn list_subsets<const W: usize>(
    position: &Position,
    cells: CellSet<W>,
    largest: usize,
    fit: impl Fn(DigitSet) -> bool,
    all: &mut Vec<Subset<W>>,
) {
    let later = cells.iter().filter(|&cell| fit(position.candidates(cell))).collect();
    all.clear();
    all.push(Subset { cells: CellSet::EMPTY, size: 0, digits: DigitSet::EMPTY, surplus: 0, later });
    let mut level = 0..1;
    for size in 1..=largest {
        for smaller in level.clone() {
            let Subset { cells, digits, mut later, .. } = all[smaller];
            for cell in later.iter() {
                later = later.without(cell);
                let digits = digits | position.candidates(cell);
                if fit(digits) {
                    let surplus = digits.len() as isize - size as isize;
                    all.push(Subset { cells: cells.with(cell), size, digits, surplus, later });
                }
            }
            if all.len() > MOST_SUBSETS {
                return all.truncate(level.end);
            }
        }
        level = level.end..all.len();
        if level.is_empty() {
            break;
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

fn describe(step: &Step, position: &Position) -> Text {
    let wings = step
        .cells("wing")
        .zip(step.houses("house"))
        .map(|(wing, &house)| text!("{} in {}", cells_text(position, wing), house));
    let core = cells_text(position, the(step.cells("core")));
    text!("{} is locked with {}", core, wings.listed("and"))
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
