//! Relevance zones (after Shih, Wu and others): the points that a proof depends on.
//!
//! A proof in which the winner never loses a stone holds in any position that has the same stones
//! of the winner's and is the same within the zone. So once a pass is refuted, so is each move
//! outside that zone, and so is any other position that fits it. The winner only gains stones, so
//! no board repeats within such a proof.
//!
//! A zone has the points where the winner plays, two liberties for each of its strings, and the
//! loser's strings whose capture or suicide matters. A stone that has just taken a ko needs only
//! its one liberty: wherever the zone fits, to play there retakes the ko or is suicide.

use std::sync::{Mutex, PoisonError};

use plywood_game::{Side, mix};
use plywood_go::Grid;
use rustc_hash::FxHashMap;

use super::state::{Points, State, Target};
use super::symmetry::{Mirrors, Turn};

/// The zones that are kept for one set of the winner's stones.
const MAX_PATTERNS: usize = 64;

/// So many that threads seldom meet.
const SHARDS: usize = 256;

/// What a pattern takes, with its share of the map.
const PATTERN_BYTES: usize = 80;

/// A zone, and the loser's stones in it.
#[derive(Clone, Copy)]
pub struct Pattern {
    pub zone: Points,
    stones: Points,
}

impl Pattern {
    #[inline(always)]
    pub fn new(zone: Points, losers_stones: Points) -> Self {
        Self { zone, stones: losers_stones & zone }
    }

    #[inline(always)]
    pub fn fits(self, losers_stones: Points) -> bool {
        losers_stones & self.zone == self.stones
    }
}

/// The zone of a win by the move from `before` to `after`, where the proof has `zone`.
pub fn of_win(grid: &Grid<1>, before: &State, after: &State, zone: Points) -> Option<Points> {
    let placed = after.other - before.own;
    let captured = before.other - after.own;
    (!placed.is_empty()).then(|| zone | placed | grid.flood(zone, captured))
}

/// The zone of a loss from `state`, where a pass loses within `zone`. `after_move` gives the zone
/// after a stone on one point: an empty one if that is suicide or retakes a ko, and none if it has no zone.
pub fn of_loss(
    grid: &Grid<1>,
    state: &State,
    mut zone: Points,
    after_move: impl Fn(plywood_go::Point) -> Option<Points>,
) -> Option<Points> {
    let empty = grid.all() - state.own - state.other;
    let mut strings =
        grid.parts(state.other).map(|string| grid.adjacent(string) & empty).peekable();
    let mut tried = Points::EMPTY;
    loop {
        if let Some(point) = ((zone & empty) - tried).first() {
            let stone = Points::single(point);
            tried |= stone;
            zone |= after_move(point)?;
            let string = grid.flood(stone, state.own | stone);
            if !grid.adjacent(string).meets(empty - stone) {
                zone |= string;
            }
        } else if let Some(&liberties) = strings.peek() {
            let is_ko_stone = state.ko.is_some() && liberties.only() == state.ko;
            if (liberties & zone).len() >= if is_ko_stone { 1 } else { 2 } {
                strings.next();
            } else {
                zone |= Points::single((liberties - zone).first()?);
            }
        } else {
            return Some(zone);
        }
    }
}

#[derive(Default)]
struct Shard {
    /// The newest last.
    patterns: FxHashMap<(Points, Side, Target), Vec<Pattern>>,
    len: usize,
}

/// The patterns in which the mover wins, by the least image of its stones.
pub struct Patterns {
    shards: Vec<Mutex<Shard>>,
    most_in_a_shard: usize,
}

impl Patterns {
    pub fn new(bytes: usize) -> Self {
        let shards = (0..SHARDS).map(|_| Mutex::default()).collect();
        Self { shards, most_in_a_shard: bytes / PATTERN_BYTES / SHARDS }
    }

    /// A full shard starts afresh. The table still has the proofs themselves.
    pub fn add(&self, mirrors: &Mirrors, state: &State, target: Target, zone: Points) {
        self.with_shard(mirrors, state.own, |shard, own, turn| {
            if shard.len > self.most_in_a_shard {
                *shard = Shard::default();
            }
            let new = Pattern::new(mirrors.turned(zone, turn), mirrors.turned(state.other, turn));
            let patterns = shard.patterns.entry((own, state.mover, target)).or_default();
            shard.len -= patterns.len();
            patterns.retain(|old| !(new.zone.is_within(old.zone) && new.fits(old.stones)));
            if patterns.len() == MAX_PATTERNS {
                patterns.remove(0);
            }
            patterns.push(new);
            shard.len += patterns.len();
        });
    }

    /// Shows `visit` the patterns that may fit once the mover of `state` has moved and lost.
    #[inline(always)]
    pub fn against(
        &self,
        mirrors: &Mirrors,
        state: &State,
        target: Target,
        mut visit: impl FnMut(Pattern),
    ) {
        self.with_shard(mirrors, state.other, |shard, winners, turn| {
            let Some(patterns) = shard.patterns.get(&(winners, !state.mover, target)) else {
                return;
            };
            let losers = mirrors.turned(state.own, turn);
            for pattern in patterns.iter().rev() {
                let is_one_move_away = (losers & pattern.zone).is_within(pattern.stones)
                    && (pattern.stones - losers).len() <= 1;
                if is_one_move_away {
                    let zone = mirrors.turned_back(pattern.zone, turn);
                    visit(Pattern { zone, stones: mirrors.turned_back(pattern.stones, turn) });
                }
            }
        });
    }

    #[inline(always)]
    fn with_shard(
        &self,
        mirrors: &Mirrors,
        stones: Points,
        work: impl FnOnce(&mut Shard, Points, Turn),
    ) {
        let images = mirrors.images(stones);
        let turn = Turn::least(&images, &images);
        let least = turn.of(&images);
        let shard = &self.shards[mix(least.0[0]) as usize % SHARDS];
        work(&mut shard.lock().unwrap_or_else(PoisonError::into_inner), least, turn);
    }
}
