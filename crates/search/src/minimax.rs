//! Plain minimax: a position is worth the best, for the mover, of what its moves lead to.
//!
//! Since one side's gain is the other's loss, both maximise the negated worth of the next
//! position ("negamax"). Nothing is skipped, which makes this the oracle for other searches.

use std::cmp::Reverse;

use plywood_game::{
    Answer, Clock, Decision, Evaluator, Game, NodeBudget, Player, PlayerError, Record, Report,
    Spent, Stop, Turn,
};

use crate::finding::{game_over, shuffled_moves};
use crate::{Finding, Limits, Worth};

/// A player that visits every position down to its depth. Of moves that are worth the same, it
/// takes the fastest win or the slowest loss.
#[derive(Clone, Debug)]
pub struct Minimax<E> {
    evaluator: E,
    limits: Limits,
    seed: u64,
}

impl<E> Minimax<E> {
    /// A player that values the positions at its horizon with `evaluator`.
    pub fn new(evaluator: E, limits: Limits) -> Self {
        Self { evaluator, limits, seed: 0 }
    }

    /// The best move, unless the game is over.
    pub fn search<G: Game>(&self, record: &Record<G>) -> Option<Finding<G::Move>>
    where
        E: Evaluator<G>,
    {
        self.rank_moves(record, self.limits, &Stop::new()).into_iter().next()
    }

    /// Every move, best first, as the deepest pass that was completed values it.
    fn rank_moves<G: Game>(
        &self,
        record: &Record<G>,
        limits: Limits,
        stop: &Stop,
    ) -> Vec<Finding<G::Move>>
    where
        E: Evaluator<G>,
    {
        let mut walk = Walk {
            game: record.game(),
            evaluator: &self.evaluator,
            history: record.history().clone(),
            budget: limits.budget(stop),
        };
        let mut findings = shuffled_moves(record, self.seed);
        let first_depth = if limits.is_fixed_depth() { limits.plies() } else { 1 };
        for depth in first_depth..=limits.plies() {
            let Ok(deeper) = walk.rank(record.state(), &findings, depth) else { break };
            findings = deeper;
            if findings.iter().all(|finding| finding.proved) {
                break;
            }
        }
        findings.iter_mut().for_each(|finding| finding.nodes = walk.budget.nodes());
        findings
    }
}

/// Where best play leads.
#[derive(Clone, Copy)]
struct Outlook {
    worth: Worth,
    /// How long best play lasts.
    plies: i32,
    proved: bool,
}

impl Outlook {
    fn preference(&self) -> (Worth, i32) {
        (self.worth, -self.plies * self.worth.score().signum())
    }
}

struct Walk<'a, G: Game, E> {
    game: &'a G,
    evaluator: &'a E,
    history: G::History,
    budget: NodeBudget<'a>,
}

impl<G: Game, E: Evaluator<G>> Walk<'_, G, E> {
    fn rank(
        &mut self,
        root: &G::State,
        moves: &[Finding<G::Move>],
        depth: u32,
    ) -> Result<Vec<Finding<G::Move>>, Spent> {
        let mut outlooks = Vec::with_capacity(moves.len());
        for &Finding { mv, .. } in moves {
            outlooks.push((mv, self.search_move(root, mv, depth)?));
        }
        outlooks.sort_by_key(|(_, outlook)| Reverse(outlook.preference()));
        let finding = |(mv, Outlook { worth, proved, .. })| Finding {
            worth,
            proved,
            depth,
            ..Finding::unsearched(mv)
        };
        Ok(outlooks.into_iter().map(finding).collect())
    }

    fn search_move(&mut self, state: &G::State, mv: G::Move, depth: u32) -> Result<Outlook, Spent> {
        self.budget.visit()?;
        let next = self.game.play(state, &mut self.history, mv);
        let reply = self.negamax(&next, depth - 1);
        self.game.retract(&mut self.history);
        reply.map(|reply| Outlook { worth: -reply.worth, plies: reply.plies + 1, ..reply })
    }

    fn negamax(&mut self, state: &G::State, depth: u32) -> Result<Outlook, Spent> {
        let leaf = |worth, proved| Outlook { worth, plies: 0, proved };
        match self.game.turn(state, &self.history) {
            Turn::Over(margin) => Ok(leaf(Worth::finished(margin), true)),
            Turn::Play(_) if depth == 0 => {
                Ok(leaf(Worth::evaluated(self.evaluator.evaluate(self.game, state)), false))
            }
            Turn::Play(moves) => {
                let mut best = leaf(-Worth::INFINITE, true);
                for mv in moves {
                    let outlook = self.search_move(state, mv, depth)?;
                    let proved = best.proved && outlook.proved;
                    if outlook.preference() > best.preference() {
                        best = outlook;
                    }
                    best.proved = proved;
                }
                Ok(best)
            }
        }
    }
}

impl<G: Game, E: Evaluator<G>> Player<G> for Minimax<E> {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.seed = seed;
        Ok(())
    }

    fn choose(&mut self, record: &Record<G>, clock: &Clock, stop: &Stop) -> Answer<G::Move> {
        let best = self.rank_moves(record, self.limits.within(clock), stop).into_iter().next();
        Ok(Decision::Play(best.ok_or_else(game_over)?.into_candidate(&self.evaluator)))
    }

    fn analyze(
        &mut self,
        record: &Record<G>,
        count: usize,
        stop: &Stop,
        report: &mut Report<G::Move>,
    ) -> Result<(), PlayerError> {
        let best = self.rank_moves(record, self.limits, stop).into_iter().take(count);
        report(&best.map(|finding| finding.into_candidate(&self.evaluator)).collect::<Vec<_>>());
        Ok(())
    }
}
