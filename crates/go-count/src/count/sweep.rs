//! One pass down the board, for as many primes as fit in memory together.

use plywood_machine::HugeBuffer;

use super::CountError;
use super::kernel::{self, lanes_for};
use super::tables::Tables;

/// The number of partial boards behind each border, modulo each prime.
pub struct Sweep<'a> {
    tables: &'a Tables,
    pub primes: &'a [u32],
    /// How many are filled.
    pub points: u64,
    now: HugeBuffer<u32>,
    spare: Option<HugeBuffer<u32>>,
}

impl<'a> Sweep<'a> {
    /// A sweep that has filled the first row.
    pub fn start(tables: &'a Tables, primes: &'a [u32]) -> Result<Self, CountError> {
        let mut sweep = Self::blank(tables, primes, tables.transfers.len() as u64)?;
        let counts = sweep.counts_mut();
        let lanes = lanes_for(primes.len());
        for &rank in &tables.first_row {
            counts[rank * lanes..][..lanes].iter_mut().for_each(|count| *count += 1);
        }
        Ok(sweep)
    }

    /// A sweep that has filled so many points, and whose counts are yet to be written.
    pub fn blank(tables: &'a Tables, primes: &'a [u32], points: u64) -> Result<Self, CountError> {
        let now = allocate(lanes_for(primes.len()) * tables.most_borders())?;
        Ok(Self { tables, primes, points, now, spare: None })
    }

    pub fn add_point(&mut self) -> Result<(), CountError> {
        let mut next = match self.spare.take() {
            Some(spare) => spare,
            None => allocate(self.now.len())?,
        };
        let transfer = &self.tables.transfers[self.column_of(self.points)];
        kernel::apply(self.primes, transfer, &self.now, &mut next);
        self.spare = Some(std::mem::replace(&mut self.now, next));
        self.points += 1;
        Ok(())
    }

    /// At the end of a row, the number of legal boards that end there, modulo each prime.
    pub fn legal(&self) -> Vec<u32> {
        let lanes = lanes_for(self.primes.len());
        let total = |(lane, &prime): (usize, &u32)| {
            let settled = self.tables.settled.iter().map(|rank| self.now[rank * lanes + lane]);
            (settled.map(u64::from).sum::<u64>() % u64::from(prime)) as u32
        };
        self.primes.iter().enumerate().map(total).collect()
    }

    /// All the counts. The spare buffer is given up, which leaves room for a copy of them.
    pub fn counts_without_spare(&mut self) -> &mut [u32] {
        self.spare = None;
        self.counts_mut()
    }

    /// All the counts, [`lanes_for`] the primes words for each border.
    pub fn counts_mut(&mut self) -> &mut [u32] {
        let borders = self.tables.transfers[self.column_of(self.points - 1)].len();
        &mut self.now[..borders * lanes_for(self.primes.len())]
    }

    fn column_of(&self, point: u64) -> usize {
        (point % self.tables.transfers.len() as u64) as usize
    }
}

/// A want of memory is an error like any other, since a count may ask for most of it.
fn allocate(words: usize) -> Result<HugeBuffer<u32>, CountError> {
    HugeBuffer::try_zeroed(words).map_err(CountError::Allocation)
}
