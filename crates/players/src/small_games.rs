//! Tic-Tac-Toe and coins, whose engines play perfectly wherever that can be done.

use plywood_dp::{Coins, coins};
use plywood_search::Limits;
use plywood_tictactoe::{Engine, OpenLines, Perfect, Solver, TicTacToe};

use crate::{Maker, Puct, Roster, Spec, SpecError, external, generic};

impl Roster for TicTacToe {
    type Evaluation = OpenLines;

    const OWN_KINDS: &[&str] = &["engine", "codingame"];

    const PUCT: Puct<Self> = Puct::ON_PLANES;

    fn own_player(&self, spec: &mut Spec) -> Result<Maker<Self>, SpecError> {
        match spec.kind() {
            "codingame" => external::codingame(spec),
            _ if Solver::is_quick(self) => Ok(Maker::new(Perfect::default)),
            _ => {
                let default = Limits::nodes(generic::ENGINE_NODES);
                let options = generic::alphabeta_options::<Self>(spec, default)?;
                Self::evaluation(spec)?;
                Ok(Maker::new(move || Engine::new(options)))
            }
        }
    }

    fn evaluation(spec: &mut Spec) -> Result<OpenLines, SpecError> {
        spec.sole_evaluation("lines").map(|()| OpenLines)
    }
}

impl Roster for Coins {
    type Evaluation = coins::Lead;

    const OWN_KINDS: &[&str] = &["engine"];

    fn own_player(&self, _: &mut Spec) -> Result<Maker<Self>, SpecError> {
        Ok(Maker::new(|| coins::Perfect))
    }

    fn evaluation(spec: &mut Spec) -> Result<coins::Lead, SpecError> {
        spec.sole_evaluation("lead").map(|()| coins::Lead)
    }
}
