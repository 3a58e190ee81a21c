//! A rating belongs to the puzzle, not to the way that it is written down.

use coverset::{Generator, Puzzle};
use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::INVENTIONS;
use crate::generating::text_of;

fn rating(document: &Value) -> Option<f64> {
    Puzzle::parse(&document.to_string()).unwrap().rate().value
}

/// A random order of nine lines that keeps each band together.
fn lines(rng: &mut ChaCha8Rng) -> Vec<usize> {
    let mut three = || {
        let mut order = [0, 1, 2];
        order.shuffle(rng);
        order
    };
    three().into_iter().flat_map(|band| three().map(|line| band * 3 + line)).collect()
}

#[test]
fn shuffling_a_classic_grid_and_its_digits_keeps_the_rating() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let generator = || Generator::parse("extends = 'classic'").unwrap();
    let chained = generator().rating(7.5..=9.0).unwrap().puzzles().unwrap().take(3);
    for made in generator().puzzles().unwrap().take(40).chain(chained).map(Result::unwrap) {
        let document: Value = toml::from_str(&text_of(&made)).unwrap();
        let givens = document["givens"].as_str().unwrap().split_whitespace().collect::<String>().into_bytes();
        let mut symbols = *b"123456789";
        symbols.shuffle(&mut rng);
        let is_transposed = rng.random();
        let shuffled: String = (lines(&mut rng).into_iter().cartesian_product(lines(&mut rng)))
            .map(|(row, column)| givens[if is_transposed { column * 9 + row } else { row * 9 + column }])
            .map(|symbol| if symbol == b'.' { '.' } else { char::from(symbols[usize::from(symbol - b'1')]) })
            .collect();
        assert_eq!(
            rating(&json!({"givens": shuffled})),
            made.puzzle.rate().value,
            "{shuffled} from {document}"
        );
    }
}

/// The document with the rows and columns of each cell that it names exchanged, and its lists reversed.
fn transposed(value: &Value, size: usize) -> Value {
    let cell = |word: &str| {
        let (row, column) = word.strip_prefix('r')?.split_once('c')?;
        Some(format!("r{}c{}", column.parse::<u8>().ok()?, row.parse::<u8>().ok()?))
    };
    match value {
        Value::String(text) if text.len() == size * size && !text.contains(' ') => (0..text.len())
            .map(|cell| &text[cell % size * size + cell / size..][..1])
            .collect::<String>()
            .into(),
        Value::String(text) => {
            let runs = text.chars().chunk_by(|c| c.is_alphanumeric());
            let words = runs.into_iter().map(|(_, run)| run.collect::<String>());
            words.map(|word| cell(&word).unwrap_or(word)).collect::<String>().into()
        }
        Value::Array(list) => list.iter().rev().map(|entry| transposed(entry, size)).collect(),
        Value::Object(table) => table
            .iter()
            .map(|(key, entry)| (key, if key == "kinds" { entry.clone() } else { transposed(entry, size) }))
            .collect(),
        other => other.clone(),
    }
}

#[test]
fn transposing_an_invented_variant_keeps_the_rating() {
    // Shapes, edges and the cells of layers are not turned by `transposed`.
    let can_turn = |document: &Value| {
        document["size"].is_u64()
            && document["regions"] != "find"
            && ["every", "layers", "paths"].iter().all(|key| document[key].is_null())
    };
    for invention in INVENTIONS.iter().filter(|invention| can_turn(&invention.document)) {
        let document = &invention.document;
        let value = rating(document);
        assert_eq!(value.is_some(), invention.solutions.len() == 1, "{document}");
        assert_eq!(rating(&transposed(document, invention.setup.layout.board().size())), value, "{document}");
    }
}
