//! The moves that people leave out: the neutral points, the connections that filling them forces,
//! and the last ko.
//!
//! The sides take turns. Each captures what it can, or else saves what it must, on a neutral point if
//! that will do, or else fills a neutral point where that is safe. Reading decides which moves are
//! of each kind, and the network chooses among them.

use plywood_game::Side;
use plywood_go::{Grid, Move, Point, PointSet, Position};

use super::forecast::Forecaster;
use super::threats::{after, attacks};

/// A game that is being played out.
pub struct Ending {
    pub position: Position,
    pub moves: Vec<Move>,
    /// The dead stones that are still on the board.
    pub dead: PointSet,
    seki: PointSet,
    grid: Grid,
}

impl Ending {
    /// Plays on until nothing is left, unless that takes more than `most` stones.
    pub fn play(start: &Position, dead: PointSet, seki: PointSet, most: usize) -> Option<Self> {
        let position = Position { passes: 0, ..*start };
        let grid = Grid::full(start.board.size());
        let mut ending = Self { position, moves: Vec::new(), dead, seki, grid };
        let mut forecaster = Forecaster::new(start.board.without(dead).area_margin() as f32);
        // To save time, most turns read only around the last moves and what was found before.
        let mut near = grid.all();
        let mut stones = 0;
        while ending.position.passes < 4 {
            let options = ending.options(near);
            let point = match ending.position.passes {
                0 | 1 => ending.choose(&options, &mut forecaster),
                _ => ending.prepare(&options, &mut forecaster),
            };
            if point.is_none() && near != grid.all() {
                near = grid.all();
                continue;
            }
            near = point.map_or(grid.all(), |point| {
                ending.spread(options.captures | options.threats | PointSet::single(point), 2)
            });
            ending.make(point.map_or(Move::Pass, Move::Place));
            stones += usize::from(point.is_some());
            if stones > most {
                return None;
            }
            if ending.position.is_over() && options.neutral.is_empty() {
                break;
            }
        }
        Some(ending)
    }

    fn make(&mut self, mv: Move) {
        self.position = after(&self.position, mv).expect("only legal moves are chosen");
        self.moves.push(mv);
        self.dead -= self.position.board.empty();
        if let Move::Place(point) = mv {
            // Dead stones that are joined to a new one share its fate.
            self.dead -= self.position.board.string(point);
        }
    }

    fn options(&self, near: PointSet) -> Options {
        let board = &self.position.board;
        let [black, white] = board.without(self.dead).areas();
        let beside_seki = Side::BOTH.map(|side| board.liberties(self.seki & board.stones(side)));
        Options {
            neutral: board.empty() - black - white - (beside_seki[0] & beside_seki[1]),
            captures: self.attacks(&self.position, near).collect(),
            threats: self.attacks(&passed(&self.position), near).collect(),
        }
    }

    fn choose(&self, options: &Options, forecaster: &mut Forecaster) -> Option<Point> {
        let Options { neutral, captures, threats } = *options;
        let position = &self.position;
        let ranked =
            (!(neutral | captures | threats).is_empty()).then(|| forecaster.ranking(position))?;
        // People stop only when one of them has given up the last ko, so its holder keeps it.
        let takes_no_ko =
            |&point: &Point| after(position, Move::Place(point)).is_some_and(|it| it.ko.is_none());
        let captures: PointSet = captures.filter(takes_no_ko).collect();
        let best = |points: PointSet| ranked.iter().copied().filter(move |&it| points.contains(it));
        let is_safe = |&point: &Point| self.threats_after(position, point, threats) == Some(0);
        if threats.is_empty() {
            // A neutral point is worth one to whoever can threaten something by it.
            let forces = |from: &Position, point| {
                let Some(next) = after(from, Move::Place(point)) else { return false };
                let near = self.spread(PointSet::single(point), 1);
                let made: PointSet = self.attacks(&passed(&next), near).collect();
                let mut answers = (neutral & self.spread(made, 3)) - PointSet::single(point);
                !made.is_empty()
                    && self.threats_after(from, point, PointSet::EMPTY) == Some(0)
                    && !answers.any(|it| self.threats_after(&next, it, made) == Some(0))
            };
            return (best(captures).next())
                .or_else(|| best(neutral).find(|&point| forces(position, point)))
                .or_else(|| {
                    best(neutral).filter(|&point| forces(&passed(position), point)).find(is_safe)
                })
                .or_else(|| best(neutral).find(is_safe));
        }
        let board = &position.board;
        let threatened = self.grid.flood(self.spread(threats, 1), board.stones(position.mover));
        let around = self.grid.flood(self.spread(threatened, 1), board.stones(!position.mover));
        let races = self.grid.parts(around).map(|string| board.liberties(string));
        let races: PointSet = races.filter(|points| points.len() <= 3).flatten().collect();
        let defences = self.spread(threats, 2) | board.liberties(threatened) | races;
        // With threats in two places, a move should at least settle its own.
        let is_safe_itself =
            |&point: &Point| self.threats_after(position, point, PointSet::EMPTY) == Some(0);
        let lessens = |&point: &Point| {
            self.threats_after(position, point, threats).is_some_and(|left| left < threats.len())
        };
        (best(captures).next())
            .or_else(|| best(neutral & self.spread(threats, 3)).find(is_safe))
            .or_else(|| best(defences - neutral).find(is_safe))
            .or_else(|| best(defences).filter(lessens).find(is_safe_itself))
            .or_else(|| best(neutral).find(is_safe_itself))
    }

    /// A connection after which a neutral point can be filled, where neither side could before.
    fn prepare(&self, options: &Options, forecaster: &mut Forecaster) -> Option<Point> {
        let (position, neutral) = (&self.position, options.neutral);
        let own =
            self.grid.flood(self.grid.adjacent(neutral), position.board.stones(position.mover));
        let connections = (self.spread(own, 1) | self.capturing_points()) - neutral;
        let helps = |&point: &Point| {
            let is_safe =
                |from: &Position, it| self.threats_after(from, it, PointSet::EMPTY) == Some(0);
            after(position, Move::Place(point))
                .is_some_and(|next| neutral.clone().any(|it| is_safe(&passed(&next), it)))
        };
        forecaster
            .ranking(position)
            .into_iter()
            .filter(|&point| connections.contains(point))
            .find(helps)
    }

    /// How many attacks the opponent has near the old `threats` or `point`, if a stone may go there.
    fn threats_after(&self, from: &Position, point: Point, threats: PointSet) -> Option<usize> {
        let next = after(from, Move::Place(point))?;
        let near = self.spread(threats | PointSet::single(point), 1);
        Some(self.attacks(&next, near).take(threats.len() + 1).count())
    }

    /// The moves by which the mover captures stones whose loss would change the count.
    fn attacks(&self, position: &Position, near: PointSet) -> impl Iterator<Item = Point> + use<> {
        attacks(position, self.grid.all() - self.dead - self.seki, near)
    }

    fn capturing_points(&self) -> PointSet {
        let Position { board, mover, .. } = &self.position;
        let strings = self.grid.parts(board.stones(!*mover));
        strings.filter_map(|string| board.liberties(string).only()).collect()
    }

    fn spread(&self, points: PointSet, steps: usize) -> PointSet {
        (0..steps).fold(points, |points, _| points | self.grid.adjacent(points))
    }
}

/// What there is to play for.
struct Options {
    /// The empty points that are nobody's yet, but for those that a seki shares.
    neutral: PointSet,
    /// The mover's attacks.
    captures: PointSet,
    /// The opponent's.
    threats: PointSet,
}

fn passed(position: &Position) -> Position {
    Position::new(position.board, !position.mover)
}
