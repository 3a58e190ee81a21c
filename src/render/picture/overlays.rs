//! A picture in parts, which a page stacks with what its user draws.

use coverset_engine::model::{Edges, Layer};
use coverset_engine::{Cell, Digit, Item, Position, Premises, Step};
use serde::Serialize;

use super::canvas::Canvas;
use super::drawing::totals_font;
use super::legend::Legend;
use super::point::point;
use super::{CELL, MARGINS, Painter, Scene, cited, count, edges, grid, layers};

/// Elements of SVG in the grid's units, in which every text is escaped.
#[derive(Serialize)]
pub(crate) struct Transparency {
    svg: String,
    /// Each sign, drawn around the origin, and its meaning.
    legend: Vec<(String, String)>,
}

impl Transparency {
    fn new(svg: String, legend: &Legend) -> Self {
        Self {
            svg,
            legend: legend.0.iter().map(|(sign, meaning)| (sign.0.clone(), meaning.clone())).collect(),
        }
    }
}

impl<'a> Scene<'a> {
    /// A step with only the pencil marks that it reads or changes, since any other may give a later digit away.
    pub fn of_hint(step: &'a Step, position: &'a Position) -> Self {
        let Premises { truths, constraints } = step.reasoning.proof.premises();
        let cited = truths.into_iter().map(Item::Set).chain(constraints.into_iter().map(Item::Constraint));
        let roles = &step.reasoning.roles;
        // A count of houses and cages reads their totals, and not their marks.
        let is_count = roles.iter().any(|(role, _)| count::ROLES.contains(role));
        let shown =
            roles.iter().filter(|(role, _)| !count::ROLES.contains(role)).map(|(_, item)| item.clone());
        let items = shown.chain(cited.filter(|_| !is_count));
        let candidates = |item: Item| match item {
            Item::Candidates(members) => members,
            Item::Set(set) => position.live(&set).collect(),
            Item::House(_) => Vec::new(),
            Item::Constraint(id)
                if is_count || id >= position.next_constraint_id() || cited::is_everywhere(position, id) =>
            {
                Vec::new()
            }
            _ => item
                .cells(position)
                .into_iter()
                .flat_map(|cell| position.marks(cell).iter().map(move |digit| cell.with(digit)))
                .collect(),
        };
        let needed = items
            .flat_map(candidates)
            .chain(step.outcome.place.iter().chain(&step.outcome.eliminate).copied());
        Self { needed: Some(needed.collect()), ..Self::of_step(step, position) }
    }
}

impl Painter<'_> {
    /// The fog of a position, and in the legend its unknowns. The page paints the rest itself.
    pub fn veil(&self, position: &Position) -> Transparency {
        let mut legend = Legend::default();
        let fog = position.is_fogged().then(|| grid::fog(position, self.sheet, &mut legend));
        Scene::of(position, false).unknowns().into_iter().for_each(|unknown| legend.add(unknown, |_| ()));
        Transparency::new(fog.unwrap_or_default().0, &legend)
    }

    /// The look of a layer's value, in a cell whose middle is the origin.
    pub fn layer_sign(&self, layer: &Layer, digit: Digit) -> String {
        let (mut position, mut sign, mut moved) =
            (Position::new(self.puzzle.setup.layout.clone()), Canvas::default(), Canvas::default());
        position.place(layer.at(Cell(0)).with(digit));
        let (drawing, _) =
            layers::draw(&position, self.sheet, &mut self.room.clone(), &mut Legend::default());
        drawing.paint(self.sheet, totals_font(true), &mut sign);
        moved.insert(&sign, point(-CELL / 2.0, -CELL / 2.0) - self.sheet.corner(Cell(0)), 1.0);
        moved.0
    }

    /// The same for an upright edge. `number` is the place of its family among all.
    pub fn edge_sign(&self, family: &Edges, number: usize, is_joined: bool) -> String {
        edges::sign(self.sheet, family, is_joined, edges::tint(family, number, is_joined)).0
    }

    /// The grid and its clues, with the numbers of the rows and columns.
    pub fn ground(&self) -> Transparency {
        let mut canvas = Canvas(self.grid.0.clone());
        self.coordinates(self.margin + 10.0, &mut canvas);
        Transparency::new(canvas.0, &self.legend)
    }

    /// The room that [`Self::ground`] takes before the first cell, and after the last.
    pub fn margins(&self) -> [f64; 2] {
        [self.margin + MARGINS[1] - 2.0, self.margin + MARGINS[0] / 2.0]
    }

    /// What a scene adds. Its digits come only with its pencil marks.
    pub fn transparency(&self, scene: &Scene) -> Transparency {
        let mut legend = Legend::default();
        let [mut canvas, top] = self.signs(scene, &mut legend);
        if scene.has_marks {
            self.digits(scene, &mut canvas);
        }
        for unknown in scene.unknowns() {
            legend.add(unknown, |_| ());
        }
        Transparency::new(canvas.0 + &top.0, &legend)
    }
}
