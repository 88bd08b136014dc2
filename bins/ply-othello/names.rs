//! How recorded games are put to people.

use plywood_game::Side;
use plywood_othello::records::Info;

/// The name of the player of `side`, safe for a terminal.
pub fn player(info: &Info, side: Side) -> String {
    info.name(side).replace(char::is_control, " ")
}

/// As `Ann v Bo`, or nothing if neither name is known.
pub fn players(info: &Info) -> String {
    let names = Side::BOTH.map(|side| player(info, side));
    if names.iter().all(String::is_empty) { String::new() } else { names.join(" v ") }
}
