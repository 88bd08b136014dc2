//! Tells from a file's content which game it is for, and in which format.

use plywood_game::Stop;

use crate::error::{Error, alternatives};
use crate::formats::{AddGame, Imported, NamedGame, Reading, Source};
use crate::games::GAMES;

/// The games or positions in the bytes of a file, of which there is at least one.
///
/// A file of more than `max_games` is refused. Thousands of games of Go take seconds to replay,
/// which `stop` cuts short.
///
/// ```
/// let stop = plywood_game::Stop::new();
/// for (file, game) in [("f5d6c3", "othello"), ("(;SZ[9];B[ee])", "go")] {
///     let imported = plywood_registry::import(file.as_bytes(), 100, &stop)?;
///     assert_eq!(imported.records[0].game.name, game);
/// }
/// # Ok::<(), plywood_registry::Error>(())
/// ```
pub fn import(bytes: &[u8], max_games: usize, stop: &Stop) -> Result<Imported, Error> {
    import_files(&[("", bytes)], max_games, stop)
}

/// [`import`] for files that were given together, each with its name. One may explain another, as
/// a WTHOR list of players does.
pub fn import_files(
    files: &[(&str, &[u8])],
    max_games: usize,
    stop: &Stop,
) -> Result<Imported, Error> {
    let mut records = Vec::new();
    let problems = import_each(files, max_games, stop, &mut |game| records.push(game))?;
    Ok(Imported { records, problems })
}

/// The same, but `add` gets each game as it is read, and only the problems are returned.
pub fn import_each(
    files: &[(&str, &[u8])],
    max_games: usize,
    stop: &Stop,
    add: &mut dyn FnMut(NamedGame),
) -> Result<Vec<String>, Error> {
    let (mut games, mut problems) = (0, Vec::new());
    for &(name, bytes) in files {
        let source = Source { name, bytes, beside: files };
        let mut count = |game| {
            games += 1;
            add(game);
        };
        let found = read(&source, max_games.saturating_add(1), stop, &mut count)?;
        let placed = |problem| if files.len() > 1 { format!("{name}: {problem}") } else { problem };
        problems.extend(found.into_iter().map(placed));
        if games > max_games {
            break;
        }
    }
    if games == 0 {
        return Err(Error::unusable(
            problems.first().map_or("the file has no games", String::as_str),
        ));
    }
    if games.max(problems.len()) > max_games {
        return Err(Error::TooManyGames(max_games));
    }
    Ok(problems)
}

/// A file that no game can read is one problem.
fn read(
    source: &Source,
    limit: usize,
    stop: &Stop,
    add: &mut AddGame,
) -> Result<Vec<String>, Error> {
    // GGF and SGF look alike, so a refusal counts only after every game has had its turn.
    let mut refusal = None;
    let mut expected = Vec::new();
    for kind in GAMES {
        match (kind.import)(source, limit, stop, add) {
            _ if stop.is_requested() => return Err(Error::Stopped),
            Reading::Recognised(problems) => return Ok(problems),
            Reading::Refused(cause) => refusal = refusal.or(Some(cause)),
            Reading::Unlike(formats) => expected.extend(formats),
        }
    }
    let unknown = || format!("this is no game or position: expected {}", alternatives(&expected));
    Ok(vec![refusal.unwrap_or_else(unknown)])
}
