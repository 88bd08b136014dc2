//! The generalized sequential probability ratio test.
//!
//! Each hypothesis fixes the player's Elo but not how often each outcome occurs. So for each we
//! find the distribution of outcomes that has that Elo and best explains what was seen. The test
//! stops when the logarithm of the ratio of their likelihoods (LLR) leaves its bounds.

use std::str::FromStr;

use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::{ELO_SCALE, Outcomes, finite, moments, scores};
use crate::MatchError;

/// A test of H0, "the player is `elo0` stronger", against H1, "it is `elo1` stronger".
///
/// ```
/// use plywood_arena::{Model, Outcomes, Sprt, Hypothesis};
///
/// let test = Sprt::new(0.0, 5.0, Model::Normalized)?;
/// let llr = test.llr(&Outcomes::Pairs([144, 3, 1, 0, 0])).unwrap();
/// assert_eq!(test.verdict(llr), Some(Hypothesis::H0));
/// # Ok::<(), plywood_arena::MatchError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Display)]
#[display("[{elo0}, {elo1}] {model}")]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    model: Model,
    alpha: f64,
    beta: f64,
}

/// The kind of Elo in which a test's hypotheses are stated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "lowercase")]
#[display(rename_all = "lowercase")]
pub enum Model {
    /// Normalized Elo, with which a test's length depends on its bounds alone.
    #[default]
    Normalized,
    /// Ordinary Elo.
    Logistic,
}

/// One of the two hypotheses, of which a test accepts one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Hypothesis {
    /// The lower one.
    H0,
    /// The higher one.
    H1,
}

/// Stands in for a count of zero, so that no hypothesis is impossible.
const UNSEEN: f64 = 1e-3;

impl Sprt {
    /// The chance of each wrong verdict, unless it is set.
    pub const DEFAULT_ERROR_RATE: f64 = 0.05;

    /// A test with the default chances of a wrong verdict.
    pub fn new(elo0: f64, elo1: f64, model: Model) -> Result<Self, MatchError> {
        let most = model.largest_bound();
        if !(-most <= elo0 && elo0 < elo1 && elo1 <= most) {
            return Err(MatchError::Settings(format!(
                "the bounds of a {model} SPRT are two rising numbers from -{most} to {most}, \
                 such as 0,5; {elo0},{elo1} are not"
            )));
        }
        let rate = Self::DEFAULT_ERROR_RATE;
        Ok(Self { elo0, elo1, model, alpha: rate, beta: rate })
    }

    /// Sets the chances of accepting H1 when H0 holds (`alpha`), and H0 when H1 holds (`beta`).
    pub fn with_error_rates(self, alpha: f64, beta: f64) -> Result<Self, MatchError> {
        if [alpha, beta].iter().all(|rate| (1e-12..0.5).contains(rate)) {
            Ok(Self { alpha, beta, ..self })
        } else {
            Err(MatchError::Settings(format!(
                "alpha and beta are above 0 and below 0.5, such as 0.05; {alpha} and {beta} are not"
            )))
        }
    }

    /// All that tells it from another test.
    pub(crate) fn in_full(&self) -> String {
        format!("{self} with alpha {} and beta {}", self.alpha, self.beta)
    }

    /// The LLRs at which H0 and H1 are accepted.
    pub fn llr_bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The log-likelihood ratio of H1 to H0, once there are outcomes.
    pub fn llr(&self, outcomes: &Outcomes) -> Option<f64> {
        if outcomes.total() == 0.0 {
            return None;
        }
        let counts = || outcomes.counts().iter().map(|&count| (count as f64).max(UNSEEN));
        let total: f64 = counts().sum();
        let seen: Vec<f64> = counts().map(|count| count / total).collect();
        let [p0, p1] = [self.elo0, self.elo1].map(|elo| match self.model {
            Model::Logistic => fit_logistic(&seen, elo),
            Model::Normalized => fit_normalized(&seen, elo * outcomes.games_each().sqrt()),
        });
        let ratios = p1?.into_iter().zip(p0?).map(|(p1, p0)| p1 / p0);
        finite(counts().zip(ratios).map(|(count, ratio)| count * ratio.ln()).sum())
    }

    /// The verdict, if `llr` is enough for one.
    pub fn verdict(&self, llr: f64) -> Option<Hypothesis> {
        let (lower, upper) = self.llr_bounds();
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

fn fit_logistic(seen: &[f64], elo: f64) -> Option<Vec<f64>> {
    let expected = 1.0 / (1.0 + (-elo / ELO_SCALE).exp());
    fit(seen, &scores(seen.len()).map(|score| score - expected).collect::<Vec<_>>())
}

/// The hypothesis (mean - ½) / deviation = t is not linear in the distribution, so it is made
/// linear around the last fit, and fitted again until that settles.
fn fit_normalized(seen: &[f64], elo: f64) -> Option<Vec<f64>> {
    const MAX_ROUNDS: usize = 10;
    const SETTLED: f64 = 1e-4;

    let t = elo / (2.0 * ELO_SCALE);
    let mut fitted = vec![1.0 / seen.len() as f64; seen.len()];
    for _ in 0..MAX_ROUNDS {
        let (mean, variance) = moments(&fitted);
        let spread = |score: f64| variance.sqrt() / 2.0 * (1.0 + (score - mean).powi(2) / variance);
        let excess: Vec<_> = scores(seen.len()).map(|it| it - 0.5 - t * spread(it)).collect();
        let next = fit(seen, &excess)?;
        let is_settled = next.iter().zip(&fitted).all(|(new, old)| (new - old).abs() < SETTLED);
        fitted = next;
        if is_settled {
            break;
        }
    }
    Some(fitted)
}

/// The likeliest distribution, given the shares `seen`, under which `excess` has a mean of zero.
///
/// By Lagrange it is `seen / (1 + θ excess)`, with θ the root of a falling function. Newton's
/// method finds the root, and bisection steps in when that would leave the interval it lies in.
fn fit(seen: &[f64], excess: &[f64]) -> Option<Vec<f64>> {
    const MAX_STEPS: usize = 200;
    const CLOSE_ENOUGH: f64 = 1e-12;

    let mut low = -1.0 / excess.iter().copied().filter(|&f| f > 0.0).reduce(f64::max)?;
    let mut high = -1.0 / excess.iter().copied().filter(|&f| f < 0.0).reduce(f64::min)?;
    let mut theta = 0.0;
    for _ in 0..MAX_STEPS {
        let (mut mean, mut fall) = (0.0, 0.0);
        for (share, f) in seen.iter().zip(excess) {
            let term = f / (1.0 + theta * f);
            mean += share * term;
            fall += share * term * term;
        }
        *if mean > 0.0 { &mut low } else { &mut high } = theta;
        let newton = theta + mean / fall;
        if mean.abs() < CLOSE_ENOUGH || newton == theta {
            break;
        }
        theta = if low < newton && newton < high { newton } else { low.midpoint(high) };
    }
    Some(seen.iter().zip(excess).map(|(share, f)| share / (1.0 + theta * f)).collect())
}

impl Model {
    /// Much beyond this, no distribution of outcomes can be fitted to a hypothesis.
    fn largest_bound(self) -> f64 {
        match self {
            Self::Normalized => 200.0,
            Self::Logistic => 1000.0,
        }
    }
}

impl FromStr for Model {
    type Err = MatchError;

    fn from_str(text: &str) -> Result<Self, MatchError> {
        let named = |model: &Model| model.to_string().eq_ignore_ascii_case(text);
        let model = [Self::Normalized, Self::Logistic].into_iter().find(named);
        model.ok_or_else(|| MatchError::Settings("the model is normalized or logistic".to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use rand::Rng as _;

    use super::Model::{Logistic, Normalized};
    use super::Outcomes::{Games, Pairs};
    use super::*;

    #[test]
    fn the_ratios_are_those_of_fastchess() {
        let cases = [
            (Pairs([365, 16618, 36229, 16974, 390]), Normalized, 0.0, 2.0, 2.2504),
            (Pairs([127, 4883, 10712, 5150, 104]), Normalized, -1.75, 0.25, 3.0102),
            (Pairs([0, 0, 0, 0, 5550]), Normalized, 0.0, 5.0, 111.7976),
            (Pairs([144, 3, 1, 0, 0]), Normalized, 0.0, 5.0, -3.02),
            (Pairs([223, 9863, 21279, 10037, 246]), Logistic, 0.5, 2.5, -3.0741),
            (Pairs([871, 26175, 55983, 26678, 821]), Logistic, 0.0, 2.0, -4.9787),
            (Games([36027, 68692, 36433]), Normalized, 0.0, 2.0, 0.9233),
            (Games([21184, 40708, 21404]), Logistic, 0.5, 2.5, -1.5719),
        ];
        for (outcomes, model, elo0, elo1, expected) in cases {
            let llr = Sprt::new(elo0, elo1, model).unwrap().llr(&outcomes).unwrap();
            assert!((llr / expected - 1.0).abs() < 0.002, "{llr} for {expected}");
        }
    }

    /// How many of 1,000 tests reach the `wrong` verdict when each game is won with `chance`.
    fn wrong_verdicts(test: Sprt, chance: f64, wrong: Hypothesis) -> usize {
        let rng = &mut plywood_game::rng(1);
        let mut run = || {
            let mut pairs = [0; 5];
            loop {
                pairs[(0..2).map(|_| 2 * usize::from(rng.random_bool(chance))).sum::<usize>()] += 1;
                if let Some(verdict) = test.verdict(test.llr(&Pairs(pairs)).unwrap()) {
                    return verdict;
                }
            }
        };
        (0..1000).filter(|_| run() == wrong).count()
    }

    #[test]
    fn one_verdict_in_twenty_is_wrong() {
        const ELO: f64 = 30.0;
        // Without draws, a game's normalized t is (p - ½) / √(p (1 - p)).
        let t = ELO / (2.0 * ELO_SCALE);
        let chances = [
            (Normalized, 0.5 + t / (2.0 * (1.0 + t * t).sqrt())),
            (Logistic, 1.0 / (1.0 + 10_f64.powf(-ELO / 400.0))),
        ];
        for (model, chance) in chances {
            let test = Sprt::new(0.0, ELO, model).unwrap();
            let wrong = [
                wrong_verdicts(test, 0.5, Hypothesis::H1),
                wrong_verdicts(test, chance, Hypothesis::H0),
            ];
            println!("{model}: {wrong:?} wrong of 1,000");
            // Three standard deviations around 50.
            assert!(wrong.iter().all(|count| (29..=71).contains(count)), "{model}: {wrong:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn any_results_give_a_ratio(
            pairs in prop::array::uniform5(prop_oneof![Just(0_u64), 0..4_u64, 0..1_000_000_u64]),
            (elo0, elo1) in (-200.0..0.0, 0.0..=200.0),
            model in prop_oneof![Just(Normalized), Just(Logistic)],
        ) {
            let llr = Sprt::new(elo0, elo1, model).unwrap().llr(&Pairs(pairs));
            prop_assert_eq!(llr.is_some_and(f64::is_finite), pairs != [0; 5]);
        }
    }
}
