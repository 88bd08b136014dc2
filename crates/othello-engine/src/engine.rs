//! The `engine` player.

use std::time::Duration;

use plywood_game::{
    Answer, BookPlayer, Candidate, Clock, Decision, Evaluator, Player, PlayerError, Record, Report,
    Rng, Stop, Value, rng,
};
use plywood_othello::{Board, Move, Othello};
use plywood_othello_eval::{Evaluation, discs};

use crate::options::{Plan, default_depth, for_solving};
use crate::root::{Root, RootMove};
use crate::search::{Effort, Limits, Search, Searcher};
use crate::time::TimePlan;
use crate::variety::bonus;
use crate::{EngineOptions, Repertoire};

/// Plywood's strongest Othello player.
///
/// ```
/// use plywood_game::{Clock, Decision, Player, Record, Stop};
/// use plywood_othello::Othello;
/// use plywood_othello_engine::{Engine, EngineOptions};
///
/// let options = EngineOptions { depth: Some(6), ..Default::default() };
/// let mut engine = Engine::new(Default::default(), options);
/// let game = Record::new(Othello);
/// let decision = engine.choose(&game, &Clock::UNLIMITED, &Stop::new())?;
/// assert!(matches!(decision, Decision::Play(choice) if game.is_legal(choice.mv)));
/// # Ok::<(), plywood_game::PlayerError>(())
/// ```
pub struct Engine {
    evaluation: Evaluation,
    options: EngineOptions,
    searcher: Searcher,
    repertoire: Option<Repertoire>,
    variety: f64,
    rng: Rng,
}

impl Engine {
    /// An engine that evaluates with `evaluation`.
    pub fn new(evaluation: Evaluation, options: EngineOptions) -> Self {
        // What will guide its solving is better read now than on a move's time.
        for_solving(&evaluation);
        let searcher = Searcher::new(options.resources);
        Self { evaluation, options, searcher, repertoire: None, variety: 0.0, rng: rng(0) }
    }

    /// The same engine, whose midgame search may choose a move that is up to `discs` worse than the
    /// best, so that its games differ.
    #[must_use]
    pub fn with_variety(self, discs: f64) -> Self {
        Self { variety: discs, ..self }
    }

    /// The same engine, which plays from a book for as long as it can.
    #[must_use]
    pub fn with_book(self, repertoire: impl Into<Option<Repertoire>>) -> Self {
        Self { repertoire: repertoire.into(), ..self }
    }

    /// Searches the best `count` moves stage by stage, and returns the best that it has.
    fn think(
        &mut self,
        board: Board,
        count: usize,
        plan: &Plan,
        time: Option<TimePlan>,
        stop: &Stop,
        mut report: Option<&mut Report<Move>>,
    ) -> Result<Candidate<Move>, PlayerError> {
        let deadline = time.as_ref().and_then(TimePlan::deadline);
        let limits = Limits { stop: Some(stop), deadline, nodes: self.options.nodes };
        self.searcher.run(&plan.evaluation, limits, |search| {
            let mut root =
                Root::new(search, board, count).ok_or(PlayerError::new("the game is over"))?;
            // An analysis is to give the best moves.
            if report.is_none() {
                root.give_bonuses(|| bonus(self.variety, &mut self.rng));
            }
            let mut reached = Effort::midgame(1);
            for &effort in &plan.stages {
                if root.deepen(search, effort).is_err() {
                    break;
                }
                reached = effort;
                if let Some(report) = &mut report {
                    let valued =
                        root.valued().iter().map(|valued| candidate(valued, plan, search, effort));
                    report(&valued.collect::<Vec<_>>());
                }
                if time.as_ref().is_some_and(|time| !time.allows_a_stage(root.doubt)) {
                    break;
                }
            }
            Ok(candidate(root.best(), plan, search, reached))
        })
    }
}

fn candidate(
    root_move: &RootMove,
    plan: &Plan,
    search: &mut dyn Search,
    effort: Effort,
) -> Candidate<Move> {
    let guess = if plan.evaluation.counts_points() { Value::Estimate } else { Value::Heuristic };
    let value = if root_move.is_proved() { Value::Exact } else { guess };
    Candidate {
        mv: root_move.mv,
        value: Some(value(discs(root_move.value))),
        continuation: root_move.continuation(search, effort),
        depth: effort.depth,
        nodes: search.nodes(),
        prior: None,
    }
}

impl Player<Othello> for Engine {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.searcher.clear();
        self.rng = rng(seed);
        Ok(())
    }

    fn choose(&mut self, record: &Record<Othello>, clock: &Clock, stop: &Stop) -> Answer<Move> {
        let board = *record.state();
        let repertoire = self.repertoire.as_ref();
        if let Some(choice) = repertoire.and_then(|it| it.choose(board, &mut self.rng)) {
            return Ok(Decision::Play(choice));
        }
        let mut options = self.options;
        let time = TimePlan::new(clock, options.time, board.empties());
        if time.is_none() && options.nodes.is_none() {
            options.depth.get_or_insert(default_depth(&self.evaluation));
        }
        let mut plan = options.plan(&self.evaluation, board.empties());
        if board.moves().count() <= 1 {
            // With no choice to make, only a value that comes at once is worth finding.
            plan.stages.truncate(1);
        }
        self.think(board, 1, &plan, time, stop, None).map(Decision::Play)
    }

    fn analyze(
        &mut self,
        record: &Record<Othello>,
        count: usize,
        stop: &Stop,
        report: &mut Report<Move>,
    ) -> Result<(), PlayerError> {
        let board = *record.state();
        let time = TimePlan::new(&Clock::UNLIMITED, self.options.time, board.empties());
        let plan = self.options.plan(&self.evaluation, board.empties());
        self.think(board, count, &plan, time, stop, Some(report)).map(drop)
    }

    fn outside_cpu_time(&mut self) -> Duration {
        self.searcher.helper_time()
    }

    fn as_book(&mut self) -> Option<&mut dyn BookPlayer<Othello>> {
        Some(self)
    }
}

impl BookPlayer<Othello> for Engine {
    fn book_moves(&self, record: &Record<Othello>) -> Vec<Candidate<Move>> {
        self.repertoire.as_ref().map_or(Vec::new(), |it| it.candidates(*record.state()))
    }

    fn learn(&mut self, record: &Record<Othello>, stop: &Stop) -> Result<(), PlayerError> {
        let Some(repertoire) = &mut self.repertoire else { return Ok(()) };
        let unsaved = |cause| PlayerError::new(format!("cannot save its book: {cause}"));
        repertoire.learn(record, &self.evaluation, stop).map_err(unsaved)
    }
}
