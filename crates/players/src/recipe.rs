use std::time::Duration;

use plywood_game::{Clock, Game, Player};
use plywood_protocol::{Oversight, Program};

use crate::maker::Built;
use crate::{Identity, Maker, Roster, Scope, Spec, SpecError, generic};

/// A specification that has been checked, and whose files have been read.
#[derive(Clone)]
pub struct Recipe<G: Game> {
    text: String,
    name: String,
    /// Whether the name is its program's, for want of a `name=`.
    pub is_named_after_program: bool,
    /// The clock that it starts a game with, if that is its own and not the [`Scope::match_clock`].
    pub clock: Option<Clock>,
    /// The checksum of its residual network or of the file that its `eval=` names, and in a match of its book.
    pub checksum: Option<u32>,
    /// The name and the checksum of the built-in weights that it plays with, if it has any.
    pub built_in_weights: Option<String>,
    maker: Maker<G>,
}

impl<G: Roster> Recipe<G> {
    /// Reads `text` as a player of `game`. No program is started yet.
    pub fn new(game: &G, text: &str, scope: Scope) -> Result<Self, SpecError> {
        Self::read(game, text, scope).map_err(|cause| about(text, cause))
    }

    /// The player's `name=`; or else its program's name, or the specification itself.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Reads the files of its program, if it is one.
    pub fn identity(&self) -> Identity {
        Identity::of(&self.text)
    }

    /// A new player. Only another program can fail.
    pub fn build(&self) -> Built<G> {
        self.build_under(&Oversight::default())
    }

    /// The same as [`build`](Self::build), with another program under `oversight`.
    pub fn build_under(&self, oversight: &Oversight) -> Built<G> {
        self.maker.0(oversight)
    }

    fn read(game: &G, text: &str, scope: Scope) -> Result<Self, SpecError> {
        let mut spec = Spec::parse(text, scope)?;
        let is_named = spec.peek("name").is_some();
        let name = match spec.text("name") {
            Some(name) if name.is_empty() => return Err(SpecError::new("the name is empty")),
            Some(name) => name,
            None => spec.peek("cmd").and_then(program_name).unwrap_or_else(|| text.trim().into()),
        };
        let clock = scope.match_clock.map_or(Ok(None), |shared| own_clock(&mut spec, shared))?;
        spec.scope.timed |= clock.is_some();
        let is_own = G::OWN_KINDS.contains(&spec.kind());
        let maker = if is_own { game.own_player(&mut spec) } else { generic::maker(&mut spec) }?;
        spec.finish()?;
        Ok(Self {
            text: text.to_owned(),
            is_named_after_program: !is_named && name != text.trim(),
            name,
            clock,
            checksum: spec.checksum,
            built_in_weights: spec.built_in_weights,
            maker,
        })
    }
}

/// The player of `game` that `text` specifies, with nothing forbidden.
pub fn player<G: Roster>(game: &G, text: &str) -> Result<Box<dyn Player<G>>, SpecError> {
    let recipe = Recipe::new(game, text, Scope::default())?;
    recipe.build().map_err(|fault| about(text, format_args!("cannot start: {fault}")))
}

fn about(text: &str, cause: impl std::fmt::Display) -> SpecError {
    SpecError::new(format_args!("player {text:?}: {cause}"))
}

fn program_name(command: &str) -> Option<String> {
    Some(Program::parse(command).ok()?.file_name().to_owned())
}

/// Takes out the options that give a player of a match a clock of its own, in which each that is
/// left out is as in the `shared` one.
fn own_clock(spec: &mut Spec, shared: Clock) -> Result<Option<Clock>, SpecError> {
    let per_move = spec.seconds("move-time")?;
    let remaining = spec.seconds("game-time")?;
    let increment = spec.number("increment", 0.0..=Spec::MAX_SECONDS)?.map(Duration::from_secs_f64);
    if increment.is_some() && remaining.or(shared.remaining).is_none() {
        return Err(SpecError::new("increment needs a game-time"));
    }
    Ok(per_move.or(remaining).or(increment).map(|_| Clock {
        per_move: per_move.or(shared.per_move),
        remaining: remaining.or(shared.remaining),
        increment: increment.unwrap_or(shared.increment),
    }))
}
