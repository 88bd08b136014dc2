//! What the experiments share.

#![allow(dead_code, reason = "each experiment uses its own few of these")]

use plywood_arena::{Tally, play_pairs, random_opening};
use plywood_game::{Player, Record, Stop, substream};
use plywood_othello::{Move, Othello};
use plywood_othello_eval::Features;
use plywood_search::{AlphaBeta, Limits};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

pub const SEED: u64 = 1;

/// Openings of 8 random moves.
pub fn openings(count: u64) -> Vec<Record<Othello>> {
    (0..count).map(|index| random_opening(&Othello, 8, substream(SEED, index))).collect()
}

/// The results of `first` against `second`, from each opening with both colours.
pub fn duel<A: Player<Othello>, B: Player<Othello>>(
    openings: &[Record<Othello>],
    first: impl Fn() -> A + Sync,
    second: impl Fn() -> B + Sync,
) -> Result<Tally> {
    Ok(play_pairs(openings, SEED, &Stop::new(), first, second).ok_or("a player failed")?)
}

/// Positions from plausible games, spread evenly over moves 10 to 39.
pub fn midgames(count: u64) -> Vec<Record<Othello>> {
    let mut player = AlphaBeta::new(Features::builtin(), Limits::depth(2));
    let mut games = openings(count);
    for (game, plies) in games.iter_mut().zip((10..40).cycle()) {
        while game.moves().len() < plies
            && let Some(best) = player.search(game)
        {
            game.play(best.mv);
        }
    }
    games.retain(|game| game.legal_moves().any(|mv| mv != Move::Pass));
    games
}

/// A match's score and Elo, with the Elo's 95% interval.
pub fn result(tally: &Tally) -> String {
    let outcomes = tally.outcomes();
    let elo = outcomes.elo().map_or("no Elo".to_owned(), |elo| format!("{elo:+.0}"));
    let error = outcomes.elo_error().map(|error| format!(" ± {error:.0}")).unwrap_or_default();
    format!("{:.1}%, {elo}{error}", 100.0 * tally.score())
}
