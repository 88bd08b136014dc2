//! What a line is, before it is cut into numbers.

use plywood_files::is_spreadsheet_error;

use super::Fault;
use super::token::{is_digits, is_grouped};

/// The spaces that are typeset between thousands.
const THIN_SPACES: [char; 3] = ['\u{a0}', '\u{2009}', '\u{202f}'];

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ';' | '|' | '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}')
}

pub(super) fn without_comment(line: &str) -> &str {
    let line = line.split_once("//").map_or(line, |(before, _)| before);
    // A spreadsheet's `#N/A` among the numbers is a fault, and no comment.
    let is_comment = |&(at, _): &(usize, _)| !is_spreadsheet_error(&line[at..]);
    line.match_indices('#').find(is_comment).map_or(line, |(at, _)| &line[..at])
}

/// Words, of which none begins like a number or stands for a missing one.
pub(super) fn is_heading(line: &str) -> bool {
    let is_numeric = |word: &str| {
        let is_error = is_spreadsheet_error(word);
        let word = word.trim_start_matches(|c: char| !c.is_alphanumeric());
        word.starts_with(char::is_numeric)
            || is_error
            || ["nan", "inf", "null", "n/a", "na"]
                .iter()
                .any(|name| word.eq_ignore_ascii_case(name))
    };
    line.contains(char::is_alphabetic)
        && !line.split(|c| c == ',' || is_separator(c)).any(is_numeric)
}

/// How many columns a heading would name.
pub(super) fn count_columns(heading: &str) -> usize {
    let has_marks = heading.contains([',', ';', '\t']);
    let marks: &[char] = if has_marks { &[',', ';', '\t'] } else { &['|', ' '] };
    heading.split(marks).filter(|name| !name.trim().is_empty()).count()
}

/// What splitting a line at every separator would hide.
pub(super) fn find_layout_fault(line: &str) -> Option<(&str, Fault)> {
    let filled = line.trim_matches(|c: char| c == ',' || c == ';' || c.is_whitespace());
    // In a column of its own, that is how an empty cell is told from an empty line.
    let is_empty = |field: &str| matches!(field.trim(), "" | "\"\"");
    let has_gap = || filled.split([',', ';']).any(is_empty);
    if !filled.is_empty() && has_gap() {
        return Some((filled, Fault::Missing));
    }
    if !line.contains(|c| c == '(' || c == '\'' || THIN_SPACES.contains(&c)) {
        return None;
    }
    line.split([' ', '\t', ',', ';', '"', '[', ']']).find_map(|word| {
        let inside = word.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        if inside.is_some_and(is_digits) {
            return Some((word, Fault::AmbiguousSign));
        }
        let has_groups = THIN_SPACES.iter().chain(&['\'']).any(|&mark| is_grouped(word, mark));
        has_groups.then_some((word, Fault::AmbiguousGroups))
    })
}
