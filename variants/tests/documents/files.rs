//! Whole files as people and apps save them, and the same bytes however they arrive.

use std::io::{self, Read};

use coverset_engine::Interrupt;
use coverset_variants::{Entries, Form, Loader, Origin, builtin};
use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::load;

/// Per entry, its digits or its fault.
fn outcomes(entries: Entries) -> Vec<String> {
    let loader = Loader::new();
    let outcome = |entry: Result<_, _>| match entry.and_then(|entry| loader.load(&entry, Interrupt::NEVER)) {
        Ok(puzzle) => puzzle.setup.position().line(),
        Err(fault) => format!("{}: {fault}", fault.code),
    };
    entries.map(outcome).collect()
}

fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    outcomes(Entries::new(bytes.as_ref(), Origin::default()))
}

/// Easter Monster, by JPF.
const PUZZLE: &str = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
const SOLUTION: &str = "174385962293467158586192734451923876928674315367851249719548623635219487842736591";

/// A line per row: `dress` gets the row's number from 1, and its cells with `blank` for the open ones.
fn rows(line: &str, blank: &str, separator: &str, dress: impl Fn(usize, String) -> String) -> String {
    let cells =
        line.chars().map(|cell| if cell == '.' { blank.to_owned() } else { cell.to_string() }).collect_vec();
    (1..).zip(cells.chunks(9)).map(|(number, row)| dress(number, row.join(separator)) + "\n").collect()
}

fn sheet(line: &str) -> String {
    rows(line, "", ",", |_, row| row)
}

fn grid(line: &str) -> String {
    rows(line, ".", " ", |_, row| row)
}

/// Files that each hold `PUZZLE` once.
fn dresses() -> Vec<String> {
    let (empty, zeros) = (",,,,,,,,\n", PUZZLE.replace('.', "0"));
    let letter = |number: usize| char::from(b'@' + number as u8);
    let wide = |cell: char| char::from_u32(cell as u32 + 0xfee0).unwrap();
    let opensudoku = zeros.chars().map(|digit| format!("{digit}|-|{}|", u8::from(digit == '0'))).join("");
    let gnome = PUZZLE.chars().enumerate().filter(|(_, digit)| *digit != '.').map(|(index, digit)| {
        format!(
            "\n{{\"position\": [{}, {}], \"value\": {digit}, \"fixed\": true, \"earmarks\": []}}",
            index / 9,
            index % 9
        )
    });
    let by_columns = (0..81).map(|index| match PUZZLE.as_bytes()[index % 9 * 9 + index / 9] {
        b'.' => '_',
        digit => char::from(digit - b'0' + b'a'),
    });
    let boxed = |number: usize, row: String| {
        let row = row.split(',').chunks(3).into_iter().map(|mut cells| cells.join(",")).join(",,");
        if number == 4 || number == 7 { format!(",,,,,,,,,,\n{row}") } else { row }
    };
    vec![
        format!(",{empty}{}", rows(PUZZLE, "", ",", |_, row| format!(",{row}"))),
        format!("int grid[9][9] = {{\n{}}};", rows(PUZZLE, "0", ", ", |_, row| format!("    {{{row}}},"))),
        format!("Monday{empty}{empty}{}{empty}{empty}Good luck{empty}", sheet(PUZZLE)),
        format!("1,2,3,4,5,6,7,8,9\n{}", sheet(PUZZLE)),
        format!("A;B;C;D;E;F;G;H;I\n{}", rows(PUZZLE, "", ";", |_, row| row)),
        format!(
            ",0,1,2,3,4,5,6,7,8\n{}",
            rows(PUZZLE, "0.0", ",", |number, row| format!("{},{row}", number - 1))
        ),
        rows(PUZZLE, "", ",", |number, row| format!("Row {number},{row}")),
        rows(PUZZLE, "", ",", |number, row| {
            format!("{row},,{}", if number == 2 { "\"hard, I hear\"" } else { "" })
        }),
        rows(PUZZLE, "", "\",\"", |_, row| format!("\"{row}\"\r\r")),
        rows(PUZZLE, "", ",", boxed),
        rows(PUZZLE, "", ",", |number, row| {
            format!("{row},,{}", sheet(SOLUTION).lines().nth(number - 1).unwrap())
        }),
        format!("{}{empty}{}", sheet(PUZZLE), sheet(SOLUTION)),
        zeros.chars().join(","),
        format!("3\n1\n{}", rows(PUZZLE, "-1", "\t", |_, row| row + "\t")),
        format!("9 9\n{}", rows(PUZZLE, "-1", " ", |_, row| row)),
        format!(
            "  1 2 3 4 5 6 7 8 9\n{}",
            rows(PUZZLE, ".", " ", |number, row| format!("{} {row}", letter(number)))
        ),
        format!(
            "   A B C D E F G H I\n{}",
            rows(PUZZLE, ".", " ", |number, row| format!("{number} |{row}| {number}"))
        ),
        rows(PUZZLE, ".", "", |number, row| format!("r{number}: {row}")),
        format!("123456789\n{}", rows(PUZZLE, ".", "", |_, row| row)),
        format!("HARD\n{}\nSolution:\n{}", grid(PUZZLE), grid(SOLUTION)),
        format!("2024-03-17\n{}{SOLUTION}", grid(PUZZLE)),
        format!("{PUZZLE}\n{}", rows(PUZZLE, ".", "", |_, row| row)),
        format!("[{}]", rows(PUZZLE, "0", " ", |_, row| format!(" [{row}]")).trim()),
        format!("board = [\n{}]", rows(PUZZLE, ".", "', '", |_, row| format!("  ['{row}'],"))),
        rows(PUZZLE, "None", ", ", |_, row| format!("[{row}]")),
        format!("[{}]", rows(PUZZLE, ".", "", |_, row| format!("\"{row}\",")).trim_end_matches([',', '\n'])),
        format!("[{}]", zeros.chars().join(",")),
        format!("[\"{PUZZLE}\"]"),
        format!("[\n {{\n  \"givens\": \"{PUZZLE}\"\n }}\n]"),
        PUZZLE.chars().map(wide).collect(),
        format!("My favourite puzzles\n{PUZZLE}\n"),
        format!("SUDOKU PUZZLES\n\n1\n{PUZZLE}\n"),
        format!("name,puzzle,solution\n\"Easter, 2007\",{PUZZLE},{SOLUTION}\n,,\n,,\n"),
        format!("puzzle,note\n{PUZZLE},\"two\nlines\"\n"),
        format!("solution,puzzle\n{SOLUTION},{PUZZLE}"),
        format!("{SOLUTION} {zeros}"),
        format!("sunday_puzzles_2031,{PUZZLE},{SOLUTION},0"),
        format!("8c2f7a1e-93bd-4c6e-a1f0-5d2e8b7c9f31\t{PUZZLE}"),
        format!(
            "<?xml version='1.0'?>\n<opensudoku><game note='a > b' metadata='x' data = '{zeros}'/></opensudoku>"
        ),
        format!(
            "<opensudoku version='2'><folder><game data='version: 1&#10;{opensudoku}'/></folder></opensudoku>"
        ),
        format!("{{\"cells\": [{}\n]}}", gnome.format(",")),
        format!(
            "<!DOCTYPE ksudoku>\n<ksudoku><game><puzzle><graph order='9' type='sudoku'/><values>{}</values></puzzle></game></ksudoku>",
            by_columns.format("")
        ),
    ]
}

#[test]
fn a_puzzle_is_the_same_however_it_was_saved() {
    let mut misread = Vec::new();
    for text in dresses() {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
        let saved = [
            text.clone().into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\u{feff}{text}").into(),
            utf16,
        ];
        misread.extend(
            saved
                .iter()
                .map(read)
                .find(|found| found != &[PUZZLE])
                .map(|found| format!("{text}\n{found:#?}")),
        );
    }
    assert!(misread.is_empty(), "{}", misread.join("\n\n"));
}

#[test]
fn no_puzzle_of_a_batch_is_lost() {
    let other = PUZZLE.chars().rev().collect::<String>();
    for text in [
        format!("{},,,,,,,,\n{}", sheet(PUZZLE), sheet(&other)),
        format!("{}{}", sheet(PUZZLE), sheet(&other)),
        format!(
            "One,,,,,,,,\n1,2,3,4,5,6,7,8,9\n{}Two,,,,,,,,\n1,2,3,4,5,6,7,8,9\n{}",
            sheet(PUZZLE),
            sheet(&other)
        ),
        format!("{}\n{}\n{}", grid(PUZZLE), grid(&other), grid(SOLUTION)),
        format!("Easy\n{PUZZLE}\n\nHard\n{other}"),
        format!("[{{\"givens\": \"{PUZZLE}\"}}, {{\"givens\": \"{other}\"}}]"),
    ] {
        assert_eq!(read(&text), [PUZZLE, &other], "{text}");
    }
    assert_eq!(read(format!("{PUZZLE}\n{SOLUTION}\n")), [PUZZLE, SOLUTION], "each line has its answer");
    assert_eq!(read(sheet(SOLUTION).replacen("1,7,4,3,8,5,9,6,2", "1,2,3,4,5,6,7,8,9", 1)).len(), 1);
}

#[test]
fn bytes_that_are_not_utf8_matter_only_where_they_are_read() {
    assert_eq!(read([b"R\xe4tsel f\xfcr heute\n", PUZZLE.as_bytes(), b",sch\xf6n"].concat()), [PUZZLE]);
    for bytes in [&b"name = 'Caf\xe9'\ngivens = '1...............'\n"[..], b"PK\x03\x04\0\0\n\xff\n\xfe"] {
        assert!(matches!(&read(bytes)[..], [fault] if fault.contains("UTF-8")), "{:?}", read(bytes));
    }
}

#[test]
fn what_cannot_be_told_gets_one_message_with_the_cause() {
    let open_below = format!("{}{}", &PUZZLE[..72], ".".repeat(9));
    for (text, words) in [
        (format!(",,,,,,,,\n{}", sheet(&open_below)), "an empty row here may be a margin"),
        (sheet(&open_below).replace("\n,,,,,,,,\n", "\n"), "leaves out an empty row at the end"),
        (sheet(PUZZLE).replacen('9', "nine", 1), "r2c2: `nine` is not a digit"),
        (format!("puzzle,solution\n1.00000E+80,{SOLUTION}"), "turned this puzzle into a number"),
        (format!("puzzle,solution\n{},{SOLUTION}", &PUZZLE[1..]), "80 cells"),
        (format!("name = “Daily”\ngivens = “{PUZZLE}”"), "curly quotes"),
        (format!("givens =\u{a0}'{PUZZLE}'"), "a no-break space (U+00A0)"),
        (format!("size = 9\n\u{200b}givens = '{PUZZLE}'"), "an invisible character (U+200B)"),
        (format!("rules,puzzle\nOdd digits, like evens, are shy,{PUZZLE}"), "the header's 2 fields"),
        (format!("extnds diagonal\ngivens = '{PUZZLE}'"), "not valid TOML"),
        ("1.25..6.A7..8.B9\n".repeat(3), "--from line"),
    ] {
        assert!(matches!(&read(&text)[..], [fault] if fault.contains(words)), "{text}\n{:?}", read(&text));
    }
    let named =
        |text: &str, form| outcomes(Entries::new(text.as_bytes(), Origin::default()).in_form(Some(form)));
    assert_eq!(
        named(&format!(",,,,,,,,\n{}", sheet(&open_below)), Form::Sheet),
        [".".repeat(9) + &PUZZLE[..72]]
    );
    let blank = format!("{}\n", ".".repeat(16)).repeat(16);
    assert_eq!((named(&blank, Form::Line).len(), named(&blank, Form::Grid).len()), (16, 1));
}

#[test]
fn a_bad_cell_is_shown_on_its_own_line() {
    let in_brackets = |puzzle: &str| format!("[\n{}]", rows(puzzle, "0", ", ", |_, row| format!("[{row}],")));
    let in_quotes = |puzzle: &str| format!("[\n{}]", rows(puzzle, ".", "", |_, row| format!("'{row}',")));
    let slip = PUZZLE.replacen('9', "!", 1);
    for (text, line) in [
        (sheet(&slip), 2),
        (format!("Monday\n\n{}", sheet(PUZZLE).replacen('9', "99", 1)), 4),
        (in_brackets(&slip), 3),
        (in_brackets(PUZZLE).replacen("9, ", "", 1), 3),
        (in_quotes(&slip), 3),
    ] {
        let place = crate::refuse(&text).place.unwrap();
        assert!(
            place.line == line && text.lines().nth(line - 1).unwrap().contains(&place.text),
            "{text}{place:?}"
        );
    }
}

#[test]
fn a_row_of_units_is_passed_over() {
    for text in [
        format!("name,puzzle,solution\n,,-\nfirst,{PUZZLE},{SOLUTION}"),
        format!("id;puzzle;rating;time;size\n;;-;s;-\n1;{PUZZLE};11;5;9"),
        format!("c1,c2,c3,c4,c5,c6,c7,c8,c9\n{}\n{}", ["(1-9)"; 9].join(","), sheet(PUZZLE)),
    ] {
        assert_eq!(read(&text), [PUZZLE], "{text}");
    }
}

#[test]
fn a_rows_rules_are_not_lost_to_its_shape() {
    let open = "1...............";
    for row in
        [format!("\"Two\nlines\",Odd digits are shy,{open},"), format!("One,Odd digits are shy,{open}")]
    {
        assert_eq!(crate::refuse(&format!("title,rules,puzzle,note\n{row}")).code, "partly-read", "{row}");
    }
}

#[test]
fn a_key_below_meta_gets_a_warning() {
    let warnings = load(&format!("[meta]\nauthor = 'me'\ngivens = '{PUZZLE}'")).warnings;
    assert_eq!((warnings[0].code, crate::marked(&warnings[0])), ("unused-key", (3, "givens")));
    assert!(load(&format!("givens = '{PUZZLE}'\n[meta]\ngivens = '21'\nsize = 3")).warnings.is_empty());
    let second_list = load("size = 4\nsums = ['r1c1 < r1c2']\n[meta]\nsums = ['r2c1 < r2c2']").warnings;
    assert_eq!(crate::marked(&second_list[0]), (4, "sums"));
}

#[test]
fn a_slip_in_a_map_or_a_line_is_shown_where_it_is() {
    let short =
        crate::refuse("cage_map = \'\'\'\naabb\ncdd\nceef\nggff\n\'\'\'\ntotals = [3, 9, 7, 5, 5, 8, 3]");
    assert!(crate::marked(&short) == (3, "cdd") && short.message.starts_with("row 2 has 3"), "{short}");
    let line = |cells| {
        load(&format!("extends = 'whisper'\nclues = [{{ kind = 'whisper', cells = '{cells}' }}]")).warnings
    };
    assert_eq!(line("r2c1 r1c2 r1c5")[0].cells, ["r1c2", "r1c5"]);
    assert_eq!(line("r2c1 r1c2 | r1c5 r1c6"), []);
}

#[test]
fn a_map_beside_the_givens_is_their_regions() {
    let (givens, map) = ("1..............2", "1112122233343444");
    let in_rows = |line: &str| line.as_bytes().chunks(4).map(String::from_utf8_lossy).join("\n");
    for text in [format!("{givens} {map}"), format!("{}\n\n{}", in_rows(givens), in_rows(map))] {
        assert_eq!(crate::house(&load(&text).setup.layout, "b1"), "r1c123,r2c1", "{text}");
    }
}

#[test]
fn signs_between_cells_are_inequalities() {
    let position = load("2   _   _ < _\n    ∨\n_   _ > _   _\n            ^\n_   _   _   _\n\n_   3   _   _")
        .setup
        .position();
    let pairs =
        position.constraints().map(|(id, _)| coverset_engine::notation::constraint_name(&position, id));
    assert_eq!(pairs.collect_vec(), ["r1c3 < r1c4", "r2c2 < r1c2", "r2c3 < r2c2", "r2c4 < r3c4"]);
    assert_eq!(position.layout().house_count(), 8);
}

#[test]
fn a_samurai_may_have_zeros_for_open_cells_and_dots_for_gaps() {
    let position = load(&builtin("samurai").unwrap().example()).setup.position();
    let sign = |(row, column)| {
        position
            .board()
            .cell_at(row, column)
            .map_or('.', |cell| position.digit(cell).map_or('0', |digit| position.board().symbol(digit)))
    };
    let text = (1..=21).map(|row| (1..=21).map(|column| sign((row, column))).collect::<String>()).join("\n");
    let loader = Loader::new().with_variants(&["samurai".into()]).unwrap();
    assert_eq!(loader.load_text(&text).unwrap().setup.position().line(), position.line());
}

#[test]
fn any_character_in_a_name_survives_being_written() {
    for odd in (0..=0xa0).filter_map(char::from_u32).map(String::from).chain([
        "\n```\n[/code]".into(),
        "\u{feff}\n\u{feff}１".into(),
        "\r\n".into(),
    ]) {
        for name in [format!("a{odd}b"), format!("a\n{odd}")] {
            load(&serde_json::json!({"name": name, "size": 4}).to_string());
        }
    }
}

/// Gives its bytes in pieces of random lengths.
struct Pieces<'a>(&'a [u8], ChaCha8Rng);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = 1 << self.1.random_range(0..10);
        let length = self.1.random_range(1..=most).min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

#[test]
fn the_reading_does_not_depend_on_where_the_bytes_are_cut() {
    let (mut random, dresses) = (ChaCha8Rng::seed_from_u64(15), dresses());
    let large = format!("{}\n", ".".repeat(16)).repeat(15) + "..56789ABCDEFG..\n";
    for round in 0..300 {
        let parts = dresses.iter().chain([&large]).choose_multiple(&mut random, 1 + round % 3);
        let text = parts.into_iter().join(["\n", "\n\n", "\r\n"][round / 3 % 3]);
        // The comment moves the text across the end of the buffer.
        let padded =
            format!("#{}\n{text}", "x".repeat((1 << 16) - random.random_range(0..text.len()) % 60_000));
        let (text, whole) = (format!("#\n{text}"), read(&padded));
        let cut = |is_live| {
            outcomes(
                Entries::new(
                    Pieces(text.as_bytes(), ChaCha8Rng::seed_from_u64(round as u64)),
                    Origin::default(),
                )
                .live(is_live),
            )
        };
        assert_eq!(cut(false), whole, "{text}");
        // The exception: on a pipe, a first row of a large grid that is a whole small puzzle is answered at once.
        assert!(text.contains(&large) || cut(true) == whole, "{text}");
    }
}
