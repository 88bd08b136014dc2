//! Simulations a second of plain UCT on one thread from the start, beside its peers.
//!
//! `PLYWOOD_OPENSPIEL` names a Python that has the `open-spiel` package, and `PLYWOOD_PACHI` the
//! command that starts Pachi. The programs take turns, and each is credited with its best round.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use plywood::grouped;
use plywood_game::{Clock, Decision, Game, Player, Record, Stop};
use plywood_go::{Go, Komi, Rules};
use plywood_go_engine::{Engine, EngineOptions, Guide};
use plywood_othello::Othello;
use plywood_search::mcts::{MctsOptions, Uct};

const ROUNDS: usize = 3;

/// OpenSpiel's search and rollouts in C++, with Python only to start them. It prints its rate.
const OPENSPIEL_SCRIPT: &str = r#"
import sys, time, pyspiel
game = pyspiel.load_game("othello")
bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), 1.4, int(sys.argv[1]), 1000, True, 1, False)
start = time.perf_counter()
root = bot.mcts_search(game.new_initial_state())
print(root.explore_count / (time.perf_counter() - start))
"#;

const PACHI_LIGHT: &str =
    "--nopatterns --nojoseki threads=1,playout=light,policy=ucb1,prior=eqex=0";
const PACHI_FULL: &str = "--nojoseki threads=1";

fn main() -> Result<()> {
    let othello = |playouts| rate(Othello, Uct::new(MctsOptions::playouts(playouts)));
    compare("Othello, UCT", 10_000, othello, "PLYWOOD_OPENSPIEL", openspiel)?;

    let go = Go::new("9".parse()?, Rules::default().with_komi(Komi::USUAL));
    let uct = |playouts| rate(go, Uct::new(MctsOptions::playouts(playouts)));
    let light = |command, playouts| pachi(command, PACHI_LIGHT, playouts);
    compare("9x9 Go, UCT with uniform playouts", 100_000, uct, "PLYWOOD_PACHI", light)?;

    let engine = |playouts| {
        let options = EngineOptions { playouts: Some(playouts), ..EngineOptions::default() };
        rate(go, Engine::with_guide(options, Guide::Playouts))
    };
    let full = |command, playouts| pachi(command, PACHI_FULL, playouts);
    compare("9x9 Go, the engine's playouts", 30_000, engine, "PLYWOOD_PACHI", full)
}

fn compare(
    title: &str,
    playouts: u64,
    ours: impl Fn(u64) -> Result<f64>,
    variable: &str,
    peer: impl Fn(Command, u64) -> Result<f64>,
) -> Result<()> {
    let words = shell_words::split(&std::env::var(variable).unwrap_or_default())?;
    let (mut our_best, mut peer_best) = (0.0_f64, 0.0_f64);
    for _ in 0..ROUNDS {
        our_best = our_best.max(ours(playouts)?);
        if let Some((program, arguments)) = words.split_first() {
            let mut command = Command::new(program);
            command.args(arguments);
            peer_best = peer_best.max(peer(command, playouts).context(variable.to_owned())?);
        }
    }
    println!("{title}, {} simulations", grouped(playouts));
    println!("  Plywood {:>10} a second", grouped(our_best as u64));
    if words.is_empty() {
        println!("  no peer: {variable} is not set");
    } else {
        println!("  peer    {:>10} a second", grouped(peer_best as u64));
        println!("  ratio   {:>10.2}", our_best / peer_best);
    }
    Ok(())
}

fn rate<G: Game>(game: G, mut player: impl Player<G>) -> Result<f64> {
    let (record, start) = (Record::new(game), Instant::now());
    match player.choose(&record, &Clock::UNLIMITED, &Stop::new())? {
        Decision::Play(choice) => Ok(choice.nodes as f64 / start.elapsed().as_secs_f64()),
        Decision::Resign => bail!("the player resigned at the start"),
    }
}

fn openspiel(mut python: Command, playouts: u64) -> Result<f64> {
    let output = python.args(["-c", OPENSPIEL_SCRIPT, &playouts.to_string()]).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}

/// Times one `genmove`, and reads from Pachi's log how many simulations it really ran.
fn pachi(mut command: Command, settings: &str, playouts: u64) -> Result<f64> {
    let log = tempfile::NamedTempFile::new()?;
    command.args(["-t", &format!("={playouts}")]).args(settings.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log.reopen()?);
    let mut child = command.spawn()?;
    let mut requests = child.stdin.take().context("no input")?;
    let mut replies = BufReader::new(child.stdout.take().context("no output")?).lines();
    let mut ask = |request: &str| {
        let start = Instant::now();
        writeln!(requests, "{request}")?;
        let reply = replies.find(|line| !line.as_ref().is_ok_and(String::is_empty));
        ensure!(reply.context("Pachi exited")??.starts_with('='), "Pachi refused {request}");
        Ok(start.elapsed().as_secs_f64())
    };
    for request in ["boardsize 9", "komi 7.5", "clear_board"] {
        ask(request)?;
    }
    let seconds = ask("genmove b")?;
    ask("quit")?;
    child.wait()?;
    let log = std::fs::read_to_string(log.path())?;
    let count = |line: &str| line.strip_prefix('[')?.split_once(']')?.0.parse::<f64>().ok();
    Ok(log.lines().rev().find_map(count).context("Pachi's log has no count")? / seconds)
}
