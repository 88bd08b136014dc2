//! Tells from a file's content which game it is for, and in which format.

use plywood_game::Stop;

use crate::error::{Error, alternatives};
use crate::formats::{Imported, Reading, Source};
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
    let mut all = Imported::default();
    for &(name, bytes) in files {
        let source = Source { name, bytes, beside: files };
        let Imported { records, problems } = read(&source, max_games.saturating_add(1), stop)?;
        let placed = |problem| if files.len() > 1 { format!("{name}: {problem}") } else { problem };
        all.records.extend(records);
        all.problems.extend(problems.into_iter().map(placed));
        if all.records.len() > max_games {
            break;
        }
    }
    usable(all, max_games)
}

/// A file that no game can read is one problem.
fn read(source: &Source, limit: usize, stop: &Stop) -> Result<Imported, Error> {
    // GGF and SGF look alike, so a refusal counts only after every game has had its turn.
    let mut refusal = None;
    let mut expected = Vec::new();
    for kind in GAMES {
        match (kind.import)(source, limit, stop) {
            _ if stop.is_requested() => return Err(Error::Stopped),
            Reading::Recognised(imported) => return Ok(imported),
            Reading::Refused(cause) => refusal = refusal.or(Some(cause)),
            Reading::Unlike(formats) => expected.extend(formats),
        }
    }
    let unknown = || format!("this is no game or position: expected {}", alternatives(&expected));
    Ok(Imported { records: Vec::new(), problems: vec![refusal.unwrap_or_else(unknown)] })
}

fn usable(imported: Imported, max_games: usize) -> Result<Imported, Error> {
    if imported.records.is_empty() {
        let problem = imported.problems.first().map_or("the file has no games", String::as_str);
        return Err(Error::unusable(problem));
    }
    if imported.records.len().max(imported.problems.len()) > max_games {
        return Err(Error::TooManyGames(max_games));
    }
    Ok(imported)
}
