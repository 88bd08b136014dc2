//! Counting a finished game, once it is known which stones are dead.

use plywood_game::{Game, Score, Side};

use crate::{Board, Go, Grid, History, Point, PointSet};

/// The count of a finished game. Each pair has Black's part first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    /// The stones that were taken off.
    pub dead: PointSet,
    /// The stones that live in seki.
    pub seki: PointSet,
    /// The points that count for a side without a living stone on them.
    pub territory: [PointSet; 2],
    /// Each side's living stones.
    pub stones: [usize; 2],
    /// The stones that each side has captured, with its opponent's dead ones.
    pub prisoners: [usize; 2],
    /// The points that White gets for Black's handicap stones.
    pub compensation: usize,
    /// Each side's score in half points; White's has the komi and the compensation.
    pub totals: [Score; 2],
}

impl Count {
    /// Black's margin in half points.
    pub fn margin(&self) -> Score {
        self.totals[0] - self.totals[1]
    }
}

impl Go {
    /// Counts `board` by this game's [`RuleSet`](crate::RuleSet), with the `dead` stones off.
    /// `history` gives the prisoners and the handicap.
    ///
    /// ```
    /// use plywood_game::Record;
    /// use plywood_go::{Go, PointSet, RuleSet};
    ///
    /// let go = Go::new("5x2".parse()?, RuleSet::Japanese.rules());
    /// let mut game = Record::new(go);
    /// game.play_text("C1 A1 C2")?;
    /// let dead = PointSet::single(go.size().parse_point("A1")?);
    /// let count = go.count(&game.state().board, game.history(), dead, PointSet::EMPTY);
    /// assert_eq!((count.territory[0].len(), count.prisoners), (8, [1, 0]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self, board: &Board, history: &History, dead: PointSet, seki: PointSet) -> Count {
        let set = self.rules().set;
        let cleared = board.without(dead);
        let vacant = cleared.empty();
        let mut territory = cleared.areas().map(|area| area & vacant);
        let neutral = vacant - territory[0] - territory[1];
        let seki = still_in_seki(&cleared, seki, territory, neutral);
        if set.counts_prisoners() {
            let grid = Grid::full(self.size());
            for side in Side::BOTH {
                let own = &mut territory[side.index()];
                *own -= grid.flood(grid.adjacent(seki), *own);
                *own -= forced_connections(&grid, cleared.stones(side), *own, neutral);
            }
        }

        let stones = Side::BOTH.map(|side| cleared.stones(side).len());
        let captured = history.prisoners();
        let prisoners =
            Side::BOTH.map(|side| captured[side.index()] + (dead & board.stones(!side)).len());
        let compensation = set.compensation(history.handicap);
        let pieces = if set.counts_prisoners() { prisoners } else { stones };
        let black = territory[0].len() + pieces[0];
        let white = territory[1].len() + pieces[1] + compensation;
        let mut totals = [black, white].map(|points| Self::UNITS_PER_POINT * points as Score);
        totals[1] += self.rules().komi.halves();
        let dead = dead - board.empty();
        Count { dead, seki, territory, stones, prisoners, compensation, totals }
    }
}

impl Board {
    /// The `dead` stones after a player says that the group at `point` is the opposite of what it
    /// was taken for. The stones that stand in one territory change together.
    pub fn toggle_dead(&self, dead: PointSet, point: Point) -> PointSet {
        let Some(side) = self.get(point) else { return dead };
        let cleared = self.without(dead);
        let is_dead = dead.contains(point);
        let within = if is_dead { cleared.empty() } else { cleared.areas()[side.index()] };
        let region = Grid::full(self.size()).flood(PointSet::single(point), within);
        let group = region & self.stones(side);
        if is_dead { dead - group } else { (dead - region) | group }
    }
}

/// The groups of `seki` that share a liberty. One whose neighbour was taken off no longer does.
fn still_in_seki(
    board: &Board,
    seki: PointSet,
    territory: [PointSet; 2],
    neutral: PointSet,
) -> PointSet {
    let grid = Grid::full(board.size());
    let [black, white] = Side::BOTH.map(|side| {
        let stones = seki & board.stones(side);
        grid.flood(grid.adjacent(neutral) & stones, stones | territory[side.index()]) & stones
    });
    black | white
}

/// The false eyes in `territory` that their owner will have to fill, since a string is in atari
/// there once the neutral points are played.
fn forced_connections(
    grid: &Grid,
    mut stones: PointSet,
    territory: PointSet,
    neutral: PointSet,
) -> PointSet {
    let mut filled = PointSet::EMPTY;
    loop {
        let last_liberty = |chain: PointSet| {
            let liberty = (grid.adjacent(chain & stones) & (territory - filled)).only()?;
            let around = grid.adjacent(PointSet::single(liberty));
            let is_false_eye = around.is_within(stones) && !around.is_within(chain);
            is_false_eye.then_some(liberty)
        };
        // The owner may take any neutral point, so strings that one would join count as one.
        let Some(point) = grid.parts(stones | neutral).find_map(last_liberty) else {
            return filled;
        };
        filled |= PointSet::single(point);
        stones |= filled;
    }
}
