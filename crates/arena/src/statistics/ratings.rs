//! Ratings for any number of players: the Bradley-Terry model, fitted by Newton's method.
//!
//! The ratings are those under which each player's expected points equal the points that it won,
//! but for a weak normal prior on each player, which keeps a sweep finite. Its width follows the
//! spread of the field (empirical Bayes): a fixed one would squeeze a wide field, or else let a
//! few lucky sweeps stretch a close one.
//!
//! The errors are the spread of each pairing's results, carried through that fit (the sandwich
//! estimator), so pairs and draws narrow them as they do for two players.

use rand::Rng as _;
use rayon::prelude::*;

use super::information::Information;
use super::outcomes::elo;
use super::{ELO_SCALE, Outcomes, Tally, Z_95, finite};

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

/// With more players than this, the errors are found from as many random trials, and so are good to 5%.
const EXACT_ERRORS: usize = 200;

/// The games of two players, from the side of the first.
#[derive(Clone, Copy)]
pub(crate) struct Meeting {
    pub players: [usize; 2],
    score: f64,
    /// Its independent results, which are pairs of games or single ones.
    outcomes: Outcomes,
}

/// Rates `players` players by tallies from the side of the first of each of `pairings`, against their
/// mean.
pub(crate) fn ratings(players: usize, pairings: &[[usize; 2]], tallies: &[Tally]) -> Vec<Rating> {
    let meetings =
        pairings.iter().zip(tallies).filter_map(|(&it, tally)| Meeting::of_pairs(it, tally));
    anchored_ratings(players, &Vec::from_iter(meetings), &[])
}

/// The ratings and their errors are against the `anchors`, each a player and the rating that it is to
/// have, or else against the mean.
pub(crate) fn anchored_ratings(
    players: usize,
    meetings: &[Meeting],
    anchors: &[(usize, f64)],
) -> Vec<Rating> {
    let level = if anchors.is_empty() { 0.0 } else { mean(anchors.iter().map(|it| it.1)) };
    if let (2, [meeting], 0 | 1) = (players, meetings, anchors.len())
        && let (Some(elo), Some(error)) = (finite(elo(meeting.score)), meeting.outcomes.elo_error())
    {
        return share_difference(elo, error, anchors.first().map(|it| it.0), level);
    }
    let base = |values: &[f64]| match anchors {
        [] => mean(values.iter().copied()),
        _ => mean(anchors.iter().map(|it| values[it.0])),
    };
    let mut strengths = fit(vec![0.0; players], meetings, &[]);
    // One anchor only shifts the list. Several are held where they are to be, and the rest fitted again.
    let mut fixed = Vec::new();
    if anchors.len() > 1 {
        let centre = base(&strengths);
        for &(player, elo) in anchors {
            strengths[player] = centre + (elo - level) / ELO_SCALE;
            fixed.push(player);
        }
        strengths = fit(strengths, meetings, &fixed);
    }
    let variances = variances(&strengths, meetings, &fixed, base);
    let centre = base(&strengths);
    let rate = |(strength, variance): (&f64, f64)| Rating {
        elo: level + ELO_SCALE * (strength - centre),
        error: ELO_SCALE * Z_95 * variance.sqrt(),
    };
    let mut ratings = Vec::from_iter(strengths.iter().zip(variances).map(rate));
    anchors.iter().for_each(|&(player, elo)| ratings[player] = Rating { elo, error: 0.0 });
    ratings
}

/// The variance of each strength less the `base` of all.
fn variances(
    strengths: &[f64],
    meetings: &[Meeting],
    fixed: &[usize],
    base: impl Fn(&[f64]) -> f64 + Sync,
) -> Vec<f64> {
    let (players, precision) = (strengths.len(), PRIOR_OF_ERRORS.powi(-2));
    let information = information(strengths, meetings, precision, fixed);
    let of_points = Vec::from_iter(meetings.iter().map(|meeting| meeting.variance(strengths)));
    if players <= EXACT_ERRORS {
        let unit = |player| Vec::from_iter((0..players).map(|it| f64::from(it == player)));
        let shares = Vec::from_iter((0..players).map(|player| base(&unit(player))));
        let variance = |player| {
            // How far this strength moves from the base for a point more to each player.
            let contrast = unit(player).into_iter().zip(&shares).map(|(own, share)| own - share);
            let pulls = information.solve(contrast.collect(), 1e-9);
            let of_games = meetings.iter().zip(&of_points).map(|(meeting, variance)| {
                variance * (pulls[meeting.players[0]] - pulls[meeting.players[1]]).powi(2)
            });
            of_games.chain(pulls.iter().map(|pull| precision * pull * pull)).sum()
        };
        return (0..players).map(variance).collect();
    }
    let trial = |seed| {
        let rng = &mut plywood_game::rng(seed as u64);
        let mut luck =
            |variance: f64| if rng.random() { variance.sqrt() } else { -variance.sqrt() };
        let mut points = Vec::from_iter((0..players).map(|_| luck(precision)));
        for (meeting, &variance) in meetings.iter().zip(&of_points) {
            meeting.award(luck(variance), &mut points);
        }
        let shifts = information.solve(points, 1e-3);
        let centre = base(&shifts);
        Vec::from_iter(shifts.iter().map(|shift| (shift - centre).powi(2)))
    };
    let trials: Vec<_> = (0..EXACT_ERRORS).into_par_iter().map(trial).collect();
    (0..players).map(|player| mean(trials.iter().map(|squares| squares[player]))).collect()
}

/// Two players differ by the Elo of their match.
fn share_difference(elo: f64, error: f64, anchor: Option<usize>, level: f64) -> Vec<Rating> {
    let shares = anchor.map_or([0.5, -0.5], |anchor| [[0.0, -1.0], [1.0, 0.0]][anchor]);
    shares.map(|share: f64| Rating { elo: share * elo + level, error: share.abs() * error }).into()
}

/// Each player's strength, as a logarithm of odds, from a first guess that stands for the `fixed` ones.
fn fit(mut strengths: Vec<f64>, meetings: &[Meeting], fixed: &[usize]) -> Vec<f64> {
    const MAX_STEPS: usize = 200;
    const SETTLED: f64 = 1e-7;

    for _ in 0..MAX_STEPS {
        let spread = mean(strengths.iter().map(|strength| strength * strength));
        let precision = (NARROWEST_PRIOR.powi(2) + PRIOR_WIDENING * spread).recip();
        let mut surplus: Vec<_> = strengths.iter().map(|strength| -precision * strength).collect();
        for meeting in meetings {
            let games = meeting.outcomes.total() * meeting.outcomes.games_each();
            meeting.award(games * (meeting.score - meeting.expected(&strengths)), &mut surplus);
        }
        let steps = information(&strengths, meetings, precision, fixed).solve(surplus, 1e-3);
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
    pub fn of_pairs(players: [usize; 2], tally: &Tally) -> Option<Self> {
        Some(Self { players, score: tally.all_pairs().score()?, outcomes: tally.outcomes() })
    }

    /// For games that were not played in pairs.
    pub fn of_games(players: [usize; 2], tally: &Tally) -> Self {
        let outcomes = Outcomes::Games([tally.losses, tally.draws, tally.wins]);
        Self { players, score: tally.score(), outcomes }
    }

    /// Gives the first player so many points of the second's.
    fn award(&self, points: f64, totals: &mut [f64]) {
        totals[self.players[0]] += points;
        totals[self.players[1]] -= points;
    }

    fn expected(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (strengths[self.players[1]] - strengths[self.players[0]]).exp())
    }

    /// The variance of the points of one result, if games were independent and never drawn.
    fn binomial_variance(&self, strengths: &[f64]) -> f64 {
        let expected = self.expected(strengths);
        self.outcomes.games_each() * expected * (1.0 - expected)
    }

    /// The variance of all its points: the binomial one, times the share of that which was seen.
    /// A sweep shows no scatter, so one point of it is taken on trust.
    fn variance(&self, strengths: &[f64]) -> f64 {
        let (binomial, results) = (self.binomial_variance(strengths), self.outcomes.total());
        let scatter = self.outcomes.games_each().powi(2) * results * self.outcomes.moments().1;
        results * binomial * (scatter + 1.0) / ((results - 1.0) * binomial + 1.0)
    }
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn information(
    strengths: &[f64],
    meetings: &[Meeting],
    prior: f64,
    fixed: &[usize],
) -> Information {
    let link = |it: &Meeting| (it.players, it.outcomes.total() * it.binomial_variance(strengths));
    Information::new(strengths.len(), meetings.iter().map(link).collect(), prior, fixed)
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
        let rating = ratings(2, &[[0, 1]], &[tally])[0];
        assert!((2.0 * rating.elo - tally.outcomes().elo().unwrap()).abs() < 0.01);
        assert!((2.0 * rating.error - tally.outcomes().elo_error().unwrap()).abs() < 0.01);
    }

    #[test]
    fn sweeps_are_rated_in_order() {
        let rated = ratings(3, &ROUND_ROBIN, &[tally([0, 0, 0, 0, 1_000_000]); 3]);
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
            ratings(players, &pairings, &tallies)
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

    /// A field in which each player has a few games against others at random.
    fn sparse_field(players: usize) -> (Vec<f64>, Vec<Meeting>) {
        let rng = &mut plywood_game::rng(1);
        let truth = Vec::from_iter((0..players).map(|_| rng.random_range(-300.0..300.0)));
        let meeting = |index: usize| {
            let first = index % players;
            let second = (first + rng.random_range(1..players)) % players;
            let score = 1.0 / (1.0 + f64::exp((truth[second] - truth[first]) / ELO_SCALE));
            let mut tally = Tally::default();
            tally.add_game(score - rng.random::<f64>());
            Meeting::of_games([first, second], &tally)
        };
        let meetings = (0..30 * players).map(meeting).collect();
        (truth, meetings)
    }

    #[test]
    fn in_a_large_field_of_single_games_the_intervals_hold_the_truth() {
        for players in [EXACT_ERRORS, 3 * EXACT_ERRORS] {
            let (truth, meetings) = sparse_field(players);
            let anchors = Vec::from_iter((0..20).map(|player| (player, truth[player])));
            let rated = anchored_ratings(players, &meetings, &anchors);
            assert!(anchors.iter().all(|&(player, elo)| rated[player].elo == elo));
            let holds =
                rated.iter().zip(&truth).map(|(it, truth)| (it.elo - truth).abs() <= it.error);
            let held = mean(holds.map(f64::from));
            assert!((0.91..0.985).contains(&held), "{players}: {held}");
        }
    }
}
