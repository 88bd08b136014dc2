//! What each player lost in each phase of some games.

use std::collections::BTreeMap;

use anyhow::Result;
use plywood::Output;
use plywood_chart::TextTable;
use plywood_othello_engine::MoveReview;
use serde_json::json;

/// Discs for each of [`MoveReview::PHASES`].
pub type ByPhase = [f64; MoveReview::PHASES.len()];

/// By the player's name.
#[derive(Default)]
pub struct Losses(BTreeMap<String, Lost>);

#[derive(Default)]
struct Lost {
    games: u32,
    by_phase: ByPhase,
}

impl Losses {
    pub fn add_game(&mut self, player: String, by_phase: ByPhase) {
        let lost = self.0.entry(player).or_default();
        lost.games += 1;
        lost.by_phase.iter_mut().zip(by_phase).for_each(|(sum, discs)| *sum += discs);
    }

    /// The player with the most games comes first.
    pub fn print(&self, output: Output) -> Result<()> {
        let [opening, midgame, endgame] = MoveReview::PHASES.map(|(name, _)| name);
        let heading = ["Discs lost", "games", opening, midgame, endgame, "in all", "a game"];
        let mut table = TextTable::new("lrrrrrr", heading);
        let mut players: Vec<_> = self.0.iter().collect();
        players.sort_by_key(|(_, lost)| std::cmp::Reverse(lost.games));
        for (name, &Lost { games, by_phase: [opening, midgame, endgame] }) in players {
            let total = opening + midgame + endgame;
            let [a, b, c, all, mean] = [opening, midgame, endgame, total, total / f64::from(games)]
                .map(|it| format!("{it:.1}"));
            table.row(&[name, &games, &a, &b, &c, &all, &mean]);
            let json = json!({
                "player": name,
                "games": games,
                "opening": opening,
                "midgame": midgame,
                "endgame": endgame,
                "loss": total,
            });
            output.json(&json)?;
        }
        Ok(output.text(table)?)
    }
}
