//! The threads that answer one question at a time, within the time and with checkpoints.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use plywood_files::FileError;
use plywood_game::{Record, Stop};
use plywood_go::{Go, Move};
use plywood_search::proof_number::prove;
use rayon::prelude::*;

use super::proof::Path;
use super::prover::{Branch, Experience, Prover, Shared, best_win};
use super::state::{Rules, State, Target};
use super::{Options, Unsolvable, checkpoint};

/// After so many nodes a thread starts again from the root, where it sees what the others have
/// done, and looks at the clock.
const SLICE: u64 = 1 << 15;

/// More than a thread fills in a second. A short search would spend its time clearing larger tables.
const BYTES_A_SECOND: f64 = 64e6;

/// A tiny board needs no more than this for each way to colour it.
const BYTES_A_COLORING: usize = 1024;

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);

/// Whether the mover wins, and what is known of its moves.
pub struct Answer {
    pub winning_move: Option<Move>,
    pub moves: Vec<Branch>,
}

pub struct Threads {
    pub shared: Shared,
    members: Vec<Experience>,
    deadline: Option<Instant>,
    stop: Stop,
    checkpoint: Option<(PathBuf, Instant)>,
}

impl Threads {
    pub fn new(go: &Go, options: Options, stop: &Stop) -> Result<Self, Unsolvable> {
        let rules = Rules::new(go)?;
        let threads = options.threads.max(1);
        let in_time = options.time.map_or(f64::MAX, |time| time.as_secs_f64() * BYTES_A_SECOND);
        let on_board =
            3_usize.saturating_pow(go.size().area() as u32).saturating_mul(BYTES_A_COLORING);
        let useful = on_board.min((in_time * threads as f64) as usize).max(1 << 20);
        let bytes = options.hash_mib.saturating_mul(1 << 20).min(useful);
        let shared =
            Shared::new(rules, bytes).map_err(|_| Unsolvable::NoMemory(options.hash_mib))?;
        Ok(Self {
            members: (0..threads).map(|_| Experience::new(&shared)).collect(),
            shared,
            deadline: options.time.and_then(|time| Instant::now().checked_add(time)),
            stop: stop.clone(),
            checkpoint: None,
        })
    }

    pub fn nodes(&self) -> u64 {
        self.members.iter().map(|member| member.nodes).sum()
    }

    pub fn is_late(&self) -> bool {
        self.stop.is_requested() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    pub fn use_checkpoint(&mut self, go: &Go, path: PathBuf) -> Result<(), FileError> {
        plywood_files::check_writable(&path)?;
        if path.exists() {
            checkpoint::restore(&path, go, &self.shared.table)?;
        }
        self.checkpoint = Some((path, Instant::now()));
        Ok(())
    }

    pub fn save(&mut self, go: &Go) -> Result<(), FileError> {
        let Some((path, saved)) = &mut self.checkpoint else { return Ok(()) };
        let result = checkpoint::save(path, go, &self.shared.table);
        *saved = Instant::now();
        result
    }

    /// Who wins `game` against `target`, unless that takes each thread more than about `allowance`
    /// nodes, or the time runs out.
    pub fn ask(&mut self, game: &Record<Go>, target: Target, mut allowance: u64) -> Option<Answer> {
        let state = State::of(game.state());
        if self.shared.rules.wins_by_passing(&state, target) {
            return Some(Answer { winning_move: Some(Move::Pass), moves: Vec::new() });
        }
        let path = Path::before(self.shared.rules.ko, game.history());
        while allowance > 0 && !self.is_late() {
            let nodes = allowance.min(SLICE);
            allowance -= nodes;
            if let Some(answer) = self.search_slice(state, &path, target, nodes) {
                return Some(answer);
            }
            if self.is_save_due() {
                // The work is not lost while it goes on, and the last save reports what is wrong.
                let _ = self.save(game.game());
            }
        }
        None
    }

    /// Sets every thread to search from the root, for at most so many `nodes`.
    fn search_slice(
        &mut self,
        state: State,
        path: &Path,
        target: Target,
        nodes: u64,
    ) -> Option<Answer> {
        let shared = &self.shared;
        shared.is_done.store(false, Relaxed);
        let work = |member: &mut Experience| {
            let mut root = shared.root(state, target);
            let mut prover = Prover::new(shared, member, path.clone(), target, nodes);
            let moves = prove(&mut prover, &mut root);
            // The first thread to end its slice ends the others', so that none waits.
            shared.is_done.store(true, Relaxed);
            root.node.proof?;
            let winning_move = best_win(&state, &moves).map(|(node, _)| node.mv);
            Some(Answer { winning_move, moves })
        };
        match &mut self.members[..] {
            [alone] => work(alone),
            members => members.par_iter_mut().filter_map(work).reduce_with(|first, _| first),
        }
    }

    fn is_save_due(&self) -> bool {
        self.checkpoint.as_ref().is_some_and(|(_, saved)| saved.elapsed() > CHECKPOINT_INTERVAL)
    }
}
