//! The form that every built-in rule takes, and the names that all their files need.

pub(crate) use coverset_engine::solve::{Changes, Findings, RuleInfo, RuleRef, Tier, View};
pub(crate) use coverset_engine::{
    Candidate, Cell, CellSet, DigitSet, Fact, Interrupted, Item, JoinText, Outcome, Position, Proof,
    Reasoning, Set, Step, Text, by_width, notation, text,
};
pub(crate) use itertools::Itertools;

/// A finder ends when it has looked everywhere, or when it is interrupted.
pub(crate) type Search = Result<(), Interrupted>;

/// What a strong link or a base set adds to a step's size. A further cell in a group or fin adds 1, so
/// chains, wings and fish of one weight compare by their links first.
pub(crate) const LINK_SIZE: usize = 64;

/// A rule made of two functions.
pub(crate) struct Technique {
    pub info: RuleInfo<'static>,
    pub find: fn(&View, &mut Findings) -> Search,
    pub describe: fn(&Step, &Position) -> Text,
}

impl coverset_engine::solve::Rule for Technique {
    fn info(&self) -> RuleInfo<'_> {
        self.info
    }

    fn find(&self, view: &View, findings: &mut Findings) -> Search {
        (self.find)(view, findings)
    }

    fn describe(&self, step: &Step, position: &Position) -> Option<Text> {
        Some((self.describe)(step, position)).filter(|text| !text.is_empty())
    }
}

/// What `describe` gives where the community has no notation. The step is then told in its sentences.
pub(crate) fn no_notation(_: &Step, _: &Position) -> Text {
    Text::default()
}

/// The catalogue entries of one family share their first fields.
pub(crate) struct Family {
    pub id: &'static str,
    pub tier: Tier,
}

impl Family {
    pub const fn rule(
        &self,
        id: &'static str,
        name: &'static str,
        weight: f64,
        summary: &'static str,
    ) -> RuleInfo<'static> {
        RuleInfo { id, family: self.id, name, summary, tier: self.tier, weight }
    }
}

/// The candidates of a truth as a statement: `r1c1 is 1 or 2`, `2 in d2 is at r3c7 or r8c2`.
pub(crate) fn describe_options(position: &Position, truth: &Set) -> Text {
    let (board, options) = (position.board(), position.live(truth));
    match truth {
        Set::Cell(cell) => {
            let digits = options.map(|option| board.name_of(option)).listed("or");
            text!("{} is {}", board.holder(*cell), digits)
        }
        Set::House(..) => {
            let cells = options.map(|option| Text::from(option.cell)).listed("or");
            text!("{} is at {}", notation::set_title(position.layout(), truth), cells)
        }
        Set::Listed(_) => text!("one of {} is true", notation::candidates(board, &options.collect_vec())),
    }
}

/// The open candidates of `digits` in `cells`.
pub(crate) fn candidates_in(position: &Position, cells: impl Iterator<Item = Cell>, digits: DigitSet) -> Set {
    Set::listed(
        cells.flat_map(|cell| (position.marks(cell) & digits).iter().map(move |digit| cell.with(digit))),
    )
}

/// The first item in a role that the step's own finder always fills.
pub(crate) fn the<T>(mut items: impl Iterator<Item = T>) -> T {
    items.next().expect("the finder fills this role")
}
