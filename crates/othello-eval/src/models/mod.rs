//! Trees, forests and networks as Othello evaluations, and their file.

mod inputs;

use plywood_files::{Format, FormatError, OutputKind};
use plywood_game::{Evaluator, Score};
use plywood_learn::{Forest, Model, Network, Tree};
use plywood_othello::{Bitboard, Board, Othello};

pub use self::inputs::Inputs;

/// Fine enough that two moves seldom tie by rounding.
const UNITS_PER_DISC: Score = 1000;

/// A tree, a forest or a network that predicts the mover's final margin.
#[derive(Clone, Debug, PartialEq)]
pub struct Learnt {
    /// What it sees of a board.
    pub inputs: Inputs,
    /// How many of a board's images it was trained on, from the canonical one onwards.
    pub images: usize,
    /// The model itself.
    pub model: Predictor,
}

/// A model of any kind.
#[derive(Clone, Debug, PartialEq)]
pub enum Predictor {
    /// A decision tree.
    Tree(Tree),
    /// A random forest.
    Forest(Forest),
    /// A plain or a convolutional network.
    Network(Network),
}

impl Learnt {
    /// The payload is a byte each for the kind of model, its inputs and its images, and then the model.
    pub(crate) const FORMAT: Format =
        Format { name: "model file", magic: *b"PLYMODEL", version: 1 };

    /// A model file.
    pub const FILE: OutputKind =
        OutputKind { name: "a model", recognises: |start| Self::FORMAT.matches(start) };

    /// The margin that it expects for the mover, in discs. It is the same for all of a board's
    /// images: a network averages those that it knows, and trees are shown the canonical one.
    pub fn predict(&self, board: Board) -> f32 {
        let margin = match &self.model {
            Predictor::Tree(tree) => self.predict_canonical(tree, board),
            Predictor::Forest(forest) => self.predict_canonical(forest, board),
            Predictor::Network(network) => self.predict_images(network, board),
        };
        // Unlike `clamp`, this gives a number even for a network that overflowed.
        f32::min(margin.max(-64.0), 64.0)
    }

    /// For each input, how much more it predicts for `board` than with that input from `other`.
    pub(crate) fn effects(&self, board: Board, other: Board) -> Vec<f64> {
        let [own, other] = [board, other].map(|board| {
            let mut row = vec![0; self.inputs.width()];
            self.inputs.write(board.canonical(), &mut row);
            row
        });
        let predict = |row: &[u8]| match &self.model {
            Predictor::Tree(tree) => tree.predict(row),
            Predictor::Forest(forest) => forest.predict(row),
            Predictor::Network(network) => network.predict(row),
        };
        let value = predict(&own);
        let effect = |input: usize| {
            let mut row = own.clone();
            row[input] = other[input];
            if row == own { 0.0 } else { f64::from(value - predict(&row)) }
        };
        (0..own.len()).map(effect).collect()
    }

    fn predict_canonical(&self, model: &impl Model, board: Board) -> f32 {
        let row = &mut [0; Inputs::MAX_WIDTH][..self.inputs.width()];
        self.inputs.write(board.canonical(), row);
        model.predict(row)
    }

    fn predict_images(&self, network: &Network, board: Board) -> f32 {
        let (board, width) = (board.canonical(), self.inputs.width());
        let rows = &mut [0; Bitboard::SYMMETRIES * Inputs::MAX_WIDTH][..self.images * width];
        for (symmetry, row) in rows.chunks_exact_mut(width).enumerate() {
            self.inputs.write(board.transform(symmetry), row);
        }
        network.predict_mean(rows)
    }

    /// A forest's [out-of-bag error](Forest::out_of_bag_error).
    pub fn out_of_bag_error(&self) -> Option<f32> {
        match &self.model {
            Predictor::Forest(forest) => forest.out_of_bag_error(),
            _ => None,
        }
    }

    /// The leaves of a tree or a forest, or the weights of a network.
    pub fn size(&self) -> usize {
        match &self.model {
            Predictor::Tree(tree) => tree.leaves(),
            Predictor::Forest(forest) => forest.trees().iter().map(Tree::leaves).sum(),
            Predictor::Network(network) => network.parameters(),
        }
    }

    /// The contents of its model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (kind, model) = match &self.model {
            Predictor::Tree(tree) => (0, tree.to_bytes()),
            Predictor::Forest(forest) => (1, forest.to_bytes()),
            Predictor::Network(network) => (2, network.to_bytes()),
        };
        Self::FORMAT.seal(&[&[kind, self.inputs as u8, self.images as u8][..], &model].concat())
    }

    /// Reads a model file.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        Self::from_payload(Self::FORMAT.open(bytes)?).ok_or(Self::FORMAT.malformed())
    }

    fn from_payload(payload: &[u8]) -> Option<Self> {
        fn read<M: Model>(bytes: &[u8], inputs: Inputs) -> Option<M> {
            M::from_bytes(bytes).filter(|model| model.width() == inputs.width())
        }
        let (&[kind, inputs, images], bytes) = payload.split_first_chunk()?;
        let inputs = *Inputs::ALL.get(usize::from(inputs))?;
        let model = match kind {
            0 => Predictor::Tree(read(bytes, inputs)?),
            1 => Predictor::Forest(read(bytes, inputs)?),
            2 => Predictor::Network(read(bytes, inputs)?),
            _ => return None,
        };
        let images = usize::from(images);
        (1..=Bitboard::SYMMETRIES).contains(&images).then_some(Self { inputs, images, model })
    }
}

impl Evaluator<Othello> for Learnt {
    fn evaluate(&self, _: &Othello, board: &Board) -> Score {
        (self.predict(*board) * UNITS_PER_DISC as f32).round() as Score
    }

    fn units_per_point(&self) -> Score {
        UNITS_PER_DISC
    }

    fn counts_points(&self) -> bool {
        true
    }
}
