//! Exact endgame values, after Berlekamp and Wolfe's *Mathematical Go*.
//!
//! Living stones cut a late position into regions. Play in one cannot affect another, so the
//! position is a sum of small games, each of which has a [`Value`] with Black as Left. The score
//! is territory plus prisoners.
//!
//! ```
//! use plywood_game::Side;
//! use plywood_go::{Rules, sgf};
//! use plywood_go_engine::endgame::{Assumptions, Endgame};
//!
//! let file = b"(;SZ[7:5]AB[ba][da][ab:db][ea:eb][fa:ga][gb][fc:gc]AW[ac:ec][ad:gd][be][de:ge])";
//! let position = *sgf::first_game(file)?.position(Rules::default())?.position();
//! let endgame = Endgame::new(&position, &Assumptions::default());
//! let solution = endgame.solve().expect("no region has a ko");
//! assert_eq!(solution.margin(Side::Black), 1.0);
//! # Ok::<(), sgf::SgfError>(())
//! ```

mod assumptions;
mod graph;
mod local;
mod region;

use std::cmp::Reverse;

use plywood_cgt::{Player, Value};
use plywood_game::Side;
use plywood_go::{Grid, Point, PointSet, Position};
use rayon::prelude::*;

pub use assumptions::Assumptions;
pub use region::{Obstacle, Region};

/// A sum is given up once its simplest form has this many positions, since adding one more region
/// to it would take seconds.
const LARGEST_SUM: usize = 5000;

/// A position as a sum of regions.
#[derive(Clone, Debug)]
pub struct Endgame {
    position: Position,
    /// The regions, in the order of their first points.
    pub regions: Vec<Region>,
}

impl Endgame {
    /// Splits `position` along the stones that cannot be captured even if their owner only
    /// passes, and those assumed to live, and values the regions on the current rayon pool.
    pub fn new(position: &Position, assumptions: &Assumptions) -> Self {
        let board = &position.board;
        let grid = Grid::full(position.board.size());
        let [black, white] = Side::BOTH.map(|side| {
            let proved = grid.safe_area(board.seen_by(side), false).stones;
            proved | grid.flood(assumptions.alive, board.stones(side))
        });
        let parts: Vec<_> = grid.parts(grid.all() - black - white).collect();
        let region =
            |points: PointSet| Region::new(board, points, points.meets(assumptions.territory));
        let regions = parts.into_par_iter().map(region).collect();
        Self { position: *position, regions }
    }

    /// Adds the regions up. It fails as the first region that has no value does, or with
    /// [`Obstacle::TooLarge`] if the sum itself is.
    pub fn solve(&self) -> Result<Solution, Obstacle> {
        let valued = self.regions.iter().map(|region| Ok((region, region.value()?)));
        let mut parts = valued.collect::<Result<Vec<_>, _>>()?;
        parts.sort_by_cached_key(|(_, value)| Reverse(value.temperature()));
        let value = parts.iter().rev().try_fold(Value::ZERO, |sum, &(_, value)| {
            if sum.positions() > LARGEST_SUM {
                Err(Obstacle::TooLarge)
            } else {
                Ok(sum + value.clone())
            }
        })?;
        let best_moves = Side::BOTH.map(|side| self.best_move(side, &parts, &value));
        Ok(Solution { value, best_moves })
    }

    /// The first move that keeps the result. It is usually in the first of `parts`, the hottest.
    fn best_move(&self, side: Side, parts: &[(&Region, &Value)], sum: &Value) -> Option<Point> {
        let ko = self.position.ko.filter(|_| side == self.position.mover);
        let result = sum.stop(player(side));
        let mut unsettled = parts.iter().filter(|(_, value)| value.as_number().is_none());
        unsettled.find_map(|&(region, value)| {
            let rest = sum.clone() - value.clone();
            let mut moves = region.moves(side).iter().filter(|&&(point, _)| Some(point) != ko);
            let keeps =
                |after: &Value| (rest.clone() + after.clone()).stop(player(!side)) == result;
            moves.find(|(_, after)| keeps(after)).map(|&(point, _)| point)
        })
    }
}

/// The outcome of a whole position.
#[derive(Clone, Debug)]
pub struct Solution {
    /// The sum of the regions' values.
    pub value: Value,
    best_moves: [Option<Point>; 2],
}

impl Solution {
    /// Black's margin with best play if `first` starts, without komi or earlier prisoners.
    pub fn margin(&self, first: Side) -> f64 {
        self.value.stop(player(first)).to_f64()
    }

    /// A move that gets `first` its [`margin`](Self::margin), unless nothing is left to play.
    pub fn best_move(&self, first: Side) -> Option<Point> {
        self.best_moves[first.index()]
    }
}

/// `value` with a tax of one point on every move. That makes filling a neutral point worth nothing,
/// and turns most small plays into numbers and infinitesimals, with no loss of what decides the game.
pub fn chilled(value: &Value) -> Value {
    value.cooled(1.into())
}

fn player(side: Side) -> Player {
    Player::BOTH[side.index()]
}
