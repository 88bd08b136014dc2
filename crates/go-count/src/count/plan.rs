use num_bigint::BigUint;
use plywood_files::Shard;
use plywood_game::Stop;

use super::border::MAX_WIDTH;
use super::checkpoint::Checkpoint;
use super::grammar::census;
use super::kernel::{LANE_COUNTS, lanes_for};
use super::primes::{combine, primes_for};
use super::sweep::Sweep;
use super::tables::Tables;
use super::{CountError, Memory, Residues};
use crate::Rectangle;

/// A count of 47,000 digits. Time grows with the square of a board's length.
const MAX_POINTS: u64 = 100_000;

/// The most points for a count of every length, which joins residues once for each row.
const MAX_TABLE_POINTS: u64 = 10_000;

/// The program, its threads, and the tables of a narrow board.
const BASE_BYTES: u64 = 16 << 20;

/// What [`Tables`] takes while it is built, for each column and each of the √borders halves.
const TABLE_BYTES_PER_HALF: u64 = 2000;

/// How a count will be done: modulo which primes, and how many of them at a time.
#[derive(Clone, Debug)]
pub struct Plan {
    board: Rectangle,
    shard: Shard,
    primes: Vec<u32>,
    primes_at_once: usize,
    /// About how many border states there are, at the point where they are most.
    pub borders: u64,
}

impl Plan {
    /// Plans one shard of a count, in as few passes as fit in `limit`.
    pub fn new(board: Rectangle, shard: Shard, limit: Memory) -> Result<Self, CountError> {
        let width = MAX_WIDTH.min(board.width() as usize);
        let borders = most_borders(width);
        let fits = |&lanes: &usize| memory(width, borders, lanes) <= limit;
        let most_lanes = LANE_COUNTS.into_iter().rfind(fits);
        let lanes = most_lanes
            .filter(|_| board.width() as usize == width)
            .ok_or_else(|| too_wide(board, memory(width, borders, 1), limit))?;
        check_area(board, MAX_POINTS)?;
        let all = primes_for(board);
        let primes: Vec<_> =
            shard.items(all.len() as u64).map(|index| all[index as usize]).collect();
        let primes_at_once = lanes.min(primes.len()).max(1);
        Ok(Self { board, shard, primes, primes_at_once, borders })
    }

    /// How many primes fall to this shard, which may be none.
    pub fn primes(&self) -> usize {
        self.primes.len()
    }

    /// How many times the board is swept.
    pub fn passes(&self) -> usize {
        self.primes.len().div_ceil(self.primes_at_once)
    }

    /// The most memory that the count takes.
    pub fn memory(&self) -> Memory {
        memory(self.board.width() as usize, self.borders, lanes_for(self.primes_at_once))
    }

    /// Counts, going on from `checkpoint` if its file exists. `progress` is told how many points
    /// are done and how many there are, each once for every prime. On `stop` it saves, and gives up.
    pub fn run(
        &self,
        checkpoint: Option<&Checkpoint>,
        stop: &Stop,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<Residues, CountError> {
        let mut residues = Residues { board: self.board, shard: self.shard, values: Vec::new() };
        if self.primes.is_empty() {
            return Ok(residues);
        }
        let mut saver = checkpoint.map(|checkpoint| checkpoint.open(&residues)).transpose()?;
        let tables = Tables::new(self.board.width() as usize);
        let mut resumed = match &mut saver {
            Some(saver) => {
                saver.restore(&mut residues, &tables, &self.primes, self.primes_at_once)?
            }
            None => None,
        };
        while let primes @ [_, ..] = self.pass_after(residues.values.len()) {
            let mut sweep = resumed.take().map_or_else(|| Sweep::start(&tables, primes), Ok)?;
            while sweep.points < self.board.area() {
                sweep.add_point()?;
                self.report(residues.values.len(), &sweep, &mut progress);
                let is_stopping = stop.is_requested();
                if let Some(saver) = saver.as_mut().filter(|saver| is_stopping || saver.is_due()) {
                    saver.save(&residues, &mut sweep)?;
                }
                if is_stopping {
                    return Err(CountError::Interrupted);
                }
            }
            residues.values.extend(sweep.legal());
        }
        Ok(residues)
    }

    /// The primes of the pass that starts when so many are finished.
    fn pass_after(&self, finished: usize) -> &[u32] {
        self.primes[finished..].chunks(self.primes_at_once).next().unwrap_or_default()
    }

    fn report(&self, finished: usize, sweep: &Sweep, progress: &mut impl FnMut(u64, u64)) {
        let done = finished as u64 * self.board.area() + sweep.primes.len() as u64 * sweep.points;
        progress(done, self.primes.len() as u64 * self.board.area());
    }
}

/// The legal positions of the boards as wide as `board`, of each length from 1 to its own. They
/// cost no more than the longest alone. `progress` is as for [`Plan::run`].
pub fn count_every_length(
    board: Rectangle,
    limit: Memory,
    mut progress: impl FnMut(u64, u64),
) -> Result<Vec<BigUint>, CountError> {
    let plan = Plan::new(board, Shard::WHOLE, limit)?;
    check_area(board, MAX_TABLE_POINTS)?;
    let tables = Tables::new(board.width() as usize);
    let mut rows = vec![Vec::new(); board.length() as usize];
    for primes in plan.primes.chunks(plan.primes_at_once) {
        let finished = rows[0].len();
        let mut sweep = Sweep::start(&tables, primes)?;
        for (length, residues) in (1..).zip(&mut rows) {
            while sweep.points < length * u64::from(board.width()) {
                sweep.add_point()?;
                plan.report(finished, &sweep, &mut progress);
            }
            residues.extend(sweep.legal());
        }
    }
    Ok(rows.iter().map(|residues| combine(&plan.primes, residues)).collect())
}

/// Refuses a board of more than `limit` points.
pub fn check_area(board: Rectangle, limit: u64) -> Result<(), CountError> {
    let refusal = || format!("{board} has more than the {limit} points that can be counted");
    if board.area() <= limit { Ok(()) } else { Err(CountError::OutOfReach(refusal())) }
}

pub fn too_wide(board: Rectangle, needed: Memory, limit: Memory) -> CountError {
    CountError::OutOfReach(format!(
        "counting {board} takes at least {needed} of memory, and the limit is {limit}"
    ))
}

/// `times` is the work of counting in the way that `how` says, as a multiple of the limit.
pub fn too_slow(board: Rectangle, how: &str, times: f64) -> CountError {
    CountError::OutOfReach(format!(
        "counting {board} {how} would take {times:.0} times the most work that is allowed"
    ))
}

/// Whether a plan for `board` could exist, given the memory.
pub fn is_countable(board: Rectangle) -> bool {
    board.width() as usize <= MAX_WIDTH && board.area() <= MAX_POINTS
}

/// A border and its twin in the other colours share a count, and borders are most numerous with
/// the kink beside an edge.
pub fn most_borders(width: usize) -> u64 {
    census(width, width - 1).div_ceil(2)
}

/// A sweep has the counts before a point and after it.
pub fn memory(width: usize, borders: u64, lanes: usize) -> Memory {
    let counts = 2 * borders * (lanes * size_of::<u32>()) as u64;
    let first_row = 3_u64.pow(width as u32) * size_of::<usize>() as u64;
    Memory(BASE_BYTES + counts + first_row + TABLE_BYTES_PER_HALF * width as u64 * borders.isqrt())
}
