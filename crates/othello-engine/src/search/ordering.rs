//! Which move to try first.
//!
//! One move that beats the threshold ends a search, so the best to start with is the one with the
//! most chance of that for the least work. Its *order score* weighs the two: the chance grows with
//! the move's estimated lead over the threshold, and the work with the number of replies.

use arrayvec::ArrayVec;
use plywood_game::Score;
use plywood_othello::kernel::Kernel;
use plywood_othello::{Bitboard, Board, Square};
use plywood_othello_eval::DISC;

/// More than the empty squares of any board on which a move can be made.
pub(super) const MAX_MOVES: usize = 64;
const HASH_MOVE_SCORE: Score = 1 << 22;

/// The squares beside a corner, which are seldom the best to play.
pub(super) const BESIDE_CORNERS: Bitboard = Bitboard::CORNERS.neighbours();

pub(super) const EDGES: Bitboard = Bitboard(0xff81_8181_8181_81ff);

/// What each thing adds to an order score near the end, with no evaluation to go by. These gave the
/// solver the fewest nodes.
pub(super) mod fastest_first {
    use plywood_game::Score;

    pub(crate) const PARITY: Score = 14;
    pub(crate) const CORNER: Score = 12;
    pub(crate) const EDGE_DISC: Score = 7;
    pub(crate) const OPEN_SQUARE: Score = -5;
    pub(crate) const REPLY: Score = -32;
}

static NEIGHBOURS: [Bitboard; 64] = {
    let mut neighbours = [Bitboard::EMPTY; 64];
    let mut index = 0;
    while index < 64 {
        neighbours[index] = Bitboard(1 << index).neighbours();
        index += 1;
    }
    neighbours
};

/// A move, with the board and the replies after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Child {
    pub board: Board,
    pub replies: Bitboard,
    pub square: Square,
}

impl Child {
    #[inline(always)]
    pub fn new(kernel: impl Kernel, parent: Board, square: Square) -> Self {
        let board = kernel.play(parent, square);
        Self { board, replies: kernel.moves(board), square }
    }

    #[inline(always)]
    pub fn flips(&self, parent: Board) -> Bitboard {
        parent.opponent() ^ self.board.mover()
    }

    /// The replies, a corner counting twice.
    #[inline(always)]
    fn mobility(&self) -> Score {
        (self.replies.count() + (self.replies & Bitboard::CORNERS).count()) as Score
    }

    /// The empty squares beside the discs of the side that made the move (potential mobility).
    #[inline(always)]
    fn exposure(&self) -> Score {
        (self.board.opponent().neighbours() & self.board.empty()).count() as Score
    }

    /// That side's discs on the edges. They are soon stable, and then cut the search short.
    #[inline(always)]
    fn edge_discs(&self) -> Score {
        (self.board.opponent() & EDGES).count() as Score
    }

    /// The empty squares beside the move.
    #[inline(always)]
    fn room(&self) -> Score {
        (NEIGHBOURS[self.square.index()] & self.board.empty()).count() as Score
    }

    /// The order score near the end.
    #[inline(always)]
    pub fn fastest_first_score(&self, odd_quadrants: Bitboard) -> Score {
        use fastest_first::*;
        PARITY * Score::from(odd_quadrants.contains(self.square))
            + CORNER * Score::from(Bitboard::CORNERS.contains(self.square))
            + EDGE_DISC * self.edge_discs()
            + OPEN_SQUARE * (self.exposure() + self.room())
            + REPLY * self.mobility()
    }

    /// The order score in a search to the end, from the move's estimated `lead` over the threshold.
    #[inline(always)]
    pub fn endgame_order_score(&self, lead: Score) -> Score {
        /// The lead that it is worth giving up for so many replies. Each costs less than the last.
        const WORK: [Score; 16] = [
            0, 450, 764, 1026, 1256, 1458, 1642, 1814, 1972, 2120, 2260, 2394, 2520, 2642, 2758,
            2872,
        ];
        /// A move with this lead will very likely beat the threshold, so more counts only half.
        const AMPLE_LEAD: Score = 6 * DISC;
        let chance = lead - (lead - AMPLE_LEAD).max(0) / 2;
        let later_work = 20 * self.exposure() + 30 * self.room() - 60 * self.edge_discs();
        chance - WORK[self.mobility().min(15) as usize] - later_work
    }

    /// The order score in a search to a fixed depth, where a reply costs only a third of a disc.
    #[inline(always)]
    pub fn midgame_order_score(&self, lead: Score) -> Score {
        lead - DISC / 3 * self.mobility()
    }
}

/// Moves that come out the highest score first. They are picked, not sorted: the first one
/// usually ends the search.
pub(super) struct MoveList {
    children: ArrayVec<Child, MAX_MOVES>,
    /// For each move not yet taken, its order score above its place in `children`.
    keys: ArrayVec<Score, MAX_MOVES>,
    /// The highest of `keys`, kept up as they are added.
    top: Score,
}

impl MoveList {
    const TAKEN: Score = Score::MIN;

    #[inline(always)]
    pub fn new() -> Self {
        Self { children: ArrayVec::new(), keys: ArrayVec::new(), top: Self::TAKEN }
    }

    /// Adds the `moves` of `parent`, each with its [`fastest_first_score`](Child::fastest_first_score).
    #[inline(always)]
    pub fn add_fastest_first(
        &mut self,
        kernel: impl Kernel,
        parent: Board,
        moves: Bitboard,
        odd_quadrants: Bitboard,
        hash_move: Option<Square>,
    ) {
        for square in moves {
            let child = Child::new(kernel, parent, square);
            self.push(child, child.fastest_first_score(odd_quadrants), hash_move);
        }
    }

    /// Adds a move. The `hash_move`, which was best in an earlier search, goes first.
    #[inline(always)]
    pub fn push(&mut self, child: Child, order_score: Score, hash_move: Option<Square>) {
        let order_score =
            if hash_move == Some(child.square) { HASH_MOVE_SCORE } else { order_score };
        let earliness = (MAX_MOVES - 1 - self.keys.len()) as Score;
        let key = order_score * MAX_MOVES as Score + earliness;
        self.top = self.top.max(key);
        self.keys.push(key);
        self.children.push(child);
    }
}

impl Iterator for MoveList {
    type Item = Child;

    #[inline(always)]
    fn next(&mut self) -> Option<Child> {
        if self.top == Self::TAKEN {
            // Left to itself the compiler vectorises this loop, which is slower on so few keys.
            for &key in &self.keys {
                self.top = self.top.max(std::hint::black_box(key));
            }
            if self.top == Self::TAKEN {
                return None;
            }
        }
        let place = !self.top as usize % MAX_MOVES;
        self.keys[place] = Self::TAKEN;
        self.top = Self::TAKEN;
        Some(self.children[place])
    }
}
