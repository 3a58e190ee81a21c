//! Houses and sums that are added up: to a new sum or house, or to a total that its parts cannot make.

use itertools::Itertools;

use super::scope::Scope;
use super::sentences::finished;
use super::{Argument, Reason, words};
use crate::model::{Condition, Constraint};
use crate::propagate::{Part, Parts};
use crate::{
    Board, Bound, Cell, Claim, ConstraintId, DigitSet, Fact, HouseId, JoinText, Line, Proof, Text, text,
};

/// More cages than this are named by their first cells alone.
const MOST_CAGES_NAMED: usize = 3;

/// `twice`, or `3 times`, before what is multiplied.
fn times(multiple: i64, what: Text) -> Text {
    match multiple.abs() {
        1 => what,
        2 => text!("twice {}", what),
        multiple => text!("{} times {}", multiple, what),
    }
}

/// The cells whose multiples have this `sign`: `r1c1, r1c2 and twice r3c3`. Also says how many there are.
fn side(board: &Board, terms: &[(Cell, i64)], sign: i64) -> (Text, usize) {
    let own = terms
        .iter()
        .filter(|term| term.1.signum() == sign)
        .sorted_by_key(|term| (term.1.abs(), term.0))
        .collect_vec();
    let alike = own
        .chunk_by(|a, b| a.1 == b.1)
        .map(|alike| times(alike[0].1, words::cells(board, alike.iter().map(|term| term.0), "and")));
    (alike.joined(" plus "), own.len())
}

/// How what cells count for is spoken of: as digits that add up, as some digits that are counted, or as scores.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Values,
    Counted(DigitSet),
    Scores,
}

impl Measure {
    fn of(board: &Board, scores: &[i64]) -> Self {
        match scores {
            [] => Self::Values,
            _ if scores.iter().all(|score| (0..=1).contains(score)) => {
                Self::Counted(board.digits().iter().filter(|digit| scores[digit.index()] == 1).collect())
            }
            _ => Self::Scores,
        }
    }

    /// That weighted cells come to `total`, or with a `limit` such as `at least `, to that.
    fn relation(self, board: &Board, terms: &[(Cell, i64)], limit: &str, total: i64) -> Text {
        let [(plus, count), (minus, against)] = [1, -1].map(|sign| side(board, terms, sign));
        if against > 0 && (count == 0 || total < 0) {
            let opposite = terms.iter().map(|&(cell, times)| (cell, -times)).collect_vec();
            let limit =
                ["at least ", "at most "].into_iter().find(|other| !limit.is_empty() && *other != limit);
            return self.relation(board, &opposite, limit.unwrap_or_default(), -total);
        }
        let verb = match self {
            Self::Values => words::agreeing(count, "is", "add up to"),
            Self::Counted(_) => words::agreeing(count, "holds", "hold"),
            Self::Scores => words::agreeing(count, "scores", "score"),
        };
        let is_counted = matches!(self, Self::Counted(_));
        let amount = if is_counted { words::number(total) } else { total.to_string() };
        match (against, total) {
            (0, 0) if is_counted && limit != "at least " => text!("{} {} none of them", plus, verb),
            (0, _) => text!("{} {} {}{}{}", plus, verb, limit, amount, is_counted.then_some(" of them")),
            (_, 0) if limit.is_empty() && self == Self::Values => {
                text!("{} {} the same as {}", plus, verb, minus)
            }
            (_, 0) => text!(
                "{} {} {}as {} as {}",
                plus,
                verb,
                limit,
                if is_counted { "many of them" } else { "much" },
                minus
            ),
            _ => text!(
                "{} {} {}{} more{} than {}",
                plus,
                verb,
                limit,
                amount,
                is_counted.then_some(" of them"),
                minus
            ),
        }
    }
}

/// `Add rows 1 and 2, and take away the 12 cage at r1c1.`
fn sources(
    scope: &Scope,
    cited: Reason,
    houses: &[(HouseId, i64)],
    sums: &[(ConstraintId, i64)],
) -> Vec<Reason> {
    let (position, board) = (scope.position, scope.board());
    let is_cage =
        |id: &ConstraintId| position.layout().cages().iter().any(|cage| cage.constraint == Some(*id));
    // A sum with two sides has no direction of its own, so it is neither added nor taken away.
    let has_sides = |id| {
        position
            .constraint(id)
            .as_sum(board, scope.marks.all())
            .is_some_and(|(_, sum)| sum.weights.iter().any(|&weight| weight < 0))
    };
    let items = |wanted: i64| {
        let sign = |&(id, times): &(ConstraintId, i64)| if has_sides(id) { 0 } else { times.signum() };
        let houses = houses
            .iter()
            .filter(|one| one.1.signum() == wanted)
            .sorted_by_key(|one| one.1.abs())
            .collect_vec();
        let sums =
            sums.iter().filter(|one| sign(one) == wanted).sorted_by_key(|one| one.1.abs()).collect_vec();
        let mut items = houses
            .chunk_by(|a, b| a.1 == b.1)
            .map(|alike| times(alike[0].1, words::houses(position, alike.iter().map(|one| one.0))))
            .collect_vec();
        for alike in sums.chunk_by(|a, b| a.1.abs() == b.1.abs()) {
            let are_many = alike.iter().filter(|one| is_cage(&one.0)).count() > MOST_CAGES_NAMED;
            let (cages, others): (Vec<_>, Vec<_>) =
                alike.iter().map(|one| one.0).partition(|id| are_many && is_cage(id));
            let firsts = cages
                .iter()
                .flat_map(|&id| position.constraint(id).cells.iter().find(|&&cell| board.is_drawn(cell)));
            let cages = (!cages.is_empty())
                .then(|| text!("the cages at {}", words::cells(board, firsts.copied(), "and")));
            items.extend(
                cages
                    .into_iter()
                    .chain(others.into_iter().map(|id| scope.title(id)))
                    .map(|item| times(alike[0].1, item)),
            );
        }
        items.into_iter().unique().collect_vec()
    };
    // If nothing is added, all is turned round.
    let first = if items(1).is_empty() { -1 } else { 1 };
    let parts = [(first, "add up "), (-first, "take away "), (0, "use the equal totals of ")]
        .map(|(sign, lead)| (lead, items(sign)));
    let parts = parts.into_iter().filter(|part| !part.1.is_empty()).collect_vec();
    let cited = Reason { titles: Vec::new(), ..cited };
    let whole = parts.iter().map(|(lead, items)| text!("{}{}", lead, items.listed("and"))).joined(", and ");
    if whole.render(position).len() < 170 {
        return finished(position, cited.saying(whole));
    }
    parts
        .into_iter()
        .flat_map(|(lead, items)| scope.listed(cited.clone().saying(lead.into()), items))
        .collect()
}

/// A sum or a house that is proved by adding up.
pub(super) fn combination(
    scope: &Scope,
    proof: &Proof,
    houses: &[(HouseId, i64)],
    sums: &[(ConstraintId, i64)],
    claims: &[Claim],
) -> Argument {
    let board = scope.board();
    let claim = match claims.first() {
        Some(Claim::Fact(Fact::House(house))) => text!(
            "{} hold every digit once, as {} {}",
            Text::cells(house.cells.iter().copied()),
            house.kind,
            house.name
        ),
        Some(Claim::Fact(Fact::Sum(Constraint { cells, condition: Condition::Sum(sum), .. }))) => {
            let terms = cells.iter().copied().zip(sum.weights.iter().copied()).collect_vec();
            Measure::Values.relation(board, &terms, "", sum.total)
        }
        _ => return Argument::default(),
    };
    let total = (!houses.is_empty() && !sums.is_empty())
        .then(|| text!("with {} for each house and the digits placed, ", board.total(board.digits())));
    let reasons = [
        sources(scope, scope.citing(Line::Part(proof)), houses, sums),
        scope.sentence(text!("{}what is left says that {}", total, claim)),
    ];
    let place = if houses.is_empty() {
        text!("them")
    } else {
        words::houses(scope.position, houses.iter().map(|one| one.0))
    };
    Argument::of(scope, reasons.concat(), text!("what is left over when you add up {}", place), claim)
}

pub(super) fn argument(scope: &Scope, cited: Reason, bound: &Bound, claims: &[Claim]) -> Argument {
    let (position, board, digits) = (scope.position, scope.board(), scope.marks.all());
    let Some(parts) = Parts::new(position, &scope.marks, bound) else {
        return finished(position, cited.saying(text!("the cells cannot make their total"))).into();
    };
    let denials = scope.denials(claims);
    let fails = |sign: &i64| {
        denials.iter().all(|one| parts.spare(*sign, one.1.marks.all()).is_none_or(|spare| spare < 0))
    };
    let sign = [1, -1].into_iter().find(fails).unwrap_or(1);
    let measure = Measure::of(board, &bound.scores);
    let (opening, question) = match measure {
        Measure::Values => {
            (None, text!("how small or large can the cells be that are left when you add these up"))
        }
        Measure::Counted(counted) => {
            let counted = match counted.single() {
                Some(digit) => format!("{}s", board.digit_name(digit)),
                None => format!("digits {}", words::digits(board.grid_values(), counted, "and")),
            };
            (Some(text!("count the {}", counted)), text!("where is there room for the {}", counted))
        }
        Measure::Scores => {
            let scored = board.digits().iter().filter(|digit| bound.scores[digit.index()] != 0);
            let scores = scored
                .map(|digit| text!("{} for {}", bound.scores[digit.index()], words::a_digit(board, digit)));
            (
                Some(text!("score {}, and nothing for other digits", scores.joined(", "))),
                text!("where is there room for the highest digits"),
            )
        }
    };
    let all = parts.parts.iter().flat_map(|part| &part.terms).copied().into_grouping_map().sum();
    let all = all.into_iter().filter(|term| term.1 != 0).sorted_unstable().collect_vec();
    let equation = if all.is_empty() {
        text!("every cell cancels out")
    } else {
        measure.relation(board, &all, "", parts.total)
    };
    let equation = match (&bound.houses[..], &bound.sums[..]) {
        (&[(id, times)], []) if all.iter().all(|term| !scope.marks.is_chosen(term.0)) => {
            let (house, total) = (words::house(position, id), parts.total / times);
            let said = match measure {
                Measure::Values => text!("the open cells of {} add up to {}", house, total),
                Measure::Counted(_) => text!("{} still needs {} of them", house, words::number(total)),
                Measure::Scores => text!("the open cells of {} score {}", house, total),
            };
            finished(position, Reason { titles: Vec::new(), ..cited.clone() }.saying(said))
        }
        ([], []) => Vec::new(),
        _ => [
            sources(scope, cited.clone(), &bound.houses, &bound.sums),
            scope.sentence(text!("that shows that {}", equation)),
        ]
        .concat(),
    };
    let limits = limits(scope, &parts, measure, sign);
    // The claim stands alone in a hint or a summary, so it says what is counted.
    let claim =
        text!("{}{}", opening.as_ref().map(|opening| text!("{}: ", opening)), limits.first().cloned());
    let named =
        bound.sums.iter().map(|one| &one.0).chain(bound.clues.iter().flat_map(|one| &one.0.constraints));
    let cited = scope.having_named(cited, named);
    let balance = match parts.spare(sign, digits) {
        Some(0) => text!("that leaves nothing to spare"),
        Some(spare @ 1..) => text!("that leaves only {} to spare", spare),
        _ => text!("that cannot be made up"),
    };
    let reasons = [
        opening.map(|text| scope.sentence(text)).unwrap_or_default(),
        equation,
        scope.listed(Reason { titles: Vec::new(), ..cited.clone() }.saying(Text::default()), limits),
        finished(position, cited.saying(balance)),
        match measure {
            Measure::Counted(_) => scope.conclusion(claims),
            _ => scope.listed(scope.clause(text!("so ")), words::changes(board, &scope.changes(claims))),
        },
    ];
    Argument::of(scope, reasons.concat(), question, claim)
}

/// What each part comes to at the least or the most. Single cells that count only what any cell may are left out.
fn limits(scope: &Scope, parts: &Parts, measure: Measure, sign: i64) -> Vec<Text> {
    let (board, digits) = (scope.board(), scope.marks.all());
    let limit = |part: &Part| {
        let unit = part.terms.iter().map(|term| term.1.abs()).all_equal_value().unwrap_or(1);
        let terms = part.terms.iter().map(|&(cell, times)| (cell, sign * times / unit)).collect_vec();
        Some((terms, parts.least(part, sign, digits)? / unit))
    };
    let (mut said, mut lone) = (Vec::new(), Vec::new());
    for (part, (terms, least)) in parts.parts.iter().filter_map(|part| Some((part, limit(part)?))) {
        let relation = measure.relation(board, &terms, "at least ", least);
        match (&part.clue, &terms[..]) {
            (Some((ids, _)), _) => said.push(text!("{} by {}", relation, scope.titles(ids))),
            (None, &[(cell, times)]) => lone.push(((times, times * least), cell)),
            (None, _) => said.push(text!("{} (all different)", relation)),
        }
    }
    lone.sort_unstable();
    for alike in lone.chunk_by(|a, b| a.0 == b.0) {
        let ((times, limit), cells) = (alike[0].0, alike.iter().map(|one| one.1).collect_vec());
        let (each, end) =
            (words::agreeing(cells.len(), "", "each "), if times > 0 { "least" } else { "most" });
        said.extend(match (measure, times > 0, limit) {
            (Measure::Values, ..) => {
                Some(words::statement(board, &cells, &format!("{each}at {end} {limit}")))
            }
            (_, true, 0) | (Measure::Counted(_), false, 1) => None,
            (Measure::Counted(_), true, _) => {
                Some(words::statement(board, &cells, &format!("{each}one of them")))
            }
            (Measure::Counted(_), false, _) => Some(words::statement(board, &cells, "none of them")),
            (Measure::Scores, ..) => {
                let verb = words::agreeing(cells.len(), "scores", "each score");
                Some(text!("{} {} at {} {}", words::cells(board, cells, "and"), verb, end, limit))
            }
        });
    }
    said.into_iter().unique().collect()
}
