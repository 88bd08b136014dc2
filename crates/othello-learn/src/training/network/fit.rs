//! The end of a training: the rounded network, its sigmas and its errors.

use std::sync::Arc;

use plywood_game::Stop;
use plywood_othello_engine::{Reach, measure_sigmas};
use plywood_othello_eval::network::Parameters;
use plywood_othello_eval::{Network, Sigmas};

use super::calibration::calibrate;
use super::model::Model;
use crate::training::errors::{PhaseError, Probes};

/// With fewer samples held out, the sigmas of the start are better than any that could be measured.
const SAMPLES_FOR_SIGMAS: usize = 250_000;

/// A trained network, and its mean absolute errors in discs.
#[derive(Debug)]
pub struct NetworkFit {
    /// The network that was trained, with its ProbCut sigmas.
    pub network: Network,
    /// What the full learning rates were multiplied by.
    pub rate: f32,
    /// The errors in each phase that has samples, from the opening on.
    pub phases: Vec<PhaseError>,
    /// The errors over the whole game.
    pub overall: PhaseError,
    /// Those of the start on the same games: in each of these phases, and last over the whole game.
    pub start_errors: Option<Vec<PhaseError>>,
}

impl NetworkFit {
    /// Measures `model` on the `probes`, and then calibrates it on so many `games`, unless `stop` is
    /// requested. The probes' labels are as timid as the model, so they could not judge it after.
    pub(super) fn of(
        model: &Model,
        start: Option<&Network>,
        rate: f32,
        probes: &Probes,
        games: u64,
        stop: &Stop,
    ) -> Option<Self> {
        if stop.is_requested() {
            return None;
        }
        let sigmas = start.map_or_else(Sigmas::guess, |start| start.sigmas().clone());
        let mut parameters = model.rounded(sigmas);
        let errors = |network: &Network| {
            let discs = |board| network.discs(board);
            (probes.by_phase(&discs), probes.overall(&discs))
        };
        let start_errors = start.map(errors);
        let start_errors = start_errors.map(|(phases, overall)| [phases, vec![overall]].concat());
        let (phases, overall) = errors(&parameters.to_network());
        calibrate(&mut parameters, games, stop);
        let network = match start.is_some() && probes.test.len() < SAMPLES_FOR_SIGMAS {
            true => parameters.to_network(),
            false => with_measured_sigmas(parameters, probes, stop)?,
        };
        (!stop.is_requested()).then_some(Self { network, rate, phases, overall, start_errors })
    }

    /// Whether its error on the games held out is less than that of its start, if it had one.
    pub fn has_less_error(&self) -> bool {
        let start = self.start_errors.as_ref().and_then(|errors| errors.last());
        start.is_none_or(|start| self.overall.test_mae < start.test_mae)
    }
}

pub(super) fn with_measured_sigmas(
    mut parameters: Parameters,
    probes: &Probes,
    stop: &Stop,
) -> Option<Network> {
    for reach in reaches(probes.games) {
        let evaluation = Arc::new(parameters.to_network()).into();
        parameters.sigmas = measure_sigmas(&evaluation, probes.scored(), reach, stop)?;
    }
    Some(parameters.to_network())
}

/// The depths at which the engine plays can be reached only by pruning. So the sigmas are first
/// measured by shallow searches, and then again by deep ones that prune with those. On as few as
/// 60 positions for a number of empties, they would be off by a tenth.
fn reaches(games: Option<usize>) -> [Reach; 2] {
    // After a short training, deeper searches would take longer than the training did.
    let (depth, solved) = match games {
        Some(..300_000) => (10, 17),
        Some(..3_000_000) => (12, 19),
        _ => (14, 20),
    };
    [
        Reach { depth: 5, is_selective: false, solved: 15, positions: 60 },
        Reach { depth, is_selective: true, solved, positions: 400 },
    ]
}
