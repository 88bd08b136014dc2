//! `bench`: the engine plays a few fixed games on one thread.

use std::time::Instant;

use anyhow::Result;
use clap::Args;
use plywood::{Context, Outcome, grouped};
use plywood_game::{Clock, Decision, Player, Record, Stop};
use plywood_othello::Othello;
use plywood_othello_engine::{Engine, EngineOptions, Resources};
use serde_json::json;

use super::flags::{EvalFlag, Instructions};

/// The Tiger, the Rose and the Buffalo.
const OPENINGS: [&str; 3] = ["f5d6c3d3c4", "f5d6c5f4e3c6d3f6e6d7", "f5f6e6f4c3"];
/// With these the midgame and the endgame take about as long as each other.
const DEPTH: u32 = 14;
const EXACT_EMPTIES: u32 = 22;

#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    instructions: Instructions,

    #[command(flatten)]
    eval: EvalFlag,
}

impl Bench {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let path = self.instructions.path;
        let options = EngineOptions {
            depth: Some(DEPTH),
            exact: Some(EXACT_EMPTIES),
            resources: Resources { path, ..Resources::default() },
            ..EngineOptions::default()
        };
        let mut engine = Engine::new(self.eval.load()?, options);
        let mut nodes = 0;
        let began = Instant::now();
        for opening in OPENINGS {
            let mut game = Record::new(Othello);
            game.play_text(opening)?;
            engine.new_game(0)?;
            while game.margin().is_none()
                && let Decision::Play(choice) =
                    engine.choose(&game, &Clock::UNLIMITED, &Stop::new())?
            {
                nodes += choice.nodes;
                game.play(choice.mv);
            }
        }
        let seconds = began.elapsed().as_secs_f64();
        let rate = nodes as f64 / seconds / 1e6;
        context.conclude(
            &json!({ "nodes": nodes, "seconds": seconds, "path": path.to_string() }),
            format_args!(
                "{} nodes in {seconds:.2} s, {rate:.1} million a second ({path})",
                grouped(nodes)
            ),
        )
    }
}
