//! The samples of one game, at three bytes each.

use std::io::{self, Read};

use plywood_game::Score;
use plywood_othello::{Bitboard, Board, Square};
use plywood_othello_eval::DISC;

/// A position in which the mover has a move, and its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// The position.
    pub board: Board,
    /// The mover's final margin with best play, in discs.
    pub score: f32,
    /// Whether the solver proved `score`; if not, searches of the game's later positions estimated it.
    pub is_exact: bool,
}

/// The samples of one game. They resemble each other, so a test set takes whole games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SampleGame {
    start: Board,
    exact_empties: u8,
    /// For each [`Label`], its square and then its value.
    labels: Box<[[u8; 3]]>,
    /// In place of those, positions that no moves are known to join: each board, and its value.
    listed: Box<[(Board, i16)]>,
}

/// A value in the search's units, and the way to its position.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub square: Square,
    pub value: Score,
    /// If not, the value is of the game's position, and `square` is played from it. A sibling is
    /// the position after a move that the game did not take.
    pub is_sibling: bool,
}

const SIBLING_BIT: u8 = 0x80;
/// The two sets of discs, the exact empties and the number of labels.
const HEAD_BYTES: usize = 18;
/// In place of the discs, which no board can have. The number of listed positions follows it.
const LIST_MARK: [u8; 16] = [0xff; 16];
/// The two sets of discs and the value.
const LISTED_BYTES: usize = 18;

/// The position in which the next move is made.
pub(super) fn after_any_pass(board: Board) -> Board {
    if board.moves().is_empty() { board.pass() } else { board }
}

impl SampleGame {
    /// There must be fewer than 256 labels.
    pub(super) fn new(start: Board, exact_empties: u8, labels: &[Label]) -> Self {
        let encode = |label: &Label| {
            let [low, high] = (label.value as i16).to_le_bytes();
            let flag = if label.is_sibling { SIBLING_BIT } else { 0 };
            [label.square.index() as u8 | flag, low, high]
        };
        Self {
            start,
            exact_empties,
            labels: labels.iter().map(encode).collect(),
            listed: [].into(),
        }
    }

    /// Gathers positions into games. Each comes with the mover's final margin in discs, and with its
    /// game as [`number_games`](plywood_othello::number_games) gives it. A forced pass is made
    /// first, and a finished game or a score beyond 64 is left out.
    pub fn gather(positions: impl IntoIterator<Item = (Board, f32, usize)>) -> Vec<Self> {
        let mut games: Vec<Vec<_>> = Vec::new();
        for (board, score, game) in positions {
            let start = after_any_pass(board);
            let score = if start == board { score } else { -score };
            games.resize_with(games.len().max(game + 1), Vec::new);
            if !start.is_over() && score.abs() <= 64.0 {
                games[game].push((start, (score * DISC as f32).round() as i16));
            }
        }
        games.iter().flat_map(|game| game.chunks(u16::MAX.into())).map(Self::of_list).collect()
    }

    fn of_list(listed: &[(Board, i16)]) -> Self {
        // One position takes less room as a game that ends after its first move.
        if let [(board, value)] = *listed
            && let Some(square) = board.moves().into_iter().next()
        {
            return Self::new(
                board,
                0,
                &[Label { square, value: value.into(), is_sibling: false }],
            );
        }
        Self { listed: listed.into(), ..Self::new(Board::START, 0, &[]) }
    }

    /// How many samples there are.
    pub fn len(&self) -> usize {
        self.labels.len() + self.listed.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The samples, in the order of play. Any siblings of a move come before its position.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        let listed = |&(board, value)| Sample {
            board,
            score: f32::from(value) / DISC as f32,
            is_exact: false,
        };
        self.played().chain(self.listed.iter().map(listed))
    }

    fn played(&self) -> impl Iterator<Item = Sample> {
        self.labels.iter().scan(after_any_pass(self.start), |position, &[code, low, high]| {
            let square = Square::new((code & !SIBLING_BIT).into())?;
            let child = after_any_pass(position.try_play(square)?);
            let is_sibling = code & SIBLING_BIT != 0;
            let board = if is_sibling { child } else { std::mem::replace(position, child) };
            let score = f32::from(i16::from_le_bytes([low, high])) / DISC as f32;
            let is_exact = board.empties() <= self.exact_empties.into();
            (score.abs() <= 64.0).then_some(Sample { board, score, is_exact })
        })
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let discs = |board: Board| [board.mover(), board.opponent()].map(|it| it.0.to_le_bytes());
        if self.listed.is_empty() {
            let counts = [self.exact_empties, self.labels.len() as u8];
            return [discs(self.start).as_flattened(), &counts, self.labels.as_flattened()]
                .concat();
        }
        let mut bytes = [&LIST_MARK[..], &(self.listed.len() as u16).to_le_bytes()].concat();
        for &(board, value) in &self.listed {
            bytes.extend(discs(board).as_flattened());
            bytes.extend(value.to_le_bytes());
        }
        bytes
    }

    /// Takes the bytes of a game from `source`, and `more` after them.
    pub(super) fn read_bytes(source: &mut impl Read, more: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; HEAD_BYTES];
        source.read_exact(&mut bytes)?;
        let length = match bytes.strip_prefix(&LIST_MARK) {
            Some(&[low, high]) => LISTED_BYTES * usize::from(u16::from_le_bytes([low, high])),
            _ => 3 * usize::from(bytes[HEAD_BYTES - 1]),
        };
        bytes.resize(HEAD_BYTES + length + more, 0);
        source.read_exact(&mut bytes[HEAD_BYTES..])?;
        Ok(bytes)
    }

    /// The game, if its moves are legal and its values possible.
    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (discs, rest) = bytes.split_first_chunk()?;
        let (&[exact_empties, _], rest) = rest.split_first_chunk()?;
        if *discs == LIST_MARK {
            let listed: Option<Vec<_>> = rest.as_chunks().0.iter().map(read_listed).collect();
            return Some(Self::of_list(&listed?));
        }
        let labels = rest.as_chunks().0.into();
        let game = Self { start: read_board(discs)?, exact_empties, labels, listed: [].into() };
        (game.samples().count() == game.len()).then_some(game)
    }
}

fn read_board(discs: &[u8; 16]) -> Option<Board> {
    let bitboard = |side: usize| Bitboard(u64::from_le_bytes(discs.as_chunks().0[side]));
    Board::new(bitboard(0), bitboard(1))
}

fn read_listed(&[ref discs @ .., low, high]: &[u8; LISTED_BYTES]) -> Option<(Board, i16)> {
    let (board, value) = (read_board(discs)?, i16::from_le_bytes([low, high]));
    (!board.moves().is_empty() && Score::from(value).abs() <= 64 * DISC).then_some((board, value))
}
