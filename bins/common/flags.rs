//! Readers for the values of flags that several commands have.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use clap::ValueEnum;
use plywood_game::Side;
pub use plywood_game::parse_seconds as seconds;

/// The most that `--threads` takes.
pub const MAX_THREADS: u16 = 1024;

/// The reader of a number in `range`. `what` says what it is, as in "a share".
pub fn number_in<N: FromStr + PartialOrd + Display + Clone>(
    what: &'static str,
    range: RangeInclusive<N>,
) -> impl Fn(&str) -> Result<N, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected {what} from {} to {}", range.start(), range.end()))
    }
}

/// The value of `--as`.
#[expect(missing_docs, reason = "clap would print them in the help")]
#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum SideFlag {
    #[value(aliases = ["b", "x", "first"])]
    Black,
    #[value(aliases = ["w", "o", "second"])]
    White,
}

impl From<SideFlag> for Side {
    fn from(flag: SideFlag) -> Self {
        match flag {
            SideFlag::Black => Self::Black,
            SideFlag::White => Self::White,
        }
    }
}
