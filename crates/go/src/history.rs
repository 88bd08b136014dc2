use plywood_game::Side;

use crate::{Board, Grid, KoRule, PointSet, Position};

/// Every board of a game so far, the present one included, with who was to move there.
///
/// Superko compares whole boards, so no hash collision can make a legal move illegal.
#[derive(Clone, Debug, Default)]
pub struct History {
    situations: Vec<(Board, Side)>,
    /// What each side had captured before the first board.
    pub(crate) earlier_prisoners: [usize; 2],
    /// How many handicap stones the game began with, or 0.
    pub handicap: usize,
}

impl History {
    /// The boards from first to last, each with who was to move there.
    pub fn situations(&self) -> &[(Board, Side)] {
        &self.situations
    }

    /// How many stones Black has captured, and White. A suicide's stones go to the opponent.
    pub fn prisoners(&self) -> [usize; 2] {
        let mut prisoners = self.earlier_prisoners;
        for ((before, mover), (after, _)) in
            self.situations.iter().zip(self.situations.iter().skip(1))
        {
            for loser in Side::BOTH {
                let lost = (before.stones(loser) - after.stones(loser)).len();
                // The stone that completes a suicide is on neither board.
                let is_suicide = loser == *mover && lost > 0;
                prisoners[(!loser).index()] += lost + usize::from(is_suicide);
            }
        }
        prisoners
    }

    /// The number of the board that the last pass led to, or else of the first.
    pub(crate) fn after_last_pass(&self) -> u32 {
        let pass = self.situations.windows(2).rposition(|pair| pair[0].0 == pair[1].0);
        pass.map_or(0, |before| before as u32 + 1)
    }

    /// Who was the first to pass, from the board of this number on.
    pub(crate) fn first_to_pass(&self, from: u32) -> Option<Side> {
        let mut pairs = self.situations.get(from as usize..)?.windows(2);
        pairs.find(|pair| pair[0].0 == pair[1].0).map(|pair| pair[0].1)
    }

    #[inline]
    pub(crate) fn push(&mut self, position: &Position) {
        self.situations.push((position.board, position.mover));
    }

    #[inline]
    pub(crate) fn pop(&mut self) {
        self.situations.pop();
    }

    /// The boards that `rule` forbids `mover` to bring back.
    #[inline]
    pub(crate) fn forbidden(&self, rule: KoRule, mover: Side) -> impl Iterator<Item = &Board> {
        let situations = if rule.is_superko() { &self.situations[..] } else { &[] };
        let applies = move |to_move| rule == KoRule::Positional || to_move != mover;
        situations.iter().filter(move |&&(_, to_move)| applies(to_move)).map(|(board, _)| board)
    }

    /// The points where a stone that stays on the board would break `rule`.
    ///
    /// An earlier board is within reach only if it has just one stone of the mover's that the
    /// present board lacks, so one pass over the history finds every such move.
    #[inline]
    pub(crate) fn repeating_points<const WORDS: usize>(
        &self,
        grid: &Grid<WORDS>,
        rule: KoRule,
        position: &Position,
    ) -> PointSet<WORDS> {
        let now @ [own, other] = position.board.seen_by(position.mover);
        let repeating = |board: &Board| {
            let then = board.seen_by(position.mover);
            let added = (own.is_within(then[0]) && then[1].is_within(other)).then(|| then[0] - own);
            added?.only().filter(|&point| !other.contains(point) && grid.place(now, point) == then)
        };
        self.forbidden(rule, position.mover).filter_map(repeating).collect()
    }
}
