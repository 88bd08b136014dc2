//! Finds out how an SGF file's text is encoded.
//!
//! This must come before parsing: in Shift-JIS, GBK and Big5 the second byte of a character can
//! be that of `\` or `]`.

use encoding_rs::Encoding;
use plywood_files::decode_text;

/// The text of a file. Unicode is known by its bytes, whatever `CA` says, since editors convert
/// files and leave that property behind. Otherwise `CA` is believed if the bytes fit it.
pub(super) fn decode(bytes: &[u8]) -> String {
    let is_unicode = Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok();
    let encoding = if is_unicode { None } else { declared(bytes) };
    let fitting =
        encoding.and_then(|it| it.decode_without_bom_handling_and_without_replacement(bytes));
    decode_text(fitting.map_or_else(|| bytes.to_vec(), |text| text.into_owned().into_bytes()))
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    // A file with a `CA` that can be read byte by byte is not in UTF-16, whatever it claims.
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}
