//! What a player's text says once its files are read, so that a match can tell who played.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use plywood_protocol::Program;

use crate::{Scope, Spec};

/// A player's files, and its text without their paths.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    /// The checksum of each file that its command names, if it is another program.
    pub program_files: BTreeMap<String, u32>,
    /// Its text as it would be wherever its files lay, if it has any.
    pub portable_text: Option<String>,
    /// Its program's working folder, which that text leaves out.
    pub dir: Option<String>,
}

impl Identity {
    /// For the text of a [`Recipe`](crate::Recipe), whose checksum covers the weights and the book.
    pub(crate) fn of(text: &str) -> Self {
        let Ok(mut spec) = Spec::parse(text, Scope::default()) else { return Self::default() };
        let dir = spec.text("dir");
        let program = spec.peek("cmd").and_then(|command| Program::parse(command).ok());
        let program =
            program.map(|program| Program { dir: dir.as_ref().map(PathBuf::from), ..program });
        let program_files = program.as_ref().map(Program::checksums).unwrap_or_default();

        let mut has_paths = !program_files.is_empty();
        let mut options = Vec::new();
        for (key, value) in spec.options() {
            options.push(match (key, &program) {
                ("cmd", Some(program)) => {
                    format!("cmd={}", program.portable_command(&program_files))
                }
                ("eval" | "book" | "net", _) if Path::new(value).is_file() => {
                    has_paths = true;
                    format!("{key}=FILE")
                }
                _ => format!("{key}={value}"),
            });
        }
        let portable_text = has_paths.then(|| format!("{}:{}", spec.kind(), options.join(",")));
        Self { program_files, portable_text, dir }
    }
}
