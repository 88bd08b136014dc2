//! A match's games as records that other programs open.

use std::path::Path;

use plywood_arena::MatchReader;
use plywood_files::FileError;

use crate::formats::Header;
use crate::games::find;
use crate::text::GameText;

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
