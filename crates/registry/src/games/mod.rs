//! The list of games, and finding one in it by its name.

mod coins;
pub(crate) mod go;
mod othello;
mod tictactoe;

use plywood_arena::{Entry, Settings, Standings};
use plywood_game::{Record, Stop};
use plywood_othello::Othello;

use crate::any_record::AnyRecord;
use crate::error::Error;
use crate::kind::GameKind;
use crate::matches::MatchOptions;
use crate::registered::{Registered, from_text};
use crate::text::GameText;

/// Every game, in the order in which the programs offer them.
pub static GAMES: &[GameKind] = &[
    GameKind::of::<Othello>(),
    GameKind::of::<plywood_go::Go>(),
    GameKind::of::<plywood_tictactoe::TicTacToe>(),
    GameKind::of::<plywood_dp::Coins>(),
];

/// The game of this name.
pub fn find(name: &str) -> Result<&'static GameKind, Error> {
    GAMES.iter().find(|kind| kind.name == name).ok_or_else(|| {
        let known: Vec<_> = GAMES.iter().map(|kind| kind.name).collect();
        Error::UnknownGame(name.to_owned(), known.join(", "))
    })
}

/// Sets a game up and plays its moves, of which none may be left out, not even a pass.
pub fn replay(text: &GameText) -> Result<Box<dyn AnyRecord>, Error> {
    (find(&text.name)?.replay)(text)
}

/// The same for what only Othello has, such as the explorer.
pub fn replay_othello(text: &GameText) -> Result<Record<Othello>, Error> {
    if find(&text.name)?.name != Othello::NAME {
        return Err(Error::unusable(format_args!("this is for othello, not {}", text.name)));
    }
    from_text(text)
}

/// Plays the match of the game and rules that `settings` name, with the players and openings of
/// `options` added to them. The rest is as for [`plywood_arena::Match::run`].
///
/// ```
/// use plywood_arena::Settings;
/// use plywood_registry::{MatchOptions, play_match};
///
/// let options = MatchOptions { players: vec!["engine".into(), "random".into()], ..Default::default() };
/// let (settings, stop) = (Settings::new("tictactoe", 10, 1), plywood_game::Stop::new());
/// let standings = play_match(settings, &options, &stop, |_, _| {}, |_| {})?;
/// assert_eq!(standings.total(0).losses, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn play_match(
    settings: Settings,
    options: &MatchOptions,
    stop: &Stop,
    mut observe: impl FnMut(&Standings, Option<&Entry>),
    mut warn: impl FnMut(&str),
) -> Result<Standings, Error> {
    (find(&settings.game)?.play_match)(settings, options, stop, &mut observe, &mut warn)
}
