/// A piece of a list that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} {fault}")]
pub struct NumbersError {
    /// Its line, from 1.
    pub line: usize,
    /// Its beginning.
    pub text: String,
    /// What is wrong with it.
    pub fault: Fault,
}

impl NumbersError {
    /// Enough of the text to find it by.
    const QUOTED_CHARS: usize = 40;

    pub(super) fn new(line: usize, text: &str, fault: Fault) -> Self {
        Self { line, text: text.chars().take(Self::QUOTED_CHARS).collect(), fault }
    }
}

/// What is wrong with a piece of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// It is no whole number.
    #[error("is not a whole number, such as 15 or -3")]
    NotWhole,
    /// It is no number at all.
    #[error("is not a number, such as 15, -3 or 2.5")]
    NotNumber,
    /// It does not fit in 64 bits.
    #[error("is out of range: a whole number is from {} to {}", i64::MIN, i64::MAX)]
    OutOfRange,
    /// Its commas may separate numbers, or be part of one.
    #[error("is ambiguous: it may be one number or several")]
    AmbiguousComma,
    /// It has a dot or a thin space where a thousand would end.
    #[error("is ambiguous: write a number with nothing between its thousands")]
    AmbiguousGroups,
    /// It is in parentheses, as accountants write a debt.
    #[error("is ambiguous: write a number with a minus sign or with no parentheses")]
    AmbiguousSign,
    /// It has an empty place between two commas or semicolons.
    #[error("has an empty cell, and so lacks a number")]
    Missing,
    /// It is the heading of a table.
    #[error("heads a table of several columns: give only the column of numbers")]
    Table,
}
