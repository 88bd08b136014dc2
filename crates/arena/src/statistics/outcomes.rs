use std::f64::consts::TAU;

use super::{ELO_SCALE, Z_95, finite, moments};

/// How often each result came up, from one player's side, worst first.
///
/// Each figure is `None` where it is undefined, as Elo is for a player that won every game.
/// An error is half the width of the 95% interval.
///
/// ```
/// let pairs = plywood_arena::Outcomes::Pairs([34, 54, 63, 64, 75]);
/// assert_eq!(pairs.elo().map(f64::round), Some(56.0));
/// assert_eq!(pairs.elo_error().map(f64::round), Some(28.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcomes {
    /// Independent games: losses, draws and wins.
    Games([u64; 3]),
    /// Pairs of games from one opening, by the points that they gave: 0, ½, 1, 1½ and 2. A biased
    /// opening cancels within its pair, which makes the error both smaller and honest.
    Pairs([u64; 5]),
}

impl Outcomes {
    /// The share of the points won, from 0 to 1.
    pub fn score(&self) -> Option<f64> {
        finite(self.moments().0)
    }

    /// The difference in rating that predicts the score.
    pub fn elo(&self) -> Option<f64> {
        finite(elo(self.score()?))
    }

    /// The error of [`elo`](Self::elo). The normal approximation fails near a sweep, and for
    /// results that are all alike. There it is the distance to the farther end of Wilson's interval.
    pub fn elo_error(&self) -> Option<f64> {
        let (score, reach) = (self.score()?, Z_95 * self.standard_error());
        let normal = finite((elo(score + reach) - elo(score - reach)) / 2.0);
        normal.filter(|_| reach > 0.0).or_else(|| {
            let [lower, upper] = [0.0, 1.0].map(|extreme| elo(self.wilson_bound(extreme)));
            finite(f64::max(self.elo()? - lower, upper - self.elo()?))
        })
    }

    /// After a sweep, which has no Elo: the least that the winner's is with 95% confidence, or the
    /// greatest that the loser's is.
    pub(crate) fn elo_bound(&self) -> Option<f64> {
        let score = self.score().filter(|_| self.elo().is_none())?;
        finite(elo(self.wilson_bound(1.0 - score)))
    }

    /// Elo in units of the results' own spread, which can be compared across time controls and
    /// sets of openings.
    pub fn normalized_elo(&self) -> Option<f64> {
        let (score, variance) = self.moments();
        finite(2.0 * ELO_SCALE * (score - 0.5) / (self.games_each() * variance).sqrt())
    }

    /// The error of [`normalized_elo`](Self::normalized_elo).
    pub(crate) fn normalized_elo_error(&self) -> Option<f64> {
        finite(Z_95 * 2.0 * ELO_SCALE / (self.games_each() * self.total()).sqrt())
    }

    /// The likelihood of superiority: the chance, from 0 to 1, that the player is the stronger.
    pub(crate) fn los(&self) -> Option<f64> {
        finite((self.score()? - 0.5) / self.standard_error()).map(normal_distribution)
    }

    pub(super) fn counts(&self) -> &[u64] {
        match self {
            Self::Games(counts) => counts,
            Self::Pairs(counts) => counts,
        }
    }

    pub(super) fn games_each(&self) -> f64 {
        match self {
            Self::Games(_) => 1.0,
            Self::Pairs(_) => 2.0,
        }
    }

    pub(super) fn total(&self) -> f64 {
        self.counts().iter().map(|&count| count as f64).sum()
    }

    /// The end of Wilson's interval of the score that lies towards `extreme`, which is 0 or 1.
    ///
    /// A share t of the results is taken to be truly at the extreme. That moves the mean by t d, to
    /// a variance of (1 - t) (v + t d²), and t is where that move is z standard errors.
    fn wilson_bound(&self, extreme: f64) -> f64 {
        let (score, variance) = self.moments();
        let (distance, z_squared) = (extreme - score, Z_95 * Z_95);
        let a = (self.total() + z_squared) * distance * distance;
        let b = z_squared * (distance * distance - variance);
        let share = (b + (b * b + 4.0 * a * z_squared * variance).sqrt()) / (2.0 * a);
        score + share * distance
    }

    /// The mean and the variance of one result's score.
    pub(super) fn moments(&self) -> (f64, f64) {
        let total = self.total();
        moments(&self.counts().iter().map(|&count| count as f64 / total).collect::<Vec<_>>())
    }

    fn standard_error(&self) -> f64 {
        (self.moments().1 / self.total()).sqrt()
    }
}

pub(super) fn elo(score: f64) -> f64 {
    ELO_SCALE * (score / (1.0 - score)).ln()
}

/// Φ(x), by the series ½ + φ(x) (x + x³/3 + x⁵/(3·5) + ...), whose terms all have one sign.
fn normal_distribution(x: f64) -> f64 {
    /// Beyond this Φ is 0 or 1 to the precision of an `f64`, and within it 200 terms are enough.
    const REACH: f64 = 8.5;

    if x.abs() > REACH {
        return f64::from(x > 0.0);
    }
    let (mut term, mut sum) = (x, x);
    for odd in (3..400).step_by(2) {
        term *= x * x / f64::from(odd);
        sum += term;
    }
    (0.5 + sum * (-x * x / 2.0).exp() / TAU.sqrt()).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_figures_are_those_of_fastchess() {
        let cases = [
            (Outcomes::Games([96, 111, 136]), [40.70, 30.43, 49.77, 36.77, 99.60]),
            (Outcomes::Pairs([34, 54, 63, 64, 75]), [55.58, 27.65, 57.94, 28.28, 100.0]),
            (Outcomes::Pairs([332, 433, 498, 333, 334]), [-8.64, 10.33, -9.17, 10.96, 5.05]),
        ];
        for (it, expected) in cases {
            let los = it.los().map(|los| 100.0 * los);
            let found =
                [it.elo(), it.elo_error(), it.normalized_elo(), it.normalized_elo_error(), los];
            for (found, expected) in found.into_iter().zip(expected) {
                assert!((found.unwrap() - expected).abs() < 0.006, "{found:?} for {expected}");
            }
        }
    }

    #[test]
    fn what_is_undefined_is_none() {
        let sweep = Outcomes::Pairs([0, 0, 0, 0, 7]);
        assert_eq!((sweep.score(), sweep.elo(), sweep.elo_error()), (Some(1.0), None, None));
        let level = Outcomes::Pairs([0, 0, 7, 0, 0]);
        assert_eq!((level.elo(), level.normalized_elo(), level.los()), (Some(0.0), None, None));
        let none = Outcomes::Games([0; 3]);
        assert_eq!((none.score(), none.elo_error(), none.elo_bound()), (None, None, None));
    }

    #[test]
    fn near_a_sweep_the_interval_is_wilsons() {
        // The textbook's interval for 1 of 10 is from 0.01788 to 0.40415.
        let (near, ends) = (Outcomes::Games([9, 0, 1]), [0.01788, 0.40415]);
        let found = [0.0, 1.0].map(|extreme| near.wilson_bound(extreme));
        assert!((0..2).all(|end| (found[end] - ends[end]).abs() < 1e-5), "{found:?}");
        assert!((near.elo_error().unwrap() - (elo(0.1) - elo(ends[0]))).abs() < 0.1);
        // And for 10 of 10 it begins at 0.72247.
        let sweep = Outcomes::Games([0, 0, 10]).elo_bound().unwrap();
        assert!((sweep - elo(0.72247)).abs() < 0.1 && near.elo_bound().is_none());
        let drawn = |pairs| Outcomes::Pairs([0, 0, pairs, 0, 0]).elo_error().unwrap();
        assert!(drawn(7) > 100.0 && drawn(1000) < 2.0);
    }
}
