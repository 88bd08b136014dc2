//! A player that evolves lines of play.
//!
//! A line that ends well for one side usually does so because the other blunders, so its own value
//! is no fitness. Instead all lines so far are merged into a tree and valued by minimax, and a line
//! is the fitter the less either side gives away along it. The population thus gathers round the
//! line of best play, and its mutants keep trying to refute it.

use std::time::Duration;

use plywood_game::{
    Answer, Clock, Decision, Evaluator, Game, NodeBudget, Player, PlayerError, Record, Stop,
    substream,
};

use super::lines::{LineTree, Lines};
use super::{Breeding, Evolution};
use crate::finding::game_over;
use crate::{Finding, Limits};

/// Evolution ends when the tree has this many nodes (128 MiB).
const MAX_TREE_NODES: usize = 1 << 23;

/// How a [`GeneticPlayer`] searches. It stops at the first limit that it reaches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GeneticOptions {
    /// How many plies a line has, from 1 to [`Limits::MAX_DEPTH`].
    pub depth: u32,
    /// How the lines are bred.
    pub breeding: Breeding,
    /// The most generations for a move.
    pub generations: Option<u64>,
    /// The most time for a move.
    pub time: Option<Duration>,
}

impl Default for GeneticOptions {
    fn default() -> Self {
        Self { depth: 4, breeding: Breeding::default(), generations: Some(100), time: None }
    }
}

/// Chooses a move by evolving lines of play from the present position.
#[derive(Clone, Debug)]
pub struct GeneticPlayer<E> {
    evaluator: E,
    options: GeneticOptions,
    seed: u64,
}

impl<E> GeneticPlayer<E> {
    /// A player that values the ends of its lines with `evaluator`.
    pub fn new(evaluator: E, options: GeneticOptions) -> Self {
        Self { evaluator, options, seed: 0 }
    }

    fn evolve<G: Game>(&self, record: &Record<G>, budget: &NodeBudget) -> Option<Finding<G::Move>>
    where
        E: Evaluator<G>,
    {
        let game = record.game();
        let root = record.state();
        let mut history = record.history().clone();
        let depth = Limits::depth(self.options.depth).plies();
        let species = Lines { plies: depth as usize };
        let seed = substream(self.seed, game.key(root));
        let mut evolution = Evolution::new(&species, self.options.breeding, seed);
        let mut tree = LineTree::new();
        let mut votes = vec![0; record.legal_moves().count()];
        loop {
            for line in evolution.population() {
                tree.add((game, &self.evaluator), (root, &mut history), 0, line);
            }
            let fitness: Vec<_> =
                evolution.population().iter().map(|line| -tree.regret(line)).collect();
            evolution.advance(&species, &fitness);
            let generation = evolution.generations();
            // The leader of the moment may only lack its refutation, so each generation votes, and
            // the later ones, which know more, count for more.
            let (leader, _) = tree.first_moves().enumerate().max_by_key(|&(_, worth)| worth)?;
            votes[leader] += generation;
            let is_last = self.options.generations.is_some_and(|last| generation >= last);
            if is_last || budget.is_late() || tree.len() >= MAX_TREE_NODES {
                break;
            }
        }
        let moves = record.legal_moves().zip(tree.first_moves()).zip(votes);
        let ((mv, worth), _) = moves.max_by_key(|&(_, votes)| votes)?;
        let nodes = evolution.generations() * evolution.population().len() as u64;
        Some(Finding { worth: worth?, depth, nodes, ..Finding::unsearched(mv) })
    }
}

impl<G: Game, E: Evaluator<G>> Player<G> for GeneticPlayer<E> {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.seed = seed;
        Ok(())
    }

    fn choose(&mut self, record: &Record<G>, clock: &Clock, stop: &Stop) -> Answer<G::Move> {
        let limits = Limits { time: self.options.time, ..Limits::default() }.within(clock);
        let best = self.evolve(record, &limits.budget(stop)).ok_or_else(game_over)?;
        Ok(Decision::Play(best.into_candidate(&self.evaluator)))
    }
}
