//! The network's opinion of the moves. It takes as long as fifty nodes, so it is asked only where
//! much work depends on the choice.

use plywood_game::{Planes, Side};
use plywood_go::{Board, Go, History, Komi, Position, Size};
use plywood_machine::Path;
use plywood_resnet::Inference;

use super::MAX_POINTS;
use super::state::{State, Target};
use super::table::Key;
use crate::Guide;

const CACHE_SLOTS: usize = 1 << 17;

/// The network plays for this share of the target. It has seen no game with a komi near the whole board.
const KOMI_SHARE: f64 = 0.6;

const STEPS_IN_A_BIT: f32 = 8.0;

/// How much less likely than the best move each point is.
#[derive(Clone, Copy)]
pub struct Advice([u8; MAX_POINTS]);

impl Advice {
    pub fn bits_below_best(&self, point: usize) -> f32 {
        f32::from(self.0[point]) / STEPS_IN_A_BIT
    }
}

pub struct Adviser {
    size: Size,
    inference: Inference,
    recent: Vec<Option<(Key, Advice)>>,
}

impl Adviser {
    /// There is none for a board on which the network is weak.
    pub fn new(size: Size) -> Option<Self> {
        Guide::Strongest.has_network_for(size).then(|| Self {
            size,
            inference: Inference::new(Guide::builtin_network(), Path::best()),
            recent: vec![None; CACHE_SLOTS],
        })
    }

    pub fn advice(&mut self, state: &State, target: Target) -> Advice {
        let key = Key::new(state, target);
        let slot = key.hash as usize % CACHE_SLOTS;
        match self.recent[slot] {
            Some((known, advice)) if known == key => advice,
            _ => {
                let advice = self.ask(state, target);
                self.recent[slot] = Some((key, advice));
                advice
            }
        }
    }

    fn ask(&mut self, state: &State, target: Target) -> Advice {
        let komi = Komi::from_points((KOMI_SHARE * f64::from(target)).floor() - 0.5);
        let komi = komi.expect("a target is within the board");
        let go = Go::new(self.size, plywood_go::Rules::default().with_komi(komi));
        let mut board = Board::new(self.size);
        for side in Side::BOTH {
            state.stones(side).for_each(|point| board.set(point, Some(side)));
        }
        let position = Position { ko: state.ko, ..go.set_up(board, state.mover).0 };
        let mut planes = vec![0.0; Go::PLANES * go.area()];
        go.encode(&position, &History::default(), &[], &mut planes);
        let logits = self.inference.predict(&planes, go.shape()).logits;
        let best = logits[..go.area()].iter().copied().fold(f32::MIN, f32::max);
        let mut advice = Advice([0; MAX_POINTS]);
        for (steps, logit) in advice.0.iter_mut().zip(logits) {
            *steps = (STEPS_IN_A_BIT * std::f32::consts::LOG2_E * (best - logit)) as u8;
        }
        advice
    }
}
