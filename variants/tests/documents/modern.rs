//! Counts, runs, ranks, liars, ciphers and helpers, each held against a plain enumeration of 4x4 grids.

use itertools::Itertools;

use crate::devices::solutions;
use crate::{load, refuse};

type Grid = [[i64; 4]; 4];

fn grids() -> Vec<Grid> {
    let rows = (1..=4).permutations(4).filter_map(|row| <[i64; 4]>::try_from(row).ok()).collect_vec();
    let fits = |grid: &Grid| {
        (0..16).tuple_combinations().all(|(a, b): (usize, usize)| {
            let sees = a % 4 == b % 4 || (a / 8, a % 4 / 2) == (b / 8, b % 4 / 2);
            !sees || grid[a / 4][a % 4] != grid[b / 4][b % 4]
        })
    };
    itertools::iproduct!(&rows, &rows, &rows, &rows)
        .map(|(a, b, c, d)| [*a, *b, *c, *d])
        .filter(fits)
        .collect()
}

/// `ways` gives the number of solutions that have a grid.
#[track_caller]
fn assert_counts(keys: &str, ways: impl Fn(&Grid) -> usize) {
    let expected: usize = grids().iter().map(ways).sum();
    assert_eq!(solutions(&format!("size = 4\n{keys}")), expected as u64, "{keys}");
    assert!(expected > 0 && expected != 288, "{keys}: {expected}");
}

#[track_caller]
fn assert_holds(keys: &str, holds: impl Fn(&Grid) -> bool) {
    assert_counts(keys, |grid| holds(grid).into());
}

fn lines(grid: &Grid) -> Vec<Vec<i64>> {
    let forwards = (0..4).flat_map(|line| [grid[line].to_vec(), grid.iter().map(|row| row[line]).collect()]);
    forwards.flat_map(|line| [line.iter().rev().copied().collect(), line]).collect()
}

#[test]
fn a_count_ends_each_ray_where_its_view_does() {
    let kind = "kinds.climb = { toward = 'right down', counts = [{ while = 'b > a', where = 'j > 1', total = 'a' }] }";
    let seen = |line: Vec<i64>| line.windows(2).take_while(|pair| pair[1] > pair[0]).count() as i64;
    assert_holds(&format!("{kind}\nclues = [{{ kind = 'climb', cells = 'r1c1' }}]"), |grid| {
        grid[0][0] == seen(grid[0].into()) + seen(grid.iter().map(|row| row[0]).collect())
    });
}

#[test]
fn a_cage_among_the_clues_repeats_digits_as_other_cages_do() {
    let clue = "clues = [{ cells = 'r1c1 r2c3', sum = 4 }]";
    assert_holds(clue, |grid| grid[0][0] + grid[1][2] == 4 && grid[0][0] != 2);
    assert_holds(&format!("distinct_cages = false\n{clue}"), |grid| grid[0][0] + grid[1][2] == 4);
}

#[test]
fn cells_that_are_alike_count_once() {
    let kind = "kinds.sorts.counts = [{ at = 2, alike = 'a == b', total = 'a' }]";
    assert_holds(&format!("{kind}\nclues = [{{ kind = 'sorts', cells = 'r1c1 r2c3 r3c2 r4c4' }}]"), |grid| {
        [grid[0][0], grid[1][2], grid[2][1], grid[3][3]].iter().unique().count() as i64 == grid[1][2]
    });
}

#[test]
fn japanese_sums_are_the_black_runs_in_order() {
    let clue = "clues = [{ kind = 'japanese-sums', cells = 'r1c1', toward = 'right', runs = [3, '?'] }]";
    let rest = (2..=4)
        .cartesian_product(1..=4)
        .map(|(row, column)| format!("r{row}c{column}.shade=white"))
        .join(" ");
    assert_counts(&format!("extends = 'japanese-sums'\ngivens = '{rest}'\n{clue}"), |grid| {
        let fits = |shades: &usize| {
            let runs = (0..4).chunk_by(|column| shades >> column & 1 == 1);
            let totals = runs
                .into_iter()
                .filter(|run| run.0)
                .map(|run| run.1.map(|column| grid[0][column]).sum::<i64>());
            matches!(totals.collect_vec()[..], [3, _])
        };
        (0..16).filter(fits).count()
    });
}

#[test]
fn each_run_may_be_held_against_the_one_before() {
    let kind = "kinds.level.runs = { split = 'a > b', rule = 'run == previous' }";
    assert_holds(&format!("{kind}\nclues = [{{ kind = 'level', cells = 'r1c1234' }}]"), |grid| {
        grid[0].chunk_by(|a, b| a < b).map(|run| run.iter().sum::<i64>()).all_equal()
    });
}

#[test]
fn a_rank_counts_the_lower_lines_and_may_forbid_ties() {
    for (kind, rank) in [("full-rank", 6), ("full-rank", 16), ("tied-rank", 5), ("tied-rank", 11)] {
        let clue =
            format!("clues = [{{ kind = '{kind}', cells = 'r2c1', toward = 'right', rank = {rank} }}]");
        assert_holds(&format!("extends = 'full-rank'\n{clue}"), |grid| {
            let count = |order| lines(grid).iter().filter(|line| line[..].cmp(&grid[1]) == order).count();
            count(std::cmp::Ordering::Less) + 1 == rank
                && (kind == "tied-rank" || count(std::cmp::Ordering::Equal) == 1)
        });
    }
    let liar = "clues = [{ kind = 'full-rank', cells = 'r2c1', toward = 'right', rank = 6, lies = true }]";
    assert!(refuse(&format!("extends = 'full-rank'\n{liar}")).message.contains("a rank cannot lie"));
}

#[test]
fn a_liar_breaks_its_rule_and_exactly_so_many_hold() {
    let rises = |grid: &Grid| grid[0][0] < grid[0][1] && grid[0][1] < grid[2][2];
    let is_cage = |grid: &Grid| grid[2][0] + grid[3][3] == 4 && grid[2][0] != grid[3][3];
    let (line, cage) = ("kind = 'thermometer', cells = 'r1c12 r3c3'", "cells = 'r3c1 r4c4', sum = 4");
    let with = |clue: String| format!("extends = 'thermometer'\nclues = [{{ {clue} }}]");
    assert_holds(&with(format!("{line}, lies = true")), |grid| !rises(grid));
    assert_holds(&with(format!("{cage}, lies = true")), |grid| !is_cage(grid));
    assert_holds(&with(format!("any = [{{ {line} }}, {{ {cage} }}], lies = true")), |grid| {
        !rises(grid) && !is_cage(grid)
    });
    assert_holds(&with(format!("exactly = 1, of = [{{ {line} }}, {{ {cage} }}]")), |grid| {
        rises(grid) != is_cage(grid)
    });
}

#[test]
fn the_letters_of_a_cipher_differ_and_spell_numbers() {
    let cages =
        "cages = [{ cells = 'r1c12 r2c3', product = 'AB', distinct = false }, { cells = 'r4c4', sum = 'B' }]";
    assert_holds(&format!("cipher = 'AB'\n{cages}"), |grid| {
        let product = grid[0][0] * grid[0][1] * grid[1][2];
        product % 10 == grid[3][3] && (1..=4).contains(&(product / 10)) && product / 10 != product % 10
    });
}

#[test]
fn a_hidden_helper_makes_no_second_solution() {
    let keys = |hidden| format!("unknowns.A = {{ values = '1..4', hidden = {hidden} }}\nsums = 'r1c1 < A'");
    assert_holds(&keys(true), |grid| grid[0][0] < 4);
    assert_counts(&keys(false), |grid| 4 - grid[0][0] as usize);
}

#[test]
fn worth_applies_to_the_rules_that_are_named() {
    let keys = |applies| {
        let givens = (0..16)
            .map(|cell| format!("r{}c{}.bonus={}", cell / 4 + 1, cell % 4 + 1, u8::from(cell == 0)))
            .join(" ");
        format!(
            "extends = 'thermometer'\ngivens = '{givens}'\nlayers.bonus = {{ values = [0, 1], worth = 'a + 2 * bonus', applies = {applies} }}\n\
             clues = [{{ kind = 'thermometer', cells = 'r1c21' }}]\ncages = [{{ cells = 'r12c1', sum = 5 }}]"
        )
    };
    assert_holds(&keys("'all'"), |grid| grid[0][1] < grid[0][0] + 2 && grid[0][0] + grid[1][0] == 3);
    assert_holds(&keys("['thermometer']"), |grid| {
        grid[0][1] < grid[0][0] + 2 && grid[0][0] + grid[1][0] == 5
    });
}

/// The cells that `start` reaches through `members`, as bits in reading order.
fn flooded(start: u32, members: u32) -> u32 {
    (0..16).fold(start & members, |area, _| {
        members & (area | area << 4 | area >> 4 | (area & 0x7777) << 1 | area >> 1 & 0x7777)
    })
}

fn is_connected(area: u32) -> bool {
    flooded(area & area.wrapping_neg(), area) == area
}

const FULL: &str = "size = 4\ngivens = '1234341221434321'";

#[test]
fn the_walls_of_a_cave_reach_the_edge() {
    let is_cave = |&cave: &u32| is_connected(cave) && flooded(0xf99f, 0xffff - cave) == 0xffff - cave;
    let expected = (0..1 << 16).filter(|cave| cave & 0x1003 == 0x1001).filter(is_cave).count();
    let marks = "placed = 'r1c1.ground=cave r1c2.ground=wall r4c1.ground=cave'";
    assert_eq!(solutions(&format!("extends = 'cave'\n{FULL}\n{marks}")), expected as u64);
}

#[test]
fn a_cage_to_find_starts_at_its_total_and_repeats_no_digit() {
    let digits = |cage: u32| {
        (0..16)
            .filter(move |cell| cage >> cell & 1 == 1)
            .map(|cell| u32::from(b"1234341221434321"[cell] - b'0'))
    };
    let cages = |first: u32, total: u32| {
        (1..1_u32 << 16).filter(move |&cage| {
            cage.trailing_zeros() == first
                && is_connected(cage)
                && digits(cage).all_unique()
                && digits(cage).sum::<u32>() == total
        })
    };
    let expected =
        cages(1, 10).cartesian_product(cages(5, 7).collect_vec()).filter(|(a, b)| a & b == 0).count();
    let keys = "cages = [{ from = 'r1c2', sum = 10, find = true }, { from = 'r2c2', sum = 7, find = true }]";
    assert_eq!((solutions(&format!("{FULL}\n{keys}")), expected > 1), (expected as u64, true));
}

/// There are 213 cycles in a 4x4 grid, and 184 paths between opposite corners (OEIS A140517 and A007764).
#[test]
fn loops_and_paths_have_their_known_counts() {
    assert_eq!(solutions(&format!("{FULL}\npaths.loop.loop = true")), 213);
    assert_eq!(solutions(&format!("{FULL}\npaths.rat = {{ from = 'r1c1', to = 'r4c4' }}")), 184);
    let walled = "paths.rat = { from = 'r1c1', to = 'r4c4', walls = ['r1c12'] }";
    assert_eq!(solutions(&format!("{FULL}\n{walled}")), 92);
}

#[test]
fn the_setters_own_rules_replace_all_others() {
    let rules = load("extends = 'chaos-construction'\nsize = 4\nrules = 'Find them.'\nfog.lit = 'r1c1'")
        .rules_in_words();
    assert_eq!((rules.ground, rules.further), (String::new(), vec!["Find them.".to_owned()]));
}

#[test]
fn a_slip_in_the_new_keys_is_named() {
    for (keys, words) in [
        ("paths.rat = { from = 'r1c1' }", "needs either `from` and `to`"),
        ("paths.rat = { loop = true, walls = ['r1c1 r3c3'] }", "between two adjacent cells"),
        ("paths.rat = { loop = true, neighbours = 'a < b' }", "no direction"),
        ("regions = 'find'\nclues = [{ rule = 'r1c1.region == 1' }]", "have no numbers"),
        ("regions = 'find'\ngivens = 'r1c1-r3c3.region=1'", "is no edge"),
        ("fog = { lit = 'r5c1' }", "outside the grid"),
        ("drawings = [{ at = 'r1c1' }]", "`text` or `draw`"),
        ("clues = [{ exactly = 2, of = [{ rule = 'r1c1 == 1' }] }]", "how many of them hold"),
    ] {
        let message = refuse(&format!("size = 4\n{keys}")).message;
        assert!(message.contains(words), "{keys}: {message}");
    }
}
