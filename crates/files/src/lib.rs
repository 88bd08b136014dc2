//! How Plywood reads and writes users' files.
//!
//! Reads are bounded and take text and tables as people save them; writes are atomic; stored formats
//! carry a version and a checksum; and a job that is split into [`Shard`]s is checked for
//! completeness.

mod error;
mod format;
mod kind;
mod lock;
mod network;
mod output;
mod read;
mod shard;
mod table;
mod temporary;
mod text;
mod write;

pub use error::FileError;
pub use format::{Format, FormatError};
pub use kind::binary_kind;
pub use lock::UpdateLock;
pub use network::{NetworkError, NetworkFile};
pub use output::{OutputKind, check_output, is_same_file};
pub use read::{MIB, checksum, display_name, read_bytes, read_start, read_text};
pub use safetensors::Dtype;
pub use shard::{Shard, ShardError};
pub use table::{Row, Table, UnclosedQuote};
pub use temporary::abandon_writes;
pub use text::{content_lines, decode_text, is_spreadsheet_error};
pub use write::{check_writable, write_atomic, write_atomic_with};
