//! The search for patterns on two digits: cells on two sides, such that every house has one cell of
//! each side or none. A house with a single cell of the pattern needs a partner for it, so the pattern
//! grows from an anchor until no house does. Cells that share a house differ, which leaves two ways to
//! fill the pattern with its digits, and each is the swap of the other.

use std::ops::RangeInclusive;

use coverset_engine::Digit;

use super::pattern::Pattern;
use crate::technique::*;

/// The patterns that a rule wants.
pub(super) struct Shape {
    /// The number of cells.
    pub lengths: RangeInclusive<usize>,
    /// Whether some cells are filled, rather than none.
    pub has_filled_cells: bool,
    /// Whether every cell must still have both digits.
    pub is_whole: bool,
    /// How many cells may have guardians. Any number may if all the guardians are one digit.
    pub most_guarded: usize,
}

impl Shape {
    pub const RECTANGLE: Self =
        Self { lengths: 4..=4, has_filled_cells: false, is_whole: false, most_guarded: 3 };
}

/// Passes each pattern of a shape to `visit`, if the position is known to have one solution.
pub(super) fn for_each(view: &View, shape: &Shape, visit: &mut dyn FnMut(&Pattern)) -> Search {
    by_width!(view.position.layout(), search(view, shape, visit))
}

/// The corners of every rectangle of open cells.
struct Rectangles(Vec<(Cell, DigitSet)>);

/// The same for the open rectangles, which two rules share, that have a corner which `is_new`.
pub(super) fn for_each_rectangle(
    view: &View,
    is_new: impl Fn(&(Cell, DigitSet)) -> bool,
    visit: &mut dyn FnMut(&Pattern),
) -> Search {
    let Rectangles(corners) = view.derived(|| {
        let mut corners = Vec::new();
        for_each(view, &Shape::RECTANGLE, &mut |pattern| corners.extend(pattern.cells))?;
        Ok(Rectangles(corners))
    })?;
    // A constraint may come to allow a swap through a change anywhere in it.
    let has_constraints = view.position.constraints().next().is_some();
    for cells in corners.chunks(4).filter(|cells| has_constraints || cells.iter().any(&is_new)) {
        view.interrupt.check()?;
        visit(&Pattern::new(view.position, cells));
    }
    Ok(())
}

/// Per digit, the drawn cells that the clues let hold it, and those that hold it or may.
struct Holders<const W: usize> {
    allowed: Vec<CellSet<W>>,
    places: Vec<CellSet<W>>,
}

/// The cells of each declared house.
struct HouseCells<const W: usize>(Vec<CellSet<W>>);

fn search<const W: usize>(view: &View, shape: &Shape, visit: &mut dyn FnMut(&Pattern)) -> Search {
    let (position, board) = (view.position, view.position.board());
    let Some(clues) = position.clues() else { return Ok(()) };
    let HouseCells(houses) = position.declared_layout().derived(|layout| {
        HouseCells::<W>(layout.houses().map(|(_, house)| house.cells.iter().copied().collect()).collect())
    });
    let Holders { allowed, places } = view.derived(|| {
        let by_digit = |digits: &[DigitSet]| {
            let mut sets = vec![CellSet::<W>::EMPTY; board.width()];
            for cell in board.cells() {
                digits[cell.index()]
                    .iter()
                    .for_each(|digit| sets[digit.index()] = sets[digit.index()].with(cell));
            }
            sets
        };
        Ok(Holders { allowed: by_digit(clues), places: by_digit(position.all_candidates()) })
    })?;
    let usable: CellSet<W> =
        board.cells().filter(|&cell| shape.has_filled_cells || position.is_open(cell)).collect();
    // A pattern grows from a cell that has nothing but its digits.
    let is_anchor = |&cell: &Cell| {
        if shape.has_filled_cells { !position.is_open(cell) } else { position.candidates(cell).len() == 2 }
    };
    let anchors: CellSet<W> = usable.iter().filter(is_anchor).collect();
    let mut grower = Grower {
        position,
        shape,
        houses,
        visit,
        pair: DigitSet::EMPTY,
        places: [CellSet::EMPTY; 2],
        cells: Vec::new(),
    };
    for digits in board.digits().iter().array_combinations::<2>() {
        let [a, b] = digits.map(Digit::index);
        grower.pair = DigitSet::from_iter(digits);
        grower.places = [places[a], places[b]];
        let holders = if shape.is_whole { places[a] & places[b] } else { places[a] | places[b] };
        let mut free = allowed[a] & allowed[b] & holders & usable;
        for anchor in (anchors & free).iter() {
            if (position.candidates(anchor) - grower.pair).is_empty() {
                view.interrupt.check()?;
                grower.add(Partial::new(free), anchor, 0);
                // Every pattern through this cell has now been seen.
                free = free.without(anchor);
            }
        }
    }
    Ok(())
}

/// A pattern as far as it has grown.
#[derive(Clone, Copy)]
struct Partial<const W: usize> {
    /// Per side, its cells.
    sides: [CellSet<W>; 2],
    /// Per side, the cells that may join it.
    free: [CellSet<W>; 2],
    /// Per digit, whether the filling that gives it to side 0 is still possible.
    fillings: [bool; 2],
    guarded: usize,
    guardian_digits: DigitSet,
}

impl<const W: usize> Partial<W> {
    fn new(free: CellSet<W>) -> Self {
        Self {
            sides: [CellSet::EMPTY; 2],
            free: [free; 2],
            fillings: [true; 2],
            guarded: 0,
            guardian_digits: DigitSet::EMPTY,
        }
    }
}

struct Grower<'a, const W: usize> {
    position: &'a Position,
    shape: &'a Shape,
    houses: &'a [CellSet<W>],
    visit: &'a mut dyn FnMut(&Pattern),
    pair: DigitSet,
    /// Per digit of the pair, the cells that can hold it.
    places: [CellSet<W>; 2],
    cells: Vec<(Cell, DigitSet)>,
}

impl<const W: usize> Grower<'_, W> {
    fn add(&mut self, mut partial: Partial<W>, cell: Cell, side: usize) {
        let further = self.position.candidates(cell) - self.pair;
        partial.guarded += usize::from(!further.is_empty());
        partial.guardian_digits |= further;
        partial.fillings =
            [0, 1].map(|digit| partial.fillings[digit] && self.places[digit ^ side].contains(cell));
        let is_too_guarded = partial.guarded > self.shape.most_guarded && partial.guardian_digits.len() > 1;
        if is_too_guarded || partial.fillings == [false; 2] {
            return;
        }
        partial.sides[side] = partial.sides[side].with(cell);
        partial.free = partial.free.map(|free| free.without(cell));
        partial.free[side] = partial.free[side] - self.position.layout().peer_set(cell);
        self.cells.push((cell, self.pair));
        match self.fewest_partners(&partial) {
            Some((partners, side)) if self.cells.len() < *self.shape.lengths.end() => {
                partners.iter().for_each(|partner| self.add(partial, partner, side));
            }
            None if partial.guarded > 0 && self.shape.lengths.contains(&self.cells.len()) => {
                (self.visit)(&Pattern::new(self.position, &self.cells));
            }
            _ => {}
        }
        self.cells.pop();
    }

    /// Of the houses that lack a side, the one with the fewest cells to offer: those cells and the side.
    fn fewest_partners(&self, partial: &Partial<W>) -> Option<(CellSet<W>, usize)> {
        let layout = self.position.declared_layout();
        let mut fewest: Option<(usize, CellSet<W>, usize)> = None;
        for &(cell, _) in &self.cells {
            let other_side = usize::from(partial.sides[0].contains(cell));
            for house in layout.houses_of(cell).iter().map(|house| self.houses[house.index()]) {
                if !house.meets(partial.sides[other_side]) {
                    let partners = house & partial.free[other_side];
                    if partners.is_empty() {
                        return Some((partners, other_side));
                    }
                    if fewest.is_none_or(|(least, ..)| partners.len() < least) {
                        fewest = Some((partners.len(), partners, other_side));
                    }
                }
            }
        }
        fewest.map(|(_, partners, side)| (partners, side))
    }
}
