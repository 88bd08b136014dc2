//! The best line of a solved position, and the tries beside it.

use plywood_game::{Record, Side};
use plywood_go::{Go, Move};

use super::Variation;
use super::prover::Branch;
use super::state::{State, Target};
use super::territory::Territory;
use super::threads::Threads;

/// The tries that are shown beside each move.
const TRIES: usize = 2;

/// The target that `side` wins against by getting Black's margin `value`.
fn target_of(side: Side, value: Target) -> Target {
    if side == Side::Black { value } else { value + 1 }
}

/// Moves that keep `value` until the game or the time ends, and the tries beside them.
pub fn best_line(
    threads: &mut Threads,
    game: &Record<Go>,
    value: Target,
) -> (Vec<Move>, Vec<Variation>) {
    let mut game = game.clone();
    let mut line = Vec::new();
    let mut variations = Vec::new();
    while !game.state().is_over() {
        let Some(tries) = tries(threads, &game, value) else { break };
        let Some(best) = best_move(threads, &game, value, &tries) else { break };
        for &mv in tries.iter().filter(|&&mv| mv != best).take(TRIES) {
            let answer = winning_move(threads, &after(&game, mv), value);
            variations.push(Variation {
                ply: line.len(),
                moves: [mv].into_iter().chain(answer).collect(),
            });
        }
        line.push(best);
        game.play(best);
    }
    (line, variations)
}

pub fn after(game: &Record<Go>, mv: Move) -> Record<Go> {
    let mut game = game.clone();
    game.play(mv);
    game
}

fn winning_move(threads: &mut Threads, game: &Record<Go>, value: Target) -> Option<Move> {
    threads.ask(game, target_of(game.mover(), value), u64::MAX)?.winning_move
}

/// Whether the territory of `side` alone gives it `value`.
fn has_secured(threads: &Threads, state: &State, side: Side, value: Target) -> bool {
    let rules = &threads.shared.rules;
    Territory::of(rules, state.stones(side)).area.len()
        >= rules.area_needed(side, target_of(side, value))
}

/// The stones with which the mover may try for more than `value`, the hardest to refute first.
/// There are none if the opponent's territory is plain to see.
fn tries(threads: &mut Threads, game: &Record<Go>, value: Target) -> Option<Vec<Move>> {
    let opponent = !game.mover();
    if has_secured(threads, &State::of(game.state()), opponent, value) {
        return Some(Vec::new());
    }
    let mut moves = threads.ask(game, target_of(opponent, value), u64::MAX)?.moves;
    moves.retain(|child| child.node.mv != Move::Pass);
    let resistance = |child: &Branch| (child.node.work, child.node.prior.score);
    moves.sort_by(|one, other| {
        resistance(other).partial_cmp(&resistance(one)).expect("no score is NaN")
    });
    Some(moves.iter().map(|child| child.node.mv).collect())
}

fn best_move(
    threads: &mut Threads,
    game: &Record<Go>,
    value: Target,
    tries: &[Move],
) -> Option<Move> {
    let state = State::of(game.state());
    let target = target_of(state.mover, value);
    if threads.shared.rules.area_needed(state.mover, target) == 0 {
        // It loses the whole board whatever it does, so it holds out for as long as it can.
        return Some(tries.first().copied().unwrap_or(Move::Pass));
    }
    let may_rest = !state.passed && has_secured(threads, &state, state.mover, value);
    if may_rest && threads.ask(&after(game, Move::Pass), target, u64::MAX)?.winning_move.is_none() {
        return Some(Move::Pass);
    }
    winning_move(threads, game, value)
}
