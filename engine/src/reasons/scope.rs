//! One point of a proof: its marks, and the premises that a line uses there.

use itertools::Itertools;

use super::words::{self, Change};
use super::{Reason, sentences};
use crate::model::{Clue, Condition, Sight};
use crate::propagate::Marks;
use crate::{
    Board, Candidate, Cell, Claim, ConstraintId, DigitSet, Fact, HouseId, Hypothesis, Inference, JoinText,
    Line, Position, Proof, Set, Text, notation, text,
};

#[derive(Clone)]
pub(super) struct Scope<'a> {
    pub position: &'a Position,
    pub marks: Marks,
    /// In how many suppositions and cases it stands.
    pub depth: usize,
    /// What has been supposed or shown true, and false.
    pub chosen: Vec<Candidate>,
    removed: Vec<Candidate>,
    /// The cells that a supposition has left one digit, and so has named with it.
    pub supposed: Vec<Cell>,
    /// The addresses of all the proof's lines.
    addresses: &'a [usize],
}

/// A line of sight that a sentence must name: any but a row, a column or a box.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Unusual {
    House(HouseId),
    Pair(ConstraintId),
}

/// The houses that are no row, column or box.
struct UnusualHouses(Vec<HouseId>);

impl<'a> Scope<'a> {
    pub fn new(position: &'a Position) -> Self {
        Self::of_proof(position, &[])
    }

    pub fn of_proof(position: &'a Position, addresses: &'a [usize]) -> Self {
        Self {
            position,
            marks: Marks::new(position),
            depth: 0,
            chosen: Vec::new(),
            removed: Vec::new(),
            supposed: Vec::new(),
            addresses,
        }
    }

    pub fn board(&self) -> &'a Board {
        self.position.board()
    }

    pub fn sight(&self) -> Sight<'_> {
        self.marks.sight(self.position.layout())
    }

    /// The same marks in a position that has learned more.
    pub fn within<'b>(&'b self, position: &'b Position) -> Scope<'b> {
        Scope { position, ..self.clone() }
    }

    pub fn live(&self, set: &Set) -> Vec<Candidate> {
        set.members(self.position.layout()).filter(|&one| self.marks.has(one)).collect()
    }

    fn choose(&mut self, candidate: Candidate) {
        self.marks.choose(self.position.layout(), candidate);
        self.chosen.push(candidate);
    }

    pub fn strike(&mut self, candidates: &[Candidate]) {
        candidates.iter().for_each(|&one| self.marks.strike(one));
        self.removed.extend(candidates);
    }

    pub fn draw(&mut self, inference: &Inference) {
        match inference {
            Inference::Single { candidate, .. } => self.choose(*candidate),
            Inference::Narrowing { removed, .. } => {
                self.strike(removed);
                for &Candidate { cell, .. } in removed {
                    let last = self.marks.digits(cell).single().filter(|_| !self.marks.is_chosen(cell));
                    last.into_iter().for_each(|digit| self.choose(cell.with(digit)));
                }
            }
        }
    }

    /// One level deeper, where `hypothesis` holds, unless it is already known not to.
    pub fn under(&self, hypothesis: &Hypothesis) -> Option<Self> {
        let mut scope = Self { depth: self.depth + 1, ..self.clone() };
        scope.strike(&hypothesis.fails);
        let only = hypothesis.fails.iter().map(|one| one.cell).all_equal_value().ok();
        scope.supposed.extend(only.filter(|&cell| scope.marks.digits(cell).len() == 1));
        for &candidate in &hypothesis.holds {
            scope.marks.has(candidate).then(|| scope.choose(candidate))?;
        }
        Some(scope)
    }

    /// Each way in which one of `claims` could still be wrong, with the scope in which it is.
    pub fn denials(&self, claims: &[Claim]) -> Vec<(Hypothesis, Self)> {
        let is_known = |claim: &&Claim| matches!(claim, Claim::True(one) if self.chosen.contains(one));
        let all =
            claims.iter().filter(|claim| !is_known(claim)).flat_map(|claim| claim.denials(self.position));
        all.filter_map(|hypothesis| self.under(&hypothesis).map(|scope| (hypothesis, scope))).collect()
    }

    /// What the placements and eliminations among `claims` do to their cells.
    pub fn changes(&self, claims: &[Claim]) -> Vec<Change> {
        let mut changes: Vec<Change> = Vec::new();
        for &claim in claims {
            let (cell, lost) = match claim {
                Claim::True(one) if !self.marks.is_chosen(one.cell) => {
                    (one.cell, DigitSet(!DigitSet::of(one.digit).0))
                }
                Claim::False(one) if self.marks.has(one) => (one.cell, DigitSet::of(one.digit)),
                _ => continue,
            };
            match changes.iter_mut().find(|change| change.0 == cell) {
                Some(change) => change.2 -= lost,
                None => changes.push((cell, self.marks.digits(cell), self.marks.digits(cell) - lost)),
            }
        }
        changes
    }

    /// The statements of `claims`. Facts are left out if there is more to say.
    pub fn statements(&self, claims: &[Claim]) -> Vec<Text> {
        let losses = words::losses(self.board(), &self.changes(claims));
        if losses.is_empty() { self.facts(claims) } else { losses }
    }

    /// The statements of the facts among `claims`. Digits that lie in the same cells are said together.
    pub fn facts(&self, claims: &[Claim]) -> Vec<Text> {
        let facts =
            claims.iter().filter_map(|claim| if let Claim::Fact(fact) = claim { Some(*fact) } else { None });
        let lone = |fact: &Fact| {
            let Fact::Truth(set) = fact else { return None };
            let (cells, digits) = self.presence(set)?;
            Some((cells, digits.single()?))
        };
        let said = |fact: &Fact| {
            let Some((cells, _)) = lone(fact) else { return self.fact(fact) };
            let alike = facts.clone().filter_map(lone).filter(|other| other.0 == cells);
            let digits = alike.map(|(_, digit)| words::a_digit(self.board(), digit)).listed("and");
            Some(text!("there is {} in {}", digits, Text::cells(cells)))
        };
        facts.clone().filter_map(said).unique().collect()
    }

    /// If a truth says just that one of some digits is in one of several cells: those cells and digits.
    pub fn presence(&self, truth: &Set) -> Option<(Vec<Cell>, DigitSet)> {
        let live = self.live(truth);
        let (cells, digits) = (
            live.iter().map(|one| one.cell).dedup().collect_vec(),
            live.iter().map(|one| one.digit).collect(),
        );
        let count: usize = cells.iter().map(|&cell| (self.marks.digits(cell) & digits).len()).sum();
        let is_it =
            count == live.len() && cells.len() > 1 && cells.iter().all(|&cell| self.board().is_drawn(cell));
        is_it.then_some((cells, digits))
    }

    /// That one candidate of a truth is true.
    pub fn one_of(&self, truth: &Set) -> Text {
        match (truth, self.presence(truth)) {
            (Set::Listed(_), Some((cells, digits))) => {
                let digits = digits.iter().map(|digit| words::a_digit(self.board(), digit)).listed("or");
                text!("there is {} in {}", digits, Text::cells(cells))
            }
            _ => words::options(self.position, truth, &self.live(truth)),
        }
    }

    /// A truth or a link as a statement.
    pub fn fact(&self, fact: &Fact) -> Option<Text> {
        let board = self.board();
        match fact {
            Fact::Truth(set) => (!self.live(set).is_empty()).then(|| self.one_of(set)),
            Fact::Link(set) => {
                let each = self.live(set).into_iter().map(|one| words::one_of(board, &[one])).collect_vec();
                Some(match each.len() {
                    2 => text!("it cannot be both that {}", each.joined(" and that ")),
                    _ => text!("at most one of these holds: {}", each.joined(", ")),
                })
            }
            _ => fact.equal_cells(board).map(|[a, b]| text!("{} and {} hold the same digit", a, b)),
        }
    }

    /// `So r1c1 is not 5.`
    pub fn conclusion(&self, claims: &[Claim]) -> Vec<Reason> {
        self.listed(self.clause(text!("so ")), self.statements(claims))
    }

    /// Sentences in which `items` follow the words of `lead`.
    pub fn listed(&self, lead: Reason, items: Vec<Text>) -> Vec<Reason> {
        sentences::listed(self.position, lead, items.iter().map(|item| item.spelled(self.position)).collect())
    }

    /// A clause that rests on no premise of its own.
    pub fn clause(&self, text: Text) -> Reason {
        Reason { text: text.spelled(self.position), depth: self.depth, ..Reason::default() }
    }

    /// A sentence that rests on none.
    pub fn sentence(&self, text: Text) -> Vec<Reason> {
        sentences::finished(self.position, self.clause(text))
    }

    pub fn title(&self, id: ConstraintId) -> Text {
        notation::title(self.position, id).spelled(self.position)
    }

    /// The titles of some constraints, each once. Several two-cell clues are named by their kinds and all their cells.
    pub fn titles(&self, ids: &[ConstraintId]) -> Text {
        let layout = self.position.layout();
        let small: Option<Vec<&Clue>> =
            ids.iter().map(|&id| layout.clue_of(id).filter(|clue| clue.cells.len() == 2)).collect();
        let Some(clues) = small.filter(|clues| !clues.iter().all_equal()) else {
            return ids
                .iter()
                .map(|&id| self.title(id))
                .unique_by(|title| title.render(self.position))
                .listed("and");
        };
        let counts = clues.iter().counts_by(|clue| &clue.label);
        let kind = |label: &String| {
            if counts[label] > 1 { notation::word_for(&format!("a {label}"), 2) } else { label.clone() }
        };
        let cells =
            Text::cells(clues.iter().flat_map(|clue| &clue.cells).map(|&cell| self.board().holder(cell)));
        text!("the {} on {}", clues.iter().map(|clue| &clue.label).unique().map(kind).listed("and"), cells)
    }

    /// `cited` without the titles of these constraints, which its sentences name in their own way.
    pub fn having_named<'i>(&self, mut cited: Reason, ids: impl Iterator<Item = &'i ConstraintId>) -> Reason {
        let named = ids.map(|&id| self.title(id).render(self.position)).collect_vec();
        cited.titles.retain(|title| !named.contains(&title.render(self.position)));
        cited
    }

    /// A clause without words yet that stands for `line`, and cites all that it uses here.
    pub fn citing(&self, line: Line) -> Reason {
        self.citing_for(line, &[])
    }

    /// The same for a line that serves for all of `claims`.
    pub fn citing_for(&self, line: Line, claims: &[Claim]) -> Reason {
        let (position, layout) = (self.position, self.position.layout());
        let (mut houses, mut constraints) = (line.houses(), line.constraints());
        let named = houses.len();
        for unusual in self.unusual_sight(line, claims) {
            match unusual {
                Unusual::House(id) => houses.push(id),
                Unusual::Pair(id) => constraints.push(id),
            }
        }
        let names = houses.iter().map(|&id| &layout.house(id).name);
        let names = names.chain(constraints.iter().map(|&id| &position.constraint(id).name));
        let titles = houses[named..].iter().map(|&id| words::house(position, id).spelled(position));
        Reason {
            depth: self.depth,
            premises: names.unique().cloned().collect(),
            lines: self.addresses.iter().positions(|&address| address == line.address()).collect(),
            titles: constraints.iter().map(|&id| self.title(id)).chain(titles).collect(),
            ..Reason::default()
        }
    }

    fn unusual_houses(&self) -> &'a [HouseId] {
        let find = |layout: &crate::Layout| {
            UnusualHouses(layout.houses().filter(|one| !one.1.is_usual()).map(|one| one.0).collect())
        };
        &self.position.layout().derived(find).0
    }

    /// Through what the candidates that `line` reads have been struck, and its cells exclude each other.
    fn unusual_sight(&self, line: Line, claims: &[Claim]) -> Vec<Unusual> {
        if self.unusual_houses().is_empty() && self.marks.pairs().is_empty() {
            return Vec::new();
        }
        let (position, usual) = (self.position, Sight::naming(self.position.layout(), &[], &[]));
        let ((read, together), denials, mut unusual) = (self.read_by(line), self.denials(claims), Vec::new());
        for scope in denials.iter().map(|denial| &denial.1).chain([self]) {
            for &victim in read.iter().filter(|&&one| !scope.marks.has(one) && !scope.removed.contains(&one))
            {
                if !scope.chosen.iter().any(|&one| usual.excluded_in(one, victim.cell).contains(victim.digit))
                {
                    unusual.extend(scope.chosen.iter().find_map(|&one| self.sight_between(one, victim)));
                }
            }
        }
        for cells in together {
            let is_used = |id: &&HouseId| {
                let inside = cells.iter().filter(|&&cell| position.layout().house(**id).contains(cell));
                inside.tuple_combinations().any(|(&a, &b)| a != b && !usual.sees(a, b))
            };
            unusual.extend(self.unusual_houses().iter().filter(is_used).copied().map(Unusual::House));
            let is_inside =
                |id: &&ConstraintId| position.constraint(**id).cells.iter().all(|cell| cells.contains(cell));
            unusual.extend(self.marks.pairs().iter().filter(is_inside).copied().map(Unusual::Pair));
        }
        unusual.into_iter().unique().collect()
    }

    /// The candidates that `line` reads, and the groups of cells within which it minds exclusions.
    fn read_by(&self, line: Line) -> (Vec<Candidate>, Vec<Vec<Cell>>) {
        let position = self.position;
        let members = line.sets().into_iter().flat_map(|set| position.live(set)).collect_vec();
        let with_constraints = |cells: &[Cell], ids: &[ConstraintId]| {
            ids.iter().flat_map(|&id| &position.constraint(id).cells).chain(cells).copied().collect_vec()
        };
        let together = match line {
            Line::Part(Proof::Count { links, .. }) => {
                let listed = links.iter().filter(|link| matches!(link, Set::Listed(_)));
                return (
                    members,
                    listed.map(|link| self.live(link).iter().map(|one| one.cell).collect()).collect(),
                );
            }
            Line::Part(Proof::Bound(bound)) => {
                let clues =
                    bound.clues.iter().map(|(group, _)| with_constraints(&group.cells, &group.constraints));
                bound.groups.iter().map(|group| group.0.clone()).chain(clues).collect()
            }
            Line::Part(Proof::Swap { .. } | Proof::Listing { .. }) => vec![line.cells(position)],
            _ => match line.constraints().first().map(|&id| position.constraint(id)) {
                None => return (members, Vec::new()),
                Some(one) if matches!(one.condition, Condition::Connected(_) | Condition::Regions(_)) => {
                    Vec::new()
                }
                Some(one) if one.is_pair() && matches!(line, Line::Inference(_)) => Vec::new(),
                Some(one) => vec![one.cells.clone()],
            },
        };
        let candidates = |cell: Cell| position.candidates(cell).iter().map(move |digit| cell.with(digit));
        (line.cells(position).into_iter().flat_map(candidates).collect(), together)
    }

    fn sight_between(&self, source: Candidate, victim: Candidate) -> Option<Unusual> {
        let layout = self.position.layout();
        let excludes = |houses: &[HouseId], pairs: &[ConstraintId]| {
            source.cell != victim.cell
                && Sight::naming(layout, houses, pairs)
                    .excluded_in(source, victim.cell)
                    .contains(victim.digit)
        };
        let house = layout.houses_of(source.cell).iter().find(|&&id| excludes(&[id], &[]));
        let pair =
            || self.marks.pairs().iter().find(|&&id| excludes(&[], &[id])).map(|&id| Unusual::Pair(id));
        house.map(|&id| Unusual::House(id)).or_else(pair)
    }
}
