//! Fish. A digit must occur in each of n base sets and can occur only once in each of n covers. If the
//! covers take in all its places in the base, they have no room for another copy. A place that they miss
//! is a fin, and so is one in more base sets than covers: then only victims that see every fin fall.

use super::FAMILY;
use super::digit_map::DigitMap;
use super::pattern::{Class, Fish, Shape};
use super::search::{FishSearch, Quarry};
use super::template_search::Suspects;
use super::text::describe_fish;
use crate::technique::*;

/// The largest Franken or mutant fish.
const LARGEST_MIXED: usize = 7;

/// The fish that a rule takes in.
#[derive(Clone, Copy)]
struct Reach {
    class: Class,
    has_fins: bool,
    size: usize,
}

macro_rules! fish {
    ($rule:ident, $id:literal, $name:literal, $weight:literal, $summary:literal, $reach:expr) => {
        pub(crate) static $rule: Technique = Technique {
            info: FAMILY.rule($id, $name, $weight, $summary),
            find: |view, findings| by_width!(view.position.layout(), find(view, findings, $reach)),
            describe: |step, position| describe_fish(position, &step.reasoning.roles),
        };
    };
}

const fn basic(size: usize) -> Reach {
    Reach { class: Class::Basic, has_fins: false, size }
}

const fn finned(class: Class, size: usize) -> Reach {
    Reach { class, has_fins: true, size }
}

fish!(X_WING, "x-wing", "X-Wing", 3.3, "Two lines confine a digit to two crossing lines.", basic(2));
fish!(
    SWORDFISH,
    "swordfish",
    "Swordfish",
    3.8,
    "Three lines confine a digit to three crossing lines.",
    basic(3)
);
fish!(
    JELLYFISH,
    "jellyfish",
    "Jellyfish",
    5.3,
    "Four lines confine a digit to four crossing lines.",
    basic(4)
);
fish!(
    LARGE,
    "large-fish",
    "Large Fish",
    5.55,
    "Five or more lines confine a digit to as many crossing lines.",
    basic(usize::MAX)
);
fish!(
    FINNED,
    "finned-fish",
    "Finned Fish",
    5.45,
    "A fish of lines, but for fins that the victim sees.",
    finned(Class::Basic, usize::MAX)
);
fish!(
    FRANKEN,
    "franken-fish",
    "Franken Fish",
    7.0,
    "A fish with boxes among its lines, finned or not.",
    finned(Class::Franken, LARGEST_MIXED)
);
fish!(
    MUTANT,
    "mutant-fish",
    "Mutant Fish",
    7.8,
    "A fish of any houses, finned or not.",
    finned(Class::Mutant, LARGEST_MIXED)
);

fn find<const W: usize>(view: &View, findings: &mut Findings, reach: Reach) -> Search {
    let maps = DigitMap::<W>::all(view)?;
    let changes = view.changes();
    let doubts = maps.iter().zip(Suspects::<W>::all(view)?).map(|(map, suspects)| (map, suspects.doubtful));
    let mut pending =
        doubts.filter(|(map, cells)| changes.of_digit(map.digit) && !cells.is_empty()).collect_vec();
    let mut search = FishSearch::new(view);
    // A basic fish of one line is a single or an intersection, but a larger mixed fish may shrink to one.
    let smallest = if reach.class == Class::Basic { 2 } else { 1 };
    for size in smallest..=reach.size.min(view.position.board().size()) {
        for (map, pending) in pending.iter_mut().filter(|(map, _)| map.truths.len() >= size) {
            for victim in pending.iter() {
                if size * LINK_SIZE > findings.size_limit() || search.is_exhausted() {
                    return Ok(());
                }
                if pending.contains(victim)
                    && !findings.is_taken(victim.with(map.digit))
                    && let Some(fish) = simplest(view, &mut search, map, victim, Reach { size, ..reach })?
                {
                    *pending = *pending - offer(view.position, findings, &fish);
                }
            }
        }
    }
    Ok(())
}

/// A fish within `reach` that removes `victim`: basic and without fins if it can be.
fn simplest<const W: usize>(
    view: &View,
    search: &mut FishSearch,
    map: &DigitMap<W>,
    victim: Cell,
    reach: Reach,
) -> Result<Option<Fish>, Interrupted> {
    let layout = view.position.layout();
    let shapes = |class| Shape::ALL.into_iter().filter(move |shape| shape.class() <= class);
    let without_fins = shapes(Class::Basic).flat_map(|shape| {
        let houses = layout.houses_of(victim).iter().map(|house| &map.sectors[house.index()]);
        houses.filter(move |house| shape.is_cover(house.kind)).map(move |house| (shape, house.cells))
    });
    let with_fins =
        shapes(reach.class).filter(|_| reach.has_fins).map(|shape| (shape, layout.peer_set(victim)));
    for (shape, struck) in without_fins.chain(with_fins) {
        let allows_one = shape.class() != Class::Basic;
        let quarry = Quarry { map, victim, struck, shape, size: reach.size, allows_one };
        if let Some(fish) = search.find(&quarry)? {
            return Ok(Some(fish));
        }
    }
    Ok(None)
}

/// Offers all that the fish removes from its covers, and returns those cells.
fn offer<const W: usize>(position: &Position, findings: &mut Findings, fish: &Fish) -> CellSet<W> {
    let tally = fish.tally(position);
    let fins = tally.fins().collect_vec();
    let is_covered = |victim: &Candidate| tally.links.iter().any(|link| position.live(link).contains(victim));
    let victims = tally.victims(position).into_iter().filter(is_covered);
    let outcome = Outcome::eliminating(victims);
    let cells = outcome.eliminate.iter().map(|victim| victim.cell).collect();
    findings.offer(fish.base.len() * LINK_SIZE + fins.len().min(LINK_SIZE - 1), outcome, |_| {
        tally.reasoning().named(fish.name(position, fish.form(position, &fins)))
    });
    cells
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    /// A grid in which each of these rows confines its 1 to these columns: `1:15 5:15`.
    fn rows(variant: &str, rows: &str) -> Case {
        let confined = rows.split(' ').map(|row| row.split_once(':').unwrap());
        confined.fold(Case::new(variant), |case, (row, columns)| {
            case.only(&format!("1r{row}"), &format!("r{row}c{columns}"))
        })
    }

    fn shows(case: &Case, rule: &str, expected: &str) {
        let steps = case.steps(rule).into_iter().zip(case.texts(rule));
        let found: Vec<String> = steps.map(|(step, text)| format!("{}: {text}", step.name())).collect();
        assert!(found.iter().any(|text| text == expected), "{found:#?}");
    }

    #[test]
    fn basic_fish_go_by_their_size() {
        shows(&rows("classic", "1:15 5:15"), "x-wing", r"X-Wing: (1) r15\c15 => -1 r2346789c15");
        let swordfish = rows("classic", "1:14 4:47 7:17");
        shows(&swordfish, "swordfish", r"Swordfish: (1) r147\c147 => -1 r235689c147");
        swordfish.finds_nothing("x-wing");
        let jellyfish = rows("latin", "1:12 2:23 3:34 4:14");
        shows(&jellyfish, "jellyfish", r"Jellyfish: (1) r1234\c1234 => -1 r56789c1234");
    }

    #[test]
    fn a_large_fish_spells_its_houses_apart() {
        let cycle = (1..=5).fold(Case::new("latin").with("size = 12"), |case, row| {
            case.only(&format!("1r{row}"), &format!("r{row}c{row} r{row}c{}", row % 5 + 1))
        });
        assert!(cycle.texts("large-fish")[0].starts_with(r"(1) r1,r2,r3,r4,r5\c1,c2,c3,c4,c5 =>"));
        cycle.finds_nothing("jellyfish");
    }

    #[test]
    fn a_victim_must_see_the_fins() {
        let finned = rows("classic", "1:125 5:15");
        shows(&finned, "finned-fish", r"Finned X-Wing: (1) r15\c15 + fr1c2 => -1 r23c1");
        finned.finds_nothing("x-wing");
        shows(
            &rows("classic", "1:235 5:15"),
            "finned-fish",
            r"Sashimi X-Wing: (1) r15\c15 + fr1c23 => -1 r23c1",
        );
        rows("classic", "1:1259 5:15").finds_nothing("fish");
    }

    #[test]
    fn a_box_makes_a_franken_fish() {
        let puzzle = Case::new("classic").only("1c9", "r26c9").only("1b5", "r6c46 r4c5");
        shows(&puzzle, "franken-fish", r"Finned Franken X-Wing: (1) c9b5\r26 + fr4c5 => -1 r2c5");
        puzzle.finds_nothing("finned-fish");
    }

    #[test]
    fn a_diagonal_makes_a_mutant_fish() {
        let text = r"Mutant X-Wing: (1) r24\c9d1 => -1 r1c19,r3c39,r5c59,r6c69,r7c79,r8c89,r9c9";
        shows(&rows("diagonal", "2:29 4:49"), "mutant-fish", text);
        rows("classic", "2:29 4:49").finds_nothing("fish");
    }

    #[test]
    fn a_place_in_two_base_sets_is_an_endo_fin() {
        let puzzle = rows("classic", "1:15 9:125").only("1b1", "r1c1 r2c2");
        shows(&puzzle, "franken-fish", r"Finned Franken Swordfish: (1) r19b1\c125 + efr1c1 => -1 r45678c1");
    }

    #[test]
    fn a_base_place_in_two_covers_is_removed_too() {
        let puzzle = rows("classic", "1:128 2:35 5:15 9:18");
        shows(&puzzle, "franken-fish", r"Franken Jellyfish: (1) r1259\c158b1 => -1 r1c1,r3c12358,r4678c158");
    }

    #[test]
    fn one_cover_is_not_enough_where_base_sets_overlap() {
        // b1 and c5 take in every place of r1 and c1, but r1c1 can serve both and leave c5 free.
        let puzzle = Case::new("classic").only("1r1", "r1c15").only("1c1", "r12c1");
        assert_eq!(puzzle.concludes("fish"), "-1 r23c23");
    }
}
