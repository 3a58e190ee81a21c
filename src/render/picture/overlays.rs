//! A picture in parts, which a page stacks with what its user draws.

use serde::Serialize;

use super::canvas::Canvas;
use super::legend::Legend;
use super::{MARGINS, Painter, Scene};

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

impl Painter<'_> {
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
