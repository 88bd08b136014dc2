use plywood_game::Side;
use plywood_go::{Go, Grid, Point, PointSet, Position};

use crate::Assessment;

/// A point counts as one side's if that side gets it in about nine playouts of ten.
const CERTAIN: f32 = 0.8;

/// What an analysis takes on trust. By default that is nothing, and its values are proved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assumptions {
    /// The strings of these stones cannot be captured.
    pub alive: PointSet,
    /// Nothing can live in the regions of these points, if only one side walls them in.
    pub territory: PointSet,
}

impl Assumptions {
    /// What playouts suggest: the strings that nearly always live, and the regions between them
    /// that nearly always go to one side whole.
    pub fn estimate(go: &Go, position: &Position, seed: u64) -> Self {
        let board = &position.board;
        let grid = Grid::full(go.size());
        let ownership = Assessment::new(go, position, seed).ownership;
        let owned: [PointSet; 2] = Side::BOTH.map(|side| {
            let is_owned = |point: &Point| side.signed(ownership[point.index()]) > CERTAIN;
            grid.all().filter(is_owned).collect()
        });
        let [black, white] =
            Side::BOTH.map(|side| grid.flood(owned[side.index()], board.stones(side)));
        let regions = grid.parts(grid.all() - black - white);
        let territories = regions.filter(|region| owned.iter().any(|&all| region.is_within(all)));
        Self { alive: black | white, territory: territories.flatten().collect() }
    }
}
