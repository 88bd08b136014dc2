//! The way down: a node's children, each solved at once or else given its numbers.

use plywood_game::Side;
use plywood_go::Move;
use plywood_search::proof_number::{Graph, Numbers};

use super::node::{Branch, Node, branch, refute, solve};
use super::{Frame, Prover, Shared};
use crate::solver::advice::Advice;
use crate::solver::policy::{Tactics, exp2};
use crate::solver::proof::Proof;
use crate::solver::state::{Points, State};

/// How many bits a pass scores below the best stone.
const PASS_PENALTY: f32 = 4.0;

/// No move starts as more than this many bits more expensive than the best, or twice that in the
/// first plies.
const WORST_PENALTY: f32 = 20.0;
const FIRST_PLIES: usize = 3;

/// The bits that a win costs for each point that the winner has yet to reach.
const UNREACHED_POINT: f32 = 0.78;

/// Around a cycle, numbers feed on themselves through the table. Only that makes them so large.
const INFLATED: f32 = 1e18;

/// The network is asked on the first few plies of an opening, and wherever a node has had so many
/// bits of work.
const ADVISED_STONES: usize = 10;
const ADVISED_WORK: u8 = 10;

/// What the policy's score then counts for, beside the network's.
const POLICY_SHARE: f32 = 0.7;

/// On the empty board the network counts so many times more, since a second try costs most there.
const FIRST_TRUST: f32 = 16.0;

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
        self.own.policy.prefetch(state);
        self.shared.table.prefetch_for_put(node.key);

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
            self.own.territories.prefetch(child.node.state.other);
        }
        for child in children.iter().filter(|child| child.node.proof.is_none()) {
            self.shared.table.prefetch(child.node.key);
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
    fn score_moves(&mut self, parent: &Node, children: &mut [Branch]) -> f32 {
        let Node { state, mv, turn, .. } = parent;
        let advice = self.advice(parent).map(|advice| {
            let stones = (state.own | state.other).len() as f32;
            (advice, 1.0 + FIRST_TRUST / (1.0 + stones).powf(1.5))
        });
        let Shared { rules, mirrors, .. } = self.shared;
        let tactics = Tactics::of(rules, state);
        let last = if let Move::Place(point) = mv { point.index() as u64 } else { u64::MAX };
        let mut best = f32::MIN;
        for Branch { node, .. } in children.iter_mut().filter(|child| child.node.proof.is_none()) {
            match node.mv {
                Move::Place(point) => {
                    node.prior =
                        self.own.policy.prior(rules, state, &node.state, point, last, &tactics);
                    if let Some((advice, trust)) = &advice {
                        let image = mirrors.turned_point(point, *turn);
                        node.prior.score = POLICY_SHARE * node.prior.score
                            - trust * advice.bits_below_best(image.index());
                    }
                    best = best.max(node.prior.score);
                }
                // It is the last child.
                Move::Pass => node.prior.score = best - PASS_PENALTY,
            }
        }
        best
    }

    /// For the least image of `node`. Only the side that needs most of the board gets advice: the
    /// other's moves must mostly all be tried.
    #[inline(always)]
    fn advice(&mut self, node: &Node) -> Option<Advice> {
        let Shared { rules, mirrors, .. } = self.shared;
        let Node { state, turn, work, .. } = node;
        let stones = (state.own | state.other).len();
        let is_opening = stones < ADVISED_STONES && self.frames.len() < ADVISED_STONES + 2;
        let needs_most = 2 * rules.area_needed(state.mover, self.target) > rules.size.area();
        let adviser = self.own.adviser.as_mut();
        let adviser = adviser.filter(|_| needs_most && (is_opening || *work >= ADVISED_WORK))?;
        Some(adviser.advice(&mirrors.turned_state(state, *turn), self.target))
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
                solve(child, proof);
            }
        }
    }

    #[inline(always)]
    fn guess(&self, Node { state, prior, .. }: &Node, best_score: f32) -> Numbers {
        let rules = &self.shared.rules;
        let unreached = |side: Side, stones: Points| {
            let reach = (rules.grid.adjacent(stones) | stones).len();
            UNREACHED_POINT * rules.area_needed(side, self.target).saturating_sub(reach) as f32
        };
        let worst =
            if self.frames.len() < FIRST_PLIES { 2.0 * WORST_PENALTY } else { WORST_PENALTY };
        let penalty = (best_score - prior.score).min(worst);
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
