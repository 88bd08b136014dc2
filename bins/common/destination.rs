use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use plywood_files::{OutputKind, check_output, write_atomic_with};
use serde::Serialize;

use crate::Output;

/// Where a long list goes: the file of `--out`, or else standard output.
#[derive(Clone, Copy, Debug)]
pub struct Destination<'a> {
    file: Option<&'a Path>,
    output: Output,
}

impl Output {
    /// The destination that `--out` names, once it is known that a file of this `kind` may go there.
    pub fn to<'a, 'b>(
        self,
        out: Option<&'a Path>,
        kind: OutputKind,
        inputs: impl IntoIterator<Item = &'b PathBuf>,
    ) -> Result<Destination<'a>> {
        let file = out.filter(|&path| path != Path::new("-"));
        if let Some(file) = file {
            check_output(file, kind, inputs)?;
        }
        Ok(Destination { file, output: self })
    }
}

impl Destination<'_> {
    /// Whether it is a file.
    pub fn is_file(self) -> bool {
        self.file.is_some()
    }

    /// Lets `fill` write the list. A file is replaced only if that succeeds.
    pub fn write<T>(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T> {
        let buffered = |out: &mut dyn Write| {
            let mut out = BufWriter::new(out);
            let result = fill(&mut out)?;
            out.flush().map(|()| result)
        };
        let Some(file) = self.file else { return Ok(buffered(&mut io::stdout().lock())?) };
        let mut result = None;
        write_atomic_with(file, |out| buffered(out).map(|filled| result = Some(filled)))?;
        Ok(result.expect("the file was filled"))
    }

    /// Says what a file now holds. After a list on standard output there is nothing to say.
    pub fn report(self, json: &impl Serialize, text: impl Display) -> io::Result<()> {
        let Some(file) = self.file else { return Ok(()) };
        self.output.result(json, format_args!("{}: {text}", file.display()))
    }
}
