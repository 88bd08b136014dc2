//! Tokens for the instruction sets of x86-64.
//!
//! A token has no size, and only `detect` makes one. So code that holds one may use its
//! instructions without asking again.

#![allow(unsafe_code, reason = "the instructions are chosen at run time")]

macro_rules! has {
    ($($feature:tt),*) => { $(is_x86_feature_detected!($feature))&&* };
}

/// Proof that the processor has AVX2, FMA, BMI2 and the instructions that count bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

impl Avx2 {
    /// The token, if this processor has the instructions.
    #[inline]
    pub fn detect() -> Option<Self> {
        has!("avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt").then_some(Self(()))
    }

    /// Runs `work` compiled for these instructions, as [`Path::enter`](crate::Path::enter) does.
    #[inline(always)]
    pub fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
        fn compiled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: only `detect` makes a `self`, after it has found each of these features.
        unsafe { compiled(work) }
    }
}

/// The same proof as [`Avx2`], for code that keeps to 128 bits and avoids `pext`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx128(pub(crate) Avx2);

impl From<Avx128> for Avx2 {
    #[inline(always)]
    fn from(token: Avx128) -> Self {
        token.0
    }
}

/// Proof that the processor has the foundation of AVX-512, which is enough for floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512F(());

impl Avx512F {
    /// The token, if this processor has the instructions.
    #[inline]
    pub fn detect() -> Option<Self> {
        has!("avx512f").then_some(Self(()))
    }
}

/// Proof that the processor has AVX-512 with its population count, besides all of [`Avx2`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub(crate) fn detect() -> Option<Self> {
        let is_wide =
            has!("avx512f", "avx512cd", "avx512bw", "avx512dq", "avx512vl", "avx512vpopcntdq");
        Avx2::detect().filter(|_| is_wide).map(Self)
    }

    /// Runs `work` compiled for these instructions, as [`Path::enter`](crate::Path::enter) does.
    #[inline(always)]
    pub fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
        #[target_feature(enable = "avx512f,avx512cd,avx512bw,avx512dq,avx512vl,avx512vpopcntdq")]
        fn compiled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: only `detect` makes a `self`, after it has found each of these features.
        unsafe { compiled(work) }
    }
}

impl From<Avx512> for Avx2 {
    #[inline(always)]
    fn from(token: Avx512) -> Self {
        token.0
    }
}

/// Proof that the processor has AVX-512 with its dot products of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512Vnni(());

impl Avx512Vnni {
    /// The token, if this processor has the instructions.
    #[inline]
    pub fn detect() -> Option<Self> {
        has!("avx512f", "avx512vnni").then_some(Self(()))
    }
}

/// Whether this is an AMD or Hygon design from before Zen 3. Their `pext` and `pdep` are
/// microcoded, and take a hundred cycles or more for a line of an Othello board.
pub(crate) fn has_slow_pext() -> bool {
    use std::arch::x86_64::__cpuid;

    const ZEN_3_FAMILY: u32 = 0x19;
    let vendor = __cpuid(0).ebx.to_le_bytes();
    let signature = __cpuid(1).eax;
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    matches!(&vendor, b"Auth" | b"Hygo") && family < ZEN_3_FAMILY
}
