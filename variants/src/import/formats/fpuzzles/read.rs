//! From an f-puzzles payload to a document.

use coverset_engine::model::Spot;
use itertools::Itertools;
use serde_json::{Value, json};

use super::drawings::{drawings, repeats_a_clue};
use super::{FORMAT, MAPPINGS, Mapping, OWN, Place, SWITCHES, fingerprint};
use crate::fault::{Result, excerpt};
use crate::import::formats::draft::Drawing;
use crate::import::formats::draft::{box_height, default_boxes, is_closed};
use crate::import::formats::solution::Solution;
use crate::import::formats::{Draft, damaged, is_set, items, lz, metadata, text_of, unsupported};

/// The keys that are read apart from the clues, or that only concern the editor or the player.
#[rustfmt::skip]
const OTHER_KEYS: &[&str] = &[
    "size", "grid", "title", "author", "ruleset", "solution", "diagonal+", "diagonal-", "nonconsecutive", "line",
    "text", "circle", "rectangle", "highlightConflicts", "disabledlogic", "truecandidatesoptions",
    "successMessage", "foglight", "fogofwar", "triggereffect", "metadata", OWN,
];

pub(in crate::import::formats) fn read(payload: &str) -> Result<Draft> {
    read_json(
        &serde_json::from_str(&lz::decompress(payload, FORMAT)?).map_err(|error| damaged(FORMAT, error))?,
    )
}

pub(in crate::import::formats) fn read_json(puzzle: &Value) -> Result<Draft> {
    let size = whole(&puzzle["size"])?.ok_or_else(|| damaged(FORMAT, "it has no size"))?;
    let mut reader = Reader { draft: Draft::square(size.max(0) as usize)?, regions: Vec::new() };
    reader.grid(&puzzle["grid"])?;
    reader.draft.diagonals(is_set(&puzzle["diagonal-"]), is_set(&puzzle["diagonal+"]));
    // In order, so that the clues' names do not depend on how the keys were written.
    for (key, value) in puzzle.as_object().into_iter().flatten().sorted_by_key(|(key, _)| *key) {
        if key == "disjointgroups" && is_set(value) {
            reader.disjoint_groups()?;
        } else if let Some((_, variant)) = SWITCHES.iter().find(|(known, _)| known == key && is_set(value)) {
            reader.draft.extend_classic(variant)?;
        } else if is_set(value) && !OTHER_KEYS.contains(&key.as_str()) {
            let entries = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            let mut own = entries.iter().filter(|entry| key != "cage" || !repeats_a_clue(puzzle, entry));
            own.try_for_each(|entry| reader.entry(key, entry))?;
        }
    }
    let draft = &mut reader.draft;
    draft.unread.dedup();
    if is_set(&puzzle["nonconsecutive"]) {
        if items(&puzzle["difference"])
            .iter()
            .any(|dot| whole(&dot["value"]).is_ok_and(|gap| gap.is_some_and(|gap| gap != 1)))
        {
            return Err(unsupported(FORMAT, "nonconsecutive beside a difference other than 1"));
        }
        match is_set(&puzzle["difference"]) || is_set(&puzzle["ratio"]) {
            true => draft.all_shown("kropki", &["white-dot"]),
            false => draft.extend_classic("non-consecutive")?,
        }
    }
    reader.words(puzzle)?;
    for (key, reach) in [("foglight", 0), ("fogofwar", 1)] {
        if !items(&puzzle[key]).is_empty() {
            reader.draft.light(&reader.cells(&puzzle[key])?, reach);
        }
    }
    reader.draft.reveals(puzzle);
    let drawn = drawings(&reader.draft, puzzle);
    reader.draft.drawings.extend(drawn);
    Ok(reader.draft)
}

/// A number, which may be text, empty or missing.
fn whole(value: &Value) -> Result<Option<i64>> {
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
    if value.is_null() || text.is_empty() {
        return Ok(None);
    }
    text.parse().map(Some).map_err(|_| damaged(FORMAT, format!("`{}` is not a whole number", excerpt(&text))))
}

/// A cell, which may be outside the grid.
fn spot(name: &Value) -> Result<Spot> {
    let parsed = name.as_str().and_then(|name| Spot::parse(name, false).ok()?.pop());
    parsed.ok_or_else(|| damaged(FORMAT, format!("{} is not a cell", excerpt(&name.to_string()))))
}

struct Reader {
    draft: Draft,
    /// Per cell, its region.
    regions: Vec<Option<usize>>,
}

impl Reader {
    fn grid(&mut self, grid: &Value) -> Result<()> {
        let size = self.draft.size;
        if items(grid).len() != size || items(grid).iter().any(|row| items(row).len() != size) {
            return Err(damaged(FORMAT, format!("its grid is not {size} by {size}")));
        }
        let (mut givens, mut values, mut regions) = (vec![0; size * size], Vec::new(), default_boxes(size));
        for (index, cell) in items(grid).iter().flat_map(items).enumerate() {
            let (spot, value) = (self.draft.spot(index), whole(&cell["value"])?.filter(|&value| value != 0));
            values.push(value);
            if is_set(&cell["given"]) {
                givens[index] = value.map_or(0, |value| value.try_into().unwrap_or(usize::MAX));
            }
            if let Some(region) = cell.get("region") {
                regions[index] = whole(region)?.map(|region| region as usize);
            }
            let marks: Vec<_> = items(&cell["givenPencilMarks"]).iter().map(whole).try_collect()?;
            if !marks.is_empty() {
                self.draft.restrict(spot, |value| marks.contains(&Some(value as i64)));
            }
            self.draft.centre_marks(spot, &cell["centerPencilMarks"]);
            self.draft.other_marks("corner marks", spot, &cell["cornerPencilMarks"]);
        }
        self.draft.regions(&regions);
        self.regions = regions;
        self.draft.typed_digits(&values, givens.iter().filter(|&&given| given != 0).count());
        self.draft.digits("givens", &givens)
    }

    /// The title, the author, the rules in words and the solution.
    fn words(&mut self, puzzle: &Value) -> Result<()> {
        let text = |value: &Value| Some(text_of(value)).filter(|text| !text.trim().is_empty());
        text(&puzzle["title"]).inspect(|title| self.draft.set("name", &**title));
        text(&puzzle["author"]).inspect(|author| self.draft.note("author", author));
        match text(&puzzle["ruleset"]) {
            Some(rules) if puzzle[OWN]["ruleset"] == fingerprint(&rules) => {
                text(&puzzle[OWN]["about"]).inspect(|about| self.draft.set("about", &**about));
            }
            Some(rules) => self.draft.rules_in_words(&rules),
            None => {}
        }
        let solution = match &puzzle["solution"] {
            Value::Array(cells) => Solution::of_cells(cells.iter().map(text_of).collect()),
            text => Solution::of_text(&text_of(text)),
        };
        self.draft.solution = solution.or(self.draft.solution.take());
        let mut metadata =
            puzzle["metadata"].as_object().into_iter().flatten().filter(|(_, text)| is_set(text));
        metadata.try_for_each(|(key, text)| metadata::read(&mut self.draft, key, &text_of(text)))
    }

    /// A cage that is only drawn. Setters also keep metadata and fog in such cages.
    fn drawn_cage(&mut self, entry: &Value) -> Result<()> {
        let label = text_of(&entry["value"]);
        match label.split_once(": ") {
            Some((key, text)) if key.bytes().all(|byte| byte.is_ascii_lowercase()) => {
                return metadata::read(&mut self.draft, key, text);
            }
            _ if ["FOW", "FOGLIGHT"].contains(&&*label) => {
                self.draft
                    .light(&self.cells(&entry["cells"]).unwrap_or_default(), usize::from(label == "FOW"));
            }
            _ => {
                let (cells, numbers) =
                    (self.cells(&entry["cells"]).unwrap_or_default(), Vec::from_iter(label.parse().ok()));
                self.draft.drawings.push(Drawing {
                    name: "cage".to_owned(),
                    cells,
                    numbers,
                    ..Drawing::default()
                });
            }
        }
        Ok(())
    }

    /// Group k is the k-th cell of each region, whatever its shape.
    fn disjoint_groups(&mut self) -> Result<()> {
        let regions = self.draft.groups(&self.regions);
        if regions == self.draft.groups(&default_boxes(self.draft.size)) && box_height(self.draft.size) > 1 {
            return self.draft.extend_classic("disjoint-groups");
        }
        for place in 0..self.draft.size {
            let group = regions.iter().filter_map(|cells| cells.get(place).copied()).collect_vec();
            if group.len() > 1 {
                self.draft.house("disjoint group", &group);
            }
        }
        Ok(())
    }

    fn cells(&self, names: &Value) -> Result<Vec<Spot>> {
        let cells: Vec<Spot> = items(names).iter().map(spot).try_collect()?;
        match cells.iter().find(|&&cell| !self.draft.has(cell)) {
            Some(outside) => Err(damaged(FORMAT, format!("{outside} is outside the grid"))),
            None if cells.is_empty() => Err(damaged(FORMAT, "a clue has no cells")),
            None => Ok(cells),
        }
    }

    fn lines(&self, entry: &Value) -> Result<Vec<Vec<Spot>>> {
        let lines = entry["lines"].as_array().ok_or_else(|| damaged(FORMAT, "a line has no cells"))?;
        lines.iter().map(|line| self.cells(line)).collect()
    }

    fn entry(&mut self, key: &str, entry: &Value) -> Result<()> {
        if let Some(mapping) = MAPPINGS.iter().find(|mapping| mapping.key == key) {
            return self.mapped(mapping, entry);
        }
        let cells = || self.cells(&entry["cells"]);
        match (key, entry.as_str().or(entry["value"].as_str())) {
            ("killercage", _) => {
                self.draft.cage(&cells()?, whole(&entry["value"])?.filter(|&total| total != 0))
            }
            ("extraregion", _) => self.draft.house("region", &cells()?),
            ("negative", Some("ratio")) => self.draft.all_shown("kropki", &["black-dot"]),
            ("negative", Some("xv")) => self.draft.all_shown("xv", &["x", "v"]),
            ("negative", Some("foglight")) => {}
            ("negative", name) => {
                self.draft.unread.push(format!("`negative {}`", excerpt(name.unwrap_or("?"))))
            }
            ("xv", Some(letter @ ("X" | "V" | "x" | "v"))) => {
                self.draft.clue("xv", &letter.to_lowercase(), &cells()?, &[])
            }
            ("xv", _) => return Err(unsupported(FORMAT, "xv without its letter")),
            ("quadruple", _) if !is_set(&entry["values"]) => {
                self.draft.unread.push("a quadruple without digits".into())
            }
            ("quadruple", _) => {
                let digits: Vec<_> = items(&entry["values"]).iter().map(whole).try_collect()?;
                self.draft.clue("quadruple", "quadruple", &cells()?, &[("digit", json!(digits))]);
            }
            ("clone", _) => {
                let [first, second] = [cells()?, self.cells(&entry["cloneCells"])?];
                if first.len() != second.len() {
                    return Err(damaged(FORMAT, "two clones differ in size"));
                }
                self.draft.clue("clone", "clone", &[first, second].concat(), &[]);
            }
            ("arrow", _) => {
                let bulb = cells()?.into_iter().sorted_unstable().collect_vec();
                let pill = Vec::from_iter((bulb.len() > 1).then(|| ("pill", json!(bulb.len()))));
                for line in self.lines(entry)?.iter().filter(|line| line.len() > 1) {
                    if is_closed(line) {
                        return Err(unsupported(FORMAT, "an arrow that ends on its first cell"));
                    }
                    self.draft.clue("arrow", "arrow", &[&bulb, &line[1..]].concat(), &pill);
                }
            }
            ("cage", _) => self.drawn_cage(entry)?,
            _ => self.draft.unread.push(format!("`{}`", excerpt(key))),
        }
        Ok(())
    }

    fn mapped(&mut self, mapping: &Mapping, entry: &Value) -> Result<()> {
        let value = if mapping.parameter.is_some() { whole(&entry["value"])? } else { None };
        let places = match mapping.place {
            Place::Lines => self.lines(entry)?,
            Place::Cells => vec![self.cells(&entry["cells"])?],
            Place::Cell => vec![self.cells(&json!([entry["cell"]]))?],
            Place::Outside => vec![self.line_from(spot(&entry["cell"])?)?],
        };
        if value.is_none() && matches!(mapping.parameter, Some("total" | "count")) {
            self.draft.unread.push(format!("`{}` without a number", mapping.key));
            return Ok(());
        }
        let arguments = Vec::from_iter(mapping.parameter.zip(value.map(Value::from)));
        places.into_iter().try_for_each(|cells| self.place(mapping, cells, &arguments))
    }

    /// Places a clue whose cells are read by position, although a document would take a closed line for a loop.
    fn place(&mut self, mapping: &Mapping, cells: Vec<Spot>, arguments: &[(&str, Value)]) -> Result<()> {
        let (draft, size, last) = (&mut self.draft, self.regions.len().isqrt(), cells.len() - 1);
        let mut clue = |cells: &[Spot], arguments: &[(&str, Value)]| {
            draft.clue(mapping.variant, mapping.kind, cells, arguments)
        };
        match mapping.kind {
            // It may double back to reach a branch.
            "renban" => clue(&cells.into_iter().unique().collect_vec(), arguments),
            "palindrome" => draft.palindrome(&cells),
            "between-line" if is_closed(&cells) => {
                return Err(unsupported(FORMAT, "a between line that ends on its first cell"));
            }
            "entropic-line" => {
                let outer = Vec::from_iter((size % 3 != 0).then(|| ("outer", json!((size + 1) / 3))));
                let parts = if is_closed(&cells) && last > 2 {
                    vec![&cells[..last], &cells[last - 2..]]
                } else {
                    vec![&cells[..]]
                };
                parts.into_iter().for_each(|part| clue(part, &outer));
            }
            "zipper-line" if is_closed(&cells) => {
                let mirrored = |index: usize| {
                    if 2 * index == last {
                        vec![cells[index]]
                    } else {
                        vec![cells[index], cells[last - index]]
                    }
                };
                draft.equal_sums(&(0..=last / 2).map(mirrored).collect_vec());
            }
            "region-sum-line" => {
                let region = |cell: &Spot| self.regions[(cell.row - 1) * size + cell.column - 1];
                let segments = cells
                    .chunk_by(|a, b| region(a) == region(b))
                    .filter(|run| region(&run[0]).is_some())
                    .collect_vec();
                // Without the cells that are in no region, two visits to one region would run together.
                if is_closed(&cells)
                    || segments.iter().tuple_windows().any(|(a, b)| region(&a[0]) == region(&b[0]))
                {
                    draft.equal_sums(&segments.into_iter().map(<[Spot]>::to_vec).collect_vec());
                } else if !segments.is_empty() {
                    clue(&segments.concat(), arguments);
                }
            }
            _ => clue(&cells, arguments),
        }
        Ok(())
    }

    /// The row or column that a clue outside the grid looks along.
    fn line_from(&self, outside: Spot) -> Result<Vec<Spot>> {
        let size = self.draft.size;
        let inward = |place: usize| isize::from(place == 0) - isize::from(place == size + 1);
        let steps = [inward(outside.row), inward(outside.column)];
        let first = Spot {
            row: outside.row.wrapping_add_signed(steps[0]),
            column: outside.column.wrapping_add_signed(steps[1]),
        };
        if steps[0].abs() + steps[1].abs() == 1 && self.draft.has(first) {
            return Ok(self.draft.ray(first, steps));
        }
        Err(damaged(FORMAT, format!("{outside} is not at the end of a row or column")))
    }
}
