//! A player's requests: the position, a hint, and the path from here.

use coverset_engine::search;
use coverset_engine::solve::{Contradiction, SolutionCounter};
use coverset_engine::{Candidate, Cell, Digit, Position, Setup, text};

use super::Desk;
use super::map::BoardMap;
use super::messages::{Place, Reply, Work};
use super::steps::has_several;
use crate::api::{Answer, Error, Hint, Hinted, Move, Rules, Solve, Status};

impl Desk<'_> {
    /// Tells only of clashes that can be seen, and so is quick. It searches only for the `solution` that lifts fog, if
    /// the page does not have that yet, and for what a full grid leaves open.
    pub(super) fn show(&self, solution: Option<&[usize]>) -> Answer<Reply> {
        let setup = &self.session.puzzle.setup;
        let solution =
            setup.layout.fog().map(|_| solution.map_or_else(|| self.only_solution(), <[usize]>::to_vec));
        let position = solution
            .as_deref()
            .map_or_else(|| self.session.position(), |right| lit_by_right_digits(setup, right));
        let reply = Reply {
            overlay: Some(self.painter.veil(&position)),
            board: Some(BoardMap::new(&position)),
            fogged: position.fogged_cells().map(Cell::index).collect(),
            solution,
            work: Some(Work::new(&setup.placed, &setup.eliminated)),
            ..Reply::default()
        };
        let mut answer =
            self.session.answer(if position.is_filled() { Status::Solved } else { Status::Ok }, reply);
        let mut contradiction = Contradiction::visible_in(&position);
        if contradiction.is_none()
            && answer.status == Status::Ok
            && position.board().cells().all(|cell| !position.is_open(cell))
        {
            match self.count_briefly(&setup.position()).as_deref() {
                Some([_]) => answer.status = Status::Solved,
                Some([]) => {
                    contradiction = Some(Contradiction {
                        reason: text!("the grid is full, but its digits and marks cannot all be right"),
                        cells: Vec::new(),
                    })
                }
                _ => {
                    answer.reason =
                        Some("the digits are all there, but more is still to be marked".to_owned())
                }
            }
        }
        if let Some(contradiction) = contradiction {
            answer.status = Status::Contradiction;
            answer.blame(&position, &contradiction);
        }
        answer
    }

    /// Up to two solutions, unless finding them takes long.
    fn count_briefly(&self, position: &Position) -> Option<Vec<Vec<Digit>>> {
        let count =
            search::count_within(position, 2, &mut { SolutionCounter::BUDGET }, self.control.interrupt());
        Some(count.ok()??.samples)
    }

    /// The place of each cell's digit. It is empty unless the givens are known to have one solution.
    fn only_solution(&self) -> Vec<usize> {
        let givens = self.session.puzzle.setup.givens_position();
        let found = self.count_briefly(&givens).filter(|found| found.len() == 1).unwrap_or_default();
        found.concat().into_iter().take(givens.board().cell_count()).map(Digit::index).collect()
    }

    /// The step that a solve would take here. Where there is none, several solutions are the reason.
    pub(super) fn next_step(&self, rules: &str) -> Result<Answer<Hinted>, Error> {
        let answer =
            self.session.ask_with(&Hint { rules: Rules::named(rules)?, ..Hint::default() }, self.control)?;
        Ok(if answer.status == Status::Stuck && has_several(answer.body.steps.path()) {
            answer.ended(
                Status::Multiple,
                "there are several solutions, and no step tells them apart".to_owned(),
            )
        } else {
            answer
        })
    }

    pub(super) fn hint(&self, rules: &str) -> Result<Answer<Reply>, Error> {
        Ok(self.next_step(rules)?.map(|hinted| self.steps_with(hinted.steps.path(), true)))
    }

    pub(super) fn path(&self, rules: &str) -> Result<Answer<Reply>, Error> {
        let solve = Solve { rules: Rules::named(rules)?, ..Solve::default() };
        Ok(self.session.ask_with(&solve, self.control)?.map(|solved| Reply {
            summary: solved.summary,
            moves: solved.moves,
            ..self.steps(solved.steps.path())
        }))
    }

    /// The steps toward a candidate, as one move.
    pub(super) fn route(&self, place: Place, rules: &str) -> Result<Answer<Reply>, Error> {
        let goal = self.candidate(place)?;
        let answer = Hint { rules: Rules::named(rules)?, ..Hint::default() }.toward(
            self.session,
            Some((goal, None)),
            self.control,
        );
        Ok(answer.map(|hinted| Reply {
            moves: vec![Move { steps: (0..hinted.steps.len()).collect() }],
            ..self.steps(hinted.steps.path())
        }))
    }

    pub(super) fn advance(&self, rules: &str) -> Result<Answer<Reply>, Error> {
        let solve = Solve { rules: Rules::named(rules)?, ..Solve::default() };
        let mut answer = self.session.ask_with(&solve, self.control)?;
        answer.status = if answer.is_success() { Status::Ok } else { answer.status };
        let outcomes = answer.body.steps.path().steps.iter().map(|step| &step.outcome);
        let work = (answer.status != Status::Contradiction).then(|| Work::of_outcomes(outcomes));
        Ok(answer.map(|solved| Reply { grid: Some(solved.trail.grid), work, ..Reply::default() }))
    }
}

/// What a player sees, for whom a digit lifts no fog unless the `solution` has it.
fn lit_by_right_digits(setup: &Setup, solution: &[usize]) -> Position {
    let (right, wrong): (Vec<Candidate>, Vec<Candidate>) = setup
        .placed
        .iter()
        .partition(|one| solution.get(one.cell.index()).is_none_or(|&digit| digit == one.digit.index()));
    let mut position = Setup { placed: right, ..setup.clone() }.seen_position();
    for one in wrong {
        if position.is_open(one.cell) {
            position.place(one);
        }
    }
    position
}
