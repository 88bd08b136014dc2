//! `ply-othello train network`: going on from a network, and on files that are not whole.

use std::fs;
use std::time::Duration;

use plywood_game::Stop;
use plywood_othello_eval::Network;
use plywood_othello_learn::{NetworkTraining, OnlineTraining, TrainingError};
use serde_json::Value;

use crate::common::Folder;

const SELFPLAY: &str = "ply-othello selfplay --depth 2 --exact 8 --eval network";
const TIME: Duration = Duration::from_secs(6);

fn train(folder: &Folder, arguments: &str) -> Value {
    folder.json(&format!("ply-othello train network {arguments}")).pop().unwrap()
}

fn checksum(folder: &Folder, name: &str) -> u32 {
    Network::load(&folder.path(name)).unwrap().checksum()
}

#[test]
fn going_on_from_a_good_network_does_not_make_it_worse() {
    let folder = Folder::new();
    folder.text(&format!("{SELFPLAY} --games 200 --out games"));
    train(&folder, "games --from network --out usual");
    let games = "ply-match run othello engine:depth=1,eval=usual engine:depth=1 --games 1000";
    assert!(folder.json(games)[0]["elo"].as_f64() > Some(-20.0));

    let hasty = train(&folder, "games --from network --rate 1 --out hasty");
    assert!(hasty["test_mae"].as_f64() > hasty["start_mae"].as_f64(), "{hasty}");
    assert!(hasty["kept"] == "start" && hasty["elo"].as_f64() < Some(-30.0), "{hasty}");
    assert_eq!(checksum(&folder, "hasty"), Network::builtin().checksum());
    assert_ne!(checksum(&folder, "hasty.rejected"), Network::builtin().checksum());

    let again = "ply-othello train network games --from hasty.rejected --out hasty";
    folder.refuses(again, &["hasty.rejected", "is an input"]);
}

#[test]
fn a_poor_network_goes_on_quickly() {
    let folder = Folder::new();
    folder.text(&format!("{SELFPLAY} --games 400 --out games"));
    train(&folder, "games --first 20 --out poor");
    let result = train(&folder, "games --from poor --out better");
    assert!(result["kept"] == "trained" && result["rate"].as_f64() > Some(0.1), "{result}");
    assert_ne!(checksum(&folder, "better"), checksum(&folder, "poor"));
}

#[test]
fn a_training_resumes_after_its_samples_have_grown() {
    let folder = Folder::new();
    folder.text(&format!("{SELFPLAY} --games 30 --out games"));
    train(&folder, "games --out unbroken");
    let stop = Stop::new();
    let training = NetworkTraining::new(vec![folder.path("games")]);
    let stopped = training.run(&folder.path("net.checkpoint"), &stop, |_| stop.request(), |_| ());
    assert_eq!(stopped.err(), Some(TrainingError::Stopped));

    folder.text(&format!("{SELFPLAY} --games 40 --out games"));
    folder.refuses("ply-othello train network games --out net --first 35", &["other samples"]);
    train(&folder, "games --out net");
    assert_eq!(checksum(&folder, "net"), checksum(&folder, "unbroken"));
}

#[test]
fn half_a_file_is_not_taken_for_a_whole_one() {
    let folder = Folder::new();
    folder.text(&format!("{SELFPLAY} --games 21 --out games"));
    let whole = fs::read(folder.path("games")).unwrap();
    folder.write("half", &whole[..whole.len() / 2]);
    for command in ["eval --samples", "export", "train tree --out t", "train network --out n"] {
        let said = |file| {
            let run = folder.command(&format!("ply-othello {command} {file}")).assert().success();
            String::from_utf8_lossy(&run.get_output().stderr).into_owned()
        };
        assert!(said("half").contains("half: has only 10 of its 21 games"), "{command}");
        assert_eq!(said("games"), "");
    }
}

#[test]
fn self_play_learns_from_nothing_and_goes_on_after_a_stop() {
    let folder = Folder::new();
    let stop = Stop::new();
    let training = OnlineTraining { depth: 1, exact: 6, ..OnlineTraining::new(TIME, None) };
    let stopped = training.run(&folder.path("net.checkpoint"), &stop, &mut |_| stop.request());
    assert_eq!(stopped.err(), Some(TrainingError::Stopped));

    let flags = format!("--selfplay --seconds {} --out net", TIME.as_secs());
    folder.refuses(&format!("ply-othello train network {flags}"), &["net.checkpoint", "other"]);
    train(&folder, &format!("{flags} --depth 1 --exact 6"));
    assert!(!folder.path("net.checkpoint").exists());
    let games =
        "ply-match run othello engine:depth=1,eval=net engine:depth=1,eval=discs --games 200";
    assert!(folder.json(games)[0]["score"].as_f64() > Some(0.6));
}

#[test]
fn self_play_takes_a_time_and_no_samples() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("--selfplay", "--seconds"),
        ("games --seconds 5", "cannot be used with"),
        ("games --selfplay --seconds 5", "cannot be used with"),
        ("--selfplay --seconds 0", "a number of seconds"),
        ("--selfplay --seconds 5 --from absent", "absent"),
    ] {
        folder.refuses(&format!("ply-othello train network {flags} --out net"), &[cause]);
    }
}
