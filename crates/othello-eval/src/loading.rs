//! The names and the files that `eval=` takes.

use std::path::Path;
use std::sync::Arc;

use plywood_files::{FileError, MIB, read_bytes};

use crate::features::GivenWeights;
use crate::{Discs, Evaluation, Features, Learnt, Network, Patterns, Squares};

type Make = fn() -> Evaluation;

/// The built-in evaluations by name. A new one needs only its line here.
const BUILT_IN: &[(&str, Make)] = &[
    ("discs", || Evaluation::new(Discs)),
    ("squares", || Evaluation::new(Squares)),
    ("features", || Evaluation::new(Features::builtin())),
    ("patterns", || Patterns::builtin().into()),
    ("network", || Network::builtin().into()),
];

/// Why an `eval=` value gives no evaluation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EvaluationError {
    /// It is neither a built-in name nor a file.
    #[error(
        "there is no evaluation or file {0:?}: expected {names}, or a file that tune or train wrote",
        names = Evaluation::names()
    )]
    Unknown(String),
    /// The file cannot be used.
    #[error(transparent)]
    File(#[from] FileError),
}

impl Evaluation {
    /// The name of the evaluation that is used where none is named.
    pub const DEFAULT_NAME: &str = "network";

    /// The maximum size of a file: several times the largest forest that is worth its time.
    pub const MAX_FILE_SIZE: u64 = 1024 * MIB;

    /// The built-in evaluation of this name, or else the one in the file at this path.
    pub fn named(name: impl AsRef<Path>) -> Result<Self, EvaluationError> {
        let path = name.as_ref();
        if let Some(evaluation) = path.to_str().and_then(Self::builtin) {
            return Ok(evaluation);
        } else if path != "-" && matches!(path.try_exists(), Ok(false)) {
            return Err(EvaluationError::Unknown(path.display().to_string()));
        }
        Ok(Self::read(path)?)
    }

    /// The built-in evaluation of this name, in either case. It touches no file.
    pub fn builtin(name: &str) -> Option<Self> {
        BUILT_IN.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, make)| make())
    }

    /// The built-in names, as a list for people.
    pub fn names() -> String {
        BUILT_IN.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
    }

    /// A file's kind is told by its contents.
    fn read(path: &Path) -> Result<Self, FileError> {
        let bytes = read_bytes(path, Self::MAX_FILE_SIZE)?;
        let damaged = |cause| FileError::new(path, cause);
        Ok(if Learnt::FORMAT.matches(&bytes) {
            Self::new(Learnt::from_bytes(&bytes).map_err(damaged)?)
        } else if Patterns::FORMAT.matches(&bytes) {
            Arc::new(Patterns::from_bytes(&bytes).map_err(damaged)?).into()
        } else if plywood_files::NetworkFile::is_one(&bytes) {
            Arc::new(Network::from_bytes(&bytes).map_err(|cause| FileError::new(path, cause))?)
                .into()
        } else {
            Self::new(Features::new(&GivenWeights::from_file(path, bytes)?.weights()))
        })
    }
}

impl Default for Evaluation {
    fn default() -> Self {
        Self::builtin(Self::DEFAULT_NAME).expect("the default is built in")
    }
}
