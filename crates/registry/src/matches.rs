//! A match whose game, players and openings are given as text.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use plywood_arena::{Entrant, Entry, PlayerFactory, Settings, Standings};
use plywood_game::Stop;
use plywood_players::Recipe;

use crate::error::{Error, Warn};
use crate::formats::Filed;
use crate::guest::Guest;
use crate::match_setup::{MatchSetup, Refereed, oversee};
use crate::observation::Observed;
use crate::registered::Registered;
use crate::review::Analysed;

/// Who plays a match, and where its games begin.
#[derive(Clone, Debug, Default)]
pub struct MatchOptions {
    /// The specification of each player.
    pub players: Vec<String>,
    /// The players that no text specifies, by their places among `players`, which are then names.
    pub guests: BTreeMap<usize, Guest>,
    /// The folder that keeps the games, and from which they are resumed. A tuning needs one.
    pub folder: Option<PathBuf>,
    /// A file of openings to take in turn, in place of the game's own.
    pub openings: Option<PathBuf>,
    /// How many moves an opening has: random ones, or the first of each in the file.
    pub opening_moves: Option<usize>,
    /// How many stones Black has before the game's own openings.
    pub handicap: Option<usize>,
    /// How long another program may take to start, or to move with no clock, if not the default.
    pub timeout: Option<Duration>,
    /// A file to which each line to and from another program is added.
    pub protocol_log: Option<PathBuf>,
    /// Is given the stop once the openings, weights and books are read, which heeds no stop.
    pub when_set_up: Option<fn(&Stop)>,
}

pub(crate) type Observer<'a> = dyn FnMut(&Standings, Option<&Entry>) + 'a;

pub(crate) fn play<G: Refereed + Observed + Filed + Analysed>(
    settings: Settings,
    options: &MatchOptions,
    stop: &Stop,
    observe: &mut Observer,
    warn: &mut Warn,
) -> Result<Standings, Error> {
    let mut setup = MatchSetup::<G>::new(settings, options, warn)?;
    let mut sources = Vec::new();
    for (place, spec) in options.players.iter().enumerate() {
        if let Some(guest) = options.guests.get(&place) {
            setup.settings.add_player(spec, spec).contents = guest.contents.clone();
            sources.push(Source::Guest(guest.clone()));
            continue;
        }
        let recipe = Recipe::new(&setup.game, spec, setup.scope)?;
        setup.enter(recipe.name(), spec, &recipe).takes_own_name = recipe.is_named_after_program;
        sources.push(Source::Text(recipe));
    }
    oversee(options, stop, warn, |overseer, warn| {
        let factory = |(source, entrant): (Source<G>, &Entrant)| -> PlayerFactory<G> {
            let oversight = overseer(&entrant.name);
            match source {
                Source::Text(recipe) => Box::new(move || recipe.build_under(&oversight)),
                Source::Guest(guest) => Box::new(move || Ok(guest.kind.player())),
            }
        };
        let factories = sources.into_iter().zip(&setup.settings.players).map(factory).collect();
        setup.contest(factories).run_with_warnings(options.folder.as_deref(), stop, observe, warn)
    })
}

/// Where a player comes from.
enum Source<G: Registered> {
    Text(Recipe<G>),
    Guest(Guest),
}
