//! An Exocet in words: the base and targets, each digit's cross-lines and covers, then a line per rule.

use crate::fish::text::sectors_name;
use crate::technique::*;

pub(super) const JUNIOR: &str = "Junior Exocet";
pub(super) const SENIOR: &str = "Senior Exocet";

type Roles<'a> = &'a [(&'static str, Item)];

pub(super) fn describe(step: &Step, position: &Position) -> Text {
    let roles = &step.reasoning.roles[..];
    if step.cells("base").count() > 1 && step.cells("base").all_equal() {
        return describe_joined(step, position);
    }
    let (locks, rules) =
        roles.split_at(roles.iter().position(|(role, _)| is_rule(role)).unwrap_or(roles.len()));
    let locks = sections(locks, |role| role == "base").collect_vec();
    let title = locks.iter().map(|lock| title(position, lock, &step.name())).joined("; ");
    let counts = locks.iter().flat_map(|lock| {
        let whose =
            if locks.len() > 1 { text!("{}: ", cells(position, lock, "base")) } else { Text::default() };
        counts(position, lock).into_iter().map(move |line| text!("{}{}", whose, line))
    });
    let rules = sections(rules, is_rule).map(|rule| elimination(position, rule, candidates(&rule[0].1)));
    [title].into_iter().chain(counts).chain(placements(step, position)).chain(rules).joined("\n")
}

/// One base with several choices of targets, each with what it adds to those before it.
fn describe_joined(step: &Step, position: &Position) -> Text {
    let roles = &step.reasoning.roles[..];
    let in_base = position.board().digits_name(digits(roles, "bound") | digits(roles, "wildcard"));
    let mut lines = vec![text!("({}) base {}", in_base, cells(position, roles, "base"))];
    let mut removed: Vec<Candidate> = Vec::new();
    for part in sections(roles, |role| role == "base") {
        let (lock, rules) = part.split_at(part.iter().position(|one| is_rule(one.0)).unwrap_or(part.len()));
        lines.push(text!("with {}: {}", targets(position, lock), counts(position, lock).joined("; ")));
        for rule in sections(rules, is_rule) {
            let new =
                candidates(&rule[0].1).iter().copied().filter(|one| !removed.contains(one)).collect_vec();
            lines.extend((!new.is_empty()).then(|| text!("  {}", elimination(position, rule, &new))));
            removed.extend(new);
        }
    }
    lines.into_iter().chain(placements(step, position)).joined("\n")
}

fn placements(step: &Step, position: &Position) -> impl Iterator<Item = Text> {
    step.outcome.place.iter().map(|&one| {
        text!("{}: the wildcard is in the base (rule W)", notation::placement(position.board(), one))
    })
}

fn is_rule(role: &str) -> bool {
    role.starts_with("rule-")
}

/// The runs of roles that each begin with one that `starts` a section.
fn sections<'a>(roles: Roles<'a>, starts: fn(&str) -> bool) -> impl Iterator<Item = Roles<'a>> {
    roles.chunk_by(move |_, next| !starts(next.0))
}

fn items<'a>(roles: Roles<'a>, role: &'a str) -> impl Iterator<Item = &'a Item> {
    roles.iter().filter(move |(name, _)| *name == role).map(|(_, item)| item)
}

fn cells(position: &Position, roles: Roles, role: &str) -> Text {
    Text::cells(items(roles, role).flat_map(|item| item.cells(position)))
}

fn houses(position: &Position, roles: Roles, role: &str) -> Text {
    let sets = items(roles, role).filter_map(|item| if let Item::Set(set) = item { Some(set) } else { None });
    sectors_name(position, &sets.collect_vec())
}

fn candidates(item: &Item) -> &[Candidate] {
    if let Item::Candidates(candidates) = item { candidates } else { &[] }
}

fn digits(roles: Roles, role: &str) -> DigitSet {
    items(roles, role).flat_map(candidates).map(|candidate| candidate.digit).collect()
}

/// `(1359)JE2+: base r1c12, targets r2c4 and r23c7 (locked 8)`.
fn title(position: &Position, lock: Roles, name: &str) -> Text {
    let (slots, pluses) = (items(lock, "target").count(), "+".repeat(items(lock, "locked").count()));
    let label = match name {
        JUNIOR => text!("JE{}{}:", slots, pluses),
        SENIOR => text!("SE{}{}:", slots, pluses),
        _ => Text::default(),
    };
    let in_base = position.board().digits_name(digits(lock, "bound") | digits(lock, "wildcard"));
    text!("({}){} base {}, {}", in_base, label, cells(position, lock, "base"), targets(position, lock))
}

/// `targets r2c4 and r23c7 (locked 8)`, or `target r2c4, wildcard 3`.
fn targets(position: &Position, lock: Roles) -> Text {
    let board = position.board();
    let slots = sections(lock, |role| role == "target").skip(1).map(|slot| {
        let locked = items(slot, "locked").map(|item| match item {
            Item::Set(set) => text!(" (locked {})", board.digit_name(the(position.live(set)).digit)),
            _ => Text::default(),
        });
        cells(position, slot, "target") + locked.collect::<Text>()
    });
    let slots = slots.collect_vec();
    let noun = if slots.len() == 1 { "target" } else { "targets" };
    let wildcards = Some(digits(lock, "wildcard")).filter(|digits| !digits.is_empty());
    let wildcards = wildcards.map(|digits| text!(", wildcard {}", board.digits_name(digits)));
    text!("{} {}{}", noun, slots.listed("and"), wildcards)
}

/// A line for each choice of cross-lines, with the covers of its digits.
fn counts(position: &Position, lock: Roles) -> Vec<Text> {
    let bound = sections(lock, |role| role == "bound").skip(1).collect_vec();
    let symbol = |section: Roles| position.board().digits_name(digits(section, "bound"));
    let (counted, arranged): (Vec<Roles>, Vec<Roles>) =
        bound.into_iter().partition(|section| items(section, "cross-line").next().is_some());
    let lines_of = |section: &Roles| houses(position, section, "cross-line");
    let by_lines = counted.iter().map(lines_of).unique().map(|lines| {
        let covers =
            counted.iter().filter(|section| lines_of(section) == lines).map(|section| {
                match houses(position, section, "cover") {
                    none if none.is_empty() => text!("{} needs none", symbol(section)),
                    covers => text!("{} in {}", symbol(section), covers),
                }
            });
        text!("cross-lines {}, covers: {}", lines, covers.joined(", "))
    });
    let by_templates = arranged.into_iter().map(|section| {
        text!(
            "{} in the base fits {} only with a target",
            symbol(section),
            houses(position, section, "house")
        )
    });
    by_lines.chain(by_templates).collect()
}

/// `-9 r8c4: not a base digit (rule 3)`.
fn elimination(position: &Position, rule: Roles, removed: &[Candidate]) -> Text {
    let (board, (role, _)) = (position.board(), &rule[0]);
    let (target, mirror) = (cells(position, rule, "mirrored"), cells(position, rule, "mirror"));
    let house = items(rule, "mirror-house").map(|item| match item {
        Item::House(house) => Some(house),
        _ => None,
    });
    let house: Text = house.collect();
    let living = || {
        let pair = |item| candidates(item).iter().map(|one| board.digit_name(one.digit)).collect::<String>();
        text!("the base can still be [{}]", items(rule, "pair").map(pair).joined("/"))
    };
    let reason = match *role {
        "rule-w" => "the wildcard is in the base and in no target (rule W)".into(),
        "rule-1" => "no target can make up what the covers lack (rule 1)".into(),
        "rule-2" => "no target is left for it (rule 2)".into(),
        "rule-3" => "not a base digit (rule 3)".into(),
        "rule-4" => "it lies in another target (rule 4)".into(),
        "rule-5" => "this target cannot make up what the covers lack (rule 5)".into(),
        "rule-6" => text!("{} would have no place for it (rule 6)", house),
        "rule-7" => text!("only this cell of {} can repeat {} (rule 7)", house, target),
        "rule-8" => {
            text!(
                "one of {} repeats {} in {}, and the other holds this digit (rule 8)",
                mirror,
                target,
                house
            )
        }
        "rule-9" => text!(
            "one of {} repeats {} in {}, and the other holds a locked digit (rule 9)",
            mirror,
            target,
            house
        ),
        "rule-9-known" => {
            text!("a true base digit is locked in {}, which sees the other targets (rule 9)", mirror)
        }
        "rule-10" => {
            "a true base digit, and this sees all its places in the base or in the targets (rule 10)".into()
        }
        "rule-11" => "a true base digit, so its covers hold it in the cross-lines (rule 11)".into(),
        "rule-11b" => "in the base or not, its covers hold it in the cross-lines (rule 11b)".into(),
        "rule-12" => "in no arrangement of the digit that agrees with the lock (rule 12)".into(),
        "rule-double" => {
            "each digit is in one of the bases and one of its targets, and neither way allows this".into()
        }
        "rule-clash" => {
            text!("with any partner in the base, the two digits cannot both be laid out; {}", living())
        }
        _ => text!(
            "with any partner in the base, the two digits clash or make a deadly rectangle; {}",
            living()
        ),
    };
    text!("{}: {}", notation::outcome(board, &Outcome::eliminating(removed.iter().copied())), reason)
}
