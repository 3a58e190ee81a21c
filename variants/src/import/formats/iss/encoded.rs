//! The items whose rule is encoded in their first field: tables of pairs, regular expressions and machines.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::rule::Rule;
use super::{FORMAT, Reader};
use crate::fault::{Result, excerpt};
use crate::import::formats::{damaged, unescaped};

/// The bits of base64url text, six to a character.
pub(super) fn bits(text: &str, is_high_first: bool) -> Result<Vec<bool>> {
    let mut bits = Vec::with_capacity(6 * text.len());
    for character in text.bytes() {
        let word = match character {
            b'A'..=b'Z' => character - b'A',
            b'a'..=b'z' => character - b'a' + 26,
            b'0'..=b'9' => character - b'0' + 52,
            b'-' => 62,
            b'_' => 63,
            _ => return Err(damaged(FORMAT, format!("`{}` is not base64", excerpt(text)))),
        };
        bits.extend((0..6).map(|place| word >> if is_high_first { 5 - place } else { place } & 1 != 0));
    }
    Ok(bits)
}

/// The whole bytes of base64url text, read from their high bits.
struct Stream(std::vec::IntoIter<bool>);

impl Stream {
    fn new(text: &str) -> Result<Self> {
        let mut bits = bits(text, true)?;
        bits.truncate(bits.len() / 8 * 8);
        Ok(Self(bits.into_iter()))
    }

    /// The next number of `width` bits, if so many are left.
    fn number(&mut self, width: usize) -> Option<usize> {
        (self.0.len() >= width)
            .then(|| self.0.by_ref().take(width).fold(0, |number, bit| number << 1 | usize::from(bit)))
    }
}

/// A machine as a header and then each state's moves. Start states come first, then accepting ones.
fn machine(mut stream: Stream, values: &[i64]) -> Option<Value> {
    let (is_packed, state_bits) = (stream.number(2)? == 1, stream.number(4)? + 1);
    let symbol_count = stream.number(4)? + 1;
    let (start_count, accept_count) = (stream.number(state_bits)?, stream.number(state_bits)?);
    let start_accepts: Vec<usize> = (0..start_count).map(|_| stream.number(1)).collect::<Option<_>>()?;
    let head_bits = if is_packed { symbol_count } else { stream.number(4)? };
    let symbol_bits = (usize::BITS - (symbol_count - 1).leading_zeros()) as usize;
    let mut moves: Vec<[usize; 3]> = Vec::new();
    for state in (0..).take_while(|_| head_bits > 0) {
        let Some(head) = stream.number(head_bits) else { break };
        for place in 0..if is_packed { symbol_count } else { head } {
            if !is_packed || head >> place & 1 != 0 {
                let symbol = if is_packed { place } else { stream.number(symbol_bits)? };
                moves.push([state, stream.number(state_bits)?, symbol]);
            }
        }
    }
    // The symbol after the last value is the break between segments.
    moves.retain(|one| one[2] <= values.len());
    moves.sort_unstable();
    let alike = moves.chunk_by(|a, b| a[..2] == b[..2] && b[2] < values.len());
    let words = values.iter().map(i64::to_string).chain(["|".to_owned()]).collect_vec();
    let spelled = alike.map(|alike| {
        format!("s{} {} s{}", alike[0][0], alike.iter().map(|one| &words[one[2]]).format("/"), alike[0][1])
    });
    let used: FxHashSet<usize> = moves.iter().flat_map(|one| [one[0], one[1]]).collect();
    let states = |states: &mut dyn Iterator<Item = usize>| {
        states.filter(|state| used.contains(state)).map(|state| format!("s{state}")).join(" ")
    };
    let mut accepting =
        start_accepts.iter().rev().positions(|&bit| bit == 1).chain(start_count..start_count + accept_count);
    Some(
        json!({"start": states(&mut (0..start_count)), "accept": states(&mut accepting), "moves": spelled.collect_vec()}),
    )
}

/// The allowed pairs, from a bit for each first and second value.
fn table(key: &str, values: &[i64]) -> Result<Vec<String>> {
    let bits = bits(key, false)?;
    let rows = bits.chunks(values.len()).zip(values).map(|(bits, first)| {
        (
            first,
            values
                .iter()
                .zip(bits)
                .filter(|(_, is_allowed)| **is_allowed)
                .map(|(second, _)| second)
                .join("/"),
        )
    });
    Ok(rows
        .filter(|(_, seconds)| !seconds.is_empty())
        .map(|(first, seconds)| format!("{first} {seconds}"))
        .collect())
}

/// A group's label as the name of a kind. The item's word follows it, so that it replaces no built-in's.
fn stem(label: &str, word: &str) -> String {
    let label = unescaped(label).to_lowercase();
    let words = label.split(|gap: char| !gap.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.skip_while(|word| !word.starts_with(char::is_alphabetic)).take(4).chain([word]).join("-")
}

impl Reader {
    /// An empty field parts two groups of cells, and one that starts with `_` labels those after it.
    pub(super) fn encoded(&mut self, name: &str, key: &str, fields: &[&str]) -> Result<Vec<Rule>> {
        let values = self.grid.values.clone().collect_vec();
        let (word, kind) = match name {
            "NFA" => {
                let machine = machine(Stream::new(key)?, &values)
                    .ok_or_else(|| damaged(FORMAT, "an NFA is cut short"))?;
                ("machine", json!({"machine": machine}))
            }
            "Regex" if key.contains('%') => ("pattern", json!({"pattern": unescaped(key)})),
            "Regex" => {
                let mut stream = Stream::new(key)?;
                let pattern: String =
                    std::iter::from_fn(|| stream.number(8)).map(|byte| char::from(byte as u8)).collect();
                ("pattern", json!({"pattern": pattern}))
            }
            _ => {
                // The older items have the last two characters of the alphabet the other way round.
                let swapped = |character| match character {
                    '-' if name.starts_with("Binary") => '_',
                    '_' if name.starts_with("Binary") => '-',
                    other => other,
                };
                let table = table(&key.chars().map(swapped).collect::<String>(), &values)?;
                let filter = (!name.ends_with('X')).then_some("j == i + 1");
                ("pairs", json!({"pairs": [{"where": filter, "table": table}]}))
            }
        };
        let (mut label, mut rules) = ("", Vec::new());
        for group in fields.chunk_by(|_, next| !next.is_empty() && !next.starts_with('_')) {
            label = group[0].strip_prefix('_').unwrap_or(label);
            let names = &group[usize::from(group[0].is_empty() || group[0].starts_with('_'))..];
            if !names.is_empty() {
                let cells = if word == "pairs" {
                    self.by_position(&self.cells(names)?)
                } else {
                    self.segments(names)?
                };
                rules.push(Rule::Clue(
                    json!({"kind": self.kind(&stem(label, word), kind.clone()), "cells": cells}),
                ));
            }
        }
        Ok(rules)
    }
}
