//! A game in a terminal between a person and a player.

mod console;
mod counting;

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use plywood_files::write_atomic;
use plywood_game::{
    Candidate, Clock, Decision, IllegalMove, Notation, Player, Record, Side, Stop, Value,
};

pub use self::console::Console;
pub use self::counting::{Counting, Ending};

const HELP: &str = "Type a move, or one of:
  moves   list the legal moves
  hint    show the best moves
  undo    take back your last move
  swap    change sides
  resign  give up
  new     start again
  quit    leave";

const HELP_WITH_COUNTING: &str = "  save F  write the game to the file F
Two passes end the game. If there are dead stones to agree on, type one to change its group, or:
  accept  take the count as it stands
  resume  play on";

/// How many moves `hint` shows.
const HINTS: usize = 3;

/// An engine with no limit of its own analyses until it is stopped.
const HINT_TIME: Duration = Duration::from_secs(2);

fn player_failed(cause: impl Display) -> io::Error {
    io::Error::other(format!("the player: {cause}"))
}

/// A game in progress, and what each of the person's commands does to it.
pub struct Terminal<'a, G: Notation> {
    record: Record<G>,
    /// How many moves the record came with.
    start: usize,
    player: &'a mut dyn Player<G>,
    person: Side,
    names: [&'a str; 2],
    counting: Option<&'a mut dyn Counting<G>>,
    console: Console<'a>,
    ending: Option<Ending>,
    /// The file that was saved last, which alone may be written over.
    saved: Option<PathBuf>,
}

impl<'a, G: Notation> Terminal<'a, G> {
    /// `names` are those of the first side and the second.
    pub fn new(
        record: Record<G>,
        player: &'a mut dyn Player<G>,
        person: Side,
        names: [&'a str; 2],
        counting: Option<&'a mut dyn Counting<G>>,
        console: Console<'a>,
    ) -> Self {
        let start = record.moves().len();
        Self { record, start, player, person, names, counting, console, ending: None, saved: None }
    }

    /// Carries out commands until the person quits or the input ends.
    pub fn run(mut self) -> io::Result<()> {
        self.say(format!("You are {}. Type a move, or \"help\".", self.name(self.person)))?;
        self.continue_game()?;
        while let Some(line) = self.console.ask()? {
            let is_counting = self.ending == Some(Ending::Counting);
            let (first_word, rest) = line.split_once(' ').unwrap_or((&line, ""));
            let is_save = first_word.eq_ignore_ascii_case("save");
            match line.to_lowercase().as_str() {
                "quit" | "exit" | "q" => break,
                "" => {}
                "help" | "?" => self.help()?,
                "moves" => self.list_moves()?,
                "hint" => self.hint()?,
                "undo" => self.undo()?,
                "swap" => self.swap()?,
                "new" => self.restart()?,
                "resign" => self.resign()?,
                "accept" if is_counting => self.end(Ending::Counted)?,
                "resume" | "play on" if is_counting => self.resume()?,
                _ if is_save => {
                    let outcome = self.save(Path::new(rest.trim()));
                    self.say(outcome)?;
                }
                _ if is_counting => self.change_group(&line)?,
                _ => self.play_typed(&line)?,
            }
        }
        Ok(())
    }

    fn say(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.console.output, "{text}")
    }

    fn help(&mut self) -> io::Result<()> {
        self.say(HELP)?;
        if self.counting.is_some() { self.say(HELP_WITH_COUNTING) } else { Ok(()) }
    }

    fn name(&self, side: Side) -> &str {
        self.names[side.index()]
    }

    fn is_over(&self) -> bool {
        self.ending.is_some() || self.record.margin().is_some()
    }

    /// Plays the player's moves and the person's forced passes, and then shows the position.
    fn continue_game(&mut self) -> io::Result<()> {
        self.ending = None;
        while !self.is_over() {
            if self.record.mover() != self.person {
                self.play_reply()?;
            } else if self.record.must_pass()
                && let Some(pass) = self.record.game().pass()
            {
                self.say("You have no move, and pass.")?;
                self.record.play(pass);
            } else {
                break;
            }
        }
        if self.ending.is_none() && self.is_over() {
            let is_open =
                self.counting.as_mut().is_some_and(|counting| counting.begin_count(&self.record));
            self.ending = Some(if is_open { Ending::Counting } else { Ending::Counted });
        }
        self.show()
    }

    fn show(&mut self) -> io::Result<()> {
        let diagram = self.record.diagram();
        let board = match (&self.counting, self.ending) {
            (None, _) => diagram,
            (Some(counting), Some(Ending::Counting | Ending::Counted)) => {
                counting.sheet(&self.record)
            }
            (Some(counting), _) => format!("{diagram}\n{}", counting.remark(&self.record)),
        };
        self.say(format!("\n{}\n\n{}", board.trim_end(), self.status()))
    }

    fn play_reply(&mut self) -> io::Result<()> {
        let decision = self.player.choose(&self.record, &Clock::UNLIMITED, &Stop::new());
        match decision.map_err(player_failed)? {
            Decision::Resign => self.ending = Some(Ending::Resignation(!self.person)),
            Decision::Play(choice) => {
                self.record.try_play(choice.mv).map_err(player_failed)?;
                self.say(format!("{} plays {}.", self.name(!self.person), self.describe(&choice)))?;
            }
        }
        Ok(())
    }

    fn status(&self) -> String {
        let result = match self.ending {
            None => return format!("{} to move.", self.name(self.person)),
            Some(Ending::Resignation(loser)) => format!("{} resigns", self.name(loser)),
            Some(Ending::Counted) => self.result(),
            Some(Ending::Counting) => {
                let choices = "Type \"accept\", a stone to change its group, or \"resume\".";
                return format!("By this count: {}. {choices}", self.result());
            }
        };
        let moves = self.record.written_moves().join(" ");
        format!("{result}. The moves: {moves}\nType \"new\", \"undo\" or \"quit\".")
    }

    fn result(&self) -> String {
        let counted = self.counting.as_ref().map(|counting| counting.margin(&self.record));
        match counted.or(self.record.margin()).unwrap_or(0) {
            0 => "The game is drawn".to_owned(),
            margin => {
                let winner = if margin > 0 { Side::Black } else { Side::White };
                format!("{} wins by {}", self.name(winner), G::points(margin.abs()))
            }
        }
    }

    fn describe(&self, candidate: &Candidate<G::Move>) -> String {
        let mv = self.record.game().write_move(candidate.mv);
        match candidate.value {
            // Adding zero turns -0 into 0.
            Some(Value::Exact(margin)) => format!("{mv} (exactly {:+})", margin + 0.0),
            Some(Value::Estimate(margin) | Value::Heuristic(margin)) => {
                format!("{mv} (about {margin:+.1})")
            }
            Some(Value::WinRate(share)) => format!("{mv} (wins {:.0}%)", 100.0 * share),
            None => mv,
        }
    }

    fn play_typed(&mut self, text: &str) -> io::Result<()> {
        if self.is_over() {
            return self.say(self.status());
        }
        match self.record.game().parse_move(text).map(|mv| self.record.try_play(mv)) {
            Ok(Ok(())) => self.continue_game(),
            Ok(Err(IllegalMove::Forbidden { text, legal, .. })) => {
                self.say(format!("{text} is illegal; you can play {legal}"))
            }
            Ok(Err(illegal)) => self.say(illegal.to_string()),
            Err(unreadable) => self.say(format!("{unreadable}, or \"help\"")),
        }
    }

    fn list_moves(&mut self) -> io::Result<()> {
        let game = self.record.game();
        let moves: Vec<_> = self.record.legal_moves().map(|mv| game.write_move(mv)).collect();
        self.say(if self.is_over() { self.status() } else { moves.join(" ") })
    }

    fn hint(&mut self) -> io::Result<()> {
        if self.is_over() {
            return self.say(self.status());
        }
        let mut best = Vec::new();
        let mut keep = |candidates: &[Candidate<G::Move>]| best = candidates.to_vec();
        let analyze = |stop: &Stop| self.player.analyze(&self.record, HINTS, stop, &mut keep);
        Stop::new().within(HINT_TIME, analyze).map_err(player_failed)?;
        let hints: Vec<_> = best.iter().map(|candidate| self.describe(candidate)).collect();
        self.say(if hints.is_empty() { "The player has no hint.".into() } else { hints.join(", ") })
    }

    /// Goes back to the last position in which the person had a choice.
    fn undo(&mut self) -> io::Result<()> {
        let last = self.record.last_choice(self.person).filter(|&plies| plies >= self.start);
        let Some(plies) = last else { return self.say("You have no move to take back.") };
        self.record.truncate(plies);
        self.continue_game()
    }

    fn swap(&mut self) -> io::Result<()> {
        self.person = !self.person;
        self.say(format!("You are {}.", self.name(self.person)))?;
        self.continue_game()
    }

    fn restart(&mut self) -> io::Result<()> {
        self.record.truncate(self.start);
        self.continue_game()
    }

    fn resign(&mut self) -> io::Result<()> {
        match self.ending {
            None | Some(Ending::Counting) => self.end(Ending::Resignation(self.person)),
            Some(_) => self.say(self.status()),
        }
    }

    fn end(&mut self, ending: Ending) -> io::Result<()> {
        self.ending = Some(ending);
        self.say(self.status())
    }

    /// Takes back the person's pass, and the player's if that came after it.
    fn resume(&mut self) -> io::Result<()> {
        while self.record.undo().is_some() && self.record.mover() != self.person {}
        self.start = self.start.min(self.record.moves().len());
        self.continue_game()
    }

    fn change_group(&mut self, text: &str) -> io::Result<()> {
        let typed = self.record.game().parse_move(text).ok().zip(self.counting.as_mut());
        if typed.is_some_and(|(mv, counting)| counting.change_group(&self.record, mv)) {
            self.show()
        } else {
            self.say(format!("{text:?} is no stone. {}", self.status()))
        }
    }

    /// Says what came of it. A failure must not end the game that was to be kept.
    fn save(&mut self, path: &Path) -> String {
        let Some(counting) = &self.counting else { return "This game has no file format.".into() };
        if path.as_os_str().is_empty() {
            return "Name a file, as in \"save game.sgf\".".into();
        }
        if path.exists() && self.saved.as_deref() != Some(path) {
            return format!("{} exists already; choose another name.", path.display());
        }
        match write_atomic(path, counting.write(&self.record, self.person, self.ending)) {
            Ok(()) => format!("Saved as {}.", self.saved.insert(path.to_owned()).display()),
            Err(cause) => format!("Not saved: {cause}"),
        }
    }
}
