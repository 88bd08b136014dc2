use anyhow::{Context as _, Result, bail, ensure};
use clap::Args;
use plywood::{Context, Outcome, Progress, grouped};
use plywood_go::KoRule;
use plywood_go_count::{Bounds, GameGraph};
use serde_json::json;

use super::Sides;
use crate::rules::{RuleFlags, in_json, legality};

/// Count the games on a board of up to four points, under positional superko
#[derive(Args)]
#[command(after_help = "Examples:\n  ply-go games 1 4 --suicide\n  ply-go games 3 3 --graph")]
pub struct Games {
    #[command(flatten)]
    sides: Sides,

    #[command(flatten)]
    rules: RuleFlags,

    /// Count only the nodes and edges of the graph of positions, for up to 16 points
    #[arg(long)]
    graph: bool,
}

impl Games {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let board = self.sides.board()?;
        let rules = self.rules.rules();
        ensure!(rules.ko == KoRule::Positional, "games are counted only under `--ko positional`");
        let progress = Progress::open_ended();
        let graph = GameGraph::new(board, rules.suicide);
        let games = graph.as_ref().filter(|_| !self.graph).and_then(GameGraph::games);
        if games.is_none() && !self.graph {
            let Bounds { lower, upper, .. } = Bounds::of(board)?;
            let hint = if graph.is_some() { "; `--graph` counts its nodes and edges" } else { "" };
            bail!(
                "games can be counted on boards of up to four points; \
                 {board} has between {lower} and {upper}{hint}"
            );
        }
        let graph = graph.with_context(|| {
            format!(
                "{board} has more than the {} points of the largest graph",
                GameGraph::MAX_POINTS
            )
        })?;
        let nodes = graph.nodes();
        let edges = graph.edges();
        drop(progress);

        let json = json!({
            "games": games.map(|games| games.to_string()),
            "nodes": nodes,
            "edges": edges,
            "rules": in_json(rules),
        });
        let games = games.map(|games| format!("games  {}\n", grouped(games))).unwrap_or_default();
        let text = format_args!(
            "{games}nodes  {}\nedges  {}\nrules  {}",
            grouped(nodes),
            grouped(edges),
            legality(rules)
        );
        context.conclude(&json, text)
    }
}
