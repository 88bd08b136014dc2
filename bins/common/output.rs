use std::fmt::Display;
use std::io::{self, Write};

use plywood_othello_engine::MoveReview;
use serde::Serialize;
use serde_json::{Value, json};

/// Standard output, as text for people or as JSON lines.
#[derive(Clone, Copy, Debug)]
pub struct Output {
    json: bool,
    outlives_reader: bool,
}

impl Output {
    pub(crate) fn new(json: bool) -> Self {
        Self { json, outlives_reader: false }
    }

    /// The output of a command that also writes a file. Where a closed pipe would end any other,
    /// this one goes on in silence.
    #[must_use]
    pub fn beside_a_file(self) -> Self {
        Self { outlives_reader: true, ..self }
    }

    /// Whether `--json` was given.
    pub fn is_json(self) -> bool {
        self.json
    }

    /// Prints one result: `json` on a line if `--json` was given, or else `text`.
    pub fn result(self, json: &impl Serialize, text: impl Display) -> io::Result<()> {
        if self.json { self.print(serde_json::to_string(json)?) } else { self.print(text) }
    }

    /// Prints what only programs need, such as a row of a table that people get whole.
    pub fn json(self, json: &impl Serialize) -> io::Result<()> {
        if self.json { self.print(serde_json::to_string(json)?) } else { Ok(()) }
    }

    /// Prints what only people need, such as a table's heading.
    pub fn text(self, text: impl Display) -> io::Result<()> {
        if self.json { Ok(()) } else { self.print(text) }
    }

    fn print(self, line: impl Display) -> io::Result<()> {
        match writeln!(io::stdout().lock(), "{line}") {
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe && self.outlives_reader => {
                Ok(())
            }
            written => written,
        }
    }
}

/// Tells the user something on standard error, and goes on.
pub fn warn(message: impl Display) {
    // Nobody is left to tell that standard error is closed.
    let _ = writeln!(io::stderr(), "warning: {message}");
}

/// A value in discs with its sign, and with `~` if it is an estimate.
pub fn marked(discs: f64, is_exact: bool) -> String {
    if is_exact { format!("{discs:+.0}") } else { format!("~{discs:+.1}") }
}

/// What every command says in JSON of the move of this `number` in a `game` of Othello.
pub fn review_json(game: u64, number: usize, review: &MoveReview) -> Value {
    json!({
        "game": game,
        "number": number,
        "side": review.side,
        "move": review.played.to_string(),
        "best": review.best.to_string(),
        "value": review.best_value,
        "loss": review.loss,
        "exact": review.is_exact,
    })
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        let starts_group = (digits.len() - index).is_multiple_of(3);
        if starts_group && text.ends_with(|last: char| last.is_ascii_digit()) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}
