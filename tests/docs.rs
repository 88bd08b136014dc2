//! The README and the manual: their quick commands run, and their links lead somewhere.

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

/// Runs a page's blocks that are marked so, and gives their number and the folder that they ran in.
fn run_blocks(path: &Path, mark: &str) -> (usize, Folder) {
    let binaries = binary("ply-match").parent().unwrap().display().to_string();
    let search_path = format!("{binaries}:{}", std::env::var("PATH").unwrap());
    let (page, folder) = (std::fs::read_to_string(path).unwrap(), Folder::new());
    std::os::unix::fs::symlink(Path::new(ROOT).join("examples"), folder.path("examples")).unwrap();
    let fence = format!("```{mark}\n");
    let blocks = page.split(&fence).skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let run = |block: &&str| {
        let mut shell = Command::new("sh");
        shell.args(["-ec", block]).current_dir(folder.path(".")).env("PATH", &search_path);
        let output = shell.stdin(Stdio::null()).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{}:\n{block}{errors}", path.display());
    };
    let count = blocks.inspect(run).fold(0, |count, _| count + 1);
    (count, folder)
}

/// Those marked `sh slow` take too long or need other programs.
#[test]
fn every_quick_command_succeeds() {
    let blocks: usize = pages().iter().map(|(path, _)| run_blocks(path, "sh").0).sum();
    assert!(blocks > 20, "{blocks}");
}

#[test]
#[ignore = "needs python3"]
fn the_page_for_a_bot_leads_to_a_stronger_one() {
    let (_, folder) = run_blocks(&Path::new(ROOT).join("docs/your-bot.md"), "sh python");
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
