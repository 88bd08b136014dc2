//! Where the games of a match begin.

mod file;

use std::path::Path;

use plywood_arena::{Opening, Openings, random_moves, random_opening};
use plywood_files::{FileError, MIB, read_bytes};
use plywood_game::{Notation, Record, mix, substream};

use crate::error::Error;
use crate::registered::Registered;
pub(crate) use file::{OpeningsFile, playable, read_move_lists, read_rows};

/// Where the games of a match begin.
pub(crate) trait HasOpenings: Registered {
    /// How many random moves give variety and yet leave the game open.
    fn opening_plies(&self) -> usize {
        0
    }

    fn random_opening(&self, plies: usize, seed: u64) -> Record<Self> {
        random_opening(self, plies, seed)
    }

    /// The start at which Black has so many stones, if there is one.
    fn handicap(&self, _stones: usize) -> Option<Record<Self>> {
        None
    }

    /// Openings that are better than random ones, and so come first.
    fn built_in_openings(&self) -> Vec<Record<Self>> {
        Vec::new()
    }

    /// The openings in a user's file.
    fn read_openings(&self, file: OpeningsFile) -> Result<Vec<Record<Self>>, FileError> {
        read_move_lists(self, file)
    }
}

/// About a million short openings.
const MAX_BYTES: u64 = 32 * MIB;

/// A file's openings in turn, and words that tell them from any others.
pub(crate) fn from_file<G: HasOpenings>(
    game: &G,
    path: &Path,
    plies: Option<usize>,
    warn: &mut dyn FnMut(&str),
) -> Result<(Openings<G>, String), FileError> {
    let bytes = read_bytes(path, MAX_BYTES)?;
    let plies = plies.unwrap_or(usize::MAX);
    let records = game.read_openings(OpeningsFile { path, bytes, plies, warn })?;
    let list: Vec<_> = records.into_iter().map(opening).collect();
    let description = format!("from a file: {}", describe(&list));
    let openings =
        Openings::cycling(list).ok_or_else(|| FileError::new(path, "has no openings"))?;
    Ok((openings, description))
}

/// The built-in openings, unless a length is asked for, and then random ones.
pub(crate) fn own<G: HasOpenings>(
    game: &G,
    plies: Option<usize>,
    seed: u64,
) -> (Openings<G>, String) {
    let records = if plies.is_some() { Vec::new() } else { game.built_in_openings() };
    let built_in: Vec<_> = records.into_iter().map(opening).collect();
    let plies = plies.unwrap_or_else(|| game.opening_plies());
    let mut description = format!("random, of length {plies}");
    if !built_in.is_empty() {
        description = format!("built in: {}; then {description}", describe(&built_in));
    }
    let game = game.clone();
    let random = move |round| opening(game.random_opening(plies, substream(seed, round)));
    (Openings::from_fn(random).after_shuffled(built_in, seed), description)
}

/// Random openings after a handicap.
pub(crate) fn with_handicap<G: HasOpenings>(
    game: &G,
    stones: usize,
    plies: Option<usize>,
    seed: u64,
) -> Result<(Openings<G>, String), Error> {
    let no_room = || Error::Unusable(format!("the board has no room for a handicap of {stones}"));
    let start = game.handicap(stones).ok_or_else(no_room)?;
    let plies = plies.unwrap_or_else(|| game.opening_plies());
    let random = move |round| opening(random_moves(start.clone(), plies, substream(seed, round)));
    Ok((
        Openings::from_fn(random),
        format!("a handicap of {stones}; then random, of length {plies}"),
    ))
}

fn opening<G: HasOpenings>(record: Record<G>) -> Opening<G> {
    Opening { start: G::start_text(&record), record }
}

/// By their moves and not by their file, so that a resumed match or another machine may find the
/// file elsewhere, but may not find other openings in it.
fn describe<G: Notation>(list: &[Opening<G>]) -> String {
    let checksum = list.iter().fold(0, |checksum, Opening { record, start }| {
        let text = start.clone().unwrap_or_default() + &record.written_moves().join(" ");
        text.bytes().fold(mix(checksum), |checksum, byte| mix(checksum ^ u64::from(byte)))
    });
    format!("{} with checksum {checksum:016x}", list.len())
}
