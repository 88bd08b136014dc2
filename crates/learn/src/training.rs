use crate::Examples;

/// The generator behind every random choice.
pub(crate) type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// A learning curve's training error is taken on this many examples, which puts it within about
/// 1% of the error on all of them.
pub(crate) const TRAINING_PROBE: usize = 10_000;

/// The most validation examples that are used, since they are scored after every step.
pub(crate) const VALIDATION_PROBE: usize = 50_000;

/// The widest row: a tree numbers its inputs in 16 bits.
pub(crate) const MAX_WIDTH: usize = u16::MAX as usize;

/// A point on a learning curve. The callback that receives it can end the training, which then
/// returns the best model so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// The depth of a tree, the trees in a forest, or the epochs of a network.
    pub number: usize,
    /// The most steps that there can be.
    pub limit: usize,
    /// The mean absolute error on a part of the training examples.
    pub training_error: f64,
    /// The mean absolute error on the validation examples.
    pub validation_error: f64,
}

/// Why a model cannot be trained.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot train: {0}")]
pub struct TrainError(&'static str);

pub(crate) fn require(condition: bool, otherwise: &'static str) -> Result<(), TrainError> {
    if condition { Ok(()) } else { Err(TrainError(otherwise)) }
}

pub(crate) fn check_examples<E: Examples>(training: &E, validation: &E) -> Result<(), TrainError> {
    for examples in [training, validation] {
        require(examples.count() > 0, "there are too few examples")?;
        require(examples.variants() > 0, "an example needs a variant")?;
        require(examples.count() <= u32::MAX as usize / 2, "there are too many examples")?;
        let finite = (0..examples.count()).all(|index| examples.margin(index).is_finite());
        require(finite, "a margin is not a finite number")?;
    }
    require((1..=MAX_WIDTH).contains(&training.width()), "a row needs 1 to 65,535 inputs")?;
    require(training.width() == validation.width(), "the two sets of examples differ in width")
}

/// Remembers the step with the least validation error.
pub(crate) struct EarlyStopping {
    patience: Option<usize>,
    least_error: f64,
    best_step: usize,
}

impl EarlyStopping {
    /// Gives up after `patience` steps without a better model; with `None`, the latest is best.
    pub(crate) fn new(patience: Option<usize>) -> Self {
        Self { patience, least_error: f64::INFINITY, best_step: 0 }
    }

    /// Takes note of a step, and says whether its model is the one to keep.
    pub(crate) fn is_best(&mut self, step: &Step) -> bool {
        let is_best = self.patience.is_none() || step.validation_error < self.least_error;
        if is_best {
            self.least_error = step.validation_error;
            self.best_step = step.number;
        }
        is_best
    }

    pub(crate) fn gives_up(&self, step: &Step) -> bool {
        self.patience.is_some_and(|patience| step.number - self.best_step >= patience.max(1))
    }
}
