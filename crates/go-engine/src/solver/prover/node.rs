//! A position in the search, and what is proved of it.

use plywood_go::Move;
use plywood_search::proof_number::{self, Numbers};

use crate::solver::policy::Prior;
use crate::solver::proof::Proof;
use crate::solver::state::State;
use crate::solver::symmetry::Turn;
use crate::solver::table::Key;
use crate::solver::zones::Pattern;

#[derive(Clone, Copy)]
pub struct Node {
    pub state: State,
    /// The move that led here.
    pub mv: Move,
    pub(super) key: Key,
    /// What gives the image that the table knows.
    pub(super) turn: Turn,
    pub prior: Prior,
    pub proof: Option<Proof>,
    /// The bits of the number of nodes that were spent on it.
    pub work: u8,
    /// Whether the table has a proof of it that fails here, or inflated numbers. It then gets an
    /// entry for this path alone, or else two paths would undo each other's work for ever.
    pub(super) depends_on_path: bool,
}

pub type Branch = proof_number::Branch<Node>;

/// It has no key or prior yet: a zone refutes most moves before they need one.
#[inline(always)]
pub fn branch(state: State, mv: Move) -> Branch {
    let (key, turn, prior) = (Key::default(), Turn::default(), Prior::NONE);
    let node = Node { state, mv, key, turn, prior, proof: None, work: 0, depends_on_path: false };
    Branch { node, numbers: Numbers::UNKNOWN }
}

/// Of the moves that win from `state`, the one whose proof holds most widely, and that proof.
pub fn best_win<'a>(state: &State, children: &'a [Branch]) -> Option<(&'a Node, Proof)> {
    let proved = children.iter().filter_map(|child| Some((&child.node, child.node.proof?)));
    let rank = |proof: &Proof| {
        (proof.zone.map_or(usize::MAX, |zone| zone.len()), proof.needs != 0, !proof.fewest)
    };
    proved.filter(|(_, proof)| proof.winner == state.mover).min_by(
        |(one, first), (other, second)| {
            rank(first).cmp(&rank(second)).then(other.prior.score.total_cmp(&one.prior.score))
        },
    )
}

#[inline(always)]
pub fn solve(child: &mut Branch, proof: Proof) {
    child.numbers = Numbers::solved(proof.winner == child.node.state.mover);
    child.node.proof = Some(proof);
}

/// Solves the moves from `state` that capture nothing and leave `pattern` for the opponent.
#[inline(always)]
pub fn refute(state: &State, children: &mut [Branch], pattern: Pattern) {
    let proof = Proof::growing(!state.mover, state.other, Some(pattern.zone));
    for child in children {
        let after = &child.node.state;
        let is_better = |old: Proof| old.zone.is_none_or(|zone| zone.len() > pattern.zone.len());
        if after.own == state.other
            && pattern.fits(after.other)
            && child.node.proof.is_none_or(is_better)
        {
            solve(child, proof);
        }
    }
}
