use std::sync::Arc;

use plywood_game::{Game, Playout, Record, Turn, rng, substream};
use rand::seq::SliceRandom;

/// Where a pair of games begins.
#[derive(Clone, Debug)]
pub struct Opening<G: Game> {
    /// The rules, and the moves that are made for the players.
    pub record: Record<G>,
    /// What a reader of the log needs besides the moves and the match's rules: a position that
    /// was set up, or a row of coins.
    pub start: Option<String>,
}

impl<G: Game> From<Record<G>> for Opening<G> {
    fn from(record: Record<G>) -> Self {
        Self { record, start: None }
    }
}

/// An opening for each round of a match. It depends on the round's number alone, so threads,
/// shards and resumed runs agree on it.
#[derive(Clone)]
pub struct Openings<G: Game> {
    by_round: Arc<dyn Fn(u64) -> Opening<G> + Send + Sync>,
    /// One that starts from a set position, if any is known to.
    set_up: Option<Opening<G>>,
}

impl<G: Game> Openings<G> {
    /// Whatever `opening` gives for each round, counted from 0.
    pub fn from_fn(opening: impl Fn(u64) -> Opening<G> + Send + Sync + 'static) -> Self {
        Self { by_round: Arc::new(opening), set_up: None }
    }

    /// A [`random_opening`] for each round.
    pub fn random(game: G, plies: usize, seed: u64) -> Self
    where
        G: Playout,
    {
        Self::from_fn(move |round| random_opening(&game, plies, substream(seed, round)).into())
    }

    /// The items of `list` in order, over and over; `None` if it has none.
    pub fn cycling(list: Vec<Opening<G>>) -> Option<Self> {
        let length = list.len() as u64;
        let set_up = first_set_up(&list);
        let by_round = Arc::new(move |round: u64| list[(round % length) as usize].clone());
        (length > 0).then_some(Self { by_round, set_up })
    }

    /// First the items of `list`, each once, in an order that `seed` fixes; then these openings.
    #[must_use]
    pub fn after_shuffled(self, mut list: Vec<Opening<G>>, seed: u64) -> Self {
        list.shuffle(&mut rng(seed));
        let set_up = first_set_up(&list).or_else(|| self.set_up.clone());
        let by_round = Arc::new(move |round: u64| {
            list.get(round as usize).cloned().unwrap_or_else(|| self.get(round))
        });
        Self { by_round, set_up }
    }

    /// The opening of one round.
    pub(crate) fn get(&self, round: u64) -> Opening<G> {
        (self.by_round)(round)
    }

    /// The one that a player is least likely to take.
    pub(crate) fn most_demanding(&self) -> Opening<G> {
        self.set_up.clone().unwrap_or_else(|| self.get(0))
    }
}

fn first_set_up<G: Game>(list: &[Opening<G>]) -> Option<Opening<G>> {
    list.iter().find(|opening| opening.start.is_some()).cloned()
}

/// A game after `plies` random moves that `seed` fixes. It stops short of a move that ends it.
pub fn random_opening<G: Playout>(game: &G, plies: usize, seed: u64) -> Record<G> {
    random_moves(Record::new(game.clone()), plies, seed)
}

/// The same from any unfinished game.
pub fn random_moves<G: Playout>(mut record: Record<G>, plies: usize, seed: u64) -> Record<G> {
    let (game, mut rng) = (record.game().clone(), rng(seed));
    for _ in 0..plies {
        let Turn::Play(moves) = record.turn() else { break };
        record.play(game.random_move(record.state(), moves, &mut rng));
    }
    if record.margin().is_some() {
        record.undo();
    }
    record
}
