//! The Maker-Breaker game, in which Breaker's own lines do not count. If he can block all of
//! Maker's even so, Maker cannot win the real game. Most draws are proved this way.
//!
//! Each proof comes with its *carrier*: the empty cells that the winner needs, so that it holds
//! even if the loser has all the others. A refutation of one move thus refutes every move outside
//! its carrier, as in Hex. And Breaker's proofs are filed under his own marks alone, so that each
//! serves all positions in which Maker has stayed off its carrier. The leaves are [`Pairing`]s.

mod pairing;
mod residual;

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use plywood_game::{NodeBudget, Spent};

pub(crate) use self::pairing::Pairing;
pub(crate) use self::residual::Residual;
use super::Solver;
use super::cells::{CERTAIN, Dominance, Weights, distinct, has_two, stabiliser, winning_cells};
use super::memo::Memo;
use crate::{Cell, Cells, TicTacToe};

/// How many of Breaker's heaviest cells are looked up, and how many are tried with a pairing.
const CELLS_TO_LOOK_UP: usize = 16;
const CELLS_TO_PAIR: usize = 12;

/// What each cell that a pairing lacks counts against the weight of a move.
const SHORTFALL_WEIGHT: i64 = CERTAIN as i64 / 16;

/// Threads keep out of each other's way until Breaker has so many marks. Later subtrees are small.
const MAX_SHARED_MARKS: u32 = 4;

/// Who wins, with the carrier.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Winner {
    Maker(u64),
    /// If it is Breaker's turn, the carrier is that of the position after he has marked `cell`.
    Breaker {
        cell: Option<Cell>,
        carrier: u64,
    },
}

/// What has been proved with Maker to move.
#[derive(Debug, Default)]
pub(super) struct Proofs {
    /// Under Breaker's marks, the carriers of his wins.
    blocked: Memo<u64, Vec<u64>>,
    /// Under both sides' marks, the carrier of Maker's win.
    made: Memo<[u64; 2], u64>,
}

impl Proofs {
    #[inline]
    fn carrier(&self, maker: u64, breaker: u64) -> Option<u64> {
        let carriers = self.blocked.get(&breaker)?;
        // A whole chunk is tested with no branch, and so in vectors. The latest fit most often.
        let fits = |carrier: &u64| carrier & maker == 0;
        let any_fits = |chunk: &&[u64]| chunk.iter().fold(false, |any, it| any | fits(it));
        carriers.rchunks(32).find(any_fits)?.iter().copied().find(fits)
    }

    pub(super) fn trim(&self) {
        self.blocked.trim(|marks| marks.count_ones());
        self.made.trim(|[_, marks]| marks.count_ones());
    }
}

/// One thread's search.
pub(crate) struct Blocking<'a, 'b> {
    solver: &'a Solver,
    budget: &'a mut NodeBudget<'b>,
    /// The budget's count at which this search gives up.
    node_limit: u64,
}

impl<'a, 'b> Blocking<'a, 'b> {
    pub(crate) fn new(solver: &'a Solver, budget: &'a mut NodeBudget<'b>, nodes: u64) -> Self {
        Self { solver, node_limit: budget.nodes().saturating_add(nodes), budget }
    }

    pub(super) fn maker_first(&mut self, mut residual: Residual) -> Result<Winner, Spent> {
        let wins = winning_cells(&residual.lines);
        if wins != 0 {
            return Ok(Winner::Maker(wins));
        }
        residual.pair_twins(|_| {});
        let known = self.solver.blocking.carrier(residual.maker, residual.breaker);
        match known.or_else(|| paired_carrier(&residual).ok()) {
            Some(carrier) => Ok(Winner::Breaker { cell: None, carrier }),
            None => self.try_maker_moves(&residual),
        }
    }

    pub(crate) fn breaker_first(&mut self, mut residual: Residual) -> Result<Winner, Spent> {
        if self.budget.nodes() >= self.node_limit {
            return Err(Spent);
        }
        self.budget.visit()?;
        let threats = winning_cells(&residual.lines);
        if has_two(threats) {
            return Ok(Winner::Maker(threats));
        }
        residual.pair_twins(|_| {});
        if residual.lines.is_empty() {
            return Ok(Winner::Breaker { cell: None, carrier: residual.paired });
        }
        let mut must_play = if threats == 0 { residual.cells() } else { threats };
        let weights = Weights::of(&residual.lines);
        let mut order: ArrayVec<_, { TicTacToe::MAX_CELLS }> =
            Cells(must_play).map(|cell| (Reverse(i64::from(weights.at(cell))), cell)).collect();
        order.sort_unstable();
        let blocks = |cell, carrier| Ok(Winner::Breaker { cell: Some(cell), carrier });

        for &(_, cell) in order.iter().take(CELLS_TO_LOOK_UP) {
            let proofs = &self.solver.blocking;
            if let Some(carrier) = proofs.carrier(residual.maker, residual.breaker | cell.bit()) {
                return blocks(cell, carrier);
            }
        }
        let paired = order.len().min(CELLS_TO_PAIR);
        for (Reverse(weight), cell) in &mut order[..paired] {
            match paired_carrier(&residual.after_breaker(*cell)) {
                Ok(carrier) => return blocks(*cell, carrier),
                Err(shortfall) => *weight -= SHORTFALL_WEIGHT * i64::from(shortfall),
            }
        }
        order[..paired].sort_unstable();

        let mut makers_carrier = threats;
        for (_, cell) in order {
            if must_play & cell.bit() == 0 {
                continue;
            }
            let mut next = residual.after_breaker(cell);
            next.pair_twins(|_| {});
            match self.try_maker_moves(&next)? {
                Winner::Breaker { carrier, .. } => return blocks(cell, carrier),
                Winner::Maker(carrier) => {
                    must_play &= carrier;
                    makers_carrier |= carrier;
                }
            }
        }
        Ok(Winner::Maker(makers_carrier))
    }

    /// Maker is to move, and cannot win at once.
    fn try_maker_moves(&mut self, residual: &Residual) -> Result<Winner, Spent> {
        let Residual { ref lines, maker, breaker, paired } = *residual;
        let Solver { blocking: proofs, busy, automorphisms, .. } = self.solver;
        if let Some(carrier) = fork(lines).or_else(|| proofs.made.copied(&[maker, breaker])) {
            return Ok(Winner::Maker(carrier));
        }
        let (weights, dominance, cells) =
            (Weights::of(lines), Dominance::of(lines), residual.cells());
        let symmetries = stabiliser(automorphisms, [maker, breaker, paired]);
        let worth_trying = distinct(dominance.undominated, symmetries);
        let mut carrier = if worth_trying == dominance.undominated { 0 } else { cells };
        let (mut unrefuted, mut postponed) = (cells, 0);
        loop {
            let left = unrefuted & worth_trying;
            let Some(cell) = weights.heaviest(left & !postponed).or(weights.heaviest(left)) else {
                break;
            };
            let is_shared = breaker.count_ones() < MAX_SHARED_MARKS;
            let claim = is_shared.then(|| busy.claim([maker | cell.bit(), breaker]));
            if matches!(claim, Some(None)) && postponed & cell.bit() == 0 {
                postponed |= cell.bit();
                continue;
            }
            match self.breaker_first(residual.after_maker(cell))? {
                Winner::Maker(rest) => {
                    proofs.made.insert([maker, breaker], rest | cell.bit());
                    return Ok(Winner::Maker(rest | cell.bit()));
                }
                Winner::Breaker { cell: reply, carrier: rest } => {
                    let needed = rest | reply.map_or(0, Cell::bit);
                    unrefuted &= needed;
                    carrier |= needed & cells;
                }
            }
        }
        // Breaker answers a dominated cell as if it were its better, which he may then need instead.
        for cell in Cells(unrefuted) {
            carrier |= dominance.over(cell).next().map_or(0, Cell::bit);
        }
        carrier |= paired;
        proofs.blocked.entry(breaker).or_default().push(carrier);
        Ok(Winner::Breaker { cell: None, carrier })
    }
}

/// The carrier of a pairing, or else how many cells it lacks.
#[inline]
fn paired_carrier(residual: &Residual) -> Result<u64, u32> {
    let Pairing { used, shortfall, .. } = Pairing::of(&residual.lines);
    if shortfall == 0 { Ok(used | residual.paired) } else { Err(shortfall) }
}

/// The cells of two lines that each lack two, one of which is on both.
fn fork(lines: &[u64]) -> Option<u64> {
    let twos = || lines.iter().filter(|line| line.count_ones() == 2);
    let mut seen = 0;
    for &line in twos() {
        if line & seen != 0 {
            return twos().find(|&other| other & line != 0).map(|other| other | line);
        }
        seen |= line;
    }
    None
}
