//! What is left of a Maker-Breaker game.

use arrayvec::ArrayVec;

use crate::Cell;
use crate::solver::cells::{has_two, union};

/// With more lines open than this, Breaker has no hope on 64 cells.
pub(super) const MAX_LINES: usize = 128;

/// A position, and the lines that Breaker must still block.
#[derive(Clone)]
pub(crate) struct Residual {
    /// The cells that each lacks. Those that overlap are neighbours, and none includes another.
    pub lines: ArrayVec<u64, MAX_LINES>,
    pub maker: u64,
    pub breaker: u64,
    /// The cells that are set aside in pairs, whose lines are left out.
    pub paired: u64,
}

impl Residual {
    /// `lines` are all those of the board. There is none if too many are open.
    pub(crate) fn new(lines: &[u64], maker: u64, breaker: u64) -> Option<Self> {
        let mut residual = Self { lines: ArrayVec::new(), maker, breaker, paired: 0 };
        for &line in lines.iter().filter(|&line| line & breaker == 0) {
            if residual.lines.is_full() {
                return None;
            }
            residual.add(line & !maker);
        }
        Some(residual)
    }

    pub(crate) fn cells(&self) -> u64 {
        union(&self.lines)
    }

    #[inline]
    pub(crate) fn after_maker(&self, cell: Cell) -> Self {
        let mut next = Self { lines: ArrayVec::new(), maker: self.maker | cell.bit(), ..*self };
        self.lines.iter().for_each(|line| next.add(line & !cell.bit()));
        next
    }

    #[inline]
    pub(super) fn after_breaker(&self, cell: Cell) -> Self {
        let lines = self.lines.iter().copied().filter(|line| line & cell.bit() == 0).collect();
        Self { lines, breaker: self.breaker | cell.bit(), ..*self }
    }

    /// Whoever blocks a line blocks all that include it, so only the least are kept.
    #[inline]
    fn add(&mut self, line: u64) {
        while let Some(&last) = self.lines.last() {
            if last & !line == 0 {
                return;
            }
            if line & !last != 0 {
                break;
            }
            self.lines.pop();
        }
        self.lines.push(line);
    }

    /// Sets aside each two cells that lie on the same lines, and tells `found` of them. Breaker
    /// answers one with the other, which blocks those lines and touches no others.
    #[inline]
    pub(crate) fn pair_twins(&mut self, mut found: impl FnMut(u64)) {
        loop {
            // The cells on more than none, one and two lines.
            let mut crowded = [0; 3];
            for line in &self.lines {
                let [one, two, three] = crowded;
                crowded = [one | line, two | one & line, three | two & line];
            }
            let mut pairs = 0;
            for (index, line) in self.lines.iter().enumerate() {
                let next = self.lines.get(index + 1).unwrap_or(&0);
                let twins = [line & !crowded[1], line & next & !crowded[2]];
                if let Some(twins) = twins.into_iter().find(|&twins| has_two(twins))
                    && line & pairs == 0
                {
                    let rest = twins & (twins - 1);
                    let pair = twins ^ rest & (rest - 1);
                    pairs |= pair;
                    found(pair);
                }
            }
            if pairs == 0 {
                return;
            }
            self.paired |= pairs;
            self.lines.retain(|line| *line & pairs == 0);
        }
    }
}
