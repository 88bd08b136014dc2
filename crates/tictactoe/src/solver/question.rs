//! Answers one [`Fight`]. Nobody knows beforehand whether [`Blocking`] or [`Attack`] will do so, so
//! they take turns, and each goes on from what it left in the tables. Every thread does the same.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::attack::{Attack, Entry};
use super::blocking::{Blocking, Pairing, Residual, Winner};
use super::{Answer, Effort, Fight, Solver};
use crate::Cells;

/// Turns double from the first length to the last, in nodes. The last is some 30 ms.
const FIRST_TURN: u64 = 64;
const LONGEST_TURN: u64 = 1 << 13;

/// While blocking may still succeed, its turns are this many times as long as the other's.
const BLOCKING_SHARE: u64 = 4;

/// Blocking is not tried where a pairing lacks more cells. On the empty 8x8 with five in a row it
/// lacks 31, and in Qubic 88.
const MAX_SHORTFALL: u32 = 48;

pub(super) struct Question<'a> {
    solver: &'a Solver,
    fight: Fight,
    effort: Effort<'a>,
    nodes: AtomicU64,
    may_be_blocked: AtomicBool,
    answer: OnceLock<Answer>,
}

impl<'a> Question<'a> {
    pub(super) fn new(solver: &'a Solver, fight: Fight, effort: Effort<'a>) -> Self {
        let may_be_blocked = (!solver.game.is_misere()).into();
        Self { solver, fight, effort, nodes: 0.into(), may_be_blocked, answer: OnceLock::new() }
    }

    pub(super) fn answer(self) -> Option<Answer> {
        let known = self.solver.fights.copied(&self.fight);
        if let Some(answer) = known.and_then(|entry| entry.answer(self.fight)) {
            return Some(answer);
        }
        let mut short_turns =
            (0..(LONGEST_TURN / FIRST_TURN).ilog2()).map(|turn| FIRST_TURN << turn);
        if short_turns.all(|nodes| self.take_turns(nodes, false)) {
            let work = || while self.take_turns(LONGEST_TURN, self.effort.threads > 1) {};
            std::thread::scope(|scope| {
                for _ in 1..self.effort.threads {
                    scope.spawn(work);
                }
                work();
            });
        }
        let answer = self.answer.into_inner()?;
        self.solver.fights.insert(self.fight, Entry::of(answer, self.fight));
        Some(answer)
    }

    /// Gives each search a turn, and says whether to go on.
    fn take_turns(&self, nodes: u64, is_shared: bool) -> bool {
        let mut nodes = nodes.min(self.effort.nodes.saturating_sub(self.nodes.load(Relaxed)));
        let mut budget = self.effort.budget();
        let mut answer = None;
        if self.may_be_blocked.load(Relaxed) {
            answer = self.block(Blocking::new(self.solver, &mut budget, nodes));
            nodes /= BLOCKING_SHARE;
        }
        if answer.is_none() {
            budget.allow(nodes);
            answer = Attack::new(self.solver, &mut budget, is_shared).search(self.fight);
        }
        if let Some(answer) = answer {
            self.answer.get_or_init(|| answer);
        }
        self.solver.count(budget.nodes());
        let spent = self.nodes.fetch_add(budget.nodes(), Relaxed) + budget.nodes();
        self.answer.get().is_none() && spent < self.effort.nodes && !budget.is_late()
    }

    fn block(&self, mut blocking: Blocking) -> Option<Answer> {
        let Fight { attacker, defender, attacker_moves_next, .. } = self.fight;
        let residual = Residual::new(&self.solver.lines, attacker, defender);
        let winner = match residual.filter(|it| Pairing::of(&it.lines).shortfall <= MAX_SHORTFALL) {
            Some(residual) if attacker_moves_next => blocking.maker_first(residual).ok()?,
            Some(residual) => blocking.breaker_first(residual).ok()?,
            None => Winner::Maker(0),
        };
        let Winner::Breaker { cell, .. } = winner else {
            self.may_be_blocked.store(false, Relaxed);
            return None;
        };
        let any = Cells(self.solver.game.cells().0 & !attacker & !defender).next();
        Some(Answer { attacker_wins: false, cell: cell.or(any).filter(|_| !attacker_moves_next) })
    }
}
