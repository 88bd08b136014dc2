//! A rating list from matches and from the records of any game.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use plywood_arena::{MatchError, MatchReader, RatingList, RecordedGame, Records};
use plywood_files::{FileError, read_bytes};
use plywood_go::{Go, sgf};
use plywood_othello::Othello;
use plywood_othello::records::{self, GameRecord, NameLists};
use rayon::prelude::*;

use crate::games::go::recorded_margin;
use crate::registered::Registered;

/// The endings of the files that are taken from a folder.
const EXTENSIONS: [&str; 4] = ["wtb", "ggf", "pgn", "sgf"];

/// Rates the players of `paths`, each of which is a match's folder, a file of games, or a folder of such
/// files. An anchor is the name of a player and the rating that it is to have.
pub fn rating_list(paths: &[PathBuf], anchors: &[(String, f64)]) -> Result<RatingList, MatchError> {
    let (mut folders, mut files) = (Vec::new(), Vec::new());
    for path in paths.iter().filter(|path| !NameLists::is_list(path)) {
        match files_at(path) {
            found if found.is_empty() => folders.push(path.clone()),
            found => files.extend(found),
        }
    }
    let read: Vec<_> = files.par_iter().map(|file| read(file)).collect();
    let (records, left_out): (Vec<_>, Vec<_>) = read.into_iter().collect::<Result<_, _>>()?;
    let left_out = left_out.into_iter().sum::<usize>();
    let why = "a game needs two names, a result and no handicap, and must be readable";
    if folders.is_empty() && records.iter().all(|it: &Records| it.games.is_empty()) {
        return Err(MatchError::Settings(format!("there is no game to rate: {why}")));
    }
    let mut list = RatingList::read(&folders, records, anchors)?;
    list.warnings.extend((left_out > 0).then(|| format!("{left_out} games are left out: {why}")));
    Ok(list)
}

/// Empty for what can only be a match's folder.
fn files_at(path: &Path) -> Vec<PathBuf> {
    if path.is_file() || path == "-" {
        return vec![path.to_owned()];
    } else if MatchReader::is_match(path) {
        return Vec::new();
    }
    let has_games = |file: &PathBuf| {
        EXTENSIONS.iter().any(|it| file.extension().unwrap_or_default().eq_ignore_ascii_case(it))
    };
    let entries = path.read_dir().into_iter().flatten().flatten();
    let mut files = Vec::from_iter(entries.map(|entry| entry.path()).filter(has_games));
    files.sort();
    files
}

/// A file's games, and how many it has that cannot be rated.
fn read(file: &Path) -> Result<(Records, usize), FileError> {
    let (game, found) = match records::load(file) {
        Ok(collection) => {
            let problems = collection.problems.iter().map(|_| None);
            (Othello::NAME, Vec::from_iter(collection.games.iter().map(of_othello).chain(problems)))
        }
        Err(refusal) => {
            let bytes = read_bytes(file, records::MAX_BYTES)?;
            let trees = sgf::read(&bytes).map_err(|_| refusal)?;
            (Go::NAME, trees.map(|tree| of_go(&tree.ok()?)).collect())
        }
    };
    let left_out = found.iter().filter(|game| game.is_none()).count();
    let games = found.into_iter().flatten().collect();
    Ok((Records { file: file.to_owned(), game, games }, left_out))
}

fn of_othello(game: &GameRecord) -> Option<RecordedGame> {
    let info = &game.info;
    recorded([&info.black, &info.white], game.verdict()?.margin, (&info.date, game.squares_text()))
}

fn of_go(tree: &sgf::Tree) -> Option<RecordedGame> {
    let line = sgf::MainLine::from_tree(tree).ok()?;
    let is_even = tree.info("HA").and_then(|it| it.parse::<u32>().ok()).is_none_or(|it| it < 2);
    let margin = recorded_margin(tree.info("RE").filter(|_| is_even)?)?;
    recorded(
        [tree.info("PB")?, tree.info("PW")?],
        margin,
        (tree.info("DT"), Vec::from_iter(line.moves())),
    )
}

/// None unless both players are known.
fn recorded(players: [&str; 2], margin: f64, course: impl Hash) -> Option<RecordedGame> {
    let players = players.map(str::trim);
    let mut hasher = DefaultHasher::new();
    (players, course).hash(&mut hasher);
    let are_known = players.iter().all(|name| !name.trim_matches('?').is_empty());
    let game =
        RecordedGame { players: players.map(str::to_owned), margin, fingerprint: hasher.finish() };
    (are_known && players[0] != players[1]).then_some(game)
}
