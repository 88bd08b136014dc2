use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, anyhow, bail};
use clap::Args;
use plywood::{Context, Outcome, Progress, flags, grouped, stop_on_interrupt};
use plywood_chart::TextTable;
use plywood_files::{MIB, OutputKind, check_output, display_name, read_bytes, write_atomic};
use plywood_game::{Notation, Record};
use plywood_go::sgf::{self, MainLine};
use plywood_go::{Go, Komi, Move, RuleSet, Rules, Size};
use plywood_go_count::Memory;
use plywood_go_engine::solver::{MAX_POINTS, Options, Solution, Solver, Unsolvable};
use serde_json::{Value, json};

use super::{Sides, columns_or_board, side};
use crate::rules::{RuleFlags, check_countable, in_json, legality};
use crate::wording::warn_of_guesses;

const SOLUTION: OutputKind =
    OutputKind { name: "SGF", recognises: |start| start.starts_with(b"(;") };

/// Find the exact value and a best line of a small board, under superko and area scoring
#[derive(Args)]
#[command(after_help = "Examples:
  ply-go solve 3 3 --all-moves
  ply-go solve 4 4 --moves \"B2 C3\" --komi 1.5 --seconds 60
  ply-go solve problem.sgf --out answer.sgf
  ply-go solve 5 5 --checkpoint 5x5.checkpoint")]
pub struct Solve {
    /// The number of columns, or the whole board, such as 4x5; or a file with SGF or a diagram
    #[arg(value_name = "M|FILE", allow_negative_numbers = true)]
    board: PathBuf,

    /// The number of rows [default: M]
    #[arg(value_parser = side, allow_negative_numbers = true)]
    n: Option<u32>,

    /// The rule set: tromp-taylor, chinese or aga [default: a file's own; or else every stone is
    /// alive, under positional superko and with no suicide]
    #[arg(long = "rules", value_name = "NAME")]
    set: Option<RuleSet>,

    #[command(flatten)]
    changes: RuleFlags,

    /// The points added to White's score [default: a file's own, or 0]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    komi: Option<Komi>,

    /// Solve the position after these moves, such as "B2 C3 pass"
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,

    /// Find the value of every move
    #[arg(long)]
    all_moves: bool,

    /// Write the best line and its main alternatives here, as SGF
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Save the work here every minute and at the end, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// Stop after so long, with the bounds that are proved. Ctrl-C does the same
    #[arg(long, value_name = "S", value_parser = flags::seconds)]
    seconds: Option<Duration>,

    /// The most memory for the tables [default: 1024, or over 20 points up to 3500 if that is free]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..=16_384))]
    hash: Option<u32>,
}

/// A board of over 20 points fills any table, and is much slower in a small one.
fn usual_hash_mib(size: Size) -> usize {
    let least = Options::default().hash_mib;
    if size.area() <= 20 { least } else { ((Memory::spare().0 / MIB) as usize).clamp(least, 3500) }
}

impl Solve {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let mut game = self.start()?;
        game.play_text(&self.moves).context("--moves")?;
        if let Some(out) = &self.out {
            check_output(out, SOLUTION, self.checkpoint.iter().chain([&self.board]))?;
        }
        let stop = stop_on_interrupt("stopping with the bounds that are proved");
        let began = Instant::now();
        let size = game.game().size();
        let options = Options {
            time: self.seconds,
            hash_mib: self.hash.map_or_else(|| usual_hash_mib(size), |mib| mib as usize),
            threads: context.threads,
        };
        let mut solver = Solver::new(&game, options, &stop).map_err(|cause| match cause {
            Unsolvable::NoMemory(_) => anyhow!("--hash: {cause}"),
            Unsolvable::Territory(_) => anyhow!("{cause}; --rules chinese gives the score by area"),
            Unsolvable::Endless(_) => anyhow!("--ko: {cause}"),
            _ => cause.into(),
        })?;
        if let Some(path) = &self.checkpoint {
            solver.use_checkpoint(path)?;
        }

        let go = game.game();
        let progress = Progress::open_ended();
        let solution = solver.solve(|so_far| progress.describe(value(so_far)));
        let moves = match self.all_moves {
            true => solver.solve_moves(|mv| progress.describe(go.write_move(mv))),
            false => Vec::new(),
        };
        drop(progress);
        let saved = solver.save();
        let written =
            self.out.as_ref().map(|out| write_atomic(out, solution.to_sgf(solver.game(), &moves)));
        if self.out.as_deref() != Some(Path::new("-")) {
            let (json, text) = describe(go, &solution, &moves, began.elapsed());
            context.output.result(&json, text)?;
        }
        saved.and(written.transpose())?;
        Ok(Outcome::unless_stopped(&stop))
    }

    fn start(&self) -> Result<Record<Go>> {
        let text = self.board.to_string_lossy();
        let is_size = text != "-"
            && text.chars().all(|symbol| symbol.is_ascii_digit() || "-xX×".contains(symbol));
        if !is_size && self.n.is_none() {
            return self.read();
        }
        let m = columns_or_board(&text)
            .map_err(|cause| anyhow!("invalid value '{text}' for <M>: {cause}"))?;
        let [m, n] = Sides { m, n: self.n }.both()?;
        let Some(size) = Size::new(m as usize, n as usize) else {
            bail!(
                "{m}x{n} is too large: the solver takes {MAX_POINTS} points, and {} a side",
                Size::MAX_SIDE
            );
        };
        Ok(Record::new(Go::new(size, self.rules(None))))
    }

    /// The flags outrank the rules that a file has `named`.
    fn rules(&self, named: Option<Rules>) -> Rules {
        let rules = self.set.map(RuleSet::rules).or(named).unwrap_or_default();
        self.changes.amend(rules).with_komi(self.komi.unwrap_or_default())
    }

    fn read(&self) -> Result<Record<Go>> {
        let name = || display_name(&self.board);
        let bytes = read_bytes(&self.board, sgf::MAX_BYTES)?;
        let mut game = MainLine::from_game_or_diagram(bytes).with_context(name)?;
        check_countable(&game, self.set, self.komi).with_context(name)?;
        warn_of_guesses(&game, name());
        if let Some(komi) = self.komi {
            game.set_komi(komi);
        }
        let named = if self.set.is_some() { None } else { game.rules()? };
        Ok(game.position(self.rules(named)).with_context(name)?.record().clone())
    }
}

/// The JSON and the text of a solution, and of those after each of `moves`.
fn describe(
    go: &Go,
    solution: &Solution,
    moves: &[(Move, Solution)],
    elapsed: Duration,
) -> (Value, String) {
    let line = |of: &Solution| Vec::from_iter(of.line.iter().map(|&mv| go.write_move(mv)));
    let json_of = |mv: Option<&Move>, solution: &Solution| {
        json!({
            "score": solution.score().map(number),
            "lower": number(solution.lower),
            "upper": number(solution.upper),
            "move": mv.map(|&mv| go.write_move(mv)),
            "line": line(solution),
        })
    };
    let rules = go.rules();
    let nodes = solution.nodes + moves.iter().map(|(_, after)| after.nodes).sum::<u64>();
    let mut json = json_of(solution.line.first(), solution);
    json["rules"] = in_json(rules);
    json["rules"]["count"] = rules.set.name().into();
    json["rules"]["komi"] = number(rules.komi.points());
    json["nodes"] = nodes.into();

    let best = if solution.line.is_empty() { "none".to_owned() } else { line(solution).join(" ") };
    let mut text = format!("score  {} for Black\nline   {best}\n", value(solution));
    text +=
        &format!("rules  {} count, {}, komi {}\n", rules.set.title(), legality(rules), rules.komi);
    text += &format!("nodes  {}", grouped(nodes));
    if !moves.is_empty() {
        json["moves"] = moves.iter().map(|(mv, after)| json_of(Some(mv), after)).collect();
        let mut table = TextTable::new("rrl", ["move", "score", "what follows"]);
        for (mv, after) in moves {
            table.row(&[&go.write_move(*mv), &value(after), &line(after).join(" ")]);
        }
        text += &format!("\n\n{table}");
    }
    json["seconds"] = elapsed.as_secs_f64().into();
    (json, text)
}

fn value(solution: &Solution) -> String {
    match solution.score() {
        Some(score) => format!("{score:+}"),
        None => format!("between {:+} and {:+}", solution.lower, solution.upper),
    }
}

/// Whole points are written without a fraction.
fn number(points: f64) -> Value {
    if points.fract() == 0.0 { json!(points as i64) } else { json!(points) }
}
