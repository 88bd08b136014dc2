//! Alpha-beta search: minimax's value, without the branches that cannot change it.
//!
//! Once one reply shows that a move is no better than another that the mover already has, the
//! other replies need not be seen. The sooner good moves are tried the more is cut, so the search
//! deepens a ply at a time, and each pass orders the moves of the next.

mod node;
mod ordering;
mod root;
mod table;

use plywood_game::{
    Answer, Clock, Decision, Evaluator, Game, Player, PlayerError, Record, Report, Stop,
};

use self::node::Search;
use self::ordering::MoveOrder;
use self::table::TranspositionTable;
use crate::finding::{game_over, shuffled_moves};
use crate::{Finding, Limits};

/// How an [`AlphaBeta`] searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AlphaBetaOptions {
    /// When it stops.
    pub limits: Limits,
    /// Whether to order moves. Without, it is the textbook algorithm: moves as the game gives
    /// them, no table, no null windows, and a single pass if depth is the only limit.
    pub ordering: bool,
    /// The most memory for the transposition table, in MiB. A shallow search takes less.
    pub hash_mib: usize,
}

impl AlphaBetaOptions {
    /// Whether the system would grant the table. A search that it refuses ends the program.
    pub fn fit_in_memory<G: Game>(&self) -> bool {
        plywood_machine::can_reserve([TranspositionTable::<G>::bytes(self)])
    }
}

impl From<Limits> for AlphaBetaOptions {
    fn from(limits: Limits) -> Self {
        Self { limits, ordering: true, hash_mib: 16 }
    }
}

/// A player that finds exactly the value that [`Minimax`](crate::Minimax) finds at its depth.
///
/// ```
/// use plywood_game::{Record, ZeroEvaluator};
/// use plywood_search::{AlphaBeta, Limits};
/// use plywood_tictactoe::TicTacToe;
///
/// let mut search = AlphaBeta::new(ZeroEvaluator, Limits::depth(9));
/// let best = search.search(&Record::new(TicTacToe::default())).unwrap();
/// assert!(best.proved && best.worth.score() == 0);
/// ```
#[derive(Debug)]
pub struct AlphaBeta<G: Game, E> {
    evaluator: E,
    options: AlphaBetaOptions,
    seed: u64,
    table: TranspositionTable<G>,
    order: MoveOrder<G>,
}

impl<G: Game, E: Evaluator<G>> AlphaBeta<G, E> {
    /// A player that values the positions at its horizon with `evaluator`. `options` may be
    /// [`Limits`] alone.
    pub fn new(evaluator: E, options: impl Into<AlphaBetaOptions>) -> Self {
        let options = options.into();
        Self {
            evaluator,
            options,
            seed: 0,
            table: TranspositionTable::new(&options),
            order: MoveOrder::new(),
        }
    }

    /// The best move, unless the game is over.
    pub fn search(&mut self, record: &Record<G>) -> Option<Finding<G::Move>> {
        self.best_move(record, self.options.limits, &Stop::new())
    }

    fn best_move(
        &mut self,
        record: &Record<G>,
        limits: Limits,
        stop: &Stop,
    ) -> Option<Finding<G::Move>> {
        let moves = shuffled_moves(record, self.seed);
        self.begin(record, &limits, stop).deepen(record.state(), moves, 1, &limits, None).pop()
    }

    fn begin<'a>(
        &'a mut self,
        record: &'a Record<G>,
        limits: &Limits,
        stop: &'a Stop,
    ) -> Search<'a, G, E> {
        // The next record may be of another size or komi, which its states need not show.
        self.table.forget();
        self.order.reset(record.game());
        Search {
            game: record.game(),
            evaluator: &self.evaluator,
            history: record.history().clone(),
            ordering: self.options.ordering,
            table: &mut self.table,
            order: &mut self.order,
            budget: limits.budget(stop),
        }
    }
}

impl<G: Game, E: Evaluator<G>> Player<G> for AlphaBeta<G, E> {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.seed = seed;
        Ok(())
    }

    fn choose(&mut self, record: &Record<G>, clock: &Clock, stop: &Stop) -> Answer<G::Move> {
        let best = self.best_move(record, self.options.limits.within(clock), stop);
        Ok(Decision::Play(best.ok_or_else(game_over)?.into_candidate(&self.evaluator)))
    }

    fn analyze(
        &mut self,
        record: &Record<G>,
        count: usize,
        stop: &Stop,
        report: &mut Report<G::Move>,
    ) -> Result<(), PlayerError> {
        let moves = shuffled_moves(record, self.seed);
        let limits = self.options.limits;
        let mut search = self.begin(record, &limits, stop);
        search.deepen(record.state(), moves, count.max(1), &limits, Some(report));
        Ok(())
    }
}
