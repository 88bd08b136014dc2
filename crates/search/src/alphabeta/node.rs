//! The search below the root.

use plywood_game::{Evaluator, Game, NodeBudget, Spent, Turn};

use super::ordering::MoveOrder;
use super::table::{Entry, TranspositionTable};
use crate::Worth;

/// Nearer the horizon than this, the table and null windows cost more than they save.
const MIN_TABLE_DEPTH: u32 = 2;

/// From this depth on, a subtree is large enough to pay for evaluating each move to order them.
const MIN_STATIC_ORDER_DEPTH: u32 = 4;

/// The worths that matter: the mover has `alpha` elsewhere, and the opponent can avoid `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: Worth,
    pub beta: Worth,
}

impl Window {
    fn for_opponent(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// A fail-soft worth: exact inside the window, and otherwise a bound on the far side of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct NodeValue {
    pub worth: Worth,
    /// Whether it rests on finished games alone.
    pub proved: bool,
}

pub(super) struct Search<'a, G: Game, E> {
    pub game: &'a G,
    pub evaluator: &'a E,
    pub history: G::History,
    pub ordering: bool,
    pub table: &'a mut TranspositionTable<G>,
    pub order: &'a mut MoveOrder<G>,
    pub budget: NodeBudget<'a>,
}

impl<G: Game, E: Evaluator<G>> Search<'_, G, E> {
    /// What `mv` is worth to the side that plays it. A move that `has_rival` is probably the worse
    /// of the two, which a null window shows cheaply; if not, it is searched again.
    #[inline]
    pub(super) fn principal_variation_search(
        &mut self,
        state: &G::State,
        mv: G::Move,
        depth: u32,
        window: Window,
        has_rival: bool,
    ) -> Result<NodeValue, Spent> {
        let null_window = Window { alpha: window.alpha, beta: window.alpha.next() };
        let may_scout = has_rival && self.ordering && depth > MIN_TABLE_DEPTH;
        if may_scout && null_window.beta < window.beta {
            let value = self.search_move(state, mv, depth, null_window)?;
            if value.worth <= window.alpha || value.worth >= window.beta {
                return Ok(value);
            }
        }
        self.search_move(state, mv, depth, window)
    }

    #[inline]
    fn search_move(
        &mut self,
        state: &G::State,
        mv: G::Move,
        depth: u32,
        window: Window,
    ) -> Result<NodeValue, Spent> {
        self.budget.visit()?;
        let next = self.game.play(state, &mut self.history, mv);
        let reply = match self.game.turn(&next, &self.history) {
            Turn::Over(margin) => Ok(NodeValue { worth: Worth::finished(margin), proved: true }),
            Turn::Play(_) if depth == 1 => {
                Ok(NodeValue { worth: self.evaluate(&next), proved: false })
            }
            Turn::Play(moves) => self.negamax(&next, moves, depth - 1, window.for_opponent()),
        };
        self.game.retract(&mut self.history);
        reply.map(|reply| NodeValue { worth: -reply.worth, ..reply })
    }

    fn negamax(
        &mut self,
        state: &G::State,
        moves: G::Moves,
        depth: u32,
        window: Window,
    ) -> Result<NodeValue, Spent> {
        let key = (self.ordering && depth >= MIN_TABLE_DEPTH).then(|| self.game.key(state));
        let entry = key.and_then(|key| self.table.get(key, state));
        // Where history matters, an entry's move is still a good guess, but its worth may be false.
        if !self.game.depends_on_history()
            && let Some(value) = entry.and_then(|entry| entry.cutoff(depth, window))
        {
            return Ok(value);
        }
        let table_move = entry.map(|entry| entry.best);

        let start = self.order.listed.len();
        self.list_moves(state, moves, table_move, depth);
        let result = self.best_listed(state, start, depth, window);
        self.order.listed.truncate(start);

        let (best, value) = result?;
        if let Some(key) = key {
            self.table.put(key, Entry::new(*state, best, value, depth, window));
        }
        Ok(value)
    }

    fn list_moves(
        &mut self,
        state: &G::State,
        moves: G::Moves,
        table_move: Option<G::Move>,
        depth: u32,
    ) {
        for mv in moves {
            let order_score = if !self.ordering {
                0
            } else if Some(mv) == table_move {
                i32::MAX
            } else if depth >= MIN_STATIC_ORDER_DEPTH {
                self.static_worth(state, mv).rank()
            } else {
                self.order.history_score(self.game, mv, depth)
            };
            self.order.listed.push((mv, order_score));
        }
    }

    /// The best of the moves listed from `start` on, or the first that is good enough to cut off.
    fn best_listed(
        &mut self,
        state: &G::State,
        start: usize,
        depth: u32,
        mut window: Window,
    ) -> Result<(G::Move, NodeValue), Spent> {
        let mut best = self.order.listed[start].0;
        let mut result = NodeValue { worth: -Worth::INFINITE, proved: true };
        for index in start..self.order.listed.len() {
            let mv = self.order.select(index);
            let value = self.principal_variation_search(state, mv, depth, window, index > start)?;
            if value.worth >= window.beta {
                self.order.record_cutoff(self.game, mv, depth);
                return Ok((mv, value));
            }
            result.proved &= value.proved;
            if value.worth > result.worth {
                best = mv;
                result.worth = value.worth;
                window.alpha = window.alpha.max(value.worth);
            }
        }
        Ok((best, result))
    }

    /// What `mv` seems to be worth, with no search.
    fn static_worth(&mut self, state: &G::State, mv: G::Move) -> Worth {
        let next = self.game.play(state, &mut self.history, mv);
        let reply = match self.game.turn(&next, &self.history) {
            Turn::Over(margin) => Worth::finished(margin),
            Turn::Play(_) => self.evaluate(&next),
        };
        self.game.retract(&mut self.history);
        -reply
    }

    #[inline]
    fn evaluate(&self, state: &G::State) -> Worth {
        Worth::evaluated(self.evaluator.evaluate(self.game, state))
    }
}
