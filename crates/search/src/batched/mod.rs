//! For an evaluation whose every call is expensive, but which takes many positions at once: one in
//! another language, or on another device. The [tree search](crate::mcts::Mcts::choose_in_batches) takes one too.

mod alphabeta;

use plywood_game::{Game, PlayerError};

pub use self::alphabeta::alphabeta;

/// An unfinished position that a search has reached.
#[derive(Clone, Debug)]
pub struct Line<G: Game> {
    /// The moves from the position that is being searched.
    pub moves: Vec<G::Move>,
    /// Where they lead.
    pub state: G::State,
}

/// Gives the value of each of some positions, for its side to move.
pub type Evaluate<'a, G> = dyn FnMut(&[Line<G>]) -> Result<Vec<f32>, PlayerError> + 'a;

pub(crate) fn evaluated<G: Game>(
    evaluate: &mut Evaluate<G>,
    lines: &[Line<G>],
) -> Result<Vec<f32>, PlayerError> {
    let values = if lines.is_empty() { Vec::new() } else { evaluate(lines)? };
    if values.len() != lines.len() {
        let (asked, given) = (lines.len(), values.len());
        return Err(PlayerError::new(format!(
            "the evaluation gave {given} values for {asked} positions"
        )));
    }
    match values.iter().find(|value| !value.is_finite()) {
        Some(value) => Err(PlayerError::new(format!("the evaluation gave {value}"))),
        None => Ok(values),
    }
}
