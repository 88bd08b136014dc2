use std::time::Duration;

use plywood_game::{
    Answer, Candidate, Clock, Decision, Player, PlayerError, ProgramPlayer, Record, Stop,
};

use super::CodinGame;
use crate::bot::{answered, try_opening};
use crate::program::{Fault, Line, Oversight, Program, Session, Settings, Supervisor, legal_move};

/// A CodinGame bot as a player. It is started afresh for each game.
pub struct CodinGamePlayer<G: CodinGame> {
    supervisor: Supervisor<Bot>,
    /// The game up to its last answer.
    told: Vec<G::Move>,
}

struct Bot {
    is_expert: bool,
}

impl Session for Bot {
    const TAKES_QUIT: bool = false;

    fn open(_: &mut dyn Line, _: &Settings) -> Result<Self, Fault> {
        Ok(Self { is_expert: false })
    }
}

impl<G: CodinGame> CodinGamePlayer<G> {
    /// Starts the bot.
    pub fn start(oversight: Oversight, program: Program) -> Result<Self, PlayerError> {
        let supervisor = Supervisor::start(program, Settings::default(), oversight)?;
        Ok(Self { supervisor, told: Vec::new() })
    }

    /// Ends a bot that has played.
    fn forget_game(&mut self) {
        if !std::mem::take(&mut self.told).is_empty() {
            self.supervisor.end();
        }
    }
}

impl<G: CodinGame> Player<G> for CodinGamePlayer<G> {
    fn new_game(&mut self, _: u64) -> Result<(), PlayerError> {
        self.forget_game();
        self.supervisor.talk_off_the_clock(|_, _| Ok(()))
    }

    fn choose(&mut self, record: &Record<G>, clock: &Clock, stop: &Stop) -> Answer<G::Move> {
        if let Some(pass) = record.game().pass().filter(|_| record.must_pass()) {
            return Ok(Decision::Play(Candidate::bare(pass)));
        }
        let since = answered(&self.told, record).filter(|_| self.supervisor.session().is_some());
        if since.is_none() {
            self.forget_game();
        }
        let mv = self.supervisor.talk(clock, stop, |line, bot| {
            G::input(record, since, bot.is_expert)?.iter().for_each(|text| line.send(text));
            let (mv, is_expert) = record.game().read_answer(&line.receive()?);
            bot.is_expert |= is_expert;
            legal_move(record, &mv)
        })?;
        self.told = [record.moves(), &[mv]].concat();
        Ok(Decision::Play(Candidate::bare(mv)))
    }

    fn outside_cpu_time(&mut self) -> Duration {
        self.supervisor.cpu_time()
    }

    fn as_program(&mut self) -> Option<&mut dyn ProgramPlayer<G>> {
        Some(self)
    }
}

impl<G: CodinGame> ProgramPlayer<G> for CodinGamePlayer<G> {
    fn try_out(&mut self, opening: &Record<G>, _: &Clock) -> Result<Option<String>, PlayerError> {
        // A bot whose own first move was made for it joins a move later.
        let mut later = opening.clone();
        later.legal_moves().take(opening.moves().len().min(1)).for_each(|mv| later.play(mv));
        let (stop, is_over) = (self.supervisor.stop(), later.margin().is_some());
        try_opening(self, if is_over { opening } else { &later }, &stop).map(|()| None)
    }
}
