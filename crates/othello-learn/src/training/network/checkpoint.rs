//! All that a training must remember to go on as if it had never stopped.
//!
//! The payload is `u64`s: the fingerprint, the round, the batch, the number of sample files, the
//! games of each, the network's format, the milliseconds spent and the bits of the rate. Then come
//! `f32`s: the heads, their moments, and each vector that is not zero after the number of its slot.
//!
//! Version 2 ends its `u64`s with the games, is of a network of format 1, and lacks the moments that
//! the heads share. Version 1 also has nothing of the files.

use std::path::Path;
use std::time::Duration;

use bytemuck::Zeroable;
use plywood_files::{FileError, Format, FormatError, MIB, check_writable, read_bytes};
use plywood_othello_eval::network::{Architecture, WIDTH};

use super::adam::Moments;
use super::model::{FloatHead, Model};

const FORMAT: Format = Format { name: "training checkpoint", magic: *b"PLYTRAIN", version: 3 };
/// Room for a vector in every slot.
const LARGEST_FILE: u64 = 160 * MIB;

pub struct Checkpoint {
    /// A hash of the samples and the settings.
    pub fingerprint: u64,
    /// The rounds that are done, and the batches that are done of the next.
    pub round: usize,
    pub batch: usize,
    /// How many games each sample file had when the training began, since it may have grown.
    pub games: Vec<usize>,
    /// For a training by self-play, the time that it has had, and the factor of its rates.
    pub spent: Duration,
    pub rate: f32,
    pub model: Model,
    pub moments: Vec<Moments>,
}

impl Checkpoint {
    pub fn new(fingerprint: u64, model: Model) -> Self {
        let moments = vec![Moments::zeroed(); model.heads.len() + 1];
        let spent = Duration::ZERO;
        Self {
            fingerprint,
            round: 0,
            batch: 0,
            games: Vec::new(),
            spent,
            rate: 0.0,
            model,
            moments,
        }
    }

    /// The one at `path`, if there is one. It is an error if none could be written there.
    pub fn find(path: &Path) -> Result<Option<Self>, FileError> {
        check_writable(path)?;
        if !path.exists() {
            return Ok(None);
        }
        let checkpoint = Self::from_bytes(&read_bytes(path, LARGEST_FILE)?);
        checkpoint.map(Some).map_err(|cause| FileError::new(path, cause))
    }

    /// The error for a checkpoint at `path` whose fingerprint is not that of this training.
    pub fn of_another(path: &Path) -> FileError {
        let cause = "holds an unfinished training with other samples or settings; \
            give the same ones to resume it, or remove it";
        FileError::new(path, cause)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let architecture = self.model.architecture;
        let counts = [&[self.round, self.batch, self.games.len()], &self.games[..]].concat();
        let mut words = vec![self.fingerprint];
        words.extend(counts.into_iter().map(|count| count as u64));
        words.extend([architecture.version(), self.spent.as_millis() as u64]);
        words.push(self.rate.to_bits().into());
        let mut payload: Vec<_> = words.into_iter().flat_map(u64::to_le_bytes).collect();
        let mut write = |numbers: &[f32]| {
            payload.extend(numbers.iter().flat_map(|number| number.to_le_bytes()))
        };
        let unused = FloatHead::unused(architecture);
        for mut head in self.model.heads.iter().chain(bytemuck::cast_slice(&self.moments)).copied()
        {
            write(&head.numbers()[..unused.start]);
            write(&head.numbers()[unused.end..]);
        }
        for (slot, vector) in self.model.vectors.iter().enumerate() {
            if *vector != [0.0; WIDTH] {
                write(&[slot as f32]);
                write(&vector[..architecture.width()]);
            }
        }
        FORMAT.seal(&payload)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let older = (1..FORMAT.version)
            .find_map(|version| Some((Format { version, ..FORMAT }.open(bytes).ok()?, version)));
        let (payload, version) = match older {
            Some(older) => older,
            None => (FORMAT.open(bytes)?, FORMAT.version),
        };
        Self::from_payload(payload, version).ok_or(FORMAT.malformed())
    }

    fn from_payload(mut payload: &[u8], version: u32) -> Option<Self> {
        let mut word = || Some(u64::from_le_bytes(payload.split_off(..8)?.try_into().ok()?));
        let (fingerprint, round, batch) = (word()?, word()? as usize, word()? as usize);
        let files = if version > 1 { word()? } else { 0 };
        let games = (0..files).map(|_| Some(word()? as usize)).collect::<Option<_>>()?;
        let [format, spent, rate] =
            if version > 2 { [word()?, word()?, word()?] } else { [1, 0, 0] };
        let architecture = Architecture::of_version(format)?;
        let (spent, rate) = (Duration::from_millis(spent), f32::from_bits(rate as u32));
        let blank = Self::new(fingerprint, Model::zeros(architecture));
        let mut checkpoint = Self { round, batch, games, spent, rate, ..blank };

        let Self { model, moments, .. } = &mut checkpoint;
        let moments = &mut moments[..model.heads.len() + usize::from(version > 2)];
        let unused = FloatHead::unused(architecture);
        for head in model.heads.iter_mut().chain(bytemuck::cast_slice_mut(moments)) {
            read(&mut payload, &mut head.numbers()[..unused.start])?;
            read(&mut payload, &mut head.numbers()[unused.end..])?;
        }
        while !payload.is_empty() {
            let mut slot = [0.0];
            read(&mut payload, &mut slot)?;
            let vector = model.vectors.get_mut(slot[0] as usize)?;
            read(&mut payload, &mut vector[..architecture.width()])?;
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
