//! How many playouts does UCT need to beat a shallow search, and do better playouts help?

mod common;

use plywood_game::Rng;
use plywood_machine::Path;
use plywood_othello::kernel::Kernel;
use plywood_othello::{Bitboard, Board, Othello, with_kernel};
use plywood_othello_eval::Evaluation;
use plywood_search::mcts::{Leaf, Mcts, MctsOptions, Policy, Trace, Uct};
use plywood_search::{AlphaBeta, Limits};
use rand::Rng as _;

use common::{Result, openings, result};

const PAIRS: u64 = 100;

/// Playouts that take a corner when they can, and keep away from an empty one if they can.
#[derive(Clone)]
struct CornerWise;

impl Policy<Othello> for CornerWise {
    fn simulate(&mut self, leaf: Leaf<Othello>, _: Option<&mut Trace>, rng: &mut Rng) -> f32 {
        let margin = with_kernel!(Path::best(), |kernel| play_out(kernel, *leaf.state, rng));
        (1 + margin.signum()) as f32 / 2.0
    }
}

#[inline(always)]
fn play_out(kernel: impl Kernel, mut board: Board, rng: &mut Rng) -> i32 {
    let mut sign = 1;
    loop {
        let moves = kernel.moves(board);
        let risky = (board.empty() & Bitboard::CORNERS).neighbours();
        let choices = [moves & Bitboard::CORNERS, moves & !risky, moves];
        board = match choices.into_iter().find(|squares| !squares.is_empty()) {
            Some(best) => kernel.play(board, kernel.nth(best, rng.random_range(0..best.count()))),
            None if board.is_over() => return sign * board.final_margin(),
            None => board.pass(),
        };
        sign = -sign;
    }
}

fn main() -> Result {
    let openings = openings(PAIRS);
    let options = MctsOptions::playouts;
    println!("{} games a line, from UCT's side", 2 * PAIRS);
    for (name, depth, ladder) in [
        ("discs", 4, &[10, 30, 100][..]),
        ("discs", 5, &[10, 30, 100]),
        ("squares", 4, &[30, 100, 300, 1000]),
        ("squares", 5, &[30, 100, 300, 1000]),
        ("features", 4, &[1000, 3000]),
    ] {
        let evaluation = Evaluation::named(name)?;
        // Alpha-beta finds minimax's values, only sooner.
        let minimax = || AlphaBeta::new(evaluation.clone(), Limits::depth(depth));
        for &playouts in ladder {
            let tally = common::duel(&openings, || Uct::new(options(playouts)), minimax)?;
            println!("{playouts:5} playouts against {name} at depth {depth}: {}", result(&tally));
        }
    }
    for playouts in [100, 1000] {
        let wise = || Mcts::with_policy(CornerWise, options(playouts));
        let tally = common::duel(&openings, wise, || Uct::new(options(playouts)))?;
        println!("{playouts:5} corner-wise playouts against as many plain: {}", result(&tally));
    }
    Ok(())
}
