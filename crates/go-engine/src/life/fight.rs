//! The rules of one question about an enclosed string, and what can be told with no search.
//!
//! The stones around the zone cannot be captured. One side, the *prover*, must get somewhere: a line
//! that goes round for ever, such as a double ko, is the other's.

use plywood_game::Side;
use plywood_go::{Grid, Point, PointSet};
use plywood_search::proof_number::Numbers;

use super::window::Window;
use super::zone::outside_liberties;
use super::{Goal, Question};

/// A position of the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State<const WORDS: usize> {
    /// Those inside the zone, by side.
    stones: [PointSet<WORDS>; 2],
    pub mover: Side,
    ko: Option<Point>,
    /// Black's ko threats, or White's if negative.
    threats: i8,
}

pub struct Fight<const WORDS: usize> {
    grid: Grid<WORDS>,
    zone: PointSet<WORDS>,
    walls: [PointSet<WORDS>; 2],
    /// For each side, sets of the other's outside liberties at the start.
    fillable: [Vec<PointSet<WORDS>>; 2],
    outside_liberties: PointSet<WORDS>,
    target: PointSet<WORDS>,
    pub defender: Side,
    pub prover: Side,
    pub start: State<WORDS>,
}

impl<const WORDS: usize> Fight<WORDS> {
    pub fn new(question: &Question, window: &Window) -> Self {
        let Question { zone, target, goal, first, ko, threats } = *question;
        let defender = zone.board.get(target).expect("the target is a stone");
        let points = window.view(zone.points);
        let stones = Side::BOTH.map(|side| window.view(zone.board.stones(side)));
        let fillable = Side::BOTH.map(|side| {
            Vec::from_iter(zone.outside_liberties(!side).map(|points| window.view(points)))
        });
        let ko = ko.and_then(|point| window.view::<WORDS>(PointSet::single(point)).first());
        let threats = first.signed(i32::from(threats)) as i8;
        Self {
            grid: Grid::new(window.size).expect("the window fits"),
            zone: points,
            walls: stones.map(|stones| stones - points),
            outside_liberties: fillable.iter().flatten().copied().flatten().collect(),
            fillable,
            target: window.view(PointSet::single(target)),
            defender,
            prover: if goal == Goal::Capture { !defender } else { defender },
            start: State { stones: stones.map(|it| it & points), mover: first, ko, threats },
        }
    }

    /// Gives `visit` each move that is worth trying, a pass as `None`, and the position after it.
    #[inline(always)]
    pub fn for_each_move(
        &self,
        state: &State<WORDS>,
        mut visit: impl FnMut(Option<Point>, State<WORDS>),
    ) {
        let (grid, defender) = (&self.grid, self.defender.index());
        let (safe, room) = self.room(state);
        // What has been cut off no longer matters, so positions that differ only there are one.
        let mut state = *state;
        state.stones[defender] &= room;
        state.stones[1 - defender] |= self.zone - room;
        let (state, empty) = (&state, self.empty(&state));

        let string = grid.flood(self.target, state.stones[defender]);
        let outside = outside_liberties(grid, string, empty, safe);
        let filling = outside.first().filter(|_| state.mover != self.defender);
        let empty = empty - outside;
        let one_of_each = self.fillable[state.mover.index()].iter();
        let one_of_each = one_of_each.filter_map(|&points| (points & empty).first());
        for point in (empty - self.outside_liberties).chain(one_of_each).chain(filling) {
            if let Some(next) = self.place(state, point) {
                visit(Some(point), next);
            }
        }
        // The prover gains nothing by a pass but the right to take back a ko.
        if state.mover != self.prover || state.ko.is_some() {
            visit(None, State { mover: !state.mover, ko: None, ..*state });
        }
    }

    /// The position after a stone on the empty `point`, if that is legal.
    #[inline(always)]
    fn place(&self, state: &State<WORDS>, point: Point) -> Option<State<WORDS>> {
        let (mover, mut threats) = (state.mover, state.threats);
        if state.ko == Some(point) {
            (mover.signed(i32::from(threats)) > 0).then_some(())?;
            threats -= threats.signum();
        }
        let (own, other) = (mover.index(), (!mover).index());
        let stone = PointSet::single(point);
        let around = self.grid.adjacent(stone);
        let empty = self.empty(state) - stone;
        let mut stones = state.stones;
        stones[own] |= stone;
        // To a string, a wall of its own colour is as good as a liberty.
        let captured = match around.meets(stones[other]) {
            true => self.grid.smothered(stones[other], empty | self.walls[other]),
            false => PointSet::EMPTY,
        };
        let breath = empty | captured | self.walls[own];
        if !around.meets(breath) && !self.grid.smothered(stones[own], breath).is_empty() {
            return None;
        }
        let is_enclosed = around.is_within(stones[other] | self.walls[other]);
        stones[other] -= captured;
        Some(State { stones, mover: !mover, ko: captured.only().filter(|_| is_enclosed), threats })
    }

    /// The result if it is plain, and otherwise a guess at the work of proving each.
    #[inline(always)]
    pub fn estimate(&self, state: &State<WORDS>) -> Numbers {
        let grid = &self.grid;
        let (defender, attacker) = (self.defender.index(), (!self.defender).index());
        let is_defending = state.mover == self.defender;
        let (own, empty) = (state.stones[defender], self.empty(state));
        let string = grid.flood(self.target, own);
        if string.is_empty() || grid.adjacent(string).meets(self.walls[defender]) {
            return Numbers::solved(is_defending != string.is_empty());
        }
        let (safe, room) = self.room(state);
        let eye_space = room - own - grid.adjacent(safe);
        let can_connect = grid.adjacent(room).meets(self.walls[defender]);
        if !can_connect && !self.has_room_for_two_eyes(room, eye_space) {
            return Numbers::solved(!is_defending);
        }
        let enclosed = eye_space - grid.flood(grid.adjacent(safe), room - own);
        if enclosed.len() >= 2 && self.is_unconditionally_alive(state) {
            return Numbers::solved(is_defending);
        }

        let inside = room & state.stones[attacker];
        let has_atari =
            |stones| grid.parts(stones).any(|it| (grid.adjacent(it) & empty).len() == 1);
        let border = room - own - eye_space;
        // How well the defender stands. These weights gave the fewest nodes on problems.
        let lead = 0.3 * eye_space.len() as f32 + 0.6 * grid.parts(eye_space).count() as f32
            - 0.22 * (grid.adjacent(eye_space) & border).len() as f32
            - 0.2 * inside.len() as f32
            + 0.5 * (grid.adjacent(string) & empty).len().min(4) as f32
            + 0.8 * (f32::from(has_atari(inside)) - f32::from(has_atari(own & room)))
            - 2.0;
        let size = 0.04 * (room & empty).len() as f32;
        let [kill, live] = [size + lead, size - 0.6 * lead].map(f32::exp);
        match is_defending {
            true => Numbers { win: live, loss: kill },
            false => Numbers { win: kill, loss: live },
        }
    }

    /// The attacker's stones that are joined to its walls, and the points that they leave the target.
    #[inline(always)]
    fn room(&self, state: &State<WORDS>) -> (PointSet<WORDS>, PointSet<WORDS>) {
        let attacker = (!self.defender).index();
        let walls = self.walls[attacker];
        let safe = walls | self.grid.flood(self.grid.adjacent(walls), state.stones[attacker]);
        (safe, self.grid.flood(self.target, self.zone - safe))
    }

    /// Orders the moves that win for `side`: the attacker's take liberties, and the defender's gain them.
    pub fn haste(&self, state: &State<WORDS>, side: Side) -> i32 {
        let string = self.grid.flood(self.target, state.stones[self.defender.index()]);
        let liberties = (self.grid.adjacent(string) & self.empty(state)).len() as i32;
        if side == self.defender { -liberties } else { liberties }
    }

    /// A point that splits the `room` in two is a false eye, unless both parts have eyes anyway.
    #[inline(always)]
    fn has_room_for_two_eyes(&self, room: PointSet<WORDS>, eye_space: PointSet<WORDS>) -> bool {
        /// More points than this are seldom all false.
        const MOST_EXAMINED: usize = 5;

        if eye_space.len() > MOST_EXAMINED {
            return true;
        }
        let is_true = |&point: &Point| {
            let rest = room - PointSet::single(point);
            self.grid.flood(self.target, rest) == rest
        };
        let eyes: PointSet<WORDS> = eye_space.filter(is_true).collect();
        eyes.len() > 2 || eyes.len() == 2 && !self.grid.adjacent(eyes).meets(eyes)
    }

    /// The attacker's walls count as empty points, so that no region beside them is an eye.
    #[inline(always)]
    fn is_unconditionally_alive(&self, state: &State<WORDS>) -> bool {
        let [own, other] = [self.defender, !self.defender].map(|side| state.stones[side.index()]);
        self.grid.safe_area([own, other], false).stones.meets(self.target)
    }

    #[inline(always)]
    fn empty(&self, state: &State<WORDS>) -> PointSet<WORDS> {
        self.zone - state.stones[0] - state.stones[1]
    }
}
