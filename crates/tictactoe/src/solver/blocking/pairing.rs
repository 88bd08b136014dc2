//! Pairing strategies (Hales and Jewett). If each line has a pair of cells, and no two pairs meet,
//! Breaker blocks all by answering each cell with its partner.
//!
//! Lines that overlap can share a pair, so they form a group that wants any two of their common
//! cells. That is a bipartite matching, found by augmenting paths. Where groups are short of cells,
//! one is split in two whose common cells reach further. This may miss a pairing, but seldom does.

use arrayvec::ArrayVec;

use super::residual::MAX_LINES;
use crate::solver::cells::has_two;
use crate::{Cell, Cells, TicTacToe};

/// Neighbouring lines that share a pair.
#[derive(Clone, Copy)]
struct Group {
    /// The cells that lie on all of them.
    common: u64,
    /// As much of the pair as it has.
    pair: u64,
    first: u8,
    last: u8,
}

/// The nearest to a pairing that was found.
pub(crate) struct Pairing<'a> {
    lines: &'a [u64],
    groups: ArrayVec<Group, MAX_LINES>,
    /// For each cell that is used, its group.
    owners: [u8; TicTacToe::MAX_CELLS],
    /// The cells that the search for one augmenting path has met.
    visited: u64,
    /// The cells of all pairs.
    pub used: u64,
    /// How many more cells the pairs would need.
    pub shortfall: u32,
}

impl<'a> Pairing<'a> {
    #[inline]
    pub(crate) fn of(lines: &'a [u64]) -> Self {
        let owners = [0; TicTacToe::MAX_CELLS];
        let mut pairing =
            Self { lines, groups: ArrayVec::new(), owners, visited: 0, used: 0, shortfall: 0 };
        for (index, &line) in (0..).zip(lines) {
            match pairing.groups.last_mut() {
                Some(group) if has_two(group.common & line) => {
                    group.common &= line;
                    group.last = index;
                }
                _ => {
                    pairing.groups.push(Group { common: line, pair: 0, first: index, last: index })
                }
            }
        }
        (0..pairing.groups.len()).for_each(|group| pairing.complete(group));
        pairing
    }

    pub(crate) fn pairs(&self) -> impl Iterator<Item = u64> {
        self.groups.iter().map(|group| group.pair)
    }

    fn complete(&mut self, group: usize) {
        while !has_two(self.groups[group].pair) {
            self.visited = 0;
            if self.augment(group) {
                continue;
            }
            let Some(halves) = self.split_within(self.visited) else {
                self.shortfall += if self.groups[group].pair == 0 { 2 } else { 1 };
                return;
            };
            halves.into_iter().for_each(|half| self.complete(half));
            if halves[0] == group {
                return;
            }
        }
    }

    /// Finds one more cell for `group`: a free one, or one whose owner can find another.
    #[inline]
    fn augment(&mut self, group: usize) -> bool {
        let Some(cell) = Cells(self.groups[group].common & !self.used).next() else {
            return self.displace(group);
        };
        self.used |= cell.bit();
        self.give(cell, group);
        true
    }

    fn displace(&mut self, group: usize) -> bool {
        let Group { common, pair, .. } = self.groups[group];
        let unvisited = common & !pair & !self.visited;
        self.visited |= common;
        for cell in Cells(unvisited) {
            let owner = self.owners[cell.index()].into();
            if self.augment(owner) {
                self.groups[owner].pair ^= cell.bit();
                self.give(cell, group);
                return true;
            }
        }
        false
    }

    #[inline]
    fn give(&mut self, cell: Cell, group: usize) {
        self.groups[group].pair |= cell.bit();
        self.owners[cell.index()] = group as u8;
    }

    /// Splits a group that lies among the `scarce` cells, if that frees some of them.
    fn split_within(&mut self, scarce: u64) -> Option<[usize; 2]> {
        let up_to_two = |cells: u64| u32::from(cells != 0) + u32::from(has_two(cells));
        let part = |first: u8, last: u8| {
            let common = self.lines[usize::from(first)] & self.lines[usize::from(last)];
            Group { common, pair: 0, first, last }
        };
        let (mut best, mut best_gain) = (None, 0);
        for (index, group) in self.groups.iter().enumerate() {
            if group.common & !scarce != 0 {
                continue;
            }
            for middle in group.first..group.last {
                let halves = [part(group.first, middle), part(middle + 1, group.last)];
                let outside =
                    |cells: u64| halves.iter().map(|half| up_to_two(half.common & !cells)).sum();
                let (relief, free): (u32, u32) = (outside(scarce), outside(self.used));
                // The halves want two cells more than the whole.
                if relief > 2 && relief + 2 * free > best_gain {
                    (best, best_gain) = (Some((index, halves)), relief + 2 * free);
                }
            }
        }
        let (index, [first, second]) = best?;
        self.used &= !self.groups[index].pair;
        self.groups[index] = first;
        self.groups.push(second);
        Some([index, self.groups.len() - 1])
    }
}
