//! The moves at the root of a search, and what is known of each.
//!
//! A value to the end of the game is found by null-window tests alone, starting from the last
//! estimate (MTD(f)): margins are even, so a good estimate needs only two.

use plywood_game::{Game, Score, Turn};
use plywood_othello::{Board, Move, Othello};
use plywood_othello_eval::DISC;

use crate::search::{Certainty, Effort, Halted, INFINITY, Search};
use crate::time::Doubt;

/// The values that a game can end with.
pub(crate) const ALL_MARGINS: (Score, Score) = (-64 * DISC, 64 * DISC);
/// The distance between two margins.
const STEP: Score = 2 * DISC;
/// Half of the first window around the last depth's value.
const ASPIRATION: Score = 3 * DISC;

#[derive(Clone, Copy, Debug)]
pub(crate) struct RootMove {
    pub mv: Move,
    board: Board,
    /// The latest value, which for a move that was only shown not to be among the best is a bound.
    pub value: Score,
    /// The bounds that exact searches have proved.
    pub proved: (Score, Score),
    /// What is added to its value to rank it, in a search that stops short of the end.
    bonus: Score,
}

impl RootMove {
    pub fn is_proved(&self) -> bool {
        self.proved.0 == self.proved.1
    }

    fn rank(&self) -> Score {
        self.value + self.bonus
    }

    fn effort_after(&self, effort: Effort) -> Effort {
        if self.mv == Move::Pass { effort } else { effort.after_move() }
    }

    /// Whether the move's value is above `threshold`. Its `value` becomes the bound that shows it.
    fn beats(
        &mut self,
        search: &mut dyn Search,
        effort: Effort,
        threshold: Score,
    ) -> Result<bool, Halted> {
        let effort = self.effort_after(effort);
        self.value = -search.test(self.board, effort, -threshold)?;
        let beats = self.value > threshold;
        if effort.depth == self.board.empties() {
            let round_down = |value: Score| value.div_euclid(STEP) * STEP;
            self.value = if beats { -round_down(-self.value) } else { round_down(self.value) };
            if effort.certainty == Certainty::Exact {
                let (lower, upper) = self.proved;
                self.proved = if beats {
                    (lower.max(self.value), upper)
                } else {
                    (lower, upper.min(self.value))
                };
            }
        }
        Ok(beats)
    }

    /// Finds the move's value, which is at least `floor`, or a bound at an end of the window.
    pub fn resolve(
        &mut self,
        search: &mut dyn Search,
        effort: Effort,
        floor: Score,
        (alpha, beta): (Score, Score),
    ) -> Result<(), Halted> {
        if self.effort_after(effort).depth < self.board.empties() {
            return self.aspiration_search(search, effort);
        }
        let mut lower = self.proved.0.max(floor).max(alpha);
        let mut upper = self.proved.1.min(beta);
        while lower < upper {
            let guess = (self.value + DISC).div_euclid(STEP) * STEP;
            let target = guess.clamp(lower + STEP, upper);
            match self.beats(search, effort, target - DISC + 1)? {
                true => lower = self.value,
                false => upper = self.value,
            }
        }
        self.value = self.value.clamp(self.proved.0, self.proved.1);
        Ok(())
    }

    fn aspiration_search(&mut self, search: &mut dyn Search, effort: Effort) -> Result<(), Halted> {
        let mut value = self.value;
        let mut width = ASPIRATION;
        loop {
            let alpha = (value - width).max(-INFINITY);
            let beta = (value + width).min(INFINITY);
            value = -search.value(self.board, self.effort_after(effort), (-beta, -alpha))?;
            if alpha < value && value < beta {
                self.value = value;
                return Ok(());
            }
            width *= 2;
        }
    }

    /// The play that follows: proved if the move's value is, and otherwise as the table recalls it.
    pub fn continuation(&self, search: &mut dyn Search, effort: Effort) -> Vec<Move> {
        let mut board = self.board;
        let mut value = -self.value;
        let mut line = Vec::new();
        while let Turn::Play(moves) = Othello.turn(&board, &()) {
            let mut moves: Vec<_> = moves.collect();
            let hash_move = search.hash_move(board).map(Move::Place);
            moves.sort_by_key(|&mv| Some(mv) != hash_move);
            let mut keeps_value = |mv: &Move| {
                let next = Othello.play(&board, &mut (), *mv);
                search
                    .test(next, Effort::proof(next), DISC - value + 1)
                    .map(|reply| -reply >= value)
            };
            let next = match moves[..] {
                [only] => Some(only),
                // No move can do worse than lose every square, and to prove that would take ages.
                [any, ..] if self.is_proved() && value == ALL_MARGINS.0 => Some(any),
                _ if self.is_proved() => moves.into_iter().find(|mv| keeps_value(mv) == Ok(true)),
                _ => hash_move.filter(|_| line.len() + 1 < effort.depth as usize),
            };
            let Some(next) = next else { break };
            line.push(next);
            board = Othello.play(&board, &mut (), next);
            value = -value;
        }
        line
    }
}

/// An unfinished position's moves, the best first.
pub(crate) struct Root {
    board: Board,
    pub moves: Vec<RootMove>,
    /// How many of the best moves get a value; the others only a bound.
    count: usize,
    /// Values outside this need not be told apart in a search to the end.
    window: (Score, Score),
    pub doubt: Doubt,
}

impl Root {
    pub fn new(search: &mut dyn Search, board: Board, count: usize) -> Option<Self> {
        let Turn::Play(moves) = Othello.turn(&board, &()) else { return None };
        let mut root_move = |mv| {
            let board = Othello.play(&board, &mut (), mv);
            let value = -search.evaluate(board);
            RootMove { mv, board, value, proved: ALL_MARGINS, bonus: 0 }
        };
        let mut moves: Vec<_> = moves.map(&mut root_move).collect();
        moves.sort_by_key(|root_move| -root_move.value);
        let count = count.clamp(1, moves.len());
        Some(Self { board, moves, count, window: ALL_MARGINS, doubt: Doubt::default() })
    }

    /// Asks only whether the game is won, drawn or lost.
    pub fn outcome_only(self) -> Self {
        Self { window: (-STEP, STEP), ..self }
    }

    pub fn give_bonuses(&mut self, mut bonus: impl FnMut() -> Score) {
        self.moves.iter_mut().for_each(|root_move| root_move.bonus = bonus());
    }

    pub fn best(&self) -> &RootMove {
        &self.moves[0]
    }

    /// The moves that have values.
    pub fn valued(&self) -> &[RootMove] {
        &self.moves[..self.count]
    }

    /// The bounds proved on the position's value.
    pub fn proved(&self) -> (Score, Score) {
        let widest = |(lower, upper): (Score, Score), root_move: &RootMove| {
            (lower.max(root_move.proved.0), upper.max(root_move.proved.1))
        };
        self.moves.iter().fold((ALL_MARGINS.0, ALL_MARGINS.0), widest)
    }

    /// Searches every move with `effort`. Even when it is halted, the best move known is first.
    pub fn deepen(&mut self, search: &mut dyn Search, effort: Effort) -> Result<(), Halted> {
        let window = self.window;
        if effort.depth >= self.board.empties() {
            self.give_bonuses(|| 0);
        }
        let first = self.best().mv;
        let earlier_nodes = search.nodes();
        let mut first_nodes = 0;
        let mut shared_rival = None;
        for index in 0..self.moves.len() {
            let mut floor = ALL_MARGINS.0;
            if index >= self.count {
                let rival = self.moves[self.count - 1].rank().max(window.0);
                if self.moves[self.count - 1].value >= window.1 {
                    break;
                }
                if shared_rival.replace(rival) != Some(rival) {
                    self.bring_forward(search, index, effort, rival + 1)?;
                }
                let challenger = &mut self.moves[index];
                if !challenger.beats(search, effort, rival - challenger.bonus + 1)? {
                    continue;
                }
                floor = self.moves[index].value;
            }
            let resolved = self.moves[index].resolve(search, effort, floor, window);
            if resolved.is_ok() || index >= self.count {
                let rank = self.moves[index].rank();
                let rivals = &self.moves[..index.min(self.count)];
                let place = rivals.partition_point(|rival| rival.rank() >= rank);
                self.moves[place..=index].rotate_right(1);
            }
            resolved?;
            if index == 0 {
                first_nodes = search.nodes() - earlier_nodes;
            }
        }
        self.doubt.update(self.best().mv == first, first_nodes, search.nodes() - earlier_nodes);
        Ok(())
    }

    /// Lets all threads look for a move from `index` on that beats `threshold`, and puts it there.
    fn bring_forward(
        &mut self,
        search: &mut dyn Search,
        index: usize,
        effort: Effort,
        threshold: Score,
    ) -> Result<(), Halted> {
        let rest = &mut self.moves[index..];
        let squares: Vec<_> = rest.iter().filter_map(|root_move| root_move.mv.square()).collect();
        if let Some(place) = search.first_to_beat(self.board, &squares, effort, threshold)? {
            rest[..=place].rotate_right(1);
        }
        Ok(())
    }

    /// Deepens through each of `stages`.
    pub fn run(&mut self, search: &mut dyn Search, stages: &[Effort]) -> Result<(), Halted> {
        stages.iter().try_for_each(|&effort| self.deepen(search, effort))
    }
}
