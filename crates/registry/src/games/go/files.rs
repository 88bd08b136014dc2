//! Go's files, which are SGF.

use plywood_files::FileError;
use plywood_game::{Game, Record, Side, Stop};
use plywood_go::sgf::{self, Info, MainLine, SgfError, Tree, Violation};
use plywood_go::{Go, Illegal, KoRule, Rules};
use plywood_go_engine::Assessment;

use super::result;
use super::transcript::transcribe;
use crate::details::Details;
use crate::formats::{AddGame, Filed, Format, Header, NamedGame, Reading, Source};
use crate::openings::{HasOpenings, OpeningsFile, playable, read_move_lists};
use crate::registered::{from_text, to_text};
use crate::snapshot::View;

impl Filed for Go {
    const FORMATS: &[Format<Self>] = &[Format { name: "sgf", write, terminator: "" }];

    fn import(source: &Source, limit: usize, stop: &Stop, add: &mut AddGame) -> Reading {
        let Ok(trees) = sgf::read(source.bytes) else { return Reading::Unlike(&["SGF"]) };
        let mut problems = Vec::new();
        for (number, tree) in (1..).zip(trees).take(limit).take_while(|_| !stop.is_requested()) {
            if let Err(cause) = tree.and_then(|tree| add_game(&tree, add)) {
                problems.push(format!("game {number}: {cause}"));
            }
        }
        Reading::Recognised(problems)
    }
}

fn write(record: &Record<Go>, header: &Header) -> String {
    let Details { event, date, result } = &header.details;
    let judged = || {
        let count = || Assessment::of(record, View::default().seed).tally(record).count;
        record.state().is_over().then(|| Info::result_for(Go::points(count().margin())))
    };
    let info = Info {
        event: event.into(),
        date: date.into(),
        result: result.map(result::write).or_else(judged).unwrap_or_default(),
        comment: header.comment.clone(),
        ..Info::new(header.black, header.white)
    };
    let earlier = header
        .earlier
        .iter()
        .map(|part| from_text(part).expect("the game has been played through it"));
    sgf::write_in_parts(&Vec::from_iter(earlier), record, &info)
}

/// A game is added though it breaks its rules. That is still an error, as is all that had to be guessed.
fn add_game(tree: &Tree, add: &mut AddGame) -> Result<(), SgfError> {
    let line = MainLine::from_tree(tree)?;
    let (rules, leniency) = lenient(&line, line.likely_rules());
    line.position(rules)?;
    let [black, white, event, date, result] =
        ["PB", "PW", "EV", "DT", "RE"].map(|key| tree.info(key).unwrap_or_default().to_owned());
    let mut doubts = line.warnings.to_vec();
    doubts.extend(leniency);
    let result = result::parse(&result).unwrap_or_else(|cause| {
        doubts.push(format!("RE: {cause}; it is left out"));
        None
    });
    let details = Details { event, date, result };
    add(NamedGame { game: transcribe(&line, rules), black, white, details });
    doubts.extend(
        line.rules()
            .err()
            .map(|cause| format!("{cause}; it is counted by {} rules", rules.set.title())),
    );
    if doubts.is_empty() { Ok(()) } else { Err(SgfError::Content(doubts.join(". "))) }
}

/// The nearest rules under which the whole game is legal, and what had to give.
fn lenient(line: &MainLine, rules: Rules) -> (Rules, Option<String>) {
    let (_, violations) = line.replay(rules);
    let Some(Violation { number, reason, .. }) = violations.first() else { return (rules, None) };
    let has_suicide = violations.iter().any(|it| it.reason == Illegal::Suicide);
    let with_suicide = rules.with_suicide(rules.suicide || has_suicide);
    let mut looser = [rules.ko, KoRule::Situational, KoRule::Simple, KoRule::None]
        .into_iter()
        .map(|ko| with_suicide.with_ko(ko));
    let Some(looser) = looser.find(|&rules| line.replay(rules).1.is_empty()) else {
        return (rules, Some(format!("move {number}: {reason}; it is shown as a set-up")));
    };
    (looser, Some(format!("move {number}: {reason}; the game is shown under rules that allow it")))
}

impl HasOpenings for Go {
    /// A stone or two for each side on any board that has room for them.
    fn opening_plies(&self) -> usize {
        match self.size().area() {
            ..25 => 0,
            25..=81 => 2,
            _ => 4,
        }
    }

    fn handicap(&self, stones: usize) -> Option<Record<Self>> {
        let points = self.size().free_handicap(stones);
        let board =
            points.fold(self.start().0.board, |board, point| board.place(Side::Black, point));
        let (position, history) = self.set_up(board, Side::White);
        (history.handicap == stones)
            .then(|| Record::from_state(*self, position, history, Side::White))
    }

    /// In SGF, an opening is where a game ends or is cut, under the rules of the match.
    fn read_openings(&self, file: OpeningsFile) -> Result<Vec<Record<Self>>, FileError> {
        let Ok(trees) = sgf::read(&file.bytes) else { return read_move_lists(self, file) };
        let opening = |tree: Result<Tree, SgfError>| -> Result<_, Box<dyn std::error::Error>> {
            let mut line = MainLine::from_tree(&tree?)?;
            if line.size() != self.size() {
                let size = line.size();
                return Err(format!("it is not on the match's board; give --size {size}").into());
            }
            line.truncate(file.plies);
            line.set_komi(self.rules().komi);
            // A log has only the start and the moves, so an opening must remember no more than those.
            let record = from_text(&to_text(line.position(self.rules())?.record()))?;
            Ok(playable(record, file.plies)?)
        };
        let numbered = |(number, tree)| {
            opening(tree)
                .map_err(|cause| FileError::new(file.path, format!("game {number}: {cause}")))
        };
        (1_usize..).zip(trees).map(numbered).collect()
    }
}
