use std::collections::HashSet;
use std::time::Duration;

use plywood_game::{
    Answer, Candidate, Clock, CountingPlayer, Decision, Player, PlayerError, ProgramPlayer, Record,
    Side, Stop,
};

use super::time::Announcement;
use super::words::{CLEAN_UP, colour};
use super::{GtpGame, evaluation};
use crate::exact_clock;
use crate::program::{
    Fault, Line, Oversight, Program, Session, Settings, Supervisor, check_whole_seconds,
    legal_move, quoted, tidy_name,
};

/// The commands that are known to set a parameter, given its name and its value.
const SET_COMMANDS: [&str; 2] = ["plywood-set", "kata-set-param"];

/// Another program that speaks GTP, as a player of Go or Othello.
///
/// It is told only what every dialect takes: no ids, no blank lines, colours in lower case, and
/// beyond the required commands only those that it lists. A program that dies, stalls, floods or
/// plays an illegal move is ended, and started again when it is next needed.
pub struct GtpPlayer<G> {
    supervisor: Supervisor<Engine>,
    game: G,
    seed: u64,
}

impl<G: GtpGame> GtpPlayer<G> {
    /// Starts the program, and checks that it answers and takes the board of `game`.
    pub fn start(oversight: Oversight, program: Program, game: G) -> Result<Self, PlayerError> {
        let mut supervisor = Supervisor::<Engine>::start(program, Settings::default(), oversight)?;
        let empty = Record::new(game.clone());
        supervisor.talk_off_the_clock(|line, engine| engine.follow(line, &empty, 0))?;
        Ok(Self { supervisor, game, seed: 0 })
    }

    /// Asks by the first of the `preferred` commands that the program lists, or else by `genmove`.
    fn ask_for_move(
        &mut self,
        preferred: &[&str],
        record: &Record<G>,
        clock: &Clock,
        stop: &Stop,
    ) -> Answer<G::Move> {
        self.supervisor.talk(clock, stop, |line, engine| {
            engine.follow(line, record, self.seed)?;
            engine.set_clock(line, record.mover(), clock)?;
            let listed = preferred.iter().find(|command| engine.knows(command));
            engine.generate_move(line, listed.unwrap_or(&"genmove"), record)
        })
    }
}

impl<G: GtpGame> Player<G> for GtpPlayer<G> {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.seed = seed;
        let empty = Record::new(self.game.clone());
        self.supervisor.prepare(|line, engine| {
            engine.told.clear();
            engine.follow(line, &empty, seed)
        })
    }

    fn choose(&mut self, record: &Record<G>, clock: &Clock, stop: &Stop) -> Answer<G::Move> {
        if let Some(pass) = record.game().pass().filter(|_| !G::SAYS_PASSES && record.must_pass()) {
            return Ok(Decision::Play(Candidate::bare(pass)));
        }
        self.ask_for_move(&[evaluation::KATAGO_GENMOVE], record, clock, stop)
    }

    fn outside_cpu_time(&mut self) -> Duration {
        self.supervisor.cpu_time()
    }

    fn as_counting(&mut self) -> Option<&mut dyn CountingPlayer<G>> {
        Some(self)
    }

    fn as_program(&mut self) -> Option<&mut dyn ProgramPlayer<G>> {
        Some(self)
    }
}

impl<G: GtpGame> CountingPlayer<G> for GtpPlayer<G> {
    fn dead_stones(&mut self, record: &Record<G>) -> Result<Option<Vec<G::Move>>, PlayerError> {
        self.supervisor.talk_off_the_clock(|line, engine| {
            engine.follow(line, record, self.seed)?;
            let read = |word| {
                let stone = record.game().parse_move(word);
                stone.map_err(|_| format!("listed {} among the dead stones", quoted(word)))
            };
            let listed = engine.offer(line, "final_status_list dead")?;
            listed.as_deref().map(|list| list.split_whitespace().map(read).collect()).transpose()
        })
    }

    fn clean_up(&mut self, record: &Record<G>, clock: &Clock, stop: &Stop) -> Answer<G::Move> {
        self.ask_for_move(&[CLEAN_UP, evaluation::KATAGO_GENMOVE], record, clock, stop)
    }
}

impl<G: GtpGame> ProgramPlayer<G> for GtpPlayer<G> {
    fn own_name(&self) -> Option<&str> {
        self.supervisor.session()?.name.as_deref()
    }

    fn try_out(
        &mut self,
        opening: &Record<G>,
        clock: &Clock,
    ) -> Result<Option<String>, PlayerError> {
        self.supervisor.talk_off_the_clock(|line, engine| {
            engine.follow(line, opening, self.seed)?;
            Ok(engine.check_clock(clock)?.map(str::to_owned))
        })
    }

    fn set_parameter(&mut self, name: &str, value: &str) -> Result<bool, PlayerError> {
        let given = self.supervisor.program.set_command.clone();
        let taken = self.supervisor.prepare(|line, engine| {
            let listed = SET_COMMANDS.into_iter().find(|&command| engine.knows(command));
            let Some(setter) = given.as_deref().or(listed) else { return Ok(None) };
            let command = format!("{setter} {name} {value}");
            Ok(ask(line, &command)?.is_ok().then_some(command))
        })?;
        let Some(command) = taken else { return Ok(false) };
        self.supervisor.settings.parameters.insert(name.to_owned(), command);
        Ok(true)
    }
}

/// What is known of the running program.
struct Engine {
    name: Option<String>,
    commands: HashSet<String>,
    /// The commands that have brought it to its position, a `genmove` counting as a `play`.
    told: Vec<String>,
    /// How its clock was set up for this game.
    clock: Option<Announcement>,
}

impl Session for Engine {
    fn open(line: &mut dyn Line, settings: &Settings) -> Result<Self, Fault> {
        let listed = ask(line, "list_commands")?.unwrap_or_default();
        let commands = listed.split_whitespace().map(str::to_owned).collect();
        let name = ask(line, "name")?.ok().and_then(|said| tidy_name(&said));
        for command in settings.commands() {
            demand(line, command)?;
        }
        Ok(Self { name, commands, told: Vec::new(), clock: None })
    }
}

impl Engine {
    fn knows(&self, command: &str) -> bool {
        self.commands.contains(command)
    }

    /// Brings the program to the end of `record`: from where it is if that lies on the way, or
    /// else from the start.
    fn follow<G: GtpGame>(
        &mut self,
        line: &mut dyn Line,
        record: &Record<G>,
        seed: u64,
    ) -> Result<(), Fault> {
        let script = self.script(record, seed)?;
        if self.told.is_empty() || !script.starts_with(&self.told) {
            self.told.clear();
            self.clock = None;
        }
        for command in &script[self.told.len()..] {
            demand(line, command)?;
        }
        self.told = script;
        Ok(())
    }

    fn script<G: GtpGame>(&self, record: &Record<G>, seed: u64) -> Result<Vec<String>, Fault> {
        let knows = |command: &str| self.knows(command);
        let mut script = G::set_up_commands(record, &knows)?;
        if knows("plywood-seed") {
            script.push(format!("plywood-seed {seed}"));
        } else if knows("set_random_seed") {
            // GNU Go reads a C int, and takes 0 to mean the time of day.
            script.push(format!("set_random_seed {}", seed % i32::MAX as u64 + 1));
        }
        let game = record.game();
        let moves = record.moves().iter().enumerate();
        let said = moves.filter(|&(_, &mv)| G::SAYS_PASSES || game.pass() != Some(mv));
        script.extend(said.map(|(plies, &mv)| play(game, record.first_mover().after(plies), mv)));
        Ok(script)
    }

    /// A refusal is let pass: the referee keeps the clock whether or not the program does.
    fn set_clock(&mut self, line: &mut dyn Line, side: Side, clock: &Clock) -> Result<(), Fault> {
        if clock.limit().is_none() {
            return Ok(());
        }
        if self.knows("plywood-clock") {
            let command = format!("plywood-clock {} {}", colour(side), exact_clock::write(clock));
            return self.offer(line, &command).map(drop);
        }
        let is_extended = self.knows("kata-time_settings");
        let told = match is_extended {
            true => Announcement::katago(clock),
            false => Announcement::standard(clock, self.knows("time_left")),
        };
        if self.clock.as_ref().is_none_or(|last| last.period != told.period) {
            let is_taken = self.offer(line, &told.settings)?.is_some();
            if is_extended && !is_taken {
                self.commands.remove("kata-time_settings");
                return self.set_clock(line, side, clock);
            }
        }
        self.offer(line, &format!("time_left {} {}", colour(side), told.left))?;
        self.clock = Some(told);
        Ok(())
    }

    /// Fails if the program cannot be told `clock`, and warns if it will not play as its user expects.
    fn check_clock(&self, clock: &Clock) -> Result<Option<&'static str>, Fault> {
        const IGNORES_IT: &str =
            "takes no notice of the clock, and will forfeit unless its own limits keep it in time";
        const LIFTS_ITS_LEVEL: &str = "lifts its level when it is told the time, and so plays by \
            the clock alone; for a fixed level, play with no clock";

        let name = self.name.as_deref().unwrap_or_default().to_lowercase();
        if clock.limit().is_none()
            || self.knows("plywood-clock")
            || self.knows("kata-time_settings")
        {
            return Ok(None);
        }
        if name.contains("grhino") || !(self.knows("time_settings") || self.knows("time_left")) {
            return Ok(Some(IGNORES_IT));
        }
        check_whole_seconds(clock)?;
        Ok(name.contains("edax").then_some(LIFTS_ITS_LEVEL))
    }

    fn generate_move<G: GtpGame>(
        &mut self,
        line: &mut dyn Line,
        command: &str,
        record: &Record<G>,
    ) -> Result<Decision<G::Move>, Fault> {
        let is_analysed = command == evaluation::KATAGO_GENMOVE;
        let reply = demand(line, &format!("{command} {}", colour(record.mover())))?;
        let (answer, account) =
            if is_analysed { evaluation::split_analysis(&reply) } else { (&*reply, "") };
        if answer.eq_ignore_ascii_case("resign") {
            return Ok(Decision::Resign);
        }
        let mv = legal_move(record, answer)?;
        self.told.push(play(record.game(), record.mover(), mv));
        let asked = self.offer(line, evaluation::LAST_MOVE)?;
        Ok(Decision::Play(evaluation::read(mv, asked.as_deref().unwrap_or(account))))
    }

    /// Sends a command if the program lists it, and gives the text of the reply if it succeeds.
    fn offer(&self, line: &mut dyn Line, command: &str) -> Result<Option<String>, Fault> {
        let is_listed = command.split(' ').next().is_some_and(|name| self.knows(name));
        Ok(if is_listed { ask(line, command)?.ok() } else { None })
    }
}

fn play<G: GtpGame>(game: &G, side: Side, mv: G::Move) -> String {
    format!("play {} {}", colour(side), game.write_move(mv))
}

/// Sends a command that must succeed, and gives the text of the reply.
fn demand(line: &mut dyn Line, command: &str) -> Result<String, Fault> {
    ask(line, command)?.map_err(|message| format!("refused `{command}`: {}", quoted(&message)))
}

/// Sends a command, and gives the text of its success or of its failure.
fn ask(line: &mut dyn Line, command: &str) -> Result<Result<String, String>, Fault> {
    line.send(command);
    read_reply(line).map_err(|fault| format!("{fault} (at `{command}`)"))
}

fn read_reply(line: &mut dyn Line) -> Result<Result<String, String>, Fault> {
    // Banners and logs belong on standard error, but not every program knows that.
    let mut reply = line.receive()?;
    while !is_reply(&reply) {
        reply = line.receive()?;
    }
    loop {
        let more = line.receive()?;
        if more.is_empty() {
            let text = without_id(&reply[1..]).to_owned();
            return Ok(if reply.starts_with('=') { Ok(text) } else { Err(text) });
        }
        reply = reply + "\n" + &more;
    }
}

/// A banner's rule of `=====` is no reply.
fn is_reply(line: &str) -> bool {
    line.strip_prefix(['=', '?']).is_some_and(|rest| !rest.starts_with(['=', '?']))
}

/// No id is ever sent, yet some programs number their replies, with a space first or without.
/// No answer that is needed begins with a digit.
fn without_id(text: &str) -> &str {
    let text = text.trim();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(char::is_whitespace) { rest.trim_start() } else { text }
}
