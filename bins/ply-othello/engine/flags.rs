//! The flags that several of the engine's commands have.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use plywood_files::display_name;
use plywood_game::{IllegalMove, Record};
use plywood_machine::Path;
use plywood_othello::{Othello, Position, Problem, read_problems};
use plywood_othello_engine::Resources;
use plywood_othello_eval::{Evaluation, Patterns};

#[derive(Args)]
pub struct EvalFlag {
    #[arg(long, value_name = "E", help = format!(
        "{}, none, or a file that `tune` or `train` wrote [default: {}]",
        Evaluation::names(),
        Evaluation::DEFAULT_NAME
    ))]
    eval: Option<PathBuf>,
}

impl EvalFlag {
    pub fn load(&self) -> Result<Evaluation> {
        evaluation(self.eval.as_deref().unwrap_or(Evaluation::DEFAULT_NAME.as_ref()))
    }

    pub fn is_given(&self) -> bool {
        self.eval.is_some()
    }
}

/// Reads the value of `--eval`.
pub fn evaluation(eval: &std::path::Path) -> Result<Evaluation> {
    Ok(if eval == "none" { Arc::new(Patterns::blank()).into() } else { Evaluation::named(eval)? })
}

#[derive(Args)]
pub struct Instructions {
    /// The instructions to use: avx512, avx2, avx128 or portable
    #[arg(long, default_value_t)]
    pub path: Path,
}

#[derive(Args)]
pub struct Machine {
    /// The size of the transposition table
    #[arg(long, value_name = "MIB", default_value_t = 128)]
    #[arg(value_parser = value_parser!(u16).range(1..=Resources::MAX_HASH_MIB as i64))]
    hash: u16,

    #[command(flatten)]
    instructions: Instructions,
}

impl Machine {
    pub fn resources(&self, threads: usize) -> Result<Resources> {
        let hash = self.hash;
        let alone = Resources {
            hash_mib: hash.into(),
            path: self.instructions.path,
            ..Resources::default()
        };
        ensure!(alone.fit_in_memory(), "--hash {hash}: the system does not grant so many MiB");
        let resources = Resources { threads, ..alone };
        ensure!(
            resources.fit_in_memory(),
            "--threads {threads}: the system does not grant their memory beside --hash {hash}"
        );
        Ok(resources)
    }
}

#[derive(Args)]
#[group(id = "input", required = true, multiple = false)]
pub struct Positions {
    /// A list or a table of positions, or boards on eight lines; or - for standard input
    file: Option<PathBuf>,

    /// One position: 64 cells from a1 to h8 (X, O or -), then the side to move
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<Problem>,

    /// The position after these moves
    #[arg(long, value_parser = position_after)]
    moves: Option<Position>,
}

impl Positions {
    /// The problems, each with a phrase that says where it stands.
    pub fn read(&self) -> Result<Vec<(String, Problem)>> {
        let Some(file) = &self.file else {
            let given = self.position.clone().or(self.moves.map(Problem::from));
            return Ok(given.into_iter().map(|it| ("the position".to_owned(), it)).collect());
        };
        let placed = |(line, problem)| (format!("{}, line {line}", display_name(file)), problem);
        Ok(read_problems(file)?.into_iter().map(placed).collect())
    }
}

/// Reads the value of `--moves`: the position after a transcript.
pub fn position_after(moves: &str) -> Result<Position, IllegalMove> {
    let mut record = Record::new(Othello);
    record.play_text(moves)?;
    Ok(Position::of(&record))
}
