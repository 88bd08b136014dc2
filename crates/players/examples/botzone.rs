//! `ply-othello botzone` as a program of its own, for the site gives a bot no arguments.
//!
//! What the flags would say is settled when it is built: `BOT_PLAYER` is the player if not
//! `engine`, and setting `BOT_KEEP_RUNNING` makes it a long-running bot.

use std::error::Error;
use std::sync::Arc;
use std::{fs, io};

use plywood_game::Player;
use plywood_othello::Othello;
use plywood_othello_engine::{Book, Engine, EngineOptions, Repertoire};
use plywood_othello_eval::{Network, Patterns};
use plywood_players::{Recipe, Scope};
use plywood_protocol::botzone;

/// The network is too large for an upload, so it is looked for among the user's files on the site.
const NETWORK: &str = "data/network.safetensors";

fn main() -> Result<(), Box<dyn Error>> {
    let keep_running = option_env!("BOT_KEEP_RUNNING").is_some();
    let options = botzone::Options { keep_running, ..botzone::Options::default() };
    let scope = Scope { timed: true, book_variety: Some(0), ..Scope::default() };
    let mut player: Box<dyn Player<Othello>> = match option_env!("BOT_PLAYER") {
        Some(text) => Recipe::new(&Othello, text, scope)?.build()?,
        None => Box::new(engine().map_err(|cause| format!("{NETWORK}: {cause}"))?),
    };
    Ok(botzone::serve(&mut *player, &options, io::stdin().lock(), io::stdout().lock())?)
}

/// It is not made from a text, which could name any built-in weights and so would bring them all in.
fn engine() -> Result<Engine, Box<dyn Error>> {
    let evaluation = match fs::exists(NETWORK)? {
        true => Arc::new(Network::from_bytes(&fs::read(NETWORK)?)?).into(),
        false => Patterns::builtin().into(),
    };
    let book = Repertoire { book: Book::builtin(), variety: 0.0, file: None };
    Ok(Engine::new(evaluation, EngineOptions::default()).with_book(Some(book)))
}
