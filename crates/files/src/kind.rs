//! What a file is, by its first bytes, so that the wrong kind can be refused in one line.

use crate::text::is_utf16;

pub(crate) const SAMPLES_MAGIC: &[u8] = b"PLYSAMPL";

/// Enough to meet a zero byte in any binary format.
const PROBE_BYTES: usize = 4096;

const SIGNATURES: &[(&[u8], &str)] = &[
    (SAMPLES_MAGIC, "a Plywood sample file"),
    (b"PLYOBOOK", "a Plywood opening book"),
    (b"PLYMODEL", "a Plywood model file"),
    (b"PLYPATRN", "a Plywood pattern weight file"),
    (b"PLYCOUNT", "a Plywood count shard"),
    (b"PLYPROOF", CHECKPOINT),
    (b"PLYSWEEP", CHECKPOINT),
    (b"PLYTRAIN", CHECKPOINT),
    (b"PLYTUNES", CHECKPOINT),
    (b"PK\x03\x04", "a ZIP archive or a workbook, which must be unpacked or saved as CSV"),
    (b"\xd0\xcf\x11\xe0", "a workbook or a document, which must be saved as CSV or text"),
    (b"{\\rtf", "rich text, which must be saved as plain text"),
    (b"%PDF-", "a PDF document"),
    (b"\x1f\x8b", COMPRESSED),
    (b"BZh", COMPRESSED),
    (b"\xfd7zXZ", COMPRESSED),
    (b"\x28\xb5\x2f\xfd", COMPRESSED),
];

const CHECKPOINT: &str = "a Plywood checkpoint";
const COMPRESSED: &str = "compressed, and must be unpacked first";

/// What `bytes` are, as a phrase to follow "is", unless they are plain text.
///
/// ```
/// use plywood_files::binary_kind;
///
/// assert_eq!(binary_kind(b"f5d6"), None);
/// assert_eq!(binary_kind(b"\x7fELF\x02\x01\x01\0\0"), Some("binary data"));
/// ```
pub fn binary_kind(bytes: &[u8]) -> Option<&'static str> {
    let known = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature));
    let probe = &bytes[..bytes.len().min(PROBE_BYTES)];
    let is_binary = probe.contains(&0) && !is_utf16(bytes);
    known.map(|&(_, kind)| kind).or(is_binary.then_some("binary data"))
}
