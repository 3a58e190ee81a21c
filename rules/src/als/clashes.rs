//! Candidates that cannot both be true because together they take two digits from an almost locked
//! set, which can spare only one.

use coverset_engine::Digit;

use super::index::Index;
use super::passage::Passage;
use crate::technique::*;

pub(super) struct Clashes<const W: usize> {
    digit_count: usize,
    /// Per candidate, where its row starts. Those that strike no group share the first, which is empty.
    starts: Vec<usize>,
    /// A row has, per digit, the cells in which that digit clashes with the candidate.
    rows: Vec<CellSet<W>>,
}

impl<const W: usize> Clashes<W> {
    /// The clashes of the view's position, built on first use.
    pub fn of<'a>(view: &'a View) -> Result<&'a Self, Interrupted> {
        let index = Index::<W>::of(view)?;
        view.derived(|| {
            let digit_count = index.places.len();
            let mut starts = vec![0; view.position.board().variable_count() * digit_count];
            let mut row = vec![CellSet::EMPTY; digit_count];
            let mut rows = row.clone();
            for (id, group) in index.groups.iter().enumerate() {
                view.interrupt.check()?;
                row.fill(CellSet::EMPTY);
                for partner in index.partners(id).iter().map(|&(partner, _)| &index.groups[partner]) {
                    row[partner.digit.index()] = row[partner.digit.index()] | partner.targets;
                }
                for cell in group.targets.iter() {
                    let start = &mut starts[cell.index() * digit_count + group.digit.index()];
                    if *start == 0 {
                        *start = rows.len();
                        rows.resize(*start + digit_count, CellSet::EMPTY);
                    }
                    rows[*start..].iter_mut().zip(&row).for_each(|(known, &more)| *known = *known | more);
                }
            }
            Ok(Self { digit_count, starts, rows })
        })
    }

    /// Whether `candidate` takes a digit from any set.
    pub fn involve(&self, candidate: Candidate) -> bool {
        self.start(candidate) != 0
    }

    /// The cells that cannot hold `digit` if `candidate` is true, for a set's sake or as its peers.
    pub fn barred(&self, position: &Position, candidate: Candidate, digit: Digit) -> CellSet<W> {
        if digit == candidate.digit {
            position.layout().peer_set(candidate.cell)
        } else {
            self.rows[self.start(candidate) + digit.index()]
        }
    }

    /// Those of `cells` in which `candidate` bars every digit. `places` has the cells of each digit.
    pub fn emptied(
        &self,
        position: &Position,
        candidate: Candidate,
        places: &[CellSet<W>],
        cells: CellSet<W>,
    ) -> CellSet<W> {
        (0..).map(Digit).zip(places).fold(cells.without(candidate.cell), |cells, (digit, &places)| {
            cells - (places - self.barred(position, candidate, digit))
        })
    }

    fn start(&self, candidate: Candidate) -> usize {
        self.starts[candidate.cell.index() * self.digit_count + candidate.digit.index()]
    }
}

impl<const W: usize> Index<W> {
    /// The smallest set from which `first` takes the entry and `second` the exit.
    pub fn clash(&self, first: Candidate, second: Candidate) -> Option<Passage> {
        let passages = self.struck_by(first).flat_map(|entry| {
            self.partners(entry).iter().map(move |&(exit, set)| Passage { set, entry, exit })
        });
        let is_struck = |passage: &Passage| {
            let exit = &self.groups[passage.exit];
            exit.digit == second.digit && exit.targets.contains(second.cell)
        };
        passages.filter(is_struck).min_by_key(|passage| passage.set)
    }
}
