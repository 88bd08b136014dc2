//! The value of a position, by asking about one target after another until its bounds meet.

use plywood_game::{Record, Side};
use plywood_go::{Go, Move};

use super::Solution;
use super::line::best_line;
use super::state::Target;
use super::threads::Threads;

/// The nodes that the likeliest target gets at first. They double whenever no target is settled.
const FIRST_ALLOWANCE: u64 = 1 << 12;

/// What each of the other targets gets: a sixteenth, and in a long search ever less.
fn sideline(allowance: u64) -> u64 {
    (allowance / 16).min(64 * allowance.isqrt())
}

pub fn narrow(
    threads: &mut Threads,
    game: &Record<Go>,
    mut progress: impl FnMut(&Solution),
) -> Solution {
    let go = game.game();
    let position = game.state();
    let nodes_before = threads.nodes();
    let compensation = go.rules().set.compensation(game.history().handicap);
    let komi = go.rules().komi.points() + compensation as f64;
    let report =
        |threads: &Threads, Bounds { lower, upper }, securing_move: Option<Move>| Solution {
            lower: f64::from(lower) - komi,
            upper: f64::from(upper) - komi,
            line: Vec::from_iter(securing_move),
            variations: Vec::new(),
            nodes: threads.nodes() - nodes_before,
        };
    let area = go.size().area() as Target;
    let mut bounds = match position.is_over() {
        true => Bounds::exactly(position.board.area_margin()),
        false => Bounds { lower: -area, upper: area },
    };
    let mut securing_move = None;
    let mut allowance = FIRST_ALLOWANCE;
    while !bounds.have_met() && !threads.is_late() {
        let attempt = |(rank, target)| {
            let allowance = if rank == 0 { allowance } else { sideline(allowance) };
            Some((target, threads.ask(game, target, allowance)?.winning_move))
        };
        let targets = bounds.targets(area, position.mover);
        let Some((target, winning_move)) = targets.into_iter().enumerate().find_map(attempt) else {
            allowance = allowance.saturating_mul(2);
            continue;
        };
        let winner = if winning_move.is_some() { position.mover } else { !position.mover };
        match winner {
            Side::Black => bounds.lower = target,
            Side::White => bounds.upper = target - 1,
        }
        securing_move = winning_move.or(securing_move);
        progress(&report(threads, bounds, securing_move));
    }
    if bounds.have_met() {
        let (line, variations) = best_line(threads, game, bounds.lower);
        if !line.is_empty() {
            return Solution { line, variations, ..report(threads, bounds, None) };
        }
    }
    report(threads, bounds, securing_move)
}

/// What is proved of Black's area less White's.
#[derive(Clone, Copy)]
struct Bounds {
    lower: Target,
    upper: Target,
}

impl Bounds {
    fn exactly(value: Target) -> Self {
        Self { lower: value, upper: value }
    }

    fn have_met(self) -> bool {
        self.lower == self.upper
    }

    /// The targets that would narrow the bounds, the most promising first.
    fn targets(self, area: Target, mover: Side) -> Vec<Target> {
        let Self { lower, upper } = self;
        // The whole board is often the value, and where it is not, that is soon shown. After it the
        // middle tells the most, but the ends are easier, and all that a hard board gives.
        let whole_board = if mover == Side::Black { area } else { 1 - area };
        let mut targets = Vec::new();
        for target in [whole_board, lower + 1 + (upper - lower) / 2, lower + 1, upper] {
            if (lower + 1..=upper).contains(&target) && !targets.contains(&target) {
                targets.push(target);
            }
        }
        targets
    }
}
