//! The engine's end of GTP: the framing, and the commands that are the same for both games.

use std::io::{self, BufRead, Write};
use std::time::Instant;

use plywood_game::{Decision, Game, Notation, Player, PlayerError, Record, Report, Side, Stop};

use super::analysis::{self, Commentary, Listener, Request};
use super::evaluation;
use super::time::Timer;
use super::words::{CLEAN_UP, ILLEGAL_MOVE, SYNTAX_ERROR, parse, read, read_side, vertex};
use crate::exact_clock::{self, seconds};
use crate::input::read_line;
use crate::seeds::Seeds;

/// The text of a success, or of a failure.
pub(super) type Reply = Result<String, String>;

type Move<T> = <<T as GtpBoard>::Game as Game>::Move;

/// The board that an engine keeps, and the commands that only its game has. A command that fails
/// changes nothing.
pub(super) trait GtpBoard {
    type Game: Notation;

    /// The names of its own commands.
    const COMMANDS: &'static [&'static str];

    /// Those of them that begin another game.
    const RESTARTS: &'static [&'static str];

    /// The reply to `version`.
    const VERSION: &'static str = env!("CARGO_PKG_VERSION");

    /// The game so far.
    fn record(&self) -> &Record<Self::Game>;

    /// The game so far with `side` to move, or `None` if that side can only pass.
    fn turn_of(&self, side: Side) -> Result<Option<Record<Self::Game>>, String>;

    fn play(&mut self, side: Side, mv: Move<Self>) -> Result<(), String>;

    /// Carries out one of the [`COMMANDS`](Self::COMMANDS).
    fn execute(&mut self, name: &str, arguments: &[&str]) -> Reply;
}

const COMMON_COMMANDS: &[&str] = &[
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "play",
    "genmove",
    "reg_genmove",
    "showboard",
    "time_settings",
    "time_left",
    "kgs-time_settings",
    "plywood-clock",
    "plywood-seed",
    evaluation::LAST_MOVE,
];

/// What a move is wanted for.
enum Purpose<'a, 'b, M> {
    Play,
    /// It is not to be played.
    Advice,
    CleanUp,
    PlayAloud(&'a mut Report<'b, M>),
}

/// Answers commands until `quit` or the end of the input.
/// With a `listener`, it offers the commands of [`analysis`] too.
pub(super) fn serve<T: GtpBoard, I: BufRead>(
    board: T,
    player: &mut dyn Player<T::Game>,
    seed: u64,
    listener: Option<Listener<I>>,
    mut input: I,
    mut output: impl Write,
) -> io::Result<()> {
    let timer = Timer::default();
    let mut server = Server {
        board,
        player,
        seeds: Seeds::new(seed),
        timer,
        timers: [timer; 2],
        has_periods: false,
        evaluation: String::new(),
        streamed: if listener.is_some() { &[analysis::ANALYZE, analysis::GENMOVE] } else { &[] },
    };
    while let Some(line) = read_line(&mut input)? {
        let text = clean(&line.text);
        let words: Vec<_> = text.split_whitespace().collect();
        let (id, words) = match &words[..] {
            [] => continue,
            [id, rest @ ..] if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
            words => ("", words),
        };
        let reply = match words {
            _ if line.too_long => Err("line too long".to_owned()),
            [name, arguments @ ..]
                if let Some(listen) = listener.filter(|_| server.streamed.contains(name)) =>
            {
                match Request::read(arguments) {
                    Ok(request) => {
                        let listen = |work: &mut dyn FnMut(&Stop)| listen(&mut input, work);
                        server.stream(id, name, request, listen, &mut output)?;
                        continue;
                    }
                    Err(cause) => Err(cause.to_owned()),
                }
            }
            [name, arguments @ ..] => server.execute(name, arguments),
            [] => server.execute("", &[]),
        };
        output.write_all(frame(id, &reply).as_bytes())?;
        output.flush()?;
        if words.first() == Some(&"quit") {
            break;
        }
    }
    Ok(())
}

/// A line without its comment and its control characters.
fn clean(line: &str) -> String {
    line.chars().take_while(|&c| c != '#').filter(|&c| c == '\t' || !c.is_control()).collect()
}

/// An empty line ends a reply, so none is let stand inside it.
fn frame(id: &str, reply: &Reply) -> String {
    let (mark, text) = reply.as_ref().map_or_else(|it| ('?', it), |it| ('=', it));
    let lines = text.lines().enumerate().filter(|(index, it)| *index == 0 || !it.trim().is_empty());
    format!("{mark}{id} {}\n\n", lines.map(|(_, line)| line).collect::<Vec<_>>().join("\n"))
}

struct Server<'a, T: GtpBoard> {
    board: T,
    player: &'a mut dyn Player<T::Game>,
    seeds: Seeds,
    /// What each side begins a game with.
    timer: Timer,
    timers: [Timer; 2],
    /// Whether overtime is Japanese, so that `time_left` counts periods and not stones.
    has_periods: bool,
    /// The commands on offer whose replies come line by line.
    streamed: &'static [&'static str],
    /// What the player made of its last move.
    evaluation: String,
}

impl<T: GtpBoard> Server<'_, T> {
    fn execute(&mut self, name: &str, arguments: &[&str]) -> Reply {
        let mut commands = COMMON_COMMANDS.iter().chain(T::COMMANDS).chain(self.streamed).copied();
        match (name, arguments) {
            ("protocol_version", _) => return Ok("2".to_owned()),
            ("name", _) => return Ok("Plywood".to_owned()),
            ("version", _) => return Ok(T::VERSION.to_owned()),
            ("known_command", [asked]) => return Ok(commands.any(|it| it == *asked).to_string()),
            ("list_commands", _) => return Ok(commands.collect::<Vec<_>>().join("\n")),
            ("showboard", _) => return Ok(format!("\n{}", self.board.record().diagram())),
            ("genmove", [side]) => return self.generate_move(read_side(side)?, Purpose::Play),
            ("reg_genmove", [side]) => {
                return self.generate_move(read_side(side)?, Purpose::Advice);
            }
            (CLEAN_UP, [side]) if T::COMMANDS.contains(&name) => {
                return self.generate_move(read_side(side)?, Purpose::CleanUp);
            }
            (evaluation::LAST_MOVE, _) => return Ok(self.evaluation.clone()),
            ("quit", _) => {}
            ("play", [side, vertex]) => {
                self.board.play(read_side(side)?, self.read_move(vertex)?)?
            }
            ("time_settings", [main, period, stones])
            | ("kgs-time_settings", ["canadian", main, period, stones]) => {
                self.set_time(main, period, parse(stones)?)?
            }
            ("kgs-time_settings", ["none"]) => self.set_time("0", "0", 0)?,
            ("kgs-time_settings", ["absolute", main]) => self.set_time(main, "0", 0)?,
            ("kgs-time_settings", ["byoyomi", main, period, periods]) => {
                // The spare periods are kept for mishaps.
                let period = if parse::<u32>(periods)? == 0 { "0" } else { period };
                self.set_time(main, period, 1)?;
                self.has_periods = true;
            }
            ("time_left", [side, time, count]) => {
                let stones = parse::<u32>(count)?.min(if self.has_periods { 1 } else { u32::MAX });
                self.timers[read_side(side)?.index()].left = Some((read(seconds(time))?, stones));
            }
            ("plywood-clock", [side, clock @ ..]) => {
                self.timers[read_side(side)?.index()].exact = Some(read(exact_clock::read(clock))?);
            }
            ("plywood-seed", [seed]) => {
                self.seeds.begin(self.player, parse(seed)?).map_err(player_failed)?
            }
            _ if T::COMMANDS.contains(&name) => return self.execute_own(name, arguments),
            _ if COMMON_COMMANDS.contains(&name) => return Err(SYNTAX_ERROR.to_owned()),
            _ => return Err("unknown command".to_owned()),
        }
        Ok(String::new())
    }

    fn execute_own(&mut self, name: &str, arguments: &[&str]) -> Reply {
        let text = self.board.execute(name, arguments)?;
        if T::RESTARTS.contains(&name) {
            self.seeds.end_game();
            self.timers = [self.timer; 2];
        }
        Ok(text)
    }

    fn set_time(&mut self, main: &str, period: &str, stones: u32) -> Result<(), &'static str> {
        self.timer = Timer::new(read(seconds(main))?, read(seconds(period))?, stones);
        self.timers = [self.timer; 2];
        self.has_periods = false;
        Ok(())
    }

    /// Answers one of the commands of [`analysis`]. By the time that a player can fail, the reply
    /// has begun as a success, so its last line says why.
    fn stream(
        &mut self,
        id: &str,
        name: &str,
        request: Request,
        listen: impl FnOnce(&mut dyn FnMut(&Stop)),
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let side = request.side.unwrap_or(self.board.record().mover());
        let mut commentary =
            Commentary::begin(id, self.board.record().game().clone(), request, output);
        let mut last_line = Ok(String::new());
        if name == analysis::GENMOVE {
            let chosen =
                self.generate_move(side, Purpose::PlayAloud(&mut |found| commentary.report(found)));
            last_line = chosen.map(|vertex| format!("play {vertex}"));
        } else if let Ok(Some(record)) = self.board.turn_of(side) {
            listen(&mut |stop| {
                let ready = self.seeds.prepare(self.player);
                if let Err(fault) =
                    ready.and_then(|()| commentary.ponder(self.player, &record, stop))
                {
                    last_line = Err(player_failed(fault));
                }
            });
        }
        commentary.end(&last_line.unwrap_or_else(|cause| cause.replace('\n', " ")))
    }

    fn generate_move(&mut self, side: Side, purpose: Purpose<Move<T>>) -> Reply {
        let plays_it = !matches!(purpose, Purpose::Advice);
        let started = Instant::now();
        let game = self.board.record().game().clone();
        self.evaluation.clear();
        let mv = match self.board.turn_of(side)? {
            None => game.pass().ok_or(ILLEGAL_MOVE)?,
            Some(record) => {
                self.seeds.prepare(self.player).map_err(player_failed)?;
                let clock = self.timers[side.index()].clock();
                let never = &Stop::new();
                let decision = match (purpose, self.player.as_counting()) {
                    (Purpose::CleanUp, Some(player)) => player.clean_up(&record, &clock, never),
                    (Purpose::PlayAloud(report), _) => {
                        self.player.choose_aloud(&record, &clock, never, report)
                    }
                    _ => self.player.choose(&record, &clock, never),
                };
                match decision.map_err(player_failed)? {
                    Decision::Play(choice) => {
                        self.evaluation = evaluation::write(&choice);
                        choice.mv
                    }
                    Decision::Resign => return Ok("resign".to_owned()),
                }
            }
        };
        if plays_it {
            self.board.play(side, mv)?;
            self.timers[side.index()].spend(started.elapsed());
        }
        Ok(vertex(&game, mv))
    }

    /// A vertex that is well formed but off the board is an illegal move.
    fn read_move(&self, vertex: &str) -> Result<Move<T>, &'static str> {
        let row = vertex.strip_prefix(|c: char| c.is_ascii_alphabetic() && !matches!(c, 'i' | 'I'));
        let is_vertex =
            row.and_then(|row| row.parse().ok()).is_some_and(|row| (1..=25).contains(&row));
        let parsed = self.board.record().game().parse_move(vertex);
        parsed.map_err(|_| if is_vertex { ILLEGAL_MOVE } else { SYNTAX_ERROR })
    }
}

fn player_failed(error: PlayerError) -> String {
    format!("the player {error}")
}
