//! Ratings for any number of players: the Bradley-Terry model, fitted by Newton's method.
//!
//! The ratings are those under which each player's expected points equal the points that it won,
//! but for a weak normal prior on each player, which keeps a sweep finite. Its width follows the
//! spread of the field (empirical Bayes): a fixed one would squeeze a wide field, or else let a
//! few lucky sweeps stretch a close one.
//!
//! The errors are the spread of each pairing's results, carried through that fit (the sandwich
//! estimator), so pairs and draws narrow them as they do for two players.

use super::{ELO_SCALE, Tally, Z_95};

/// A player's strength against the mean of all in its match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// In Elo.
    pub elo: f64,
    /// Half the width of the 95% interval.
    pub error: f64,
}

/// The prior's variance is the square of this, and so many times the variance of the ratings.
/// These gave the least bias in simulated round robins over 400 to 2,000 Elo.
const NARROWEST_PRIOR: f64 = 330.0 / ELO_SCALE;
const PRIOR_WIDENING: f64 = 1.65;

/// The errors assume next to nothing, so that they also cover the pull of the prior.
const PRIOR_OF_ERRORS: f64 = 2000.0 / ELO_SCALE;

/// The games of two players, from the side of the first.
struct Meeting {
    players: [usize; 2],
    /// How many distinct pairs of games there are.
    pairs: f64,
    score: f64,
    /// The sum of the squares by which their points differ from the mean.
    scatter: f64,
}

type Matrix = Vec<Vec<f64>>;

/// Rates `players` players by tallies from the side of the first of each of `pairings`. The
/// ratings and their errors are against the `anchor`, or else against the mean.
pub(crate) fn ratings(
    players: usize,
    pairings: &[[usize; 2]],
    tallies: &[Tally],
    anchor: Option<usize>,
) -> Vec<Rating> {
    if let (2, [tally]) = (players, tallies)
        && let (Some(elo), Some(error)) = (tally.elo(), tally.outcomes().elo_error())
    {
        return share_difference(elo, error, anchor);
    }
    let meetings: Vec<_> = pairings.iter().zip(tallies).filter_map(Meeting::new).collect();
    let strengths = fit(players, &meetings);

    let precision = PRIOR_OF_ERRORS.powi(-2);
    let rows = sensitivity(&meetings, &strengths, precision);
    let is_base = |player: usize| anchor.is_none_or(|anchor| anchor == player);
    let base = |values: &[f64]| mean((0..players).filter(|&it| is_base(it)).map(|it| values[it]));
    // The matrix is symmetric, so its rows are its columns too.
    let base_row: Vec<_> = rows.iter().map(|column| base(column)).collect();
    let rate = |(strength, row): (&f64, &Vec<f64>)| {
        let pulls: Vec<_> = row.iter().zip(&base_row).map(|(own, base)| own - base).collect();
        let of_games = |meeting: &Meeting| {
            let [first, second] = meeting.players;
            meeting.variance(&strengths) * (pulls[first] - pulls[second]).powi(2)
        };
        let of_prior = precision * pulls.iter().map(|pull| pull * pull).sum::<f64>();
        let variance = of_prior + meetings.iter().map(of_games).sum::<f64>();
        let elo = ELO_SCALE * (strength - base(&strengths));
        Rating { elo, error: ELO_SCALE * Z_95 * variance.sqrt() }
    };
    strengths.iter().zip(&rows).map(rate).collect()
}

/// Two players differ by the Elo of their match.
fn share_difference(elo: f64, error: f64, anchor: Option<usize>) -> Vec<Rating> {
    let shares = anchor.map_or([0.5, -0.5], |anchor| [[0.0, -1.0], [1.0, 0.0]][anchor]);
    shares.map(|share: f64| Rating { elo: share * elo + 0.0, error: share.abs() * error }).into()
}

/// Each player's strength, as a logarithm of odds.
fn fit(players: usize, meetings: &[Meeting]) -> Vec<f64> {
    const MAX_STEPS: usize = 200;
    const SETTLED: f64 = 1e-7;

    let mut strengths = vec![0.0; players];
    for _ in 0..MAX_STEPS {
        let spread = mean(strengths.iter().map(|strength| strength * strength));
        let precision = (NARROWEST_PRIOR.powi(2) + PRIOR_WIDENING * spread).recip();
        let mut surplus: Vec<_> = strengths.iter().map(|strength| -precision * strength).collect();
        for meeting in meetings {
            let points = 2.0 * meeting.pairs * (meeting.score - meeting.expected(&strengths));
            surplus[meeting.players[0]] += points;
            surplus[meeting.players[1]] -= points;
        }
        let step = |row: &Vec<f64>| row.iter().zip(&surplus).map(|(a, b)| a * b).sum();
        let steps: Vec<f64> =
            sensitivity(meetings, &strengths, precision).iter().map(step).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        // Far from the answer a whole step can overshoot.
        strengths.iter_mut().zip(steps).for_each(|(it, step)| *it += step / longest.max(1.0));
        if longest < SETTLED {
            break;
        }
    }
    strengths
}

impl Meeting {
    /// None before a pair is finished.
    fn new((&players, tally): (&[usize; 2], &Tally)) -> Option<Self> {
        let distinct = tally.outcomes();
        let (pairs, score) = (distinct.total(), tally.all_pairs().score()?);
        Some(Self { players, pairs, score, scatter: 4.0 * pairs * distinct.moments().1 })
    }

    fn expected(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (strengths[self.players[1]] - strengths[self.players[0]]).exp())
    }

    /// The variance of the points of one pair, if games were independent and never drawn.
    fn binomial_variance(&self, strengths: &[f64]) -> f64 {
        let expected = self.expected(strengths);
        2.0 * expected * (1.0 - expected)
    }

    /// The variance of all its points: the binomial one, times the share of that which was seen.
    /// A sweep shows no scatter, so one point of it is taken on trust.
    fn variance(&self, strengths: &[f64]) -> f64 {
        let binomial = self.binomial_variance(strengths);
        let dispersion = (self.scatter + 1.0) / ((self.pairs - 1.0) * binomial + 1.0);
        self.pairs * binomial * dispersion
    }
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// How far each strength moves for a point more to each player: the inverse of the information.
fn sensitivity(meetings: &[Meeting], strengths: &[f64], prior_precision: f64) -> Matrix {
    let mut information = vec![vec![0.0; strengths.len()]; strengths.len()];
    for (player, row) in information.iter_mut().enumerate() {
        row[player] = prior_precision;
    }
    for meeting in meetings {
        let weight = meeting.pairs * meeting.binomial_variance(strengths);
        let [a, b] = meeting.players;
        for (row, column, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
            information[row][column] += sign * weight;
        }
    }
    inverse(information)
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting.
fn inverse(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut pivot_row[pivot], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= divisor);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use rand::Rng as _;

    use super::*;

    const ROUND_ROBIN: [[usize; 2]; 3] = [[0, 1], [0, 2], [1, 2]];

    fn tally(pairs: [u64; 5]) -> Tally {
        let mut tally = Tally::default();
        tally.pairs = pairs;
        tally
    }

    #[test]
    fn two_players_share_the_difference_and_its_error() {
        let tally = tally([3400, 5400, 6300, 6400, 7500]);
        let rating = ratings(2, &[[0, 1]], &[tally], None)[0];
        assert!((2.0 * rating.elo - tally.outcomes().elo().unwrap()).abs() < 0.01);
        assert!((2.0 * rating.error - tally.outcomes().elo_error().unwrap()).abs() < 0.01);
    }

    #[test]
    fn sweeps_are_rated_in_order() {
        let rated = ratings(3, &ROUND_ROBIN, &[tally([0, 0, 0, 0, 1_000_000]); 3], None);
        assert!(rated.is_sorted_by(|a, b| a.elo > b.elo + 1000.0), "{rated:?}");
        assert!(rated.iter().all(|rating| rating.error.is_finite()));
    }

    /// Of round robins between players who are evenly spread: the share of the intervals that hold
    /// the truth, and the mean rating of the strongest over its true one.
    fn simulate(players: usize, games: u64, spread: f64, draws: f64) -> (f64, f64) {
        let truth = |player: usize| spread * (player as f64 / (players - 1) as f64 - 0.5);
        let pairings: Vec<_> =
            (0..players).flat_map(|a| (a + 1..players).map(move |b| [a, b])).collect();
        let rng = &mut plywood_game::rng(1);
        let mut play = |&[a, b]: &[usize; 2]| {
            let score = 1.0 / (1.0 + f64::exp((truth(b) - truth(a)) / ELO_SCALE));
            let half_of_draws = 2.0 * draws * score * (1.0 - score);
            let mut margin = || match rng.random::<f64>() - score {
                luck if luck.abs() < half_of_draws => 0.0,
                luck => -luck,
            };
            let mut tally = Tally::default();
            (0..games / 2).for_each(|_| tally.add_pair([margin(), margin()]));
            tally
        };
        let trial = |_| {
            let tallies: Vec<_> = pairings.iter().map(&mut play).collect();
            ratings(players, &pairings, &tallies, None)
        };
        let trials: Vec<_> = (0..40_000 / players.pow(2)).map(trial).collect();
        let holds = |(player, it): (usize, &Rating)| (it.elo - truth(player)).abs() <= it.error;
        let held = trials.iter().flat_map(|trial| trial.iter().enumerate().map(holds));
        let top = mean(trials.iter().map(|trial| trial[players - 1].elo));
        (mean(held.map(f64::from)), top / truth(players - 1))
    }

    #[test]
    fn intervals_hold_the_truth_and_no_field_is_squeezed_or_stretched() {
        let mut faults = Vec::new();
        for (players, draws) in [(4, 0.0), (4, 0.3), (10, 0.0), (10, 0.3), (20, 0.0), (20, 0.3)] {
            for games in [2, 4, 10, 20, 50, 100] {
                for spread in [400.0, 1000.0, 1400.0, 2000.0] {
                    let (held, top) = simulate(players, games, spread, draws);
                    let line = format!(
                        "{players} players, {games} games, {spread} Elo, draws {draws}: \
                         {held:.3} held, top {top:.3}"
                    );
                    println!("{line}");
                    let is_too_wide = games == 100 && spread == 400.0 && held > 0.975;
                    if held < 0.9 || is_too_wide || games >= 10 && (top - 1.0).abs() > 0.1 {
                        faults.push(line);
                    }
                }
            }
        }
        assert!(faults.is_empty(), "{faults:#?}");
    }
}
