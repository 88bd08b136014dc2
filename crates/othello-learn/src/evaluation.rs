//! Any `eval=` value as one type.

use std::path::Path;
use std::sync::Arc;

use plywood_files::{FileError, MIB, OutputKind, decode_text, read_bytes};
use plywood_game::{Evaluator, Score};
use plywood_othello::{Board, Othello};
use plywood_othello_engine::{Heuristic, Network, Patterns};

use crate::{Discs, Features, Learnt, Squares, Weights, models};

/// Any of the Othello evaluations. A clone shares its weights.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Evaluation {
    /// See [`Discs`].
    Discs,
    /// See [`Squares`].
    Squares,
    /// Weighted features: built in, or from a file that `tune` wrote.
    Features(Features),
    /// The engine's patterns: built in, or from a file that `train patterns` wrote.
    Patterns(Arc<Patterns>),
    /// A tree, a forest or a network that `train` wrote.
    Learnt(Arc<Learnt>),
    /// The engine's network: built in, or from a safetensors file such as `train network` writes.
    Network(Arc<Network>),
}

/// Why an `eval=` value gives no evaluation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EvaluationError {
    /// It is neither a built-in name nor a file.
    #[error(
        "there is no evaluation or file {0:?}: expected {names}, or a file that tune or train wrote",
        names = Evaluation::NAMES.join(", ")
    )]
    Unknown(String),
    /// The file cannot be used.
    #[error(transparent)]
    File(#[from] FileError),
}

/// The evaluation that `text` names: a [built-in](Evaluation::builtin) one, or else a file.
pub fn evaluator(text: &str) -> Result<Evaluation, EvaluationError> {
    if let Some(evaluation) = Evaluation::builtin(text) {
        return Ok(evaluation);
    }
    let path = Path::new(text);
    if text != "-" && matches!(path.try_exists(), Ok(false)) {
        return Err(EvaluationError::Unknown(text.to_owned()));
    }
    Ok(Evaluation::read(path)?)
}

impl Evaluation {
    /// The names that [`builtin`](Self::builtin) knows.
    pub const NAMES: &[&str] = &["discs", "squares", "features", "patterns", "network"];

    /// The name of the evaluation that is used where none is named.
    pub const DEFAULT_NAME: &str = "network";

    /// The most bytes in a file: several times the largest forest that is worth its time.
    pub const MAX_FILE_SIZE: u64 = 1024 * MIB;

    /// The built-in evaluation of this name, in either case. It touches no file.
    pub fn builtin(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "discs" => Some(Self::Discs),
            "squares" => Some(Self::Squares),
            "features" => Some(Self::Features(Features::builtin())),
            "patterns" => Some(Self::Patterns(Patterns::builtin())),
            "network" => Some(Self::Network(Network::builtin())),
            _ => None,
        }
    }

    /// Reads a file that `tune` or `train` wrote, whose kind is told by its contents.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let bytes = read_bytes(path, Self::MAX_FILE_SIZE)?;
        let damaged = |cause| FileError::new(path, cause);
        Ok(if models::FORMAT.matches(&bytes) {
            Self::Learnt(Arc::new(Learnt::from_bytes(&bytes).map_err(damaged)?))
        } else if Patterns::FORMAT.matches(&bytes) {
            Self::Patterns(Arc::new(Patterns::from_bytes(&bytes).map_err(damaged)?))
        } else if Network::is_file(&bytes) {
            let network =
                Network::from_bytes(&bytes).map_err(|cause| FileError::new(path, cause))?;
            Self::Network(Arc::new(network))
        } else {
            Self::Features(Features::new(&Weights::from_file(path, bytes)?))
        })
    }

    /// How good `board` is for the mover, in discs. Those of `squares`, and of weights that were
    /// tuned on games, are on a scale of their own.
    ///
    /// `discs` and `squares` are formulas for any board. The others know only positions in which
    /// the mover has a move, so a forced pass is made first, and a finished game gets its margin.
    pub fn discs(&self, board: Board) -> f64 {
        let units = f64::from(self.units_per_point());
        if matches!(self, Self::Discs | Self::Squares) || !board.moves().is_empty() {
            f64::from(self.evaluate(&Othello, &board)) / units
        } else if board.is_over() {
            board.final_margin().into()
        } else {
            f64::from(-self.evaluate(&Othello, &board.pass())) / units
        }
    }
}

impl From<Evaluation> for Heuristic {
    fn from(evaluation: Evaluation) -> Self {
        match evaluation {
            Evaluation::Network(network) => network.into(),
            Evaluation::Patterns(patterns) => patterns.into(),
            other => Self::other(other),
        }
    }
}

impl Weights {
    /// A weights file.
    pub const FILE: OutputKind = OutputKind {
        name: "weights of features",
        recognises: |start| decode_text(start.to_vec()).parse::<Self>().is_ok(),
    };

    /// Reads a weights file, as people save it.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::from_file(path, read_bytes(path, MIB)?)
    }

    fn from_file(path: &Path, bytes: Vec<u8>) -> Result<Self, FileError> {
        let text = decode_text(bytes);
        if text.contains('\0') {
            return Err(FileError::new(path, "is not a file of weights that tune or train wrote"));
        }
        text.parse().map_err(|error: crate::WeightsError| match error.line {
            Some(line) => FileError::at_line(path, line, error),
            None => FileError::new(path, error),
        })
    }
}

impl Evaluator<Othello> for Evaluation {
    #[inline]
    fn evaluate(&self, game: &Othello, board: &Board) -> Score {
        match self {
            Self::Discs => Discs.evaluate(game, board),
            Self::Squares => Squares.evaluate(game, board),
            Self::Features(features) => features.evaluate(game, board),
            Self::Patterns(patterns) => patterns.evaluate(game, board),
            Self::Learnt(model) => model.evaluate(game, board),
            Self::Network(network) => network.evaluate(game, board),
        }
    }

    fn units_per_point(&self) -> Score {
        match self {
            Self::Discs | Self::Squares => 1,
            Self::Features(features) => features.units_per_point(),
            Self::Patterns(patterns) => patterns.units_per_point(),
            Self::Learnt(model) => model.units_per_point(),
            Self::Network(network) => network.units_per_point(),
        }
    }

    fn counts_points(&self) -> bool {
        !matches!(self, Self::Squares | Self::Features(_))
    }
}
