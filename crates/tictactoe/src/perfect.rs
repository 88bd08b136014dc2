use std::cmp::Reverse;

use plywood_game::{
    Answer, Candidate, Clock, Decision, Player, PlayerError, Record, Report, Stop, Value, substream,
};

use crate::{Cell, Solver, TicTacToe};

/// Plays the fastest win, or else a draw, or else the slowest loss; the seed picks among equals.
///
/// It fails in a game that is out of the [`Solver`]'s reach. It heeds no clock, since even its
/// first move on the largest boards takes a few seconds at most.
#[derive(Clone, Debug, Default)]
pub struct Perfect {
    solver: Option<Solver>,
    seed: u64,
}

impl Perfect {
    /// Every move, best first, with its distance to the end as its depth.
    fn rank_moves(
        &mut self,
        record: &Record<TicTacToe>,
    ) -> Result<Vec<Candidate<Cell>>, PlayerError> {
        let solver = match &mut self.solver {
            Some(solver) if solver.game() == record.game() => solver,
            other => other.insert(
                Solver::new(record.game()).map_err(|error| PlayerError::new(error.to_string()))?,
            ),
        };
        let mut moves = solver.solution(record.state()).moves;
        let luck = |cell: Cell| substream(self.seed, record.state().marked() ^ cell.bit());
        moves.sort_by_key(|&(cell, outcome)| (Reverse(outcome), luck(cell)));
        let candidates = moves.into_iter().map(|(cell, outcome)| Candidate {
            value: Some(Value::Exact(outcome.value.into())),
            depth: outcome.plies,
            ..Candidate::bare(cell)
        });
        Ok(candidates.collect())
    }
}

impl Player<TicTacToe> for Perfect {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.seed = seed;
        Ok(())
    }

    fn choose(&mut self, record: &Record<TicTacToe>, _: &Clock, _: &Stop) -> Answer<Cell> {
        Ok(self.rank_moves(record)?.into_iter().next().map_or(Decision::Resign, Decision::Play))
    }

    fn analyze(
        &mut self,
        record: &Record<TicTacToe>,
        count: usize,
        _: &Stop,
        report: &mut Report<Cell>,
    ) -> Result<(), PlayerError> {
        let moves = self.rank_moves(record)?;
        report(&moves[..count.min(moves.len())]);
        Ok(())
    }
}
