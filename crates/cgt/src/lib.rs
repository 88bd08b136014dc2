//! Combinatorial game theory: the exact values of short games that split into independent parts.
//!
//! Two players, Left and Right, move in turn, and whoever cannot move loses. A game is nothing but
//! the games that each can move to, written `{left options|right options}`. Games add, negate and
//! compare, and each has one simplest form, its [`Value`]. Some values are numbers, which count
//! spare moves; some are smaller than every positive number, like `*` and `↑`; and some are *hot*,
//! so that both players are eager to move. The theory is that of Berlekamp, Conway and Guy.
//!
//! ```
//! use plywood_cgt::Value;
//!
//! // Left can take 3 points. If Right moves first, 2 more are still at stake.
//! let follow_up = Value::new([2.into()], [0.into()]);
//! let game = Value::new([3.into()], [follow_up]);
//! assert_eq!(game.to_string(), "{3|{2|0}}");
//! assert_eq!((game.mean(), game.temperature()), (2.into(), 1.into()));
//! assert_eq!(game.cooled(1.into()), Value::from(2) + Value::up());
//! assert_eq!(game.clone() - game, Value::ZERO);
//! ```
//!
//! Every operation recurses as deep as its games are long, and the simplest form of a sum can be
//! exponentially larger than its parts; [`Value::positions`] tells how large one has grown.

mod calculator;
mod cooling;
mod dyadic;
mod notation;
mod operators;
mod thermograph;
mod value;

pub use dyadic::Dyadic;
pub use value::{Player, Value};
