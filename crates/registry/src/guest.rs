//! Players that the calling program brings to a match, for any game.

use std::collections::BTreeMap;
use std::sync::Arc;

use plywood_game::{
    Answer, Candidate, Clock, Decision, Player, PlayerError, Record, Rng, Stop, rng,
};
use plywood_search::batched::{self, Line};
use plywood_search::mcts::{MctsOptions, Uct};
use rand::Rng as _;

use crate::any_record::AnyRecord;
use crate::error::Error;
use crate::formats::Filed;
use crate::observation::{Observations, Observed};
use crate::review::Analysed;

type Choose = dyn Fn(Box<dyn AnyRecord>) -> Result<Option<String>, PlayerError> + Send + Sync;
type Evaluate<T> = dyn Fn(Observations<T>) -> Result<Vec<f32>, PlayerError> + Send + Sync;

/// A player that no text specifies.
#[derive(Clone, derive_more::Debug)]
pub struct Guest {
    /// How it finds its moves.
    #[debug(skip)]
    pub kind: GuestKind,
    /// A checksum for each thing that it is made of, by which a folder tells it from other players
    /// of its name.
    pub contents: BTreeMap<String, u32>,
}

/// How a [`Guest`] finds its moves.
#[derive(Clone)]
pub enum GuestKind {
    /// A function that is shown the game, and gives a move as text, or none to resign.
    Choosing(Arc<Choose>),
    /// A search with a function that values positions for their sides to move.
    Searching(GuestSearch, GuestEvaluation),
}

/// What such a function is shown.
#[derive(Clone)]
pub enum GuestEvaluation {
    /// Each side's pieces.
    OfPieces(Arc<Evaluate<i8>>),
    /// All the planes that a network reads.
    OfPlanes(Arc<Evaluate<f32>>),
}

/// A search that has many positions evaluated at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GuestSearch {
    /// [`batched::alphabeta`].
    AlphaBeta {
        /// The plies to search.
        depth: u32,
    },
    /// [`Uct::choose_in_batches`].
    Uct {
        /// The leaves to evaluate for a move.
        playouts: u32,
        /// How many of them at once.
        batch: u32,
        /// The weight of UCB1's exploration.
        exploration: f32,
    },
}

impl GuestKind {
    pub(crate) fn player<G: Observed + Filed + Analysed>(&self) -> Box<dyn Player<G>> {
        Box::new(GuestPlayer { kind: self.clone(), rng: rng(0) })
    }
}

struct GuestPlayer {
    kind: GuestKind,
    rng: Rng,
}

impl<G: Observed + Filed + Analysed> Player<G> for GuestPlayer {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.rng = rng(seed);
        Ok(())
    }

    fn choose(&mut self, record: &Record<G>, _: &Clock, stop: &Stop) -> Answer<G::Move> {
        match &self.kind {
            GuestKind::Choosing(choose) => {
                let Some(text) = choose(Box::new(record.clone()))? else {
                    return Ok(Decision::Resign);
                };
                let mv = record.game().parse_move(&text).map_err(failure)?;
                Ok(Decision::Play(Candidate::bare(mv)))
            }
            GuestKind::Searching(search, evaluate) => {
                search.run(record, evaluate, &mut self.rng, stop).map(Decision::Play)
            }
        }
    }
}

impl GuestSearch {
    fn run<G: Observed>(
        self,
        record: &Record<G>,
        evaluate: &GuestEvaluation,
        rng: &mut Rng,
        stop: &Stop,
    ) -> Result<Candidate<G::Move>, PlayerError> {
        let evaluate_lines = &mut |lines: &[Line<G>]| {
            if stop.is_requested() {
                return Err(PlayerError::new("it was stopped"));
            }
            match evaluate {
                GuestEvaluation::OfPieces(evaluate) => {
                    let states = lines.iter().map(|line| &line.state);
                    evaluate(Observations::of_pieces(record.game(), states).map_err(failure)?)
                }
                GuestEvaluation::OfPlanes(evaluate) => {
                    evaluate(planes(record, lines).map_err(failure)?)
                }
            }
        };
        match self {
            Self::AlphaBeta { depth } => batched::alphabeta(record, depth, evaluate_lines),
            Self::Uct { playouts, batch, exploration } => {
                let mut uct =
                    Uct::new(MctsOptions { exploration, ..MctsOptions::playouts(playouts.into()) });
                uct.new_game(rng.random())?;
                uct.choose_in_batches(record, batch.into(), evaluate_lines)
            }
        }
    }
}

fn planes<G: Observed>(record: &Record<G>, lines: &[Line<G>]) -> Result<Observations<f32>, Error> {
    let mut planes = Observations::for_network(record.game())?;
    let mut later = record.clone();
    for line in lines {
        line.moves.iter().for_each(|&mv| later.play(mv));
        planes.push(record.game(), (later.state(), later.history(), later.moves()));
        later.truncate(record.moves().len());
    }
    Ok(planes)
}

fn failure(cause: impl ToString) -> PlayerError {
    PlayerError::new(cause.to_string())
}
