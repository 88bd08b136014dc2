//! Another program as a child process: how it is started, timed, restarted and ended.

mod cpu;
mod files;
mod process;
mod supervisor;
mod watchdog;
mod words;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use plywood_game::{Clock, Notation, Record, Stop};

pub(crate) use supervisor::{Session, Settings, Supervisor};

/// How to run another program, and how long to wait for it.
///
/// ```
/// let program = plywood_protocol::Program::parse("'my engine' --level 3")?;
/// assert_eq!(program.executable, "my engine");
/// # Ok::<(), plywood_protocol::CommandError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// Its name or its path.
    pub executable: String,
    /// What follows that.
    pub arguments: Vec<String>,
    /// Its working folder, if not ours. A relative path to the program is looked for there first.
    pub dir: Option<PathBuf>,
    /// How long it may take to start, and to move when no clock runs.
    pub timeout: Duration,
    /// How long after its clock has run out it is still waited for. Whether a late move loses
    /// the game is for a referee to say.
    pub grace: Duration,
    /// The command that sets one of its parameters, when a name and a value follow it.
    pub set_command: Option<String>,
    /// The commands that it is sent whenever it has started.
    pub init: Vec<String>,
}

/// The hold that whoever starts a [`Program`] keeps on it.
#[derive(Clone, Default)]
pub struct Oversight {
    /// Once it is requested, the program is not waited for: neither to start, nor to get ready for
    /// a game, nor to quit.
    pub stop: Stop,
    /// Is told each line that is sent, as `ID > line`, and each that is received, as `ID < line`,
    /// where the id is that of the process.
    pub listener: Option<Arc<Listener>>,
}

type Listener = dyn Fn(&str) + Send + Sync;

/// A command line that names no program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the command {0}")]
pub struct CommandError(&'static str);

impl Program {
    /// Splits `command` into words, honouring quotes. No shell sees it, so nothing is expanded.
    /// A backslash is an ordinary character, except on Unix before one that is special to a shell.
    pub fn parse(command: &str) -> Result<Self, CommandError> {
        let mut words = words::split(command, cfg!(unix))?.into_iter();
        let empty = CommandError("is empty: expected a program and its arguments");
        Ok(Self {
            executable: words.next().ok_or(empty)?,
            arguments: words.collect(),
            dir: None,
            timeout: Duration::from_secs(60),
            grace: Duration::from_secs(2),
            set_command: None,
            init: Vec::new(),
        })
    }
}

/// Why a conversation broke down, as a phrase whose subject is the program.
pub(crate) type Fault = String;

/// The lines to and from a program.
pub(crate) trait Line {
    /// Sends one line, without waiting for it to be read.
    fn send(&mut self, line: &str);

    /// Ends the program's input.
    fn close(&mut self);

    /// Waits for the next line, and gives it without the space around it, unless the program has
    /// ended in good order.
    fn receive_or_end(&mut self) -> Result<Option<String>, Fault>;

    /// The same for a program that must not end.
    fn receive(&mut self) -> Result<String, Fault> {
        self.receive_or_end()?.ok_or_else(|| "exited with status 0".to_owned())
    }
}

/// The move that a program answered with, if that is a legal one.
pub(crate) fn legal_move<G: Notation>(record: &Record<G>, answer: &str) -> Result<G::Move, Fault> {
    match record.game().parse_move(answer) {
        Ok(mv) if record.is_legal(mv) => Ok(mv),
        Ok(mv) => Err(format!("played the illegal move {}", record.game().write_move(mv))),
        Err(_) => Err(format!("answered {}, which is not a move on this board", quoted(answer))),
    }
}

/// Refuses a `clock` that cannot be told in whole seconds. The program would take a second, and
/// either lose on time or have more of it than its opponent.
pub(crate) fn check_whole_seconds(clock: &Clock) -> Result<(), Fault> {
    match clock.limit().filter(|limit| limit.as_secs() == 0) {
        Some(limit) => Err(format!(
            "can only be told whole seconds, and its limit is {} s; give it a second or more, or \
             limit it by its own options and give the clock to its opponent alone",
            limit.as_secs_f64()
        )),
        None => Ok(()),
    }
}

/// What a program says that it is called, made fit for a table.
pub(crate) fn tidy_name(said: &str) -> Option<String> {
    const LONGEST: usize = 40;

    let first_line = said.trim().lines().next()?;
    let name: String = first_line.chars().filter(|c| !c.is_control()).take(LONGEST).collect();
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

/// Enough of a program's words to recognise them by, with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    const QUOTED_CHARS: usize = 60;

    let start: String = text.chars().take(QUOTED_CHARS).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}
