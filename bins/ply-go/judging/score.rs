//! `score`: counts a finished game.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use plywood::{Context, Outcome, warn};
use plywood_files::display_name;
use plywood_game::{Game, Record};
use plywood_go::sgf::{Info, MainLine, Tree};
use plywood_go::{Go, Komi, PointSet, RuleSet, Rules};
use plywood_go_engine::{Assessment, Tally};
use rayon::prelude::*;
use serde_json::json;

use super::sheet::sheet;
use crate::collection::for_each_game;
use crate::rules::RuleSetFlags;
use crate::wording::some_names;

/// So many are shared among the threads, and then reported.
const GAMES_AT_ONCE: usize = 64;

/// Find the dead stones of a finished game, and count it
///
/// The rules are those that the file names, or else those that go with its komi. A file with no komi
/// has none. Neutral points that the players left are filled first.
#[derive(Args)]
#[command(after_help = "Examples:\n  ply-go score game.sgf\n  \
                        ply-go score game.sgf --rules japanese --komi 6.5")]
pub struct Score {
    /// An SGF file, or - for standard input; each of its games is counted at its end
    file: PathBuf,

    #[command(flatten)]
    rules: RuleSetFlags,
}

/// A game at its end.
struct Played {
    line: MainLine,
    record: Record<Go>,
    recorded_result: Option<String>,
}

struct Judged {
    assessment: Assessment,
    tally: Tally,
    /// Those that give the result on record, if it differs.
    other_rules: Option<Rules>,
}

impl Score {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let mut waiting = Vec::new();
        let is_sound = for_each_game(
            &self.file,
            |tree| self.read(tree),
            |number, played| {
                waiting.push((number, played));
                if waiting.len() == GAMES_AT_ONCE {
                    self.count(std::mem::take(&mut waiting), context)?;
                }
                Ok(true)
            },
        )?;
        self.count(waiting, context)?;
        Ok(Outcome::failed_if(!is_sound))
    }

    fn read(&self, tree: &Tree) -> Result<Played> {
        let (line, rules) = self.rules.apply(MainLine::from_tree(tree)?, &self.file)?;
        let record = line.position(rules.with_komi(Komi::default()))?.record().clone();
        Ok(Played { line, record, recorded_result: tree.info("RE").map(str::to_owned) })
    }

    fn count(&self, games: Vec<(usize, Played)>, context: &Context) -> Result<()> {
        let seed = context.seed;
        let judged: Vec<_> = games.par_iter().map(|(_, played)| played.judge(seed)).collect();
        for ((number, played), judged) in games.iter().zip(judged) {
            if *number > 1 {
                context.output.text(format_args!("\ngame {number}"))?;
            }
            self.report(*number, played, &judged, context)?;
        }
        Ok(())
    }

    fn report(
        &self,
        game: usize,
        played: &Played,
        judged: &Judged,
        context: &Context,
    ) -> Result<()> {
        let Played { record, recorded_result, .. } = played;
        let (go, board) = (record.game(), &record.state().board);
        let size = go.size();
        let Judged { assessment, tally, other_rules } = judged;
        let Tally { count, ending, open } = tally;
        let margin = Go::points(count.margin());
        let result = &Info::result_for(margin);
        if !open.is_empty() {
            let (file, places) = (display_name(&self.file), some_names(size, *open));
            warn(format_args!("{file}: game {game} looks unfinished: it is open at {places}"));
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
        let added =
            ending.iter().map(|&(side, it)| json!({ "side": side, "move": size.write_point(it) }));
        let hundredths = |share: f32| (100.0 * f64::from(share)).round() / 100.0;
        let ownership = size.points_from_the_top().map(|point| assessment.ownership[point.index()]);
        let report = json!({
            "game": game,
            "rules": go.rules().set.name(),
            "komi": go.rules().komi.points(),
            "margin": margin,
            "result": result,
            "recorded_result": recorded_result,
            "recorded_by": other_rules.map(|it| json!({ "rules": it.set.name(), "komi": it.komi.points() })),
            "dead": names(count.dead),
            "seki": names(count.seki),
            "added": Vec::from_iter(added),
            "open": names(*open),
            "black": black,
            "white": white,
            "finished": open.is_empty(),
            "ownership": Vec::from_iter(ownership.map(hundredths)),
        });
        let mut text = format!("{}\nresult  {result}", sheet(go, board, tally));
        // The file's text must not get to drive the terminal.
        text.extend(
            recorded_result.iter().map(|it| format!("; the file says {}", it.escape_debug())),
        );
        text.extend(
            other_rules.map(|it| format!(", as --rules {} --komi {} gives", it.set, it.komi)),
        );
        Ok(context.output.result(&report, text)?)
    }
}

impl Played {
    fn judge(&self, seed: u64) -> Judged {
        let assessment = Assessment::of(&self.record, seed);
        let tally = assessment.tally(&self.record);
        let other_rules = self.rules_for_its_result(&assessment, Go::points(tally.count.margin()));
        Judged { assessment, tally, other_rules }
    }

    /// Usual rules that give the result on record, if that is a margin and not this one.
    fn rules_for_its_result(&self, assessment: &Assessment, margin: f64) -> Option<Rules> {
        let (winner, lead) = self.recorded_result.as_ref()?.split_once('+')?;
        let sign = [("B", 1.0), ("W", -1.0)].into_iter().find(|&(side, _)| side == winner)?.1;
        let recorded = Some(sign * lead.parse::<f64>().ok()?).filter(|&it| it != margin)?;
        let used = self.record.game().rules();
        let sets =
            [used.set, RuleSet::Japanese, RuleSet::Chinese, RuleSet::Aga, RuleSet::NewZealand];
        let margin_without_komi = |set: RuleSet| {
            let mut line = self.line.clone();
            line.set_komi(Komi::default());
            let replay = line.replay(Rules { set, ..used }).0;
            (set, Go::points(assessment.tally(replay.record()).count.margin()))
        };
        let margins = sets.map(margin_without_komi);
        // A komi that a file states is seldom wrong, but one of nothing often is.
        let usual = margins.map(|(set, margin)| (set.rules(), margin));
        let stated = usual.map(|(rules, margin)| (rules.with_komi(used.komi), margin));
        let mut tries =
            stated.into_iter().chain(usual.into_iter().filter(|_| used.komi.points() == 0.0));
        tries
            .find(|(rules, margin)| margin - rules.komi.points() == recorded)
            .map(|(rules, _)| rules)
    }
}
