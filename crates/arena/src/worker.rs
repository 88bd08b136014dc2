//! One thread's share of a match: its own copy of each player, and one game at a time.

use std::time::Duration;

use plywood_game::{Notation, PlayerError, Side, Stop, substream};

use crate::entry::MoveNote;
use crate::referee::{Finish, Referee, Void};
use crate::schedule::Fixture;
use crate::seat::Seat;
use crate::suspension::Suspensions;
use crate::{Ending, Entry, Match, Opening, Settings, Solver};

/// Keeps the players' random choices apart from the openings', which may have the same seed.
const PLAYER_STREAM: u64 = u64::MAX;

/// Gives the seat of one of a game's players, by its place in the settings, from the seat that it
/// had in this worker's last game if it had one.
pub(crate) type StartPlayer<'a, G> =
    dyn Fn(&Fixture, usize, Option<Seat<G>>) -> Result<Seat<G>, PlayerError> + Sync + 'a;

/// What all the games under way have in common.
pub(crate) struct Conditions<'a, G: Notation> {
    pub(crate) contest: &'a Match<G>,
    /// The settings as the folder has them.
    pub(crate) settings: &'a Settings,
    pub(crate) start_player: &'a StartPlayer<'a, G>,
    pub(crate) stop: &'a Stop,
}

pub(crate) struct Worker<G: Notation> {
    /// Each player that has been started, and has not forfeited since.
    seats: Vec<Option<Seat<G>>>,
    solver: Option<Solver<G>>,
}

impl<G: Notation> Worker<G> {
    pub(crate) fn new(players: usize) -> Self {
        Self { seats: (0..players).map(|_| None).collect(), solver: None }
    }

    /// Ends all its players, and so frees what they hold.
    pub(crate) fn dismiss_players(&mut self) {
        self.seats.fill_with(|| None);
    }

    pub(crate) fn play(
        &mut self,
        fixture: Fixture,
        conditions: &Conditions<G>,
        suspensions: &Suspensions,
    ) -> Result<Entry, Void> {
        let Conditions { contest, settings, start_player, stop } = *conditions;
        for (side, player) in Side::BOTH.into_iter().zip(fixture.players) {
            let seat = start_player(&fixture, player, self.seats[player].take());
            self.seats[player] = Some(seat.map_err(|fault| Void::Unready(side, fault))?);
        }
        let Ok([Some(black), Some(white)]) = self.seats.get_disjoint_mut(fixture.players) else {
            unreachable!("a fixture has two different players, and both are seated");
        };
        if self.solver.is_none() {
            self.solver = contest.solver.as_ref().map(|make| make());
        }

        let Opening { mut record, start } = contest.openings.get(fixture.round);
        let opening = record.moves().len();
        let seed = substream(substream(settings.seed, PLAYER_STREAM), fixture.number);
        let mut referee = Referee::new(
            fixture.players.map(|player| settings.time_control_of(player)),
            seed,
            stop,
        );
        referee.whole_board = contest.whole_board;
        referee.adjudicator.rules = settings.adjudication;
        referee.solver = self.solver.as_mut();
        referee.scorer = contest.scorer.as_deref();
        referee.suspensions = Some(suspensions);
        let finish = referee.play(&mut record, [&mut *black.player, &mut *white.player]);
        let Referee { cpu_times: [black_time, white_time], notes, scoring, .. } = referee;
        let cpu_times = [black_time + black.outside_time(), white_time + white.outside_time()];
        let Finish { margin, ending } = finish?;
        if let Some(Ending::Forfeit { side, .. }) = ending {
            // Nothing is known of the state that it is in, so its next game starts it afresh.
            self.seats[fixture.players[side.index()]] = None;
        }
        let [black, white] = fixture.players.map(|player| settings.players[player].name.clone());
        Ok(Entry {
            number: fixture.number,
            black,
            white,
            start,
            opening,
            moves: record.written_moves(),
            margin,
            cpu_seconds: cpu_times.map(in_seconds),
            ending,
            scoring,
            seconds: notes.iter().map(|note| in_seconds(note.time)).collect(),
            scores: column(&notes, MoveNote::score),
            win_rates: column(&notes, MoveNote::win_rate),
            depths: column(&notes, MoveNote::depth),
        })
    }
}

/// One figure for each move, or nothing if no move has one.
fn column<T>(notes: &[MoveNote], figure: impl Fn(&MoveNote) -> Option<T>) -> Vec<Option<T>> {
    let is_given = notes.iter().any(|note| figure(note).is_some());
    if is_given { notes.iter().map(figure).collect() } else { Vec::new() }
}

fn in_seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}
