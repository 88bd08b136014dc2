//! Playing and labelling one game.
//!
//! A search's value is a steady label but only as wise as the weights; the game's result is
//! unbiased but noisy. So each label blends the position's own search with the label of the next
//! position (TD(λ)), back from the exactly solved end.
//!
//! A search spends most of its time after poor moves, so games need some. An *exploring* move is
//! drawn by the static values, at a temperature from low to very high.

use plywood_game::{Rng, Score, Stop};
use plywood_othello::{Board, Square};
use plywood_othello_engine::FixedDepth;
use plywood_othello_eval::{DISC, discs};
use rand::Rng as _;
use rand::seq::IteratorRandom;

use super::SampleGame;
use super::game::{Label, after_any_pass};
use super::header::JobSettings;

/// A game opens with so many exploring moves.
const OPENING_PLIES: std::ops::Range<usize> = 4..18;
/// The chance of one afterwards, until so many plies and from then on. With less at first, games
/// would follow each other into the midgame, and flatter the error on those held out.
const EARLY_PLIES: usize = 24;
const EARLY_CHANCE: f64 = 0.15;
const LATE_CHANCE: f64 = 0.03;
/// Each game adds its own share of these to that chance. Mostly the side that leads explores,
/// which keeps games close, where precision counts.
const LEADER_SLIP_CHANCE: f64 = 0.4;
const SLIP_CHANCE: f64 = 0.12;
const CLEAR_LEAD: Score = 6 * DISC;
/// In discs, and each as likely as the others.
const TEMPERATURES: [f64; 8] = [1.5, 1.5, 1.5, 4.0, 4.0, 4.0, 40.0, 40.0];
/// After a move that was not the search's, the next label says nothing of this position. But what
/// the next search missed, this one has often missed too: about this share of it.
const SHARED_ERROR: f32 = 0.5;

/// Plays games, and searches each of their positions as its settings says.
pub(super) struct Labeller<'a> {
    pub settings: JobSettings,
    pub search: &'a mut FixedDepth,
    pub stop: &'a Stop,
}

struct Step {
    label: Label,
    is_solved: bool,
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
        let opening_plies = rng.random_range(OPENING_PLIES);
        let sloppiness: f64 = rng.random();
        let mut board = after_any_pass(start);
        let mut steps = Vec::new();
        self.search.clear();
        while !board.is_over() {
            let ply = (start.empties() - board.empties()) as usize;
            let (best, value) = self.best_move(board)?;
            let slip_chance = if value > CLEAR_LEAD { LEADER_SLIP_CHANCE } else { SLIP_CHANCE };
            let chance = if ply < EARLY_PLIES { EARLY_CHANCE } else { LATE_CHANCE };
            let square = match script {
                Some(script) => script.get(ply).copied().unwrap_or(best),
                None if ply < opening_plies
                    || rng.random_bool(chance + sloppiness * slip_chance) =>
                {
                    self.exploring_move(board, rng)?
                }
                None => best,
            };
            self.label_siblings(board, square, rng, &mut steps)?;
            let next = board.play(square);
            steps.push(Step {
                label: Label { square, value, is_sibling: false },
                is_solved: self.is_solved(board),
                follows_search: square == best,
                is_answered_by_pass: next.moves().is_empty(),
            });
            board = after_any_pass(next);
        }
        let labels = blend(&steps, DISC * board.final_margin(), self.settings.lambda);
        Some(SampleGame::new(start, self.settings.exact, &labels))
    }

    /// Gumbel noise on each value makes the highest a draw from their softmax.
    fn exploring_move(&self, board: Board, rng: &mut Rng) -> Option<Square> {
        let temperature = *TEMPERATURES.iter().choose(rng)?;
        let noisy = |square| {
            let gumbel = -(-rng.random::<f64>().ln()).ln();
            (temperature * gumbel - discs(self.search.static_value(board.play(square))), square)
        };
        let moves = board.moves().into_iter().map(noisy);
        Some(moves.max_by(|one, other| one.0.total_cmp(&other.0))?.1)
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
                let (_, value) = self.best_move(sibling)?;
                let label = Label { square, value, is_sibling: true };
                steps.push(Step {
                    label,
                    is_solved: false,
                    follows_search: false,
                    is_answered_by_pass: false,
                });
            }
        }
        Some(())
    }

    fn is_solved(&self, board: Board) -> bool {
        board.empties() <= self.settings.depth.max(self.settings.exact.into())
    }

    fn best_move(&mut self, board: Board) -> Option<(Square, Score)> {
        let depth = if self.is_solved(board) { board.empties() } else { self.settings.depth };
        self.search.best_move(board, depth, self.stop)
    }
}

fn blend(steps: &[Step], final_value: Score, lambda: f32) -> Vec<Label> {
    let most = (64 * DISC) as f32;
    let (mut next_label, mut next_searched) = (final_value as f32, final_value as f32);
    let mut labels: Vec<_> = steps.iter().map(|step| step.label).collect();
    for (label, step) in labels.iter_mut().zip(steps).rev().filter(|(label, _)| !label.is_sibling) {
        let searched = label.value as f32;
        let sign = if step.is_answered_by_pass { 1.0 } else { -1.0 };
        let surprise = match step {
            Step { is_solved: true, .. } => 0.0,
            Step { follows_search: true, .. } => sign * next_label - searched,
            _ => SHARED_ERROR * sign * (next_label - next_searched),
        };
        next_label = (searched + lambda * surprise).clamp(-most, most);
        next_searched = searched;
        label.value = next_label.round() as Score;
    }
    labels
}
