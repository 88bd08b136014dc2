//! What the bots of Botzone and CodinGame have in common, from both ends.

use std::fmt::Display;
use std::io::{self, BufRead};
use std::time::Duration;

use plywood_game::{Clock, Decision, Game, IllegalMove, Player, PlayerError, Record, Stop};
use plywood_othello::{Move, Othello};

use crate::input::{MAX_LINE_BYTES, read_line};

/// Why a bot of ours gave no move.
#[derive(Debug, thiserror::Error)]
pub enum BotError {
    /// The input is not what the site of this name sends.
    #[error("the input is not a {0} request: {1}")]
    Request(&'static str, String),
    /// The game in the input breaks the rules.
    #[error("the game in the request cannot be followed")]
    Illegal(#[from] IllegalMove),
    /// The player is another program, and it failed.
    #[error("the player failed")]
    Player(#[from] PlayerError),
    /// The input could not be read, or the output written.
    #[error("cannot talk to the judge")]
    Io(#[from] io::Error),
}

/// A site, by its name.
pub(crate) struct Site(pub &'static str);

impl Site {
    pub fn malformed(&self, cause: impl Display) -> BotError {
        BotError::Request(self.0, cause.to_string())
    }

    /// The next line that is not blank.
    pub fn next_line(&self, input: &mut impl BufRead) -> Result<Option<String>, BotError> {
        while let Some(line) = read_line(input)? {
            if line.too_long {
                let cause = format!("a line is over the limit of {MAX_LINE_BYTES} bytes");
                return Err(self.malformed(cause));
            } else if !line.text.is_empty() {
                return Ok(Some(line.text));
            }
        }
        Ok(None)
    }
}

/// The move of a player that can neither resign nor decline to answer.
pub(crate) fn choose(
    player: &mut dyn Player<Othello>,
    record: &Record<Othello>,
    time: Duration,
) -> Result<Move, PlayerError> {
    let Some(first) = record.state().moves().first() else { return Ok(Move::Pass) };
    let clock = Clock { per_move: Some(time), ..Clock::UNLIMITED };
    Ok(match player.choose(record, &clock, &Stop::new())? {
        Decision::Play(choice) => choice.mv,
        Decision::Resign => Move::Place(first),
    })
}

/// Has a bot move from `opening`. Neither site has openings, so if only that fails, it says so.
pub(crate) fn try_opening<G: Game>(
    bot: &mut impl Player<G>,
    opening: &Record<G>,
    stop: &Stop,
) -> Result<(), PlayerError> {
    let mut first_move = |record: &Record<G>| {
        bot.new_game(0)?;
        bot.choose(record, &Clock::UNLIMITED, stop).map(drop)
    };
    let Err(fault) = first_move(opening) else { return Ok(()) };
    let start = Record::new(opening.game().clone());
    if opening.moves().is_empty() && opening.state() == start.state() {
        return Err(fault);
    }
    first_move(&start)?;
    let reason = format!("after an opening it {fault}; --opening-moves 0 plays from the start");
    Err(PlayerError { reason, ..fault })
}

/// The number of moves up to a bot's last answer, if `record` goes on from there to its next turn.
pub(crate) fn answered<G: Game>(told: &[G::Move], record: &Record<G>) -> Option<usize> {
    let since = record.moves().strip_prefix(told).filter(|_| !told.is_empty())?;
    let has_only_passed =
        since.iter().skip(1).step_by(2).all(|&mv| Some(mv) == record.game().pass());
    (since.len() % 2 == 1 && has_only_passed).then_some(told.len())
}
