//! Maps of regions and of cages, as people type them beside a puzzle.

use crate::*;

const GIVENS: &str = "1..... ..2... ....3. .4.... ...5.. .....6";
const CAGES: &str = "aabb cddb ceef ggff";

fn rows(map: &str, separator: &str) -> String {
    map.split(' ').map(|row| row.chars().join(separator) + "\n").collect()
}

fn line(map: &str) -> String {
    map.replace(' ', "")
}

#[test]
fn a_map_of_regions_makes_a_jigsaw_wherever_it_stands() {
    let letters = "AAAABB ACABBB CCCDDB CECDDF EEDDFF EEEFFF";
    let expected = load(&format!("extends = 'jigsaw'\ngivens = '{}'\nregions = '{letters}'", line(GIVENS)));
    let digits = letters
        .chars()
        .map(|label| label.to_digit(16).map_or(label, |value| char::from(b'0' + value as u8 - 9)));
    for map in [letters.to_owned(), letters.to_lowercase(), digits.collect()] {
        for text in [
            format!("{}\n{}", rows(GIVENS, " "), rows(&map, " ")),
            format!("Jigsaw\n{}\nRegions:\n{}", rows(GIVENS, ""), rows(&map, "")),
            format!("{}\n{}", rows(&map, " "), rows(GIVENS, " ")),
            format!("{}|{}", line(GIVENS), line(&map)),
            format!("{} | {}", line(GIVENS), line(&map)),
            format!("puzzle,regions\n{},{}", line(GIVENS), line(&map)),
        ] {
            assert_same(&load(&text), &expected);
        }
    }
    for (slip, code) in [("AAAAAB", "region-size"), ("AAABB", "cell-count")] {
        let text = format!("{}\n{}", rows(GIVENS, " "), rows(&letters.replace("AAAABB", slip), " "));
        assert_eq!(refuse(&text).code, code, "{text}");
    }
}

#[test]
fn a_map_with_totals_makes_a_killer() {
    let expected = load(&format!("cage_map = '{CAGES}'\ntotals = '3 9 7 5 5 8 3'"));
    for totals in ["3 9 7 5 5 8 3", "\nSums: 3, 9, 7, 5, 5, 8, 3", "g=3 f=8 e=5\nd=5 c=7 b=9 a=3"] {
        assert_same(&load(&format!("{}{totals}", rows(CAGES, " "))), &expected);
    }
    for totals in ["", "3 9 7 5 5 8", "a=3 b=9"] {
        assert_eq!(refuse(&format!("{}{totals}", rows(CAGES, " "))).code, "total-count", "{totals}");
    }
    let shuffled = rows(&CAGES.replace('a', "z"), " ");
    assert!(refuse(&format!("{shuffled}3 9 7 5 5 8 3")).message.contains("give each its label"));
}

#[test]
fn a_line_may_stand_in_backticks() {
    for text in [format!("`{SMALL}`"), format!("Try this: `{SMALL}`"), format!("```{SMALL}```")] {
        assert_eq!(load(&text).setup.position().line(), SMALL);
    }
}
