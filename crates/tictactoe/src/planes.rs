//! What a network sees of a board: the mover's marks, the opponent's, and then three planes of one
//! number each: 1, a quarter of the length of a line, and whether a line loses.

use plywood_game::Planes;

use crate::{Board, Cell, TicTacToe};

impl Planes for TicTacToe {
    const ENCODING: &str = "tictactoe";
    const PLANES: usize = 5;

    fn shape(&self) -> [usize; 2] {
        [self.size().all_rows(), self.size().columns]
    }

    fn encode(&self, board: &Board, _: &(), _: &[Cell], planes: &mut [f32]) {
        let mut planes = planes.chunks_mut(self.area());
        for (marks, plane) in [board.mover, board.opponent].into_iter().zip(&mut planes) {
            (0..).zip(plane).for_each(|(cell, number)| *number = (marks >> cell & 1) as f32);
        }
        let numbers = [1.0, self.k() as f32 / 4.0, self.is_misere().into()];
        planes.zip(numbers).for_each(|(plane, number)| plane.fill(number));
    }
}

#[test]
fn the_planes_follow_the_symmetries() {
    for size in ["3x3", "5x3", "3x3x3"] {
        let game = TicTacToe::new(size.parse().unwrap(), 3).unwrap();
        plywood_game::conformance::check_planes(&game, 16);
    }
}
