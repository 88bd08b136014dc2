//! The Go player: a tree search by PUCT with a network, or by RAVE with playouts that know some Go.

mod area_game;
mod closing;
mod guide;
mod policy;
mod priors;

use std::borrow::Cow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use plywood_game::{
    Answer, Candidate, Clock, CountingPlayer, Decision, Game, Player, PlayerError, Record, Report,
    Stop,
};
use plywood_go::{Go, Move, Position};
use plywood_search::mcts::{Mcts, MctsOptions, NetworkPolicy, Selection};

use crate::Assessment;
use crate::judge::{Effort, Forecaster};
use crate::review::Appraisal;
use closing::{Closing, DeadStones};
pub use guide::Guide;
use policy::{Knowledge, Margins};

/// A move's own results outweigh its indirect ones after this many simulations.
const RAVE_EQUIVALENCE: f32 = 3000.0;

/// Priors cost a fraction of a playout, which a leaf must first show itself worth.
const EXPAND_AFTER: u32 = 3;

/// With no more contested points than this, the judge is worth its time.
const NEARLY_FINISHED: usize = 8;

/// The limits and manners of an [`Engine`].
///
/// A search ends at the first of `playouts`, `time` and the game's clock. With none of the three
/// it runs 500 simulations with a network, or 10,000 playouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EngineOptions {
    /// The most simulations for a move. It stops sooner once the rest cannot change its choice.
    pub playouts: Option<u64>,
    /// How long to think about a move.
    pub time: Option<Duration>,
    /// How many threads search. Only one, the default, gives the same moves on every run.
    pub threads: usize,
    /// The most bytes that the tree may take; 256 MiB by default.
    pub memory: usize,
    /// Whether to give up a lost game, as it does by default.
    pub resign: bool,
    /// Whether to capture the dead stones before passing under Tromp-Taylor's rules, as they
    /// require and as it does by default. Under rules that take them off, it leaves them.
    pub capture_dead: bool,
}

impl Default for EngineOptions {
    fn default() -> Self {
        let MctsOptions { playouts, time, threads, memory, .. } = MctsOptions::default();
        Self { playouts, time, threads, memory, resign: true, capture_dead: true }
    }
}

/// Plywood's strongest Go player.
///
/// ```
/// use plywood_game::{Clock, Decision, Notation, Player, Record, Stop};
/// use plywood_go::{Go, Rules};
/// use plywood_go_engine::{Engine, EngineOptions};
///
/// let game = Record::new(Go::new("5".parse()?, Rules::default().with_komi("22.5".parse()?)));
/// let mut engine = Engine::new(EngineOptions::default());
/// let Decision::Play(choice) = engine.choose(&game, &Clock::UNLIMITED, &Stop::new())? else {
///     panic!("Black wins the whole board");
/// };
/// assert_eq!(game.game().write_move(choice.mv), "c3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Engine {
    options: EngineOptions,
    guide: Guide,
    /// By playouts, and by the network.
    searches: [Mcts<Go, Knowledge>; 2],
    margins: Arc<Margins>,
    seed: u64,
}

impl Engine {
    /// A player that is ready for a game with seed 0.
    pub fn new(options: EngineOptions) -> Self {
        Self::with_guide(options, Guide::Strongest)
    }

    /// The same with another `guide`.
    pub fn with_guide(options: EngineOptions, guide: Guide) -> Self {
        let EngineOptions { playouts, time, threads, memory, .. } = options;
        let puct = MctsOptions {
            playouts,
            time,
            threads,
            memory,
            stop_early: true,
            ..MctsOptions::puct()
        };
        let rave = MctsOptions {
            selection: Selection::Rave(RAVE_EQUIVALENCE),
            // RAVE's noise explores enough.
            exploration: 0.0,
            expand_after: EXPAND_AFTER,
            ..puct
        };
        let plain = Knowledge::default();
        let margins = plain.margins.clone();
        let guided =
            Knowledge { network: guide.network().map(NetworkPolicy::new), ..plain.clone() };
        let searches = [Mcts::with_policy(plain, rave), Mcts::with_policy(guided, puct)];
        Self { options, guide, searches, margins, seed: 0 }
    }

    fn search_for(&mut self, go: &Go) -> &mut Mcts<Go, Knowledge> {
        &mut self.searches[usize::from(self.guide.has_network_for(go.size()))]
    }

    fn fate_of_dead(&self, go: &Go) -> DeadStones {
        let are_counted = self.options.capture_dead && !go.rules().set.removes_dead_stones();
        if are_counted { DeadStones::Count } else { DeadStones::Left }
    }

    /// The game as the search is to see it.
    fn searched<'a>(&self, record: &'a Record<Go>) -> Cow<'a, Record<Go>> {
        if self.fate_of_dead(record.game()) == DeadStones::Count || record.state().is_over() {
            Cow::Borrowed(record)
        } else {
            Cow::Owned(area_game::played_out(record))
        }
    }

    fn decide(
        &mut self,
        record: &Record<Go>,
        dead_stones: DeadStones,
        clock: &Clock,
        stop: &Stop,
        report: Option<&mut Report<Move>>,
    ) -> Answer<Move> {
        let started = Instant::now();
        let position = record.state();
        // After a pass the judge is sure to be asked, so it gets half of the time.
        let share = if position.passes > 0 { 2 } else { 1 };
        let search_clock = Clock { per_move: clock.per_move.map(|time| time / share), ..*clock };
        let searched = self.searched(record);
        let search = self.search_for(record.game());
        let candidates = match report {
            Some(report) => search.search_aloud(&searched, &search_clock, stop, report),
            None => search.search(&searched, &search_clock, stop),
        };
        if candidates.is_empty() {
            return Err(PlayerError::new("was asked to move in a finished game"));
        }
        let closing = Closing {
            record,
            candidates: &candidates,
            simulations: search.simulations(),
            dead_stones,
            may_resign: self.options.resign,
        };

        let judge = |effort: Effort| {
            let spare = clock.limit().map(|limit| limit.saturating_sub(started.elapsed()));
            let hurry = stop.is_requested().then_some(Duration::ZERO);
            let time = [spare, self.options.time, hurry].into_iter().flatten().min();
            let effort = Effort { time: time.map(|time| time / 3), ..effort };
            let after_pass = Position::new(position.board, !position.mover);
            Assessment::with_effort(record.game(), &after_pass, effort, self.seed)
        };
        let is_nearly_finished = || judge(Effort::GLANCE).contested.len() <= NEARLY_FINISHED;
        Ok(if closing.needs_judge() || (closing.may_be_finished() && is_nearly_finished()) {
            closing.decide(&judge(Effort::BRISK))
        } else {
            closing.play_best()
        })
    }

    /// For an engine that has searched nothing yet, and does not resign.
    pub(crate) fn appraise(&mut self, record: &Record<Go>, stop: &Stop) -> Appraisal {
        let decision = self.choose(record, &Clock::UNLIMITED, stop);
        let counted = || {
            let assessment = Assessment::of(record, self.seed);
            Appraisal::of_result(Go::points(assessment.tally(record).count.margin()))
        };
        let Ok(Decision::Play(choice)) = decision else { return counted() };
        let has_network = self.guide.has_network_for(record.game().size());
        let margin =
            if has_network { Some(margin_after(record, &choice)) } else { self.margins.mean() };
        let mut appraisal = match (closing::win_rate(&choice), margin) {
            (Some(rate), Some(score)) if choice.mv != Move::Pass => {
                Appraisal { win_rate: 0.5 + record.mover().signed(rate - 0.5), score, choice: None }
            }
            _ => counted(),
        };
        appraisal.choice = Some(choice.mv);
        appraisal
    }
}

/// Black's expected margin once the start of a line has settled what is urgent.
fn margin_after(record: &Record<Go>, choice: &Candidate<Move>) -> f64 {
    const PLIES: usize = 4;

    let mut later = record.clone();
    let line = [choice.mv].into_iter().chain(choice.continuation.iter().copied());
    line.take(PLIES).take_while(|&mv| mv != Move::Pass).for_each(|mv| later.play(mv));
    let komi = later.game().area_komi(later.state(), later.history());
    f64::from(Forecaster::new(0.0).expected_lead(later.state())) - komi.points()
}

impl Player<Go> for Engine {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.seed = seed;
        self.searches.iter_mut().try_for_each(|search| search.new_game(seed))
    }

    fn choose(&mut self, record: &Record<Go>, clock: &Clock, stop: &Stop) -> Answer<Move> {
        self.decide(record, self.fate_of_dead(record.game()), clock, stop, None)
    }

    fn choose_aloud(
        &mut self,
        record: &Record<Go>,
        clock: &Clock,
        stop: &Stop,
        report: &mut Report<Move>,
    ) -> Answer<Move> {
        self.decide(record, self.fate_of_dead(record.game()), clock, stop, Some(report))
    }

    fn analyze(
        &mut self,
        record: &Record<Go>,
        count: usize,
        stop: &Stop,
        report: &mut Report<Move>,
    ) -> Result<(), PlayerError> {
        let searched = self.searched(record);
        self.search_for(record.game()).analyze(&searched, count, stop, report)
    }

    fn outside_cpu_time(&mut self) -> Duration {
        self.searches.iter_mut().map(Player::outside_cpu_time).sum()
    }

    fn as_counting(&mut self) -> Option<&mut dyn CountingPlayer<Go>> {
        Some(self)
    }
}

impl CountingPlayer<Go> for Engine {
    fn dead_stones(&mut self, record: &Record<Go>) -> Result<Option<Vec<Move>>, PlayerError> {
        let assessment = Assessment::of(record, self.seed);
        Ok(Some(assessment.dead.map(Move::Place).collect()))
    }

    fn clean_up(&mut self, record: &Record<Go>, clock: &Clock, stop: &Stop) -> Answer<Move> {
        self.decide(record, DeadStones::Disputed, clock, stop, None)
    }
}
