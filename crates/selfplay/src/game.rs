//! One game after another, each from a varied opening.

use plywood_game::{Planes, Record, Rng, Turn, rng};
use plywood_search::mcts::{Outlook, SteppedSearch};
use rand::Rng as _;
use rand::seq::IteratorRandom;

use crate::Samples;

/// The share of a value's target that comes from the next one, as in TD(λ).
const LAMBDA: f32 = 0.9;
/// Once both sides are this near to sure, most moves get a quick search and are not learnt from.
const DECIDED: f32 = 0.04;
const QUICK_CHANCE: f64 = 0.85;
const QUICK_SIMULATIONS: u64 = 4;
const QUICK_NOISE: f32 = 0.3;
/// Close games teach most, so most get the komi that the network takes for fair. Some of the others
/// get one that is far from it.
const FAIR_KOMI_CHANCE: f64 = 0.75;
const ODD_KOMI_CHANCE: f64 = 0.4;
/// Half of the games open with up to a row's worth of random moves, and a few with thrice as many.
const LONG_OPENING_CHANCE: f64 = 0.1;
/// A position that was set up has no last moves, so a network must do without them.
const NO_LAST_MOVES_CHANCE: f64 = 0.05;
/// In a game that has lasted so many moves for each cell, both sides pass if they may.
const LONGEST_GAME: f32 = 2.5;

pub struct GameInPlay<G: Planes> {
    usual_game: G,
    simulations: u64,
    rng: Rng,
    record: Record<G>,
    search: SteppedSearch<G>,
    phase: Phase,
    /// One for each move since the opening.
    moves: Vec<SearchedMove>,
    pub finished: Samples,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    FindingKomi,
    QuickSearch,
    FullSearch,
}

struct SearchedMove {
    outlook: Outlook,
    /// By the index of each legal move, if this position is to be learnt from.
    policy: Option<Vec<(usize, f32)>>,
}

impl<G: Planes> GameInPlay<G> {
    pub fn new(game: &G, simulations: u64, seed: u64) -> Self {
        let record = Record::new(game.clone());
        let mut new = Self {
            usual_game: game.clone(),
            simulations,
            rng: rng(seed),
            search: SteppedSearch::new(&record, simulations, 1.0),
            record,
            phase: Phase::FullSearch,
            moves: Vec::new(),
            finished: Samples::default(),
        };
        new.begin_game();
        new
    }

    pub fn observe(&mut self, planes: &mut [f32]) {
        let leaf = self.search.leaf();
        planes.fill(0.0);
        leaf.game.encode(leaf.state, leaf.history, leaf.moves, planes);
    }

    pub fn step(&mut self, logits: &[f32], outlook: Outlook) {
        if self.phase == Phase::FindingKomi {
            let noise = self.rng.random_range(-1.0..1.0) + self.rng.random_range(-1.0..1.0);
            self.give_points(noise - outlook.margin);
            return self.begin_search();
        }
        let Some((mv, outlook)) = self.search.resume(logits, outlook, &mut self.rng) else {
            return;
        };
        let is_full = self.phase == Phase::FullSearch;
        let policy = is_full.then(|| self.search.improved_policy().collect());
        self.moves.push(SearchedMove { outlook, policy });
        self.record.play(mv);
        if self.moves.len() as f32 > LONGEST_GAME * self.usual_game.area() as f32 {
            while let Some(pass) = self.usual_game.pass().filter(|&it| self.record.is_legal(it)) {
                let outlook = self.moves[self.moves.len() - 1].outlook.reversed();
                self.moves.push(SearchedMove { outlook, policy: None });
                self.record.play(pass);
            }
        }
        match self.record.turn() {
            Turn::Play(_) => self.begin_search(),
            Turn::Over(margin) => {
                self.add_samples(Outlook::of_result::<G>(margin));
                self.begin_game();
            }
        }
    }

    fn begin_game(&mut self) {
        let Self { usual_game: game, record, rng, .. } = self;
        *record = Record::new(game.clone());
        let side = game.area().isqrt() as i32;
        let longest = if rng.random_bool(LONG_OPENING_CHANCE) { 3 * side } else { side };
        for _ in 0..rng.random_range(-longest..=longest) {
            let moves = record.legal_moves().filter(|&mv| Some(mv) != game.pass());
            let Some(mv) = moves.choose(rng) else { break };
            record.play(mv);
            if record.margin().is_some() {
                record.undo();
            }
        }
        let is_fair = rng.random_bool(FAIR_KOMI_CHANCE);
        if !is_fair && rng.random_bool(ODD_KOMI_CHANCE) {
            let points = side as f32 * rng.random_range(-2.5..2.5);
            self.give_points(points);
        }
        self.begin_search();
        if is_fair && self.usual_game.with_extra_points(self.record.state(), 0.0).is_some() {
            self.phase = Phase::FindingKomi;
        }
    }

    /// Changes the komi, if there is one, in favour of the side to move.
    fn give_points(&mut self, points: f32) {
        if let Some(game) = self.record.game().with_extra_points(self.record.state(), points) {
            let earlier = std::mem::replace(&mut self.record, Record::new(game));
            earlier.moves().iter().for_each(|&mv| self.record.play(mv));
        }
    }

    fn begin_search(&mut self) {
        let is_decided = self.moves.last_chunk().is_some_and(|[one, other]| {
            (one.outlook.win_rate - other.outlook.win_rate).abs() > 1.0 - 2.0 * DECIDED
        });
        let (phase, simulations, noise) = match is_decided && self.rng.random_bool(QUICK_CHANCE) {
            true => (Phase::QuickSearch, QUICK_SIMULATIONS, QUICK_NOISE),
            false => (Phase::FullSearch, self.simulations, 1.0),
        };
        self.phase = phase;
        self.search.restart(&self.record, simulations, noise);
    }

    /// Takes back the moves of a game that has ended with this `result` for the side to move.
    fn add_samples(&mut self, result: Outlook) {
        let Self { record, finished, rng, .. } = self;
        let game = record.game().clone();
        let mut owners = vec![0.0; game.area()];
        game.owners(record.state(), &mut owners);
        let mut target = result;
        for SearchedMove { outlook, policy } in self.moves.drain(..).rev() {
            record.undo();
            owners.iter_mut().for_each(|owner| *owner = -*owner);
            target = target.reversed();
            target.win_rate += (1.0 - LAMBDA) * (outlook.win_rate - target.win_rate);
            target.margin += (1.0 - LAMBDA) * (outlook.margin - target.margin);
            let Some(policy) = policy else { continue };

            let moves = if rng.random_bool(NO_LAST_MOVES_CHANCE) { &[] } else { record.moves() };
            let planes = new_row(&mut finished.planes, G::PLANES * game.area());
            game.encode(record.state(), record.history(), moves, planes);
            let legal = new_row(&mut finished.legal, game.move_indices());
            let probabilities = new_row(&mut finished.policy, game.move_indices());
            for (index, probability) in policy {
                (legal[index], probabilities[index]) = (true, probability);
            }
            finished.value.push(2.0 * target.win_rate - 1.0);
            finished.margin.push(target.margin);
            finished.ownership.extend(&owners);
        }
    }
}

fn new_row<T: Clone + Default>(rows: &mut Vec<T>, length: usize) -> &mut [T] {
    let start = rows.len();
    rows.resize(start + length, T::default());
    &mut rows[start..]
}
