//! What the built-in network makes of a position.

use plywood_game::{Planes, Side, Symmetry};
use plywood_go::{Go, History, Komi, Point, Position, Rules};
use plywood_machine::Path;
use plywood_resnet::{Inference, Prediction};

use crate::Guide;

/// The share of the board by which a side is put ahead, to be shown what it will own.
const HEAD_START: f32 = 0.15;

/// The network, for positions in which Black leads by about so many points of area.
pub struct Forecaster {
    inference: Inference,
    lead: f32,
}

impl Forecaster {
    pub fn new(lead: f32) -> Self {
        Self { inference: Inference::new(Guide::builtin_network(), Path::best()), lead }
    }

    /// For each point by its index, from 1 if it will be Black's to -1 if White's.
    ///
    /// In the network's games a side that has lost goes on until it has no eyes. So each side's
    /// points are taken from half of the `images`, with a komi by which it wins.
    pub fn ownership(&mut self, position: &Position, images: usize) -> Vec<f32> {
        let size = position.board.size();
        let go = Go::new(size, Rules::default());
        let mut ownership = vec![0.0; size.area()];
        for image in 0..images {
            let (symmetry, winner) = (image % size.symmetries(), Side::BOTH[image % 2]);
            let komi = self.lead - winner.signed(HEAD_START) * size.area() as f32;
            let shares = self.predict(&go.transform_state(position, symmetry), komi).ownership;
            for (point, total) in size.points().zip(&mut ownership) {
                let black = position.mover.signed(shares[size.transform(point, symmetry).index()]);
                *total += winner.signed(winner.signed(black).max(0.0)) * 2.0 / images as f32;
            }
        }
        ownership
    }

    /// The margin by area that Black can expect, with no komi.
    ///
    /// The network's own margin counts what the loser throws away, so this adds up Black's chances
    /// under the komis around the one that is fair.
    pub fn expected_lead(&mut self, position: &Position) -> f32 {
        /// Margins by area go in steps of two.
        const STEP: f32 = 2.0;
        const STEPS_EACH_WAY: usize = 4;

        let size = position.board.size();
        let (go, area) = (Go::new(size, Rules::default()), size.area() as f32);
        let mut wins = |komi: f32, image: usize| {
            let shown = go.transform_state(position, image % size.symmetries());
            0.5 + position.mover.signed(self.predict(&shown, komi).win_rate - 0.5)
        };
        let [mut low, mut high] = [-area, area];
        while high - low > STEP {
            let middle = (low + high) / 2.0;
            *(if wins(middle, 0) > 0.5 { &mut low } else { &mut high }) = middle;
        }
        let fair = STEP * ((low + high + 2.0 * area) / (2.0 * STEP)).round() - area;
        let least = fair - STEP * STEPS_EACH_WAY as f32;
        let steps =
            (0..2 * STEPS_EACH_WAY).map(|step| wins(least + STEP * (step as f32 + 0.5), step));
        (least + STEP * steps.sum::<f32>()).clamp(-area, area)
    }

    /// The empty points, the best move first.
    pub fn ranking(&mut self, position: &Position) -> Vec<Point> {
        let logits = self.predict(position, self.lead).logits;
        let mut points = Vec::from_iter(position.board.empty());
        points.sort_by(|one, other| logits[other.index()].total_cmp(&logits[one.index()]));
        points
    }

    fn predict(&mut self, position: &Position, komi: f32) -> Prediction {
        let komi = Komi::from_points(f64::from(komi).floor() + 0.5).unwrap_or_default();
        let go = Go::new(position.board.size(), Rules::default().with_komi(komi));
        let mut planes = vec![0.0; Go::PLANES * go.area()];
        go.encode(&Position { passes: 0, ..*position }, &History::default(), &[], &mut planes);
        self.inference.predict(&planes, go.shape())
    }
}
