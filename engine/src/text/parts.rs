//! What a text can be made of, and how parts are joined.

use std::borrow::Cow;
use std::fmt::Write;

use super::{Name, Text};
use crate::{Cell, ConstraintId, HouseId};

/// Anything that can be added to a [`Text`]: words, a number, a [`Cell`], a house or a constraint by its id,
/// or another text. `None` adds nothing.
pub trait Part {
    /// Adds it at the end.
    fn append_to(&self, text: &mut Text);
}

impl Part for Text {
    fn append_to(&self, text: &mut Text) {
        text.names.extend(self.names_from(text.words.len()));
        text.words += &self.words;
    }
}

impl<P: Part + ?Sized> Part for &P {
    fn append_to(&self, text: &mut Text) {
        (**self).append_to(text);
    }
}

impl<P: Part> Part for Option<P> {
    fn append_to(&self, text: &mut Text) {
        self.iter().for_each(|part| part.append_to(text));
    }
}

macro_rules! parts {
    (words: $($words:ty),+; displayed: $($displayed:ty),+; names: $($id:ty => $name:expr),+) => {
        $(impl Part for $words {
            fn append_to(&self, text: &mut Text) {
                text.words += self;
            }
        })+
        $(impl Part for $displayed {
            fn append_to(&self, text: &mut Text) {
                write!(text.words, "{self}").expect("a string takes all that is written");
            }
        })+
        $(impl Part for $id {
            fn append_to(&self, text: &mut Text) {
                text.names.push((text.words.len(), $name(*self)));
            }
        }

        impl From<$id> for Text {
            fn from(id: $id) -> Self {
                Self::naming($name(id))
            }
        })+
    };
}

parts! {
    words: str, String, Cow<'_, str>;
    displayed: char, i32, i64, i128, u64, usize;
    names: Cell => one_cell, HouseId => Name::House, ConstraintId => Name::Constraint
}

fn one_cell(cell: Cell) -> Name {
    Name::Cells(smallvec::smallvec![cell])
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Self { words, names: Vec::new() }
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

/// Makes one text of many parts.
pub trait JoinText: IntoIterator<Item: Part> + Sized {
    /// The parts with `separator` between them.
    fn joined(self, separator: &str) -> Text {
        let mut parts = self.into_iter();
        let first = Text::default() + parts.next();
        parts.fold(first, |text, part| text + separator + part)
    }

    /// `a`, `a and b`, or `a, b and c`, for the conjunction `and`.
    fn listed(self, conjunction: &str) -> Text {
        let mut parts = self.into_iter().peekable();
        let mut text = Text::default() + parts.next();
        while let Some(part) = parts.next() {
            text = if parts.peek().is_some() { text + ", " } else { text + " " + conjunction + " " } + part;
        }
        text
    }
}

impl<I: IntoIterator<Item: Part>> JoinText for I {}
