//! Correcting a network's scale and offset by solved positions.
//!
//! The best of several uncertain moves is on average better than the best of their estimates, and
//! the more so for the side that has more moves. So a network that learns from its own searches
//! comes out timid, and too low for one of the sides. A straight line for each head mends both.

use std::sync::Arc;

use plywood_game::Stop;
use plywood_learn::least_squares;
use plywood_othello_eval::network::{Architecture, Parameters};

use crate::samples::{SampleGame, SelfPlay};

/// The heads for more empties take the line of this one, or of the one before if that has their
/// side to move.
const SOLVED: u8 = 20;
/// With fewer, the lines would be off by nearly as much as the network is.
const MIN_GAMES: u64 = 400;
/// More would gain under a hundredth of a disc.
const MAX_GAMES: u64 = 2000;

/// Fits each head to the ends of up to so many `games` of its own, at about 20 a CPU second.
pub fn calibrate(parameters: &mut Parameters, games: u64, stop: &Stop) {
    if games >= MIN_GAMES && parameters.architecture == Architecture::Products {
        let job = SelfPlay::new(Arc::new(parameters.to_network()).into(), games.min(MAX_GAMES));
        fit_heads(parameters, &SelfPlay { depth: 2, exact: SOLVED, ..job }.play(stop), SOLVED);
    }
}

fn fit_heads(parameters: &mut Parameters, games: &[SampleGame], solved: u8) {
    let (network, solved) = (parameters.to_network(), u32::from(solved));
    for (empties, head) in (1..).zip(&mut parameters.heads) {
        let phase = if empties <= solved { empties } else { solved - (empties - solved) % 2 };
        let samples = games.iter().flat_map(SampleGame::samples);
        let samples = samples.filter(|sample| sample.board.empties() == phase);
        let rows = samples.map(|it| ([network.discs(it.board) as f32, 1.0], it.score));
        let [slope, intercept] = least_squares(&Vec::from_iter(rows), [1.0, 0.0]);
        head.rescale(slope.into(), intercept.into());
    }
}

#[cfg(test)]
mod tests {
    use plywood_othello_eval::Network;

    use super::*;

    #[test]
    fn a_timid_network_that_favours_one_side_is_mended_in_every_phase() {
        let network = Network::builtin();
        let job = SelfPlay::new(network.clone().into(), 400);
        let games = SelfPlay { depth: 1, exact: 10, ..job }.play(&Stop::new());
        let [mut parameters, mut sound] = [(); 2].map(|()| network.parameters());
        fit_heads(&mut sound, &games, 10);
        let network = sound.to_network();
        for (head, offset) in parameters.heads.iter_mut().zip([4.0, -4.0].into_iter().cycle()) {
            head.rescale(0.7, offset);
        }
        let difference = |parameters: &Parameters| {
            let other = parameters.to_network();
            let boards = games.iter().flat_map(SampleGame::samples).map(|it| it.board);
            let gaps = Vec::from_iter(boards.map(|it| (other.discs(it) - network.discs(it)).abs()));
            gaps.iter().sum::<f64>() / gaps.len() as f64
        };
        assert!(difference(&parameters) > 4.0);
        fit_heads(&mut parameters, &games, 10);
        assert!(difference(&parameters) < 0.2, "{}", difference(&parameters));
    }
}
