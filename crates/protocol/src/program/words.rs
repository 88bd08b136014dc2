//! A command line as words.

use std::path::Path;

use super::{CommandError, Program};

/// Splits `command` as a shell would, except that the backslashes of a path stay. With `escapes`,
/// one still takes the meaning from a character that has one in a shell.
pub(super) fn split(command: &str, escapes: bool) -> Result<Vec<String>, CommandError> {
    /// Stands for a backslash during the split, since no command can have one of these.
    const KEPT: &str = "\0";
    const SPECIAL: &str = " \t\n\\\"'`$&|;<>()[]{}*?#!";

    let mut marked = String::new();
    let mut characters = command.chars().peekable();
    while let Some(character) = characters.next() {
        if character != '\\' {
            marked.push(character);
        } else if let Some(escaped) = characters.next_if(|&next| escapes && SPECIAL.contains(next))
        {
            marked.extend(['\\', escaped]);
        } else {
            marked.push_str(KEPT);
        }
    }
    let unclosed = CommandError("has a quotation mark that is never closed");
    let words = shell_words::split(&marked).or(Err(unclosed))?;
    Ok(words.iter().map(|word| word.replace(KEPT, "\\")).collect())
}

impl Program {
    pub(super) fn words(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.executable).chain(&self.arguments)
    }

    /// The name of its file, or of its script if it is an interpreter.
    pub fn file_name(&self) -> &str {
        const INTERPRETERS: [&str; 11] =
            ["python", "pypy", "py", "sh", "bash", "node", "java", "perl", "ruby", "wine", "env"];

        let is_interpreter = |name: &str| {
            let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
            INTERPRETERS.contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit()))
                && !name.ends_with(".sh")
                && !name.ends_with(".py")
        };
        let operands = self.words().filter(|word| !word.starts_with('-') && !word.contains('='));
        let mut names = operands.map(|word| last_component(word)).filter(|name| !name.is_empty());
        names.find(|name| !is_interpreter(name)).unwrap_or_else(|| last_component(&self.executable))
    }
}

fn last_component(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_keeps_its_backslashes_on_every_system() {
        for escapes in [false, true] {
            let words = split(r#"C:\engines\edax.exe "D:\my books\a.dat" ..\..\x"#, escapes);
            assert_eq!(words.unwrap(), [r"C:\engines\edax.exe", r"D:\my books\a.dat", r"..\..\x"]);
        }
        assert_eq!(split(r#"\\host\e "C:\dir\""#, false).unwrap(), [r"\\host\e", r"C:\dir\"]);
        assert_eq!(split(r"my\ engine it\'s a\\b", true).unwrap(), ["my engine", "it's", r"a\b"]);
    }

    #[test]
    fn a_script_is_named_rather_than_its_interpreter() {
        let cases = [
            (r"C:\engines\edax.exe -l 4", "edax.exe"),
            ("/usr/bin/python3.12 -u bots/greedy.py 3", "greedy.py"),
            ("env A=1 java -jar bot.jar", "bot.jar"),
            ("python3", "python3"),
        ];
        for (command, name) in cases {
            assert_eq!(Program::parse(command).unwrap().file_name(), name);
        }
    }
}
