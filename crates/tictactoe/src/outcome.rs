use std::cmp::Ordering;

use plywood_game::Score;

/// How a game ends with best play, for the side to move. The greater outcome is the better:
/// a faster win, or a slower loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub value: Score,
    /// How many more moves both sides make. A draw lasts until the board is full.
    pub plies: u32,
}

impl Outcome {
    pub(crate) fn finished(value: Score) -> Self {
        Self { value, plies: 0 }
    }

    /// The outcome for the side whose move led here.
    pub(crate) fn before(self) -> Self {
        Self { value: -self.value, plies: self.plies + 1 }
    }
}

impl Ord for Outcome {
    fn cmp(&self, other: &Self) -> Ordering {
        let length = self.plies.cmp(&other.plies);
        self.value.cmp(&other.value).then(if self.value > 0 { length.reverse() } else { length })
    }
}

impl PartialOrd for Outcome {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
