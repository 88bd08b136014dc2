//! Life and death of an enclosed group, proved by a search.
//!
//! ```
//! use plywood_game::{NodeBudget, Notation, Stop};
//! use plywood_go::{Board, Go, Position, Rules};
//! use plywood_go_engine::life::{self, Status};
//!
//! let (board, mover) = Board::from_diagram("......\n......\nOOOOO.\nXXXXO.\n...XO.")?;
//! let go = Go::new(board.size(), Rules::default());
//! let (group, stop) = (go.size().parse_point("A2")?, Stop::new());
//! let budget = &mut NodeBudget::new(None, &stop);
//! let found = life::read(&go, &Position::new(board, mover), group, budget)?;
//! assert_eq!((found.status, found.mv), (Some(Status::Alive), go.parse_move("B1").ok()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fight;
mod search;
#[cfg(test)]
mod tests;
mod window;
mod zone;

use derive_more::Display;
use plywood_game::{NodeBudget, Side};
use plywood_go::{Go, Move, Point, PointSet, Position};

pub(crate) use zone::Zone;

/// A group with more empty points in its reach than this is not enclosed.
pub const MAX_EMPTY_POINTS: usize = 50;

/// A result that stands against so many ko threats does not depend on a ko.
const KO_THREATS: i8 = 8;
/// The balances of ko threats that tell a ko from a seki.
const BALANCES: [i8; 7] = [-KO_THREATS, -2, -1, 0, 1, 2, KO_THREATS];

/// What becomes of a group under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[display(rename_all = "lowercase")]
pub enum Status {
    /// It gets two eyes, or joins living stones.
    Alive,
    /// It cannot be captured, but gets no two eyes.
    Seki,
    /// Ko threats decide whether it is captured.
    Ko,
    /// It is captured.
    Dead,
}

/// What a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// With the side to move going first, if it has been proved.
    pub status: Option<Status>,
    /// A move that gets this status, or with none the most promising. There is no move if all
    /// fail, or if the group plainly lives.
    pub mv: Option<Move>,
    /// The winner's moves and the loser's longest resistance. A ko that is taken back at once has
    /// cost a threat.
    pub line: Vec<Move>,
    /// Where moves were tried. The stones around it were taken to be alive.
    pub zone: PointSet,
}

/// Why a group cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    /// The point is empty.
    #[error("there is no stone")]
    NoStone,
    /// It can reach so many empty points.
    #[error(
        "it is not enclosed: it can reach {0} empty points, and the limit is {MAX_EMPTY_POINTS}"
    )]
    Open(usize),
}

/// Reads the group of the stone at `target`, for as long as the `budget` lasts.
pub fn read(
    go: &Go,
    position: &Position,
    target: Point,
    budget: &mut NodeBudget,
) -> Result<Reading, Unreadable> {
    let Position { ref board, mover: first, ko, .. } = *position;
    let defender = board.get(target).ok_or(Unreadable::NoStone)?;
    let zone = Zone::enclosing(go, board, target, defender);
    let empty_points = (zone.points & board.empty()).len();
    if empty_points > MAX_EMPTY_POINTS {
        return Err(Unreadable::Open(empty_points));
    }
    let ask = |goal, threats| Question { zone, target, goal, first, ko, threats }.answer(budget);
    let (status, mv, line) = match best_outcome(first, defender, ask) {
        Ok((status, Answer { winner, line })) => {
            (Some(status), line.first().copied().filter(|_| winner == first), line)
        }
        Err(Unproved { guess }) => (None, guess, Vec::new()),
    };
    Ok(Reading { status, mv, line, zone: zone.points })
}

/// The best that `first` can get, with the fewest ko threats that get it.
fn best_outcome(
    first: Side,
    defender: Side,
    mut ask: impl FnMut(Goal, i8) -> Result<Answer, Unproved>,
) -> Result<(Status, Answer), Unproved> {
    // Each side's worst case comes first in its own question, since a proof of that settles all.
    let (best, worst) = match first == defender {
        true => ((Goal::Life, Status::Alive), (Goal::Capture, Status::Dead)),
        false => ((Goal::Capture, Status::Dead), (Goal::Life, Status::Alive)),
    };
    for ((goal, status), threats, prover) in
        [(best, -KO_THREATS, first), (worst, KO_THREATS, !first)]
    {
        let answer = ask(goal, threats)?;
        if answer.winner == prover {
            return Ok((status, answer));
        }
    }
    // The group's owner takes a sure seki before a ko, and the attacker takes a ko before a seki.
    for threats in BALANCES {
        let answer = ask(Goal::Capture, threats)?;
        if answer.winner == first {
            return Ok((if threats == -KO_THREATS { Status::Seki } else { Status::Ko }, answer));
        }
    }
    for threats in BALANCES.into_iter().filter(|&threats| threats < KO_THREATS) {
        let answer = ask(Goal::Life, threats)?;
        if answer.winner == first {
            return Ok((Status::Seki, answer));
        }
    }
    Ok((Status::Seki, ask(Goal::Life, KO_THREATS)?))
}

/// What is to be forced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The attacker takes the target.
    Capture,
    /// The defender makes it unconditionally alive, or joins it to a wall.
    Life,
}

/// Whether a goal can be forced.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question<'a> {
    pub zone: Zone<'a>,
    /// A stone of the defender's in the zone.
    pub target: Point,
    pub goal: Goal,
    pub first: Side,
    /// Where `first` needs a ko threat to play at once.
    pub ko: Option<Point>,
    /// How many `first` has, or if negative the other side.
    pub threats: i8,
}

#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub winner: Side,
    pub line: Vec<Move>,
}

/// The search ran out of time or memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unproved {
    guess: Option<Move>,
}

impl Question<'_> {
    pub fn answer(&self, budget: &mut NodeBudget) -> Result<Answer, Unproved> {
        search::answer(self, budget)
    }
}
