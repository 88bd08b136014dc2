//! Which of an archive's games count.

use std::str::FromStr;

use plywood_game::{NotationError, Side};
use plywood_othello::records::Info;

/// By default every game counts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// Words of a player's name, in any order and either case.
    pub player: Option<String>,
    /// The colour that this player had.
    pub side: Option<Side>,
    /// When it was played. A game with no date is in no year.
    pub years: Option<Years>,
}

/// A year or a span of them. As text it is `2004`, `2000-2010`, `2020-` or `-1990`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Years {
    first: u16,
    last: u16,
}

impl Filter {
    pub(crate) fn admits(&self, info: &Info, year: Option<u16>) -> bool {
        let is_in = |Years { first, last }| year.is_some_and(|year| (first..=last).contains(&year));
        let mut sides =
            Side::BOTH.into_iter().filter(|&side| self.side.is_none_or(|it| it == side));
        self.years.is_none_or(is_in)
            && self.player.as_ref().is_none_or(|name| sides.any(|side| info.is_named(side, name)))
    }
}

impl FromStr for Years {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
        let year = |word: &str, open| match word.trim() {
            "" => Some(open),
            digits => digits.parse().ok().filter(|_| digits.len() == 4),
        };
        let span = year(first, 0).zip(year(last, u16::MAX));
        span.map(|(first, last)| Self { first, last })
            .filter(|years| years.first <= years.last)
            .ok_or_else(|| NotationError::new(text, "years such as 2004, 2000-2010 or 2020-"))
    }
}

/// The year in a date of any order, such as `2003.12.15_13:24` or `15/12/2003`.
pub(crate) fn year_of(date: &str) -> Option<u16> {
    /// Older GGS files count seconds from 1970.
    const SECONDS_IN_A_YEAR: u64 = 31_556_952;
    date.split(|symbol: char| !symbol.is_ascii_digit()).find_map(|digits| match digits.len() {
        4 | 8 => digits[..4].parse().ok().filter(|year| (1800..2200).contains(year)),
        5 => year_of_serial_day(digits.parse().ok()?),
        9 | 10 => Some(1970 + (digits.parse::<u64>().ok()? / SECONDS_IN_A_YEAR) as u16),
        _ => None,
    })
}

/// A spreadsheet's date that has lost its format is a count of days, in which 1901 begins with 367.
fn year_of_serial_day(day: u32) -> Option<u16> {
    const DAYS_IN_FOUR_YEARS: u32 = 1461;
    // From 1901 to 2099 every fourth year is a leap year.
    let year = 1901 + (4 * day.checked_sub(367)? + 3) / DAYS_IN_FOUR_YEARS;
    (year < 2100).then_some(year as u16)
}
