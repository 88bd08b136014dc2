mod from_tree;

use plywood_files::decode_text;
use plywood_game::{Notation, NotationError, Side};

use super::error::SgfError;
use crate::{Board, Go, Illegal, Komi, Move, Point, PointSet, Replay, RuleSet, Rules, Size};

/// The stones set up and the moves made in one game, as its record gives them, legal or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MainLine {
    size: Size,
    /// The komi, if the record has one, or why that cannot be read.
    pub stated_komi: Result<Option<Komi>, SgfError>,
    /// The text of `RU`.
    rules: Option<String>,
    /// The rules that the record's komi goes with.
    implied_rules: Option<Rules>,
    handicap: Option<usize>,
    steps: Vec<Step>,
    /// A stone that is set up with a cross on it, as problems mark their group.
    pub marked: Option<Point>,
    /// What had to be guessed or left out in reading the komi and the handicap.
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    /// These points get this stone, or are emptied.
    Put(PointSet, Option<Side>),
    Turn(Side),
    Play(Side, Move),
}

/// A move of a record that the rules forbid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Violation {
    /// Which move it is, counted from 1 with passes included.
    pub number: usize,
    /// Who made it.
    pub side: Side,
    /// The move.
    pub mv: Move,
    /// Why it is forbidden.
    pub reason: Illegal,
}

impl MainLine {
    /// The most moves and set-ups in one game. Each move is compared with all before it, and the
    /// longest real games have under a thousand.
    pub const MAX_STEPS: usize = 10_000;

    /// An empty board with no moves, and no komi on record.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            stated_komi: Ok(None),
            rules: None,
            implied_rules: None,
            handicap: None,
            steps: Vec::new(),
            marked: None,
            warnings: Vec::new(),
        }
    }

    /// The first game of an SGF file, or else the position of a diagram.
    pub fn from_game_or_diagram(bytes: Vec<u8>) -> Result<Self, SgfError> {
        let (board, mover) = match super::first_game(&bytes) {
            Err(SgfError::NoGame) => Board::from_diagram(&decode_text(bytes))
                .map_err(|cause| SgfError::Content(cause.to_string()))?,
            game => return game,
        };
        let stones = Side::BOTH.map(|side| Step::Put(board.stones(side), Some(side)));
        Ok(Self { steps: [&stones[..], &[Step::Turn(mover)]].concat(), ..Self::new(board.size()) })
    }

    /// The board's shape.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The komi, if the record has one that can be read.
    pub fn komi(&self) -> Option<Komi> {
        self.stated_komi.clone().unwrap_or_default()
    }

    /// The rules that the record names, with their usual komi, if it names any.
    pub fn rules(&self) -> Result<Option<Rules>, SgfError> {
        let known = |name: &str| {
            let expected = "rules such as Chinese, Japanese, AGA or Tromp-Taylor";
            Rules::known_as(name).ok_or_else(|| content("RU", NotationError::new(name, expected)))
        };
        self.rules.as_deref().map(known).transpose()
    }

    /// The rules to count by: those that the record names, or else those that go with its komi, or
    /// else the default. A name that cannot be read is passed over.
    pub fn likely_rules(&self) -> Rules {
        let known = self.rules().ok().flatten().or(self.implied_rules);
        known.unwrap_or(RuleSet::default().rules())
    }

    /// Each move with the side that makes it, passes included.
    pub fn moves(&self) -> impl Iterator<Item = (Side, Move)> {
        self.steps.iter().filter_map(|step| match *step {
            Step::Play(side, mv) => Some((side, mv)),
            _ => None,
        })
    }

    /// Adds a move, which must lie on the board. It fails only past [`Self::MAX_STEPS`].
    pub fn play(&mut self, side: Side, mv: Move) -> Result<(), SgfError> {
        // A move says whose turn it is, and to hand the turn over first would break the game.
        self.steps.pop_if(|step| matches!(step, Step::Turn(_)));
        self.push(Step::Play(side, mv))
    }

    /// Adds a list of moves as people write it, such as `A2 B2 pass`, by each side in turn.
    /// An error counts moves as the text does, and the moves before it stay.
    pub fn play_text(&mut self, text: &str) -> Result<(), SgfError> {
        let (go, mover) = (Go::new(self.size, Rules::default()), self.mover());
        for (index, word) in go.split_moves(text).into_iter().enumerate() {
            let mv =
                go.parse_move(word).map_err(|it| content(&format!("move {}", index + 1), it))?;
            self.play(mover.after(index), mv)?;
        }
        Ok(())
    }

    /// Sets up handicap stones, which must lie on the board, and gives White the turn.
    pub fn place_handicap(&mut self, stones: PointSet) -> Result<(), SgfError> {
        self.handicap = Some(stones.len());
        self.push(Step::Put(stones, Some(Side::Black)))?;
        self.push(Step::Turn(Side::White))
    }

    /// Puts a komi on record.
    pub fn set_komi(&mut self, komi: Komi) {
        self.stated_komi = Ok(Some(komi));
    }

    /// Keeps only the first `moves` moves, and leaves the turn with the side that made the next.
    pub fn truncate(&mut self, moves: usize) {
        let mut plays =
            (0..self.steps.len()).filter(|&it| matches!(self.steps[it], Step::Play(..)));
        if let Some(index) = plays.nth(moves)
            && let Step::Play(side, _) = self.steps[index]
        {
            self.steps.truncate(index);
            // Or else each move that is played and taken back would leave one more behind.
            self.steps.pop_if(|step| matches!(step, Step::Turn(_)));
            self.steps.push(Step::Turn(side));
        }
    }

    /// Plays the game under `rules`, but with the record's own komi if it has one, and lists the
    /// illegal moves. Play goes on after each, except that a move on an occupied point ends it.
    pub fn replay(&self, rules: Rules) -> (Replay, Vec<Violation>) {
        self.replay_with(rules, |_, _, _| {})
    }

    /// The same, but `visit` sees the game before each move, and that move.
    pub fn replay_with(
        &self,
        rules: Rules,
        mut visit: impl FnMut(&Replay, Side, Move),
    ) -> (Replay, Vec<Violation>) {
        let rules = rules.with_komi(self.komi().unwrap_or(rules.komi));
        let mut replay = Replay::new(Go::new(self.size, rules));
        replay.handicap = self.handicap;
        let mut violations = Vec::new();
        let mut number = 0;
        for &step in &self.steps {
            match step {
                Step::Put(points, stone) => {
                    let mut board = replay.position().board;
                    points.for_each(|point| board.set(point, stone));
                    replay.set_up(board, replay.position().mover);
                }
                // Before the first move the other side was never to move, so superko forgets it.
                Step::Turn(side) | Step::Play(side, _) if number == 0 => {
                    replay.set_up(replay.position().board, side);
                }
                Step::Turn(side) => replay.give_turn(side),
                Step::Play(..) => {}
            }
            if let Step::Play(side, mv) = step {
                number += 1;
                visit(&replay, side, mv);
                if let Err(reason) = replay.play(side, mv) {
                    violations.push(Violation { number, side, mv, reason });
                    if reason == Illegal::Occupied {
                        break;
                    }
                }
            }
        }
        (replay, violations)
    }

    /// Where the game ends, to play or read on from. A ko or a suicide that broke `rules` is let
    /// stand, but a move on an occupied point is refused, and so are stones with no liberty.
    pub fn position(&self, rules: Rules) -> Result<Replay, SgfError> {
        let (replay, violations) = self.replay(rules);
        if let Some(last) = violations.last().filter(|it| it.reason == Illegal::Occupied) {
            return Err(SgfError::Content(format!("move {}: {}", last.number, last.reason)));
        }
        if let Some(point) = replay.position().board.smothered().first() {
            let point = self.size.write_point(point).to_uppercase();
            return Err(SgfError::Content(format!("the stone set up at {point} has no liberty")));
        }
        Ok(replay)
    }

    /// Whose turn it is at the end.
    fn mover(&self) -> Side {
        let after = |step: &Step| match *step {
            Step::Put(..) => None,
            Step::Turn(side) => Some(side),
            Step::Play(side, _) => Some(!side),
        };
        self.steps.iter().rev().find_map(after).unwrap_or(Side::Black)
    }

    fn push(&mut self, step: Step) -> Result<(), SgfError> {
        if self.steps.len() == Self::MAX_STEPS {
            let most = Self::MAX_STEPS;
            return Err(SgfError::Content(format!("the game is over the limit of {most} moves")));
        }
        self.steps.push(step);
        Ok(())
    }
}

fn content(place: &str, cause: NotationError) -> SgfError {
    SgfError::Content(format!("{place}: {cause}"))
}
