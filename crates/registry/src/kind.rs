//! A game's entry in the list. The generic code is compiled here, once for all the programs.

use plywood_arena::{Settings, Standings, Tuned, TuningEvent, TuningPlan};
use plywood_game::Stop;
use plywood_selfplay::{Options, SelfPlay};

use crate::any_record::AnyRecord;
use crate::batch::{self, AnyBatch, Batched};
use crate::error::{Error, Warn};
use crate::formats::{AddGame, Filed, Header, Reading, Source, find_format};
use crate::match_setup::Refereed;
use crate::matches::{self, MatchOptions, Observer};
use crate::registered::{Level, Registered, from_text};
use crate::rules::{Control, Rule, RuleValues};
use crate::text::GameText;
use crate::tuning;

/// One of the [`GAMES`](crate::GAMES), before its rules are chosen.
#[derive(Debug)]
pub struct GameKind {
    /// What commands, requests and match folders call it.
    pub name: &'static str,
    /// What people call it.
    pub title: &'static str,
    /// The choices that its rules leave open.
    pub rules: &'static [Rule],
    /// Those of them that a form should offer.
    pub controls: &'static [Control],
    /// Opponents for a person, the weakest first. A game with none is only for matches.
    pub levels: &'static [Level],
    /// What a network's file calls it, and how many planes it has, if it has any.
    pub encoding: Option<(&'static str, usize)>,
    default_rules: fn() -> RuleValues,
    inherit_rules: fn(&mut RuleValues, &RuleValues),
    formats: fn() -> Vec<&'static str>,
    batch: NewBatch,
    self_play: NewSelfPlay,
    pub(crate) replay: fn(&GameText) -> Result<Box<dyn AnyRecord>, Error>,
    pub(crate) import: fn(&Source, usize, &Stop, &mut AddGame) -> Reading,
    pub(crate) writer: fn(Option<&str>) -> Result<Writer, Error>,
    pub(crate) write: fn(&GameText, &str, &Header) -> Result<String, Error>,
    pub(crate) play_match: PlayMatch,
    pub(crate) tune: Tune,
}

/// Writes a game as one of a file of several.
type Writer = Box<dyn Fn(&GameText, &Header) -> Result<String, Error> + Send>;
type NewBatch = fn(&RuleValues, usize) -> Result<Box<dyn AnyBatch>, Error>;
type NewSelfPlay = fn(&RuleValues, Options) -> Result<Box<dyn SelfPlay>, Error>;
type PlayMatch =
    fn(Settings, &MatchOptions, &Stop, &mut Observer, &mut Warn) -> Result<Standings, Error>;
type Tune =
    fn(Settings, &MatchOptions, TuningPlan, &Stop, &dyn Fn(TuningEvent)) -> Result<Tuned, Error>;

impl GameKind {
    pub(crate) const fn of<G: Batched + Refereed>() -> Self {
        Self {
            name: G::NAME,
            title: G::TITLE,
            rules: G::RULES,
            controls: G::CONTROLS,
            levels: G::LEVELS,
            encoding: match G::ENCODING {
                Some(encoding) => Some((encoding.name, encoding.planes)),
                None => None,
            },
            default_rules: default_rules::<G>,
            inherit_rules: G::inherit_rules,
            formats: || G::FORMATS.iter().map(|format| format.name).collect(),
            batch: batch::new::<G>,
            self_play: batch::self_play::<G>,
            replay: |text| Ok(Box::new(from_text::<G>(text)?)),
            import: G::import,
            writer: writer::<G>,
            write: |text, format, header| {
                Ok((find_format::<G>(Some(format))?.write)(&from_text(text)?, header))
            },
            play_match: matches::play::<G>,
            tune: tuning::run::<G>,
        }
    }

    /// The value that each rule has if it is given none.
    pub fn default_rules(&self) -> RuleValues {
        (self.default_rules)()
    }

    /// The rules that a match was played under, with those that its folder leaves out.
    pub fn rules_of(&self, settings: &Settings) -> RuleValues {
        // A program that runs its own matches may have put notes of its own among the rules.
        let value = |rule: &Rule| {
            Some(rule.entry(settings.rules.get(rule.name).map(String::as_str).or(rule.implied)?))
        };
        self.rules.iter().filter_map(value).collect()
    }

    /// Lets a command whose `rules` leave one to a default that has changed resume the match that
    /// has the `stored` settings.
    pub fn inherit_rules(&self, rules: &mut RuleValues, stored: &Settings) {
        (self.inherit_rules)(rules, &stored.rules);
    }

    /// The names of the formats that its games can be written in, the usual one first.
    pub fn formats(&self) -> Vec<&'static str> {
        (self.formats)()
    }

    /// So many games under these rules, if it is played on a board.
    pub fn batch(&self, rules: &RuleValues, games: usize) -> Result<Box<dyn AnyBatch>, Error> {
        (self.batch)(rules, games)
    }

    /// Self-play under these rules, if it has planes.
    pub fn self_play(
        &self,
        rules: &RuleValues,
        options: Options,
    ) -> Result<Box<dyn SelfPlay>, Error> {
        (self.self_play)(rules, options)
    }

    /// The rule of this name.
    pub fn rule(&self, name: &str) -> Option<&'static Rule> {
        self.rules.iter().find(|rule| rule.name == name)
    }
}

fn default_rules<G: Registered>() -> RuleValues {
    let game = G::from_rules(&RuleValues::new()).expect("every rule has a default");
    let implied = G::RULES.iter().filter_map(|rule| Some(rule.entry(rule.implied?)));
    implied.chain(game.rule_values()).collect()
}

fn writer<G: Filed>(format: Option<&str>) -> Result<Writer, Error> {
    let format = find_format::<G>(format)?;
    Ok(Box::new(|text, header| Ok((format.write)(&from_text(text)?, header) + format.terminator)))
}
