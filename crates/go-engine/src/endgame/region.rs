use plywood_cgt::Value;
use plywood_game::Side;
use plywood_go::{Board, Grid, Point, PointSet};

use super::graph::{self, Moves};
use super::local::Local;

/// Why there is no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    /// It depends on who wins a ko, now or in some line of play.
    #[error("ko")]
    Ko,
    /// There are too many positions to search.
    #[error("too large")]
    TooLarge,
}

/// A connected part of the board between living stones.
#[derive(Clone, Debug)]
pub struct Region {
    /// Its points, both the empty ones and those of stones that are not known to live.
    pub points: PointSet,
    solved: Result<(Value, [Moves; 2]), Obstacle>,
}

impl Region {
    pub(super) fn new(board: &Board, points: PointSet, is_territory: bool) -> Self {
        let solved = match Grid::<2>::new(board.size()) {
            Some(grid) => solve(&grid, board, points.resized(), is_territory),
            None => solve(&Grid::full(board.size()), board, points, is_territory),
        };
        Self { points, solved }
    }

    /// Black's territory and prisoners less White's, as a game. It may be off by an
    /// infinitesimal such as `*`, which changes no score and no [`chilled`](super::chilled) value.
    pub fn value(&self) -> Result<&Value, Obstacle> {
        self.solved.as_ref().map(|(value, _)| value).map_err(|&obstacle| obstacle)
    }

    /// The moves of `side`, each with the least that it leaves that side.
    pub(super) fn moves(&self, side: Side) -> &[(Point, Value)] {
        self.solved.as_ref().map_or(&[], |(_, moves)| &moves[side.index()])
    }
}

fn solve<const WORDS: usize>(
    grid: &Grid<WORDS>,
    board: &Board,
    points: PointSet<WORDS>,
    is_territory: bool,
) -> Result<(Value, [Moves; 2]), Obstacle> {
    let local = Local::new(grid, board, points);
    match if is_territory { local.surrounder() } else { local.owner(grid) } {
        Some(owner) => Ok((local.as_territory(owner).into(), Default::default())),
        None => graph::solve(grid, local),
    }
}
