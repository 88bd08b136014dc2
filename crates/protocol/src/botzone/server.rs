use std::io::{BufRead, Write};
use std::time::{Duration, Instant};

use plywood_game::{Player, Record};
use plywood_othello::{Move, Othello};
use serde::Deserialize;

use super::{Cell, Form, KEEP_RUNNING};
use crate::BotError;
use crate::bot::{Site, choose};
use crate::program::quoted;

const SITE: Site = Site("Botzone");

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

/// Plays one turn, or each turn until `input` ends if the bot keeps running.
pub fn serve(
    player: &mut dyn Player<Othello>,
    options: &Options,
    mut input: impl BufRead,
    mut output: impl Write,
) -> Result<(), BotError> {
    player.new_game(options.seed)?;
    let mut spent = options.started.elapsed();
    let first = SITE.next_line(&mut input)?.ok_or_else(|| malformed("it is empty"))?;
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

/// The `cells` are the requests and responses in turn, a request first and last.
fn replay(cells: &[Cell]) -> Result<Record<Othello>, BotError> {
    let mut record = Record::new(Othello);
    let moves = cells.strip_prefix(&[Cell::NONE]).unwrap_or(cells);
    moves.iter().try_for_each(|&cell| play(&mut record, cell))?;
    Ok(record)
}

fn play(record: &mut Record<Othello>, cell: Cell) -> Result<(), BotError> {
    let Cell { x, y } = cell;
    match cell.to_move() {
        None => Err(malformed(format!("({x}, {y}) is off the board"))),
        Some(Move::Pass) if record.margin().is_some() => Ok(()),
        Some(mv) => Ok(record.try_play(mv)?),
    }
}

impl Form {
    fn read_request(self, input: &mut impl BufRead) -> Result<Option<Cell>, BotError> {
        while let Some(line) = SITE.next_line(input)? {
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
            Self::Simple => cell.to_string(),
        }
    }
}

fn read_json_game(line: &str) -> Result<Vec<Cell>, BotError> {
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

fn read_simple_game(first: &str, input: &mut impl BufRead) -> Result<Vec<Cell>, BotError> {
    let turn = first.parse::<usize>().ok().filter(|turn| (1..=MAX_TURNS).contains(turn));
    let expected =
        |what: &str, found: &str| malformed(format!("expected {what}, not {}", quoted(found)));
    let turn = turn.ok_or_else(|| expected("JSON or the number of the turn", first))?;
    let mut read_cell = |_| {
        let line =
            SITE.next_line(input)?.ok_or_else(|| malformed("it ends before its last move"))?;
        Cell::from_words(&line).ok_or_else(|| expected("a move as \"x y\"", &line))
    };
    (1..2 * turn).map(&mut read_cell).collect()
}

fn malformed(cause: impl std::fmt::Display) -> BotError {
    SITE.malformed(cause)
}
