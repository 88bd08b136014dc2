//! The README and the manual: their quick commands run and print what is shown, and their links lead
//! somewhere.

#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::common::{Folder, binary, json_lines};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<(PathBuf, String)> {
    let manual = Path::new(ROOT).join("docs").read_dir().unwrap().map(|it| it.unwrap().path());
    let paths = manual.filter(|path| path.extension().is_some_and(|it| it == "md"));
    let paths = paths.chain(["README.md", "CHANGELOG.md"].map(|name| Path::new(ROOT).join(name)));
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// A block of commands, and the block of `text` that follows it with nothing between.
struct Example<'a> {
    commands: &'a str,
    sample: Option<&'a str>,
}

fn examples<'a>(page: &'a str, mark: &str) -> Vec<Example<'a>> {
    let example = |rest: &'a str| {
        let (commands, after) = rest.split_once("```").unwrap();
        let sample = after.trim_start().strip_prefix("```text\n");
        Example { commands, sample: sample.map(|rest| rest.split_once("```").unwrap().0) }
    };
    page.split(&format!("```{mark}\n")).skip(1).map(example).collect()
}

/// Whether they have the same words on each line. In a sample, `…` stands for any word.
fn is_shown_by(output: &str, sample: &str) -> bool {
    let [output, sample] = [output, sample].map(|text| text.trim().replace('\n', " ¶ "));
    let [output, sample] = [&output, &sample].map(|text| Vec::from_iter(text.split_whitespace()));
    output.len() == sample.len()
        && output.iter().zip(sample).all(|(word, shown)| *word == shown || shown == "…")
}

/// Runs a page's blocks that are marked so, and gives the folder that they ran in.
fn run_blocks(path: &Path, mark: &str) -> Folder {
    let binaries = binary("ply-match").parent().unwrap().display().to_string();
    let search_path = format!("{binaries}:{}", std::env::var("PATH").unwrap());
    let (page, folder) = (std::fs::read_to_string(path).unwrap(), Folder::new());
    std::os::unix::fs::symlink(Path::new(ROOT).join("examples"), folder.path("examples")).unwrap();
    for Example { commands, sample } in examples(&page, mark) {
        let mut shell = Command::new("sh");
        shell.args(["-ec", commands]).current_dir(folder.path(".")).env("PATH", &search_path);
        let output = shell.stdin(Stdio::null()).output().unwrap();
        let [printed, errors] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        assert!(output.status.success(), "{}:\n{commands}{errors}", path.display());
        let is_current = sample.is_none_or(|sample| is_shown_by(&printed, sample));
        assert!(is_current, "{}:\n{commands}prints\n{printed}", path.display());
    }
    folder
}

/// Those marked `sh slow` take too long or need other programs.
#[test]
fn every_quick_command_succeeds_and_prints_its_sample() {
    let pages = pages();
    let all = Vec::from_iter(pages.iter().flat_map(|(_, page)| examples(page, "sh")));
    assert!(all.len() > 20 && all.iter().filter(|it| it.sample.is_some()).count() > 5);
    pages.iter().for_each(|(path, _)| drop(run_blocks(path, "sh")));
}

#[test]
fn a_stale_sample_is_noticed() {
    assert!(is_shown_by("a  0.5\nb\n", "a …\nb"));
    for stale in ["a 0.6\nb", "a …", "a … b", "a …\nb\nc"] {
        assert!(!is_shown_by("a  0.5\nb\n", stale), "{stale}");
    }
}

#[test]
#[ignore = "needs python3"]
fn the_page_for_a_bot_leads_to_a_stronger_one() {
    let folder = run_blocks(&Path::new(ROOT).join("docs/your-bot.md"), "sh python");
    let result = json_lines(&std::fs::read(folder.path("result.json")).unwrap()).pop().unwrap();
    assert!(result["score"].as_f64() > Some(0.6) && result["forfeits"] == 0, "{result}");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let kept = |c: &char| c.is_alphanumeric() || " -_".contains(*c);
        let words: String = heading.trim_start_matches('#').trim().chars().filter(kept).collect();
        words.to_lowercase().replace(' ', "-")
    };
    for (path, page) in pages() {
        let links = page.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_section = || {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == section)
            };
            let is_sound = target.exists() && (section.is_empty() || has_section());
            assert!(is_sound, "{}: {link}", path.display());
        }
    }
}
