use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use clap::{Args, Command, FromArgMatches, Parser};
use clap_complete::Shell;
use plywood_machine::{Stop, can_start_threads};
use serde::Serialize;

use crate::Output;
use crate::flags::MAX_THREADS;
use crate::interrupt::handle_signals;

/// How a command ended that could do its work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// All is well: exit 0.
    Done = 0,
    /// It found a failure, such as an illegal move or a forfeit: exit 1.
    FoundFailure = 1,
    /// Ctrl-C ended it before it had finished: exit 130.
    Interrupted = 130,
}

impl Outcome {
    /// [`FoundFailure`](Self::FoundFailure) if `failed`, or else [`Done`](Self::Done).
    pub fn failed_if(failed: bool) -> Self {
        if failed { Self::FoundFailure } else { Self::Done }
    }

    /// [`Interrupted`](Self::Interrupted) if `stop` was requested, or else [`Done`](Self::Done).
    pub fn unless_stopped(stop: &Stop) -> Self {
        if stop.is_requested() { Self::Interrupted } else { Self::Done }
    }
}

/// What the flags common to all commands come to.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    /// Where results go.
    pub output: Output,
    /// How many threads to use, which is also the size of rayon's global pool.
    pub threads: usize,
    /// Where every random choice comes from.
    pub seed: u64,
}

impl Context {
    /// Ends a command with its one result, as [`Output::result`] prints it.
    pub fn conclude(&self, json: &impl Serialize, text: impl Display) -> Result<Outcome> {
        Ok(self.output.result(json, text).map(|()| Outcome::Done)?)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
struct CommonFlags {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    json: bool,

    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    threads: Option<u16>,

    /// The seed of every random choice
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    seed: u64,
}

#[derive(Args)]
struct Completions {
    /// The shell to write them for
    shell: Shell,
}

const UNUSABLE_INPUT: u8 = 2;

/// The whole of a binary's `main`: reads the command line, runs `body`, and gives the exit code.
pub fn run<Cli: Parser>(body: impl FnOnce(Cli, &Context) -> Result<Outcome>) -> ExitCode {
    match dispatch(body) {
        Ok(outcome) => ExitCode::from(outcome as u8),
        Err(error) if error.chain().any(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            // If even standard error is closed, the exit code is all that is left to say it with.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            UNUSABLE_INPUT.into()
        }
    }
}

fn dispatch<Cli: Parser>(body: impl FnOnce(Cli, &Context) -> Result<Outcome>) -> Result<Outcome> {
    let matches = command::<Cli>().get_matches();
    if let Some(matches) = matches.subcommand_matches("completions") {
        return print_completions(command::<Cli>(), Completions::from_arg_matches(matches)?.shell);
    }
    let flags = CommonFlags::from_arg_matches(&matches)?;
    handle_signals()?;
    let threads = start_threads(flags.threads)?;
    let context = Context { output: Output::new(flags.json), threads, seed: flags.seed };
    body(Cli::from_arg_matches(&matches)?, &context)
}

/// Starts rayon's pool, and returns its size.
fn start_threads(wanted: Option<u16>) -> Result<usize> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = wanted.map_or(cores, usize::from);
    ensure!(
        can_start_threads(threads),
        "--threads {threads}: the system does not grant the memory for so many"
    );
    let started = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
    started.map_err(|cause| anyhow!("--threads {threads}: so many cannot be started: {cause}"))?;
    Ok(threads)
}

fn command<Cli: Parser>() -> Command {
    let own = Cli::command();
    let name = own.get_name().to_owned();
    let completions = Completions::augment_args(Command::new("completions"))
        .about("Print a script that completes this program's commands in a shell")
        .after_help(format!("Example:\n  source <({name} completions bash)"));
    CommonFlags::augment_args(own).version(env!("CARGO_PKG_VERSION")).subcommand(completions)
}

fn print_completions(mut command: Command, shell: Shell) -> Result<Outcome> {
    let name = command.get_name().to_owned();
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, name, &mut script);
    io::stdout().write_all(&script)?;
    Ok(Outcome::Done)
}

fn is_closed_pipe(cause: &(dyn std::error::Error + 'static)) -> bool {
    cause.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
