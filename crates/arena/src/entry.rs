use std::fmt;
use std::time::Duration;

use plywood_game::{Side, Value};
use serde::{Deserialize, Serialize, Serializer};

use crate::Scoring;
use crate::clock::OUT_OF_TIME;

/// One finished game: a line of a match's log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Entry {
    /// Its place in the schedule, from 0. Games 0 and 1 are a pair, and so on.
    #[serde(rename = "game")]
    pub number: u64,
    /// Black's name.
    pub black: String,
    /// White's name.
    pub white: String,
    /// The [`Opening::start`](crate::Opening::start) of its opening.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// How many of the moves the opening made.
    pub opening: usize,
    /// Every move in the game's notation, passes included.
    pub moves: Vec<String>,
    /// Black's margin in points. A game that is given up is lost by the whole board.
    #[serde(serialize_with = "whole_if_possible")]
    pub margin: f64,
    /// The CPU time of Black and of White.
    pub cpu_seconds: [f64; 2],
    /// What ended the game, unless it was played out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
    /// What became of the dead stones, in a game of Go where they mattered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scoring: Option<Scoring>,
    /// The time of each move, which is 0 for one that no player chose. Older logs lack it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seconds: Vec<f64>,
    /// For each move, the margin that its player expected for itself. Empty if none was given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<Option<f64>>,
    /// The same for players who give a share of wins.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub win_rates: Vec<Option<f64>>,
    /// For each move, the depth of its search. Empty if none was given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub depths: Vec<Option<u32>>,
}

/// What is known of a move, beside the move itself.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MoveNote {
    pub(crate) time: Duration,
    pub(crate) value: Option<Value>,
    pub(crate) depth: u32,
}

impl MoveNote {
    pub(crate) fn score(&self) -> Option<f64> {
        match self.value? {
            Value::Exact(score) | Value::Estimate(score) | Value::Heuristic(score) => {
                rounded(score, 1e2)
            }
            Value::WinRate(_) => None,
        }
    }

    pub(crate) fn win_rate(&self) -> Option<f64> {
        match self.value? {
            Value::WinRate(share) => rounded(share, 1e3),
            _ => None,
        }
    }

    pub(crate) fn depth(&self) -> Option<u32> {
        (self.depth > 0).then_some(self.depth)
    }
}

/// More digits would only lengthen the log. Adding zero turns -0 into 0.
fn rounded(number: f64, scale: f64) -> Option<f64> {
    Some((number * scale).round() / scale + 0.0).filter(|number| number.is_finite())
}

/// What ended a game before its rules did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Ending {
    /// A player gave up.
    Resignation {
        /// Who did.
        side: Side,
    },
    /// A player failed, ran out of time or broke the rules.
    Forfeit {
        /// Who did.
        side: Side,
        /// What it did.
        reason: String,
        /// The last of what it wrote to standard error.
        stderr: String,
    },
    /// The game would not end, and was called a draw.
    MoveLimit,
    /// The solver gave the margin of the last position.
    Solved,
    /// Both players' scores said who would win.
    Adjudication {
        /// Who would lose.
        side: Side,
    },
}

impl Ending {
    /// Whether this is a forfeit for a move that came too late.
    pub fn is_on_time(&self) -> bool {
        matches!(self, Self::Forfeit { reason, .. } if reason.starts_with(OUT_OF_TIME))
    }
}

impl Entry {
    /// The name of the player of `side`.
    pub fn name(&self, side: Side) -> &str {
        [&self.black, &self.white][side.index()]
    }

    /// Who forfeited the game, if anyone did.
    pub fn forfeiter(&self) -> Option<Side> {
        match self.ending {
            Some(Ending::Forfeit { side, .. }) => Some(side),
            _ => None,
        }
    }

    /// The margin of the earlier of its two players, who is Black in the first game of a pair.
    pub(crate) fn host_margin(&self) -> f64 {
        Side::Black.after(self.number as usize).signed(self.margin)
    }

    fn by_margin(&self) -> String {
        match self.margin {
            margin if margin > 0.0 => format!("{} wins by {margin}", self.black),
            margin if margin < 0.0 => format!("{} wins by {}", self.white, -margin),
            _ => "drawn".to_owned(),
        }
    }
}

/// The game's number and result, as a sentence.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "game {}: ", self.number)?;
        match &self.ending {
            Some(Ending::Resignation { side }) => write!(f, "{} resigns", self.name(*side)),
            Some(Ending::Forfeit { side, reason, .. }) => {
                // The reason may quote a program, which must not get to drive the terminal.
                let reason = reason.replace(char::is_control, " ");
                write!(f, "{} forfeits as {side}: {reason}", self.name(*side))
            }
            Some(Ending::MoveLimit) => write!(f, "drawn at the move limit"),
            Some(Ending::Adjudication { side }) => {
                write!(f, "{} wins by both players' scores", self.name(!*side))
            }
            Some(Ending::Solved) => write!(f, "{}, says the solver", self.by_margin()),
            None => f.write_str(&self.by_margin()),
        }
    }
}

fn whole_if_possible<S: Serializer>(&margin: &f64, to: S) -> Result<S::Ok, S::Error> {
    if margin.fract() == 0.0 { to.serialize_i64(margin as i64) } else { to.serialize_f64(margin) }
}
