use std::cmp::Reverse;

use plywood_game::{
    Answer, Candidate, Clock, Decision, Game, Player, PlayerError, Record, Report, Stop, Value,
};

use super::{Coins, End, solve};

/// Always takes the end that leads to the best final margin.
#[derive(Clone, Copy, Debug, Default)]
pub struct Perfect;

impl Perfect {
    fn rank_moves(record: &Record<Coins>) -> Vec<Candidate<End>> {
        let game = record.game();
        let play_out = |end| {
            let row = game.play(record.state(), &mut (), end);
            let rest = solve(game.remaining(&row));
            (rest.second - rest.first - i128::from(row.lead), end, rest.moves)
        };
        let mut lines: Vec<_> = record.legal_moves().map(play_out).collect();
        lines.sort_by_key(|&(margin, ..)| Reverse(margin));
        let candidates = lines.into_iter().map(|(margin, end, continuation)| Candidate {
            value: Some(Value::Exact(margin as f64)),
            depth: continuation.len() as u32 + 1,
            continuation,
            ..Candidate::bare(end)
        });
        candidates.collect()
    }
}

impl Player<Coins> for Perfect {
    fn new_game(&mut self, _: u64) -> Result<(), PlayerError> {
        Ok(())
    }

    fn choose(&mut self, record: &Record<Coins>, _: &Clock, _: &Stop) -> Answer<End> {
        Ok(Self::rank_moves(record).into_iter().next().map_or(Decision::Resign, Decision::Play))
    }

    fn analyze(
        &mut self,
        record: &Record<Coins>,
        count: usize,
        _: &Stop,
        report: &mut Report<End>,
    ) -> Result<(), PlayerError> {
        let mut moves = Self::rank_moves(record);
        moves.truncate(count);
        report(&moves);
        Ok(())
    }
}
