use plywood_game::{Game, Playout, Rng, Score};

use super::Prediction;
use super::node::Proof;

/// What a search knows about its game beyond the rules. Each thread has a clone of its own.
pub trait Policy<G: Game>: Clone + Send {
    /// Calls `add` with each of the legal `moves` that is worth searching, and at least one.
    fn expand(&mut self, _leaf: Leaf<G>, moves: G::Moves, mut add: impl FnMut(G::Move, Prior)) {
        moves.for_each(|mv| add(mv, Prior::NONE));
    }

    /// Plays to the end of the game, and returns the reward of the side to move at `leaf`, from 0
    /// for a loss to 1 for a win. If there is a `trace`, each move goes into it.
    fn simulate(&mut self, leaf: Leaf<G>, trace: Option<&mut Trace>, rng: &mut Rng) -> f32;

    /// What takes the place of those two under PUCT and Gumbel. The logits are by the moves' indices.
    fn predict(&mut self, leaf: Leaf<G>, rng: &mut Rng) -> Prediction {
        let logits = vec![0.0; leaf.game.move_indices()];
        Prediction { logits, win_rate: self.simulate(leaf, None, rng), ..Prediction::default() }
    }

    /// Hears the seed of a new game.
    fn new_game(&mut self, _seed: u64) {}

    /// How many more moves the mover should keep time for.
    fn moves_left(&self, _game: &G, _state: &G::State) -> u32 {
        20
    }
}

/// A position at the edge of the tree.
#[derive(Debug)]
pub struct Leaf<'a, G: Game> {
    /// The rules.
    pub game: &'a G,
    /// The position.
    pub state: &'a G::State,
    /// What the rules remember. It must be left as it was found.
    pub history: &'a mut G::History,
    /// Every move of the game and of the tree that led here.
    pub moves: &'a [G::Move],
}

/// What one side can expect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    /// From 0 to 1, a draw counting a half.
    pub win_rate: f32,
    /// The final margin, in points.
    pub margin: f32,
}

impl Outlook {
    /// That of a game which has ended with this `margin`.
    pub fn of_result<G: Game>(margin: Score) -> Self {
        Self { win_rate: Proof::of_margin(margin).reward(), margin: G::points(margin) as f32 }
    }

    /// What the other side can expect.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { win_rate: 1.0 - self.win_rate, margin: -self.margin }
    }
}

/// An opinion of a move, in the form of simulations that were never run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prior {
    /// How many of them the move won.
    pub wins: u16,
    /// How many of them it lost.
    pub losses: u16,
}

impl Prior {
    /// No opinion: the move is tried before any of its siblings is tried twice.
    pub const NONE: Prior = Prior { wins: 0, losses: 0 };
}

/// When each move was first made in a simulation, which is what RAVE learns from.
#[derive(Clone, Debug)]
pub struct Trace {
    first_ply: Vec<u32>,
    plies: u32,
}

impl Trace {
    const NEVER: u32 = u32::MAX;

    pub(super) fn new(move_indices: usize) -> Self {
        Self { first_ply: vec![Self::NEVER; move_indices], plies: 0 }
    }

    /// Notes the next move, by its [`Game::move_index`].
    #[inline]
    pub fn push(&mut self, move_index: usize) {
        let first = &mut self.first_ply[move_index];
        *first = self.plies.min(*first);
        self.plies += 1;
    }

    /// Notes a move from which nothing can be learnt, such as a pass.
    #[inline]
    pub fn skip(&mut self) {
        self.plies += 1;
    }

    /// Starts a playout from a leaf `depth` plies below the root.
    pub(super) fn restart(&mut self, depth: u32) {
        self.first_ply.fill(Self::NEVER);
        self.plies = depth;
    }

    /// Notes a move of the tree, on the way back up.
    pub(super) fn prepend(&mut self, move_index: usize, ply: u32) {
        self.first_ply[move_index] = ply;
    }

    /// How much the simulation says about making each move at `ply`: nothing unless the same
    /// player was the first to make it, and then from 2 down to 1 the later that was.
    pub(super) fn weights(&self, ply: u32) -> impl Fn(usize) -> f32 {
        let fade = 1.0 / (self.plies - ply) as f32;
        move |move_index| {
            let first = self.first_ply[move_index];
            let delay = first.wrapping_sub(ply);
            let counts = (first != Self::NEVER) & delay.is_multiple_of(2);
            f32::from(u8::from(counts)) * (2.0 - delay as f32 * fade)
        }
    }
}

/// No knowledge at all: every move is searched, and playouts are the game's own random ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Uniform;

impl<G: Playout> Policy<G> for Uniform {
    #[inline]
    fn simulate(&mut self, leaf: Leaf<G>, trace: Option<&mut Trace>, rng: &mut Rng) -> f32 {
        let Leaf { game, state, history, .. } = leaf;
        let margin = match trace {
            None => game.play_out(state, history, rng),
            Some(trace) => game.play_out_by_moves(state, history, rng, |mv| match game.pass() {
                Some(pass) if pass == mv => trace.skip(),
                _ => trace.push(game.move_index(mv)),
            }),
        };
        Proof::of_margin(margin).reward()
    }
}
