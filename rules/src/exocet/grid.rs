//! A position as the Exocet rules read it: everything as cell sets.

use std::borrow::Cow;

use coverset_engine::{Digit, HouseId, Layout};

use super::templates::{self, Template};
use crate::fish::digit_map::{DigitMap, Houses, Kind};
use crate::technique::*;

/// The work that listing one digit's templates may take.
const DIGIT_EFFORT: usize = 600_000;

pub(super) struct Grid<'a, const W: usize> {
    pub position: &'a Position,
    pub layout: &'a Layout,
    pub maps: &'a [DigitMap<W>],
    houses: &'a Houses<W>,
    digits: &'a Digits<W>,
}

struct Digits<const W: usize> {
    /// Per digit, the cells that hold it or may.
    holders: Vec<CellSet<W>>,
    /// Per digit, its templates unless they are too many.
    templates: Vec<Option<Vec<Template<W>>>>,
}

impl<'a, const W: usize> Grid<'a, W> {
    pub fn new(view: &'a View) -> Result<Self, Interrupted> {
        let (position, layout) = (view.position, view.position.layout());
        let maps = DigitMap::all(view)?;
        let digits = view.derived(|| {
            let holders = |map: &DigitMap<W>| {
                position.board().variables().filter(|cell| position.has(cell.with(map.digit))).collect()
            };
            let templates = |map| {
                view.interrupt.check()?;
                Ok(templates::list(layout, map, &map.truths, &mut { DIGIT_EFFORT }))
            };
            let templates = maps.iter().map(templates).try_collect::<_, _, Interrupted>()?;
            Ok(Digits { holders: maps.iter().map(holders).collect(), templates })
        })?;
        Ok(Self { position, layout, maps, houses: Houses::of(layout), digits })
    }

    pub fn house(&self, id: HouseId) -> CellSet<W> {
        self.houses.0[id.index()].1
    }

    pub fn kind(&self, id: HouseId) -> Kind {
        self.houses.0[id.index()].0
    }

    pub fn full_houses(&self) -> impl Iterator<Item = HouseId> + Clone {
        self.layout.full_houses().map(|(id, _)| id)
    }

    pub fn peers(&self, cell: Cell) -> CellSet<W> {
        self.layout.peer_set(cell)
    }

    /// The cells that see all of `cells`. For no cells, that is none.
    pub fn seeing_all(&self, cells: CellSet<W>) -> CellSet<W> {
        cells.iter().map(|cell| self.peers(cell)).reduce(|a, b| a & b).unwrap_or(CellSet::EMPTY)
    }

    /// Per digit, the cells that hold it or may.
    pub fn holders(&self) -> &'a [CellSet<W>] {
        &self.digits.holders
    }

    /// The open cells that may hold `digit`.
    pub fn places(&self, digit: Digit) -> CellSet<W> {
        self.maps[digit.index()].places
    }

    pub fn marks(&self, cells: CellSet<W>) -> DigitSet {
        cells.iter().fold(DigitSet::EMPTY, |all, cell| all | self.position.marks(cell))
    }

    /// The templates of all the digit's truths, unless they are too many.
    pub fn whole_templates(&self, digit: Digit) -> Option<&'a [Template<W>]> {
        self.digits.templates[digit.index()].as_deref()
    }

    /// The truths that [`Self::templates`] meet.
    pub fn truths(&self, digit: Digit, lines: &[HouseId]) -> Vec<usize> {
        let is_whole = self.whole_templates(digit).is_some();
        let is_met = |truth: &usize| is_whole || lines.iter().any(|line| line.index() == *truth);
        self.maps[digit.index()].truths.iter().copied().filter(is_met).collect()
    }

    /// The whole templates of `digit`, else those of `lines` alone, else the one that says nothing.
    pub fn templates(&self, digit: Digit, lines: &[HouseId], effort: &mut usize) -> Cow<'a, [Template<W>]> {
        self.whole_templates(digit).map(Cow::Borrowed).unwrap_or_else(|| {
            let listed =
                templates::list(self.layout, &self.maps[digit.index()], &self.truths(digit, lines), effort);
            let blank = || vec![Template { cells: CellSet::EMPTY, reach: self.places(digit) }];
            Cow::Owned(listed.unwrap_or_else(blank))
        })
    }
}
