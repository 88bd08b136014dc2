//! Searches for an evaluation whose every call is dear, but which takes many positions at once:
//! one in another language, or on another device.

mod alphabeta;
mod uct;

use plywood_game::{Game, PlayerError};

pub use self::alphabeta::alphabeta;
pub use self::uct::uct;

/// Gives the value of each of some unfinished positions, for its side to move.
pub type Evaluate<'a, G> = dyn FnMut(&[<G as Game>::State]) -> Result<Vec<f32>, PlayerError> + 'a;

fn evaluated<G: Game>(
    evaluate: &mut Evaluate<G>,
    states: &[G::State],
) -> Result<Vec<f32>, PlayerError> {
    let values = if states.is_empty() { Vec::new() } else { evaluate(states)? };
    if values.len() != states.len() {
        let (asked, given) = (states.len(), values.len());
        return Err(PlayerError::new(format!(
            "the evaluation gave {given} values for {asked} positions"
        )));
    }
    match values.iter().find(|value| !value.is_finite()) {
        Some(value) => Err(PlayerError::new(format!("the evaluation gave {value}"))),
        None => Ok(values),
    }
}
