//! First opinions of the moves of a position, as imagined wins and losses.

use plywood_game::Side;
use plywood_go::playout::Goban;
use plywood_go::{Point, PointSet, Position, ladder};
use plywood_search::mcts::Prior;

use crate::playout::shapes::UrgentShapes;
use crate::playout::tactics::{Outcome, has_three, has_two};

/// Enough for a plain ladder across the largest board.
const LADDER_NODES: u64 = 200;

/// What stands out in a position.
pub struct Survey<'a, const WORDS: usize> {
    position: &'a Position,
    goban: Goban<WORDS>,
    /// The points within one, two and three steps of the last move.
    nearby: [PointSet<WORDS>; 3],
    /// The points with no stone within three steps.
    open: PointSet<WORDS>,
    rescues: PointSet<WORDS>,
    doomed_runs: PointSet<WORDS>,
    ladder_starts: PointSet<WORDS>,
    ladder_guards: PointSet<WORDS>,
    ataris: PointSet<WORDS>,
}

impl<'a, const WORDS: usize> Survey<'a, WORDS> {
    pub fn new(position: &'a Position, last: Option<Point>) -> Self {
        let goban = Goban::new(position);
        let grid = *goban.grid();
        let stones = Side::BOTH.map(|side| goban.stones(side));
        let widen = |set: PointSet<WORDS>| set | grid.adjacent(set);
        // A string shares one fate, so crossing it is no step.
        let with_strings = |set| set | grid.flood(set, stones[0]) | grid.flood(set, stones[1]);
        let mut reached = last.into_iter().collect();
        let mut survey = Self {
            position,
            nearby: [(); 3].map(|()| {
                reached = widen(with_strings(reached));
                reached
            }),
            open: grid.all() - widen(widen(widen(stones[0] | stones[1]))),
            goban,
            rescues: PointSet::EMPTY,
            doomed_runs: PointSet::EMPTY,
            ladder_starts: PointSet::EMPTY,
            ladder_guards: PointSet::EMPTY,
            ataris: PointSet::EMPTY,
        };
        let mut unread = stones[0] | stones[1];
        while let Some(stone) = unread.first() {
            unread -= survey.goban.string(stone);
            survey.read_ladder(stone);
        }
        survey
    }

    fn read_ladder(&mut self, stone: Point) {
        let liberties = self.goban.liberties(stone);
        let is_ours = self.goban.stones(self.goban.mover()).contains(stone);
        if has_three(liberties) || !(is_ours || has_two(liberties)) {
            return;
        }
        let Ok(ladder) = ladder::read(self.position, stone, LADDER_NODES) else { return };
        let first_move = ladder.moves.first().copied().into_iter().collect();
        match (is_ours, has_two(liberties), ladder.captured == Some(true)) {
            (true, false, false) => self.rescues |= first_move,
            (true, false, true) => self.doomed_runs |= liberties,
            (true, true, true) => self.ladder_guards |= liberties,
            (true, true, false) => {}
            (false, _, true) => self.ladder_starts |= first_move,
            (false, _, false) => self.ataris |= liberties,
        }
    }

    /// The opinion of a legal `point`, unless it only fills an eye.
    #[inline(always)]
    pub fn prior(&self, point: Point) -> Option<Prior> {
        let goban = &self.goban;
        let mover = self.goban.mover();
        let shape = goban.shape(point);
        let is_short = |stone: Point| !has_two(goban.liberties(stone));
        if !goban.is_legal(point) || (shape.is_eye(mover) && !goban.adjacent(point).any(is_short)) {
            return None;
        }
        let outcome = Outcome::of(goban, mover, point);
        let is_safe = !outcome.is_self_atari();
        let size = self.position.board.size();
        let line = || {
            let (column, row) = size.coordinates(point);
            1 + column.min(row).min(size.width() - 1 - column).min(size.height() - 1 - row)
        };
        let is_open = self.open.contains(point);
        let wins = [
            (true, 5),
            (!outcome.captured.is_empty(), 10),
            (has_two(outcome.captured), 15),
            (self.rescues.contains(point), 15),
            (self.ladder_starts.contains(point), 10),
            (is_safe && self.ladder_guards.contains(point), 4),
            (is_safe && self.ataris.contains(point), 3),
            (is_safe && UrgentShapes::get().contains(shape), 8),
            (is_safe && self.nearby[0].contains(point), 3),
            (is_safe && self.nearby[1].contains(point), 6),
            (is_safe && self.nearby[2].contains(point), 5),
            (is_open && line() >= 3, 6),
        ];
        let losses = [
            (true, 5),
            (!is_safe, 10),
            (!is_safe && has_two(outcome.stones), 15),
            (outcome.captured.is_empty() && self.doomed_runs.contains(point), 15),
            (is_open && line() <= 2, 20),
            (
                line() == 1
                    && goban.adjacent(point).is_within(goban.empty())
                    && !UrgentShapes::get().contains(shape),
                10,
            ),
        ];
        Some(Prior { wins: total(&wins), losses: total(&losses) })
    }
}

fn total(terms: &[(bool, u16)]) -> u16 {
    terms.iter().map(|&(applies, weight)| u16::from(applies) * weight).sum()
}
