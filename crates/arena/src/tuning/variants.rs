//! One player, with any values for its parameters.

use std::sync::Arc;

use plywood_game::{Notation, Player, PlayerError};

use super::Parameter;
use crate::PlayerFactory;
use crate::seat::Seat;

/// Makes a player, given what it is called and the name and value of each of its parameters.
pub type VariantFactory<G> =
    Arc<dyn Fn(&str, &[(&str, String)]) -> Result<Box<dyn Player<G>>, PlayerError> + Send + Sync>;

#[derive(Clone)]
pub(super) struct Variants<G: Notation> {
    names: Vec<String>,
    make: VariantFactory<G>,
}

impl<G: Notation> Variants<G> {
    pub(super) fn new(parameters: &[Parameter], make: VariantFactory<G>) -> Self {
        Self { names: parameters.iter().map(|parameter| parameter.name.clone()).collect(), make }
    }

    pub(super) fn assignments(&self, values: &[f64]) -> Vec<(&str, String)> {
        self.names.iter().zip(values).map(|(name, value)| (&**name, value.to_string())).collect()
    }

    pub(super) fn factory(&self, name: &'static str, values: Vec<f64>) -> PlayerFactory<G> {
        let variants = self.clone();
        Box::new(move || (variants.make)(name, &variants.assignments(&values)))
    }

    /// A player with `values`: the `seated` one if it can be told them, or else a new one.
    pub(super) fn seat(
        &self,
        name: &str,
        values: &[f64],
        seated: Option<Seat<G>>,
    ) -> Result<Seat<G>, PlayerError> {
        let kept = seated.and_then(|mut seat| self.retune(&mut seat, values).then_some(seat));
        let mut seat = match kept {
            Some(seat) => seat,
            None => Seat::new((self.make)(name, &self.assignments(values))?),
        };
        values.clone_into(&mut seat.values);
        Ok(seat)
    }

    fn retune(&self, seat: &mut Seat<G>, values: &[f64]) -> bool {
        let mut changes = (0..values.len()).filter(|&index| seat.values[index] != values[index]);
        changes.all(|index| {
            let (name, value) = (&self.names[index], values[index].to_string());
            seat.player.as_program().is_some_and(|it| it.set_parameter(name, &value) == Ok(true))
        })
    }
}
