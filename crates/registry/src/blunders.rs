//! Where a player of an Othello match lost its discs.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use plywood_arena::{Entry, MatchReader};
use plywood_files::FileError;
use plywood_game::Stop;
use plywood_othello::{Move, Othello};
use plywood_othello_engine::{EngineOptions, MoveReview, Reviewer};
use plywood_othello_eval::Evaluation;
use rayon::prelude::*;
use serde::Serialize;

use crate::error::Error;
use crate::registered::{Registered, from_text};
use crate::text::GameText;

/// A player's worst moves, and all that it lost. Losses are in discs, against the best move.
#[derive(Clone, Debug, PartialEq)]
pub struct Blunders {
    /// How many of its games were judged.
    pub games: u64,
    /// Whether those are all that were asked for.
    pub finished: bool,
    /// What it lost in each phase of the game.
    pub phases: Vec<PhaseLoss>,
    /// The moves that lost most, the worst first.
    pub blunders: Vec<Blunder>,
}

/// What a player lost in one phase of all its games.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PhaseLoss {
    /// The phase's name.
    pub phase: &'static str,
    /// The fewest and the most empty squares in it.
    pub empties: [u32; 2],
    /// How many moves the player made.
    pub moves: u64,
    /// What they lost together.
    pub loss: f64,
}

/// A move, and what it lost.
#[derive(Clone, Debug, PartialEq)]
pub struct Blunder {
    /// The number of its game in the log.
    pub game: u64,
    /// Its number in that game, from 1, passes aside.
    pub number: usize,
    /// What it lost.
    pub review: MoveReview,
}

/// What to look for, and how hard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlunderSearch {
    /// The name of the player.
    pub player: String,
    /// How many moves to list.
    pub count: usize,
    /// How many of its games to judge, from the first.
    pub games: u64,
    /// How many plies to search in the midgame.
    pub depth: u32,
    /// With this many empties or fewer, a move is judged exactly.
    pub exact: u32,
}

impl BlunderSearch {
    /// Judges the player's moves in the match in `folder`, but for those of the openings, on rayon's
    /// threads. `progress` hears how many games are done, and of how many. Once `stop` is requested,
    /// the result is that of the games that are done.
    pub fn run(
        &self,
        folder: &Path,
        stop: &Stop,
        progress: impl Fn(u64, u64) + Sync,
    ) -> Result<Blunders, FileError> {
        let reader = MatchReader::open(folder)?;
        let total =
            self.games_in(&reader).map_err(|cause| FileError::new(folder, cause))?.min(self.games);
        let is_played_in = |entry: &Entry| entry.black == self.player || entry.white == self.player;
        let games = reader.games_from(0)?.filter(|entry| entry.as_ref().map_or(true, is_played_in));
        let games = games.take(total as usize).take_while(|_| !stop.is_requested());

        let found = Mutex::new(Blunders::none_yet());
        let options = EngineOptions {
            depth: Some(self.depth),
            exact: Some(self.exact),
            ..EngineOptions::default()
        };
        let reviewer = || Reviewer::new(Evaluation::default(), options);
        games.par_bridge().try_for_each_init(reviewer, |reviewer, entry| {
            let entry = entry?;
            let moves = self.judge(&entry, reviewer, stop);
            let fault =
                |cause| FileError::new(folder, format_args!("game {}: {cause}", entry.number));
            if let Some(moves) = moves.map_err(fault)? {
                let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
                found.add_game(moves, self.count);
                progress(found.games, total);
            }
            Ok(())
        })?;
        let found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(Blunders { finished: found.games == total, ..found })
    }

    /// How many games the player has in the match.
    fn games_in(&self, reader: &MatchReader) -> Result<u64, String> {
        let settings = reader.standings().settings();
        if settings.game != Othello::NAME {
            return Err(format!(
                "is a match of {}, and only Othello's moves can be judged",
                settings.game
            ));
        }
        let Some(player) = settings.player_named(&self.player) else {
            let names: Vec<_> = settings.players.iter().map(|player| &*player.name).collect();
            return Err(format!(
                "has no player {:?}; expected one of {}",
                self.player,
                names.join(", ")
            ));
        };
        Ok(reader.standings().total(player).games())
    }

    /// Each move that the player chose in one game, unless `stop` came first.
    fn judge(
        &self,
        entry: &Entry,
        reviewer: &mut Reviewer,
        stop: &Stop,
    ) -> Result<Option<Vec<Blunder>>, Error> {
        let record = from_text::<Othello>(&GameText::new(Othello::NAME).as_logged(entry))?;
        let is_chosen = |ply: usize| {
            ply >= entry.opening && entry.name(record.first_mover().after(ply)) == self.player
        };
        let placing = (0..record.moves().len()).filter(|&ply| record.moves()[ply] != Move::Pass);
        let mut judged = Vec::new();
        for (number, ply) in (1..).zip(placing).filter(|&(_, ply)| is_chosen(ply)) {
            let Some(review) = reviewer.judge(&record, ply, stop) else { return Ok(None) };
            judged.push(Blunder { game: entry.number, number, review });
        }
        Ok(Some(judged))
    }
}

impl Blunders {
    fn none_yet() -> Self {
        let phases = MoveReview::PHASES.map(|(phase, empties)| PhaseLoss {
            phase,
            empties: [*empties.start(), *empties.end()],
            moves: 0,
            loss: 0.0,
        });
        Self { games: 0, finished: false, phases: phases.into(), blunders: Vec::new() }
    }

    /// The order in which games are added makes no difference.
    fn add_game(&mut self, moves: Vec<Blunder>, count: usize) {
        self.games += 1;
        for Blunder { review, .. } in &moves {
            self.phases[review.phase()].moves += 1;
            self.phases[review.phase()].loss += review.loss;
        }
        self.blunders.extend(moves.into_iter().filter(|judged| judged.review.loss > 0.0));
        self.blunders.sort_by(|one, other| {
            let in_order_of_play = (one.game, one.number).cmp(&(other.game, other.number));
            other.review.loss.total_cmp(&one.review.loss).then(in_order_of_play)
        });
        self.blunders.truncate(count);
    }
}
