use std::time::Duration;

use plywood_game::{
    Answer, Candidate, Clock, Decision, Player, PlayerError, ProgramPlayer, Record, Stop, Value,
};
use plywood_othello::records::{GameRecord, Info, ggf};
use plywood_othello::{Move, Othello, Position};

use super::time;
use crate::exact_clock;
use crate::program::{
    Fault, Line, Oversight, Program, Session, Settings, Supervisor, check_whole_seconds,
    legal_move, tidy_name,
};

/// Another program that speaks NBoard, as a player of Othello.
///
/// A program that dies, stalls, floods or plays an illegal move is ended, and started again when
/// it is next needed.
pub struct NboardPlayer {
    supervisor: Supervisor<Engine>,
}

impl NboardPlayer {
    /// Starts the program, sets its midgame depth, and checks that it answers.
    pub fn start(oversight: Oversight, program: Program, depth: u32) -> Result<Self, PlayerError> {
        let settings = Settings { depth: Some(depth), ..Settings::default() };
        Ok(Self { supervisor: Supervisor::start(program, settings, oversight)? })
    }
}

impl Player<Othello> for NboardPlayer {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.supervisor.prepare(|line, engine| {
            engine.told = None;
            // Programs ignore what they do not know, so ours can be told more.
            line.send(&format!("set seed {seed}"));
            engine.synchronise(line)
        })
    }

    fn choose(&mut self, record: &Record<Othello>, clock: &Clock, stop: &Stop) -> Answer<Move> {
        if record.must_pass() {
            return Ok(Decision::Play(Candidate::bare(Move::Pass)));
        }
        self.supervisor.talk(clock, stop, |line, engine| {
            engine.follow(line, record, clock);
            // Nothing may follow this: NTest cuts its search short when there is more to read.
            line.send("go");
            let answer = await_line(line, "go", |it| it.strip_prefix("===").map(str::to_owned))?;
            read_answer(&answer, record).map(Decision::Play)
        })
    }

    fn outside_cpu_time(&mut self) -> Duration {
        self.supervisor.cpu_time()
    }

    fn as_program(&mut self) -> Option<&mut dyn ProgramPlayer<Othello>> {
        Some(self)
    }
}

impl ProgramPlayer<Othello> for NboardPlayer {
    fn own_name(&self) -> Option<&str> {
        self.supervisor.session()?.name.as_deref()
    }

    fn try_out(
        &mut self,
        _: &Record<Othello>,
        clock: &Clock,
    ) -> Result<Option<String>, PlayerError> {
        let names = [self.own_name().unwrap_or_default(), self.supervisor.program.file_name()];
        let is_deaf = |name: &String| name.starts_with("ntest") || name.contains("edax");
        let will_overstep =
            clock.limit().is_some() && names.map(str::to_lowercase).iter().any(is_deaf);
        // Our own engine is told the clock as it is.
        if !will_overstep && !names[0].to_lowercase().starts_with("plywood") {
            check_whole_seconds(clock).map_err(PlayerError::new)?;
        }
        let warning = "ignores NBoard's clock and searches to its depth, so it will forfeit unless that is quick enough; lower its depth=, or play with no clock";
        Ok(will_overstep.then(|| warning.to_owned()))
    }

    /// Nothing is acknowledged, so only a program that is said to have a command is sent one.
    fn set_parameter(&mut self, name: &str, value: &str) -> Result<bool, PlayerError> {
        let Some(setter) = &self.supervisor.program.set_command else { return Ok(false) };
        let command = format!("{setter} {name} {value}");
        self.supervisor.prepare(|line, engine| {
            line.send(&command);
            engine.synchronise(line)
        })?;
        self.supervisor.settings.parameters.insert(name.to_owned(), command);
        Ok(true)
    }
}

/// What is known of the running program.
struct Engine {
    name: Option<String>,
    pings: u32,
    /// The game as it has it.
    told: Option<(Position, Vec<Move>)>,
}

impl Session for Engine {
    fn open(line: &mut dyn Line, settings: &Settings) -> Result<Self, Fault> {
        line.send("nboard 2");
        if let Some(depth) = settings.depth {
            line.send(&format!("set depth {depth}"));
        }
        settings.commands().for_each(|command| line.send(command));
        let mut engine = Self { name: None, pings: 0, told: None };
        engine.synchronise(line)?;
        Ok(engine)
    }
}

impl Engine {
    /// Waits until the program has dealt with all that it was sent, and drops what it has said
    /// but for its name.
    fn synchronise(&mut self, line: &mut dyn Line) -> Result<(), Fault> {
        self.pings += 1;
        let number = self.pings.to_string();
        line.send(&format!("ping {number}"));
        await_line(line, "ping", |text| {
            if let Some(said) = text.strip_prefix("set myname ") {
                self.name = tidy_name(said);
            }
            text.split_whitespace().eq(["pong", &number]).then_some(())
        })
    }

    /// Sends the new moves; or the whole game, if it is another or there is a clock to carry.
    fn follow(&mut self, line: &mut dyn Line, record: &Record<Othello>, clock: &Clock) {
        let (start, moves) = (Position::start_of(record), record.moves());
        let sent = match (&self.told, time::write(clock)) {
            (Some((old, told)), None) if *old == start && moves.starts_with(told) => told.len(),
            (_, time) => {
                // Edax loses a pass that ends a game's text, so such a pass goes as a move.
                let mut game = record.clone();
                if moves.last() == Some(&Move::Pass) {
                    game.undo();
                }
                let extra = [("TI", time.as_deref().unwrap_or_default())];
                let text = ggf::write(&GameRecord::new(&game, Info::new("Black", "White")), &extra);
                line.send(&format!("set game {text}"));
                game.moves().len()
            }
        };
        moves[sent..].iter().for_each(|&mv| line.send(&format!("move {}", ggf::write_move(mv))));
        if clock.limit().is_some() {
            line.send(&format!("set clock {}", exact_clock::write(clock)));
        }
        self.told = Some((start, moves.to_vec()));
    }
}

/// Reads past status lines and statistics, to the first line that `pick` takes.
fn await_line<T>(
    line: &mut dyn Line,
    command: &str,
    mut pick: impl FnMut(&str) -> Option<T>,
) -> Result<T, Fault> {
    loop {
        let text = line.receive().map_err(|fault| format!("{fault} (at `{command}`)"))?;
        if let Some(picked) = pick(&text) {
            return Ok(picked);
        }
    }
}

/// `F5/eval/time` as the protocol has it, or `f5 eval time` as Edax does.
fn read_answer(answer: &str, record: &Record<Othello>) -> Result<Candidate<Move>, Fault> {
    let mut fields = answer.trim().split(['/', ' ']);
    let mv = legal_move(record, fields.next().unwrap_or_default())?;
    let value = fields.next().and_then(|it| it.parse().ok()).filter(|it: &f64| it.is_finite());
    Ok(Candidate { value: value.map(Value::Estimate), ..Candidate::bare(mv) })
}
