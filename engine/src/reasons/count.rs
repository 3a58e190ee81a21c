//! Truths and links: subsets, chains, and any other count.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::scope::Scope;
use super::sentences::{chained, finished};
use super::{Argument, Reason, words};
use crate::{Candidate, Cell, Claim, DigitSet, HouseId, JoinText, Set, Text, text};

/// Every candidate of one truth rules out what is claimed false.
pub(super) fn one_truth(scope: &Scope, cited: Reason, truth: &Set, claims: &[Claim]) -> Argument {
    let (position, options, claim) = (scope.position, scope.live(truth), scope.one_of(truth));
    if options.iter().map(|one| one.cell).chain(scope.changes(claims).iter().map(|one| one.0)).all_equal() {
        let reasons = scope.listed(cited.saying(text!("so ")), scope.statements(claims));
        return Argument::of(scope, reasons, question(scope, std::slice::from_ref(truth)), claim);
    }
    // A cell that may still hold any digit has no list worth giving.
    if let &Set::Cell(cell) = truth
        && options.len() > 2
        && options.len() == scope.board().domain(cell).len()
    {
        let (cell, results) = (words::cell(scope.board(), cell), scope.statements(claims));
        let claim = text!("whatever {} holds, {}", cell, results.first().cloned());
        let reasons =
            scope.listed(cited.saying(text!("whatever {} holds, ", cell).spelled(position)), results);
        return Argument::of(scope, reasons, text!("what does every digit of {} rule out", cell), claim);
    }
    let link = match options.len() {
        1 => "so",
        2 => "and either way",
        _ => "and in each case",
    };
    let reasons =
        scope.listed(cited.saying(text!("{}, {} ", claim, link).spelled(position)), scope.statements(claims));
    Argument::of(scope, reasons, question(scope, std::slice::from_ref(truth)), claim)
}

pub(super) fn argument(
    scope: &Scope,
    cited: Reason,
    truths: &[Set],
    links: &[Set],
    claims: &[Claim],
) -> Argument {
    let count = Count::new(scope, truths, links);
    let (reasons, claim) = match count.subset() {
        Some(claim) => (finished(scope.position, cited.saying(claim.clone())), claim),
        None => {
            count.chain(&cited).or_else(|| count.fish(&cited)).unwrap_or_else(|| count.tally(cited, claims))
        }
    };
    Argument::of(scope, [reasons, scope.conclusion(claims)].concat(), question(scope, truths), claim)
}

/// If the count is a subset or a fish with too little room, that as one clause.
pub(super) fn shortage(scope: &Scope, truths: &[Set], links: &[Set]) -> Option<Text> {
    let count = Some(Count::new(scope, truths, links)).filter(|count| count.links.len() < truths.len())?;
    count.subset().or_else(|| {
        let [digit, base, cover] = count.houses_of_one_digit().filter(|_| count.fins.is_empty())?;
        Some(text!("in {}, {} can only go in {}, which is too few houses", base, digit, cover))
    })
}

fn question(scope: &Scope, truths: &[Set]) -> Text {
    let (board, sorted) = (scope.board(), Sorted::new(truths));
    match &sorted.by_digits[..] {
        [(digits, houses)] if sorted.cells.is_empty() => {
            let digits = words::digits(board.grid_values(), *digits, "and");
            text!("where can {} go in {}", digits, words::houses(scope.position, houses.iter().copied()))
        }
        [] if !sorted.cells.is_empty() => {
            text!("which digits can {} hold", words::cells(board, sorted.cells, "and"))
        }
        _ => text!("what has only a few options there, and how do those bear on each other"),
    }
}

/// Sets by their kind.
struct Sorted<'a> {
    cells: Vec<Cell>,
    /// Houses that have the same digits in the count.
    by_digits: Vec<(DigitSet, Vec<HouseId>)>,
    listed: Vec<&'a Set>,
}

impl<'a> Sorted<'a> {
    fn new(sets: &'a [Set]) -> Self {
        let (mut cells, mut houses, mut listed) =
            (Vec::new(), BTreeMap::<HouseId, DigitSet>::new(), Vec::new());
        for set in sets.iter().unique() {
            match set {
                Set::Cell(cell) => cells.push(*cell),
                Set::House(id, digit) => *houses.entry(*id).or_default() |= DigitSet::of(*digit),
                Set::Listed(_) => listed.push(set),
            }
        }
        let having = |&digits: &DigitSet| {
            (digits, houses.iter().filter(|one| *one.1 == digits).map(|one| *one.0).collect())
        };
        Self {
            cells: cells.into_iter().sorted_unstable().collect(),
            by_digits: houses.values().unique().map(having).collect(),
            listed,
        }
    }
}

struct Count<'a> {
    scope: &'a Scope<'a>,
    truths: &'a [Set],
    /// Those that still cover something.
    links: Vec<Set>,
    members: Vec<Candidate>,
    /// The members that lie in more truths than links.
    fins: Vec<Candidate>,
}

impl<'a> Count<'a> {
    fn new(scope: &'a Scope, truths: &'a [Set], links: &[Set]) -> Self {
        let members = truths.iter().flat_map(|truth| scope.live(truth)).collect_vec();
        let mut nets: BTreeMap<Candidate, i64> = BTreeMap::new();
        members.iter().for_each(|&one| *nets.entry(one).or_default() -= 1);
        let covers = |link: &&Set| {
            let live = scope.live(link).into_iter();
            live.filter_map(|one| nets.get_mut(&one).map(|net| *net += 1)).count() > 0
        };
        let links = links.iter().filter(covers).cloned().collect_vec();
        let fins = nets
            .into_iter()
            .filter(|&(one, net)| net < 0 && !scope.marks.is_chosen(one.cell))
            .map(|one| one.0);
        Self { scope, truths, links, members, fins: fins.collect() }
    }

    /// If every set is the same digit in a house, and none comes twice: the digit, the base and the cover.
    fn houses_of_one_digit(&self) -> Option<[Text; 3]> {
        let (truths, links) = (Sorted::new(self.truths), Sorted::new(&self.links));
        let ([(digits, base)], [(covered, cover)]) = (&truths.by_digits[..], &links.by_digits[..]) else {
            return None;
        };
        let is_all = base.len() == self.truths.len() && cover.len() == self.links.len();
        let digit = self.scope.board().digit_name(digits.single().filter(|_| is_all && digits == covered)?);
        let [base, cover] =
            [base, cover].map(|houses| words::houses(self.scope.position, houses.iter().copied()));
        Some([text!("{}", digit), base, cover])
    }

    /// One digit in some houses, which lies in as many others but for its fins.
    fn fish(&self, cited: &Reason) -> Option<(Vec<Reason>, Text)> {
        let (scope, position) = (self.scope, self.scope.position);
        let [digit, base, cover] =
            self.houses_of_one_digit().filter(|_| self.truths.len() == self.links.len())?;
        let fins = words::cells(scope.board(), self.fins.iter().map(|one| one.cell), "or");
        let (count, has_fins) = (words::number(self.truths.len()), !self.fins.is_empty());
        let claim = text!(
            "in {}, {} can only go in {}{}",
            base,
            digit,
            cover,
            has_fins.then(|| text!(", or in {}", fins))
        );
        let rest = match has_fins {
            true => text!(
                "so either {} is {}, or these {} {}s leave no room for another in {}",
                fins,
                digit,
                count,
                digit,
                cover
            ),
            false => text!("these {} {}s leave no room for another in {}", count, digit, cover),
        };
        Some((
            [finished(position, cited.clone().saying(claim.clone())), scope.sentence(rest)].concat(),
            claim,
        ))
    }

    /// Cells that use up their digits, digits that use up their cells, or a digit that is locked in a house.
    fn subset(&self) -> Option<Text> {
        let (position, board) = (self.scope.position, self.scope.board());
        let (truths, links) = (Sorted::new(self.truths), Sorted::new(&self.links));
        let cells = self.members.iter().map(|one| one.cell).sorted_unstable().dedup().collect_vec();
        let digits: DigitSet = self.members.iter().map(|one| one.digit).collect();
        let values = board.values_of(*cells.first()?);
        let (names, count) =
            (|conjunction| words::cells(board, cells.iter().copied(), conjunction), self.truths.len());
        if !self.fins.is_empty() || self.links.len() > count || !self.truths.iter().all_unique() {
            return None;
        }
        let is_short = self.links.len() < count;
        let all_see = cells.iter().tuple_combinations().all(|(&a, &b)| self.scope.sight().sees(a, b));
        match (&truths.by_digits[..], &links.by_digits[..]) {
            ([], _) if truths.cells.len() == count && digits.len() == self.links.len() && all_see => {
                let house = links
                    .by_digits
                    .iter()
                    .flat_map(|one| &one.1)
                    .exactly_one()
                    .ok()
                    .filter(|_| links.listed.is_empty());
                // If that takes in the whole house, it is plainer to name the digit with no place.
                let homeless =
                    house.filter(|&&id| is_short && position.layout().is_full(id)).and_then(|&id| {
                        let mut truths = board.digits().iter().map(|digit| Set::House(id, digit));
                        truths.find(|truth| self.scope.live(truth).is_empty())
                    });
                if let Some(truth) = homeless {
                    return Some(words::run_out(position, &truth));
                }
                let house = house.map(|&id| words::house(position, id));
                let said = text!("{} can only be {}", names("and"), words::digits(values, digits, "or"));
                Some(match (house, is_short) {
                    (Some(house), true) => text!("{}, which is one cell too many for {}", said, house),
                    (None, true) => text!("{}, too few digits for cells that all see each other", said),
                    (Some(house), false) => text!("{}, so they use up these digits in {}", said, house),
                    (None, false) => {
                        text!("{} and see each other, so they hold all these digits between them", said)
                    }
                })
            }
            ([], [(own, houses)]) if houses.len() == 1 && own.len() == count && !truths.listed.is_empty() => {
                let part = |truth: &Set| Text::cells(self.scope.live(truth).iter().map(|one| one.cell));
                let (parts, house) =
                    (self.truths.iter().map(part).listed("and"), words::house(position, houses[0]));
                Some(text!(
                    "{} each hold one of {}, so they use these up in {}",
                    parts,
                    words::digits(values, *own, "and"),
                    house
                ))
            }
            ([(own, houses)], covers) if houses.len() == 1 && own.len() == count => {
                let (house, digits) = (words::house(position, houses[0]), words::digits(values, *own, "and"));
                let said = text!("in {}, {} can only go in ", house, digits);
                match covers {
                    [] if links.listed.is_empty() && !is_short => {
                        Some(text!("{}{}, which leaves no room there for others", said, names("and")))
                    }
                    [] if links.listed.is_empty() => {
                        Some(text!("{}{}, which is too few cells", said, names("and")))
                    }
                    [(_, other)] if count == 1 => Some(text!(
                        "{}{}, and so that is the {} of {} too",
                        said,
                        names("or"),
                        digits,
                        words::house(position, other[0])
                    )),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// If the truths form a chain: with the fins at one end false, each truth in turn is left with what strikes the
    /// next, until the last is left with its own fins.
    fn chain(&self, cited: &Reason) -> Option<(Vec<Reason>, Text)> {
        let (scope, position) = (self.scope, self.scope.position);
        let is_fin = |one: &Candidate| self.fins.contains(one);
        let mut truths = self.truths.iter().map(|truth| (truth, scope.live(truth))).collect_vec();
        let mut links = self.links.iter().map(|link| scope.live(link)).collect_vec();
        let mut current = truths.remove(truths.iter().position(|one| one.1.iter().any(is_fin))?);
        let start = current.1.iter().copied().filter(is_fin).collect_vec();
        let (mut dead, mut clauses) = (start.clone(), Vec::new());
        let end = loop {
            let left = current.1.iter().copied().filter(|one| !dead.contains(one)).collect_vec();
            let said = if left.is_empty() {
                words::run_out(position, current.0)
            } else {
                words::options(position, current.0, &left)
            };
            clauses.push(Reason { depth: scope.depth + 1, ..cited.clone().saying(said.spelled(position)) });
            if left.iter().all(is_fin) {
                break left;
            }
            let link = links.remove(links.iter().position(|link| left.iter().all(|one| link.contains(one)))?);
            dead.extend(link.iter().filter(|one| !left.contains(one)));
            current = truths.remove(truths.iter().position(|one| {
                one.1.iter().any(|member| link.contains(member) && !left.contains(member))
            })?);
        };
        let board = scope.board();
        let either = words::one_of(board, &[&start[..], &end].concat());
        let mut chained = chained(position, clauses, true, end.is_empty());
        chained[0].text = text!("unless {}, {}", words::one_of(board, &start), chained[0].text);
        chained.iter_mut().skip(1).for_each(|clause| clause.titles.clear());
        let ending =
            if end.is_empty() { Vec::new() } else { scope.sentence(text!("either way, {}", either)) };
        let reasons = chained.into_iter().flat_map(|clause| finished(position, clause)).chain(ending);
        (truths.is_empty() && self.fins.iter().all(|fin| start.contains(fin) || end.contains(fin)))
            .then(|| (reasons.collect(), either))
    }

    /// What is needed, what room there is for it, and the balance.
    fn tally(&self, cited: Reason, claims: &[Claim]) -> (Vec<Reason>, Text) {
        let (scope, position, board) = (self.scope, self.scope.position, self.scope.board());
        let (truths, links) = (Sorted::new(self.truths), Sorted::new(&self.links));
        let cells = |cells: &[Cell]| words::cells(board, cells.iter().copied(), "and");
        let digits = |digits: DigitSet| digits.iter().map(|digit| words::a_digit(board, digit)).listed("and");
        let each = |count, singular, plural| words::agreeing(count, singular, plural);
        let mut needs = Vec::from_iter((!truths.cells.is_empty()).then(|| {
            text!("{} {} a digit", cells(&truths.cells), each(truths.cells.len(), "needs", "each need"))
        }));
        for (own, houses) in &truths.by_digits {
            needs.push(text!(
                "{} {} {}",
                words::houses(position, houses.iter().copied()),
                each(houses.len(), "needs", "each need"),
                digits(*own)
            ));
        }
        needs.extend(truths.listed.iter().map(|set| scope.one_of(set)));
        let mut rooms = Vec::from_iter(
            (!links.cells.is_empty())
                .then(|| text!("the {} {}", each(links.cells.len(), "cell", "cells"), cells(&links.cells))),
        );
        for (own, houses) in &links.by_digits {
            let names = own.iter().map(|digit| board.digit_name(digit)).listed("and");
            rooms.push(text!("the {} of {}", names, words::houses(position, houses.iter().copied())));
        }
        rooms.extend(
            links
                .listed
                .iter()
                .map(|set| text!("a place in which {}", words::one_of(board, &scope.live(set)))),
        );
        let lead = match self.fins.is_empty() {
            true => text!("all that must come from "),
            false => text!("unless {}, all that must come from ", words::one_of(board, &self.fins)),
        };
        let repeats = (!self.truths.iter().all_unique() || !self.links.iter().all_unique())
            .then_some(", some counted more than once,");
        let (need_count, room_count) = (self.truths.len(), self.links.len());
        let sizes = text!(
            "{} {}{} and room for {}",
            words::number(need_count),
            each(need_count, "need", "needs"),
            repeats,
            words::number(room_count)
        );
        let taken = self
            .links
            .iter()
            .flat_map(|link| scope.live(link))
            .filter(|one| scope.marks.is_chosen(one.cell) && !self.members.contains(one));
        let taken = taken.map(|one| one.cell).collect_vec();
        let balance = match (claims, room_count.checked_sub(need_count + taken.len())) {
            (_, None) if taken.is_empty() => text!("that is {} only", sizes),
            (_, None) => text!(
                "that is {}, but {} already {} some of the room",
                sizes,
                cells(&taken),
                each(taken.len(), "takes", "take")
            ),
            ([Claim::Absurd], _) => {
                text!("that is {}, but what is supposed takes more than the spare room", sizes)
            }
            (_, Some(0)) if self.fins.is_empty() => {
                text!("that is {}, so there is no room for anything else", sizes)
            }
            (_, Some(0)) => text!(
                "that is {}, so a candidate goes if it takes up room and also rules the exception out",
                sizes
            ),
            (_, Some(spare)) => text!(
                "that is {}, so a candidate goes if it spoils more than {} of the room",
                sizes,
                words::number(spare)
            ),
        };
        let claim = needs.iter().take(2).listed("and");
        let lead = Reason { titles: Vec::new(), ..cited.clone() }.saying(lead.spelled(position));
        let reasons = [
            scope.listed(scope.clause(Text::default()), needs),
            scope.listed(lead, rooms),
            finished(position, cited.saying(balance)),
        ];
        (reasons.concat(), claim)
    }
}
