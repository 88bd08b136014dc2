//! Plays one game by the rules, trusting neither player.

use std::time::{Duration, Instant};

use plywood_game::{Clock, Decision, Notation, Player, PlayerError, Record, Side, Stop, substream};
use plywood_machine::thread_cpu_time;

use crate::adjudication::Adjudicator;
use crate::entry::MoveNote;
use crate::suspension::Suspensions;
use crate::{Ending, Scorer, Scoring, Solver, TimeControl};

/// A game is drawn at this length, since some ko rules let one go on for ever. Random games of
/// 19x19 Go take a fortieth of it, and the longest row of coins a half.
const LONGEST_GAME: usize = 20_000;

/// No suspension is charged to a clock. But one of this length has cut a search short, or let
/// another program think alone, so the game is void.
const SPOILING_SUSPENSION: Duration = Duration::from_secs(1);

/// How a game ended.
#[derive(Debug)]
pub(crate) struct Finish {
    /// Black's, in points.
    pub(crate) margin: f64,
    /// What ended it, unless the rules did.
    pub(crate) ending: Option<Ending>,
}

/// Why a game has no result. None of these is held against a player.
#[derive(Debug)]
pub(crate) enum Void {
    /// A player could not be made ready, which may be for want of files or memory.
    Unready(Side, PlayerError),
    /// The referee was stopped, or was suspended while a clock ran.
    Interrupted,
}

/// Conducts one game. Its arrays have Black first.
pub(crate) struct Referee<'a, G: Notation> {
    pub(crate) adjudicator: Adjudicator,
    pub(crate) solver: Option<&'a mut Solver<G>>,
    pub(crate) suspensions: Option<&'a Suspensions>,
    pub(crate) scorer: Option<&'a dyn Scorer<G>>,
    pub(crate) scoring: Option<Scoring>,
    /// The margin by which a game is lost that is given up.
    pub(crate) whole_board: f64,
    pub(crate) seed: u64,
    /// Whether play has gone on after a dispute over dead stones.
    pub(crate) is_cleaning_up: bool,
    /// What each side has used of this thread.
    pub(crate) cpu_times: [Duration; 2],
    /// One for each move of the game.
    pub(crate) notes: Vec<MoveNote>,
    controls: [TimeControl; 2],
    clocks: [Clock; 2],
    stop: &'a Stop,
    last_reading: Duration,
}

impl<'a, G: Notation> Referee<'a, G> {
    /// A referee that plays every game out, and notices no suspension.
    pub(crate) fn new(controls: [TimeControl; 2], seed: u64, stop: &'a Stop) -> Self {
        Self {
            adjudicator: Adjudicator::default(),
            solver: None,
            suspensions: None,
            scorer: None,
            scoring: None,
            whole_board: 1.0,
            seed,
            is_cleaning_up: false,
            cpu_times: [Duration::ZERO; 2],
            notes: Vec::new(),
            controls,
            clocks: controls.map(|control| control.start()),
            stop,
            last_reading: thread_cpu_time(),
        }
    }

    /// Plays `record` to its end between `players`.
    pub(crate) fn play(
        &mut self,
        record: &mut Record<G>,
        mut players: [&mut dyn Player<G>; 2],
    ) -> Result<Finish, Void> {
        for side in Side::BOTH {
            let ready = players[side.index()].new_game(substream(self.seed, side.index() as u64));
            self.charge_cpu(side);
            ready.map_err(|fault| Void::Unready(side, fault))?;
        }
        match (self.play_to_the_end(record, &mut players)?, self.scorer) {
            (Finish { margin, ending: None }, Some(scorer)) => {
                self.count(scorer, record, &mut players, margin)
            }
            (finish, _) => Ok(finish),
        }
    }

    pub(crate) fn play_to_the_end(
        &mut self,
        record: &mut Record<G>,
        players: &mut [&mut dyn Player<G>; 2],
    ) -> Result<Finish, Void> {
        loop {
            self.notes.resize(record.moves().len(), MoveNote::default());
            if let Some(finish) = self.result(record) {
                return Ok(finish);
            }
            // Some programs cannot be asked for a move when they have none.
            if let Some(pass) = record.game().pass().filter(|_| record.must_pass()) {
                record.play(pass);
            } else if let Some(finish) = self.take_turn(record, players[record.mover().index()])? {
                return Ok(finish);
            }
        }
    }

    /// The result, if the game need not go on.
    fn result(&mut self, record: &Record<G>) -> Option<Finish> {
        if let Some(margin) = record.margin() {
            Some(Finish { margin: G::points(margin), ending: None })
        } else if let Some(margin) = self.solver.as_mut().and_then(|solve| solve(record, self.stop))
        {
            Some(Finish { margin, ending: Some(Ending::Solved) })
        } else if let Some(winner) = self.adjudicator.agreed_winner() {
            Some(self.loss(!winner, Ending::Adjudication { side: !winner }))
        } else {
            let draw = Finish { margin: 0.0, ending: Some(Ending::MoveLimit) };
            (record.moves().len() >= LONGEST_GAME).then_some(draw)
        }
    }

    fn loss(&self, loser: Side, ending: Ending) -> Finish {
        Finish { margin: loser.signed(-self.whole_board), ending: Some(ending) }
    }

    pub(crate) fn forfeit(
        &self,
        side: Side,
        PlayerError { reason, stderr }: PlayerError,
    ) -> Finish {
        self.loss(side, Ending::Forfeit { side, reason, stderr })
    }

    /// Has `player` move, and says how the game ends if it does not.
    fn take_turn(
        &mut self,
        record: &mut Record<G>,
        player: &mut dyn Player<G>,
    ) -> Result<Option<Finish>, Void> {
        let side = record.mover();
        let started = Instant::now();
        let clock = &self.clocks[side.index()];
        let answer = match player.as_counting().filter(|_| self.is_cleaning_up) {
            Some(player) => player.clean_up(record, clock, self.stop),
            None => player.choose(record, clock, self.stop),
        };
        let used = self.time_since(started, side)?;
        let in_time = self.controls[side.index()].charge(&mut self.clocks[side.index()], used);
        self.charge_cpu(side);

        let forfeit = |fault| Ok(Some(self.forfeit(side, fault)));
        let choice = match (answer, in_time) {
            (Err(fault), _) => return forfeit(fault),
            (_, Err(late)) => return forfeit(PlayerError::new(late)),
            (Ok(Decision::Resign), _) => {
                return Ok(Some(self.loss(side, Ending::Resignation { side })));
            }
            (Ok(Decision::Play(choice)), _) => choice,
        };
        if let Err(illegal) = record.try_play(choice.mv) {
            return forfeit(PlayerError::new(format!("played an illegal move: {illegal}")));
        }
        self.adjudicator.hear(side, choice.value);
        self.notes.push(MoveNote { time: used, value: choice.value, depth: choice.depth });
        Ok(None)
    }

    /// The time that `side` has had for a move, unless it was disturbed.
    fn time_since(&self, started: Instant, side: Side) -> Result<Duration, Void> {
        let now = Instant::now();
        let suspended = self.suspensions.map_or(Duration::ZERO, |log| log.between(started, now));
        let is_spoilt = suspended >= SPOILING_SUSPENSION && self.controls[side.index()].is_timed();
        if is_spoilt || self.stop.is_requested() {
            return Err(Void::Interrupted);
        }
        Ok((now - started).saturating_sub(suspended))
    }

    pub(crate) fn check_stop(&self) -> Result<(), Void> {
        if self.stop.is_requested() { Err(Void::Interrupted) } else { Ok(()) }
    }

    /// Leaves the referee's own work since the last reading out of the players' times.
    pub(crate) fn charge_nobody(&mut self) {
        self.last_reading = thread_cpu_time();
    }

    /// One reading a move: each costs a system call, which is more than a random move does.
    pub(crate) fn charge_cpu(&mut self, side: Side) {
        let before = std::mem::replace(&mut self.last_reading, thread_cpu_time());
        self.cpu_times[side.index()] += self.last_reading.saturating_sub(before);
    }
}
