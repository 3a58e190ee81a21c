//! The count that fish and general logic share: truths, links, multiplicity and rank.
//!
//! Let net(x) be the number of links that contain x less the number of truths that do, a set counting
//! as often as it is listed. Every truth holds a true candidate and every link at most one, so over the
//! true candidates net adds up to at most the rank, links less truths. If no net is negative, a
//! candidate whose net exceeds the rank is false.
//!
//! A candidate with a negative net is a fin. A victim that excludes every fin may ignore them, and with
//! them any link whose part in the truths it excludes altogether.

use std::collections::BTreeMap;

use crate::technique::*;

/// Truths and links, with the net of every candidate in them. All arithmetic is in integers.
#[derive(Clone, Debug)]
pub struct Tally {
    /// The base sets.
    pub truths: Vec<Set>,
    /// The cover sets.
    pub links: Vec<Set>,
    nets: BTreeMap<Candidate, i64>,
}

impl Tally {
    /// Counts sets that are known to be truths and links of `position`.
    pub fn new(position: &Position, truths: Vec<Set>, links: Vec<Set>) -> Self {
        let mut nets = BTreeMap::new();
        for (sets, sign) in [(&links, 1), (&truths, -1)] {
            sets.iter()
                .flat_map(|set| position.live(set))
                .for_each(|candidate| *nets.entry(candidate).or_default() += sign);
        }
        Self { truths, links, nets }
    }

    /// Links less truths.
    pub fn rank(&self) -> i64 {
        self.links.len() as i64 - self.truths.len() as i64
    }

    /// The candidates that lie in more truths than links.
    pub fn fins(&self) -> impl Iterator<Item = Candidate> + Clone {
        self.nets.iter().filter(|&(_, &net)| net < 0).map(|(&candidate, _)| candidate)
    }

    /// The open candidates that the plain rule removes: none if there is a fin.
    pub fn counted(&self, position: &Position) -> Vec<Candidate> {
        let beyond_rank = self
            .nets
            .iter()
            .filter(|&(candidate, &net)| net > self.rank() && position.is_open(candidate.cell));
        if self.fins().next().is_some() {
            Vec::new()
        } else {
            beyond_rank.map(|(&candidate, _)| candidate).collect()
        }
    }

    /// The open candidates that the count refutes once all that they directly exclude is struck.
    /// This takes in [`Tally::counted`], finned forms, and victims outside every link.
    pub fn victims(&self, position: &Position) -> Vec<Candidate> {
        let layout = position.layout();
        let in_truths: Vec<Candidate> =
            self.truths.iter().flat_map(|set| position.live(set)).sorted_unstable().dedup().collect();
        let covered_by = |link| {
            position.live(link).filter(|candidate| in_truths.binary_search(candidate).is_ok()).collect_vec()
        };
        let covered = self.links.iter().map(covered_by).collect_vec();
        let fins = self.fins().collect_vec();
        let refutes = |&victim: &Candidate| {
            if !fins.iter().all(|&fin| fin == victim || layout.excludes(victim, fin)) {
                return false;
            }
            let is_spare =
                |members: &&Vec<Candidate>| members.iter().all(|&member| layout.excludes(victim, member));
            let own_net = if in_truths.binary_search(&victim).is_ok() { self.nets[&victim] } else { 0 };
            own_net + covered.iter().filter(is_spare).count() as i64 > self.rank()
        };
        position.open_candidates().filter(refutes).collect()
    }

    /// The proof, with the roles `base`, `cover` and, if there are any, `fin`.
    pub fn reasoning(&self) -> Reasoning {
        let fins = self.fins().collect_vec();
        Reasoning::counting(self.truths.clone(), self.links.clone())
            .roles("fin", (!fins.is_empty()).then_some(Item::Candidates(fins)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    /// The rank, then the fins, what the plain rule removes, and all victims.
    fn evaluate(case: Case, truths: &str, links: &str) -> (i64, [String; 3]) {
        let position = case.setup().position();
        let sets = |names: &str| {
            names.split(' ').map(|name| notation::parse_set(position.layout(), name).unwrap()).collect()
        };
        let tally = Tally::new(&position, sets(truths), sets(links));
        let outcome = Outcome::eliminating(tally.victims(&position));
        if outcome.changes_grid() {
            coverset_engine::check::check(
                &position,
                &outcome,
                &tally.reasoning().proof,
                coverset_engine::Interrupt::NEVER,
            )
            .unwrap();
        }
        let lists = [tally.fins().collect(), tally.counted(&position), outcome.eliminate];
        (tally.rank(), lists.map(|list| notation::candidates(position.board(), &list).render(&position)))
    }

    #[test]
    fn rank_zero_clears_the_links() {
        let x_wing = Case::new("classic").only("1r1", "r1c15").only("1r5", "r5c15");
        assert_eq!(
            evaluate(x_wing, "1r1 1r5", "1c1 1c5"),
            (0, ["", "(1)r2346789c15", "(1)r2346789c15"].map(String::from))
        );
    }

    #[test]
    fn a_fin_is_covered_by_a_further_link_or_seen_by_the_victim() {
        let finned = Case::new("classic").only("1r1", "r1c125").only("1r5", "r5c15");
        assert_eq!(
            evaluate(finned.clone(), "1r1 1r5", "1c1 1c5"),
            (0, ["(1)r1c2", "", "(1)r23c1"].map(String::from))
        );
        assert_eq!(
            evaluate(finned, "1r1 1r5", "1c1 1c5 1b1"),
            (1, ["", "(1)r23c1", "(1)r23c1"].map(String::from))
        );
    }

    #[test]
    fn a_candidate_in_two_truths_needs_two_links() {
        let crossing = Case::new("classic").only("1r1", "r1c15").only("1c1", "r15c1");
        assert_eq!(evaluate(crossing, "1r1 1c1", "1c5 1r5").1[..2], ["(1)r1c1", ""]);
    }
}
