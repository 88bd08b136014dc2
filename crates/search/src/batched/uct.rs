use std::ops::Range;

use plywood_game::{Candidate, Game, PlayerError, Record, Rng, Turn, Value};
use rand::seq::SliceRandom;

use super::{Evaluate, evaluated};
use crate::finding::game_over;

/// The most visited move of a tree search that evaluates its leaves, from -1 for a loss to 1 for a
/// win, in place of playing them out. Up to `batch` are evaluated together. Meanwhile each counts as a
/// loss for every move towards it (a virtual loss), so that the others go elsewhere.
pub fn uct<G: Game>(
    record: &Record<G>,
    playouts: u32,
    batch: u32,
    exploration: f32,
    rng: &mut Rng,
    evaluate: &mut Evaluate<G>,
) -> Result<Candidate<G::Move>, PlayerError> {
    let first = record.legal_moves().next().ok_or_else(game_over)?;
    let root = Node { visits: 1, ..Node::new(first) };
    let mut tree =
        Tree { record, history: record.history().clone(), nodes: vec![root], exploration };
    let mut done = 0;
    while done < playouts.max(1) {
        let count = batch.min(playouts - done).max(1);
        let (paths, leaves): (Vec<_>, Vec<_>) =
            (0..count).filter_map(|_| tree.descend(rng)).unzip();
        for (path, value) in paths.iter().zip(evaluated::<G>(evaluate, &leaves)?) {
            tree.back_up(path, value.clamp(-1.0, 1.0));
        }
        done += count;
    }
    let rank = |node: &&Node<_>| (node.visits, node.rewards.to_bits());
    let best =
        tree.nodes[tree.nodes[0].children.clone()].iter().max_by_key(rank).expect("it has moves");
    let value = Some(Value::WinRate((best.rewards / best.visits as f32).into()));
    Ok(Candidate { value, nodes: done.into(), ..Candidate::bare(best.mv) })
}

struct Node<M> {
    mv: M,
    visits: u32,
    /// Each from 0 to 1, for the side that makes the move.
    rewards: f32,
    children: Range<usize>,
}

impl<M> Node<M> {
    fn new(mv: M) -> Self {
        Self { mv, visits: 0, rewards: 0.0, children: 0..0 }
    }
}

struct Tree<'a, G: Game> {
    record: &'a Record<G>,
    history: G::History,
    nodes: Vec<Node<G::Move>>,
    exploration: f32,
}

impl<G: Game> Tree<'_, G> {
    /// The way to a new leaf and its position, unless that ends the game and so needs no evaluate.
    fn descend(&mut self, rng: &mut Rng) -> Option<(Vec<usize>, G::State)> {
        let game = self.record.game();
        let mut state = *self.record.state();
        let mut path = Vec::new();
        let mut index = 0;
        let margin = loop {
            self.nodes[index].visits += 1;
            if self.nodes[index].children.is_empty() {
                match game.turn(&state, &self.history) {
                    Turn::Over(margin) => break Some(margin),
                    Turn::Play(_) if self.nodes[index].visits == 1 => break None,
                    Turn::Play(moves) => self.expand(index, moves, rng),
                }
            }
            index = self.select(index);
            state = game.play(&state, &mut self.history, self.nodes[index].mv);
            path.push(index);
        };
        path.iter().for_each(|_| game.retract(&mut self.history));
        margin.inspect(|margin| self.back_up(&path, margin.signum() as f32));
        margin.is_none().then_some((path, state))
    }

    fn expand(&mut self, index: usize, moves: G::Moves, rng: &mut Rng) {
        let start = self.nodes.len();
        self.nodes.extend(moves.map(Node::new));
        self.nodes[start..].shuffle(rng);
        self.nodes[index].children = start..self.nodes.len();
    }

    /// By UCB1.
    fn select(&self, parent: usize) -> usize {
        let Node { visits, ref children, .. } = self.nodes[parent];
        let exploration = self.exploration * (visits as f32).ln().sqrt();
        let bound = |index: &usize| match self.nodes[*index] {
            Node { visits: 0, .. } => f32::INFINITY,
            Node { visits, rewards, .. } => {
                (rewards + exploration * (visits as f32).sqrt()) / visits as f32
            }
        };
        children
            .clone()
            .max_by(|one, other| bound(one).total_cmp(&bound(other)))
            .expect("it has children")
    }

    /// `value` is for the side to move at the end of `path`.
    fn back_up(&mut self, path: &[usize], value: f32) {
        let mut reward = (1.0 - value) / 2.0;
        for &index in path.iter().rev() {
            self.nodes[index].rewards += reward;
            reward = 1.0 - reward;
        }
    }
}
