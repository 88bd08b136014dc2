//! All that a training must remember to go on as if it had never stopped.
//!
//! The payload is `u64`s: the fingerprint, the round, the batch, the number of sample files and the
//! games of each. Then come `f32`s: the heads, their moments, and each vector that is not zero after
//! the number of its slot. Version 1 has nothing of the files.

use bytemuck::Zeroable;
use plywood_files::{Format, FormatError};
use plywood_othello_eval::network::WIDTH;
use plywood_othello_eval::network::head::HEADS;

use super::descent::Moments;
use super::model::Model;

const FORMAT: Format = Format { name: "training checkpoint", magic: *b"PLYTRAIN", version: 2 };
const FORMAT_1: Format = Format { version: 1, ..FORMAT };

pub struct Checkpoint {
    /// A hash of the samples and the settings.
    pub fingerprint: u64,
    /// The rounds that are done, and the batches that are done of the next.
    pub round: usize,
    pub batch: usize,
    /// How many games each sample file had when the training began, since it may have grown.
    pub games: Vec<usize>,
    pub model: Model,
    pub moments: [Moments; HEADS],
}

impl Checkpoint {
    pub fn new(fingerprint: u64, model: Model) -> Self {
        Self {
            fingerprint,
            round: 0,
            batch: 0,
            games: Vec::new(),
            model,
            moments: Zeroable::zeroed(),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let counts =
            [self.round, self.batch, self.games.len()].into_iter().chain(self.games.clone());
        let words = [self.fingerprint].into_iter().chain(counts.map(|count| count as u64));
        let mut payload: Vec<_> = words.flat_map(u64::to_le_bytes).collect();
        let mut write = |numbers: &[f32]| {
            payload.extend(numbers.iter().flat_map(|number| number.to_le_bytes()))
        };
        write(bytemuck::cast_slice(&self.model.heads));
        write(bytemuck::cast_slice(&self.moments));
        for (slot, vector) in self.model.vectors.iter().enumerate() {
            if *vector != [0.0; WIDTH] {
                write(&[slot as f32]);
                write(vector);
            }
        }
        FORMAT.seal(&payload)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let checkpoint = match FORMAT_1.open(bytes) {
            Ok(payload) => Self::from_payload(payload, false),
            Err(_) => Self::from_payload(FORMAT.open(bytes)?, true),
        };
        checkpoint.ok_or(FORMAT.malformed())
    }

    fn from_payload(mut payload: &[u8], has_games: bool) -> Option<Self> {
        let mut count = || Some(u64::from_le_bytes(payload.split_off(..8)?.try_into().ok()?));
        let mut checkpoint = Self::new(count()?, Model::zeros());
        checkpoint.round = count()?.try_into().ok()?;
        checkpoint.batch = count()?.try_into().ok()?;
        for _ in 0..if has_games { count()? } else { 0 } {
            checkpoint.games.push(count()?.try_into().ok()?);
        }
        read(&mut payload, bytemuck::cast_slice_mut(&mut checkpoint.model.heads))?;
        read(&mut payload, bytemuck::cast_slice_mut(&mut checkpoint.moments))?;
        while !payload.is_empty() {
            let mut slot = [0.0];
            read(&mut payload, &mut slot)?;
            read(&mut payload, checkpoint.model.vectors.get_mut(slot[0] as usize)?)?;
        }
        Some(checkpoint)
    }
}

/// Fills `numbers` from the front of `payload`, if it has so many finite ones.
fn read(payload: &mut &[u8], numbers: &mut [f32]) -> Option<()> {
    let bytes = payload.split_off(..size_of_val(numbers))?;
    for (number, &bytes) in numbers.iter_mut().zip(bytes.as_chunks().0) {
        *number = Some(f32::from_le_bytes(bytes)).filter(|number| number.is_finite())?;
    }
    Some(())
}
