//! The files that Plywood's binaries embed.

/// The pattern weights of the Othello engine, as `ply-othello train patterns` wrote them.
pub const PATTERNS: &[u8] = include_bytes!("../patterns.weights");

/// Balanced Othello openings, one to a line, as `ply-othello openings` wrote them.
pub const OPENINGS: &str = include_str!("../openings.txt");

/// The Othello opening book, as `ply-othello book grow` wrote it.
pub static BOOK: &[u8] = include_bytes!("../openings.book");

/// The moves and the name of each of the best known Othello openings, after Robert Gatliff's list.
pub const OPENING_NAMES: &str = include_str!("../opening-names.txt");
