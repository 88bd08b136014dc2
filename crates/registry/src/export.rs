//! Games as records that other programs open.

use std::path::Path;

use plywood_arena::{Entry, MatchReader, logged_games, read_settings};
use plywood_files::{FileError, decode_text, read_start};
use plywood_othello::Othello;
use plywood_othello::records::{self, Collection};

use crate::details::Details;
use crate::error::Error;
use crate::formats::Header;
use crate::games::find;
use crate::registered::Registered;
use crate::text::GameText;

/// As [`AnyRecord::write`](crate::AnyRecord::write), with any moves that came before a set-up.
pub fn export_game(
    game: &GameText,
    format: &str,
    [black, white]: [&str; 2],
    details: Details,
) -> Result<String, Error> {
    let header =
        Header { earlier: game.earlier_parts().collect(), ..Header::new(black, white, details) };
    (find(&game.name)?.write)(game, format, &header)
}

/// The text of each game of the match in `folder`, to be written one after another.
///
/// `format` is one of its game's [`formats`](crate::GameKind::formats), by default the first.
pub fn export_match(
    folder: &Path,
    format: Option<&str>,
) -> Result<impl Iterator<Item = Result<String, FileError>>, FileError> {
    let reader = MatchReader::open(folder)?;
    let settings = reader.standings().settings();
    let kind = find(&settings.game).map_err(|cause| FileError::new(folder, cause))?;
    let write = (kind.writer)(format).map_err(|cause| FileError::new(folder, cause))?;
    let game = GameText { rules: kind.rules_of(settings), ..GameText::new(kind.name) };

    Ok(reader.games_from(0)?.map(move |entry| {
        let entry = entry?;
        write(&game.as_logged(&entry), &Header::of(&entry))
            .map_err(|cause| FileError::new(folder, format_args!("game {}: {cause}", entry.number)))
    }))
}

/// The games of Othello in a file of records, or in the folder or the log of a match.
pub fn othello_games(path: &Path) -> Result<Collection, FileError> {
    let is_log = |start| decode_text(start).trim_start().starts_with("{\"game\":");
    if path.is_dir() {
        let game = read_settings(path)?.game;
        if game != Othello::NAME {
            return Err(FileError::new(path, format_args!("is a match of {game}, not of Othello")));
        }
    } else if !(path.is_file() && read_start(path).is_ok_and(is_log)) {
        return records::load(path);
    }
    let refusal = |cause: String| FileError::new(path, cause);
    let write = find(Othello::NAME).and_then(|kind| (kind.writer)(None));
    let write = write.map_err(|cause| refusal(cause.to_string()))?;
    let written = |entry: Result<Entry, FileError>| {
        let entry = entry?;
        let text = write(&GameText::new(Othello::NAME).as_logged(&entry), &Header::of(&entry));
        Ok((entry.number, text.map_err(|it| refusal(format!("game {}: {it}", entry.number)))?))
    };
    let mut games = logged_games(path)?.map(written).collect::<Result<Vec<_>, FileError>>()?;
    games.sort();
    let text: String = games.into_iter().map(|(_, text)| text).collect();
    records::read(text).map_err(|cause| refusal(cause.to_string()))
}
