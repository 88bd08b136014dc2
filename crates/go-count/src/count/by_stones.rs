//! The legal positions with each number of stones.
//!
//! Let every empty point multiply a board's weight by x. The sweep then gives a polynomial in x,
//! whose coefficients are the counts. It is evaluated at one more point than its degree, a point to
//! a lane, and interpolated modulo each prime.

use std::array;

use num_bigint::BigUint;
use plywood_machine::Path;
use rayon::prelude::*;

use super::border::MAX_WIDTH;
use super::layout::Layout;
use super::plan::{memory, most_borders, too_slow, too_wide};
use super::primes::{combine, inverse, primes_for};
use super::sweep::Sweep;
use super::tables::Tables;
use super::{CountError, Memory};
use crate::Rectangle;

/// The values of x in one sweep.
const LANES: usize = 16;

/// The most sums of residues. 11x11 is within it, and takes some minutes.
const MAX_WORK: f64 = 1e12;

/// A point costs at least as much as this many borders, however narrow the board.
const MIN_BORDERS: u64 = 300;

/// The number of legal positions with no stone, with one, and so on up to a full board. `progress`
/// is told how many sweeps are done, and how many there are.
///
/// ```
/// use plywood_go_count::{Memory, Rectangle, count_by_stones};
///
/// let counts = count_by_stones(Rectangle::new(2, 2).unwrap(), Memory::spare(), |_, _| {})?;
/// assert_eq!(counts, [1_u32, 8, 24, 24, 0].map(Into::into));
/// # Ok::<(), plywood_go_count::CountError>(())
/// ```
pub fn count_by_stones(
    board: Rectangle,
    limit: Memory,
    mut progress: impl FnMut(u64, u64),
) -> Result<Vec<BigUint>, CountError> {
    let at_once = sweeps_that_fit(board, limit)?.min(rayon::current_num_threads());
    let width = board.width() as usize;
    let tables = Tables::new(width);
    let empty_at = |column| Layout::new(width, (column + 1) % width).ranks_empty_at(width, column);
    let newly_empty: Vec<_> = (0..width).into_par_iter().map(empty_at).collect();
    let primes = primes_for(board);
    let terms = board.area() as usize + 1;
    let sweeps = terms.div_ceil(LANES);

    let weights = |sweep: usize| {
        let factors = array::from_fn(|lane| (LANES * (sweep % sweeps) + lane) as u32);
        Weights::new(factors, primes[sweep / sweeps])
    };
    let all = Vec::from_iter((0..primes.len() * sweeps).map(weights));
    let mut values = Vec::new();
    for some in all.chunks(at_once) {
        let found = some.par_iter().map(|weights| evaluate(board, &tables, &newly_empty, weights));
        values.extend(found.collect::<Result<Vec<_>, _>>()?.concat());
        progress((values.len() / LANES) as u64, all.len() as u64);
    }
    let by_prime = values.chunks(sweeps * LANES).zip(&primes);
    let polynomials =
        Vec::from_iter(by_prime.map(|(values, &prime)| interpolate(&values[..terms], prime)));
    let with_empties = |empties: usize| {
        let residues: Vec<_> = polynomials.iter().map(|terms| terms[empties]).collect();
        combine(&primes, &residues)
    };
    Ok((0..terms).rev().map(with_empties).collect())
}

/// It fails if not even one does, or if the count would take too long.
fn sweeps_that_fit(board: Rectangle, limit: Memory) -> Result<usize, CountError> {
    let width = MAX_WIDTH.min(board.width() as usize);
    let borders = most_borders(width);
    let area = board.area() as f64;
    let primes = area * 3_f64.log2() / 31.0;
    let times = borders.max(MIN_BORDERS) as f64 * area * area * primes / MAX_WORK;
    if times > 1.0 {
        return Err(too_slow(board, "by stones", times.ceil()));
    }
    // The lists of the borders with an empty point take about as much as half the lanes again.
    let needed = memory(width, borders, LANES + LANES / 2);
    if needed <= limit {
        Ok((limit.0 / needed.0.max(1)) as usize)
    } else {
        Err(too_wide(board, needed, limit))
    }
}

/// The polynomial's value at each of the weights.
fn evaluate(
    board: Rectangle,
    tables: &Tables,
    newly_empty: &[Vec<usize>],
    weights: &Weights,
) -> Result<Vec<u32>, CountError> {
    let primes = [weights.prime; LANES];
    let width = u64::from(board.width());
    let mut sweep = Sweep::start(tables, &primes)?;
    // In the first row every point is still on the border.
    let first_row = Layout::new(width as usize, 0);
    for column in 0..width as usize {
        weights.apply(sweep.counts_mut(), &first_row.ranks_empty_at(width as usize, column));
    }
    while sweep.points < board.area() {
        let column = (sweep.points % width) as usize;
        sweep.add_point()?;
        weights.apply(sweep.counts_mut(), &newly_empty[column]);
    }
    Ok(sweep.legal())
}

/// A factor for each lane, ready for Shoup's multiplication, which needs no division.
struct Weights {
    prime: u32,
    factors: [u32; LANES],
    /// Each factor times 2^32, over the prime.
    quotients: [u32; LANES],
}

impl Weights {
    fn new(factors: [u32; LANES], prime: u32) -> Self {
        let quotients = factors.map(|factor| ((u64::from(factor) << 32) / u64::from(prime)) as u32);
        Self { prime, factors, quotients }
    }

    fn apply(&self, counts: &mut [u32], ranks: &[usize]) {
        let counts = counts.as_chunks_mut::<LANES>().0;
        Path::best().enter(
            #[inline(always)]
            || {
                for &rank in ranks {
                    self.multiply(&mut counts[rank]);
                }
            },
        );
    }

    #[inline(always)]
    fn multiply(&self, counts: &mut [u32; LANES]) {
        for (lane, count) in counts.iter_mut().enumerate() {
            let quotient = ((u64::from(*count) * u64::from(self.quotients[lane])) >> 32) as u32;
            let product = count.wrapping_mul(self.factors[lane]);
            let rest = product.wrapping_sub(quotient.wrapping_mul(self.prime));
            *count = rest.min(rest.wrapping_sub(self.prime));
        }
    }
}

/// The coefficients of the polynomial that has these values at 0, 1, 2 and so on, by Newton's
/// divided differences.
fn interpolate(values: &[u32], prime: u32) -> Vec<u32> {
    let prime = u64::from(prime);
    let mut terms: Vec<_> = values.iter().copied().map(u64::from).collect();
    for gap in 1..terms.len() {
        let over_gap = inverse(gap as u64, prime);
        for index in (gap..terms.len()).rev() {
            terms[index] = (terms[index] + prime - terms[index - 1]) * over_gap % prime;
        }
    }
    // Multiplies out Newton's form, from the innermost bracket.
    for point in (0..terms.len() - 1).rev() {
        for index in point..terms.len() - 1 {
            terms[index] = (terms[index] + (prime - point as u64) * terms[index + 1]) % prime;
        }
    }
    terms.into_iter().map(|term| term as u32).collect()
}
