//! Apart from Fata Morgana, the puzzles are random minimal ones.

use itertools::Itertools;

use crate::testing::*;

/// By tarek.
const FATA_MORGANA: &str =
    "........3..1..56...9..4..7......9.5.7.......8.5.4.2....8..2..9...35..1..6........";

fn position(variant: &str, givens: &str) -> Case {
    Case::new(variant).with(&format!("givens = '{givens}'")).after("basic")
}

/// The classic puzzle has the step, but no such pattern once the given at `index` is gone.
fn shows_until_blanked(rule: &str, givens: &str, index: usize, text: &str) {
    position("classic", givens).shows(rule, text);
    let blanked = format!("{}.{}", &givens[..index], &givens[index + 1..]);
    let pattern = text.split(" => ").next().unwrap();
    assert!(!position("classic", &blanked).texts(rule).iter().any(|other| other.starts_with(pattern)));
}

/// A Junior Exocet on {123} drawn on an empty grid with boxes `side` wide, where templates abound.
fn drawn(side: usize) -> Case {
    let (second, third) = (side + 1, 2 * side + 1);
    let mut case = Case::new("classic").with(&format!("size = {}", side * side)).marks("r1c1:123 r1c2:123");
    for digit in 1..=3 {
        let covered = |column| format!("r5c{column} r8c{column} r1c{column}");
        case = case
            .only(&format!("{digit}c3"), &format!("r2c3 r3c3 {}", covered(3)))
            .only(&format!("{digit}c{second}"), &format!("r2c{second} {}", covered(second)))
            .only(&format!("{digit}c{third}"), &format!("r3c{third} {}", covered(third)));
    }
    case
}

#[test]
fn fata_morgana_has_the_first_exocet() {
    position("classic", FATA_MORGANA).shows(
        "junior-exocet",
        "(136)JE2: base r5c46, targets r4c2 and r6c8 => -24 r4c2\n\
         cross-lines c258, covers: 1 in r19, 3 in r29, 6 in r18\n\
         -24 r4c2: not a base digit (rule 3)",
    );
}

#[test]
fn cross_lines_stand_in_where_templates_are_too_many() {
    drawn(3).removes("junior-exocet", "-456789 r2c4,r3c7");
    drawn(4).removes("junior-exocet", "-456789ABCDEFG r2c5,r3c9");
}

#[test]
fn a_cage_serves_as_a_cover() {
    let mut bent = Case::new("classic").marks("r1c12:123");
    for digit in 1..=3 {
        bent = bent
            .only(&format!("{digit}c3"), "r1235c3 r7c3")
            .only(&format!("{digit}c4"), "r125c4 r8c4")
            .only(&format!("{digit}c7"), "r135c7 r9c7");
    }
    bent.finds_nothing("junior-exocet");
    let texts = bent.with("cages = [{ cells = 'r7c3 r8c4 r9c7' }]").texts("junior-exocet");
    assert!(texts[0].contains("cross-lines c347, covers: 1 in r5k1, 2 in r5k1, 3 in r5k1"), "{texts:#?}");
}

#[test]
fn the_rectangle_half_of_incompatible_pairs_needs_one_solution() {
    let givens = ".1...7...34..9......9.8.....2.....9....2..34..8.51.2..4..9....1......4636..13.8..";
    let is_rectangle =
        |text: &String| text.contains("-5 r7c3: with any partner in the base, the two digits clash or");
    assert!(position("classic", givens).texts("exocet-pairs").iter().any(is_rectangle));
    assert!(!drawn(3).texts("exocet-pairs").iter().any(|text| text.contains("rectangle")));
}

#[test]
fn junior_in_classic_and_not_with_a_given_less() {
    let givens = "..56.2.......8..7.28.759...7...6...386..........9.3.8...4.....7....9..1492...1...";
    shows_until_blanked(
        "junior-exocet",
        givens,
        2,
        "(358)JE1: base r9c79, target r7c2, wildcard 8 => -1 r7c2\n\
         cross-lines c248, covers: 3 in r38, 5 in r48\n\
         -1 r7c2: not a base digit (rule 3)",
    );
}

#[test]
fn junior_in_a_diagonal_puzzle() {
    let givens = "....7...5..6.5.324.8..6..................85............27.1...6..5...4.2.9.......";
    position("diagonal", givens).shows(
        "junior-exocet",
        "(127)JE1: base r46c7, target r3c8, wildcard 2 => -1 r6c7\n\
         cross-lines r359, covers: 1 in c9b4, 7 in c49\n\
         -1 r6c7: in no arrangement of the digit that agrees with the lock (rule 12)",
    );
}

#[test]
fn senior_in_classic_and_not_with_a_given_less() {
    let givens = "27.1.5...6.5...1..1..3......8......3...4..58...2.....9.5....2....7..8..4.3.5..6..";
    shows_until_blanked(
        "senior-exocet",
        givens,
        0,
        "(126)SE2: base r5c29, targets r4c5 and r4c6 => -9 r4c6\n\
         cross-lines c568, covers: 1 in r8,c8, 2 in r39, 6 in r3b6\n\
         -9 r4c6: not a base digit (rule 3)",
    );
}

#[test]
fn senior_in_a_diagonal_puzzle() {
    let givens = ".3..............8.......3...7......66..1.8........7...3.5.2........1.4...948..7..";
    position("diagonal", givens).shows(
        "senior-exocet",
        "(356) base r46c5 => -3 r9c8, -6 r8c6,r9c8
with targets r9c6 and r9c89 (locked 2): cross-lines r129, covers: 3 in c2b2, 5 in r12, 6 in r12
  -3 r9c8: d1 would have no place for it (rule 6)
  -6 r9c8: in no arrangement of the digit that agrees with the lock (rule 12)
with targets r8c46 (locked 9) and r9c6: cross-lines r789, covers: 3 in c1b9, 5 in c3b9, 6 in b79
  -6 r8c6: d2 would have no place for it (rule 6)",
    );
}

#[test]
fn double_in_classic_and_not_with_a_given_less() {
    let givens = ".......3.2....18.7.713.....8.295............2.4.7....9.25.4.7....4......9.61..2..";
    shows_until_blanked(
        "double-exocet",
        givens,
        7,
        "(45) base r2c48, targets r9c8 and r9c9; (68) base r56c8, targets r7c4 and r7c9 => -5 r8c9,r9c6\n\
         r2c48: cross-lines r39b9, covers: 4 in r3, 5 in c69\n\
         r56c8: cross-lines r127, covers: 6 in r1,c5, 8 in c37\n\
         -5 r8c9,r9c6: each digit is in one of the bases and one of its targets, and neither way allows this",
    );
}

#[test]
fn double_in_a_diagonal_puzzle() {
    let givens = ".....1...5..........9....6........3.9..1.........5.....43.8....78....6.9....6....";
    position("diagonal", givens).shows("double-exocet", "(59) base r7c46, targets r4c2 and r4c7; (27) base r7c89, targets r9c4 and r9c6 => -9 r14c5,r2c68,r6c7,r7c4\n\
         r7c46: cross-lines c127, covers: 5 in r25\n\
         r7c46: 9 in the base fits r14,c4,d2 only with a target\n\
         r7c89: cross-lines r189, covers: 2 in r1,c3, 7 in r1,c1\n\
         -9 r14c5,r2c68,r6c7,r7c4: each digit is in one of the bases and one of its targets, and neither way allows this");
}

#[test]
fn single_in_classic_and_not_with_a_given_less() {
    let givens = "4.........6.5..87..51....24.....364.1.....5.2..9.5.1..8..3.....6....4.98..4.9....";
    shows_until_blanked(
        "single-exocet",
        givens,
        0,
        "(279) base r23c1, target r4c2, wildcard 9 => -8 r4c2\n\
         cross-lines c26b7, covers: 2 in r67, 7 in r57\n\
         -8 r4c2: not a base digit (rule 3)",
    );
}

#[test]
fn single_in_a_diagonal_puzzle() {
    let givens = ".9......3..4......2..3..8.....48.1.5.7.6..2................1...95.........3.9..5.";
    position("diagonal", givens).shows(
        "single-exocet",
        "(238) base r47c2, target r1c3,r2c1 (locked 1), wildcard 2 => -57 r1c3,r2c1\n\
         cross-lines r12b9, covers: 3 in c9b9, 8 in b2d1\n\
         -57 r1c3,r2c1: not a base digit (rule 3)",
    );
}

#[test]
fn single_base_in_classic_and_not_with_a_given_less() {
    let givens = ".....38.......42.6.89...7...6..1....7...2...9.2......8..3..8.6.1.......5...9...37";
    shows_until_blanked(
        "single-base-exocet",
        givens,
        5,
        "(34) base r8c4, target r6c5 => -6 r6c5\n\
         cross-lines r467, covers: 3 in c37, 4 in c19\n\
         -6 r6c5: not a base digit (rule 3)",
    );
}

#[test]
fn single_base_in_a_diagonal_puzzle() {
    let givens = "...2..5.6.......9.........3.......6......1..5..4.....2......3..7...83.1..1.794...";
    position("diagonal", givens).shows(
        "single-base-exocet",
        "(47) base r2c9, target r7c8 => -5 r7c8\n\
         cross-lines r7,c8,d2, covers: 4 in r5b7, 7 in b56\n\
         -5 r7c8: not a base digit (rule 3)",
    );
}

#[test]
fn mutant_in_classic_and_not_with_a_given_less() {
    let givens = "7...8.1...2...6...3..9...4...1........56..4.....49.7...93....5....8....45..3.1.9.";
    shows_until_blanked(
        "mutant-exocet",
        givens,
        0,
        "(268) base r39c7, targets r7c1 and r7c5 => -4 r7c15\n\
         cross-lines r67b7, covers: 2 in c36, 6 in r8,c1, 8 in r69\n\
         -4 r7c15: not a base digit (rule 3)",
    );
}

#[test]
fn mutant_in_a_diagonal_puzzle() {
    let givens = "...16.........4..6......5.3.........4.........3...2.....4.87.....12..3.....4..9.5";
    position("diagonal", givens).shows(
        "mutant-exocet",
        "(359) base r7c12, targets r8c5 and r89c6 (locked 6) => -1 r9c6\n\
         cross-lines b8d12, covers: 3 in c5b5, 5 in r39, 9 in d12\n\
         -1 r9c6: not a base digit (rule 3)",
    );
}

#[test]
fn general_in_classic_and_not_with_a_given_less() {
    let givens = ".58.26...........76....89..837....6.4...8.3.2..............724..6.34.79..8.......";
    shows_until_blanked(
        "general-exocet",
        givens,
        1,
        "(15) base r4c5, target r7c1 => -3 r7c1\n\
         cross-lines r157, covers: 5 in c23\n\
         1 in the base fits r13567 only with a target\n\
         -3 r7c1: not a base digit (rule 3)",
    );
}

#[test]
fn general_in_a_diagonal_puzzle() {
    let givens = ".7......46..2....7..2.........5...4.8....1....3......1.9......5....3.......6.8.3.";
    position("diagonal", givens).shows(
        "general-exocet",
        "(38) base r3c9, target r4c7 => -29 r4c7\n\
         cross-lines r124, covers: 3 in c16\n\
         8 in the base fits r46d12 only with a target\n\
         -29 r4c7: not a base digit (rule 3)",
    );
}

#[test]
fn pairs_in_classic_and_not_with_a_given_less() {
    let givens = ".5...41..76.3...4.....8..3..3......9..9...31.1...6.7.8....42..1..2.......4......5";
    shows_until_blanked(
        "exocet-pairs",
        givens,
        1,
        "(578) base r4c13, targets r5c4 and r5c6 => -8 r5c6\n\
         cross-lines r156, covers: 5 in c28, 7 in r1,c7, 8 in c89\n\
         -8 r5c6: with any partner in the base, the two digits cannot both be laid out; the base can still be [57/85]",
    );
}

#[test]
fn pairs_in_a_diagonal_puzzle() {
    let givens = "9.....6..4....251....9..........34...1.8....5......13...8...................27...";
    position("diagonal", givens).shows("exocet-pairs", "(456) base r56c6, targets r3c5 and r9c1 => -56 r3c5\n\
         cross-lines r39d2, covers: 4 in r9b3, 5 in b17, 6 in r9b1\n\
         -56 r3c5: with any partner in the base, the two digits cannot both be laid out; the base can still be [45/46/64]");
}

#[test]
fn each_elimination_comes_with_its_rule() {
    for (variant, givens, line) in [
        (
            "classic",
            "..52.3.6...41..53....8..9...57.......43..7..6.1..9.......6...14...9.5..8.3.......",
            "-2 r6c1: the wildcard is in the base and in no target (rule W)",
        ),
        (
            "classic",
            ".5.....1.2..15......7..42..........87.6..915....6..7.....4...93..2.......8.375...",
            "-3 r4c5: no target can make up what the covers lack (rule 1)",
        ),
        (
            "classic",
            ".7..........69......3.48....5.....9....78...16.8..237..3.....6.8..3794....94.....",
            "-1 r7c1: no target is left for it (rule 2)",
        ),
        (
            "classic",
            "4.........6.5..87..51....24.....364.1.....5.2..9.5.1..8..3.....6....4.98..4.9....",
            "-8 r4c2: not a base digit (rule 3)",
        ),
        (
            "classic",
            ".9...3......5..1..4..2.8..9..1...5..2.7..4..8....5.......8.7.2..7..3......3..548.",
            "-6 r8c6: it lies in another target (rule 4)",
        ),
        (
            "diagonal",
            "1..372........4...9........3.5......76............7....4..3......8..5..7.3.4.....",
            "-6 r9c1: this target cannot make up what the covers lack (rule 5)",
        ),
        (
            "classic",
            ".3...2.....19...5..6.........2.175.........7.5.6..39..2..8..61..1..7589.........4",
            "-2 r6c8: r9 would have no place for it (rule 6)",
        ),
        (
            "classic",
            "......3...4....51....345.9...5..416..3..9....4......85..6.51....57.......8.6....7",
            "-2 r2c6: only this cell of c6 can repeat r1c2 (rule 7)",
        ),
        (
            "classic",
            ".......96.7.9....1....73...8.4..5.6....4.1.3.......5..35........9.7...4....1.6..8",
            "-8 r2c6,r3c8: one of r2c58 repeats r6c4 in r2, and the other holds this digit (rule 8)",
        ),
        (
            "classic",
            ".....1.4..9...7..3......2..92...58......8.....84..27..7.5.3.......7..32.4....9..1",
            "-15 r2c8: one of r27c8 repeats r6c9 in c8, and the other holds a locked digit (rule 9)",
        ),
        (
            "classic",
            "738.....5.....1.4..24.3.......74.59.6..5....38........9..1.7.......9....37...495.",
            "-26 r9c5: a true base digit is locked in r45c6, which sees the other targets (rule 9)",
        ),
        (
            "classic",
            ".5.9.......71..9......37..4..9..1..3.8..4.....427..6.19.....8.56..4....92....8...",
            "-6 r2c8: a true base digit, and this sees all its places in the base or in the targets (rule 10)",
        ),
        (
            "classic",
            "98.5.....14.9....7....3...8....9..2..6...5.4....6.35....1.6.....7.458.16........2",
            "-1 r1c5, -9 r7c8: a true base digit, so its covers hold it in the cross-lines (rule 11)",
        ),
        (
            "classic",
            ".....38.......42.6.89...7...6..1....7...2...9.2......8..3..8.6.1.......5...9...37",
            "-6 r6c5: in the base or not, its covers hold it in the cross-lines (rule 11b)",
        ),
        (
            "classic",
            ".4...7523...3..4..5.9..26.......52..79.1...4.6..7...1..1......29.........2..81...",
            "-9 r9c9: in no arrangement of the digit that agrees with the lock (rule 12)",
        ),
    ] {
        let texts = position(variant, givens).texts("exocet");
        assert!(
            texts.iter().flat_map(|text| text.lines()).map(str::trim_start).contains(&line),
            "{line}\n{texts:#?}"
        );
    }
}
