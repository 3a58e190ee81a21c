//! Looks for templates: ways to put one digit in all its truths, with no two copies in sight of each
//! other. A fish is an argument that some candidate is in no template, so only such candidates need a
//! search for fish.

use coverset_engine::Layout;
use coverset_engine::graph::has_crossings;

use super::digit_map::DigitMap;
use crate::technique::*;

/// The placements that one question may try.
const EFFORT: usize = 1_000;

/// The placements that the questions about one digit may try together.
const DIGIT_EFFORT: usize = 10_000;

/// Whether there is a template.
pub(crate) enum Answer<const W: usize> {
    /// These cells are one, with any that could join it.
    Found(CellSet<W>),
    Impossible,
    Undecided,
}

pub(crate) struct TemplateSearch<'a, const W: usize> {
    layout: &'a Layout,
    map: &'a DigitMap<W>,
    /// Cells to try last, because a template through them is known.
    known: CellSet<W>,
    /// The placements tried for the last question.
    spent: usize,
    /// Per sector, whether the last question split on it.
    is_used: Vec<bool>,
    /// The truths still unmet at each level of the search, one level after the other.
    unmet: Vec<usize>,
}

impl<'a, const W: usize> TemplateSearch<'a, W> {
    pub fn new(layout: &'a Layout, map: &'a DigitMap<W>) -> Self {
        Self { layout, map, known: CellSet::EMPTY, spent: 0, is_used: Vec::new(), unmet: Vec::new() }
    }

    /// Looks for a template of `truths` that takes in `through`, and otherwise lies within `places`.
    pub fn ask(&mut self, truths: &[usize], places: CellSet<W>, through: Option<Cell>) -> Answer<W> {
        self.spent = 0;
        self.is_used.clear();
        self.is_used.resize(self.map.sectors.len(), false);
        self.unmet.clear();
        self.unmet.reserve(6 * truths.len());
        self.unmet.extend(truths);
        match through {
            Some(cell) => self.place(0, places, cell),
            None => self.split(0, places),
        }
    }

    /// Some of the digit's truths that already allow no such template, none of them spare.
    pub fn needed_truths(&mut self, places: CellSet<W>, through: Option<Cell>) -> Option<Vec<usize>> {
        let all = &self.map.truths;
        let mut refute = |truths: &[usize]| {
            matches!(self.ask(truths, places, through), Answer::Impossible)
                .then(|| truths.iter().copied().filter(|&truth| self.is_used[truth]).collect_vec())
        };
        let mut needed = refute(all)?;
        for truth in needed.clone() {
            let others = needed.iter().copied().filter(|&other| other != truth).collect_vec();
            if others.len() < needed.len() {
                needed = refute(&others).unwrap_or(needed);
            }
        }
        Some(needed)
    }

    fn place(&mut self, level: usize, places: CellSet<W>, cell: Cell) -> Answer<W> {
        self.spent += 1;
        if self.spent > EFFORT {
            return Answer::Undecided;
        }
        let next_level = self.unmet.len();
        for index in level..next_level {
            if !self.map.sectors[self.unmet[index]].cells.contains(cell) {
                self.unmet.push(self.unmet[index]);
            }
        }
        let answer = self.split(next_level, places.without(cell) - self.layout.peer_set(cell));
        self.unmet.truncate(next_level);
        match answer {
            Answer::Found(template) => Answer::Found(template.with(cell)),
            other => other,
        }
    }

    /// Tries each place of the narrowest unmet truth.
    fn split(&mut self, level: usize, places: CellSet<W>) -> Answer<W> {
        let options = |truth: usize| self.map.sectors[truth].cells & places;
        let Some(&truth) = self.unmet[level..].iter().min_by_key(|&&truth| options(truth).len()) else {
            return Answer::Found(places);
        };
        let options = options(truth);
        self.is_used[truth] = true;
        for cell in (options - self.known).iter().chain((options & self.known).iter()) {
            match self.place(level, places, cell) {
                Answer::Impossible => {}
                other => return other,
            }
        }
        Answer::Impossible
    }
}

/// What the templates of one digit say about its places.
pub(super) struct Suspects<const W: usize> {
    /// The places in no template.
    pub refuted: CellSet<W>,
    /// Those, and the places for which the effort ran out.
    pub doubtful: CellSet<W>,
}

/// What earlier positions have shown about a digit.
#[derive(Clone)]
struct Earlier<const W: usize> {
    templates: Vec<CellSet<W>>,
    refuted: CellSet<W>,
}

impl<const W: usize> Suspects<W> {
    /// The suspects of each digit, in order.
    pub fn all<'a>(view: &'a View) -> Result<&'a [Self], Interrupted> {
        let maps = DigitMap::all(view)?;
        let of_each = |earlier: &mut Vec<Earlier<W>>| {
            earlier.resize(maps.len(), Earlier { templates: Vec::new(), refuted: CellSet::EMPTY });
            maps.iter().zip(earlier).map(|(map, earlier)| Self::new(view, map, earlier)).collect()
        };
        Ok(view.derived::<Vec<Self>>(|| view.with_cache(of_each))?)
    }

    /// One template clears all its cells, so few are needed. It lasts until one of them loses the digit.
    fn new(view: &View, map: &DigitMap<W>, earlier: &mut Earlier<W>) -> Result<Self, Interrupted> {
        let Earlier { templates, refuted } = earlier;
        templates.retain(|template| template.is_subset(map.places | map.filled));
        let known = templates.iter().fold(CellSet::EMPTY, |known, &template| known | template);
        let (mut search, mut spent) =
            (TemplateSearch { known, ..TemplateSearch::new(view.position.layout(), map) }, 0);
        for cell in (map.places - known - *refuted).iter() {
            if search.known.contains(cell) || spent > DIGIT_EFFORT {
                continue;
            }
            view.interrupt.check()?;
            match search.ask(&map.truths, map.places, Some(cell)) {
                Answer::Found(template) => {
                    search.known = search.known | template;
                    templates.push(template);
                }
                Answer::Impossible => *refuted = refuted.with(cell),
                Answer::Undecided => {}
            }
            spent += search.spent;
        }
        Ok(Self { refuted: *refuted & map.places, doubtful: map.places - search.known })
    }
}

/// The digits on which a chain or a colouring may conclude something that the rule at work has not missed
/// before. Some place of theirs is in no template, unless constraints or leftovers give links that templates lack.
pub(crate) fn promising_digits(view: &View) -> Result<DigitSet, Interrupted> {
    fn in_doubt<const W: usize>(view: &View) -> Result<DigitSet, Interrupted> {
        let (changes, digits) =
            (view.changes(), view.position.board().digits().iter().zip(Suspects::<W>::all(view)?));
        let is_promising =
            |(digit, suspects): &(_, &Suspects<W>)| changes.of_digit(*digit) && !suspects.doubtful.is_empty();
        Ok(digits.filter(is_promising).map(|(digit, _)| digit).collect())
    }
    let layout = view.position.layout();
    let has_more_links = view.position.constraints().next().is_some() || has_crossings(layout);
    if has_more_links { Ok(layout.board().all_digits()) } else { by_width!(layout, in_doubt(view)) }
}
