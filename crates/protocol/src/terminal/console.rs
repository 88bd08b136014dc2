//! The lines to and from the person.

use std::io::{self, BufRead, Read, Write};

use plywood_files::decode_text;

/// A longer line is no move, and is read in pieces so that it cannot fill the memory.
const LONGEST_LINE: u64 = 4096;

/// Where the person types and reads.
pub struct Console<'a> {
    /// The commands.
    pub input: &'a mut dyn BufRead,
    /// The boards and the replies.
    pub output: &'a mut dyn Write,
    /// What is shown when a command is awaited.
    pub prompt: &'a str,
}

impl Console<'_> {
    /// The next line that the person types, unless the input has ended.
    pub(super) fn ask(&mut self) -> io::Result<Option<String>> {
        write!(self.output, "{}", self.prompt)?;
        self.output.flush()?;
        let mut line = Vec::new();
        let length = self.input.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
        Ok((length > 0).then(|| decode_text(line).trim().to_owned()))
    }
}
