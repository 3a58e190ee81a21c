//! Which candidates a chain of almost locked sets removes at all. This is a breadth-first search from
//! many of them at once: each group carries, as bits, the suspects that reach it.

use std::sync::Mutex;

use super::index::{GroupId, Index};
use crate::technique::*;

/// Suspects by their place in a [`Sweep`], which takes this many words of them.
type Suspects = CellSet<WORDS>;
const WORDS: usize = 4;

/// The searches of a position. The three rules for chains take them further in turn.
struct Sweeps(Mutex<Vec<Sweep>>);

/// The candidates that chains of up to `most_sets` remove, each with the fewest sets that it takes, in order.
pub(super) fn victims<const W: usize>(
    view: &View,
    index: &Index<W>,
    most_sets: usize,
) -> Result<Vec<(usize, Candidate)>, Interrupted> {
    let Sweeps(sweeps) = view.derived(|| Ok(Sweeps(Mutex::new(Sweep::all(view.position, index)))))?;
    let mut victims = Vec::new();
    for sweep in sweeps.lock().expect("no search panics").iter_mut() {
        while sweep.sets < most_sets && !sweep.standing.is_empty() {
            view.interrupt.check()?;
            sweep.add_set(index);
        }
        victims.extend(sweep.victims.iter().filter(|&&(sets, _)| sets <= most_sets));
    }
    victims.sort_unstable();
    Ok(victims)
}

struct Sweep {
    suspects: Vec<Candidate>,
    /// Per group, the suspects that it removes if it is true.
    targets: Vec<Suspects>,
    /// The suspects that no chain has removed, while a longer one still may.
    standing: Suspects,
    /// The length of the chains so far, and where they have led.
    sets: usize,
    falsified: Wave,
    verified: Wave,
    victims: Vec<(usize, Candidate)>,
}

impl Sweep {
    /// Enough for all the candidates that strike some group.
    fn all<const W: usize>(position: &Position, index: &Index<W>) -> Vec<Self> {
        let mut struck = vec![CellSet::<W>::EMPTY; index.places.len()];
        for group in &index.groups {
            struck[group.digit.index()] = struck[group.digit.index()] | group.targets;
        }
        let suspects = position.open_candidates().filter(|one| struck[one.digit.index()].contains(one.cell));
        let board = position.board();
        let sweep = |suspects: &[Candidate]| {
            let mut places = vec![None; board.candidate_count()];
            for (place, &suspect) in suspects.iter().enumerate() {
                places[board.index_of(suspect)] = Some(Cell::new(place));
            }
            let targets = index.groups.iter().map(|group| {
                group
                    .targets
                    .iter()
                    .filter_map(|cell| places[board.index_of(cell.with(group.digit))])
                    .collect()
            });
            let targets = targets.collect_vec();
            let nowhere = vec![Suspects::EMPTY; targets.len()];
            Self {
                suspects: suspects.to_vec(),
                standing: (0..suspects.len()).map(Cell::new).collect(),
                sets: 0,
                falsified: Wave { reached: targets.clone(), passed_on: nowhere.clone() },
                verified: Wave { reached: nowhere.clone(), passed_on: nowhere },
                targets,
                victims: Vec::new(),
            }
        };
        suspects.collect_vec().chunks(WORDS * u64::BITS as usize).map(sweep).collect()
    }

    fn add_set<const W: usize>(&mut self, index: &Index<W>) {
        let Self { falsified, verified, standing, .. } = self;
        verified.advance(*standing, |group, suspects| {
            index.rivals(group).iter().for_each(|&rival| falsified.reach(rival, suspects));
        });
        *standing = falsified.advance(*standing, |group, suspects| {
            index.partners(group).iter().for_each(|&(partner, _)| verified.reach(partner, suspects));
        });
        let hits = verified.reached.iter().zip(&self.targets).map(|(&reached, &targets)| reached & targets);
        let fallen = hits.fold(Suspects::EMPTY, |all, more| all | more) & *standing;
        *standing = *standing - fallen;
        self.sets += 1;
        self.victims.extend(fallen.iter().map(|place| (self.sets, self.suspects[place.index()])));
    }
}

/// Per group, the suspects that have reached it, and those of them already passed on.
struct Wave {
    reached: Vec<Suspects>,
    passed_on: Vec<Suspects>,
}

impl Wave {
    #[inline]
    fn reach(&mut self, group: GroupId, suspects: Suspects) {
        self.reached[group] = self.reached[group] | suspects;
    }

    /// Passes on the new arrivals among `wanted`, and returns them all.
    fn advance(&mut self, wanted: Suspects, mut pass_on: impl FnMut(GroupId, Suspects)) -> Suspects {
        let mut moved = Suspects::EMPTY;
        for (group, (&reached, passed_on)) in self.reached.iter().zip(&mut self.passed_on).enumerate() {
            let new = (reached - *passed_on) & wanted;
            if !new.is_empty() {
                (*passed_on, moved) = (reached, moved | new);
                pass_on(group, new);
            }
        }
        moved
    }
}
