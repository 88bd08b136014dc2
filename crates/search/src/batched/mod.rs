//! For an evaluation whose every call is expensive, but which takes many positions at once: one in
//! another language, or on another device. The [tree search](crate::mcts::Mcts::choose_in_batches) takes one too.

mod alphabeta;

use plywood_game::{Game, PlayerError};

pub use self::alphabeta::alphabeta;

/// Gives the value of each of some unfinished positions, for its side to move.
pub type Evaluate<'a, G> = dyn FnMut(&[<G as Game>::State]) -> Result<Vec<f32>, PlayerError> + 'a;

pub(crate) fn evaluated<G: Game>(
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
