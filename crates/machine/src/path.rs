//! The choice of vector instructions, made at run time since `cargo install` ignores `target-cpu`.

use std::str::FromStr;
use std::sync::LazyLock;

#[cfg(target_arch = "x86_64")]
use crate::x86::{Avx2, Avx128, Avx512, has_slow_pext};

/// The token of any processor: plain 64-bit arithmetic, and the safe twin of the other paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

/// A set of instructions that this processor has, with the token that proves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Path {
    /// Plain 64-bit arithmetic.
    #[display("portable")]
    Portable(Portable),
    /// AVX2 at half its width, with no `pext`: the fastest on AMD's processors before Zen 3.
    #[cfg(target_arch = "x86_64")]
    #[display("avx128")]
    Avx128(Avx128),
    /// AVX2 and BMI2.
    #[cfg(target_arch = "x86_64")]
    #[display("avx2")]
    Avx2(Avx2),
    /// Those, and AVX-512 with its population count.
    #[cfg(target_arch = "x86_64")]
    #[display("avx512")]
    Avx512(Avx512),
}

/// A name that is not one of this processor's paths.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this processor's paths are {}", .0.join(", "))]
pub struct UnavailablePath(Vec<String>);

impl Path {
    /// This processor's paths, the fastest first.
    pub fn available() -> impl Iterator<Item = Path> {
        let portable = Some(Path::Portable(Portable));
        #[cfg(target_arch = "x86_64")]
        let paths = {
            let avx512 = Avx512::detect().map(Path::Avx512);
            let avx2 = Avx2::detect().map(Path::Avx2);
            let avx128 = Avx2::detect().map(Avx128).map(Path::Avx128);
            if has_slow_pext() {
                [avx128, portable, avx512, avx2]
            } else {
                [avx512, avx2, avx128, portable]
            }
        };
        #[cfg(not(target_arch = "x86_64"))]
        let paths = [portable];
        paths.into_iter().flatten()
    }

    /// This processor's fastest path.
    #[inline]
    pub fn best() -> Path {
        static BEST: LazyLock<Path> =
            LazyLock::new(|| Path::available().next().unwrap_or(Path::Portable(Portable)));
        *BEST
    }

    /// Runs plain Rust in a function of its own that is compiled for this path, or for AVX2 if
    /// the path is wider, so that there are only two copies of it.
    ///
    /// Only code that is inlined into `work` gains, so mark the closure and what it calls
    /// `#[inline(always)]`.
    ///
    /// ```
    /// use plywood_machine::Path;
    ///
    /// for path in Path::available() {
    ///     assert_eq!(path.enter(#[inline(always)] || 0xff_u64.count_ones()), 8);
    /// }
    /// ```
    #[inline(always)]
    pub fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2() {
            return avx2.enter(work);
        }
        work()
    }

    /// The token for AVX2, unless the path is the portable one.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn avx2(self) -> Option<Avx2> {
        match self {
            Path::Portable(_) => None,
            Path::Avx128(token) => Some(token.into()),
            Path::Avx2(token) => Some(token),
            Path::Avx512(token) => Some(token.into()),
        }
    }
}

impl Default for Path {
    fn default() -> Self {
        Self::best()
    }
}

impl FromStr for Path {
    type Err = UnavailablePath;

    fn from_str(name: &str) -> Result<Self, UnavailablePath> {
        let names = || Path::available().map(|path| path.to_string()).collect();
        Path::available()
            .find(|path| path.to_string().eq_ignore_ascii_case(name))
            .ok_or_else(|| UnavailablePath(names()))
    }
}
