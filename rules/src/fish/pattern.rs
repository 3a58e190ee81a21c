//! One fish: its sets, its count and its name.

use std::sync::LazyLock;

use super::digit_map::Kind;
use crate::Tally;
use crate::technique::*;

/// The kinds of sector that each side may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Lines of one kind against lines of the other.
    Basic {
        base: Kind,
        cover: Kind,
    },
    /// The same, with boxes on either side.
    Franken {
        base: Kind,
        cover: Kind,
    },
    Mutant,
}

impl Shape {
    /// Every shape, simplest first.
    pub const ALL: [Self; 5] = [
        Self::Basic { base: Kind::Row, cover: Kind::Column },
        Self::Basic { base: Kind::Column, cover: Kind::Row },
        Self::Franken { base: Kind::Row, cover: Kind::Column },
        Self::Franken { base: Kind::Column, cover: Kind::Row },
        Self::Mutant,
    ];

    pub fn is_base(self, kind: Kind) -> bool {
        match self {
            Self::Basic { base, .. } => kind == base,
            Self::Franken { base, .. } => kind == base || kind == Kind::Box,
            Self::Mutant => true,
        }
    }

    pub fn is_cover(self, kind: Kind) -> bool {
        match self {
            Self::Basic { cover, .. } => kind == cover,
            Self::Franken { cover, .. } => kind == cover || kind == Kind::Box,
            Self::Mutant => true,
        }
    }

    pub fn class(self) -> Class {
        match self {
            Self::Basic { .. } => Class::Basic,
            Self::Franken { .. } => Class::Franken,
            Self::Mutant => Class::Mutant,
        }
    }
}

/// A shape, whichever way it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Class {
    Basic,
    Franken,
    Mutant,
}

/// How a fish deals with its fins.
#[derive(Clone, Copy)]
pub(crate) enum Fins {
    None,
    Seen,
    /// Seen, and without them some base set has one place at most.
    Sashimi,
    Chained,
}

const FIN_WORDS: [&str; 4] = ["", "Finned ", "Sashimi ", "Kraken "];
const CLASS_WORDS: [&str; 3] = ["", "Franken ", "Mutant "];
const SIZE_WORDS: [&str; 8] =
    ["Cyclopsfish", "X-Wing", "Swordfish", "Jellyfish", "Squirmbag", "Whale", "Leviathan", "Large Fish"];

/// Every name, spelled once, so that naming a step allocates nothing.
static NAMES: LazyLock<[[[String; 8]; 3]; 4]> = LazyLock::new(|| {
    FIN_WORDS.map(|fins| CLASS_WORDS.map(|class| SIZE_WORDS.map(|size| format!("{fins}{class}{size}"))))
});

/// As many covers as base sets, one of them through the victim that it was found for.
pub(crate) struct Fish {
    pub base: Vec<Set>,
    pub inner_cover: Vec<Set>,
    pub victim_cover: Set,
}

impl Fish {
    fn cover(&self) -> impl Iterator<Item = &Set> {
        self.inner_cover.iter().chain([&self.victim_cover])
    }

    pub fn tally(&self, position: &Position) -> Tally {
        Tally::new(position, self.base.clone(), self.cover().cloned().sorted_unstable().collect())
    }

    fn class(&self, position: &Position) -> Class {
        let kind = |set| Kind::of(position.layout(), set);
        let fits = |shape: &Shape| {
            self.base.iter().all(|set| shape.is_base(kind(set)))
                && self.cover().all(|set| shape.is_cover(kind(set)))
        };
        Shape::ALL.into_iter().find(fits).map_or(Class::Mutant, Shape::class)
    }

    /// The form of a fish whose victims see all of `fins`. Only basic fish are told apart as sashimi.
    pub fn form(&self, position: &Position, fins: &[Candidate]) -> Fins {
        let is_thin = |truth| position.live(truth).filter(|member| !fins.contains(member)).count() < 2;
        if fins.is_empty() {
            Fins::None
        } else if self.class(position) == Class::Basic && self.base.iter().any(is_thin) {
            Fins::Sashimi
        } else {
            Fins::Seen
        }
    }

    pub fn name(&self, position: &Position, fins: Fins) -> &'static str {
        &NAMES[fins as usize][self.class(position) as usize][self.base.len().min(SIZE_WORDS.len()) - 1]
    }
}
