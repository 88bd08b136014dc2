//! Reversi on Botzone, where a bot is handed the game so far and prints its move.
//!
//! The game comes as a line of JSON, `{"requests":[{"x":-1,"y":-1}],"responses":[]}`, or in the
//! simple form: the turn's number, then a line of `x y` for each request and response. Requests
//! are the opponent's moves. (-1, -1) is a pass, or as the first request says that we are Black.
//! A bot that keeps running is sent only the new request on its later turns.

use std::io::{self, BufRead, Write};
use std::time::{Duration, Instant};

use plywood_game::{Clock, Decision, IllegalMove, Player, PlayerError, Record, Stop};
use plywood_othello::{Move, Othello, Square};
use serde::{Deserialize, Serialize};

use crate::input::{MAX_LINE_BYTES, read_line};
use crate::program::quoted;

const KEEP_RUNNING: &str = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";

/// No game has more turns for one side, passes included.
const MAX_TURNS: usize = 64;

/// How a bot is to play.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The most that a turn may take.
    pub time: Duration,
    /// When the first turn began. Making the player is part of it, so make the options first.
    pub started: Instant,
    /// Whether to ask for the next turn instead of ending. The site must have this enabled.
    pub keep_running: bool,
    /// The player's seed.
    pub seed: u64,
}

impl Default for Options {
    /// The site allows a second, and some of that goes on starting and ending the process.
    fn default() -> Self {
        Self {
            time: Duration::from_millis(750),
            started: Instant::now(),
            keep_running: false,
            seed: 1,
        }
    }
}

/// Why a bot gave no move.
#[derive(Debug, thiserror::Error)]
pub enum BotzoneError {
    /// The input is neither of the two forms.
    #[error("the input is not a Botzone request: {0}")]
    Request(String),
    /// The game in the input breaks the rules.
    #[error("the game in the request cannot be followed")]
    Illegal(#[from] IllegalMove),
    /// The player is another program, and it failed.
    #[error("the player failed")]
    Player(#[from] PlayerError),
    /// The input could not be read, or the output written.
    #[error("cannot talk to the judge")]
    Io(#[from] io::Error),
}

/// Plays one turn, or each turn until `input` ends if the bot keeps running.
pub fn serve(
    player: &mut dyn Player<Othello>,
    options: &Options,
    mut input: impl BufRead,
    mut output: impl Write,
) -> Result<(), BotzoneError> {
    player.new_game(options.seed)?;
    let mut spent = options.started.elapsed();
    let first = next_line(&mut input)?.ok_or_else(|| malformed("it is empty"))?;
    let (form, game) = if first.starts_with('{') {
        (Form::Json, read_json_game(&first)?)
    } else {
        (Form::Simple, read_simple_game(&first, &mut input)?)
    };
    let mut record = replay(&game)?;
    loop {
        let mv = choose(player, &record, options.time.saturating_sub(spent))?;
        writeln!(output, "{}", form.write(mv.into()))?;
        if !options.keep_running {
            return Ok(output.flush()?);
        }
        writeln!(output, "{KEEP_RUNNING}")?;
        output.flush()?;
        play(&mut record, mv.into())?;
        let Some(request) = form.read_request(&mut input)? else { return Ok(()) };
        play(&mut record, request)?;
        spent = Duration::ZERO;
    }
}

fn choose(
    player: &mut dyn Player<Othello>,
    record: &Record<Othello>,
    time: Duration,
) -> Result<Move, PlayerError> {
    let legal = record.state().moves();
    let first = legal.first().map_or(Move::Pass, Move::Place);
    if legal.is_empty() {
        return Ok(first);
    }
    let clock = Clock { per_move: Some(time), ..Clock::UNLIMITED };
    Ok(match player.choose(record, &clock, &Stop::new())? {
        Decision::Play(choice) => choice.mv,
        // There is no way to resign.
        Decision::Resign => first,
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Cell {
    x: i64,
    y: i64,
}

impl Cell {
    const NONE: Self = Self { x: -1, y: -1 };

    fn from_words(line: &str) -> Option<Self> {
        let (x, y) = line.split_once(char::is_whitespace)?;
        Some(Self { x: x.parse().ok()?, y: y.trim().parse().ok()? })
    }
}

impl From<Move> for Cell {
    fn from(mv: Move) -> Self {
        mv.square().map_or(Self::NONE, |it| Self { x: it.column() as i64, y: it.row() as i64 })
    }
}

/// The `cells` are the requests and responses in turn, a request first and last.
fn replay(cells: &[Cell]) -> Result<Record<Othello>, BotzoneError> {
    let mut record = Record::new(Othello);
    let moves = cells.strip_prefix(&[Cell::NONE]).unwrap_or(cells);
    moves.iter().try_for_each(|&cell| play(&mut record, cell))?;
    Ok(record)
}

fn play(record: &mut Record<Othello>, cell: Cell) -> Result<(), BotzoneError> {
    let Cell { x, y } = cell;
    let square = || Square::at(x.try_into().ok()?, y.try_into().ok()?);
    match square() {
        Some(square) => Ok(record.try_play(Move::Place(square))?),
        None if cell != Cell::NONE => Err(malformed(format!("({x}, {y}) is off the board"))),
        None if record.margin().is_some() => Ok(()),
        None => Ok(record.try_play(Move::Pass)?),
    }
}

#[derive(Clone, Copy)]
enum Form {
    Json,
    Simple,
}

impl Form {
    fn read_request(self, input: &mut impl BufRead) -> Result<Option<Cell>, BotzoneError> {
        while let Some(line) = next_line(input)? {
            match (self, Cell::from_words(&line)) {
                (Self::Json, _) => return serde_json::from_str(&line).map(Some).map_err(malformed),
                (Self::Simple, Some(cell)) => return Ok(Some(cell)),
                // Lines of stored data may follow the first turn's moves.
                (Self::Simple, None) => {}
            }
        }
        Ok(None)
    }

    fn write(self, cell: Cell) -> String {
        match self {
            Self::Json => serde_json::json!({ "response": cell }).to_string(),
            Self::Simple => format!("{} {}", cell.x, cell.y),
        }
    }
}

fn read_json_game(line: &str) -> Result<Vec<Cell>, BotzoneError> {
    #[derive(Deserialize)]
    struct Game {
        requests: Vec<Cell>,
        #[serde(default)]
        responses: Vec<Cell>,
    }

    let Game { requests, responses } = serde_json::from_str(line).map_err(malformed)?;
    if requests.len() != responses.len() + 1 {
        return Err(malformed("expected one more request than there are responses"));
    }
    let later = responses.iter().zip(&requests[1..]).flat_map(|(&ours, &theirs)| [ours, theirs]);
    Ok([requests[0]].into_iter().chain(later).collect())
}

fn read_simple_game(first: &str, input: &mut impl BufRead) -> Result<Vec<Cell>, BotzoneError> {
    let turn = first.parse::<usize>().ok().filter(|turn| (1..=MAX_TURNS).contains(turn));
    let expected =
        |what: &str, found: &str| malformed(format!("expected {what}, not {}", quoted(found)));
    let turn = turn.ok_or_else(|| expected("JSON or the number of the turn", first))?;
    let mut read_cell = |_| {
        let line = next_line(input)?.ok_or_else(|| malformed("it ends before its last move"))?;
        Cell::from_words(&line).ok_or_else(|| expected("a move as \"x y\"", &line))
    };
    (1..2 * turn).map(&mut read_cell).collect()
}

/// The next line that is not blank.
fn next_line(input: &mut impl BufRead) -> Result<Option<String>, BotzoneError> {
    while let Some(line) = read_line(input)? {
        if line.too_long {
            return Err(malformed(format!("a line is over the limit of {MAX_LINE_BYTES} bytes")));
        } else if !line.text.is_empty() {
            return Ok(Some(line.text));
        }
    }
    Ok(None)
}

fn malformed(cause: impl std::fmt::Display) -> BotzoneError {
    BotzoneError::Request(cause.to_string())
}
