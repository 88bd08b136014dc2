use std::ops::Add;

use super::{Outcomes, finite};

/// The results of some games, from one player's side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// The games won.
    pub wins: u64,
    /// The games drawn.
    pub draws: u64,
    /// The games lost.
    pub losses: u64,
    /// The finished pairs of games that gave 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
    /// Those of them that repeat an earlier pair.
    repeats: [u64; 5],
    margin_sum: f64,
}

impl Tally {
    /// How many games there are.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points won, from 0 to 1; a half if there are no games.
    pub fn score(&self) -> f64 {
        Outcomes::Games([self.losses, self.draws, self.wins]).score().unwrap_or(0.5)
    }

    /// The mean final margin in points; 0 if there are no games.
    pub fn mean_margin(&self) -> f64 {
        finite(self.margin_sum / self.games() as f64).unwrap_or(0.0)
    }

    /// The difference in rating that predicts the score of all the finished pairs.
    pub fn elo(&self) -> Option<f64> {
        self.all_pairs().elo()
    }

    pub(crate) fn all_pairs(&self) -> Outcomes {
        Outcomes::Pairs(self.pairs)
    }

    /// The finished pairs that repeat no earlier one. They alone are evidence, so errors, LOS and
    /// tests come from them.
    pub fn outcomes(&self) -> Outcomes {
        Outcomes::Pairs(std::array::from_fn(|index| {
            self.pairs[index].saturating_sub(self.repeats[index])
        }))
    }

    /// The same games from the opponent's side.
    #[must_use]
    pub(crate) fn reversed(mut self) -> Self {
        self.pairs.reverse();
        self.repeats.reverse();
        Self { wins: self.losses, losses: self.wins, margin_sum: -self.margin_sum, ..self }
    }

    pub(crate) fn add_game(&mut self, margin: f64) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points(margin)] += 1;
        self.margin_sum += margin;
    }

    /// Joins two games that have been added into a pair.
    pub(crate) fn add_pair(&mut self, margins: [f64; 2]) {
        self.pairs[half_points(margins[0]) + half_points(margins[1])] += 1;
    }

    pub(crate) fn add_repeated_pair(&mut self, margins: [f64; 2]) {
        self.add_pair(margins);
        self.repeats[half_points(margins[0]) + half_points(margins[1])] += 1;
    }
}

fn half_points(margin: f64) -> usize {
    usize::from(margin >= 0.0) + usize::from(margin > 0.0)
}

impl Add for Tally {
    type Output = Tally;

    fn add(self, other: Tally) -> Tally {
        Tally {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            pairs: std::array::from_fn(|index| self.pairs[index] + other.pairs[index]),
            repeats: std::array::from_fn(|index| self.repeats[index] + other.repeats[index]),
            margin_sum: self.margin_sum + other.margin_sum,
        }
    }
}
