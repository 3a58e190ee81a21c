//! A layer or unknown means the same in a table of values of its own as in the grid's.

use serde_json::json;

use crate::*;

const GRID: &str = "givens = '1234 3412 2143 4321'\n";

/// The document with a first layer that fills the grid's table, and has only one value left in each cell.
fn padded(text: &str) -> String {
    let mut document: Value =
        serde_json::from_str(&run(&["convert", "-", "--to", "json"], text).out).unwrap();
    document["layers"]["Apad"] = json!({"values": "101..128"});
    let others: Vec<String> = (102..=128).map(|value| value.to_string()).collect();
    document["eliminated"] = json!(format!("r1234c1234.Apad<>{}", others.join(" ")));
    document.to_string()
}

#[test]
fn own_tables_give_the_same_solutions() {
    let documents = [
        "unknowns = { T = '5..7', U = '4..9' }\nclues = [{ kind = 'own', cells = 'T U r1c4' }]\nkinds.own.distinct = true",
        "unknowns = { T = '5..7', U = '4..9' }\nkinds.own.distinct = true
         clues = [{ kind = 'own', cells = 'T U r1c4', when = 'T > 5' }]",
        "unknowns.T = '3..9'\nclues = [{ kind = 'own', cells = 'r1c4 T' }]\nkinds.own.pattern = '4[37]'",
        "unknowns.T = '3..9'\nclues = [{ kind = 'own', cells = 'r1c4 T' }]
         kinds.own.scans = [{ start = { s = 0 }, step = { s = 's + a' }, accept = 's > 10' }]",
        "unknowns.P = '-40..600'\nsums = ['P == 100 * r1c3 + r1c4']",
        "layers.tone = { values = '5..8', distinct = ['row', 'column', 'box'] }\nsums = ['r1c1.tone == r1c4 + 3']",
    ];
    for keys in documents {
        let text = format!("{GRID}{keys}");
        let [plain, own] =
            [text.clone(), padded(&text)].map(|text| run(&["count", "-", "--json"], &text).record());
        assert!(plain["solutions"].as_u64() > Some(0), "{plain}");
        assert_eq!(own["solutions"], plain["solutions"], "{keys}");
    }
}

#[test]
fn own_tables_give_the_same_values_in_solves_that_verify() {
    let documents = [
        "givens = '12.4 ...2 .... 43.1'\nunknowns.T = '3..12'\ncages = [{ cells = 'r2c123', sum = 'T' }]",
        "extends = 'doublers'\ngivens = '1234341221434321'\ncages = [{ cells = 'r1c4', sum = 8 }]",
    ];
    for text in documents {
        let [plain, own] = [text.to_owned(), padded(text)].map(|text| run(&["solve", "-", "--json"], &text));
        assert_eq!((own.code, run(&["verify", "-"], &own.out).code), (0, 0), "{}", own.out);
        let (plain, own) = (plain.record(), own.record());
        assert_eq!(own["unknowns"], plain["unknowns"]);
        assert_eq!(own["layers"]["doubler"], plain["layers"]["doubler"]);
    }
}
