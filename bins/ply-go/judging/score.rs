//! `score`: counts a finished game.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use plywood::{Context, Outcome, warn};
use plywood_files::display_name;
use plywood_game::{Game, Record};
use plywood_go::sgf::{Info, MainLine, Tree};
use plywood_go::{Go, Komi, PointSet};
use plywood_go_engine::Assessment;
use serde_json::json;

use super::sheet::sheet;
use crate::collection::for_each_game;
use crate::rules::RuleSetFlags;

/// Find the dead stones of a finished game, and count it
///
/// The rules are those that the file names, or else chinese. A file with no komi has none.
#[derive(Args)]
#[command(after_help = "Examples:\n  ply-go score game.sgf\n  \
                        ply-go score game.sgf --rules japanese --komi 6.5")]
pub struct Score {
    /// An SGF file, or - for standard input; each of its games is counted at its end
    file: PathBuf,

    #[command(flatten)]
    rules: RuleSetFlags,
}

/// Neutral points that players leave unfilled are a smaller share of the board than this.
const OPEN_SHARE: f64 = 0.15;

impl Score {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let read = |tree: &Tree| Ok((self.end_of(tree)?, tree.info("RE").map(str::to_owned)));
        let is_sound = for_each_game(&self.file, read, |number, (record, recorded_result)| {
            if number > 1 {
                context.output.text(format_args!("\ngame {number}"))?;
            }
            self.report(number, &record, recorded_result.as_deref(), context).map(|()| true)
        })?;
        Ok(Outcome::failed_if(!is_sound))
    }

    fn end_of(&self, tree: &Tree) -> Result<Record<Go>> {
        let (game, rules) = self.rules.apply(MainLine::from_tree(tree)?, &self.file)?;
        Ok(game.position(rules.with_komi(Komi::default()))?.record().clone())
    }

    fn report(
        &self,
        game: usize,
        record: &Record<Go>,
        recorded_result: Option<&str>,
        context: &Context,
    ) -> Result<()> {
        let (go, board) = (record.game(), &record.state().board);
        let size = go.size();
        let assessment = Assessment::new(go, record.state(), context.seed);
        let count = &assessment.count(record);
        let margin = Go::points(count.margin());
        let result = &Info::result_for(margin);

        let open = assessment.contested.len();
        if open as f64 > OPEN_SHARE * size.area() as f64 {
            let file = display_name(&self.file);
            warn(format_args!(
                "{file}: game {game} looks unfinished: {open} points are still open"
            ));
        }
        let names = |points: PointSet| Vec::from_iter(points.map(|point| size.write_point(point)));
        let [black, white] = [0, 1].map(|side| {
            json!({
                "territory": count.territory[side].len(),
                "stones": count.stones[side],
                "prisoners": count.prisoners[side],
                "total": Go::points(count.totals[side]),
            })
        });
        let hundredths = |share: f32| (100.0 * f64::from(share)).round() / 100.0;
        let ownership = size.points_from_the_top().map(|point| assessment.ownership[point.index()]);
        let report = json!({
            "game": game,
            "rules": go.rules().set.name(),
            "komi": go.rules().komi.points(),
            "margin": margin,
            "result": result,
            "recorded_result": recorded_result,
            "dead": names(count.dead),
            "seki": names(count.seki),
            "black": black,
            "white": white,
            "finished": open == 0,
            "ownership": Vec::from_iter(ownership.map(hundredths)),
        });
        // The file's text must not get to drive the terminal.
        let beside = recorded_result.map(|text| format!("; the file says {}", text.escape_debug()));
        let sheet = sheet(go, board, count);
        let text = format_args!("{sheet}\nresult  {result}{}", beside.unwrap_or_default());
        Ok(context.output.result(&report, text)?)
    }
}
