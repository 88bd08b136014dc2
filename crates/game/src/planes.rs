use crate::Symmetry;

/// A game whose positions a network can read: some planes, each with a number for every cell.
///
/// A network gives a logit for each cell, row by row, and then one for the pass. A move's
/// [index](crate::Game::move_index) is the place of its logit. The game's symmetries must be the
/// first so many of [`cell_image`]'s, in any order.
pub trait Planes: Symmetry {
    /// What a network's file calls this game. A change to the planes needs a new name.
    const ENCODING: &str;

    /// How many planes there are.
    const PLANES: usize;

    /// The rows and the columns.
    fn shape(&self) -> [usize; 2];

    /// Writes a position to `planes`, which hold zeros, as the side to move sees it. `moves` are
    /// those that led to it, as far back as they are known.
    fn encode(
        &self,
        state: &Self::State,
        history: &Self::History,
        moves: &[Self::Move],
        planes: &mut [f32],
    );

    /// For a finished game, writes 1 to each cell that counts for the side to move, and -1 to each
    /// that counts for the other. A network that has to predict them learns much sooner.
    fn owners(&self, _state: &Self::State, _owners: &mut [f32]) {}

    /// The same game with about so many more `points` for the side to move, if it has a komi.
    fn with_extra_points(&self, _state: &Self::State, _points: f32) -> Option<Self> {
        None
    }

    /// How many cells a plane has.
    fn area(&self) -> usize {
        self.shape().iter().product()
    }
}

/// Where `symmetry` takes a `cell`. Its bit 0 mirrors the columns and bit 1 the rows, and on a
/// square board bit 2 then swaps rows with columns.
///
/// ```
/// assert_eq!([0, 1, 2, 3].map(|it| plywood_game::cell_image([2, 3], it, 0)), [0, 2, 3, 5]);
/// ```
pub fn cell_image([rows, columns]: [usize; 2], symmetry: usize, cell: usize) -> usize {
    let mirror = |bit: usize, place, count| match symmetry >> bit & 1 {
        0 => place,
        _ => count - 1 - place,
    };
    let (row, column) = (mirror(1, cell / columns, rows), mirror(0, cell % columns, columns));
    if symmetry < 4 { row * columns + column } else { column * columns + row }
}
