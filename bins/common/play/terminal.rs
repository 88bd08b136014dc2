//! The lines to and from the person.

use std::io::{self, BufRead, IsTerminal, Read, Write};

/// A longer line is no move, and is read in pieces so that it cannot fill the memory.
const LONGEST_LINE: u64 = 4096;

pub fn say(text: impl AsRef<str>) -> io::Result<()> {
    writeln!(io::stdout(), "{}", text.as_ref())
}

/// The next line that the person types, unless the input has ended.
pub fn ask() -> io::Result<Option<String>> {
    if io::stdin().is_terminal() {
        write!(io::stdout(), "> ")?;
        io::stdout().flush()?;
    }
    let mut line = Vec::new();
    let length = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    Ok((length > 0).then(|| plywood_files::decode_text(line).trim().to_owned()))
}
