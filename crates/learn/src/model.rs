use rayon::prelude::*;

use crate::Examples;

/// Something trained, which predicts margins and can be stored.
pub trait Model: Sized + Send + Sync {
    /// How many inputs a row has.
    fn width(&self) -> usize;

    /// The margin that it expects for a row of [`width`](Self::width) inputs.
    fn predict(&self, row: &[u8]) -> f32;

    /// The model as bytes, to which a file should add a version and a checksum.
    fn to_bytes(&self) -> Vec<u8>;

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. No bytes at all can give a model that
    /// panics or loops.
    fn from_bytes(bytes: &[u8]) -> Option<Self>;
}

/// How far predictions are from the true margins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Errors {
    /// The mean size of an error.
    pub mean_absolute: f64,
    /// The share of examples, draws aside, whose winner is named. Predicting 0 counts a half.
    pub winner_accuracy: f64,
}

impl Errors {
    /// The errors of `model` on `examples`.
    pub fn of(model: &impl Model, examples: &impl Examples) -> Self {
        let predict = |row: &mut Vec<u8>, index| {
            examples.write(index, 0, row);
            (model.predict(row), examples.margin(index))
        };
        let indices = (0..examples.count()).into_par_iter();
        Self::between(indices.map_init(|| vec![0; examples.width()], predict).collect::<Vec<_>>())
    }

    /// The errors of `(predicted, true)` margins. A mean of nothing is 0.
    pub fn between(pairs: impl IntoIterator<Item = (f32, f32)>) -> Self {
        let (mut count, mut error, mut decided, mut named) = (0.0_f64, 0.0, 0.0_f64, 0.0);
        for (predicted, truth) in pairs {
            count += 1.0;
            error += f64::from((predicted - truth).abs());
            if truth != 0.0 {
                decided += 1.0;
                named += f64::from(win_value(predicted * truth));
            }
        }
        Self { mean_absolute: error / count.max(1.0), winner_accuracy: named / decided.max(1.0) }
    }
}

/// 1 for a win, 0 for a loss, and a half for a draw.
#[inline]
pub(crate) fn win_value(margin: f32) -> f32 {
    0.5 * f32::from(u8::from(margin > 0.0) + u8::from(margin >= 0.0))
}
