//! The way back up: a node's proof from those of its children, and its place in the table.

use plywood_go::{Move, Point};
use plywood_search::proof_number::Numbers;

use super::node::{Branch, Node, best_win};
use super::{Frame, Prover, Shared};
use crate::solver::proof::Proof;
use crate::solver::state::{Points, State};
use crate::solver::table::Entry;
use crate::solver::zones;

/// A proof that fails on this path is likely to be mended soon.
const FAVORITE: f32 = 0.5;
const UNDERDOG: f32 = 100.0;

/// A proof that loses stones teaches less than one with a zone.
const SACRIFICE_LESSON: f32 = 0.44;

/// The bits of the number of nodes in a proof that is soon made again.
const CHEAP_WORK: u8 = 5;

impl Prover<'_> {
    /// Proves `node` if `numbers` have solved it, and remembers it. The path ends before the node.
    #[inline(always)]
    pub(super) fn conclude(
        &mut self,
        node: &mut Node,
        numbers: Numbers,
        frame: &Frame,
        children: &[Branch],
    ) {
        node.work = node.work.max((self.own.nodes - frame.nodes_before).ilog2() as u8 + 1);
        node.proof = numbers.mover_wins().map(|mover_wins| match mover_wins {
            true => self.prove_win(&frame.state, children),
            false => self.prove_loss(frame, children),
        });
        let open = Entry { numbers, proof: None, work: node.work };
        let entry = node.proof.map_or(open, |proof| self.stored(node, proof));
        let is_conditional = entry.proof.is_some_and(|(_, signature)| signature != 0);
        if node.depends_on_path || is_conditional {
            self.shared.table.put(node.key.after(self.path.hash()), entry);
        }
        if (!node.depends_on_path || node.proof.is_some()) && !self.is_kept_as_pattern(node) {
            self.shared.table.put(node.key, entry);
        }
    }

    fn prove_win(&mut self, state: &State, children: &[Branch]) -> Proof {
        let Shared { rules, mirrors, patterns, .. } = self.shared;
        let (best, after) = best_win(state, children).expect("a child is lost");
        if best.mv == Move::Pass {
            return after.for_parent();
        }
        let zone = after.zone.and_then(|zone| zones::of_win(&rules.grid, state, &best.state, zone));
        zone.inspect(|&zone| patterns.add(mirrors, state, self.target, zone));
        if after.zone != Some(Points::EMPTY) {
            let stones = children.iter().filter(|child| child.node.mv != Move::Pass);
            let step = if zone.is_some() { 1.0 } else { SACRIFICE_LESSON };
            self.own.policy.learn(&best.prior, stones.map(|child| child.node.prior), step);
        }
        Proof { zone, ..after.for_parent().after_placing(best.state.other) }
    }

    fn prove_loss(&self, frame: &Frame, children: &[Branch]) -> Proof {
        let state = &frame.state;
        let zone_after = |mv| {
            let child = children.iter().rfind(|child| child.node.mv == mv);
            child.map(|child| child.node.proof.and_then(|proof| proof.zone))
        };
        let after_stone = |point: Point| {
            let is_illegal_on_any_path = !frame.forbidden.contains(point);
            zone_after(Move::Place(point))
                .unwrap_or(is_illegal_on_any_path.then_some(Points::EMPTY))
        };
        let after_pass = zone_after(Move::Pass).flatten();
        let zone = after_pass
            .and_then(|zone| zones::of_loss(&self.shared.rules.grid, state, zone, after_stone));
        if zone.is_some() && frame.may_use_zones {
            return Proof::growing(!state.mover, state.other, zone);
        }
        let bans = Proof { needs: frame.needs, zone, ..Proof::immediate(!state.mover) };
        let refutations = children.iter().filter_map(|child| child.node.proof);
        refutations.map(Proof::for_parent).fold(bans, Proof::and)
    }

    /// Whether `node` is a cheap win that its parent will find among the patterns, with no open
    /// entry to replace. Such wins are so many that they would crowd the table.
    fn is_kept_as_pattern(&self, node: &Node) -> bool {
        let has_pattern = |proof: Proof| proof.winner == node.state.mover && proof.zone.is_some();
        let looks_there =
            |parent: &Frame| parent.may_use_zones && parent.state.other == node.state.own;
        node.work <= CHEAP_WORK
            && node.proof.is_some_and(has_pattern)
            && self.frames.last().is_some_and(looks_there)
            && self.shared.table.get(node.key).is_none()
    }

    /// How `proof` of `node` is kept in the table. The path ends before the node.
    fn stored(&self, node: &Node, proof: Proof) -> Entry {
        let mirrors = &self.shared.mirrors;
        let growing = Proof::growing(proof.winner, node.state.stones(proof.winner), proof.zone);
        let has_zone = proof.zone.is_some() && self.path.clears(&growing);
        let proof = if has_zone { growing } else { Proof { zone: None, ..proof } };
        let is_unconditional = proof.needs == 0 && self.path.clears(&proof);
        let signature =
            if is_unconditional { 0 } else { self.path.signature(&proof, mirrors, node.turn) };
        let turned = |points| mirrors.turned(points, node.turn);
        let proof = Proof { kept: turned(proof.kept), zone: proof.zone.map(turned), ..proof };
        let numbers = match proof.winner == node.state.mover {
            true => Numbers { win: FAVORITE, loss: UNDERDOG },
            false => Numbers { win: UNDERDOG, loss: FAVORITE },
        };
        Entry { numbers, proof: Some((proof, signature)), work: node.work }
    }
}
