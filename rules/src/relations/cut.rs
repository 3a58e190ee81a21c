//! Cuts. The members of a connection form one region, so no wall of other cells parts two of them. A
//! cell that is walled off from a sure member is therefore none, and a cell that would complete a wall
//! between two sure members is one.

use coverset_engine::model::{Condition, Connection, Constraint};
use coverset_engine::{ConstraintId, fillings};
use petgraph::algo::articulation_points::articulation_points;
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::{Dfs, NodeFiltered, Walker};

use super::FAMILY;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "cut",
        "Cut",
        2.0,
        "Cells that must be connected cannot be walled off from each other.",
    ),
    find,
    describe: no_notation,
};

/// A connection in a position. Cells are known by their places in it.
struct Map<'a> {
    id: ConstraintId,
    cells: &'a [Cell],
    connection: &'a Connection,
    digits: Vec<DigitSet>,
    /// A node for each cell, and an edge between neighbours that may both be members.
    graph: UnGraph<(), ()>,
}

fn find(view: &View, findings: &mut Findings) -> Search {
    for (id, constraint) in view.position.constraints() {
        let Constraint { cells, condition: Condition::Connected(connection), .. } = constraint else {
            continue;
        };
        view.interrupt.check()?;
        Map::new(id, cells, connection, fillings::digits_of(view.position, constraint)).offer_all(findings);
    }
    Ok(())
}

impl<'a> Map<'a> {
    fn new(id: ConstraintId, cells: &'a [Cell], connection: &'a Connection, digits: Vec<DigitSet>) -> Self {
        let mut graph = UnGraph::with_capacity(cells.len(), 2 * cells.len());
        cells.iter().for_each(|_| _ = graph.add_node(()));
        let is_admitted = |place: usize| connection.admits(digits[place]);
        for place in (0..cells.len()).filter(|&place| is_admitted(place)) {
            for &next in
                connection.neighbours(place).iter().filter(|&&next| next < place && is_admitted(next))
            {
                graph.add_edge(NodeIndex::new(next), NodeIndex::new(place), ());
            }
        }
        Self { id, cells, connection, digits, graph }
    }

    fn is_sure(&self, place: usize) -> bool {
        self.connection.claims(self.digits[place])
    }

    /// Pockets are the components with no sure member, and gaps are among the articulation points.
    fn offer_all(&self, findings: &mut Findings) {
        let places = 0..self.cells.len();
        let Some(root) = places.clone().find(|&place| self.is_sure(place)) else { return };
        let main = self.region(root, None);
        let is_cut_off = |place: usize| main.binary_search(&place).is_err();
        if places.clone().any(|place| self.is_sure(place) && is_cut_off(place)) {
            return;
        }
        let cut_points = articulation_points(&self.graph);
        for place in places.filter(|&place| self.connection.admits(self.digits[place])) {
            if is_cut_off(place) {
                self.offer_pocket(place, findings);
            } else if !self.is_sure(place) && cut_points.contains(&NodeIndex::new(place)) {
                self.offer_gap(place, findings);
            }
        }
    }

    /// In order, the cells that a path of possible members reaches from `start`, without the cell at `gap`.
    fn region(&self, start: usize, gap: Option<usize>) -> Vec<usize> {
        let is_passable =
            |node: NodeIndex| Some(node.index()) != gap && self.connection.admits(self.digits[node.index()]);
        let graph = NodeFiltered::from_fn(&self.graph, is_passable);
        let reached = Dfs::new(&graph, NodeIndex::new(start)).iter(&graph).filter(|&node| is_passable(node));
        reached.map(NodeIndex::index).sorted_unstable().collect()
    }

    fn wall_round(&self, region: &[usize]) -> Vec<Cell> {
        let beside = region.iter().flat_map(|&place| self.connection.neighbours(place));
        beside
            .filter(|place| !region.contains(place))
            .map(|&place| self.cells[place])
            .sorted_unstable()
            .dedup()
            .collect()
    }

    fn candidates(&self, place: usize, digits: DigitSet) -> impl Iterator<Item = Candidate> {
        (self.digits[place] & digits).iter().map(move |digit| self.cells[place].with(digit))
    }

    fn reasoning(
        &self,
        role: &'static str,
        inside: impl Iterator<Item = usize>,
        wall: Vec<Cell>,
    ) -> Reasoning {
        Reasoning::new(Proof::Cut { constraint: self.id, wall: wall.clone() })
            .role("connection", Item::Constraint(self.id))
            .role(role, Item::Cells(inside.map(|place| self.cells[place]).sorted_unstable().collect()))
            .role("wall", Item::Cells(wall))
    }

    /// The region round `place` has no sure member, so it has none at all.
    fn offer_pocket(&self, place: usize, findings: &mut Findings) {
        let pocket = self.region(place, None);
        if pocket.iter().any(|&other| other < place) {
            return;
        }
        let wall = self.wall_round(&pocket);
        let removed = pocket.iter().flat_map(|&place| self.candidates(place, self.connection.digits));
        findings.offer(wall.len(), Outcome::eliminating(removed), |_| {
            self.reasoning("pocket", pocket.iter().copied(), wall.clone())
        });
    }

    /// If the cell at `gap` is the only way between two sure members, it is one. The smallest side is shown.
    fn offer_gap(&self, gap: usize, findings: &mut Findings) {
        let is_sure = |place: &usize| self.is_sure(*place);
        let sides = self.connection.neighbours(gap).iter().map(|&start| self.region(start, Some(gap)));
        let sides = sides.filter(|side| side.iter().any(is_sure)).unique().collect_vec();
        let Some(side) = sides.iter().min_by_key(|side| side.len()).filter(|_| sides.len() > 1) else {
            return;
        };
        let wall = self.wall_round(side);
        let removed = self.candidates(gap, self.digits[gap] - self.connection.digits);
        findings.offer(wall.len(), Outcome::eliminating(removed), |_| {
            self.reasoning("members", side.iter().copied().filter(is_sure), wall.clone())
        });
    }
}

#[cfg(test)]
mod tests {
    use coverset_engine::Interrupt;
    use coverset_engine::solve::Keep;

    use super::*;
    use crate::testing::*;

    fn shaded(givens: &str) -> Case {
        let layer = "size = 4\nlayers.shade = { values = ['white', 'black'], connected = ['black'] }";
        Case::new("classic").with(&format!("{layer}\ngivens = '{givens}'"))
    }

    #[test]
    fn a_pocket_with_no_member_stays_empty() {
        let case = shaded("r1c2.shade=white r2c1.shade=white r3c3.shade=black");
        assert_eq!(
            case.texts("cut"),
            [
                "With r1c2 and r2c1 in the way, the black region cannot reach r1c1. So r1c1 is white. => r1c1 is white"
            ]
        );
    }

    #[test]
    fn the_only_way_out_is_taken() {
        let case = shaded("r1c1.shade=black r1c2.shade=white r4c4.shade=black");
        assert_eq!(case.concludes("cut"), "r2c1 is black");
    }

    /// The search cannot afford to build a graph, and has a routine of its own.
    #[test]
    fn the_search_removes_what_petgraph_finds() {
        let mut with_cuts = 0;
        for pattern in (0..120_u64).map(|seed| seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 16) {
            let shades = (0..16).filter_map(|cell| {
                let shade = ["black", "white", "white"].get((pattern >> (3 * cell)) as usize % 8)?;
                Some(format!("r{}c{}.shade={shade}", cell / 4 + 1, cell % 4 + 1))
            });
            let position = shaded(&shades.format(" ").to_string()).setup().position();
            let (_, constraint) = position.constraints().exactly_one().ok().unwrap();
            let Condition::Connected(connection) = &constraint.condition else { panic!("not a connection") };
            let digits = fillings::digits_of(&position, constraint);
            let kept = connection.support(&digits);
            let lost = itertools::izip!(&constraint.cells, &digits, &kept)
                .filter(|(.., kept)| !kept.is_empty())
                .flat_map(|(&cell, &digits, &kept)| {
                    (digits - kept).iter().map(move |digit| cell.with(digit))
                });
            let mut findings = Findings::new(Keep::All, RuleRef::Builtin(&RULE));
            find(&View::new(&position, Interrupt::NEVER), &mut findings).unwrap();
            let found = findings
                .into_steps()
                .into_iter()
                .flat_map(|step| step.outcome.eliminate)
                .sorted_unstable()
                .collect_vec();
            assert_eq!(found, lost.collect_vec(), "{pattern:o}");
            with_cuts += usize::from(!found.is_empty());
        }
        assert!(with_cuts >= 30, "only {with_cuts} grids had a cut");
    }

    #[test]
    fn digits_can_be_connected_too() {
        let case = Case::new("blank").with("size = 4\nconnected = ['1/2']").givens("r1c1=1 r1c2=3 r4c4=1");
        assert_eq!(case.concludes("cut"), "-34 r2c1");
    }

    #[test]
    fn a_lone_member_needs_no_way_out_and_a_pocket_may_hold_them_all() {
        shaded("r1c1.shade=black r1c2.shade=white").finds_nothing("cut");
        shaded("r1c2.shade=white r2c1.shade=white").finds_nothing("cut");
    }
}
