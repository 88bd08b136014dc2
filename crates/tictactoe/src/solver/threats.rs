//! Wins by threats alone: each of the attacker's marks leaves a line one short, so each reply is
//! forced, until one mark makes two threats. The search is quick rather than complete.

use arrayvec::ArrayVec;
use plywood_game::mix;

use super::cells::{has_two, union, winning_cells};
use super::{Fight, Solver};
use crate::{Cell, Cells, TicTacToe};

/// A search gives up after so many threats.
const MAX_THREATS: u32 = 300;

/// How many failures it remembers, since threats in another order reach the same position.
const FAILURES: usize = 1 << 10;

/// The attacker's marks. The last makes a line or two threats.
pub(crate) type Sequence = ArrayVec<Cell, { TicTacToe::MAX_CELLS / 2 }>;

/// Lines that lack two cells. Since no two meet until the attacker has won, they are few.
type Twos = ArrayVec<u64, { TicTacToe::MAX_CELLS }>;

pub(crate) struct Threats<'a> {
    solver: &'a Solver,
    failures: Vec<u64>,
    threats_left: u32,
}

impl<'a> Threats<'a> {
    pub(crate) fn new(solver: &'a Solver) -> Self {
        Self { solver, failures: vec![0; FAILURES], threats_left: 0 }
    }

    /// A win for the attacker, if it were his turn.
    pub(crate) fn find(&mut self, fight: Fight) -> Option<Sequence> {
        let Fight { attacker, defender, .. } = fight;
        let lines = &self.solver.lines;
        if let Some(cell) = Cells(completions(lines, attacker, defender)).next() {
            return (fight.moves() > 0).then(|| Sequence::from_iter([cell]));
        }
        let mut twos = Twos::new();
        add_twos(&mut twos, lines, attacker, defender);
        let must_block = completions(lines, defender, attacker);
        self.threats_left = MAX_THREATS;
        let mut sequence = self.extend([attacker, defender], &twos, must_block, fight.moves())?;
        sequence.reverse();
        Some(sequence)
    }

    /// Gives the sequence from its end.
    fn extend(
        &mut self,
        [attacker, defender]: [u64; 2],
        twos: &[u64],
        must_block: u64,
        moves: u32,
    ) -> Option<Sequence> {
        if has_two(must_block) || moves < 2 {
            return None;
        }
        let (mut cells, mut forks) = (0, 0);
        for line in twos {
            forks |= cells & line;
            cells |= line;
        }
        let allowed = if must_block == 0 { u64::MAX } else { must_block };
        if let Some(cell) = Cells(forks & allowed).next() {
            return Some(Sequence::from_iter([cell]));
        }
        let key = mix(mix(attacker) ^ defender) ^ u64::from(moves);
        if self.failures[key as usize % FAILURES] == key {
            return None;
        }
        for cell in Cells(cells & allowed) {
            let threat = union(twos.iter().filter(|&line| line & cell.bit() != 0));
            let reply = Cell((threat ^ cell.bit()).trailing_zeros() as u8);
            let (attacker, defender) = (attacker | cell.bit(), defender | reply.bit());
            let mut next: Twos = twos.iter().copied().filter(|line| line & threat == 0).collect();
            let old = next.len();
            add_twos(&mut next, self.solver.lines_through(cell), attacker, defender);
            // A threat that prepares no other seldom helps.
            if next.len() == old && must_block == 0 {
                continue;
            }
            self.threats_left = self.threats_left.checked_sub(1)?;
            let must_block = completions(self.solver.lines_through(reply), defender, attacker);
            if let Some(mut rest) = self.extend([attacker, defender], &next, must_block, moves - 1)
            {
                rest.push(cell);
                return Some(rest);
            }
        }
        self.failures[key as usize % FAILURES] = key;
        None
    }

    /// Whether `sequence` wins though the defender, who has no threat so far, first marks `cell`.
    pub(crate) fn wins_despite(&self, fight: Fight, mut cell: Cell, sequence: &[Cell]) -> bool {
        let Fight { mut attacker, mut defender, .. } = fight;
        for &mark in sequence {
            defender |= cell.bit();
            let must_block = completions(self.solver.lines_through(cell), defender, attacker);
            if mark.bit() & defender != 0 || must_block & !mark.bit() != 0 {
                return false;
            }
            attacker |= mark.bit();
            let threats = completions(self.solver.lines_through(mark), attacker, defender);
            match Cells(threats).next() {
                Some(reply) if !has_two(threats) => cell = reply,
                _ => return threats != 0,
            }
        }
        false
    }
}

/// The cells with which `own` completes one of `lines`.
#[inline]
pub(super) fn completions(lines: &[u64], own: u64, other: u64) -> u64 {
    lines.iter().fold(0, |cells, line| cells | winning_cells(&[line & !own])) & !other
}

#[inline]
fn add_twos(twos: &mut Twos, lines: &[u64], own: u64, other: u64) {
    for line in lines {
        let lacking = line & !own;
        let rest = lacking & lacking.wrapping_sub(1);
        if lacking & other == 0 && rest.is_power_of_two() && !twos.contains(&lacking) {
            // Leaving one out can only hide a win.
            let _ = twos.try_push(lacking);
        }
    }
}
