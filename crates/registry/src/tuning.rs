//! A tuning run whose game and player are given as text.

use std::sync::Arc;

use plywood_arena::{Parameter, Settings, Tuned, Tuning, TuningEvent, TuningPlan};
use plywood_game::{Player, PlayerError, Stop};
use plywood_players::{Oversight, Recipe, Scope};

use crate::error::Error;
use crate::games::find;
use crate::match_setup::{MatchSetup, Refereed, oversee};
use crate::matches::MatchOptions;

/// What begins a name in braces that is no parameter's.
const SHELL_VARIABLE: &str = "${";

/// Tunes the one player of `options`, in games that are as those of
/// [`play_match`](crate::play_match). In its text `{name}` stands for a parameter's value. One
/// that is not there must be set by a command of the player's program.
pub fn tune(
    settings: Settings,
    options: &MatchOptions,
    plan: TuningPlan,
    stop: &Stop,
    observe: impl Fn(TuningEvent),
) -> Result<Tuned, Error> {
    (find(&settings.game)?.tune)(settings, options, plan, stop, &observe)
}

pub(crate) fn run<G: Refereed>(
    settings: Settings,
    options: &MatchOptions,
    plan: TuningPlan,
    stop: &Stop,
    observe: &dyn Fn(TuningEvent),
) -> Result<Tuned, Error> {
    let ([text], Some(folder)) = (&options.players[..], &options.folder) else {
        return Err(Error::unusable("one player is tuned at a time, in a folder"));
    };
    let warn = &mut |warning: &str| observe(TuningEvent::Warning(warning));
    let mut setup = MatchSetup::<G>::new(settings, options, warn)?;
    let template = Template { game: setup.game.clone(), text: text.clone(), scope: setup.scope };
    let start = template.check(&plan.parameters)?;
    // That text is of the starting values, and so would not tell one tuning from another.
    setup.enter(start.name(), text, &start).portable_spec = None;

    oversee(options, stop, warn, |overseer, _| {
        let make =
            move |name: &str, values: &[(&str, String)]| template.build(values, &overseer(name));
        Tuning::new(setup.contest(Vec::new()), plan, Arc::new(make)).run(folder, stop, observe)
    })
}

/// A player's text with gaps in it.
struct Template<G> {
    game: G,
    text: String,
    scope: Scope,
}

impl<G: Refereed> Template<G> {
    /// The player at the start, if each gap has a parameter and the player takes their bounds.
    fn check(&self, parameters: &[Parameter]) -> Result<Recipe<G>, Error> {
        let names: Vec<_> = parameters.iter().map(Parameter::name).collect();
        if let Some(unknown) = self.gaps().find(|gap| !names.contains(gap)) {
            let names = names.join(", ");
            return Err(Error::Unusable(format!(
                "the player has {{{unknown}}}, but the parameters are {names}"
            )));
        }
        let [start, least, most] = std::array::from_fn(|landmark| {
            let values = parameters.iter().map(|parameter| parameter.landmarks()[landmark].clone());
            let assignments: Vec<_> = names.iter().copied().zip(values).collect();
            self.recipe(&assignments)
        });
        let start = start?;
        least?;
        most?;
        Ok(start)
    }

    /// The names in braces.
    fn gaps(&self) -> impl Iterator<Item = &str> {
        let openings = self.text.split(SHELL_VARIABLE).flat_map(|part| part.split('{').skip(1));
        let insides = openings.filter_map(|rest| Some(rest.split_once('}')?.0));
        insides.filter(|inside| Parameter::is_name(inside))
    }

    fn recipe(&self, values: &[(&str, String)]) -> Result<Recipe<G>, Error> {
        let fill_one = |text: String, (name, value): &(&str, String)| {
            text.replace(&format!("{{{name}}}"), value)
        };
        let fill = |part: &str| values.iter().fold(part.to_owned(), fill_one);
        let parts: Vec<_> = self.text.split(SHELL_VARIABLE).map(fill).collect();
        Ok(Recipe::new(&self.game, &parts.join(SHELL_VARIABLE), self.scope)?)
    }

    fn build(
        &self,
        values: &[(&str, String)],
        oversight: &Oversight,
    ) -> Result<Box<dyn Player<G>>, PlayerError> {
        let recipe = self.recipe(values).map_err(|cause| PlayerError::new(cause.to_string()))?;
        let mut player = recipe.build_under(oversight)?;
        let gaps: Vec<_> = self.gaps().collect();
        for (name, value) in values.iter().filter(|(name, _)| !gaps.contains(name)) {
            if !player.as_program().map_or(Ok(false), |it| it.set_parameter(name, value))? {
                return Err(PlayerError::new(format!(
                    "its text has no {{{name}}}, and it takes no command to set {name} to {value}"
                )));
            }
        }
        Ok(player)
    }
}
