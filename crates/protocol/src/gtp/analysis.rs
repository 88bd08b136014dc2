//! Leela Zero's analysis commands, by which Sabaki and Lizzie show what an engine is weighing.
//!
//! The reply begins at once, and gets a line of `info` for each report until the search ends.

use std::io::{self, BufRead, Write};
use std::thread;
use std::time::{Duration, Instant};

use plywood_game::{Candidate, Notation, Player, PlayerError, Record, Side, Stop, Value};

use super::words::{SYNTAX_ERROR, parse, read_side, vertex, vertices};

/// Analyses until the next line of input.
pub(super) const ANALYZE: &str = "lz-analyze";

/// Plays as `genmove` does, and ends with the line `play MOVE`.
pub(super) const GENMOVE: &str = "lz-genmove_analyze";

/// How long to rest when a search has nothing more to find.
const REST: Duration = Duration::from_millis(20);

/// Runs some work with a [`Stop`] that is requested once there is more input.
pub(super) type Listener<I> = fn(&mut I, &mut dyn FnMut(&Stop));

/// The [`Listener`] for an input that another thread can wait on.
pub(super) fn until_input(input: &mut (impl BufRead + Send), work: &mut dyn FnMut(&Stop)) {
    let stop = &Stop::new();
    thread::scope(|scope| {
        scope.spawn(|| {
            // An error will come again when the line is read.
            let _ = input.fill_buf();
            stop.request();
        });
        work(stop);
    });
}

/// The arguments of either command.
pub(super) struct Request {
    pub side: Option<Side>,
    interval: Duration,
    most_moves: usize,
}

impl Request {
    /// Reads `[COLOUR] [CENTISECONDS] [interval CENTISECONDS] [minmoves N] [maxmoves N]`.
    pub fn read(mut words: &[&str]) -> Result<Self, &'static str> {
        let centiseconds =
            |word| Ok::<_, &str>(Duration::from_millis(10 * u64::from(parse::<u32>(word)?)));
        let mut request = Self { side: None, interval: Duration::ZERO, most_moves: usize::MAX };
        while let [word, rest @ ..] = words {
            words = rest;
            let mut value = || words.split_off_first().ok_or(SYNTAX_ERROR);
            match *word {
                "interval" => request.interval = centiseconds(value()?)?,
                "maxmoves" => request.most_moves = parse(value()?)?,
                "minmoves" => _ = parse::<usize>(value()?)?,
                _ => match read_side(word) {
                    Ok(side) => request.side = Some(side),
                    Err(_) => request.interval = centiseconds(word)?,
                },
            }
        }
        Ok(request)
    }
}

/// Writes the lines of one reply, no more often than was asked.
pub(super) struct Commentary<'a, G: Notation> {
    game: G,
    request: Request,
    output: &'a mut dyn Write,
    last_written: Instant,
    unwritten: String,
    /// The first failure to write, after which no more is tried.
    outcome: io::Result<()>,
}

impl<'a, G: Notation> Commentary<'a, G> {
    /// Begins the reply to the command of this `id`.
    pub fn begin(id: &str, game: G, request: Request, output: &'a mut dyn Write) -> Self {
        let unwritten = format!("={id}\n");
        let mut commentary = Self {
            game,
            request,
            output,
            last_written: Instant::now(),
            unwritten,
            outcome: Ok(()),
        };
        commentary.write();
        commentary
    }

    pub fn report(&mut self, candidates: &[Candidate<G::Move>]) {
        // Sabaki takes the highest share for the position's, though it may rest on one visit.
        let most = candidates.first().and_then(share).unwrap_or(1.0);
        let listed = candidates.iter().take(self.request.most_moves).enumerate();
        let accounts: Vec<_> = listed
            .filter_map(|(order, it)| Some(self.account(order, it, share(it)?.min(most))))
            .collect();
        if !accounts.is_empty() {
            self.unwritten = accounts.join(" ") + "\n";
        }
        if self.last_written.elapsed() >= self.request.interval {
            self.write();
        }
    }

    /// Has `player` search `record` again and again, which a tree search adds up.
    pub fn ponder(
        &mut self,
        player: &mut dyn Player<G>,
        record: &Record<G>,
        stop: &Stop,
    ) -> Result<(), PlayerError> {
        while !stop.is_requested() && self.outcome.is_ok() {
            let started = Instant::now();
            player.analyze(record, record.legal_moves().count(), stop, &mut |found| {
                self.report(found)
            })?;
            thread::sleep(REST.saturating_sub(started.elapsed()));
        }
        Ok(())
    }

    /// Ends the reply with the latest report and `last_line`, which may be empty.
    pub fn end(mut self, last_line: &str) -> io::Result<()> {
        self.unwritten.extend(last_line.lines().flat_map(|line| [line, "\n"]));
        self.unwritten.push('\n');
        self.write();
        self.outcome
    }

    /// Shares are in hundredths of a percent.
    fn account(&self, order: usize, candidate: &Candidate<G::Move>, share: f64) -> String {
        let visits = candidate.nodes.max(1);
        // Two standard errors of a fair coin.
        let lower_bound = (share - 1.0 / (visits as f64).sqrt()).max(0.0);
        let line = std::iter::once(candidate.mv).chain(candidate.continuation.iter().copied());
        format!(
            "info move {} visits {visits} winrate {:.0} prior {:.0} lcb {:.0} order {order} pv {}",
            vertex(&self.game, candidate.mv),
            1e4 * share,
            1e4 * candidate.prior.unwrap_or(0.0),
            1e4 * lower_bound,
            vertices(&self.game, line),
        )
    }

    fn write(&mut self) {
        let text = std::mem::take(&mut self.unwritten);
        if self.outcome.is_ok() {
            self.outcome =
                self.output.write_all(text.as_bytes()).and_then(|()| self.output.flush());
        }
        self.last_written = Instant::now();
    }
}

/// The chance of winning after a move, if it has a value.
fn share<M>(candidate: &Candidate<M>) -> Option<f64> {
    Some(match candidate.value? {
        Value::WinRate(share) => share,
        Value::Exact(margin) | Value::Estimate(margin) | Value::Heuristic(margin) => {
            0.5 + 0.5 * margin.clamp(-1.0, 1.0)
        }
    })
}
