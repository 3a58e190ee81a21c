//! Typed text: words, among which cells, houses and clues are kept as such until a front prints them.
//!
//! Write it with [`text!`](crate::text!), and print it with [`Text::render`] or [`Text::phrases`].

mod parts;
mod render;
#[cfg(test)]
mod tests;

use std::ops::{Add, AddAssign};

pub use parts::{JoinText, Part};
pub use render::Phrase;
use smallvec::SmallVec;

use crate::{Cell, ConstraintId, HouseId};

/// Makes a [`Text`](crate::Text) as `format!` makes a string. Each `{}` takes a [`Part`](crate::text::Part),
/// such as a word, a number, a cell, a house or another text.
///
/// ```
/// # use coverset_engine::{Cell, HouseId, text};
/// # fn reason(cell: Cell, house: HouseId) -> coverset_engine::Text {
/// text!("{} is the last of {} cells in {}", cell, 9, house)
/// # }
/// ```
#[macro_export]
macro_rules! text {
    ($template:literal $(, $part:expr)* $(,)?) => {{
        // Has the compiler check that each `{}` has a part. `concat!` forbids holes such as `{name}`.
        let _ = format_args!(concat!($template) $(, stringify!($part))*);
        $crate::Text::from_template($template, &[$(&$part),*])
    }};
}

/// A sentence or a part of one.
///
/// Texts are equal if they have the same words and name the same things. Two clues with one title differ.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Text {
    /// All the words, run together.
    words: String,
    /// The things named, in order, each with its byte offset in `words`.
    names: Vec<(usize, Name)>,
}

/// Something on the grid that a text names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Name {
    /// In reading order, each once.
    Cells(SmallVec<[Cell; 8]>),
    House(HouseId),
    HouseWithKind(HouseId),
    Constraint(ConstraintId),
    /// Cells under a name that is spelled already.
    Spelled(Box<str>, Box<[Cell]>),
}

impl Text {
    /// Cells, printed as briefly as the board allows: `r5c4,r6c45`.
    pub fn cells(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: SmallVec<[Cell; 8]> = cells.into_iter().collect();
        cells.sort_unstable();
        cells.dedup();
        if cells.is_empty() { Self::default() } else { Self::naming(Name::Cells(cells)) }
    }

    /// A house with its kind: `diagonal d1`.
    pub fn house_with_kind(house: HouseId) -> Self {
        Self::naming(Name::HouseWithKind(house))
    }

    /// Cells under a name of the caller's, such as `r158` for three rows. It also serves for a house or a sum
    /// that the step itself derives, which the position does not have yet.
    pub fn named(name: impl Into<Box<str>>, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::naming(Name::Spelled(name.into(), cells.into_iter().collect()))
    }

    fn naming(name: Name) -> Self {
        Self { words: String::new(), names: vec![(0, name)] }
    }

    /// What [`text!`](crate::text!) expands to.
    #[doc(hidden)]
    pub fn from_template(mut template: &str, parts: &[&dyn Part]) -> Self {
        let mut text = Self { words: String::with_capacity(2 * template.len()), names: Vec::new() };
        let mut parts = parts.iter();
        while let Some(brace) = template.bytes().position(|byte| byte == b'{' || byte == b'}') {
            text.words += &template[..brace];
            match &template[brace..brace + 2] {
                "{}" => parts.next().expect("each hole has a part").append_to(&mut text),
                doubled @ ("{{" | "}}") => text.words += &doubled[1..],
                _ => panic!("`text!` takes only plain holes"),
            }
            template = &template[brace + 2..];
        }
        text + template
    }

    /// Whether it would print as nothing.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && self.names.is_empty()
    }

    /// Whether the two differ only in what they name.
    pub(crate) fn has_same_words(&self, other: &Self) -> bool {
        self.words == other.words
    }

    /// Whether they name the same things in the same order.
    pub(crate) fn has_same_names(&self, other: &Self) -> bool {
        self.names.iter().map(|one| &one.1).eq(other.names.iter().map(|one| &one.1))
    }

    /// It begins with a capital, unless it begins with a name that is not spelled or is that of a cell.
    pub fn capitalised(mut self) -> Self {
        let is_word = |text: &str| text.bytes().take(2).all(|byte| !byte.is_ascii_digit());
        let start = match self.names.first_mut() {
            Some((0, Name::Spelled(name, _))) if is_word(name) => name.get_mut(..1),
            Some((0, _)) => None,
            _ => self.words.get_mut(..1),
        };
        start.into_iter().for_each(str::make_ascii_uppercase);
        self
    }

    /// Adds `ending` at the end of the first line.
    pub(crate) fn extend_first_line(&mut self, ending: &Self) {
        let end = self.words.find('\n').unwrap_or(self.words.len());
        let later = self.names.partition_point(|(offset, _)| *offset <= end);
        self.names[later..].iter_mut().for_each(|(offset, _)| *offset += ending.words.len());
        self.names.splice(later..later, ending.names_from(end));
        self.words.insert_str(end, &ending.words);
    }

    /// Its names, as they lie once `start` bytes of words come before it.
    fn names_from(&self, start: usize) -> impl Iterator<Item = (usize, Name)> {
        self.names.iter().map(move |(offset, name)| (start + offset, name.clone()))
    }
}

impl<P: Part> AddAssign<P> for Text {
    fn add_assign(&mut self, part: P) {
        part.append_to(self);
    }
}

impl<P: Part> Add<P> for Text {
    type Output = Self;

    fn add(mut self, part: P) -> Self {
        self += part;
        self
    }
}

impl<P: Part> FromIterator<P> for Text {
    fn from_iter<I: IntoIterator<Item = P>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), Add::add)
    }
}
