use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Turns the bytes of a text file into text with `\n` line ends and no byte-order mark.
///
/// UTF-8 and UTF-16 are recognised, with a mark or without. Any other encoding, such as
/// Windows-1252 or Shift-JIS, is guessed as a browser would.
///
/// ```
/// assert_eq!(plywood_files::decode_text(b"\xff\xfef\x005\x00\r\x00\n\x00".to_vec()), "f5\n");
/// ```
pub fn decode_text(bytes: Vec<u8>) -> String {
    let mut text = match evident_encoding(&bytes) {
        Some(encoding) => encoding.decode(&bytes).0.into_owned(),
        None => String::from_utf8(bytes).unwrap_or_else(|error| {
            likeliest_encoding(error.as_bytes()).decode(error.as_bytes()).0.into_owned()
        }),
    };
    // Files that were joined end to end have marks in the middle, and DOS ends one with Ctrl-Z.
    if text.contains('\u{feff}') {
        text = text.replace('\u{feff}', "");
    }
    text.truncate(text.trim_end_matches('\u{1a}').len());
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    text
}

/// The trimmed lines that hold something, each with its number from 1. Blank lines are left out,
/// and so are comments, which begin with `#`, `%` or `//`.
pub fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines().map(str::trim));
    lines.filter(|(_, line)| !line.is_empty() && !is_comment(line))
}

/// Whether `text` begins with what a spreadsheet shows in place of a value, such as `#N/A`.
pub fn is_spreadsheet_error(text: &str) -> bool {
    /// All the others, in any language, are capitals before `!` or `?`.
    const ERRORS: [&str; 6] = ["N/A", "NV", "N/D", "N/B", "DIV/0", "DEEL/0"];

    let Some(rest) = text.strip_prefix('#') else { return false };
    let name = rest.split(|c: char| !c.is_alphanumeric() && c != '/').next().unwrap_or_default();
    let is_capitals = name.len() > 2 && name.chars().all(char::is_uppercase);
    ERRORS.contains(&name) || is_capitals && rest[name.len()..].starts_with(['!', '?'])
}

pub(crate) fn is_comment(line: &str) -> bool {
    (line.starts_with(['#', '%']) || line.starts_with("//")) && !is_spreadsheet_error(line)
}

pub(crate) fn is_utf16(bytes: &[u8]) -> bool {
    evident_encoding(bytes).is_some_and(|encoding| encoding != UTF_8)
}

/// The encoding that the first bytes give away.
fn evident_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    marked.or_else(|| unmarked_utf16(bytes))
}

/// For bytes that are not valid UTF-8.
fn likeliest_encoding(bytes: &[u8]) -> &'static Encoding {
    /// The guess is settled long before this, and the detector is slow.
    const SAMPLE_BYTES: usize = 1 << 16;

    let start = Encoding::ascii_valid_up_to(bytes).saturating_sub(2);
    let sample = &bytes[start..bytes.len().min(start + SAMPLE_BYTES)];
    // Servers cut long names in the middle of a character, which rules UTF-8 out for a detector.
    let (whole, broken) = sample.utf8_chunks().fold((0, 0), |(whole, broken), chunk| {
        let wide = chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        (whole + wide, broken + usize::from(!chunk.invalid().is_empty()))
    });
    if whole > 2 * broken {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new();
    detector.feed(sample, false);
    detector.guess(None, false)
}

/// Mostly Latin text in UTF-16 has a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (units, _) = bytes[..bytes.len().min(256)].as_chunks::<2>();
    let mostly = |zero: usize| {
        let latin = units.iter().filter(|unit| unit[zero] == 0 && unit[1 - zero] != 0);
        2 * latin.count() > units.len()
    };
    [(UTF_16BE, 0), (UTF_16LE, 1)].into_iter().find(|&(_, zero)| mostly(zero)).map(|(it, _)| it)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_reads_the_same_however_it_was_saved() {
        let clean = "é one\ntwo\n";
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let saved: [Vec<u8>; 7] = [
            "é one\r\ntwo\r\n\u{1a}".into(),
            "é one\rtwo\r".into(),
            "\u{feff}é one\n\u{feff}two\n".into(),
            b"\xe9 one\ntwo\n".into(),
            utf16("\u{feff}é one\r\ntwo\r\n", u16::to_le_bytes),
            utf16(clean, u16::to_le_bytes),
            utf16(clean, u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(decode_text(bytes), clean);
        }
    }

    #[test]
    fn content_lines_keep_their_numbers() {
        let lines: Vec<_> = content_lines("# title\n\n  f5 \n% note\nd6\n#REF!").collect();
        assert_eq!(lines, [(3, "f5"), (5, "d6"), (6, "#REF!")]);
    }
}
