//! The boards of the game so far, and when a proof made after other boards still holds.
//!
//! A proof is a strategy for the winner. Another history can spoil it in only two ways: by
//! allowing a move of the loser's that was forbidden, or by forbidding one of the winner's. So a
//! [`Proof`] says which earlier boards it *needs*, and sums up the boards that the winner moves to
//! by what they all have in common. An earlier board that has this too is a *suspect*. A proof holds
//! on any path that has the boards it needs, and the same suspects or none.

use plywood_game::{Side, mix};
use plywood_go::{History, KoRule, PointSet};

use super::state::{Points, State};
use super::symmetry::{Mirrors, Turn};

/// The last bit of [`Proof::needs`] stands for its own board and all before it.
const OLDEST: u32 = u32::BITS - 1;

#[derive(Clone, Copy, Debug)]
pub struct Proof {
    pub winner: Side,
    /// A bit for each earlier board that forbids one of the loser's moves, the latest first.
    pub needs: u32,
    /// Every board that the winner moves to has these of its stones,
    pub kept: Points,
    /// and at least this many.
    pub fewest: u8,
    /// Its [relevance zone](super::zones), if the winner never loses a stone.
    pub zone: Option<Points>,
}

impl Proof {
    /// A win that needs no more stones.
    pub fn immediate(winner: Side) -> Self {
        Self { winner, needs: 0, kept: PointSet([!0]), fewest: u8::MAX, zone: None }
    }

    /// A win in which the winner only ever adds to `stones`.
    #[inline(always)]
    pub fn growing(winner: Side, stones: Points, zone: Option<Points>) -> Self {
        Self { winner, needs: 0, kept: stones, fewest: stones.len() as u8 + 1, zone }
    }

    /// This proof of a child, as part of one of its parent, which is itself no earlier board.
    pub fn for_parent(self) -> Self {
        Self { needs: self.needs >> 1 | self.needs & 1 << OLDEST, zone: None, ..self }
    }

    /// The proof that also covers the lines of `other`.
    pub fn and(self, other: Proof) -> Self {
        let needs = self.needs | other.needs;
        let kept = self.kept & other.kept;
        Self { needs, kept, fewest: self.fewest.min(other.fewest), ..self }
    }

    /// The proof in which the winner first places a stone, which leaves it `stones`.
    pub fn after_placing(self, stones: Points) -> Self {
        self.and(Self { kept: stones, fewest: stones.len() as u8, ..self })
    }

    #[inline(always)]
    fn suspects(&self, step: &Step) -> bool {
        let own = step.stones[self.winner.index()];
        self.kept.is_within(own) && own.len() >= self.fewest.into()
    }
}

#[derive(Clone)]
struct Step {
    /// Black's and White's.
    stones: [Points; 2],
    mover: Side,
    /// The most stones that each side has had, up to this board.
    most: [u8; 2],
    /// Of this board and all before it.
    hash: u64,
}

#[derive(Clone)]
pub struct Path {
    ko: KoRule,
    steps: Vec<Step>,
}

impl Path {
    /// The boards of `history` before its last.
    pub fn before(ko: KoRule, history: &History) -> Self {
        let mut path = Self { ko, steps: Vec::new() };
        for &(board, mover) in history.situations() {
            let [own, other] = board.seen_by(mover);
            path.push(&State { own, other, mover, ko: None, passed: false });
        }
        path.pop();
        path
    }

    #[inline(always)]
    pub fn push(&mut self, state: &State) {
        let stones = [state.stones(Side::Black), state.stones(Side::White)];
        let before = self.steps.last().map_or([0; 2], |step| step.most);
        let most = [0, 1].map(|side| before[side].max(stones[side].len() as u8));
        let hash = mix(mix(self.hash() ^ stones[0].0[0]) ^ stones[1].0[0]);
        self.steps.push(Step { stones, mover: state.mover, most, hash });
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.steps.last().map_or(1, |step| step.hash)
    }

    pub fn pop(&mut self) {
        self.steps.pop();
    }

    #[inline(always)]
    fn most_stones(&self, side: Side) -> u8 {
        self.steps.last().map_or(0, |step| step.most[side.index()])
    }

    /// If the last board's mover may not place a stone to make `state`, what its loss then needs.
    #[inline(always)]
    pub fn forbids(&self, state: &State) -> Option<u32> {
        if state.other.len() > self.most_stones(!state.mover).into() {
            return None;
        }
        let stones = [state.stones(Side::Black), state.stones(Side::White)];
        let is_repeated = |step: &Step| {
            step.stones == stones && (self.ko == KoRule::Positional || step.mover == state.mover)
        };
        let age = self.steps.iter().rev().skip(1).position(is_repeated)?;
        Some(1 << age.min(OLDEST as usize))
    }

    /// Whether `proof`, of the position that follows this path, has no suspects on it.
    #[inline(always)]
    pub fn clears(&self, proof: &Proof) -> bool {
        self.most_stones(proof.winner) < proof.fewest
            || !self.steps.iter().any(|step| proof.suspects(step))
    }

    /// A hash of the boards that `proof` needs or suspects, as `turn` shows them.
    pub fn signature(&self, proof: &Proof, mirrors: &Mirrors, turn: Turn) -> u64 {
        let mut signature = 0_u64;
        for (age, step) in (0..).zip(self.steps.iter().rev()) {
            let is_needed = proof.needs >> age.min(OLDEST) & 1 == 1;
            if is_needed || proof.suspects(step) {
                let role =
                    u64::from(if is_needed { age + 1 } else { 0 }) << 1 | step.mover.index() as u64;
                let images = step.stones.map(|stones| mirrors.turned(stones, turn).0[0]);
                signature = signature.wrapping_add(mix(mix(mix(role) ^ images[0]) ^ images[1]));
            }
        }
        signature
    }
}
