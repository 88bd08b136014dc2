//! Clocks, and what programs are told of them.

use super::mock::{text, with_mock};
use super::{log, summary};
use crate::common::Folder;

#[test]
fn a_late_move_loses_on_time_unless_the_margin_covers_it() {
    for clock in ["--move-time 0.05", "--game-time 0.05 --increment 0.01"] {
        let (folder, run) = with_mock("slow");
        folder.command(&format!("ply-match {run} --games 1 {clock}")).assert().code(1);
        assert!(folder.text("ply-match export m").contains("RE[W+T]"));
    }
    let (folder, run) = with_mock("slow");
    summary(&folder, &format!("{run} --games 1 --move-time 0.2 --time-margin 20"));
    assert!(log(&folder, "m")[0]["seconds"][4].as_f64() > Some(0.2));
}

#[test]
fn times_that_no_float_holds_are_read_back_as_they_were_given() {
    let folder = Folder::new();
    let clock = "--move-time 4.1 --game-time 8.2 --increment 4.1 --time-margin 4.1";
    for games in [2, 4] {
        let run = format!("run tictactoe random random --games {games} {clock} --out m");
        assert_eq!(summary(&folder, &run)["games"], games);
    }
}

#[test]
fn a_player_may_have_a_clock_of_its_own() {
    let (folder, run) = with_mock("slow");
    let run = run.replace("name=mock", "name=mock,move-time=30") + " --games 1";
    summary(&folder, &format!("{run} --move-time 0.05"));
    let run = run.replace("move-time=30", "move-time=0.05").replace("--out m", "--out late");
    folder.command(&format!("ply-match {run}")).assert().code(1);
    folder.refuses("ply-match run go random:increment=1 random", &["increment needs a game-time"]);
    folder.refuses("ply-go gtp --player random:game-time=1", &["no option \"game-time\""]);
}

#[test]
fn a_gtp_engine_is_told_as_much_of_the_clock_as_it_has_words_for() {
    let (plain, katago) = ("time_settings time_left", "time_settings time_left kata-time_settings");
    let cases = [
        (plain, "--move-time 5", "time_settings 5 5 1", "5 1"),
        (plain, "--game-time 20 --move-time 5", "time_settings 20 0 0", "20 0"),
        (plain, "--game-time 600 --move-time 5", "time_settings 5 5 1", "5 1"),
        (katago, "--move-time 5.5", "kata-time_settings canadian 0 5.500 1", "5.500 1"),
        (
            katago,
            "--game-time 20 --increment 0.5",
            "kata-time_settings fischer 20.000 0.500",
            "20.000 0",
        ),
        (
            katago,
            "--game-time 20 --move-time 5",
            "kata-time_settings fischer-capped 20.000 0.000 -1 5.000",
            "20.000 0",
        ),
    ];
    for (commands, clock, settings, left) in cases {
        let (folder, run) = with_mock(&format!("none Ann \"{commands}\""));
        summary(&folder, &format!("{run} --games 1 {clock} --log-protocol lines"));
        let lines = text(&folder, "lines");
        assert_eq!(lines.matches(&format!("> {settings}\n")).count(), 1, "{lines}");
        assert!(lines.contains(&format!("> time_left b {left}\n")), "{lines}");
    }
}

#[test]
fn a_limit_that_a_program_cannot_be_told_is_refused() {
    let (folder, run) = with_mock("none Ann time_left");
    folder
        .refuses(&format!("ply-match {run} --move-time 0.9"), &["mock", "whole seconds", "0.9 s"]);
    assert!(!folder.path("m").exists());
    summary(&folder, &format!("{} --games 1", run.replace("random", "random:move-time=0.9")));

    folder.write("e.sh", "while read -r a b; do [ $a = ping ] && echo pong $b; done");
    let run = "ply-match run othello 'nboard:cmd=sh e.sh' random --game-time 0.5";
    folder.refuses(run, &["whole seconds"]);
}

#[test]
fn an_engine_that_will_not_keep_to_the_clock_is_warned_of() {
    let warnings = |folder: &Folder, arguments: &str| {
        let output = folder.command(&format!("ply-match {arguments} --games 1")).output().unwrap();
        String::from_utf8(output.stderr).unwrap()
    };
    let cases = [
        ("Edax time_left", "--move-time 5", "mock lifts its level"),
        ("Ann", "--move-time 5", "mock takes no notice of the clock"),
        ("Ann time_left", "--move-time 5", ""),
        ("Edax time_left", "", ""),
    ];
    for (engine, clock, warning) in cases {
        let (folder, run) = with_mock(&format!("none {engine}"));
        let said = warnings(&folder, &format!("{run} {clock}"));
        assert!(
            said.contains(warning) && said.is_empty() == warning.is_empty(),
            "{engine}: {said}"
        );
    }

    let folder = Folder::new();
    folder.write("e.sh", "echo set myname Ntest8; while read -r a b; do case $a in ping) echo pong $b;; go) exit; esac; done");
    let said = warnings(&folder, "run othello 'nboard:cmd=sh e.sh' random --game-time 9");
    assert!(said.contains("ignores NBoard's clock"), "{said}");
}
