//! Where a player of a match lost its discs or points.

use std::cell::LazyCell;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use plywood_arena::{Entry, MatchReader};
use plywood_files::FileError;
use plywood_game::{Notation, Record, Side, Stop};
use plywood_go::Go;
use plywood_go_engine::Review;
use plywood_othello::{Move, Othello, Position};
use plywood_othello_engine::{EngineOptions, MoveReview, Reviewer};
use plywood_othello_eval::Evaluation;
use rayon::prelude::*;
use serde::Serialize;

use crate::error::Error;
use crate::games::find;
use crate::registered::{Registered, from_text};
use crate::text::GameText;

/// A player's worst moves, and all that it lost. Losses are against the best move.
#[derive(Clone, Debug, PartialEq)]
pub struct Blunders {
    /// What they are counted in.
    pub unit: &'static str,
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
    /// The fewest and the most empty cells in it.
    pub empties: [u32; 2],
    /// How many moves the player made.
    pub moves: u64,
    /// What they lost together.
    pub loss: f64,
}

/// A move, and what it lost.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Blunder {
    /// The number of its game in the log.
    pub game: u64,
    /// Its number in that game, from 1; in Othello, passes aside.
    pub number: usize,
    /// Who made it.
    pub side: Side,
    /// The move.
    #[serde(rename = "move")]
    pub played: String,
    /// The engine's choice.
    pub best: String,
    /// What that is worth.
    pub value: f64,
    /// How much less the move is.
    pub loss: f64,
    /// Whether those are proved.
    pub exact: bool,
    /// The position before it.
    pub position: String,
    /// How many of its cells are empty.
    pub empties: u32,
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
    /// In Othello, how many plies to search in the midgame.
    pub depth: u32,
    /// With this many empties or fewer, a move is judged exactly.
    pub exact: u32,
    /// In Go, the most simulations for a position, if not as many as the engine takes.
    pub playouts: Option<u64>,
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
        let settings = reader.standings().settings();
        let refusal = |cause: Error| FileError::new(folder, cause);
        let rules = find(&settings.game).map_err(refusal)?.rules_of(settings);
        let game = GameText { rules, ..GameText::new(&settings.game) };
        let none_yet = match game.name.as_str() {
            Othello::NAME => Blunders::none_yet("Discs", MoveReview::PHASES),
            Go::NAME => Blunders::none_yet(
                "Points",
                go_phases(from_text::<Go>(&game).map_err(refusal)?.game()),
            ),
            other => {
                let cause = format!(
                    "is a match of {other}, and only Othello's and Go's moves can be judged"
                );
                return Err(FileError::new(folder, cause));
            }
        };
        let total =
            self.games_in(&reader).map_err(|cause| FileError::new(folder, cause))?.min(self.games);
        let is_played_in = |entry: &Entry| entry.black == self.player || entry.white == self.player;
        let games = reader.games_from(0)?.filter(|entry| entry.as_ref().map_or(true, is_played_in));
        let games = games.take(total as usize).take_while(|_| !stop.is_requested());

        let found = Mutex::new(none_yet);
        let options = EngineOptions {
            depth: Some(self.depth),
            exact: Some(self.exact),
            ..EngineOptions::default()
        };
        let reviewer = || LazyCell::new(|| Reviewer::new(Evaluation::default(), options));
        games.par_bridge().try_for_each_init(reviewer, |reviewer, entry| {
            let entry = entry?;
            let text = game.as_logged(&entry);
            let moves = match game.name.as_str() {
                Go::NAME => from_text(&text).map(|it| self.judge_go(&entry, &it, stop)),
                _ => from_text(&text).map(|it| self.judge_othello(&entry, &it, reviewer, stop)),
            };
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

    fn is_chosen(&self, entry: &Entry, first_mover: Side, ply: usize) -> bool {
        ply >= entry.opening && entry.name(first_mover.after(ply)) == self.player
    }

    /// Each move that the player chose in one game, unless `stop` came first.
    fn judge_othello(
        &self,
        entry: &Entry,
        record: &Record<Othello>,
        reviewer: &mut Reviewer,
        stop: &Stop,
    ) -> Option<Vec<Blunder>> {
        let placing = (0..record.moves().len()).filter(|&ply| record.moves()[ply] != Move::Pass);
        let chosen =
            (1..).zip(placing).filter(|it| self.is_chosen(entry, record.first_mover(), it.1));
        let judge = |(number, ply)| {
            let MoveReview { board, side, played, best, best_value, loss, is_exact, .. } =
                reviewer.judge(record, ply, stop)?;
            Some(Blunder {
                game: entry.number,
                number,
                side,
                played: played.to_string(),
                best: best.to_string(),
                value: best_value,
                loss,
                exact: is_exact,
                position: Position { board, mover: side }.to_string(),
                empties: board.empties(),
            })
        };
        chosen.map(judge).collect()
    }

    fn judge_go(&self, entry: &Entry, record: &Record<Go>, stop: &Stop) -> Option<Vec<Blunder>> {
        let (go, plies) = (record.game(), record.moves().len());
        let review = Review::new(plies, self.playouts, entry.number);
        let game_after = |plies| record.after(plies);
        let judge = |ply: usize| {
            let (position, mv) = (&record.states()[ply], record.moves()[ply]);
            let verdict = review.judge(ply, (position.mover, mv), game_after, stop)?;
            // Sixteenths add up exactly, and so to the same in any order.
            let rounded = |points: f64| (16.0 * points).round() / 16.0;
            Some(Blunder {
                game: entry.number,
                number: ply + 1,
                side: position.mover,
                played: go.write_move(mv),
                best: go.write_move(verdict.best),
                value: rounded(verdict.score + verdict.score_loss),
                loss: rounded(verdict.score_loss),
                exact: false,
                position: go.write_position(position),
                empties: position.board.empty().len() as u32,
            })
        };
        (0..plies)
            .filter(|&ply| self.is_chosen(entry, record.first_mover(), ply))
            .map(judge)
            .collect()
    }
}

type Phases = [(&'static str, RangeInclusive<u32>); 3];

/// A game of Go ends with over a third of its board empty.
fn go_phases(go: &Go) -> Phases {
    let area = go.size().area() as u32;
    let (early, late) = (area * 4 / 5, area * 11 / 20);
    [("opening", early + 1..=area), ("midgame", late + 1..=early), ("endgame", 0..=late)]
}

impl Blunders {
    fn none_yet(unit: &'static str, phases: Phases) -> Self {
        let phases = phases.map(|(phase, empties)| PhaseLoss {
            phase,
            empties: [*empties.start(), *empties.end()],
            moves: 0,
            loss: 0.0,
        });
        Self { unit, games: 0, finished: false, phases: phases.into(), blunders: Vec::new() }
    }

    /// The order in which games are added makes no difference.
    fn add_game(&mut self, moves: Vec<Blunder>, count: usize) {
        self.games += 1;
        for judged in &moves {
            let mut phases = self.phases.iter_mut();
            if let Some(phase) = phases.find(|phase| judged.empties >= phase.empties[0]) {
                phase.moves += 1;
                phase.loss += judged.loss;
            }
        }
        self.blunders.extend(moves.into_iter().filter(|judged| judged.loss > 0.0));
        self.blunders.sort_by(|one, other| {
            let in_order_of_play = (one.game, one.number).cmp(&(other.game, other.number));
            other.loss.total_cmp(&one.loss).then(in_order_of_play)
        });
        self.blunders.truncate(count);
    }
}
