//! Ridge regression on sparse 0/1 features, whose weights vary smoothly with a context.
//!
//! An example is a few active features out of very many, and a context such as the phase of a
//! game, given as the values of `K` basis functions. Each feature has a coefficient for each basis
//! function, and the prediction is
//!
//! ```text
//! sum over active features f, and over k, of  coefficients[f][k] * basis[k]
//! ```
//!
//! Overlapping basis functions let a rare feature learn from all the contexts that it was seen in.
//! The fit is stochastic gradient descent, with larger steps for rarer features.

use plywood_machine::Stop;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

/// An example with `N` active features and `K` basis functions.
#[derive(Clone, Copy, Debug)]
pub struct Example<const N: usize, const K: usize> {
    /// The numbers of the active features. One may be active more than once.
    pub features: [u32; N],
    /// The basis functions in this example's context; a vector of length about 1.
    pub basis: [f32; K],
    /// What the prediction should be.
    pub target: f32,
}

/// How to fit.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// How many times each example is visited.
    pub epochs: u32,
    /// The penalty on each squared coefficient, in units of one example's squared error.
    pub ridge: f32,
    /// Where the order of the visits comes from.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { epochs: 6, ridge: 30.0, seed: 1 }
    }
}

/// Examples are built a batch ahead of the descent, on the other threads.
const BATCH: usize = 2048;
/// The first step of a rare feature, as the share of an error that `N` such steps would correct.
const RARE_STEP: f32 = 1.0;
/// A feature seen more often than this needs no haste, and gains from the calm of smaller steps.
const COMMON_COUNT: f32 = 2000.0;

/// One feature's state, in a cache line of its own.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Row<const K: usize> {
    coefficients: [f32; K],
    step: f32,
    /// The ridge penalty, shared out among the feature's examples.
    decay: f32,
}

/// Fits the coefficients of `features` features to the examples that `expand` makes of `items`,
/// which are left shuffled. `progress` hears how many items each batch had. The result does not
/// depend on the number of threads.
///
/// ```
/// use plywood_learn::sparse::{Example, Options, fit};
///
/// let mut items = vec![(0, 2.0), (1, -3.0)].repeat(5000);
/// let expand = |&(f, target): &(u32, f32)| Example { features: [f], basis: [1.0], target };
/// let coefficients = fit(&mut items, 2, expand, Options::default(), &Default::default(), |_| ());
/// assert!((coefficients[1][0] + 3.0).abs() < 0.05);
/// ```
pub fn fit<T: Sync, const N: usize, const K: usize>(
    items: &mut [T],
    features: usize,
    expand: impl Fn(&T) -> Example<N, K> + Sync,
    options: Options,
    stop: &Stop,
    mut progress: impl FnMut(usize),
) -> Vec<[f32; K]> {
    let row = |count: u32| {
        let count = count.max(1) as f32;
        let step = RARE_STEP / N as f32 / (1.0 + count / COMMON_COUNT).sqrt();
        Row { coefficients: [0.0; K], step, decay: (options.ridge / count).min(1.0 / step) }
    };
    let mut rows: Vec<_> =
        count_features(items, features, &expand, stop).into_iter().map(row).collect();
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(options.seed);
    let visits = items.len() as f64 * f64::from(options.epochs);
    let mut visited = 0;
    let (mut batch, mut next) = (Vec::new(), Vec::new());
    for _ in (0..options.epochs).take_while(|_| !stop.is_requested()) {
        items.shuffle(rng);
        for chunk in items.chunks(BATCH).chain([&[][..]]).take_while(|_| !stop.is_requested()) {
            // Steps shrink to nothing, so that the last of them average the noise away.
            let pace = 1.0 - (visited as f64 / visits) as f32;
            rayon::join(
                || batch.iter().for_each(|example| descend(&mut rows, example, pace)),
                || chunk.par_iter().map(&expand).collect_into_vec(&mut next),
            );
            visited += batch.len();
            progress(batch.len());
            std::mem::swap(&mut batch, &mut next);
        }
    }
    rows.into_iter().map(|row| row.coefficients).collect()
}

fn count_features<T, const N: usize, const K: usize>(
    items: &[T],
    features: usize,
    expand: impl Fn(&T) -> Example<N, K>,
    stop: &Stop,
) -> Vec<u32> {
    let mut counts = vec![0_u32; features];
    for feature in
        items.iter().take_while(|_| !stop.is_requested()).flat_map(|item| expand(item).features)
    {
        counts[feature as usize] = counts[feature as usize].saturating_add(1);
    }
    counts
}

fn descend<const N: usize, const K: usize>(
    rows: &mut [Row<K>],
    example: &Example<N, K>,
    pace: f32,
) {
    let mut sums = [0.0; K];
    for feature in example.features {
        let coefficients = &rows[feature as usize].coefficients;
        sums = std::array::from_fn(|k| sums[k] + coefficients[k]);
    }
    let prediction: f32 = sums.iter().zip(example.basis).map(|(sum, basis)| sum * basis).sum();
    let pull = example.basis.map(|basis| basis * (example.target - prediction));
    for feature in example.features {
        let row = &mut rows[feature as usize];
        let step = row.step * pace;
        let kept = 1.0 - step * row.decay;
        row.coefficients = std::array::from_fn(|k| kept * row.coefficients[k] + step * pull[k]);
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    fn fitted(items: &[(u32, f32, f32)], ridge: f32) -> Vec<[f32; 2]> {
        let expand = |&(feature, x, target): &(u32, f32, f32)| Example {
            features: [feature],
            basis: [1.0 - x, x],
            target,
        };
        let options = Options { epochs: 200, ridge, seed: 1 };
        fit(&mut items.to_vec(), 3, expand, options, &Stop::new(), |_| ())
    }

    /// With one feature to an example, each feature is a 2x2 system that Cramer's rule solves.
    #[test]
    fn the_descent_finds_the_solution_of_the_normal_equations() {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(2);
        let item = |index: u32| {
            let (feature, x) = (u32::from(index.is_multiple_of(5)), rng.random::<f32>());
            (feature, x, 4.0 * x - 3.0 * feature as f32 + rng.random::<f32>())
        };
        let items: Vec<_> = (0..1000).map(item).collect();
        let ridge = 20.0;
        let coefficients = fitted(&items, ridge);
        for feature in 0..2 {
            let own = || items.iter().filter(|item| item.0 == feature);
            let sum = |term: fn(f32, f32) -> f32| own().map(|&(_, x, y)| term(x, y)).sum::<f32>();
            let (a, b) = (ridge + sum(|x, _| (1.0 - x).powi(2)), sum(|x, _| x * (1.0 - x)));
            let d = ridge + sum(|x, _| x * x);
            let (p, q) = (sum(|x, y| (1.0 - x) * y), sum(|x, y| x * y));
            let expected = [p * d - q * b, q * a - p * b].map(|it| it / (a * d - b * b));
            for (found, expected) in coefficients[feature as usize].into_iter().zip(expected) {
                assert!((found - expected).abs() < 0.05, "{found} for {expected}");
            }
        }
        assert_eq!(coefficients[2], [0.0; 2], "a feature never seen stays at zero");
    }
}
