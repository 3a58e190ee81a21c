//! The slots that meet every template through a base. Each template carries the slots that it meets as
//! bits, so intersecting a few templates leaves no slot for most bases.

use coverset_engine::Digit;
use smallvec::SmallVec;

use super::grid::Grid;
use super::pattern::Slot;
use super::templates::Template;
use crate::technique::*;
use coverset_engine::propagate::Incidence;

/// The slots that a template meets, or that all of several do.
#[derive(Clone, Copy)]
struct Trace<const W: usize> {
    cells: CellSet<W>,
    pairs: PairBits,
}

/// Object pairs by their number. Where there are more than bits, some share one.
type PairBits = u128;

fn pair_bit(number: usize) -> PairBits {
    1 << (number % PairBits::BITS as usize)
}

/// The possible targets of a position.
pub(super) struct Targets<const W: usize> {
    object_pairs: Vec<Slot<W>>,
    /// Per cell, the object pairs that it is in.
    pairs_at: Vec<PairBits>,
    /// Per digit, its whole templates if it has them.
    whole: Vec<Vec<Trace<W>>>,
    /// Per digit and cell, the numbers of those that can take in the cell.
    through: Vec<Incidence>,
}

impl<const W: usize> Targets<W> {
    pub fn new(grid: &Grid<W>) -> Self {
        let (object_pairs, cell_count) = (Slot::object_pairs(grid), grid.position.board().variable_count());
        let mut pairs_at = vec![0; cell_count];
        for (number, slot) in object_pairs.iter().enumerate() {
            slot.cells.iter().for_each(|cell| pairs_at[cell.index()] |= pair_bit(number));
        }
        let mut this = Self { object_pairs, pairs_at, whole: Vec::new(), through: Vec::new() };
        for map in grid.maps {
            let templates = grid.whole_templates(map.digit).unwrap_or_default();
            this.whole.push(templates.iter().map(|template| this.trace(template)).collect());
            let reaches = templates.iter().map(|template| template.reach.iter().map(Cell::index));
            this.through.push(Incidence::new(cell_count, reaches));
        }
        this
    }

    fn trace(&self, &Template { cells, .. }: &Template<W>) -> Trace<W> {
        Trace { cells, pairs: cells.iter().fold(0, |pairs, cell| pairs | self.pairs_at[cell.index()]) }
    }

    /// Those `templates` of `digit` that can take in a cell of `base`.
    pub fn partial(&self, digit: Digit, templates: &[Template<W>], base: CellSet<W>) -> Partial<W> {
        let touching = templates.iter().filter(|template| template.reach.meets(base));
        let traces = touching.map(|template| self.trace(template)).collect_vec();
        Partial { digit, numbers: (0..traces.len()).collect(), traces }
    }

    /// The choice for a base with these `digits`. Those without whole templates have `partial` ones.
    pub fn for_base<'a>(
        &'a self,
        base: CellSet<W>,
        digits: DigitSet,
        partial: &'a [Partial<W>],
    ) -> Choice<'a, W> {
        let mut lists = SmallVec::new();
        for digit in digits.iter() {
            let (whole, through) = (&self.whole[digit.index()], &self.through[digit.index()]);
            let own =
                partial.iter().filter(|own| own.digit == digit).map(|own| (&own.traces, &own.numbers[..]));
            let each = base.iter().map(|cell| (whole, through.sets_of(cell.index()))).chain(own);
            lists.extend(each.filter(|(_, numbers)| !numbers.is_empty()).map(|(all, numbers)| List {
                digit,
                all,
                numbers,
            }));
        }
        Choice { targets: self, base, digits, lists }
    }
}

/// For a digit with too many whole templates, those of a few houses.
pub(super) struct Partial<const W: usize> {
    digit: Digit,
    traces: Vec<Trace<W>>,
    numbers: Vec<usize>,
}

/// Some templates of a digit: one at least.
struct List<'a, const W: usize> {
    digit: Digit,
    all: &'a [Trace<W>],
    numbers: &'a [usize],
}

impl<const W: usize> List<'_, W> {
    /// Those that miss `cells`.
    #[inline]
    fn missing(&self, cells: CellSet<W>) -> impl Iterator<Item = &Trace<W>> {
        self.numbers.iter().map(|&number| &self.all[number]).filter(move |trace| !trace.cells.meets(cells))
    }
}

/// The targets that one base has to choose from.
pub(super) struct Choice<'a, const W: usize> {
    targets: &'a Targets<W>,
    base: CellSet<W>,
    digits: DigitSet,
    lists: SmallVec<[List<'a, W>; 12]>,
}

impl<const W: usize> Choice<'_, W> {
    #[inline]
    fn lists_of(&self, digits: DigitSet) -> impl Iterator<Item = &List<'_, W>> {
        self.lists.iter().filter(move |list| digits.contains(list.digit))
    }

    /// Whether `cells` meet every template of `digits`.
    #[inline]
    pub fn is_hit(&self, digits: DigitSet, cells: CellSet<W>) -> bool {
        self.lists_of(digits).all(|list| list.missing(cells).next().is_none())
    }

    /// The slots that meet the first template. Any targets include one.
    pub fn openers(&self) -> impl Iterator<Item = Slot<W>> {
        let lowest = self.lists.first().map_or(DigitSet::EMPTY, |list| DigitSet::of(list.digit));
        let first =
            self.lists_of(lowest).min_by_key(|list| list.numbers[0]).map(|list| list.all[list.numbers[0]]);
        let Trace { cells, pairs } = first.unwrap_or(Trace { cells: CellSet::EMPTY, pairs: 0 });
        let pairs = self.pairs(pairs).filter(move |slot| slot.cells.meets(cells));
        (cells - self.base).iter().map(Slot::of_cell).chain(pairs)
    }

    /// The object pairs with these bits that can serve the base.
    #[inline]
    fn pairs(&self, bits: PairBits) -> impl Iterator<Item = Slot<W>> {
        let all = &self.targets.object_pairs;
        let words = CellSet([bits as u64, (bits >> u64::BITS) as u64]);
        let starts = (0..all.len()).step_by(PairBits::BITS as usize);
        let marked =
            starts.flat_map(move |start| words.iter().filter_map(move |bit| all.get(start + bit.index())));
        marked.copied().filter(|slot| slot.suits(self.base, self.digits))
    }

    /// Visits the slots with no spare cell that meet the templates of `digits` which `chosen` misses, if there are any.
    pub fn hitting(&self, digits: DigitSet, chosen: CellSet<W>, mut visit: impl FnMut(Slot<W>)) {
        let (mut common, mut is_any) =
            (Trace { cells: CellSet([u64::MAX; W]) - self.base, pairs: PairBits::MAX }, false);
        let mut narrow = |trace: &Trace<W>| {
            (common, is_any) =
                (Trace { cells: common.cells & trace.cells, pairs: common.pairs & trace.pairs }, true);
            (common.pairs != 0) | !common.cells.is_empty()
        };
        // Templates of different digits have least in common, so one of each comes first.
        if !self.lists_of(digits).all(|list| list.missing(chosen).next().is_none_or(&mut narrow))
            || !self.lists_of(digits).all(|list| list.missing(chosen).all(&mut narrow))
            || !is_any
        {
            return;
        }
        let Trace { cells, pairs } = common;
        cells.iter().map(Slot::of_cell).for_each(&mut visit);
        let is_needed = |slot: &Slot<W>| !slot.cells.meets(cells) && self.is_hit(digits, chosen | slot.cells);
        self.pairs(pairs).filter(is_needed).for_each(visit);
    }
}
