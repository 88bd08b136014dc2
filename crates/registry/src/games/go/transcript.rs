//! The main line of an SGF file as text, with a position wherever play alone does not lead on.

use plywood_game::{Notation, Record, Side};
use plywood_go::sgf::MainLine;
use plywood_go::{Board, Move, Position, Replay, Rules};

use crate::registered::to_text;
use crate::text::{GameText, SET_UP};

pub(super) fn transcribe(line: &MainLine, rules: Rules) -> GameText {
    let mut transcript = Transcript { text: GameText::new(""), reached: None };
    let (end, _) = line.replay_with(rules, |replay, side, mv| {
        transcript.reach(replay, side);
        // A move that no rules allow shows only in the position that follows it.
        if replay.check(side, mv).is_ok() {
            let mut board = replay.position().board;
            if let Move::Place(point) = mv {
                board = board.place(side, point);
            }
            transcript.text.moves.push(replay.record().game().write_move(mv));
            transcript.reached = Some((board, !side));
        }
    });
    transcript.reach(&end, end.position().mover);
    transcript.text
}

struct Transcript {
    text: GameText,
    /// Where the text leads.
    reached: Option<(Board, Side)>,
}

impl Transcript {
    /// Makes the text lead to the board of `replay`, with `mover` to move.
    fn reach(&mut self, replay: &Replay, mover: Side) {
        let (record, board) = (replay.record(), replay.position().board);
        let (go, position) = (*record.game(), Position::new(board, mover));
        // Black's first moves may turn out to be a handicap.
        let is_handicap = record.moves().is_empty()
            && board.stones(Side::White).is_empty()
            && record.history().handicap == board.stones(Side::Black).len().max(1);
        if self.text.moves.is_empty() || is_handicap {
            self.text = to_text(&Record::from_state(go, position, Default::default(), mover));
        } else if self.reached != Some((board, mover)) {
            self.text.moves.push(format!("{SET_UP}{}", go.write_position(&position)));
        }
        self.reached = Some((board, mover));
    }
}
