//! Sudoku Maker's constraints by their numbers, and those of them that are no lines and lie on no edge.

use coverset_engine::model::Spot;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{FORMAT, Maker, REGIONS, ROWS_AND_COLUMNS, value_of};
use crate::fault::Result;
use crate::import::formats::draft::Drawing;
use crate::import::formats::drawings::shapes::{self, Paint, Stroke};
use crate::import::formats::{Draft, damaged, items, unsupported};

/// The types that mark single cells, with their built-ins and kinds.
#[rustfmt::skip]
const OF_CELLS: [(u64, &str, &str); 6] = [
    (100, "odd-even", "even"), (101, "odd-even", "odd"), (102, "minimum-maximum", "maximum"),
    (103, "minimum-maximum", "minimum"), (600, "indexer", "row-indexer"), (601, "indexer", "column-indexer"),
];

/// The types from 500 on, which stand outside the grid, with their kinds and parameters.
#[rustfmt::skip]
const OUTSIDE: [(&str, &str); 5] = [
    ("little-killer", "total"), ("sandwich", "total"), ("x-sum", "total"), ("skyscraper", "count"),
    ("numbered-room", "digit"),
];

impl Maker<'_> {
    pub(super) fn add(&mut self, entry: &Value) -> Result<()> {
        let number = entry["type"].as_u64().ok_or_else(|| damaged(FORMAT, "a constraint has no type"))?;
        let cells = self.cells(&entry["cells"])?;
        if let Some((_, variant, kind)) = OF_CELLS.iter().find(|(known, ..)| *known == number) {
            cells.iter().for_each(|&cell| self.draft.clue(variant, kind, &[cell], &[]));
            return Ok(());
        }
        match number {
            0 | REGIONS | 10 | 11 | ROWS_AND_COLUMNS | 4000 | 4001 => {}
            12 => self.draft.extend_classic("anti-king")?,
            13 => self.draft.extend_classic("anti-knight")?,
            14 => self.add_disjoint_groups(),
            15 => self.add_non_consecutive()?,
            16 => self.add_global_groups(entry),
            200..=202 => self.add_edge_clues(number, entry)?,
            300 | 400..=409 => self.add_lines(number, entry)?,
            301 | 304 | 2001 => {
                items(&entry["cages"]).iter().try_for_each(|cage| self.add_cage(number, cage))?
            }
            302 => {
                for (a, b) in self
                    .cell_lists(&entry["groups"])?
                    .into_iter()
                    .flat_map(|cells| cells.into_iter().tuple_windows())
                {
                    self.draft.clue("clone", "clone", &[a, b], &[]);
                }
            }
            303 => items(&entry["clues"]).iter().try_for_each(|clue| self.add_quadruple(clue))?,
            305 | 306 if cells.is_empty() => {}
            305 => self.draft.house("region", &cells),
            306 => self.draft.clue("counting-circles", "counting-circles", &cells, &[]),
            500..=504 => {
                let kind = OUTSIDE[number as usize - 500];
                items(&entry["clues"]).iter().try_for_each(|clue| self.add_outside(kind, clue))?;
            }
            1000 => {
                let name =
                    entry["name"].as_str().or(entry["definition"]["name"].as_str()).unwrap_or_default();
                let name = format!("JavaScript {name}").trim().to_owned();
                self.draft.drawings.push(Drawing { name, ..Drawing::default() });
            }
            2000 => self.add_drawn_lines(entry),
            2002 => {
                let symbol = |_| Drawing { name: "symbol".to_owned(), ..Drawing::default() };
                self.draft.drawings.extend(items(&entry["symbols"]).iter().map(symbol));
            }
            _ => return Err(unsupported(FORMAT, &format!("a constraint of type {number}"))),
        }
        Ok(())
    }

    fn add_disjoint_groups(&mut self) {
        let regions = self.draft.groups(&self.regions);
        for place in 0..regions.iter().map(Vec::len).max().unwrap_or(0) {
            let cells = regions.iter().filter_map(|region| region.get(place).copied()).collect_vec();
            self.draft.house("disjoint group", &cells);
        }
    }

    fn add_global_groups(&mut self, entry: &Value) {
        let scan = json!({"start": {"found": 0}, "step": {"found": "if(a in digits, 1, found)"}, "accept": "found == 1"});
        let kind = json!({"about": "Every 2x2 group of cells holds one of {digits}.", "says": "one of its digits occurs", "draw": "none", "parameters": ["digits = {}"], "scans": [scan]});
        self.draft.declare("kinds", "group", kind);
        for digits in self.digit_groups(&entry["groups"]).into_iter().filter(|digits| !digits.is_empty()) {
            self.draft
                .push("every", json!({"kind": "group", "shape": "r1c1 r1c2 r2c1 r2c2", "digits": digits}));
        }
    }

    fn add_cage(&mut self, number: u64, cage: &Value) -> Result<()> {
        let (cells, total) = (self.cells(&cage["cells"])?, value_of(cage));
        match number {
            _ if cells.is_empty() => {}
            301 => self.draft.cage(&cells, total.filter(|&total| total != 0)),
            304 => {
                let text = cage["value"].as_str().map_or_else(|| cage["value"].to_string(), str::to_owned);
                let pairs =
                    text.as_bytes().chunks(2).map(|pair| str::from_utf8(pair).ok()?.parse::<u8>().ok());
                let pairs = pairs.collect::<Option<Vec<_>>>().filter(|_| text.len().is_multiple_of(2));
                let pairs =
                    pairs.ok_or_else(|| unsupported(FORMAT, &format!("the look-and-say clue {text}")))?;
                if !pairs.is_empty() {
                    self.draft.clue("look-and-say", "look-and-say", &cells, &[("pair", json!(pairs))]);
                }
            }
            _ => {
                let (name, numbers) = ("cage".to_owned(), Vec::from_iter(total));
                self.draft.drawings.push(Drawing { name, cells, numbers, ..Drawing::default() });
            }
        }
        Ok(())
    }

    /// A place in a frame that is `extra` columns wider than the grid, from 0.
    fn place(&self, number: &Value, extra: usize) -> Result<Spot> {
        let width = self.draft.shape[1] + extra;
        let number =
            number.as_u64().filter(|&number| number < (width * (self.draft.shape[0] + extra)) as u64);
        let number = number.ok_or_else(|| damaged(FORMAT, "a clue is outside the grid"))? as usize;
        Ok(Spot { row: number / width, column: number % width })
    }

    fn add_quadruple(&mut self, clue: &Value) -> Result<()> {
        let Spot { row, column } = self.place(&clue["corner"], 1)?;
        let around =
            (row..=row + 1).cartesian_product(column..=column + 1).map(|(row, column)| Spot { row, column });
        let cells = around.filter(|&cell| self.draft.has(cell)).collect_vec();
        if !items(&clue["digits"]).is_empty() {
            self.draft.clue("quadruple", "quadruple", &cells, &[("digit", clue["digits"].clone())]);
        }
        Ok(())
    }

    fn add_outside(&mut self, (kind, parameter): (&str, &str), clue: &Value) -> Result<()> {
        let Some(value) = value_of(clue) else { return Ok(()) };
        let steps: &[[isize; 2]] = match (kind, clue["diagonal"].as_i64()) {
            ("little-killer", Some(1)) => &[[1, -1], [-1, 1]],
            ("little-killer", Some(-1)) => &[[1, 1], [-1, -1]],
            _ => &Draft::STRAIGHT,
        };
        let cells = self.draft.inward(self.place(&clue["outerCell"], 2)?, steps);
        if cells.is_empty() {
            return Err(damaged(FORMAT, format!("a {kind} clue does not look into the grid")));
        }
        self.draft.clue(kind, kind, &cells, &[(parameter, value.into())]);
        Ok(())
    }

    fn add_drawn_lines(&mut self, entry: &Value) {
        let paint = entry["style"]["color"].as_str().and_then(Paint::of).unwrap_or(Paint::GREY);
        let point = |point: &Value| ["y", "x"].map(|axis| point[axis].as_f64().unwrap_or_default());
        let stroke =
            |line| Stroke { points: items(line).iter().map(point).collect(), paint, is_arrow: false };
        let drawn =
            shapes::recognise(&self.draft, &items(&entry["lines"]).iter().map(stroke).collect_vec(), &[]);
        self.draft.drawings.extend(drawn);
    }
}
