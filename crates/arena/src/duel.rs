use plywood_game::{Notation, Player, Record, Side, Stop, substream};
use rayon::prelude::*;

use crate::referee::Referee;
use crate::{Ending, Tally, TimeControl};

/// Plays each opening twice, with colours swapped, and tallies the games from the side of `first`.
///
/// This is a match at its simplest: in memory, with no clock, on the current rayon pool, where it
/// may be nested in other parallel work. The result is the same on any number of threads. A
/// resignation loses by one point, and a player's fault or a `stop` leaves no result.
pub fn play_pairs<G: Notation, A: Player<G>, B: Player<G>>(
    openings: &[Record<G>],
    seed: u64,
    stop: &Stop,
    first: impl Fn() -> A + Sync,
    second: impl Fn() -> B + Sync,
) -> Option<Tally> {
    /// Each batch makes new players, so there are only as many as keep the threads evenly busy.
    const BATCHES_PER_THREAD: usize = 4;

    let batch = openings.len().div_ceil(BATCHES_PER_THREAD * rayon::current_num_threads());
    let numbered = openings.par_iter().enumerate().with_min_len(batch.max(1));
    let tallies = numbered.map_init(
        || (first(), second()),
        |(first, second), (pair, opening)| {
            play_pair(opening, substream(seed, pair as u64), stop, first, second)
        },
    );
    tallies.try_reduce(Tally::default, |a, b| Some(a + b))
}

fn play_pair<G: Notation>(
    opening: &Record<G>,
    seed: u64,
    stop: &Stop,
    first: &mut dyn Player<G>,
    second: &mut dyn Player<G>,
) -> Option<Tally> {
    let mut tally = Tally::default();
    let mut margins = [0.0; 2];
    for side in Side::BOTH {
        let mut players: [&mut dyn Player<G>; 2] = [first, second];
        players.rotate_left(side.index());
        let seed = substream(seed, side.index() as u64);
        let mut referee = Referee::new([TimeControl::default(); 2], seed, stop);
        let finish = referee.play(&mut opening.clone(), players).ok();
        let finish = finish.filter(|it| !matches!(it.ending, Some(Ending::Forfeit { .. })))?;
        margins[side.index()] = side.signed(finish.margin);
        tally.add_game(margins[side.index()]);
    }
    tally.add_pair(margins);
    Some(tally)
}
