//! Positions as arrays of numbers, for programs that learn.

use plywood_game::{Game, Planes};
use plywood_selfplay::{Options, SelfPlay};

use crate::error::Error;
use crate::registered::Registered;

/// A game whose positions can be shown to programs that learn.
pub(crate) trait Observed: Registered {
    /// [`Encoding::OF_PLANES`], if it has those.
    const ENCODING: Option<Encoding<Self>> = None;

    /// Marks the mover's pieces in one plane, and the opponent's in the other.
    fn observe(&self, _state: &Self::State, _planes: [&mut [i8]; 2]) {}
}

/// A position as [`Planes::encode`] takes it.
pub(crate) type Seen<'a, G> =
    (&'a <G as Game>::State, &'a <G as Game>::History, &'a [<G as Game>::Move]);

type Started = Result<Box<dyn SelfPlay>, Error>;

/// What [`Planes`] give a game, for code that also serves the games that have none.
pub(crate) struct Encoding<G: Game> {
    pub name: &'static str,
    pub planes: usize,
    pub shape: fn(&G) -> [usize; 2],
    encode: fn(&G, Seen<G>, &mut [f32]),
    pub self_play: fn(&G, Options) -> Started,
}

impl<G: Planes> Encoding<G> {
    pub const OF_PLANES: Option<Self> = Some(Self {
        name: G::ENCODING,
        planes: G::PLANES,
        shape: G::shape,
        encode: |game, (state, history, moves), planes| game.encode(state, history, moves, planes),
        self_play: |game, options| plywood_selfplay::start(game, options).map_err(Error::unusable),
    });
}

pub(crate) fn encoding<G: Observed>() -> Result<Encoding<G>, Error> {
    G::ENCODING.ok_or_else(|| Error::Unusable(format!("{} has no board to observe", G::NAME)))
}

/// For each byte, its bits as eight bytes.
static SPREAD: [[bool; 8]; 256] = {
    let mut spread = [[false; 8]; 256];
    let mut index = 0;
    while index < 8 * 256 {
        spread[index / 8][index % 8] = ((index / 8) >> (index % 8)) & 1 == 1;
        index += 1;
    }
    spread
};

/// Some positions as planes, whose cells are in the order of the actions that play on them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observations<T = i8> {
    /// The positions, the planes, the rows and the columns.
    pub shape: [usize; 4],
    /// In that order.
    pub cells: Vec<T>,
}

impl Observations {
    /// Two planes of 0 and 1: the mover's pieces, and then the opponent's.
    pub(crate) fn of_pieces<'a, G: Observed>(
        game: &G,
        states: impl ExactSizeIterator<Item = &'a G::State>,
    ) -> Result<Self, Error> {
        let [rows, columns] = (encoding::<G>()?.shape)(game);
        let shape = [states.len(), 2, rows, columns];
        let mut cells = vec![0; shape.iter().product()];
        for (state, planes) in states.zip(cells.chunks_exact_mut(2 * rows * columns)) {
            let (own, other) = planes.split_at_mut(rows * columns);
            game.observe(state, [own, other]);
        }
        Ok(Self { shape, cells })
    }
}

impl Observations<f32> {
    /// No positions yet, which are to have all the planes that a network reads.
    pub(crate) fn for_network<G: Observed>(game: &G) -> Result<Self, Error> {
        let Encoding { planes, shape, .. } = encoding::<G>()?;
        let [rows, columns] = shape(game);
        Ok(Self { shape: [0, planes, rows, columns], cells: Vec::new() })
    }

    pub(crate) fn push<G: Observed>(&mut self, game: &G, position: Seen<G>) {
        let start = self.cells.len();
        self.shape[0] += 1;
        self.cells.resize(self.shape.iter().product(), 0.0);
        (G::ENCODING.expect("it has planes").encode)(game, position, &mut self.cells[start..]);
    }
}

/// Writes a bit of `words` to each cell of `plane`.
#[inline(always)]
pub(crate) fn spread<T: Copy + From<bool>>(words: &[u64], plane: &mut [T]) {
    let cells_of =
        |byte: usize| SPREAD[usize::from((words[byte / 8] >> (8 * (byte % 8))) as u8)].map(T::from);
    let (whole, rest) = plane.as_chunks_mut();
    for (byte, cells) in whole.iter_mut().enumerate() {
        *cells = cells_of(byte);
    }
    if !rest.is_empty() {
        rest.copy_from_slice(&cells_of(whole.len())[..rest.len()]);
    }
}
