//! Positions in one word a side, and their moves.

use plywood_game::Side;
use plywood_go::{Go, Grid, KoRule, Point, PointSet, Position, Size};

use super::Unsolvable;

pub type Points = PointSet<1>;

/// Black wins if its area less White's is at least this, and White wins if not.
pub type Target = i32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// The mover's stones.
    pub own: Points,
    pub other: Points,
    pub mover: Side,
    /// The point where the mover may not take back a ko at once.
    pub ko: Option<Point>,
    /// Whether a pass now ends the game.
    pub passed: bool,
}

impl State {
    pub fn of(position: &Position) -> Self {
        let Position { board, mover, ko, passes, .. } = *position;
        let [own, other] = board.seen_by(mover);
        Self { own, other, mover, ko, passed: passes > 0 }
    }

    #[inline(always)]
    pub fn stones(&self, side: Side) -> Points {
        if side == self.mover { self.own } else { self.other }
    }

    #[inline(always)]
    pub fn after_pass(&self) -> Self {
        Self { own: self.other, other: self.own, mover: !self.mover, ko: None, passed: true }
    }
}

pub struct Rules {
    pub size: Size,
    pub ko: KoRule,
    pub grid: Grid<1>,
    suicide: bool,
}

impl Rules {
    pub fn new(go: &Go) -> Result<Self, Unsolvable> {
        let size = go.size();
        let ko = go.rules().ko;
        let grid = Grid::new(size).ok_or(Unsolvable::TooLarge(size))?;
        if go.rules().set.counts_prisoners() {
            return Err(Unsolvable::Territory(go.rules().set));
        } else if !ko.is_superko() {
            return Err(Unsolvable::Endless(ko));
        }
        Ok(Self { size, ko, grid, suicide: go.rules().suicide })
    }

    #[inline(always)]
    pub fn empty(&self, state: &State) -> Points {
        self.grid.all() - state.own - state.other
    }

    /// The state after a stone on the empty `point`, if all rules but superko allow it.
    #[inline(always)]
    pub fn place(&self, state: &State, point: Point) -> Option<State> {
        let [own, other] = self.grid.place([state.own, state.other], point);
        let is_suicide = !own.contains(point);
        if Some(point) == state.ko || is_suicide && (!self.suicide || own == state.own) {
            return None;
        }
        let is_enclosed = self.grid.adjacent(Points::single(point)).is_within(state.other);
        let ko = (state.other - other).only().filter(|_| is_enclosed);
        Some(State { own: other, other: own, mover: !state.mover, ko, passed: false })
    }

    /// The least area with which `side` wins, whoever has the rest.
    #[inline(always)]
    pub fn area_needed(&self, side: Side, target: Target) -> usize {
        let margin = if side == Side::Black { target } else { 1 - target };
        (self.size.area() as Target + margin + 1).max(0) as usize / 2
    }

    #[inline]
    pub fn wins_by_passing(&self, state: &State, target: Target) -> bool {
        state.passed && {
            let [own, other] = self.grid.areas([state.own, state.other]);
            let margin = state.mover.signed(own.len() as Target - other.len() as Target);
            (margin >= target) == (state.mover == Side::Black)
        }
    }
}
