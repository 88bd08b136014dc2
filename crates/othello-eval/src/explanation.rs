//! Why an evaluation gives a position its value, and which of its inputs matter most.
//!
//! Weighted features add up, so each has an exact share. For any other evaluation an input's
//! effect is how the value changes without it: with a disc turned over, or with the input taken
//! from other positions of the same phase (permutation importance).

use plywood_othello::{Board, Square, random_boards};
use serde::Serialize;

use crate::{Evaluation, Features, Inputs, Learnt};

/// The positions that an input is taken from in turn.
const REFERENCES: usize = 32;

/// What one input does, in discs for the side to move.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Effect {
    /// The feature or the square.
    pub name: String,
    /// What it adds.
    pub discs: f64,
}

/// A position's value, taken apart.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Explanation {
    /// The value, as [`Evaluation::discs`] gives it.
    pub score: f64,
    /// The largest first. There are none if the evaluation sees only squares.
    pub features: Vec<Effect>,
    /// From a1 to h8, half of what the value would fall by if the disc were the other side's.
    pub squares: Vec<Option<f64>>,
}

impl Evaluation {
    /// Takes the value of `board` apart.
    ///
    /// ```
    /// use plywood_othello::Board;
    /// use plywood_othello_eval::Evaluation;
    ///
    /// let explanation = Evaluation::new(plywood_othello_eval::Discs).explain(Board::START);
    /// assert_eq!(explanation.squares[26..29], [None, Some(-1.0), Some(1.0)]);
    /// ```
    pub fn explain(&self, board: Board) -> Explanation {
        Explanation {
            score: self.discs(board),
            features: self.feature_effects(board),
            squares: self.square_effects(board),
        }
    }

    /// Each input's mean effect, whatever its sign, over `boards`. The largest come first.
    pub fn importance(&self, boards: &[Board]) -> Vec<Effect> {
        let mut boards = boards.to_vec();
        boards.sort_by_key(|board| board.empties());
        let partners = boards.iter().cycle().skip(1);
        let pairs = boards.iter().zip(partners);
        let (names, effects): (_, Vec<Vec<f64>>) = if let Some(features) = self.get::<Features>() {
            let shares = boards.iter().map(|&board| features.shares(board).collect());
            (Features::names().map(String::from).into(), shares.collect())
        } else if let Some(model) = self.get::<Learnt>() {
            (model.inputs.names(), pairs.map(|(&own, &other)| model.effects(own, other)).collect())
        } else {
            let of = |board: &Board| {
                self.square_effects(*board).into_iter().map(Option::unwrap_or_default).collect()
            };
            (Inputs::Squares.names(), boards.iter().map(of).collect())
        };
        ranked(names, mean(effects.into_iter().map(|row| row.into_iter().map(f64::abs).collect())))
    }

    /// The [`importance`](Self::importance) over positions from all phases of random games.
    pub fn usual_importance(&self, seed: u64) -> Vec<Effect> {
        self.importance(&Vec::from_iter((4..54).flat_map(|it| random_boards(it, seed).take(20))))
    }

    fn feature_effects(&self, board: Board) -> Vec<Effect> {
        // As in `discs`, a finished game needs no features, and a forced pass comes first.
        if board.is_over() {
            return Vec::new();
        }
        let must_pass = board.moves().is_empty();
        let seen = if must_pass { board.pass() } else { board };
        let signed = |discs: f64| if must_pass { -discs } else { discs };
        if let Some(features) = self.get::<Features>() {
            return ranked(Features::names(), features.shares(seen).map(signed));
        }
        let has_features = |it: &&Learnt| matches!(it.inputs, Inputs::Features | Inputs::Both);
        let Some(model) = self.get().filter(has_features) else { return Vec::new() };
        let others = random_boards(seen.empties(), 0).take(REFERENCES);
        let effects = mean(others.map(|other| model.effects(seen, other)));
        let squares = model.inputs.width() - Inputs::Features.width();
        ranked(Inputs::Features.names(), effects.into_iter().skip(squares).map(signed))
    }

    fn square_effects(&self, board: Board) -> Vec<Option<f64>> {
        let score = self.discs(board);
        let effect = |square: Square| {
            let turned = Board::new(board.mover() ^ square.bit(), board.opponent() ^ square.bit())?;
            Some((score - self.discs(turned)) / 2.0)
        };
        Square::all().map(effect).collect()
    }
}

fn mean(rows: impl Iterator<Item = Vec<f64>>) -> Vec<f64> {
    let rows: Vec<_> = rows.collect();
    let column =
        |index| rows.iter().map(|row: &Vec<f64>| row[index]).sum::<f64>() / rows.len() as f64;
    (0..rows.first().map_or(0, Vec::len)).map(column).collect()
}

fn ranked(
    names: impl IntoIterator<Item: Into<String>>,
    effects: impl IntoIterator<Item = f64>,
) -> Vec<Effect> {
    let named = names.into_iter().map(Into::into).zip(effects);
    // Adding 0 turns -0 into 0.
    let mut effects: Vec<_> =
        named.map(|(name, discs)| Effect { name, discs: discs + 0.0 }).collect();
    effects.sort_by(|one, other| other.discs.abs().total_cmp(&one.discs.abs()));
    effects
}
