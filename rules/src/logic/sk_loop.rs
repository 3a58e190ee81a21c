//! The SK loop: a ring of cells round four filled cells at the corners of a rectangle.
//!
//! Within its box, each corner has an arm of open cells along its row and another along its column. The
//! eight arms form a ring, in which neighbours share a row, a box or a column. If every candidate of the
//! arms is covered by as many digits in those houses as there are cells, the count has rank 0, and the
//! rest of each house loses its digits.

use coverset_engine::HouseId;
use coverset_engine::model::House;

use super::{FAMILY, offer, text};
use crate::Tally;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "sk-loop",
        "SK Loop",
        7.82,
        "A ring of cells through four boxes uses up the digits that join it.",
    ),
    find,
    describe: text::describe,
};

/// The arms of a ring, and so its houses. Arm `i` lies in houses `i` and `i + 1`.
const RING: usize = 8;

/// A filled cell with an arm along each of its lines.
struct Corner {
    region: HouseId,
    row: Arm,
    column: Arm,
}

/// The open cells that a line shares with a box.
struct Arm {
    line: HouseId,
    cells: Vec<Cell>,
    digits: DigitSet,
}

fn find(view: &View, findings: &mut Findings) -> Search {
    let corners = corners(view.position);
    let sides = corners.iter().tuple_combinations::<(_, _)>();
    let sides = sides.filter(|(a, b)| a.row.line == b.row.line && a.region != b.region).collect_vec();
    for (index, &(a, b)) in sides.iter().enumerate() {
        view.interrupt.check()?;
        for &(d, c) in &sides[index + 1..] {
            if (a.column.line, b.column.line) == (d.column.line, c.column.line)
                && let Some(tally) = ring(view.position, [a, b, c, d])
            {
                offer(view.position, &tally, findings);
            }
        }
    }
    Ok(())
}

fn corners(position: &Position) -> Vec<Corner> {
    let layout = position.layout();
    let arm = |line, region| {
        let shared = layout.house(line).cells.iter().filter(|&&cell| layout.house(region).contains(cell));
        let cells = shared.copied().filter(|&cell| position.is_open(cell)).collect_vec();
        let digits = cells.iter().flat_map(|&cell| position.marks(cell).iter()).collect();
        (cells.len() >= 2).then_some(Arm { line, cells, digits })
    };
    let at = |cell| {
        let of_kind = |kind| {
            layout.houses_of(cell).iter().copied().filter(move |&house| layout.house(house).kind == kind)
        };
        itertools::iproduct!(of_kind(House::BOX), of_kind(House::ROW), of_kind(House::COLUMN))
    };
    let corner =
        |(region, row, column)| Some(Corner { region, row: arm(row, region)?, column: arm(column, region)? });
    position.board().cells().filter(|&cell| !position.is_open(cell)).flat_map(at).filter_map(corner).collect()
}

/// The count for four corners in clockwise order, if it has rank 0.
fn ring(position: &Position, [a, b, c, d]: [&Corner; 4]) -> Option<Tally> {
    let houses =
        [a.region, a.row.line, b.region, b.column.line, c.region, c.row.line, d.region, d.column.line];
    let arms = [&a.row, &b.row, &b.column, &c.column, &c.row, &d.row, &d.column, &a.column];
    let truths = arms.iter().flat_map(|arm| &arm.cells).map(|&cell| Set::Cell(cell)).collect_vec();
    let mut links = Vec::new();
    for digit in position.board().digits().iter() {
        let joints = fewest_houses(arms.map(|arm| arm.digits.contains(digit)));
        links.extend(joints.into_iter().map(|joint| Set::House(houses[joint], digit)));
        if links.len() > truths.len() {
            return None;
        }
    }
    let is_ring = links.len() == truths.len() && houses.iter().all_unique() && truths.iter().all_unique();
    is_ring.then(|| Tally::new(position, truths.into_iter().sorted_unstable().collect(), links))
}

/// The fewest houses of the ring that take in the arms that hold a digit. Going round from a gap, an arm
/// that is still bare takes the house that it shares with the next.
fn fewest_houses(holds: [bool; RING]) -> Vec<usize> {
    let gap = holds.iter().position(|&holds| !holds).unwrap_or(0);
    let mut houses = Vec::new();
    for arm in (gap..gap + RING).map(|arm| arm % RING) {
        if holds[arm] && houses.last() != Some(&arm) {
            houses.push((arm + 1) % RING);
        }
    }
    houses
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn easter_monster_loses_thirteen_candidates() {
        let steps = Case::easter_monster().steps("sk-loop");
        assert_eq!(steps.iter().map(|step| step.outcome.eliminate.len()).collect::<Vec<_>>(), [13]);
        assert!(
            Case::easter_monster().texts("sk-loop")[0]
                .starts_with("16 truths {r1379c28 r28c1379} in 16 links")
        );
    }

    #[test]
    fn a_cage_across_the_ring_does_not_break_it() {
        let caged = Case::easter_monster().with("cages = [{ cells = 'r1c2 r1c3', sum = 11 }]");
        caged.removes("sk-loop", "-38 r2c5");
    }

    #[test]
    fn a_ring_needs_no_more_links_than_cells() {
        let givens = "........2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
        Case::new("classic").with(&format!("givens = '{givens}'")).finds_nothing("sk-loop");
    }
}
