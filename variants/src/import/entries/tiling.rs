//! Where the grids of a sheet lie. An empty row or column may be a margin, a spacer, or part of a grid, so
//! every way to lay squares over the filled cells is tried, and a sheet that allows several is refused.

use itertools::Itertools;

use crate::fault::{At, Fault, counted};

/// The sides that are looked for inside a margin, the most usual first.
const SIDES: [usize; 7] = [9, 6, 4, 16, 12, 25, 8];
/// The most empty rows or columns between two grids.
const WIDEST_GAP: usize = 8;

/// The rows and columns of one grid.
pub(super) struct Tile {
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
}

/// A fault, with the row that shows it if one does.
type Refusal = (Option<usize>, Box<Fault>);

/// One direction of a sheet: per row or column, whether it holds anything.
struct Axis(Vec<bool>);

impl Axis {
    /// Each way to cover the filled places with runs of `side`, none of them empty and all equally far apart.
    fn layouts(&self, side: usize) -> Vec<Vec<Vec<usize>>> {
        let filled = self.0.iter().positions(|&is_filled| is_filled).collect_vec();
        let (first, last) = (filled[0], filled[filled.len() - 1]);
        let layout = |(start, gap): (usize, usize)| {
            let runs = (start..=last).step_by(side + gap).map(|from| from..from + side).collect_vec();
            let is_covered = filled.iter().all(|place| (place - start) % (side + gap) < side);
            let is_used =
                |run: &std::ops::Range<usize>| self.0.get(run.clone()).is_some_and(|run| run.contains(&true));
            (is_covered && runs.iter().all(is_used))
                .then(|| runs.into_iter().map(Vec::from_iter).collect_vec())
        };
        let even = (first.saturating_sub(side - 1)..=first)
            .cartesian_product(0..=WIDEST_GAP)
            .filter_map(layout)
            .dedup()
            .collect_vec();
        if even.is_empty() { self.spread(side, &filled).into_iter().collect() } else { even }
    }

    /// The runs, if each begins and ends with a filled place, or if boxes are set apart by empty ones.
    fn spread(&self, side: usize, filled: &[usize]) -> Option<Vec<Vec<usize>>> {
        let (first, last) = (filled[0], filled[filled.len() - 1]);
        let by_boxes = (2..side).filter(|width| side.is_multiple_of(*width)).find_map(|width| {
            let places = (0..side).map(|index| first + index + index / width).collect_vec();
            (places[side - 1] == last && filled.iter().all(|place| places.contains(place)))
                .then_some(vec![places])
        });
        let (mut runs, mut rest) = (Vec::new(), filled);
        while let Some(&start) = rest.first() {
            let Ok(end) = rest.binary_search(&(start + side - 1)) else { return by_boxes };
            runs.push((start..start + side).collect());
            rest = &rest[end + 1..];
        }
        Some(runs)
    }
}

/// The grids in reading order. Some cell must be filled. `as_it_stands` allows no margin above or before.
pub(super) fn tiles(rows: &[&[String]], as_it_stands: bool) -> Result<Vec<Tile>, Refusal> {
    let is_filled = |row: &[String]| row.iter().any(|cell| !cell.is_empty());
    let widths = rows.iter().filter(|row| is_filled(row)).map(|row| row.len()).counts();
    let width = widths.into_iter().max_by_key(|&(width, count)| (count, width)).map_or(0, |(width, _)| width);
    if let Some(row) = rows
        .iter()
        .position(|row| row.len() < width && is_filled(row) || row.len() > width && is_filled(&row[width..]))
    {
        let message = format!("row {} has {}, but needs {width}", row + 1, counted(rows[row].len(), "cell"));
        return Err((Some(row), At::default().fault("cell-count", message)));
    }
    let down = Axis(rows.iter().map(|row| is_filled(row)).collect());
    let across = Axis(
        (0..width)
            .map(|column| rows.iter().any(|row| row.get(column).is_some_and(|cell| !cell.is_empty())))
            .collect(),
    );
    let value = |cell: &String| cell.parse().ok().or(usize::from_str_radix(cell, 17).ok());
    let highest = rows.iter().copied().flatten().filter_map(value).max().unwrap_or(0);
    let ways = |side: usize| {
        let is_allowed = |runs: &Vec<Vec<usize>>| !as_it_stands || runs[0][0] == 0;
        let [down, across] =
            [&down, &across].map(|axis| axis.layouts(side).into_iter().filter(is_allowed).collect_vec());
        (!down.is_empty() && !across.is_empty()).then_some((side, down, across))
    };
    // A puzzle with one solution shows all its digits but at most one.
    let shows_its_digits = |side: &usize| (side - 1..=*side).contains(&highest);
    let fills_width = as_it_stands || [4, 6, 9].contains(&width) || highest >= width;
    let inner = SIDES.into_iter().filter(|&side| side < width && side >= highest);
    let sure =
        fills_width.then_some(width).into_iter().chain(inner.clone().filter(shows_its_digits)).find_map(ways);
    let is_overlapping = |side: &(usize, _, Vec<Vec<Vec<usize>>>)| side.2[0].len() > 1;
    let whole = ways(width).filter(|_| width <= coverset_engine::model::MAX_DIGITS);
    let found = match (sure, whole) {
        // Grids side by side and one above the other may be a single Samurai.
        (Some(sure), Some(whole))
            if is_overlapping(&sure)
                && sure.1[0].len() > 1
                && sure.2[0][1][0] == sure.2[0][0][0] + sure.0 =>
        {
            whole
        }
        (Some(sure), _) => sure,
        (None, Some(whole))
            if inner.clone().filter_map(ways).any(|way| !is_overlapping(&way)) && highest + 1 < width =>
        {
            return Err(ambiguous(&format!(
                "this is a {0}x{0} grid, or a smaller one with a margin",
                whole.0
            )));
        }
        (None, Some(whole)) => whole,
        (None, None) => return Err(misshapen(&down, width)),
    };
    let (side, down, across) = found;
    if !as_it_stands && (down.len() > 1 || across.len() > 1) {
        let line = if down.len() > 1 { "row" } else { "column" };
        return Err(ambiguous(&format!(
            "an empty {line} here may be a margin, or part of the {side}x{side} grid"
        )));
    }
    let tiles = down[0].iter().cartesian_product(&across[0]);
    let tiles = tiles.map(|(rows, columns)| Tile { rows: rows.clone(), columns: columns.clone() });
    let has_cells = |tile: &Tile| {
        tile.rows
            .iter()
            .cartesian_product(&tile.columns)
            .any(|(&row, &column)| rows[row].get(column).is_some_and(|cell| !cell.is_empty()))
    };
    Ok(tiles.filter(has_cells).collect())
}

fn ambiguous(doubt: &str) -> Refusal {
    let message = format!(
        "{doubt}: put a 0 in the grid's open corners, or add --from sheet if it starts at the first row and column"
    );
    (None, At::default().fault("ambiguous-grid", message))
}

fn misshapen(down: &Axis, width: usize) -> Refusal {
    let height = down.0.len();
    let hint = if (1..=2).contains(&width.saturating_sub(height)) {
        "; a spreadsheet leaves out an empty row at the end, so put a 0 in it"
    } else {
        ""
    };
    let message = format!("{} of {width} cells make no square{hint}", counted(height, "row"));
    (None, At::default().fault("cell-count", message))
}
