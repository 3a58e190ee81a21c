//! Loops and paths. Each has a layer that says which cells it visits, and a variable for each step that it may take.

use std::sync::Arc;

use coverset_engine::model::{Condition, Connection, Domain, Edges, Layer, Words};
use coverset_engine::{Board, Candidate, Cell, notation};
use itertools::Itertools;

use super::Compiler;
use super::builder::Unnamed;
use super::clues::Built;
use super::layers::everywhere;
use super::variables::claim;
use super::words::{TWO, Vocabulary};
use crate::document::check_name;
use crate::document::{Merge, PAIR_VARIABLES, PathEntry};
use crate::expression::Expression;
use crate::fault::{At, Result};
use crate::phrases::{clause, sentence, spaced};
use crate::stack::Stack;
use crate::text::{cell_list, check_drawn, one_cell};

/// A path with the keys that all documents give it.
pub(crate) struct Path {
    pub name: String,
    pub entry: PathEntry,
    /// Where it is last declared.
    pub at: At,
}

/// The paths in the order in which they are first declared. A later entry of the same name adds its keys.
pub(crate) fn paths(stack: Stack) -> Vec<Path> {
    let mut paths: Vec<Path> = Vec::new();
    for (at, declared) in stack.all("", |document| &document.rules.paths) {
        let at = declared.at.in_layer(at.layer);
        match paths.iter_mut().find(|known| known.name.eq_ignore_ascii_case(&declared.name)) {
            Some(known) => {
                known.entry.merge(&declared.entry, false);
                known.at = at;
            }
            None => paths.push(Path { name: declared.name.clone(), entry: declared.entry.clone(), at }),
        }
    }
    paths
}

impl Path {
    /// Its ends, of which a loop has none.
    pub fn ends(&self, board: &Board) -> Result<Vec<Cell>> {
        let (PathEntry { from, to, is_loop, .. }, at) = (&self.entry, self.at);
        let ends = match (from, to, is_loop) {
            (None, None, Some(true)) => Vec::new(),
            (Some(from), Some(to), None | Some(false)) => {
                vec![one_cell(board, from, at.key("from"))?, one_cell(board, to, at.key("to"))?]
            }
            _ => {
                let message = format!("`paths.{}` needs either `from` and `to`, or `loop = true`", self.name);
                return Err(at.fault("missing-key", message));
            }
        };
        match ends.iter().all_unique() {
            true => Ok(ends),
            false => {
                Err(at.key("to").fault("bad-value", "a path cannot end where it starts: say `loop = true`"))
            }
        }
    }

    fn is_diagonal(&self) -> bool {
        self.entry.diagonal == Some(true)
    }

    fn touch(&self) -> &str {
        self.entry.touch.as_deref().unwrap_or("allowed")
    }

    /// Every two cells that are a step apart, walls or not.
    fn steps(&self, board: &Board) -> Vec<[Cell; 2]> {
        let slants = board.cells().cartesian_product([[1, 1], [1, -1]]).filter(|_| self.is_diagonal());
        board
            .adjacent_pairs()
            .chain(slants.filter_map(|(cell, steps)| Some([cell, board.step(cell, steps)?])))
            .collect()
    }

    fn walls(&self, board: &Board) -> Result<Vec<[Cell; 2]>> {
        let steps = self.steps(board);
        let wall = |(index, text): (usize, &String)| {
            let at = self.at.key("walls").index(index);
            let cells = cell_list(board, text, at)?.into_iter().sorted_unstable().collect_vec();
            check_drawn(board, &cells, "wall", at)?;
            let wall = <[Cell; 2]>::try_from(&cells[..]).ok().filter(|wall| steps.contains(wall));
            wall.ok_or_else(|| {
                at.fault("cell-count", "a wall stands between two adjacent cells: name both")
                    .in_cells(board, &cells)
            })
        };
        self.entry.walls.iter().enumerate().map(wall).collect()
    }

    /// What it says of touching, as a clause, if it limits that.
    pub fn touching(&self) -> Option<String> {
        let limit = [("never", ", even at a corner"), ("corners", ", except at a corner")]
            .into_iter()
            .find(|one| one.0 == self.touch())?;
        Some(format!("the {} does not touch itself{}", spaced(&self.name), limit.1))
    }
}

pub(super) fn add_path_variables(stack: Stack, board: &mut Board) -> Result<()> {
    for path in paths(stack) {
        let (Path { name, at, .. }, noun) = (&path, spaced(&path.name));
        claim(board, name, *at)?;
        check_name(name, name.eq_ignore_ascii_case(Edges::REGION), *at)?;
        if path.is_diagonal() && path.touch() != "allowed" {
            let message =
                "a path with `diagonal` steps cannot be kept from touching itself: leave out `touch`";
            return Err(at.fault("conflicting-keys", message));
        }
        let walls = path.walls(board)?;
        let steps = path.steps(board).into_iter().filter(|step| !walls.contains(step)).collect();
        let sides = Domain::Words(vec![(format!("off the {noun}"), 0), (format!("on the {noun}"), 1)]);
        let by = if paths(stack).len() > 1 { format!(" by the {noun}") } else { String::new() };
        let words = [format!("not joined{by}"), format!("joined{by}")];
        let added = board.add_layer(name, &sides, None).and_then(|()| board.add_edges(name, words, steps));
        added.map_err(|error| at.refusal(error))?;
    }
    Ok(())
}

/// A path with its variables.
struct Variables<'a> {
    path: &'a Path,
    board: &'a Board,
    layer: &'a Layer,
    edges: &'a Edges,
}

impl Variables<'_> {
    /// Whether a cell is on the path, or a step is taken.
    fn is_on(&self, candidate: Candidate) -> bool {
        self.board.value_of(candidate) == 1
    }

    /// The four cells of each square, in reading order.
    fn squares(&self) -> impl Iterator<Item = [Cell; 4]> {
        let square = move |cell| {
            [[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().map(move |steps| self.board.step(cell, steps))
        };
        self.board.cells().filter_map(move |cell| square(cell).flatten().collect_array())
    }
}

impl Compiler<'_> {
    pub(super) fn add_paths(&mut self) -> Result<()> {
        let board = self.builder.board().clone();
        for path in &paths(self.stack) {
            let Some((layer, edges)) = board.layer(&path.name).zip(board.edges(&path.name)) else { continue };
            let variables = Variables { path, board: &board, layer, edges };
            self.add_course(&variables)?;
            self.add_touching(&variables)?;
            path.entry.neighbours.iter().try_for_each(|rule| self.add_neighbours(&variables, rule))?;
            path.walls(&board)?.into_iter().for_each(|wall| self.add_ornament("wall", wall.into(), None));
            path.ends(&board)?.into_iter().for_each(|end| self.add_ornament("end", vec![end], None));
        }
        Ok(())
    }

    /// Adds one of the rules of a path, as it holds at some `cells`, or with none in all the grid. All but the chief
    /// rules have a `topic`, by which steps name them.
    fn add_path_rule(
        &mut self,
        path: &Path,
        (topic, rule): (&str, &str),
        cells: &[Cell],
        constraints: Option<Unnamed>,
    ) -> Result<()> {
        let (board, noun) = (self.builder.board(), spaced(&path.name));
        let noun = if topic.is_empty() { noun } else { format!("{noun}'s {topic} rule") };
        let name = match cells {
            [] => noun,
            &[a, b] => format!("{noun} {}", notation::between(board, [a, b])),
            _ => format!("{noun} {}", notation::place(board, cells)),
        };
        let words = Words { name: name.clone(), rule: Some(sentence(rule)) };
        let clue = everywhere(&path.name, name, words, cells.to_vec());
        constraints.map_or(Ok(()), |constraint| self.add_clue(Built::new(clue, [constraint], path.at)))
    }

    /// It has two steps in each of its cells and one in an end, and it is in one piece.
    fn add_course(&mut self, own: &Variables) -> Result<()> {
        let (&Variables { path, board, layer, edges }, noun) = (own, spaced(&own.path.name));
        let ends = path.ends(board)?;
        for cell in board.cells() {
            let steps = edges.variables().filter(|(_, pair)| pair.contains(&cell)).map(|(edge, _)| edge);
            let variables = [layer.at(cell)].into_iter().chain(steps).collect_vec();
            let (is_end, builder) = (ends.contains(&cell), self.constraint_builder(&noun, path.at));
            let fits = |read: &[Candidate]| {
                let taken = read[1..].iter().filter(|&&step| own.is_on(step)).count();
                Ok(if own.is_on(read[0]) { taken == 2 - usize::from(is_end) } else { taken == 0 && !is_end })
            };
            let rule = match is_end {
                true => format!("the {noun} is joined to just one neighbour in each of its ends"),
                false => format!("the {noun} enters and leaves each cell that it passes through, once"),
            };
            let constraint = builder.tabulate(&variables, fits)?;
            self.add_path_rule(path, ("", &rule), &[cell], constraint)?;
        }
        let on = board.digit_in(layer.at(Cell(0)), 1).expect("its layer has that value");
        let (cells, connection) = Connection::of_path(board, layer, on, edges);
        let whole = format!("the {noun} is in one piece");
        self.add_path_rule(
            path,
            ("", &whole),
            &[],
            Some((cells.clone(), Condition::Connected(Arc::new(connection)))),
        )?;
        let (cells, builder) = (&cells[..board.cell_count()], self.constraint_builder(&noun, path.at));
        let visits = builder.scan(
            cells,
            false,
            |_, &has_cell, digit| Ok(Some(has_cell || digit == on)),
            |&has_cell| Ok(has_cell),
        )?;
        let visits = builder.simplest(cells, visits)?.filter(|_| ends.is_empty());
        self.add_path_rule(path, ("first", &format!("there is a {noun}")), &[], visits)?;
        for [a, b, c, d] in own.squares() {
            let Some((first, second)) = edges.between(a, d).zip(edges.between(b, c)) else { continue };
            let apart = self
                .constraint_builder(&noun, path.at)
                .tabulate(&[first, second], |read| Ok(!read.iter().all(|&step| own.is_on(step))))?;
            self.add_path_rule(
                path,
                ("crossing", &format!("the {noun} does not cross itself")),
                &[a],
                apart,
            )?;
        }
        Ok(())
    }

    /// Cells on it that share a side follow each other, and those that share a corner have a neighbour between them.
    fn add_touching(&mut self, own: &Variables) -> Result<()> {
        let &Variables { path, layer, edges, .. } = own;
        let Some(rule) = path.touching() else { return Ok(()) };
        for (edge, [a, b]) in edges.variables() {
            let is_joined =
                |read: &[Candidate]| Ok(own.is_on(read[2]) == (own.is_on(read[0]) && own.is_on(read[1])));
            let constraint = self
                .constraint_builder(&path.name, path.at)
                .tabulate(&[layer.at(a), layer.at(b), edge], is_joined)?;
            self.add_path_rule(path, ("touching", &rule), &[a, b], constraint)?;
        }
        for square in own.squares().filter(|_| path.touch() == "never") {
            let is_plain = |read: &[Candidate]| {
                let [a, b, c, d] = [0, 1, 2, 3].map(|place| own.is_on(read[place]));
                Ok(a != d || b != c || a == b)
            };
            let constraint = self
                .constraint_builder(&path.name, path.at)
                .tabulate(&square.map(|cell| layer.at(cell)), is_plain)?;
            self.add_path_rule(path, ("touching", &rule), &square, constraint)?;
        }
        Ok(())
    }

    fn add_neighbours(&mut self, own: &Variables, rule: &Expression) -> Result<()> {
        let (&Variables { path, board, edges, .. }, at) = (own, own.path.at.key("neighbours"));
        self.glossary().check(rule, &[Cell(0); 2], PAIR_VARIABLES, at)?;
        for (edge, [a, b]) in edges.variables() {
            let glossary = self.glossary();
            let read = [[a, b], [b, a]].into_iter().flat_map(|cells| glossary.reads(rule, &cells));
            let variables = [edge].into_iter().chain(read).chain([a, b]).unique().collect_vec();
            let holds = |cells: [Cell; 2], known: &[Candidate]| {
                let values = cells.map(|cell| {
                    known.iter().find(|one| one.cell == cell).map_or(0, |&one| board.value_of(one))
                });
                Result::<_>::Ok(
                    rule.evaluate_with(
                        PAIR_VARIABLES,
                        &values,
                        &glossary.values(rule, &cells, known, at)?,
                        at,
                    )? != 0,
                )
            };
            let fits = |known: &[Candidate]| match [holds([a, b], known)?, holds([b, a], known)?] {
                [forwards, backwards] if forwards == backwards => Ok(forwards || !own.is_on(known[0])),
                _ => Err(at.fault(
                    "bad-expression",
                    "a path has no direction, so its rule must read the same with a and b exchanged",
                )),
            };
            let constraint = self.constraint_builder(&path.name, at).tabulate(&variables, fits)?;
            let said = self
                .glossary()
                .along(path)
                .unwrap_or_else(|| format!("neighbours on the {} obey its rule", spaced(&path.name)));
            self.add_path_rule(path, ("neighbour", &said), &[a, b], constraint)?;
        }
        Ok(())
    }
}

impl super::Glossary<'_> {
    /// The rule between the neighbours on a path as a clause, if it can be said.
    pub fn along(self, path: &Path) -> Option<String> {
        let subjects = [Cell(0), self.board.cells().nth(1)?];
        let vocabulary = Vocabulary { glossary: self, subjects: &subjects, determiners: TWO };
        let exact = || {
            Some(format!(
                "for any two neighbours, {}",
                vocabulary.exact(path.entry.neighbours.as_ref()?, true)?.words
            ))
        };
        Some(format!(
            "along the {}, {}",
            spaced(&path.name),
            path.entry.says.as_deref().map(clause).or_else(exact)?
        ))
    }
}
