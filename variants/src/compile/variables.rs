//! Unknowns and layers as variables of the board, and what layers make a cell worth.

use coverset_engine::model::{Domain, Layer, MAX_DIGITS, Spot, Unknown};
use coverset_engine::{Board, Cell, DigitSet};
use itertools::Itertools;

use super::assignments::assignments;
use super::glossary::{ALL_KINDS, ASPECTS, Further, Glossary, STEPS, Worth};
use super::paths::add_path_variables;
use super::regions::{add_cage_layer, add_region_edges};
use crate::document::{
    Amount, KIND_VARIABLES, LayerEntry, Named, Rules, Total, UnknownEntry, check_name, folded,
};
use crate::fault::{At, Result, excerpt, suggestion};
use crate::limits::MAX_RANGE;
use crate::phrases::{authored, spaced};
use crate::stack::Stack;
use crate::text::{cell_list, words};

/// A longer `about` is too long for a sentence of a step.
const LONGEST_WORTH_RULE: usize = 180;

/// The entries of a table by name, parents first and as written. Each stands where it is last declared.
fn latest<'a, T>(stack: Stack<'a>, get: fn(&Rules) -> &Vec<Named<T>>) -> Result<Vec<(At, &'a Named<T>)>> {
    let all = stack.all("", move |document| get(&document.rules));
    let all = all.map(|(at, one)| (one.at.in_layer(at.layer), one)).collect_vec();
    if let Some((at, one)) = all.iter().duplicates_by(|(at, one)| (at.layer, one.name.to_lowercase())).next()
    {
        return Err(at.fault("duplicate-name", format!("`{}` is declared twice", excerpt(&one.name))));
    }
    let mut latest = all.into_iter().rev().unique_by(|(_, one)| one.name.to_lowercase()).collect_vec();
    latest.reverse();
    Ok(latest)
}

/// The same in the board's order, which is by name, so that moving a declaration renumbers no variable.
fn by_name<T>(stack: Stack<'_>, get: fn(&Rules) -> &Vec<Named<T>>) -> Result<Vec<(At, &Named<T>)>> {
    Ok(latest(stack, get)?.into_iter().sorted_by_key(|(_, one)| &one.name).collect())
}

/// The layers, in the board's order.
pub(crate) fn layers(stack: Stack<'_>) -> Result<Vec<(At, &Named<LayerEntry>)>> {
    by_name(stack, |rules| &rules.layers)
}

/// The unknowns, in the board's order.
pub(crate) fn unknowns(stack: Stack<'_>) -> Result<Vec<(At, &Named<UnknownEntry>)>> {
    by_name(stack, |rules| &rules.unknowns)
}

/// The values of a layer that `one_per` counts: all but the first that is listed.
pub(crate) fn marks(board: &Board, layer: &Layer, declared: &LayerEntry) -> DigitSet {
    let first = words(&declared.values).next().and_then(|word| word.split("..").next()?.parse().ok());
    let ordinary = board.digit_in(layer.at(Cell(0)), first.unwrap_or(0));
    layer.digits.iter().filter(|&digit| Some(digit) != ordinary).collect()
}

pub(super) fn add_variables(stack: Stack<'_>, board: &mut Board, further: &Further) -> Result<()> {
    let layers = layers(stack)?;
    for &(at, Named { name, entry, .. }) in &layers {
        claim(board, name, at)?;
        let domain = layer_domain(board, name, &entry.values, at.key("values"))?;
        let about = authored(entry.about.as_ref()).or_else(|| authored(stack.document(at).about.as_ref()));
        let about = about.filter(|about| about.len() <= LONGEST_WORTH_RULE);
        let plain = || format!("A cell's {} changes what its digit counts for in sums.", spaced(name));
        board
            .add_layer(name, &domain, entry.worth.as_ref().map(|_| about.unwrap_or_else(plain)))
            .map_err(|error| at.key("values").refusal(error))?;
        let cells = board.cells().map(|cell| board.layers()[board.layers().len() - 1].at(cell));
        board.hide(cells.filter(|_| entry.hidden == Some(true)).collect_vec());
    }
    add_cage_layer(stack, board)?;
    add_path_variables(stack, board)?;
    let has_worth = layers.iter().any(|(_, layer)| layer.entry.worth.is_some());
    for (at, Named { name, entry, .. }) in unknowns(stack)? {
        claim_unknown(stack, board, name, at)?;
        let mut values = match entry.values.is_empty() {
            true => possible_totals(stack, board, name, at)?,
            false => numbers(&entry.values, at.key("values"))?,
        };
        if !has_worth {
            keep_possible_totals(stack, board, name, &mut values);
        }
        board.add_unknown(name, &values).map_err(|error| at.refusal(error))?;
        board.hide(
            board
                .unknown(name)
                .filter(|_| entry.hidden == Some(true))
                .map(Unknown::cells)
                .unwrap_or_default(),
        );
    }
    if let Some((at, letters)) = cipher(stack) {
        let values = board.digits().iter().map(|digit| board.value(digit) as i32).collect_vec();
        at.limit(letters.len(), values.len(), "letters in a cipher, one for each digit")?;
        for letter in &letters {
            claim_unknown(stack, board, letter, at).and(check_name(
                letter,
                board.unknown(letter).is_some(),
                at,
            ))?;
            board.add_unknown(letter, &values).map_err(|error| at.refusal(error))?;
        }
    }
    let order = Domain::Words(vec![("not lower".to_owned(), 0), ("lower".to_owned(), 1)]);
    for name in &further.switches {
        let switch = board
            .add_variable(name.clone(), &order)
            .map_err(|error| stack.top().key("clues").refusal(error))?;
        board.hide([switch]);
    }
    add_region_edges(stack, board, &further.pairs)
}

/// The letters of the cipher, if there is one.
pub(crate) fn cipher(stack: Stack<'_>) -> Option<(At, Vec<String>)> {
    let (at, text) = stack.last("cipher", |document| &document.rules.cipher)?;
    Some((at, words(text).flat_map(str::chars).map(|letter| letter.to_uppercase().collect()).collect()))
}

/// Any capital letter may name an unknown. In a kind or a pair, `A` is still the digit `a`, so none may say that.
fn claim_unknown(stack: Stack<'_>, board: &Board, name: &str, at: At) -> Result<()> {
    let is_shadowed = name.chars().all(char::is_uppercase)
        && name.len() == 1
        && KIND_VARIABLES.contains(&&*name.to_lowercase());
    if !is_shadowed {
        return claim(board, name, at);
    }
    let in_kind = stack.all("", |document| &document.rules.kinds).any(|(_, kind)| kind.names_any(&[name]));
    let mut pairs = stack.all("", |document| &document.rules.pairs);
    if in_kind
        || pairs.any(|(_, pair)| {
            pair.rule.text().split(|c: char| !c.is_alphanumeric()).contains(name)
                && ["A", "B"].contains(&name)
        })
    {
        let message = format!(
            "in a kind or a pair, `{name}` means `{}`: pass the unknown as a parameter",
            name.to_lowercase()
        );
        return Err(at.fault("bad-name", message));
    }
    Ok(())
}

/// The values of an unknown that lists none: all that the smallest cage with it as its total can come to.
fn possible_totals(stack: Stack<'_>, board: &Board, name: &str, at: At) -> Result<Vec<i32>> {
    let is_it = |total: &&Total| matches!(total.amount(), Amount::Formula(own) if own.text().trim().eq_ignore_ascii_case(name));
    let cages = stack.all("cages", |document| &document.rules.cages).filter_map(|(at, cage)| {
        Some((cell_list(board, &cage.cells, at).ok()?.len(), cage.total.as_ref().filter(is_it)?))
    });
    let has_worth = layers(stack)?.iter().any(|(_, layer)| layer.entry.worth.is_some());
    let (length, total) = cages
        .filter(|one| !has_worth || !matches!(one.1, Total::Sum(_)))
        .min_by_key(|one| one.0)
        .ok_or_else(|| {
            at.fault(
                "missing-key",
                format!("`{name}` needs `values`, as it is not the total of a cage of plain digits"),
            )
        })?;
    let digits = board.digits().iter().map(|digit| board.value(digit) as i32).collect_vec();
    let combined = |(a, b): (i32, i32)| match total {
        Total::Sum(_) => a.checked_add(b),
        Total::Product(_) => a.checked_mul(b),
        Total::Difference(_) => a.checked_sub(b)?.checked_abs(),
        Total::Quotient(_) => a.checked_div(b),
    };
    (1..length).try_fold(digits.clone(), |values, _| {
        let values = values
            .into_iter()
            .cartesian_product(digits.iter().copied())
            .filter_map(combined)
            .sorted_unstable()
            .dedup()
            .collect_vec();
        at.limit(values.len(), MAX_RANGE, "values").map(|()| values)
    })
}

/// Refuses a name that expressions would read as something else.
pub(super) fn claim(board: &Board, name: &str, at: At) -> Result<()> {
    let words = board.words().map(|(word, _)| word);
    let mut reserved = KIND_VARIABLES.into_iter().chain(ASPECTS).chain(STEPS).chain(["in"]).chain(words);
    let is_taken = reserved.any(|known| known.eq_ignore_ascii_case(name))
        || board.layer(name).is_some()
        || Spot::parse(name, false).is_ok();
    check_name(name, is_taken, at)
}

/// Reads numbers and ranges, such as `0 3..45`, in rising order.
fn numbers(text: &str, at: At) -> Result<Vec<i32>> {
    let mut numbers = Vec::new();
    for word in words(text) {
        let (first, last) = word.split_once("..").unwrap_or((word, word));
        let range =
            first.parse::<i32>().ok().zip(last.parse::<i32>().ok()).filter(|(first, last)| first <= last);
        let (first, last) = range.ok_or_else(|| {
            let message = format!("`{}` is neither a number nor a range such as 3..45", excerpt(word));
            at.fault("bad-value", message).on(text, word)
        })?;
        at.limit(numbers.len() + last.abs_diff(first) as usize + 1, MAX_RANGE, "values")?;
        numbers.extend(first..=last);
    }
    if numbers.is_empty() {
        return Err(at.fault("bad-value", "no values are listed"));
    }
    Ok(numbers.into_iter().sorted_unstable().dedup().collect())
}

fn layer_domain(board: &Board, name: &str, text: &str, at: At) -> Result<Domain> {
    if !text.contains(char::is_alphabetic) {
        let numbers = numbers(text, at)?;
        let article = if name.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
        let flag = vec![(format!("no {name}"), 0), (format!("{article} {name}"), 1)];
        return Ok(if numbers == [0, 1] { Domain::Words(flag) } else { Domain::Numbers(numbers) });
    }
    let listed = words(text).collect_vec();
    at.limit(listed.len(), MAX_DIGITS, "values")?;
    for (index, word) in listed.iter().enumerate() {
        let is_repeated =
            listed[..index].iter().chain([&name]).any(|earlier| earlier.eq_ignore_ascii_case(word));
        claim(board, word, at)
            .and(check_name(word, is_repeated, at))
            .map_err(|fault| fault.on(text, word))?;
    }
    Ok(Domain::Words(listed.into_iter().map(str::to_owned).zip(0..).collect()))
}

/// Drops the values that a cage, whose sum depends on this unknown alone, is too small or large for. That
/// often keeps it to one variable.
fn keep_possible_totals(stack: Stack<'_>, board: &Board, name: &str, values: &mut Vec<i32>) {
    let distinct = stack.has_distinct_cages();
    let rising = board.digits().iter().map(|digit| board.value(digit)).sorted_unstable().collect_vec();
    for (at, cage) in stack.all("cages", |document| &document.rules.cages) {
        let (Some(Total::Sum(Amount::Formula(sum))), Ok(cells)) =
            (&cage.total, cell_list(board, &cage.cells, at))
        else {
            continue;
        };
        if !sum.free_names().all(|(other, _)| other.eq_ignore_ascii_case(name)) {
            continue;
        }
        let (picks, times) =
            if cage.distinct.unwrap_or(distinct) { (cells.len(), 1) } else { (1, cells.len() as i64) };
        let reach = rising.iter().take(picks).sum::<i64>() * times
            ..=rising.iter().rev().take(picks).sum::<i64>() * times;
        let is_possible = |&value: &i32| {
            let free = vec![i64::from(value); sum.free_names().count()];
            sum.evaluate_with(&[], &[], &free, at).ok().is_none_or(|total| reach.contains(&total))
        };
        // With none left, the cage itself reports that it cannot be met.
        let first = values[0];
        values.retain(is_possible);
        if values.is_empty() {
            values.push(first);
        }
    }
}

/// The rules that see what a cell is worth for its digit. All layers with a `worth` must name the same.
fn applies(stack: Stack<'_>) -> Result<Vec<String>> {
    let kinds = stack.all("", |document| &document.rules.kinds).map(|(_, kind)| kind.name.as_str());
    let (known, mut agreed) = (kinds.chain([ALL_KINDS, "cages", "sums"]).collect_vec(), None);
    for (at, layer) in layers(stack)?.into_iter().filter(|(_, layer)| layer.entry.worth.is_some()) {
        let own = layer.entry.applies.iter().map(|name| folded(name)).sorted().collect_vec();
        if let Some(name) = own.iter().find(|name| !known.contains(&name.as_str())) {
            let message = format!("there is no kind `{}`: {}", excerpt(name), suggestion(name, &known));
            return Err(at.key("applies").fault("unknown-kind", message));
        }
        if *agreed.get_or_insert_with(|| own.clone()) != own {
            return Err(at.fault("conflicting-keys", "all layers with a `worth` need the same `applies`"));
        }
    }
    Ok(agreed.unwrap_or_default())
}

/// What the layers make a cell worth. Where several say, each takes the one before as its `a`.
pub(super) fn worth(stack: Stack<'_>, board: &Board) -> Result<Option<Worth>> {
    let layers = latest(stack, |rules| &rules.layers)?;
    let formulas = layers
        .iter()
        .filter_map(|(at, layer)| Some((at.key("worth"), layer.entry.worth.as_ref()?)))
        .collect_vec();
    let Some(&(at, _)) = formulas.first() else { return Ok(None) };
    let (glossary, subject) = (Glossary::plain(board), [Cell(0)]);
    let mut read = Vec::new();
    for &(at, formula) in &formulas {
        glossary.check(formula, &subject, &["a"], at)?;
        if !glossary.reads(formula, &[]).is_empty() {
            return Err(
                at.fault("bad-expression", "`worth` may mention only the cell's own digit and layers")
            );
        }
        read.extend(glossary.reads(formula, &subject));
    }
    let layers = board.layers().iter().positions(|layer| read.contains(&layer.at(subject[0]))).collect_vec();
    let variables =
        layers.iter().map(|&layer| board.layers()[layer].at(subject[0])).chain(subject).collect_vec();
    let mut worth = Worth { layers, applies: applies(stack)?, ..Worth::default() };
    for assignment in assignments(board, &variables, at)? {
        let mut value = board.value(assignment[assignment.len() - 1].digit);
        for &(at, formula) in &formulas {
            value = formula.evaluate_with(
                &["a"],
                &[value],
                &glossary.values(formula, &subject, &assignment, at)?,
                at,
            )?;
        }
        worth.table.insert(assignment.iter().map(|one| one.digit).collect(), value);
    }
    worth.bounds = worth.table.values().copied().minmax().into_option().unwrap_or_default();
    Ok(Some(worth))
}
