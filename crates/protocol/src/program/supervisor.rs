//! When a program is started, how long it is waited for, and when it is ended.

use std::collections::BTreeMap;
use std::time::Duration;

use plywood_game::{Clock, PlayerError, Stop};

use super::process::Process;
use super::{Fault, Line, Oversight, Program};

/// What each fresh start of a program is told.
#[derive(Default)]
pub(crate) struct Settings {
    pub depth: Option<u32>,
    /// The user's own commands.
    pub init: Vec<String>,
    /// For each that has been set, by its name, the command that did it.
    pub parameters: BTreeMap<String, String>,
}

impl Settings {
    pub fn commands(&self) -> impl Iterator<Item = &String> {
        self.init.iter().chain(self.parameters.values())
    }
}

/// What a protocol remembers about a running program.
pub(crate) trait Session: Sized {
    /// Whether the program is asked to end, and not just ended.
    const TAKES_QUIT: bool = true;

    /// Greets a program that has just started, and gives it its `settings`.
    fn open(line: &mut dyn Line, settings: &Settings) -> Result<Self, Fault>;
}

/// Keeps a program running. After a fault nothing that it says can be trusted, so it is ended
/// there and then, and started afresh when it is next needed.
pub(crate) struct Supervisor<S: Session> {
    pub program: Program,
    pub settings: Settings,
    oversight: Oversight,
    running: Option<(Process, S)>,
    /// The CPU time of the processes that have ended.
    spent: Duration,
}

impl<S: Session> Supervisor<S> {
    /// The program is started when it is first needed.
    pub fn new(program: Program, settings: Settings, oversight: Oversight) -> Self {
        let settings = Settings { init: program.init.clone(), ..settings };
        Self { program, settings, oversight, running: None, spent: Duration::ZERO }
    }

    pub fn start(
        program: Program,
        settings: Settings,
        oversight: Oversight,
    ) -> Result<Self, PlayerError> {
        let mut supervisor = Self::new(program, settings, oversight);
        supervisor.running = Some(supervisor.launch(&supervisor.stop())?);
        Ok(supervisor)
    }

    /// What ends any wait that is off the clock.
    pub fn stop(&self) -> Stop {
        self.oversight.stop.clone()
    }

    /// Ends the program at once.
    pub fn end(&mut self) {
        self.spent = self.cpu_time();
        self.running = None;
    }

    /// What is known of the program, while it runs.
    pub fn session(&self) -> Option<&S> {
        self.running.as_ref().map(|(_, session)| session)
    }

    /// Holds one exchange, all of which must fit in the time that `clock` allows.
    pub fn talk<T>(
        &mut self,
        clock: &Clock,
        stop: &Stop,
        exchange: impl FnOnce(&mut dyn Line, &mut S) -> Result<T, Fault>,
    ) -> Result<T, PlayerError> {
        let (mut process, mut session) = match self.running.take() {
            Some(running) => running,
            None => self.launch(stop)?,
        };
        let on_the_clock = clock.limit().map(|limit| limit.saturating_add(self.program.grace));
        let patience = on_the_clock.unwrap_or(self.program.timeout);
        let outcome = exchange(&mut process.exchange(patience, stop), &mut session);
        match outcome {
            Ok(answer) => {
                self.running = Some((process, session));
                Ok(answer)
            }
            Err(fault) => Err(self.dismiss(process, fault)),
        }
    }

    /// Holds an exchange before a game. A program that has died since its last move forfeits
    /// nothing by that, so it is given one fresh start.
    pub fn prepare<T>(
        &mut self,
        exchange: impl Fn(&mut dyn Line, &mut S) -> Result<T, Fault>,
    ) -> Result<T, PlayerError> {
        let was_running = self.running.is_some();
        let mut attempt = || self.talk_off_the_clock(&exchange);
        attempt().or_else(|error| if was_running { attempt() } else { Err(error) })
    }

    pub fn talk_off_the_clock<T>(
        &mut self,
        exchange: impl FnOnce(&mut dyn Line, &mut S) -> Result<T, Fault>,
    ) -> Result<T, PlayerError> {
        self.talk(&Clock::UNLIMITED, &self.stop(), exchange)
    }

    pub fn cpu_time(&mut self) -> Duration {
        self.spent + self.running.as_mut().map_or(Duration::ZERO, |(it, _)| it.cpu_time())
    }

    fn launch(&mut self, stop: &Stop) -> Result<(Process, S), PlayerError> {
        let listener = self.oversight.listener.clone();
        let mut process = Process::spawn(&self.program, listener).map_err(PlayerError::new)?;
        let opened = S::open(&mut process.exchange(self.program.timeout, stop), &self.settings);
        match opened {
            Ok(session) => Ok((process, session)),
            Err(fault) => Err(self.dismiss(process, fault)),
        }
    }

    fn dismiss(&mut self, mut process: Process, reason: Fault) -> PlayerError {
        self.spent += process.cpu_time();
        PlayerError { reason, stderr: process.kill() }
    }
}

impl<S: Session> Drop for Supervisor<S> {
    fn drop(&mut self) {
        if let Some((process, _)) = self.running.take().filter(|_| S::TAKES_QUIT) {
            process.quit(&self.oversight.stop);
        }
    }
}
