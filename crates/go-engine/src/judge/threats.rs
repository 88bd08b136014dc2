//! Whether living stones can be captured by a run of ataris, as the last liberties are filled.

use plywood_game::{Game, Side};
use plywood_go::{Go, Grid, History, KoRule, Move, Point, PointSet, Position, Rules};

/// The most moves of the attacker's.
const LONGEST_ATTACK: u32 = 6;

/// An attack that is not found within so many positions is taken not to exist.
const MAX_NODES: u32 = 3000;

/// The moves with which the mover can force the capture of some of the `living` stones. Its first move is
/// beside a string that has a stone in `near`.
pub fn attacks(
    position: &Position,
    living: PointSet,
    near: PointSet,
) -> impl Iterator<Item = Point> + use<> {
    let (position, size) = (*position, position.board.size());
    let mut search = Search {
        grid: Grid::full(size),
        living: living - position.board.empty(),
        dead: Grid::full(size).all() - living,
        nodes: 0,
    };
    let line = Line { played: PointSet::EMPTY, moves_left: LONGEST_ATTACK, may_be_quiet: true };
    search.liberties(&position, !position.mover, near, 3).filter(move |&point| {
        search.nodes = 0;
        search.succeeds(&position, point, line)
    })
}

/// The position after a legal move.
pub fn after(position: &Position, mv: Move) -> Option<Position> {
    let go = Go::new(position.board.size(), Rules::default().with_ko(KoRule::Simple));
    let history = &mut History::default();
    go.check(position, history, mv).ok().map(|()| go.play(position, history, mv))
}

#[derive(Clone, Copy)]
struct Line {
    played: PointSet,
    moves_left: u32,
    /// One move of an attack need not be an atari.
    may_be_quiet: bool,
}

struct Search {
    grid: Grid,
    living: PointSet,
    dead: PointSet,
    nodes: u32,
}

impl Search {
    fn succeeds(&mut self, position: &Position, point: Point, mut line: Line) -> bool {
        let Some(next) = self.play(position, Move::Place(point)) else { return false };
        let (board, defender) = (&next.board, next.mover);
        let captured = position.board.stones(defender) - board.stones(defender);
        let string = board.string(point);
        let is_in_atari = board.liberties(string).len() == 1;
        let is_snapback =
            is_in_atari && next.ko.is_none() && (string - self.dead).len() >= captured.len();
        if captured.meets(self.living) && !is_snapback {
            return true;
        }
        line.played |= PointSet::single(point);
        let around = self.grid.adjacent(line.played) | line.played;
        let rescues = self.liberties(&next, defender, around, 1);
        let is_quiet = rescues.is_empty() && captured.is_empty();
        if line.moves_left == 1 || self.nodes > MAX_NODES || is_quiet && !line.may_be_quiet {
            return false;
        }
        line.moves_left -= 1;
        line.may_be_quiet &= !is_quiet;

        // The likeliest answers come first: captures, extensions, and then whatever gains or takes a liberty.
        let near = self.vicinity(&next, line);
        let captures = self.liberties(&next, !defender, near, 1);
        let others =
            self.liberties(&next, defender, near, 3) | self.liberties(&next, !defender, near, 3);
        let answers = captures.chain(rescues - captures).chain(others - rescues - captures);
        answers.map(Move::Place).chain([Move::Pass]).all(|answer| {
            let Some(next) = self.play(&next, answer) else { return true };
            let mut line = line;
            if let Move::Place(point) = answer {
                line.played |= PointSet::single(point);
            }
            let most = if line.may_be_quiet { 3 } else { 2 };
            let mut tries = self.liberties(&next, defender, self.vicinity(&next, line), most);
            tries.any(|point| self.succeeds(&next, point, line))
        })
    }

    /// The strings at and beside the moves of `line`, and the points beside those.
    fn vicinity(&self, position: &Position, line: Line) -> PointSet {
        let around = self.grid.adjacent(line.played) | line.played;
        let [black, white] =
            Side::BOTH.map(|it| self.grid.flood(around, position.board.stones(it)));
        black | white | self.grid.adjacent(black | white)
    }

    /// The liberties of those strings of `side` that meet `near`, and have at most so many.
    fn liberties(&self, position: &Position, side: Side, near: PointSet, most: usize) -> PointSet {
        let (stones, empty) =
            (self.grid.flood(near, position.board.stones(side)), position.board.empty());
        let each = self.grid.parts(stones).map(|string| self.grid.adjacent(string) & empty);
        each.filter(|points| points.len() <= most).fold(PointSet::EMPTY, |all, more| all | more)
    }

    fn play(&mut self, position: &Position, mv: Move) -> Option<Position> {
        self.nodes += 1;
        after(position, mv)
    }
}
