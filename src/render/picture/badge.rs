//! Badges: a letter, a number or a short word on a cell.

use super::canvas::Canvas;
use super::ink::{Colour, Ink, Type, colour};
use super::point::{Point, point};

const HEIGHT: f64 = 12.6;

#[derive(Clone)]
pub(super) struct Badge {
    text: String,
    tint: Colour,
    is_solid: bool,
}

impl Badge {
    pub fn solid(text: impl Into<String>, tint: Colour) -> Self {
        Self { text: text.into(), tint, is_solid: true }
    }

    pub fn hollow(text: impl Into<String>, tint: Colour) -> Self {
        Self { is_solid: false, ..Self::solid(text, tint) }
    }

    fn font(&self) -> Type {
        Type::new(9.0, if self.is_solid { colour::PAPER } else { colour::INK }).bold()
    }

    pub fn width(&self) -> f64 {
        (self.font().width(&self.text) + 4.0).max(HEIGHT)
    }

    pub fn draw(&self, canvas: &mut Canvas, at: Point) {
        let half = point((self.width() - HEIGHT) / 2.0, 0.0);
        canvas.line(&[at - half, at + half], Ink::line(self.tint, HEIGHT));
        if !self.is_solid {
            canvas.line(&[at - half, at + half], Ink::line(colour::PAPER, HEIGHT - 2.6));
        }
        canvas.text(at, &self.text, self.font());
    }
}
