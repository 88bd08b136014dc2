//! Go over GTP.

use std::io::{self, BufRead, Write};
use std::path::Path;

use plywood_game::{Game, Player, Record, Side};
use plywood_go::sgf::{self, Info, MainLine};
use plywood_go::{Count, Go, Komi, Move, PointSet, Replay, Rules, Size};

use super::analysis;
use super::server::{self, GtpBoard, Reply};
use super::words::{
    CANNOT_UNDO, CLEAN_UP, ILLEGAL_MOVE, SYNTAX_ERROR, UNACCEPTABLE_SIZE, parse, read_side,
    vertices,
};

/// Counts a game as it stands, for `final_score` and `final_status_list`.
pub type Judge<'a> = dyn FnMut(&Record<Go>) -> Count + 'a;

/// How a Go engine begins, until its controller says otherwise.
#[derive(Clone, Copy, Debug)]
pub struct GoSession {
    /// The board and the rules.
    pub go: Go,
    /// Whether the rule set was chosen. Until one is, a loaded game goes by the rules that it names.
    pub is_rule_set_chosen: bool,
    /// What each game's seed is drawn from.
    pub seed: u64,
    /// Is told what had to be guessed in a loaded file, since GTP has no reply for a warning.
    pub warn: fn(&str),
}

impl GoSession {
    /// Answers commands until `quit` or the end of `input`, which a second thread watches during
    /// an analysis.
    pub fn serve(
        self,
        player: &mut dyn Player<Go>,
        judge: &mut Judge,
        input: impl BufRead + Send,
        output: impl Write,
    ) -> io::Result<()> {
        let Self { go, is_rule_set_chosen, seed, warn } = self;
        let line = MainLine::new(go.size());
        let rules = go.rules();
        let replay = Replay::new(go);
        let board = GoBoard { line, rules, is_rule_set_chosen, replay, judge, judged: None, warn };
        server::serve(board, player, seed, Some(analysis::until_input), input, output)
    }
}

struct GoBoard<'a, 'b> {
    /// All that has been set up and played. To undo, or to change the rules, it is replayed.
    line: MainLine,
    rules: Rules,
    is_rule_set_chosen: bool,
    replay: Replay,
    warn: fn(&str),
    judge: &'a mut Judge<'b>,
    /// The count of this position, since it is slow and a GUI asks several times.
    judged: Option<Count>,
}

impl GoBoard<'_, '_> {
    fn go(&self) -> Go {
        *self.replay.record().game()
    }

    fn follow(&mut self, mut line: MainLine) {
        line.set_komi(self.rules.komi);
        let mut rules = self.rules;
        if !self.is_rule_set_chosen {
            let likely = line.likely_rules();
            rules.set = likely.set;
            rules.suicide |= likely.suicide;
        }
        self.replay = line.replay(rules).0;
        self.line = line;
        self.judged = None;
    }

    fn set_rules(&mut self, rules: Rules) {
        self.rules = rules;
        self.follow(self.line.clone());
    }

    /// The controller sends the komi by itself, so it stays.
    fn choose_rule_set(&mut self, name: &str) -> Result<(), &'static str> {
        let rules = Rules::known_as(name).ok_or("unknown rules")?;
        self.is_rule_set_chosen = true;
        self.set_rules(rules.with_komi(self.rules.komi));
        Ok(())
    }

    fn set_size(&mut self, width: &str, height: &str) -> Result<(), &'static str> {
        let side = |word| usize::try_from(parse::<i64>(word)?).map_err(|_| UNACCEPTABLE_SIZE);
        self.follow(MainLine::new(
            Size::new(side(width)?, side(height)?).ok_or(UNACCEPTABLE_SIZE)?,
        ));
        Ok(())
    }

    /// Any komi between two whole numbers picks the same winner as the half between them.
    fn set_komi(&mut self, points: f64) -> Result<(), &'static str> {
        let rounded = if points.fract() == 0.0 { points } else { points.floor() + 0.5 };
        self.set_rules(self.rules.with_komi(Komi::from_points(rounded).ok_or(SYNTAX_ERROR)?));
        Ok(())
    }

    fn undo(&mut self) -> Result<(), &'static str> {
        let mut line = self.line.clone();
        line.truncate(self.line.moves().count().checked_sub(1).ok_or(CANNOT_UNDO)?);
        self.follow(line);
        Ok(())
    }

    /// Loads a game up to, and not including, the move of the given number.
    fn load(&mut self, file: &str, before_move: usize) -> Reply {
        let cannot_load = |cause: &dyn std::fmt::Display| format!("cannot load file: {cause}");
        // To the file reader `-` is standard input, which here is the controller.
        let path = Path::new(if file == "-" { "./-" } else { file });
        let mut line = sgf::load(path).map_err(|cause| cannot_load(&cause))?;
        line.truncate(before_move.saturating_sub(1));
        let end = line.position(self.rules).map_err(|cause| cannot_load(&cause))?;
        let unknown_rules = line.rules().err().filter(|_| !self.is_rule_set_chosen);
        let unknown_rules = unknown_rules.map(|cause| format!("{cause}; it is left out"));
        for warning in line.warnings.iter().chain(&unknown_rules) {
            (self.warn)(&format!("{file}: {warning}"));
        }
        self.rules = end.record().game().rules();
        self.follow(line);
        Ok(end.position().mover.to_string().to_lowercase())
    }

    fn place_handicap(&mut self, stones: Result<PointSet, &'static str>) -> Reply {
        let size = self.line.size();
        if self.replay.position().board.empty().len() < size.area() {
            return Err("board not empty".to_owned());
        }
        let stones = stones?;
        let mut line = MainLine::new(size);
        line.place_handicap(stones).map_err(|cause| cause.to_string())?;
        self.follow(line);
        Ok(self.write_points(stones))
    }

    fn listed_stones(&self, vertices: &[&str]) -> Result<PointSet, &'static str> {
        let size = self.line.size();
        let stones = vertices.iter().map(|vertex| size.parse_point(vertex).ok());
        let is_sound =
            |set: &PointSet| set.len() == vertices.len() && (2..size.area()).contains(&set.len());
        stones.collect::<Option<_>>().filter(is_sound).ok_or("bad vertex list")
    }

    fn write_points(&self, points: PointSet) -> String {
        vertices(&self.go(), points.map(Move::Place))
    }

    fn count(&mut self) -> Count {
        let record = self.replay.record();
        *self.judged.get_or_insert_with(|| match record.game().rules().set.removes_dead_stones() {
            true => (self.judge)(record),
            false => {
                let (board, none) = (&record.state().board, PointSet::EMPTY);
                record.game().count(board, record.history(), none, none)
            }
        })
    }

    /// The strings that have this status, one to a line.
    fn status_list(&mut self, status: &str) -> Reply {
        let board = self.replay.position().board;
        let mut stones = match status {
            "dead" => self.count().dead,
            "seki" => self.count().seki,
            "alive" => {
                let Count { dead, seki, .. } = self.count();
                (board.stones(Side::Black) | board.stones(Side::White)) - dead - seki
            }
            _ => return Err(SYNTAX_ERROR.to_owned()),
        };
        let mut lines = Vec::new();
        while let Some(stone) = stones.first() {
            let string = board.string(stone) | PointSet::single(stone);
            lines.push(self.write_points(string));
            stones -= string;
        }
        Ok(lines.join("\n"))
    }

    fn legal_points(&self, side: Side) -> PointSet {
        let is_legal = |&point: &_| self.replay.check(side, Move::Place(point)).is_ok();
        self.line.size().points().filter(is_legal).collect()
    }
}

impl GtpBoard for GoBoard<'_, '_> {
    type Game = Go;

    const COMMANDS: &'static [&'static str] = &[
        "boardsize",
        "rectangular_boardsize",
        "clear_board",
        "komi",
        "undo",
        "fixed_handicap",
        "place_free_handicap",
        "set_free_handicap",
        "loadsgf",
        "final_score",
        "final_status_list",
        "all_legal",
        "list_stones",
        "gogui-analyze_commands",
        "kgs-rules",
        CLEAN_UP,
        "plywood-rule-set",
        "plywood-rules",
    ];

    const RESTARTS: &'static [&'static str] =
        &["boardsize", "rectangular_boardsize", "clear_board", "loadsgf"];

    /// Lizzie takes any engine for Leela Zero, and wants a version of that which has `lz-analyze`.
    const VERSION: &'static str = concat!("0.17 compatible, release ", env!("CARGO_PKG_VERSION"));

    fn record(&self) -> &Record<Go> {
        self.replay.record()
    }

    fn turn_of(&self, side: Side) -> Result<Option<Record<Go>>, String> {
        let mut replay = self.replay.clone();
        replay.give_turn(side);
        Ok((!replay.record().must_pass()).then(|| replay.record().clone()))
    }

    fn play(&mut self, side: Side, mv: Move) -> Result<(), String> {
        self.replay.check(side, mv).map_err(|_| ILLEGAL_MOVE)?;
        self.judged = None;
        self.line.play(side, mv).map_err(|cause| cause.to_string())?;
        Ok(self.replay.play(side, mv).map_err(|_| ILLEGAL_MOVE)?)
    }

    fn execute(&mut self, name: &str, arguments: &[&str]) -> Reply {
        match (name, arguments) {
            ("final_score", _) => return Ok(Info::result_for(Go::points(self.count().margin()))),
            ("final_status_list", [status]) => return self.status_list(status),
            ("all_legal", [side]) => {
                return Ok(self.write_points(self.legal_points(read_side(side)?)));
            }
            ("list_stones", [side]) => {
                return Ok(self.write_points(self.replay.position().board.stones(read_side(side)?)));
            }
            ("gogui-analyze_commands", _) => return Ok(ANALYZE_COMMANDS.to_owned()),
            ("loadsgf", [file]) => return self.load(file, usize::MAX),
            ("loadsgf", [file, before_move]) => return self.load(file, parse(before_move)?),
            ("fixed_handicap", [stones]) => {
                return self.place_handicap(
                    self.line.size().fixed_handicap(parse(stones)?).ok_or(BAD_STONE_COUNT),
                );
            }
            ("place_free_handicap", [stones]) => {
                let (size, stones) = (self.line.size(), parse(stones)?);
                let free = (2..size.area()).contains(&stones).then(|| size.free_handicap(stones));
                return self.place_handicap(free.ok_or(BAD_STONE_COUNT));
            }
            ("set_free_handicap", _) => _ = self.place_handicap(self.listed_stones(arguments))?,
            ("boardsize", [side]) => self.set_size(side, side)?,
            ("boardsize" | "rectangular_boardsize", [width, height]) => {
                self.set_size(width, height)?
            }
            ("clear_board", _) => self.follow(MainLine::new(self.line.size())),
            ("komi", [points]) => self.set_komi(parse(points)?)?,
            ("undo", _) => self.undo()?,
            ("kgs-rules" | "plywood-rule-set", [name]) => self.choose_rule_set(name)?,
            ("plywood-rules", [ko, suicide]) => {
                self.set_rules(self.rules.with_ko(parse(ko)?).with_suicide(parse(suicide)?));
            }
            _ => Err(SYNTAX_ERROR)?,
        }
        Ok(String::new())
    }
}

const BAD_STONE_COUNT: &str = "invalid number of stones";

/// GoGui's menu: how to show a reply, a label, and a command in which `%m` is the side to move.
const ANALYZE_COMMANDS: &str = "string/Final Score/final_score
plist/Dead Stones/final_status_list dead
plist/Stones in Seki/final_status_list seki
plist/Legal Moves/all_legal %m
var/Suggest a Move/reg_genmove %m";
