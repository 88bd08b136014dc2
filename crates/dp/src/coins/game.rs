use std::sync::Arc;

use plywood_game::{
    EVALUATION_LIMIT, Evaluator, Game, Notation, NotationError, Playout, Rng, Score, Side,
    Symmetry, Turn, mix,
};
use rand::Rng as _;

use crate::Error;

/// The end of the row that a coin is taken from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    /// The first coin.
    Left,
    /// The last coin.
    Right,
}

impl End {
    /// `L` or `R`.
    pub const fn letter(self) -> char {
        match self {
            End::Left => 'L',
            End::Right => 'R',
        }
    }
}

/// The rules for one row of coins. The margin is the difference of the players' totals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coins(Arc<[Score]>);

/// What is left of the row, and who is ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Row {
    start: u16,
    end: u16,
    /// The total of the side to move less its opponent's.
    pub(super) lead: Score,
}

impl Coins {
    /// The longest row of a game.
    pub const MAX_COINS: usize = 10_000;

    /// The largest coin of a [`random`](Self::random) row.
    const LARGEST_RANDOM_COIN: i64 = 99;

    /// The game on this row.
    pub fn new(values: &[i64]) -> Result<Self, Error> {
        Self::check_count(values.len())?;
        let total: u128 = values.iter().map(|value| u128::from(value.unsigned_abs())).sum();
        if total > EVALUATION_LIMIT as u128 {
            return Err(Error(format!(
                "the coins of a game, without their signs, add up to at most {EVALUATION_LIMIT}"
            )));
        }
        Ok(Self(values.iter().map(|&value| value as Score).collect()))
    }

    /// The game on `count` coins worth from 1 to 99.
    pub fn random(count: usize, rng: &mut Rng) -> Result<Self, Error> {
        Self::check_count(count)?;
        let coin = |_| rng.random_range(1..=Self::LARGEST_RANDOM_COIN);
        Self::new(&(0..count).map(coin).collect::<Vec<_>>())
    }

    /// The whole row.
    pub fn values(&self) -> &[Score] {
        &self.0
    }

    /// The coins that have not been taken.
    pub fn remaining(&self, row: &Row) -> &[Score] {
        &self.0[row.start.into()..row.end.into()]
    }

    fn check_count(count: usize) -> Result<(), Error> {
        let refusal = || format!("a game has from 1 to {} coins, not {count}", Self::MAX_COINS);
        if (1..=Self::MAX_COINS).contains(&count) { Ok(()) } else { Err(Error(refusal())) }
    }
}

impl Game for Coins {
    type State = Row;
    type Move = End;
    type Moves = std::array::IntoIter<End, 2>;
    type History = ();

    fn start(&self) -> (Row, ()) {
        (Row { start: 0, end: self.0.len() as u16, lead: 0 }, ())
    }

    #[inline]
    fn turn(&self, row: &Row, _: &()) -> Turn<Self::Moves> {
        if row.start == row.end {
            Turn::Over(row.lead)
        } else {
            Turn::Play([End::Left, End::Right].into_iter())
        }
    }

    #[inline]
    fn play(&self, row: &Row, _: &mut (), end: End) -> Row {
        let lead = |taken: u16| -(row.lead + self.0[usize::from(taken)]);
        match end {
            End::Left => Row { start: row.start + 1, end: row.end, lead: lead(row.start) },
            End::Right => Row { start: row.start, end: row.end - 1, lead: lead(row.end - 1) },
        }
    }

    #[inline]
    fn key(&self, row: &Row) -> u64 {
        mix(u64::from(row.start) << 48 | u64::from(row.end) << 32 | u64::from(row.lead as u32))
    }

    fn move_index(&self, end: End) -> usize {
        end as usize
    }

    fn move_indices(&self) -> usize {
        2
    }
}

impl Notation for Coins {
    fn write_move(&self, end: End) -> String {
        end.letter().to_ascii_lowercase().into()
    }

    fn parse_move(&self, text: &str) -> Result<End, NotationError> {
        match text.to_lowercase().as_str() {
            "l" | "left" => Ok(End::Left),
            "r" | "right" => Ok(End::Right),
            _ => Err(NotationError::new(text, "L or R, for the left or the right end")),
        }
    }

    /// Takes `LRRL` as well as `L R R L`.
    fn split_moves<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let words = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let is_run = |word: &str| word.chars().all(|letter| "LRlr".contains(letter));
        let split = |word: &'a str| {
            word.split_inclusive({
                let is_run = is_run(word);
                move |_| is_run
            })
        };
        words.flat_map(split).collect()
    }

    fn diagram(&self, row: &Row, mover: Side) -> String {
        let coins: Vec<_> = self.remaining(row).iter().map(Score::to_string).collect();
        format!("L [{}] R\nBlack's lead: {}", coins.join(" "), mover.signed(row.lead))
    }
}

impl Playout for Coins {}

/// The coins are part of the rules, so a reversed row is another game.
impl Symmetry for Coins {
    fn symmetries(&self) -> usize {
        1
    }

    fn transform_state(&self, row: &Row, _: usize) -> Row {
        *row
    }

    fn transform_move(&self, end: End, _: usize) -> End {
        end
    }
}

/// Values a position by the coins taken so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lead;

impl Evaluator<Coins> for Lead {
    fn evaluate(&self, _: &Coins, row: &Row) -> Score {
        row.lead
    }

    fn counts_points(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use plywood_game::{Record, conformance, rng};

    use super::*;

    #[test]
    fn the_game_conforms() {
        conformance::check(&Coins::random(15, &mut rng(1)).unwrap(), 20);
    }

    #[test]
    fn moves_may_be_written_in_a_run() {
        let mut record = Record::new(Coins::new(&[8, 15, 3, 7]).unwrap());
        record.play_text("RL, left l").unwrap();
        assert_eq!(record.margin(), Some(7 - 8 + 15 - 3));
    }

    #[test]
    fn a_row_whose_margins_could_overflow_is_refused() {
        assert!(Coins::new(&[i64::MIN, i64::MIN]).unwrap_err().0.contains("add up to"));
    }
}
