//! Playing and labelling one game.
//!
//! A search's value is a steady label but only as wise as the weights; the game's result is
//! unbiased but noisy. So each label blends the position's own search with the label of the next
//! position (TD(λ)), back from the exactly solved end. The blend stops at a move that was not the
//! search's choice, since what followed says nothing of the position before it.

use plywood_game::{Rng, Score, Stop};
use plywood_othello::{Board, Square};
use plywood_othello_engine::FixedDepth;
use plywood_othello_eval::DISC;
use rand::Rng as _;
use rand::seq::IteratorRandom;

use super::SampleGame;
use super::game::{Label, after_any_pass};
use super::header::JobSettings;

/// The most random moves that open a game.
const LONGEST_RANDOM_OPENING: usize = 14;
/// Without some variety a third of all games would follow another's into the midgame, to teach
/// nothing new and to flatter the error on those held out. It is in discs, for so many plies.
const VARIETY: f64 = 4.0;
const VARIED_PLIES: usize = 24;
/// A search spends most of its time after poor moves, so games need some. Mostly the side that
/// leads makes them, which keeps games close, where precision counts. These are the most likely
/// that they can be; each game draws its own share of them.
const LEADER_SLIP_CHANCE: f64 = 0.3;
const SLIP_CHANCE: f64 = 0.06;
const CLEAR_LEAD: Score = 6 * DISC;

/// Plays games, and searches each of their positions as its settings says.
pub(super) struct Labeller<'a> {
    pub settings: JobSettings,
    pub search: &'a mut FixedDepth,
    pub stop: &'a Stop,
}

struct Step {
    label: Label,
    /// Whether the next position's label says something of this one.
    follows_search: bool,
    is_answered_by_pass: bool,
}

impl Labeller<'_> {
    /// Plays from `start` to the end: along `script` as far as that goes, if there is one.
    pub fn play(
        &mut self,
        start: Board,
        script: Option<&[Square]>,
        rng: &mut Rng,
    ) -> Option<SampleGame> {
        let random_plies = rng.random_range(2..=LONGEST_RANDOM_OPENING);
        let sloppiness: f64 = rng.random();
        let mut board = after_any_pass(start);
        let mut steps = Vec::new();
        self.search.clear();
        while !board.is_over() {
            let ply = (start.empties() - board.empties()) as usize;
            let variety = if script.is_none() && ply < VARIED_PLIES { VARIETY } else { 0.0 };
            let (best, value) = self.best_move(board, Some((variety, rng)))?;
            let slip_chance = if value > CLEAR_LEAD { LEADER_SLIP_CHANCE } else { SLIP_CHANCE };
            let square = match script {
                Some(script) => script.get(ply).copied().unwrap_or(best),
                None if ply < random_plies || rng.random_bool(sloppiness * slip_chance) => {
                    board.moves().into_iter().choose(rng)?
                }
                None => best,
            };
            self.label_siblings(board, square, rng, &mut steps)?;
            let next = board.play(square);
            steps.push(Step {
                label: Label { square, value, is_sibling: false },
                follows_search: square == best && !self.is_solved(board),
                is_answered_by_pass: next.moves().is_empty(),
            });
            board = after_any_pass(next);
        }
        let labels = blend(&steps, DISC * board.final_margin(), self.settings.lambda);
        Some(SampleGame::new(start, self.settings.exact, &labels))
    }

    fn label_siblings(
        &mut self,
        board: Board,
        played: Square,
        rng: &mut Rng,
        steps: &mut Vec<Step>,
    ) -> Option<()> {
        let mut untried = board.moves() ^ played.bit();
        for _ in 0..self.settings.siblings {
            let Some(square) = untried.into_iter().choose(rng) else { break };
            untried ^= square.bit();
            let sibling = after_any_pass(board.play(square));
            if !sibling.is_over() && steps.len() + (board.empties() as usize) < u8::MAX.into() {
                let (_, value) = self.best_move(sibling, None)?;
                let label = Label { square, value, is_sibling: true };
                steps.push(Step { label, follows_search: false, is_answered_by_pass: false });
            }
        }
        Some(())
    }

    fn is_solved(&self, board: Board) -> bool {
        board.empties() <= self.settings.depth.max(self.settings.exact.into())
    }

    fn best_move(
        &mut self,
        board: Board,
        variety: Option<(f64, &mut Rng)>,
    ) -> Option<(Square, Score)> {
        let depth = if self.is_solved(board) { board.empties() } else { self.settings.depth };
        self.search.best_move(board, depth, variety, self.stop)
    }
}

fn blend(steps: &[Step], final_value: Score, lambda: f32) -> Vec<Label> {
    let mut later = final_value as f32;
    let mut labels: Vec<_> = steps.iter().map(|step| step.label).collect();
    for (label, step) in labels.iter_mut().zip(steps).rev().filter(|(label, _)| !label.is_sibling) {
        let continued = if step.is_answered_by_pass { later } else { -later };
        let lambda = if step.follows_search { lambda } else { 0.0 };
        later = lambda * continued + (1.0 - lambda) * label.value as f32;
        label.value = later.round() as Score;
    }
    labels
}
