//! Places and directions in a picture.

use std::fmt;
use std::ops::{Add, Mul, Sub};

/// A length to a tenth, which is finer than anyone sees.
pub(super) fn tenths(length: f64) -> f64 {
    (length * 10.0).round() / 10.0 + 0.0
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

pub(super) const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub(super) fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    /// The same direction with length 1, or to the right if it has none.
    pub(super) fn unit(self) -> Self {
        if self.length() == 0.0 { point(1.0, 0.0) } else { self * self.length().recip() }
    }

    /// A quarter turn clockwise.
    pub(super) fn turned(self) -> Self {
        point(-self.y, self.x)
    }

    pub(super) fn mean(points: &[Self]) -> Self {
        points.iter().fold(Self::default(), |sum, &one| sum + one) * (points.len() as f64).recip()
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", tenths(self.x), tenths(self.y))
    }
}
