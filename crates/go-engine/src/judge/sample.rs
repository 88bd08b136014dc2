//! What playouts make of a position.

use plywood_game::{NodeBudget, Side, rng};
use plywood_go::{PointSet, Position, with_goban_words};

use crate::playout::Playout;

/// However late it is, an opinion needs this many.
const FEWEST_PLAYOUTS: u32 = 12;

/// For each point by its index, how its playouts ended.
pub struct Sample {
    /// From 1 if Black always gets it to -1 if White does.
    pub ownership: Vec<f32>,
    /// The share of playouts in which it belongs to a group in seki.
    pub in_seki: Vec<f32>,
}

impl Sample {
    /// Plays `position` out so many times, or fewer if `budget` runs out of time.
    pub fn draw(position: &Position, playouts: u32, budget: &NodeBudget, seed: u64) -> Self {
        let size = position.board.size();
        with_goban_words!(size, |WORDS| Self::play::<WORDS>(position, playouts, budget, seed))
    }

    fn play<const WORDS: usize>(
        position: &Position,
        playouts: u32,
        budget: &NodeBudget,
        seed: u64,
    ) -> Self {
        let start = Position::new(position.board, position.mover);
        let area = start.board.size().area();
        let rng = &mut rng(seed);
        let mut sample = Self { ownership: vec![0.0; area], in_seki: vec![0.0; area] };
        let mut played = 0;
        while played < playouts && (played < FEWEST_PLAYOUTS || !budget.is_late()) {
            let mut playout = Playout::<WORDS>::new(&start, None);
            playout.finish(None, rng);
            let grid = playout.goban.grid();
            let areas = playout.goban.areas();
            // A playout fills every neutral point that either side can afford to.
            let by_shared_liberty = grid.adjacent(grid.all() - areas[0] - areas[1]);
            for (side, area) in Side::BOTH.into_iter().zip(areas) {
                area.for_each(|point| sample.ownership[point.index()] += side.signed(1.0));
                let seki = grid.flood(by_shared_liberty, area);
                seki.for_each(|point| sample.in_seki[point.index()] += 1.0);
            }
            played += 1;
        }
        for total in sample.ownership.iter_mut().chain(&mut sample.in_seki) {
            *total /= played.max(1) as f32;
        }
        sample
    }
}

/// The mean of `values` over some points.
pub fn mean(values: &[f32], points: PointSet) -> f32 {
    points.map(|point| values[point.index()]).sum::<f32>() / points.len() as f32
}
