//! The files that a program is made of, by which one build is told from another.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use plywood_files::checksum;

use super::{Program, process};

impl Program {
    /// The checksum of each file that its command names, by that name: the program itself, its
    /// script, and any weights or settings. A log is left out, since the program writes it.
    pub fn checksums(&self) -> BTreeMap<String, u32> {
        let pieces: Vec<_> = self.words().flat_map(|word| self.pieces(word)).collect();
        let mut checksums = BTreeMap::new();
        for (index, &piece) in pieces.iter().enumerate() {
            let before = index.checked_sub(1).map_or("", |index| pieces[index]);
            let path = match before {
                _ if index == 0 => process::locate(self).ok().map(on_the_search_path),
                _ if is_log(before, piece) => None,
                // Python's way to name a script.
                "-m" if !self.resolve(piece).is_file() => {
                    Some(self.resolve(&format!("{}.py", piece.replace('.', "/"))))
                }
                // What `env` or `wine` starts.
                _ if piece == self.file_name() && !self.resolve(piece).is_file() => {
                    Some(on_the_search_path(piece.into()))
                }
                _ => Some(self.resolve(piece)),
            };
            checksums.extend(path.and_then(|path| Some((piece.to_owned(), checksum(&path)?))));
        }
        checksums
    }

    /// Its command without the names of the files in `checksums`, and so the same wherever they lie.
    pub fn portable_command(&self, checksums: &BTreeMap<String, u32>) -> String {
        let pieces = self.words().flat_map(|word| self.pieces(word));
        shell_words::join(
            pieces.map(|piece| if checksums.contains_key(piece) { "FILE" } else { piece }),
        )
    }

    /// A file may be named within a word, as in `--model=FILE` or in the line that `sh -c` runs.
    fn pieces<'a>(&self, word: &'a str) -> Vec<&'a str> {
        match word.split_once('=') {
            _ if word == self.executable || self.resolve(word).is_file() => vec![word],
            Some((flag, value)) if self.resolve(value).is_file() => vec![flag, value],
            _ => word.split([' ', '=', ';']).filter(|piece| !piece.is_empty()).collect(),
        }
    }

    /// An argument as the program sees it from its working folder.
    fn resolve(&self, name: &str) -> PathBuf {
        self.dir.as_deref().unwrap_or(Path::new("")).join(name)
    }
}

fn on_the_search_path(name: PathBuf) -> PathBuf {
    which::which(&name).unwrap_or(name)
}

fn is_log(before: &str, piece: &str) -> bool {
    let is_flag_for_a_log = before.starts_with('-') && before.to_lowercase().contains("log");
    is_flag_for_a_log || before.ends_with('>') || piece.ends_with(".log")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_that_a_command_reads_is_found_and_no_log() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["bot", "bot.py", "my net", "out.txt", "a.log"] {
            std::fs::write(folder.path().join(name), name).unwrap();
        }
        for (command, expected) in [
            ("./bot '--net=my net' --log-file out.txt a.log absent", &["./bot", "my net"][..]),
            ("no-python -u bot.py", &["bot.py"]),
            ("no-python -m bot", &["bot"]),
            ("no-shell -c 'exec ./bot -q 2> out.txt'", &["./bot"]),
        ] {
            let program =
                Program { dir: Some(folder.path().into()), ..Program::parse(command).unwrap() };
            assert_eq!(program.checksums().keys().collect::<Vec<_>>(), expected, "{command}");
        }
    }
}
