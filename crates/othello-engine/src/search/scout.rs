//! The null-window search, which asks only whether a position's value is above a threshold.
//!
//! The *threshold* is the null window as one number. Values are even and thresholds are odd, so
//! there is no tie, and the opponent's threshold is just the negation. A result above it (a fail
//! high) is a lower bound, and one below it (a fail low) an upper bound.

use plywood_game::Score;
use plywood_othello::kernel::Kernel;
use plywood_othello::{Bitboard, Board, Square};
use plywood_othello_eval::DISC;

use super::bound::{Best, Bound};
use super::endgame::{ENDGAME_EMPTIES, Endgame, threshold_in_discs};
use super::last_squares::stability_cutoff;
use super::node::Node;
use super::ordering::{Child, MoveList};
use super::static_eval::StaticEval;
use super::table::Entry;
use super::worker::Worker;
use super::{Effort, Halted};

/// From this depth up, an enhanced transposition cut-off is worth looking for.
const ETC_DEPTH: u32 = 6;
/// A move that looks this far below the threshold is not worth a search to order it.
const HOPELESS: Score = 14 * DISC;
/// An ordering search need not tell apart leads over the threshold that are outside of these.
const MIN_TELLING_LEAD: Score = -12 * DISC;
const MAX_ORDERING_LEAD: Score = 16 * DISC;
/// The depths above which moves are ordered by a search, not by the evaluation alone.
const MIDGAME_ORDERING_SEARCH_DEPTH: u32 = 6;
const ENDGAME_ORDERING_SEARCH_DEPTH: u32 = 15;
/// With this many empties or fewer, the network saves fewer nodes than it costs beside the patterns.
const LATE_EMPTIES: u32 = 16;

/// Whether the search is the business of the endgame code, which has a table of its own.
#[inline(always)]
fn is_endgame(effort: Effort, empties: u32) -> bool {
    effort.depth == empties && empties <= ENDGAME_EMPTIES
}

impl<K: Kernel, E: StaticEval> Worker<'_, K, E> {
    #[inline(always)]
    pub(super) fn scout(
        &mut self,
        node: &Node<E>,
        effort: Effort,
        threshold: Score,
    ) -> Result<Bound, Halted> {
        let estimate = |value| Ok(Bound { value, certainty: effort.certainty });
        if is_endgame(effort, node.board.empties()) {
            Ok(Bound::proved(self.test_endgame(node.board, threshold)))
        } else if effort.depth == 0 {
            estimate(self.evaluate(node))
        } else if effort.depth == 1 {
            match self.futility_cut(node, effort.certainty, threshold) {
                Some(value) => estimate(value),
                None => estimate(self.one_ply(node, threshold)),
            }
        } else {
            compiled!(self.kernel, self.scout_interior(node, effort, threshold))
        }
    }

    #[inline(always)]
    fn test_endgame(&mut self, board: Board, threshold: Score) -> Score {
        let mut endgame = Endgame { kernel: self.kernel, table: &mut self.own.endgame, nodes: 0 };
        let value = endgame.test(board, threshold);
        self.nodes += endgame.nodes;
        value
    }

    #[inline(always)]
    pub(super) fn scout_child(
        &mut self,
        node: &Node<E>,
        child: &Child,
        effort: Effort,
        threshold: Score,
    ) -> Result<Bound, Halted> {
        let next = node.after(child.square, child.flips(node.board));
        Ok(self.scout(&next, effort.after_move(), -threshold)?.reversed())
    }

    #[inline(always)]
    fn scout_interior(
        &mut self,
        node: &Node<E>,
        effort: Effort,
        threshold: Score,
    ) -> Result<Bound, Halted> {
        debug_assert!(threshold % 2 != 0);
        let board = node.board;
        self.visit()?;
        let moves = self.kernel.moves(board);
        if moves.is_empty() {
            return match self.kernel.moves(board.pass()) {
                Bitboard::EMPTY => Ok(Bound::proved(DISC * board.final_margin())),
                _ => Ok(self.scout(&node.after_pass(), effort, -threshold)?.reversed()),
            };
        }
        // Transposition cut-off.
        let entry = self.table.get(board);
        if let Some(bound) = entry.and_then(|entry| entry.answer(effort, threshold)) {
            return Ok(bound);
        }
        let to_the_end = effort.depth == board.empties();
        if to_the_end && let Some(ceiling) = stability_cutoff(board, threshold_in_discs(threshold))
        {
            return Ok(Bound::proved(DISC * ceiling));
        }
        if let Some(value) = self.probcut(node, effort, threshold)? {
            return Ok(Bound { value, certainty: effort.certainty });
        }
        let hash_move = entry.and_then(|entry| entry.best);
        let Best { bound, square } = self.scout_moves(node, moves, hash_move, effort, threshold)?;
        let certainty = if to_the_end { bound.certainty } else { effort.certainty };
        let reached = Effort { certainty, ..effort };
        self.table.put(board, Entry::new(reached, (threshold, threshold), bound.value, square));
        Ok(bound)
    }

    #[inline(always)]
    fn scout_moves(
        &mut self,
        node: &Node<E>,
        mut moves: Bitboard,
        hash_move: Option<Square>,
        effort: Effort,
        threshold: Score,
    ) -> Result<Best, Halted> {
        if effort.depth >= ETC_DEPTH
            && !is_endgame(effort.after_move(), node.board.empties() - 1)
            && let Some(cut) = self.enhanced_transposition_cutoff(node, moves, effort, threshold)
        {
            return Ok(cut);
        }
        let mut list = MoveList::new();
        let mut best = Best::NONE;
        // The hash move usually ends the search, and then the other moves need no ordering.
        if let Some(square) = hash_move {
            let child = Child::new(self.kernel, node.board, square);
            best.add(square, self.scout_child(node, &child, effort, threshold)?, threshold);
            moves ^= square.bit();
            if best.beats(threshold) {
                return Ok(best);
            }
        }
        self.order(&mut list, node, moves, effort, threshold)?;
        while let Some(child) = list.next() {
            let is_younger_brother = best != Best::NONE;
            if is_younger_brother && self.may_split(node.board, effort) {
                let rest = std::iter::once(child).chain(list);
                return self.split(node.board, rest.collect(), effort, threshold, best);
            }
            best.add(child.square, self.scout_child(node, &child, effort, threshold)?, threshold);
            if best.beats(threshold) {
                break;
            }
        }
        Ok(best)
    }

    /// A move that the table already knows to beat the threshold.
    #[inline(always)]
    fn enhanced_transposition_cutoff(
        &self,
        node: &Node<E>,
        moves: Bitboard,
        effort: Effort,
        threshold: Score,
    ) -> Option<Best> {
        for square in moves {
            self.table.prefetch(self.kernel.play(node.board, square));
        }
        for square in moves {
            if let Some(entry) = self.table.get(self.kernel.play(node.board, square))
                && entry.effort.covers(effort.after_move())
                && -entry.upper > threshold
            {
                let bound = Bound { value: -entry.upper, certainty: entry.effort.certainty };
                return Some(Best { bound, square });
            }
        }
        None
    }

    /// Fills `list` with `moves`, each valued by a search that is shallow beside `effort`.
    #[inline(always)]
    pub(super) fn order(
        &mut self,
        list: &mut MoveList,
        node: &Node<E>,
        moves: Bitboard,
        effort: Effort,
        threshold: Score,
    ) -> Result<(), Halted> {
        let to_the_end = effort.depth == node.board.empties();
        let start =
            if to_the_end { ENDGAME_ORDERING_SEARCH_DEPTH } else { MIDGAME_ORDERING_SEARCH_DEPTH };
        let depth = effort.depth.saturating_sub(start) / 3;
        let late_guide =
            self.team.late_guide.filter(|_| to_the_end && effort.depth <= LATE_EMPTIES);
        for square in moves {
            let child = Child::new(self.kernel, node.board, square);
            let next = node.after(square, child.flips(node.board));
            if effort.depth > 2 && !is_endgame(effort.after_move(), child.board.empties()) {
                self.table.prefetch(child.board);
            }
            let value = match late_guide.zip(E::IS_INCREMENTAL.then_some(&next.state)) {
                Some((patterns, configurations)) => {
                    self.nodes += 1;
                    patterns.late_value(configurations)
                }
                None => self.evaluate(&next),
            };
            let mut lead = -value - threshold;
            if depth > 0 && moves.count() > 1 && lead > -HOPELESS {
                // The ordering search.
                let alpha = (-threshold - MAX_ORDERING_LEAD) & !1;
                let beta = (-threshold - MIN_TELLING_LEAD) & !1;
                lead = -self.principal(&next, Effort::midgame(depth), (alpha, beta))? - threshold;
            }
            let order_score = match to_the_end {
                true => child.endgame_order_score(lead),
                false => child.midgame_order_score(lead),
            };
            list.push(child, order_score, None);
        }
        Ok(())
    }
}
