use std::fmt;
use std::ops::{Add, Neg, Sub};

/// An exact fraction whose denominator is a power of two, as the numbers of short games are.
///
/// It has 64 bits on each side of the point. Arithmetic that would lose one panics.
///
/// ```
/// use plywood_cgt::Dyadic;
///
/// assert_eq!((Dyadic::new(3, 2) + 1.into()).to_string(), "7/4");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, derive_more::Debug)]
#[debug("{self}")]
pub struct Dyadic(i128);

const FRACTION_BITS: u32 = 64;

impl Dyadic {
    /// 0.
    pub const ZERO: Self = Self(0);

    /// `numerator` / 2^`exponent`, for an exponent of up to 64.
    pub const fn new(numerator: i64, exponent: u32) -> Self {
        assert!(exponent <= FRACTION_BITS, "a denominator is at most 2^64");
        Self((numerator as i128) << (FRACTION_BITS - exponent))
    }

    /// The power of two that is the denominator in lowest terms: 0 for an integer.
    pub(crate) fn exponent(self) -> u32 {
        FRACTION_BITS.saturating_sub(self.0.trailing_zeros())
    }

    /// Half of the number.
    pub(crate) fn half(self) -> Self {
        assert!(self.0 % 2 == 0, "a denominator is at most 2^64");
        Self(self.0 / 2)
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / (1_u128 << FRACTION_BITS) as f64
    }

    /// One over the denominator.
    pub(crate) fn step(self) -> Self {
        Self::new(1, self.exponent())
    }
}

impl From<i64> for Dyadic {
    fn from(integer: i64) -> Self {
        Self::new(integer, 0)
    }
}

impl Add for Dyadic {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.strict_add(other.0))
    }
}

impl Sub for Dyadic {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.strict_sub(other.0))
    }
}

impl Neg for Dyadic {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.strict_neg())
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let numerator = self.0 >> (FRACTION_BITS - self.exponent());
        match self.exponent() {
            0 => f.pad(&numerator.to_string()),
            exponent => f.pad(&format!("{numerator}/{}", 1_u128 << exponent)),
        }
    }
}
