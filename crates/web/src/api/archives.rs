//! The archives of games that the server holds: its own, and the last that the page has sent.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use axum::Json;
use axum::body::Bytes;
use plywood_files::FileError;
use plywood_othello::records::{self, NameLists};
use plywood_othello_explorer::{Archive, Explorer};
use serde::Serialize;

use super::{Files, Shared, beside_the_server};
use crate::limits;
use crate::refusal::{Code, Refusal};

pub(super) struct Archives {
    pub own: Explorer,
    /// The last that was sent, with its id.
    pub sent: Mutex<Option<(String, Explorer)>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Opened {
    /// What a question gives as its `archive`.
    id: String,
    games: usize,
    problems: Vec<String>,
}

impl Archives {
    /// The explorer over the archive of this id, or with none over the server's own.
    pub fn explorer(&self, id: Option<&str>) -> Result<Explorer, Refusal> {
        let Some(id) = id else { return Ok(self.own.clone()) };
        match &*self.sent.lock().unwrap_or_else(PoisonError::into_inner) {
            Some((kept, explorer)) if kept == id => Ok(explorer.clone()),
            _ => Err(Refusal::new(Code::NotFound, "that archive is not open: send it again")),
        }
    }
}

pub(super) async fn open(
    app: Shared,
    Files(files): Files<{ limits::ARCHIVE_BYTES }>,
) -> Result<Json<Opened>, Refusal> {
    beside_the_server(move || {
        let (archive, problems) = read(&files).map_err(Refusal::bad_request)?;
        let games = archive.games().len();
        if games == 0 {
            let cause = problems.first().map_or("the files have no games", String::as_str);
            return Err(Refusal::bad_request(cause));
        }
        let mut hasher = DefaultHasher::new();
        files.hash(&mut hasher);
        let id = format!("{:016x}", hasher.finish());
        let sent = (id.clone(), Explorer { archive: archive.into(), ..app.archives.own.clone() });
        *app.archives.sent.lock().unwrap_or_else(PoisonError::into_inner) = Some(sent);
        Ok(Opened { id, games, problems })
    })
    .await
}

/// The archive, and the first of what was left out.
fn read(files: &[(String, Bytes)]) -> Result<(Archive, Vec<String>), FileError> {
    let mut names = NameLists::default();
    files.iter().for_each(|(name, bytes)| names.add(name.as_ref(), bytes));
    let mut archive = Archive::default();
    let mut problems = Vec::new();
    for (name, bytes) in files.iter().filter(|(name, _)| !NameLists::is_list(name.as_ref())) {
        match records::read_named(bytes.to_vec(), usize::MAX, &names) {
            Ok(collection) => {
                let faults = collection.problems.iter().take(limits::LISTED_GAMES);
                problems.extend(faults.map(|problem| format!("{name}: {problem}")));
                archive.add(Path::new(name), collection)?;
            }
            Err(cause) => problems.push(format!("{name} {cause}")),
        }
    }
    problems.truncate(limits::LISTED_GAMES);
    Ok((archive, problems))
}
