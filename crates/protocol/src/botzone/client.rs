use std::time::Duration;

use plywood_game::{
    Answer, Candidate, Clock, Decision, Player, PlayerError, ProgramPlayer, Record, Stop,
};
use plywood_othello::{Move, Othello, Position};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Cell, Form, KEEP_RUNNING};
use crate::bot::{answered, try_opening};
use crate::program::{
    Fault, Line, Oversight, Program, Session, Settings, Supervisor, legal_move, quoted,
};

/// A Botzone bot as a player of Othello. It is started for each turn, unless it asks to keep running.
pub struct BotzonePlayer {
    supervisor: Supervisor<Bot>,
    form: Form,
    /// Whether it asks to keep running, once it has been tried. If not, its input is closed, since
    /// it may read to the end.
    keeps_running: Option<bool>,
    /// The game up to its last answer.
    told: Vec<Move>,
    /// What it has stored for its next turn, and for all later games.
    data: Value,
    global_data: Value,
}

struct Bot;

impl Session for Bot {
    const TAKES_QUIT: bool = false;

    fn open(_: &mut dyn Line, _: &Settings) -> Result<Self, Fault> {
        Ok(Self)
    }
}

#[derive(Deserialize)]
struct Reply {
    response: Cell,
    #[serde(default)]
    data: Value,
    #[serde(default)]
    globaldata: Value,
}

impl BotzonePlayer {
    /// Checks that the bot answers, and learns whether it keeps running.
    pub fn start(oversight: Oversight, program: Program, form: Form) -> Result<Self, PlayerError> {
        let stop = oversight.stop.clone();
        let mut bot = Self {
            supervisor: Supervisor::new(program, Settings::default(), oversight),
            form,
            keeps_running: None,
            told: Vec::new(),
            data: Value::Null,
            global_data: Value::Null,
        };
        bot.take_turn(&Record::new(Othello), &Clock::UNLIMITED, &stop)?;
        bot.global_data = Value::Null;
        bot.forget_game();
        Ok(bot)
    }

    fn forget_game(&mut self) {
        self.supervisor.end();
        self.told.clear();
        self.data = Value::Null;
    }

    fn take_turn(
        &mut self,
        record: &Record<Othello>,
        clock: &Clock,
        stop: &Stop,
    ) -> Result<Move, PlayerError> {
        let (input, form) = (self.input(record.moves()), self.form);
        let stays_open = self.keeps_running == Some(true);
        let (mv, reply, asks_to_stay) = self.supervisor.talk(clock, stop, |line, _| {
            input.iter().for_each(|text| line.send(text));
            if !stays_open {
                line.close();
            }
            let mut output = Vec::new();
            let asks_to_stay = loop {
                match line.receive_or_end()? {
                    Some(text) if text != KEEP_RUNNING => output.push(text),
                    last => break last.is_some(),
                }
            };
            let reply = read_reply(form, &output)?;
            let off_the_board = || format!("answered {}, which is off the board", reply.response);
            let mv = reply.response.to_move().ok_or_else(off_the_board)?;
            Ok((legal_move(record, &mv.to_string())?, reply, asks_to_stay))
        })?;
        self.keeps_running = Some(stays_open || asks_to_stay);
        if !(stays_open && asks_to_stay) {
            self.supervisor.end();
        }
        self.data = reply.data;
        if !reply.globaldata.is_null() {
            self.global_data = reply.globaldata;
        }
        Ok(mv)
    }

    fn input(&self, moves: &[Move]) -> Vec<String> {
        let as_black = moves.len().is_multiple_of(2).then_some(Cell::NONE);
        let cells = Vec::from_iter(as_black.into_iter().chain(moves.iter().map(|&mv| mv.into())));
        let request = cells[cells.len() - 1];
        let stored = [("data", &self.data), ("globaldata", &self.global_data)];
        match (self.form, self.supervisor.session()) {
            (Form::Json, Some(_)) => vec![json!(request).to_string()],
            (Form::Simple, Some(_)) => vec![request.to_string()],
            (Form::Json, None) => {
                let [requests, responses] =
                    [0, 1].map(|first| Vec::from_iter(cells.iter().skip(first).step_by(2)));
                let mut input = json!({ "requests": requests, "responses": responses });
                for (key, value) in stored.into_iter().filter(|it| !it.1.is_null()) {
                    input[key] = value.clone();
                }
                vec![input.to_string()]
            }
            (Form::Simple, None) => {
                let mut lines = vec![cells.len().div_ceil(2).to_string()];
                lines.extend(cells.iter().map(Cell::to_string));
                let count = stored.iter().rposition(|it| !it.1.is_null()).map_or(0, |it| it + 1);
                lines.extend(stored[..count].iter().map(|it| it.1.as_str().unwrap_or("").into()));
                lines
            }
        }
    }
}

/// In the simple form, the response is followed by a line to debug by, the data and the global data.
fn read_reply(form: Form, output: &[String]) -> Result<Reply, Fault> {
    let output = &output[output.iter().take_while(|line| line.is_empty()).count()..];
    let first = output.first().ok_or("ended its turn with no answer")?;
    let stored = |text: String| if text.is_empty() { Value::Null } else { text.into() };
    match (form, Cell::from_words(first)) {
        (Form::Json, Some(_)) => Err(format!("answered {}, as if of format=simple", quoted(first))),
        (Form::Json, None) => serde_json::from_str(&output.join("\n"))
            .map_err(|cause| format!("answered {}, which is no response: {cause}", quoted(first))),
        (Form::Simple, None) => Err(format!("answered {}, where \"x y\" belongs", quoted(first))),
        (Form::Simple, Some(response)) => Ok(Reply {
            response,
            data: stored(output.get(2).cloned().unwrap_or_default()),
            globaldata: stored(output.get(3..).unwrap_or_default().join("\n").trim_end().into()),
        }),
    }
}

impl Player<Othello> for BotzonePlayer {
    fn new_game(&mut self, _: u64) -> Result<(), PlayerError> {
        self.forget_game();
        Ok(())
    }

    fn choose(&mut self, record: &Record<Othello>, clock: &Clock, stop: &Stop) -> Answer<Move> {
        if Position::start_of(record) != Position::START {
            return Err(PlayerError::new("cannot be told a set position, but only moves"));
        }
        let plies = record.moves().len();
        let since = answered(&self.told, record);
        if since.is_none() {
            self.forget_game();
        }
        // The site asks even for a forced pass, and a referee here does not.
        for passed in (since.map_or(plies, |it| it + 1)..plies).step_by(2) {
            self.take_turn(&record.after(passed), clock, stop)?;
        }
        let mv = self.take_turn(record, clock, stop)?;
        self.told = [record.moves(), &[mv]].concat();
        Ok(Decision::Play(Candidate::bare(mv)))
    }

    fn outside_cpu_time(&mut self) -> Duration {
        self.supervisor.cpu_time()
    }

    fn as_program(&mut self) -> Option<&mut dyn ProgramPlayer<Othello>> {
        Some(self)
    }
}

impl ProgramPlayer<Othello> for BotzonePlayer {
    fn try_out(
        &mut self,
        opening: &Record<Othello>,
        _: &Clock,
    ) -> Result<Option<String>, PlayerError> {
        let stop = self.supervisor.stop();
        try_opening(self, opening, &stop).map(|()| None)
    }
}
