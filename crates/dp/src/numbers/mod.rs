//! Lists of numbers, as people write and save them.
//!
//! Numbers may be separated by spaces, line ends, commas, semicolons, bars, quotes and brackets.
//! Lines of words before the first number are a heading, and `#` or `//` begins a comment. What
//! could mean two things is refused.
//!
//! ```
//! use plywood_dp::numbers::{Commas, parse};
//!
//! assert_eq!(parse("coins\n[8, 15, -3]\n", Commas::Unstated), Ok(vec![8, 15, -3]));
//! assert!(parse("1,200 3,400", Commas::Unstated).is_err());
//! assert_eq!(parse("1,200 3,400", Commas::Thousands), Ok(vec![1200, 3400]));
//! ```

mod error;
mod line;
mod list;
mod token;

use self::line::{count_columns, is_heading, is_separator, without_comment};
use self::list::List;
use self::token::{Number, is_grouped};
pub use error::{Fault, NumbersError};

/// What a comma between two digits means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Commas {
    /// It separates numbers where the list leaves no doubt, and is refused elsewhere.
    #[default]
    Unstated,
    /// It separates numbers.
    Separators,
    /// It stands between the thousands of one number.
    Thousands,
}

/// A list in the type that holds it best.
#[derive(Clone, Debug, PartialEq)]
pub enum Numbers {
    /// All are whole, and exact.
    Whole(Vec<i64>),
    /// Some have a fraction or an exponent. All are finite.
    Real(Vec<f64>),
}

/// Reads a list of whole numbers, whose lines end with `\n`.
pub fn parse(text: &str, commas: Commas) -> Result<Vec<i64>, NumbersError> {
    read(text, commas)
}

/// [`parse`] for a list that may also have numbers such as `2.5` and `1e-3`.
pub fn parse_any(text: &str, commas: Commas) -> Result<Numbers, NumbersError> {
    let whole = parse(text, commas);
    let may_be_real = whole.as_ref().is_err_and(|error| match error.fault {
        Fault::NotWhole => true,
        Fault::AmbiguousGroups => !order_depends_on_dots(text),
        _ => false,
    });
    if may_be_real { read(text, commas).map(Numbers::Real) } else { whole.map(Numbers::Whole) }
}

fn read<N: Number + Default>(text: &str, commas: Commas) -> Result<Vec<N>, NumbersError> {
    let mut list = List::new(commas);
    let mut heading = None;
    let mut first_widths = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let before = list.len();
        // Most lines of a long list are one plain number.
        if !list.read_plain(line) {
            let line = without_comment(line);
            if before == 0 && is_heading(line) {
                heading = Some((number, line));
            } else {
                list.read_line(number, line)?;
            }
        }
        if first_widths.len() < 2 && list.len() > before {
            first_widths.push(list.len() - before);
        }
    }
    if let Some((number, line)) = heading {
        let columns = count_columns(line);
        if first_widths.is_empty() {
            return Err(NumbersError::new(number, line.trim(), Fault::NotNumber));
        } else if columns > 1 && first_widths == [columns; 2] {
            return Err(NumbersError::new(number, line.trim(), Fault::Table));
        }
    }
    list.finish()
}

/// Whether the list is like `1.250 980`: every dot may end a thousand, and some number has none.
fn order_depends_on_dots(text: &str) -> bool {
    let words = text.lines().map(without_comment).filter(|line| !is_heading(line));
    let words = words.flat_map(|line| line.split(|c| c == ',' || is_separator(c)));
    let is_dotted = |word: &&str| word.contains('.');
    words.clone().filter(is_dotted).all(|word| is_grouped(word, '.'))
        && words.filter(|word| !word.is_empty()).any(|word| !is_dotted(&word))
}
