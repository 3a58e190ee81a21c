//! The one renderer: a position as SVG, drawn from its layout and from the roles of a step.
//!
//! ```text
//! grid and clues (the puzzle) -> count, supposition, roles and chains (the step) -> digits -> legend and notes
//! ```

mod badge;
mod canvas;
mod chains;
mod cited;
mod clues;
mod count;
mod drawing;
mod edges;
mod grid;
mod ink;
mod labels;
mod layers;
mod legend;
mod outside;
#[cfg(feature = "workbench")]
mod overlays;
#[cfg(feature = "cli")]
mod png;
mod point;
mod roles;
mod sheet;
mod sudokupad;
mod supposition;
mod trace;

use canvas::Canvas;
pub(crate) use canvas::escaped;
use coverset_engine::reasons::Reason;
use coverset_engine::{Candidate, Cell, Item, Outcome, Position, Step};
use coverset_rules::workbench::Evaluation;
use coverset_variants::{Puzzle, RulesInWords, sentence};
use drawing::{Artwork, totals_font};
use ink::{Colour, Type, colour};
use itertools::Itertools;
use labels::Room;
use legend::{Column, Legend};
#[cfg(feature = "workbench")]
pub(crate) use overlays::Transparency;
#[cfg(feature = "cli")]
pub(crate) use png::png;
use point::{Point, point, tenths};
use roles::Overlay;
pub(crate) use sheet::{CELL, Sheet};
use trace::Trace;

use crate::render::{notes, wording};

/// The margin around the grid, without and with the numbers of rows and columns.
const MARGINS: [f64; 2] = [8.0, 22.0];
/// The width for which text is sized. Beside a larger grid it grows in proportion.
const USUAL_WIDTH: f64 = 600.0;
const LEAST_WIDTH: f64 = 400.0;
/// A longer list of rules that cannot be drawn is cut short.
const MOST_NOTED: usize = 100;
const FONTS: &str = "Helvetica, Arial, 'DejaVu Sans', sans-serif";

/// What is the same in every picture of a puzzle.
pub(crate) struct Painter<'a> {
    puzzle: &'a Puzzle,
    sheet: Sheet<'a>,
    artwork: Artwork,
    grid: Canvas,
    room: Room,
    legend: Legend,
    /// The rules, and then the places of the clues that no picture shows.
    notes: [Vec<String>; 2],
    /// For the clues beside the grid.
    margin: f64,
}

/// What one picture shows.
#[derive(Clone)]
pub(crate) struct Scene<'a> {
    position: &'a Position,
    has_marks: bool,
    /// If there is a list, the other pencil marks are left out.
    needed: Option<Vec<Candidate>>,
    step: Option<&'a Step>,
    /// The roles, if there is no step.
    roles: Vec<(&'static str, Item)>,
    outcome: Outcome,
    /// A heading, and text below it.
    caption: Option<(String, String)>,
}

/// How much a picture says for itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Words {
    /// The puzzle's name, the caption, the legends and the notes: for a file of its own.
    All,
    /// The legends and the notes: for a page that sets the rest.
    Legends,
    /// The legends: for a page that states the rules.
    Key,
    /// None.
    None,
}

impl<'a> Scene<'a> {
    /// The digits, and the pencil marks if they are wanted.
    pub fn of(position: &'a Position, has_marks: bool) -> Self {
        Self {
            position,
            has_marks,
            needed: None,
            step: None,
            roles: Vec::new(),
            outcome: Outcome::default(),
            caption: None,
        }
    }

    /// What is known of the unknowns. Like pencil marks, the values that are left would give some away.
    fn unknowns(&self) -> Vec<String> {
        let is_shown = |&unknown: &Cell| {
            let is_needed =
                self.needed.as_ref().is_none_or(|needed| needed.iter().any(|one| one.cell == unknown));
            self.has_marks && is_needed
                || self.position.digit(unknown).is_some() && !self.position.is_given(unknown)
        };
        notes::unknowns(self.position.board(), |unknown| {
            Some(unknown).filter(is_shown).map(|one| self.position.candidates(one))
        })
    }

    /// A step in the position where it was found.
    pub fn of_step(step: &'a Step, position: &'a Position) -> Self {
        let line = |reason: &Reason| "  ".repeat(reason.depth) + &reason.text.render(position);
        let text = match step.has_notation(position) {
            true => step.render(position),
            false => step.argument(position).reasons.iter().map(line).join("\n"),
        };
        Self {
            step: Some(step),
            outcome: step.outcome.clone(),
            caption: Some((wording::technique(step), text)),
            ..Self::of(position, true)
        }
    }

    /// Truths and links, and all that follows from them.
    pub fn of_evaluation(
        Evaluation { tally, exact, is_decided, .. }: &Evaluation,
        position: &'a Position,
    ) -> Self {
        let sets = [("base", &tally.truths), ("cover", &tally.links)];
        let sets = sets
            .into_iter()
            .flat_map(|(role, sets)| sets.iter().map(move |set| (role, Item::Set(set.clone()))));
        Self {
            roles: sets.chain([("uncovered", Item::Candidates(tally.fins().collect()))]).collect(),
            outcome: exact.clone(),
            caption: Some((
                format!("Rank {}", tally.rank()),
                coverset_engine::notation::outcome(position.board(), exact).render(position)
                    + if *is_decided { "" } else { wording::CAPPED },
            )),
            ..Self::of(position, true)
        }
    }
}

/// Draws a step's count or supposition, and the clues and houses that it uses. Returns the roles that are left.
fn argument(overlay: &mut Overlay, step: &Step) -> Vec<(&'static str, Item)> {
    let position = overlay.position;
    // Chains and nets have a notation, and arrows to go with it.
    let trace = if step.has_notation(position) { None } else { Trace::of(step, position) };
    count::draw(overlay, step);
    trace.iter().for_each(|trace| supposition::draw(overlay, trace));
    let (mut clues, mut houses, mut rest) = (Vec::new(), Vec::new(), Vec::new());
    for (role, item) in &step.reasoning.roles {
        match item {
            Item::Constraint(id) => clues.push(*id),
            Item::House(id) if *role == "house" => houses.push(*id),
            _ if count::ROLES.contains(role) || trace.is_some() && supposition::ROLES.contains(role) => {}
            _ => rest.push((*role, item.clone())),
        }
    }
    clues.extend(step.reasoning.proof.premises().constraints);
    clues.retain(|&id| {
        let is_aside = |trace: &Trace| cited::is_everywhere(position, id) && !trace.constraints.contains(&id);
        id < position.next_constraint_id() && !trace.as_ref().is_some_and(is_aside)
    });
    cited::clues(overlay, &clues);
    cited::houses(overlay, &houses);
    rest
}

/// The places of clues that no picture shows, each list cut short at `most`.
fn undrawn(puzzle: &Puzzle, most: usize) -> impl Iterator<Item = String> {
    let layout = &*puzzle.setup.layout;
    let clues = notes::clues(layout, |clue| !clues::is_clear(layout.board(), clue));
    clues.into_iter().chain(notes::unshown(layout, most))
}

impl<'a> Painter<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self::leaving_room(puzzle, true)
    }

    /// A painter of one scene, whose cage totals are as large as that allows.
    pub fn for_scene(puzzle: &'a Puzzle, scene: &Scene) -> Self {
        Self::leaving_room(puzzle, scene.has_marks)
    }

    fn leaving_room(puzzle: &'a Puzzle, has_marks: bool) -> Self {
        let (layout, mut legend) = (&*puzzle.setup.layout, Legend::default());
        let sheet = Sheet::new(layout);
        let (artwork, room) = grid::artwork(layout, sheet, totals_font(has_marks), &mut legend);
        let grid = grid::draw(layout, sheet, &artwork, totals_font(has_marks), &mut legend);
        let notes = [puzzle.rules_in_words().further, undrawn(puzzle, MOST_NOTED).collect()];
        Self { puzzle, sheet, artwork, grid, room, legend, notes, margin: clues::margin(layout) }
    }

    /// Every rule, for a player who has only the drawing beside it.
    pub fn rules(&self) -> Vec<String> {
        let RulesInWords { ground, further, is_whole, .. } = self.puzzle.rules_in_words();
        if is_whole {
            return further;
        }
        let places = undrawn(self.puzzle, usize::MAX).map(|note| sentence(&note));
        [ground]
            .into_iter()
            .chain(further)
            .chain(self.artwork.key.iter().cloned())
            .chain(places)
            .unique()
            .collect()
    }

    /// A whole picture.
    pub fn svg(&self, scene: &Scene, words: Words) -> String {
        self.compose(scene, words, &self.grid.0)
    }

    /// The grid alone, as an element that the pictures of [`Self::svg_on_shared_grid`] refer to.
    pub fn shared_grid(&self) -> String {
        format!(
            r#"<svg class="shared" aria-hidden="true"><defs><g id="grid">{}</g></defs></svg>"#,
            self.grid.0
        )
    }

    /// A picture for a page that has many of one puzzle.
    pub fn svg_on_shared_grid(&self, scene: &Scene) -> String {
        self.compose(scene, Words::Legends, r##"<use href="#grid"/>"##)
    }

    /// What lies between the grid and the digits, and what lies above the digits.
    fn signs(&self, scene: &Scene, legend: &mut Legend) -> [Canvas; 2] {
        let (mut shades, mut room) = (Canvas::default(), self.room.clone());
        let (known, _) = layers::draw(scene.position, self.sheet, &mut room, legend);
        if scene.position.is_fogged() {
            shades = grid::fog(scene.position, self.sheet, legend);
        }
        known.paint(self.sheet, totals_font(true), &mut shades);
        edges::draw_known(scene.position, self.sheet, legend).paint(
            self.sheet,
            totals_font(true),
            &mut shades,
        );
        let mut overlay = Overlay::new(scene.position, self.sheet, legend);
        let roles = scene.step.map_or_else(|| scene.roles.clone(), |step| argument(&mut overlay, step));
        overlay.draw(&roles, &scene.outcome);
        chains::draw(&mut overlay, &roles);
        overlay.conclusions(&scene.outcome);
        let [below, top] = overlay.finish(room);
        [Canvas(shades.0 + &below.0), top]
    }

    fn compose(&self, scene: &Scene, words: Words, grid: &str) -> String {
        let mut legend = Legend::default();
        let [below, top] = self.signs(scene, &mut legend);
        let mut canvas = Canvas([grid, &below.0].concat());
        self.digits(scene, &mut canvas);
        canvas.0 += &top.0;

        let outside = self.margin;
        let (near, far) = (outside + MARGINS[usize::from(scene.has_marks)], outside + MARGINS[0]);
        if scene.has_marks {
            self.coordinates(near - 11.0, &mut canvas);
        }
        let extent = self.sheet.extent();
        let width = (near + extent.x + far).max(if words == Words::None { 0.0 } else { LEAST_WIDTH });
        let (left, scale) = (-near - (width - near - extent.x - far) / 2.0, (width / USUAL_WIDTH).max(1.0));
        let [above, below] = self.columns(scene, words, &legend, width / scale - 2.0 * MARGINS[0]);
        let (origin, bottom) = (point(left, -near - above.height * scale), extent.y + far);
        canvas.insert(&above.canvas, origin + point(MARGINS[0], 4.0) * scale, scale);
        canvas.insert(&below.canvas, point(left + MARGINS[0] * scale, bottom), scale);
        let size = point(width, bottom - origin.y + (below.height + below.height.min(6.0)) * scale);
        self.frame(scene, origin, size, &canvas)
    }

    fn frame(&self, scene: &Scene, origin: Point, size: Point, canvas: &Canvas) -> String {
        let zoom = if scene.has_marks { self.sheet.zoom() } else { 1.0 };
        let [width, height] = [size.x, size.y].map(|length| tenths(length * zoom));
        let name = self.puzzle.name.as_deref().unwrap_or("Puzzle");
        let label = escaped(
            &scene.caption.as_ref().map_or(name.to_owned(), |(heading, _)| format!("{name}: {heading}")),
        );
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{origin} {size}" role="img" aria-label="{label}" font-family="{FONTS}" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round"><path d="M{origin}h{}v{}H{}z" fill="{}"/>{}</svg>"#,
            tenths(size.x),
            tenths(size.y),
            tenths(origin.x),
            colour::PAPER,
            canvas.0
        )
    }

    /// The words above the grid, and those below it.
    fn columns(&self, scene: &Scene, words: Words, legend: &Legend, width: f64) -> [Column; 2] {
        let (mut above, mut below) = (Column::new(width), Column::new(width));
        if words == Words::All {
            self.puzzle.name.iter().for_each(|name| above.heading(name));
            self.puzzle.author().inspect(|author| above.note(&format!("by {author}")));
            if let Some((heading, text)) = &scene.caption {
                below.heading(heading);
                below.text(text);
            }
        }
        if words != Words::None {
            below.legend(legend);
            below.legend(&self.legend);
        }
        if [Words::All, Words::Legends].contains(&words) {
            let unknowns = scene.unknowns();
            unknowns.first().inspect(|_| below.note(&unknowns.join(", ")));
            let shown = if scene.position.is_fogged() { &self.notes[..1] } else { &self.notes };
            shown.iter().flatten().for_each(|note| below.note(note));
        }
        [above, below]
    }

    /// Givens are bold and black, and digits entered light and blue.
    fn digits(&self, scene: &Scene, canvas: &mut Canvas) {
        let (position, sheet, board) = (scene.position, self.sheet, self.sheet.board);
        let fonts =
            [(true, Type::new(34.0, colour::INK).bold()), (false, Type::new(34.0, Colour::new("#005a8f")))];
        for (is_given, font) in fonts {
            let cells = board.cells().filter(|&cell| position.is_given(cell) == is_given);
            canvas.characters(
                cells.filter_map(|cell| Some((sheet.centre(cell), board.symbol(position.digit(cell)?)))),
                font,
            );
        }
        let marks = position
            .open_candidates()
            .filter(|one| scene.has_marks && board.is_drawn(one.cell))
            .filter(|one| scene.needed.as_ref().is_none_or(|needed| needed.contains(one)))
            .map(|one| (sheet.mark(one), board.symbol(one.digit)));
        canvas.characters(marks, Type::new(sheet.radius() * 1.62, colour::PENCIL));
    }

    fn coordinates(&self, distance: f64, canvas: &mut Canvas) {
        let (font, board) = (Type::new(12.0, Colour::new("#6a737d")), self.sheet.board);
        let middle = |number: usize| (number as f64 - 0.5) * CELL;
        for row in board.cells().map(|cell| board.spot(cell).row).unique() {
            canvas.text(point(-distance, middle(row)), &row.to_string(), font);
        }
        for column in board.cells().map(|cell| board.spot(cell).column).unique() {
            canvas.text(point(middle(column), -distance), &column.to_string(), font);
        }
    }
}
