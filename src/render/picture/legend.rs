//! The key to a picture's signs, and the words around it.

use super::canvas::Canvas;
use super::ink::{Ink, Type, colour};
use super::point::{Point, point};

const SIZE: f64 = 15.0;
const LINE: f64 = 23.0;
/// The room for a sample, which is drawn around the origin.
const SAMPLE: f64 = 36.0;
const GAP: f64 = 16.0;

/// Samples with their meanings.
#[derive(Default)]
pub(super) struct Legend(pub Vec<(Canvas, String)>);

impl Legend {
    /// Adds an entry, unless it has one with this meaning.
    pub fn add(&mut self, meaning: impl Into<String>, draw: impl FnOnce(&mut Canvas)) {
        let (meaning, mut sample) = (meaning.into(), Canvas::default());
        if self.0.iter().all(|(_, known)| *known != meaning) {
            draw(&mut sample);
            self.0.push((sample, meaning));
        }
    }

    /// The same for cells that are outlined or filled.
    pub fn add_area(&mut self, meaning: impl Into<String>, ink: Ink) {
        self.add(meaning, |sample| sample.swatch(ink));
    }
}

/// Text and legends set one below another.
pub(super) struct Column {
    pub canvas: Canvas,
    pub height: f64,
    width: f64,
}

impl Column {
    pub fn new(width: f64) -> Self {
        Self { canvas: Canvas::default(), height: 0.0, width }
    }

    pub fn heading(&mut self, text: &str) {
        self.paragraph(text, 0.0, Type::new(18.0, colour::INK).bold());
    }

    pub fn text(&mut self, text: &str) {
        self.paragraph(text, 0.0, Type::new(SIZE, colour::INK));
    }

    pub fn note(&mut self, text: &str) {
        self.paragraph(text, 0.0, Type::new(SIZE - 1.0, colour::PENCIL));
    }

    /// Sets as many entries on a line as fit.
    pub fn legend(&mut self, legend: &Legend) {
        let (font, mut x) = (Type::new(SIZE, colour::INK), 0.0);
        for (sample, meaning) in &legend.0 {
            let width = SAMPLE + font.width(meaning);
            if x > 0.0 && x + width <= self.width {
                self.height -= LINE;
            } else {
                x = 0.0;
            }
            self.canvas.insert(sample, self.middle(x + SAMPLE / 2.0 - 3.0), 1.0);
            self.paragraph(meaning, x + SAMPLE, font);
            x += width + GAP;
        }
    }

    fn middle(&self, x: f64) -> Point {
        point(x, self.height + LINE / 2.0)
    }

    fn paragraph(&mut self, text: &str, indent: f64, font: Type) {
        for line in text.lines() {
            // Spaces at the start of a line would collapse.
            let words = line.trim_start();
            let margin = indent + font.width(&line[..line.len() - words.len()]).min(self.width / 2.0);
            for part in wrapped(words, self.width - margin, font) {
                self.canvas.text(self.middle(margin), part, font.flush());
                self.height += LINE;
            }
        }
    }
}

/// Breaks a line at spaces, or within a word that is too long.
fn wrapped(line: &str, width: f64, font: Type) -> Vec<&str> {
    let (mut lines, mut start, mut space, mut used) = (Vec::new(), 0, None, 0.0);
    for (index, c) in line.char_indices() {
        let end = index + c.len_utf8();
        used += font.width(&line[index..end]);
        if c == ' ' {
            space = Some(end);
        } else if used > width + 1e-6 && index > start {
            let cut = space.take().unwrap_or(index);
            lines.push(&line[start..cut]);
            (start, used) = (cut, font.width(&line[cut..end]));
        }
    }
    lines.push(&line[start..]);
    lines
}
