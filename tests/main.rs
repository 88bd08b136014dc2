//! The binaries from end to end. These tests are one program, so that what they share is compiled
//! and linked once, and they all run side by side.

mod common;
mod docs;
mod dp;
mod exchange;
mod exported_weights;
mod go_counting;
mod go_ladders;
mod go_reading;
mod go_rules;
mod learning;
mod losing_work;
mod matches;
mod othello_openings;
mod othello_selfplay;
mod othello_solving;
mod othello_training;
mod puct;
mod searches;
mod serve;
mod tictactoe;
mod tuning;
mod users_files;
mod web;

/// Cargo looks for no other test program here, so a file that is not listed would never run.
#[test]
fn every_test_file_is_listed_above() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_string_lossy();
        let is_code = path.extension().is_some_and(|extension| extension == "rs") || path.is_dir();
        if is_code && !["main", "fixtures"].contains(&&*name) {
            assert!(include_str!("main.rs").contains(&format!("mod {name};")), "{name}");
        }
    }
}
