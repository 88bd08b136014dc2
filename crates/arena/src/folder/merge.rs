use std::path::{Path, PathBuf};

use plywood_files::{FileError, Shard};
use plywood_game::Stop;

use super::changes::{CHANGE_ADVICE, differences, extended};
use super::log::{Bookmark, LogLines};
use super::{LOG_FILE, Ledger, LogReader, MatchReader, ShardReader, read_settings};
use crate::schedule::Schedule;
use crate::{Entry, MatchError, Settings, Standings};

/// About how many games are in memory at once.
const BATCH: usize = 4096;

/// Joins the folders of a match's shards into `out`, as if it had been played there whole.
///
/// Nothing is written unless every shard is there once, is finished and has the same settings.
/// A player's files may lie elsewhere for each, and with `allow_changed_players` they may differ.
/// Of a test, any shards will do that have all its games up to the verdict.
/// A merge that was cut short can be run again.
pub fn merge(
    shards: &[PathBuf],
    out: &Path,
    allow_changed_players: bool,
) -> Result<Standings, MatchError> {
    let begun = Vec::from_iter(shards.iter().filter(|folder| MatchReader::is_match(folder)));
    if let Some((first, others)) = begun.split_first()
        && read_settings(first).is_ok_and(|settings| settings.sprt.is_some())
    {
        let mut reader = ShardReader::new(first, None)?;
        others.iter().try_for_each(|folder| reader.add(folder, allow_changed_players))?;
        return merge_test(reader, out);
    }
    let whole = whole_match(shards, allow_changed_players)?;
    let next = read_settings(out).ok().and_then(|stored| extended(&stored, &whole).ok());
    if next.is_some_and(|next| next.earlier_stages != whole.earlier_stages) {
        let cause = "holds a match whose players joined at other times; choose another folder";
        return Err(FileError::new(out, cause).into());
    }
    let mut ledger = Ledger::open(&whole, Some(out), &Stop::new())?;
    let names = Names::of(ledger.standings().settings());
    // Shards take pairs in turn, so the same number of pairs from each makes a run of the match.
    let games_each = 2 * BATCH.div_ceil(2 * shards.len());
    let mut bookmarks = vec![Bookmark::default(); shards.len()];
    loop {
        let mut batch = Vec::new();
        for (folder, bookmark) in shards.iter().zip(&mut bookmarks) {
            // Opened anew each time, since there may be more shards than files can be open.
            let mut lines = LogLines::open(&folder.join(LOG_FILE), *bookmark)?;
            batch.extend(lines.by_ref().take(games_each).collect::<Result<Vec<_>, _>>()?);
            *bookmark = lines.bookmark;
        }
        if batch.is_empty() {
            return Ok(ledger.close()?);
        }
        batch.sort_by_key(|entry| entry.number);
        for entry in batch {
            if !ledger.standings().has(entry.number) {
                ledger.enter(&names.in_game(entry))?;
            }
        }
    }
}

fn merge_test(mut reader: ShardReader, out: &Path) -> Result<Standings, MatchError> {
    reader.refresh()?;
    if !reader.standings.is_finished() {
        let games = reader.standings.games();
        let waits = reader.gap().map(|(_, shard)| format!(", and waits for shard {shard}"));
        return Err(MatchError::Settings(format!(
            "cannot merge: the test is unfinished after {games} games{}; any shard can go on with it",
            waits.unwrap_or_default()
        )));
    }
    let mut ledger = Ledger::open(reader.standings.settings(), Some(out), &Stop::new())?;
    for entry in reader.games_from(0) {
        let entry = entry?;
        if !ledger.standings().has(entry.number) {
            ledger.enter(&entry)?;
        }
    }
    Ok(ledger.close()?)
}

/// What a whole match calls its players. A program may have given one shard another name than the next.
#[derive(Clone, Debug)]
pub(super) struct Names {
    schedule: Schedule,
    names: Vec<String>,
}

impl Names {
    pub fn of(whole: &Settings) -> Self {
        let names = whole.players.iter().map(|player| player.name.clone()).collect();
        Self { schedule: Schedule::new(whole), names }
    }

    pub fn in_game(&self, mut entry: Entry) -> Entry {
        if let Some(fixture) = self.schedule.fixture(entry.number) {
            [entry.black, entry.white] = fixture.players.map(|player| self.names[player].clone());
        }
        entry
    }
}

/// The settings of the match that `shards` make up.
fn whole_match(shards: &[PathBuf], allow_changed_players: bool) -> Result<Settings, MatchError> {
    let mut whole: Option<Settings> = None;
    let (mut parts, mut faults) = (Vec::new(), Vec::new());
    for folder in shards {
        match read_settings(folder) {
            Ok(settings) => {
                parts.push((folder.display().to_string(), settings.shard));
                faults.extend(check_finished(folder, &settings).err().map(|it| it.to_string()));
                let settings = Settings { shard: Shard::WHOLE, allow_changed_players, ..settings };
                if let Err(cause) = join(whole.get_or_insert(settings.clone()), settings) {
                    let (first, other) = (&parts[0].0, folder.display());
                    faults.push(format!("{other} has other settings than {first}: {cause}"));
                }
            }
            Err(unreadable) => faults.push(unreadable.to_string()),
        }
    }
    faults.extend(Shard::check_complete(&parts).err().map(|it| it.to_string()));
    let refusal = || MatchError::Settings(format!("cannot merge: {}", faults.join("; ")));
    whole.filter(|_| faults.is_empty()).ok_or_else(refusal)
}

/// Checks that `part` is of the match `whole`, which learns what it did not know of its players.
pub(super) fn join(whole: &mut Settings, mut part: Settings) -> Result<(), String> {
    let mut unchanged = part.clone();
    let players = part.players.iter_mut().zip(&mut unchanged.players).zip(&mut whole.players);
    for ((own, unchanged), first) in players {
        first.complete_from(own);
        // Each machine has its own working folders.
        own.dir.clone_from(&first.dir);
        if own.has_text_of(first) {
            unchanged.replace_by(first);
        }
    }
    let found = differences(if whole.allow_changed_players { &unchanged } else { &part }, whole);
    match found.join(", and ") {
        _ if found.is_empty() => Ok(()),
        cause if differences(&unchanged, whole).is_empty() => {
            Err(format!("{cause}. {CHANGE_ADVICE}"))
        }
        cause => Err(cause),
    }
}

fn check_finished(folder: &Path, settings: &Settings) -> Result<(), FileError> {
    let standings = LogReader::recount(folder, settings.clone(), |_| ())?.standings;
    if standings.is_finished() {
        return Ok(());
    }
    let (shard, played, all) = (settings.shard, standings.games(), standings.scheduled_games());
    Err(FileError::new(folder, format!("shard {shard} is unfinished, at {played} of {all} games")))
}
