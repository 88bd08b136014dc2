//! Unconditional territory: what a side gets whatever its opponent plays, even under superko.
//!
//! It has Benson's pass-alive stones, and each region between them whose *interior*, the points
//! that touch no such stone, is at most one point or two that touch. The owner takes a region by
//! playing next to its safe stones, which makes them more and so repeats no board. When the
//! opponent fills all those points, its stones have no liberty outside the interior, and are
//! captured within two moves. That is never a ko, since the interior has at least two neighbours.
//!
//! All this depends on the owner's stones alone, so few sets of stones ever need the test.

use plywood_game::mix;
use plywood_machine::prefetch;

use super::state::{Points, Rules};

const CACHE_SLOTS: usize = 1 << 16;

#[derive(Clone, Copy, Default)]
pub struct Territory {
    /// The stones that cannot be captured.
    pub safe: Points,
    /// Those and their regions.
    pub area: Points,
}

impl Territory {
    pub fn of(rules: &Rules, stones: Points) -> Self {
        let grid = &rules.grid;
        // As if suicide were allowed, so that it does not matter where the opponent's stones are.
        let safe = grid.safe_area([stones, Points::EMPTY], true).stones;
        if safe.is_empty() {
            return Self::default();
        }
        let is_one_line = rules.size.width().min(rules.size.height()) == 1;
        let is_held = |region: &Points| {
            let interior = *region - grid.adjacent(safe);
            match interior.len() {
                0 => true,
                1 => !is_one_line,
                2 => !is_one_line && interior.meets(grid.adjacent(interior)),
                _ => false,
            }
        };
        let regions = grid.parts(grid.all() - safe).filter(is_held);
        Self { safe, area: regions.fold(safe, |area, region| area | region) }
    }
}

/// The territories of recent sets of stones. No stones have none, so a blank slot is right.
pub struct Territories(Vec<(Points, Territory)>);

impl Default for Territories {
    fn default() -> Self {
        Self(vec![Default::default(); CACHE_SLOTS])
    }
}

impl Territories {
    #[inline(always)]
    pub fn prefetch(&self, stones: Points) {
        prefetch(&self.0[slot(stones)]);
    }

    #[inline(always)]
    pub fn of(&mut self, rules: &Rules, stones: Points) -> Territory {
        let slot = &mut self.0[slot(stones)];
        if slot.0 != stones {
            *slot = (stones, Territory::of(rules, stones));
        }
        slot.1
    }
}

#[inline(always)]
fn slot(stones: Points) -> usize {
    mix(stones.0[0]) as usize % CACHE_SLOTS
}

#[cfg(test)]
mod tests {
    use plywood_game::{Record, Rng, Side, rng};
    use plywood_go::{Go, Move};
    use rand::Rng as _;
    use rand::seq::IteratorRandom;

    use super::*;

    /// The move of the module's strategy for Black, in the `area` that it claimed.
    fn owners_move(rules: &Rules, game: &Record<Go>, area: Points, rng: &mut Rng) -> Move {
        let grid = &rules.grid;
        let [own, other] = game.state().board.seen_by::<1>(Side::Black);
        let safe = Territory::of(rules, own).safe & area;
        let is_unsettled =
            |region: &Points| region.meets(other) || !region.is_within(grid.adjacent(safe));
        let unsettled = grid.parts(area - safe).filter(is_unsettled).flatten();
        let empty = unsettled.collect::<Points>() - own - other;
        let beside = empty & grid.adjacent(safe);
        let choices = if beside.is_empty() { empty } else { beside };
        choices.choose(rng).map_or(Move::Pass, Move::Place)
    }

    #[test]
    fn the_owner_gets_its_territory_by_legal_moves_against_any_play() {
        let rng = &mut rng(1);
        let mut wider_than_benson = 0;
        for size in ["2x7", "3x4", "4x4", "5x5"].repeat(3000) {
            let go = Go::new(
                size.parse().unwrap(),
                plywood_go::Rules::default().with_suicide(rng.random()),
            );
            let rules = Rules::new(&go).unwrap();
            let stones: Points = rules.grid.all().filter(|_| rng.random_bool(0.55)).collect();
            let Territory { safe, area } = Territory::of(&rules, stones);
            if area.is_within(rules.grid.adjacent(safe) | safe) {
                continue;
            }
            wider_than_benson += 1;
            let mut board = plywood_go::Board::new(go.size());
            stones.for_each(|point| board.set(point, Some(Side::Black)));
            for point in (rules.grid.all() - stones).filter(|_| rng.random_bool(0.7)) {
                board = board.place(Side::White, point);
            }
            let (position, history) = go.set_up(board, Side::White);
            let mut game = Record::from_state(go, position, history, Side::White);
            while game.margin().is_none() {
                let mv = match game.mover() {
                    Side::Black => owners_move(&rules, &game, area, rng),
                    Side::White => game.legal_moves().choose(rng).unwrap(),
                };
                assert!(game.try_play(mv).is_ok(), "{board}\n{:?} {mv:?}", game.written_moves());
            }
            let won = game.state().board.areas()[0].resized();
            assert!(area.is_within(won), "{board}\n{:?}", game.written_moves());
        }
        assert!(wider_than_benson > 500, "{wider_than_benson}");
    }
}
