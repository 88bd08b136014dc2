//! Checks a proof with no search, and with its own list of the lines.
//!
//! A position is taken as two lists of sets: for each side, the cells that each of its open lines
//! lacks. All the rules below follow from one fact, that a further mark never harms its owner.

use std::collections::BTreeSet;

use plywood_game::Score;
use serde::de::DeserializeOwned;

use super::{Conclusion, FORMAT, Goal, Header, Node, Reply, VERSION};
use crate::Size;

/// What a proof shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verified {
    /// The board.
    pub size: Size,
    /// How many in a row win.
    pub k: usize,
    /// The cells by rows.
    pub position: String,
    /// For the side to move.
    pub value: Score,
    /// How many positions the strategies have.
    pub nodes: usize,
}

/// Why a file proves nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ProofError {
    /// Counted from 1.
    pub line: usize,
    /// What is amiss there.
    pub cause: String,
    /// Whether it reads as a proof, and has a step that does not hold.
    pub is_wrong: bool,
}

/// Checks every step of the proof in `text`.
pub fn verify_proof(text: &str) -> Result<Verified, ProofError> {
    let unreadable = |line, cause| ProofError { line, cause, is_wrong: false };
    let wrong = |line, cause| ProofError { line, cause, is_wrong: true };
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).peekable();
    let (first, header) = lines.next().unwrap_or((1, ""));
    let (header, size) = read_header(header).map_err(|cause| unreadable(first, cause))?;
    let mut verifier = Verifier::new(size, header.k);
    let mut last = first;
    while let Some((number, line)) = lines.next() {
        last = number;
        if lines.peek().is_none() && !line.contains("\"goal\"") {
            let conclusion = read(line).map_err(|cause| unreadable(number, cause))?;
            verifier.conclude(&header, &conclusion).map_err(|cause| wrong(number, cause))?;
            let Header { k, position, value, .. } = header;
            return Ok(Verified { size, k, position, value, nodes: verifier.nodes.len() });
        }
        let node = read(line).map_err(|cause| unreadable(number, cause))?;
        verifier.add(&node).map_err(|cause| wrong(number, cause))?;
    }
    Err(unreadable(last, "the proof ends before its conclusion".to_owned()))
}

fn read<T: DeserializeOwned>(line: &str) -> Result<T, String> {
    serde_json::from_str(line).map_err(|cause| cause.to_string().replace("at line 1 ", "at "))
}

fn read_header(line: &str) -> Result<(Header, Size), String> {
    let start: serde_json::Value = read(line).unwrap_or_default();
    ensure(start["format"] == FORMAT, || "this is no proof of Tic-Tac-Toe".to_owned())?;
    let version = &start["version"];
    ensure(*version == VERSION, || format!("it has version {version}; this program reads 1"))?;
    let header: Header = read(line)?;
    let size: Size = header.size.parse().map_err(|cause| format!("{cause}"))?;
    let is_game = (1..=64).contains(&size.cells()) && (1..=64).contains(&header.k);
    ensure(is_game, || format!("there is no game of {} in a row on {size}", header.k))?;
    ensure(header.value.unsigned_abs() <= 1, || format!("{} is no value", header.value))?;
    Ok((header, size))
}

fn ensure(holds: bool, cause: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause()) }
}

struct Verifier {
    cells: usize,
    lines: BTreeSet<u64>,
    /// The goal of each node that has been checked, and the marks of X and O.
    nodes: Vec<(Goal, [u64; 2])>,
}

impl Verifier {
    fn new(size: Size, k: usize) -> Self {
        let [columns, rows, layers] = [size.columns, size.rows, size.layers].map(|n| n as i32);
        let bit = |x, y, z| {
            let is_inside =
                (0..columns).contains(&x) && (0..rows).contains(&y) && (0..layers).contains(&z);
            is_inside.then(|| 1_u64 << (x + columns * (y + rows * z)))
        };
        let mut lines = BTreeSet::new();
        for cell in 0..columns * rows * layers {
            let (x, y, z) = (cell % columns, cell / columns % rows, cell / columns / rows);
            // The first 13 of the 27 steps are one for each direction.
            for (dx, dy, dz) in (0..13).map(|step| (step % 3 - 1, step / 3 % 3 - 1, step / 9 - 1)) {
                let line = (0..k as i32).map(|i| bit(x + i * dx, y + i * dy, z + i * dz));
                lines.extend(line.sum::<Option<u64>>());
            }
        }
        Self { cells: size.cells(), lines, nodes: Vec::new() }
    }

    fn marks(&self, board: &str) -> Result<[u64; 2], String> {
        let is_board = board.len() == self.cells && board.chars().all(|it| "XO.".contains(it));
        ensure(is_board, || format!("the board is not {} of X, O and .", self.cells))?;
        Ok(['X', 'O'].map(|mark| board.match_indices(mark).map(|(cell, _)| 1 << cell).sum()))
    }

    fn position(&self, goal: Goal, [x, o]: [u64; 2]) -> Position {
        let lacks = |own: u64, other: u64| {
            self.lines.iter().filter(|&line| line & other == 0).map(|line| line & !own).collect()
        };
        let empty = u64::MAX >> (64 - self.cells) & !x & !o;
        Position {
            x: if goal == Goal::Block { vec![] } else { lacks(x, o) },
            o: lacks(o, x),
            empty,
        }
    }

    fn conclude(&self, header: &Header, conclusion: &Conclusion) -> Result<(), String> {
        let [x, o] = self.marks(&header.position)?;
        let [mover, opponent] = if x.count_ones() > o.count_ones() { [o, x] } else { [x, o] };
        let goal = if header.value == 0 { Goal::Draw } else { Goal::Win };
        if header.value >= 0 {
            let reply = conclusion.mover.as_ref().ok_or("the mover has no strategy")?;
            self.check(goal, self.position(goal, [mover, opponent]), reply)?;
        }
        if header.value <= 0 {
            let reply = conclusion.opponent.as_ref().ok_or("the opponent has no strategy")?;
            ensure(reply.play.is_empty(), || "the opponent moves out of turn".to_owned())?;
            self.check(goal, self.position(goal, [opponent, mover]), reply)?;
        }
        Ok(())
    }

    fn add(&mut self, node: &Node) -> Result<(), String> {
        let marks = self.marks(&node.board)?;
        let mut position = self.position(node.goal, marks);
        ensure(!position.o.contains(&0), || "O has a line".to_owned())?;
        position.drop_supersets();
        position.pair(&node.pairs)?;
        let mut answered = 0;
        for reply in &node.replies {
            for &cell in &reply.to {
                let mut next = position.clone();
                answered |= next.mark_o(cell)?;
                let checked = self.check(node.goal, next, reply);
                checked.map_err(|cause| format!("after O's move {cell}, {cause}"))?;
            }
        }
        for symmetry in &node.symmetries {
            answered |= position.turned(symmetry, self.cells, answered)?;
        }
        if node.goal == Goal::Win || !position.o.is_empty() {
            ensure(answered != 0, || "no move of O has a reply".to_owned())?;
            // A reply serves too for a cell whose lines all pass through the one that it answers.
            for cell in (0..64).filter(|cell| position.empty >> cell & 1 == 1) {
                let through =
                    position.x.iter().chain(&position.o).filter(|&set| set >> cell & 1 == 1);
                let as_good = through.fold(u64::MAX, |common, set| common & set);
                ensure(as_good & answered != 0, || format!("O's move {cell} has no reply"))?;
            }
        }
        self.nodes.push((node.goal, marks));
        Ok(())
    }

    fn check(&self, goal: Goal, mut position: Position, reply: &Reply) -> Result<(), String> {
        ensure(!position.o.contains(&0), || "O has a line".to_owned())?;
        for (index, &cell) in reply.play.iter().enumerate() {
            if index > 0 {
                let threat = singles(&position.x);
                ensure(threat != 0, || format!("X plays {cell} with no threat before it"))?;
                position.mark_o(threat.trailing_zeros() as u8)?;
            }
            position.mark_x(cell)?;
            if position.x.contains(&0) {
                return Ok(());
            }
            ensure(singles(&position.o) == 0, || format!("X's move {cell} lets O make a line"))?;
            if singles(&position.x).count_ones() > 1 {
                return Ok(());
            }
        }
        if position.x.contains(&0) {
            return Ok(());
        }
        position.pair(&reply.pairs)?;
        let Some(number) = reply.node else {
            ensure(goal != Goal::Win, || "X has not won".to_owned())?;
            return ensure(position.o.is_empty(), || "a line of O is still open".to_owned());
        };
        let &(reached, marks) = self.nodes.get(number).ok_or("no such node comes before")?;
        let node = self.position(reached, marks);
        let is_no_better = (goal != Goal::Win || reached == Goal::Win)
            && node.x.iter().all(|&set| includes_one_of(set, &position.x))
            && position.o.iter().all(|&set| includes_one_of(set, &node.o));
        ensure(is_no_better, || format!("node {number} does not cover the position"))
    }
}

/// What the open lines of each side lack.
#[derive(Clone)]
struct Position {
    x: Vec<u64>,
    o: Vec<u64>,
    empty: u64,
}

impl Position {
    fn take(&mut self, cell: u8) -> Result<u64, String> {
        let bit = 1_u64.checked_shl(cell.into()).unwrap_or(0) & self.empty;
        self.empty ^= bit;
        ensure(bit != 0, || format!("cell {cell} is not empty")).map(|()| bit)
    }

    fn mark_x(&mut self, cell: u8) -> Result<u64, String> {
        self.take(cell).inspect(|&bit| mark(bit, &mut self.x, &mut self.o))
    }

    fn mark_o(&mut self, cell: u8) -> Result<u64, String> {
        self.take(cell).inspect(|&bit| mark(bit, &mut self.o, &mut self.x))
    }

    /// Whoever completes a set has completed those within it.
    fn drop_supersets(&mut self) {
        for sets in [&mut self.x, &mut self.o] {
            let all = sets.clone();
            sets.retain(|&set| !all.iter().any(|&other| other != set && other & !set == 0));
        }
    }

    /// X gets a cell of each pair, but O chooses which. So X gives up its own lines, and in those
    /// of O that hold no whole pair, the paired cells count as O's.
    fn pair(&mut self, pairs: &[[u8; 2]]) -> Result<(), String> {
        for &[one, other] in pairs {
            let pair = self.take(one)? | self.take(other)?;
            self.x.clear();
            self.o.retain(|set| set & pair != pair);
            self.o.iter_mut().for_each(|set| *set &= !pair);
        }
        ensure(!self.o.contains(&0), || "O makes a line of paired cells".to_owned())
    }

    /// The image of `cells` under `symmetry`, which must be one of this position.
    fn turned(&self, symmetry: &[u8], count: usize, cells: u64) -> Result<u64, String> {
        let mut sorted = symmetry.to_vec();
        sorted.sort_unstable();
        ensure(sorted.into_iter().eq(0..count as u8), || {
            "a symmetry is no permutation".to_owned()
        })?;
        let image = |set: u64| (0..count).map(|cell| (set >> cell & 1) << symmetry[cell]).sum();
        let keeps = |sets: &[u64]| sets.iter().all(|&set| sets.contains(&image(set)));
        ensure(keeps(&self.x) && keeps(&self.o), || "a symmetry changes the position".to_owned())?;
        Ok(image(cells))
    }
}

fn mark(bit: u64, own: &mut [u64], other: &mut Vec<u64>) {
    own.iter_mut().for_each(|set| *set &= !bit);
    other.retain(|set| set & bit == 0);
}

/// The cells that complete a set.
fn singles(sets: &[u64]) -> u64 {
    sets.iter().filter(|set| set.is_power_of_two()).fold(0, |cells, set| cells | set)
}

fn includes_one_of(set: u64, others: &[u64]) -> bool {
    others.iter().any(|other| other & !set == 0)
}
