//! Many games that are stepped together, as reinforcement learning needs them.

use plywood_game::{Record, Score, Side, Turn};
use plywood_selfplay::{Options, SelfPlay};
use rayon::prelude::*;

use crate::any_record::AnyRecord;
use crate::error::Error;
use crate::formats::Filed;
use crate::observation::{Observations, Observed, encoding};
use crate::registered::read_rules;
use crate::review::Analysed;
use crate::rules::RuleValues;

/// What a game does otherwise in a batch.
pub(crate) trait Batched: Observed + Filed + Analysed {
    /// Adds to `values` the defaults in which a batch differs from a single game.
    fn batch_rules(_values: &mut RuleValues) {}

    /// The final margin for the side that would move, if the last move alone does not give it.
    fn judged_margin(&self, _state: &Self::State, _history: &Self::History) -> Option<Score> {
        None
    }

    /// Steps the games of a batch. A game may have a quicker way than this.
    fn make_plies<'a>(&self, plies: impl Iterator<Item = Ply<'a, Self>>) {
        plies.for_each(|ply| ply.make(self));
    }
}

/// A thread takes so many games at a time.
const CHUNK: usize = 128;

/// The most games times actions, which keeps a batch's arrays under a gigabyte.
const MAX_CELLS: usize = 1 << 28;

/// Games of one kind, each of which starts again when it ends. An action is a move's number: a
/// cell's, or after those the pass.
///
/// ```
/// let mut batch = plywood_registry::find("othello")?.batch(&Default::default(), 2)?;
/// assert!(batch.legal()[37] && !batch.legal()[65]);
/// assert_eq!(batch.step(&[37, 19], false)?.done, [false, false]);
/// # Ok::<(), plywood_registry::Error>(())
/// ```
pub trait AnyBatch: Send + Sync {
    /// How many games there are, and how many actions each has.
    fn shape(&self) -> [usize; 2];

    /// For each game, whether each action is legal.
    fn legal(&self) -> &[bool];

    /// Each side's pieces in each game.
    fn observe(&self) -> Observations;

    /// The planes that a network reads.
    fn planes(&self) -> Observations<f32>;

    /// A batch with copies of the games at these `places`, each of which must be one of its own.
    fn select(&self, places: &[usize]) -> Result<Box<dyn AnyBatch>, Error>;

    /// The game at `place`, as one that starts from its present position.
    fn get(&self, place: usize) -> Box<dyn AnyRecord>;

    /// Puts an unfinished game under the same rules at `place`.
    fn set(&mut self, place: usize, record: &dyn AnyRecord) -> Result<(), Error>;

    /// Who is to move in each game.
    fn movers(&self) -> Vec<Side>;

    /// Plays an action in each game, on rayon's threads if `is_parallel`. Unless all are legal, no
    /// game changes.
    fn step(&mut self, actions: &[i64], is_parallel: bool) -> Result<Step, Error>;

    /// Starts every game again.
    fn reset(&mut self);
}

/// What one action in each game came to.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// The final margin for the side that moved, in points, or 0 if the game goes on.
    pub margins: Vec<f32>,
    /// Whether the game ended, and so has started again.
    pub done: Vec<bool>,
}

pub(crate) fn new<G: Batched>(
    rules: &RuleValues,
    games: usize,
) -> Result<Box<dyn AnyBatch>, Error> {
    let game = batch_game::<G>(rules)?;
    encoding::<G>()?;
    check_size(&game, games)?;
    let slots = vec![Slot::new(&Record::new(game.clone())); games];
    let legal = vec![false; games * game.move_indices()];
    let mut batch = Batch { moves: game.actions(), game, slots, legal };
    batch.reset();
    Ok(Box::new(batch))
}

/// Self-play has a batch's rules.
pub(crate) fn self_play<G: Batched>(
    rules: &RuleValues,
    options: Options,
) -> Result<Box<dyn SelfPlay>, Error> {
    (encoding::<G>()?.self_play)(&batch_game(rules)?, options)
}

fn batch_game<G: Batched>(rules: &RuleValues) -> Result<G, Error> {
    let mut rules = rules.clone();
    G::batch_rules(&mut rules);
    read_rules(&rules)
}

fn check_size(game: &impl Batched, games: usize) -> Result<(), Error> {
    let most = MAX_CELLS / game.move_indices();
    match (1..=most).contains(&games) {
        true => Ok(()),
        false => Err(Error::Unusable(format!("a batch has from 1 to {most} games, not {games}"))),
    }
}

struct Batch<G: Batched> {
    game: G,
    /// By action.
    moves: Vec<G::Move>,
    slots: Vec<Slot<G>>,
    legal: Vec<bool>,
}

#[derive(Clone)]
pub(crate) struct Slot<G: Batched> {
    pub state: G::State,
    history: G::History,
    mover: Side,
    /// As many as any planes show, the last one last.
    recent: [Option<G::Move>; 2],
}

impl<G: Batched> Slot<G> {
    fn new(record: &Record<G>) -> Self {
        let recent = [1, 0].map(|back| record.moves().iter().nth_back(back).copied());
        Self {
            state: *record.state(),
            history: record.history().clone(),
            mover: record.mover(),
            recent,
        }
    }

    /// Takes the position that `mv` has led to.
    #[inline(always)]
    pub fn advance(&mut self, mv: G::Move, next: G::State) {
        (self.state, self.mover, self.recent) = (next, !self.mover, [self.recent[1], Some(mv)]);
    }

    /// Marks the legal actions, or else gives the final margin for the side that would move.
    #[inline(always)]
    fn list_actions(&self, game: &G, legal: &mut [bool]) -> Option<i32> {
        match game.turn(&self.state, &self.history) {
            Turn::Over(margin) => Some(margin),
            Turn::Play(moves) => {
                legal.fill(false);
                moves.for_each(|mv| legal[game.move_index(mv)] = true);
                None
            }
        }
    }

    fn restart(&mut self, game: &G, legal: &mut [bool]) {
        (self.state, self.history) = game.start();
        (self.mover, self.recent) = (Side::Black, [None; 2]);
        self.list_actions(game, legal);
    }
}

/// A move to make in one game of a batch, and where its results go.
pub(crate) struct Ply<'a, G: Batched> {
    pub slot: &'a mut Slot<G>,
    pub mv: G::Move,
    pub legal: &'a mut [bool],
    margin: &'a mut Option<i32>,
}

impl<G: Batched> Ply<'_, G> {
    /// In the way that serves every game.
    pub fn make(self, game: &G) {
        let Self { slot, mv, legal, margin } = self;
        let next = game.play(&slot.state, &mut slot.history, mv);
        slot.advance(mv, next);
        *margin = slot.list_actions(game, legal);
        if margin.is_some() {
            *margin = game.judged_margin(&slot.state, &slot.history).or(*margin);
            slot.restart(game, legal);
        }
    }
}

impl<G: Batched> Batch<G> {
    /// Fails unless there is one legal action for each game.
    fn check(&self, actions: &[i64]) -> Result<(), Error> {
        let [games, width] = self.shape();
        if actions.len() != games {
            let given = actions.len();
            return Err(Error::Unusable(format!("there are {given} actions for {games} games")));
        }
        for (game, legal) in self.legal.chunks_exact(width).enumerate() {
            let action = actions[game];
            if !usize::try_from(action).is_ok_and(|index| legal.get(index) == Some(&true)) {
                return Err(Error::Unusable(format!("game {game}: action {action} is illegal")));
            }
        }
        Ok(())
    }
}

impl<G: Batched> AnyBatch for Batch<G> {
    fn shape(&self) -> [usize; 2] {
        [self.slots.len(), self.moves.len()]
    }

    fn legal(&self) -> &[bool] {
        &self.legal
    }

    fn observe(&self) -> Observations {
        Observations::of_pieces(&self.game, self.slots.iter().map(|slot| &slot.state))
            .expect("it has a board")
    }

    fn planes(&self) -> Observations<f32> {
        let mut planes = Observations::for_network(&self.game).expect("it has a board");
        for Slot { state, history, recent, .. } in &self.slots {
            let moves = Vec::from_iter(recent.iter().copied().flatten());
            planes.push(&self.game, (state, history, &moves));
        }
        planes
    }

    fn select(&self, places: &[usize]) -> Result<Box<dyn AnyBatch>, Error> {
        check_size(&self.game, places.len())?;
        let width = self.moves.len();
        Ok(Box::new(Self {
            game: self.game.clone(),
            moves: self.moves.clone(),
            slots: places.iter().map(|&place| self.slots[place].clone()).collect(),
            legal: places
                .iter()
                .flat_map(|place| &self.legal[place * width..][..width])
                .copied()
                .collect(),
        }))
    }

    fn get(&self, place: usize) -> Box<dyn AnyRecord> {
        let Slot { state, history, mover, .. } = self.slots[place].clone();
        Box::new(Record::from_state(self.game.clone(), state, history, mover))
    }

    fn set(&mut self, place: usize, record: &dyn AnyRecord) -> Result<(), Error> {
        let rules = self.game.rule_values();
        let Some(record) = record.downcast_ref::<G>().filter(|it| it.game().rule_values() == rules)
        else {
            return Err(Error::Unusable(format!("expected {} with the rules {rules:?}", G::NAME)));
        };
        if record.margin().is_some() {
            return Err(Error::unusable("the game is over"));
        }
        let width = self.moves.len();
        self.slots[place] = Slot::new(record);
        self.slots[place].list_actions(&self.game, &mut self.legal[place * width..][..width]);
        Ok(())
    }

    fn movers(&self) -> Vec<Side> {
        self.slots.iter().map(|slot| slot.mover).collect()
    }

    fn step(&mut self, actions: &[i64], is_parallel: bool) -> Result<Step, Error> {
        self.check(actions)?;
        let [games, width] = self.shape();
        let Self { game, moves, slots, legal } = self;
        let mut margins = vec![None; games];
        let play = |slots: &mut [Slot<G>],
                    legal: &mut [bool],
                    actions: &[i64],
                    margins: &mut [Option<i32>]| {
            let games = slots.iter_mut().zip(actions);
            let results = legal.chunks_exact_mut(width).zip(margins);
            game.make_plies(games.zip(results).map(|((slot, &action), (legal, margin))| Ply {
                slot,
                mv: moves[action as usize],
                legal,
                margin,
            }));
        };
        if is_parallel {
            let chunks = (
                slots.par_chunks_mut(CHUNK),
                legal.par_chunks_mut(CHUNK * width),
                actions.par_chunks(CHUNK),
                margins.par_chunks_mut(CHUNK),
            );
            chunks
                .into_par_iter()
                .for_each(|(slots, legal, actions, margins)| play(slots, legal, actions, margins));
        } else {
            play(slots, legal, actions, &mut margins);
        }
        let points = |margin: &Option<i32>| G::points(-margin.unwrap_or(0)) as f32;
        Ok(Step {
            margins: margins.iter().map(points).collect(),
            done: margins.iter().map(Option::is_some).collect(),
        })
    }

    fn reset(&mut self) {
        let rows = self.legal.chunks_exact_mut(self.moves.len());
        for (slot, legal) in self.slots.iter_mut().zip(rows) {
            slot.restart(&self.game, legal);
        }
    }
}
