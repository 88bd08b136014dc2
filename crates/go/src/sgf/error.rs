/// Why a file, or one game in it, cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SgfError {
    /// Nothing in the file looks like SGF.
    #[error("no SGF game found: expected one that begins with \"(;\"")]
    NoGame,
    /// The text is not SGF from some point on, or not a game of Go that can be followed.
    #[error("{0}")]
    Content(String),
}
