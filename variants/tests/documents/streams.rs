use std::io::{self, Read};

use coverset_engine::Interrupt;
use coverset_variants::{Entries, Loader, Origin, builtin};
use itertools::Itertools;

use crate::{SMALL, assert_same, load, load_with, marked, refuse};

/// Per entry, its line and its givens or the code of its fault.
fn read(text: impl AsRef<[u8]>) -> Vec<(usize, String)> {
    let loader = Loader::new();
    let outcome = |entry: Result<_, _>| match entry
        .and_then(|entry| Ok((loader.load(&entry, Interrupt::NEVER)?, entry)))
    {
        Ok((puzzle, entry)) => (entry.line(), puzzle.setup.position().line()),
        Err(error) => (marked(&error).0, error.code.to_owned()),
    };
    Entries::new(text.as_ref(), Origin::default()).map(outcome).collect()
}

fn classic() -> String {
    load(&builtin("classic").unwrap().example()).setup.position().line()
}

fn rows(line: &str, width: usize) -> Vec<String> {
    line.chars().chunks(width).into_iter().map(String::from_iter).collect()
}

#[test]
fn a_line_may_have_any_blank_and_further_fields() {
    for line in [classic(), SMALL.to_owned()] {
        let blanks = ["0", "*", "_", "x", "-", "·"].map(|blank| line.replace('.', blank));
        let fields = ["\t1234\t7.2", " ED=1.2", ",name", " # note", "\r"].map(|rest| format!("{line}{rest}"));
        for text in blanks.into_iter().chain(fields).chain([format!("\u{feff}  {line} ")]) {
            // The second of each pair takes the short way of a familiar length.
            assert_eq!(read(format!("{text}\n{text}")), [(1, line.clone()), (2, line.clone())], "{text}");
        }
    }
    assert_eq!(read(rows(&classic(), 27).join(" ")), [(1, classic())]);
}

#[test]
fn a_grid_may_have_spaces_and_borders() {
    let plain = rows(&classic(), 9);
    let drawn = |bar: &str, rule: &str| {
        let lines = plain.iter().map(|row| format!("{bar}{}{bar}\n", rows(row, 3).join(bar)));
        format!(
            "{rule}\n{}{rule}\n",
            lines.chunks(3).into_iter().map(String::from_iter).join(&format!("{rule}\n"))
        )
    };
    for text in [drawn("", ""), drawn(" ", "# band"), drawn(" | ", "+-----+-----+"), drawn("│", "├───┼───┤")]
    {
        let grids = read(text.repeat(2)).into_iter().map(|(_, line)| line).collect_vec();
        assert_eq!(grids, [classic(), classic()], "{text}");
    }
    assert_eq!(read("1--4\n----\n--4-\n4--1"), [(1, "1..4......4.4..1".into())]);
}

#[test]
fn a_short_grid_borrows_no_row_from_the_next() {
    let grid = rows(&classic(), 9);
    let text = format!("{}\n\n{}", grid[..8].join("\n"), grid.join("\n"));
    assert_eq!(read(text), [(8, "cell-count".into()), (10, classic())]);
}

#[test]
fn small_puzzles_are_told_from_the_rows_of_a_large_one() {
    let mut lines = vec![SMALL; 16];
    assert_eq!(read(lines.join("\n")).len(), 16);
    lines[0] = "1..4.7....4.4..1";
    assert_eq!(read(lines.join("\n"))[..2], [(1, "bad-symbol".into()), (2, SMALL.into())]);
    (lines[0], lines[5]) = (SMALL, "..56789ABCDEFG..");
    assert_eq!(read(lines.join("\n")), [(1, lines.concat())]);
    let number = |symbol: char| symbol.to_digit(17).map_or(".".into(), |value| value.to_string());
    let numbers = lines.iter().map(|line| line.chars().map(number).join(" ")).join("\n");
    assert_eq!(read(numbers), [(1, lines.concat())]);
}

#[test]
fn a_large_grid_with_few_symbols_is_one_puzzle() {
    for (width, start) in [(16, ""), (16, "1.2"), (16, "5.G"), (16, "1.1"), (25, "12345")] {
        let line = format!("{start:.<0$}", width * width);
        let plain = rows(&line, width);
        let bands = plain.chunks(width.isqrt()).map(|band| band.join("\n")).join("\n\n");
        for text in [plain.join("\n"), plain.join("\r\n"), bands] {
            assert_eq!(read(&text), [(1, line.clone())], "{text}");
        }
    }
    assert_eq!(read([".".repeat(16), "\n".into()].concat().repeat(17)).len(), 17);
    assert_eq!(read([SMALL; 16].join("\n\n")).len(), 16);
}

#[test]
fn overlapping_grids_are_read_with_or_without_a_document() {
    let example = builtin("samurai").unwrap().example();
    let (grid, mut expected) = (example.split("\"\"\"").nth(1).unwrap(), load(&example));
    expected.name = None;
    let loader = Loader::new().with_variants(&["samurai".into()]).unwrap();
    let filled = grid.lines().skip(1).map(|row| format!("{row:41}").chars().step_by(2).collect::<String>());
    for text in [
        grid.to_owned(),
        expected.setup.position().line(),
        filled.map(|row| row.replace(' ', ".")).join("\n"),
    ] {
        assert_same(&load_with(&loader, &text), &expected);
    }
}

#[test]
fn doubtful_alphabets_are_refused() {
    assert_eq!(refuse(&format!("{:.<256}", "123456789ABCDEF")).code, "ambiguous-grid");
    assert_eq!(load(&"123456789".repeat(81)).setup.layout.board().size(), 9, "pencil marks, not a 27x27");
    assert_eq!(load(&format!("givens = '{:.<256}'", "123456789ABCDEF")).setup.givens.len(), 15);
}

#[test]
fn a_bad_line_costs_only_itself() {
    let record = format!("{{\"givens\": \"{SMALL}\"}}");
    let long = vec![b'1'; 3 << 20];
    let cases: [(&[u8], _); 6] = [
        (b"hello there", "unreadable-text"),
        (&classic().into_bytes()[1..], "cell-count"),
        (b"12\xff", "bad-encoding"),
        (&long, "limit"),
        (b"{\"givens\": \"1.", "syntax"),
        (b"{\"size\": 4,", "syntax"),
    ];
    for ((bad, code), good) in cases.into_iter().cartesian_product([SMALL, &record]) {
        if bad.starts_with(b"{") && good == SMALL {
            // An open object may well go on in the next line.
            continue;
        }
        let text = [bad, good.as_bytes(), bad, good.as_bytes()].join(&b'\n');
        // Words above the first puzzle are its title.
        let answers = (1..)
            .zip([code, SMALL, code, SMALL].map(String::from))
            .skip(usize::from(code == "unreadable-text"));
        assert_eq!(read(text), answers.collect_vec());
    }
}

#[test]
fn json_documents_may_span_lines_and_follow_each_other() {
    let text = format!("{{\n\"givens\": \"{SMALL}\",\n\"cages\": [\n{{\"cells\": \"r1c1\"}}\n]}}\n");
    assert_eq!(read(text.repeat(2)), [(1, SMALL.into()), (6, SMALL.into())]);
    assert_eq!(refuse(&text.repeat(2)).code, "many-puzzles");
}

#[test]
fn input_without_a_puzzle_is_one_error() {
    for text in ["", "\n \n", "# only a comment\n"] {
        assert_eq!(read(text), [(1, "no-puzzle".into())]);
    }
    assert_eq!(read("just words\nand more"), [(1, "unreadable-text".into())]);
}

/// A pipe whose writer has sent all that it will until it gets an answer.
struct Waiting;

impl Read for Waiting {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("read past the puzzle");
    }
}

#[test]
fn a_puzzle_on_a_line_is_yielded_without_reading_ahead() {
    for text in
        [classic(), SMALL.into(), "{\"size\": 4}".into(), format!("id,{}", classic()), classic()[1..].into()]
    {
        let sent = format!("# first\n{text}\n");
        let mut entries = Entries::new(sent.as_bytes().chain(Waiting), Origin::default()).live(true);
        assert_eq!(entries.next().unwrap().unwrap().line(), 2);
    }
}
