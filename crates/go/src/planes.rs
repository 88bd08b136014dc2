//! What a network sees of a position. Under any rules it is a game by area, with the komi that gives
//! the same result.
//!
//! | planes | are 1 at |
//! |---|---|
//! | 0, 1 | the mover's stones, and the opponent's |
//! | 2, 3, 4 | the stones of strings with one, two and three liberties |
//! | 5 | the empty points where the mover may not play, or where it would be suicide |
//! | 6 | those of them that a ko rule forbids |
//! | 7, 8 | the last move, and the one before it |
//!
//! Planes 9 to 12 have the same number everywhere: 1; a tenth of the mover's komi; whether the last
//! move was a pass; and how the komi lies to those that allow a draw.

use plywood_game::{Planes, Side};

use crate::grid::with_grid;
use crate::{Go, Grid, History, Komi, Move, PointSet, Position};

impl Go {
    /// The points of the first seven planes.
    fn marked_points<const WORDS: usize>(
        &self,
        grid: &Grid<WORDS>,
        position: &Position,
        history: &History,
    ) -> [PointSet; 7] {
        let [own, other] = position.board.seen_by(position.mover);
        let empty = grid.all() - own - other;
        let mut by_liberties = [PointSet::EMPTY; 5];
        for string in grid.parts(own).chain(grid.parts(other)) {
            by_liberties[(grid.adjacent(string) & empty).len().min(4)] |= string;
        }
        let [_, one, two, three, _] = by_liberties;
        let breathing = empty & grid.adjacent(empty | (own - one) | (other & one));
        let repeating = history.repeating_points(grid, self.rules().ko, position);
        let banned = (repeating | position.ko.into_iter().collect()) & breathing;
        [own, other, one, two, three, (empty - breathing) | banned, banned].map(PointSet::resized)
    }
}

impl Planes for Go {
    const ENCODING: &str = "go";
    const PLANES: usize = 13;

    fn shape(&self) -> [usize; 2] {
        [self.size().height(), self.size().width()]
    }

    fn encode(&self, position: &Position, history: &History, moves: &[Move], planes: &mut [f32]) {
        let marked = with_grid!(self.size(), |grid| self.marked_points(&grid, position, history));
        let recent = [0, 1].map(|back| match moves.iter().nth_back(back) {
            Some(&Move::Place(point)) => PointSet::single(point),
            _ => PointSet::EMPTY,
        });
        let mut planes = planes.chunks_mut(self.area());
        for (points, plane) in marked.into_iter().chain(recent).zip(&mut planes) {
            points.for_each(|point| plane[point.index()] = 1.0);
        }

        let komi = -position.mover.signed(self.area_komi(position, history).points()) as f32;
        // Margins by area go in steps of two. This is 0 at a komi that can draw, and ±0.5 beside it.
        let offset = (komi + (self.area() % 2) as f32 + 0.5).rem_euclid(2.0) - 0.5;
        let parity = offset.min(1.0 - offset);
        let numbers = [1.0, komi / 10.0, position.passes.min(1).into(), parity];
        planes.zip(numbers).for_each(|(plane, number)| plane.fill(number));
    }

    fn owners(&self, position: &Position, owners: &mut [f32]) {
        for (side, area) in Side::BOTH.into_iter().zip(position.board.areas()) {
            let owner = if side == position.mover { 1.0 } else { -1.0 };
            area.for_each(|point| owners[point.index()] = owner);
        }
    }

    fn with_extra_points(&self, position: &Position, points: f32) -> Option<Self> {
        let komi = self.rules().komi.points() - position.mover.signed(f64::from(points));
        let most = self.area() as f64;
        let komi = Komi::from_points((2.0 * komi.clamp(-most, most)).round() / 2.0)?;
        Some(Self::new(self.size(), self.rules().with_komi(komi)))
    }
}

#[cfg(test)]
mod tests {
    use plywood_game::{Record, conformance};

    use super::*;
    use crate::{RuleSet, Rules};

    fn planes_after(rules: Rules, moves: &str) -> Vec<Vec<f32>> {
        let go = Go::new("4x3".parse().unwrap(), rules);
        let mut record = Record::new(go);
        record.play_text(moves).unwrap();
        let mut planes = vec![0.0; Go::PLANES * go.area()];
        go.encode(record.state(), record.history(), record.moves(), &mut planes);
        planes.chunks(go.area()).map(Vec::from).collect()
    }

    #[test]
    fn the_planes_show_liberties_a_ko_and_the_komi() {
        // Black takes the ko at c2, and White is to move:   . X O .
        //                                                   X . X O
        //                                                   . X O .
        let planes = planes_after(RuleSet::Chinese.rules(), "b1 c1 a2 d2 b3 c3 pass b2 c2");
        let marked = |plane: &Vec<f32>| Vec::from_iter((0..12).filter(|&cell| plane[cell] == 1.0));
        let expected: [&[usize]; 9] = [
            &[2, 7, 10],
            &[1, 4, 6, 9],
            &[2, 6, 10],
            &[1, 7, 9],
            &[4],
            &[0, 5, 8],
            &[5],
            &[6],
            &[5],
        ];
        assert_eq!(Vec::from_iter(planes[..9].iter().map(marked)), expected);
        assert_eq!(Vec::from_iter(planes[9..].iter().map(|it| it[0])), [1.0, 0.75, 0.0, -0.5]);
    }

    #[test]
    fn under_territory_rules_a_pass_is_worth_a_point_more_than_a_stone() {
        let komi = |moves| planes_after(RuleSet::Japanese.rules(), moves)[10][0];
        assert!((komi("b2 pass") - komi("b2 c2") + 0.1).abs() < 1e-6);
    }

    #[test]
    fn the_planes_follow_the_symmetries() {
        for size in ["5", "6x4"] {
            conformance::check_planes(&Go::new(size.parse().unwrap(), Rules::default()), 16);
        }
    }
}
