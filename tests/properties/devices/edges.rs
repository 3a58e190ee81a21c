//! Regions to find, loops and paths. The naive solver lists every tiling or route of the grid beforehand.

use std::collections::HashSet;
use std::rc::Rc;

use itertools::Itertools;
use rand::prelude::*;
use serde_json::json;

use super::{Sketch, is_connected};

/// Every two cells that share a side, in the order of their variables.
fn edges(size: usize) -> Vec<[usize; 2]> {
    (0..size * size)
        .array_combinations()
        .filter(|&[a, b]| b == a + size || b == a + 1 && b % size != 0)
        .collect()
}

/// Every way to give the cells without a region the first cell of one.
fn tilings(regions: &[Option<usize>], shapes: &[Vec<usize>]) -> Vec<Vec<Option<usize>>> {
    let Some(first) = regions.iter().position(Option::is_none) else { return vec![regions.to_vec()] };
    let fitting =
        shapes.iter().filter(|shape| shape[0] == first && shape.iter().all(|&cell| regions[cell].is_none()));
    let with = |shape: &Vec<usize>| {
        let mut regions = regions.to_vec();
        shape.iter().for_each(|&cell| regions[cell] = Some(first));
        tilings(&regions, shapes)
    };
    fitting.flat_map(with).collect()
}

/// Every way to go on from `route` to `end` without visiting a cell twice.
fn routes(edges: &[[usize; 2]], route: &[usize], end: usize) -> Vec<Vec<usize>> {
    let here = route[route.len() - 1];
    let onwards = edges.iter().filter(|edge| edge.contains(&here)).map(|edge| edge[0] + edge[1] - here);
    let with = |next| match [route, &[next]].concat() {
        longer if next == end && longer != [end, here, end] => vec![longer],
        _ if route.contains(&next) => Vec::new(),
        longer => routes(edges, &longer, end),
    };
    onwards.flat_map(with).collect()
}

impl Sketch {
    /// Adds variables of two values, which together take one of the `ways`, and gives the first.
    fn switches(&mut self, names: Vec<String>, ways: &[Vec<i64>], planted: &[i64]) -> usize {
        let first = self.variables.len();
        let starts: HashSet<_> =
            ways.iter().flat_map(|way| (1..=way.len()).map(|length| way[..length].to_vec())).collect();
        let starts = Rc::new(starts);
        for (name, &value) in names.into_iter().zip(planted) {
            let starts = Rc::clone(&starts);
            self.variables.push((name, vec![0, 1], value));
            self.require((first..self.variables.len()).collect(), move |start| starts.contains(start));
        }
        first
    }

    fn edge_names(&self, family: &str) -> Vec<String> {
        edges(self.size)
            .iter()
            .map(|edge| format!("{}.{family}", self.names(edge).replace(' ', "-")))
            .collect()
    }

    pub(super) fn regions(&mut self) {
        let (size, edges, cells) = (self.size, edges(self.size), (0..self.size * self.size).collect_vec());
        let shapes = cells
            .iter()
            .copied()
            .combinations(size)
            .filter(|shape| is_connected(size, |cell| shape.contains(&cell)));
        let all = tilings(&vec![None; size * size], &shapes.collect_vec());
        let joins =
            |regions: &Vec<_>| edges.iter().map(|&[a, b]| i64::from(regions[a] == regions[b])).collect_vec();
        let digits = self.planted(&cells);
        let planted = all
            .iter()
            .filter(|regions| regions.iter().zip(&digits).all_unique())
            .choose(&mut self.rng)
            .unwrap();
        self.document["regions"] = json!("find");
        let first =
            self.switches(self.edge_names("region"), &all.iter().map(joins).collect_vec(), &joins(planted));
        for count in 1..=edges.len() {
            let edges = edges[..count].to_vec();
            self.require((0..first + count).collect(), move |values| {
                let mut regions = (0..first).collect_vec();
                for (&[a, b], _) in edges.iter().zip(&values[first..]).filter(|edge| *edge.1 == 1) {
                    let (from, to) = (regions[a], regions[b]);
                    regions.iter_mut().filter(|region| **region == from).for_each(|region| *region = to);
                }
                regions.iter().zip(values).all_unique()
            });
        }
        let count = json!({"while": "a.region == b.region", "total": "a + more"});
        self.document["kinds"]["sight"] =
            json!({"toward": "right", "parameters": ["more"], "counts": [count]});
        for cell in self.cells(size).into_iter().filter(|cell| cell % size < size - 1) {
            let ray = edges.iter().positions(|&[a, b]| b == a + 1 && a >= cell && a / size == cell / size);
            let variables = [cell].into_iter().chain(ray.map(|edge| first + edge)).collect_vec();
            let more = |values: &[i64]| {
                1 + values[1..].iter().take_while(|&&is_joined| is_joined == 1).count() as i64 - values[0]
            };
            let planted = more(&self.planted(&variables));
            self.push("clues", json!({"kind": "sight", "cells": self.names(&[cell]), "more": planted}));
            self.require(variables, move |values| more(values) == planted);
        }
    }

    pub(super) fn path(&mut self) {
        let (size, edges, ends) = (self.size, edges(self.size), self.cells(2));
        let (is_loop, touch) =
            (self.rng.random(), *["allowed", "corners", "never"].choose(&mut self.rng).unwrap());
        let all = match is_loop {
            true => (0..size * size)
                .flat_map(|first| {
                    routes(
                        &edges.iter().copied().filter(|edge| edge[0] >= first).collect_vec(),
                        &[first],
                        first,
                    )
                })
                .collect(),
            false => routes(&edges, &ends[..1], ends[1]),
        };
        let keeps_apart = |route: &&Vec<usize>| {
            let steps =
                |i: usize, j: usize| if is_loop { (j - i).min(route.len() - 1 - (j - i)) } else { j - i };
            (0..route.len()).tuple_combinations().all(|(i, j)| {
                match [
                    (route[i] / size).abs_diff(route[j] / size),
                    (route[i] % size).abs_diff(route[j] % size),
                ] {
                    [0, 1] | [1, 0] => touch == "allowed" || steps(i, j) == 1,
                    [1, 1] => touch != "never" || steps(i, j) == 2,
                    _ => true,
                }
            })
        };
        let values = |route: &Vec<usize>| {
            let takes =
                |edge: &[usize; 2]| route.windows(2).any(|step| edge.iter().all(|end| step.contains(end)));
            (0..size * size)
                .map(|cell| route.contains(&cell))
                .chain(edges.iter().map(takes))
                .map(i64::from)
                .collect_vec()
        };
        let ways = all.iter().filter(keeps_apart).map(values).collect_vec();
        let planted = ways.choose(&mut self.rng).unwrap().clone();
        let names =
            (0..size * size).map(|cell| format!("{}.rat", self.names(&[cell]))).chain(self.edge_names("rat"));
        let first = self.switches(names.collect(), &ways, &planted) + size * size;
        let steps = edges.iter().zip(first..).map(|(&[a, b], edge)| vec![a, b, edge]).collect_vec();
        let taken = steps.iter().map(|step| self.planted(step)).filter(|step| step[2] == 1);
        let totals = taken.map(|step| step[0] + step[1]).unique().collect_vec();
        let mut keys =
            json!({"touch": touch, "neighbours": format!("a + b in {{{}}}", totals.iter().join(", "))});
        match is_loop {
            true => keys["loop"] = true.into(),
            false => {
                (keys["from"], keys["to"]) = (self.names(&ends[..1]).into(), self.names(&ends[1..]).into())
            }
        }
        self.document["paths"]["rat"] = keys;
        for step in steps {
            let totals = totals.clone();
            self.require(step, move |values| values[2] == 0 || totals.contains(&(values[0] + values[1])));
        }
    }
}
