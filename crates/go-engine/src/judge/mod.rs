//! The judge of dead stones and seki.
//!
//! It has three sources, and takes the surest that has an answer: Benson's unconditional life, an
//! exact search of each small enclosed fight, and an estimate by playouts and the network.

mod ending;
mod forecast;
mod reading;
mod sample;
mod tally;
mod threats;

use std::time::Duration;

use plywood_game::{NodeBudget, Record, Score, Side, Stop};
use plywood_go::{Board, Go, Grid, PointSet, Position};

pub(crate) use forecast::Forecaster;
use reading::Proofs;
use sample::{Sample, mean};
pub use tally::Tally;

use crate::Guide;

/// The network's share in an estimate of ownership. The rest is the playouts'.
const NETWORK_SHARE: f32 = 0.5;

/// A string is dead when the opponent ends up with its points this much more often than not.
const DEAD: f32 = 0.3;

/// A point's fate is settled when it is that in about nine playouts of ten.
const SETTLED: f32 = 0.8;

/// A string needs no more moves once it has its fate in four playouts of five.
const CLEAR: f32 = 0.6;

/// How much work a judgement may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    pub playouts: u32,
    /// How many images of the position the network is shown.
    pub images: usize,
    /// For each search of a string.
    pub nodes: u64,
    pub time: Option<Duration>,
}

impl Effort {
    /// Enough to know a point's ownership within about 0.03.
    pub const FULL: Self = Self { playouts: 1000, images: 8, nodes: 20_000, time: None };

    /// Enough to choose a move by.
    pub const BRISK: Self = Self { playouts: 200, images: 2, nodes: 500, time: None };

    /// Enough to tell whether the end is near.
    pub const GLANCE: Self = Self { playouts: 24, images: 0, nodes: 0, time: None };
}

/// Which stones are dead, which are in seki, and who owns what.
///
/// It is reliable when the game is finished. Before that it is a guess at how the game will go.
///
/// ```
/// use plywood_game::Record;
/// use plywood_go::{Go, Rules};
/// use plywood_go_engine::Assessment;
///
/// let mut game = Record::new(Go::new("5".parse()?, Rules::default()));
/// game.play_text("C1 A1 C2 pass C3 pass C4 pass C5 pass B3 pass A3")?;
/// let assessment = Assessment::new(game.game(), game.state(), 1);
/// assert_eq!((assessment.dead.len(), assessment.score), (1, 2 * 25));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Assessment {
    /// The dead stones of both sides.
    pub dead: PointSet,
    /// The stones that live by sharing a liberty which neither side can fill.
    pub seki: PointSet,
    /// Black's margin by area once the dead stones are off, in half points, komi included.
    pub score: Score,
    /// For each point by its index, from 1 if Black always gets it to -1 if White does.
    pub ownership: Vec<f32>,
    /// Whether nothing is left to play for.
    pub is_settled: bool,
    /// The empty points on open borders, and those next to stones whose fate is in doubt.
    pub contested: PointSet,
}

impl Assessment {
    /// Judges `position`, whether or not passes have ended the game, and whatever the rules say
    /// about dead stones.
    pub fn new(go: &Go, position: &Position, seed: u64) -> Self {
        Self::with_effort(go, position, Effort::FULL, seed)
    }

    /// Judges the last position of `record`.
    pub fn of(record: &Record<Go>, seed: u64) -> Self {
        Self::new(record.game(), record.state(), seed)
    }

    pub(crate) fn with_effort(go: &Go, position: &Position, effort: Effort, seed: u64) -> Self {
        let board = &position.board;
        let grid = Grid::full(go.size());
        let never = Stop::new();
        let mut proofs = Proofs::unconditional(go, board);
        let playouts = if proofs.decided() == grid.all() { 0 } else { effort.playouts };
        let reading_time = &mut NodeBudget::new(effort.time, &never);
        let playing_time = &NodeBudget::new(effort.time.map(|time| time / 2), &never);

        let Sample { mut ownership, in_seki } =
            Sample::draw(position, playouts, playing_time, seed);
        if playouts > 0 && effort.images > 0 && Guide::Strongest.has_network_for(go.size()) {
            let forecast =
                Forecaster::new(ownership.iter().sum()).ownership(position, effort.images);
            for (share, other) in ownership.iter_mut().zip(forecast) {
                *share += NETWORK_SHARE * (other - *share);
            }
        }
        let firm = strings_where(board, |side, string| {
            side.signed(mean(&ownership, string)) - 2.0 * mean(&in_seki, string) > SETTLED
        });
        proofs.read(board, firm, effort.nodes, reading_time);
        let weak =
            strings_where(board, |side, string| side.signed(mean(&ownership, string)) < CLEAR);
        proofs.read_in_isolation(board, weak, effort.nodes, reading_time);
        for side in Side::BOTH {
            award(&mut ownership, proofs.owned[side.index()], side.signed(1.0));
        }

        let dead = find_dead(board, proofs.decided(), &mut ownership);
        let seki_in_playouts = strings_where(board, |_, string| mean(&in_seki, string) > 0.5);
        let seki = proofs.seki | (seki_in_playouts - proofs.decided() - proofs.critical - dead);
        let cleared = board.without(dead);
        let areas = cleared.areas();
        let neutral = grid.all() - areas[0] - areas[1];
        let shared = neutral & grid.adjacent(seki);
        award(&mut ownership, shared, 0.0);

        let unclear = strings_where(board, |_, string| mean(&ownership, string).abs() < CLEAR);
        let contested = (neutral | board.liberties(unclear | proofs.critical)) - shared;
        let is_owned = |side: Side| {
            areas[side.index()].clone().all(|point| side.signed(ownership[point.index()]) > SETTLED)
        };
        Self {
            dead,
            seki,
            score: go.score(&cleared),
            is_settled: contested.is_empty() && Side::BOTH.into_iter().all(is_owned),
            contested: contested & board.empty(),
            ownership,
        }
    }
}

/// The stones of those strings that pass a test, which is given each with its side.
fn strings_where(board: &Board, test: impl Fn(Side, PointSet) -> bool) -> PointSet {
    let grid = Grid::full(board.size());
    let [black, white] = Side::BOTH.map(|side| {
        grid.parts(board.stones(side))
            .filter(|&string| test(side, string))
            .flatten()
            .collect::<PointSet>()
    });
    black | white
}

fn award(ownership: &mut [f32], points: PointSet, value: f32) {
    points.for_each(|point| ownership[point.index()] = value);
}

/// The dead stones, which are those that the opponent mostly gets, and the invaders.
///
/// Random moves defend a territory badly, so a stray stone in it lives in many playouts. Players
/// who have stopped hold it dead if it is walled in, surrounds nothing and is not clearly alive.
/// Where the wall is itself in doubt, the stone must at least die more often than it lives.
fn find_dead(board: &Board, decided: PointSet, ownership: &mut [f32]) -> PointSet {
    let grid = Grid::full(board.size());
    let owned_by_more_than = |share: f32| {
        strings_where(board, |side, string| side.signed(mean(ownership, string)) > share)
    };
    let strong = owned_by_more_than(CLEAR);
    let mut dead = grid.all() - board.empty() - owned_by_more_than(-DEAD);
    for side in Side::BOTH {
        let cleared = board.without(dead);
        let walls = cleared.stones(side);
        let their_eyes = cleared.areas()[(!side).index()] & cleared.empty();
        for region in grid.parts(grid.all() - walls) {
            let wall = grid.flood(grid.adjacent(region), walls);
            let invaders = (region & board.stones(!side)) - decided;
            let is_walled_in = !grid.adjacent(wall).is_within(region | walls);
            if invaders.is_empty() || !is_walled_in || region.meets(strong | their_eyes) {
                continue;
            }
            if wall.is_within(strong) {
                award(ownership, region, side.signed(1.0));
            }
            if side.signed(mean(ownership, invaders)) > 0.0 {
                dead |= invaders;
            }
        }
    }
    dead
}
