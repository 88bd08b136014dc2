//! The games of so many moves, as OEIS A048289 counts them: a pass is a move, but no two come
//! together, and the last move is a stone.
//!
//! Three things make it quick. Moves that the game's symmetries turn into each other are played
//! once. The last move is only counted. And before that, all stones far from any other leave the
//! same number of replies, so one stands for all.

use plywood_game::{Game, Turn};
use plywood_go::{Go, Grid, History, Move, PointSet, Position};
use rayon::prelude::*;

use crate::CountError;

/// No board has so few moves that more could be counted, but for those of one or two points.
const MAX_DEPTH: u32 = 100;

/// About a week of one core.
const MAX_POSITIONS: f64 = 1e11;

/// The games of so many moves are shared out among threads.
const SHARED_MOVES: u32 = 2;

/// The number of games of `depth` moves. `progress` hears of each part that is done, and how many
/// there are.
///
/// ```
/// use plywood_go::{Go, Rules};
///
/// let go = Go::new("19".parse()?, Rules::default());
/// assert_eq!(plywood_go_count::count_games(&go, 3, |_| {})?, 46_915_560);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count_games(go: &Go, depth: u32, progress: impl Fn(u64) + Sync) -> Result<u128, CountError> {
    let (size, area) = (go.size(), go.size().area() as f64);
    let choices = (0..depth.min(MAX_DEPTH).saturating_sub(2))
        .map(|played| (area - f64::from(played)).max(1.0));
    if depth > MAX_DEPTH || choices.product::<f64>() / size.symmetries() as f64 > MAX_POSITIONS {
        return Err(CountError::OutOfReach(format!(
            "games of {depth} moves on {size} are too many to count"
        )));
    }
    let counter = Counter { go, grid: Grid::full(size) };
    let (position, history) = go.start();
    let symmetries = ((1_u16 << size.symmetries()) - 1) as u8;
    let mut parts = vec![(Line { position, touched: PointSet::EMPTY, symmetries }, history, 1)];
    let shared = depth.saturating_sub(2).min(SHARED_MOVES);
    for _ in 0..shared {
        let mut longer = Vec::new();
        for (line, history, ways) in parts {
            for (mv, alike) in counter.distinct_moves(&line, counter.points(&line, &history)) {
                let mut history = history.clone();
                longer.push((counter.play(&line, &mut history, mv), history, ways * alike));
            }
        }
        parts = longer;
    }
    let count = parts.len() as u64;
    let games = parts.into_par_iter().map(|(line, mut history, ways)| {
        let games = ways * counter.games(&line, &mut history, depth - shared);
        progress(count);
        games
    });
    Ok(games.sum())
}

/// Where the moves so far have led.
struct Line {
    position: Position,
    /// Every point that has had a stone.
    touched: PointSet,
    /// A bit for each symmetry that leaves all the moves as they are.
    symmetries: u8,
}

struct Counter<'a> {
    go: &'a Go,
    grid: Grid,
}

impl Counter<'_> {
    fn games(&self, line: &Line, history: &mut History, depth: u32) -> u128 {
        if depth == 0 {
            return 1;
        }
        let points = self.points(line, history);
        if depth == 1 {
            return points.len() as u128;
        }
        let far = if depth == 2 { points & self.far_points(line) } else { PointSet::EMPTY };
        let one_for_all = far.first().map(|point| (Move::Place(point), far.len() as u128));
        let mut games = 0;
        for (mv, alike) in self.distinct_moves(line, points - far).chain(one_for_all) {
            let next = self.play(line, history, mv);
            games += alike * self.games(&next, history, depth - 1);
            self.go.retract(history);
        }
        games
    }

    /// Where a stone takes away one reply, its own point, and changes no other. It touches no string
    /// and no string's liberty, it cannot be captured at once, and no earlier board has it.
    fn far_points(&self, line: &Line) -> PointSet {
        let grow = |points| points | self.grid.adjacent(points);
        let is_one_line = self.go.size().width().min(self.go.size().height()) == 1;
        if is_one_line { PointSet::EMPTY } else { self.grid.all() - grow(grow(line.touched)) }
    }

    fn points(&self, line: &Line, history: &History) -> PointSet {
        match self.go.turn(&line.position, history) {
            Turn::Play(moves) => moves.points(),
            Turn::Over(_) => PointSet::EMPTY,
        }
    }

    /// A pass if that may come now, and the least of `points` that are alike, with how many they are.
    fn distinct_moves(&self, line: &Line, points: PointSet) -> impl Iterator<Item = (Move, u128)> {
        let (size, symmetries) = (self.go.size(), line.symmetries);
        let stones = points.filter_map(move |point| {
            let kept = (0..8).filter(|symmetry| symmetries >> symmetry & 1 == 1);
            let images: PointSet = kept.map(|symmetry| size.transform(point, symmetry)).collect();
            (images.first() == Some(point)).then(|| (Move::Place(point), images.len() as u128))
        });
        stones.chain((line.position.passes == 0).then_some((Move::Pass, 1)))
    }

    fn play(&self, line: &Line, history: &mut History, mv: Move) -> Line {
        let mut next = Line { position: self.go.play(&line.position, history, mv), ..*line };
        if let Move::Place(point) = mv {
            next.touched |= PointSet::single(point);
            for symmetry in (1..8).filter(|symmetry| line.symmetries >> symmetry & 1 == 1) {
                next.symmetries ^=
                    u8::from(self.go.size().transform(point, symmetry) != point) << symmetry;
            }
        }
        next
    }
}
