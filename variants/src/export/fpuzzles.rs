//! From a puzzle to an f-puzzles payload. It writes what has a key there, reads that back, and refuses
//! by name whatever did not come back the same. Then it adds what players need: the rules in words, and a
//! drawing of each clue that only an extension of the editor knows.

use coverset_engine::model::{Condition, Constraint, Fog, House, Operator, Reveal, Spot};
use coverset_engine::{Board, Cell, Layout, Position, Setup, notation};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::colour::{NAMED, colour_word};
use crate::document::{Argument, Placement};
use crate::fault::At;
use crate::import::formats::fpuzzles::{FORMAT, MAPPINGS, OWN, Place, SWITCHES, fingerprint};
use crate::import::formats::{default_boxes, items, lz};
use crate::{Diagnostic, Document, Loader, Puzzle, compile, sentence};

/// The keys that neither the plain editor nor SudokuPad draws.
#[rustfmt::skip]
const EXTENSIONS: [&str; 15] = [
    "slowthermometer", "renban", "whispers", "regionsumline", "entropicline", "zipperline", "columnindexer",
    "rowindexer", "boxindexer", "xsum", "skyscraper", "nabner", "modularline", "doublearrow", "lockout",
];

impl Puzzle {
    /// A link to a position of this puzzle, unless f-puzzles cannot hold one of its rules.
    pub fn fpuzzles_link(
        &self,
        position: &Position,
        solution: Option<&Position>,
    ) -> Result<String, Diagnostic> {
        let (setup, board) = (self.setup_at(position), position.board());
        let document = self.document_of(&setup);
        let mut writer = write_keys(self, &setup, &document)?;
        let copy = read_back(&writer.link(), &setup)?;
        let (rules, key) = (copy.rules_in_words(), [writer.twins(self), writer.join_pieces(&copy)].concat());
        // f-puzzles writes digits above 9 as numbers.
        let last = Board::default_symbol(board.size() as _).unwrap_or_default();
        let generated = [rules.ground.replace(&format!("1 to {last}"), &format!("1 to {}", board.size()))]
            .into_iter()
            .chain(document.about.clone())
            .chain(rules.further)
            .chain(key)
            .unique()
            .join("\n");
        let ruleset = document.rules.wording.clone().unwrap_or(generated);
        writer.keys[OWN] = json!({"ruleset": fingerprint(&ruleset), "about": document.about});
        let digits = |solved: &Position| {
            board.cells().filter_map(|cell| Some(board.value(solved.digit(cell)?))).collect()
        };
        let texts = [("title", document.name), ("author", self.author()), ("ruleset", Some(ruleset))];
        for (key, value) in texts
            .map(|(key, text)| (key, text.map(Value::from)))
            .into_iter()
            .chain([("solution", solution.map(digits))])
        {
            value.into_iter().for_each(|value| writer.keys[key] = value);
        }
        Ok(writer.link())
    }
}

/// `document` is that of `puzzle` with `setup` written on it.
fn write_keys<'a>(puzzle: &Puzzle, setup: &'a Setup, document: &Document) -> Result<Writer<'a>, Diagnostic> {
    let (layout, board) = (&*setup.layout, setup.layout.board());
    let size = board.size();
    let is_square = board.extent() == Spot { row: size, column: size } && board.cell_count() == size * size;
    if !is_square || !board.digits().iter().map(|digit| board.value(digit)).eq(1..=size as i64) {
        return Err(cannot_hold("a board other than one square grid with the digits from 1"));
    }
    if !board.is_all_drawn() {
        return Err(cannot_hold("unknowns, layers, paths or regions to find"));
    }
    if !layout.ornaments().is_empty() {
        return Err(cannot_hold("`drawings`"));
    }
    // Players tell a payload by its start, so `size` comes first.
    let mut writer = Writer { layout, keys: json!({"size": size, "grid": grid(setup)}) };
    writer.switches(puzzle, document);
    writer.houses_and_cages(puzzle);
    if let Some(fog) = layout.fog() {
        writer.keys["foglight"] = json!(writer.names(&fog.lit));
        trigger_effects(board, fog).into_iter().for_each(|effects| writer.keys["triggereffect"] = effects);
    }
    // Other clues are not written. Reading the link back then reports them as missing.
    for entry in document.rules.clues.iter().filter_map(|entry| entry.plain()) {
        writer.clue(
            entry,
            &compile::clue_cells(board, entry, At::default()).map_err(|fault| fault.unplaced())?,
        );
    }
    Ok(writer)
}

/// The `reveals` of fog as both SudokuPad and f-puzzles have them, if there are any.
pub fn trigger_effects(board: &Board, fog: &Fog) -> Option<Value> {
    let names = |cells: &[Cell]| cells.iter().map(|&cell| board.spot(cell)).join("");
    let effect = |Reveal { when, lights }: &Reveal| json!({"trigger": {"type": "cellvalue", "cell": names(when)}, "effect": {"type": "foglight", "cells": names(lights)}});
    (!fog.reveals.is_empty()).then(|| fog.reveals.iter().map(effect).collect())
}

/// The puzzle that a link holds, unless that is not the one of `setup`.
fn read_back(link: &str, setup: &Setup) -> Result<Puzzle, Diagnostic> {
    let copy = Loader::new().partly_read(true).load_text(link);
    let copy = copy.map_err(|fault| cannot_hold(&format!("this puzzle: {}", fault.message)))?;
    let board = setup.layout.board();
    let (ours, theirs) = (Setup { placed: Vec::new(), ..setup.clone() }.position(), copy.setup.position());
    if let Some(cell) =
        board.cells().find(|&cell| ours.candidates(cell).is_empty() && !theirs.candidates(cell).is_empty())
    {
        return Err(cannot_hold(&format!("{} without any candidate", board.spot(cell))));
    }
    match difference(&setup.layout, &copy.setup.layout) {
        Some(lost) => Err(cannot_hold(&lost)),
        None => difference(&copy.setup.layout, &setup.layout)
            .map_or(Ok(copy), |added| Err(cannot_hold(&format!("a puzzle without {added}")))),
    }
}

fn cannot_hold(what: &str) -> Diagnostic {
    At::default().fault("unsupported-rule", format!("an {FORMAT} link cannot hold {what}")).unplaced()
}

/// The first house or constraint of `layout` that `other` lacks.
fn difference(layout: &std::sync::Arc<Layout>, other: &Layout) -> Option<String> {
    let lacks = |house: &House| other.houses().all(|(_, copy)| copy.cells != house.cells);
    if let Some((id, _)) = layout.houses().find(|(_, house)| lacks(house)) {
        return Some(coverset_engine::Text::house_with_kind(id).render(&Position::new(layout.clone())));
    }
    let is_same = |own: &Constraint, copy: &Constraint| match (&own.condition, &copy.condition) {
        (Condition::Pair(table), Condition::Pair(copied)) => {
            let side = usize::from(own.cells[0] != copy.cells[0]);
            own.cells == [copy.cells[side], copy.cells[1 - side]]
                && layout
                    .board()
                    .digits()
                    .iter()
                    .all(|digit| table.partners(0, digit) == copied.partners(side, digit))
        }
        (condition, copied) => own.cells == copy.cells && condition == copied,
    };
    let position = Position::new(layout.clone());
    let lost =
        position.constraints().find(|(_, own)| !other.constraints().iter().any(|copy| is_same(own, copy)));
    lost.map(|(id, _)| notation::constraint_title(&position, id).render(&position))
}

fn grid(setup: &Setup) -> Value {
    let (layout, board) = (&setup.layout, setup.layout.board());
    let mut cells = vec![json!({}); board.cell_count()];
    for (digits, is_given) in [(&setup.givens, true), (&setup.placed, false)] {
        digits.iter().for_each(|one| {
            cells[one.cell.index()] = json!({"value": board.value(one.digit), "given": is_given})
        });
    }
    let boxes =
        layout.houses().map(|(_, house)| house).filter(|house| house.kind == House::BOX).collect_vec();
    for (cell, default) in board.cells().zip(default_boxes(board.size())) {
        let region = boxes.iter().position(|house| house.contains(cell));
        if region != default {
            cells[cell.index()]["region"] = json!(region);
        }
        let kept = board.digits().iter().filter(|&digit| !setup.eliminated.contains(&cell.with(digit)));
        let kept = kept.map(|digit| board.value(digit)).collect_vec();
        if kept.len() < board.size() && cells[cell.index()]["value"].is_null() {
            cells[cell.index()]["givenPencilMarks"] = json!(kept);
        }
    }
    json!(cells.chunks(board.size()).collect_vec())
}

/// The drawings for one entry of an extension's key, each with its own key.
fn twins(place: Place, style: &str, entry: &Value, colour: &str) -> Vec<(&'static str, Value)> {
    let pale = format!("{colour}80");
    let shape = |cell: &Value, side: f64| json!({"cells": [cell], "baseC": pale, "outlineC": "#00000000", "fontC": "#000000", "width": side, "height": side});
    let text = |cell: &Value, size: f64| json!({"cells": [cell], "value": entry["value"], "fontC": colour, "size": size});
    match place {
        Place::Lines => {
            let (line, first) =
                (json!({"lines": entry["lines"], "outlineC": pale, "width": 0.4}), &entry["lines"][0][0]);
            let bulb = (style == "thermometer").then(|| ("circle", shape(first, 0.8)));
            let ends = [first, items(&entry["lines"][0]).last().unwrap_or(first)]
                .map(|end| ("circle", shape(end, 0.8)));
            let bulb = bulb.into_iter().chain(ends.into_iter().filter(|_| style == "between"));
            let number = entry.get("value").map(|_| ("text", text(first, 0.5)));
            [("line", line)].into_iter().chain(bulb).chain(number).collect()
        }
        Place::Outside => vec![("text", text(&entry["cell"], 1.0))],
        Place::Cells | Place::Cell => {
            items(&entry["cells"]).iter().map(|cell| ("rectangle", shape(cell, 0.9))).collect()
        }
    }
}

struct Writer<'a> {
    layout: &'a Layout,
    keys: Value,
}

impl Writer<'_> {
    fn link(&self) -> String {
        format!("https://f-puzzles.com/?load={}", lz::compress(&self.keys.to_string()))
    }

    /// Draws the clues that only an extension knows, and says what each colour stands for.
    fn twins(&mut self, puzzle: &Puzzle) -> Vec<String> {
        let mut key = Vec::new();
        let placed = puzzle.setup.layout.placed_clues();
        let mut spare = NAMED
            .iter()
            .map(|(_, colour)| *colour)
            .filter(|&colour| placed.iter().all(|clue| clue.colour.as_deref() != Some(colour)));
        for mapping in MAPPINGS.iter().filter(|mapping| EXTENSIONS.contains(&mapping.key)) {
            let Some(clue) = placed.iter().find(|clue| clue.kind == mapping.kind) else { continue };
            let colour = clue.colour.as_deref().or_else(|| spare.next()).unwrap_or("#8c8c8c");
            for entry in items(&self.keys[mapping.key]).to_vec() {
                for (key, mut twin) in twins(mapping.place, &clue.style, &entry, colour) {
                    twin["fromConstraint"] = mapping.key.into();
                    self.push(key, twin);
                }
            }
            let shape = match mapping.place {
                Place::Lines if clue.style == "thermometer" => "thermometers",
                Place::Lines => "lines",
                Place::Outside => "numbers outside the grid",
                Place::Cells | Place::Cell => "cells",
            };
            let word = colour_word(colour).unwrap_or("coloured");
            key.push(sentence(&format!("{}: {word} {shape}", mapping.kind.replace('-', " "))));
        }
        key
    }

    /// An outline does not show which pieces make one cage. A line joins them, or else words name them.
    fn join_pieces(&mut self, puzzle: &Puzzle) -> Vec<String> {
        let board = self.layout.board();
        let cages = puzzle.setup.layout.cages().iter().map(|cage| &cage.cells);
        let join = |cells: &Vec<Cell>| {
            let spots = cells.iter().map(|&cell| board.spot(cell));
            if spots
                .clone()
                .tuple_windows()
                .any(|(a, b)| a.row + 1 != b.row || a.column.abs_diff(b.column) != 1)
            {
                return format!("One cage is {}.", notation::list(spots.map(|spot| spot.to_string()), "and"));
            }
            let lines = [self.names(cells)];
            self.push(
                "line",
                json!({"lines": lines, "outlineC": "#34bbe6", "width": 0.08, "fromConstraint": "killercage"}),
            );
            "A thin diagonal line joins the cells of one cage.".to_owned()
        };
        cages.filter(|cells| board.components(cells).len() > 1).map(join).collect()
    }

    fn push(&mut self, key: &str, entry: Value) {
        match self.keys[key].as_array_mut() {
            Some(entries) if entries.contains(&entry) => {}
            Some(entries) => entries.push(entry),
            None => self.keys[key] = json!([entry]),
        }
    }

    fn names(&self, cells: &[Cell]) -> Vec<String> {
        cells.iter().map(|&cell| self.layout.board().cell_name(cell).to_uppercase()).collect()
    }

    /// Whether the puzzle extends a built-in that a switch stands for. f-puzzles forms disjoint groups from
    /// the regions, so that switch serves only with the default boxes.
    fn has_switch(&self, puzzle: &Puzzle, variant: &str) -> bool {
        let is_moved = |cell: &Value| cell.get("region").is_some();
        let has_own_regions = || items(&self.keys["grid"]).iter().flat_map(items).any(is_moved);
        puzzle.extends(variant) && !(variant == "disjoint-groups" && has_own_regions())
    }

    fn switches(&mut self, puzzle: &Puzzle, document: &Document) {
        for (key, variant) in SWITCHES.into_iter().chain([("nonconsecutive", "non-consecutive")]) {
            // SudokuPad guesses a missing anti-rule from the words, and takes any `disjointgroups` for true.
            if self.has_switch(puzzle, variant) || key.starts_with("anti") {
                self.keys[key] = self.has_switch(puzzle, variant).into();
            }
        }
        for kind in &document.rules.all_shown {
            match &*crate::document::folded(kind) {
                "white-dot" => self.keys["nonconsecutive"] = true.into(),
                "black-dot" => self.push("negative", json!("ratio")),
                "x" | "v" => self.push("negative", json!("xv")),
                _ => {}
            }
        }
    }

    fn houses_and_cages(&mut self, puzzle: &Puzzle) {
        let (layout, board) = (self.layout, self.layout.board());
        let has_groups = self.has_switch(puzzle, "disjoint-groups");
        let by_switch = |house: &House| house.kind == "disjoint group" && has_groups;
        let is_extra = |house: &&House| {
            ![House::ROW, House::COLUMN, House::BOX, House::CAGE, "renban"].contains(&&*house.kind)
                && !by_switch(house)
        };
        for house in layout.houses().map(|(_, house)| house).filter(is_extra) {
            let is_all = |test: &dyn Fn(Spot) -> bool| {
                house.cells.len() == board.size() && house.cells.iter().all(|&cell| test(board.spot(cell)))
            };
            if is_all(&|spot| spot.row == spot.column) {
                self.keys["diagonal-"] = true.into();
            } else if is_all(&|spot| spot.row + spot.column == board.size() + 1) {
                self.keys["diagonal+"] = true.into();
            } else {
                // SudokuPad holds an extra region of n cells to the digits from 1 to n.
                let key = if house.cells.len() == board.size() { "extraregion" } else { "killercage" };
                self.push(key, json!({"cells": self.names(&house.cells)}));
            }
        }
        for cage in layout.cages() {
            let (cells, value) = (self.names(&cage.cells), cage.clue.map(|clue| clue.total.to_string()));
            match cage.clue.map(|clue| clue.operator) {
                None | Some(Operator::Sum) => {
                    self.push("killercage", json!({"cells": cells, "value": value}))
                }
                Some(Operator::Difference | Operator::Quotient | Operator::Product) => {}
            }
        }
        let board_pairs = (0..).map(coverset_engine::ConstraintId).zip(layout.constraints());
        for (_, pair) in board_pairs.filter(|&(id, _)| layout.clue_of(id).is_none()) {
            if let Some(lesser) = pair.lesser_cell(board) {
                let line = pair.cells.iter().copied().sorted_by_key(|&cell| cell != lesser).collect_vec();
                self.push("thermometer", json!({"lines": [self.names(&line)]}));
            }
        }
    }

    fn clue(&mut self, entry: &Placement, cells: &[Cell]) {
        let numbers = entry.arguments.values().flat_map(|argument| match argument {
            Argument::One(number) => std::slice::from_ref(number),
            Argument::Each(numbers) => numbers,
            Argument::Formula(_) | Argument::Listed(_) => &[],
        });
        let (numbers, names) = (numbers.copied().collect_vec(), self.names(cells));
        match &*entry.kind {
            "x" | "v" => self.push("xv", json!({"cells": names, "value": entry.kind.to_uppercase()})),
            "quadruple" => self.push("quadruple", json!({"cells": names, "values": numbers})),
            "clone" => {
                let (first, second) = names.split_at(names.len() / 2);
                self.push("clone", json!({"cells": first, "cloneCells": second}));
            }
            "arrow" => {
                let pill = numbers.first().map_or(1, |&pill| pill as usize).clamp(1, names.len());
                self.push("arrow", json!({"cells": names[..pill], "lines": [names[pill - 1..]]}));
            }
            kind => {
                let Some(mapping) = MAPPINGS.iter().find(|mapping| mapping.kind == kind) else { return };
                let entries = match mapping.place {
                    Place::Lines => vec![json!({"lines": [names]})],
                    Place::Cell => names.iter().map(|name| json!({"cell": name})).collect(),
                    Place::Cells if kind != "little-killer" => vec![json!({"cells": names})],
                    Place::Cells | Place::Outside => Vec::from_iter(self.outside(cells)),
                };
                for mut written in entries {
                    numbers.first().inspect(|number| written["value"] = number.to_string().into());
                    self.push(mapping.key, written);
                }
            }
        }
    }

    /// The place before the first of some cells that run straight from edge to edge.
    fn outside(&self, cells: &[Cell]) -> Option<Value> {
        let board = self.layout.board();
        let diagonals = [([1, 1], "DR"), ([1, -1], "DL"), ([-1, 1], "UR"), ([-1, -1], "UL")];
        let lines = [[1, 0], [-1, 0], [0, 1], [0, -1]].map(|steps| (steps, ""));
        let ([down, right], direction) = diagonals.into_iter().chain(lines).find(|&([down, right], _)| {
            board.step(cells[0], [-down, -right]).is_none()
                && std::iter::successors(Some(cells[0]), |&cell| board.step(cell, [down, right]))
                    .eq(cells.iter().copied())
        })?;
        let Spot { row, column } = board.spot(cells[0]);
        let cell = format!("R{}C{}", row as isize - down, column as isize - right);
        Some(if direction.is_empty() {
            json!({"cell": cell})
        } else {
            json!({"cell": cell, "direction": direction, "cells": self.names(cells)})
        })
    }
}
