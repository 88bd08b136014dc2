//! `play`: a game in the terminal, with the count that ends it.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::Args;
use plywood::play::{COLOURS, PlayFlags, play};
use plywood::{Context, Outcome, PlayerFlag};
use plywood_files::FileError;
use plywood_game::{Game, Record, Score, Side};
use plywood_go::sgf::{self, Info};
use plywood_go::{Go, Move, PointSet, Size};
use plywood_go_engine::{Assessment, Tally};
use plywood_protocol::terminal::{Counting, Ending};

use crate::judging::sheet::sheet;
use crate::rules::RuleSetFlags;

#[derive(Args)]
pub struct Play {
    /// Play on from the end of this SGF game, on its board and with its rules and komi
    #[arg(conflicts_with = "size")]
    file: Option<PathBuf>,

    /// The board, such as 13 or 7x5
    #[arg(long, default_value = "9")]
    size: Size,

    /// Start after these moves, such as "E5 C4"
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,

    #[command(flatten)]
    player: PlayerFlag,

    #[command(flatten)]
    rules: RuleSetFlags,

    #[command(flatten)]
    flags: PlayFlags,
}

impl Play {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let mut record = match &self.file {
            None => Record::new(Go::new(self.size, self.rules.rules())),
            Some(path) => {
                let (game, rules) = self.rules.load(path)?;
                game.position(rules).map_err(|cause| FileError::new(path, cause))?.record().clone()
            }
        };
        record.play_text(&self.moves).context("--moves")?;
        let mut player = self.player.build(record.game())?;
        let mut stones = Stones { seed: context.seed, judged: None, dead: PointSet::EMPTY };
        play(record, &mut *player, COLOURS, Some(&mut stones), self.flags, context)
    }
}

/// The state of the stones in the game that ended last.
struct Stones {
    seed: u64,
    judged: Option<Assessment>,
    /// As the person has changed them.
    dead: PointSet,
}

impl Stones {
    fn tally(&self, record: &Record<Go>) -> Tally {
        self.judged.as_ref().expect("the count has begun").tally_with(record, self.dead)
    }
}

impl Counting<Go> for Stones {
    fn remark(&self, record: &Record<Go>) -> String {
        let [black, white] = record.history().prisoners();
        let rules = record.game().rules();
        format!(
            "{} rules, komi {}. Prisoners: Black {black}, White {white}.",
            rules.set.title(),
            rules.komi
        )
    }

    fn begin_count(&mut self, record: &Record<Go>) -> bool {
        self.dead = self.judged.insert(Assessment::of(record, self.seed)).dead;
        record.game().rules().set.removes_dead_stones()
    }

    fn change_group(&mut self, record: &Record<Go>, mv: Move) -> bool {
        let Move::Place(point) = mv else { return false };
        let changed = record.state().board.toggle_dead(self.dead, point);
        std::mem::replace(&mut self.dead, changed) != changed
    }

    fn sheet(&self, record: &Record<Go>) -> String {
        sheet(record.game(), &record.state().board, &self.tally(record))
    }

    fn margin(&self, record: &Record<Go>) -> Score {
        self.tally(record).count.margin()
    }

    fn write(&self, record: &Record<Go>, person: Side, ending: Option<Ending>) -> String {
        let result = match ending {
            None => String::new(),
            Some(Ending::Resignation(loser)) => ["W+R", "B+R"][loser.index()].to_owned(),
            Some(Ending::Counting | Ending::Counted) => {
                Info::result_for(Go::points(self.margin(record)))
            }
        };
        let [black, white] = Side::BOTH.map(|side| if side == person { "You" } else { "Plywood" });
        sgf::write(record, &Info { result, ..Info::new(black, white) })
    }
}
