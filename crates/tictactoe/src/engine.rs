use std::time::Instant;

use plywood_game::{
    Answer, Candidate, Clock, Decision, Player, PlayerError, Record, Report, Stop, Value,
};
use plywood_search::{AlphaBeta, AlphaBetaOptions, Limits};

use crate::perfect::solver_for;
use crate::{Cell, Effort, OpenLines, Solver, TicTacToe};

/// One of the solver's nodes takes about as long as so many of alpha-beta's.
const NODE_COST: u64 = 20;

/// Alpha-beta has this part of a move's time, and the solver the rest.
const SEARCH_SHARE: u32 = 4;

/// For boards of any size. It plays alpha-beta's move, unless the solver proves in time that
/// another wins, or that another draws where this one may not.
#[derive(Debug)]
pub struct Engine {
    limits: Limits,
    search: AlphaBeta<TicTacToe, OpenLines>,
    solver: Option<Solver>,
}

impl Engine {
    /// With a limit on its depth it is alpha-beta alone.
    pub fn new(options: AlphaBetaOptions) -> Self {
        let limits = options.limits;
        let time = limits.time.map(|time| time / SEARCH_SHARE);
        let options = AlphaBetaOptions { limits: Limits { time, ..limits }, ..options };
        Self { limits, search: AlphaBeta::new(OpenLines, options), solver: None }
    }

    fn effort<'a>(&self, clock: &Clock, stop: &'a Stop) -> Effort<'a> {
        let Limits { nodes, time, .. } = self.limits.within(clock);
        let nodes = nodes.map_or(u64::MAX, |nodes| nodes / NODE_COST);
        Effort { nodes, ..Effort::until(stop).within(time) }
    }

    /// A move with its exact value, which is `guess` if that is proved as good as any.
    fn proved_move(
        &mut self,
        record: &Record<TicTacToe>,
        guess: &Candidate<Cell>,
        effort: Effort,
    ) -> Option<Candidate<Cell>> {
        if self.limits.depth.is_some() || matches!(guess.value, Some(Value::Exact(1.0))) {
            return None;
        }
        let solver = solver_for(&mut self.solver, record.game());
        let (proved, cell) = solver.value(record.state(), effort);
        // Among draws, alpha-beta's move sets an opponent more problems.
        let keeps_the_draw = || solver.value(&record.state().after(guess.mv), effort).0.upper == 0;
        let mv = if proved.lower == 0 && keeps_the_draw() { guess.mv } else { cell? };
        let value = proved.value().map(|value| Value::Exact(value.into())).or(guess.value);
        Some(Candidate { value, nodes: guess.nodes, ..Candidate::bare(mv) })
    }
}

impl Player<TicTacToe> for Engine {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.solver = None;
        self.search.new_game(seed)
    }

    fn choose(&mut self, record: &Record<TicTacToe>, clock: &Clock, stop: &Stop) -> Answer<Cell> {
        let effort = self.effort(clock, stop);
        let per_move = effort.deadline.map(|end| (end - Instant::now()) / SEARCH_SHARE);
        Ok(match self.search.choose(record, &Clock { per_move, ..Clock::UNLIMITED }, stop)? {
            Decision::Play(guess) => {
                Decision::Play(self.proved_move(record, &guess, effort).unwrap_or(guess))
            }
            Decision::Resign => Decision::Resign,
        })
    }

    fn analyze(
        &mut self,
        record: &Record<TicTacToe>,
        count: usize,
        stop: &Stop,
        report: &mut Report<Cell>,
    ) -> Result<(), PlayerError> {
        let effort = self.effort(&Clock::UNLIMITED, stop);
        let mut moves = Vec::new();
        self.search.analyze(record, count, stop, &mut |found| {
            moves = found.to_vec();
            report(found);
        })?;
        if let Some(best) = moves.first().and_then(|guess| self.proved_move(record, guess, effort))
        {
            moves.retain(|other| other.mv != best.mv);
            moves.insert(0, best);
            report(&moves[..count.min(moves.len())]);
        }
        Ok(())
    }
}
