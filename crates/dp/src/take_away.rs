use crate::Error;

const MAX_TAKES: usize = 1000;
const LARGEST_TAKE: u64 = 100_000;

/// A game on heaps of coins: a move takes one of the allowed numbers of coins from one heap, and
/// whoever cannot move loses.
///
/// The Sprague-Grundy value of a heap is the least number that no move leads to:
///
/// ```text
/// value(n) = the least whole number not among value(n - take), for each take ≤ n
/// ```
///
/// The mover loses exactly when the values of the heaps XOR to 0. A value depends only on the last
/// few, so the values repeat from some heap on, and then a heap of any size costs O(1). Finding the
/// period costs O(takes) for each heap up to its first repeat.
///
/// ```
/// use plywood_dp::{Take, TakeAway};
///
/// let game = TakeAway::new(&[1, 2, 3])?;
/// assert_eq!(game.period().map(|period| period.length), Some(4));
/// assert_eq!(game.winning_move(&[21])?, Some(Take { heap: 0, coins: 1 }));
/// # Ok::<(), plywood_dp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TakeAway {
    takes: Vec<usize>,
    values: Vec<u16>,
    period: Option<Period>,
}

/// How the values of a [`TakeAway`] game repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The smallest heap from which they do.
    pub start: usize,
    /// The shortest distance at which they do.
    pub length: usize,
}

/// A move in a [`TakeAway`] game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Take {
    /// The index of the heap.
    pub heap: usize,
    /// How many coins to take from it.
    pub coins: u64,
}

impl TakeAway {
    /// A period can be exponentially long, so the hunt ends after this many heaps or moves.
    const MAX_HEAPS: usize = 1 << 23;
    const MAX_MOVES: usize = 1 << 29;

    /// Values ever larger heaps, until the values repeat.
    pub fn new(takes: &[u64]) -> Result<Self, Error> {
        if let Some(&take) = takes.iter().find(|take| !(1..=LARGEST_TAKE).contains(take)) {
            return Err(Error(format!("a take is from 1 to {LARGEST_TAKE} coins, not {take}")));
        }
        let mut takes: Vec<_> = takes.iter().map(|&take| take as usize).collect();
        takes.sort_unstable();
        takes.dedup();
        let count = takes.len();
        if !(1..=MAX_TAKES).contains(&count) {
            return Err(Error(format!(
                "a game has from 1 to {MAX_TAKES} different takes, not {count}"
            )));
        }
        let memory = takes[takes.len() - 1];
        let reach = Self::MAX_HEAPS.min(Self::MAX_MOVES / takes.len());
        let mut game = Self { takes, values: Vec::new(), period: None };
        while game.period.is_none() && game.values.len() < reach {
            game.value_heaps_below(reach.min(2 * (game.values.len() + memory)));
            game.period = find_period(&game.values, memory);
        }
        Ok(game)
    }

    /// How the values repeat, unless the period is too long to find.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The Sprague-Grundy value of one heap.
    pub fn value(&self, heap: u64) -> Result<u16, Error> {
        let index = match self.period {
            _ if heap < self.values.len() as u64 => heap as usize,
            Some(Period { start, length }) => {
                start + ((heap - start as u64) % length as u64) as usize
            }
            None => {
                return Err(Error(format!(
                    "a heap of {heap} is out of reach: the values do not repeat in the first {}",
                    self.values.len()
                )));
            }
        };
        Ok(self.values[index])
    }

    /// A move after which the opponent loses, if there is one.
    pub fn winning_move(&self, heaps: &[u64]) -> Result<Option<Take>, Error> {
        let values = heaps.iter().map(|&heap| self.value(heap)).collect::<Result<Vec<_>, _>>()?;
        let total = values.iter().fold(0, |total, value| total ^ value);
        // Some move leads to each smaller value, so a heap whose value must fall has the move.
        let Some(heap) = values.iter().position(|&value| value ^ total < value) else {
            return Ok(None);
        };
        let leads_there = |&coins: &u64| {
            heaps[heap].checked_sub(coins).map(|rest| self.value(rest))
                == Some(Ok(values[heap] ^ total))
        };
        let coins = self.takes.iter().map(|&take| take as u64).find(leads_there);
        Ok(coins.map(|coins| Take { heap, coins }))
    }

    /// Whether the mover wins the misère game, in which whoever cannot move wins.
    ///
    /// Ferguson showed that these games are tame: they go as misère Nim does on the heaps' values.
    pub fn wins_misere(&self, heaps: &[u64]) -> Result<bool, Error> {
        Ok(self.nim_sum(heaps)?.wins_misere())
    }

    /// A move after which the opponent loses the misère game, if there is one.
    pub fn winning_misere_move(&self, heaps: &[u64]) -> Result<Option<Take>, Error> {
        let whole = self.nim_sum(heaps)?;
        for (heap, &size) in heaps.iter().enumerate() {
            let others = whole.without(self.value(size)?);
            for coins in self.takes.iter().map(|&take| take as u64).filter(|&take| take <= size) {
                if !others.with(self.value(size - coins)?).wins_misere() {
                    return Ok(Some(Take { heap, coins }));
                }
            }
        }
        Ok(None)
    }

    fn nim_sum(&self, heaps: &[u64]) -> Result<NimSum, Error> {
        heaps.iter().try_fold(NimSum::default(), |sum, &heap| Ok(sum.with(self.value(heap)?)))
    }

    fn value_heaps_below(&mut self, end: usize) {
        // For each value, the latest heap that had a move to it.
        let mut reached_from = vec![usize::MAX; self.takes.len() + 1];
        for heap in self.values.len()..end {
            for &take in self.takes.iter().take_while(|&&take| take <= heap) {
                reached_from[usize::from(self.values[heap - take])] = heap;
            }
            self.values.push(reached_from.iter().take_while(|&&from| from == heap).count() as u16);
        }
    }
}

/// All that misère Nim needs to know of some heaps' values.
#[derive(Clone, Copy, Default)]
struct NimSum {
    xor: u16,
    above_one: usize,
}

impl NimSum {
    fn with(self, value: u16) -> Self {
        Self { xor: self.xor ^ value, above_one: self.above_one + usize::from(value > 1) }
    }

    fn without(self, value: u16) -> Self {
        Self { xor: self.xor ^ value, above_one: self.above_one - usize::from(value > 1) }
    }

    fn wins_misere(self) -> bool {
        (self.xor == 0) == (self.above_one == 0)
    }
}

/// The last `memory` values decide all that follow, so if they have occurred before, the values
/// repeat for ever. Knuth, Morris and Pratt's borders find their latest occurrence.
fn find_period(values: &[u16], memory: usize) -> Option<Period> {
    let from_end = |index: usize| values[values.len() - 1 - index];
    let mut borders = vec![0; memory];
    let mut border = 0;
    let matched_at = (1..values.len()).find(|&index| {
        while border > 0 && from_end(index) != from_end(border) {
            border = borders[border - 1];
        }
        border += usize::from(from_end(index) == from_end(border));
        if let Some(slot) = borders.get_mut(index) {
            *slot = border;
        }
        border == memory
    })?;
    let length = matched_at + 1 - memory;
    let last_exception = values.iter().zip(&values[length..]).rposition(|(a, b)| a != b);
    Some(Period { start: last_exception.map_or(0, |heap| heap + 1), length })
}
