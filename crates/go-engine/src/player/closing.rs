//! The end of a game: when to pass, when to give up, and which moves not to make.
//!
//! The search knows only its win rate, and to a side that is sure to win or to lose every move
//! looks alike. So near the end the judge has a say.

use plywood_game::{Candidate, Decision, Record, Value};
use plywood_go::{Go, Move, Point, PointSet};

use crate::Assessment;

/// Within this of a win rate of 0 or 1, the game counts as decided.
const DECIDED: f64 = 0.08;

/// Fewer playouts than this are no ground for giving up. A network sees more in one look.
const SIMULATIONS_TO_RESIGN: u64 = 200;

/// The win rate that may be given for a move that brings the end nearer.
const TIDINESS: f64 = 0.04;

/// What becomes of the dead stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeadStones {
    /// They count as alive, so a winner captures as many as it takes.
    Count,
    /// They will be taken off after the passes.
    Left,
    /// They were disputed, so all are to be captured.
    Disputed,
}

/// What the search has found, and the manners by which to choose from it.
pub struct Closing<'a> {
    pub record: &'a Record<Go>,
    /// Best first; there is at least one.
    pub candidates: &'a [Candidate<Move>],
    pub simulations: u64,
    pub dead_stones: DeadStones,
    pub may_resign: bool,
}

impl Closing<'_> {
    /// Whether the judge must be asked, since the move may end the game or break a seki.
    pub fn needs_judge(&self) -> bool {
        let position = self.record.state();
        let has_no_gaps = || {
            let [black, white] = position.board.areas();
            black.len() + white.len() == position.board.size().area()
        };
        let is_sacrifice = match self.best().mv {
            Move::Place(point) => self
                .string_after(point)
                .is_some_and(|(stones, liberties)| stones > 1 && liberties == 1),
            Move::Pass => false,
        };
        let may_pass = match self.dead_stones {
            DeadStones::Count => position.passes > 0,
            DeadStones::Left => position.passes > 0 || self.best().mv == Move::Pass,
            DeadStones::Disputed => true,
        };
        may_pass || is_sacrifice || self.would_resign() || (self.is_winning() && has_no_gaps())
    }

    /// Whether the game may be finished although nobody has passed.
    pub fn may_be_finished(&self) -> bool {
        self.dead_stones == DeadStones::Left && self.is_late()
    }

    /// The decision, given the judgement of the position after a pass.
    pub fn decide(&self, assessment: &Assessment) -> Decision<Move> {
        let go = self.record.game();
        let position = self.record.state();
        let count =
            go.count(&position.board, self.record.history(), assessment.dead, assessment.seki);
        let margin = position.mover.signed(count.margin());
        if self.should_pass(assessment, margin) {
            return self
                .play(&Candidate { value: self.best().value, ..Candidate::bare(Move::Pass) });
        }
        // Playouts that break a seki may lose a game that is won.
        let leads_with_seki = margin >= 0 && !assessment.seki.is_empty();
        if self.would_resign() && !leads_with_seki {
            return Decision::Resign;
        }

        let breaking = self.seki_breakers(assessment);
        let keeps_seki = |candidate: &&Candidate<Move>| match candidate.mv {
            Move::Place(point) => !breaking.contains(point),
            Move::Pass => true,
        };
        let mut sound = self.candidates.iter().filter(keeps_seki);
        let first = sound.clone().next().unwrap_or(self.best());
        let work = match self.dead_stones {
            DeadStones::Count => PointSet::EMPTY,
            DeadStones::Left => assessment.contested,
            DeadStones::Disputed => assessment.contested | self.around_the_dead(assessment),
        };
        let tidy = sound.find(|candidate| self.is_tidy(candidate, work));
        self.play(tidy.unwrap_or(first))
    }

    /// The search's own choice.
    pub fn play_best(&self) -> Decision<Move> {
        self.play(self.best())
    }

    /// `margin` is the mover's, with the dead stones off.
    fn should_pass(&self, assessment: &Assessment, margin: i32) -> bool {
        let position = self.record.state();
        let answers_pass = position.passes > 0;
        let has_dead_to_capture = !self.around_the_dead(assessment).is_empty();
        match self.dead_stones {
            DeadStones::Count => {
                let standing = position.mover.signed(self.record.game().score(&position.board));
                let has_won = margin > 0 && standing > 0 && !has_dead_to_capture;
                let has_lost = margin < 0 && answers_pass && self.is_losing();
                assessment.is_settled && (has_won || has_lost)
            }
            DeadStones::Left => {
                // An opponent that has passed does not mean to invade, however wide the territory.
                let is_finished =
                    assessment.is_settled || (answers_pass && assessment.contested.is_empty());
                let search_knows_better = margin <= 0 && self.is_winning();
                is_finished && !search_knows_better
            }
            DeadStones::Disputed => assessment.contested.is_empty() && !has_dead_to_capture,
        }
    }

    /// The liberties of the opponent's dead stones.
    fn around_the_dead(&self, assessment: &Assessment) -> PointSet {
        let position = self.record.state();
        position.board.liberties(assessment.dead & position.board.stones(!position.mover))
    }

    /// Whether a move settles something, and is about as good as the best.
    fn is_tidy(&self, candidate: &Candidate<Move>, work: PointSet) -> bool {
        let Move::Place(point) = candidate.mv else { return false };
        let is_as_good = match win_rate(candidate) {
            Some(rate) => rate >= self.win_rate() - TIDINESS,
            None => self.string_after(point).is_none_or(|(_, liberties)| liberties >= 3),
        };
        work.contains(point) && is_as_good
    }

    /// The liberties of the mover's stones in seki, but for those that capture.
    fn seki_breakers(&self, assessment: &Assessment) -> PointSet {
        let position = self.record.state();
        let own = assessment.seki & position.board.stones(position.mover);
        let captures_nothing = |&point: &Point| self.string_after(point).is_some();
        (position.board.liberties(own) - assessment.contested).filter(captures_nothing).collect()
    }

    /// How many stones and liberties the string has that a move makes, unless it captures.
    fn string_after(&self, point: Point) -> Option<(usize, usize)> {
        let position = self.record.state();
        let after = position.board.place(position.mover, point);
        let string = after.string(point);
        let captures = after.stones(!position.mover) != position.board.stones(!position.mover);
        (!captures).then(|| (string.len(), after.liberties(string).len()))
    }

    fn would_resign(&self) -> bool {
        self.may_resign
            && self.dead_stones != DeadStones::Disputed
            && self.is_losing()
            && self.is_late()
            && (self.simulations >= SIMULATIONS_TO_RESIGN || self.best().prior.is_some())
    }

    /// The early win rates of a handicap game say little, so a third of the board must be full.
    fn is_late(&self) -> bool {
        let board = &self.record.state().board;
        3 * board.empty().len() <= 2 * board.size().area()
    }

    fn is_winning(&self) -> bool {
        self.win_rate() > 1.0 - DECIDED
    }

    fn is_losing(&self) -> bool {
        self.win_rate() < DECIDED
    }

    fn win_rate(&self) -> f64 {
        win_rate(self.best()).unwrap_or(0.5)
    }

    fn best(&self) -> &Candidate<Move> {
        &self.candidates[0]
    }

    fn play(&self, candidate: &Candidate<Move>) -> Decision<Move> {
        let value = candidate.value.or(self.best().value);
        Decision::Play(Candidate { value, nodes: self.simulations, ..candidate.clone() })
    }
}

pub fn win_rate(candidate: &Candidate<Move>) -> Option<f64> {
    match candidate.value? {
        Value::WinRate(rate) => Some(rate),
        _ => None,
    }
}
