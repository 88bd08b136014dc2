//! `ply-othello selfplay` and `merge`, and the files of samples and weights.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use plywood_game::Stop;
use plywood_othello::{Board, Position};
use plywood_othello_engine::{Goal, Resources, Solver};
use plywood_othello_eval::{Network, Patterns};
use plywood_othello_learn::{FitOptions, fit, samples};

use crate::common::Folder;

const SELFPLAY: &str = "ply-othello selfplay --depth 2 --exact 8";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/othello").join(name)
}

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    fs::read(folder.path(name)).unwrap()
}

#[test]
fn threads_shards_and_resuming_all_give_the_same_file() {
    let folder = Folder::new();
    assert_eq!(folder.json(&format!("{SELFPLAY} --games 7 --out one --threads 1"))[0]["games"], 7);
    folder.text(&format!("{SELFPLAY} --games 3 --out resumed --threads 3"));
    folder.text(&format!("{SELFPLAY} --games 7 --out resumed --threads 3"));
    assert_eq!(bytes(&folder, "one"), bytes(&folder, "resumed"));

    // The last shard has no game to play.
    for shard in 0..8 {
        folder.text(&format!("{SELFPLAY} --games 7 --shard {shard}/8 --out {shard}"));
    }
    folder.text("ply-othello merge 7 6 5 4 0 1 2 3 --out merged");
    assert_eq!(bytes(&folder, "one"), bytes(&folder, "merged"));
}

#[test]
fn a_merge_names_the_shard_at_fault() {
    let folder = Folder::new();
    for (out, flags) in [("first", "0/2"), ("second", "1/2"), ("other", "1/2 --seed 9")] {
        folder.text(&format!("{SELFPLAY} --games 4 --out {out} --shard {flags}"));
    }
    folder.refuses("ply-othello merge first --out all", &["1/2", "missing"]);
    folder.refuses("ply-othello merge first second second --out all", &["1/2", "second"]);
    folder.refuses("ply-othello merge first other --out all", &["other", "seed 9"]);
    assert!(!folder.path("all").exists());
}

#[test]
fn a_file_of_another_job_is_left_alone() {
    let folder = Folder::new();
    folder.text(&format!("{SELFPLAY} --games 2 --out samples"));
    folder.write("notes", "my notes");
    let before = bytes(&folder, "samples");
    folder.refuses(&format!("{SELFPLAY} --games 2 --out samples --eval none"), &["other weights"]);
    folder.refuses(&format!("{SELFPLAY} --games 2 --out notes"), &["notes", "sample file"]);
    assert_eq!(
        (bytes(&folder, "samples"), bytes(&folder, "notes")),
        (before, b"my notes".to_vec())
    );
}

#[test]
fn recorded_games_are_followed_and_late_labels_are_exact() {
    let folder = Folder::new();
    folder.write("games.txt", "d3c3b3b2f5a3a1c1\nf5d6c3\n");
    folder.text(&format!("{SELFPLAY} --from games.txt --out samples"));
    let games = samples::read(&[folder.path("samples")], |_| ()).unwrap();
    let mut record = Position::START.record();
    record.play_text("f5d6c3").unwrap();
    assert!(games[1].samples().map(|it| it.board).take(4).eq(record.states().iter().copied()));

    let mut solver = Solver::new(Resources::default());
    let exact: Vec<_> = games[1].samples().filter(|it| it.is_exact).collect();
    assert_eq!(exact[0].board.empties(), 8);
    for sample in exact {
        let solution = solver.solve(sample.board, Goal::Score, &Stop::new(), |_| ());
        assert_eq!(solution.bounds.exact(), Some(sample.score as i32));
    }
}

#[test]
fn games_have_parted_by_the_midgame() {
    let folder = Folder::new();
    folder.text(&format!("{SELFPLAY} --games 400 --out samples"));
    let games = samples::read(&[folder.path("samples")], |_| ()).unwrap();
    let midgames = games.iter().filter_map(|game| game.samples().nth(30));
    let boards: Vec<_> = midgames.map(|sample| sample.board).collect();
    let least_image = |board: &Board| (0..8).map(|image| board.transform(image).key()).min();
    let distinct: HashSet<_> = boards.iter().map(least_image).collect();
    assert_eq!(distinct.len(), boards.len());
}

#[test]
fn fitted_weights_beat_no_weights_and_survive_their_file() {
    let folder = Folder::new();
    folder.text(&format!("{SELFPLAY} --games 300 --out samples"));
    let games = samples::read(&[folder.path("samples")], |_| ()).unwrap();
    let fitted = fit(&games, FitOptions::default(), |_, _| ()).unwrap();
    let all: Vec<_> = games.iter().flat_map(|game| game.samples()).collect();
    let error_of_zero =
        all.iter().map(|it| f64::from(it.score.abs())).sum::<f64>() / all.len() as f64;
    assert!(fitted.overall.test_mae < 0.8 * error_of_zero);
    let reread = Patterns::from_bytes(&fitted.patterns.to_bytes()).unwrap();
    assert!(
        all.iter().take(60).all(|it| reread.discs(it.board) == fitted.patterns.discs(it.board))
    );
}

#[test]
fn a_damaged_file_is_refused_by_name() {
    let folder = Folder::new();
    for (name, command) in [
        ("format-1.weights", "ply-othello solve --moves f5 --eval"),
        ("format-1.samples", "ply-othello merge --out all"),
        ("format-2.samples", "ply-othello merge --out all"),
        ("format-1.safetensors", "ply-othello eval --samples games --eval"),
        ("format-2.safetensors", "ply-othello eval --samples games --eval"),
    ] {
        let mut bytes = fs::read(fixture(name)).unwrap();
        folder.write("cut", &bytes[..bytes.len() - 9]);
        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
        folder.write("flipped", bytes);
        folder.refuses(&format!("{command} cut"), &["cut"]);
        folder.refuses(&format!("{command} flipped"), &["flipped", "damaged"]);
    }
}

#[test]
fn files_of_format_1_open_whole() {
    let games = samples::read(&[fixture("format-1.samples")], |_| ()).unwrap();
    let patterns = Patterns::from_bytes(&fs::read(fixture("format-1.weights")).unwrap()).unwrap();
    let all = || games.iter().flat_map(|game| game.samples());
    let labels: f64 = all().map(|it| f64::from(it.score.abs())).sum();
    let values: f64 = all().map(|it| patterns.discs(it.board).abs()).sum();
    assert_eq!((games.len(), all().count(), labels, values), (3, 180, 2139.265625, 8386.90625));
}

#[test]
fn samples_of_format_1_resume_and_merge() {
    let folder = Folder::new();
    let old = samples::read(&[fixture("format-1.samples")], |_| ()).unwrap();
    fs::copy(fixture("format-1.samples"), folder.path("old")).unwrap();
    folder.text("ply-othello merge old --out merged");
    assert_eq!(samples::read(&[folder.path("merged")], |_| ()).unwrap(), old);
    fs::copy(fixture("format-1-resumable.samples"), folder.path("resumed")).unwrap();
    let begun = samples::read(&[folder.path("resumed")], |_| ()).unwrap();
    folder.text(&format!("{SELFPLAY} --games 5 --out resumed"));
    let resumed = samples::read(&[folder.path("resumed")], |_| ()).unwrap();
    assert_eq!((resumed.len(), &resumed[..2]), (5, &begun[..]));
}

#[test]
fn samples_of_format_2_open_whole() {
    let games = samples::read(&[fixture("format-2.samples")], |_| ()).unwrap();
    let all = || games.iter().flat_map(|game| game.samples());
    let labels: f64 = all().map(|sample| f64::from(sample.score.abs())).sum();
    assert_eq!((games.len(), all().count(), labels), (3, 351, 3995.953125));
}

#[test]
fn samples_of_format_3_open_whole() {
    let games = samples::read(&[fixture("format-3.samples")], |_| ()).unwrap();
    let all = || games.iter().flat_map(|game| game.samples());
    let discs = all().map(|sample| 64 - sample.board.empties()).sum::<u32>();
    let labels: f32 = all().map(|sample| sample.score.abs()).sum();
    assert_eq!((games.len(), all().count(), discs, labels), (3, 15, 440, 121.796875));
}

#[test]
fn a_network_and_its_checkpoints_of_each_format_open_whole() {
    let folder = Folder::new();
    let games = samples::read(&[fixture("format-2.samples")], |_| ()).unwrap();
    fs::copy(fixture("endgames.samples"), folder.path("games")).unwrap();
    // Each checkpoint is from the end of the training that gave its network.
    for (checkpoint, network, total) in [
        ("format-1.checkpoint", "format-1.safetensors", 388.875),
        ("format-2.checkpoint", "format-1.safetensors", 388.875),
        ("format-3.checkpoint", "format-2.safetensors", 355.71875),
    ] {
        let network = Network::load(&fixture(network)).unwrap();
        let all = games.iter().flat_map(|game| game.samples());
        assert_eq!(all.map(|sample| network.discs(sample.board).abs()).sum::<f64>(), total);
        fs::copy(fixture(checkpoint), folder.path("net.checkpoint")).unwrap();
        folder.refuses("ply-othello train network games --out net", &["net.checkpoint", "other"]);
        folder.text("ply-othello train network games --out net --epochs 20");
        assert_eq!(Network::load(&folder.path("net")).unwrap().checksum(), network.checksum());
        assert!(!folder.path("net.checkpoint").exists());
    }
}

#[test]
fn a_game_cut_short_is_played_again_and_the_others_stay_in_place() {
    let folder = Folder::new();
    let line = format!("{SELFPLAY} --games 4 --out samples");
    folder.text(&line);
    let whole = bytes(&folder, "samples");
    for lost in [1, 4, 100, 250] {
        folder.write("samples", &whole[..whole.len() - lost]);
        assert!(samples::read(&[folder.path("samples")], |_| ()).unwrap().len() < 4);
        // A file that was replaced, and not appended to, would leave its other name behind.
        let link = format!("link-{lost}");
        fs::hard_link(folder.path("samples"), folder.path(&link)).unwrap();
        folder.text(&line);
        assert_eq!(bytes(&folder, &link), whole);
    }
}

#[test]
fn siblings_are_one_move_from_the_game_and_have_their_own_values() {
    let folder = Folder::new();
    folder.text(&format!("{SELFPLAY} --games 2 --siblings 3 --eval network --out samples"));
    let mut solver = Solver::new(Resources::default());
    for game in samples::read(&[folder.path("samples")], |_| ()).unwrap() {
        assert!(game.len() > 150, "{}", game.len());
        for sample in game.samples().filter(|sample| sample.is_exact) {
            let solution = solver.solve(sample.board, Goal::Score, &Stop::new(), |_| ());
            assert_eq!(solution.bounds.exact(), Some(sample.score as i32));
        }
    }
}

#[test]
fn any_evaluation_plays_and_analyses() {
    let folder = Folder::new();
    folder.write("game", "f5d6c3d3c4\n");
    let values = |flags: &str| folder.json(&format!("ply-othello analyze game --depth 3 {flags}"));
    assert_eq!(values(""), values("--eval network"));
    for eval in ["patterns", "features", "squares", "discs"] {
        assert_ne!(values(""), values(&format!("--eval {eval}")));
        let line = format!("{SELFPLAY} --games 1 --out {eval}.samples");
        assert_eq!(folder.json(&format!("{line} --eval {eval}"))[0]["games"], 1);
        folder.refuses(&format!("{line} --eval network"), &["other weights"]);
    }
}
