//! Random games that answer the last move as a beginner would.
//!
//! Each move is the first that one of these finds: the vital point of an eye just made; capturing
//! the last stone; saving a string that it put in atari; a fight over two liberties; an urgent
//! shape beside it; any capture; and at last a random point that does no plain harm.

pub mod shapes;
pub mod tactics;

use std::hint::select_unpredictable;

use plywood_game::{Rng, Side};
use plywood_go::playout::Goban;
use plywood_go::{Point, PointSet, Position};
use plywood_machine::Path;
use plywood_search::mcts::Trace;
use rand::RngCore;

use self::shapes::UrgentShapes;
use self::tactics::{Outcome, has_three, has_two, is_safe, mask, rescues, vital_point};

/// A game in progress.
pub struct Playout<const WORDS: usize> {
    pub goban: Goban<WORDS>,
    shapes: &'static UrgentShapes,
    last: Option<Point>,
    /// What the last move captured.
    pub captured: PointSet<WORDS>,
    /// A stone of each string that has been seen in atari; it may have left it since.
    endangered: PointSet<WORDS>,
}

impl<const WORDS: usize> Playout<WORDS> {
    /// Starts from `position`, to which a stone on `last` led.
    pub fn new(position: &Position, last: Option<Point>) -> Self {
        let goban = Goban::new(position);
        let stones = goban.stones(Side::Black) | goban.stones(Side::White);
        Self {
            endangered: stones.filter(|&stone| !has_two(goban.liberties(stone))).collect(),
            last: last.filter(|&last| stones.contains(last)),
            goban,
            shapes: UrgentShapes::get(),
            captured: PointSet::EMPTY,
        }
    }

    /// Plays to the end, and notes the moves in `trace`.
    pub fn finish(&mut self, mut trace: Option<&mut Trace>, rng: &mut Rng) {
        Path::best().enter(
            #[inline(always)]
            || {
                while !self.goban.is_over() {
                    match (self.step(rng), &mut trace) {
                        (Some(point), Some(trace)) => trace.push(point.index()),
                        (None, Some(trace)) => trace.skip(),
                        (_, None) => {}
                    }
                }
            },
        );
    }

    /// Makes one move, and returns its point unless it was a pass.
    #[inline(always)]
    fn step(&mut self, rng: &mut Rng) -> Option<Point> {
        let choice = self.choose(rng);
        self.last = choice;
        match choice {
            Some(point) => self.captured = self.goban.place(point),
            None => self.goban.pass(),
        }
        choice
    }

    #[inline(always)]
    #[allow(clippy::redundant_closure, reason = "a bare function's shim is not always inlined")]
    fn choose(&mut self, rng: &mut Rng) -> Option<Point> {
        if let Some(last) = self.last
            && let Some(answer) = self.answer(last, rng)
        {
            return Some(answer);
        }
        if let Some(capture) = self.any_capture(rng) {
            return Some(capture);
        }
        self.goban.random_point(
            rng,
            #[inline(always)]
            |goban, point| harmless(goban, point),
        )
    }

    #[inline(always)]
    fn answer(&mut self, last: Point, rng: &mut Rng) -> Option<Point> {
        let (in_atari, short) = self.short_of_liberties(last);
        self.endangered |= in_atari;
        let goban = &self.goban;
        if has_three(self.captured) {
            let vital = vital_point(goban.grid(), self.captured);
            if let Some(point) = vital.filter(|&point| goban.is_legal(point)) {
                return Some(point);
            }
        }
        let theirs = PointSet::single(last);
        let ours = goban.stones(goban.mover());
        if in_atari.meets(theirs)
            && let Some(point) = goban.liberties(last).find(|&point| goban.is_legal(point))
        {
            return Some(point);
        }
        if in_atari.meets(ours) {
            let moves =
                (in_atari & ours).fold(PointSet::EMPTY, |all, stone| all | rescues(goban, stone));
            if let Some(point) = draw(moves, rng, |_| true) {
                return Some(point);
            }
        }
        if !short.is_empty() {
            let moves = short.fold(PointSet::EMPTY, |all, stone| all | self.liberty_fight(stone));
            if let Some(point) = draw(moves, rng, |point| is_safe(goban, point)) {
                return Some(point);
            }
        }
        let urgent = self.urgent_around(last);
        draw(urgent, rng, |point| goban.is_sensible(point) && is_safe(goban, point))
    }

    /// Of `last` and the stones beside it, those with one liberty and those with two.
    #[inline(always)]
    fn short_of_liberties(&self, last: Point) -> (PointSet<WORDS>, PointSet<WORDS>) {
        let mut one = PointSet::EMPTY;
        let mut two = PointSet::EMPTY;
        let ours = self.goban.adjacent(last) & self.goban.stones(self.goban.mover());
        for stone in ours | PointSet::single(last) {
            let liberties = self.goban.liberties(stone);
            one |= PointSet::single(stone) & mask(!has_two(liberties));
            two |= PointSet::single(stone) & mask(!has_three(liberties));
        }
        (one, two - one)
    }

    /// The liberties of a string with two on which its owner would gain more: good to take for
    /// either side.
    #[inline(always)]
    fn liberty_fight(&self, stone: Point) -> PointSet<WORDS> {
        let goban = &self.goban;
        let owner =
            if goban.stones(Side::Black).contains(stone) { Side::Black } else { Side::White };
        let gains = |&point: &Point| has_three(Outcome::of(goban, owner, point).liberties);
        goban.liberties(stone).filter(gains).collect()
    }

    #[inline(always)]
    fn urgent_around(&self, stone: Point) -> PointSet<WORDS> {
        let mut urgent = PointSet::EMPTY;
        for &point in self.goban.neighbors(stone) {
            // The stone itself stands in for a quiet point, and is dropped with the other stones.
            let is_urgent = self.shapes.contains(self.goban.shape(point));
            urgent |= PointSet::single(select_unpredictable(is_urgent, point, stone));
        }
        urgent & self.goban.empty()
    }

    #[inline(always)]
    fn any_capture(&mut self, rng: &mut Rng) -> Option<Point> {
        let goban = &self.goban;
        self.endangered -= goban.empty();
        let mut moves = PointSet::EMPTY;
        for stone in self.endangered & goban.stones(!goban.mover()) {
            let liberties = goban.liberties(stone);
            if has_two(liberties) {
                self.endangered -= PointSet::single(stone);
            } else {
                moves |= liberties;
            }
        }
        draw(moves, rng, |point| goban.is_legal(point))
    }
}

/// What to play when chance suggests `point`. Stones are not put in atari if their other liberty
/// would do instead, nor at all unless losing them leaves the opponent just one eye and no other
/// liberty. That kills what is dead, and leaves a seki standing.
#[inline(always)]
fn harmless<const WORDS: usize>(goban: &Goban<WORDS>, point: Point) -> Option<Point> {
    if has_two(goban.adjacent(point) & goban.empty()) {
        return Some(point);
    }
    if !goban.is_sensible(point) {
        return None;
    }
    let outcome = Outcome::of(goban, goban.mover(), point);
    if !outcome.is_self_atari() {
        return Some(point);
    }
    if let Some(other) = outcome.liberties.first()
        && has_two(outcome.stones)
        && goban.is_sensible(other)
        && is_safe(goban, other)
    {
        return Some(other);
    }
    let kills = vital_point(goban.grid(), outcome.stones).is_some()
        && (!has_two(outcome.stones) || gives_atari_all_round(goban, &outcome));
    kills.then_some(point)
}

/// Whether the strings around a sacrifice have no liberty but the one that captures it.
#[inline(always)]
fn gives_atari_all_round<const WORDS: usize>(
    goban: &Goban<WORDS>,
    outcome: &Outcome<WORDS>,
) -> bool {
    let mut around = goban.grid().adjacent(outcome.stones) & goban.stones(!goban.mover());
    around.all(|stone| goban.liberties(stone).is_within(outcome.stones | outcome.liberties))
}

/// A random one of those `points` that `is_good`.
#[inline(always)]
fn draw<const WORDS: usize>(
    mut points: PointSet<WORDS>,
    rng: &mut Rng,
    is_good: impl Fn(Point) -> bool,
) -> Option<Point> {
    while !points.is_empty() {
        let index = (u64::from(rng.next_u32()) * points.len() as u64) >> 32;
        let point = points.clone().nth(index as usize)?;
        if is_good(point) {
            return Some(point);
        }
        points -= PointSet::single(point);
    }
    None
}
