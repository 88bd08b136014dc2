//! `ply-match tune`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum};
use plywood::{Context, Outcome, Progress, request_on_interrupt, warn};
use plywood_arena::{Parameter, Tuned, TuningEvent, TuningMethod, TuningPlan};
use plywood_files::{OutputKind, check_output};
use plywood_game::Stop;
use plywood_match_plan::{Conditions, game_names};
use plywood_registry::tune;

use crate::watching::{announce_forfeit, unless_stopped, watch};

pub const HELP: &str = "\
Each line of --params is OpenBench's: name, int|float, start, min, max, c_end, r_end
The type may be left out, as in fishtest, and a c_end of 0 keeps a parameter as it is
  c, float, 2, 0, 3, 0.2, 0.01

Examples:
  ply-match tune othello 'uct:playouts=100,c={c}' --params c.txt --games 8000 --out tuning
  ply-match tune go 'gtp:cmd=./engine --rave {rave}' --params rave.txt --games 20000 --out tuning";

const DEFAULT_POPULATION: usize = 16;

#[derive(Args)]
pub struct TuneArgs {
    /// The game to play
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(game_names()))]
    game: String,

    /// The player, as for run, with {name} for the value of each parameter
    player: String,

    /// The parameters, a line each
    #[arg(long, value_name = "FILE")]
    params: PathBuf,

    /// How many games to tune with
    #[arg(long, value_name = "N")]
    games: u64,

    /// The folder for the games, the values and the charts; the same command then resumes the run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// The optimiser
    #[arg(long, value_enum, default_value = "spsa")]
    method: Method,

    /// How many sets of values the genetic optimiser has at a time [default: 16]
    #[arg(long, value_name = "N")]
    population: Option<usize>,

    /// How many pairs of games are played with each set of values [default: 8]
    #[arg(long, value_name = "N")]
    pairs: Option<u64>,

    /// How many games the result plays against the start [default: an eighth of --games, 20 to 1000]
    #[arg(long, value_name = "N")]
    closing_games: Option<u64>,

    #[command(flatten)]
    conditions: Conditions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Method {
    Spsa,
    Genetic,
}

pub fn run(args: &TuneArgs, context: &Context) -> Result<Outcome> {
    args.check_outputs()?;
    let settings =
        args.conditions.settings(&args.game, args.games, context.seed, Some(&args.out))?;
    let mut options =
        args.conditions.options(std::slice::from_ref(&args.player), Some(&args.out))?;
    options.when_set_up =
        Some(|stop| request_on_interrupt(stop, "the same command goes on from here"));
    let plan = args.plan()?;

    let progress = Progress::new(args.games, "games");
    let result = tune(settings, &options, plan, &Stop::new(), |event| show(event, &progress));
    drop(progress);
    let Some(tuned) = unless_stopped(result)? else { return Ok(Outcome::Interrupted) };
    context.output.beside_a_file().result(&tuned, &tuned)?;
    Ok(if tuned.is_finished {
        Outcome::failed_if(tuned.forfeits() > 0)
    } else {
        Outcome::Interrupted
    })
}

impl TuneArgs {
    /// A run that starts from the `tuned.txt` of another must not write that file again.
    fn check_outputs(&self) -> Result<()> {
        const ANY: OutputKind = OutputKind { name: "a result", recognises: |_| true };

        let outputs = Tuned::FILES.map(|name| self.out.join(name));
        for output in outputs.iter().filter(|output| output.exists()) {
            check_output(output, ANY, self.conditions.openings.iter().chain([&self.params]))?;
        }
        Ok(())
    }

    fn plan(&self) -> Result<TuningPlan> {
        ensure!(
            self.method == Method::Genetic || self.population.is_none(),
            "--population needs --method genetic"
        );
        let mut plan = TuningPlan::new(Parameter::read_all(&self.params)?, self.games);
        if self.method == Method::Genetic {
            plan.method =
                TuningMethod::Genetic { population: self.population.unwrap_or(DEFAULT_POPULATION) };
        }
        plan.pairs = self.pairs.unwrap_or(plan.pairs);
        plan.closing_games = self.closing_games.unwrap_or(plan.closing_games);
        Ok(plan)
    }
}

fn show(event: TuningEvent, progress: &Progress) {
    match event {
        TuningEvent::Game(standings, game) => {
            progress.set(standings.games(), standings.scheduled_games());
            announce_forfeit(progress, standings, game);
        }
        TuningEvent::Round(tuned) => progress.describe(first_values(tuned)),
        TuningEvent::ClosingGame(standings, game) => watch(progress, standings, Some(game)),
        TuningEvent::Warning(warning) => progress.suspend(|| warn(warning)),
    }
}

/// As many as fit beside a progress bar.
fn first_values(tuned: &Tuned) -> String {
    tuned.values().take(8).map(|(name, value)| format!("{name}={value} ")).collect()
}
