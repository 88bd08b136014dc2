//! Whether a string can be captured, by a complete search of an enclosed zone.
//!
//! The walls around the zone are taken to be alive. Nobody has a ko threat, so a ko can be taken
//! back only after a pass. That is how Japanese rules settle life and death, and it kills a bent
//! four in the corner. The attacker must get somewhere: a line that goes round for ever, such as
//! a double ko, is the defender's. The one thing assumed is that a string lives once it has
//! captured more stones than the largest dead shape has.
//!
//! The search is depth-first, and takes a position that it meets again to be safe. If one of those
//! turns out to be lost after all, it keeps only the captures that it has proved, and starts again.

use std::cmp::Reverse;

use plywood_game::{NodeBudget, Side, Spent};
use plywood_go::{Board, Grid, Point, PointSet, with_goban_words};
use rustc_hash::FxHashMap;

use crate::playout::tactics::LARGEST_NAKADE;

/// A line this long is given up, which bounds the stack.
const LONGEST_LINE: usize = 300;

/// A part of the board that only living stones border.
#[derive(Clone, Copy, Debug)]
pub struct Zone<'a> {
    pub board: &'a Board,
    pub points: PointSet,
}

impl Zone<'_> {
    /// Whether the opponent can force the capture of the stone at `target`, if `first` begins.
    pub fn can_capture(
        &self,
        target: Point,
        first: Side,
        budget: &mut NodeBudget,
    ) -> Result<bool, Spent> {
        with_goban_words!(self.board.size(), |WORDS| Search::<WORDS>::run(
            self, target, first, budget
        ))
    }
}

/// The stones inside the zone, by side.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State<const WORDS: usize> {
    stones: [PointSet<WORDS>; 2],
    mover: Side,
    ko: Option<Point>,
}

#[derive(Clone, Copy, PartialEq)]
enum Finding {
    /// It is on the present line.
    Open,
    /// It is on the present line, and has been taken to be safe.
    Trusted,
    Safe,
    Captured,
}

struct Search<'a, 'b, const WORDS: usize> {
    grid: Grid<WORDS>,
    zone: PointSet<WORDS>,
    walls: [PointSet<WORDS>; 2],
    target: Point,
    defender: Side,
    findings: FxHashMap<State<WORDS>, Finding>,
    /// Whether a position was trusted that proved to be lost.
    is_misled: bool,
    budget: &'a mut NodeBudget<'b>,
}

impl<'a, 'b, const WORDS: usize> Search<'a, 'b, WORDS> {
    fn run(
        zone: &Zone,
        target: Point,
        first: Side,
        budget: &'a mut NodeBudget<'b>,
    ) -> Result<bool, Spent> {
        let points = zone.points.resized();
        let stones: [PointSet<WORDS>; 2] = zone.board.seen_by(Side::Black);
        let mut search = Self {
            grid: Grid::new(zone.board.size()).expect("the board fits"),
            zone: points,
            walls: stones.map(|stones| stones - points),
            target,
            defender: zone.board.get(target).expect("the target is a stone"),
            findings: FxHashMap::default(),
            is_misled: false,
            budget,
        };
        let start = State { stones: stones.map(|stones| stones & points), mover: first, ko: None };
        loop {
            let is_captured = search.is_captured(start, 0)?;
            if is_captured || !std::mem::take(&mut search.is_misled) {
                return Ok(is_captured);
            }
            search.findings.retain(|_, finding| *finding == Finding::Captured);
        }
    }

    fn is_captured(&mut self, state: State<WORDS>, depth: usize) -> Result<bool, Spent> {
        let string = self.target_string(&state);
        if string.is_empty() || self.grid.adjacent(string).meets(self.walls[self.defender.index()])
        {
            return Ok(string.is_empty());
        }
        if let Some(finding) = self.findings.get_mut(&state) {
            if *finding == Finding::Open {
                *finding = Finding::Trusted;
            }
            return Ok(*finding == Finding::Captured);
        }
        self.budget.visit()?;
        if depth == LONGEST_LINE {
            return Err(Spent);
        }

        self.findings.insert(state, Finding::Open);
        let is_attacking = state.mover != self.defender;
        let mut is_captured = !is_attacking;
        for next in self.successors(&state) {
            let has_escaped = !is_attacking && self.makes_room(&state, &next);
            if has_escaped || self.is_captured(next, depth + 1)? == is_attacking {
                is_captured = is_attacking;
                break;
            }
        }
        let finding = if is_captured { Finding::Captured } else { Finding::Safe };
        let earlier = self.findings.insert(state, finding);
        self.is_misled |= is_captured && earlier == Some(Finding::Trusted);
        Ok(is_captured)
    }

    /// Whether a move of the defender's has captured a large string beside the target.
    fn makes_room(&self, state: &State<WORDS>, next: &State<WORDS>) -> bool {
        let attacker = (!self.defender).index();
        let captured = state.stones[attacker] - next.stones[attacker];
        captured.len() > LARGEST_NAKADE
            && self.grid.adjacent(captured).meets(self.target_string(next))
    }

    /// The positions after the legal moves, the most promising first.
    fn successors(&self, state: &State<WORDS>) -> Vec<State<WORDS>> {
        let placed = self.empty(state).filter(|&point| Some(point) != state.ko);
        let mut moves: Vec<_> = placed
            .filter_map(|point| self.place(state, point).map(|next| (next, Some(point))))
            .collect();
        // The attacker gains nothing by a pass but the right to take back a ko.
        if state.mover == self.defender || state.ko.is_some() {
            moves.insert(0, (State { mover: !state.mover, ko: None, ..*state }, None));
        }
        moves.sort_by_cached_key(|(next, point)| Reverse(self.promise(state, next, *point)));
        moves.into_iter().map(|(next, _)| next).collect()
    }

    /// Captures come first and self-ataris last; between them, the target's liberties decide.
    fn promise(
        &self,
        state: &State<WORDS>,
        next: &State<WORDS>,
        point: Option<Point>,
    ) -> impl Ord + use<WORDS> {
        let (own, other) = (state.mover.index(), next.mover.index());
        let empty = self.empty(next);
        let target = self.target_string(next);
        let is_self_atari = point.is_some_and(|point| {
            let around =
                self.grid.adjacent(self.grid.flood(PointSet::single(point), next.stones[own]));
            !around.meets(self.walls[own]) && (around & empty).len() < 2
        });
        let liberties = (self.grid.adjacent(target) & empty).len() as i32;
        let has_captured = next.stones[other] != state.stones[other];
        let gain = if state.mover == self.defender { liberties } else { -liberties };
        (target.is_empty(), has_captured, !is_self_atari, gain)
    }

    /// The position after a stone on the empty `point`, unless that is suicide.
    fn place(&self, state: &State<WORDS>, point: Point) -> Option<State<WORDS>> {
        let (own, other) = (state.mover.index(), (!state.mover).index());
        let stone = PointSet::single(point);
        let around = self.grid.adjacent(stone);
        let empty = self.empty(state) - stone;
        let mut stones = state.stones;
        stones[own] |= stone;
        // To a string, a wall of its own colour is as good as a liberty.
        let captured = self.grid.smothered(stones[other], empty | self.walls[other]);
        let breath = empty | captured | self.walls[own];
        if !around.meets(breath) && !self.grid.smothered(stones[own], breath).is_empty() {
            return None;
        }
        let is_enclosed = around.is_within(stones[other] | self.walls[other]);
        stones[other] -= captured;
        Some(State { stones, mover: !state.mover, ko: captured.only().filter(|_| is_enclosed) })
    }

    fn empty(&self, state: &State<WORDS>) -> PointSet<WORDS> {
        self.zone - state.stones[0] - state.stones[1]
    }

    fn target_string(&self, state: &State<WORDS>) -> PointSet<WORDS> {
        self.grid.flood(PointSet::single(self.target), state.stones[self.defender.index()])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use plywood_game::{Game, Playout, Record, Stop, Turn, rng};
    use plywood_go::{Go, History, KoRule, Position, Rules};

    use super::*;

    /// The same question by the rules themselves: captures spread back until no more are found.
    fn can_capture_plainly(go: &Go, start: Position, target: Point) -> bool {
        let defender = start.board.get(target);
        let successors = |position: &Position| -> Vec<Position> {
            let Turn::Play(moves) = go.turn(position, &History::default()) else { unreachable!() };
            let after = |mv| {
                let mut next = go.play(position, &mut History::default(), mv);
                next.passes = 0;
                next
            };
            moves.map(after).collect()
        };
        let mut graph = Vec::new();
        let mut captured = HashSet::new();
        let mut seen = HashSet::from([start]);
        let mut waiting = vec![start];
        while let Some(position) = waiting.pop() {
            if position.board.get(target) != defender {
                captured.insert(position);
                continue;
            }
            let next = successors(&position);
            waiting.extend(next.iter().filter(|&&next| seen.insert(next)));
            graph.push((position, next));
        }
        loop {
            let known = captured.len();
            for (position, next) in &graph {
                let lost = next.iter().filter(|next| captured.contains(next)).count();
                let needed = if Some(position.mover) == defender { next.len() } else { 1 };
                if lost >= needed {
                    captured.insert(*position);
                }
            }
            if captured.len() == known {
                return captured.contains(&start);
            }
        }
    }

    #[test]
    fn the_search_agrees_with_the_rules_on_whole_small_boards() {
        let go = Go::new("4x2".parse().unwrap(), Rules::default().with_ko(KoRule::Simple));
        let stop = Stop::new();
        let mut verdicts = [0, 0];
        for seed in 0..60 {
            let rng = &mut rng(seed);
            let mut game = Record::new(go);
            for _ in 0..3 + seed % 6 {
                let Turn::Play(moves) = game.turn() else { break };
                game.play(go.random_move(game.state(), moves, rng));
            }
            let start = Position::new(game.state().board, game.mover());
            let zone = Zone { board: &start.board, points: Grid::full(go.size()).all() };
            let target = (zone.points - start.board.empty()).first().unwrap();
            let found = zone.can_capture(target, start.mover, &mut NodeBudget::new(None, &stop));
            assert_eq!(found, Ok(can_capture_plainly(&go, start, target)), "\n{}", start.board);
            verdicts[usize::from(found == Ok(true))] += 1;
        }
        assert!(verdicts.iter().all(|&count| count >= 10), "{verdicts:?}");
    }
}
