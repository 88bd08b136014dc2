use std::io::{self, BufRead, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use plywood_game::{Candidate, Clock, Decision, Player, PlayerError, Record, Stop, Value};
use plywood_othello::records::ggf::{self, write_move};
use plywood_othello::{Move, Othello};

use super::{DEFAULT_DEPTH, time};
use crate::exact_clock;
use crate::input::read_line;
use crate::seeds::Seeds;

/// Makes the player for a depth: [`DEFAULT_DEPTH`] at the start, and then each that the GUI sets.
pub type BuildPlayer<'a> = dyn FnMut(u32) -> Result<Box<dyn Player<Othello>>, String> + 'a;

/// How many lines may wait during a search. A GUI sends a few before its next `ping`.
const QUEUED_LINES: usize = 256;

/// How long the commands before a `quit` may still take: a script wants its answers, but a GUI
/// that has closed wants no search left running.
const TIME_TO_QUIT: Duration = Duration::from_secs(5);

/// Plays Othello over NBoard until `quit` or the end of `input`, which a thread of its own reads
/// so that `ping` can interrupt a search. Each game's seed is drawn from `seed`.
///
/// The protocol has no errors, so what goes wrong is told to the GUI as a `status`.
pub fn serve(
    build: &mut BuildPlayer,
    seed: u64,
    input: impl BufRead + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    let player = build(DEFAULT_DEPTH).map_err(io::Error::other)?;
    let mut server = Server {
        build,
        player,
        output,
        record: Some(Record::new(Othello)),
        clocks: [Clock::UNLIMITED; 2],
        exact_clock: None,
        depth: DEFAULT_DEPTH,
        seeds: Seeds::new(seed),
        is_seeded: false,
    };
    for message in listen(input)? {
        let (line, stop) = message?;
        match server.execute(&line, &stop) {
            Ok(()) => {}
            Err(Failure::Output(error)) => return Err(error),
            Err(Failure::Command(cause)) => server.say(&format!("status {cause}"))?,
        }
    }
    Ok(())
}

/// Each line comes with a [`Stop`] that the next `ping` or `quit` after it requests.
fn listen(
    mut input: impl BufRead + Send + 'static,
) -> io::Result<Receiver<io::Result<(String, Stop)>>> {
    let (sender, receiver) = mpsc::sync_channel(QUEUED_LINES);
    thread::Builder::new().spawn(move || {
        let mut stop = Stop::new();
        while let Some(line) = read_line(&mut input).transpose() {
            match line.as_ref().map(|it| it.text.split_whitespace().next()) {
                Ok(Some("ping")) => std::mem::take(&mut stop).request(),
                Ok(Some("quit")) => {
                    drop(sender);
                    thread::sleep(TIME_TO_QUIT);
                    return stop.request();
                }
                _ => {}
            }
            if sender.send(line.map(|it| (it.text, stop.clone()))).is_err() {
                return;
            }
        }
    })?;
    Ok(receiver)
}

#[derive(derive_more::From)]
enum Failure {
    #[from]
    Output(io::Error),
    Command(String),
}

impl From<PlayerError> for Failure {
    fn from(error: PlayerError) -> Self {
        Self::Command(format!("the player {error}"))
    }
}

fn failed(what: &str, cause: impl std::fmt::Display) -> Failure {
    Failure::Command(format!("{what}: {cause}"))
}

struct Server<'a, 'b, W> {
    build: &'a mut BuildPlayer<'b>,
    player: Box<dyn Player<Othello>>,
    output: W,
    /// `None` after a game or a move that could not be followed: any answer would be for another
    /// position than the GUI's.
    record: Option<Record<Othello>>,
    clocks: [Clock; 2],
    /// The clock for the next `go` only, from a controller that can say it exactly.
    exact_clock: Option<Clock>,
    depth: u32,
    seeds: Seeds,
    /// Whether the controller says where games begin, by sending their seeds.
    is_seeded: bool,
}

impl<W: Write> Server<'_, '_, W> {
    fn execute(&mut self, line: &str, stop: &Stop) -> Result<(), Failure> {
        let words: Vec<_> = line.split_whitespace().collect();
        match words[..] {
            ["nboard", ..] => self.say("set myname Plywood")?,
            ["set", "depth", depth] => {
                self.set_depth(depth.parse().map_err(|it| failed("set depth", it))?)?
            }
            ["set", "game", ..] => self.set_game(line)?,
            ["set", "seed", seed] => {
                let seed = seed.parse().map_err(|it| failed("set seed", it))?;
                self.seeds.begin(&mut *self.player, seed)?;
                self.is_seeded = true;
            }
            ["set", "clock", ref clock @ ..] => self.exact_clock = exact_clock::read(clock),
            ["move", mv, ..] => self.play(mv)?,
            // Version 1 sent a move bare.
            [mv] if mv.len() == 2 && mv.parse::<Move>().is_ok() => self.play(mv)?,
            ["go", ..] => self.go(stop)?,
            ["hint", ref count @ ..] => {
                self.hint(count.first().and_then(|it| it.parse().ok()).unwrap_or(1), stop)?;
            }
            ["analyze", ..] => self.analyze(stop)?,
            ["ping", ref number @ ..] => {
                self.say(&format!("pong {}", number.first().unwrap_or(&"0")))?
            }
            ["learn", ..] => self.learn(stop)?,
            _ => {}
        }
        Ok(())
    }

    fn say(&mut self, line: &str) -> io::Result<()> {
        say(&mut self.output, line)
    }

    fn set_depth(&mut self, depth: u32) -> Result<(), Failure> {
        if self.depth != depth {
            self.player = (self.build)(depth).map_err(|it| failed("set depth", it))?;
            self.depth = depth;
            self.seeds.end_game();
        }
        Ok(())
    }

    /// A GUI sends the game anew for each step through it, and what the player has learnt stays
    /// of use then. Only a game that has not begun is taken for another.
    fn set_game(&mut self, line: &str) -> Result<(), Failure> {
        self.record = None;
        let game = ggf::read(line).map_err(|it| failed("set game", it))?;
        if !self.is_seeded && game.moves().is_empty() {
            self.seeds.end_game();
        }
        self.record = Some(game.record());
        self.clocks = time::read(line);
        Ok(())
    }

    fn play(&mut self, written: &str) -> Result<(), Failure> {
        let mut record = self.game()?;
        self.record = None;
        let mv = written.split('/').next().unwrap_or_default();
        if record.margin().is_none() || mv.parse() != Ok(Move::Pass) {
            record.play_text(mv).map_err(|it| failed("cannot follow the game", it))?;
            time::charge(&mut self.clocks[(!record.mover()).index()], written);
        }
        self.record = Some(record);
        Ok(())
    }

    fn game(&self) -> Result<Record<Othello>, Failure> {
        self.record
            .clone()
            .ok_or_else(|| failed("no position", "the last game or move was refused"))
    }

    fn ready_game(&mut self) -> Result<Record<Othello>, Failure> {
        self.seeds.prepare(&mut *self.player)?;
        self.game()
    }

    fn go(&mut self, stop: &Stop) -> Result<(), Failure> {
        let started = Instant::now();
        let record = self.ready_game()?;
        let clock = self.exact_clock.take().unwrap_or(self.clocks[record.mover().index()]);
        if record.state().moves().is_empty() {
            return Ok(self.say("=== PA")?);
        }
        let choice = match self.player.choose(&record, &clock, stop)? {
            Decision::Play(choice) => choice,
            // The protocol has no way to resign.
            Decision::Resign => Candidate::bare(record.legal_moves().next().unwrap_or(Move::Pass)),
        };
        let seconds = started.elapsed().as_secs_f64();
        self.say(&format!("nodestats {} {seconds:.3}", choice.nodes))?;
        // A GUI only shows the value, but a match's runner may end the game by it.
        let counts_discs = matches!(choice.value, Some(Value::Exact(_) | Value::Estimate(_)));
        let is_told = counts_discs || !self.is_seeded;
        let value = if is_told { format!("{:.2}", discs(&choice)) } else { String::new() };
        Ok(self.say(&format!("=== {}/{value}/{seconds:.3}", write_move(choice.mv)))?)
    }

    fn hint(&mut self, count: usize, stop: &Stop) -> Result<(), Failure> {
        let record = self.ready_game()?;
        if record.margin().is_some() || count == 0 {
            return Ok(());
        }
        let known = self.player.as_book().map_or(Vec::new(), |book| book.book_moves(&record));
        for candidate in known.iter().take(count) {
            self.say(&hint_line("book", candidate))?;
        }
        if known.len() >= count.min(record.legal_moves().count()) {
            return Ok(());
        }
        self.say("status Thinking")?;
        let mut written = Ok(());
        let mut report = |candidates: &[Candidate<Move>]| {
            // A GUI shows the last value that it has for a move, and the book's is the better.
            let is_new = |it: &&Candidate<Move>| known.iter().all(|known| known.mv != it.mv);
            let mut lines =
                candidates.iter().take(count).filter(is_new).map(|it| hint_line("search", it));
            if let Err(error) = lines.try_for_each(|line| say(&mut self.output, &line)) {
                // Nobody is listening any more.
                stop.request();
                written = Err(error);
            }
        };
        let analysed = self.player.analyze(&record, count.min(64), stop, &mut report);
        written?;
        analysed?;
        Ok(self.say("status")?)
    }

    /// The GUI waits for `learned`, so it gets that even if nothing could be.
    fn learn(&mut self, stop: &Stop) -> Result<(), Failure> {
        let learnt = self.game().and_then(|record| {
            Ok(self.player.as_book().map_or(Ok(()), |book| book.learn(&record, stop))?)
        });
        self.say("learned")?;
        learnt
    }

    /// Values each position of the game, from the last to the first: what is known of a later
    /// one speeds up the earlier. NBoard draws these values as a graph, from Black's side.
    fn analyze(&mut self, stop: &Stop) -> Result<(), Failure> {
        let mut record = self.ready_game()?;
        loop {
            let value = match record.margin() {
                Some(margin) => f64::from(record.mover().signed(margin)),
                None => {
                    let mut best = None;
                    let mut keep =
                        |candidates: &[Candidate<Move>]| best = candidates.first().map(discs);
                    self.player.analyze(&record, 1, stop, &mut keep)?;
                    best.unwrap_or_default()
                }
            };
            if stop.is_requested() {
                return Ok(());
            }
            // Adding zero turns -0 into 0.
            let for_black = record.mover().signed(value) + 0.0;
            self.say(&format!("analysis {} {for_black:.2}", record.moves().len()))?;
            if record.undo().is_none() {
                return Ok(());
            }
        }
    }
}

fn say(output: &mut impl Write, line: &str) -> io::Result<()> {
    writeln!(output, "{}", line.replace('\n', " "))?;
    output.flush()
}

fn hint_line(source: &str, candidate: &Candidate<Move>) -> String {
    let moves = [candidate.mv].into_iter().chain(candidate.continuation.iter().copied());
    let line: String = moves.map(write_move).collect();
    match candidate.value {
        Some(Value::Exact(_)) => format!("{source} {line} {:.2} 0 100%", discs(candidate)),
        _ => format!("{source} {line} {:.2} 0 {}", discs(candidate), candidate.depth),
    }
}

/// The protocol knows only discs, so a share of wins is spread over the range of margins.
fn discs(candidate: &Candidate<Move>) -> f64 {
    let margin = match candidate.value {
        Some(Value::Exact(margin) | Value::Estimate(margin) | Value::Heuristic(margin)) => margin,
        Some(Value::WinRate(share)) => 64.0 * (2.0 * share - 1.0),
        None => 0.0,
    };
    // Adding zero turns -0 into 0.
    margin + 0.0
}
