//! Proof-number search of a fight.
//!
//! A position that comes again on the present line is taken to be lost for the prover. So the
//! prover's wins are sure, but its losses may rest on a position that it would have won. They are
//! checked at the end, and searched again until each rests only on others.

use plywood_game::{NodeBudget, Side, Spent};
use plywood_go::{Move, Point};
use plywood_machine::Path;
use plywood_search::proof_number::{Branch, Graph, Numbers, prove};
use rustc_hash::{FxHashMap, FxHashSet};

use super::fight::{Fight, State};
use super::window::Window;
use super::{Answer, Question, Unproved};

/// This keeps the table within about 2 GB.
const MAX_ENTRIES: usize = 14_000_000;

pub fn answer(question: &Question, budget: &mut NodeBudget) -> Result<Answer, Unproved> {
    let window = &Window::around(question.zone.points, question.zone.board.size());
    match window.size.area().div_ceil(64) {
        1 => Search::<1>::run(question, window, budget),
        2 => Search::<2>::run(question, window, budget),
        3 => Search::<3>::run(question, window, budget),
        _ => Search::<6>::run(question, window, budget),
    }
}

#[derive(Clone, Copy)]
struct Entry {
    numbers: Numbers,
    /// When it was last left. A proof's positions are all older than the one that it proves.
    age: u32,
    is_on_line: bool,
}

struct Search<'a, 'b, const WORDS: usize> {
    fight: Fight<WORDS>,
    table: FxHashMap<State<WORDS>, Entry>,
    has_met_a_cycle: bool,
    is_spent: bool,
    age: u32,
    budget: &'a mut NodeBudget<'b>,
}

/// A move, and what is known of the position after it.
#[derive(Clone, Copy)]
struct Reply<const WORDS: usize> {
    point: Option<Point>,
    state: State<WORDS>,
    winner: Option<Side>,
    age: u32,
}

impl<'a, 'b, const WORDS: usize> Search<'a, 'b, WORDS> {
    fn run(
        question: &Question,
        window: &Window,
        budget: &'a mut NodeBudget<'b>,
    ) -> Result<Answer, Unproved> {
        let (fight, table) = (Fight::new(question, window), FxHashMap::default());
        let mut search =
            Self { fight, table, has_met_a_cycle: false, is_spent: false, age: 0, budget };
        let start = search.fight.start;
        let on_board = |point: Option<Point>| {
            point.map_or(Move::Pass, |point| Move::Place(window.on_board(point)))
        };
        let mut open = Vec::from_iter(search.winner(&start).is_none().then_some(start));
        while !open.is_empty() {
            let outcome = open.into_iter().rev().try_for_each(|state| search.solve(state));
            outcome.map_err(|Spent| Unproved { guess: search.guess().map(on_board) })?;
            open = search.unsupported();
        }
        let winner = search.winner(&start).expect("it has been solved");
        Ok(Answer { winner, line: search.line(winner).into_iter().map(on_board).collect() })
    }

    fn solve(&mut self, state: State<WORDS>) -> Result<(), Spent> {
        if self.winner(&state) != Some(self.fight.prover) {
            self.table.remove(&state);
            let mut root = Branch { node: state, numbers: Numbers::UNKNOWN };
            prove(self, &mut root);
            root.numbers.mover_wins().ok_or(Spent)?;
        }
        Ok(())
    }

    /// The positions of the start's disproof that do not follow from those after them.
    fn unsupported(&self) -> Vec<State<WORDS>> {
        let (start, holder) = (self.fight.start, Some(!self.fight.prover));
        let mut unsupported = Vec::new();
        let mut seen = FxHashSet::default();
        let is_doubtful = self.has_met_a_cycle && self.winner(&start) == holder;
        let mut waiting = Vec::from_iter(is_doubtful.then_some(start));
        while let Some(state) = waiting.pop() {
            let needed = match state.mover == self.fight.prover {
                true => Some(self.replies(&state)),
                false => self.winning_reply(&state).map(|reply| vec![reply]),
            };
            match needed.filter(|needed| needed.iter().all(|reply| reply.winner == holder)) {
                Some(needed) => {
                    let searched = needed.iter().filter(|reply| reply.age > 0);
                    waiting.extend(searched.map(|it| it.state).filter(|&it| seen.insert(it)));
                }
                None => unsupported.push(state),
            }
        }
        unsupported
    }

    /// The winner's quickest moves, and the loser's that took longest to refute.
    fn line(&self, winner: Side) -> Vec<Option<Point>> {
        let mut line = Vec::new();
        // A group that plainly lives needs no move.
        let is_plain = self.table.is_empty() && winner == self.fight.defender;
        let mut states = Vec::from_iter((!is_plain).then_some(self.fight.start));
        while let Some(state) = states.last() {
            let reply = match state.mover == winner {
                true => self.winning_reply(state),
                false => {
                    let tries = self.replies(state).into_iter().filter(|it| it.point.is_some());
                    tries.filter(|it| it.winner == Some(winner)).max_by_key(|it| it.age)
                }
            };
            let Some(reply) = reply.filter(|reply| !states.contains(&reply.state)) else { break };
            line.push(reply.point);
            if reply.age == 0 {
                break;
            }
            states.push(reply.state);
        }
        line
    }

    /// The first move that looks nearest to a proof.
    fn guess(&self) -> Option<Option<Point>> {
        let promise = |reply: &Reply<WORDS>| {
            let Numbers { win, loss } = self.numbers(&reply.state);
            win / loss
        };
        let replies = self.replies(&self.fight.start).into_iter();
        replies
            .max_by(|one, other| promise(one).total_cmp(&promise(other)))
            .map(|reply| reply.point)
    }

    fn winning_reply(&self, state: &State<WORDS>) -> Option<Reply<WORDS>> {
        let wins = self.replies(state).into_iter().filter(|it| it.winner == Some(state.mover));
        wins.min_by_key(|reply| (reply.age, self.fight.haste(&reply.state, state.mover)))
    }

    fn replies(&self, state: &State<WORDS>) -> Vec<Reply<WORDS>> {
        let mut replies = Vec::new();
        self.fight.for_each_move(state, |point, state| {
            let age = self.table.get(&state).map_or(0, |entry| entry.age);
            replies.push(Reply { point, state, winner: self.winner(&state), age });
        });
        replies
    }

    fn winner(&self, state: &State<WORDS>) -> Option<Side> {
        let mover_wins = self.numbers(state).mover_wins()?;
        Some(if mover_wins { state.mover } else { !state.mover })
    }

    fn numbers(&self, state: &State<WORDS>) -> Numbers {
        self.table.get(state).map_or_else(|| self.fight.estimate(state), |entry| entry.numbers)
    }
}

impl<const WORDS: usize> Graph for Search<'_, '_, WORDS> {
    type Node = State<WORDS>;

    const LOYALTY: f32 = 1.5;

    fn enter(&mut self, state: &State<WORDS>, children: &mut Vec<Branch<State<WORDS>>>) {
        self.is_spent |= self.budget.visit().is_err() || self.table.len() >= MAX_ENTRIES;
        let new = Entry { numbers: Numbers::UNKNOWN, age: 0, is_on_line: true };
        self.table.entry(*state).or_insert(new).is_on_line = true;
        let Self { fight, table, has_met_a_cycle, .. } = self;
        Path::best().enter(
            #[inline(always)]
            || {
                fight.for_each_move(
                    state,
                    #[inline(always)]
                    |_, node| {
                        let numbers = match table.get(&node) {
                            Some(it) if it.is_on_line && it.numbers.mover_wins().is_none() => {
                                *has_met_a_cycle = true;
                                Numbers::solved(node.mover != fight.prover)
                            }
                            Some(entry) => entry.numbers,
                            None => fight.estimate(&node),
                        };
                        children.push(Branch { node, numbers });
                    },
                );
            },
        );
    }

    fn leave(&mut self, branch: &mut Branch<State<WORDS>>, _: &[Branch<State<WORDS>>]) {
        self.age += 1;
        let entry = self.table.get_mut(&branch.node).expect("it was entered");
        entry.is_on_line = false;
        // Another line may have solved it since its parent was entered.
        match entry.numbers.mover_wins() {
            Some(_) => branch.numbers = entry.numbers,
            None => (entry.numbers, entry.age) = (branch.numbers, self.age),
        }
    }

    fn is_spent(&self) -> bool {
        self.is_spent
    }
}
