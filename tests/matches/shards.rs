//! Shards that are read together, and one test on several of them.

use serde_json::Value;

use super::{games, log, summary};
use crate::common::{Folder, json_lines};

const TEST: &str = "run othello alphabeta:depth=2 alphabeta:depth=1 --sprt 0,30";

fn facts(summary: &Value) -> [Value; 4] {
    ["games", "wins", "llr", "verdict"].map(|key| summary[key].clone())
}

#[test]
fn unfinished_shards_are_reported_together() {
    let (folder, run) = (Folder::new(), "run othello alphabeta:depth=2 random --games 60");
    for shard in 0..3 {
        summary(&folder, &format!("{run} --shard {shard}/3 --out {shard}"));
    }
    summary(&folder, &format!("{run} --out whole"));
    for test in ["", "--sprt 0,100"] {
        let [joint, whole] =
            ["2 0 1", "whole"].map(|it| summary(&folder, &format!("report {it} {test}")));
        assert_eq!(facts(&joint), facts(&whole));
    }

    let begun: String = log(&folder, "1")[..3].iter().map(|game| format!("{game}\n")).collect();
    folder.write("1/games.jsonl", begun + "{\"game\":9,\"bl");
    let joint = summary(&folder, "report 0 1 2");
    assert!(joint["games"] == 43 && joint["finished"] == false, "{joint}");
    let output = folder.command("ply-match report 0 1 2 --sprt 0,100 --json").output().unwrap();
    assert!(json_lines(&output.stdout)[0]["verdict"].is_null());
    assert!(String::from_utf8_lossy(&output.stderr).contains("game 8 of shard 1/3"));

    summary(&folder, &format!("{run} --seed 2 --shard 1/3 --out other"));
    folder.refuses("ply-match report 0 other", &["other settings", "seed"]);
    folder.refuses("ply-match report 0 whole", &["is shard 0/1"]);
}

#[test]
fn a_test_has_the_verdict_and_the_games_of_one_process_though_a_shard_never_starts() {
    let folder = Folder::new();
    let alone = summary(&folder, &format!("{TEST} --out alone"));
    assert_eq!(alone["verdict"], "H1");
    for (name, started) in [("all", &[0, 1, 2][..]), ("some", &[0, 2])] {
        std::thread::scope(|scope| {
            for shard in started {
                let line = format!("{TEST} --shard {shard}/3 --out {name}/{shard} --threads 1");
                let (folder, alone) = (&folder, &alone);
                scope.spawn(move || assert_eq!(facts(&summary(folder, &line)), facts(alone)));
            }
        });
        summary(&folder, &format!("merge {name}/0 {name}/1 {name}/2 --out {name}.merged"));
        assert_eq!(games(&folder, &format!("{name}.merged")), games(&folder, "alone"));
    }
    folder.refuses("ply-match merge all/1 --out no", &["unfinished", "shard 0/3"]);

    // A shard that comes late finds the verdict, and plays nothing.
    let late = summary(&folder, &format!("{TEST} --shard 1/3 --out some/1"));
    assert_eq!((facts(&late), log(&folder, "some/1").len()), (facts(&alone), 0));
}

#[test]
fn a_lone_shard_plays_a_test_to_its_limit() {
    let folder = Folder::new();
    let result =
        summary(&folder, "run othello random random --sprt 0,1 --games 9 --shard 1/2 --out 1");
    folder
        .refuses("ply-match run othello random random --sprt 0,1 --shard 1/2", &["needs a folder"]);
    assert!(result["games"] == 9 && result["verdict"].is_null(), "{result}");
}
