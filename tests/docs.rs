//! The README and the manual: their quick commands run, and their links lead somewhere.

#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::common::{Folder, binary};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<(PathBuf, String)> {
    let manual = Path::new(ROOT).join("docs").read_dir().unwrap().map(|it| it.unwrap().path());
    let paths = manual.filter(|path| path.extension().is_some_and(|it| it == "md"));
    let paths = paths.chain(["README.md", "CHANGELOG.md"].map(|name| Path::new(ROOT).join(name)));
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// The blocks marked `sh` alone. Those marked `sh slow` take too long or need other programs.
fn quick_blocks(page: &str) -> impl Iterator<Item = &str> {
    page.split("```sh\n").skip(1).map(|rest| rest.split_once("```").unwrap().0)
}

#[test]
fn every_quick_command_succeeds() {
    let binaries = binary("ply-match").parent().unwrap().display().to_string();
    let search_path = format!("{binaries}:{}", std::env::var("PATH").unwrap());
    let mut blocks = 0;
    for (path, page) in pages() {
        let folder = Folder::new();
        std::os::unix::fs::symlink(Path::new(ROOT).join("examples"), folder.path("examples"))
            .unwrap();
        for block in quick_blocks(&page) {
            let mut shell = Command::new("sh");
            shell.args(["-ec", block]).current_dir(folder.path(".")).env("PATH", &search_path);
            let output = shell.stdin(Stdio::null()).output().unwrap();
            let errors = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success(), "{}:\n{block}{errors}", path.display());
            blocks += 1;
        }
    }
    assert!(blocks > 20, "{blocks}");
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
