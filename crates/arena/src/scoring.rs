//! The end of a game of Go, in which the last move does not yet give the result.

use plywood_game::{Game, Notation, Player, Record, Side};
use serde::{Deserialize, Serialize};

use crate::referee::{Finish, Referee, Void};

/// What a referee must know to count a game that two passes have ended. A stone is named by the
/// move on its point.
pub trait Scorer<G: Game>: Send + Sync {
    /// What the rules do about dead stones.
    fn procedure(&self) -> Procedure;

    /// The stones that an impartial judge finds dead.
    fn dead_stones(&self, record: &Record<G>, seed: u64) -> Vec<G::Move>;

    /// Black's margin in points with the `dead` stones off.
    fn margin(&self, record: &Record<G>, dead: &[G::Move], seed: u64) -> f64;

    /// The stones of `ended` that were lost when it was `played_on`, and then had these `dead`.
    fn lost_stones(
        &self,
        ended: &Record<G>,
        played_on: &Record<G>,
        dead: &[G::Move],
    ) -> Vec<G::Move>;

    /// Whether the winner stands whichever stones are dead, if that is quick to see.
    fn is_beyond_doubt(&self, _record: &Record<G>) -> bool {
        false
    }
}

/// What the rules do about dead stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Procedure {
    /// They count as alive.
    CountAll,
    /// The players name them. If they differ, the game goes on and is counted at its new end.
    PlayOn,
    /// The same where a move costs a point, so the further play only shows which stones were
    /// dead, and the game is counted as it stood.
    Confirm,
}

/// How the dead stones of a game were dealt with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct Scoring {
    /// The stones that were taken off.
    pub dead: Vec<String>,
    /// If the players differed, after how many moves play went on. Their two passes are left out.
    pub resumed_after: Option<usize>,
    /// The moves from there, if they only served to show which stones were dead.
    pub confirmation: Vec<String>,
    /// If dead stones that counted as alive changed the winner, Black's margin without them.
    pub margin_without_dead: Option<f64>,
}

type Players<'a, 'b, G> = &'a mut [&'b mut dyn Player<G>; 2];

/// How a game ended that never came to its count, or why it is void.
type Uncounted = Result<Finish, Void>;

impl<G: Notation> Referee<'_, G> {
    /// Counts a game whose `margin` has every stone alive.
    pub(crate) fn count(
        &mut self,
        scorer: &dyn Scorer<G>,
        record: &mut Record<G>,
        players: Players<G>,
        margin: f64,
    ) -> Result<Finish, Void> {
        if scorer.procedure() == Procedure::CountAll {
            if !scorer.is_beyond_doubt(record) {
                let without_dead =
                    scorer.margin(record, &scorer.dead_stones(record, self.seed), self.seed);
                if without_dead.partial_cmp(&0.0) != margin.partial_cmp(&0.0) {
                    self.scoring.get_or_insert_default().margin_without_dead = Some(without_dead);
                }
            }
            return Ok(Finish { margin, ending: None });
        }
        match self.find_dead_stones(scorer, record, players) {
            Ok(dead) => {
                let names = dead.iter().map(|&stone| record.game().write_move(stone));
                self.scoring.get_or_insert_default().dead = names.collect();
                Ok(Finish { margin: scorer.margin(record, &dead, self.seed), ending: None })
            }
            Err(uncounted) => uncounted,
        }
    }

    /// The stones that the players agree on, if need be after playing on.
    fn find_dead_stones(
        &mut self,
        scorer: &dyn Scorer<G>,
        record: &mut Record<G>,
        players: Players<G>,
    ) -> Result<Vec<G::Move>, Uncounted> {
        let claims = self.hear_claims(scorer, record, players)?;
        if claims.disputed.is_empty() {
            return Ok(claims.agreed);
        }
        if scorer.procedure() == Procedure::PlayOn {
            return self.resume(scorer, record, players);
        }

        let notes = self.notes.clone();
        let mut played_on = record.clone();
        let dead = self.resume(scorer, &mut played_on, players);
        self.notes = notes;
        let scoring = self.scoring.get_or_insert_default();
        let earlier_moves = scoring.resumed_after.expect("play was resumed");
        scoring.confirmation = played_on.written_moves().split_off(earlier_moves);
        Ok(scorer.lost_stones(record, &played_on, &dead?))
    }

    /// Takes the passes back, plays to a new end, and gives the stones that are dead there.
    fn resume(
        &mut self,
        scorer: &dyn Scorer<G>,
        record: &mut Record<G>,
        players: Players<G>,
    ) -> Result<Vec<G::Move>, Uncounted> {
        while record.moves().last().is_some_and(|&last| Some(last) == record.game().pass()) {
            record.undo();
        }
        self.scoring.get_or_insert_default().resumed_after = Some(record.moves().len());
        self.is_cleaning_up = true;
        let finish = self.play_to_the_end(record, players).map_err(Err)?;
        if finish.ending.is_some() {
            return Err(Ok(finish));
        }
        let Claims { mut agreed, disputed } = self.hear_claims(scorer, record, players)?;
        // Many programs cannot be made to capture, so the judge has the last word.
        if !disputed.is_empty() {
            let judged = scorer.dead_stones(record, self.seed);
            agreed.extend(judged.into_iter().filter(|stone| disputed.contains(stone)));
        }
        Ok(agreed)
    }

    /// Asks both players for the dead stones. The judge speaks for one that has no opinion.
    fn hear_claims(
        &mut self,
        scorer: &dyn Scorer<G>,
        record: &Record<G>,
        players: Players<G>,
    ) -> Result<Claims<G::Move>, Uncounted> {
        let mut opinions = [None, None];
        for side in Side::BOTH {
            let opinion =
                players[side.index()].as_counting().map_or(Ok(None), |it| it.dead_stones(record));
            self.charge_cpu(side);
            self.check_stop().map_err(Err)?;
            opinions[side.index()] = opinion.map_err(|fault| Ok(self.forfeit(side, fault)))?;
        }
        let judged = opinions.contains(&None).then(|| scorer.dead_stones(record, self.seed));
        self.charge_nobody();
        let [black, white] =
            opinions.map(|opinion| opinion.or_else(|| judged.clone()).unwrap_or_default());
        let (agreed, mut disputed): (Vec<_>, Vec<_>) =
            black.iter().partition(|&stone| white.contains(stone));
        disputed.extend(white.iter().filter(|&stone| !black.contains(stone)));
        Ok(Claims { agreed, disputed })
    }
}

/// The stones that both players call dead, and those that only one does.
struct Claims<M> {
    agreed: Vec<M>,
    disputed: Vec<M>,
}
