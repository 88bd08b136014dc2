use anyhow::{Context as _, Result};
use clap::Args;
use plywood_game::Player;
use plywood_players::{Recipe, Roster, Scope};

/// The flag that says who makes the program's moves.
#[derive(Args, Clone, Debug)]
pub struct PlayerFlag {
    /// Who chooses the moves, as KIND[:key=value,...], such as engine:time=1 or uct:playouts=1000
    #[arg(long, default_value = "engine")]
    player: String,
}

impl PlayerFlag {
    /// The player, for `game`.
    pub fn build<G: Roster>(&self, game: &G) -> Result<Box<dyn Player<G>>> {
        self.build_in(game, Scope::default())
    }

    /// The player, for `game` in these conditions.
    pub fn build_in<G: Roster>(&self, game: &G, scope: Scope) -> Result<Box<dyn Player<G>>> {
        let recipe = Recipe::new(game, &self.player, scope)?;
        recipe.build().with_context(|| format!("player {:?}", self.player))
    }
}
