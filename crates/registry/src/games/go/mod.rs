//! Go. A start is its points by rows from the top (`X`, `O` or `-`), then the side to move.

mod counting;
mod files;
mod result;
mod review;
mod scorer;
mod transcript;

use plywood_game::{Game, Record, Score};
use plywood_go::{
    Go, History, Illegal, KoRule, Komi, Move, Position, Replay, RuleSet, Rules, Size,
};
use plywood_go_engine::Assessment;

use crate::batch::Batched;
use crate::error::Error;
use crate::observation::{Encoding, Observed, spread};
use crate::registered::{Level, Registered};
use crate::rules::{Control, Preset, Rule, RuleValues};
use crate::snapshot::{Cell, Grid, Snapshot, View};

pub(crate) use result::recorded_margin;

const SIZE: Rule = Rule::new::<Size>("size", "SIZE", "the board, as 9 or 7x5");
const RULE_SET: Rule = Rule::new::<RuleSet>(
    "rules",
    "NAME",
    "tromp-taylor, chinese, japanese, aga or new-zealand, each with its own komi and ko rule",
)
.implying(RuleSet::TrompTaylor.name());
const KOMI: Rule = Rule::new::<Komi>("komi", "POINTS", "the points that White is given");
const KO: Rule = Rule::new::<KoRule>("ko", "RULE", "none, simple, situational or positional");
const SUICIDE: Rule = Rule::switch(
    "suicide",
    ALLOWED,
    "allow the suicide of more than one stone, or with =false forbid it",
);

const ALLOWED: &str = "allowed";
const FORBIDDEN: &str = "forbidden";
const DEFAULT_SIZE: Size = Size::new(9, 9).unwrap();

impl Registered for Go {
    const NAME: &str = "go";
    const TITLE: &str = "Go";
    const RULES: &[Rule] = &[SIZE, RULE_SET, KOMI, KO, SUICIDE];
    const CONTROLS: &[Control] = &[
        Control::Board { rule: SIZE.name, label: "Board", sizes: &["5", "6", "7", "8", "9"] },
        Control::Presets { rule: RULE_SET.name, label: "Rules", presets },
        Control::Number { rule: KOMI.name, label: "Komi", min: -81.0, max: 81.0, step: 0.5 },
    ];
    const LEVELS: &[Level] = &[
        Level { name: "Beginner", player: "uct:playouts=200" },
        Level { name: "Casual", player: "engine:playouts=100,net=none" },
        Level { name: "Club", player: "engine:playouts=1500,net=none" },
        Level { name: "Expert", player: "engine:playouts=15000,net=none" },
        Level { name: "Master", player: "engine:time=4,net=none" },
        Level { name: "Grandmaster", player: "engine:time=2" },
    ];

    fn from_rules(values: &RuleValues) -> Result<Self, Error> {
        let usual = RULE_SET.read::<RuleSet>(values)?.unwrap_or_default().rules();
        let suicide = match values.get(SUICIDE.name).map(String::as_str) {
            Some(ALLOWED | "true") => true,
            Some(FORBIDDEN | "false") => false,
            None => usual.suicide,
            Some(_) => return Err(SUICIDE.refusal(format!("expected {ALLOWED} or {FORBIDDEN}"))),
        };
        let rules = usual
            .with_komi(KOMI.read(values)?.unwrap_or(usual.komi))
            .with_ko(KO.read(values)?.unwrap_or(usual.ko))
            .with_suicide(suicide);
        Ok(Go::new(SIZE.read(values)?.unwrap_or(DEFAULT_SIZE), rules))
    }

    fn rule_values(&self) -> RuleValues {
        let mut values = values_of(self.rules());
        values.extend([SIZE.entry(self.size())]);
        values
    }

    /// Tromp-Taylor's count with no suicide was once the default, and what its name stood for.
    fn inherit_rules(values: &mut RuleValues, stored: &RuleValues) {
        let is_tromp_taylor =
            |values| matches!(RULE_SET.read(values), Ok(None | Some(RuleSet::TrompTaylor)));
        if is_tromp_taylor(stored) && is_tromp_taylor(values) {
            values.extend([RULE_SET.entry(RuleSet::TrompTaylor)]);
            if let Some(suicide) = stored.get(SUICIDE.name) {
                values.entry(SUICIDE.name.to_owned()).or_insert_with(|| suicide.clone());
            }
        }
    }

    fn broken_rule(record: &Record<Self>, mv: Move) -> Option<(&'static str, String)> {
        if record.state().is_over() {
            return None;
        }
        let reason = record.game().check(record.state(), record.history(), mv).err()?;
        let rule = match reason {
            Illegal::Occupied => "occupied",
            Illegal::Suicide => "suicide",
            Illegal::Ko => "ko",
            Illegal::Superko => "superko",
        };
        Some((rule, reason.to_string()))
    }

    /// Some rules ask for a third pass, and players who disagree play on.
    fn resumes(record: &Record<Self>, mv: Move) -> bool {
        record.state().is_over()
            && record.game().check(record.state(), record.history(), mv).is_ok()
    }

    fn set_up(&self, start: Option<&str>) -> Result<Record<Self>, Error> {
        let Some(text) = start else { return Ok(Record::new(*self)) };
        let position = self.parse_position(text).map_err(Error::start)?;
        let (position, history) = Go::set_up(self, position.board, position.mover);
        Ok(Record::from_state(*self, position, history, position.mover))
    }

    fn set_up_again(record: Record<Self>, text: &str) -> Result<Record<Self>, Error> {
        let Position { board, mover, .. } =
            record.game().parse_position(text).map_err(Error::unusable)?;
        let mut replay = Replay::from(record);
        if board == replay.position().board {
            replay.give_turn(mover)
        } else {
            replay.set_up(board, mover)
        }
        Ok(replay.record().clone())
    }

    fn start_text(record: &Record<Self>) -> Option<String> {
        let start = &record.states()[0];
        let (usual, _) = record.game().start();
        (*start != usual).then(|| record.game().write_position(start))
    }

    fn position_text(record: &Record<Self>) -> String {
        record.game().write_position(record.state())
    }

    fn actions(&self) -> Vec<Move> {
        self.size().points().map(Move::Place).chain([Move::Pass]).collect()
    }

    fn grid(record: &Record<Self>) -> Grid {
        let size = record.game().size();
        let cell = |point| Cell::new(size.write_point(point), record.state().board.get(point));
        Grid { columns: size.width(), cells: size.points_from_the_top().map(cell).collect() }
    }

    fn judge(record: &Record<Self>, view: &View, snapshot: &mut Snapshot) -> Result<(), Error> {
        counting::judge(record, view, snapshot)
    }
}

impl Observed for Go {
    const ENCODING: Option<Encoding<Self>> = Encoding::OF_PLANES;

    #[inline]
    fn observe(&self, position: &Position, [own, other]: [&mut [i8]; 2]) {
        spread(&position.board.stones(position.mover).0, own);
        spread(&position.board.stones(!position.mover).0, other);
    }
}

impl Batched for Go {
    /// With no rule set named, every stone is alive: that needs no judge, and so is far quicker.
    fn batch_rules(values: &mut RuleValues) {
        if !values.contains_key(RULE_SET.name) {
            values.extend([RULE_SET.entry(RuleSet::TrompTaylor)]);
            values.entry(SUICIDE.name.to_owned()).or_insert_with(|| FORBIDDEN.to_owned());
        }
    }

    fn judged_margin(&self, position: &Position, history: &History) -> Option<Score> {
        self.rules().set.removes_dead_stones().then(|| {
            let Assessment { dead, seki, .. } =
                Assessment::new(self, position, View::default().seed);
            position.mover.signed(self.count(&position.board, history, dead, seki).margin())
        })
    }
}

fn values_of(rules: Rules) -> RuleValues {
    RuleValues::from([
        RULE_SET.entry(rules.set),
        KOMI.entry(rules.komi),
        KO.entry(rules.ko),
        SUICIDE.entry(if rules.suicide { ALLOWED } else { FORBIDDEN }),
    ])
}

/// People expect their dead stones to be taken off, so those rules come first.
fn presets() -> Vec<Preset> {
    let mut sets = RuleSet::ALL.to_vec();
    sets.sort_by_key(|set| !set.removes_dead_stones());
    sets.iter().map(|set| Preset { title: set.title(), rules: values_of(set.rules()) }).collect()
}
