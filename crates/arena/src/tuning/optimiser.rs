//! What SPSA and the genetic optimiser have in common.

/// Two sets of values that play each other. Each has a value for every parameter, in their order.
pub(super) type Duel = [Vec<f64>; 2];

/// Finds better values in rounds. It depends on its seed and the results alone, so a run is resumed
/// by telling a new one the results in the log.
pub(super) trait Optimiser {
    /// The duels of the next round.
    fn duels(&self) -> Vec<Duel>;

    /// Ends the round, given the wins less the losses of the first side of each duel that was
    /// played. Only the last round may have fewer than all.
    fn learn(&mut self, net_wins: &[i64]);

    /// Its best guess so far.
    fn values(&self) -> Vec<f64>;
}

#[cfg(test)]
mod tests {
    use rand::Rng as _;

    use super::super::{Genetic, Parameter, Spsa};
    use super::*;

    const GAMES_PER_DUEL: u64 = 16;
    const DUELS: u64 = 2000;

    /// Tunes a player that is strongest at 70 and -0.5, and starts 340 Elo below that.
    fn result_of(mut optimiser: impl Optimiser) -> Vec<f64> {
        let elo =
            |values: &[f64]| -0.1 * (values[0] - 70.0).powi(2) - 40.0 * (values[1] + 0.5).powi(2);
        let rng = &mut plywood_game::rng(1);
        let mut play = |[first, second]: &Duel| {
            assert!(first[0].fract() == 0.0 && (0.0..=100.0).contains(&first[0]));
            let chance = 1.0 / (1.0 + 10_f64.powf((elo(second) - elo(first)) / 400.0));
            (0..GAMES_PER_DUEL).map(|_| if rng.random_bool(chance) { 1 } else { -1 }).sum::<i64>()
        };
        let mut played = 0;
        while played < DUELS {
            let results: Vec<_> = optimiser.duels().iter().map(&mut play).collect();
            optimiser.learn(&results);
            played += results.len() as u64;
        }
        optimiser.values()
    }

    #[test]
    fn both_optimisers_find_the_top_of_a_known_hill() {
        let parameters =
            ["a, int, 20, 0, 100, 8, 0.004", "b, float, 1, -3, 3, 0.4, 0.004"].map(Parameter::of);
        for found in [
            result_of(Spsa::new(&parameters, DUELS, 1)),
            result_of(Genetic::new(&parameters, 16, 1)),
        ] {
            assert!((found[0] - 70.0).abs() < 12.0 && (found[1] + 0.5).abs() < 0.6, "{found:?}");
        }
    }
}
