//! What each player lost in each phase of some games.

use std::collections::BTreeMap;

use anyhow::Result;
use plywood::Output;
use serde_json::json;

/// Twenty moves each.
pub const PHASES: [&str; 3] = ["opening", "midgame", "endgame"];

/// The place in [`PHASES`] of a move that is made with so many empty squares.
pub fn phase(empties: u32) -> usize {
    match empties {
        41.. => 0,
        21..=40 => 1,
        _ => 2,
    }
}

/// By the player's name.
#[derive(Default)]
pub struct Losses(BTreeMap<String, Lost>);

#[derive(Default)]
struct Lost {
    games: u32,
    by_phase: [f64; PHASES.len()],
}

impl Losses {
    pub fn add_game(&mut self, player: String, by_phase: [f64; PHASES.len()]) {
        let lost = self.0.entry(player).or_default();
        lost.games += 1;
        lost.by_phase.iter_mut().zip(by_phase).for_each(|(sum, discs)| *sum += discs);
    }

    /// The player with the most games comes first.
    pub fn print(&self, output: Output) -> Result<()> {
        let width = self.0.keys().map(|name| name.chars().count()).fold(10, usize::max);
        let row = |name: &str, cells: [String; 6]| {
            format!("{name:<width$}{}", cells.map(|cell| format!(" {cell:>8}")).concat())
        };
        let headings = ["games", PHASES[0], PHASES[1], PHASES[2], "in all", "a game"];
        output.text(row("Discs lost", headings.map(String::from)))?;
        let mut players: Vec<_> = self.0.iter().collect();
        players.sort_by_key(|(_, lost)| std::cmp::Reverse(lost.games));
        for (name, &Lost { games, by_phase: [opening, midgame, endgame] }) in players {
            let total = opening + midgame + endgame;
            let discs = [games.into(), opening, midgame, endgame, total, total / f64::from(games)];
            let mut cells = discs.map(|discs| format!("{discs:.1}"));
            cells[0] = games.to_string();
            let json = json!({
                "player": name,
                "games": games,
                "opening": opening,
                "midgame": midgame,
                "endgame": endgame,
                "loss": total,
            });
            output.result(&json, row(name, cells))?;
        }
        Ok(())
    }
}
