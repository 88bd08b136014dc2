//! The way down: a node's children, each solved at once or else given its numbers.

use std::sync::atomic::Ordering::Relaxed;

use plywood_game::Side;
use plywood_go::Move;
use plywood_search::proof_number::{Graph, Numbers};

use super::node::{Branch, Node, branch, refute, solve};
use super::{Frame, Prover, SHARED_PLIES, Shared};
use crate::solver::policy::{Tactics, exp2};
use crate::solver::proof::Proof;
use crate::solver::state::{Points, State};

/// How many bits a pass scores below the best stone.
const PASS_PENALTY: f32 = 4.0;

/// No move starts as more than this many bits more expensive than the best.
const WORST_PENALTY: f32 = 20.0;

/// The bits that a win costs for each point that the winner has yet to reach.
const UNREACHED_POINT: f32 = 0.78;

/// Around a cycle, numbers feed on themselves through the table. Only that makes them so large.
const INFLATED: f32 = 1e18;

/// How much more expensive a move looks that another thread is refuting.
const TAKEN: f32 = 64.0;

impl Prover<'_> {
    #[inline(always)]
    pub(super) fn expand(&mut self, node: &Node, children: &mut Vec<Branch>) {
        let Shared { rules, mirrors, patterns, .. } = self.shared;
        let state = &node.state;
        self.path.push(state);
        let may_use_zones = self.path.clears(&Proof::growing(!state.mover, state.other, None));
        let nodes_before = self.own.nodes;
        let mut frame = Frame {
            state: *state,
            nodes_before,
            forbidden: Points::EMPTY,
            needs: 0,
            may_use_zones,
        };
        self.own.nodes += 1;
        self.shared.policy.prefetch(state);

        for point in rules.empty(state) {
            let Some(next) = rules.place(state, point) else { continue };
            if let Some(needs) = self.path.forbids(&next) {
                frame.forbidden |= Points::single(point);
                frame.needs |= needs;
            } else {
                children.push(branch(next, Move::Place(point)));
            }
        }
        if !state.passed {
            children.push(branch(state.after_pass(), Move::Pass));
        }
        if may_use_zones {
            patterns
                .against(mirrors, state, self.target, |pattern| refute(state, children, pattern));
        }
        for child in children.iter_mut().filter(|child| child.node.proof.is_none()) {
            self.shared.locate(&mut child.node, self.target);
        }
        let best = self.score_moves(node, children);
        for child in children.iter_mut().filter(|child| child.node.proof.is_none()) {
            self.assess(child, best);
        }
        self.frames.push(frame);
        if let Some(pass) = self.null_move(children) {
            self.infer(children, pass);
        }
    }

    /// Gives each open child its prior, and returns the best score.
    #[inline(always)]
    fn score_moves(&self, Node { state, mv, .. }: &Node, children: &mut [Branch]) -> f32 {
        let rules = &self.shared.rules;
        let tactics = Tactics::of(rules, state);
        let last = if let Move::Place(point) = mv { point.index() as u64 } else { u64::MAX };
        let mut best = f32::MIN;
        for Branch { node, .. } in children.iter_mut().filter(|child| child.node.proof.is_none()) {
            match node.mv {
                Move::Place(point) => {
                    node.prior =
                        self.shared.policy.prior(rules, state, &node.state, point, last, &tactics);
                    best = best.max(node.prior.score);
                }
                // It is the last child.
                Move::Pass => node.prior.score = best - PASS_PENALTY,
            }
        }
        best
    }

    /// Solves a child at sight or from the table, or else gives it numbers.
    #[inline(always)]
    fn assess(&mut self, child: &mut Branch, best_score: f32) {
        let Node { state, key, .. } = child.node;
        if let Some(proof) = self.proof_at_sight(&state) {
            return solve(child, proof);
        }
        let Some(entry) = self.shared.table.get(key) else {
            child.numbers = self.guess(&child.node, best_score);
            return;
        };
        child.node.work = entry.work;
        child.numbers = entry.numbers;
        if let Some(proof) = entry.proof.and_then(|stored| self.admit(&child.node, stored)) {
            return solve(child, proof);
        }
        let is_inflated = entry.numbers.win.max(entry.numbers.loss) > INFLATED;
        child.node.depends_on_path = entry.proof.is_some() || is_inflated;
        if is_inflated {
            child.numbers = self.guess(&child.node, best_score);
        }
        if child.node.depends_on_path
            && let Some(entry) = self.shared.table.get(key.after(self.path.hash()))
        {
            child.numbers = entry.numbers;
            if let Some(proof) = entry.proof.and_then(|stored| self.admit(&child.node, stored)) {
                return solve(child, proof);
            }
        }
        let is_being_refuted = self.frames.len() < SHARED_PLIES
            && entry.numbers.win < entry.numbers.loss
            && self.shared.workers(key).load(Relaxed) > 0;
        if is_being_refuted {
            child.numbers.loss *= TAKEN;
        }
    }

    #[inline(always)]
    fn guess(&self, Node { state, prior, .. }: &Node, best_score: f32) -> Numbers {
        let rules = &self.shared.rules;
        let unreached = |side: Side, stones: Points| {
            let reach = (rules.grid.adjacent(stones) | stones).len();
            UNREACHED_POINT * rules.area_needed(side, self.target).saturating_sub(reach) as f32
        };
        let penalty = (best_score - prior.score).min(WORST_PENALTY);
        let win = exp2(unreached(state.mover, state.own));
        Numbers { win, loss: exp2(penalty + unreached(!state.mover, state.other)) }
    }

    /// The mover ends the game with a pass, or the side that has just moved has enough territory.
    #[inline(always)]
    fn proof_at_sight(&mut self, state: &State) -> Option<Proof> {
        let rules = &self.shared.rules;
        if rules.wins_by_passing(state, self.target) {
            return Some(Proof::immediate(state.mover));
        }
        let territory = self.own.territories.of(rules, state.other);
        if territory.area.len() < rules.area_needed(!state.mover, self.target).max(1) {
            return None;
        }
        let loses_no_stone = territory.safe == state.other && !state.passed;
        let proof =
            Proof::growing(!state.mover, territory.safe, loses_no_stone.then_some(Points::EMPTY));
        self.path.clears(&proof).then_some(proof)
    }

    /// A stored proof of `node`, if it holds on this path.
    #[inline(always)]
    fn admit(&self, node: &Node, (stored, signature): (Proof, u64)) -> Option<Proof> {
        let mirrors = &self.shared.mirrors;
        let points = mirrors.turned_back(stored.kept, node.turn);
        let proof = match stored.zone {
            Some(_) => {
                Proof::growing(stored.winner, node.state.stones(stored.winner), Some(points))
            }
            None => Proof { kept: points, ..stored },
        };
        let holds = proof.needs == 0 && self.path.clears(&proof)
            || self.path.signature(&proof, mirrors, node.turn) == signature;
        holds.then_some(proof)
    }
}
