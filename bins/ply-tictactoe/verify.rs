//! `verify`: checks a proof that `solve` wrote.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use plywood::{Context, Outcome, Progress, grouped};
use plywood_files::{FileError, MIB, read_text};
use plywood_tictactoe::{Verified, verify_proof};
use serde_json::json;

const MAX_BYTES: u64 = 4096 * MIB;

/// Check a proof step by step, with code that shares nothing with the solver
#[derive(Args)]
#[command(after_help = "Example:
  ply-tictactoe solve --size 6x5 --k 4 --proof 6x5.proof
  ply-tictactoe verify 6x5.proof")]
pub struct Command {
    /// What solve --proof wrote
    file: PathBuf,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let text = read_text(&self.file, MAX_BYTES)?;
        match Progress::during(|| verify_proof(&text)) {
            Ok(Verified { size, k, position, value, nodes }) => {
                let verb = ["loses", "draws", "wins"][(value + 1) as usize];
                let place = if position.contains('X') { &position } else { "the empty board" };
                let text = format!(
                    "The proof holds, with {} positions: on {size} with {k} in a row, the side to \
                     move {verb} from {place}.",
                    grouped(nodes)
                );
                let size = size.to_string();
                let json = json!({
                    "value": value, "size": size, "k": k, "position": position, "nodes": nodes
                });
                context.conclude(&json, text)
            }
            Err(error) if error.is_wrong => {
                let json = json!({ "value": null, "line": error.line, "error": error.cause });
                context.output.result(&json, format_args!("The proof is wrong at {error}."))?;
                Ok(Outcome::FoundFailure)
            }
            Err(error) => Err(FileError::at_line(&self.file, error.line, error.cause).into()),
        }
    }
}
