//! The weight file: the ProbCut sigmas and the gains as `f32`s, then the coefficients, deflated.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use plywood_files::{Format, FormatError};

use super::{CURVES, MAX_GAIN, PHASES, Patterns};
use crate::Sigmas;

/// Deflate's usual level: higher ones take far longer on these data, and gain nothing.
const COMPRESSION_LEVEL: u8 = 6;

impl Patterns {
    /// The format of a weight file.
    pub const FORMAT: Format =
        Format { name: "pattern weight file", magic: *b"PLYPATRN", version: 1 };

    /// Reads the contents of a weight file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        Self::from_payload(Self::FORMAT.open(bytes)?).ok_or(Self::FORMAT.malformed())
    }

    /// The contents of a weight file.
    pub fn to_bytes(&self) -> Vec<u8> {
        // With the sign moved to the lowest bit, the high bytes are nearly all zero.
        let folded =
            || self.coefficients.iter().map(|&signed| (signed << 1 ^ signed >> 15).to_le_bytes());
        let planes: Vec<_> =
            folded().map(|[low, _]| low).chain(folded().map(|[_, high]| high)).collect();
        let deflated = compress_to_vec(&planes, COMPRESSION_LEVEL);
        let sigmas = self.sigmas.coefficients().map(f32::to_le_bytes).concat();
        let gains = self.gains.map(f32::to_le_bytes).concat();
        Self::FORMAT.seal(&[sigmas, gains, deflated].concat())
    }

    /// A checksum that tells these weights from others.
    pub fn checksum(&self) -> u32 {
        self.fingerprint() as u32
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        let coefficients = self.coefficients.iter().map(|&coefficient| coefficient as u64);
        let words = coefficients.chain(self.gains.map(|gain| gain.to_bits().into()));
        plywood_game::mix(words.fold(0, |hash, word| (hash ^ word).wrapping_mul(0x0100_0000_01b3)))
    }

    fn from_payload(payload: &[u8]) -> Option<Self> {
        let (sigmas, rest) = split_floats(payload)?;
        let sigmas = Sigmas::from_coefficients(sigmas)?;
        let (gains, deflated) = split_floats::<PHASES>(rest)?;
        gains.iter().all(|gain| (0.0..=MAX_GAIN).contains(gain)).then_some(())?;
        let count = CURVES * Self::weight_count();
        let planes = decompress_to_vec_with_limit(deflated, 2 * count).ok()?;
        let (low, high) = planes.split_at_checked(count).filter(|(_, high)| high.len() == count)?;
        let unfold = |(&low, &high)| {
            let folded = u16::from_le_bytes([low, high]);
            (folded >> 1) as i16 ^ -((folded & 1) as i16)
        };
        Some(Self::new(low.iter().zip(high).map(unfold).collect(), gains, sigmas))
    }
}

fn split_floats<const N: usize>(bytes: &[u8]) -> Option<([f32; N], &[u8])> {
    let (own, rest) = bytes.split_at_checked(4 * N)?;
    Some((std::array::from_fn(|index| f32::from_le_bytes(own.as_chunks().0[index])), rest))
}
