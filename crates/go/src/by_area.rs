//! Any game as one that is counted by area, the only count that playouts and the network know.
//!
//! A margin by territory is the margin by area, less the stones that Black has played beyond
//! White's. Those so far go into the komi. The mover may yet get one stone further ahead, which is
//! so just if the opponent is the first to pass. So that pass takes a *button*, worth half a point,
//! and does not help to end the game.

use plywood_game::{Score, Side};

use crate::{Go, History, Komi, Position, RuleSet, Rules};

impl Go {
    /// The game from `position` on, played until the dead stones are captured and counted by area,
    /// with the same margin.
    pub fn by_area(&self, position: &Position, history: &History) -> Self {
        let komi = self.area_komi(position, history);
        let rules = Rules { set: RuleSet::TrompTaylor, komi, ..self.rules() };
        let button_from = self.rules().set.counts_prisoners().then(|| history.after_last_pass());
        Self { rules, button_from, ..*self }
    }

    /// The komi with which a plain count by area gives the result that these rules give, or is
    /// half a point off while it is unknown who will be the first to pass.
    pub fn area_komi(&self, position: &Position, history: &History) -> Komi {
        let rules = self.rules();
        let mut komi = rules.komi.points() + rules.set.compensation(history.handicap) as f64;
        if rules.set.counts_prisoners() {
            let prisoners = history.prisoners();
            let played = |side: Side| {
                (position.board.stones(side).len() + prisoners[(!side).index()]) as f64
            };
            komi += played(Side::Black) - played(Side::White) + position.mover.signed(0.5);
        }
        komi -= f64::from(self.button_margin(history)) / 2.0;
        // Beyond a komi's range, the winner is the same anyway.
        Komi::from_points(komi).unwrap_or(rules.komi)
    }

    /// Whether a pass would now take the button.
    #[inline]
    pub fn offers_button(&self, history: &History) -> bool {
        self.button_from.is_some_and(|from| history.first_to_pass(from).is_none())
    }

    /// What the button adds to Black's margin, in half points.
    pub(crate) fn button_margin(&self, history: &History) -> Score {
        let holder = self.button_from.and_then(|from| history.first_to_pass(from));
        holder.map_or(0, |side| side.signed(1))
    }
}

#[cfg(test)]
mod tests {
    use plywood_game::Record;

    use super::*;

    /// Black has the left of a 7x2 board and White the right, and the middle column is neutral.
    #[test]
    fn the_count_by_area_with_a_button_is_the_count_by_territory() {
        let go = Go::new("7x2".parse().unwrap(), RuleSet::Japanese.rules());
        let mut start = Record::new(go);
        start.play_text("C1 E1 C2 pass A1 E2").unwrap();
        for (rest, margin) in
            [("D1 D2 pass", -7.5), ("D1 D2 B2 pass", -8.5), ("D1 D2 B2 G1 pass", -7.5)]
        {
            let mut by_territory = start.clone();
            by_territory.play_text(&format!("{rest} pass")).unwrap();
            let (position, history) = (*start.state(), start.history().clone());
            let twin = go.by_area(&position, &history);
            let mut by_area = Record::from_state(twin, position, history, position.mover);
            by_area.play_text(&format!("{rest} pass pass")).unwrap();
            let expected = Some((2.0 * margin) as Score);
            assert_eq!([by_territory.margin(), by_area.margin()], [expected; 2], "{rest}");
        }
    }
}
