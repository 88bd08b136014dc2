//! Othello's files: game records in five formats, and positions.

use plywood_files::FileError;
use plywood_game::{EndedBy, Record, Stop};
use plywood_othello::records::{self, Collection, GameRecord, Info, NameLists, RecordsError};
use plywood_othello::{Othello, Position};

use crate::details::{Details, RecordedResult};
use crate::formats::{AddGame, Filed, Format, Header, NamedGame, Reading, Source};
use crate::match_setup::Refereed;
use crate::openings::{HasOpenings, OpeningsFile, playable};
use crate::registered::to_text;

const READABLE: &[&str] =
    &["moves such as f5d6c3", "64 cells and the side to move", "GGF", "PGN", "WTHOR"];

impl Filed for Othello {
    const FORMATS: &[Format<Othello>] = &[
        format("ggf", |record, header| game_record(record, header).to_ggf()),
        format("pgn", |record, header| game_record(record, header).to_pgn()),
        format("transcript", |record, header| game_record(record, header).to_transcript()),
        format("position", |record, _| Position::of(record).to_string()),
    ];

    /// A position is a game with no moves.
    fn import(source: &Source, limit: usize, _: &Stop, add: &mut AddGame) -> Reading {
        if NameLists::is_list(source.name.as_ref()) && source.beside.len() > 1 {
            return Reading::Recognised(Vec::new());
        }
        let mut names = NameLists::default();
        source.beside.iter().for_each(|&(name, bytes)| names.add(name.as_ref(), bytes));
        match records::read_named(source.bytes.to_vec(), limit.saturating_mul(2), &names) {
            Ok(Collection { games, problems, .. }) => {
                for game in games.into_iter().take(limit) {
                    add(NamedGame::of_othello(&game.record(), game.info));
                }
                Reading::Recognised(problems.iter().take(limit).map(ToString::to_string).collect())
            }
            Err(RecordsError::NoGames) => Reading::Unlike(READABLE),
            Err(cause) => Reading::Refused(format!("the file {cause}")),
        }
    }
}

const fn format(
    name: &'static str,
    write: fn(&Record<Othello>, &Header) -> String,
) -> Format<Othello> {
    Format { name, write, terminator: "\n" }
}

fn game_record(record: &Record<Othello>, header: &Header) -> GameRecord {
    let Details { event, date, result } = &header.details;
    let info =
        Info { event: event.into(), date: date.into(), ..Info::new(header.black, header.white) };
    GameRecord::new(record, Info { verdict: result.map(verdict), ..info })
}

/// GGF has no word for a forfeit but on time.
fn verdict(result: RecordedResult) -> records::RecordedResult {
    let ending =
        if result.ending == EndedBy::Forfeit { EndedBy::Resignation } else { result.ending };
    records::RecordedResult { margin: result.margin(Othello.whole_board()), ending }
}

impl NamedGame {
    /// A game of Othello, with what a file says of it.
    pub fn of_othello(record: &Record<Othello>, info: Info) -> Self {
        let Info { black, white, event, date, verdict, .. } = info;
        let result = verdict.map(|it| RecordedResult::new(it.margin, it.ending));
        Self { game: to_text(record), black, white, details: Details { event, date, result } }
    }
}

impl HasOpenings for Othello {
    /// There are 390,216 openings of this length.
    fn opening_plies(&self) -> usize {
        8
    }

    fn built_in_openings(&self) -> Vec<Record<Self>> {
        let file = records::read(plywood_data::OPENINGS).expect("the shipped openings are sound");
        file.games.iter().map(GameRecord::record).collect()
    }

    /// The games of a file in any format.
    fn read_openings(&self, file: OpeningsFile) -> Result<Vec<Record<Self>>, FileError> {
        let OpeningsFile { path, bytes, plies, warn } = file;
        let file = records::read(bytes).map_err(|cause| FileError::new(path, cause))?;
        if let Some(problem) = file.problems.iter().find(|problem| problem.is_bad()) {
            return Err(FileError::new(path, problem));
        }
        for skipped in &file.problems {
            warn(&skipped.to_string());
        }
        let opening = |game: &GameRecord| {
            let refusal = |cause| FileError::new(path, format!("game {}: {cause}", game.number()));
            playable(game.record(), plies).map_err(refusal)
        };
        file.games.iter().map(opening).collect()
    }
}
