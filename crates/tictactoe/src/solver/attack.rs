//! The real game, in which either side's lines count, by proof-number search.
//!
//! The attacker's wins end in sequences of [`Threats`]. His failures end where his lines weigh too
//! little, or where the defender can [block](super::blocking) them all.

use plywood_game::NodeBudget;
use plywood_search::proof_number::{Branch, Graph, Numbers, prove};

use super::blocking::{Blocking, Residual, Winner};
use super::cells::{
    CERTAIN, Dominance, distinct, has_two, potential, stabiliser, union, winning_cells,
};
use super::guess::guesses;
use super::memo::Claim;
use super::threats::{Threats, completions};
use super::{Answer, Fight, Solver};
use crate::{Cell, Cells};

/// Blocking is tried within the search where the attacker has at most so many lines for each of
/// their cells, and a potential of at most so many certain wins.
const BLOCKABLE: f32 = 1.5;

/// It then has so many nodes.
const BLOCKING_NODES: u64 = 100;

/// A move that another thread is searching looks so many times dearer.
const TAKEN: f32 = 3.0;

/// What is known of a [`Fight`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    numbers: Numbers,
    /// The moves that are still worth trying, or once the mover is known to win, the one that does.
    cells: u64,
}

impl Entry {
    const LOST: Self = Self { numbers: Numbers::solved(false), cells: 0 };

    fn won_by(cells: u64) -> Self {
        Self { numbers: Numbers::solved(true), cells }
    }

    fn open(cells: u64) -> Self {
        Self { numbers: Numbers::UNKNOWN, cells }
    }

    pub(super) fn of(answer: Answer, fight: Fight) -> Self {
        let numbers = Numbers::solved(answer.attacker_wins == fight.attacker_moves_next);
        Self { numbers, cells: answer.cell.map_or(0, Cell::bit) }
    }

    pub(super) fn answer(self, fight: Fight) -> Option<Answer> {
        let attacker_wins = self.numbers.mover_wins()? == fight.attacker_moves_next;
        Some(Answer { attacker_wins, cell: Cells(self.cells).next() })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    fight: Fight,
    /// The move that led here, as a set.
    last: u64,
}

/// One thread's search.
pub(super) struct Attack<'a, 'b> {
    solver: &'a Solver,
    budget: &'a mut NodeBudget<'b>,
    is_spent: bool,
    is_shared: bool,
    claims: Vec<Option<Claim<'a>>>,
    threats: Threats<'a>,
    /// What the attacker's open lines lack in the position last entered, and the defender's.
    open: [Vec<u64>; 2],
}

impl<'a, 'b> Attack<'a, 'b> {
    pub(super) fn new(solver: &'a Solver, budget: &'a mut NodeBudget<'b>, is_shared: bool) -> Self {
        let (threats, open) = (Threats::new(solver), Default::default());
        Self { solver, budget, is_spent: false, is_shared, claims: Vec::new(), threats, open }
    }

    pub(super) fn search(mut self, fight: Fight) -> Option<Answer> {
        let mut root = Branch { node: Node { fight, last: 0 }, numbers: Numbers::UNKNOWN };
        prove(&mut self, &mut root);
        self.solver.fights.copied(&fight)?.answer(fight)
    }

    /// Lists the lines that can be completed before the attacker's moves run out.
    fn find_open_lines(&mut self, fight: Fight) {
        let [attacker, defender] = fight.marks();
        for (open, [own, other]) in
            self.open.iter_mut().zip([[attacker, defender], [defender, attacker]])
        {
            let unblocked = self.solver.lines.iter().filter(|&line| line & other == 0);
            open.clear();
            open.extend(
                unblocked.map(|line| line & !own).filter(|line| line.count_ones() <= fight.moves()),
            );
        }
    }

    /// What can be said of a position that is new.
    fn assess(&mut self, fight: Fight) -> Entry {
        let empty = self.solver.game.cells().0 & !fight.attacker & !fight.defender;
        if self.solver.game.is_misere() {
            return self.assess_misere(fight, empty);
        }
        let attacks = fight.attacker_moves_next;
        let wins = winning_cells(&self.open[usize::from(!attacks)]);
        let threats = winning_cells(&self.open[usize::from(attacks)]);
        if wins != 0 {
            return Entry::won_by(wins);
        }
        if has_two(threats) {
            return Entry::LOST;
        }
        if !attacks && self.open[0].is_empty() {
            return Entry::won_by(empty);
        }
        if attacks {
            if let Some(sequence) = self.threats.find(fight) {
                return Entry::won_by(sequence[0].bit());
            }
            if self.can_be_blocked(fight) {
                return Entry::LOST;
            }
        }
        if threats != 0 {
            return Entry::open(threats);
        }
        let undominated = Dominance::of(self.open.iter().flatten()).undominated;
        let mut cells =
            distinct(undominated, stabiliser(&self.solver.automorphisms, fight.marks()));
        // What would win if the defender passed also wins against most of his moves.
        if !attacks && let Some(sequence) = self.threats.find(fight) {
            let mut sequences = vec![sequence];
            for cell in Cells(cells) {
                if sequences.iter().any(|known| self.threats.wins_despite(fight, cell, known)) {
                    cells ^= cell.bit();
                } else if let Some(another) = self.threats.find(fight.after(cell)) {
                    sequences.push(another);
                    cells ^= cell.bit();
                }
            }
        }
        Entry::open(cells)
    }

    /// In misère the attacker wins if the defender has no cell left but those that make a line.
    fn assess_misere(&self, fight: Fight, empty: u64) -> Entry {
        let [attacker, defender] = fight.marks();
        let mover = if fight.attacker_moves_next { attacker } else { defender };
        let safe = empty & !completions(&self.solver.lines, mover, 0);
        match fight.plies {
            0 if fight.attacker_moves_next => Entry::LOST,
            0 => Entry::won_by(empty),
            _ => Entry::open(distinct(safe, stabiliser(&self.solver.automorphisms, fight.marks()))),
        }
    }

    /// Whether the attacker, who is to move, is soon seen to complete no line at all.
    fn can_be_blocked(&mut self, fight: Fight) -> bool {
        // Erdős and Selfridge: by always taking the heaviest cell, the defender keeps the weight of
        // the lines from rising over each round, and a complete line would alone weigh `CERTAIN`.
        let (lines, potential) = (&self.open[0], potential(&self.open[0]));
        if 2 * potential < CERTAIN {
            return true;
        }
        let crowding = lines.len() as f32 / union(lines).count_ones() as f32;
        if crowding.max(potential as f32 / CERTAIN as f32) > BLOCKABLE {
            return false;
        }
        let residual = Residual::new(&self.solver.lines, fight.attacker, fight.defender);
        let mut blocking = Blocking::new(self.solver, self.budget, BLOCKING_NODES);
        residual.is_some_and(|it| matches!(blocking.maker_first(it), Ok(Winner::Breaker { .. })))
    }
}

impl Graph for Attack<'_, '_> {
    type Node = Node;

    const LOYALTY: f32 = 1.5;
    const SIBLING_SHARE: f32 = 1.0;

    fn enter(&mut self, &Node { fight, .. }: &Node, children: &mut Vec<Branch<Node>>) {
        let Solver { fights, busy, .. } = self.solver;
        self.is_spent |= self.budget.visit().is_err();
        self.claims.push(self.is_shared.then(|| busy.claim(fight.marks())).flatten());
        self.find_open_lines(fight);
        let Entry { numbers, cells } = fights.copied(&fight).unwrap_or_else(|| self.assess(fight));
        if numbers.mover_wins() == Some(true) {
            children
                .push(Branch { node: Node { fight, last: cells }, numbers: Entry::LOST.numbers });
            return;
        }
        let guess = guesses(&self.open, fight.attacker_moves_next, cells);
        for cell in Cells(cells) {
            let child = fight.after(cell);
            let mut numbers = fights.copied(&child).map_or_else(|| guess(cell), |it| it.numbers);
            if self.is_shared && busy.has(child.marks()) {
                numbers.loss *= TAKEN;
            }
            children.push(Branch { node: Node { fight: child, last: cell.bit() }, numbers });
        }
    }

    fn leave(&mut self, branch: &mut Branch<Node>, children: &[Branch<Node>]) {
        self.claims.pop();
        let numbers = branch.numbers;
        // If the mover wins, only a child that loses is kept, and otherwise those that are open.
        let kept = numbers.mover_wins().filter(|&wins| wins).map(|_| false);
        let kept = children.iter().filter(|child| child.numbers.mover_wins() == kept);
        let new = Entry { numbers, cells: kept.map(|child| child.node.last).sum() };
        let mut entry = self.solver.fights.entry(branch.node.fight).or_insert(new);
        // Another thread may have solved it meanwhile.
        if entry.numbers.mover_wins().is_none() {
            *entry = new;
        }
        branch.numbers = entry.numbers;
    }

    fn is_spent(&self) -> bool {
        self.is_spent
    }
}
