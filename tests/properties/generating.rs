//! Generated puzzles have one solution and no clue to spare.

use coverset::{Band, Generated, Generator, Puzzle, Symmetry};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::INVENTIONS;

fn first(count: usize, generator: Generator) -> Vec<Generated> {
    generator.puzzles().unwrap().take(count).map(Result::unwrap).collect()
}

pub fn text_of(made: &Generated) -> String {
    made.body.puzzle.as_ref().unwrap().to_toml()
}

fn solutions(document: &Value) -> u64 {
    Puzzle::parse(&document.to_string()).unwrap().count(2).solutions
}

fn givens(document: &Value) -> Vec<char> {
    document["givens"].as_str().unwrap_or_default().chars().filter(|symbol| !symbol.is_whitespace()).collect()
}

/// The document loads to the recorded solution alone, and loses that without any given or sign.
fn assert_unique_and_minimal(made: &Generated, has_invented_signs: bool) {
    let document: Value = toml::from_str(&text_of(made)).unwrap();
    let count = Puzzle::parse(&text_of(made)).unwrap().count(2);
    assert_eq!(
        (count.solutions, count.grid.as_deref()),
        (1, document["meta"]["solution"].as_str()),
        "{document}"
    );
    assert!(made.is_minimal(), "{document}");
    for cell in givens(&document).iter().positions(|&symbol| symbol != '.') {
        let (mut fewer, mut without) = (givens(&document), document.clone());
        fewer[cell] = '.';
        without["givens"] = json!(String::from_iter(fewer));
        assert_eq!(solutions(&without), 2, "cell {cell} of {document}");
    }
    let signs = document["pairs"][0]["cells"].as_array().filter(|_| has_invented_signs);
    for sign in 0..signs.map_or(0, Vec::len) {
        let mut without = document.clone();
        without["pairs"][0]["cells"].as_array_mut().unwrap().remove(sign);
        assert_eq!(solutions(&without), 2, "sign {sign} of {document}");
    }
}

#[test]
fn on_built_in_variants() {
    let small =
        ["latin", "diagonal", "jigsaw", "killer", "kenken", "futoshiki", "anti-king", "non-consecutive"];
    let large = ["classic", "jigsaw", "windoku", "killer", "anti-knight", "disjoint-groups"];
    for (variant, size) in small.map(|name| (name, 6)).into_iter().chain(large.map(|name| (name, 9))) {
        let generator = Generator::parse(&format!("extends = '{variant}'\nsize = {size}")).unwrap();
        first(3, generator).iter().for_each(|made| assert_unique_and_minimal(made, variant == "futoshiki"));
    }
}

#[test]
fn on_invented_variants() {
    for (seed, invention) in (0..40).zip(INVENTIONS.iter()) {
        let mut variant = invention.document.clone();
        variant.as_object_mut().unwrap().remove("givens");
        let made = first(1, Generator::parse(&variant.to_string()).unwrap().seed(seed));
        assert_unique_and_minimal(&made[0], false);
    }
}

#[test]
fn invented_regions_are_connected_and_cages_cover_the_grid_without_givens() {
    for made in first(5, Generator::parse("extends = ['jigsaw', 'killer']\nsize = 7").unwrap()) {
        let document: Value = toml::from_str(&text_of(&made)).unwrap();
        let labels =
            document["regions"].as_str().unwrap().split_whitespace().collect::<String>().into_bytes();
        for &label in labels.iter().unique() {
            let (mut rest, mut reached) =
                (labels.iter().positions(|&other| other == label).collect_vec(), vec![]);
            reached.extend(rest.pop());
            while let Some(a) = reached.pop() {
                reached.extend(
                    rest.extract_if(.., |&mut b| (a / 7).abs_diff(b / 7) + (a % 7).abs_diff(b % 7) == 1),
                );
            }
            assert_eq!(rest, [0; 0], "{document}");
        }
        let cages = document["cages"].as_array().unwrap();
        let caged = cages.iter().flat_map(|cage| cage["cells"].as_str().unwrap().split(' ')).collect_vec();
        assert!(caged.len() == 49 && caged.iter().all_unique() && document["givens"].is_null(), "{document}");
    }
}

#[test]
fn symmetric_givens_map_onto_themselves() {
    type Image = fn(usize, usize) -> usize;
    let images: [(Symmetry, Image); 4] = [
        (Symmetry::Rotational, |row, column| (8 - row) * 9 + 8 - column),
        (Symmetry::QuarterTurn, |row, column| column * 9 + 8 - row),
        (Symmetry::Mirror, |row, column| row * 9 + 8 - column),
        (Symmetry::Diagonal, |row, column| column * 9 + row),
    ];
    for (symmetry, image) in images {
        let made = first(1, Generator::parse("extends = 'classic'").unwrap().symmetry(symmetry)).remove(0);
        let givens = givens(&toml::from_str(&text_of(&made)).unwrap());
        assert!(
            (0..81).all(|cell| (givens[cell] == '.') == (givens[image(cell / 9, cell % 9)] == '.')),
            "{symmetry:?}"
        );
        assert_eq!(made.puzzle.count(2).solutions, 1);
    }
}

#[test]
fn a_puzzle_rates_within_the_band_that_was_asked_for() {
    let variants = ["extends = 'classic'", "extends = 'diagonal'", "extends = 'killer'\nsize = 6"];
    for (variant, band) in variants.into_iter().cartesian_product([Band::Easy, Band::Medium]) {
        for made in first(2, Generator::parse(variant).unwrap().rating(band.range()).unwrap()) {
            assert_eq!(made.puzzle.rate().value, made.rating);
            assert!(band.range().contains(&made.rating.unwrap()), "{}", text_of(&made));
        }
    }
}
