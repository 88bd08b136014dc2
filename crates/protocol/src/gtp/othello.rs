//! Othello over GTP, with the commands that Quarry and GoGui use to learn a game's rules.

use std::io::{self, BufRead, Write};

use plywood_game::{Player, Record, Side};
use plywood_go::sgf::Info;
use plywood_othello::{Move, Othello, Position, Square};

use super::server::{self, GtpBoard, Reply};
use super::words::{CANNOT_UNDO, ILLEGAL_MOVE, SYNTAX_ERROR, UNACCEPTABLE_SIZE, parse, vertices};

/// Plays Othello over GTP until `quit` or the end of `input`. A forced pass may be written or
/// left out. Each game's seed is drawn from `seed`.
pub fn serve_othello(
    player: &mut dyn Player<Othello>,
    seed: u64,
    input: impl BufRead,
    output: impl Write,
) -> io::Result<()> {
    server::serve(OthelloBoard::new(Position::START), player, seed, None, input, output)
}

struct OthelloBoard {
    record: Record<Othello>,
    /// How many moves there were before each `play`, so that `undo` also takes back a pass that
    /// was left out.
    marks: Vec<usize>,
}

impl OthelloBoard {
    fn new(start: Position) -> Self {
        Self { record: start.record(), marks: Vec::new() }
    }

    /// The game with `side` to move, after the other side's forced pass if need be.
    fn handed_to(&self, side: Side) -> Result<Record<Othello>, &'static str> {
        let mut record = self.record.clone();
        if record.mover() != side && record.margin().is_none() {
            record.try_play(Move::Pass).map_err(|_| ILLEGAL_MOVE)?;
        }
        Ok(record)
    }

    /// Black's margin: by the rules in a finished game, and otherwise as the discs stand.
    fn margin(&self) -> i32 {
        let discs = |side| Position::of(&self.record).discs(side).count().cast_signed();
        self.record.margin().unwrap_or_else(|| discs(Side::Black) - discs(Side::White))
    }

    fn result(&self) -> String {
        match (self.record.margin(), self.margin()) {
            (None, _) => "The game is not over.".to_owned(),
            (_, 0) => "The game is drawn.".to_owned(),
            (_, margin @ 1..) => format!("Black wins by {margin}."),
            (_, margin) => format!("White wins by {}.", -margin),
        }
    }

    /// GoGui draws row 1 at the bottom, as in Go, and reads the top row first.
    fn board_for_gogui(&self) -> String {
        let position = Position::of(&self.record);
        let symbol = |square| position.disc(square).map_or(".", |side| ["X", "O"][side.index()]);
        let row = |row| (0..8).filter_map(|it| Square::at(it, row)).map(symbol).collect::<Vec<_>>();
        (0..8).rev().map(|index| format!("\n{}", row(index).join(" "))).collect()
    }
}

impl GtpBoard for OthelloBoard {
    type Game = Othello;

    const COMMANDS: &'static [&'static str] = &[
        "boardsize",
        "clear_board",
        "komi",
        "undo",
        "final_score",
        "list_games",
        "set_game",
        "gogui-rules_game_id",
        "gogui-rules_board_size",
        "gogui-rules_board",
        "gogui-rules_legal_moves",
        "gogui-rules_side_to_move",
        "gogui-rules_final_result",
        "plywood-position",
    ];

    const RESTARTS: &'static [&'static str] = &["boardsize", "clear_board", "plywood-position"];

    fn record(&self) -> &Record<Othello> {
        &self.record
    }

    fn turn_of(&self, side: Side) -> Result<Option<Record<Othello>>, String> {
        Ok(Some(self.handed_to(side)?).filter(|record| !record.state().moves().is_empty()))
    }

    fn play(&mut self, side: Side, mv: Move) -> Result<(), String> {
        let mut record = self.handed_to(side)?;
        // Controllers that come from Go end a game with passes.
        if mv != Move::Pass || record.margin().is_none() {
            record.try_play(mv).map_err(|_| ILLEGAL_MOVE)?;
        }
        self.marks.push(self.record.moves().len());
        self.record = record;
        Ok(())
    }

    fn execute(&mut self, name: &str, arguments: &[&str]) -> Reply {
        let is_ours =
            |game: &str| ["othello", "reversi"].iter().any(|it| it.eq_ignore_ascii_case(game));
        match (name, arguments) {
            ("final_score", _) => return Ok(Info::result_for(self.margin().into())),
            ("list_games", _) => return Ok("Othello\nReversi".to_owned()),
            ("gogui-rules_game_id", _) => return Ok("Othello".to_owned()),
            ("gogui-rules_board_size", _) => return Ok("8".to_owned()),
            ("gogui-rules_board", _) => return Ok(self.board_for_gogui()),
            ("gogui-rules_legal_moves", _) => {
                return Ok(vertices(&Othello, self.record.legal_moves()));
            }
            ("gogui-rules_side_to_move", _) => {
                return Ok(self.record.mover().to_string().to_lowercase());
            }
            ("gogui-rules_final_result", _) => return Ok(self.result()),
            ("boardsize", [size]) if parse::<i64>(size)? != 8 => Err(UNACCEPTABLE_SIZE)?,
            ("boardsize", [_]) | ("clear_board", _) => *self = Self::new(Position::START),
            // Go's controllers send a komi as a matter of course. Othello has none.
            ("komi", [komi]) => _ = parse::<f64>(komi)?,
            ("undo", _) => self.record.truncate(self.marks.pop().ok_or(CANNOT_UNDO)?),
            ("set_game", [game]) if is_ours(game) => {}
            ("set_game", [_, ..]) => Err("unsupported game")?,
            ("plywood-position", _) => {
                let position = arguments.concat().parse::<Position>();
                *self = Self::new(position.map_err(|cause| cause.to_string())?);
            }
            _ => Err(SYNTAX_ERROR)?,
        }
        Ok(String::new())
    }
}
