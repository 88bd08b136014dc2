use std::cmp::Reverse;

use plywood_game::{
    Answer, Candidate, Clock, Decision, Player, PlayerError, Record, Report, Stop, Value, substream,
};

use crate::{Board, Cell, Effort, Solution, Solver, TicTacToe};

/// Plays the fastest win, or else a draw, or else the slowest loss; the seed picks among equals.
///
/// It heeds no clock, so it is for games that the solver [is quick at](Solver::is_quick). Its
/// analysis suits any board: it reports each move once that is solved.
#[derive(Debug, Default)]
pub struct Perfect {
    solver: Option<Solver>,
    seed: u64,
}

/// The solver in `slot`, which is replaced if it is for another game.
pub(crate) fn solver_for<'a>(slot: &'a mut Option<Solver>, game: &TicTacToe) -> &'a Solver {
    slot.take_if(|solver| solver.game() != game);
    slot.get_or_insert_with(|| Solver::new(game))
}

/// The moves that have a value, best first, with their distance to the end as their depth.
fn ranked(solution: &Solution, board: &Board, seed: u64) -> Vec<Candidate<Cell>> {
    let mut moves = solution.moves.clone();
    moves.sort_by_key(|&(cell, proved)| {
        let luck = substream(seed, board.marked() ^ cell.bit());
        (Reverse((proved.value(), proved.outcome())), luck)
    });
    let candidates = moves.into_iter().filter_map(|(cell, proved)| {
        let value = Some(Value::Exact(proved.value()?.into()));
        Some(Candidate { value, depth: proved.plies.unwrap_or(0), ..Candidate::bare(cell) })
    });
    candidates.collect()
}

impl Player<TicTacToe> for Perfect {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.seed = seed;
        Ok(())
    }

    fn choose(&mut self, record: &Record<TicTacToe>, _: &Clock, _: &Stop) -> Answer<Cell> {
        let mut best = None;
        self.analyze(record, 1, &Stop::new(), &mut |moves| best = moves.first().cloned())?;
        Ok(best.map_or(Decision::Resign, Decision::Play))
    }

    fn analyze(
        &mut self,
        record: &Record<TicTacToe>,
        count: usize,
        stop: &Stop,
        report: &mut Report<Cell>,
    ) -> Result<(), PlayerError> {
        let (game, board) = (record.game(), record.state());
        let mut solution = Solution::unsolved(game, board);
        let solver = solver_for(&mut self.solver, game);
        solver.value_moves(board, &mut solution, Effort::until(stop), |solution| {
            let moves = ranked(solution, board, self.seed);
            if solution.is_complete() || !Solver::is_quick(game) && !moves.is_empty() {
                report(&moves[..count.min(moves.len())]);
            }
        });
        Ok(())
    }
}
