use anyhow::Result;
use clap::Args;
use plywood::{Context, Outcome, Progress};
use plywood_go_count::Growth;
use serde_json::json;

use super::MemoryFlag;

/// Derive A, B and C of L(m,n) ≈ A·B^(m+n)·C^(mn) from exact counts
#[derive(Args)]
#[command(after_help = "Example:\n  ply-go constants --up-to 12")]
pub struct Constants {
    /// The side of the largest board to count; each more gives about one more digit
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u32).range(2..))]
    up_to: u32,

    #[command(flatten)]
    memory: MemoryFlag,
}

impl Constants {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let progress = Progress::counter("points");
        let Growth { a, b, c, .. } = Growth::derive(self.up_to, self.memory.limit(), progress)?;
        let text = format_args!(
            "L(m,n) ≈ A·B^(m+n)·C^(mn), from boards up to {0}x{0}\n\
             A  {a:.15}\nB  {b:.15}\nC  {c:.15}",
            self.up_to
        );
        context.conclude(&json!({ "a": a, "b": b, "c": c }), text)
    }
}
