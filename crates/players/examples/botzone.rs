//! `ply-othello botzone` as a program of its own, for the site gives a bot no arguments.
//!
//! What the flags would say is settled when it is built: `BOT_PLAYER` is the player if not
//! `engine`, and setting `BOT_KEEP_RUNNING` makes it a long-running bot.

use std::error::Error;
use std::io;

use plywood_othello::Othello;
use plywood_players::{Recipe, Scope};
use plywood_protocol::botzone;

fn main() -> Result<(), Box<dyn Error>> {
    let keep_running = option_env!("BOT_KEEP_RUNNING").is_some();
    let options = botzone::Options { keep_running, ..botzone::Options::default() };
    let scope = Scope { timed: true, book_variety: Some(0), ..Scope::default() };
    let recipe = Recipe::new(&Othello, option_env!("BOT_PLAYER").unwrap_or("engine"), scope)?;
    Ok(botzone::serve(&mut *recipe.build()?, &options, io::stdin().lock(), io::stdout().lock())?)
}
