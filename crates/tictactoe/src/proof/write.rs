//! Walks the strategy that the solver has found, asking it for each reply.

use std::io::{self, Write};

use plywood_game::Score;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Conclusion, FORMAT, Goal, Header, Node, Reply, VERSION};
use crate::solver::Fight;
use crate::solver::blocking::{Blocking, Pairing, Residual, Winner};
use crate::solver::cells::{Dominance, Weights, distinct, stabiliser};
use crate::solver::threats::Threats;
use crate::symmetry::Automorphism;
use crate::{Board, Cell, Cells, Effort, Solver};

/// A draw is shown by blocking alone if that is found within so many nodes.
const BLOCKING_NODES: u64 = 1000;

impl Solver {
    /// Writes the strategies that prove `value` for `board`, and returns how many nodes they have.
    /// It fails if `effort` runs out, if that is not the value, and in misère.
    pub fn write_proof(
        &self,
        board: &Board,
        value: Score,
        effort: Effort,
        out: &mut dyn Write,
    ) -> io::Result<usize> {
        let game = self.game();
        if game.is_misere() {
            return Err(io::Error::other("a proof of a misère game cannot be written"));
        }
        let threats = Threats::new(self);
        let mut writer = Writer { solver: self, effort, threats, out, nodes: FxHashMap::default() };
        let (size, position) = (game.size().to_string(), game.write_position(board));
        let format = FORMAT.to_owned();
        writer.line(&Header { format, version: VERSION, size, k: game.k(), position, value })?;
        let goal = if value == 0 { Goal::Draw } else { Goal::Win };
        let mover = (value >= 0).then(|| writer.reply(goal, board)).transpose()?;
        let opponent = (value <= 0).then(|| writer.after_own_move(goal, board)).transpose()?;
        writer.line(&Conclusion { mover, opponent })?;
        Ok(writer.nodes.len())
    }
}

struct Writer<'a> {
    solver: &'a Solver,
    effort: Effort<'a>,
    threats: Threats<'a>,
    out: &'a mut dyn Write,
    /// The number of each node written. The strategy's own marks are a board's `opponent`.
    nodes: FxHashMap<(Goal, Board), usize>,
}

impl Writer<'_> {
    /// What the strategy does in `board`, where it is to move.
    fn reply(&mut self, goal: Goal, board: &Board) -> io::Result<Reply> {
        let game = self.solver.game();
        if game.empty_cells(board) == 0 {
            return Ok(Reply::default());
        }
        let attack = Fight::attack(game, board);
        if let Some(sequence) = self.threats.find(attack) {
            return Ok(Reply { play: numbers(sequence), ..Reply::default() });
        }
        let fight = if goal == Goal::Win { attack } else { Fight::defence(game, board) };
        let answer = self.solver.answer(fight, self.effort).ok_or_else(unfinished)?;
        let cell = answer.cell.ok_or_else(|| io::Error::other("that is not the value"))?;
        if goal == Goal::Draw
            && let Some(residual) = Residual::new(&self.solver.lines, board.opponent, board.mover)
            && let Some((reply, _)) = self.block(residual, BLOCKING_NODES)?
        {
            return Ok(reply);
        }
        Ok(Reply { play: vec![cell.0], ..self.after_own_move(goal, &board.after(cell))? })
    }

    fn after_own_move(&mut self, goal: Goal, board: &Board) -> io::Result<Reply> {
        let is_over = self.solver.game().legal_cells(board).len() == 0;
        let node = if is_over { None } else { Some(self.node(goal, board)?) };
        Ok(Reply { node, ..Reply::default() })
    }

    fn node(&mut self, goal: Goal, board: &Board) -> io::Result<usize> {
        if let Some(&number) = self.nodes.get(&(goal, *board)) {
            return Ok(number);
        }
        if self.effort.is_late() {
            return Err(unfinished());
        }
        let mark = |cell: Cell| match [board.opponent, board.mover].map(|it| it & cell.bit() != 0) {
            [true, _] => 'X',
            [_, true] => 'O',
            _ => '.',
        };
        let text = self.solver.game().cells().map(mark).collect();
        let mut node =
            Node { goal, board: text, pairs: vec![], symmetries: vec![], replies: vec![] };
        match goal {
            Goal::Block => self.fill_blocking(&mut node, board)?,
            _ => self.fill(&mut node, board)?,
        }
        self.line(&node)?;
        self.nodes.insert((goal, *board), self.nodes.len());
        Ok(self.nodes.len() - 1)
    }

    fn fill(&mut self, node: &mut Node, board: &Board) -> io::Result<()> {
        let Board { mover, opponent } = *board;
        let open = |own: u64, other: u64| {
            self.solver
                .lines
                .iter()
                .filter(move |&line| line & other == 0)
                .map(move |line| line & !own)
        };
        let lines = Vec::from_iter(open(mover, opponent).chain(open(opponent, mover)));
        let mut left = self.worth_answering(node, &lines, [mover, opponent, 0]);
        let fight = Fight::defence(self.solver.game(), board);
        while let Some(first) = Cells(left).next() {
            let reply = self.reply(node.goal, &board.after(first))?;
            let sequence = Vec::from_iter(reply.play.iter().map(|&cell| Cell(cell)));
            let wins_at_once = |cell: Cell| matches!(sequence[..], [mark] if mark != cell && self.solver.game().has_line(opponent | mark.bit()));
            let is_answered = |&cell: &Cell| {
                cell == first
                    || wins_at_once(cell)
                    || self.threats.wins_despite(fight, cell, &sequence)
            };
            let answered: u64 = Cells(left).filter(is_answered).map(Cell::bit).sum();
            node.replies.push(Reply { to: numbers(Cells(answered)), ..reply });
            left ^= answered;
        }
        Ok(())
    }

    fn fill_blocking(&mut self, node: &mut Node, board: &Board) -> io::Result<()> {
        let mut residual = self.residual(board);
        residual.pair_twins(|pair| node.pairs.push(ends(pair)));
        let fixed = [residual.maker, residual.breaker, residual.paired];
        let mut left = self.worth_answering(node, &residual.lines, fixed);
        let weights = Weights::of(&residual.lines);
        while let Some(cell) = weights.heaviest(left) {
            let blocked = self.block(residual.after_maker(cell), u64::MAX)?;
            let (reply, needed) = blocked.ok_or_else(unfinished)?;
            node.replies.push(Reply { to: numbers(Cells(left & !needed)), ..reply });
            left &= needed;
        }
        Ok(())
    }

    /// Breaker's reply, and all the cells that it needs.
    fn block(&mut self, residual: Residual, nodes: u64) -> io::Result<Option<(Reply, u64)>> {
        let mut budget = self.effort.budget();
        let winner = Blocking::new(self.solver, &mut budget, nodes).breaker_first(residual.clone());
        let Ok(Winner::Breaker { cell, carrier }) = winner else { return Ok(None) };
        let played = cell.map_or(0, Cell::bit);
        let own = residual.breaker | played;
        // Maker is given every cell outside the carrier, so that one node serves many positions.
        let worst = Board { mover: self.solver.game().cells().0 & !own & !carrier, opponent: own };
        let (mut rest, mut pairs) = (self.residual(&worst), Vec::new());
        rest.pair_twins(|pair| pairs.push(pair));
        let pairing = Pairing::of(&rest.lines);
        let mut reply = Reply { play: numbers(cell), ..Reply::default() };
        if pairing.shortfall == 0 {
            let is_needed = |pair: &u64| residual.lines.iter().any(|line| pair & !line == 0);
            pairs.extend(pairing.pairs());
            reply.pairs = pairs.into_iter().filter(is_needed).map(ends).collect();
        } else {
            reply.node = Some(self.node(Goal::Block, &worst)?);
        }
        Ok(Some((reply, carrier | played)))
    }

    fn residual(&self, board: &Board) -> Residual {
        let residual = Residual::new(&self.solver.lines, board.mover, board.opponent);
        residual.expect("no more lines are open than before")
    }

    /// The moves that need a reply, given the symmetries that keep `fixed`, which `node` then lists.
    fn worth_answering(&self, node: &mut Node, lines: &[u64], fixed: [u64; 3]) -> u64 {
        let symmetries = || stabiliser(&self.solver.automorphisms, fixed);
        node.symmetries =
            symmetries().map(|Automorphism(images)| numbers(images.clone())).collect();
        distinct(Dominance::of(lines).undominated, symmetries())
    }

    fn line(&mut self, item: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(item)?;
        line.push(b'\n');
        self.out.write_all(&line)
    }
}

fn numbers(cells: impl IntoIterator<Item = Cell>) -> Vec<u8> {
    cells.into_iter().map(|cell| cell.0).collect()
}

fn ends(pair: u64) -> [u8; 2] {
    [pair.trailing_zeros() as u8, pair.ilog2() as u8]
}

fn unfinished() -> io::Error {
    io::Error::new(io::ErrorKind::TimedOut, "the proof was not finished")
}
