//! Who played: a program is known by the contents of its files.

use std::fs;

use super::summary;
use crate::common::Folder;

const MOCK: &str = include_str!("../fixtures/matches/mock.sh");
const FLAG: &str = "--allow-changed-players";

fn run(command: &str, flags: &str) -> String {
    format!("run go 'gtp:name=bot,{command}' random --size 3 --opening-moves 0 {flags}")
}

fn with_copies_of_the_mock(paths: &[&str]) -> Folder {
    let folder = Folder::new();
    for path in paths {
        fs::create_dir_all(folder.path(path).parent().unwrap()).unwrap();
        folder.write(path, MOCK);
    }
    folder
}

fn rebuild(folder: &Folder, path: &str) {
    folder.write(path, format!("{MOCK}\n# rebuilt\n"));
}

#[test]
fn a_changed_script_or_file_of_weights_is_refused_by_name_unless_it_is_meant() {
    for changed in ["bot.sh", "net"] {
        let folder = with_copies_of_the_mock(&["bot.sh", "net"]);
        let games =
            |count| run("cmd=sh bot.sh none --net=net", &format!("--games {count} --out m"));
        summary(&folder, &games(2));
        rebuild(&folder, changed);
        folder.refuses(&format!("ply-match {}", games(4)), &["bot has changed", changed, FLAG]);
        assert_eq!(summary(&folder, &format!("{} {FLAG}", games(4)))["games"], 4);
        assert_eq!(summary(&folder, &games(6))["games"], 6);
    }
}

#[test]
fn a_program_is_known_by_its_own_file_and_not_by_its_log() {
    let folder = Folder::new();
    // A file that this process has open for writing cannot be run by a child that it forks meanwhile.
    let build = |more: &str| {
        folder.write("source", format!("{MOCK}{more}"));
        let mut install = std::process::Command::new("install");
        assert!(
            install
                .args(["source", "bot"])
                .current_dir(folder.path("."))
                .status()
                .unwrap()
                .success()
        );
    };
    let games = |count| run("cmd=./bot none Ann --log pids", &format!("--games {count} --out m"));
    build("");
    folder.write("pids", "1\n");
    summary(&folder, &games(2));
    summary(&folder, &games(4));
    build("# rebuilt");
    folder.refuses(&format!("ply-match {}", games(6)), &["./bot had other contents"]);
}

#[test]
fn shards_of_one_program_at_two_paths_merge_and_those_of_two_builds_do_not() {
    let folder = with_copies_of_the_mock(&["a/bot.sh", "b/bot.sh", "c/bot.sh"]);
    rebuild(&folder, "c/bot.sh");
    for (command, shard, out) in [
        ("cmd=sh a/bot.sh none", 0, "first"),
        ("cmd=sh b/bot.sh none", 1, "moved"),
        ("dir=b,cmd=sh bot.sh none", 1, "within"),
        ("cmd=sh c/bot.sh none", 1, "rebuilt"),
    ] {
        summary(&folder, &run(command, &format!("--games 4 --shard {shard}/2 --out {out}")));
    }
    for second in ["moved", "within"] {
        assert_eq!(
            summary(&folder, &format!("merge first {second} --out {second}.all"))["games"],
            4
        );
    }
    folder.refuses("ply-match merge first rebuilt --out all", &["bot", "c/bot.sh", FLAG]);
    assert_eq!(summary(&folder, &format!("merge first rebuilt --out all {FLAG}"))["games"], 4);
}

#[test]
fn two_builds_are_two_rows_of_a_rating_list() {
    let folder = with_copies_of_the_mock(&["bot.sh"]);
    let run = "run go 'gtp:cmd=sh bot.sh none Ann' random --size 3 --games 2";
    summary(&folder, &format!("{run} --out old"));
    rebuild(&folder, "bot.sh");
    summary(&folder, &format!("{run} --seed 2 --out new"));
    assert_eq!(summary(&folder, "ratings old new")["players"].as_array().unwrap().len(), 3);
}

#[test]
fn a_folder_that_knows_a_program_by_its_command_alone_resumes_and_learns_it() {
    let folder = with_copies_of_the_mock(&["bot.sh"]);
    let games = |count| run("cmd=sh bot.sh none", &format!("--games {count} --out m"));
    summary(&folder, &games(2));
    let mut settings: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.path("m/match.json")).unwrap()).unwrap();
    let player = settings["players"][0].as_object_mut().unwrap();
    player.retain(|key, _| ["name", "spec"].contains(&&**key));
    folder.write("m/match.json", settings.to_string());
    assert_eq!(summary(&folder, &games(4))["games"], 4);
    rebuild(&folder, "bot.sh");
    folder.refuses(&format!("ply-match {}", games(6)), &["bot.sh had other contents"]);
}
