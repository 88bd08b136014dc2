//! Ladders: chases in which every move of the attacker is an atari.
//!
//! The attacker tries both liberties of the string. The defender tries to extend, and to capture
//! each neighbouring string that is in atari. Three liberties are an escape. Ladders can be made
//! to compute, and reading them is PSPACE-complete (Crâşmaru and Tromp), so there is a limit.
//!
//! ```
//! use plywood_game::Record;
//! use plywood_go::{Go, Rules, ladder};
//!
//! let mut game = Record::new(Go::new("9".parse()?, Rules::default()));
//! game.play_text("B3 C3 C2 pass D2 pass")?;
//! let stone = game.game().size().parse_point("C3")?;
//! assert_eq!(ladder::read(game.state(), stone, 1000)?.captured, Some(true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use plywood_game::Side;

use crate::grid::with_grid;
use crate::{Grid, Point, PointSet, Position};

/// A line this long is given up as unknown, which bounds the stack.
const LONGEST_LINE: usize = 1000;

/// How many ko threats the loser is lent, to see whether the verdict hangs on a ko.
const KO_THREATS: u8 = 3;

/// What reading a ladder found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ladder {
    /// Whether the string dies when nobody has a ko threat; `None` if the limit came first.
    pub captured: Option<bool>,
    /// Whether ko threats would turn the verdict round.
    pub ko: bool,
    /// Who moves first: the attacker against two liberties, and the defender with one.
    pub first_mover: Side,
    /// The winner's moves and the loser's longest resistance, in turn.
    pub moves: Vec<Point>,
    /// How many positions were read.
    pub nodes: u64,
}

/// Why there is no ladder to read at a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoLadder {
    /// There is no stone.
    #[error("the point is empty")]
    Empty,
    /// The string has this many liberties.
    #[error("the string has {0} liberties, and a ladder starts with one or two")]
    Liberties(usize),
}

/// Reads the ladder against the string at `stone`, through at most `node_limit` positions.
///
/// No move may repeat a board of the line, or take the position's ko if it is that side's turn.
pub fn read(position: &Position, stone: Point, node_limit: u64) -> Result<Ladder, NoLadder> {
    let board = &position.board;
    let defender = board.get(stone).ok_or(NoLadder::Empty)?;
    let first_mover = match board.liberties(board.string(stone)).len() {
        1 => defender,
        2 => !defender,
        liberties => return Err(NoLadder::Liberties(liberties)),
    };
    Ok(with_grid!(board.size(), |grid| {
        let line = vec![board.seen_by(Side::Black)];
        let ko = position.ko.filter(|_| position.mover == first_mover);
        let reader =
            Reader { grid, stone, defender, ko, line, nodes: 0, node_limit, met_ko: false };
        reader.read(first_mover)
    }))
}

struct Reader<const WORDS: usize> {
    grid: Grid<WORDS>,
    stone: Point,
    defender: Side,
    /// The point that the first move may not take.
    ko: Option<Point>,
    /// Black's stones and White's, at the start and after each move.
    line: Vec<[PointSet<WORDS>; 2]>,
    nodes: u64,
    node_limit: u64,
    met_ko: bool,
}

/// How a chase ends with best play.
struct Chase {
    winner: Side,
    last_move_first: Vec<Point>,
}

impl<const WORDS: usize> Reader<WORDS> {
    fn read(mut self, first_mover: Side) -> Ladder {
        let chase = self.search(first_mover, [0; 2]);
        let winner = chase.as_ref().map(|chase| chase.winner);
        let ko = winner.filter(|_| self.met_ko).is_some_and(|winner| {
            let threats = Side::BOTH.map(|side| if side == winner { 0 } else { KO_THREATS });
            self.search(first_mover, threats).is_some_and(|chase| chase.winner != winner)
        });
        let mut moves = chase.map_or(Vec::new(), |chase| chase.last_move_first);
        moves.reverse();
        let captured = winner.map(|winner| winner != self.defender);
        Ladder { captured, ko, first_mover, moves, nodes: self.nodes }
    }

    /// Who wins from the end of the line, or `None` at a limit.
    fn search(&mut self, mover: Side, threats: [u8; 2]) -> Option<Chase> {
        if self.nodes >= self.node_limit || self.line.len() > LONGEST_LINE {
            return None;
        }
        self.nodes += 1;
        let board = self.line[self.line.len() - 1];
        let mut longest = Chase { winner: !mover, last_move_first: Vec::new() };
        for point in self.candidates(board, mover) {
            let Some((next, threats)) = self.after(board, mover, point, threats) else { continue };
            self.line.push(next);
            let chase = self.search(!mover, threats);
            self.line.pop();
            let mut chase = chase?;
            chase.last_move_first.push(point);
            if chase.winner == mover {
                return Some(chase);
            }
            if chase.last_move_first.len() > longest.last_move_first.len() {
                longest = chase;
            }
        }
        Some(longest)
    }

    /// The moves to try. There are none for a defender that is captured, or an attacker that faces
    /// three liberties, and so that side has lost.
    fn candidates(&self, board: [PointSet<WORDS>; 2], mover: Side) -> PointSet<WORDS> {
        let grid = &self.grid;
        let defenders = board[self.defender.index()];
        let attackers = board[(!self.defender).index()];
        let empty = grid.all() - defenders - attackers;
        let around = grid.adjacent(grid.flood(PointSet::single(self.stone), defenders));
        let liberties = around & empty;
        if mover != self.defender {
            return if liberties.len() <= 2 { liberties } else { PointSet::EMPTY };
        }
        // A stone that touches two empty points is in no danger, which spares most of the fills.
        let is_tight = |&stone: &Point| (grid.adjacent(PointSet::single(stone)) & empty).len() < 2;
        let tight = grid.flood((around & attackers).filter(is_tight).collect(), attackers);
        let captures =
            grid.parts(tight).filter_map(|string| (grid.adjacent(string) & empty).only());
        liberties | captures.collect()
    }

    /// The board after a legal move, and the threats left: one is spent to repeat a board.
    fn after(
        &mut self,
        board: [PointSet<WORDS>; 2],
        mover: Side,
        point: Point,
        mut threats: [u8; 2],
    ) -> Option<([PointSet<WORDS>; 2], [u8; 2])> {
        let turned = |[a, b]: [_; 2]| if mover == Side::Black { [a, b] } else { [b, a] };
        let next = turned(self.grid.place(turned(board), point));
        if !next[mover.index()].contains(point) {
            return None;
        }
        if self.line.contains(&next) || (self.line.len() == 1 && self.ko == Some(point)) {
            self.met_ko = true;
            threats[mover.index()] = threats[mover.index()].checked_sub(1)?;
        }
        Some((next, threats))
    }
}

#[cfg(test)]
mod tests;
