//! Othello in chess's Portable Game Notation.
//!
//! Writers agree on little: who `1-0` means, whether passes are written, how moves are numbered.
//! So only the moves are trusted, and a result is taken only if it is a count of discs.

use std::fmt::Write;

use plywood_game::{EndedBy, Side};

use super::collection::Entry;
use super::errors::Cause;
use super::game::{GameRecord, Info, RecordedResult};
use super::replay::Replay;
use crate::{Position, Square};

/// The values of the `Termination` tag.
const ENDINGS: [(&str, EndedBy); 3] = [
    ("resignation", EndedBy::Resignation),
    ("time forfeit", EndedBy::Timeout),
    ("agreement", EndedBy::Agreement),
];

/// What others' values of that tag contain.
const ENDING_WORDS: [(&str, EndedBy); 3] =
    [("resign", EndedBy::Resignation), ("time", EndedBy::Timeout), ("agree", EndedBy::Agreement)];

/// The tag for a margin that no count of discs gives, as after a komi.
const MARGIN: &str = "Margin";

pub(super) fn recognises(text: &str) -> bool {
    text.lines().any(|line| split_tag(line).is_some())
}

pub(super) fn games(text: &str) -> impl Iterator<Item = Entry> {
    let is_comment = |line: &str| line.starts_with([';', '%', '#']);
    let lines = (1..).zip(text.lines().map(str::trim));
    let lines = lines.filter(move |(_, line)| !line.is_empty() && !is_comment(line));
    // What comes before the first tag is a title or a mail's header.
    let mut lines = lines.skip_while(|(_, line)| split_tag(line).is_none()).peekable();
    std::iter::from_fn(move || {
        let &(number, _) = lines.peek()?;
        let mut draft = Draft::default();
        while let Some((_, line)) = lines.next_if(|(_, line)| !draft.ends_before(line)) {
            draft.add(line);
        }
        Some((Some(number), draft.read()))
    })
}

/// The text of one game.
#[derive(Default)]
struct Draft<'a> {
    tags: Vec<(&'a str, &'a str)>,
    moves: String,
}

impl<'a> Draft<'a> {
    /// More tags than any writer has; the rest are dropped.
    const MAX_TAGS: usize = 100;

    fn ends_before(&self, line: &str) -> bool {
        let is_second_event =
            |name: &str| name.eq_ignore_ascii_case("Event") && self.tag(name).is_some();
        split_tag(line).is_some_and(|(name, ..)| !self.moves.is_empty() || is_second_event(name))
    }

    fn add(&mut self, mut line: &'a str) {
        while let Some((name, value, rest)) = split_tag(line) {
            if self.tags.len() < Self::MAX_TAGS {
                self.tags.push((name, value));
            }
            line = rest;
        }
        // A semicolon begins a comment, unless it is inside another.
        let line =
            line.split_once(';').filter(|(_, rest)| !rest.contains('}')).map_or(line, |it| it.0);
        if !line.is_empty() {
            self.moves.extend([line, "\n"]);
        }
    }

    fn tag(&self, name: &str) -> Option<&'a str> {
        self.tags.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
    }

    /// A tag's value without its escapes. PGN writes `?` for what is not known.
    fn text(&self, name: &str) -> String {
        let known = self.tag(name).filter(|value| value.contains(|c| c != '?' && c != '.'));
        let mut chars = known.unwrap_or_default().chars();
        std::iter::from_fn(|| {
            chars.next().and_then(|c| if c == '\\' { chars.next() } else { Some(c) })
        })
        .collect()
    }

    fn read(&self) -> Result<GameRecord, Cause> {
        if self.text("Variant").to_lowercase().contains("anti") {
            return Err(Cause::anti());
        }
        let size = self.tag("BoardSize").or(self.tag("Size"));
        if let Some(size) =
            size.and_then(|it| it.split('x').next()?.parse::<u32>().ok()).filter(|&it| it != 8)
        {
            return Err(Cause::other_size(size));
        }
        let mut replay = Replay::new(self.tag("FEN").map_or(Ok(Position::START), read_fen)?);
        replay.play_text(&self.moves)?;
        let [black, white, event, date] =
            ["Black", "White", "Event", "Date"].map(|it| self.text(it));
        Ok(replay.finish(Info { black, white, event, date, verdict: self.verdict() }))
    }

    fn verdict(&self) -> Option<RecordedResult> {
        let stated = self.tag(MARGIN).and_then(|margin| margin.parse::<f64>().ok());
        let margin =
            stated.filter(|it| it.is_finite()).or_else(|| read_result(self.tag("Result")?))?;
        let termination = self.text("Termination").to_lowercase();
        let ending = ENDING_WORDS.iter().find(|(word, _)| termination.contains(word));
        Some(RecordedResult { margin, ending: ending.map_or(EndedBy::Normal, |&(_, it)| it) })
    }
}

/// Black's margin, if `result` counts discs or is a draw.
fn read_result(result: &str) -> Option<f64> {
    if result == "1/2-1/2" {
        return Some(0.0);
    }
    let (black, white) = result.split_once('-')?;
    let [black, white] = [black, white].map(|discs| discs.trim().parse::<u8>().ok().map(f64::from));
    (black? + white? > 1.0).then_some(black? - white?)
}

/// The name and the value of the `[Name "value"]` that `line` begins with, and what follows it.
fn split_tag(line: &str) -> Option<(&str, &str, &str)> {
    let inside = line.trim_start().strip_prefix('[')?.trim_start();
    let (name, rest) =
        inside.split_at(inside.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    let quotes = ['"', '“', '”'];
    let rest = rest.trim_start().strip_prefix(quotes).filter(|_| !name.is_empty())?;
    // Not every writer escapes a quotation mark, so it takes one before a bracket to end a value.
    let mut chars = rest.char_indices();
    while let Some((index, c)) = chars.next() {
        if c == '\\' {
            chars.next();
        } else if quotes.contains(&c)
            && let Some(after) = chars.as_str().trim_start().strip_prefix(']')
        {
            return Some((name, &rest[..index], after.trim_start()));
        }
    }
    None
}

/// Edax's FEN, in which row 8 comes first, `p` is Black and `P` is White; or else a plain position.
fn read_fen(fen: &str) -> Result<Position, Cause> {
    let unreadable = |cause| Cause::Bad(format!("FEN: {cause}"));
    if !fen.contains('/') {
        return fen.parse().map_err(unreadable);
    }
    let mut fields = fen.split_whitespace();
    let rows: Vec<_> = fields.next().unwrap_or_default().rsplit('/').take(27).collect();
    let cell = |symbol: char| match symbol {
        'p' => "X".to_owned(),
        'P' => "O".to_owned(),
        _ => symbol.to_digit(10).map_or_else(|| symbol.into(), |gap| "-".repeat(gap as usize)),
    };
    if matches!(rows.len(), 4 | 6 | 10 | 12) {
        return Err(Cause::other_size(rows.len()));
    }
    let cells = rows.iter().map(|row| row.chars().take(9).map(cell).collect::<String>());
    let cells: Vec<_> = cells.collect();
    if cells.iter().any(|row| row.len() != 8) {
        return Err(Cause::bad("FEN: a row is not 8 squares long"));
    }
    (cells.concat() + fields.next().unwrap_or("b")).parse().map_err(unreadable)
}

fn write_fen(position: Position) -> String {
    let symbol = |square| position.disc(square).map_or('1', |side| ['p', 'P'][side.index()]);
    let row = |row| (0..8).filter_map(|column| Square::at(column, row)).map(symbol).collect();
    let cells = (0..8).rev().map(row).collect::<Vec<String>>().join("/");
    let cells = (2..=8).rev().fold(cells, |it, gap| it.replace(&"1".repeat(gap), &gap.to_string()));
    format!("{cells} {} - - 0 1", ["b", "w"][position.mover.index()])
}

impl GameRecord {
    /// The game as PGN. It ends in a line break, and one more should part it from the next.
    pub fn to_pgn(&self) -> String {
        /// Six pairs of moves stay within PGN's 80 columns.
        const PAIRS_PER_LINE: usize = 6;

        let result = self.verdict().map_or_else(|| "*".to_owned(), write_result);
        let mut text = write_tags(self, &result) + "\n";
        let skipped = self.start().mover.index();
        for (ply, mv) in (skipped..).zip(self.moves()) {
            let _ = match Side::Black.after(ply) {
                Side::Black => write!(text, "{}. {mv}", ply / 2 + 1),
                Side::White if ply == skipped => write!(text, "1... {mv}"),
                Side::White => write!(text, "{mv}"),
            };
            text.push(if (ply + 1) % (2 * PAIRS_PER_LINE) == 0 { '\n' } else { ' ' });
        }
        text + &result + "\n"
    }
}

fn write_tags(game: &GameRecord, result: &str) -> String {
    let Info { black, white, event, date, .. } = &game.info;
    let ending = ENDINGS.iter().find(|&&(_, it)| game.verdict().map(|v| v.ending) == Some(it));
    let margin = game.verdict().map(|verdict| verdict.margin);
    let margin = margin.filter(|&it| read_result(result) != Some(it)).map(|it| format!("{it:+}"));
    let fen = (game.start() != Position::START).then(|| write_fen(game.start()));
    let tags = [("Event", &**event), ("Date", date), ("Black", black), ("White", white)]
        .into_iter()
        .chain([("Result", result)])
        .chain(ending.map(|&(name, _)| ("Termination", name)))
        .chain(margin.as_deref().map(|margin| (MARGIN, margin)))
        .chain(fen.as_deref().map(|fen| ("FEN", fen)));
    let line = |(name, value): (&str, &str)| {
        let value = value.replace(char::is_control, " ").replace('\\', "\\\\").replace('"', "\\\"");
        format!("[{name} \"{}\"]\n", if value.is_empty() { "?" } else { &value })
    };
    tags.map(line).collect()
}

/// Black's discs and White's, with the empty squares given to the winner.
fn write_result(verdict: RecordedResult) -> String {
    let lead = (verdict.margin.abs() / 2.0).ceil().min(32.0).copysign(verdict.margin) as i32;
    format!("{}-{}", 32 + lead, 32 - lead)
}
